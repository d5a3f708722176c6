"""A time to deliver that is given as its stages, in one sentence or down a table."""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

from decision_arena.case.rules.figures.matching import Reading
from decision_arena.case.rules.figures.offered import is_not_on_offer
from decision_arena.case.rules.figures.periods import SUPPLY, is_a_later_step, purposes_asked, purposes_given
from decision_arena.case.rules.options.evidence import Evidence, Statement
from decision_arena.case.rules.requirements.bounds import Amount
from decision_arena.case.rules.requirements.clauses import Clause
from decision_arena.case.rules.vocabulary import has
from decision_arena.case.units import convert, dimension, show
from decision_arena.domain.quantity import Quantity
from decision_arena.wording import Lang


@dataclass(frozen=True)
class _Stage:
    statement: Statement
    amount: Amount
    words: str
    span: Quantity
    """In the limit's unit."""


def with_stages_added(clause: Clause, stated: list[Reading], evidence: Evidence, lang: Lang) -> list[Reading]:
    """No stage answers by itself. Their sum does, unless the whole is stated too."""
    if dimension(clause.unit) != "time" or purposes_asked(clause) != SUPPLY:
        return stated
    for stages in _groups(clause, evidence):
        if whole := _whole(stages):
            found = [Reading(whole.statement, whole.amount.quantity)]
        elif _is_chain(clause, stages):
            found = [_added(clause, stages, lang)]
        else:
            continue
        stated = [reading for reading in stated if all(reading.amount is not each.amount for each in stages)]
        is_said_elsewhere = any(r.statement.source is stages[0].statement.source and r.amount for r in stated)
        # Stages may overlap, and where the paper gives a total of its own they evidently do.
        stated += [] if is_said_elsewhere and not whole else found
    return stated


def _groups(clause: Clause, evidence: Evidence) -> Iterator[list[_Stage]]:
    groups: dict[object, list[_Stage]] = {}
    for statement in evidence.in_kind_of(clause.unit):
        block = statement.place.block
        for cell, amount in statement.figures:
            span = convert(amount.quantity, clause.unit) if amount.quantity.unit and not amount.is_window else None
            if span and purposes_given(cell, amount) <= SUPPLY and not is_not_on_offer(clause, cell, amount):
                key = (statement.source, block.table, cell.column) if block.cells else statement
                groups.setdefault(key, []).append(_Stage(statement, amount, f"{amount.near} ; {cell.row}", span))
    return (stages for stages in groups.values() if stages[1:])


def _whole(stages: list[_Stage]) -> _Stage | None:
    """The first or last period, where it is the sum of the others."""
    if len(stages) < 3 or not any(has("figure.stage", each.words) for each in stages):
        return None
    total = sum(each.span.value for each in stages)
    return next((each for each in (stages[-1], stages[0]) if 2 * each.span.value == total), None)


def _is_chain(clause: Clause, stages: list[_Stage]) -> bool:
    first, *rest = stages
    if any(has("figure.whole", each.words) or has("caveat.part_of", each.statement.text) for each in stages):
        return False
    if any(has("figure.from_order", each.words) or has("figure.running", each.statement.text) for each in rest):
        return False
    if all(is_a_later_step(clause, each.amount) or has("figure.further", each.words) for each in rest):
        return has("figure.stage", first.words) and all(has("figure.stage", each.words) for each in rest)
    is_made = any(has("figure.making", each.words) for each in stages[:-1])
    return is_made and all(has("figure.stage", each.words) for each in stages)


def _added(clause: Clause, stages: list[_Stage], lang: Lang) -> Reading:
    """A stage that the limit may not cover, or that may run beside another, makes the sum a range."""
    asked = f"{clause.wording.label} ; {clause.text}"
    sure = stages
    if not has("figure.working", asked):
        sure = [each for each in stages if not has("figure.working", each.words)] or stages[:1]
        stages = sure if has("figure.arrival_only", asked) else stages
    least, most = (sum((each.span.ends[end] for each in group), Decimal(0)) for group, end in ((sure, 0), (stages, -1)))
    sizes = [each.span.value for each in stages]
    # Figures that only grow down a table may each be counted from the start.
    could_be_running = stages[0].statement.place.block.cells and sizes == sorted(sizes)
    if could_be_running or any(has("figure.in_parallel", each.statement.text) for each in stages):
        least = max(each.span.value for each in sure)
    total = Quantity(value=least, unit=clause.unit, upto=most if most > least else None)
    working = f"{' + '.join(show(each.amount.quantity, lang) for each in stages)} = {show(total, lang)}"
    return Reading(stages[0].statement, total, working=working, also=tuple(each.statement for each in stages[1:]))
