"""The order of a council: a roster, then rounds of speeches, notes and steering, then a summary."""

from decision_arena.core.events import End
from decision_arena.core.run import Run
from decision_arena.domain.council_outline import Item, as_text
from decision_arena.formats.council import roster
from decision_arena.formats.council.floor import Cue, call_on
from decision_arena.formats.council.neutrality import check_neutral
from decision_arena.formats.council.replies import NotesReply
from decision_arena.formats.council.room import Room
from decision_arena.formats.council.speeches import hold_round
from decision_arena.formats.council.steering import Steering
from decision_arena.formats.council.summary import sum_up

PROTOCOL = 1


async def council(run: Run) -> End:
    room = Room(run)
    steering = Steering(room)
    if room.setup.earlier:
        room.announce(room.say("stage_earlier"), [room.setup.earlier], aside=True)
    await roster.propose(room)
    await steering.confirm_roster()
    await steering.gate("round/1")
    cues, sharpened = [Cue(member) for member in room.present], False
    while True:
        room.round += 1
        if room.round > 1:
            cues = await call_on(room, sharpen=sharpened)
        mood = await hold_round(room, cues)
        room.untested, sharpened = mood.agreeing and not sharpened, mood.agreeing
        notes = await _take_notes(room)
        # Agreement that has not been put to the test is no reason to offer an end.
        circling = room.round > 1 and (mood.repeating or notes.circling) and not room.untested
        if not await steering.after_round(notes.calls, circling=circling):
            break
        await steering.gate(f"round/{room.round + 1}")
        if steering.skipped:
            break
    await sum_up(room, "final", "summary")
    return room.meeting.end(voice_lost=bool(room.unheard))


async def _take_notes(room: Room) -> NotesReply:
    def check(reply: NotesReply) -> None:
        if not (reply.friction or reply.convergence):
            raise ValueError("`friction` and `convergence` cannot both be empty")
        questions = [call.question for call in reply.calls]
        check_neutral([*reply.friction, *reply.convergence, *reply.open_questions, *questions, reply.elsewhere])

    def items(texts: list[str]) -> list[Item]:
        return [Item(room.readable(text)) for text in texts] or [Item(room.say("none"))]

    notes = await room.consult(f"round/{room.round}/notes", "notes", NotesReply, check)
    room.elsewhere, put = room.readable(notes.elsewhere), [*room.undecided, *room.settled]
    notes.calls = [call for call in notes.calls if not any(t.startswith(room.readable(call.question)) for t in put)]
    parts = {"friction": notes.friction, "convergence": notes.convergence, "open": notes.open_questions}
    noted = [Item("", room.say(f"notes_{name}"), items(texts)) for name, texts in parts.items()]
    outline = {
        room.say("part_information"): [*noted, *([Item(room.say("untested"))] if room.untested else [])],
        room.say("part_calls"): items([call.question for call in notes.calls]),
    }
    room.announce(room.say("stage_notes", round=room.round), [as_text(outline, room.lang)])
    return notes
