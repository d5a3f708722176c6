"""Work that a CV may tell of in ways that were not read as a dated job."""

import re
from collections import Counter
from decimal import Decimal

from decision_arena.case.dates import find_dates, months_covered
from decision_arena.case.mention import narrow
from decision_arena.case.rules.careers.jobs import Job, is_during, is_work, told
from decision_arena.case.rules.careers.spans import RANGE, plainly_dated, spans_in
from decision_arena.case.rules.options.evidence import Evidence, Statement
from decision_arena.case.rules.papers.passages import parts
from decision_arena.case.rules.requirements.bounds import Amount, amounts
from decision_arena.case.rules.vocabulary import has
from decision_arena.domain.quantity import Quantity

_GAP = 4
"""Months."""
_STUDY = 7
"""A period of more years than this that was not read as a job is hardly a course or a break."""
_SHORT_YEARS = re.compile(
    r"['’‘]\d\d\b|^[-–—~至] ?\d\d\.[01]\d|(?<![\d.])\d\d(?:年(?:\d\d?月)?|[./]\d\d) ?[-–—~至到] ?(?:\d\d[年./]|至?今)"
)
"""Years in two digits, which are not read. One that opens a line may have been taken for a clause number."""
_YEAR = re.compile(r"(?<![\d,.£$€])(?:19[6-9]|20[0-4])\d(?![\d,])")


def undated_work(evidence: Evidence, listed: Decimal) -> list[tuple[str, Decimal]]:
    """Earlier work that is given only a length, in months. A career's total takes in the `listed` months."""
    return [
        (statement.text, max(amount.quantity.ends[-1] * 12 - listed * _is_total(amount, listed), Decimal(0)))
        for statement in told(evidence)
        if has("experience.earlier", statement.text)
        # A total that takes in time as a student adds no job to those that are listed.
        if not (has("experience.summary", statement.text) and has("experience.in_training", statement.text))
        for amount in amounts(statement.text)
        if amount.quantity.unit == "year"
    ]


def _is_total(amount: Amount, listed: Decimal) -> bool:
    """It is said to be, or it comes to what is listed and is not said to have come before."""
    if abs(amount.quantity.value * 12 - listed) <= 12:
        return not has("experience.just_before", f"{amount.opening} {amount.clause}")
    return has("experience.length", amount.after) and not has("experience.earlier", f"{amount.opening} {amount.clause}")


def loose_starts(evidence: Evidence, jobs: list[Job]) -> list[Quantity]:
    """Dates of work that are put in words not understood, and lie in no job that was."""
    texts = [plainly_dated(statement.text, None, None) for statement in told(evidence)]
    pieces = [piece for text in texts for piece in parts(text, "[，；;。]") if has("experience.on_graduating", piece)]
    schooling = texts if any(not find_dates(piece) for piece in pieces) else []
    graduated = [day.quantity for text in schooling if has("experience.degree", text) for day in find_dates(text)]
    return sorted(graduated, key=lambda day: day.value)[:1] + [
        day
        for statement, text in zip(told(evidence), texts, strict=True)
        if not has("experience.other_section", statement.place.heading)
        if not (statement.place.block.cells and spans_in(text))
        for sentence in parts(text, "[；;。]")
        for piece in (parts(sentence, "，") if spans_in(sentence) else [sentence])
        if _tells_of_a_job(statement, piece) and not spans_in(piece)
        for day in years_in(piece)
        if not any(is_during(day, job) for job in jobs)
    ]


def unexplained(evidence: Evidence, jobs: list[Job], today: Quantity) -> list[tuple[Quantity, Quantity]]:
    """Gaps in the career, where the CV has a year or a length that may belong to a job in one. No word is relied on."""
    texts = [plainly_dated(statement.text, None, None) for statement in told(evidence)]
    spans = [span for text in texts for span in spans_in(text)]
    read = [(span.start, span.end) for span in spans if span.end and _year(span.end) - _year(span.start) <= _STUDY]
    periods = sorted([*read, *((job.start, job.end or today) for job in jobs)], key=lambda period: period[0].value)
    years = Counter(int(year) for text in texts for year in _YEAR.findall(text))
    years -= Counter(_year(day) for period in {*periods} for day in period if day is not today)
    has_length = any(a.quantity.unit == "year" for statement in told(evidence) for _, a in statement.figures)
    has_length = has_length or any(map(_SHORT_YEARS.search, texts))
    gaps, reached = [], min((job.start for job in jobs), key=lambda day: day.value)
    if not any(has(key, text) for text in texts for key in ("experience.first", "experience.earlier")):
        schooled = [day for text in texts if _is_schooling(text) for day in years_in(text)]
        reached = max((day for day in schooled if day.value < reached.value), key=lambda d: d.value, default=reached)
    for start, end in [*periods, (today, today)]:
        is_gap = months_covered([(reached, start)]).value >= _GAP if reached.value < start.value else False
        goes_on = start is today and any(has("experience.to_this_day", text) for text in texts)
        if is_gap and (has_length or goes_on or any(_year(reached) <= year <= _year(start) for year in years)):
            gaps.append((reached, start))
        reached = max(reached, end, key=lambda day: day.value)
    return gaps


def may_go_further_back(evidence: Evidence, first: Job, months: Decimal) -> bool:
    """Nothing shows that the career began with this job, and something may be an earlier one."""
    said = told(evidence)
    if any(_SHORT_YEARS.search(each.text) for each in said):
        return True
    schooled = [day for each in said if _is_schooling(each.text) for day in years_in(each.text)]
    if any(0 <= _year(first.start) - _year(day) <= 1 for day in schooled):
        return False
    plain = [each for each in said if not has("experience.earlier", each.text)]
    lengths = (a.quantity for each in plain for _, a in each.figures if a.quantity.unit == "year" and not a.comparator)
    is_entry = any(has("experience.entry", line) for line in first.details)
    is_hinted = is_entry or any(q.value * 12 > months for q in lengths)
    return is_hinted and not any(has("experience.first", each.text) for each in said)


def years_in(text: str) -> list[Quantity]:
    """Its dates or, failing those, the numbers that may be years."""
    return [day.quantity for day in find_dates(text) or find_dates(" ".join(f"in {y}" for y in _YEAR.findall(text)))]


def _is_schooling(text: str) -> bool:
    return has("experience.degree", text) or has("experience.study", text)


def _year(day: Quantity) -> int:
    return int(day.value) // 10000


def _tells_of_a_job(statement: Statement, piece: str) -> bool:
    is_listed = has("experience.section", statement.place.heading) and not has("judge.credential", piece)
    is_period = any(RANGE.match(narrow(piece), day.end) for day in find_dates(piece))
    is_period = is_period and not has("judge.credential", piece)
    return (is_listed or is_period or has("experience.joined", piece)) and is_work(piece, piece)
