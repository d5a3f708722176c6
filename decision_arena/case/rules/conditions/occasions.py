"""The day on which a paper must be in force: the closing date, the meeting or the start, as the documents give it."""

import re
from collections.abc import Iterable, Iterator
from datetime import timedelta
from decimal import Decimal

from decision_arena.case.dates import date_of, date_quantity, find_dates, with_year
from decision_arena.case.mention import narrow
from decision_arena.case.rules.options.evidence import Statement
from decision_arena.case.rules.papers.passages import sentences
from decision_arena.case.rules.requirements.clauses import Clause
from decision_arena.case.rules.vocabulary import has, pattern
from decision_arena.domain.document import Document
from decision_arena.domain.quantity import DATE, Quantity

_OCCASIONS = ("start", "interview", "meeting", "closing")
_REACH = 30
"""How many characters may lie between an occasion and its date."""
_SOON, _LATER = timedelta(60), timedelta(180)


def day_needed(clause: Clause, today: Quantity, statements: Iterable[Statement]) -> Quantity:
    """A range wherever the day is in doubt. The day of the review may be long before or after the one that counts."""
    rules, asked = clause.wording.place.document, clause.wording.whole
    if (stated := find_dates(clause.text) or find_dates(asked)) and has("judge.valid", asked):
        return stated[-1].quantity
    sources = {each.source: each.is_own for each in statements}
    every = [rules, *(s.document for s, is_own in sources.items() if not is_own and s.document is not rules)]
    papers = [rules, *(source.document for source in sources)]
    named = next((kind for kind in _OCCASIONS if has(f"occasion.{kind}", asked)), "")
    days = list(_days_of(named or "closing", [rules])) or list(_days_of(named or "closing", every))
    # Where no day is named, something that closes in another season is not this contest.
    days = [day for day in days if named or _plus(today.value, -_LATER) <= day <= _plus(today.ends[-1], _SOON)]
    if days:
        # A later deadline than the rules' own comes from an addendum.
        is_moved = named in ("", "closing") and today.upto is None and today.value > max(days)
        return _between([*days, today.value] if is_moved else days)
    dated = [day for kind in ("dated", "meeting") for day in _days_of(kind, every)]
    written = max([today.value, *dated, *(day for day in _datelines(papers) if day > today.ends[-1])])
    last = _plus(written, _SOON) if written > today.ends[-1] else today.ends[-1]
    if named and (named != "closing" or today.upto is not None or written > today.value):
        return _between([min(written, last), _plus(last, _LATER if named == "start" else _SOON)])
    return _between([written, last])


def _days_of(kind: str, documents: Iterable[Document]) -> Iterator[Decimal]:
    """In each sentence that names the occasion, the date nearest to the name."""
    for document in documents:
        year: Quantity | None = None
        for block in (block for block in document.blocks if re.search(r"\d", block.text)):
            is_named = has(f"occasion.{kind}", block.text)
            if is_named or year is None:
                year = next((each.quantity for each in find_dates(block.text) if not each.quantity.upto), year)
            for sentence in sentences(narrow(block.text)) if is_named else ():
                text = with_year(sentence, year) if year else sentence
                for name in pattern(f"occasion.{kind}").finditer(text):
                    if has("occasion.other", text[max(name.start() - 16, 0) : name.end() + 24]):
                        continue
                    gaps = [
                        (_gap(text, name.span(), (each.start, each.end)), each.quantity.ends)
                        for each in find_dates(text)
                        if each.quantity.ends[-1] - each.quantity.value < 1130
                    ]
                    if gaps and min(gaps)[0] <= _REACH:
                        yield from min(gaps)[1]


def _datelines(documents: Iterable[Document]) -> Iterator[Decimal]:
    """A day in a short line at the head or foot of a paper is the day of writing."""
    for block in (block for each in documents for block in (*each.blocks[:4], *each.blocks[-1:])):
        if len(block.text) < 100 and not block.cells and not has("occasion.span", block.text):
            yield from (found.quantity.value for found in find_dates(block.text) if not found.quantity.upto)


def _gap(text: str, one: tuple[int, int], other: tuple[int, int]) -> int:
    """A date beyond a comma, or before a label that ends in a colon, is further off than it looks."""
    between = text[min(one[1], other[1]) : max(one[0], other[0])]
    is_beyond = re.search("[,;，；]", between) or (other < one and text[one[1] :].startswith(":"))
    return len(between) + _REACH // 2 * bool(is_beyond)


def _plus(day: Decimal, more: timedelta) -> Decimal:
    return date_quantity(date_of(day) + more).value


def _between(days: list[Decimal]) -> Quantity:
    return Quantity(value=min(days), unit=DATE, upto=max(days) if max(days) > min(days) else None)
