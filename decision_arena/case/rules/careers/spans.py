"""The periods that a CV gives, however they are written."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from decision_arena.case.dates import find_dates
from decision_arena.case.mention import Mention, narrow
from decision_arena.case.rules.requirements.bounds import amounts
from decision_arena.case.rules.vocabulary import find, has, pattern
from decision_arena.domain.quantity import Quantity

RANGE = re.compile(r"\s*起?\s*(?:[-–—~至到;]+|to\b|until|till|through)\s*", re.I)
_SHORT_END = re.compile(r"(?<![\d.-])(20)(\d\d) ?[-–] ?(1[3-9]|[23]\d)(?![\d-]|\.\d)")
_OPEN_END = re.compile(r"(?<=[\d年月])(?: (?:and )?onwards?| ?[-–—]+(?= ?[,;:)）]|$))")
_TWO_CELLS = re.compile(
    r"(?i)(?<![\d,.£$€])((?:19|20)\d\d) ; (?=(?:[a-z]+ )?(?:19|20)\d\d\b|now|present|current|date|至?今)"
)
_FROM_YEAR = re.compile(r"(?i)\bfrom(?= (?:[a-z]{3,9} )?(?:19|20)\d\d(?:[,.;:)]| ;|$))")
_UNTIL = re.compile(r"(?:[至到]|until |till )$", re.I)
_BREAKS = (r"[；;]", r",? (?:and then|and before that|then|before that) ", r", and |，| and ", ",")


@dataclass(frozen=True)
class Span:
    first: int
    last: int
    start: Quantity
    end: Quantity | None
    is_since: bool = False
    is_move: bool = False
    """Only the taking of the post is dated."""


def plainly_dated(text: str, last: Mention | None, graduated: Mention | None) -> str:
    """With its periods in the usual form, and "since then" or 当年 replaced by the date that was `last` given."""
    text = _SHORT_END.sub(r"\1\2-\1\3", pattern("experience.season").sub("", text))
    text = _FROM_YEAR.sub("since", _TWO_CELLS.sub(r"\1 to ", _OPEN_END.sub(" to present", text)))
    for key in ("since_then", "same_year", "next_year"):
        found = find(f"experience.{key}", text)
        if found and not any(amount.quantity.unit == "year" for amount in amounts(text[: found.start()])):
            near = graduated if has("experience.degree", found[0]) else None
            day = next(reversed(find_dates(text[: found.start()])), near or last)
            year = int(day.quantity.value) // 10000 + (key == "next_year") if day else 0
            since = ("since {}" if found[0].isascii() else "{}起").format(day and day.text)
            words = since if key == "since_then" else f"{year}年"
            text = f"{text[: found.start()]}{words}{text[found.end() :]}" if day else text
    return text


def dated_pieces(text: str) -> Iterator[tuple[str, Span]]:
    """One sentence may run through several jobs."""
    plain, spans = narrow(text), spans_in(text)
    # What was dated before the first job, such as a degree, is no part of it.
    opening = text[: spans[0].first].rpartition("，")[0] if spans else ""
    inner = [_cut(plain, before, after, spans[0].first) for before, after in pairwise(spans)]
    cuts = [len(opening) * bool(find_dates(opening)), *inner, len(text)]
    for span, (first, last) in zip(spans, pairwise(cuts), strict=False):
        words = text[first:last]
        is_post = has("experience.at_employer", words) and not has("experience.body", words)
        if has("experience.cover", words[: max(span.first - first, 0)]):
            continue
        # A paper that has a date of its own is not what began then.
        own = words.partition(next((day.text for day in find_dates(words)[1:]), "\n"))[0]
        if not (span.is_since and has("judge.credential", own)) or is_post:
            yield words, span


def _cut(text: str, before: Span, after: Span, opening: int) -> int:
    """English may name each job before its dates; otherwise the words up to the next dates are this job's."""
    names_first = text.isascii() and len(text[:opening].split()) > 1
    found = (list(re.finditer(mark, text[before.last : after.first])) for mark in _BREAKS)
    marks = next(filter(None, found), [])
    if not marks:
        return before.last if names_first else after.first
    return before.last + marks[0 if names_first else -1].end()


def _is_move(before: str, after: str) -> bool:
    words = f"{re.split('[，；;]| and ', before)[-1]} {re.split('[，；;]| and ', after.lstrip(' ;'))[0]}"
    return has("experience.moved", words) and not has("experience.honour", words)


def spans_in(text: str) -> list[Span]:
    plain, dates = narrow(text), find_dates(text)
    spans: list[Span] = []
    for first, second in zip(dates, [*dates[1:], None], strict=False):
        done = spans[-1].last if spans else 0
        rest = plain[first.end : second.start if second else None]
        is_turn = has("experience.when", rest[:12])
        is_end = bool(spans) and spans[-1].end is not None and has("experience.next_until", plain[done : first.start])
        if first.start < done or (has("judge.expiry", plain[done : first.start]) and not (is_turn or is_end)):
            continue
        is_start = has("experience.joined", plain[done : first.start] + rest) and not re.search("[；;]", rest)
        since = find("experience.since", f"{plain[max(first.start - 8, 0) : first.start]} {rest[:2]}")
        is_between = rest == " and " and plain[: first.start].endswith("between ")
        if second and (RANGE.fullmatch(rest) or is_between or (is_start and _UNTIL.search(rest))):
            if first.quantity.value <= second.quantity.ends[-1]:
                spans.append(Span(first.start, second.end, first.quantity, second.quantity))
        elif is_end:
            named = first.start - len(plain[done : first.start].lstrip(" ),"))
            spans.append(Span(named, first.end, spans[-1].end or first.quantity, first.quantity))
        elif pattern("experience.present").match(rest.lstrip(" -–—~;起")) or (
            is_start and has("experience.to_this_day", rest)
        ):
            spans.append(Span(first.start, first.end, first.quantity, None))
        elif since:
            spans.append(Span(first.start, first.end, first.quantity, None, is_since=True))
        elif _is_move(plain[done : first.start], rest) and (is_turn or not has("experience.left", plain)):
            spans.append(Span(first.start, first.end, first.quantity, None, is_since=True, is_move=True))
    return spans
