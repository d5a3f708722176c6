"""The jobs that a CV dates, each with the words that describe it."""

import re
from bisect import bisect
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from functools import cached_property
from itertools import pairwise

from decision_arena.case.dates import find_dates
from decision_arena.case.mention import narrow
from decision_arena.case.rules.options.evidence import Evidence, Statement
from decision_arena.case.rules.papers.passages import parts
from decision_arena.case.rules.requirements.bounds import Amount, amounts
from decision_arena.case.rules.terms import terms
from decision_arena.case.rules.vocabulary import find, has, is_only, pattern, without
from decision_arena.domain.quantity import Quantity

_RANGE = re.compile(r"\s*起?\s*(?:[-–—~至到;]+|to\b|until|till|through)\s*", re.I)
_YEAR = re.compile(r"(?<![\d,.£$€])(?:19[6-9]|20[0-4])\d(?![\d,])")
_SHORT_END = re.compile(r"(?<![\d.-])(20)(\d\d) ?[-–] ?(1[3-9]|[23]\d)(?![\d-]|\.\d)")
_UNTIL = re.compile(r"(?:[至到]|until |till )$", re.I)
_ROWS = 30
_BREAKS = (r"[；;]", r",? (?:and then|and before that|then|before that) ", r", and |，| and ", ",")


@dataclass(eq=False)
class Job:
    statement: Statement
    title: str
    """The words that the dates stand in."""
    start: Quantity
    end: Quantity | None
    """None while it lasts."""
    details: list[str] = field(default_factory=list)
    duties: list["Job"] = field(default_factory=list)
    """Those with a start of their own: "line manager since 2021"."""

    @property
    def is_bare(self) -> bool:
        """Its dates have a line to themselves."""
        return not terms(without("experience.present", self._undated)).atoms

    @cached_property
    def _undated(self) -> str:
        words = without("experience.in_charge_of", self.title)
        for day in find_dates(words):
            words = words[: day.start] + " " * (day.end - day.start) + words[day.end :]
        return words

    @property
    def name(self) -> str:
        """The post and the employer, without what was done there."""
        words = narrow("".join(self.details[:1])) if self.is_bare else self._undated
        return re.split(r"[。\d]|\. ", pattern("experience.duties").split(words)[0])[0]

    @cached_property
    def post(self) -> str:
        """The part of its name that is not the employer's, as far as that can be told."""
        pieces = pattern("experience.post_starts").split(self.name)
        named = [piece for piece in pieces if has("experience.post_word", piece)]
        return without("experience.campus", " ; ".join(named) or self.name)

    @cached_property
    def own_work(self) -> str:
        """What it says was done, without the post, the employer, and what was sold or to whom."""
        pieces = re.split(r"[，,；;。]|\. ", narrow(" ; ".join([self._undated, *self.details])))
        after = next((at + 1 for at, piece in enumerate(pieces) if has("experience.post_word", piece)), 1)
        done = (piece for piece in pieces[after:] if not is_only("experience.firm", piece))
        return " ; ".join(piece for piece in done if not has("experience.sells", piece))

    @property
    def is_single(self) -> bool:
        return not has("experience.several_posts", self.title)

    @cached_property
    def posts(self) -> list[str]:
        """The posts that it runs through."""
        return [post for post in pattern("experience.next_post").split(self.name) if terms(post).atoms]

    @cached_property
    def in_the_main(self) -> "Job":
        """Without what was done on the side, only seen done by others, or not done."""
        title, *details = (
            without("experience.denied", without("experience.on_the_side", text))
            for text in (self.title, *self.details)
        )
        return replace(self, title=title, details=details)

    @property
    def description(self) -> str:
        return " ; ".join([self.title, *self.details, *(duty.title for duty in self.duties)])


@dataclass(frozen=True)
class _Span:
    first: int
    last: int
    start: Quantity
    end: Quantity | None
    is_since: bool = False
    is_move: bool = False
    """Only the taking of the post is dated."""


def find_jobs(statements: Sequence[Statement]) -> list[Job]:
    jobs: list[Job] = []
    current: Job | None = None
    above: Statement | None = None
    listed: list[Job] = []
    moves: list[Job] = []
    for statement in statements:
        section = statement.place.heading
        if has("experience.other_section", section) and not has("experience.section", section):
            current = None
            continue
        dated = [] if _is_in_a_table_of_papers(statement) else list(_dated(statement.text))
        for words, span in dated:
            job = Job(statement, words, span.start, span.end)
            if above and job.is_bare and _names_come_first(jobs):
                job = Job(statement, f"{above.text} ; {words}", span.start, span.end)
                if current and current.details[-1:] == [above.text]:
                    current.details.pop()
            moves += [job] * span.is_move
            if span.is_since and current and _is_during(span.start, current) and not {job, current} <= {*moves[-2:]}:
                job.end = current.end
                current.duties.append(job)
            else:
                jobs.append(current := job)
        if dated:
            listed = [*listed, *jobs[-1:]] if statement.place.block.cells else []
        elif statement.place.is_heading or statement.place.block.cells:
            current = None
        elif current and _describes(statement, current):
            (_spoken_of(statement.text, listed) if listed else current).details.append(statement.text)
        above = None if dated or is_only("experience.heading", statement.text) else statement
    _end_at_the_next(moves, jobs)
    return [job for job in jobs if is_work(job.name, job.title) and not _is_in_spare_time(job)]


def told(evidence: Evidence) -> list[Statement]:
    """The candidate's own account or, failing that, another's, such as an agency's."""
    plain = [each for each in evidence.statements if not _is_attested(each)]
    return [each for each in plain if each.is_own] or plain or evidence.statements


def vouching(evidence: Evidence) -> list[Statement]:
    """Another's word beside the candidate's own, though it may be bound in with the application."""
    own = set(told(evidence))
    return [each for each in evidence.statements if each not in own]


def _is_attested(statement: Statement) -> bool:
    is_headed = any(has("experience.attested", name) for name in (statement.place.heading, statement.text[:20]))
    return is_headed or has("experience.attestation", statement.source.document.file)


def profile(evidence: Evidence, jobs: list[Job]) -> list[str]:
    """What the candidate says of their work apart from any one job, leaving out what they hope for or lack."""
    placed = {text for job in jobs for text in (job.statement.text, *job.details)}
    return [
        statement.text
        for statement in told(evidence)
        if statement.text not in placed and not has("experience.other_section", statement.place.heading)
        if not any(has(key, statement.text) for key in ("experience.hope", "judge.credential", "judge.loose_negation"))
    ]


def undated_work(evidence: Evidence, listed: Decimal) -> list[tuple[str, Decimal]]:
    """Earlier work that is given only a length, in months. A career's total takes in the `listed` months."""
    return [
        (statement.text, max(amount.quantity.ends[-1] * 12 - listed * _is_total(amount), Decimal(0)))
        for statement in told(evidence)
        if has("experience.earlier", statement.text)
        # A total that takes in time as a student adds no job to those that are listed.
        if not (has("experience.summary", statement.text) and has("experience.in_training", statement.text))
        for amount in amounts(statement.text)
        if amount.quantity.unit == "year"
    ]


def _is_total(amount: Amount) -> bool:
    return has("experience.length", amount.after) and not has("experience.earlier", f"{amount.opening} {amount.clause}")


def loose_starts(evidence: Evidence, jobs: list[Job]) -> list[Quantity]:
    """Dates of work that are put in words not understood, and lie in no job that was."""
    texts = [statement.text for statement in told(evidence)]
    pieces = [piece for text in texts for piece in parts(text, "[，；;。]") if has("experience.on_graduating", piece)]
    schooling = texts if any(not find_dates(piece) for piece in pieces) else []
    graduated = [day.quantity for text in schooling if has("experience.degree", text) for day in find_dates(text)]
    return sorted(graduated, key=lambda day: day.value)[:1] + [
        day.quantity
        for statement in told(evidence)
        if not has("experience.other_section", statement.place.heading)
        if not (statement.place.block.cells and _spans(statement.text))
        for piece in parts(statement.text, "[；;。]")
        if _tells_of_a_job(statement, piece) and not _spans(piece)
        for day in find_dates(piece) or find_dates(" ".join(f"in {year}" for year in _YEAR.findall(piece)))
        if not any(_is_during(day.quantity, job) for job in jobs)
    ]


def _is_in_a_table_of_papers(statement: Statement) -> bool:
    return any(has("experience.runs_out", heading) for heading in statement.place.block.header or [])


def _end_at_the_next(moves: list[Job], jobs: list[Job]) -> None:
    starts = sorted((job.start for job in jobs), key=lambda day: day.value)
    for job in (job for job in moves if job.end is None):
        at = bisect(starts, job.start.value, key=lambda day: day.value)
        job.end = starts[at] if at < len(starts) else None


def _describes(statement: Statement, job: Job) -> bool:
    is_credential = statement.place is not job.statement.place and has("judge.credential", statement.text)
    return not is_credential and not has("experience.earlier", statement.text)


def _spoken_of(text: str, rows: list[Job]) -> Job:
    """A sentence under a table of jobs is about the one that it names, or else the latest."""
    words = terms(text).keys
    return max(rows[:_ROWS], key=lambda job: (len(words & terms(job.name).keys), job.start.value))


def _names_come_first(earlier: list[Job]) -> bool:
    """Dates on a line of their own may stand under a post or over it, and a CV keeps to one way."""
    return all(not job.is_bare for job in earlier)


def _tells_of_a_job(statement: Statement, piece: str) -> bool:
    is_listed = has("experience.section", statement.place.heading) and not has("judge.credential", piece)
    is_period = any(_RANGE.match(narrow(piece), day.end) for day in find_dates(piece))
    is_period = is_period and not has("judge.credential", piece)
    return (is_listed or is_period or has("experience.joined", piece)) and is_work(piece, piece)


def _is_during(day: Quantity, job: Job) -> bool:
    return job.start.value <= day.ends[-1] and (job.end is None or day.ends[-1] <= job.end.ends[-1])


def is_work(name: str, words: str) -> bool:
    """Time as a student or an intern is not, though a job may have them in its charge."""
    own = without("experience.in_charge_of", name)
    is_study = has("experience.study", own) and not has("experience.employed", words)
    return not is_study and not has("experience.not_work", own)


def _is_in_spare_time(job: Job) -> bool:
    opening = re.split(r"。|\. ", job.title)[0]
    return has("experience.spare_time", opening) and not has("experience.full_time", job.title)


def _dated(text: str) -> Iterator[tuple[str, _Span]]:
    """One sentence may run through several jobs."""
    text = _SHORT_END.sub(r"\1\2-\1\3", pattern("experience.season").sub("", text))
    plain, spans = narrow(text), _spans(text)
    cuts = [0, *(_cut(plain, before, after, spans[0].first) for before, after in pairwise(spans)), len(text)]
    for span, (first, last) in zip(spans, pairwise(cuts), strict=False):
        words = text[first:last]
        is_post = has("experience.at_employer", words) and not has("experience.body", words)
        if has("experience.cover", words[: max(span.first - first, 0)]):
            continue
        if not (span.is_since and has("judge.credential", words)) or is_post:
            yield words, span


def _cut(text: str, before: _Span, after: _Span, opening: int) -> int:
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


def _spans(text: str) -> list[_Span]:
    plain, dates = narrow(text), find_dates(text)
    spans: list[_Span] = []
    for first, second in zip(dates, [*dates[1:], None], strict=False):
        done = spans[-1].last if spans else 0
        rest = plain[first.end : second.start if second else None]
        is_turn = has("experience.when", rest[:12])
        if first.start < done or (has("judge.expiry", plain[done : first.start]) and not is_turn):
            continue
        is_start = has("experience.joined", plain[done : first.start] + rest) and not re.search("[；;]", rest)
        since = find("experience.since", f"{plain[max(first.start - 8, 0) : first.start]} {rest[:2]}")
        is_between = rest == " and " and plain[: first.start].endswith("between ")
        if second and (_RANGE.fullmatch(rest) or is_between or (is_start and _UNTIL.search(rest))):
            if first.quantity.value <= second.quantity.ends[-1]:
                spans.append(_Span(first.start, second.end, first.quantity, second.quantity))
        elif pattern("experience.present").match(rest.lstrip(" -–—~;起")) or (
            is_start and has("experience.to_this_day", rest)
        ):
            spans.append(_Span(first.start, first.end, first.quantity, None))
        elif since:
            spans.append(_Span(first.start, first.end, first.quantity, None, is_since=True))
        elif _is_move(plain[done : first.start], rest) and (is_turn or not has("experience.left", plain)):
            spans.append(_Span(first.start, first.end, first.quantity, None, is_since=True, is_move=True))
    return spans
