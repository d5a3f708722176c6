"""Where no figure carries a limit's own words: the one that is left once the others are accounted for."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from decision_arena.case.dates import NEARBY, date_of
from decision_arena.case.rules.caveats import status
from decision_arena.case.rules.clauses import Clause
from decision_arena.case.rules.comparable import comparable, figures_for
from decision_arena.case.rules.evidence import Evidence
from decision_arena.case.rules.figures import (
    COMMON_KINDS,
    ENOUGH,
    Reading,
    contenders,
    fit,
    is_contrasted,
    is_not_on_offer,
)
from decision_arena.case.rules.terms import terms
from decision_arena.case.rules.vocabulary import has
from decision_arena.case.units import convert, dimension, is_known
from decision_arena.domain.quantity import DATE, Quantity
from decision_arena.wording import Lang, tr

_MANY_USES = (*COMMON_KINDS, "length", "mass", "temperature", "storage", "volume", "power", "area")
"""One product has several figures in each of these dimensions, so the unit alone does not say which is meant."""


@dataclass(frozen=True)
class _Candidate:
    reading: Reading
    shared: float
    """The weight of the requirement's words that stand beside it."""
    foreign: float
    """The weight of the other words there."""
    is_close: bool


def by_elimination(clause: Clause, evidence: Evidence, rivals: Sequence[Clause], lang: Lang) -> list[Reading]:
    found = list(_candidates(clause, evidence, rivals, lang))
    most = max((each.shared for each in found), default=0)
    best = [each for each in found if each.shared >= most - 0.5] if most >= 1 else found
    verdicts = {status(clause, each.reading.quantity) for each in best}
    if len(verdicts) != 1:
        return []
    is_unopposed = len({status(clause, each.reading.quantity) for each in found}) == 1
    is_alone = len({each.reading.quantity for each in found}) == 1
    fails = verdicts == {"not_met"}
    return [each.reading for each in best if _is_enough(clause, each, is_alone, is_unopposed, fails)]


def _is_enough(clause: Clause, found: _Candidate, is_alone: bool, is_unopposed: bool, fails: bool) -> bool:
    """Ruling an option out takes more than letting it through."""
    kind = dimension(clause.unit)
    is_telling = kind not in _MANY_USES or ("/" in clause.unit and kind != "money")
    if found.shared < 1:
        is_unlabelled = kind not in COMMON_KINDS and found.is_close and found.foreign < (2 if fails else 3.5)
        return is_alone and (is_unlabelled or (is_telling and (found.is_close or not fails)))
    if found.foreign <= found.shared / 4:
        return kind != "money" or found.shared >= 2.5
    if kind not in COMMON_KINDS:
        return is_unopposed and (is_telling or found.is_close or not fails)
    return is_unopposed and kind != "money" and found.foreign <= found.shared * (1 if fails else 2)


def _candidates(clause: Clause, evidence: Evidence, rivals: Sequence[Clause], lang: Lang) -> Iterator[_Candidate]:
    for statement in evidence.in_kind_of(clause.unit):
        for cell, amount in figures_for(clause, statement):
            converted = comparable(clause, cell, amount, lang)
            if converted is None or not _is_within(clause, converted[0], 4) or is_not_on_offer(clause, cell, amount):
                continue
            said = f"{amount.near} ; {cell.label}"
            said = said if terms(said).weight >= 1.5 else f"{amount.opening[-40:]} ; {said}"
            words, score = terms(said), fit(clause, statement, cell, amount)
            is_other = (
                is_contrasted(clause, said)
                or (clause.terms.differs_from(words) and is_known(clause.unit) == ("/" not in clause.unit))
                or (
                    words.concepts
                    and not words.concepts & clause.terms.concepts
                    and dimension(clause.unit) in COMMON_KINDS
                )
                or (dimension(clause.unit) in _MANY_USES and not clause.terms.codes <= statement.terms.codes)
                or has("figure.elsewhere", f"{statement.place.heading} ; {amount.opening} ; {said}")
                or any(fit(rival, statement, cell, amount) > score for rival in contenders(rivals, statement))
            )
            if not is_other:
                working = tr(lang, "case.semicolon").join(
                    filter(None, [tr(lang, "rules.by_elimination"), converted[1]])
                )
                yield _Candidate(
                    Reading(statement, converted[0], working=working, score=ENOUGH, amount=amount),
                    clause.terms.share_in(words) * clause.terms.weight,
                    (1 - words.share_in(clause.terms)) * words.weight,
                    _is_within(clause, converted[0], 1.5),
                )


def _is_within(clause: Clause, quantity: Quantity, times: float) -> bool:
    limit, ours = clause.limits[0].quantity, convert(quantity, clause.unit)
    if ours is None or clause.unit == DATE:
        return ours is not None and abs(date_of(ours.value) - date_of(limit.value)) <= NEARBY
    return bool(limit.value) and 1 / times <= float(ours.value / limit.value) <= times
