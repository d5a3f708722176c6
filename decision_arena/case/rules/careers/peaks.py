"""The largest budget, team or project that a candidate has had. Any one job may show it."""

import re
from decimal import Decimal

from decision_arena.case.mention import narrow
from decision_arena.case.rules.figures.matching import Reading
from decision_arena.case.rules.options.evidence import Cell, Evidence
from decision_arena.case.rules.papers.passages import parts
from decision_arena.case.rules.requirements.bounds import Amount, amounts, without_period
from decision_arena.case.rules.requirements.clauses import Clause
from decision_arena.case.rules.vocabulary import has, keys, pattern
from decision_arena.case.units import is_money


def is_about_a_peak(clause: Clause) -> bool:
    is_floor = clause.unit not in ("year", "month") and ">" in clause.limits[0].comparator
    return is_floor and has("peak.asked", clause.text) and not has("peak.now", clause.text)


def highest(clause: Clause, stated: list[Reading], evidence: Evidence) -> list[Reading]:
    """Smaller figures of the candidate's own are of other jobs. Another's figure still stands beside it."""
    limit = clause.limits[0].quantity
    stated = [each for each in stated if not (each.amount and has("peak.shared", each.amount.clause))]
    own = [r for r in stated if r.statement.is_own and r.quantity and r.quantity.unit == limit.unit]
    if is_money(limit.unit):
        sums = [
            Reading(statement, without_period(amount.quantity))
            for statement in evidence.statements
            for cell, amount in statement.figures
            if statement.is_own and without_period(amount.quantity).unit == limit.unit
            if amount.quantity.value >= limit.value and _is_in_their_charge(clause, cell, amount)
        ]
        own += sums[:1]
    elif has("peak.people", clause.text):
        own += [
            Reading(statement, limit.model_copy(update={"value": size}))
            for statement in evidence.statements
            for size in _teams(statement.text)
            if statement.is_own and (size >= limit.value or has("peak.largest", statement.text))
        ]
    best = sorted(own, key=lambda reading: reading.quantity.value if reading.quantity else 0)[-1:]
    return [*best, *(reading for reading in stated if reading not in own)]


def _teams(text: str) -> list[Decimal]:
    """How many people the candidate is said to have had under them."""
    pieces = (piece for piece in parts(text, "[；;。，]|, ") if not has("peak.shared", piece))
    said = (found[0] for piece in pieces for found in pattern("peak.team").finditer(narrow(piece)))
    counts = (
        re.sub(pattern("peak.count"), r"\g<0> people", words, count=1) if words.isascii() else words for words in said
    )
    return [each.quantity.value for words in counts for each in amounts(words)[-1:]]


def _is_in_their_charge(clause: Clause, cell: Cell, amount: Amount) -> bool:
    words = f"{cell.column} ; {amount.clause}"
    is_same_sum = any(has(key, clause.text) and has(key, words) for key in keys("sums"))
    is_shared = has("peak.shared", f"{cell.column} ; {cell.text}") or has("judge.loose_negation", words)
    is_in_all = has("peak.in_all", words) and not has("peak.in_all", clause.text)
    return is_same_sum and has("peak.asked", words) and not is_shared and not is_in_all
