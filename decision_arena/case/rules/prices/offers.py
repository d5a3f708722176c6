"""The sums in an option's papers that could be its whole price, and how firmly each is called that."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import dropwhile, islice, takewhile

from decision_arena.case.rules.options.evidence import Cell, Evidence, Statement
from decision_arena.case.rules.prices.money import (
    PRICE,
    TOTAL,
    is_amount_cell,
    is_in_words,
    is_no_price,
    is_other_money,
    is_tax,
    is_tax_sum,
    lead_of,
    lead_past_counts,
    rank_of,
)
from decision_arena.case.rules.prices.pricing import is_taxed, nearest_tax
from decision_arena.case.rules.prices.sums import sums, table_of
from decision_arena.case.rules.prices.totals import Part, closes, months_covered
from decision_arena.case.rules.prices.volumes import EACH, priced_per
from decision_arena.case.rules.requirements.bounds import Amount, period_of, without_period
from decision_arena.case.rules.vocabulary import find, has, is_only, without
from decision_arena.domain.quantity import Quantity

_LONGEST_TABLE = 40


@dataclass(frozen=True)
class Offer:
    statement: Statement
    quantity: Quantity
    label: str
    rank: int
    period: int | None
    taxed: bool | None
    in_words: bool
    span: int | None = None
    """The months that it covers, going by the sums that it is made of. 0 if none of them recurs."""
    made_of: frozenset[Decimal] = frozenset()

    @property
    def is_summed(self) -> bool:
        return self.span is not None


def find_offers(evidence: Evidence, unit: str) -> list[Offer]:
    columns: dict[object, list[Decimal]] = {}
    for statement in evidence.statements:
        for cell, amount in sums(statement, unit) if statement.is_own and statement.place.block.header else ():
            columns.setdefault(_column(statement, cell), []).append(amount.quantity.value)
    found, taxed_tables = [], set()
    for statement in evidence.statements:
        table = table_of(statement)
        # A total below the row for tax includes it.
        for offer in _offers_in(statement, unit, columns):
            found.append(replace(offer, taxed=True) if offer.taxed is None and table in taxed_tables else offer)
        if any(is_tax(cell.row) for cell, _ in sums(statement, unit)):
            taxed_tables.add(table)
    found = [replace(o, period=o.period or _period_noted(o.statement)) for o in _with_totals(found, evidence, unit)]
    found = [_as_changed(offer, unit) for offer in found]
    return _by_their_tax([*found, *_spelled_otherwise(found, evidence)], evidence, unit)


def _spelled_otherwise(offers: list[Offer], evidence: Evidence) -> Iterator[Offer]:
    """A sum in words that is near the price, and is nowhere in figures, is that price however it is introduced."""
    stated = [(s, c, a) for s in evidence.statements if s.is_own for c, a in s.figures]
    known = {a.quantity.value for *_, a in stated if not is_in_words(a)} | {o.quantity.value for o in offers}
    for statement, cell, amount in stated:
        value = amount.quantity.value
        if value in known or value < 1000 or is_other_money(statement, cell, amount):
            continue
        is_sum = amount.is_money or has("price.capitals", amount.mention.text) or has("price.in_words", statement.text)
        near = [o for o in offers if o.statement.source is statement.source and 0.7 < o.quantity.value / value < 1.4]
        if is_sum and near:
            offer = max(near, key=lambda o: (o.rank, -abs(o.statement.place.position - statement.place.position)))
            quantity = Quantity(value=value, unit=offer.quantity.unit)
            yield replace(offer, statement=statement, quantity=quantity, in_words=True, span=None, made_of=frozenset())


def _as_changed(offer: Offer, unit: str) -> Offer:
    """The sentence goes on to another price: "from £9 to £8", or "£9 less £1, leaving £8"."""
    stated = [(cell, amount) for cell, amount in sums(offer.statement, unit) if not offer.statement.place.block.cells]
    at = next((at for at, (_, amount) in enumerate(stated) if amount.quantity.value == offer.quantity.value), None)
    if at is None or not stated[at + 1 :]:
        return offer
    (_, old), *later = stated[at:]
    cell, new = later[-1]
    values = [amount.quantity.value for _, amount in later]
    is_moved = has("price.was", old.before) and has("price.now", new.before)
    is_moved = is_moved or (has("price.moved_to", new.before) and not has("price.provided", cell.text))
    is_replaced = len(later) == 1 and is_moved
    is_reduced = len(later) == 2 and any(has(f"price.{k}", offer.statement.text) for k in ("less", "discount"))
    is_reduced = is_reduced and old.quantity.value - values[0] == values[1] and not has("caveat.if", cell.text)
    if not (is_replaced or is_reduced) or new.quantity.value * 2 < old.quantity.value:
        return offer
    return replace(
        offer,
        quantity=without_period(new.quantity),
        period=_period(cell, new) or offer.period,
        span=offer.span or (0 if is_reduced else None),
    )


def _period_noted(row: Statement) -> int | None:
    """That which a line just above or below its table gives to every sum in it."""
    place, blocks, at = row.place, row.place.document.blocks, row.place.position
    if not place.block.cells:
        return None
    beside: list[str] = []
    for side in (blocks[at : at + _LONGEST_TABLE], blocks[max(at - _LONGEST_TABLE, 0) : at][::-1]):
        outside = dropwhile(lambda block: block.table == place.block.table and "|" in block.text.strip(" |"), side)
        beside += [block.text for block in takewhile(lambda block: not block.header, islice(outside, 2))]
    notes = (found[0] for text in beside if (found := find("period.of_table", text)))
    periods = {period_of(note) for note in notes if not has("period.paying", note)}
    return periods.pop() if len(periods) == 1 else None


def _with_totals(offers: list[Offer], evidence: Evidence, unit: str) -> list[Offer]:
    """A sum made up of the others in its sentence, row or table outranks them."""
    closed = {table_of(s): s.place.position for s in evidence.statements if is_only("price.total", s.question)}
    groups: dict[object, list[tuple[Statement, Cell, Amount]]] = {}
    for statement in evidence.statements:
        block = statement.place.block
        keys = [statement.place, table_of(statement) if block.cells else statement]
        # A line of a bill may add up across, and is still only a line.
        is_line = statement.is_own and statement.place.position < closed.get(table_of(statement), -1) and block.header
        keys = keys[1:] if is_line and not has("price.total", statement.question) else keys
        for key in keys if not has("price.optional", statement.text) else ():
            groups.setdefault(key, []).extend((statement, *pair) for pair in sums(statement, unit))
    totals: dict[tuple[Statement, Quantity], Offer] = {}
    known = {(offer.statement, offer.quantity): offer for offer in offers}
    for group in (group for group in groups.values() if len(group) > 1):
        statement, cell, amount = max(group, key=lambda each: each[2].quantity.value)
        parts = [
            Part(a.quantity.value, _period(c, a), has("price.nth_year", f"{a.near} ; {c.label}"))
            for _, c, a in group
            if not (priced_per(c, a) and _period(c, a))
        ]
        span = months_covered(amount.quantity.value, parts)
        is_reduced = any(has("price.discount", s.text) or has("price.less", s.text) for s, _, _ in group)
        is_other_term = bool(span) and len(group) == 2 and _period(cell, amount) not in (None, span)
        if span is not None and not is_reduced and not is_other_term and not is_no_price(statement, cell, amount):
            found = statement, without_period(amount.quantity)
            unnamed = Offer(*found, amount.near, 0, _period(cell, amount), is_taxed(amount.near), in_words=False)
            offer = known.get(found, unnamed)
            made_of = frozenset(part.value for part in parts) - {amount.quantity.value}
            is_several = len(made_of) > 1 or (len(parts) > 2 and bool(statement.place.block.cells))
            rank = max(offer.rank, PRICE if span else TOTAL)
            offer = replace(offer, period=offer.period or (span if span > 12 else None))
            totals[found] = replace(offer, span=span, rank=rank, made_of=made_of if is_several else frozenset())
    return [
        *(totals.get((o.statement, o.quantity), o) for o in offers),
        *(o for k, o in totals.items() if k not in known),
    ]


def _by_their_tax(offers: list[Offer], evidence: Evidence, unit: str) -> list[Offer]:
    """Two sums that differ by the stated tax are one price, without it and with it."""
    stated = [(s, c, a) for s in evidence.statements for c, a in sums(s, unit)]
    taxes = {a.quantity.value for _, c, a in stated if is_tax_sum(c, a) and a.quantity.value}
    spoken = {a.quantity.value: (s, a) for s, c, a in stated if not is_tax_sum(c, a)}
    found = []
    for offer in offers:
        value = offer.quantity.value
        nets = [spoken[value - tax] for tax in sorted(taxes) if value - tax in spoken and offer.taxed is not False]
        is_net = offer.taxed is None and any(value + tax in spoken for tax in taxes)
        found.append(replace(offer, taxed=bool(nets)) if nets or is_net else offer)
        found += [
            Offer(s, without_period(a.quantity), offer.label, offer.rank, offer.period, False, False, offer.span)
            for s, a in nets[:1]
        ]
    return list({(o.statement, o.quantity, o.rank, o.in_words): o for o in found}.values())


def _period(cell: Cell, amount: Amount, label: str = "") -> int | None:
    label = label or _label(cell, amount)
    return period_of(cell.column, amount.quantity.unit) or period_of(label) or _period_past_a_count(amount)


def _period_past_a_count(amount: Amount) -> int | None:
    """ "The monthly fee for 80 users is …" """
    lead = lead_past_counts(amount)
    is_its = has("price.word", lead) or has("price.total", lead)
    return period_of(without("period.several", lead)) if is_its else None


def _label(cell: Cell, amount: Amount) -> str:
    term = find("period.following", amount.following)
    return f"{lead_of(amount)[-90:]} ; {term[0] if term else amount.after[:40]} ; {cell.label}"


def find_rates(evidence: Evidence, unit: str, per: str) -> list[Offer]:
    """Where the rules compare the price of one of a thing, a total is no answer."""
    return [
        Offer(
            s,
            Quantity(value=a.quantity.value, unit=a.quantity.unit.partition("/")[0]),
            a.near,
            PRICE,
            _period(c, a),
            nearest_tax(a.near, c.label, s.text),
            in_words=False,
        )
        for s in evidence.statements
        for c, a in sums(s, unit)
        if _is_for_one(priced_per(c, a), per) and not is_other_money(s, c, a) and not has("price.optional", s.text)
        if not has("price.variant", f"{a.near} ; {c.label}")
    ]


def _is_for_one(quoted: str, asked: str) -> bool:
    return quoted == asked or (bool(quoted) and EACH in (quoted, asked))


def only_sum(evidence: Evidence, unit: str, like: Decimal, months: int | None) -> list[Offer]:
    """With nothing called a price, the one sum of the right size for the period."""
    found = [
        Offer(s, without_period(a.quantity), a.near, PRICE, _period(c, a), is_taxed(s.text), in_words=False)
        for s in evidence.statements
        for c, a in s.figures
        if without_period(a.quantity).unit == unit and not is_no_price(s, c, a) and not has("price.optional", s.text)
    ]
    sizes = [o.quantity.value * (months / Decimal(o.period) if months and o.period else 1) for o in found]
    found = [offer for offer, size in zip(found, sizes, strict=True) if like / 2 < size < like * 3 / 2]
    found = [offer for offer in found if months and offer.period == months] or found
    found = [offer for offer in found if has("price.undertaking", offer.statement.text)] or found
    is_line = any(offer.statement.is_own and len(offer.statement.cells) > 2 for offer in found)
    is_in_period = all(o.period == months or (months == 12 and (o.period or 0) < 12) for o in found)
    return found if len({offer.quantity for offer in found}) == 1 and is_in_period and not is_line else []


def _column(statement: Statement, cell: Cell) -> object:
    return statement.source, statement.place.block.table, cell.column


def _offers_in(statement: Statement, unit: str, columns: dict[object, list[Decimal]]) -> Iterator[Offer]:
    previous: tuple[bool, int, str, Decimal] | None = None
    for cell, amount in sums(statement, unit):
        label = _label(cell, amount)
        in_words = is_in_words(amount)
        column = columns.get(_column(statement, cell), [])
        is_item = len(column) > 1 and is_amount_cell(cell)
        rank = rank_of(statement, cell, amount, label, is_item)
        if column[-1:] == [amount.quantity.value] and closes(column) and not is_no_price(statement, cell, amount):
            # Whatever it is called, the last row is the sum of the others.
            rank = max(rank, TOTAL)
        rank = rank or PRICE * (not is_item and _is_product(statement, cell, amount, unit))
        # "Five hundred pounds (£500)": the second spelling is whatever the first is.
        is_twin = False
        if previous and previous[0] != in_words and len(amount.before) < 16 and not has("price.per", amount.before):
            is_like = previous[3] / 2 < amount.quantity.value < previous[3] * 2
            is_twin = bool(previous[1]) or (has("price.unit", previous[2]) and is_like)
            rank, label = (previous[1], f"{previous[2]} ; {label}") if is_twin else (rank, label)
        previous = in_words, rank, label, amount.quantity.value
        if rank:
            alone = sum(other.is_money for _, other in statement.figures) <= 1 + is_twin + in_words
            taxed = nearest_tax(amount.near, cell.row, cell.column, statement.text if alone else "")
            period = _period(cell, amount, label)
            yield Offer(statement, without_period(amount.quantity), label, rank, period, taxed, in_words)


def _is_product(statement: Statement, cell: Cell, amount: Amount, unit: str) -> bool:
    """The only sum beside a rate and a quantity, and about the one times the other."""
    rates = [a.quantity.value for c, a in sums(statement, unit) if priced_per(c, a)]
    counts = [a.quantity.value for _, a in statement.figures if not a.is_money]
    if len(rates) != 1 or len(list(sums(statement, unit))) != 2 or is_no_price(statement, cell, amount):
        return False
    return any(
        count > 1 and abs(rates[0] * count - amount.quantity.value) * 10 < amount.quantity.value for count in counts
    )
