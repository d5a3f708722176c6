"""Years of experience, summed from the jobs that are in the field asked for."""

from decimal import Decimal

from decision_arena.case.dates import months_covered
from decision_arena.case.rules.careers.counting import Counting
from decision_arena.case.rules.careers.fields import Field
from decision_arena.case.rules.careers.gaps import (
    loose_starts,
    may_go_further_back,
    undated_work,
    unexplained,
    years_in,
)
from decision_arena.case.rules.careers.jobs import Job, find_jobs, profile, told
from decision_arena.case.rules.careers.kinds import bare, field_words
from decision_arena.case.rules.careers.lengths import MONTHS_IN, months_in, served, timed_jobs
from decision_arena.case.rules.careers.vouching import Period, entries, undisputed, vouched_lengths
from decision_arena.case.rules.figures.matching import Reading
from decision_arena.case.rules.options.evidence import Evidence, Statement
from decision_arena.case.rules.papers.passages import parts
from decision_arena.case.rules.requirements.bounds import amounts
from decision_arena.case.rules.requirements.clauses import Clause
from decision_arena.case.rules.terms import terms
from decision_arena.case.rules.vocabulary import find, has, pattern, without
from decision_arena.case.units import plain, show
from decision_arena.domain.quantity import DATE, Quantity
from decision_arena.wording import Lang, listed, tr


def is_about_experience(clause: Clause, counting: Counting) -> bool:
    is_floor = clause.unit in ("year", "month") and ">" in clause.limits[0].comparator
    is_for_a_post = counting.is_for_a_post and not has("experience.not_a_career", clause.text)
    return is_floor and (is_for_a_post or has("figure.career", clause.text))


def read_experience(
    clause: Clause, evidence: Evidence, counting: Counting, today: Quantity, lang: Lang
) -> list[Reading]:
    """At least the jobs that are plainly in the field, and at most all that could be."""
    jobs = find_jobs(told(evidence))
    stated = [amount.quantity for amount in amounts(clause.wording.text) if amount.quantity.unit == DATE]
    today = stated[-1] if stated else counting.until or counting.around(today, [job.end or job.start for job in jobs])
    jobs = [job for job in jobs if job.start.value <= today.ends[-1]]
    field = Field(clause, counting.of(clause))
    needed = months_in(clause.limits[0].quantity)
    if not jobs:
        return _by_lengths(field, evidence, today, needed, lang) or _claimed(field, evidence)
    sure, possible = field.sort(jobs, profile(evidence, jobs))
    earliest, latest = _qualified_on(clause, counting, evidence)
    least = _months([_period(job, today) for job in sure], latest)
    if not latest and has("experience.after", clause.text):
        # Without the day of qualifying, no job is known to have come after it.
        least = Quantity(value=Decimal(0), unit="month")
    is_enough = least.value >= needed
    counted = list(dict.fromkeys([*sure, *possible]))
    top = max(least.ends[-1], _at_most(possible, jobs, field, evidence, today, earliest))
    oldest = min(jobs, key=lambda job: job.start.value)
    if top < needed and oldest in possible and not earliest and may_go_further_back(evidence, oldest, top):
        top = needed
    low, high, records = _by_the_records(sure, field, evidence, today, latest)
    within = [max(served(job, clause.text), default=_months([_period(job, today)], None).value) for job in sure]
    low = min(low, sum(within, Decimal(0))) if any(any(served(job, clause.text)) for job in sure) else low
    if clause.unit == "month":
        # Time at sea or on site is less than the dates that it lies between.
        claims = [each.quantity for each in _claimed(field, evidence) if each.quantity]
        low = min([low, *sorted(claim.value for claim in claims if claim.unit == "month")[-1:]])
    is_disputed = low < needed if is_enough else top < needed <= high
    if is_disputed:
        total = Quantity(value=min(low, least.value), unit="month", upto=max(top, high))
        key = "rules.experience_disputed" if set(records) - set(told(evidence)) else "rules.experience_unsure"
        working = tr(lang, key, spans=_listed(counted, today, lang), total=show(total, lang))
        first, *rest = dict.fromkeys([*(job.statement for job in counted), *records])
        return [Reading(first, total, working=working, also=tuple(rest))]
    is_sure = set(sure) == set(possible)
    is_open = (least.value < top and not is_sure) or least.ends[-1] < top < needed or least.value < needed <= top
    total = Quantity(value=least.value if is_enough or is_open else top, unit="month", upto=top if is_open else None)
    key = "rules.experience" if is_sure else "rules.experience_unsure"
    working = tr(lang, key, spans=_listed(counted, today, lang) or "–", total=show(total, lang))
    if latest and any(job.start.value < latest.value for job in counted):
        working = tr(lang, "rules.experience_after", counted=working, day=_month(latest))
    other = [job for job in jobs if job not in counted]
    if other:
        working = tr(lang, "rules.experience_other", counted=working, spans=_listed(other, today, lang))
    first, *rest = dict.fromkeys(job.statement for job in (*counted, *other, *([] if counted or other else jobs)))
    return [Reading(first, total, working=working, also=tuple(rest))]


def _qualified_on(clause: Clause, counting: Counting, evidence: Evidence) -> tuple[Quantity | None, Quantity | None]:
    """Where time counts only from some qualification, the first and the last date that the CV could mean for it."""
    after = find("experience.after", clause.text)
    if not after:
        return None, None
    kind = "experience.degree" if has("experience.degree", after[0]) else "judge.credential"
    named = terms(without("experience.unnamed", after[0])).keys
    # "Since qualifying" is in the trade itself, before any further certificate that the post needs.
    trade = terms(bare(field_words(clause)))
    own = [each.text for each in told(evidence) if has(kind, each.text) and trade.share_in(each.terms) == 1]
    named = named or (trade.keys if any(map(years_in, own)) else terms(" ; ".join(counting.credentials)).keys)
    codes = terms(after[0]).codes
    gained = [
        (len(named & terms(piece).keys) + 2 * is_entry, day)
        for statement in told(evidence)
        for piece in [statement.text] * bool(statement.question) or parts(statement.text, "[；;。]|，(?=\\d{4}年)")
        if (is_entry := has("experience.entered", piece) or bool(codes & terms(piece).codes)) or has(kind, piece)
        for day in years_in(pattern("judge.expiry").split(piece)[0])[:1]
        if is_entry or not find_jobs([statement])
    ]
    best = max((fit for fit, _ in gained), default=0)
    dates = sorted((day for fit, day in gained if fit == best), key=lambda day: day.value)
    return (dates[0] if best > 1 else None, dates[-1]) if best else (None, None)


def _months(periods: list[Period], since: Quantity | None) -> Quantity:
    if since:
        periods = [(max(start, since, key=lambda d: d.value), end) for start, end in periods if end.value > since.value]
    return months_covered(periods)


def _at_most(
    possible: list[Job], jobs: list[Job], field: Field, evidence: Evidence, today: Quantity, since: Quantity | None
) -> Decimal:
    # Work that is dated in words not understood may have lasted from then until now.
    loose = [(day, today) for day in loose_starts(evidence, jobs) if day.value < today.value]
    loose += unexplained(evidence, jobs, today)
    dated = _months([*loose, *(_period(job, today) for job in possible)], since).ends[-1]
    in_all = _months([_period(job, today) for job in jobs], None).value
    undated = [months for words, months in undated_work(evidence, in_all) if not field.is_another_trade(words)]
    return dated if since else dated + sum(undated)


def _by_the_records(
    sure: list[Job], field: Field, evidence: Evidence, today: Quantity, since: Quantity | None
) -> tuple[Decimal, Decimal, list[Statement]]:
    """The least and the most months, if others are believed before the candidate, and where they say so."""
    records = entries(evidence)
    checked = [undisputed(job, _period(job, today), records, field) for job in sure]
    low = _months([period for periods, _ in checked for period in periods], since).value
    shown = [e for e in records if field.is_shown_in(e.words) and not field.is_denied_in(e.words)]
    more = [(e.start, e.end or today) for e in shown if e.start and e.start.value < (e.end or today).value]
    high = _months([*more, *(_period(job, today) for job in sure)], since).value
    lengths = list(vouched_lengths(evidence, field))
    low = min([low, *sorted(most for _, _, most in lengths)[-1:]])
    high = max([high, *(least for _, least, _ in lengths)])
    cited = [e.statement for _, against in checked for e in against] or [e.statement for e in shown]
    return low, high, [*cited, *(statement for statement, _, _ in lengths)]


def _by_lengths(field: Field, evidence: Evidence, today: Quantity, needed: Decimal, lang: Lang) -> list[Reading]:
    lengths = timed_jobs(evidence, today)
    sure, possible = field.sort(list(lengths), [])
    if not sure and len(possible) in (0, len(lengths)):
        return []
    least = sum((lengths[job] for job in sure), Decimal(0))
    counted = sure if least >= needed else possible
    # "Three years" may be three years and some months.
    spare = sum(11 for job in counted if not lengths[job] % 12)
    undated = undated_work(evidence, sum(lengths.values(), Decimal(0)))
    earlier = [months for words, months in undated if not field.is_another_trade(words)]
    vouched = list(vouched_lengths(evidence, field))
    claims = [months_in(each.quantity) for each in _claimed(field, evidence) if each.quantity]
    top = max([sum((*(lengths[job] for job in counted), *earlier), Decimal(spare)), *claims, *(v[1] for v in vouched)])
    least = min([least, *sorted(most for _, _, most in vouched)[-1:]])
    is_open = least < needed and least < top and (needed <= top or counted != sure)
    total = Quantity(value=least, unit="month", upto=top if is_open else None)
    key = "rules.experience_unsure" if is_open else "rules.experience"
    working = tr(lang, key, spans=" + ".join(plain(lengths[job]) for job in counted), total=show(total, lang))
    first, *rest = dict.fromkeys([*(job.statement for job in counted), *(statement for statement, _, _ in vouched)])
    return [Reading(first, total, working=working, also=tuple(rest))]


def _claimed(field: Field, evidence: Evidence) -> list[Reading]:
    """With no dates to go by, a length that is given for the field itself."""
    needed = months_in(field.clause.limits[0].quantity)
    return [
        Reading(statement, amount.quantity)
        for statement in told(evidence)
        if any(amount.quantity.unit in MONTHS_IN for _, amount in statement.figures)
        for piece in parts(statement.text, "[，；;。]|, ")
        for amount in amounts(piece)
        if amount.quantity.unit in MONTHS_IN and field.asked.atoms
        if field.is_fully_in(piece) or (_is_plainly_in(field, piece) and months_in(amount.quantity) >= needed)
    ]


def _is_plainly_in(field: Field, words: str) -> bool:
    is_unreal = has("experience.hope", words) or has("judge.loose_negation", words)
    return field.is_shown_in(words) and not is_unreal and field.asked.share_in(field.shown(words)) > 0.55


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
