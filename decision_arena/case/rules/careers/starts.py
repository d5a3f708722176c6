"""When a candidate can start: on a day, after some notice, or at once."""

import re
from collections.abc import Iterator
from datetime import timedelta
from decimal import Decimal

from decision_arena.case.dates import DAY_OF_MONTH, date_of, date_quantity, find_dates, with_year
from decision_arena.case.mention import Mention
from decision_arena.case.rules.figures.matching import Reading
from decision_arena.case.rules.options.evidence import Evidence, Statement
from decision_arena.case.rules.papers.passages import parts
from decision_arena.case.rules.requirements.bounds import amounts
from decision_arena.case.rules.requirements.clauses import Clause
from decision_arena.case.rules.vocabulary import has
from decision_arena.case.units import show
from decision_arena.domain.quantity import DATE, Quantity
from decision_arena.wording import Lang

_DAYS = {"day": 1, "week": 7, "month": 30}
_TO_OFFER = 30
"""Notice runs from the offer, which may come this many days after the last day that the rules name."""
_LONGEST = 400


def is_about_start(clause: Clause) -> bool:
    is_ceiling = clause.unit in (DATE, *_DAYS) and "<" in clause.limits[0].comparator
    return is_ceiling and has("start.word", f"{clause.wording.label} ; {clause.text}")


def read_start(clause: Clause, evidence: Evidence, today: Quantity, lang: Lang) -> list[Reading]:
    said = list(_said(evidence))
    unsure = {statement for statement, words in said if _is_timed(words) and not _is_plain(statement, words)}
    readings = _read(clause, said, today, lang)
    return [] if any(each.statement in unsure for each in readings) else readings


def _is_plain(statement: Statement, words: str) -> bool:
    """A day that is denied, hangs on something, or is that of giving notice, is not the day of starting."""
    is_other = has("start.not_the_day", words) and bool(DAY_OF_MONTH.search(words))
    return not is_other and not (statement.is_own and has("start.turn", statement.answer))


def _read(clause: Clause, said: list[tuple[Statement, str]], today: Quantity, lang: Lang) -> list[Reading]:
    waits = [(statement, wait) for statement, words in said for wait in _waits(words)]
    if clause.unit != DATE:
        return [Reading(statement, _in_days(wait) if clause.unit == "day" else wait) for statement, wait in waits]
    limit = clause.limits[0].quantity
    days = [
        Reading(statement, day.quantity)
        for statement, words in said
        for day in find_dates(with_year(words, limit)) or _month_near(words, limit)
        # An earlier day is when some other job began.
        if day.quantity.ends[-1] >= min(today.value, _after(limit.value, -180)) and not has("start.past", words)
    ]
    return days or [
        Reading(statement, _end_of(wait, today), working=f"{show(today, lang)} + {show(wait, lang)}")
        for statement, wait in waits
    ]


def _month_near(words: str, limit: Quantity) -> list[Mention]:
    """A month named by itself is the one within half a year of the limit."""
    year = date_of(limit.value).year
    named = re.findall(r"(?:in|from|of|early|late|mid|until)[ -]([A-Z][a-z]+)(?![a-z]|,? \d)", words)
    days = (day for name in named for near in range(year - 1, year + 2) for day in find_dates(f"{name} {near}"))
    return [day for day in days if abs((date_of(day.quantity.value) - date_of(limit.value)).days) < 180]


def _said(evidence: Evidence) -> Iterator[tuple[Statement, str]]:
    for statement in evidence.statements:
        for cell in statement.cells:
            # A line that opens with its figure answers the heading above it.
            is_answer = not cell.row and not cell.column and any(not a.mention.start for a in amounts(cell.text))
            label = statement.place.heading if is_answer else cell.label
            pieces = parts(cell.text, "[，；;。]|, (?!\\d{4})| (?:and|but|so) ")
            own = [p for p in pieces if has("start.word", f"{label} ; {p}") or has("start.hand_over", p)]
            timed = [piece for piece in pieces if _is_timed(piece)]
            # The one figure in a sentence on starting may stand a comma away from the word.
            is_apart = own and len(timed) == 1 and not has("start.past", cell.text) and has("start.when", cell.text)
            yield from ((statement, piece) for piece in dict.fromkeys([*own, *(timed if is_apart else [])]))


def _is_timed(words: str) -> bool:
    return bool(DAY_OF_MONTH.search(words)) or any(a.quantity.unit in (DATE, *_DAYS) for a in amounts(words))


def _waits(words: str) -> list[Quantity]:
    if has("start.past", words):
        return []
    words = re.sub(r"\ba(?= (?:week|month)\b)", "1", words.replace("a fortnight", "2 weeks"))
    found = [a.quantity for a in amounts(words) if a.quantity.unit in _DAYS and _in_days(a.quantity).value < _LONGEST]
    is_at_once = has("start.at_once", words) and not has("judge.loose_negation", words)
    return found or ([Quantity(value=Decimal(0), unit="day")] if is_at_once else [])


def _in_days(wait: Quantity) -> Quantity:
    size = _DAYS[wait.unit]
    return Quantity(value=wait.value * size, unit="day", upto=wait.upto and wait.upto * size)


def _end_of(wait: Quantity, today: Quantity) -> Quantity:
    days = _in_days(wait)
    last = _after(today.ends[-1], min(int(days.ends[-1]), _LONGEST) + _TO_OFFER * bool(days.value))
    first = _after(today.value, int(days.value))
    return Quantity(value=first, unit=DATE, upto=last if last > first else None)


def _after(day: Decimal, days: int) -> Decimal:
    return date_quantity(date_of(day) + timedelta(days)).value
