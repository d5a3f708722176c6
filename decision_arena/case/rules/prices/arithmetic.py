"""A stated total checked against its unit prices and quantities."""

from dataclasses import dataclass
from decimal import Decimal

from decision_arena.case.rules.options.evidence import Cell, Evidence, Statement
from decision_arena.case.rules.prices.money import PRICE, is_amount_cell, is_other_money
from decision_arena.case.rules.prices.offers import Offer
from decision_arena.case.rules.prices.sums import sums, table_of
from decision_arena.case.rules.prices.volumes import EACH, Volumes, priced_per
from decision_arena.case.rules.requirements.bounds import Amount
from decision_arena.case.rules.vocabulary import has, is_only
from decision_arena.case.units import dimension, plain

_SLIP = Decimal("0.3")
"""A product further than this from its line is no slip of the pen: the figures mean something else."""


@dataclass(frozen=True)
class Line:
    statement: Statement
    written: Decimal
    worked: Decimal
    steps: str = ""


def recomputed(evidence: Evidence, offer: Offer, volumes: Volumes, *, units_prevail: bool) -> list[Line]:
    """The lines that the price is made of, where they give another sum."""
    tables: dict[object, list[Statement]] = {}
    for statement in evidence.statements:
        if statement.is_own and statement.place.block.header:
            tables.setdefault(table_of(statement), []).append(statement)
    price = offer.quantity.value
    for rows in tables.values():
        lines = [line for row in rows if (line := _line(row))]
        if price not in {a.quantity.value for row in rows for _, a in row.figures} or not any(n.steps for n in lines):
            continue
        written, total = sum(line.written for line in lines), sum(line.worked for line in lines)
        is_plain = not any(has("price.adjustment", row.question) for row in rows) and len(lines) == len(rows) - 1
        is_meant = written == price or (is_plain and abs(total / price - 1) < 1)
        if abs(total - price) <= len(lines):
            return []
        if is_meant:
            return lines
    found = [] if offer.is_summed else _from_its_rate(evidence, offer, volumes)
    return [line for line in found if units_prevail or (line.statement is offer.statement and offer.rank == PRICE)]


def _line(row: Statement) -> Line | None:
    if has("price.total", row.question) or has("price.part", row.question):
        return None
    bare = [
        (c, a)
        for c, a in row.figures
        if _is_count(c.column)
        or (_is_number(c, a) and not is_only("table.ref", c.column) and c.text not in row.question)
    ]
    counts = [a.quantity.value for c, a in bare if _is_count(c.column)]
    rates = [a.quantity.value for c, a in bare if has("price.unit", c.column)]
    lines = [a.quantity.value for c, a in bare if is_amount_cell(c) and not has("price.unit", c.column)]
    if len(bare) == 3 and not (len(counts) == len(rates) == len(lines) == 1):
        # Whatever the columns are called, two of them multiply to about the last.
        (_, first), (_, second), (_, last) = bare
        line = last.quantity.value
        count, rate = sorted((first, second), key=lambda amount: amount.is_money)
        if not count.is_money and abs(count.quantity.value * rate.quantity.value - line) < line * _SLIP:
            counts, rates, lines = [count.quantity.value], [rate.quantity.value], [line]
    if len(lines) != 1:
        return None
    if len(counts) == len(rates) == 1 and len(bare) <= 3:
        return Line(row, lines[0], counts[0] * rates[0], f"{plain(counts[0])} × {plain(rates[0])}")
    return Line(row, lines[0], lines[0])


def _is_number(cell: Cell, amount: Amount) -> bool:
    """A sum or a count, and no measurement."""
    return amount.is_money or (cell.text.strip() == amount.mention.text and not dimension(amount.quantity.unit))


def _is_count(column: str) -> bool:
    return is_only("table.quantity", column)


def _is_slip(product: Decimal, price: Decimal) -> bool:
    """It is close, or has the same digits in another order."""
    digits = [sorted(str(round(each))) for each in (product, price)]
    return abs(product - price) < price * (_SLIP if digits[0] == digits[1] else Decimal("0.1"))


def _from_its_rate(evidence: Evidence, offer: Offer, volumes: Volumes) -> list[Line]:
    """The price of one, given beside the total, comes to nearly but not quite that total."""
    price, found = offer.quantity.value, []
    stated = [(s, c, a) for s in evidence.statements if s.is_own for c, a in sums(s, offer.quantity.unit)]
    for statement, cell, amount in stated:
        per, rate = priced_per(cell, amount), amount.quantity.value
        if statement is not offer.statement and any(
            has(f"price.{k}", statement.text) for k in ("optional", "marginal")
        ):
            continue
        if per and (volume := volumes.of(per, statement, evidence)) and _is_slip(volume.count * rate, price):
            counts = {volume.count}
        elif per == EACH or (not per and statement is offer.statement and not is_other_money(statement, cell, amount)):
            # Nothing says what it is the price of one of, so the count is the one that fits.
            counts = {count for count in volumes.counts if _is_slip(count * rate, price)}
        else:
            continue
        if any(abs(count * rate - price) <= min(count, price / 2000) for count in counts) or (
            counts and has("price.derived", f"{amount.opening[-12:]} {amount.before}")
        ):
            return []
        found += [Line(statement, price, count * rate, f"{plain(count)} × {plain(rate)}") for count in counts]
    if len({line.worked for line in found}) != 1:
        return []
    gap = price - found[0].worked
    others = {a.quantity.value for *_, a in stated}
    is_reduced = any(has("price.discount", s.text) or has("price.less", s.text) for s in evidence.statements)
    # A total above the product may hold some other charge.
    is_explained = abs(gap) in others or (is_reduced if gap < 0 else any(value < gap for value in others))
    return [] if is_explained or (gap > 0 and found[0].worked in others) else found[:1]
