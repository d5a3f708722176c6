"""Turns a model's dates and periods into quantities, if each stands in a quote."""

import calendar
import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal

from decision_arena.case.attribution import Passage
from decision_arena.case.dates import date_of, date_quantity, find_dates, months_covered
from decision_arena.case.grounded import Grounded, UngroundedError
from decision_arena.case.quantities import find_quantities
from decision_arena.case.units import convert, show
from decision_arena.domain.quantity import DATE, Quantity
from decision_arena.domain.text import figures
from decision_arena.wording import Lang

_SHIFTED_DATE = re.compile(r"(.+?)\s*([-+])\s*(\d{1,3})\s*(day|week|month|year)s?")
_HALF_A_YEAR = timedelta(183)
_AT_ONCE = re.compile(r"随时|立即|即日|现货|immediate|at once|\bnow\b|in stock", re.IGNORECASE)
_ONGOING = re.compile(
    r"[至迄]今|现[在任]|目前|以来|起|在职|present|to date|today|current|now|since|ongoing|onwards?\b|[-–—]\s*$",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class QuotedDates:
    own: Sequence[Passage]
    all: Sequence[Passage]
    as_of: date
    lang: Lang
    near: date | None
    """The date that a value is to be compared with."""

    def experience(self, periods: Sequence[tuple[str, str]]) -> Grounded:
        spans = [(self._quoted_date(start, self.own), self._end(end)) for start, end in periods]
        covered = months_covered(spans)
        listed = " + ".join(f"({self._month(start)} ~ {self._month(end)})" for start, end in spans)
        return Grounded(covered, f"{listed} = {show(covered, self.lang)}")

    def value(self, text: str) -> Grounded:
        shifted = _SHIFTED_DATE.fullmatch(text)
        if shifted is None:
            if self.near and text.casefold() == "today" and not any(_AT_ONCE.search(p.text) for p in self.own):
                raise UngroundedError("the quotes do not say that this is available at once")
            return Grounded(self._today_or(text, self.own), "")
        step = Quantity(value=Decimal(shifted[3]), unit=shifted[4])
        if not any(_states(passage, step) for passage in self.all):
            raise UngroundedError(f"{shifted[3]} {shifted[4]}s is not in the quotes")
        base = self._today_or(shifted[1], self.all)
        moved = date_quantity(_moved(int(base.value), int(shifted[2] + shifted[3]), step.unit))
        working = f"{show(base, self.lang)} {shifted[2]} {show(step, self.lang)} = {show(moved, self.lang)}"
        return Grounded(moved, working)

    def _today_or(self, text: str, passages: Sequence[Passage]) -> Quantity:
        return date_quantity(self.as_of) if text.casefold() == "today" else self._quoted_date(text, passages)

    def _end(self, text: str) -> Quantity:
        if text.strip().casefold() not in ("today", "present"):
            return self._quoted_date(text, self.all)
        if not any(_ONGOING.search(passage.text) for passage in self.own):
            raise UngroundedError("the quotes do not say that this period runs to the present")
        return date_quantity(self.as_of)

    def _quoted_date(self, text: str, passages: Sequence[Passage]) -> Quantity:
        """The source's own date, with the source's precision."""
        parts = re.fullmatch(r"(\d{4})(?:-(\d\d?))?(?:-(\d\d?))?", text.strip())
        if parts is None:
            raise UngroundedError(f"write the date `{text}` as YYYY-MM-DD, YYYY-MM or YYYY")
        prefix = "".join(f"{int(part):02}" for part in parts.groups() if part)
        for passage in passages:
            for mention in find_dates(passage.text):
                if all(f"{end:f}".startswith(prefix) for end in mention.quantity.ends):
                    return mention.quantity
        year = prefix[:4]
        # A month that stands apart from its year, as in 同年8月, is taken as some time in that year.
        is_apart = len(prefix) == 6 and any(f"年{int(prefix[4:])}月" in passage.text for passage in passages)
        if (len(prefix) == 4 or is_apart) and any(Decimal(year) in figures(passage.text) for passage in passages):
            return Quantity(value=Decimal(year + "0101"), upto=Decimal(year + "1231"), unit=DATE)
        if len(prefix) == 8 and self._stands_without_year(date_of(Decimal(prefix)), passages):
            return Quantity(value=Decimal(prefix), unit=DATE)
        raise UngroundedError(f"the date {text} is not in the quotes")

    def _stands_without_year(self, day: date, passages: Sequence[Passage]) -> bool:
        """`5月20日` is in the year that puts it nearest the limit, so a model cannot choose a year that suits it."""
        quoted = [date_of(m.quantity.value) for passage in self.all for m in find_dates(passage.text)]
        anchors = [self.near] if self.near else quoted or [self.as_of]
        is_near = any(abs(day - anchor) <= _HALF_A_YEAR for anchor in anchors)
        return is_near and any(_is_day_without_year(day, passage.text) for passage in passages)

    def _month(self, moment: Quantity) -> str:
        first, last = f"{moment.value:f}", f"{moment.ends[-1]:f}"
        return f"{first[:4]}-{first[4:6]}" if first[:6] == last[:6] else first[:4]


def _is_day_without_year(day: date, text: str) -> bool:
    for mention in find_dates(text):
        text = text.replace(mention.text, "…")
    month, number = rf"{day:%b}[a-z]*\b\.?", rf"0?{day.day}(?:st|nd|rd|th)?"
    spellings = rf"0?{day.month} ?月 ?{number} ?[日号]|{number} (?:of )?{month}|{month} {number}(?!\d)"
    return bool(re.search(rf"(?<!\d)(?:{spellings})", text, re.IGNORECASE))


def _states(passage: Passage, step: Quantity) -> bool:
    """Three months' notice is not three days'."""
    mentions = find_quantities(passage.text, passage.unit_hint)
    times = [(mention.number, each) for mention in mentions if (each := convert(mention.quantity, step.unit))]
    if any(each.ends == step.ends for _, each in times):
        return True
    numbers = {*figures(passage.text), *(mention.number for mention in mentions)}
    return step.value in numbers - {number for number, _ in times}


def _moved(day: int, count: int, unit: str) -> date:
    if unit in ("day", "week"):
        return _add_months(day, 0) + timedelta(count * (7 if unit == "week" else 1))
    return _add_months(day, count * (12 if unit == "year" else 1))


def _add_months(day: int, months: int) -> date:
    year, month = divmod(day // 10_000 * 12 + day // 100 % 100 - 1 + months, 12)
    return date(year, month + 1, min(day % 100, calendar.monthrange(year, month + 1)[1]))
