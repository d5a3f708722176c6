"""The batch's own tables, beside those of DBOS, in SQLite or Postgres. They hold a run until it is collected."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from hashlib import sha256
from pathlib import Path
from threading import Lock
from typing import Any

import sqlalchemy as sa
from dbos import DBOS
from dbos import error as dbos_error
from filelock import FileLock, Timeout

from decision_arena.errors import UsageError
from decision_arena.records.files import writing

_TABLES = sa.MetaData()
JOBS = sa.Table(
    "arena_jobs",
    _TABLES,
    sa.Column("run", sa.Text, primary_key=True),
    sa.Column("batch", sa.Text, nullable=False),
    sa.Column("kind", sa.Text, nullable=False),
    sa.Column("state", sa.Text, nullable=False),  # waiting, running, ended, failed or collected
    sa.Column("spec", sa.Text),
    sa.Column("claim", sa.Text),
    sa.Column("failure", sa.Text),
    sa.Index("arena_jobs_by_state", "batch", "state"),
)
EVENTS = sa.Table(
    "arena_events",
    _TABLES,
    sa.Column("run", sa.Text, primary_key=True),
    sa.Column("seq", sa.Integer, primary_key=True),
    sa.Column("line", sa.LargeBinary, nullable=False),
)
FILES = sa.Table(
    "arena_files",
    _TABLES,
    sa.Column("batch", sa.Text, primary_key=True),
    sa.Column("sha256", sa.Text, primary_key=True),
    sa.Column("content", sa.LargeBinary, nullable=False),
)
BATCHES = sa.Table(
    "arena_batches", _TABLES, sa.Column("batch", sa.Text, primary_key=True), sa.Column("title", sa.Text, nullable=False)
)
WORKERS = sa.Table("arena_workers", _TABLES, sa.Column("worker", sa.Text, primary_key=True))

_POOL: dict[str, Any] = {"pool_size": 8, "max_overflow": 2, "pool_timeout": 300, "hide_parameters": True}
# The server then notices within a minute that a machine has vanished, and frees its worker's lock.
_KEEPALIVE = "-c tcp_keepalives_idle=30 -c tcp_keepalives_interval=10 -c tcp_keepalives_count=3"


class Database:
    def __init__(self, where: Path | str) -> None:
        """A SQLite file, or a Postgres URL."""
        self.file = where if isinstance(where, Path) else None
        if isinstance(where, Path):
            self.engine = sa.create_engine(sa.URL.create("sqlite", database=str(where)), **_POOL)
            sa.event.listen(self.engine, "connect", _prepare_sqlite)
        else:
            arguments = {"connect_timeout": 10, "options": _KEEPALIVE}
            self.engine = sa.create_engine(_postgres(where), connect_args=arguments, pool_pre_ping=True, **_POOL)
        self._turn = Lock() if self.file else nullcontext()
        self.url = self.engine.url.render_as_string(hide_password=False)

    @contextmanager
    def opened(self) -> Iterator["Database"]:
        try:
            if self.file:
                with writing(self.file):
                    self.file.parent.mkdir(parents=True, exist_ok=True)
            with self.engine.begin() as connection:
                if not self.file:
                    connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_number("tables"))))
                _TABLES.create_all(connection)
            DBOS.migrate(self.url)
            yield self
        except (sa.exc.DBAPIError, dbos_error.DBOSException) as error:
            shown = self.engine.url.set(query={}).render_as_string().replace("+psycopg", "")
            cause = str(getattr(error, "orig", error)).strip().split("\n")[0]
            raise UsageError("batch.database_failed", where=self.file or shown, cause=cause) from None
        finally:
            self.engine.dispose()

    def rows(self, query: sa.Executable) -> list[Any]:
        with self.engine.connect() as connection:
            return list(connection.execute(query))

    @contextmanager
    def transaction(self) -> Iterator[sa.Connection]:
        """SQLite has one writer at a time, and the others would sleep and try again. Here they queue."""
        with self._turn, self.engine.begin() as connection:
            yield connection

    def change(self, *statements: sa.Executable) -> int:
        """In one transaction. Gives the number of rows that the first one changed."""
        with self.transaction() as connection:
            counts = [connection.execute(statement).rowcount for statement in statements]
        return counts[0]

    def contents(self, batch: str, digests: list[str]) -> dict[str, bytes]:
        query = sa.select(FILES.c.sha256, FILES.c.content).where(FILES.c.batch == batch, FILES.c.sha256.in_(digests))
        return {row.sha256: row.content for row in self.rows(query)}

    @contextmanager
    def holding(self, name: str) -> Iterator[sa.Connection]:
        """A lock that ends with its process, however that ends. In Postgres it lasts as long as the connection."""
        with self.engine.connect().execution_options(isolation_level="AUTOCOMMIT") as connection:
            if self.file:
                with FileLock(self._lock_file(name)):
                    yield connection
                self._lock_file(name).unlink(missing_ok=True)
                return
            connection.execute(sa.select(sa.func.pg_advisory_lock(_number(name))))
            try:
                yield connection
            finally:
                connection.invalidate()

    def is_held(self, name: str) -> bool:
        if not self.file:
            # Shared, so that two who ask at once do not take each other for the holder.
            return not self.rows(sa.select(sa.func.pg_try_advisory_xact_lock_shared(_number(name))))[0][0]
        with suppress(Timeout), FileLock(self._lock_file(name), blocking=False):
            return False
        return True

    def _lock_file(self, name: str) -> Path:
        return Path(f"{self.file}.{sha256(name.encode()).hexdigest()[:12]}.lock")


def _postgres(url: str) -> sa.URL:
    with suppress(sa.exc.ArgumentError, ValueError):
        parsed = sa.make_url(url.strip())
        if parsed.get_backend_name() in ("postgres", "postgresql") and parsed.database:
            return parsed.set(drivername="postgresql+psycopg")
    raise UsageError("batch.bad_url")


def _prepare_sqlite(connection: Any, _: object) -> None:
    connection.isolation_level = "IMMEDIATE"
    for pragma in ("busy_timeout = 60000", "journal_mode = WAL", "secure_delete = ON", "foreign_keys = ON"):
        connection.execute(f"PRAGMA {pragma}")


def _number(name: str) -> Any:
    return sa.cast(int.from_bytes(sha256(f"decision-arena {name}".encode()).digest()[:8], signed=True), sa.BigInteger)
