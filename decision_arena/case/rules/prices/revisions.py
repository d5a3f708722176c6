"""Which of an option's prices stand, where it has given more than one over time."""

from collections.abc import Sequence
from decimal import Decimal

from decision_arena.case.dates import find_dates
from decision_arena.case.rules.options.evidence import Statement
from decision_arena.case.rules.papers.sources import Source
from decision_arena.case.rules.prices.offers import Offer
from decision_arena.case.rules.prices.pricing import Pricing
from decision_arena.case.rules.vocabulary import has

_DATELINE = 70


def standing(offers: Sequence[Offer], pricing: Pricing) -> list[Offer]:
    """All of them, unless the papers show which was the last that the buyer may accept."""
    final = [
        o
        for o in offers
        if has("price.discounted", o.label)
        or (pricing.has_rounds and has("price.final", f"{o.label} ; {o.statement.source.name}"))
        or (has("price.final", o.label) and not o.statement.is_own and not pricing.bars_revision)
    ]
    kept = {offer.quantity for offer in final or _by_letter(offers, pricing)}
    return [offer for offer in offers if not kept or offer.quantity in kept]


def is_in_time(statement: Statement, pricing: Pricing) -> bool:
    """It changes the offer, with no strings, while that was still allowed."""
    day = _dated(statement.source)
    is_open = day <= pricing.closing if day and pricing.closing else pricing.allows_revision
    return is_open and not pricing.bars_revision and _is_firm(statement)


def is_too_late(statement: Statement, pricing: Pricing) -> bool:
    day = _dated(statement.source)
    is_late = bool(day and pricing.closing and day > pricing.closing)
    return is_late and pricing.is_fixed_at_closing and not pricing.has_rounds


def _by_letter(offers: Sequence[Offer], pricing: Pricing) -> list[Offer]:
    if len({offer.statement.source for offer in offers}) < 2 or not all(o.statement.is_own for o in offers):
        return []
    days = {offer.statement.source: _dated(offer.statement.source) for offer in offers}
    letters = {source for source in days if revises(source)}
    late = {o.statement.source for o in offers if o.statement.source in letters and is_too_late(o.statement, pricing)}
    offers = [offer for offer in offers if offer.statement.source not in late]
    last = max(letters - late, key=days.__getitem__, default=None)
    if last is None:
        return offers
    is_latest = all(
        day < days[last] or (source not in letters and (not days[last] or day == days[last]))
        for source, day in days.items()
        if source not in (last, *late)
    )
    own = [offer for offer in offers if offer.statement.source is last]
    # A letter may recall the price that it replaces.
    new = [offer for offer in own if all(o in own or o.quantity != offer.quantity for o in offers)]
    return new if is_latest and all(is_in_time(offer.statement, pricing) for offer in new) else []


def revises(source: Source) -> bool:
    texts = [source.name, *(place.block.text for place in source.places)]
    return any(has("price.revising", text) for text in (texts if len(texts) < 16 else texts[:1]))


def _is_firm(statement: Statement) -> bool:
    return not any(has("price.provided", place.block.text) for place in statement.source.places)


def _dated(source: Source) -> Decimal:
    """The latest day in the short lines at its head and foot, or 0."""
    lines = (place.block.text for place in (*source.places[:5], *source.places[-3:]))
    days = (
        found.quantity
        for text in lines
        if (len(text) < _DATELINE and not has("price.not_dateline", text)) or has("price.received", text)
        for found in find_dates(text)
    )
    return max((day.value for day in days if not day.upto), default=Decimal(0))
