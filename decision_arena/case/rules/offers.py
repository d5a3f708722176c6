"""The sums in an option's papers that could be its whole price, and how firmly each is called that."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import dropwhile, islice, takewhile

from decision_arena.case.mention import narrow
from decision_arena.case.rules.bounds import Amount, amounts, period_of, without_period
from decision_arena.case.rules.evidence import Cell, Evidence, Statement
from decision_arena.case.rules.pricing import is_taxed
from decision_arena.case.rules.sums import sums
from decision_arena.case.rules.terms import terms
from decision_arena.case.rules.totals import Part, closes, months_covered
from decision_arena.case.rules.vocabulary import find, has, is_only, pattern, without
from decision_arena.case.rules.volumes import priced_per
from decision_arena.domain.quantity import Quantity

PRICE, TOTAL, GRAND = 1, 2, 3
"""Called a price; the total of a table; called the total price."""
_LONGEST_TABLE = 40
_WHOLE = ("word", "total", "grand", "amount", "in_words")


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
        table = statement.source, statement.place.block.table
        # A total below the row for tax includes it.
        for offer in _offers_in(statement, unit, columns):
            found.append(replace(offer, taxed=True) if offer.taxed is None and table in taxed_tables else offer)
        if any(_is_tax(cell.row) for cell, _ in sums(statement, unit)):
            taxed_tables.add(table)
    found = [replace(o, period=o.period or _period_noted(o.statement)) for o in _with_totals(found, evidence, unit)]
    return _by_their_tax(found, evidence, unit)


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
    groups: dict[object, list[tuple[Statement, Cell, Amount]]] = {}
    for statement in evidence.statements:
        block = statement.place.block
        keys = [statement.place, (statement.source, block.table) if block.cells else statement]
        for key in keys if not has("price.optional", statement.text) else ():
            groups.setdefault(key, []).extend((statement, *pair) for pair in sums(statement, unit))
    totals: dict[tuple[Statement, Quantity], Offer] = {}
    known = {(offer.statement, offer.quantity): offer for offer in offers}
    for group in (group for group in groups.values() if len(group) > 1):
        statement, cell, amount = max(group, key=lambda each: each[2].quantity.value)
        parts = [
            Part(a.quantity.value, _period(c, a), has("price.nth_year", f"{a.near} ; {c.label}")) for _, c, a in group
        ]
        span = months_covered(amount.quantity.value, parts)
        is_reduced = any(has("price.discount", s.text) or has("price.less", s.text) for s, _, _ in group)
        if span is not None and not is_reduced and not _is_no_price(statement, cell, amount):
            found = statement, without_period(amount.quantity)
            unnamed = Offer(*found, amount.near, 0, _period(cell, amount), is_taxed(amount.near), in_words=False)
            offer = known.get(found, unnamed)
            made_of = frozenset(part.value for part in parts) - {amount.quantity.value}
            rank = max(offer.rank, PRICE if span else TOTAL)
            totals[found] = replace(offer, span=span, rank=rank, made_of=made_of if len(made_of) > 1 else frozenset())
    return [
        *(totals.get((o.statement, o.quantity), o) for o in offers),
        *(o for k, o in totals.items() if k not in known),
    ]


def _by_their_tax(offers: list[Offer], evidence: Evidence, unit: str) -> list[Offer]:
    """Two sums that differ by the stated tax are one price, without it and with it."""
    stated = [(s, c, a) for s in evidence.statements for c, a in sums(s, unit)]
    taxes = {a.quantity.value for _, c, a in stated if _is_tax_sum(c, a) and a.quantity.value}
    spoken = {a.quantity.value: (s, a) for s, c, a in stated if not _is_tax_sum(c, a)}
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


def _period(cell: Cell, amount: Amount) -> int | None:
    return period_of(cell.column, amount.quantity.unit) or period_of(_label(cell, amount))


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
            is_taxed(a.near) if is_taxed(a.near) is not None else is_taxed(c.label),
            in_words=False,
        )
        for s in evidence.statements
        for c, a in sums(s, unit)
        if priced_per(c, a) == per and not _is_other_money(s, c, a) and not has("price.optional", s.text)
    ]


def only_sum(evidence: Evidence, unit: str, low: Decimal, high: Decimal) -> list[Offer]:
    """With nothing called a price, the one sum of the right size."""
    found = [
        Offer(s, without_period(a.quantity), a.near, PRICE, _period(c, a), is_taxed(s.text), in_words=False)
        for s in evidence.statements
        for c, a in s.figures
        if without_period(a.quantity).unit == unit and low < a.quantity.value < high and not _is_no_price(s, c, a)
    ]
    is_line = any(offer.statement.is_own and len(offer.statement.cells) > 2 for offer in found)
    return found if len({offer.quantity for offer in found}) == 1 and not is_line else []


def _is_tax_sum(cell: Cell, amount: Amount) -> bool:
    is_named = has("price.tax_only", amount.before) and is_taxed(amount.before) is None
    return is_named or _is_tax(cell.row) or _is_tax(cell.column)


def _is_tax(label: str) -> bool:
    return is_only("price.tax_only", without("price.filler", label).strip(" ;"))


def _column(statement: Statement, cell: Cell) -> object:
    return statement.source, statement.place.block.table, cell.column


def _offers_in(statement: Statement, unit: str, columns: dict[object, list[Decimal]]) -> Iterator[Offer]:
    previous: tuple[bool, int, str, Decimal] | None = None
    for cell, amount in sums(statement, unit):
        label = _label(cell, amount)
        in_words = not any(character.isdigit() for character in amount.mention.text)
        column = columns.get(_column(statement, cell), [])
        is_item = len(column) > 1 and is_amount_cell(cell)
        rank = _rank(statement, cell, amount, label, is_item)
        if column[-1:] == [amount.quantity.value] and closes(column) and not _is_no_price(statement, cell, amount):
            # Whatever it is called, the last row is the sum of the others.
            rank = rank or TOTAL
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
            texts = (amount.near, cell.row, cell.column, statement.text if alone else "")
            taxed = next((each for each in map(is_taxed, texts) if each is not None), None)
            period = period_of(cell.column, amount.quantity.unit) or period_of(label)
            yield Offer(statement, without_period(amount.quantity), label, rank, period, taxed, in_words)


def _is_product(statement: Statement, cell: Cell, amount: Amount, unit: str) -> bool:
    """The only sum beside a rate and a quantity, and about the one times the other."""
    rates = [a.quantity.value for c, a in sums(statement, unit) if priced_per(c, a)]
    counts = [a.quantity.value for _, a in statement.figures if not a.is_money]
    if len(rates) != 1 or len(list(sums(statement, unit))) != 2 or _is_no_price(statement, cell, amount):
        return False
    return any(
        count > 1 and abs(rates[0] * count - amount.quantity.value) * 10 < amount.quantity.value for count in counts
    )


def lead_of(amount: Amount) -> str:
    """The words before a sum, with a term that opens them, as in 五年总费用."""
    earlier = amount.clause.partition(f"{amount.before}{narrow(amount.mention.text)}")[0]
    terms_named = [found for found in pattern("period.several").finditer(earlier) if found.end() == len(earlier)]
    return "".join(found[0] for found in terms_named) + amount.before


def is_amount_cell(cell: Cell) -> bool:
    return any(has(f"price.{key}", cell.column) for key in ("word", "total", "amount")) or has(
        "period.year", cell.column
    )


def _is_no_price(statement: Statement, cell: Cell, amount: Amount) -> bool:
    """A rate, a part, the tax, or money of another kind."""
    near = f"{amount.before[-90:]} ; {amount.after[:24]}"
    is_total_row = has("price.total", cell.row) or has("price.total", near)
    return (
        "/" in without_period(amount.quantity).unit
        or has("price.unit", f"{near} ; {cell.column}")
        or has("price.each", amount.following)
        or has("price.per", amount.before[-6:])
        or (has("price.unit", cell.row) and not has("price.total", cell.row))
        or _is_other_money(statement, cell, amount)
        or has(
            "price.part",
            f"{near} ; {cell.row} ; {'' if is_total_row or _is_extended(statement, cell) else cell.column}",
        )
        or (
            has("price.outside", without("price.without_tax", amount.before))
            and not has("price.grand", amount.before[-16:])
        )
        or _is_tax_sum(cell, amount)
        or _is_itemised(cell, amount)
    )


def _is_itemised(cell: Cell, amount: Amount) -> bool:
    """It follows "of which" in a sentence that has given a larger sum."""
    opening = find("price.of_which", cell.text[: amount.mention.start])
    earlier = [a for a in amounts(cell.text, cell.hint) if opening and a.is_money and a.mention.end <= opening.start()]
    return any(a.quantity.value > amount.quantity.value for a in earlier) and not has("price.grand", amount.before)


def _is_extended(statement: Statement, cell: Cell) -> bool:
    return has("price.amount", cell.column) and any(is_only("table.quantity", c.column) for c in statement.cells)


def _is_other_money(statement: Statement, cell: Cell, amount: Amount) -> bool:
    """Earlier words say nothing of a sum that the bidder goes on to call its price, nor do those for what it covers."""
    before = pattern("price.ours").split(amount.before)
    opening = "" if before[1:] or has("price.bid", amount.before) else amount.opening
    lead = without("price.covering", before[-1])
    row = "" if has("price.total", cell.row) or has("price.total", amount.near) else cell.row
    if has("price.other_money", without("price.covering", opening)) and not has("price.word", f"{opening} {lead}"):
        return True
    if has("price.lapsed", amount.after[:40]) and not has("price.earlier", amount.after):
        return True
    if has("price.yours", amount.before) or has("price.theirs", amount.after[:24]):
        return True
    return has("price.other_money", f"{lead[-50:]} ; {amount.after[:12]} ; {cell.column} ; {row}") or has(
        "price.not_ours", f"{statement.place.heading} ; {opening} ; {lead[-90:]} ; {amount.after[:24]} ; {cell.row}"
    )


def _rank(statement: Statement, cell: Cell, amount: Amount, label: str, is_item: bool) -> int:
    if _is_no_price(statement, cell, amount):
        return 0
    if not any(character.isdigit() for character in amount.mention.text) and has("price.capitals", amount.mention.text):
        is_labelled = bool(terms(cell.row).atoms) and not any(has(f"price.{k}", cell.row) for k in _WHOLE)
        return 0 if is_labelled else GRAND
    if is_item:
        row = f"{cell.row} ; {amount.near}"
        is_total = (
            is_only("price.closing", cell.row)
            or has("price.total", row)
            or has("price.bid", row)
            or has("price.grand", cell.row)
        )
        return 0 if not is_total else GRAND if has("price.grand", row) else TOTAL
    # "Our price, with fitting, is …": the sum's own clause holds little but the verb.
    subject = amount.opening if len(amount.before.strip()) < 8 or has("price.verb", amount.before) else ""
    if has("price.grand", label) or has("price.grand", subject):
        return GRAND
    if has("price.total", label):
        return TOTAL
    lead = amount.before if terms(amount.before).weight > 2 else f"{amount.opening} ; {amount.clause}"
    is_offered = has("price.offering", amount.before) or has("price.offering", lead) or has("price.total", lead)
    # Nobody spells out a sum in words, and then gives it in figures, unless it is the price.
    is_offered = is_offered or (amount.mention.text[:1].isalpha() and amount.after.strip() == "(" and statement.is_own)
    is_offered = is_offered or _is_extended(statement, cell) or (not statement.is_own and _is_tagged(amount))
    is_offered = is_offered or (
        cell.text.strip() == amount.mention.text and "/" in amount.quantity.unit and not statement.is_own
    )
    return PRICE if has("price.word", f"{subject} ; {label}") or is_offered or is_taxed(amount.near) is not None else 0


def _is_tagged(amount: Amount) -> bool:
    """As in "Birch, at £9,000". The option's name is blanked out of the statement."""
    return is_only("price.at", amount.before) and "    " in f"{amount.opening}{amount.before}"
