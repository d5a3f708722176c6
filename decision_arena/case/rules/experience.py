"""Years of experience, summed from a CV's date ranges."""

import re
from dataclasses import dataclass, field

from decision_arena.case.dates import find_dates, months_covered
from decision_arena.case.mention import narrow
from decision_arena.case.rules.bounds import amounts
from decision_arena.case.rules.clauses import Clause
from decision_arena.case.rules.evidence import Evidence, Statement
from decision_arena.case.rules.figures import Reading
from decision_arena.case.rules.terms import Terms, terms
from decision_arena.case.rules.vocabulary import find, has, pattern, without
from decision_arena.case.units import show
from decision_arena.domain.quantity import DATE, Quantity
from decision_arena.wording import Lang, listed, tr

Period = tuple[Quantity, Quantity]
_RELEVANT = 0.45


@dataclass
class _Job:
    period: Period
    statement: Statement
    details: list[Statement] = field(default_factory=list)


def is_about_experience(clause: Clause) -> bool:
    is_floor = clause.unit in ("year", "month") and ">" in clause.limits[0].comparator
    return is_floor and not has("concepts.warranty", clause.text)


def read_experience(clause: Clause, evidence: Evidence, today: Quantity, lang: Lang) -> list[Reading]:
    """At least the jobs that are plainly in the field, and at most all that could be."""
    stated = [amount.quantity for amount in amounts(clause.wording.text) if amount.quantity.unit == DATE]
    today = stated[-1] if stated else today
    asked = terms(without("experience.word", re.sub(r"\([^()]*\)", " ", clause.subject)))
    asked = asked if asked.atoms else terms(without("experience.word", clause.wording.label))
    jobs = [job for job in _jobs(evidence, today) if not has("experience.not_work", job.statement.text)]
    sure: list[_Job] = []
    possible: list[_Job] = []
    post = asked.atoms[-1].keys if asked.atoms and has("experience.in_post", clause.text) else None
    for job in jobs:
        inner = [
            _Job(period, s)
            for s in job.details
            if _is_relevant(asked, s.text) and (period := _period(s.text, job.period[1]))
        ]
        is_titled = _is_relevant(asked, job.statement.text) and not has("experience.partial", job.statement.text)
        is_shown = (
            not inner
            and _is_relevant(asked, " ; ".join([job.statement.text, *(s.text for s in job.details)]))
            and not has("experience.partial", job.statement.text)
        )
        if post:
            is_titled, is_shown = (
                is_titled and asked.share_in(job.statement.terms) >= 0.7 and bool(post & job.statement.terms.keys),
                False,
            )
        sure += [job] if is_titled or is_shown else inner
        possible.append(job)
    if post and any(_is_relevant(asked, job.statement.text) for job in sure):
        # Where time in a named post is asked for and the CV uses that name, a post named otherwise is another.
        is_strict = has("experience.full_rank", clause.text)
        possible = [
            job
            for job in possible
            if job in sure
            or (post & job.statement.terms.keys and not (is_strict and has("experience.partial", job.statement.text)))
        ] or possible
    if not possible:
        return []
    least, most = (months_covered([job.period for job in group]) for group in (sure, possible))
    needed = clause.limits[0].quantity.value * (12 if clause.unit == "year" else 1)
    is_enough = least.value >= needed
    counted, top = (sure, least.ends[-1]) if is_enough else (possible, most.ends[-1])
    if not is_enough and (loose := _undated_starts(evidence, jobs, today)):
        # Work that is dated in words not understood may have lasted from then until now.
        top = max(top, months_covered([*((day, today) for day in loose), *(job.period for job in possible)]).ends[-1])
    is_open = (not is_enough and len(sure) < len(possible)) or least.value < needed <= top
    total = Quantity(value=least.value if is_enough or is_open else top, unit="month", upto=top if is_open else None)
    spans = listed(lang, [f"{_month(job.period[0])} – {_month(job.period[1])}" for job in counted])
    key = "rules.experience" if is_enough or len(sure) == len(possible) else "rules.experience_unsure"
    working = tr(lang, key, spans=spans, total=show(total, lang))
    return [Reading(counted[0].statement, total, working=working, also=tuple(job.statement for job in counted[1:]))]


def _undated_starts(evidence: Evidence, jobs: list[_Job], today: Quantity) -> list[Quantity]:
    read = {statement for job in jobs for statement in (job.statement, *job.details)}
    return [
        day.quantity
        for statement in evidence.statements
        if statement not in read and statement.is_own and has("experience.joined", statement.text)
        if not has("experience.other_section", statement.place.heading)
        for day in find_dates(statement.text)
        if day.quantity.value < today.value
    ]


def _month(day: Quantity) -> str:
    digits = str(day.value)
    return digits[:4] if day.ends[-1] - day.value == 1130 else f"{digits[:4]}-{digits[4:6]}"


def _is_relevant(asked: Terms, text: str) -> bool:
    return not asked.atoms or (asked.share_in(terms(text)) >= _RELEVANT and asked.codes <= terms(text).codes)


def _jobs(evidence: Evidence, today: Quantity) -> list[_Job]:
    jobs: list[_Job] = []
    current: _Job | None = None
    for statement in (each for each in evidence.statements if each.is_own):
        section = statement.place.heading
        period = _period(statement.text, today)
        if has("experience.other_section", section) and not has("experience.section", section):
            current = None
        elif (
            period
            and current
            and has("experience.since", statement.text)
            and not has("experience.present", statement.text)
            and current.period[0].value <= period[0].ends[-1]
        ):
            current.details.append(statement)
        elif period:
            jobs.append(current := _Job(period, statement))
        elif statement.place.is_heading or statement.place.block.cells:
            current = None
        elif current and not has("judge.credential", statement.text):
            current.details.append(statement)
    return jobs


def _period(text: str, today: Quantity) -> Period | None:
    plain, dates = narrow(text), find_dates(text)
    for first, second in zip(dates, [*dates[1:], None], strict=False):
        if first.quantity.value > today.ends[-1] or has("judge.expiry", plain[: first.start]):
            continue
        if second and re.fullmatch(r"\s*(?:[-–—~至到;]+|to|until)\s*", plain[first.end : second.start]):
            return first.quantity, min(second.quantity, today, key=lambda day: day.value)
        since = find(
            "experience.since", plain[max(first.start - 8, 0) : first.start] + " " + plain[first.end : first.end + 2]
        )
        if pattern("experience.present").match(plain[first.end :].lstrip(" -–—~;")) or (
            since and not has("judge.credential", text)
        ):
            return first.quantity, today
    return None
