"""A figure that an option's papers say has changed: of "raised from X to Y", only Y stands."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise

from decision_arena.case.rules.figures.accounts import kind_of
from decision_arena.case.rules.figures.matching import ENOUGH, Reading
from decision_arena.case.rules.options.evidence import Evidence, Statement
from decision_arena.case.rules.requirements.bounds import Amount
from decision_arena.case.rules.requirements.changes import is_same
from decision_arena.case.rules.requirements.clauses import Clause
from decision_arena.case.rules.terms import terms
from decision_arena.case.rules.vocabulary import has, is_only
from decision_arena.case.units import dimension
from decision_arena.domain.quantity import DATE, Quantity
from decision_arena.wording import Lang, tr

_SAME_SUBJECT = 0.45


def as_revised(
    clause: Clause, readings: list[Reading], evidence: Evidence, today: Quantity, lang: Lang
) -> list[Reading]:
    """The old figure gives way wherever it is stated. Until the change has been made, both stand."""
    working = tr(lang, "rules.outranked_by_clarification")
    related = evidence.about(clause.terms.keys) if _tells_of_change(evidence) else []
    for statement in dict.fromkeys([*(each.statement for each in readings), *related]):
        for told, old, new in _steps(statement):
            own = [each for each in readings if each.statement is statement and each.amount in told]
            others = [each for each in readings if each not in own]
            outdated = [each for each in others if each.quantity and is_same(each.quantity, old)]
            is_named = clause.terms.share_in(terms(f"{statement.question} ; {told[0].near}")) >= _SAME_SUBJECT
            if not (own or (outdated and is_named)) or has("revision.on_request", told[0].clause):
                continue
            before, after = (replace(own[0] if own else Reading(statement), quantity=each) for each in (old, new))
            if _is_to_come(statement, today) or any(e.amount and e.quantity != e.amount.quantity for e in own):
                readings = [*others, before, after]
            else:
                readings = [replace(e, superseded=True, working=working) if e in outdated else e for e in others]
                readings.append(after)
    changed = [each for each in readings if _is_the_new_figure(each, today)]
    if len({each.quantity for each in changed}) != 1:
        return readings
    # "Reduced to Y" leaves the old figure unsaid. A measurement is not undone by it.
    kept = [each for each in readings if each.quantity == changed[0].quantity or kind_of(each.statement) == "test"]
    return [each if each in kept else replace(each, superseded=True, working=working) for each in readings]


def _is_the_new_figure(reading: Reading, today: Quantity) -> bool:
    amount = reading.amount
    if not amount or reading.score < ENOUGH or not has("revision.now", amount.before):
        return False
    return not (has("revision.on_request", reading.statement.text) or _is_to_come(reading.statement, today))


@lru_cache(maxsize=16)
def _tells_of_change(evidence: Evidence) -> bool:
    return any(next(_steps(statement), None) for statement in evidence.statements)


def _steps(statement: Statement) -> Iterator[tuple[tuple[Amount, ...], Quantity, Quantity]]:
    """The amounts that tell of a change, with the figure before it and the figure after."""
    for _, amount in statement.figures:
        quantity = amount.quantity
        if quantity.upto is not None and quantity.unit != DATE and has("revision.moved_from", amount.before):
            low, high = (Quantity(value=end, unit=quantity.unit) for end in (quantity.value, quantity.upto))
            yield ((amount,), high, low) if has("revision.down", amount.before) else ((amount,), low, high)
    for (cell, old), (beside, new) in pairwise(statement.figures):
        between = cell.text[old.mention.end : new.mention.start]
        is_moved = has("revision.moved_from", old.before) and is_only("revision.to", between)
        is_moved = is_moved or (has("revision.from", old.before) and is_only("revision.changed_to", between))
        was = old.quantity if old.quantity.unit else old.quantity.model_copy(update={"unit": new.quantity.unit})
        if cell is beside and is_moved and dimension(was.unit) == dimension(new.quantity.unit):
            yield (old, new), was, new.quantity


def _is_to_come(statement: Statement, today: Quantity) -> bool:
    starts = [a.quantity for _, a in statement.figures if a.quantity.unit == DATE and has("revision.start", a.before)]
    return has("revision.planned", statement.text) or any(day.value > today.ends[-1] for day in starts)
