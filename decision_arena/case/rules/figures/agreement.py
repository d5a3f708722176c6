"""A figure that is known by the other options' figures: it stands where theirs do, or each gives just one like it."""

from collections.abc import Sequence
from dataclasses import replace

from decision_arena.case.rules.figures.comparable import comparable, figures_for
from decision_arena.case.rules.figures.contrasts import COMMON_KINDS
from decision_arena.case.rules.figures.elimination import unclaimed
from decision_arena.case.rules.figures.matching import Reading, is_within, read_figures
from decision_arena.case.rules.figures.offered import is_not_on_offer
from decision_arena.case.rules.figures.sizes import status
from decision_arena.case.rules.options.evidence import Evidence
from decision_arena.case.rules.requirements.clauses import Clause
from decision_arena.case.rules.terms import terms
from decision_arena.case.rules.vocabulary import has
from decision_arena.case.units import dimension
from decision_arena.wording import Lang

_NEAR = 1.6


def by_position(clause: Clause, evidence: Evidence, peers: Sequence[Reading], lang: Lang) -> list[Reading]:
    """In one paper on all the options, under the same label or in the same words as the figure read for another."""
    places = {
        (peer.statement.source, cell.label, terms(amount.near).keys): peer
        for peer in peers
        for cell, amount in figures_for(clause, peer.statement)
        if amount == peer.amount and terms(f"{cell.label} ; {amount.near}").atoms
    }
    return [
        replace(peer, statement=statement, quantity=same[0], amount=amount, working=same[1], also=())
        for statement in (evidence.statements if places else ())
        for cell, amount in figures_for(clause, statement)
        if (peer := places.get((statement.source, cell.label, terms(amount.near).keys)))
        and (same := comparable(clause, cell, amount, lang))
        and not is_not_on_offer(clause, cell, amount, statement)
    ]


def by_their_words(
    clause: Clause, evidence: Evidence, peers: Sequence[Reading], rivals: Sequence[Clause], lang: Lang
) -> list[Reading]:
    """An offer's one figure that could be meant, if it has the words that all its rivals put for the limit's."""
    own = [each for each in evidence.in_kind_of(clause.unit) if each.is_own]
    found = unclaimed(clause, own, rivals, lang) if peers else []
    found = [each for each in found if each.quantity and is_within(clause, each.quantity, 2)]
    if len({reading.quantity for reading in found}) != 1 or has("figure.harder", clause.text):
        return []
    theirs = [_beside(peer) for peer in peers]
    common = frozenset.intersection(*theirs) - clause.terms.keys if theirs[1:] else frozenset()
    head = _head(found[0])
    is_of_the_kind = bool(head) and not clause.terms.concepts and head in clause.subject
    is_of_the_kind = is_of_the_kind and all(head == _head(peer) for peer in peers)
    is_alike = len(common & _beside(found[0])) > 1 or is_of_the_kind
    return found if is_alike and status(clause, found[0].quantity) == "met" else []


def _beside(reading: Reading) -> frozenset[str]:
    return terms(f"{reading.statement.question} ; {reading.amount.near if reading.amount else ''}").keys


def _head(reading: Reading) -> str:
    """A Chinese name ends in the kind of thing that it is, as 香米 and 珍珠米 do."""
    last = ((reading.amount and reading.amount.before.strip(" :")) or reading.statement.question)[-1:]
    return (
        last if last.isalpha() and not (last.isascii() or has("terms.stop", last) or has("figure.suffix", last)) else ""
    )


def by_agreement(clause: Clause, field: Sequence[Evidence], lang: Lang) -> dict[str, Reading]:
    """Each option's figure. The caller makes sure that no other limit is in the same kind of unit."""
    if dimension(clause.unit) in COMMON_KINDS or has("figure.harder", clause.text):
        return {}
    found: dict[str, Reading] = {}
    for evidence in (each for each in field if not read_figures(clause, each, [], lang)):
        own = [each for each in evidence.in_kind_of(clause.unit) if each.is_own]
        near = [r for r in unclaimed(clause, own, [], lang) if r.quantity and is_within(clause, r.quantity, _NEAR)]
        if len({reading.quantity for reading in near}) != 1:
            return {}
        found[evidence.option] = near[0]
    # One offer alone may be silent on the matter, and give some other figure.
    if len(found) < 2:
        return {}
    return {
        option: reading
        for option, reading in found.items()
        if status(clause, reading.quantity) == "met" or _is_labelled_alike(reading, list(found.values()))
    }


def _is_labelled_alike(reading: Reading, every: list[Reading]) -> bool:
    """Ruling an option out takes a word in common with a rival's label as well."""
    return any(_words(reading) & _words(other) for other in every if other is not reading)


def _words(reading: Reading) -> frozenset[str]:
    return terms(f"{reading.statement.question} ; {reading.amount.before if reading.amount else ''}").keys
