"""Who speaks next, and to which claim. The chair picks; code adds the silent, and those who answer a dominant voice."""

from collections.abc import Sequence
from statistics import mean
from typing import Literal, NamedTuple

from decision_arena.formats.council.neutrality import check_neutral
from decision_arena.formats.council.replies import PicksReply
from decision_arena.formats.council.room import Held, Member, Room

_SILENT_ROUNDS = 2
_OVER_AVERAGE, _OVER_NEXT = 2, 1.25
"""A dominant member said this many times as much as the others, over the last two rounds."""
_MOST_PICKED = 3
_MOST_QUIET = 2


class Cue(NamedTuple):
    member: Member
    target: Held | None = None
    """The claim to answer. There is none in round one."""
    why: Literal["picked", "silent", "unheard", "quiet"] = "picked"
    question: str = ""
    contrast: str = ""
    """Set when all merely agreed: the speech must then dispute its target."""


async def call_on(room: Room, *, sharpen: bool) -> list[Cue]:
    def check(reply: PicksReply) -> None:
        for pick in reply.picks:
            member, target = room.named(pick.member), room.claims.get(pick.claim)
            if member is None:
                raise ValueError(f"`member` must be one of: {', '.join(m.name for m in room.present)}")
            if target is None or target.member is member:
                raise ValueError(f"{pick.member} must be given the id of another member's claim, not {pick.claim}")
        if sharpen and not reply.contrast:
            raise ValueError("the members merely agree: give the `contrast` that they are passing over")
        check_neutral([reply.contrast, *(pick.question for pick in reply.picks)])

    due = _due(room)
    context = {"sharpen": sharpen, "due": due, "most": _MOST_PICKED}
    reply = await room.consult(f"round/{room.round}/picks", "picks", PicksReply, check, plan=context)
    cues: dict[Member, Cue] = {}
    for pick in reply.picks[:_MOST_PICKED]:
        if member := room.named(pick.member):
            cues.setdefault(member, Cue(member, room.claims[pick.claim], "picked", room.readable(pick.question)))
    for cue in due:
        picked = cues.get(cue.member)
        suits = picked and picked.target and cue.target and (cue.why != "quiet" or picked.target[0] is cue.target[0])
        cues[cue.member] = picked._replace(why=cue.why) if picked and suits else cue
    contrast = room.readable(reply.contrast) if sharpen else ""
    lines = [contrast and room.say("sharpen", contrast=contrast), *(_told(room, cue) for cue in cues.values())]
    room.announce(room.say("stage_call", round=room.round), lines)
    return [cue._replace(contrast=contrast) for cue in cues.values()]


def _due(room: Room) -> list[Cue]:
    """Those who speak whatever the chair says."""
    recent = range(room.round - _SILENT_ROUNDS, room.round)
    lately = {member: sum(member.said.get(number, 0) for number in recent) for member in room.present}
    cues: dict[Member, Cue] = {}
    for member in room.present:
        if not member.said or (room.round > _SILENT_ROUNDS and not lately[member]):
            cues[member] = Cue(member, _rival_claim(room, member), "silent" if member.said else "unheard")
    loudest = max(lately, key=lately.__getitem__)
    others = sorted((member for member in lately if member is not loudest), key=lately.__getitem__)
    if _dominates(lately[loudest], [lately[member] for member in others if member.said]):
        for member in others[:_MOST_QUIET]:
            cues[member] = Cue(member, Held(loudest, loudest.claims[0]), "quiet")
    return [cue for cue in cues.values() if cue.target]


def _dominates(said: int, others: Sequence[int]) -> bool:
    return bool(others) and said > _OVER_NEXT * max(others) and said >= _OVER_AVERAGE * mean(others)


def _rival_claim(room: Room, member: Member) -> Held | None:
    """The latest claim of someone present, on another path if there is one."""
    theirs = [held for held in reversed(room.claims.values()) if held.member is not member]
    return min(theirs, key=lambda held: (held.member.dropped, held.member.path == member.path), default=None)


def _told(room: Room, cue: Cue) -> str:
    assert cue.target
    names = {"name": cue.member.name, "other": cue.target.member.name}
    return room.say(f"cue_{cue.why}", **names, point=cue.target.claim.id[1:], question=cue.question).strip()
