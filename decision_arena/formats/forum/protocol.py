"""The agenda, the rounds, a sealed ballot, the outcome by code's count, and the moderator's close."""

from functools import partial
from string import ascii_uppercase
from typing import Literal

from decision_arena.analysis.echo import has_stalled
from decision_arena.core.events import End
from decision_arena.core.run import Run
from decision_arena.domain.forum import Action, Agenda, Closing, Figure, Outcome, Weighing
from decision_arena.domain.text import fold, one_line
from decision_arena.formats.forum.appraisal import appraise
from decision_arena.formats.forum.replies import AgendaReply, BallotReply, ClosingReply
from decision_arena.formats.forum.room import Room, letter_of
from decision_arena.formats.forum.rounds import Sitting
from decision_arena.formats.forum.schedule import phases
from decision_arena.formats.forum.tracker import camps, have_differed, tally

PROTOCOL = 1

Stop = Literal["completed", "stalled", "conceded", "skipped"]


async def forum(run: Run) -> End:
    room = Room(run)
    await _open(room, run)
    stopped = await _discuss(room, run)
    run.gate("ballot")
    ballots = await _ballot(room, run)
    outcome = run.note("result", Outcome, lambda: _settle(room, ballots, stopped))
    await _close(room, run, outcome)
    if room.setup.analysis:
        await appraise(room, run, outcome)
    return room.meeting.end()


async def _open(room: Room, run: Run) -> None:
    agenda = partial(_agenda, room, run)

    def check(reply: AgendaReply) -> None:
        agenda(reply)

    reply = await room.turn(run, "opening", "agenda", room.moderator, AgendaReply, check)
    room.agenda = run.note("agenda", Agenda, lambda: agenda(reply))
    lines = [reply.text, *(f"{letter}. {text}" for letter, text in room.agenda.positions.items())]
    room.record(run, room.moderator, room.say("step_agenda"), "\n".join(lines))


def _agenda(room: Room, run: Run, reply: AgendaReply) -> Agenda:
    """Raises ValueError, worded for the model."""
    positions = dict(zip(ascii_uppercase, map(one_line, reply.positions), strict=False))
    positions = {letter: text.removeprefix(f"{letter}. ") for letter, text in positions.items()}
    if len(set(map(fold, positions.values()))) < len(positions):
        raise ValueError("the positions must differ")
    seats = {room.speaker(seat.speaker): seat for seat in reply.seats}
    sides: dict[str, str] = {}
    if room.setup.mode == "adversarial":
        sides = {name: letter_of(seats[name].position, positions) for name in room.personas if name in seats}
        if len(positions) != 2 or len(sides) < len(room.personas) or len(camps(sides)) < 2:
            raise ValueError("give two positions, and seat every speaker so that each position has at least one")
    weights = {name: Figure(value=room.setup.weights.get(name, 1), origin="user") for name in room.personas}
    if room.setup.mode == "decision" and run.start.engine == "model" and not room.setup.weights:
        if seats.keys() != room.personas.keys():
            raise ValueError("give every speaker a seat with a weight")
        weights = {name: Figure(value=seats[name].weight, origin="model") for name in room.personas}
    return Agenda(positions=positions, sides=sides, weights=weights)


async def _discuss(room: Room, run: Run) -> Stop:
    """A forum that is cut short still has one closing round."""
    for number, phase in enumerate(phases(room.setup.rounds), 1):
        stop = _reason_to_stop(room, "skip" in run.gate(f"round/{number}").orders)
        if stop and (room.tracker.rounds and room.tracker.rounds[-1].phase == "closing"):
            return stop
        await Sitting(room, run, number, "closing" if stop else phase).hold()
        if stop and number < room.setup.rounds:
            return stop
    return "completed"


def _reason_to_stop(room: Room, skipped: bool) -> Stop | None:
    rounds = room.tracker.rounds
    if skipped:
        return "skipped"
    if have_differed(rounds) and len(camps(room.positions)) == 1:
        return "conceded"
    stalled = has_stalled([held.new_points for held in rounds], room.meeting.settings.convergence_stall_rounds)
    return "stalled" if stalled else None


async def _ballot(room: Room, run: Run) -> dict[str, str]:
    def check(reply: BallotReply) -> None:
        room.position(reply.position)

    async def cast(name: str, fork: Run) -> BallotReply:
        role = room.roles[name]
        return await room.turn(fork, f"ballot/{role.name}", "ballot", role, BallotReply, check)

    replies = await run.together({name: partial(cast, name) for name in room.roles})
    for name, reply in replies.items():
        room.positions[name] = room.position(reply.position)
        room.record(run, room.roles[name], room.say("step_ballot", position=room.positions[name]), reply.text)
    return {name: room.positions[name] for name in room.roles}


def _settle(room: Room, ballots: dict[str, str], stopped: Stop) -> Outcome:
    method, points = room.setup.method, room.tracker.totals()
    unanimous = len(camps(ballots)) == 1
    counts = tally("vote" if unanimous else method, room.agenda, room.agenda.sides or ballots, ballots, points)
    best = [position for position, count in counts.items() if count == max(counts.values())]
    settled = unanimous or (method != "disagreement" and len(best) == 1)
    by_agreement: Literal["concession", "vote"] = "concession" if have_differed(room.tracker.rounds) else "vote"
    return Outcome(
        method=by_agreement if unanimous else method if settled else "disagreement",
        winner=best[0] if settled else None,
        tied=not settled and method != "disagreement",
        points=points,
        ballots=ballots,
        tally={position: float(count) for position, count in counts.items()},
        stopped=stopped,
    )


async def _close(room: Room, run: Run, outcome: Outcome) -> None:
    def check(reply: ClosingReply) -> None:
        weighed = {room.position(weighing.position) for weighing in reply.weighings}
        if missing := sorted(set(outcome.ballots.values()) - weighed):
            raise ValueError(f"give pros and cons for {', '.join(missing)} too")
        if room.setup.mode == "decision" and not reply.actions:
            raise ValueError("give at least one action")

    def flagged(texts: list[str]) -> list[str]:
        return [room.meeting.prose.flagged(text) for text in texts]

    result = room.say(f"by_{outcome.method}", position=room.agenda.positions.get(outcome.winner or ""))
    reply = await room.turn(
        run, "close", "closing", room.moderator, ClosingReply, check, outcome=outcome, result=result
    )
    room.record(run, room.moderator, room.say("step_closing"), f"{result}\n{reply.text}")
    closing = Closing(
        summary=room.meeting.prose.flagged(reply.text),
        agreed=flagged(reply.agreed),
        disputed=flagged(reply.disputed),
        open_questions=flagged(reply.open_questions),
        weighings=[
            Weighing(position=room.position(w.position), pros=flagged(w.pros), cons=flagged(w.cons))
            for w in reply.weighings
        ],
        actions=[Action(task=flagged([a.task])[0], owner=a.owner, due_in_days=a.due_in_days) for a in reply.actions],
    )
    run.note("closing", Closing, lambda: closing)
