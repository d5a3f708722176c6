"""The sums in an option's papers that could be its whole price, and how firmly each is called that."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal

from decision_arena.case.mention import narrow
from decision_arena.case.quantities import hinted_unit
from decision_arena.case.rules.bounds import Amount, period_of, without_period
from decision_arena.case.rules.evidence import Cell, Evidence, Statement
from decision_arena.case.rules.pricing import is_taxed
from decision_arena.case.rules.terms import terms
from decision_arena.case.rules.vocabulary import has, is_only, pattern, without
from decision_arena.case.units import is_money, quantity_of
from decision_arena.domain.quantity import Quantity

PRICE, TOTAL, GRAND = 1, 2, 3
"""Called a price; the total of a table; called the total price."""


@dataclass(frozen=True)
class Offer:
    statement: Statement
    quantity: Quantity
    label: str
    rank: int
    period: int | None
    taxed: bool | None
    in_words: bool


def find_offers(evidence: Evidence, unit: str) -> list[Offer]:
    columns: dict[object, list[Decimal]] = {}
    for statement in evidence.statements:
        for cell, amount in sums(statement, unit) if statement.is_own and statement.place.block.header else ():
            columns.setdefault(_column(statement, cell), []).append(amount.quantity.value)
    found, taxed_tables = [], set()
    for statement in evidence.statements:
        table = statement.source, statement.place.block.table
        # A total below the row for tax includes it.
        for offer in _offers_in(statement, unit, columns):
            found.append(replace(offer, taxed=True) if offer.taxed is None and table in taxed_tables else offer)
        if any(_is_tax(cell.row) for cell, _ in sums(statement, unit)):
            taxed_tables.add(table)
    return found


def only_sum(evidence: Evidence, unit: str, low: Decimal, high: Decimal) -> list[Offer]:
    """With nothing called a price, the one sum of the right size in the option's own prose."""
    found = [
        Offer(s, a.quantity, a.near, PRICE, period_of(a.near, a.quantity.unit), is_taxed(s.text), in_words=False)
        for s in evidence.statements
        for c, a in s.figures
        if s.is_own and not s.question and a.quantity.unit == unit and not _is_no_price(s, c, a)
    ]
    return found if len({offer.quantity for offer in found}) == 1 and low < found[0].quantity.value < high else []


def _is_tax(label: str) -> bool:
    return is_only("price.tax_only", without("price.filler", label).strip(" ;"))


def _column(statement: Statement, cell: Cell) -> object:
    return statement.source, statement.place.block.table, cell.column


def _offers_in(statement: Statement, unit: str, columns: dict[object, list[Decimal]]) -> Iterator[Offer]:
    previous: tuple[bool, int, str] | None = None
    for cell, amount in sums(statement, unit):
        label = f"{lead_of(amount)[-90:]} ; {amount.after[:40]} ; {cell.label}"
        in_words = not any(character.isdigit() for character in amount.mention.text)
        column = columns.get(_column(statement, cell), [])
        is_item = len(column) > 1 and is_amount_cell(cell)
        rank = _rank(statement, cell, amount, label, is_item)
        if (
            len(column) > 2
            and sum(column) == 2 * amount.quantity.value == 2 * column[-1]
            and not _is_no_price(statement, cell, amount)
        ):
            # Whatever it is called, the last row is the sum of the others.
            rank = rank or TOTAL
        # "Five hundred pounds (£500)": the second spelling is whatever the first is.
        is_twin = False
        if previous and previous[0] != in_words and len(amount.before) < 16 and not has("price.per", amount.before):
            is_twin = bool(previous[1]) or has("price.unit", previous[2])
            rank, label = (previous[1], f"{previous[2]} ; {label}") if is_twin else (rank, label)
        previous = in_words, rank, label
        if rank:
            alone = sum(other.is_money for _, other in statement.figures) <= 1 + is_twin + in_words
            texts = (amount.near, cell.row, cell.column, statement.text if alone else "")
            taxed = next((each for each in map(is_taxed, texts) if each is not None), None)
            period = period_of(label, amount.quantity.unit)
            yield Offer(statement, without_period(amount.quantity), label, rank, period, taxed, in_words)


def lead_of(amount: Amount) -> str:
    """The words before a sum, with a term that opens them, as in 五年总费用."""
    earlier = amount.clause.partition(f"{amount.before}{narrow(amount.mention.text)}")[0]
    terms_named = [found for found in pattern("period.several").finditer(earlier) if found.end() == len(earlier)]
    return "".join(found[0] for found in terms_named) + amount.before


def sums(statement: Statement, unit: str) -> Iterator[tuple[Cell, Amount]]:
    """A bare number under a heading about price is in the currency that the rules use."""
    for cell, amount in statement.figures:
        is_bare = (
            not amount.quantity.unit and cell.text.strip() == amount.mention.text and amount.quantity.value >= 1000
        )
        is_priced = has("price.word", cell.label) or (has("price.total", cell.row) and has("price.amount", cell.column))
        if amount.is_money:
            yield cell, amount
        elif is_bare and unit and is_priced and not _names_other_currency(statement, unit):
            priced = replace(amount.mention, quantity=amount.quantity.model_copy(update={"unit": unit}))
            yield cell, replace(amount, mention=priced)


def _names_other_currency(statement: Statement, unit: str) -> bool:
    table = statement.place.block.table
    blocks = statement.place.document.blocks[max(statement.place.position - 30, 0) : statement.place.position]
    named = (hinted_unit(cell) for block in blocks if block.table == table for cell in block.cells or [])
    return any(is_money(each) and each != unit for each in (quantity_of(Decimal(1), name).unit for name in named))


def is_amount_cell(cell: Cell) -> bool:
    return any(has(f"price.{key}", cell.column) for key in ("word", "total", "amount")) or has(
        "period.year", cell.column
    )


def _is_no_price(statement: Statement, cell: Cell, amount: Amount) -> bool:
    """A rate, a part, the tax, or money of another kind."""
    near = f"{amount.before[-90:]} ; {amount.after[:24]}"
    is_total_row = has("price.total", cell.row) or has("price.total", near)
    named = f"{amount.before[-50:]} ; {amount.after[:12]} ; {cell.column} ; {'' if is_total_row else cell.row}"
    return (
        "/" in without_period(amount.quantity).unit
        or has("price.unit", f"{near} ; {cell.column}")
        or has("price.per", amount.before[-6:])
        or (has("price.unit", cell.row) and not has("price.total", cell.row))
        or has("price.other_money", named)
        or has("price.part", f"{near} ; {cell.row} ; {'' if is_total_row else cell.column}")
        or (
            has("price.outside", without("price.without_tax", amount.before))
            and not has("price.grand", amount.before[-16:])
        )
        or has("price.not_ours", f"{statement.place.heading} ; {amount.opening} ; {near} ; {cell.row}")
        or has("price.tax_only", amount.before)
        or _is_tax(cell.row)
        or _is_tax(cell.column)
    )


def _rank(statement: Statement, cell: Cell, amount: Amount, label: str, is_item: bool) -> int:
    if _is_no_price(statement, cell, amount):
        return 0
    if not any(character.isdigit() for character in amount.mention.text) and has("price.capitals", amount.mention.text):
        return GRAND
    if is_item:
        row = f"{cell.row} ; {amount.near}"
        is_total = has("price.total", row) or has("price.bid", row) or has("price.grand", cell.row)
        return 0 if not is_total else GRAND if has("price.grand", row) else TOTAL
    if has("price.grand", label) or (has("price.grand", amount.opening[-30:]) and len(amount.before.strip()) < 8):
        return GRAND
    if has("price.total", label):
        return TOTAL
    lead = amount.before if terms(amount.before).weight > 2 else f"{amount.opening} ; {amount.clause}"
    is_offered = has("price.offering", amount.before) or has("price.offering", lead) or has("price.total", lead)
    return PRICE if has("price.word", label) or is_offered or is_taxed(amount.near) is not None else 0


def recomputed(evidence: Evidence, offer: Offer) -> tuple[Decimal, list[str], list[Statement]] | None:
    """The total of the price table that ends in this sum, from its unit prices, where that gives another sum."""
    tables: dict[object, list[Statement]] = {}
    for statement in evidence.statements:
        if statement.is_own and statement.place.block.header:
            tables.setdefault((statement.source, statement.place.block.table), []).append(statement)
    for rows in tables.values():
        lines = [(row, *line) for row in rows if (line := _line(row))]
        stated = {a.quantity.value for row in rows for _, a in row.figures}
        if offer.quantity.value not in stated or not any(steps for *_, steps in lines):
            continue
        written, total = sum(line[1] for line in lines), sum((line[2] for line in lines), Decimal(0))
        is_plain = not any(has("price.adjustment", row.question) for row in rows)
        if (
            abs(total - offer.quantity.value) > len(lines)
            and (written == offer.quantity.value or (is_plain and len(lines) == len(rows) - 1))
            and (written == offer.quantity.value or abs(total / offer.quantity.value - 1) < 1)
        ):
            return total, [steps or f"{amount:,f}" for _, amount, _, steps in lines], [line[0] for line in lines]
    return None


def _line(row: Statement) -> tuple[Decimal, Decimal, str] | None:
    """A line's amount as written, as worked out, and the working."""
    if has("price.total", row.question) or has("price.part", row.question):
        return None
    counts = [a.quantity.value for c, a in row.figures if is_only("table.quantity", c.column)]
    rates = [a.quantity.value for c, a in row.figures if has("price.unit", c.column)]
    lines = [a.quantity.value for c, a in row.figures if is_amount_cell(c) and not has("price.unit", c.column)]
    others = [a for c, a in row.figures if c.text.strip() == a.mention.text and not is_only("table.ref", c.column)]
    if len(lines) != 1:
        return None
    if len(counts) == len(rates) == 1 and len(others) <= 3:
        return lines[0], counts[0] * rates[0], f"{counts[0]:,f} × {rates[0].normalize():,f}"
    return lines[0], lines[0], ""
