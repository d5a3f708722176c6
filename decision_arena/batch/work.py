"""Does one job: reads its files from the database, and drives its run from wherever its journal stops."""

import asyncio
from contextlib import suppress

import sqlalchemy as sa

from decision_arena.api.formats import format_named
from decision_arena.batch.cores import Cores
from decision_arena.batch.database import JOBS, Database
from decision_arena.batch.ends import opening
from decision_arena.batch.journal import DatabaseJournal, SupersededError
from decision_arena.batch.switchboard import Switchboard
from decision_arena.batch.tasks import Failure, Spec
from decision_arena.core.events import Event
from decision_arena.core.history import History
from decision_arena.core.run import Run
from decision_arena.errors import ArenaError, UsageError


class Work:
    def __init__(self, database: Database, switchboard: Switchboard, cores: Cores) -> None:
        self._database, self._switchboard, self._cores = database, switchboard, cores
        self.closed = False
        """The worker is shutting down, so a failure now says nothing about a job."""

    def do(self, run: str) -> None:
        """A job's own failure is stored with it. The database's is raised, and leaves the job to be recovered."""
        journal = DatabaseJournal(self._database, run)
        with suppress(SupersededError), journal.driving():
            try:
                if journal.get("start") is None:
                    journal.begin(self._opening(run))
                self._play(journal)
            except Exception as error:
                if self.closed or isinstance(error, SupersededError | sa.exc.SQLAlchemyError):
                    raise
                internal = ArenaError("batch.internal", cause=type(error).__name__)
                journal.fail(Failure.of(error if isinstance(error, ArenaError) else internal))

    def _opening(self, run: str) -> list[Event]:
        [job] = self._database.rows(sa.select(JOBS.c.batch, JOBS.c.spec).where(JOBS.c.run == run))
        spec = Spec.model_validate_json(job.spec)
        contents = self._database.contents(job.batch, [*(key for _, key in spec.files), *filter(None, [spec.given])])
        return self._cores.start(opening, run, spec, contents, self._switchboard.config)()

    def _play(self, journal: DatabaseJournal) -> None:
        history, board = History(journal.events()), self._switchboard
        start, played = history.start, format_named(history.start.format)
        if start.protocol != played.protocol:
            raise UsageError("run.other_protocol", run=start.run_id, software=start.software)
        if start.engine == "offline":
            run = Run(journal, start, played.offline())
        else:
            seated = board.seat(start, history.note("brief")["type"])
            run = Run(journal, *seated, token_budget=board.settings.token_budget)
        journal.append("end", "end", asyncio.run(played.play(run)).model_dump(mode="json"))
