"""Turns a model's values into quantities, if every operand stands in a quote. Code does the arithmetic."""

import calendar
import re
from collections import Counter
from collections.abc import Sequence
from datetime import date, timedelta
from decimal import Decimal
from typing import NamedTuple

from decision_arena.case.attribution import Passage
from decision_arena.case.dates import date_of, date_quantity, find_dates, months_covered
from decision_arena.case.formula import compute, filled, operands, rounded, tidy
from decision_arena.case.numerals import chinese_number
from decision_arena.case.quantities import Mention, find_quantities
from decision_arena.case.units import convert, dimension, is_known, is_money, plain, quantity_of, show
from decision_arena.domain.quantity import DATE, Quantity
from decision_arena.domain.text import figures, fold
from decision_arena.wording import Lang

_RATE_BASE = re.compile(r"(?<![\d.])1\s*(?=[-+]\s*(?:[\d.]+\s*%|0\.\d))")
_AVERAGE = re.compile(r"(\([\d.%\s+]+\))\s*/\s*(\d{1,2})(?![\d.])")
_ADDEND = re.compile(r"(?:^|(?<=[(+]))\s*(?!1\b)(\d+(?:\.\d+)?)\s*(?=[+)]|$)")
_CONVERSIONS = [
    (r"[*/]\s*12(?![\d.])|(?<![\d.])12\s*\*", re.compile("月|month", re.IGNORECASE)),
    (r"[*/]\s*60(?![\d.])", re.compile("分钟|minute", re.IGNORECASE)),
    (r"/\s*100(?![\d.])", re.compile(r"\b(?:cents?|pence)\b", re.IGNORECASE)),
]
_TIMES_100 = r"\*\s*100(?![\d.%])|(?<![\d.])100\s*\*"
_PER_24_HOURS = re.compile(r"\s*(?:/|\bper\b|\bin\b)\s*24\s*(?:h(?:ours?)?|小时)\s*$", re.IGNORECASE)
_AT_ONCE = re.compile(r"随时|立即|即日|现货|immediate|at once|\bnow\b|in stock", re.IGNORECASE)
_SHIFTED_DATE = re.compile(r"(.+?)\s*([-+])\s*(\d{1,3})\s*(month|year)s?")
_PERIODS = ("day", "week", "month", "year")
_HALF_A_YEAR = timedelta(183)
_ONGOING = re.compile(r"至今|迄今|现在|目前|以来|起|present|to date|current|now|since|ongoing|[-–—]\s*$", re.IGNORECASE)


class UngroundedError(ValueError):
    """Worded for the model that gave the value."""


class Grounded(NamedTuple):
    quantity: Quantity
    working: str


class Grounds:
    """The quoted text that a value must come from. `context` may lend a rate or a count, never the whole figure."""

    def __init__(
        self, own: Sequence[Passage], context: Sequence[Passage], as_of: date, lang: Lang, near: date | None = None
    ) -> None:
        """`near` is the date that a value is to be compared with."""
        self.own, self.all = list(own), [*own, *context]
        self.as_of, self.lang, self.near = as_of, lang, near

    def value(self, formula: str, unit: str) -> Grounded:
        if unit.strip().casefold() == DATE:
            return self._date(formula.strip())
        amount, unit = rounded(compute(formula), 4), _PER_24_HOURS.sub("/day", unit)
        bare = _RATE_BASE.sub("", _without_counts(tidy(formula)))
        unconverted = self._without_conversions(bare, unit)
        needed = operands(unconverted)
        for number, is_percent in needed:
            claimed = "" if is_percent else unit if unconverted == bare else _currency_of(unit)
            is_factor = len(operands(formula)) > 1 and any(number in _spelled(passage.text) for passage in self.all)
            if not (_stands_in(self.all, number, claimed, alone=len(needed) == 1) or is_factor):
                raise UngroundedError(f"{plain(number)} {claimed} is not in the quotes, or has another unit there")
        self._check_addends(tidy(formula))
        if not any(_stands_in(self.own, number, "", alone=False) for number, _ in needed):
            raise UngroundedError("no number of the value comes from this option's own material")
        is_percentage = unit.strip() == "%" and self._is_fraction(bare)
        quantity = quantity_of(rounded(compute(formula) * 100, 4) if is_percentage else amount, unit)
        if len(operands(formula)) == 1:
            quantity = _with_stated_rate(quantity, self.own)
        steps = [filled(formula, {}, [], plain)] if len(operands(formula)) > 1 else []
        if quantity.value != amount and not is_percentage:
            steps.append(f"{plain(amount)} {unit.strip()}")
        return Grounded(quantity, " = ".join([*steps, show(quantity, self.lang)]) if steps else "")

    def experience(self, periods: Sequence[tuple[str, str]]) -> Grounded:
        spans = [(self._quoted_date(start, self.own), self._end(end)) for start, end in periods]
        covered = months_covered(spans)
        listed = " + ".join(f"({self._month(start)} ~ {self._month(end)})" for start, end in spans)
        return Grounded(covered, f"{listed} = {show(covered, self.lang)}")

    def _check_addends(self, formula: str) -> None:
        """A figure quoted once cannot be added to itself."""
        quoted = Counter(m.number for passage in self.all for m in find_quantities(passage.text, passage.unit_hint))
        quoted |= Counter(number for passage in self.all for number in figures(passage.text))
        for number, count in Counter(map(Decimal, _ADDEND.findall(formula))).items():
            if count > max(quoted[number], 1):
                raise UngroundedError(f"{plain(number)} is added {count} times, and quoted fewer")

    def _is_fraction(self, formula: str) -> bool:
        """`420 / 2400` is 17.5%, as `420 / 2400 * 100` is. Arithmetic on per cents stays in per cent."""
        numbers = operands(formula)
        if all(is_percent for _, is_percent in numbers):
            return True
        mentions = (m for passage in self.all for m in find_quantities(passage.text, passage.unit_hint))
        per_cents = {mention.number for mention in mentions if mention.quantity.unit == "%"}
        on_per_cents = numbers[0][0] in per_cents
        return "/" in formula and not on_per_cents and not re.search(_TIMES_100, formula)

    def _without_conversions(self, formula: str, unit: str) -> str:
        """The 12 months of a year, and the like, need no quote where the quotes speak of that unit."""
        text = " ".join(passage.text + passage.unit_hint for passage in self.all)
        factors = [factor for factor, words in _CONVERSIONS if words.search(text)]
        if unit.strip() == "%" and "/" in formula:
            factors += [_TIMES_100, r"\*\s*100%"]
        for factor in factors:
            formula = re.sub(factor, " ", formula, count=1)
        return formula

    def _date(self, text: str) -> Grounded:
        shifted = _SHIFTED_DATE.fullmatch(text)
        if shifted is None:
            if self.near and text.casefold() == "today" and not any(_AT_ONCE.search(p.text) for p in self.own):
                raise UngroundedError("the quotes do not say that this is available at once")
            return Grounded(self._today_or(text, self.own), "")
        if not _stands_in(self.all, Decimal(shifted[3]), "", alone=False):
            raise UngroundedError(f"{shifted[3]} is not in the quotes")
        base = self._today_or(shifted[1], self.all)
        months = int(shifted[2] + shifted[3]) * (12 if shifted[4] == "year" else 1)
        moved = date_quantity(_add_months(int(base.value), months))
        step = show(Quantity(value=Decimal(abs(months)), unit="month"), self.lang)
        return Grounded(moved, f"{show(base, self.lang)} {shifted[2]} {step} = {show(moved, self.lang)}")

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


def in_unit(quantity: Quantity, unit: str) -> Quantity:
    """An "annual price" in pounds and a price in pounds a year are alike: only one of them spells out the period."""
    short, long = sorted((quantity.unit.split("/"), unit.split("/")), key=len)
    # Kilometres an hour are no distance, but kilowatt-hours a day and per unit are still what a unit uses.
    spelled_out = is_money(unit) or all(
        part in _PERIODS or not (is_known(part) and dimension(part)) for part in long[len(short) :]
    )
    is_alike = bool(short[0]) and long[: len(short)] == short and spelled_out
    return quantity.model_copy(update={"unit": unit}) if is_alike else quantity


def _currency_of(unit: str) -> str:
    """A conversion changes the period, but 2.2 万元 a month never become 26.4 元 a year."""
    currency = re.split(r"/|\b(?:per|an?)\b|每", unit)[0]
    return currency if is_money(quantity_of(Decimal(1), currency).unit) else ""


def _without_counts(formula: str) -> str:
    """The count of an average needs no quote."""
    return _AVERAGE.sub(lambda mean: mean[1] if mean[1].count("+") + 1 == int(mean[2]) else mean[0], formula)


def _spelled(text: str) -> set[Decimal]:
    """The 6 of 六站, which is no quantity by itself but may multiply one."""
    return {
        chinese_number(found)
        for found in re.findall("[两二三四五六七八九]?十[一二三四五六七八九]?|[两二三四五六七八九]", text)
    }


def _with_stated_rate(quantity: Quantity, passages: Sequence[Passage]) -> Quantity:
    """So that a sum quoted per month is never taken for one per year."""
    stated = (mention.quantity for passage in passages for mention in find_quantities(passage.text, passage.unit_hint))
    return next((q for q in stated if "/" in q.unit and in_unit(q, quantity.unit) == quantity), quantity)


def _stands_in(passages: Sequence[Passage], number: Decimal, unit: str, *, alone: bool) -> bool:
    claimed = quantity_of(number, unit)
    for passage in passages:
        mentions = find_quantities(passage.text, passage.unit_hint)
        same = [m for m in mentions if number == m.number or claimed.value == m.quantity.value or _is_rate(m, number)]
        if any(not unit or not _contradicts(mention, claimed, alone=alone) for mention in same):
            return True
        if not same and number in figures(passage.text):
            return True
    return False


def _is_rate(mention: Mention, number: Decimal) -> bool:
    return mention.quantity.unit == "%" and mention.quantity.value in (number * 100, (number - 1) * 100)


def _contradicts(mention: Mention, claimed: Quantity, *, alone: bool) -> bool:
    """24 months is not 24 years, nor 87.5 万元 87.5 元, nor a lone figure in dollars one in yuan."""
    stated = in_unit(mention.quantity, claimed.unit)
    if not stated.unit:
        return False
    if converted := convert(stated, claimed.unit):
        return converted.ends != claimed.ends
    return alone and is_known(stated.unit) and is_known(claimed.unit) and fold(stated.unit) != fold(claimed.unit)


def _is_day_without_year(day: date, text: str) -> bool:
    for mention in find_dates(text):
        text = text.replace(mention.text, "…")
    month, number = rf"{day:%b}[a-z]*\b\.?", rf"0?{day.day}(?:st|nd|rd|th)?"
    spellings = rf"0?{day.month} ?月 ?{number} ?[日号]|{number} (?:of )?{month}|{month} {number}(?!\d)"
    return bool(re.search(rf"(?<!\d)(?:{spellings})", text, re.IGNORECASE))


def _add_months(day: int, months: int) -> date:
    year, month = divmod(day // 10_000 * 12 + day // 100 % 100 - 1 + months, 12)
    return date(year, month + 1, min(day % 100, calendar.monthrange(year, month + 1)[1]))
