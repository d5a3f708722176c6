"""Whether an option's price has the tax in it, going by whatever its papers say of tax."""

from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import pairwise

from decision_arena.case.formula import rounded
from decision_arena.case.rules.options.evidence import Evidence, Statement
from decision_arena.case.rules.papers.passages import parts
from decision_arena.case.rules.prices.offers import Offer
from decision_arena.case.rules.prices.pricing import Pricing, is_taxed, tax_rate
from decision_arena.case.rules.requirements.bounds import amounts
from decision_arena.case.rules.terms import terms
from decision_arena.case.rules.vocabulary import find, has, without


def said_of_tax(text: str) -> bool | None:
    """Short of a set phrase, a clause about tax puts it in or out by its verb."""
    if not has("price.tax", text) or has("price.with_tax", text) or has("price.without_tax", text):
        return is_taxed(text)
    for clause, following in pairwise([*parts(without("price.other_tax", text)), ""]):
        said = f"{clause} ; {following}" if has("tax.if_invoiced", clause) else clause
        cue = next((cue for cue in ("left_out", "inside", "on_top") if has(f"tax.{cue}", said)), None)
        if cue and has("price.tax", clause):
            return cue == "inside"
    return None


def tax_notes(offers: Sequence[Offer], evidence: Evidence) -> list[Statement]:
    sources = [offer.statement.source for offer in offers]
    beside = (s for s in evidence.statements if s.is_own or s.source in sources)
    return [s for s in beside if has("price.tax", without("price.other_tax", s.text))]


def _of_the_price(offers: Sequence[Offer], evidence: Evidence) -> list[Statement]:
    """A note with a sum of its own is about that sum."""
    stating = [offer.statement for offer in offers]
    return [
        s
        for s in tax_notes(offers, evidence)
        if len(s.cells) < 4 and (not has("price.optional", s.text) or has("tax.if_invoiced", s.text))
        if (s in stating and is_taxed(s.text) is None)
        or not any((a.is_money or c.text.strip() == a.mention.text) and a.quantity.value for c, a in s.figures)
    ]


def tax_inside(offer: Offer, evidence: Evidence) -> tuple[Statement, Decimal] | None:
    """As in "of that, £900 is VAT", in the price's sentence or the next."""
    for said in filter(None, (offer.statement, evidence.after(offer.statement))):
        found = find("tax.its_sum", said.text) if has("tax.of_that", said.text) else None
        for amount in amounts(found[0]) if found and offer.taxed is not False else ():
            if amount.is_money and 0 < amount.quantity.value * 4 < offer.quantity.value:
                return said, amount.quantity.value
    return None


def one_rate(offers: Sequence[Offer], evidence: Evidence, pricing: Pricing) -> Decimal | None:
    """The bidder's rate of tax, or else the buyer's. None where parts of the bill are taxed differently."""
    notes = tax_notes(offers, evidence)
    plain = [s for s in notes if not s.place.block.header and not has("concepts.payment", s.text)]
    plain = [s for s in plain if not has("price.discount", s.text) and not has("price.optional", s.text)]
    own = [s for s in evidence.statements if s.is_own]
    named = (a.quantity for s in own for c, a in s.figures if s in plain or has("price.tax", c.label))
    if len({q.value for q in named if q.unit == "%" and q.value < 28}) > 1:
        return None
    is_partial = any(has("tax.in_part", s.text) for s in own)
    return None if is_partial else tax_rate([s.text for s in notes]) or pricing.tax_rate


def unread_note(offers: Sequence[Offer], evidence: Evidence, pricing: Pricing) -> Statement | None:
    """It says more than the rate, and nothing settles the price's basis."""
    if pricing.taxed is None or any(offer.taxed is not None for offer in offers):
        return None
    notes = (s for s in _of_the_price(offers, evidence) if s.is_own and not has("price.within", s.text))
    clauses = ((s, clause) for s in notes for clause in parts(s.text) if has("price.tax", clause))
    return next((s for s, clause in clauses if terms(without("tax.bare", clause)).atoms), None)


def on_one_basis(offers: list[Offer], evidence: Evidence, pricing: Pricing) -> list[Offer]:
    offers = [replace(offer, taxed=True) if tax_inside(offer, evidence) else offer for offer in offers]
    known = {offer.quantity: offer.taxed for offer in offers if offer.taxed is not None}
    notes = {said_of_tax(s.text) for s in _of_the_price(offers, evidence)} - {None}
    headings = (heading for o in offers if o.statement.is_own for heading in o.statement.place.block.header or [])
    has_tax_row = any(s.place.block.cells and s.figures for s in tax_notes(offers, evidence))
    notes = notes or (set() if has_tax_row else set(map(is_taxed, headings)) - {None})
    noted = notes.pop() if len(notes) == 1 else None
    twins = {o.statement.source: o.taxed for o in offers if o.taxed is not None and len(set(known.values())) == 1}
    offers = [
        replace(o, taxed=known.get(o.quantity, twins.get(o.statement.source, noted) if o.in_words else noted))
        if o.taxed is None
        else o
        for o in offers
    ]
    basis = pricing.taxed is not False
    if not any(offer.taxed == basis for offer in offers):
        return offers
    rate = 1 + (tax_rate([s.text for s in evidence.statements]) or 0) / Decimal(100)
    other = {rounded(o.quantity.value * (1 / rate if basis else rate), 0) for o in offers if o.taxed == basis}
    return [
        o
        for o in offers
        if o.taxed == basis or (o.taxed is None and (rate == 1 or rounded(o.quantity.value, 0) not in other))
    ]
