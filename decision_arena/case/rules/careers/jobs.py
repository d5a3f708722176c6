"""The jobs that a CV dates, each with the words that describe it."""

import re
from bisect import bisect
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from decision_arena.case.dates import find_dates
from decision_arena.case.mention import narrow
from decision_arena.case.rules.careers.spans import dated_pieces, plainly_dated
from decision_arena.case.rules.options.evidence import Evidence, Statement
from decision_arena.case.rules.terms import terms
from decision_arena.case.rules.vocabulary import has, is_only, pattern, without
from decision_arena.domain.quantity import Quantity

_ROWS = 30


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
        return re.split(r"[。\d]|\. (?!;)", pattern("experience.duties").split(words)[0])[0]

    @cached_property
    def post(self) -> str:
        """The part of its name that is not the employer's, as far as that can be told."""
        pieces = pattern("experience.post_starts").split(self.name)
        named = [piece for piece in pieces if has("experience.post_word", piece)]
        # An employer's name may have a word that looks like a post, but seldom ends in it.
        named = [piece for piece in named if has("experience.post_last", piece)] or named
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


def find_jobs(statements: Sequence[Statement]) -> list[Job]:
    jobs: list[Job] = []
    current: Job | None = None
    above: Statement | None = None
    listed: list[Job] = []
    moves: list[Job] = []
    last = graduated = None
    for statement in statements:
        text = plainly_dated(statement.text, last, graduated)
        days = find_dates(text)
        last = days[0 if has("judge.expiry", text) else -1] if days else None
        graduated = last if last and has("experience.degree", text) else graduated
        section = statement.place.heading
        if has("experience.other_section", section) and not has("experience.section", section):
            current = None
            continue
        dated = list(dated_pieces(text)) if days and not _is_in_a_table_of_papers(statement) else []
        for words, span in dated:
            job = Job(statement, words, span.start, span.end)
            if above and job.is_bare and _names_come_first(jobs):
                job = Job(statement, f"{above.text} ; {words}", span.start, span.end)
                if current and current.details[-1:] == [above.text]:
                    current.details.pop()
            moves += [job] * span.is_move
            if span.is_since and current and is_during(span.start, current) and not {job, current} <= {*moves[-2:]}:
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


def is_during(day: Quantity, job: Job) -> bool:
    return job.start.value <= day.ends[-1] and (job.end is None or day.ends[-1] <= job.end.ends[-1])


def is_work(name: str, words: str) -> bool:
    """Time as a student or an intern is not, though a job may have them in its charge or may have begun so."""
    own = without("experience.in_charge_of", name)
    is_study = has("experience.study", own) and not has("experience.employed", words)
    return not is_study and (not has("experience.not_work", own) or has("experience.several_posts", own))


def _is_in_spare_time(job: Job) -> bool:
    opening = re.split(r"。|\. ", job.title)[0]
    return has("experience.spare_time", opening) and not has("experience.full_time", job.title)
