"""Years of experience, summed from the jobs that are in the field asked for."""

from decision_arena.case.dates import months_covered
from decision_arena.case.rules.bounds import amounts
from decision_arena.case.rules.careers import Job, find_jobs, loose_starts, told, undated_work
from decision_arena.case.rules.clauses import Clause
from decision_arena.case.rules.counting import Counting
from decision_arena.case.rules.evidence import Evidence
from decision_arena.case.rules.fields import Field
from decision_arena.case.rules.figures import Reading
from decision_arena.case.rules.passages import parts
from decision_arena.case.rules.vocabulary import has
from decision_arena.case.units import show
from decision_arena.domain.quantity import DATE, Quantity
from decision_arena.wording import Lang, listed, tr

Period = tuple[Quantity, Quantity]


def is_about_experience(clause: Clause) -> bool:
    is_floor = clause.unit in ("year", "month") and ">" in clause.limits[0].comparator
    return is_floor and not has("concepts.warranty", clause.text)


def read_experience(
    clause: Clause, evidence: Evidence, counting: Counting, today: Quantity, lang: Lang
) -> list[Reading]:
    """At least the jobs that are plainly in the field, and at most all that could be."""
    jobs = find_jobs(evidence)
    stated = [amount.quantity for amount in amounts(clause.wording.text) if amount.quantity.unit == DATE]
    today = stated[-1] if stated else counting.until or counting.around(today, [job.end or job.start for job in jobs])
    jobs = [job for job in jobs if job.start.value <= today.ends[-1]]
    field = Field(clause, counting)
    if not jobs:
        return _claimed(field, evidence)
    sure, possible = field.sort(jobs)
    least, most = (months_covered([_period(job, today) for job in group]) for group in (sure, possible))
    needed = clause.limits[0].quantity.value * (12 if clause.unit == "year" else 1)
    is_enough = least.value >= needed
    counted, top = (sure, least.ends[-1]) if is_enough else (possible, most.ends[-1])
    if not is_enough and (loose := [day for day in loose_starts(evidence, jobs) if day.value < today.value]):
        # Work that is dated in words not understood may have lasted from then until now.
        top = months_covered([*((day, today) for day in loose), *(_period(job, today) for job in possible)]).ends[-1]
    if not is_enough:
        top += sum(months for words, months in undated_work(evidence) if not field.is_another_trade(words))
    is_open = (not is_enough and sure != possible) or least.value < needed <= top
    total = Quantity(value=least.value if is_enough or is_open else top, unit="month", upto=top if is_open else None)
    key = "rules.experience" if is_enough or sure == possible else "rules.experience_unsure"
    working = tr(lang, key, spans=_listed(counted, today, lang) or "–", total=show(total, lang))
    other = [] if is_enough else [job for job in jobs if job not in possible]
    if other:
        working = tr(lang, "rules.experience_other", counted=working, spans=_listed(other, today, lang))
    first, *rest = dict.fromkeys(job.statement for job in (*counted, *other))
    return [Reading(first, total, working=working, also=tuple(rest))]


def _claimed(field: Field, evidence: Evidence) -> list[Reading]:
    """With no dates to go by, a length that is given for the field itself."""
    return [
        Reading(statement, amount.quantity)
        for statement in told(evidence)
        for piece in parts(statement.text, "[，；;。]|, ")
        for amount in amounts(piece)
        if amount.quantity.unit in ("year", "month") and field.asked.atoms and field.is_fully_in(piece)
    ]


def _period(job: Job, today: Quantity) -> Period:
    if job.end is None or job.end.value > today.ends[-1]:
        return job.start, today
    if job.end.ends[-1] <= today.value:
        return job.start, job.end
    first, last = min(job.end.value, today.value), min(job.end.ends[-1], today.ends[-1])
    return job.start, Quantity(value=first, unit=DATE, upto=last if last > first else None)


def _listed(jobs: list[Job], today: Quantity, lang: Lang) -> str:
    return listed(lang, [" – ".join(map(_month, _period(job, today))) for job in jobs])


def _month(day: Quantity) -> str:
    digits = str(day.value)
    return digits[:4] if day.ends[-1] - day.value == 1130 else f"{digits[:4]}-{digits[4:6]}"
