"""Figures that are on the limit's subject, and still do not settle it."""

import re
from decimal import Decimal

from decision_arena.case.dates import date_of
from decision_arena.case.mention import narrow
from decision_arena.case.rules.figures.contrasts import COMMON_KINDS
from decision_arena.case.rules.figures.matching import Reading
from decision_arena.case.rules.figures.periods import SUPPLY, purposes_asked
from decision_arena.case.rules.figures.sizes import status
from decision_arena.case.rules.requirements.clauses import Clause
from decision_arena.case.rules.terms import terms
from decision_arena.case.rules.vocabulary import find, has
from decision_arena.case.units import dimension
from decision_arena.domain.quantity import Quantity

_PAIR = re.compile(r"([一-鿿]{2})[与和及加]([一-鿿]{2})|(\w+) (?:and|plus) (?:the |its )?(\w+)")
_TOLERANCE = re.compile(r"[ (,]*(?:±|\+/-) ?(\d+(?:\.\d+)?) ?(%?)")
_IS_A_TOLERANCE = re.compile(r"\d ?[^\s\d,;]{0,3}[ (]*(?:±|\+/-) ?$")
_ADDING_UP = ("energy", "power", "volume", "storage")


def is_unproven(clause: Clause, reading: Reading) -> bool:
    if not reading.amount or reading.amount.is_money:
        return False
    if status(clause, reading.quantity) == "met" and (_starts_later(clause, reading) or _is_unladen(clause, reading)):
        return True
    return _is_one_of_a_sum(clause, reading) or _is_within_tolerance(clause, reading)


def is_out_of_date(clause: Clause, reading: Reading, today: Quantity) -> bool:
    """A row for an earlier year is not the current figure."""
    years = re.findall(r"(?<!\d)20\d\d(?!\d)", reading.statement.question)
    is_current = has("figure.current", clause.subject) and not any(year in clause.text for year in years)
    return bool(years) and is_current and int(max(years)) < date_of(today.value).year


def _starts_later(clause: Clause, reading: Reading) -> bool:
    """Weeks from the approval of drawings are more weeks from the order."""
    is_from_order = purposes_asked(clause) == SUPPLY and has("figure.from_order", clause.text)
    if not is_from_order or not reading.amount or has("figure.approval", clause.text):
        return False
    return has("figure.approval", reading.statement.text) and not has("figure.from_order", reading.amount.near)


def _is_unladen(clause: Clause, reading: Reading) -> bool:
    """A seller's plain "throughput" is the best one, and not that with encryption on."""
    own, burden = reading.statement, find("figure.burden", clause.text)
    if not burden or dimension(clause.unit) in COMMON_KINDS or ">" not in clause.limits[0].comparator:
        return False
    said = " ; ".join([own.place.heading, own.place.block.text, *(cell.label for cell in own.cells)])
    is_given = has("figure.burden", said) or terms(burden[0]).keys & terms(said).keys
    return own.is_own and not is_given and not own.ref == clause.wording.ref != ""


def _is_one_of_a_sum(clause: Clause, reading: Reading) -> bool:
    """One of two things that are limited together, or one of "two, each of 60 kWh"."""
    assert reading.amount
    said, kind = f"{reading.statement.question} ; {reading.amount.near}".lower(), dimension(clause.unit)
    # A part that is too large already, or enough by itself, does settle it.
    is_under = ("<" in clause.limits[0].comparator) == (status(clause, reading.quantity) == "met")
    if not (is_under or kind == "share") or has("figure.together", said) or has("figure.in_sum", said):
        return False
    is_summed = has("figure.together", clause.text)
    if is_summed and (pair := _PAIR.search(clause.text.lower())):
        return sum(name[:5] in said for name in pair.groups() if name) == 1
    is_additive = is_summed or kind in _ADDING_UP or has("figure.summed", clause.subject)
    is_apiece = has("figure.each", said) and not has("figure.each", f"{clause.wording.label} ; {clause.text}")
    return is_under and is_additive and is_apiece and has("figure.a_few", reading.statement.answer)


def _is_within_tolerance(clause: Clause, reading: Reading) -> bool:
    """102 kW ± 5% may be under 100 kW, and the 10 of "795 ± 10 mm" is no width."""
    assert reading.amount
    if "±" in clause.text or has("figure.precision", clause.text):
        return False
    before, _, after = narrow(reading.statement.answer).partition(narrow(reading.amount.mention.text))
    if not (found := _TOLERANCE.match(after)):
        return bool(_IS_A_TOLERANCE.search(before))
    nominal = reading.amount.quantity
    play = Decimal(found[1]) * (abs(nominal.value) / 100 if found[2] and nominal.unit != "%" else 1)
    ends = (Quantity(value=nominal.value + by, unit=nominal.unit) for by in (-play, play))
    return len({status(clause, end) for end in ends}) > 1
