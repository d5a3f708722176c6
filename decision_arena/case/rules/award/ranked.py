"""A figure that is ranked and is neither the price nor a score."""

import re
from collections.abc import Mapping, Sequence
from decimal import Decimal

from decision_arena.case.rules.award.scheme import NotUnderstood
from decision_arena.case.rules.figures.matching import Reading, best_of, read_figures
from decision_arena.case.rules.options.evidence import Evidence
from decision_arena.case.rules.prices.offers import find_offers
from decision_arena.case.rules.requirements.bounds import period_of, without_period
from decision_arena.case.rules.requirements.clauses import Clause
from decision_arena.case.rules.requirements.wordings import Wording
from decision_arena.case.rules.terms import terms
from decision_arena.case.rules.vocabulary import has, without
from decision_arena.domain.quantity import DATE, Limit, Quantity
from decision_arena.wording import Lang

Readings = Mapping[str, list[Reading]]


def read_measure(name: str, evidence: Sequence[Evidence], lang: Lang) -> tuple[str, Readings]:
    """A figure of any kind, in whichever unit most options give it."""
    label = without("award.filler", name)
    anywhere = next((s.place for each in evidence for s in each.statements), None)
    if anywhere is None:
        return "", {}
    units = {
        without_period(a.quantity).unit
        for each in evidence
        for s in each.about(terms(label).keys)
        for _, a in s.figures
    }
    is_cost = has("price.word", label)
    best: tuple[tuple[bool, int, float], str, Readings] = ((False, 0, 0), "", {})
    # A rate is a sum or a percentage, so a bare number beside it is something else.
    for unit in sorted(units - ({DATE, ""} if has("award.rate", label) else {DATE})):
        if (is_cost and not re.match("[A-Z]{3}", unit)) or (has("award.percentage", label) and unit != "%"):
            continue
        limit = Limit(comparator="=", quantity=Quantity(value=Decimal(0), unit=unit))
        clause = Clause(Wording(anywhere, label, label), label, label, limits=(limit,), period=period_of(label))
        readings = {each.option: best_of(read_figures(clause, each, [], lang)) for each in evidence}
        firsts = [own[0] for own in readings.values() if own]
        is_exact = any(" ".join(label.lower().split()) in r.statement.text.lower() for r in firsts)
        merit = is_exact, len(firsts), sum(r.score for r in firsts)
        best = max(best, (merit, unit, readings), key=lambda each: each[0])
    if (period_of(label) or 0) > 12 and any(
        period_of(f"{r.statement.text} {r.statement.cells[0].column}") != period_of(label)
        for own in best[2].values()
        for r in own
    ):
        raise NotUnderstood
    return best[1], best[2]


def is_other_cost(label: str, evidence: Sequence[Evidence]) -> bool:
    """Such as the running cost, where an option states that beside its price."""
    if any(has(f"price.{key}", label) for key in ("total", "bid", "whole_life")):
        return False
    asked = terms(without("price.word", without("period.year", without("award.plain_price", label))))
    for each in evidence if asked.atoms else []:
        sums = [(a, f"{a.near} ; {c.label}") for s in each.statements for c, a in s.figures if a.is_money]
        named = {a.quantity.value for a, words in sums if asked.share_in(terms(words)) > 0.9}
        prices = {offer.quantity.value for offer in find_offers(each, "") if offer.rank > 1}
        if named and prices and not named & prices:
            return True
    return False
