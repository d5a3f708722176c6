"""How many of a thing the buyer wants, so that a price for one can be extended."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property

from decision_arena.case.rules.options.evidence import Cell, Evidence, Statement
from decision_arena.case.rules.papers.sources import Source
from decision_arena.case.rules.requirements.bounds import Amount, amounts, period_of, without_period
from decision_arena.case.rules.terms import terms
from decision_arena.case.rules.vocabulary import find, has, is_only
from decision_arena.case.unit_hints import unit_hint
from decision_arena.case.units import dimension, is_known, quantity_of
from decision_arena.domain.quantity import DATE

EACH = "unit"
_IN_A_YEAR = {"week": 52, "fortnight": 26}


@dataclass(frozen=True)
class Volume:
    count: Decimal
    period: int | None = None
    """The months that it covers, as in "40,000 meals a year"."""


def priced_per(cell: Cell, amount: Amount) -> str:
    """What a sum is the price of one of, or nothing for a lump sum."""
    if per := without_period(amount.quantity).unit.partition("/")[2]:
        return per
    if is_weekly(cell, amount):
        return "week"
    if found := find("price.per_time", amount.before[-8:]):
        return quantity_of(Decimal(1), found[0]).unit
    for words in (amount.before[-24:], trailing(amount)[:16], cell.column, cell.row):
        if found := find("price.per", words):
            return quantity_of(Decimal(1), re.sub(r"^(?:每一?|per (?:\w+ed )?)", "", found[0], flags=re.I)).unit
    each = find("price.each", amount.following)
    if each and not has("price.any_one", each[0]):
        return quantity_of(Decimal(1), each[0].split()[-1].lstrip("一/")).unit
    is_each = each or has("price.unit", f"{amount.before[-24:]} ; {cell.label}")
    return EACH if is_each or is_only("price.each", cell.column) else ""


def trailing(amount: Amount) -> str:
    """The words after a sum, short of a bracket that holds another."""
    own, _, bracket = amount.after.partition("(")
    return amount.after if ")" in bracket else own


def is_weekly(cell: Cell, amount: Amount) -> bool:
    said = (amount.before[-32:], amount.after[:16], cell.column, "" if period_of(cell.column) else cell.row)
    return "/" not in amount.quantity.unit and any(has("period.weekly", words) for words in said)


@dataclass(frozen=True)
class Volumes:
    sources: Sequence[Source] = ()
    """The request, the rules and their addenda, in order of issue."""

    @cached_property
    def sums(self) -> frozenset[Decimal]:
        texts = (place.block.text for source in self.sources for place in source.places)
        return frozenset(amount.quantity.value for text in texts for amount in amounts(text) if amount.is_money)

    @cached_property
    def counts(self) -> frozenset[Decimal]:
        """The numbers of things that the rules ask for."""
        asked = (a.quantity for a, words in self._figures if has("price.volume", words) or a.quantity.unit == EACH)
        return frozenset(q.value for q in asked if not dimension(q.unit) and q.unit not in ("%", DATE) and q.value > 1)

    def of(self, per: str, statement: Statement, evidence: Evidence) -> Volume | None:
        thing, _, span = per.rpartition("/")
        if dimension(span) == "time" or span == "fortnight":
            times = self._in_a_year(span)
            things = self.of(thing, statement, evidence) if thing else Volume(Decimal(1))
            return Volume(times * things.count, 12) if times and things and not things.period else None
        counts = [(c, a) for c, a in statement.figures if not dimension(a.quantity.unit)]
        columns = [a for s in evidence.statements for c, a in s.figures if is_only("table.quantity", c.column)]
        for beside in (
            [a for c, a in counts if is_only("table.quantity", c.column)],
            [a for _, a in counts if _as_volume(per, a, "")],
            [a for _, a in statement.figures if dimension(per) and a.quantity.unit == per and not a.comparator],
            *([[a for _, a in counts], columns] if per == EACH else []),
        ):
            if len({amount.quantity.value for amount in beside}) == 1:
                return Volume(beside[0].quantity.value)
        if per == EACH and (every := find("price.every", statement.text)):
            # "Every learner pays £5 a head."
            return self._wanted(per) or self._counted(every[0].lower(), evidence)
        wanted = self._wanted(per) or self._borne_out(per, evidence)
        # The bidder may bill for more than the buyer needs.
        billed = (a for s in evidence.statements for _, a in s.figures if _is_billed(a) and _as_volume(per, a, ""))
        return None if wanted and any(a.quantity.value > wanted.count for a in billed) else wanted

    def _borne_out(self, per: str, evidence: Evidence) -> Volume | None:
        """Of the rules' counts, the one by which the bidder has itself multiplied a price."""
        rows = [{a.quantity.value for _, a in s.figures if a.is_money} for s in evidence.statements]
        named = {volume for a, words in self._figures if (volume := _as_volume(per, a, words))}
        found = {volume for volume in named for row in rows if any(value * volume.count in row for value in row)}
        return found.pop() if len(found) == 1 else None

    def is_short(self, statement: Statement, evidence: Evidence) -> bool:
        """It prices somewhat fewer than the rules ask for, and their number is nowhere in the option's papers."""
        counts = [a for _, a in statement.figures if not a.is_money and not dimension(a.quantity.unit)]
        for amount in (a for a in counts if a.quantity.unit not in ("%", DATE) and has("price.for_count", a.before)):
            per = amount.quantity.unit or "".join(amount.after.split()[:1])
            wanted = self._wanted(per) if per else None
            if wanted and wanted.count / 2 < amount.quantity.value < wanted.count:
                return all(a.quantity.value != wanted.count for s in evidence.statements for _, a in s.figures)
        return False

    def months_a_year(self, statement: Statement) -> Decimal | None:
        """Where the service is for only part of each year."""
        found = [a for _, a in statement.figures] + [a for a, _ in self._figures]
        yearly = (a for a in found if a.quantity.unit.startswith("month") and has("period.in_a_year", a.clause))
        return next((a.quantity.value for a in yearly if 3 < a.quantity.value < 12), None)

    def _in_a_year(self, span: str) -> Decimal | None:
        """The weeks, days or hours a year that the rules name. Failing that, a weekly charge is for every week."""
        yearly = ((a, span if has("period.in_a_year", a.before) else f"{span}/year") for a, _ in self._figures)
        named = {a.quantity.value for a, unit in yearly if a.quantity.unit == unit and a.quantity.value > 20}
        if named or span not in _IN_A_YEAR:
            return named.pop() if len(named) == 1 else None
        is_part = any(has("period.part_year", place.block.text) for source in self.sources for place in source.places)
        is_part = is_part or any(a.quantity.unit == "week" and 20 < a.quantity.value < 52 for a, _ in self._figures)
        return None if is_part else Decimal(_IN_A_YEAR[span])

    def _counted(self, per: str, evidence: Evidence) -> Volume | None:
        own = {
            volume
            for s in evidence.statements
            for _, a in s.figures
            if not a.is_money and (volume := _as_volume(per, a, ""))
        }
        return self._wanted(per) or (own.pop() if len(own) == 1 else None)

    def _wanted(self, per: str) -> Volume | None:
        """The one such number in the rules, or the one that they amend to, ask for, or repeat."""
        found = [(volume, a, words) for a, words in self._figures if (volume := _as_volume(per, a, words))]
        amended = [volume for volume, amount, _ in found if has("addendum.becomes", amount.before[-16:])]
        asked = [volume for volume, _, words in found if has("price.volume", words)]
        listed = [
            volume for volume, amount, words in found if has("price.volume", words) and not amount.near.strip(" ;")
        ]
        totals = [volume for volume in asked if volume.count == sum(each.count for each in listed)]
        volumes = amended[-1:] or totals or listed or asked or [volume for volume, _, _ in found]
        common = Counter(volume.count for volume in volumes).most_common(2)
        if not common or (common[1:] and common[1][1] * 2 > common[0][1]):
            return None
        return max((volume for volume in volumes if volume.count == common[0][0]), key=lambda v: v.period or 0)

    @cached_property
    def _figures(self) -> list[tuple[Amount, str]]:
        return [
            (amount, f"{amount.opening[-20:]} ; {amount.near} ; {cell.label}")
            for cell in self._cells()
            for amount in amounts(cell.text, cell.hint)
            if not (amount.is_money or amount.comparator or has("price.not_volume", amount.before))
        ]

    def _cells(self) -> Iterator[Cell]:
        for place in (place for source in self.sources for place in source.places):
            cells, header = place.block.cells or [], place.block.header or []
            yield from (Cell(text) for text in place.sentences if not cells and not has("caveat.if", text))
            for at, text in enumerate(cells):
                if re.search(r"\d", text):
                    hint = unit_hint(place.document, place.position, at)
                    yield Cell(text, cells[0] if at else "", "".join(header[at : at + 1]), hint)


def _is_billed(count: Amount) -> bool:
    return not count.is_money and (count.comparator == ">=" or has("price.least_order", count.clause))


def _as_volume(per: str, amount: Amount, words: str) -> Volume | None:
    unit = amount.quantity.unit.partition("/")[0]
    period = period_of(words.partition(" ; ")[2], amount.quantity.unit)
    period = period if period in (1, 3, 12) else None
    # "One is cut open on delivery" is no quantity to multiply by.
    if amount.quantity.upto is not None or amount.quantity.value <= 1:
        return None
    if is_known(per) and dimension(per):
        return Volume(amount.quantity.value, period) if unit == per else None
    following = amount.after.strip()
    is_named = following.startswith(per) or terms(per).keys & terms(" ".join(following.split()[:3])[:40]).keys
    is_same = unit == per or (is_named and not dimension(unit))
    return Volume(amount.quantity.value, period) if is_same else None
