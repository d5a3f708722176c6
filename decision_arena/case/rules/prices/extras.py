"""Charges and discounts outside an option's stated price. An uncertain one widens the price to a range."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property

from decision_arena.case.rules.options.evidence import Evidence, Statement
from decision_arena.case.rules.papers.passages import parts
from decision_arena.case.rules.prices.breakdown import Breakdown, is_included_by_others, is_next_to
from decision_arena.case.rules.prices.charges import Extra, allowance, extended, in_all, shares
from decision_arena.case.rules.prices.exclusions import (
    how_left_out,
    is_about_time,
    is_beyond_the_order,
    is_compulsory,
    is_explained,
    is_optional,
    is_other_sum,
    is_to_come,
    is_within,
    with_heading,
)
from decision_arena.case.rules.prices.money import PRICE
from decision_arena.case.rules.prices.offers import Offer
from decision_arena.case.rules.prices.pricing import CARRIAGE, Pricing, services
from decision_arena.case.rules.prices.revisions import is_in_time, revises
from decision_arena.case.rules.prices.sums import table_of
from decision_arena.case.rules.prices.tax import said_of_tax
from decision_arena.case.rules.prices.volumes import Volumes, priced_per
from decision_arena.case.rules.requirements.bounds import Amount, period_of
from decision_arena.case.rules.terms import terms
from decision_arena.case.rules.vocabulary import has, keys, without

_NEAR = Decimal("0.7")
_NOT_FOR_ALL = ("price.variant", "price.provided", "price.supposed")
"""A charge that may not fall due widens the price, and cannot rule an option out."""


def find_extras(
    evidence: Evidence, offers: Sequence[Offer], pricing: Pricing, volumes: Volumes, months: int | None
) -> list[Extra]:
    """Saying that something is left out raises no doubt where it is priced further on."""
    found = list(_Account(evidence, offers, pricing, volumes, months or offers[0].period).extras()) if offers else []
    priced = services(" ; ".join(extra.statement.text for extra in found if extra.amount))
    return [extra for extra in found if extra.amount or not _is_priced_elsewhere(extra.statement, priced)]


@dataclass(frozen=True)
class _Account:
    evidence: Evidence
    offers: Sequence[Offer]
    pricing: Pricing
    volumes: Volumes
    months: int | None

    def extras(self) -> Iterator[Extra]:
        loose: list[Extra] = []
        priced: Statement | None = None
        is_carried = False
        for statement in self.evidence.statements:
            text, sums = statement.text, self._sums(statement)
            if self.pricing.drops_options and (optional := self._breakdown.option_in(statement, sums)):
                yield Extra(statement, -optional, is_certain=True)
            elif statement is priced or self._is_inside(statement):
                is_carried = is_carried or (bool(sums) and has(CARRIAGE, text))
            elif self.pricing.nets_trade_in is not False and has("price.trade_in", text) and len(sums) == 1:
                is_to_take = not any(has(f"price.{key}", text) for key in ("applied", "netted"))
                yield Extra(statement, -sums[0].quantity.value, bool(self.pricing.nets_trade_in) and is_to_take)
            elif self._is_upkeep(statement):
                continue
            elif later := self._in_later_years(statement):
                yield Extra(statement, later - self.offers[0].quantity.value)
            elif is_optional(statement) and not self._is_needed(statement):
                loose += self._perhaps_needed(statement)
            elif owed := self._owed(statement):
                priced = None if self._values(statement) else _priced_next(statement, self.evidence)
                is_carried = is_carried or has(CARRIAGE, text)
                yield self._charge(statement, priced, owed)
            elif has("price.to_follow", text) and not self._values(statement) and not is_beyond_the_order(statement):
                yield Extra(statement, None)
            elif has("price.discount", text) and statement.is_own:
                yield from self._discount(statement)
            elif is_compulsory(statement, sums, self.offers):
                yield Extra(statement, self._in_all(statement), self._is_like_the_price(statement))
            else:
                loose += self._unexplained(statement)
        yield from _not_a_breakdown(loose, self._stated)
        yield from [Extra(self._at_works, None)] if self._at_works and not is_carried else []

    @cached_property
    def _stated(self) -> set[Decimal]:
        return {offer.quantity.value for offer in self.offers}

    def _sums(self, statement: Statement) -> list[Amount]:
        return [a for _, a in statement.figures if a.is_money and a.quantity.value not in self._stated]

    def _values(self, statement: Statement) -> list[Decimal]:
        return [a.quantity.value for a in self._sums(statement)] or shares(statement, self.offers[0].quantity.value)

    def _in_all(self, statement: Statement) -> Decimal | None:
        return in_all(statement, self._stated, self.evidence, self.volumes, self.months)

    @property
    def _is_whole(self) -> bool:
        return self.pricing.is_landed or self.pricing.is_all_in

    @cached_property
    def _at_works(self) -> Statement | None:
        """What says that the price is for the goods at the maker's gate, where the rules want more than that."""
        own = self.evidence.statements if self._is_whole or CARRIAGE in self.pricing.counted else []
        texts = ((s, " ; ".join([s.text, *(cell.column for cell in s.cells)])) for s in own if s.is_own)
        return next((s for s, text in texts if has("price.at_works", text) and not has("price.delivered", text)), None)

    @cached_property
    def _covered(self) -> frozenset[str]:
        """The services that the option's papers put inside its price."""
        own = self.evidence.statements
        pieces = [p for s in own for p in parts(s.text, "[；;。]") if is_within(p) or self._is_inside(s)]
        return services(" ; ".join(p for p in pieces if not has("price.extra", without("price.without_tax", p))))

    def _is_uncovered(self, text: str) -> bool:
        """It names a service that the rules count, and that the bidder has not put in its price."""
        named = services(text) & self.pricing.counted
        return bool(named and named - self._covered)

    @cached_property
    def _breakdown(self) -> Breakdown:
        return Breakdown(self.evidence, self.offers)

    def _is_inside(self, statement: Statement) -> bool:
        return self._breakdown.holds(statement, self._sums(statement))

    def _is_upkeep(self, statement: Statement) -> bool:
        """What it costs to keep a thing running is no part of the price to buy it, unless the rules say so."""
        rules = (*self.pricing.costing, *self.pricing.covering)
        is_counted = self.months or any(has("price.upkeep", text) or has("price.whole_life", text) for text in rules)
        is_more = services(statement.text) or has("price.compulsory", statement.text)
        return has("price.upkeep", statement.text) and not is_counted and not is_more

    def _is_needed(self, statement: Statement) -> bool:
        """What the bidder calls optional, the buyer may not be able to do without."""
        is_outside = self._at_works or has("price.extra", with_heading(statement))
        is_plain = not has("price.variant", statement.text) and not is_beyond_the_order(statement)
        return bool(self._is_uncovered(statement.text) and is_outside and is_plain and self._in_all(statement))

    def _in_later_years(self, statement: Statement) -> Decimal | None:
        """A yearly price that is only the first year's."""
        is_first = self.months == 12 and any(has("price.first_year", o.label) for o in self.offers)
        is_asked = any(has("price.first_year", text) for text in self.pricing.costing)
        later = self._in_all(statement) if is_first and has("price.later_years", statement.text) else None
        return later if later and not is_asked and later > self.offers[0].quantity.value else None

    def _perhaps_needed(self, statement: Statement) -> list[Extra]:
        is_plain = self._is_uncovered(statement.text) and not has("price.variant", statement.text)
        value = self._in_all(statement) if is_plain else None
        return [Extra(statement, value)] if value else []

    def _owed(self, statement: Statement) -> str:
        text, sums = statement.text, self._sums(statement)
        if sums and all(has("price.marginal", amount.clause) for amount in sums):
            return ""
        if len(sums) == 1 and has("price.waived", text) and not has("price.provided", text):
            return ""
        if has("price.variant", text) and services(text) and services(text) <= self._covered:
            return ""
        others = (piece for piece in parts(text) if not is_within(piece))
        is_tax_note = not sums and said_of_tax(text) is False and not any(has("price.usual_extra", p) for p in others)
        if not is_tax_note and not is_about_time(statement) and (owed := how_left_out(statement, self.pricing)):
            return owed
        is_service = statement.is_own and sums and services(text) and not is_within(text)
        is_outside = self._at_works or has("price.extra", with_heading(statement).removesuffix(text))
        is_other = any(o.statement is statement for o in self.offers) or has("price.discount", text)
        return "required" if is_service and is_outside and not is_other and not has("price.on_us", text) else ""

    def _charge(self, statement: Statement, priced: Statement | None, owed: str) -> Extra:
        pricing, text = self.pricing, f"{statement.text} ; {priced.text if priced else ''}"
        if not self._values(priced or statement) and (allowed := allowance(statement, pricing, self.months)):
            return Extra(statement, allowed, is_certain=True, is_the_buyers=True)
        is_named = self._is_uncovered(text)
        is_added = owed == "counted" or is_named or (owed == "required" and (pricing.adds_extras or self._is_whole))
        is_added = is_added or (has("price.compulsory", text) and self._is_like_the_price(priced or statement))
        is_plain = has("price.compulsory", text) or not any(has(key, text) for key in _NOT_FOR_ALL)
        is_plain = is_plain and not any(amount.quantity.upto for amount in self._sums(priced or statement))
        return Extra(statement, self._in_all(priced or statement), is_added and is_plain)

    def _is_like_the_price(self, statement: Statement) -> bool:
        """A charge that cannot be avoided belongs in a price for everything, and a running one in a running price."""
        recurs = all(period_of(amount.near, amount.quantity.unit) for amount in self._sums(statement))
        return self.pricing.is_all_in or (self.pricing.adds_extras and not self.months) or bool(self.months and recurs)

    def _discount(self, statement: Statement) -> list[Extra]:
        price, named = self.offers[0].quantity.value, self._values(statement)
        values = [value for value in named if value * 2 < price]
        is_given = any(has("price.discounted", offer.label) for offer in self.offers)
        if is_given and has("price.provided", statement.text):
            # The price that was read may not be the one that the buyer gets.
            return [Extra(statement, None)]
        is_given = is_given or any(price + value in named for value in values)
        is_void = self.pricing.ignores_strings and has("price.provided", statement.text)
        if not values or is_given or is_void or not is_to_come(statement.text):
            return []
        is_later = all(offer.statement.source is not statement.source for offer in self.offers)
        is_new = is_later and len(named) == 1 and len(self._stated) == 1 and is_in_time(statement, self.pricing)
        return [Extra(statement, -max(values), is_new and revises(statement.source))]

    def _unexplained(self, statement: Statement) -> list[Extra]:
        sums, price, text = self._sums(statement), self.offers[0].quantity.value, statement.text
        if not sums and statement.is_own and has("price.as_share", text) and not is_other_sum(statement):
            return [Extra(statement, value) for value in shares(statement, price)]
        is_service = bool(sums) and self._is_uncovered(text)
        is_beside = is_service and any(is_next_to(offer, statement) for offer in self.offers)
        if not sums or sum(a.quantity.value for a in sums) in self._stated:
            return []
        # "Goods £9,000; carriage £400" names two parts of one price.
        is_part = all(o.rank == PRICE and has("price.goods_alone", o.label) for o in self.offers)
        is_part = is_service and (is_part or is_included_by_others(statement)) and not has("price.variant", text)
        # What a sentence has before its price leads up to that price.
        last = max((at for at, (_, a) in enumerate(statement.figures) if a.quantity.value in self._stated), default=0)
        return [
            Extra(statement, value, is_part and bool(services(f"{a.before} ; {c.label}")))
            for c, a in statement.figures[0 if is_service else last :]
            if a in sums and (is_beside or _could_be_on_top(statement, self.offers))
            if is_service or not priced_per(c, a) or has("price.owed", a.near)
            if not is_explained(statement, c, a, price)
            if (value := extended(statement, c, a, self.evidence, self.volumes, self.months))
        ]


def _is_priced_elsewhere(statement: Statement, priced: frozenset[str]) -> bool:
    left_out = " ; ".join(piece for piece in parts(statement.text, "[；;。]") if has("price.extra", piece))
    named = services(left_out)
    for key in (*keys("service"), *(f"price.{key}" for key in ("extra", "at_works", "word", "total", "goods"))):
        left_out = without(key, left_out)
    is_summed = any(amount.is_money for _, amount in statement.figures)
    return bool(named) and named <= priced and not terms(left_out).atoms and not is_summed


def _priced_next(statement: Statement, evidence: Evidence) -> Statement | None:
    """ "Fitting is not included. It costs £900." """
    following = evidence.after(statement)
    if following is None or following.place is not statement.place:
        return None
    named = terms(without("price.word", without("price.total", without("price.with_tax", statement.text))))
    own = services(following.text)
    is_same = own & services(statement.text) if own else has("price.it_costs", following.text)
    return following if is_same or named.keys & following.terms.keys else None


def _could_be_on_top(statement: Statement, offers: Sequence[Offer]) -> bool:
    """What comes before a total, or stands in its table, is taken to be in it."""
    totals = [offer.statement for offer in offers if offer.statement.source is statement.source]
    is_small = all(a.quantity.value < offers[0].quantity.value * _NEAR for _, a in statement.figures if a.is_money)
    if totals and is_small and all(offer.rank == PRICE for offer in offers):
        # Nothing calls it the total, so a charge anywhere beside it may be on top.
        return True
    if statement.place.block.header and any(table_of(total) == table_of(statement) for total in totals):
        return False
    is_later = not totals or statement.place.position > totals[-1].place.position
    return statement.is_own and (is_later or any(is_next_to(offer, statement) for offer in offers))


def _not_a_breakdown(loose: list[Extra], stated: set[Decimal]) -> list[Extra]:
    """A sum nearly as large as the price is another price, not an addition to it."""
    if sum(extra.amount or 0 for extra in loose) in stated:
        return []
    price = max(stated)
    loose = [e for e in loose if (e.amount or 0) * 2 < price * (6 if has("price.word", e.statement.text) else 3)]
    return [
        replace(extra, amount=extra.amount - price) if extra.amount and extra.amount > price * _NEAR else extra
        for extra in loose
    ]
