"""A tournament: match after match, each prepared, played, scored and reviewed; then the training side's pack."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count
from pathlib import Path

from decision_arena.core.events import End
from decision_arena.core.run import Run
from decision_arena.core.transcript import Transcript
from decision_arena.domain.text import one_line
from decision_arena.domain.tournament import (
    SIDES,
    Marks,
    Match,
    Rules,
    Side,
    Utterance,
    has_trained,
    match_of,
    outcome_text,
    wins_of,
)
from decision_arena.formats.meeting import Meeting
from decision_arena.formats.tournament.floor import contest
from decision_arena.formats.tournament.hall import Hall
from decision_arena.formats.tournament.preparation import confer, draft, scripted
from decision_arena.formats.tournament.replies import Lessons, Note, Pack, Review
from decision_arena.formats.tournament.rules import ADMINISTRATOR
from decision_arena.settings import Role

PROTOCOL = 2
_PROMPTS = Path(__file__).parent / "prompts"
_REMEMBERED = 5
"""How many matches before the last the pack's writer is reminded of."""


async def hold(run: Run) -> End:
    meeting = Meeting(run, _PROMPTS)
    rules = Rules.model_validate(meeting.setup)
    roles = {role.name: role for role in map(Role.model_validate, run.start.team)}
    numbers, matches, reviews = count(1), list[Match](), list[list[Utterance]]()
    for number in range(1, rules.matches + 1):
        # Nothing but the coaches' advice carries over, so the hundredth match costs what the first did.
        hall = Hall(replace(run, transcript=Transcript()), meeting, rules, roles, numbers, number)
        for lesson in reviews[-1] if reviews else []:
            if lesson.kind == "advice":
                hall.admit(lesson.model_copy(update={"stage": hall.words("last_advice")}))
        await confer(hall)
        await draft(hall)
        marks = await contest(hall)
        reviews.append(await _review(hall, marks))
        matches.append(await _close(hall, marks))
        if has_trained(rules, matches):
            break
    if rules.training_side:
        await _write_pack(hall, rules.training_side, matches, reviews[:-1][-_REMEMBERED:])
    return meeting.end()


async def _review(hall: Hall, marks: list[Marks]) -> list[Utterance]:
    hall.begin("review", hall.words("reviewing"))
    hall.run.gate(f"{hall.match}/review")
    outcome = outcome_text(hall.meeting.lang, match_of(hall.match, marks))
    coaches = [f"coach-{side}" for side in SIDES]
    calls = {coach: hall.call("review", coach, "review", Review, outcome=outcome, marks=marks) for coach in coaches}
    lessons = []
    for coach, reply in (await hall.run.together(calls)).items():
        hall.record(coach, "analysis", reply.analysis)
        hall.record(coach, "summary", reply.summary)
        lessons += _record_lessons(hall, coach, reply)
    return lessons


async def _close(hall: Hall, marks: list[Marks]) -> Match:
    match = match_of(hall.match, marks)
    outcome = outcome_text(hall.meeting.lang, match)
    reply = await hall.call("comment", ADMINISTRATOR, "comment", Note, outcome=outcome, marks=marks)(hall.run)
    hall.record(ADMINISTRATOR, "comment", reply.text)
    return hall.run.note(f"match/{hall.match}", Match, lambda: match)


async def _write_pack(last: Hall, side: Side, matches: list[Match], earlier: Sequence[list[Utterance]]) -> None:
    """Its remarks belong to match 0. The coach still hears the last match, and is reminded of those before it."""
    hall, coach = replace(last, match=0), f"coach-{side}"
    hall.begin("pack", hall.words("pack"))
    if hall.is_skipped("pack"):
        return
    for lesson in (each for review in earlier for each in review if each.kind in ("methods", "weaknesses")):
        hall.admit(lesson.model_copy(update={"stage": hall.words("in_match", number=lesson.match, what=lesson.stage)}))
    stages = [stage for stage in scripted(hall.rules.stages) if stage.side == side]
    context = {"stages": stages, "played": len(matches), "wins": wins_of(side, matches)}
    reply = await hall.call("pack", coach, "pack", Pack, hall.covering(stages), **context)(hall.run)
    _record_lessons(hall, coach, reply)
    for stage in stages:
        hall.record(coach, "final", hall.timed(reply.drafts[stage.id]), stage)


def _record_lessons(hall: Hall, coach: str, lessons: Lessons) -> list[Utterance]:
    def lines(items: Sequence[str]) -> str:
        return "\n".join(map(one_line, items))

    replies = [hall.words("objection", attack=each.attack, reply=each.reply) for each in lessons.replies]
    return [
        hall.record(coach, "methods", lines(lessons.methods)),
        hall.record(coach, "weaknesses", lines(lessons.weaknesses)),
        hall.record(coach, "advice", lines(lessons.advice)),
        hall.record(coach, "replies", lines(replies)),
    ]
