"""The formats that a run can be in. Each is imported on use."""

from collections.abc import Callable, Coroutine
from typing import Any, NamedTuple

from decision_arena.core.events import End
from decision_arena.core.run import Run
from decision_arena.core.speaker import Speaker
from decision_arena.errors import UsageError, WaitingError
from decision_arena.records.home import StoredRun


class Format(NamedTuple):
    protocol: int
    """Raised whenever keys, prompts or the order of calls change, since an unfinished run could not be replayed."""
    play: Callable[[Run], Coroutine[Any, Any, End]]
    offline: Callable[[], Speaker]
    paused: Callable[[StoredRun], WaitingError | None] = lambda stored: None
    """Does what a pause calls for, and may give a fuller account of it."""
    outlives_stop: bool = False
    """A run that was stopped still has a result: the part that it finished."""


def format_named(name: str) -> Format:
    match name:
        case "decision":
            from decision_arena.formats.decision import offline, protocol

            return Format(protocol.PROTOCOL, protocol.decide, offline.OfflineSpeaker)
        case "debate":
            from decision_arena.formats.debate.offline import speaker as debate_speaker
            from decision_arena.formats.debate.protocol import PROTOCOL as DEBATE_PROTOCOL
            from decision_arena.formats.debate.protocol import debate

            return Format(DEBATE_PROTOCOL, debate, debate_speaker)
        case "council":
            from decision_arena.api.council import tell_pause
            from decision_arena.formats.council import offline as council_offline
            from decision_arena.formats.council import protocol as council

            return Format(council.PROTOCOL, council.council, council_offline.speaker, tell_pause)
        case "tournament":
            from decision_arena.formats.tournament import offline as tournament_offline
            from decision_arena.formats.tournament import protocol as tournament

            return Format(tournament.PROTOCOL, tournament.hold, tournament_offline.speaker, outlives_stop=True)
        case "forum":
            from decision_arena.formats.forum.offline import offline_speaker as forum_speaker
            from decision_arena.formats.forum.protocol import PROTOCOL as FORUM_PROTOCOL
            from decision_arena.formats.forum.protocol import forum

            return Format(FORUM_PROTOCOL, forum, forum_speaker)
        case "screening":
            from decision_arena.formats.decision import offline, screening

            return Format(screening.PROTOCOL, screening.screen, offline.OfflineSpeaker)
    raise UsageError("records.unknown_format", format=name)
