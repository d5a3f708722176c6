"""A case file from outside must hang together before it is evaluated."""

from collections import Counter
from collections.abc import Iterator
from decimal import Decimal

from decision_arena.case.dates import date_of
from decision_arena.case.formula import FormulaError, compute, names
from decision_arena.domain.case import CaseFile
from decision_arena.domain.quantity import DATE, Quantity
from decision_arena.errors import InputError

_MOST_DIGITS = 20


def check_sound(case: CaseFile, file: str) -> None:
    for key, place in _faults(case):
        raise InputError(f"workbook.{key}", file=file, place=place)


def _faults(case: CaseFile) -> Iterator[tuple[str, str]]:
    options, measures = [each.id for each in case.options], [each.id for each in case.measures]
    ids = Counter([*options, *measures, *(each.id for each in case.requirements)])
    yield from (("repeated_id", identifier) for identifier, times in ids.items() if times > 1)
    people, subjects = set(options), ids.keys() - options
    for at, fact in enumerate(case.facts):
        if not fact.superseded and (fact.option not in people or fact.subject not in subjects):
            yield "unknown_id", f"facts[{at}]"
        if fact.quantity and not _is_possible(fact.quantity):
            yield "impossible_figure", f"facts[{at}].quantity"
    for at, requirement in enumerate(case.requirements):
        if requirement.measure not in (None, *measures):
            yield "unknown_id", f"requirements[{at}].measure"
        if not all(_is_possible(limit.quantity) for limit in requirement.limits):
            yield "impossible_figure", f"requirements[{at}].limits"
    for at, term in enumerate(case.award.terms if case.award else []):
        if not _is_formula(term.formula, measures):
            yield "bad_formula", f"award.terms[{at}].formula"
        if not _is_possible(Quantity(value=term.weight)):
            yield "impossible_figure", f"award.terms[{at}].weight"
    if case.award and not 0 <= (case.award.decimals or 0) <= _MOST_DIGITS:
        yield "impossible_figure", "award.decimals"


def _is_possible(quantity: Quantity) -> bool:
    if any(abs(end.adjusted()) > 2 * _MOST_DIGITS or end.adjusted() >= _MOST_DIGITS for end in quantity.ends):
        return False
    try:
        return quantity.value <= quantity.ends[-1] and (quantity.unit != DATE or all(map(date_of, quantity.ends)))
    except (ValueError, OverflowError):
        return False


def _is_formula(formula: str, measures: list[str]) -> bool:
    """Tried on a field of two, with values so odd that a sound formula does not divide by zero."""
    field = [{measure: Decimal(n + 1).sqrt() + extra for n, measure in enumerate(measures)} for extra in (3, 7)]
    try:
        compute(formula, field[0], field)
    except FormulaError:
        return False
    return names(formula) <= set(measures)
