"""Keeping to a service's rate, and doing a thing once. Both are kept on disk, since each command is a new process."""

import json
import time
from collections.abc import Callable
from hashlib import sha256
from pathlib import Path

from filelock import FileLock

from decision_arena.domain.text import one_line
from decision_arena.errors import ArenaError
from decision_arena.integrations.chat.services import Rates
from decision_arena.records.home import home

_RETRIES = 2
_LONGEST_WAIT = 65
_MARGIN = 0.05


class PostError(ArenaError):
    """`wait` is set when the service asks for patience, and `may_have_arrived` when it gave no clear answer."""

    def __init__(self, cause: str, *, wait: float | None = None, may_have_arrived: bool = False) -> None:
        super().__init__("notify.unsure" if may_have_arrived else "notify.refused", cause=one_line(cause)[:200])
        self.wait, self.may_have_arrived = wait, may_have_arrived


def deliver(destination: str, rates: Rates, attempt: Callable[[], object]) -> None:
    """Only a post that was throttled is tried again: any other might arrive twice, or fail the same way."""
    file = home() / "chat" / "pace" / f"{file_name(destination)}.json"
    file.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(file.with_suffix(".lock")):
        for retries in range(_RETRIES, -1, -1):
            try:
                return _paced(file, rates, attempt)
            except PostError as error:
                if not retries or error.wait is None or error.wait > _LONGEST_WAIT:
                    raise
                time.sleep(error.wait)
    return None


def claim(mark: Path) -> bool:
    """True for the one caller, in any process, that makes the mark."""
    mark.parent.mkdir(parents=True, exist_ok=True)
    try:
        mark.touch(exist_ok=False)
    except FileExistsError:
        return False
    return True


def file_name(text: str) -> str:
    """For text that is secret, or that came from outside."""
    return sha256(text.encode("utf-8", "replace")).hexdigest()[:32]


def _paced(file: Path, rates: Rates, attempt: Callable[[], object]) -> None:
    try:
        sent = [min(float(moment), time.time()) for moment in json.loads(file.read_bytes())]
    except (FileNotFoundError, ValueError, TypeError):
        sent = []
    free = [sent[-count] + seconds + _MARGIN for count, seconds in rates if len(sent) >= count]
    time.sleep(max(0, max(free, default=0) - time.time()))
    try:
        attempt()
    finally:
        # Timed at the reply, which is never earlier than the moment that the service counted.
        file.write_text(json.dumps([*sent, time.time()][-max(count for count, _ in rates) :]))
