"""The side that has the files: it submits jobs, and collects each ended run into this machine's home."""

import os
import re
import secrets
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

import sqlalchemy as sa
from filelock import FileLock, Timeout

from decision_arena.batch.cores import Cores
from decision_arena.batch.database import BATCHES, EVENTS, FILES, JOBS, Database
from decision_arena.batch.ends import keep
from decision_arena.batch.journal import stored_events
from decision_arena.batch.queue import Queue, Worker, has_model
from decision_arena.batch.tasks import Failure, Kind, Task
from decision_arena.core.history import History
from decision_arena.domain.text import printable
from decision_arena.errors import ArenaError, InputError, UsageError
from decision_arena.records.files import check_folder, digest, reading, replace_files, writing
from decision_arena.records.home import StoredRun, find_run, home
from decision_arena.records.outputs import check_writable, is_taken, outputs_at, write_outputs
from decision_arena.records.projection import inputs_of

_JOBS_AT_ONCE, _BYTES_AT_ONCE, _COLLECTED_AT_ONCE = 50, 8 << 20, 16
_POLLING, _CHECK_WORKERS = 0.1, 5


@dataclass(frozen=True)
class Setup:
    folder: Path
    database: str | None = None
    """A Postgres URL. Without one, this process is the only worker, on SQLite."""
    offline: bool = False
    config: Path | None = None
    calls: int | None = None

    def is_offline(self) -> bool:
        return self.offline or not has_model(self.config)


class Onlooker:
    """Told of progress."""

    def started(self, kind: Kind, count: int) -> None: ...

    def advanced(self) -> None: ...

    def stalled(self, stranded: int) -> None:
        """So many runs are with dead workers. With 0, no worker is alive."""


Ended = tuple[Task, History | Failure]


def local_databases() -> list[Path]:
    return sorted(home().glob("queues/*.sqlite"))


@contextmanager
def opened(setup: Setup, title: str, onlooker: Onlooker) -> Iterator["Batch"]:
    """A batch is known by its output folder, where its id is kept."""
    check_folder(setup.folder)
    check_writable(None)
    worker = None if setup.database else Worker(setup.config, setup.calls, setup.offline)
    shared = Database(setup.database) if setup.database else None
    with ExitStack() as stack:
        if shared:
            stack.enter_context(shared.opened())
        name = stack.enter_context(_named(setup.folder))
        database = shared or stack.enter_context(Database(home() / "queues" / f"{name}.sqlite").opened())
        cores = stack.enter_context(closing(Cores()))
        batch = Batch(name, database, cores, onlooker)
        row = sa.insert(BATCHES).values(batch=name, title=printable(title))
        database.change(sa.delete(BATCHES).where(BATCHES.c.batch == name), row)
        if worker:
            stack.enter_context(worker.working(database, cores))
        yield batch
        batch.tidy()


@contextmanager
def _named(folder: Path) -> Iterator[str]:
    mark, lock = folder / ".batch", FileLock(folder / ".batch.lock", blocking=False)
    with writing(folder):
        folder.mkdir(parents=True, exist_ok=True)
    try:
        lock.acquire()
    except Timeout:
        raise UsageError("batch.busy", folder=folder) from None
    try:
        with writing(mark):
            name = mark.read_text("ascii", "replace").strip() if mark.exists() else ""
        if not re.fullmatch(r"\d{8}-\d{6}-[0-9a-f]{6}", name):
            name = f"{datetime.now(UTC):%Y%m%d-%H%M%S}-{secrets.token_hex(3)}"
            replace_files({mark: name.encode()}, "batch")
        yield name
    finally:
        lock.release()


class Batch:
    def __init__(self, name: str, database: Database, cores: Cores, onlooker: Onlooker) -> None:
        self.name, self._database, self._cores, self._onlooker = name, database, cores, onlooker
        self._queue, self._own = Queue(database), JOBS.c.batch == name
        self._sent = {row.sha256 for row in database.rows(sa.select(FILES.c.sha256).where(FILES.c.batch == name))}
        self._wanted: set[str] = set()

    def run_id(self, task: Task) -> str:
        """A job whose request and files are unchanged is the same run."""
        return f"{self.name}-{digest(os.fsencode(task.label) + task.spec.model_dump_json().encode())[:16]}"

    def submit(self, kind: Kind, tasks: Sequence[Task]) -> Iterator[Ended]:
        """Queues what is unfinished, at once. The iterator then gives every task as it ends."""
        runs = {self.run_id(task): task for task in tasks}
        query = sa.select(JOBS.c.run, JOBS.c.state).where(self._own, JOBS.c.kind == kind)
        states = {row.run: row.state for row in self._database.rows(query)}
        self._wanted |= runs.keys()
        self._withdraw([run for run in states if run not in runs])
        self._queue.recover()
        self._onlooker.started(kind, len(runs))
        kept = {run for run, task in runs.items() if _is_kept(run, task)}
        fresh = {r: t for r, t in runs.items() if r not in kept and states.get(r) in (None, "failed", "collected")}
        self._cores.expect(len(runs) - len(kept))
        refused = self._enqueue(fresh)
        return self._follow(runs, kept, refused)

    def tidy(self) -> None:
        """Leaves only the journals of failed jobs, from which running the batch again goes on."""
        jobs = self._database.rows(sa.select(JOBS.c.run).where(self._own))
        self._withdraw([job.run for job in jobs if job.run not in self._wanted])
        self._database.change(sa.delete(FILES).where(FILES.c.batch == self.name))

    def _withdraw(self, runs: list[str]) -> None:
        for run in runs:
            self._database.change(*(sa.delete(table).where(table.c.run == run) for table in (JOBS, EVENTS)))

    def _enqueue(self, tasks: dict[str, Task]) -> dict[str, Failure]:
        refused: dict[str, Failure] = {}
        group: dict[str, Task] = {}
        files: dict[str, bytes] = {}
        for at, (run, task) in enumerate(tasks.items(), 1):
            try:
                check_writable(task.prefix, [path for path in task.contents.values() if isinstance(path, Path)])
                files |= {key: _content(key, source) for key, source in task.contents.items() if key not in self._sent}
                self._sent |= task.contents.keys()
                group[run] = task
            except ArenaError as error:
                refused[run] = Failure.of(error)
            if len(group) >= _JOBS_AT_ONCE or sum(map(len, files.values())) >= _BYTES_AT_ONCE or at == len(tasks):
                self._store(group, files)
                group, files = {}, {}
        return refused

    def _store(self, tasks: dict[str, Task], files: dict[str, bytes]) -> None:
        with self._database.transaction() as connection:
            connection.execute(sa.delete(JOBS).where(JOBS.c.run.in_(list(tasks))))
            for key, content in files.items():
                connection.execute(sa.insert(FILES), {"batch": self.name, "sha256": key, "content": content})
            for run, task in tasks.items():
                job = {"run": run, "batch": self.name, "kind": task.spec.kind, "spec": task.spec.model_dump_json()}
                connection.execute(sa.insert(JOBS), job | {"state": "waiting"})
                self._queue.add(connection, run, "offline" if task.spec.offline else "model")

    def _follow(self, left: dict[str, Task], kept: set[str], refused: dict[str, Failure]) -> Iterator[Ended]:
        for run, failure in refused.items():
            yield left.pop(run), failure
            self._onlooker.advanced()
        for run in sorted(kept):
            yield from self._collect(left, {run: partial(_reopened, run, left[run])})
        ended = sa.select(JOBS.c.run, JOBS.c.failure).where(self._own, JOBS.c.state.in_(["ended", "failed"]))
        checked = time.monotonic()
        while left:
            ready = [row for row in self._database.rows(ended) if row.run in left][:_COLLECTED_AT_ONCE]
            fetches = {
                run: partial(Failure.model_validate_json, failure) if failure else self._fetch(run, left[run])
                for run, failure in ready
            }
            yield from self._collect(left, fetches)
            if not ready:
                time.sleep(_POLLING)
            if time.monotonic() > checked + _CHECK_WORKERS:
                checked = time.monotonic()
                self._check_workers()

    def _check_workers(self) -> None:
        workers = self._queue.workers().values()
        stranded = sum(runs for alive, runs in workers if not alive)
        if stranded or not workers:
            self._onlooker.stalled(stranded)

    def _collect(
        self, left: dict[str, Task], fetches: Mapping[str, Callable[[], History | Failure]]
    ) -> Iterator[Ended]:
        """The database then forgets these runs, so that erasing or deleting one here leaves no copy."""
        results: dict[str, History | Failure] = {}
        for run, fetch in fetches.items():
            try:
                results[run] = fetch()
            except ArenaError as error:
                results[run] = Failure.of(error)
        if runs := [run for run, result in results.items() if isinstance(result, History)]:
            done = sa.update(JOBS).where(JOBS.c.run.in_(runs)).values(state="collected", spec=None)
            self._database.change(done, sa.delete(EVENTS).where(EVENTS.c.run.in_(runs)))
        for run, result in results.items():
            yield left.pop(run), result
            self._onlooker.advanced()

    def _fetch(self, run: str, task: Task) -> Callable[[], History]:
        history = History(stored_events(self._database, run))
        originals = self._database.contents(self.name, [each["sha256"] for each in inputs_of(history)])
        kept = self._cores.start(keep, _stored(run).folder, history.events, originals, task.prefix)

        def wait() -> History:
            kept()
            return history

        return wait


def _stored(run: str) -> StoredRun:
    return StoredRun(home() / "runs" / run)


def _is_kept(run: str, task: Task) -> bool:
    """It was collected before: into this home or, going by its audit JSON, into another."""
    stored = _stored(run)
    return stored.journal.path.exists() or (os.path.isfile(f"{task.prefix}.json") and not is_taken(stored, task.prefix))  # noqa: PTH113


def _reopened(run: str, task: Task) -> History:
    """Writes its outputs again if any has gone."""
    stored = _stored(run) if _stored(run).journal.path.exists() else find_run(outputs_at(task.prefix).audit)
    if not all(map(os.path.isfile, outputs_at(task.prefix))) or is_taken(stored, task.prefix):
        write_outputs(stored, task.prefix)
    return stored.history()


def _content(key: str, source: Path | bytes) -> bytes:
    if isinstance(source, bytes):
        return source
    with reading(source):
        content = source.read_bytes()
    if digest(content) != key:
        raise InputError("batch.file_changed", file=printable(str(source)))
    return content
