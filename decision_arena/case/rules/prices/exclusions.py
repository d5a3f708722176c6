"""What a bidder's sentence says of a charge: that it is left out, optional, compulsory, or something else."""

from collections.abc import Sequence
from decimal import Decimal

from decision_arena.case.rules.options.evidence import Statement
from decision_arena.case.rules.papers.passages import parts
from decision_arena.case.rules.prices.offers import Offer
from decision_arena.case.rules.prices.pricing import CARRIAGE, Pricing, services
from decision_arena.case.rules.requirements.bounds import Amount
from decision_arena.case.rules.terms import terms
from decision_arena.case.rules.vocabulary import has, without
from decision_arena.case.units import dimension


def with_heading(statement: Statement) -> str:
    place = statement.place
    above = f"{place.heading} ; {place.lead} ; {(place.block.header or [''])[0]}"
    return f"{without('price.without_tax', above)} ; {statement.text}"


def is_within(text: str) -> bool:
    """It puts something in the price, other than the tax."""
    return has("price.within", without("price.tax_in_or_out", text))


def is_optional(statement: Statement) -> bool:
    text = statement.text
    is_optional = has("price.optional", f"{text} ; {statement.place.heading}") or has("price.later", text)
    is_optional = is_optional or (has("price.it_costs", text) and has("price.optional", statement.place.block.text))
    is_optional = is_optional or (has("price.available", text) and not has("price.usual_extra", text))
    return is_optional and not has("price.discount", text)


def is_compulsory(statement: Statement, sums: Sequence[Amount], offers: Sequence[Offer]) -> bool:
    is_other = any(has(f"price.{key}", statement.text) for key in ("within", "other_money", "on_us"))
    is_apart = all(offer.statement is not statement for offer in offers)
    if statement.is_own and is_apart:
        return bool(sums) and not is_other and has("price.compulsory", statement.text)
    return not is_other and any(has("price.compulsory", amount.before) for amount in sums)


def is_beyond_the_order(statement: Statement) -> bool:
    return any(has(f"price.{key}", statement.text) for key in ("after_sale", "no_extra", "marginal"))


def is_to_come(text: str) -> bool:
    """Not a discount that the price already has, or one on other goods."""
    return (not has("price.applied", text) and not has("price.after_sale", text)) or has("price.further", text)


def is_about_time(statement: Statement) -> bool:
    """In "six weeks, excluding installation" it is the time that leaves something out."""
    units = {amount.quantity.unit for _, amount in statement.figures}
    is_priced = has("price.word", statement.text) or has("price.billed", statement.text)
    return bool(units) and all(dimension(unit) == "time" for unit in units) and not is_priced


def how_left_out(statement: Statement, pricing: Pricing) -> str:
    """`counted` for something that the limit or the award rule counts in the price, `required` for anything else that
    the price had to cover, and `other` for any other exclusion from it."""
    text = without("price.without_tax", statement.text)
    is_priced = any(a.is_money or a.quantity.unit == "%" for _, a in statement.figures) or has("price.word", text)
    # Away from money, "plus" is only "and".
    text = text if is_priced or statement.question else without("price.merely_and", text)
    pieces = [text] if statement.question else list(parts(text, r"[；;。，]"))
    for at, piece in enumerate(pieces):
        if has("price.extra", piece) and not has("price.no_extra", piece):
            piece = _with_its_subject(piece, pieces[:at])
            named = terms(without("price.word", without("price.extra", piece)))
            if named.atoms and named.share_in(pricing.excluded) >= 0.5:
                continue
            if any(has("price.must_include", t) and named.share_in(terms(t)) >= 0.3 for t in pricing.costing):
                return "counted"
            is_usual = has("price.usual_extra", piece) or services(piece) & {CARRIAGE, *pricing.counted}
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


def _with_its_subject(piece: str, earlier: Sequence[str]) -> str:
    """In 运费2万元，另行结算 the last clause leaves out what an earlier one names."""
    rest = without("price.word", without("price.extra", without("price.bare_rate", piece)))
    is_bare = terms(rest).weight < 1.5 and not services(piece)
    named = [each for each in earlier if services(each) and not is_within(each) and not has("price.no_charge", each)]
    return f"{named[-1]} ; {piece}" if is_bare and named else piece


def is_unexplained(statement: Statement, amount: Amount, price: Decimal, *, is_service: bool) -> bool:
    """It reads like a charge, or is near enough to be another price, and nothing says what else it is."""
    about = f"{statement.place.heading} ; {statement.place.lead} ; {statement.text}"
    explained = (
        "other_money",
        "not_ours",
        "part",
        "earlier",
        "after_sale",
        "no_charge",
        *(() if is_service else ("total", "whole_life")),
    )
    said = f"{amount.opening} ; {amount.near} ; {statement.question}"
    words = ("word", "total", "usual_part", "billed", "extra", "owed")
    is_charged = any(has(f"price.{key}", without("price.outlay", said)) for key in words)
    is_running = "/" in amount.quantity.unit and amount.quantity.value * 50 > price
    is_charged = is_charged or is_running or is_service or abs(amount.quantity.value / price - 1) < Decimal("0.2")
    return is_charged and not (
        has("price.marginal", amount.near)
        or has("price.yours", amount.before)
        or has("price.theirs", amount.after[:24])
        or has("price.on_us", statement.text)
        or has("price.waived", statement.text)
        or has("price.tax_only", amount.before)
        or (has("concepts.payment", about) and not (is_service and services(f"{amount.opening} ; {amount.before}")))
        or is_within(about)
        or any(has(f"price.{key}", about) for key in explained)
    )
