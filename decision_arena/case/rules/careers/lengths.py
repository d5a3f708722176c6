"""Jobs that a CV gives by their length, with no dates."""

import re
from collections.abc import Iterator
from decimal import Decimal

from decision_arena.case.dates import find_dates
from decision_arena.case.mention import narrow
from decision_arena.case.rules.careers.jobs import Job, is_work, told
from decision_arena.case.rules.options.evidence import Evidence, Statement
from decision_arena.case.rules.requirements.bounds import Amount, amounts
from decision_arena.case.rules.terms import terms
from decision_arena.case.rules.vocabulary import has
from decision_arena.domain.quantity import Quantity

MONTHS_IN = {"year": 12, "month": 1}


def timed_jobs(evidence: Evidence, today: Quantity) -> dict[Job, Decimal]:
    """With the months of each. Only a list is read, since prose may tell of the same years twice."""
    found = {}
    for statement in told(evidence):
        if has("experience.other_section", statement.place.heading) or find_dates(statement.answer):
            continue
        lengths = [amount for _, amount in statement.figures if amount.quantity.unit in MONTHS_IN]
        title = _title(statement, lengths[0]) if len(lengths) == 1 and not lengths[0].comparator else ""
        is_post = any(has("experience.post_word", piece) for piece in re.split("[;,，]", title))
        if is_post and is_work(title, title) and not has("start.word", statement.text):
            found[Job(statement, title, today, None)] = months_in(lengths[0].quantity)
    return found


def _title(statement: Statement, length: Amount) -> str:
    """The words before a length that has a cell to itself, or closes a line after a comma or in brackets."""
    before, _, after = narrow(statement.text).partition(narrow(length.mention.text))
    is_set_off = re.search(r"[(,，;:–—-]\s*$", before) and not re.match(r" ?\w", after)
    if not is_set_off or has("experience.length", before) or has("experience.summary", before):
        return ""
    return f"{before.rstrip(' (,，;:–—-')} ; {re.sub(r'[0-9()]', '', after)}"


def months_in(length: Quantity) -> Decimal:
    return length.value * MONTHS_IN[length.unit]


def served(job: Job, asked: str) -> Iterator[Decimal]:
    """The months that count within a job's dates, where it gives them in the requirement's terms: "19 at sea"."""
    setting = next((amount.after for amount in amounts(asked) if amount.quantity.unit in MONTHS_IN), "")
    wanted = terms(setting).atoms[:1]
    for cell, amount in job.statement.figures:
        given = terms(amount.after).atoms[:1] or terms(cell.column).atoms[:1]
        if amount.quantity.unit in MONTHS_IN and wanted and given and wanted[0].keys & given[0].keys:
            yield months_in(amount.quantity) + MONTHS_IN[amount.quantity.unit] - 1
