"""What each date in a few words about a certificate is: its start, its end, or not understood."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Literal

from decision_arena.case.dates import DAY_OF_MONTH, date_of, date_quantity, find_dates
from decision_arena.case.mention import narrow
from decision_arena.case.rules.requirements.bounds import amounts
from decision_arena.case.rules.vocabulary import has, is_only, pattern, without
from decision_arena.case.units import convert
from decision_arena.domain.quantity import DATE, Quantity

Role = Literal["start", "end", ""]
_YEAR = re.compile(r"(?<![\w:/.#-])(?<!ISO )(?<!No\. )(?:19|20)\d\d(?![\w/-]|[.,]\d)", re.A)
_SHORT = re.compile(
    r"(?<![\w/.-])(?:\d\d?([/.-])(?:\d\d?|[A-Za-z]{3})\1\d\d|[01]\d/[23]\d|[A-Z][a-z]{2}-\d\d)(?![\w/-])", re.A
)
_TO = re.compile(r"\s*起?\s*(?:至|到|[-–—~]+|to|until|through)\s*", re.I)


@dataclass(frozen=True)
class Dated:
    day: Quantity | None
    """None for a date that cannot be placed, such as "last March" or 03/04/26."""
    role: Role


def dates_in(text: str, label: str = "") -> Iterator[Dated]:
    """`label` is the heading of the cell, or the words that lead up to this part of a sentence."""
    plain = narrow(text)
    spans = [(each.start, each.end, each.quantity) for each in find_dates(plain)]
    rest = plain
    for start, end, _ in spans:
        rest = rest[:start] + "_" * (end - start) + rest[end:]
    spans += [(*m.span(), find_dates(f"in {m[0]}")[0].quantity) for m in _YEAR.finditer(rest)]
    spans.sort(key=lambda span: span[0])
    for at, (start, end, day) in enumerate(spans):
        before = plain[spans[at - 1][1] if at else 0 : start]
        after = plain[end : spans[at + 1][0] if spans[at + 1 :] else None]
        if at and _TO.fullmatch(before):
            yield Dated(day, "end")
        elif spans[at + 1 :] and _TO.fullmatch(after):
            yield Dated(day, "start")
        else:
            yield Dated(day, _role(before, after, label))
    is_ending = has("paper.ending", rest) or has("paper.ending", label) or is_only("paper.end_column", label)
    if _SHORT.search(rest) or DAY_OF_MONTH.search(rest) or (has("paper.some_time", rest) and not spans):
        is_start = not is_ending and (has("paper.start", rest) or has("paper.start", label))
        yield Dated(None, "start" if is_start else "end" if is_ending else "")


def _role(before: str, after: str, label: str) -> Role:
    """The nearest word decides: "valid from" is a start, and "issued in May and valid to" an end."""
    if has("paper.reported_on", before):
        return "start"
    if has("paper.end_after", after):
        return "end"
    for words in (before, label):
        ends = [m.end() for m in pattern("paper.end").finditer(words)]
        starts = [m.end() for m in pattern("paper.start").finditer(words)]
        if is_only("paper.end_column", words) or (ends and max(ends) >= max(starts, default=0)):
            return "end"
        if starts:
            return "start"
    return "start" if has("paper.start", after) and not has("paper.ending", after) else ""


def term_in(text: str) -> int | None:
    """The months in "valid for three years"."""
    for amount in amounts(text) if has("paper.term", text) else ():
        is_term = has("paper.term", f"{amount.near} ; {amount.clause}") and amount.quantity.unit in ("year", "month")
        if is_term and (months := convert(amount.quantity, "month")) and 0 < months.value <= 600:
            return int(months.value)
    return None


def ending(start: Quantity, months: int) -> Quantity:
    """A term ends on its anniversary or on the day before."""
    first, last = (_months_on(date_of(day), months) for day in (start.value, start.ends[-1]))
    return Quantity(value=date_quantity(first - timedelta(1)).value, unit=DATE, upto=date_quantity(last).value)


def is_whole_term(start: Quantity, end: Quantity) -> bool:
    """Two dates a whole number of years apart are a period of validity, whatever they are headed."""
    years = round((date_of(end.value) - date_of(start.value)).days / 365.25)
    return years > 0 and not start.upto and end.value in ending(start, 12 * years).ends


def _months_on(day: date, months: int) -> date:
    year, month = divmod(day.year * 12 + day.month - 1 + months, 12)
    return date(year, month + 1, 1) + timedelta(day.day - 1)


def is_to_come(text: str, today: Quantity) -> bool:
    return any(each.day and each.role != "end" and each.day.value > today.value for each in dates_in(text))


def is_lapsed(text: str) -> bool:
    return has("paper.lapsed", without("paper.not_lapsed", text))
