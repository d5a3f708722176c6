"""What only looks like a degree or a title: one that is still being read for, or a grade of skill."""

from dataclasses import replace

from decision_arena.case.dates import find_dates
from decision_arena.case.rules.conditions.grades import Grade, grade_of
from decision_arena.case.rules.figures.matching import Reading
from decision_arena.case.rules.papers.passages import parts
from decision_arena.case.rules.vocabulary import has, without
from decision_arena.domain.quantity import Quantity

_YEAR = 10000


def as_finished(asked: str, readings: list[Reading], today: Quantity) -> list[Reading]:
    grade = grade_of(asked)
    if not grade or not grade.is_schooling or has("holder.student", asked):
        return readings
    unfinished = [each for each in readings if each.met and _is_unfinished(grade, each.statement.text, today)]
    rest = [each for each in readings if each not in unfinished]
    if not any(each.met for each in rest):
        return [*rest, *(replace(each, met=False) for each in unfinished)]
    # A passing word on a lower level takes nothing from a degree that is held.
    return [r for r in rest if r.met or r.statement.question or not r.statement.is_own or _reaches(grade, r.working)]


def is_only_a_skill(asked: str, said: str) -> bool:
    """高级工 is no senior title."""
    grade = grade_of(asked) if has("holder.title", asked) and has("holder.skill", said) else None
    return grade is not None and not _reaches(grade, without("holder.skill", said))


def _reaches(grade: Grade, text: str) -> bool:
    return any(map(grade.is_reached_by, grade.all_in(text)))


def _is_unfinished(grade: Grade, text: str, today: Quantity) -> bool:
    """Each degree that is high enough has an end to come, in the words up to the next degree."""
    entries: list[str] = []
    for piece in parts(text, r"[，；;。]|, | and "):
        named, before = ({*grade.all_in(words)} for words in (piece, "".join(entries[-1:])))
        if not entries or (named and before and named != before):
            entries.append(piece)
        else:
            entries[-1] += f" , {piece}"
    enough = [entry for entry in entries if _reaches(grade, entry)]
    return bool(enough) and all(_is_to_come(entry, today) for entry in enough)


def _is_to_come(entry: str, today: Quantity) -> bool:
    is_later = any(day.quantity.value > today.ends[-1] + _YEAR for day in find_dates(entry))
    return has("holder.unfinished", entry) or (is_later and not has("judge.expiry", entry))
