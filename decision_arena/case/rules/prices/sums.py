"""The sums of money in a statement, with bare numbers that a table's headings show to be money."""

from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from itertools import takewhile

from decision_arena.case.rules.options.evidence import Cell, Statement
from decision_arena.case.rules.requirements.bounds import Amount, period_of
from decision_arena.case.rules.vocabulary import find, has, is_only
from decision_arena.case.unit_hints import hinted_unit
from decision_arena.case.units import is_money, quantity_of
from decision_arena.domain.quantity import Quantity


def sums(statement: Statement, unit: str) -> Iterator[tuple[Cell, Amount]]:
    for cell, amount in _in_money(statement, unit):
        if (period := _period_beside(statement, cell)) and not period_of("", amount.quantity.unit):
            quantity = amount.quantity.model_copy(update={"unit": f"{amount.quantity.unit}/{period}"})
            amount = replace(amount, mention=replace(amount.mention, quantity=quantity))
        yield cell, amount


def table_of(statement: Statement) -> object:
    return statement.source, statement.place.block.table


def rows_around(row: Statement) -> list[list[str]]:
    place = row.place
    near = place.document.blocks[max(place.position - 30, 0) : place.position + 30]
    return [block.cells for block in near if block.cells and block.table == place.block.table]


def _period_beside(statement: Statement, cell: Cell) -> str:
    """A neighbouring cell that says nothing but how often the sum is due."""
    cells = statement.place.block.cells or []
    at = cells.index(cell.text) if cell.text in cells and not period_of(cell.label) else None
    beside = [] if at is None else [*cells[at + 1 : at + 2], *cells[max(at - 1, 0) : at]]
    months = next((period_of(text) for text in beside if is_only("period.alone", text)), None)
    return {1: "month", 3: "quarter", 12: "year"}.get(months or 0, "")


def _in_money(statement: Statement, unit: str) -> Iterator[tuple[Cell, Amount]]:
    """A bare number under a heading about price is in the currency that the rules use."""
    for cell, amount in statement.figures:
        value, is_bare = amount.quantity.value, not amount.quantity.unit and cell.text.strip() == amount.mention.text
        is_bare = is_bare and not has("price.count_column", cell.column)
        is_priced = has("price.word", cell.label) or is_only("price.money_column", cell.column)
        is_priced = is_priced or (is_bare and (_lists_charges(statement) or _is_due(statement, cell)))
        is_priced = is_priced or (is_bare and statement.is_own and _is_extension(statement, cell))
        if amount.is_money:
            yield cell, amount
        elif unit and _is_sum_in_prose(statement, amount, unit):
            period = amount.quantity.unit.partition("/")[2]
            quantity = Quantity(value=value, unit=f"{unit}/{period}" if period else unit)
            yield cell, replace(amount, mention=replace(amount.mention, quantity=quantity))
        elif is_bare and not statement.place.block.header and (named := _unit_in_column(statement, cell)):
            yield cell, replace(amount, mention=replace(amount.mention, quantity=quantity_of(value, named)))
        elif is_bare and (is_priced or _is_totalled(statement, cell)) and (above := _unit_above(statement)):
            yield cell, replace(amount, mention=replace(amount.mention, quantity=quantity_of(value, above)))
        elif is_bare and value >= 1000 and unit and is_priced and not _names_other_currency(statement, unit):
            yield cell, replace(amount, mention=replace(amount.mention, quantity=Quantity(value=value, unit=unit)))


def _is_sum_in_prose(statement: Statement, amount: Amount, unit: str) -> bool:
    """A large number that counts nothing, in a paper that has said what currency its amounts are in."""
    is_large = "," in amount.mention.text and amount.quantity.unit.partition("/")[0] in ("", "unit")
    if not is_large or statement.place.block.cells or not has("price.after_a_sum", amount.after):
        return False
    said = (find("price.amounts_in", place.block.text) for place in statement.source.places[:12])
    return any(quantity_of(Decimal(1), found["currency"].strip()).unit == unit for found in said if found)


def _is_totalled(statement: Statement, cell: Cell) -> bool:
    """It is a total, or a charge in the buyer's own comparison."""
    is_charge = any(has(f"price.{key}", cell.label) for key in ("one_off", "recurs"))
    return has("price.total", cell.label) or (is_charge and not statement.is_own)


def _is_due(statement: Statement, cell: Cell) -> bool:
    header = " ; ".join(statement.place.block.header or [])
    return bool(_period_beside(statement, cell)) and (has("price.word", header) or has("price.billed", header))


def _is_extension(statement: Statement, cell: Cell) -> bool:
    """The last column of a table that has one for unit prices."""
    *others, last = statement.place.block.header or [""]
    is_sum = has("price.amount", last) or has("period.year", last)
    return cell.column == last.strip() and is_sum and any(has("price.unit", heading) for heading in others)


def _lists_charges(statement: Statement) -> bool:
    """Options side by side, under a first heading such as "Charge"."""
    header = statement.place.block.header or [""]
    return not statement.is_own and len(statement.cells) == 1 and has("price.word", header[0]) and len(header[0]) < 20


def _unit_in_column(statement: Statement, cell: Cell) -> str:
    """On a sheet with one table below another, the second one's heading is only a row."""
    place = statement.place
    if (place.block.cells or [""])[-1] != cell.text:
        return ""
    for block in reversed(place.document.blocks[max(place.position - 30, 0) : place.position]):
        last = (block.cells or [""])[-1]
        if block.table != place.block.table or not any(character.isdigit() for character in last):
            named = hinted_unit(last) if block.table == place.block.table else ""
            return named if is_money(quantity_of(Decimal(1), named).unit) else ""
    return ""


def _unit_above(statement: Statement) -> str:
    """The money that a table's heading or title says it is in."""
    place = statement.place
    if not place.block.cells:
        return ""
    earlier = reversed(place.document.blocks[max(place.position - 30, 0) : place.position])
    above = takewhile(lambda block: not block.header or block.table == place.block.table, earlier)
    titles = [block.text for block in above if not block.header and len(block.text) < 100][:3]
    titles += [place.heading, *(place.block.header or [])[:1]]
    named = (*map(hinted_unit, titles), *(found[0] for title in titles if (found := find("price.in_unit", title))))
    return next((unit for unit in named if is_money(quantity_of(Decimal(1), unit).unit)), "")


def _names_other_currency(statement: Statement, unit: str) -> bool:
    named = (hinted_unit(cell) for cells in rows_around(statement) for cell in cells)
    return any(is_money(each) and each != unit for each in (quantity_of(Decimal(1), name).unit for name in named))
