"""Which of the sums near a price are already in it, going by position and arithmetic."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property

from decision_arena.case.rules.options.evidence import Evidence, Statement
from decision_arena.case.rules.prices.exclusions import is_within
from decision_arena.case.rules.prices.money import PRICE, TOTAL
from decision_arena.case.rules.prices.offers import Offer
from decision_arena.case.rules.prices.pricing import services
from decision_arena.case.rules.prices.sums import rows_around, table_of
from decision_arena.case.rules.requirements.bounds import Amount
from decision_arena.case.rules.vocabulary import has, is_only, without


@dataclass(frozen=True)
class Breakdown:
    evidence: Evidence
    offers: Sequence[Offer]

    def holds(self, statement: Statement, sums: Sequence[Amount]) -> bool:
        """A line of the table that the price closes, or one of the sums that make it up."""
        if any(o.is_summed and (o.statement is statement or _is_in(o, statement, sums)) for o in self.offers):
            return True
        table = self._tables[table_of(statement)] if statement.is_own and statement.place.block.cells else None
        if sums and any(
            table in (o.quantity.value, 2 * o.quantity.value) or _concludes(o, statement) for o in self.offers
        ):
            return True
        is_line = not has("price.extra", statement.text) and any(_is_line_of(o, statement) for o in self.offers)
        return is_line and not (sums and self._is_left_over(statement))

    def option_in(self, statement: Statement, sums: Sequence[Amount]) -> Decimal | None:
        """The sum for something optional that the bidder has counted in its total."""
        if not (statement.is_own and sums and has("price.optional", statement.text)):
            return None
        if statement.place.block.header:
            totals = (o.quantity.value for o in self.offers if table_of(o.statement) == table_of(statement))
            return _line(statement) if any(self._tables[table_of(statement)] == 2 * each for each in totals) else None
        is_said = any(offer.statement is statement for offer in self.offers) and len(sums) == 1
        is_held = is_within(sums[0].before) and has("price.optional", sums[0].near)
        return sums[0].quantity.value if is_said and is_held and not has("price.extra", statement.text) else None

    def _is_left_over(self, row: Statement) -> bool:
        """A row for a service, in a table whose total is reached without it."""
        if not services(row.text) or is_within(row.text) or has("price.part", row.text):
            return False
        totals = [offer for offer in self.offers if table_of(offer.statement) == table_of(row)]
        is_summed = any(offer.is_summed for offer in totals)
        if not row.is_own:
            return not is_summed and is_included_by_others(row)
        is_below = all(offer.statement.place.position < row.place.position for offer in totals)
        others = self._tables.get(table_of(row), 0) - _line(row)
        return (is_below and not is_summed) or any(others == 2 * offer.quantity.value for offer in totals)

    @cached_property
    def _tables(self) -> dict[object, Decimal]:
        """What each table's rows come to, with the row for the total."""
        found: dict[object, Decimal] = {}
        for row in self.evidence.statements:
            found[table_of(row)] = found.get(table_of(row), Decimal(0)) + _line(row)
        return found


def is_included_by_others(row: Statement) -> bool:
    """Where a rival's cell says "included", a sum in its place is on top."""
    block = row.place.block
    columns = [at for at, heading in enumerate(block.header or []) if services(heading)]
    cells = [each[at] for each in rows_around(row) for at in columns if each[at:]] if columns else block.cells or []
    return not row.is_own and any(is_only("price.included", cell) for cell in cells)


def is_next_to(offer: Offer, statement: Statement) -> bool:
    """In the price's table, or in its paragraph and not before it."""
    place = offer.statement.place
    if place.block.cells:
        return table_of(offer.statement) == table_of(statement)
    text = place.block.text
    return place is statement.place and text.find(offer.statement.quote) <= text.find(statement.quote)


def _line(row: Statement) -> Decimal:
    return max((amount.quantity.value for _, amount in row.figures if amount.is_money), default=Decimal(0))


def _is_in(offer: Offer, statement: Statement, sums: Sequence[Amount]) -> bool:
    is_beside = offer.statement.place is statement.place
    is_beside = is_beside or (bool(statement.place.block.cells) and table_of(statement) == table_of(offer.statement))
    return is_beside and bool(sums) and all(amount.quantity.value in offer.made_of for amount in sums)


def _concludes(offer: Offer, statement: Statement) -> bool:
    """The sentence works through other sums and ends on this total."""
    *_, last = (amount for _, amount in statement.figures if amount.is_money)
    is_last = offer.statement is statement and last.quantity.value == offer.quantity.value
    return is_last and offer.rank > PRICE and not has("price.extra", without("price.without_tax", statement.text))


def _is_line_of(offer: Offer, statement: Statement) -> bool:
    """A row for the goods alone closes no table, whatever it adds up."""
    row = offer.statement
    if not row.place.block.header or table_of(row) != table_of(statement):
        return False
    is_closing = offer.is_summed or offer.rank > TOTAL or not has("price.goods", row.question) or row is statement
    return not row.is_own or (offer.rank > PRICE and (is_closing or statement.place.position < row.place.position))
