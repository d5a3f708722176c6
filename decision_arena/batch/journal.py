"""A run's journal in the database. Only the worker that claimed the run last can add to it."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager

import sqlalchemy as sa

from decision_arena.batch.database import EVENTS, JOBS, Database
from decision_arena.batch.tasks import Failure
from decision_arena.core.events import Body, Event
from decision_arena.core.journal import MemoryJournal, as_line

_WRITTEN_AT_ONCE = ("sent", "turn", "end")
"""What left the machine, what was paid for, and the end. The rest can be computed again, and goes with the next."""


class SupersededError(Exception):
    """The run has ended, was withdrawn, or is now another worker's."""


def stored_events(database: Database, run: str) -> list[Event]:
    rows = database.rows(sa.select(EVENTS.c.line).where(EVENTS.c.run == run).order_by(EVENTS.c.seq))
    return [Event.model_validate_json(row.line) for row in rows]


class DatabaseJournal:
    """A `JournalStore`, to be used inside `driving`."""

    def __init__(self, database: Database, run: str) -> None:
        self._database, self._run, self._claim = database, run, secrets.token_hex(8)
        self._memory, self._written = MemoryJournal(), 0
        self._ours = sa.update(JOBS).where(JOBS.c.run == run, JOBS.c.claim == self._claim, JOBS.c.state == "running")

    def events(self, since: int = 0) -> list[Event]:
        return self._memory.events(since)

    def get(self, key: str) -> Event | None:
        return self._memory.get(key)

    def append(self, key: str, kind: str, body: Body) -> Event:
        event = self._memory.append(key, kind, body)
        if kind in _WRITTEN_AT_ONCE and (new := self._memory.events(self._written)):
            rows = [{"run": self._run, "seq": each.seq, "line": as_line(each)} for each in new]
            with self._database.transaction() as connection:
                if not connection.execute(self._ours.values(state="ended" if kind == "end" else "running")).rowcount:
                    raise SupersededError
                connection.execute(sa.insert(EVENTS), rows)
            self._written += len(new)
        return event

    @contextmanager
    def driving(self) -> Iterator[None]:
        unfinished = sa.update(JOBS).where(JOBS.c.run == self._run, JOBS.c.state.in_(["waiting", "running"]))
        if not self._database.change(unfinished.values(state="running", claim=self._claim)):
            raise SupersededError
        events = stored_events(self._database, self._run)
        self._memory, self._written = MemoryJournal(events), len(events)
        yield

    def begin(self, events: list[Event]) -> None:
        self._memory = MemoryJournal(events)

    def fail(self, failure: Failure) -> None:
        self._database.change(self._ours.values(state="failed", failure=failure.model_dump_json()))
