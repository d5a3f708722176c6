"""An option's price on the basis that the rules compare: same tax, same period, same currency, corrected."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal

from decision_arena.case.formula import rounded
from decision_arena.case.rules.bounds import period_of
from decision_arena.case.rules.costs import is_fully_priced, work_out
from decision_arena.case.rules.evidence import Evidence, Statement
from decision_arena.case.rules.extras import Extra, find_extras, moved
from decision_arena.case.rules.figures import Reading
from decision_arena.case.rules.offers import GRAND, PRICE, TOTAL, Offer, find_offers, find_rates, only_sum, recomputed
from decision_arena.case.rules.passages import parts
from decision_arena.case.rules.pricing import Pricing, is_taxed, tax_rate
from decision_arena.case.rules.terms import terms
from decision_arena.case.rules.vocabulary import has, without
from decision_arena.case.rules.volumes import Volumes, priced_per
from decision_arena.case.units import plain
from decision_arena.domain.quantity import Quantity
from decision_arena.wording import Lang, tr

_HIGHEST_TAX = Decimal(27)
"""Bounds a price whose rate of tax nobody states."""


@dataclass(frozen=True)
class Price:
    label: str
    """The rules' own words for it, such as "three-year total cost"."""
    unit: str
    period: int | None
    pricing: Pricing
    lang: Lang
    volumes: Volumes = field(default_factory=Volumes)
    cap: Decimal | None = None
    per: str = ""
    """What it is the price of one of, where the rules compare rates."""

    def offers(self, evidence: Evidence) -> list[Offer]:
        if self.per:
            return [offer for offer in find_rates(evidence, self.unit, self.per) if not self._is_slight(offer)]
        found = find_offers(evidence, self.unit)
        is_long = (self.period or 0) > 12
        if added := [replace(o, period=o.span, rank=GRAND) for o in found if is_long and o.span == self.period]:
            return [*added, *(o for o in found if o.rank == GRAND and o.period == self.period and not o.span)]
        if has("price.whole_life", self.label):
            whole = [replace(o, rank=max(o.rank, TOTAL)) for o in found if has("price.whole_life", o.label)]
            # A sum for the whole term is only a part of the cost where a one-off charge stands beside it.
            is_part = any(has("price.one_off", a.near) for s in evidence.statements for _, a in s.figures if a.is_money)
            in_term = [offer for offer in found if (offer.period or 0) == self.period != 12]
            found = whole or [
                o
                for o in in_term
                if not is_part
                or not terms(without("price.total", without("period.several", without("price.word", o.label)))).atoms
            ]
        elif any(not has("price.whole_life", offer.label) for offer in found):
            found = [
                offer for offer in found if not has("price.whole_life", offer.label) or offer.period == self.period
            ]
        found = [offer for offer in self._in_period(found) if not self._is_slight(offer)]
        # A sum called by the rules' own name for the price outranks any other total.
        asked = terms(self.label)
        named = [o for o in found if o.rank > PRICE and asked.weight >= 1 and asked.share_in(terms(o.label)) > 0.9]
        found = [o for o in found if o in named or o.rank == GRAND] if named and self.period else found
        top = max((offer.rank for offer in found), default=0)
        totals = {(o.statement.source, o.statement.place.block.table) for o in found if o.rank == TOTAL}
        # A lone table's total must agree with the stated price. One of several is only a part.
        floor = TOTAL if top == GRAND and len(totals) == 1 and self._is_whole(found) else top
        if top == TOTAL and len(totals) > 1:
            floor = PRICE
        found = [offer for offer in found if offer.rank >= floor]
        if top == PRICE and len({offer.quantity for offer in found}) > 1:
            best = max(asked.share_in(terms(offer.label)) for offer in found)
            found = [o for o in found if asked.share_in(terms(o.label)) == best] if best > 0.7 else found
        return found

    def _is_slight(self, offer: Offer) -> bool:
        """Too far below the limit to be the whole price."""
        months = self.period or (offer.period and 120)
        value = offer.quantity.value * (max(months // offer.period, 1) if months and offer.period else 1)
        return (
            self.cap is not None
            and offer.quantity.unit == self.unit
            and value * (5 if offer.rank == PRICE else 50) < self.cap
        )

    def _is_whole(self, found: list[Offer]) -> bool:
        tables = {(o.statement.source, o.statement.place.block.table) for o in found if o.rank == TOTAL}
        return not any(
            (o.statement.source, o.statement.place.block.table) in tables for o in found if o.rank == GRAND
        ) and max(o.quantity.value for o in found if o.rank == TOTAL) >= min(
            o.quantity.value for o in found if o.rank == GRAND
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
        return [o for o in loose if not is_long or o.rank > PRICE] or [
            o
            for o in found
            if o.period
            and self.period <= 12
            and (o.period < self.period or o.rank > PRICE or has("period.contract", o.label))
        ]

    def tax_bases(self, evidence: Evidence) -> set[bool | None]:
        return {offer.taxed for offer in self._on_one_tax_basis(self.offers(evidence), evidence)}

    def read(self, evidence: Evidence) -> tuple[list[Reading], list[Statement]]:
        """The readings, and any remarks that leave the price in doubt."""
        offers = self._on_one_tax_basis(self.offers(evidence), evidence)
        worked = None if offers or self.per else self._worked_out(evidence)
        offers = [worked[1]] if worked else offers or self._on_one_tax_basis(self._unnamed(evidence), evidence)
        found = [worked] if worked else self._outranked(offers, evidence)
        readings = [self._converted(reading, offer, evidence) for reading, offer in found]
        counted = set(filter(is_fully_priced, (worked[0].statement, *worked[0].also))) if worked else set()
        extras = [e for e in find_extras(evidence, offers, self.pricing, self.volumes) if e.statement not in counted]
        extras = [extra for extra in extras if not self._is_outside(extra)]
        # A lump sum cannot be added to a rate.
        extras = [replace(extra, amount=None) for extra in extras] if self.per else extras
        for extra in (extra for extra in extras if extra.amount):
            readings = [moved(reading, extra, self.lang) for reading in readings]
        return readings, [extra.statement for extra in extras if extra.amount is None]

    def _is_outside(self, extra: Extra) -> bool:
        """A charge paid once is no part of a yearly price, unless the rules count it in."""
        once = [
            piece for piece in parts(extra.statement.text) if has("price.once", piece) or has("price.set_up", piece)
        ]
        is_counted = any(has(f"price.{key}", self.label) for key in ("nth_year", "whole_life", "total", "one_off"))
        is_asked = extra.is_certain or any(terms(piece).share_in(self.pricing.included) >= 0.3 for piece in once)
        return self.period in (1, 12) and bool(once) and (extra.amount or 0) > 0 and not is_counted and not is_asked

    def _unnamed(self, evidence: Evidence) -> list[Offer]:
        found = only_sum(evidence, self.unit, self.cap / 2, self.cap * 3 / 2) if self.cap and not self.per else []
        return [offer for offer in found if offer.period == self.period]

    def _worked_out(self, evidence: Evidence) -> tuple[Reading, Offer] | None:
        is_whole_life = has("price.whole_life", without("price.evaluated", self.label))
        terms_stated = {term for text in self.pricing.costing if (term := period_of(text) or 0) > 12}
        months = self.period or (terms_stated.pop() if is_whole_life and len(terms_stated) == 1 else None)
        cost = work_out(evidence, self.unit, months, self.pricing, self.volumes)
        if cost is None or (is_whole_life and (months or 0) <= 12):
            return None
        bases = {is_taxed(piece) for s in evidence.statements for piece in (s.text, *parts(s.text))}
        bases |= {charge.taxed for charge in cost.charges}
        first, *others = dict.fromkeys(charge.statement for charge in cost.charges)
        taxed = False if False in bases else True if True in bases else None
        offer = Offer(first, cost.quantity, "", GRAND, self.period, taxed, in_words=False)
        reading = Reading(first, cost.quantity, working=cost.working, also=tuple(others))
        is_far = self.cap is not None and not self.cap / 5 < cost.quantity.value < self.cap * 3
        return None if {True, False} <= bases or is_far else (reading, offer)

    def _on_one_tax_basis(self, offers: list[Offer], evidence: Evidence) -> list[Offer]:
        known = {offer.quantity: offer.taxed for offer in offers if offer.taxed is not None}
        notes = {
            is_taxed(s.text)
            for s in evidence.statements
            if _is_beside(s, offers)
            and not has("price.optional", s.text)
            and not any(a.is_money and a.quantity.value > 0 for _, a in s.figures)
            and len(s.cells) < 4
        } - {None}
        noted = notes.pop() if len(notes) == 1 else None
        twins = {o.statement.source: o.taxed for o in offers if o.taxed is not None and len(set(known.values())) == 1}
        offers = [
            replace(o, taxed=known.get(o.quantity, twins.get(o.statement.source, noted) if o.in_words else noted))
            if o.taxed is None
            else o
            for o in offers
        ]
        basis = self.pricing.taxed is not False
        if not any(offer.taxed == basis for offer in offers):
            return offers
        rate = 1 + (tax_rate([s.text for s in evidence.statements]) or 0) / Decimal(100)
        other = {rounded(o.quantity.value * (1 / rate if basis else rate), 0) for o in offers if o.taxed == basis}
        return [
            o
            for o in offers
            if o.taxed == basis or (o.taxed is None and (rate == 1 or rounded(o.quantity.value, 0) not in other))
        ]

    def _outranked(self, offers: list[Offer], evidence: Evidence) -> Iterator[tuple[Reading, Offer]]:
        lang, pricing = self.lang, self.pricing
        final = {
            o.quantity
            for o in offers
            if has("price.discounted", o.label)
            or (pricing.allows_revision and (has("price.final", f"{o.label} ; {o.statement.source.name}")))
        }
        spelled = {offer.quantity for offer in offers if offer.in_words}
        digits = {offer.quantity for offer in offers if not offer.in_words}
        for offer in offers:
            reading = Reading(offer.statement, offer.quantity)
            if final:
                outranked = offer.quantity not in final
                reading = replace(reading, superseded=outranked, working=tr(lang, "rules.revised") if outranked else "")
            elif (
                spelled
                and digits
                and spelled != digits
                and pricing.words_prevail is not None
                and len(spelled) == 1
                and not spelled & digits
            ):
                values = {"words": _shown(spelled), "digits": _shown(digits)}
                working = tr(lang, "rules.words_prevail" if pricing.words_prevail else "rules.digits_prevail", **values)
                reading = replace(reading, superseded=offer.in_words != pricing.words_prevail, working=working)
            if not reading.superseded and (again := recomputed(evidence, offer)):
                total, steps, rows = again
                working = tr(
                    lang,
                    "rules.recomputed",
                    sum=f"{' + '.join(steps)} = {plain(total)}",
                    stated=plain(offer.quantity.value),
                )
                yield (
                    Reading(
                        rows[0], Quantity(value=total, unit=offer.quantity.unit), working=working, also=tuple(rows[1:])
                    ),
                    offer,
                )
                reading = replace(reading, superseded=pricing.units_prevail)
            yield reading, offer

    def _converted(self, reading: Reading, offer: Offer, evidence: Evidence) -> Reading:
        assert reading.quantity
        value, unit, upto, steps = reading.quantity.value, reading.quantity.unit, Decimal(0), ""
        if offer.period and self.period and offer.period != self.period:
            value = value * self.period / offer.period
            steps = (
                f" × {self.period // offer.period}"
                if self.period > offer.period
                else f" ÷ {plain(Decimal(offer.period) / self.period)}"
            )
        if rate := self.pricing.rates.get((unit, self.unit)):
            value, unit, steps = value * rate, self.unit, f"{steps} {unit} × {plain(rounded(rate, 6))}"
        working, also = [reading.working], reading.also
        if offer.taxed is not None and self.pricing.taxed is not None and offer.taxed != self.pricing.taxed:
            notes = [s for s in evidence.statements if _is_beside(s, [offer]) and has("price.tax", s.text)]
            percent = tax_rate([s.text for s in notes]) or self.pricing.tax_rate
            factor = 1 + (percent or _HIGHEST_TAX) / 100
            changed = value / factor if offer.taxed else value * factor
            also = (*also, *(s for s in notes if is_taxed(s.text) is not None and s is not reading.statement))
            also = also[: len(reading.also) + 3]
            if percent is None:
                value, upto = min(value, changed), max(value, changed)
                working.append(tr(self.lang, "rules.tax_unknown"))
            else:
                value, steps = changed, f"{steps} {'÷' if offer.taxed else '×'} (1 + {plain(percent)}%)"
        if steps:
            working.append(f"{plain(reading.quantity.value)}{steps} = {plain(rounded(value, 2))}")
        if reading.quantity.upto and reading.quantity.value:
            upto = (upto or value) * reading.quantity.upto / reading.quantity.value
        quantity = Quantity(value=rounded(value, 2), unit=unit, upto=rounded(upto, 2) if upto else None)
        return replace(
            reading, quantity=quantity, working=tr(self.lang, "case.semicolon").join(filter(None, working)), also=also
        )


def by_rate(price: Price, field: Sequence[Evidence]) -> Price:
    """Where a summary gives every option one rate for the same thing, and no total, the rate is the price."""
    rates = [
        {
            (priced_per(c, a), a.quantity.unit.partition("/")[0])
            for s in each.statements
            for c, a in s.figures
            if a.is_money and priced_per(c, a) and has("price.word", f"{a.opening} {a.near} {c.label}")
        }
        for each in field
    ]
    if not rates or len(rates[0]) != 1 or any(own != rates[0] for own in rates):
        return price
    [(per, unit)] = rates[0]
    return price if any(price.read(each)[0] for each in field) else replace(price, per=per, unit=unit)


def _is_beside(statement: Statement, offers: list[Offer]) -> bool:
    return statement.is_own or any(offer.statement.source is statement.source for offer in offers)


def _shown(quantities: set[Quantity]) -> str:
    return " / ".join(sorted(plain(quantity.value) for quantity in quantities))
