"""Figures that are on the limit's subject, and still do not settle it."""

import re
from decimal import Decimal

from decision_arena.case.dates import date_of
from decision_arena.case.mention import narrow
from decision_arena.case.rules.figures.comparable import figures_for
from decision_arena.case.rules.figures.contrasts import COMMON_KINDS
from decision_arena.case.rules.figures.matching import Reading, whole_of
from decision_arena.case.rules.figures.periods import SUPPLY, purposes_asked
from decision_arena.case.rules.figures.sizes import status
from decision_arena.case.rules.requirements.bounds import amounts
from decision_arena.case.rules.requirements.clauses import Clause
from decision_arena.case.rules.terms import terms
from decision_arena.case.rules.vocabulary import find, has, without
from decision_arena.case.units import convert, dimension
from decision_arena.domain.quantity import DATE, Quantity

_PAIR = re.compile(r"([一-鿿]{2})[与和及加]([一-鿿]{2})|(\w+) (?:and|plus) (?:the |its )?(\w+)")
_YEAR = re.compile(r"(?<![\d:-])20[12]\d(?!\d)")
_SIGN = re.compile(r"±|\+/-")
_TOLERANCE = re.compile(r"[ (,]*(?:±|\+/-) ?(\d+(?:\.\d+)?) ?(%?)")
_IS_A_TOLERANCE = re.compile(r"\d ?[^\s\d,;]{0,3}[ (]*(?:±|\+/-) ?$")
_ADDING_UP = ("energy", "power", "volume", "storage")


def is_unproven(clause: Clause, reading: Reading) -> bool:
    if not reading.amount or reading.amount.is_money:
        return False
    flattering = (_starts_later, _is_unladen, _is_for_a_subgroup, _strays_further)
    if status(clause, reading.quantity) == "met" and any(flatters(clause, reading) for flatters in flattering):
        return True
    return _is_one_of_a_sum(clause, reading) or _is_within_tolerance(clause, reading)


def is_out_of_date(clause: Clause, reading: Reading, today: Quantity) -> bool:
    """A figure for an earlier year is not the current one, nor that for the year which the limit names."""
    if not reading.amount or reading.amount.is_money or dimension(clause.unit) in ("time", DATE):
        return False
    said = _label(clause, reading)
    asked, given = (_YEAR.findall(text) for text in (clause.text, f"{said} ; {reading.amount.clause}"))
    if asked:
        return bool(given) and max(given) < min(asked)
    is_old = int(max(given)) < date_of(today.value).year if given else has("figure.last_year", said)
    return is_old and has("figure.current", clause.subject)


def _label(clause: Clause, reading: Reading) -> str:
    figures = figures_for(clause, reading.statement)
    return " ; ".join(f"{each.near} ; {cell.label}" for cell, each in figures if each == reading.amount)


def _is_for_a_subgroup(clause: Clause, reading: Reading) -> bool:
    """The rate for typed forms is not the rate over all forms."""
    if clause.unit != "%" or not has("figure.all_over", clause.subject):
        return False
    said = _label(clause, reading)
    words, asked = terms(without("figure.generic", without("figure.neutral", said))), whole_of(clause)
    is_narrowed = words.weight * (1 - words.share_in(asked)) >= 1
    return is_narrowed and not has("figure.all_over", said) and not has("figure.together", said)


def _starts_later(clause: Clause, reading: Reading) -> bool:
    """Weeks from the approval of drawings are more weeks from the order."""
    is_from_order = purposes_asked(clause) == SUPPLY and has("figure.from_order", clause.text)
    if not is_from_order or not reading.amount or has("figure.approval", clause.text):
        return False
    return has("figure.approval", reading.statement.place.block.text) and not has(
        "figure.from_order", reading.amount.near
    )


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
    if _SIGN.search(clause.text) or has("figure.precision", clause.text):
        return False
    before, _, after = narrow(reading.statement.answer).partition(narrow(reading.amount.mention.text))
    if not (found := _TOLERANCE.match(after)):
        return bool(_IS_A_TOLERANCE.search(before))
    nominal = reading.amount.quantity
    play = Decimal(found[1]) * (abs(nominal.value) / 100 if found[2] and nominal.unit != "%" else 1)
    ends = (Quantity(value=nominal.value + by, unit=nominal.unit) for by in (-play, play))
    return len({status(clause, end) for end in ends}) > 1


def _strays_further(clause: Clause, reading: Reading) -> bool:
    """A limit of ±2 holds below zero too, and for the 3 of "1 ± 3"."""
    limit = clause.limits[0]
    if not reading.quantity or clause.limits[1:] or "<" not in limit.comparator or not _SIGN.search(clause.text):
        return False
    near = [each.quantity for each in amounts(reading.amount.clause)] if reading.amount else []
    sizes = [same.value for each in (reading.quantity, *near) if (same := convert(each, clause.unit))]
    is_signed = bool(reading.amount and _TOLERANCE.match(reading.amount.following))
    return any(abs(size) > limit.quantity.value for size in sizes if size < 0 or is_signed)
