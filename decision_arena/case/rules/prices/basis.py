"""Which price the rules compare: under what name, in what currency, for how long, and with tax or without."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from statistics import median_low

from decision_arena.case.rules.award.scheme import Scheme
from decision_arena.case.rules.figures.matching import Reading
from decision_arena.case.rules.options.evidence import Evidence, Statement
from decision_arena.case.rules.prices.money import is_other_money
from decision_arena.case.rules.prices.offers import find_offers
from decision_arena.case.rules.prices.price import Price
from decision_arena.case.rules.prices.pricing import Pricing
from decision_arena.case.rules.prices.volumes import EACH, Volumes, priced_per
from decision_arena.case.rules.requirements.bounds import period_of
from decision_arena.case.rules.requirements.clauses import Clause
from decision_arena.case.rules.vocabulary import has, without
from decision_arena.wording import Lang


def price_asked(
    caps: Sequence[Clause], scheme: Scheme, field: Sequence[Evidence], pricing: Pricing, volumes: Volumes, lang: Lang
) -> Price:
    label = _label(caps, scheme)
    quoted = Counter(offer.quantity.unit for each in field for offer in find_offers(each, ""))
    unit = caps[0].unit if caps else max(sorted(quoted), key=quoted.__getitem__, default="")
    period = period_of(label) or next((cap.period or _term_of(cap) for cap in caps), None)
    cap = caps[0].limits[0].quantity.value if caps and caps[0].period in (period, None) else None
    price = Price(label, unit, period, pricing, lang, volumes, cap)
    if not caps and not any(price.offers(each) for each in field):
        price = _by_rate(price, field)
    price = replace(price, period=period or _period_quoted(price, field))
    if pricing.taxed is None and _are_unlike([price.tax_bases(each) for each in field], price.unit):
        price = replace(price, pricing=replace(pricing, taxed=True))
    plain = [] if cap else [r.quantity.value for each in field for r in price.read(each)[0] if r.quantity]
    return replace(price, usual=median_low(plain)) if plain else price


def _are_unlike(bases: Sequence[set[bool | None]], unit: str) -> bool:
    """Some prices are without tax and some with. In yuan, a price that does not say has it in."""
    nets = sum(False in each for each in bases)
    return bool(nets) and (any(True in each for each in bases) or (unit == "CNY" and nets * 2 <= len(bases)))


def _label(caps: Sequence[Clause], scheme: Scheme) -> str:
    ranking = scheme.ranking
    ranked = ranking.label if ranking and ranking.direction == "lowest" and not scheme.formula else ""
    is_bare = has("price.evaluated", ranked) and not has("price.whole_life", without("price.evaluated", ranked))
    if ranked and not has("award.method", ranked) and not is_bare:
        return ranked
    capped = (f"{cap.wording.label} {cap.text if has('price.whole_life', cap.text) else cap.subject}" for cap in caps)
    return next(capped, "")


def _term_of(cap: Clause) -> int | None:
    """The years that a limit names anywhere in its sentence, unless they are those of a warranty."""
    months = period_of(without("price.not_term", cap.text)) or 0
    return months if months > 12 else None


def _period_quoted(price: Price, field: Sequence[Evidence]) -> int | None:
    """Where the rules name none, a limit is for the period whose sums come near it."""
    offers = [offer for each in field for offer in price.offers(each)]
    if price.cap is None:
        periods = {offer.period for offer in offers}
        return max(filter(None, periods)) if len(periods) > 1 else None
    stated = [offer for each in field for offer in find_offers(each, price.unit) if offer.period]
    if near := {o.period for o in offers if o.period and price.cap / 2 < o.quantity.value < price.cap * 2}:
        return max(near) if len({offer.period for offer in (*offers, *stated)}) > 1 else None
    return price.pricing.term if stated else None


def _by_rate(price: Price, field: Sequence[Evidence]) -> Price:
    """Where a summary gives every option one rate for the same thing, and no total, the rate is the price."""
    rates = [
        {
            (priced_per(c, a), a.quantity.unit.partition("/")[0])
            for s in each.statements
            for c, a in s.figures
            if a.is_money and priced_per(c, a) and not is_other_money(s, c, a)
            if (s.is_own and not has("price.variant", s.text)) or has("price.word", f"{a.opening} {a.near} {c.label}")
        }
        for each in field
    ]
    named = {rate for own in rates for rate in own if rate[0] != EACH} or set().union(*rates)
    if len(named) != 1 or not all(rates):
        return price
    [(per, unit)] = named
    return price if any(price.read(each)[0] for each in field) else replace(price, per=per, unit=unit)


def beside_rivals(price: Price, field: Sequence[Evidence]) -> Iterator[tuple[list[Reading], list[Statement]]]:
    """A price far from both the limit and every rival's is likely to be a part, or for another period."""
    found = [price.read(each) for each in field]
    values = [[r.quantity.ends[-1] for r in readings if r.quantity and not r.superseded] for readings, _ in found]
    for at, (readings, remarks) in enumerate(found):
        others = [max(own) for other, own in enumerate(values) if own and other != at]
        others += [price.cap] if price.cap else []
        if len(others) < 2 or not values[at]:
            yield readings, remarks
        elif min(values[at]) > max(others) * (Decimal("1.5") if _lacks_a_period(price, field[at]) else 3):
            yield [], remarks
        elif max(values[at]) < min(others) * Decimal("0.45") and not _is_plainly_whole(price, readings):
            yield readings, [*remarks, readings[0].statement]
        else:
            yield readings, remarks


def _lacks_a_period(price: Price, evidence: Evidence) -> bool:
    return price.period == 12 and {offer.period for offer in price.offers(evidence)} == {None}


def _is_plainly_whole(price: Price, readings: Sequence[Reading]) -> bool:
    """Then a very low price earns the buyer a warning, and decides nothing."""
    return price.period is None and any(has("price.grand", reading.statement.text) for reading in readings)
