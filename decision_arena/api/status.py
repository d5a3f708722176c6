"""Where a stored run stands."""

from typing import NamedTuple

from decision_arena.core.events import Turn
from decision_arena.core.run import is_paused, pending_orders
from decision_arena.errors import UsageError
from decision_arena.records.home import StoredRun
from decision_arena.records.projection import topic_of


class Status(NamedTuple):
    run_id: str
    topic: str
    state: str
    """`running`, `paused`, `interrupted`, `stopped`, `complete` or `degraded`."""
    turns: int
    tokens: int


def status_of(stored: StoredRun) -> Status:
    history = stored.history()
    turns = history.of_kind("turn", Turn)
    state = history.end.status if history.end else _unfinished_state(stored)
    return Status(stored.id, topic_of(history), state, len(turns), sum(turn.usage.tokens for turn in turns))


def _unfinished_state(stored: StoredRun) -> str:
    try:
        with stored.journal.driving():
            orders = pending_orders(stored.journal.events())
    except UsageError:
        return "running"
    return "stopped" if "stop" in orders else "paused" if is_paused(orders) else "interrupted"
