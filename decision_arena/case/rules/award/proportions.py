"""The weights in one sentence, however written: percentages, points, fractions or a ratio."""

import re
from dataclasses import dataclass, replace
from decimal import Decimal

from decision_arena.case.mention import narrow
from decision_arena.case.quantities import find_quantities
from decision_arena.case.rules.requirements.bounds import amounts
from decision_arena.case.rules.vocabulary import find, has, keys, pattern, without

DIGITS = "一二三四五六七八九"
_RATIO = re.compile(r"(?<![\d:/.])[1-9]\d?(?:\.\d)?(?: ?[:∶/比] ?[1-9]\d?(?:\.\d)?)+(?![\d:/])")
_FACTOR = re.compile(r"(?<![\d.])([1-9]\d) ?[×*x]|(?:[×*x]|乘以?|multiplied by|times) ?([1-9]\d)(?![\d.%])")


@dataclass(frozen=True)
class Weight:
    start: int
    end: int
    value: Decimal
    is_points: bool = False


def weights_in(text: str) -> list[Weight]:
    """Out of 100. Nought is "the rest", and -1 "equally"."""
    if not has("award.of_places", text) and (ratio := _ratio(text)):
        return ratio
    plain, found = text, []
    for key in keys("shares"):
        top, bottom = map(Decimal, key.split("_")[1:])
        found += [Weight(*m.span(), 100 * top / bottom) for m in pattern(key).finditer(plain)]
        plain = without(key, plain)
    for tenths in pattern("award.tenths").finditer(plain):
        # Each is read by itself, since the name that follows could turn 成 into another word.
        found += [Weight(*tenths.span(), each.quantity.value) for each in find_quantities(tenths[0])]
    plain = without("award.pass_mark", without("award.scale", without("award.tenths", plain)))
    figures = [a for a in amounts(plain) if (not a.comparator or "<" in a.comparator) and 0 < a.quantity.value < 100]
    by_unit: dict[str, list[Weight]] = {"%": found, "point": [], "": []}
    for each in figures:
        unit, value, (start, end) = each.quantity.unit, each.quantity.value, (each.mention.start, each.mention.end)
        if not unit and value < 1:
            unit, value = "%", value * 100
        if unit in by_unit and (unit or plain[start].isdigit() or value >= 10):
            by_unit[unit].append(Weight(start, end, value, unit == "point"))
    found, alone = by_unit["%"] or by_unit["point"], by_unit[""]
    is_points = not by_unit["%"] and not has("award.share", text)
    if not found and sum(each.value for each in alone) == 10 and has("award.proportion", text):
        return [replace(each, value=each.value * 10) for each in alone]
    if sum(each.value for each in (*found, *alone)) == 100 or (not found and has("award.weighing", text)):
        found = [*found, *(replace(each, is_points=is_points) for each in alone)]
    if not found and has("price.word", text) and (factor := _FACTOR.search(text)):
        found = [Weight(*factor.span(), Decimal(factor[1] or factor[2]), is_points=True)]
    if not found and (equal := find("award.equal", text)):
        return [Weight(*equal.span(), Decimal(-1))]
    rest = [Weight(*m.span(), Decimal(0)) for m in pattern("award.rest").finditer(text)]
    return sorted([*found, *rest[: sum(each.value for each in found) < 100]], key=lambda weight: weight.start)


def has_share(text: str) -> bool:
    return any(weight.value > 0 and not weight.is_points for weight in weights_in(narrow(text)))


def _ratio(text: str) -> list[Weight]:
    if found := _RATIO.search(text):
        numbers = [Decimal(number) for number in re.findall(r"[\d.]+", found[0])]
        is_meant = sum(numbers) in (10, 100) or (has("award.proportion", text) and "/" not in found[0])
    elif found := re.search(f"[{DIGITS}]{{2,4}}(?=开|的?比例)", text):
        numbers = [Decimal(DIGITS.index(digit) + 1) for digit in found[0]]
        is_meant = sum(numbers) == 10
    # Shares that are spelt out beside a ratio say which is whose.
    if not found or not is_meant or sum(a.quantity.unit == "%" for a in amounts(text)) >= len(numbers):
        return []
    weights = [Weight(*found.span(), number * 100 / sum(numbers)) for number in numbers]
    spelt = [a for a in amounts(text) if a.quantity.unit == "%" and a.quantity.value in {w.value for w in weights}]
    if len(spelt) == 1 and len(weights) == 2:
        return [*weights, Weight(spelt[0].mention.start, spelt[0].mention.end, spelt[0].quantity.value)]
    return weights
