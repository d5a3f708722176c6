"""Reading files and writing reports take half of a run's CPU time. A large batch does them on other cores."""

import multiprocessing
import os
import signal
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from threading import Thread
from typing import ParamSpec, TypeVar

from decision_arena.errors import ArenaError
from decision_arena.garbage import collect_seldom

Given = ParamSpec("Given")
T = TypeVar("T")

WORTH_IT = 40
"""So many runs repay the start of the children."""
_CHILDREN = 2


class Cores:
    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None

    def expect(self, runs: int) -> None:
        if runs >= WORTH_IT and self._pool is None:
            self._pool = ProcessPoolExecutor(_CHILDREN, multiprocessing.get_context("spawn"), _follow_parent)

    def start(self, call: Callable[Given, T], *args: Given.args, **kwargs: Given.kwargs) -> Callable[[], T]:
        """Gives a function that waits for the result."""
        if self._pool is None:
            return lambda: call(*args, **kwargs)
        try:
            future = self._pool.submit(call, *args, **kwargs)
        except BrokenExecutor:
            raise ArenaError("batch.child_died") from None
        return lambda: _result(future)

    def close(self) -> None:
        if self._pool is not None:
            self._pool.shutdown(cancel_futures=True)


def _result(future: Future[T]) -> T:
    try:
        return future.result()
    except BrokenExecutor:
        raise ArenaError("batch.child_died") from None


def _follow_parent() -> None:
    """A child leaves Ctrl+C to its parent, and ends with it even if that is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    collect_seldom()

    def wait() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    Thread(target=wait, daemon=True).start()
