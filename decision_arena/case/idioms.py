"""Amounts as people say them, where a number is not simply followed by its unit: 一刻钟, "half an hour"."""

import re
from collections.abc import Iterator
from decimal import Decimal
from functools import cache

from decision_arena.case.mention import Mention
from decision_arena.case.numerals import CHINESE, chinese_number, english_number
from decision_arena.case.units import quantity_of
from decision_arena.domain.quantity import Quantity

_SIGNS = re.compile(
    r"[刻半½几来]|个多|分之|half|quarter|fortnight|dozen|decade|\ban? (?:full |whole )?[mhdwy]|1/2", re.I
)
_N = rf"(?<![\d.])(?P<n>\d{{1,3}}|{CHINESE})"
_W = r"\b(?P<n>\d{1,3}|an?|one|two|three|four|five|six|seven|eight|nine|ten)"
_ZH = "(?P<unit>小时|钟头|月|星期)"
_EN = r"(?P<unit>second|minute|hour|day|week|month|year)s?\b"
_HALF = Decimal("0.5")
_FORMS: list[tuple[str, Decimal | int, Decimal | int, int, str]] = [
    # A pattern; its number is multiplied by the next and added to the third; how much more it may be; its unit.
    ("(?<![点时])(?P<n>[一两三1-3])刻钟", 15, 0, 0, "minute"),
    (rf"{_N}个半{_ZH}", 1, _HALF, 0, ""),
    ("半个(?P<unit>小时|钟头|工作日)", 0, _HALF, 0, ""),
    (rf"{_N}个多{_ZH}", 1, 0, 1, ""),
    (r"(?P<n>[二三四五六七八九]?十)[几来]个?(?P<unit>天|小时|分钟|秒|月|年|工作日)", 1, 0, 9, ""),
    ("(?P<under>[二三四五六八十])分之(?P<n>[一二两三四五七九])(?![十百])", 100, 0, 0, "%"),
    (rf"{_N}分半钟?", 1, _HALF, 0, "minute"),
    (rf"{_N}(?P<unit>吨|米|公斤)半(?![挂径成自])", 1, _HALF, 0, ""),
    (rf"{_W} {_EN} and a half", 1, _HALF, 0, ""),
    (rf"{_W}(?: ?½| 1/2) {_EN}", 1, _HALF, 0, ""),
    (rf"\bhalf(?: an? |-){_EN}(?!ly)", 0, _HALF, 0, ""),
    (rf"(?:{_W}[ -])?quarters? of an hour", 15, 0, 0, "minute"),
    (rf"{_W} fortnights?\b", 2, 0, 0, "week"),
    (r"\bhalf a dozen\b", 0, 6, 0, ""),
    (rf"{_W} dozen\b", 12, 0, 0, ""),
    (rf"{_W} decades?\b(?! ago)", 10, 0, 0, "year"),
    (rf"(?:(?<=within )|(?<=inside )|(?<=under )|(?<=takes )|(?<= took ))an? {_EN}", 1, 0, 0, ""),
    (rf"\ban? (?:full |whole )?{_EN}(?=['’]s (?:warranty|guarantee|notice|cover))", 1, 0, 0, ""),
]


@cache
def _patterns() -> list[re.Pattern[str]]:
    return [re.compile(form[0], re.I) for form in _FORMS]


def find_idioms(text: str, plain: str) -> Iterator[Mention]:
    """`plain` is the text in half-width forms. Of two that overlap, the earlier form stands."""
    if not _SIGNS.search(plain):
        return
    for pattern, (_, times, plus, more, unit) in zip(_patterns(), _FORMS, strict=True):
        for found in pattern.finditer(plain):
            words = found.groupdict()
            number = _count(words.get("n") or "a") * times + plus
            number = round(number / _count(words["under"]), 2) if "under" in words else number
            said = quantity_of(number, words.get("unit") or unit)
            quantity = Quantity(value=said.value, unit=said.unit, upto=said.value + more if more else None)
            yield Mention(*found.span(), text[found.start() : found.end()], said.value, quantity)
        plain = pattern.sub(lambda found: "\0" * len(found[0]), plain)


def _count(word: str) -> Decimal:
    if word.isdigit():
        return Decimal(word)
    return english_number(word) or Decimal(1) if word.isascii() else chinese_number(word)
