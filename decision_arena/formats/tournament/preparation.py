"""Before a match: each team confers behind its own door, and then drafts. The two teams' calls run side by side."""

from decision_arena.domain.tournament import FREE_DEBATE, SIDES, Side, Stage
from decision_arena.formats.tournament.floor import LEAST_SECONDS
from decision_arena.formats.tournament.hall import Hall
from decision_arena.formats.tournament.replies import Drafts, Note
from decision_arena.formats.tournament.rules import SEATS


async def confer(hall: Hall) -> None:
    rules = hall.rules
    left: dict[Side, int] = dict.fromkeys(SIDES, rules.preparation_seconds)
    hall.begin("discussion", hall.words("kind_discussion"), left)
    for turn in range(rules.preparation_turns):
        seats = {side: f"{side}-{SEATS[turn % len(SEATS)]}" for side in SIDES if left[side] >= LEAST_SECONDS}
        if not seats or hall.is_skipped(f"discussion/{turn}"):
            return
        to_come = rules.preparation_turns - turn
        calls = {
            seat: hall.call(f"discussion/{turn}", seat, "confer", Note, turn=turn, left=left[side], to_come=to_come)
            for side, seat in seats.items()
        }
        notes = await hall.run.together(calls)
        for side, seat in seats.items():
            said = hall.timed(notes[seat].text, left[side])
            left[side] -= said.seconds
            hall.record(seat, "discussion", said, left=left[side])


async def draft(hall: Hall) -> None:
    """The first speakers write first, so that the others can build on their case."""
    hall.begin("drafts", hall.words("drafting"))
    written: dict[str, list[Stage]] = {}
    for stage in scripted(hall.rules.stages):
        written.setdefault(f"{stage.side}-{stage.seats[0]}", []).append(stage)
    for wave, numbers in enumerate([SEATS[:1], SEATS[1:]]):
        seats = [seat for side in SIDES for number in numbers if (seat := f"{side}-{number}") in written]
        if hall.is_skipped(f"drafts/{wave}"):
            return
        calls = {
            seat: hall.call("drafts", seat, "draft", Drafts, hall.covering(written[seat]), stages=written[seat])
            for seat in seats
        }
        for seat, reply in (await hall.run.together(calls)).items():
            for stage in written[seat]:
                hall.record(seat, "draft", reply.drafts[stage.id], stage)


def scripted(stages: list[Stage]) -> list[Stage]:
    """Those that can be written beforehand."""
    return [stage for stage in stages if stage.part != FREE_DEBATE]
