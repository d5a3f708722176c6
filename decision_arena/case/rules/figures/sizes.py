"""How a figure stands to a limit: within it or not, and of its size or far off."""

from decision_arena.case.matrix import within
from decision_arena.case.rules.figures.matching import (
    Reading,
)
from decision_arena.case.rules.requirements.bounds import without_period
from decision_arena.case.rules.requirements.clauses import Clause
from decision_arena.case.units import convert, dimension
from decision_arena.domain.quantity import DATE, Quantity

_ALIKE = 6
"""Figures more than this many times apart measure different things, as a warranty and a call-out time do."""
_FAR = 20
"""A figure this many times off is taken for another measure, unless it fits as `_SURE`ly or, to pass, as `_LIKELY`."""
_SURE, _LIKELY = 1.2, 0.7
_FAR_ABOVE, _WELL = 10, 0.8
"""Nobody offers ten times the least that is asked, so such a figure must fit well to pass."""


def status(clause: Clause, quantity: Quantity | None) -> str:
    results = {within(quantity, limit) for limit in clause.limits} if quantity else set()
    return "not_met" if "not_met" in results else "met" if results == {"met"} else "unknown"


def is_alike(clause: Clause, quantity: Quantity) -> bool:
    """Of the limit's kind and of about its size."""
    converted = convert(without_period(quantity), clause.unit) if clause.limits else None
    if converted is None or bool(quantity.unit) != bool(clause.unit):
        return False
    limit = abs(clause.limits[0].quantity.value)
    return clause.unit == DATE or limit / _ALIKE <= abs(converted.value) <= limit * _ALIKE


def is_far(clause: Clause, reading: Reading) -> bool:
    """So far from the limit that it is more likely another measure, such as a year's use against a day's."""
    sure, far = _SURE, _FAR
    if status(clause, reading.quantity) != "not_met":
        sure = _LIKELY * (dimension(clause.unit) == "time")
        sure, far = (_WELL, _FAR_ABOVE) if ">" in clause.limits[0].comparator else (sure, far)
    if not reading.quantity or not reading.amount or reading.score >= sure:
        return False
    converted, limit = convert(reading.quantity, clause.unit), abs(clause.limits[0].quantity.value)
    return bool(converted and limit and converted.value and not limit / far < abs(converted.value) < limit * far)
