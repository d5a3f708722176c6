"""Which of the sums in an option's papers is the price that the rules ask for."""

from dataclasses import dataclass, replace
from decimal import Decimal

from decision_arena.case.rules.options.evidence import Evidence
from decision_arena.case.rules.prices.money import GRAND, PRICE, TOTAL
from decision_arena.case.rules.prices.offers import Offer
from decision_arena.case.rules.prices.pricing import services
from decision_arena.case.rules.prices.sums import table_of
from decision_arena.case.rules.terms import terms
from decision_arena.case.rules.vocabulary import has, without


@dataclass(frozen=True)
class Wanted:
    label: str
    unit: str
    period: int | None
    cap: Decimal | None
    buyers_sums: frozenset[Decimal]
    """Those that stand in the rules."""

    def among(self, offers: list[Offer], evidence: Evidence) -> list[Offer]:
        return _without_parts(self._firmest(self._for_the_term(self._plausible(offers), evidence)))

    def _plausible(self, offers: list[Offer]) -> list[Offer]:
        """Beside a price of its own, a bidder may repeat the buyer's budget, or boast of a far larger sum."""
        largest = max((o.quantity.value for o in offers if not self.cap or self._is_near(o)), default=0)
        offers = [o for o in offers if o.period or o.quantity.value * 4 > largest or not services(o.label)]
        own = [o for o in offers if o.quantity.value not in self.buyers_sums or o.in_words or o.is_summed]
        if not any(offer.rank >= max(each.rank for each in offers) or self._is_near(offer) for offer in own):
            own = offers
        near = max((offer.rank for offer in own if self._is_near(offer)), default=0)
        if not near or not self.cap:
            return own
        own = [o for o in own if o.rank > near or o.period or o.in_words or o.quantity.value * 5 > self.cap]
        return [o for o in own if o.quantity.value < self.cap * (3 if o.rank == PRICE else 12) or o.in_words]

    def _is_near(self, offer: Offer) -> bool:
        return self.cap is not None and self.cap * Decimal("0.6") < offer.quantity.value < self.cap * Decimal("1.4")

    def _for_the_term(self, found: list[Offer], evidence: Evidence) -> list[Offer]:
        is_long = (self.period or 0) > 12
        if added := [replace(o, period=o.span, rank=GRAND) for o in found if is_long and o.span == self.period]:
            return [*added, *(o for o in found if o.rank == GRAND and o.period == self.period and not o.span)]
        # An "evaluated price" that no paper states is the price itself, once corrected.
        is_stated = any(has("price.evaluated", offer.label) for offer in found)
        if has("price.whole_life", self.label if is_stated else without("price.evaluated", self.label)):
            whole = [replace(o, rank=max(o.rank, TOTAL)) for o in found if has("price.whole_life", o.label)]
            # A sum for the whole term is only a part of the cost where a one-off charge stands beside it.
            is_part = any(has("price.one_off", a.near) for s in evidence.statements for _, a in s.figures if a.is_money)
            in_term = [offer for offer in found if (offer.period or 0) == self.period != 12]
            found = whole or [offer for offer in in_term if not is_part or offer.is_summed or _is_bare(offer)]
        elif any(not has("price.whole_life", offer.label) for offer in found):
            found = [o for o in found if not has("price.whole_life", o.label) or o.period == self.period]
        return [offer for offer in self._in_period(found) if not self.is_slight(offer)]

    def _firmest(self, found: list[Offer]) -> list[Offer]:
        # A sum called by the rules' own name for the price outranks any other total.
        asked = terms(self.label)
        named = [o for o in found if o.rank > PRICE and asked.weight >= 1 and asked.share_in(terms(o.label)) > 0.9]
        found = [o for o in found if o in named or o.rank == GRAND] if named and self.period else found
        top = max((offer.rank for offer in found), default=0)
        totals = [offer for offer in found if offer.rank == TOTAL]
        are_several = len(_tables(totals)) > 1
        # A lone table's total must agree with the stated price. One of several is only a part.
        floor = TOTAL if top == GRAND and totals and not are_several and _is_whole(found) else top
        if top == TOTAL and are_several and len({offer.quantity for offer in totals}) > 1:
            floor = PRICE
        found = [offer for offer in found if offer.rank >= floor]
        if top == PRICE and len({offer.quantity for offer in found}) > 1:
            best = max(asked.share_in(terms(offer.label)) for offer in found)
            found = [o for o in found if asked.share_in(terms(o.label)) == best] if best > 0.7 else found
        return found

    def is_slight(self, offer: Offer) -> bool:
        """Too far below the limit to be the whole price."""
        if self.cap and offer.period and not self.period:
            # The limit is for some longer term than this sum.
            return offer.quantity.unit == self.unit and offer.quantity.value * 2 < self.cap
        months = self.period
        value = offer.quantity.value * (max(months // offer.period, 1) if months and offer.period else 1)
        return (
            self.cap is not None
            and offer.quantity.unit == self.unit
            and value * (5 if offer.rank == PRICE else 50) < self.cap
        )

    def _in_period(self, found: list[Offer]) -> list[Offer]:
        same = [offer for offer in found if offer.period == self.period]
        loose = [offer for offer in found if offer.period is None]
        if self.period is None:
            return (
                loose
                if any(offer.rank > PRICE for offer in loose)
                else max(
                    ([o for o in found if o.period == p] for p in {o.period for o in found}),
                    key=lambda group: (max(o.rank for o in group), group[0].period or 999),
                    default=[],
                )
            )
        if same:
            top = max(offer.rank for offer in same)
            return [
                *same,
                *(
                    o
                    for o in loose
                    if o.rank == GRAND > top and self.period == 12 and not has("period.contract", o.label)
                ),
            ]
        is_long = self.period > 12
        # A total made of one year's charges is none for several years, whatever it is called.
        loose = [o for o in loose if not (is_long and o.span)]
        loose = [o for o in loose if o.rank > PRICE or not has("price.set_up", o.label) or has("price.within", o.label)]
        alone = found[0].quantity.value if len({offer.quantity for offer in found}) == 1 else 0
        # The only price, and too much for a single year.
        is_for_term = self.cap and max(Decimal("14.4") / self.period, Decimal("0.5")) < alone / self.cap < 1.4
        return [o for o in loose if not is_long or o.rank > PRICE or is_for_term] or [
            o
            for o in found
            if o.period
            and self.period <= 12
            and (o.period < self.period or o.rank > PRICE or has("period.contract", o.label))
        ]


def _tables(offers: list[Offer]) -> set[object]:
    return {table_of(offer.statement) for offer in offers}


def _is_bare(offer: Offer) -> bool:
    """It is called the total or the cost, and not that of some part."""
    return not terms(without("price.total", without("period.several", without("price.word", offer.label)))).atoms


def _is_whole(found: list[Offer]) -> bool:
    totals, grand = ([offer for offer in found if offer.rank == rank] for rank in (TOTAL, GRAND))
    is_apart = not _tables(totals) & _tables(grand)
    return is_apart and max(o.quantity.value for o in totals) >= min(o.quantity.value for o in grand)


def _without_parts(found: list[Offer]) -> list[Offer]:
    wholes = [offer for offer in found if offer.made_of]
    return [
        offer
        for offer in found
        if not any(offer.quantity.value in whole.made_of and offer.taxed in (None, whole.taxed) for whole in wholes)
    ]
