"""decision-arena: models argue, code checks. Only the names exported here are public."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from decision_arena.errors import ArenaError

if TYPE_CHECKING:
    from decision_arena.api import Result, decide, resume

__version__ = "0.1.0"
__all__ = ["ArenaError", "Result", "decide", "resume"]


def __getattr__(name: str) -> Any:
    """Loaded on first use, so that `--help` stays quick."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module("decision_arena.api"), name)
