"""Units: their spellings, the conversions between them, and how an amount is shown."""

import re
import tomllib
import unicodedata
from decimal import Decimal
from functools import lru_cache
from math import ceil
from pathlib import Path

from decision_arena.domain.quantity import DATE, Quantity
from decision_arena.wording import Lang, tr

Span = tuple[Decimal, Decimal]

_TABLE = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
CURRENCIES: dict[str, str] = {s: code for code, names in _TABLE["currencies"].items() for s in names.split("|")}
MULTIPLIERS = {word: Decimal(int(factor)) for word, factor in _TABLE["multipliers"].items()}
_UNITS = [(unit, kind, *entry) for kind, units in _TABLE["dimensions"].items() for unit, entry in units.items()]
_SIZE = {unit: Decimal(size) for unit, _, size, _ in _UNITS}
_DIMENSION: dict[str, str] = {unit: kind for unit, kind, _, _ in _UNITS}
SYMBOLS: list[str] = _TABLE["symbols"]
SPELLINGS: dict[str, str] = (
    {unit.lower(): unit for unit in _SIZE if unit not in SYMBOLS}
    | {spelling: unit for unit, _, _, names in _UNITS for spelling in names.split("|") if spelling}
    | CURRENCIES
)
_TIME = {"clock", "calendar", "working_days", "working_hours"}
_COUNTS = {"items", "people", "score", "times"}
_MULTIPLIER = re.compile("|".join(sorted(MULTIPLIERS, key=len, reverse=True)) + r"|'?000s?\b|m")
_DAY = _SIZE["day"]
_UNDER = {"分": "minute", "时": "hour"}
"""What these mean after a slash."""


def quantity_of(value: Decimal, unit: str) -> Quantity:
    factor, canonical = _parse(unit)
    return Quantity(value=value * factor, unit=canonical)


def is_money(unit: str) -> bool:
    return unit.partition("/")[0] in _TABLE["currencies"]


def is_known(unit: str) -> bool:
    return unit.partition("/")[0] in _SIZE or is_money(unit)


def dimension(unit: str) -> str:
    """Equal for units that measure the same kind of thing, as two currencies do, though they never convert."""
    if is_money(unit):
        return "money"
    kinds = [_DIMENSION.get(part, part) for part in unit.split("/")]
    return "/".join("time" if kind in _TIME else "" if kind in _COUNTS else kind for kind in kinds)


def convert(quantity: Quantity, unit: str) -> Quantity | None:
    """None across dimensions and currencies. `upto` is set where the conversion is inexact."""
    if quantity.unit == unit:
        return quantity
    spans = [_converted(end, quantity.unit, unit) for end in quantity.ends]
    ends = [end for span in spans if span for end in span]
    if not ends:
        return None
    return Quantity(value=min(ends), unit=unit, upto=max(ends) if max(ends) != min(ends) else None)


def plain(number: Decimal) -> str:
    text = f"{number:,f}"
    return text.rstrip("0").rstrip(".") if "." in text else text


def show(quantity: Quantity, lang: Lang) -> str:
    if quantity.unit == DATE:
        return _days(quantity, lang)
    top, *bottom = quantity.unit.split("/")
    numbers = dict.fromkeys(_number(end, is_money(top)) for end in quantity.ends)
    shown = _with_unit(("–" if quantity.value >= 0 else " – ").join(numbers), top, lang)
    for unit in bottom:
        key = "units.per_period" if is_money(top) and unit in ("year", "month") else "units.per"
        shown = tr(lang, key, amount=shown, unit=_with_unit("1", unit, lang)[2:].replace("个月", "月"))
    return shown


def _days(quantity: Quantity, lang: Lang) -> str:
    """A whole month or year is shown as it was written."""
    first, *last = (re.sub(r"(\d{4})(..)(..)", r"\1-\2-\3", f"{int(end):08}") for end in quantity.ends)
    if not last or last == [first]:
        return first
    if (first[4:], last[0]) == ("-01-01", f"{first[:4]}-12-31"):
        return first[:4]
    is_month = first == f"{last[0][:7]}-01" and int(last[0][8:]) >= 28
    return first[:7] if is_month else tr(lang, "units.range", low=first, high=last[0])


def _number(value: Decimal, is_sum: bool) -> str:
    """Short decimals are kept as written, since 99.995% is not 100%. Long ones come of a conversion."""
    number = plain(value)
    if len(number.partition(".")[2]) > 4:
        number = plain(Decimal(f"{value:.2f}" if abs(value) >= 1 else f"{value:.3g}"))
    return number + "0" if is_sum and re.search(r"\.\d$", number) else number


def _with_unit(number: str, unit: str, lang: Lang) -> str:
    if unit in ("", "%", "‰"):
        return number + unit
    if unit == "person" and number == "1" and lang == "en":
        return "1 person"
    try:
        return (
            tr(lang, f"units.{unit}", n=number, s="" if number == "1" else "s")
            if is_known(unit)
            else f"{number} {unit}"
        )
    except KeyError:
        return f"{number} {unit}"


@lru_cache(maxsize=4096)
def _parse(spelling: str) -> tuple[Decimal, str]:
    text = " ".join(unicodedata.normalize("NFKC", spelling).split())
    if text in _SIZE or text == DATE:
        return Decimal(1), text
    text = text.lower()
    if text in SPELLINGS:
        return Decimal(1), SPELLINGS[text]
    top, *bottom = re.split(r" ?(?:/|每|\bper\b) ?", text)
    if bottom and all(bottom):
        factor, unit = _parse(top)
        return factor, "/".join([unit, *(_UNDER.get(part) or _parse(part)[1] for part in bottom)])
    for found in _MULTIPLIER.finditer(text):
        before, after = text[: found.start()].strip(), text[found.end() :].strip()
        currency = CURRENCIES.get(before) if not after or after in CURRENCIES else None
        if currency:
            return MULTIPLIERS.get(found[0], Decimal(10**6 if found[0] == "m" else 1000)), currency
        is_word = not found[0].isascii() or not text[found.end() : found.end() + 1].isalpha()
        if not before and found[0] in MULTIPLIERS and is_word:
            return MULTIPLIERS[found[0]], _parse(after)[1]
    return Decimal(1), text


def _converted(value: Decimal, source: str, target: str) -> Span | None:
    if source == target:
        return value, value
    if "/" in source or "/" in target:
        return _rate(value, source, target)
    kinds = _DIMENSION.get(source, source), _DIMENSION.get(target, target)
    if "" in kinds:
        return (value, value) if {*kinds} & _COUNTS else None
    if kinds[0] == kinds[1] and source in _SIZE and target in _SIZE:
        exact = value * _SIZE[source] / _SIZE[target]
        # A kilobyte is 1,000 or 1,024 bytes, depending on who is selling.
        steps = (_SIZE[source] / _SIZE[target]).adjusted() // 3 if kinds[0] == "storage" else 0
        other = exact * Decimal("1.024") ** steps
        return min(exact, other), max(exact, other)
    if {*kinds} <= _TIME:
        low, high = _in_days(value, source)
        return _from_days(low, target)[0], _from_days(high, target)[1]
    return None


def _rate(value: Decimal, source: str, target: str) -> Span | None:
    (top, _, bottom), (new_top, _, new_bottom) = source.partition("/"), target.partition("/")
    if not bottom or not new_bottom:
        return None
    above, below = _converted(value, top, new_top), _converted(Decimal(1), new_bottom, bottom)
    return (above[0] * below[0], above[1] * below[1]) if above and below else None


def _in_days(value: Decimal, unit: str) -> Span:
    kind = _DIMENSION[unit]
    if kind == "clock":
        return value * _SIZE[unit] / _DAY, value * _SIZE[unit] / _DAY
    if kind == "calendar":
        years, months = divmod(value * _SIZE[unit], 12)
        low = 365 * years + max(30 * months - 2, 28 * months)
        return low, 365 * years + ceil(years / 4) + min(31 * months, Decimal("30.5") * months + Decimal("1.5"))
    days = value if kind == "working_days" else value / 8
    shortest = value / 24 if kind == "working_hours" else days + 2 * ((days - 1) // 5) if days > 1 else days / 3
    return shortest, Decimal(ceil(days) + 2 * ceil(days / 5))


def _from_days(days: Decimal, unit: str) -> Span:
    kind = _DIMENSION[unit]
    if kind == "clock":
        exact = round(days * _DAY / _SIZE[unit], 12)
        return exact, exact
    if kind == "calendar":
        years, rest = divmod(days, 365)
        low, high = max(rest / 31, (rest - Decimal("1.5")) / Decimal("30.5")), min(rest / 28, (rest + 2) / 30)
        return (12 * years + low) / _SIZE[unit], (12 * years + high) / _SIZE[unit]
    weeks, rest = divmod(days, 7)
    low, high = 5 * weeks + max(rest - 2, Decimal(0)), 5 * weeks + min(rest, Decimal(5))
    if kind == "working_days":
        return low, high if days >= 1 else min(3 * days, Decimal(1))
    return 8 * low, 8 * high if days >= 1 else 24 * days
