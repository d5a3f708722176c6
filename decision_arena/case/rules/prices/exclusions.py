"""What a bidder's sentence says of a charge: that it is left out, optional, compulsory, or something else."""

from collections.abc import Sequence
from decimal import Decimal

from decision_arena.case.rules.options.evidence import Cell, Statement
from decision_arena.case.rules.papers.passages import parts
from decision_arena.case.rules.prices.money import is_other_money, is_tax_sum
from decision_arena.case.rules.prices.offers import Offer
from decision_arena.case.rules.prices.pricing import CARRIAGE, Pricing, services
from decision_arena.case.rules.requirements.bounds import Amount
from decision_arena.case.rules.terms import terms
from decision_arena.case.rules.vocabulary import has, without
from decision_arena.case.units import dimension

_OTHER_SUMS = ("other_money", "not_ours", "earlier", "after_sale", "no_charge", "on_us", "waived")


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


def is_explained(statement: Statement, cell: Cell, amount: Amount, price: Decimal) -> bool:
    """Something says what else it is. Any other sum beside a price may be owed on top of it, whatever it is called."""
    about = f"{statement.place.heading} ; {statement.text}"
    share = amount.quantity.value * 100 / (price or 1)
    is_part = has("price.part", about) or (has("concepts.payment", about) and not share % 5)
    return (
        (is_part and share < 100)
        or (share > 70 and any(has(f"price.{key}", amount.near) for key in ("total", "whole_life")))
        or has("price.marginal", amount.clause)
        or has("tax.its_sum", amount.clause)
        or is_tax_sum(cell, amount)
        or is_other_money(statement, cell, amount)
        or is_other_sum(statement)
    )


def is_other_sum(statement: Statement) -> bool:
    about = f"{statement.place.heading} ; {statement.place.lead} ; {statement.text}"
    return is_within(about) or any(has(f"price.{key}", about) for key in _OTHER_SUMS)
