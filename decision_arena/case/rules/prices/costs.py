"""A price that nobody totals: unit prices times quantities, and one-off charges plus running ones over a term."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import combinations
from math import prod

from decision_arena.case.mention import narrow
from decision_arena.case.rules.options.evidence import Cell, Evidence, Statement
from decision_arena.case.rules.papers.passages import parts
from decision_arena.case.rules.prices.exclusions import is_within
from decision_arena.case.rules.prices.money import is_amount_cell, lead_of
from decision_arena.case.rules.prices.offers import Offer, find_offers
from decision_arena.case.rules.prices.pricing import Pricing, is_taxed, nearest_tax
from decision_arena.case.rules.prices.sums import rows_around, sums, table_of
from decision_arena.case.rules.prices.volumes import Volumes, priced_per
from decision_arena.case.rules.prices.years import years_named
from decision_arena.case.rules.requirements.bounds import Amount, amounts, period_of
from decision_arena.case.rules.terms import terms
from decision_arena.case.rules.vocabulary import has, pattern, without
from decision_arena.case.units import plain
from decision_arena.domain.quantity import Quantity


@dataclass(frozen=True)
class Charge:
    statement: Statement
    label: str
    price: Decimal
    currency: str
    count: Decimal | None
    period: int | None
    taxed: bool | None
    is_once: bool = False

    @property
    def yearly(self) -> tuple[Decimal, bool]:
        """Equal for one charge however it is spelled: by the month or the year, by the item or in all."""
        return self.price * (self.count or 1) * 12 / (self.period or 12), self.period is None


@dataclass(frozen=True)
class Cost:
    quantity: Quantity
    working: str
    charges: list[Charge]


class _Unclear(Exception):
    """A sum that might or might not belong in the total."""


def work_out(
    evidence: Evidence, unit: str, months: int | None, pricing: Pricing, volumes: Volumes, *, is_running: bool
) -> Cost | None:
    """None unless every sum in the option's papers has a plain place in the total, or plainly none."""
    if by_years := _year_by_year(evidence, unit, months or 0):
        return by_years
    try:
        charges = _once_each(_without_lines(list(_charges(evidence, unit, volumes)), find_offers(evidence, unit)))
    except _Unclear:
        return None
    if is_running and any(charge.period for charge in charges):
        charges = [c for c in charges if c.period or not (has("price.once", c.label) or has("price.set_up", c.label))]
    if not charges or not _is_whole(charges, evidence, months, pricing):
        return None
    running = [charge for charge in charges if charge.period]
    free = [text for text in (*pricing.costing, *_texts(evidence)) if has("price.free_start", text)]
    is_first_free = (months or 0) > 12 and bool(free)
    is_longer = any(years_named(text, 8)[:1] > [2] for text in free)
    is_longer = is_longer or any((charge.period or 0) > 12 for charge in running)
    if is_first_free and (is_longer or not all(has("price.nth_year", text) for text in free)):
        return None
    # With several running charges, a free first year may be that of any of them.
    paid = [(months or 0) - 12 * is_first_free, (months or 0) - 12 * (is_first_free and len(running) == 1)]
    least, most = (
        sum((prod(_factors(charge, each), start=Decimal(1)) for charge in charges), Decimal(0)) for each in paid
    )
    steps = " + ".join(" × ".join(map(plain, _factors(charge, paid[1]))) for charge in charges)
    total = Quantity(value=least, unit=charges[0].currency, upto=most if most != least else None)
    return Cost(total, f"{steps} = {plain(most)}", charges)


def _year_by_year(evidence: Evidence, unit: str, months: int) -> Cost | None:
    """Exactly one sum for each year of the term, with no other charge but those paid once."""
    last, found, years = months // 12, [], []
    for statement in evidence.statements if last > 1 else ():
        for cell, amount, words in _with_own_words(statement, unit):
            named = years_named(words, last)
            if (not named and _is_no_charge(amount.near, statement)) or min(named, default=0) > last:
                continue
            is_plain = amount.quantity.unit in (unit, f"{unit}/year") and not priced_per(cell, amount)
            is_once = has("price.one_off", words) and not period_of(words, amount.quantity.unit)
            if not is_plain or has("period.month", words) or not (named or is_once):
                return None
            years += named
            count = Decimal(len(named) if named and has("years.each", words) else 1)
            found.append(Charge(statement, words, amount.quantity.value, unit, count, None, is_taxed(statement.text)))
    is_unsure = any(has(f"price.{key}", text) for text in _texts(evidence) for key in ("open", "of_which"))
    # "£20,000 in year one, with set-up at £8,000" may or may not count it twice.
    once = [charge.statement for charge in found if not years_named(charge.label, last)]
    is_unsure = is_unsure or (1 in years and any(is_within(each.text) for each in once))
    is_free_at_first = once and any(has("price.free_start", text) for text in _texts(evidence))
    first = min(years) if years and is_free_at_first else 1
    if not years or sorted(years) != list(range(first, last + 1)) or is_unsure:
        return None
    total = sum((prod(_factors(charge, months), start=Decimal(1)) for charge in found), Decimal(0))
    steps = " + ".join(" × ".join(map(plain, _factors(charge, months))) for charge in found)
    return Cost(Quantity(value=total, unit=unit), f"{steps} = {plain(total)}", found)


def _with_own_words(statement: Statement, unit: str) -> Iterator[tuple[Cell, Amount, str]]:
    """Each sum with its part of the sentence, in which the number of a year is no figure of its own."""
    found = list(sums(statement, unit))
    for at, (cell, amount) in enumerate(found):
        text, mention = narrow(cell.text), amount.mention
        start = found[at - 1][1].mention.end if at and found[at - 1][0] is cell else 0
        end = found[at + 1][1].mention.start if found[at + 1 :] and found[at + 1][0] is cell else len(text)
        before, after = text[start : mention.start], text[mention.end : end]
        before = pattern("years.next_sum").split(before, maxsplit=1)[-1] if start else before
        after = pattern("years.next_sum").split(after)[0] if end < len(text) else after
        yield cell, amount, f"{before}{mention.text}{after} ; {cell.label}"


def is_fully_priced(statement: Statement) -> bool:
    """It names no further charge without giving its sum."""
    pieces = [without("price.without_tax", piece) for piece in parts(statement.text)]
    return all(any(a.is_money for a in amounts(piece)) for piece in pieces if has("price.extra", piece))


def _factors(charge: Charge, months: int) -> list[Decimal]:
    times = Decimal(months) / charge.period if charge.period else None
    return [charge.price, *(factor for factor in (charge.count, times) if factor and factor != 1)]


def _texts(evidence: Evidence) -> Iterator[str]:
    return (statement.text for statement in evidence.statements)


def _charges(evidence: Evidence, unit: str, volumes: Volumes) -> Iterator[Charge]:
    for statement in evidence.statements:
        found = [(cell, amount) for cell, amount in sums(statement, unit) if amount.quantity.value]
        if not found and any(_is_bare_charge(cell, amount) for cell, amount in statement.figures):
            raise _Unclear
        extended = [c for c, a in found if is_amount_cell(c) and not priced_per(c, a)]
        for cell, amount in found:
            label = f"{amount.near} ; {cell.label}"
            label = label if terms(label).atoms else f"{amount.opening} ; {label}"
            per, is_called = priced_per(cell, amount), has("price.word", amount.before)
            if (
                _is_no_charge(
                    f"{amount.before} ; {amount.after[:24]} ; {cell.label}" if is_called else label, statement
                )
                or (per and has("price.marginal", amount.near))
                or has("price.tax_only", amount.before or cell.row)
                or (per and extended)
            ):
                continue
            volume = volumes.of(per, statement, evidence) if per else None
            if (per and not volume) or amount.comparator or amount.quantity.upto or has("price.unsettled", amount.near):
                raise _Unclear
            # With two sums in one clause, the words between them belong to the first unless they introduce the second.
            own = f"{lead_of(amount)} ; {amount.after[:16]} ; {cell.label}"
            own = own if terms(own).atoms else label
            period = period_of(
                "" if has("price.once", own) or has("price.nth_year", cell.row) else own, amount.quantity.unit
            )
            is_listed = statement.is_own and bool(statement.place.block.header) and is_amount_cell(cell)
            is_once = not period and (has("price.one_off", label) or _is_a_thing(statement, own))
            if not (period or per or is_listed or is_once or has("price.total", label)):
                raise _Unclear
            yield Charge(
                statement,
                label,
                amount.quantity.value,
                amount.quantity.unit.partition("/")[0],
                volume.count if volume else None,
                period or (volume.period if volume else None),
                nearest_tax(amount.near, cell.row, cell.column, statement.text),
                is_once,
            )


def _is_a_thing(statement: Statement, label: str) -> bool:
    """Where a table or paragraph marks its running charges as such, a sum for some other thing is paid once."""
    block = statement.place.block
    beside = [cell for cells in rows_around(statement) for cell in cells] if block.cells else [block.text]
    is_marked = any(period_of(text) in (1, 3, 12) for text in (*beside, *(block.header or [])))
    is_other = any(has(f"price.{key}", label) for key in ("recurs", "total", "bid", "offering", "whole_life"))
    is_named = bool(terms(without("price.word", label)).atoms)
    return is_marked and is_named and not is_other and not is_within(statement.text)


def _is_bare_charge(cell: Cell, amount: Amount) -> bool:
    is_bare = not amount.quantity.unit and cell.text.strip() == amount.mention.text and amount.quantity.value >= 1000
    return is_bare and (has("price.one_off", cell.label) or has("price.word", cell.label))


def _is_no_charge(label: str, statement: Statement) -> bool:
    return (
        has("price.other_money", label)
        or has("price.not_ours", f"{statement.place.heading} ; {without('price.extra', label)}")
        or has("price.optional", statement.text)
        or (has("price.waived", label) and not has("caveat.if", statement.text))
    )


def _without_lines(charges: list[Charge], offers: Sequence[Offer]) -> list[Charge]:
    """A running charge that is the sum of the lines above it stands for them."""
    kept = {(charge.statement, charge.price) for charge in charges if charge.period}
    totals = [o for o in offers if o.period and o.period == o.span and (o.statement, o.quantity.value) in kept]
    return [c for c in charges if not any(c.price in o.made_of and c.period == o.period for o in totals)]


def _once_each(charges: list[Charge]) -> list[Charge]:
    """Without a charge that is only said again, or a subtotal of the others."""
    kept: list[Charge] = []
    for charge in charges:
        twins = [other for other in kept if other.yearly == charge.yearly and not _in_one_table(charge, other)]
        kept += [] if twins else [charge]
    # Whatever it is called, a sum that is a year of all the others is no further charge.
    in_a_year = sum(charge.yearly[0] for charge in kept)
    kept = [charge for charge in kept if len(kept) < 3 or charge.yearly[0] * 2 != in_a_year or charge.count]
    if any(_may_be_alternatives(first, second) for first, second in combinations(kept, 2)):
        raise _Unclear
    for total in [charge for charge in kept if has("price.total", charge.label) or has("price.part", charge.label)]:
        alike = [c.yearly[0] for c in kept if c is not total and c.yearly[1] == total.yearly[1]]
        if sum(alike) == total.yearly[0]:
            kept.remove(total)
        elif (alike and (total.period or 0) <= 12) or (total.period is None and not has("price.one_off", total.label)):
            raise _Unclear
    return kept


def _may_be_alternatives(first: Charge, second: Charge) -> bool:
    """Two like sums that nothing tells apart may be an old price and a new one."""
    low, high = sorted((first.price, second.price))
    labels = [terms(without("price.word", charge.label)) for charge in (first, second)]
    is_named = all(labels[at].share_in(labels[1 - at]) < 0.5 and labels[at].atoms for at in (0, 1))
    is_alike = (first.count, first.period) == (second.count, second.period) and low > high * Decimal("0.7")
    return is_alike and not _in_one_table(first, second) and (bool(first.count) or not is_named)


def _in_one_table(first: Charge, second: Charge) -> bool:
    tables = {table_of(charge.statement) for charge in (first, second)}
    is_apart = first.statement is not second.statement and not has("price.total", first.label + second.label)
    return len(tables) == 1 and bool(first.statement.place.block.cells) and is_apart


def _is_whole(charges: Sequence[Charge], evidence: Evidence, months: int | None, pricing: Pricing) -> bool:
    """One account, in one currency, of everything that the rules count."""
    labels = terms(" ; ".join(charge.label for charge in charges))
    asked = " ; ".join(p for text in pricing.costing for p in parts(text) if not has("judge.loose_negation", p))
    running = [charge for charge in charges if charge.period]
    if len({(charge.statement.source, charge.currency) for charge in charges}) > 1 or (running and not months):
        return False
    if any(
        has("price.open", text) and (has("price.word", text) or has("price.one_off", text)) for text in _texts(evidence)
    ):
        return False
    if any(not terms(found[0]).keys & labels.keys for found in pattern("price.also_counted").finditer(asked)):
        return False
    if (months or 0) <= 12:
        # A yearly price with a one-off charge beside it could be meant with or without.
        is_mixed = any(not charge.period and (running or not charge.count) for charge in charges) and bool(months)
        is_mixed = is_mixed and not has("price.first_year", asked)
        is_table = len(charges) > 1 and all(_in_one_table(*pair) for pair in combinations(charges, 2))
        return (is_table or any(charge.count or charge.period for charge in charges)) and not is_mixed
    is_set_up = len(running) < len(charges) or any(has("price.one_off", text) for text in _texts(evidence))
    return (
        bool(running)
        and (is_set_up or not has("price.one_off", asked))
        and all(charge.period or charge.is_once for charge in charges)
    )
