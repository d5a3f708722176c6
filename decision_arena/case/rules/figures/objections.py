"""The last check on a figure. It asks for little likeness, since all that it can do is leave a requirement open."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from decision_arena.case.rules.figures.accounts import is_hearsay, kind_of
from decision_arena.case.rules.figures.comparable import comparable, figures_for
from decision_arena.case.rules.figures.contrasts import COMMON_KINDS, is_contrasted
from decision_arena.case.rules.figures.matching import (
    ENOUGH,
    Reading,
    contenders,
    fit,
    is_a_total,
    is_within,
    qualified_otherwise,
    specific,
    whole_of,
)
from decision_arena.case.rules.figures.offered import is_not_on_offer
from decision_arena.case.rules.figures.periods import SUPPLY, purposes_asked
from decision_arena.case.rules.figures.siblings import is_this_time
from decision_arena.case.rules.figures.sizes import status
from decision_arena.case.rules.options.evidence import Cell, Evidence
from decision_arena.case.rules.requirements.clauses import Clause
from decision_arena.case.rules.terms import terms
from decision_arena.case.rules.vocabulary import has
from decision_arena.case.units import dimension
from decision_arena.domain.quantity import DATE
from decision_arena.wording import Lang, tr

_REACH = 3
"""How many times larger or smaller than the limit a figure may be, and still object."""
_AS_GOOD = 0.25
_TERSE = 16
_TOO_GOOD = 8
_A_PARTS_WEIGHT = 20
"""This many times off, a weight is that of a part, or of something that carries the whole."""
_BINDING = ("contract", "final")


def with_objections(
    clause: Clause, readings: list[Reading], evidence: Evidence, rivals: Sequence[Clause], lang: Lang
) -> list[Reading]:
    standing = [reading for reading in readings if not reading.superseded]
    verdicts = {status(clause, reading.quantity) for reading in standing}
    if clause.force != "gate" or verdicts not in ({"met"}, {"not_met"}) or not all(r.amount for r in standing):
        return readings
    is_passed = verdicts == {"met"}
    if all((_is_too_good if is_passed else _is_a_guess)(clause, reading) for reading in standing):
        return [reading for reading in readings if reading not in standing]
    old = {reading.quantity for reading in readings if reading.superseded}
    objects = _lies_beside if is_passed else _is_on_record
    objections = [
        replace(other, working=tr(lang, "rules.objection"))
        for other in _going_the_other_way(clause, evidence, rivals, "not_met" if is_passed else "met", lang)
        if all(objects(clause, other, reading) for reading in standing) and not (is_passed and other.quantity in old)
    ][:1]
    restored = {(each.statement, each.quantity) for each in objections}
    return [*(each for each in readings if (each.statement, each.quantity) not in restored), *objections]


def _is_a_guess(clause: Clause, failure: Reading) -> bool:
    """Offers miss by a little. Far off, and with only its unit in common, a figure is about something else."""
    is_worded = bool(clause.terms.keys & failure.statement.terms.keys) or bool(purposes_asked(clause))
    is_near = bool(failure.quantity and is_within(clause, failure.quantity, _REACH))
    return failure.score <= ENOUGH and bool(clause.terms.atoms) and not (is_worded or is_near)


def _is_too_good(clause: Clause, success: Reading) -> bool:
    """Three hours against sixty days to deliver is the time for something else, unless it is plainly for that."""
    if success.quantity and dimension(clause.unit) == "mass" and "<weight>" in clause.terms.keys:
        return not is_within(clause, success.quantity, _A_PARTS_WEIGHT)
    if purposes_asked(clause) != SUPPLY or not success.quantity or not success.amount:
        return False
    if clause.unit == DATE:
        return has("judge.credential", success.statement.text) and not has("judge.credential", clause.text)
    said = success.statement
    is_plain = bool(said.question) or has("figure.from_order", said.text) or len(said.text) <= _TERSE
    return not (is_plain or is_within(clause, success.quantity, _TOO_GOOD))


def _going_the_other_way(
    clause: Clause, evidence: Evidence, rivals: Sequence[Clause], verdict: str, lang: Lang
) -> Iterator[Reading]:
    for statement in evidence.in_kind_of(clause.unit):
        for cell, amount in figures_for(clause, statement):
            same = comparable(clause, cell, amount, lang)
            if not same or status(clause, same[0]) != verdict or not is_within(clause, same[0], _REACH):
                continue
            score = fit(clause, statement, cell, amount)
            is_claimed = any(fit(rival, statement, cell, amount) > score for rival in contenders(rivals, statement))
            is_other = is_contrasted(clause, f"{amount.near} ; {cell.label}")
            if not (is_claimed or is_other or is_not_on_offer(clause, cell, amount, statement)):
                yield Reading(statement, same[0], score=score, amount=amount)


def _is_on_record(clause: Clause, other: Reading, failure: Reading) -> bool:
    """Words of the buyer's, such as the note of a second trial. A row must be a trial's, and fit as well."""
    said = other.statement
    if said is failure.statement:
        is_apart = _cell_of(clause, failure) not in (None, _cell_of(clause, other))
        return is_apart and other.score >= failure.score - _AS_GOOD / 2
    is_sellers = said.source.kind == "offer" or kind_of(said) == "claim" or is_hearsay(other)
    theirs, ours = (clause.terms.share_in(each.terms) for each in (said, failure.statement))
    # A contract has many periods, and only a clause of it with more of the limit's words speaks against one.
    is_outranked = kind_of(failure.statement) in _BINDING and not (kind_of(said) in _BINDING and theirs > ours)
    is_on_it = other.score > 0 or bool(other.amount and terms(other.amount.near).concepts <= clause.terms.concepts)
    if said.place.block.cells:
        is_on_it = said.source is not failure.statement.source and kind_of(said) == "test" and theirs >= ours
    return is_on_it and not (is_sellers or is_outranked)


def _lies_beside(clause: Clause, other: Reading, success: Reading) -> bool:
    """In the same row or paragraph. Times, sums and counts are many, so those need some of the limit's words too."""
    assert other.amount and success.amount
    said = other.statement
    is_a_part = is_a_total(success.amount) or has("figure.singled_out", other.amount.before)
    if said.place is not success.statement.place or is_a_part or is_this_time(clause, success, other):
        return False
    if said is success.statement:
        is_as_good = other.score >= success.score - _AS_GOOD and not _held(clause, success) > _held(clause, other)
        return is_as_good or _is_in_as_good_a_column(clause, other, success)
    return dimension(clause.unit) not in COMMON_KINDS and not qualified_otherwise(clause, said, other.amount.near)


def _held(clause: Clause, reading: Reading) -> frozenset[str]:
    assert reading.amount
    return terms(f"{reading.amount.opening} ; {reading.amount.near}").keys & specific(clause).keys


def _is_in_as_good_a_column(clause: Clause, other: Reading, success: Reading) -> bool:
    """Two cells of a row give the same thing for two cases, and no heading has more of the limit's words."""
    theirs, ours = _cell_of(clause, other), _cell_of(clause, success)
    if not (theirs and ours) or theirs is ours or not other.amount or terms(other.amount.near).atoms:
        return False
    return terms(ours.column).keys & whole_of(clause).keys <= terms(theirs.column).keys


def _cell_of(clause: Clause, reading: Reading) -> Cell | None:
    return next((cell for cell, amount in figures_for(clause, reading.statement) if amount == reading.amount), None)
