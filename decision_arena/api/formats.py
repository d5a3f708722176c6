"""The formats that a run can be in. Each is imported on use."""

from collections.abc import Callable, Coroutine
from typing import Any, NamedTuple

from decision_arena.core.events import End
from decision_arena.core.run import Run
from decision_arena.core.speaker import Speaker
from decision_arena.errors import UsageError


class Format(NamedTuple):
    protocol: int
    """Raised whenever keys, prompts or the order of calls change, since an unfinished run could not be replayed."""
    play: Callable[[Run], Coroutine[Any, Any, End]]
    offline: Callable[[], Speaker]


def format_named(name: str) -> Format:
    match name:
        case "decision":
            from decision_arena.formats.decision import offline, protocol

            return Format(protocol.PROTOCOL, protocol.decide, offline.OfflineSpeaker)
    raise UsageError("records.unknown_format", format=name)
