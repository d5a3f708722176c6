"""What employers' letters and the hirer's own checks say of a career, where that differs from the CV."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

from decision_arena.case.dates import find_dates
from decision_arena.case.mention import narrow
from decision_arena.case.rules.careers.fields import Field
from decision_arena.case.rules.careers.jobs import Job, told, vouching
from decision_arena.case.rules.careers.trades import trades
from decision_arena.case.rules.options.evidence import Evidence, Statement
from decision_arena.case.rules.papers.passages import parts
from decision_arena.case.rules.terms import Terms, terms
from decision_arena.case.rules.vocabulary import has, without
from decision_arena.domain.quantity import Quantity

Period = tuple[Quantity, Quantity]
_MOST = 40
_SLACK = 2
"""Two accounts of one date may be this many months apart."""


@dataclass(frozen=True)
class Entry:
    """Some dates in a record, with the words that go with them."""

    statement: Statement
    words: str
    days: list[Quantity]

    @property
    def start(self) -> Quantity | None:
        return None if len(self.days) == 1 and has("experience.ended", self.words) else self.days[0]

    @property
    def end(self) -> Quantity | None:
        return self.days[-1] if len(self.days) > 1 or self.start is None else None


def entries(evidence: Evidence) -> list[Entry]:
    """With them, the spells away from a post that the candidate owns to."""
    away = [e for each in told(evidence) for e in _entries(each) if e.end and has("experience.away", e.words)]
    return [*away, *(entry for each in vouching(evidence) for entry in _entries(each))]


def undisputed(job: Job, period: Period, records: list[Entry], field: Field) -> tuple[list[Period], list[Entry]]:
    """The parts of a job that no record contradicts, and the records that contradict the rest."""
    left, against = [period], list[Entry]()
    for entry in records[:_MOST]:
        for first, last in _disputed(entry, job, period, records[:_MOST], field):
            earlier = [(start, min(end, first, key=_value)) for start, end in left if _before(start, first)]
            later = [(max(start, last, key=_value), end) for start, end in left if _before(last, end)]
            left, against = [*earlier, *later], [*against, entry]
    return left, against


def _disputed(entry: Entry, job: Job, period: Period, records: list[Entry], field: Field) -> Iterator[Period]:
    start, end = period
    first, last = entry.start or start, entry.end or end
    if not _before(first, end) or not _before(start, last):
        return
    if _differs(entry, job, field):
        # With no end of its own, another post lasts until the record's next date.
        later = [e.start for e in records if e.start and entry.end is None and _before(first, e.start)]
        yield first, min(later, key=_value, default=last)
        return
    is_confirmed = any(e.start and not _before(start, e.start) and _agrees(e, job, field) for e in records)
    if _before(start, first) and not is_confirmed:
        yield start, first
    if _before(last, end) and not any(e.start and not _before(e.start, last) for e in records):
        yield last, end


def vouched_lengths(evidence: Evidence, field: Field) -> Iterator[tuple[Statement, Decimal, Decimal]]:
    """The least and the most months that a record gives as the length of this experience."""
    for statement in vouching(evidence):
        for cell, amount in statement.figures:
            words = f"{cell.column} ; {amount.clause}"
            is_length = has("experience.length", words) or field.is_shown_in(words)
            size = {"year": 12, "month": 1}.get(amount.quantity.unit)
            if size and is_length and not has("experience.not_a_length", words) and not field.is_another_trade(words):
                yield statement, amount.quantity.value * size, (amount.quantity.ends[-1] + 1) * size - 1


def _entries(statement: Statement) -> Iterator[Entry]:
    plain = [cell.text for cell in statement.cells if has("experience.post_column", cell.column)]
    for cell in statement.cells:
        groups: list[str] = []
        for piece in parts(cell.text, r"[，；;。]|,(?! ?\d{4})|(?<=[a-z]{2}) (?=and |but |then )"):
            if groups and not (find_dates(piece) and find_dates(groups[-1])):
                groups[-1] += f" , {piece}"
            else:
                groups.append(piece)
        for group in groups:
            words = " ; ".join([cell.column * has("experience.date_column", cell.column), group, *plain])
            own = next((piece for piece in words.split(" , ") if find_dates(piece)), "")
            days = [day.quantity for day in find_dates(group)]
            if days and _is_about_work(words) and not has("experience.not_a_post", own):
                yield Entry(statement, words, days)


def _is_about_work(words: str) -> bool:
    return any(
        has(f"experience.{key}", words) for key in ("joined", "moved", "ended", "date_column", "on_staff", "away")
    )


def _agrees(entry: Entry, job: Job, field: Field) -> bool:
    """Joining the employer some time before the post says nothing of when the post began."""
    is_spoken_of = not entry.end or _before(job.start, entry.end)
    is_same_day = entry.start is not None and not _before(entry.start, job.start)
    is_named = field.is_shown_in(entry.words, job.description) or (is_same_day and not _post(entry).atoms)
    return is_spoken_of and is_named and not _differs(entry, job, field)


def _differs(entry: Entry, job: Job, field: Field) -> bool:
    """It names a lesser post than the CV does, or another."""
    lesser = (f"experience.{key}" for key in ("not_work", "partial", "junior"))
    if any(has(key, entry.words) and not has(key, job.title) for key in lesser):
        return True
    if field.is_denied_in(entry.words) or has("experience.away", entry.words):
        return True
    if field.is_shown_in(entry.words, job.description):
        return False
    post = _post(entry)
    return bool(trades(entry.words) - trades(job.name) or (post.atoms and post.share_in(terms(job.name)) < 1))


def _post(entry: Entry) -> Terms:
    """The words that name the post, if it is named."""
    found = re.search(r"(?:[担历]?任(?![职教])|从事|岗位[为是]|\bas (?:an? |our )?)([^,;]{2,30})", narrow(entry.words))
    return terms(without("experience.present", without("experience.word", found[1] if found else "")))


def _before(one: Quantity, other: Quantity) -> bool:
    months = [int(day) // 10000 * 12 + int(day) // 100 % 100 for day in (one.ends[-1], other.value)]
    return months[1] - months[0] >= _SLACK


def _value(day: Quantity) -> Decimal:
    return day.value
