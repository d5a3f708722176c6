"""One round of speeches, each in a context of its own, and the rules that a speech must keep."""

import re
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from decision_arena.core.run import Run
from decision_arena.domain.council import Change
from decision_arena.domain.council_outline import told
from decision_arena.domain.text import dice, estimate_tokens, fold, same_numbers_and_negations
from decision_arena.errors import VoiceLostError
from decision_arena.formats.council.floor import Cue
from decision_arena.formats.council.replies import MoveReply, SpeechReply
from decision_arena.formats.council.room import Held, Member, Room
from decision_arena.wording import listed, words

_DISPUTES = ("rebut", "qualify")
_LEAST_SUBSTANCE = 8
"""Tokens in an answer, once names and words of assent are taken out."""


class Mood(NamedTuple):
    agreeing: bool
    """All hold one path, or nobody disputed anything."""
    repeating: bool
    """Most points were echoes, and nobody moved."""


async def hold_round(room: Room, cues: Sequence[Cue]) -> Mood:
    replies = await _gather(room, cues)
    changes, claims = len(room.changes), len(room.claims)
    for member, reply in replies.items():
        _record(room, member, reply)
    made = [held.claim for held in list(room.claims.values())[claims:]]
    disputed = any(point.answers and point.move in _DISPUTES for reply in replies.values() for point in reply.points)
    return Mood(
        agreeing=len({member.path for member in room.present if member.said}) == 1 or (room.round > 1 and not disputed),
        repeating=len(room.changes) == changes and 2 * sum(claim.echoes is not None for claim in made) > len(made),
    )


async def _gather(room: Room, cues: Sequence[Cue]) -> dict[Member, SpeechReply]:
    run, key = room.run, f"round/{room.round}/lost"
    lost = run.note(key, list[str], list) if run.journal.get(key) else []
    asked = {cue.member.role.name: cue for cue in cues if cue.member.role.name not in lost}
    results = await run.together({seat: partial(_speak, room, cue) for seat, cue in asked.items()})
    failed = {seat: result for seat, result in results.items() if isinstance(result, VoiceLostError)}
    if failed:
        # With too few voices nothing is recorded, so that resuming asks them again.
        if len(results) - len(failed) < max(len(cues) / 2, 2 if room.round == 1 else 1):
            raise next(iter(failed.values()))
        lost = run.note(key, list[str], lambda: list(failed))
    if names := [cue.member.name for cue in cues if cue.member.role.name in lost]:
        room.unheard += [name for name in names if name not in room.unheard]
        room.announce(room.say("stage_round", round=room.round), [room.say("lost", names=listed(room.lang, names))])
    return {asked[seat].member: result for seat, result in results.items() if isinstance(result, SpeechReply)}


async def _speak(room: Room, cue: Cue, run: Run) -> SpeechReply | VoiceLostError:
    role = cue.member.role
    prompt = room.meeting.prompt(run, "speech", role, room=room, cue=cue)
    key, check = f"round/{room.round}/{role.name}", partial(_check, room, cue)
    try:
        return await run.say(key, role, prompt, returns=SpeechReply, stage=room.say("task_speech"), check=check)
    except VoiceLostError as error:
        return error


def _check(room: Room, cue: Cue, reply: SpeechReply) -> None:
    theirs = {id for id, held in room.claims.items() if held.member is not cue.member}
    if wrong := [point.answers for point in reply.points if point.answers and point.answers not in theirs]:
        raise ValueError(f"{wrong[0]} is not a claim of another member; `answers` takes the id of one, or null")
    if cue.target:
        _check_answer(room, cue, cue.target, reply.points)
    if reply.path not in room.paths and not (reply.path == "new" and reply.new_path):
        raise ValueError(f"`path` must be one of {', '.join(room.paths)}, or `new` with its words in `new_path`")
    if _words_of_path(room, reply) == room.paths[cue.member.path]:
        return
    if not (reply.changed and reply.changed.reason):
        raise ValueError(f"you held {cue.member.path}: say in `changed` what changed your stance, or keep it")
    causes = theirs | ({"user"} if room.instructions or room.settled else set())
    if cue.member.said and reply.changed.by not in causes:
        raise ValueError("`changed.by` must be the id of another member's claim, or `user` if the user has spoken")


def _check_answer(room: Room, cue: Cue, target: Held, points: Sequence[MoveReply]) -> None:
    id = target.claim.id
    answers = [point for point in points if point.answers == id]
    if not answers:
        raise ValueError(f"this is a monologue: one point must reply to {id}, with that id in `answers`")
    answers = [point for point in answers if point.move not in (None, "agree") and _adds_to(room, target, point.text)]
    if not answers:
        raise ValueError(f"bare agreement is no answer: rebut, qualify or extend {id} with a reason, and set `move`")
    if cue.contrast and not any(point.move in _DISPUTES for point in answers):
        raise ValueError(f"the council agrees too soon: rebut or qualify {id}")


def _adds_to(room: Room, target: Held, text: str) -> bool:
    """Whatever the speaker labels it, an answer is more than assent and the other's words again."""
    assent = words("council.assent_pattern")
    rest = text.replace(target.claim.text, "").replace(target.member.name, "")
    rest = re.sub(rf"{assent.zh}|\b(?:{assent.en})\b|c?\d+\.\d+|\W", "", rest, flags=re.I)
    is_close = dice(text, target.claim.text) >= room.meeting.settings.echo_threshold
    repeats = is_close and same_numbers_and_negations(text, target.claim.text)
    return estimate_tokens(rest) >= _LEAST_SUBSTANCE and not repeats


def _words_of_path(room: Room, reply: SpeechReply) -> str:
    known = (text for text in room.paths.values() if fold(text) == fold(reply.new_path))
    return room.paths.get(reply.path) or next(known, reply.new_path)


def _record(room: Room, member: Member, reply: SpeechReply) -> None:
    path = room.path_for(_words_of_path(room, reply))
    stance = room.say("holds", path=room.paths[path])
    if path != member.path and reply.changed:
        by = reply.changed.by if reply.changed.by in {*room.claims, "user"} else None
        cause = by and (room.say("moved_by_user") if by == "user" else _moved_by(room, room.claims[by]))
        reason = room.readable(reply.changed.reason) + (cause or "")
        before, after = room.paths[member.path], room.paths[path]
        room.changes.append(Change(member=member.name, before=before, after=after, reason=reason, by=by))
        stance = told(room.changes[-1], room.lang)
    points = [point.model_copy(update={"text": room.without_path_ids(point.text)}) for point in reply.points]
    text = f"{room.readable(reply.text)}\n{stance}"
    remark = room.meeting.record(room.run, member.role, room.say("stage_round", round=room.round), text, points)
    member.path, member.main_point, member.claims = path, room.readable(reply.main_point), remark.claims
    member.said[room.round] = estimate_tokens(reply.text + "".join(point.text for point in points))
    room.claims |= {claim.id: Held(member, claim) for claim in remark.claims}


def _moved_by(room: Room, held: Held) -> str:
    return room.say("moved_by", name=held.member.name, point=held.claim.id[1:])
