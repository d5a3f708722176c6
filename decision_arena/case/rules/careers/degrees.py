"""A degree that is still being read for, though the words that name it do not say so."""

from dataclasses import replace

from decision_arena.case.dates import find_dates
from decision_arena.case.rules.conditions.grades import Grade, grade_of
from decision_arena.case.rules.figures.matching import Reading
from decision_arena.case.rules.papers.passages import parts
from decision_arena.case.rules.vocabulary import has
from decision_arena.domain.quantity import Quantity

_YEAR = 10000


def as_finished(asked: str, readings: list[Reading], today: Quantity) -> list[Reading]:
    grade = grade_of(asked)
    if not grade or not grade.is_schooling or has("holder.student", asked):
        return readings
    unfinished = [each for each in readings if each.met and _is_unfinished(grade, each.statement.text, today)]
    rest = [each for each in readings if each not in unfinished]
    return rest if any(each.met for each in rest) else [*rest, *(replace(each, met=False) for each in unfinished)]


def _is_unfinished(grade: Grade, text: str, today: Quantity) -> bool:
    """Each degree that is high enough has an end to come, in the words up to the next degree."""
    entries: list[str] = []
    for piece in parts(text, r"[，；;。]|, | and "):
        named, before = ({*grade.all_in(words)} for words in (piece, "".join(entries[-1:])))
        if not entries or (named and before and named != before):
            entries.append(piece)
        else:
            entries[-1] += f" , {piece}"
    enough = [entry for entry in entries if any(map(grade.is_reached_by, grade.all_in(entry)))]
    return bool(enough) and all(_is_to_come(entry, today) for entry in enough)


def _is_to_come(entry: str, today: Quantity) -> bool:
    is_later = any(day.quantity.value > today.ends[-1] + _YEAR for day in find_dates(entry))
    return has("holder.unfinished", entry) or (is_later and not has("judge.expiry", entry))
