"""An option's price on the basis that the rules compare: same tax, same period, same currency, corrected."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from functools import cached_property

from decision_arena.case.formula import rounded
from decision_arena.case.rules.figures.matching import Reading
from decision_arena.case.rules.options.evidence import Evidence, Statement
from decision_arena.case.rules.papers.passages import parts
from decision_arena.case.rules.prices.arithmetic import Line, recomputed
from decision_arena.case.rules.prices.charges import Extra, moved
from decision_arena.case.rules.prices.costs import is_fully_priced, work_out
from decision_arena.case.rules.prices.extras import find_extras
from decision_arena.case.rules.prices.money import GRAND, PRICE
from decision_arena.case.rules.prices.offers import Offer, find_offers, find_rates, only_sum
from decision_arena.case.rules.prices.pricing import Pricing, is_taxed, services, tax_rate
from decision_arena.case.rules.prices.revisions import is_too_late, standing
from decision_arena.case.rules.prices.tax import on_one_basis, one_rate, said_of_tax, tax_inside, tax_notes, unread_note
from decision_arena.case.rules.prices.volumes import Volumes
from decision_arena.case.rules.prices.wanted import Wanted
from decision_arena.case.rules.requirements.bounds import period_of
from decision_arena.case.rules.terms import terms
from decision_arena.case.rules.vocabulary import has, without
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
    usual: Decimal | None = None
    """What the options with a plain price ask."""

    def offers(self, evidence: Evidence) -> list[Offer]:
        if self.per:
            rates = find_rates(evidence, self.unit, self.per)
            return [offer for offer in rates if not self.cap or self._is_like_the_cap(offer)]
        return self._wanted.among(find_offers(evidence, self.unit), evidence)

    def _is_like_the_cap(self, rate: Offer) -> bool:
        months = Decimal(self.period or 1) / (rate.period or self.period or 1) if self.period else 1
        return self.cap is not None and self.cap / 2 < rate.quantity.value * months < self.cap * 2

    @cached_property
    def _wanted(self) -> Wanted:
        return Wanted(self.label, self.unit, self.period, self.cap, self.volumes.sums)

    def tax_bases(self, evidence: Evidence) -> set[bool | None]:
        return {offer.taxed for offer in on_one_basis(self.offers(evidence), evidence, self.pricing)}

    def read(self, evidence: Evidence) -> tuple[list[Reading], list[Statement]]:
        """The readings, and any remarks that leave the price in doubt."""
        offers = on_one_basis(self.offers(evidence), evidence, self.pricing)
        # A yearly fee is only a part of what the first year costs.
        is_part = has("price.first_year", self.label) and all(o.rank == PRICE for o in offers)
        is_part = is_part and not any(has("price.first_year", offer.label) for offer in offers)
        worked = None if (offers and not is_part) or self.per else self._worked_out(evidence)
        offers = [worked[1]] if worked else offers or on_one_basis(self._unnamed(evidence), evidence, self.pricing)
        found = [worked] if worked else list(self._outranked(offers, evidence))
        readings = [self._converted(reading, offer, evidence) for reading, offer in found]
        counted = set(filter(is_fully_priced, (worked[0].statement, *worked[0].also))) if worked else set()
        counted |= (
            set()
            if worked
            else {line for r, _ in found if r.also and not r.superseded for line in (r.statement, *r.also)}
        )
        extras = find_extras(evidence, offers, self.pricing, self.volumes, self.period)
        extras = [extra for extra in extras if extra.statement not in counted]
        extras = [extra for extra in extras if not self._is_outside(extra)]
        extras = [self._with_its_tax(extra, offers, evidence) for extra in extras]
        extras += self._in_doubt(offers, readings, evidence)
        # A lump sum cannot be added to a rate.
        extras = [replace(extra, amount=None) for extra in extras] if self.per else extras
        for extra in (extra for extra in extras if extra.amount):
            readings = [moved(reading, extra, self.lang) for reading in readings]
        return readings, [extra.statement for extra in extras if extra.amount is None]

    def _with_its_tax(self, extra: Extra, offers: list[Offer], evidence: Evidence) -> Extra:
        """A charge is quoted on the same footing as the price, unless it says otherwise."""
        said = is_taxed(extra.statement.text) if any(a.is_money for _, a in extra.statement.figures) else None
        taxed = offers[0].taxed if said is None else said
        if not extra.amount or extra.is_the_buyers or {taxed, self.pricing.taxed} != {True, False}:
            return extra
        percent = one_rate(offers, evidence, self.pricing)
        factor = 1 + (percent or _HIGHEST_TAX) / 100
        amount = extra.amount / (factor if percent else 1) if taxed else extra.amount * factor
        return replace(extra, amount=rounded(amount, 2), is_certain=extra.is_certain and bool(percent))

    def _in_doubt(self, offers: list[Offer], readings: list[Reading], evidence: Evidence) -> Iterator[Extra]:
        """A price that is not firm or is for too few, an unread word on tax, or a charge for only some months."""
        for said in (offer.statement for offer in offers if offer.statement.is_own):
            if has("price.indicative", said.text) or self.volumes.is_short(said, evidence):
                yield Extra(said, None)
        price = next((r.quantity.value for r in readings if r.quantity and not r.superseded), 0)
        if note := unread_note(offers, evidence, self.pricing):
            factor = 1 + (tax_rate([note.text]) or self.pricing.tax_rate or _HIGHEST_TAX) / 100
            yield Extra(note, price * (factor if self.pricing.taxed else 1 / factor) - price)
        monthly = [o.statement for o in offers if has("period.month", o.statement.text) and o.period == 1]
        if monthly and (self.period or 0) >= 12 and (months := self.volumes.months_a_year(monthly[0])):
            yield Extra(monthly[0], price * (months - 12) / 12)

    def _is_outside(self, extra: Extra) -> bool:
        """A charge paid once is no part of a yearly price, unless the rules count it in."""
        once = [
            piece for piece in parts(extra.statement.text) if has("price.once", piece) or has("price.set_up", piece)
        ]
        if (named := services(extra.statement.text)) and named <= self.pricing.left_aside - self.pricing.counted:
            return (extra.amount or 0) >= 0
        is_asked = extra.is_certain or any(terms(piece).share_in(self.pricing.included) >= 0.3 for piece in once)
        return self._is_periodic and bool(once) and (extra.amount or 0) > 0 and not is_asked

    @property
    def _is_periodic(self) -> bool:
        counting = ("nth_year", "first_year", "whole_life", "total", "one_off")
        return self.period in (1, 12) and not any(has(f"price.{key}", self.label) for key in counting)

    @property
    def _is_running(self) -> bool:
        """Nothing in the rules counts a charge for setting up."""
        counted = (*self.pricing.costing, *self.pricing.covering)
        return self._is_periodic and not any(has("price.set_up", t) and not has("price.apart", t) for t in counted)

    def _unnamed(self, evidence: Evidence) -> list[Offer]:
        like = self.cap or self.usual
        return only_sum(evidence, self.unit, like, self.period) if like and not self.per else []

    def _worked_out(self, evidence: Evidence) -> tuple[Reading, Offer] | None:
        is_whole_life = has("price.whole_life", without("price.evaluated", self.label))
        terms_stated = {term for text in self.pricing.costing if (term := period_of(text) or 0) > 12}
        months = self.period or (terms_stated.pop() if is_whole_life and len(terms_stated) == 1 else None)
        cost = work_out(evidence, self.unit, months, self.pricing, self.volumes, is_running=self._is_running)
        if cost is None or (is_whole_life and (months or 0) <= 12):
            return None
        bases = {is_taxed(piece) for s in evidence.statements for piece in parts(s.text)}
        bases |= {said_of_tax(s.text) for s in evidence.statements}
        bases |= {charge.taxed for charge in cost.charges}
        first, *others = dict.fromkeys(charge.statement for charge in cost.charges)
        taxed = False if False in bases else True if True in bases else None
        offer = Offer(first, cost.quantity, "", GRAND, self.period, taxed, in_words=False)
        reading = Reading(first, cost.quantity, working=cost.working, also=tuple(others))
        is_far = self.cap is not None and not self.cap / 5 < cost.quantity.value < self.cap * 3
        return None if {True, False} <= bases or is_far else (reading, offer)

    def _outranked(self, offers: list[Offer], evidence: Evidence) -> Iterator[tuple[Reading, Offer]]:
        lang, pricing = self.lang, self.pricing
        current = standing(offers, pricing)
        spelled = {offer.quantity for offer in current if offer.in_words}
        digits = {offer.quantity for offer in current if not offer.in_words}
        for offer in offers:
            reading = Reading(offer.statement, offer.quantity)
            if offer not in current:
                key = "rules.revised_late" if is_too_late(offer.statement, pricing) else "rules.revised"
                voiding = (s for s in evidence.statements if has("price.lapsed", s.text) and has("price.word", s.text))
                said = tuple(
                    s for s in voiding if s.source is current[0].statement.source and not has("clause.if", s.text)
                )
                reading = replace(reading, superseded=True, working=tr(lang, key), also=said)
            elif len(spelled) == 1 and digits and not spelled & digits and pricing.words_prevail is not None:
                values = {"words": _shown(spelled), "digits": _shown(digits)}
                working = tr(lang, "rules.words_prevail" if pricing.words_prevail else "rules.digits_prevail", **values)
                reading = replace(reading, superseded=offer.in_words != pricing.words_prevail, working=working)
            lines = recomputed(evidence, offer, self.volumes, units_prevail=pricing.units_prevail)
            if lines and not reading.superseded:
                yield _corrected(lines, offer, lang), offer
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
        is_as_stated = not steps and reading.quantity == offer.quantity
        if self.pricing.taxed is False and is_as_stated and (inside := tax_inside(offer, evidence)):
            note, tax = inside
            value, steps, also = value - tax, f" − {plain(tax)}", (*also, *{note} - {reading.statement})
        elif {offer.taxed, self.pricing.taxed} == {True, False}:
            notes = tax_notes([offer], evidence)
            percent = one_rate([offer], evidence, self.pricing)
            factor = 1 + (percent or _HIGHEST_TAX) / 100
            changed = value / factor if offer.taxed else value * factor
            also = (*also, *(s for s in notes if said_of_tax(s.text) is not None and s is not reading.statement))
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


def _corrected(lines: Sequence[Line], offer: Offer, lang: Lang) -> Reading:
    total = sum((line.worked for line in lines), Decimal(0))
    steps = " + ".join(line.steps or plain(line.worked) for line in lines)
    working = tr(lang, "rules.recomputed", sum=f"{steps} = {plain(total)}", stated=plain(offer.quantity.value))
    first, *others = (line.statement for line in lines)
    return Reading(first, Quantity(value=total, unit=offer.quantity.unit), working=working, also=tuple(others))


def _shown(quantities: set[Quantity]) -> str:
    return " / ".join(sorted(plain(quantity.value) for quantity in quantities))
