"""Charges and discounts outside an option's stated price. An uncertain one widens the price to a range."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import partial

from decision_arena.case.rules.figures.matching import Reading
from decision_arena.case.rules.options.evidence import Cell, Evidence, Statement
from decision_arena.case.rules.papers.passages import parts
from decision_arena.case.rules.prices.money import PRICE
from decision_arena.case.rules.prices.offers import Offer
from decision_arena.case.rules.prices.pricing import Pricing, is_taxed
from decision_arena.case.rules.prices.volumes import Volumes, priced_per
from decision_arena.case.rules.requirements.bounds import Amount, amounts, period_of
from decision_arena.case.rules.terms import terms
from decision_arena.case.rules.vocabulary import has, pattern, without
from decision_arena.case.units import dimension, plain
from decision_arena.domain.quantity import Quantity
from decision_arena.wording import Lang, tr


@dataclass(frozen=True)
class Extra:
    statement: Statement
    amount: Decimal | None
    """Negative for a discount, and None where no sum is given."""
    is_certain: bool = False


def find_extras(
    evidence: Evidence, offers: Sequence[Offer], pricing: Pricing, volumes: Volumes, months: int | None
) -> list[Extra]:
    """Saying that something is left out raises no doubt where it is priced further on."""
    found = list(_extras(evidence, offers, pricing, volumes, months))
    priced = {service for extra in found if extra.amount for service in _services(extra.statement.text)}
    return [extra for extra in found if extra.amount or not _is_priced_elsewhere(extra.statement, priced)]


def _services(text: str) -> set[str]:
    return {found[0].lower() for key in ("carriage", "usual_part") for found in pattern(f"price.{key}").finditer(text)}


def _is_priced_elsewhere(statement: Statement, priced: set[str]) -> bool:
    left_out = " ; ".join(piece for piece in parts(statement.text, "[；;。]") if has("price.extra", piece))
    named = _services(left_out)
    for key in ("extra", "carriage", "usual_part", "word", "total", "goods"):
        left_out = without(f"price.{key}", left_out)
    is_summed = any(amount.is_money for _, amount in statement.figures)
    return bool(named) and named <= priced and not terms(left_out).atoms and not is_summed


def _extras(
    evidence: Evidence, offers: Sequence[Offer], pricing: Pricing, volumes: Volumes, months: int | None
) -> Iterator[Extra]:
    if not offers:
        return
    price, stated = offers[0].quantity.value, {offer.quantity.value for offer in offers}
    is_discounted = any(has("price.discounted", offer.label) for offer in offers)
    tables = {
        (o.statement.source, o.statement.place.block.table)
        for o in offers
        if o.statement.place.block.header and (o.rank > PRICE or not o.statement.is_own)
    }
    at_works = [s for s in evidence.statements if s.is_own and _is_at_works(s)]
    is_whole = pricing.is_landed or pricing.is_all_in
    is_bare = bool(at_works) and (is_whole or any(has("price.carriage", t) for t in pricing.covering))
    in_all = partial(_in_all, stated=stated, evidence=evidence, volumes=volumes, months=months or offers[0].period)
    is_carried = False
    loose: list[Extra] = []
    priced: Statement | None = None
    for statement in evidence.statements:
        if statement is priced:
            priced = None
            continue
        text = statement.text
        sums = [a for _, a in statement.figures if a.is_money and a.quantity.value not in stated]
        shares = [
            a for _, a in statement.figures if a.quantity.unit == "%" and not has("price.tax", f"{a.opening} {a.near}")
        ]
        values = [a.quantity.value for a in sums] or [
            a.quantity.value * price / 100 for a in filter(_is_of_price, shares)
        ]
        is_line = (statement.source, statement.place.block.table) in tables and not has("price.extra", text)
        is_summed = any(o.is_summed and (o.statement is statement or _is_in(o, statement, sums)) for o in offers)
        is_carried = is_carried or ((is_line or is_summed) and _is_carriage(statement, sums))
        is_optional = has("price.optional", f"{text} ; {statement.place.heading}") or has("price.later", text)
        is_optional = is_optional or (has("price.available", text) and not has("price.usual_extra", text))
        if is_line or is_summed or (is_optional and not has("price.discount", text)):
            continue
        is_tax_note = is_taxed(text) is False and not sums and not has("price.usual_extra", text)
        if not is_tax_note and not _is_about_time(statement) and (owed := _left_out(statement, pricing)):
            priced = None if values else _priced_next(statement, evidence)
            is_added = owed == "counted" or (owed == "required" and (pricing.adds_extras or is_whole))
            is_carried = is_carried or has("price.carriage", text)
            is_added = is_added or (pricing.is_all_in and has("price.compulsory", text))
            if not values and not priced and (allowed := _allowance(statement, pricing, months)):
                yield Extra(statement, allowed, is_certain=True)
            else:
                yield Extra(statement, in_all(priced or statement, values), is_added)
        elif has("price.to_follow", text) and not values and not _is_beyond_the_order(statement):
            yield Extra(statement, None)
        elif has("price.discount", text) and statement.is_own:
            yield from [Extra(statement, -max(values))] if values and not is_discounted and _is_to_come(text) else []
        elif is_bare and statement.is_own and sums and _services(text) and not has("price.within", text):
            yield Extra(statement, in_all(statement, values), pricing.adds_extras or is_whole)
            is_carried = is_carried or _is_carriage(statement, sums)
        elif _is_compulsory(statement, sums, offers):
            yield Extra(statement, in_all(statement, values), pricing.is_all_in)
        elif (_follows(statement, offers) or _goes_on(statement, sums, offers)) and sum(
            a.quantity.value for a in sums
        ) not in stated:
            loose += [
                Extra(statement, value)
                for c, a in statement.figures
                if a in sums and not priced_per(c, a) and _is_unexplained(statement, a, price)
                if (value := _for_term(a, a.before[-16:], months))
            ]
    yield from _not_a_breakdown(loose, stated)
    yield from [Extra(at_works[0], None)] if is_bare and not is_carried else []


def _is_in(offer: Offer, statement: Statement, sums: Sequence[Amount]) -> bool:
    is_beside = offer.statement.place is statement.place
    return is_beside and bool(sums) and all(amount.quantity.value in offer.made_of for amount in sums)


def _is_compulsory(statement: Statement, sums: Sequence[Amount], offers: Sequence[Offer]) -> bool:
    is_other = any(has(f"price.{key}", statement.text) for key in ("within", "other_money", "on_us"))
    is_apart = all(offer.statement is not statement for offer in offers)
    if statement.is_own and is_apart:
        return bool(sums) and not is_other and has("price.compulsory", statement.text)
    return not is_other and any(has("price.compulsory", amount.before) for amount in sums)


def _is_of_price(share: Amount) -> bool:
    """In "98% on time, and a discount" it is a share of something else."""
    said = f"{share.opening} ; {share.clause}"
    is_named = any(has(f"price.{key}", said) for key in ("discount", "extra", "word", "total", "usual_part", "owed"))
    return is_named and share.quantity.value < 50


def _allowance(statement: Statement, pricing: Pricing, months: int | None) -> Decimal | None:
    """The sum that the rules themselves add for the very thing that is left out."""
    left_out = [piece for piece in parts(statement.text) if has("price.extra", piece)]
    found = [
        sums[0]
        for text in pricing.allowances
        if len(sums := [amount for amount in amounts(text) if amount.is_money]) == 1
        and any(terms(without("price.extra", piece)).keys & terms(sums[0].before).keys for piece in left_out)
    ]
    return (
        _for_term(found[0], found[0].near, months) if len(found) == 1 and not priced_per(Cell(""), found[0]) else None
    )


def _for_term(amount: Amount, words: str, months: int | None) -> Decimal | None:
    period = period_of("" if has("price.once", words) else words, amount.quantity.unit)
    if period is None or period > 12:
        return amount.quantity.value
    return amount.quantity.value * months / period if months else None


def _is_beyond_the_order(statement: Statement) -> bool:
    return any(has(f"price.{key}", statement.text) for key in ("after_sale", "no_extra", "marginal"))


def _is_at_works(statement: Statement) -> bool:
    """The price is for the goods at the maker's gate."""
    text = " ; ".join([statement.text, *(cell.column for cell in statement.cells)])
    return has("price.at_works", text) and not has("price.delivered", text)


def _is_carriage(statement: Statement, sums: Sequence[Amount]) -> bool:
    return statement.is_own and bool(sums) and has("price.carriage", statement.text)


def _is_to_come(text: str) -> bool:
    """Not a discount that the price already has, or one on other goods."""
    return (not has("price.applied", text) and not has("price.after_sale", text)) or has("price.further", text)


def _is_about_time(statement: Statement) -> bool:
    """In "six weeks, excluding installation" it is the time that leaves something out."""
    units = {amount.quantity.unit for _, amount in statement.figures}
    is_priced = has("price.word", statement.text) or has("price.billed", statement.text)
    return bool(units) and all(dimension(unit) == "time" for unit in units) and not is_priced


def _priced_next(statement: Statement, evidence: Evidence) -> Statement | None:
    """ "Fitting is not included. It costs £900." """
    following = evidence.after(statement)
    if following is None or following.place is not statement.place:
        return None
    named = terms(without("price.word", without("price.total", without("price.with_tax", statement.text))))
    return following if has("price.it_costs", following.text) or named.keys & following.terms.keys else None


def _in_all(
    statement: Statement,
    values: list[Decimal],
    stated: set[Decimal],
    evidence: Evidence,
    volumes: Volumes,
    months: int | None,
) -> Decimal | None:
    """The one sum or share that the statement names, for the whole quantity."""
    sums = [(c, a) for c, a in statement.figures if a.is_money and a.quantity.value not in stated]
    if len(sums) != 1:
        return values[0] if len(values) == 1 else None
    cell, amount = sums[0]
    value = _for_term(amount, f"{amount.before[-16:]} ; {amount.after[:16]}", months)
    if per := priced_per(cell, amount):
        volume = volumes.of(per, statement, evidence)
        return volume.count * value if volume and value else None
    return None if has("price.unit", amount.near) else value


def _left_out(statement: Statement, pricing: Pricing) -> str:
    """`counted` for something that the limit or the award rule counts in the price, `required` for anything else that
    the price had to cover, and `other` for any other exclusion from it."""
    text = without("price.without_tax", statement.text)
    for piece in [text] if statement.question else parts(text, r"[；;。，]"):
        if has("price.extra", piece) and not has("price.no_extra", piece):
            named = terms(without("price.word", without("price.extra", piece)))
            if named.atoms and named.share_in(pricing.excluded) >= 0.5:
                continue
            if any(has("price.must_include", t) and named.share_in(terms(t)) >= 0.3 for t in pricing.costing):
                return "counted"
            is_usual = has("price.usual_extra", piece) or has("price.carriage", piece)
            if is_usual or named.share_in(pricing.included) >= 0.5:
                return "required"
            if (
                (named.atoms or any(amount.is_money for _, amount in statement.figures))
                and (has("price.word", piece) or has("price.total", piece) or has("price.billed", piece))
                and has("price.outside", piece)
                and statement.is_own
                and not has("price.after_sale", piece)
            ):
                return "other"
    return ""


def _follows(statement: Statement, offers: Sequence[Offer]) -> bool:
    """What comes before a total, or stands in a table of prices, is taken to be in it."""
    before = [o for o in offers if o.statement.source is statement.source]
    if before and all(offer.rank == PRICE for offer in offers) and has("price.usual_part", statement.text):
        # Nothing calls it the total, so a charge anywhere beside it may be on top.
        return True
    if statement.place.block.header:
        return False
    is_later = not before or statement.place.position > before[-1].statement.place.position
    return statement.is_own and is_later and all(o.statement is not statement for o in offers)


def _goes_on(statement: Statement, sums: Sequence[Amount], offers: Sequence[Offer]) -> bool:
    """The sentence that gives a running charge, and calls it no total, gives a second one."""
    own = [offer for offer in offers if offer.statement is statement and offer.rank == PRICE and offer.period]
    is_running = all(period_of(amount.before[-16:], amount.quantity.unit) for amount in sums)
    is_later = has("price.later_years", statement.text) or has("price.first_year", statement.text)
    values = {
        amount.quantity.value * 12 / (period_of(amount.before[-16:], amount.quantity.unit) or 12) for amount in sums
    }
    is_same = any(offer.quantity.value * 12 / (offer.period or 12) in values for offer in own)
    return bool(own) and is_running and not is_later and not is_same and not statement.place.block.cells


def _is_unexplained(statement: Statement, amount: Amount, price: Decimal) -> bool:
    """It reads like a charge, or is near enough to be another price, and nothing says what else it is."""
    about = f"{statement.place.heading} ; {statement.place.lead} ; {statement.text}"
    explained = (
        "other_money",
        "not_ours",
        "part",
        "within",
        "total",
        "whole_life",
        "earlier",
        "after_sale",
        "no_charge",
    )
    said = f"{amount.opening} ; {amount.near} ; {statement.question}"
    words = ("word", "total", "usual_part", "billed", "extra", "owed")
    is_charged = any(has(f"price.{key}", without("price.outlay", said)) for key in words)
    is_running = "/" in amount.quantity.unit and amount.quantity.value * 50 > price
    is_charged = is_charged or is_running or abs(amount.quantity.value / price - 1) < Decimal("0.2")
    return is_charged and not (
        has("price.unit", amount.near)
        or has("price.marginal", amount.near)
        or has("price.yours", amount.before)
        or has("price.theirs", amount.after[:24])
        or has("price.on_us", statement.text)
        or has("price.tax_only", amount.before)
        or has("concepts.payment", about)
        or any(has(f"price.{key}", about) for key in explained)
    )


def _not_a_breakdown(loose: list[Extra], stated: set[Decimal]) -> list[Extra]:
    """A sum nearly as large as the price is another price, not an addition to it."""
    if sum(extra.amount or 0 for extra in loose) in stated:
        return []
    price = max(stated)
    loose = [e for e in loose if (e.amount or 0) < price * Decimal("1.5") or has("price.word", e.statement.text)]
    return [
        replace(extra, amount=extra.amount - price) if extra.amount and extra.amount > price * Decimal("0.7") else extra
        for extra in loose
    ]


def moved(reading: Reading, extra: Extra, lang: Lang) -> Reading:
    assert reading.quantity and extra.amount is not None
    low, high, by = reading.quantity.value, reading.quantity.ends[-1], extra.amount
    ends = sorted({low + by, high + by} if extra.is_certain else {min(low, low + by), max(high, high + by)})
    quantity = Quantity(value=ends[0], unit=reading.quantity.unit, upto=ends[1] if ends[1:] else None)
    key = "rules.extra_added" if extra.is_certain else "rules.extra_open" if by > 0 else "rules.discount_open"
    step = tr(lang, key, price=plain(low), amount=plain(round(abs(by), 2)), total=plain(round(low + by, 2)))
    working = tr(lang, "case.semicolon").join(filter(None, [reading.working, step]))
    return replace(reading, quantity=quantity, working=working, also=(*reading.also, extra.statement))
