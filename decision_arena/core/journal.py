"""The journal is a run's only state: append-only JSON Lines, in which the first write of a key wins."""

import os
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from itertools import islice
from pathlib import Path
from typing import Protocol

from filelock import FileLock, Timeout
from pydantic import ValidationError

from decision_arena.core.chain import next_event
from decision_arena.core.events import Body, Event
from decision_arena.errors import ArenaError, UsageError


class JournalStore(Protocol):
    def events(self, since: int = 0) -> list[Event]:
        """All but the first `since`, at a cost that does not depend on those."""

    def get(self, key: str) -> Event | None: ...

    def append(self, key: str, kind: str, body: Body) -> Event:
        """The event under this key: the new one, or the one that was there first."""

    def driving(self) -> AbstractContextManager[None]:
        """Held by the one process that moves the run on."""


class MemoryJournal:
    """For a run that must leave nothing behind, such as an estimate."""

    def __init__(self, events: list[Event] | None = None) -> None:
        self._by_key = {event.key: event for event in events or []}

    def events(self, since: int = 0) -> list[Event]:
        return _tail(self._by_key, since)

    def get(self, key: str) -> Event | None:
        return self._by_key.get(key)

    def append(self, key: str, kind: str, body: Body) -> Event:
        if key not in self._by_key:
            self._by_key[key] = next_event(next(reversed(self._by_key.values()), None), key, kind, body)
        return self._by_key[key]

    @contextmanager
    def driving(self) -> Iterator[None]:
        yield


class FileJournal:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.lock = FileLock(path.with_suffix(".lock"))
        self._by_key: dict[str, Event] = {}
        self._read_to = 0

    def events(self, since: int = 0) -> list[Event]:
        self._catch_up()
        return _tail(self._by_key, since)

    def get(self, key: str) -> Event | None:
        self._catch_up()
        return self._by_key.get(key)

    def append(self, key: str, kind: str, body: Body) -> Event:
        with self.lock:
            if recorded := self.get(key):
                return recorded
            event = next_event(next(reversed(self._by_key.values()), None), key, kind, body)
            with self.path.open("ab") as file:
                file.truncate(self._read_to)  # drops a torn last line
                file.write(as_line(event))
                file.flush()
                os.fsync(file.fileno())
            # Read back, so that a first run and its replay see the same values.
            self._catch_up()
            return self._by_key[key]

    @contextmanager
    def driving(self) -> Iterator[None]:
        driver = FileLock(self.path.with_suffix(".driver"))
        try:
            driver.acquire(timeout=1)  # long enough to outlast someone who is only looking
        except Timeout:
            raise UsageError("run.busy") from None
        try:
            yield
        finally:
            driver.release()

    def is_driven(self) -> bool:
        try:
            with FileLock(self.path.with_suffix(".driver"), blocking=False):
                return False
        except Timeout:
            return True

    def _catch_up(self) -> None:
        if not self.path.exists():
            return
        with self.path.open("rb") as file:
            file.seek(self._read_to)
            for line in file:
                if not line.endswith(b"\n"):
                    break
                try:
                    event = Event.model_validate_json(line)
                except ValidationError:
                    raise ArenaError("run.damaged", file=self.path, line=len(self._by_key) + 1) from None
                self._by_key.setdefault(event.key, event)
                self._read_to += len(line)


def _tail(by_key: dict[str, Event], since: int) -> list[Event]:
    return list(islice(reversed(by_key.values()), max(len(by_key) - since, 0)))[::-1]


def as_line(event: Event) -> bytes:
    return event.model_dump_json().encode() + b"\n"
