"""All that DBOS does: it queues jobs, hands each to one worker, and takes back those of a worker that died."""

import os
import secrets
import socket
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import sqlalchemy as sa
from dbos import DBOS, DBOSClient, DBOSConfig, DBOSPortableJSONSerializer, EnqueueOptions

from decision_arena.batch.cores import Cores
from decision_arena.batch.database import WORKERS, Database
from decision_arena.batch.switchboard import Switchboard
from decision_arena.batch.work import Work
from decision_arena.models.speaker import ModelSpeaker, is_configured
from decision_arena.settings import load_settings, load_teams

_APPLICATION, _WORKFLOW = "decision-arena", "job"
_VERSION = "1"
"""Of the tables and the job's description. A run's own protocol is checked in its journal."""
_POLLING = 0.2


def has_model(config: Path | None) -> bool:
    roles = [role for team in load_teams(config).teams.values() for role in team]
    return is_configured(load_settings(config)) or any(role.base_url or role.command for role in roles)


class Queue:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._client = DBOSClient(
            system_database_engine=database.engine,
            serializer=DBOSPortableJSONSerializer(),
            application_name=_APPLICATION,
            retry_connection_errors=False,
        )

    def declare(self, queues: dict[str, int]) -> None:
        """With the runs that a worker takes from each at once. This holds for all workers, and the latest wins."""
        for name, runs in queues.items():
            self._client.register_queue(name, worker_concurrency=runs, polling_interval_sec=_POLLING)

    def add(self, connection: sa.Connection, run: str, queue: str) -> None:
        """`queue` is `model` or `offline`. DBOS is given only the run's id, and so holds nothing of its content."""
        options = EnqueueOptions(
            queue_name=queue, workflow_name=_WORKFLOW, workflow_id=f"{run}/{secrets.token_hex(4)}", app_version=_VERSION
        )
        self._client.enqueue_in_transaction(connection, options, run)

    def workers(self) -> dict[str, tuple[bool, int]]:
        """Whether each is alive, and how many runs it has. A dead one is listed for as long as it has any."""
        pending = self._client.list_workflows(status="PENDING", load_input=False, load_output=False)
        runs = Counter(each.executor_id or "" for each in pending)
        names = sorted({*runs, *(row.worker for row in self._database.rows(sa.select(WORKERS)))})
        found = {name: (self._database.is_held(name), runs[name]) for name in names}
        return {name: (alive, count) for name, (alive, count) in found.items() if alive or count}

    def recover(self) -> int:
        """Queues again the runs of dead workers, and those that a failure of the database cut short."""
        found = self._client.list_workflows(status=["PENDING", "ERROR"], load_input=False, load_output=False)
        names = {each.executor_id or "" for each in found} | {r.worker for r in self._database.rows(sa.select(WORKERS))}
        dead = [name for name in names if not self._database.is_held(name)]
        stranded = [each.workflow_id for each in found if each.status == "PENDING" and each.executor_id in dead]
        if stranded:
            self._client.resume_workflows(stranded)
        cut_short = [each for each in found if each.status == "ERROR"]
        for each in cut_short:
            with self._database.transaction() as connection:
                self.add(connection, each.workflow_id.partition("/")[0], each.queue_name or "model")
            self._client.delete_workflow(each.workflow_id)
        self._database.change(sa.delete(WORKERS).where(WORKERS.c.worker.in_(dead)))
        return len(stranded) + len(cut_short)


class Worker:
    """Raises UsageError on a wrong configuration. Without a model it takes only the jobs that need none."""

    def __init__(self, config: Path | None, calls: int | None, offline: bool = False) -> None:
        self.name = f"{socket.gethostname()}-{os.getpid()}-{secrets.token_hex(2)}"
        self.settings, self._config = load_settings(config, max_concurrent_calls=calls), config
        self.offline = offline or not has_model(config)
        if not self.offline and is_configured(self.settings):
            ModelSpeaker(self.settings, [], config)

    def serve(self, database: Database) -> None:
        """Until interrupted, or until the connection that shows this worker to be alive is lost."""
        with self.working(database, Cores()) as connection:
            while True:
                time.sleep(2)
                connection.execute(sa.select(1))

    @contextmanager
    def working(self, database: Database, cores: Cores) -> Iterator[sa.Connection]:
        switchboard, cap = Switchboard(self.settings, self._config), self.settings.max_concurrent_calls
        work = Work(database, switchboard, cores)
        # Far more runs than calls, so that every slot stays filled while some runs wait to read or write.
        queues = {"offline": 4} | ({} if self.offline else {"model": cap * 5 // 2})
        with database.holding(self.name) as connection, switchboard.running():
            database.change(sa.insert(WORKERS).values(worker=self.name))
            Queue(database).declare(queues)
            try:
                DBOS(config=self._dbos(database))

                @DBOS.workflow(name=_WORKFLOW)
                def job(run: str) -> None:
                    work.do(run)

                DBOS.listen_queues(list(queues))
                DBOS.launch()
                yield connection
            finally:
                work.closed = True
                DBOS.destroy(destroy_registry=True)

    def _dbos(self, database: Database) -> DBOSConfig:
        return DBOSConfig(
            name=_APPLICATION,
            system_database_url=database.url,
            system_database_engine=database.engine,
            serializer=DBOSPortableJSONSerializer(),
            executor_id=self.name,
            application_version=_VERSION,
            log_level="CRITICAL",
        )
