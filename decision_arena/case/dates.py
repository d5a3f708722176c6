"""Dates in text, and the time that a list of periods covers."""

import re
from calendar import monthrange
from collections.abc import Iterable
from datetime import date, timedelta
from decimal import Decimal

from decision_arena.case.mention import Mention, narrow
from decision_arena.case.numerals import chinese_number
from decision_arena.domain.quantity import DATE, Quantity

_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
_NAME = (
    r"\b(?P<m>jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?"
    r"|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\b\.?"
)
_YEAR = r"(?P<y>(?:19|20)\d\d)"
_DAY = r"(?P<d>\d\d?)(?:st|nd|rd|th)?"
_ALONE = r"(?<![\dA-Za-z£$€¥])(?<!\d[.,])"
_SMALL = r"\d\d?|[一二三四五六七八九十]{1,3}"
_ONWARD = r"(?:[-–—~至到]|to\b|until\b)"
_AN_END = rf"(?:{_NAME.replace('?P<m>', '?:')} )?(?:19|20)\d\d(?!\d)|(?:the )?present|date|now|today|current|至?今"
_NO_AMOUNT = r"(?![\d%]|[.,]\d| ?[元万])"
_FORMS = [
    re.compile(form, re.I)
    for form in (
        rf"(?<!\d)(?P<y>(?:19|20)\d\d|二[〇零○][〇零○一二三四五六七八九]{{2}}) ?年"
        rf"(?: ?(?P<m>{_SMALL}) ?月(?: ?(?P<d>{_SMALL}) ?[日号])?|(?P<last>(?=年?[底末])))?",
        rf"{_ALONE}(?<![A-Za-z]-){_YEAR}(?P<sep>[-/.])(?P<m>\d\d?)(?P=sep)(?P<d>\d\d?)(?!\d)",
        rf"{_ALONE}{_DAY}[ -](?:of )?{_NAME},?[ -]{_YEAR}(?!\d)",
        rf"{_NAME} {_DAY},? {_YEAR}(?!\d)",
        rf"{_NAME},?[ -]{_YEAR}(?!\d)",
        rf"{_ALONE}(?P<a>\d\d?)(?P<sep>[-/.])(?P<b>\d\d?)(?P=sep){_YEAR}(?!\d)",
        rf"{_ALONE}(?<![A-Za-z]-){_YEAR}(?:[-/.](?=\d\d)|[/.])(?P<m>0?[1-9]|1[0-2]){_NO_AMOUNT}(?!-\d{{1,3}}\b)",
        rf"{_ALONE}(?P<m>0?[1-9]|1[0-2])/{_YEAR}(?!\d)",
        rf"(?<=\bend of ){_YEAR}(?P<last>){_NO_AMOUNT}",
        rf"{_ALONE}(?<![A-Za-z]-){_YEAR}(?= ?{_ONWARD} ?(?:{_AN_END}))",
        rf"(?:(?<=\bin )|(?<=\bsince )|(?<=\buntil )){_YEAR}{_NO_AMOUNT}",
    )
]
DAY_OF_MONTH = re.compile(
    rf"(?<![\d.])\d\d? ?月 ?(?:\d\d? ?[日号]|[底初份]|[上中下]旬)|(?<![\d.,]){_DAY} (?-i:(?=[A-Z])){_NAME}"
    rf"|(?-i:(?=[A-Z])){_NAME.replace('?P<m>', '?:')} \d\d?(?:st|nd|rd|th)?\b(?![.,:]\d)",
    re.I,
)
"""With no year it cannot be compared, and its numbers are no amounts."""
NEARBY = timedelta(days=120)
_CLOSING_YEAR = re.compile(rf" ?{_ONWARD} ?{_YEAR}(?!\d)", re.I)


def date_quantity(day: date) -> Quantity:
    return Quantity(value=Decimal(day.year * 10000 + day.month * 100 + day.day), unit=DATE)


def date_of(number: Decimal) -> date:
    return date(int(number) // 10000, int(number) // 100 % 100, int(number) % 100)


def find_dates(text: str) -> list[Mention]:
    """A month or a year alone, and a date that could be day-first or month-first, have `upto`."""
    plain = narrow(text)
    if not re.search(r"(19|20)\d\d|二[〇零○]", plain):
        return []
    found: list[Mention] = []
    taken = bytearray(len(text))

    def take(match: re.Match[str], start: int) -> None:
        end = match.end()
        if not any(taken[start:end]) and (quantity := _quantity(match.groupdict())):
            taken[start:end] = b"\1" * (end - start)
            found.append(Mention(start, end, text[start:end], quantity.value, quantity))

    for form in _FORMS:
        for match in form.finditer(plain):
            take(match, match.start())
    for mention in list(found):
        if closing := _CLOSING_YEAR.match(plain, mention.end):
            take(closing, closing.start("y"))
    return sorted(found, key=lambda mention: mention.start)


def with_year(text: str, near: Quantity) -> str:
    """Gives a day with no year the year that puts it within a few months of `near`."""
    dated = find_dates(text)

    def completed(day: re.Match[str]) -> str:
        if any(each.start < day.end() and day.start() < each.end for each in dated):
            return day[0]
        wanted = date_of(near.value)
        for year in range(wanted.year - 1, wanted.year + 2):
            written = f"{day[0].rstrip('.')} {year}" if day[0].isascii() else f"{year}年{day[0]}"
            if any(abs(date_of(each.quantity.value) - wanted) <= NEARBY for each in find_dates(written)):
                return written
        return day[0]

    return DAY_OF_MONTH.sub(completed, text)


def months_covered(periods: list[tuple[Quantity, Quantity]]) -> Quantity:
    """Whole months, overlaps counted once. From March to May is two months or three, so coarse dates set `upto`."""
    starts = {start.value: start for start, _ in periods if start.ends[-1] - start.value < 31}
    # A period that starts on the day or in the month after another ends leaves no gap.
    joined = [
        (start, starts.get(_day_after(end), end) if end.ends[-1] - end.value < 31 else end) for start, end in periods
    ]
    least = _merged((_month(start.ends[-1], start), _month(end.value, end)) for start, end in joined)
    most = _merged((_month(start.value), _month(end.ends[-1]) + Decimal(1) / 31) for start, end in periods)
    least, most = Decimal(int(least + Decimal("0.05"))), Decimal(int(most + Decimal("0.05")))
    coarse = any(end.upto is not None for period in periods for end in period)
    return (
        Quantity(value=least, unit="month", upto=most)
        if coarse and most > least
        else Quantity(value=most, unit="month")
    )


def _day_after(end: Quantity) -> Decimal:
    return date_quantity(date_of(end.ends[-1]) + timedelta(1)).value


def _month(number: Decimal, coarse: Quantity | None = None) -> Decimal:
    """Months since the year 0. For the least count, a coarse date stands at the first of its month."""
    day = date_of(number)
    within = 0 if coarse and coarse.upto is not None else Decimal(day.day - 1) / monthrange(day.year, day.month)[1]
    return Decimal(day.year * 12 + day.month) + within


def _merged(spans: Iterable[tuple[Decimal, Decimal]]) -> Decimal:
    total = reached = Decimal(0)
    for start, end in sorted(spans):
        total += max(end - max(start, reached), Decimal(0))
        reached = max(reached, end) if end > start else reached
    return total


def _quantity(parts: dict[str, str | None]) -> Quantity | None:
    year, month, day, a, b = (_number(parts.get(name)) for name in "ymdab")
    if a or b:
        both = {(b, a)} if parts["sep"] == "." else {(b, a), (a, b)}
        days = [found for pair in both if (found := _valid(year, *pair))]
    elif parts.get("d"):
        days = [found] if (found := _valid(year, month, day)) else []
    elif parts.get("m"):
        days = [date(year, month, 1), date(year, month, monthrange(year, month)[1])] if 1 <= month <= 12 else []
    else:
        days = [date(year, 1 if parts.get("last") is None else 12, 1), date(year, 12, 31)]
    if not days:
        return None
    first, last = date_quantity(min(days)).value, date_quantity(max(days)).value
    return Quantity(value=first, unit=DATE, upto=last if last != first else None)


def _valid(year: int, month: int, day: int) -> date | None:
    return date(year, month, day) if 1 <= month <= 12 and 1 <= day <= monthrange(year, month)[1] else None


def _number(text: str | None) -> int:
    if not text:
        return 0
    if text.isdigit():
        return int(text)
    return _MONTHS.index(text[:3].lower()) + 1 if text.isascii() else int(chinese_number(text))
