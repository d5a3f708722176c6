"""Turns a model's values into quantities, if every operand stands in a quote. Code does the arithmetic."""

import re
from collections import Counter
from collections.abc import Sequence
from datetime import date
from decimal import Decimal

from decision_arena.case.attribution import Passage
from decision_arena.case.formula import compute, filled, operands, rounded, tidy
from decision_arena.case.grounded import Grounded, UngroundedError
from decision_arena.case.numerals import chinese_number
from decision_arena.case.quantities import Mention, find_quantities
from decision_arena.case.quoted_dates import QuotedDates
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
_SAYS_NONE = re.compile(r"\D*(?:\b(?:no|none|nil)\b|[无否未])\D*", re.IGNORECASE)
"""Points that are not claimed are written as a word. A price or a time of nothing must be a figure."""
_TIMES_100 = r"\*\s*100(?![\d.%])|(?<![\d.])100\s*\*"
_PER_24_HOURS = re.compile(r"\s*(?:/|\bper\b|\bin\b)\s*24\s*(?:h(?:ours?)?|小时)\s*$", re.IGNORECASE)
_PERIODS = ("day", "week", "month", "year")


class Grounds:
    """The quoted text that a value must come from. `context` may lend a rate or a count, never the whole figure."""

    def __init__(
        self, own: Sequence[Passage], context: Sequence[Passage], as_of: date, lang: Lang, near: date | None = None
    ) -> None:
        self.own, self.all = list(own), [*own, *context]
        self.lang, self.dates = lang, QuotedDates(self.own, self.all, as_of, lang, near)

    def value(self, formula: str, unit: str) -> Grounded:
        if unit.strip().casefold() == DATE:
            return self.dates.value(formula.strip())
        if formula.strip() == "0" and not unit.strip() and any(_SAYS_NONE.fullmatch(p.text) for p in self.own):
            return Grounded(Quantity(value=Decimal(0), unit=""), "")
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
        if len(needed) == 1 and unconverted != bare:
            self._check_conversion(needed[0][0], quantity)
        if len(operands(formula)) == 1:
            quantity = _with_stated_rate(quantity, self.own)
        steps = [filled(formula, {}, [], plain)] if len(operands(formula)) > 1 else []
        if quantity.value != amount and not is_percentage:
            steps.append(f"{plain(amount)} {unit.strip()}")
        return Grounded(quantity, " = ".join([*steps, show(quantity, self.lang)]) if steps else "")

    def _check_addends(self, formula: str) -> None:
        """A figure quoted once cannot be added to itself."""
        quoted = Counter(m.number for passage in self.all for m in find_quantities(passage.text, passage.unit_hint))
        quoted |= Counter(number for passage in self.all for number in figures(passage.text))
        for number, count in Counter(map(Decimal, _ADDEND.findall(formula))).items():
            if count > max(quoted[number], 1):
                raise UngroundedError(f"{plain(number)} is added {count} times, and quoted fewer")

    def _check_conversion(self, number: Decimal, result: Quantity) -> None:
        """Where code can convert the quoted figure itself, the two must agree: 24 months are not 24 * 12."""
        stated = [m.quantity for p in self.own for m in find_quantities(p.text, p.unit_hint) if m.number == number]
        known = [each for q in stated if (each := convert(q, result.unit)) and not is_money(q.unit)]
        if known and not any(rounded(end, 4) == result.value for each in known for end in each.ends):
            raise UngroundedError(f"give {plain(number)} with its unit as quoted: code converts units")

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
        text = " ".join([unit, *(passage.text + passage.unit_hint for passage in self.all)])
        factors = [factor for factor, words in _CONVERSIONS if words.search(text)]
        if unit.strip() == "%" and "/" in formula:
            factors += [_TIMES_100, r"\*\s*100%"]
        for factor in factors:
            formula = re.sub(factor, " ", formula, count=1)
        return formula


def in_unit(quantity: Quantity, unit: str) -> Quantity:
    """An "annual price" in pounds and a price in pounds a year are alike: only one of them spells out the period."""
    short, long = sorted((quantity.unit.split("/"), unit.split("/")), key=len)
    is_count = not dimension(short[0]) and short == unit.split("/")
    # Kilometres an hour are no distance, but kilowatt-hours a day and per unit are still what a unit uses.
    spelled_out = (
        is_money(unit)
        or is_count
        or all(part in _PERIODS or not (is_known(part) and dimension(part)) for part in long[len(short) :])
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
