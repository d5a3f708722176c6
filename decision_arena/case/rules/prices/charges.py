"""What a charge outside the price comes to, for the whole order and term, and the price with it."""

from dataclasses import dataclass, replace
from decimal import Decimal

from decision_arena.case.rules.figures.matching import Reading
from decision_arena.case.rules.options.evidence import Cell, Evidence, Statement
from decision_arena.case.rules.papers.passages import parts
from decision_arena.case.rules.prices.pricing import Pricing
from decision_arena.case.rules.prices.volumes import Volumes, priced_per
from decision_arena.case.rules.requirements.bounds import Amount, amounts, period_of
from decision_arena.case.rules.terms import terms
from decision_arena.case.rules.vocabulary import find, has, keys, without
from decision_arena.case.units import plain
from decision_arena.domain.quantity import Quantity
from decision_arena.wording import Lang, tr


@dataclass(frozen=True)
class Extra:
    statement: Statement
    amount: Decimal | None
    """Negative for a discount, and None where no sum is given."""
    is_certain: bool = False
    is_the_buyers: bool = False
    """The rules set the sum, and not the bidder."""


def in_all(
    statement: Statement, stated: set[Decimal], evidence: Evidence, volumes: Volumes, months: int | None
) -> Decimal | None:
    """The one sum or share that the statement names, or its sums for different services."""
    found = [(c, a) for c, a in statement.figures if a.is_money and a.quantity.value not in stated]
    if not found:
        named = shares(statement, min(stated))
        return named[0] if len(named) == 1 else None
    values = [extended(statement, cell, amount, evidence, volumes, months) for cell, amount in found]
    if len(set(values)) == 1 and any(priced_per(*pair) for pair in found):
        return values[0]
    labels = [_service_named(amount.before) or _service_named(amount.after) for _, amount in found]
    are_apart = all(labels) and len(set(labels)) == len(labels) and not has("clause.or", statement.text)
    # In "£5 each for carriage and £3 for fitting" the second may be for each too.
    are_apart = (
        are_apart and len({bool(priced_per(*pair)) for pair in found if pair[1].clause == found[0][1].clause}) == 1
    )
    return sum(filter(None, values), Decimal(0)) if all(values) and (are_apart or len(values) == 1) else None


def _service_named(text: str) -> str:
    return next((found[0].lower() for key in keys("service") if (found := find(key, text))), "")


def extended(
    statement: Statement, cell: Cell, amount: Amount, evidence: Evidence, volumes: Volumes, months: int | None
) -> Decimal | None:
    value = for_term(amount, f"{amount.before[-16:]} ; {amount.after[:16]}", months)
    if not (per := priced_per(cell, amount)):
        # A sum is paid once only if nothing around it shares it out, over whatever thing.
        around = f"{amount.opening} ; {amount.before} ; {amount.following}"
        return None if has("price.unit", amount.near) or has("price.distributed", around) else value
    volume = volumes.of(per, statement, evidence)
    if not volume or not value:
        return None
    is_yearly = volume.period and months and not period_of(amount.near, amount.quantity.unit)
    return volume.count * value * (Decimal(months or 0) / (volume.period or 1) if is_yearly else 1)


def shares(statement: Statement, price: Decimal) -> list[Decimal]:
    """In "98% on time, and a discount" it is a share of something else."""
    if tenths := find("price.tenths", statement.text):
        # 九五折 is five per cent off.
        return [price * (1 - Decimal("0." + "".join(str("一二三四五六七八九".index(n) + 1) for n in tenths[0])))]
    keys = ("discount", "extra", "word", "total", "usual_part", "owed")
    return [
        a.quantity.value * price / 100
        for _, a in statement.figures
        if a.quantity.unit == "%" and a.quantity.value < 50 and not has("price.tax", f"{a.opening} {a.near}")
        if any(has(f"price.{key}", f"{a.opening} ; {a.clause}") for key in keys)
    ]


def for_term(amount: Amount, words: str, months: int | None) -> Decimal | None:
    period = period_of("" if has("price.once", words) else words, amount.quantity.unit)
    if period is None or period > 12:
        return amount.quantity.ends[-1]
    return amount.quantity.ends[-1] * months / period if months else None


def allowance(statement: Statement, pricing: Pricing, months: int | None) -> Decimal | None:
    """The sum that the rules themselves add for the very thing that is left out."""
    left_out = [piece for piece in parts(statement.text) if has("price.extra", piece)]
    found = [
        sums[0]
        for text in pricing.allowances
        if len(sums := [amount for amount in amounts(text) if amount.is_money]) == 1
        and any(terms(without("price.extra", piece)).keys & terms(sums[0].before).keys for piece in left_out)
    ]
    return for_term(found[0], found[0].near, months) if len(found) == 1 and not priced_per(Cell(""), found[0]) else None


def moved(reading: Reading, extra: Extra, lang: Lang) -> Reading:
    assert reading.quantity and extra.amount is not None
    low, high, by = reading.quantity.value, reading.quantity.ends[-1], extra.amount
    ends = sorted({low + by, high + by} if extra.is_certain else {min(low, low + by), max(high, high + by)})
    quantity = Quantity(value=ends[0], unit=reading.quantity.unit, upto=ends[1] if ends[1:] else None)
    key = "rules.extra_added" if extra.is_certain else "rules.extra_open" if by > 0 else "rules.discount_open"
    step = tr(lang, key, price=plain(low), amount=plain(round(abs(by), 2)), total=plain(round(low + by, 2)))
    working = tr(lang, "case.semicolon").join(filter(None, [reading.working, step]))
    return replace(reading, quantity=quantity, working=working, also=(*reading.also, extra.statement))
