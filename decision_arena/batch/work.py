"""Does one job: reads its files from the database, and drives its run from wherever its journal stops."""

import asyncio
import json
from contextlib import suppress
from functools import lru_cache
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory

import sqlalchemy as sa

from decision_arena.api.driver import reseated
from decision_arena.api.formats import format_named
from decision_arena.api.plan import Ask, make_plan
from decision_arena.api.screening import plan_candidate, plan_job
from decision_arena.batch.database import JOBS, Database
from decision_arena.batch.journal import DatabaseJournal, SupersededError
from decision_arena.batch.switchboard import Switchboard
from decision_arena.batch.tasks import Failure, Spec
from decision_arena.case.identities import Identities
from decision_arena.core.history import History
from decision_arena.core.run import Run
from decision_arena.documents.files import read_file
from decision_arena.documents.reading import Reading
from decision_arena.domain.document import Document, Unread
from decision_arena.errors import ArenaError, InputError, UsageError
from decision_arena.formats.decision.extraction import GIVEN


class Work:
    def __init__(self, database: Database, switchboard: Switchboard) -> None:
        self._database, self._switchboard = database, switchboard
        self._read_job = lru_cache(4)(self._read)
        self.closed = False
        """The worker is shutting down, so a failure now says nothing about a job."""

    def do(self, run: str) -> None:
        """A job's own failure is stored with it. The database's is raised, and leaves the job to be recovered."""
        journal = DatabaseJournal(self._database, run)
        with suppress(SupersededError), journal.driving():
            try:
                if journal.get("start") is None:
                    self._begin(run, journal)
                self._play(journal)
            except Exception as error:
                if self.closed or isinstance(error, SupersededError | sa.exc.SQLAlchemyError):
                    raise
                internal = ArenaError("batch.internal", cause=type(error).__name__)
                journal.fail(Failure.of(error if isinstance(error, ArenaError) else internal))

    def _begin(self, run: str, journal: DatabaseJournal) -> None:
        [job] = self._database.rows(sa.select(JOBS.c.batch, JOBS.c.spec).where(JOBS.c.run == run))
        spec = Spec.model_validate_json(job.spec)
        asked = spec.model_dump(exclude={"kind", "files", "given"})
        ask = Ask([Path(name) for name, _ in spec.files], config=self._switchboard.config, **asked)
        planner = {"job": plan_job, "candidate": plan_candidate}.get(spec.kind, make_plan)
        plan = planner(ask, self._reading(job.batch, spec))
        journal.append("start", "start", plan.start(run).model_dump(mode="json"))
        if spec.given and not spec.offline:
            given = json.loads(self._database.content(job.batch, spec.given))
            journal.append(GIVEN, "note", {"value": (plan.intake.identities or Identities()).hide(given)})
        plan.intake.freeze(journal)

    def _reading(self, batch: str, spec: Spec) -> Reading:
        read = [
            (self._read_job if spec.kind != "decision" and not at else self._read)(batch, name, digest)
            for at, (name, digest) in enumerate(spec.files)
        ]
        documents, unread = [d for d in read if isinstance(d, Document)], [u for u in read if isinstance(u, Unread)]
        if unread and not (spec.skip_unreadable and documents):
            raise InputError("read.failed", file=unread[0].file, reason=unread[0].reason)
        return Reading(documents, unread, {})

    def _read(self, batch: str, name: str, digest: str) -> Document | Unread:
        with TemporaryDirectory() as folder:
            suffix = PurePosixPath(name).suffix
            path = Path(folder, "input" + suffix * suffix[1:].isalnum())
            path.write_bytes(self._database.content(batch, digest))
            return read_file(path, name)

    def _play(self, journal: DatabaseJournal) -> None:
        history, board = History(journal.events()), self._switchboard
        start, played = history.start, format_named(history.start.format)
        if start.protocol != played.protocol:
            raise UsageError("run.other_protocol", run=start.run_id, software=start.software)
        if start.engine == "offline":
            run = Run(journal, start, played.offline())
        else:
            team = reseated(start, board.config, history.note("brief")["type"])
            start = start.model_copy(update={"team": [role.model_dump(mode="json") for role in team]})
            run = Run(journal, start, board.speaker(team), token_budget=board.settings.token_budget)
        journal.append("end", "end", asyncio.run(played.play(run)).model_dump(mode="json"))
