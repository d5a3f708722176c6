"""What people type into a cell: a figure, a limit, a weight or one of a few words."""

import re
from decimal import Decimal
from pathlib import Path
from typing import TypeVar, get_args

from decision_arena.case.formula import FormulaError, compute
from decision_arena.case.mention import narrow
from decision_arena.case.quantities import find_quantities, parse_quantity
from decision_arena.case.units import convert, is_money, plain
from decision_arena.case.vocabulary import load_patterns
from decision_arena.domain.case import Direction, Force
from decision_arena.domain.evaluation import CellStatus
from decision_arena.domain.quantity import DATE, Comparator, Limit, Quantity
from decision_arena.wording import Words, words

Choice = TypeVar("Choice")

_WORDS = load_patterns(Path(__file__).with_suffix(".toml"))
JUDGEMENTS: dict[CellStatus, str] = {status: _WORDS[status] for status in get_args(CellStatus)}
FORCES: dict[Force | None, str] = {force: _WORDS[force or "measure"] for force in (*get_args(Force), None)}
DIRECTIONS: dict[Direction, str] = {direction: _WORDS[direction] for direction in get_args(Direction)}
SETTLED = {True: _WORDS["settled"], False: _WORDS["open"]}
# The first that matches wins, so that 不高于 is not read as 高于.
_COMPARATORS: dict[str, Comparator] = {
    "not_above": "<=",
    "not_below": ">=",
    "at_most": "<=",
    "at_least": ">=",
    "below": "<",
    "above": ">",
    "exactly": "=",
}
_VAGUE = re.compile(r"[不未无非约余]|左右|\b(?:not|no|about|around|approx\w*|excl\w*|ex|plus)\b|[*/+×÷~]", re.I)
_SLIP = 1000
"""A bare number this many times off is more likely in 万 or thousands than meant."""


class UnclearError(ValueError):
    def __init__(self, key: str, **values: object) -> None:
        self.words: Words = words(f"workbook.{key}", **values)


def choice(text: str, choices: dict[Choice, str], error: str) -> Choice:
    """A mark and a word together, as in `✓ 满足`, must agree."""
    bare = re.sub(r"[\s_.。!\ufe0f-]+", " ", narrow(text)).strip().lower()
    parts = [part.strip() for part in re.split("(?<=[✓✔√✗✘×?★▲])", bare) if part.strip()] or [""]
    for value, pattern in choices.items():
        if all(re.fullmatch(pattern, part) for part in parts):
            return value
    raise UnclearError(error)


def judgement(text: str) -> tuple[CellStatus, str]:
    """A ground may follow the word: `满足，已补交证书`."""
    word, *ground = re.split(r"[,，:：;；(（\n]| [-–—] ", text, maxsplit=1)
    return choice(word, JUDGEMENTS, "unclear_judgement"), "".join(ground).strip(" )）")


def figure(text: str, like: list[Quantity]) -> Quantity:
    """`like` is what the figure replaces and what it will be compared with, which give a bare number its unit."""
    text = _worked_out(text)
    quantity = parse_quantity(text)
    if quantity is None and like and like[0].unit == DATE:
        raise UnclearError("unclear_date")
    rest = _around_figures(text)
    if quantity is None or _comparator(rest) or _VAGUE.search(rest):
        raise UnclearError("unclear_figure")
    return _with_unit(quantity, like, bare=not re.search(r"[^\d.,\s-]", narrow(text)))


def limits(text: str, old: list[Limit], like: list[Quantity]) -> list[Limit]:
    if re.fullmatch(r"(?i)[\s/—–-]*|无|不限|none|n/?a", text):
        return []
    ranged = re.sub(r"(?i)(?<=\d) to (?=\d+ ?[a-z%])", "-", re.sub(r"(?i)between (.*?) and ", r"\1 to ", narrow(text)))
    parts = re.split(r"[、;；，\n]|,\s(?!\d{4}\b)|且|\band\b", ranged)
    found = [limit for part in parts if part.strip() for limit in _limits(part.strip(), old, like)]
    lows, highs = ([each.quantity for each in found if each.comparator[0] == sign] for sign in "><")
    for low, high in ((convert(low, high.unit), high) for low in lows for high in highs):
        if low is None or low.value > high.ends[-1]:
            raise UnclearError("impossible_limits")
    return found


def weight(text: str, weights: list[Decimal]) -> Decimal:
    """Among shares of 1, `40` is 40%; among points out of 100, `40%` is 40."""
    quantity = parse_quantity(_worked_out(text))
    if quantity is None or quantity.upto or quantity.unit not in ("", "%", "point") or quantity.value < 0:
        raise UnclearError("unclear_weight")
    if quantity.unit == "%":
        return quantity.value if weights and min(weights) > 1 else quantity.value / 100
    are_shares = bool(weights) and max(weights) < 1
    return quantity.value / 100 if are_shares and quantity.value > 1 else quantity.value


def _limits(text: str, old: list[Limit], like: list[Quantity]) -> list[Limit]:
    quantity = parse_quantity(text)
    if quantity is None:
        raise UnclearError("unclear_limit")
    rest = _around_figures(text)
    is_bare = not re.search(r"(?i)[万亿千]|\d ?[km]\b|million|thousand", text)
    quantity = _with_unit(quantity, like, bare=is_bare, must_compare=False)
    comparator = _comparator(rest)
    if comparator is None and quantity.upto is not None and len(find_quantities(text)) == 2:
        low, high = (Quantity(value=end, unit=quantity.unit) for end in quantity.ends)
        return [Limit(comparator=">=", quantity=low), Limit(comparator="<=", quantity=high)]
    if comparator is None and len(old) == 1 and not rest:
        comparator = old[0].comparator
    if comparator is None or (comparator in ("<", ">", "=") and _VAGUE.search(re.sub("不[足满到]", "", rest))):
        raise UnclearError("unclear_limit")
    if re.search(r"不含(?!税)|exclusive(?! of)", rest):
        comparator = "<" if comparator == "<=" else ">" if comparator == ">=" else comparator
    return [Limit(comparator=comparator, quantity=quantity)]


def _worked_out(text: str) -> str:
    """A sum such as `=540000*1.13`, which a cell formatted as text keeps as typed."""
    if not re.fullmatch(r"=[\d\s.,%()*/×÷+-]+", narrow(text)):
        return text
    try:
        return plain(round(compute(text[1:]), 10))
    except (FormulaError, ArithmeticError):
        raise UnclearError("unclear_figure") from None


def _around_figures(text: str) -> str:
    found = find_quantities(text)
    return narrow(f"{text[: found[0].start]} {text[found[-1].end :]}" if found else text).strip().lower()


def _comparator(text: str) -> Comparator | None:
    return next((comparator for name, comparator in _COMPARATORS.items() if re.search(_WORDS[name], text)), None)


def _with_unit(quantity: Quantity, like: list[Quantity], *, bare: bool, must_compare: bool = True) -> Quantity:
    units = list(dict.fromkeys(each.unit for each in like if each.unit))
    if not quantity.unit and units:
        if units[0] == DATE:
            raise UnclearError("unclear_date")
        sizes = [abs(each.value) for each in like if each.value]
        is_slip = bare and is_money(units[0]) and sizes and 0 < abs(quantity.value) * _SLIP <= min(sizes)
        if len(units) > 1 or is_slip:
            raise UnclearError("unit_needed")
        return quantity.model_copy(update={"unit": units[0]})
    if like and convert(quantity, like[-1].unit) is None:
        # People leave out the "per month" of a salary.
        if like[-1].unit.startswith(f"{quantity.unit}/"):
            return quantity.model_copy(update={"unit": like[-1].unit})
        if must_compare:
            raise UnclearError("other_unit")
    return quantity
