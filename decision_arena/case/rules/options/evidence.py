"""What the documents say about each option: sentences and rows, with nothing of a rival's in them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from itertools import pairwise
from math import prod

from decision_arena.case.dates import DAY_OF_MONTH
from decision_arena.case.mention import narrow
from decision_arena.case.rules.papers.passages import Place
from decision_arena.case.rules.papers.sources import Source
from decision_arena.case.rules.requirements.bounds import Amount, amounts
from decision_arena.case.rules.terms import Terms, terms
from decision_arena.case.rules.vocabulary import has, without
from decision_arena.case.units import convert, dimension
from decision_arena.domain.document import Citation
from decision_arena.domain.quantity import DATE

_COMMON = 50
_BRACKET = re.compile(r"[^\d(，,；;]{0,12}(?:\d[^\d(，,；;]{0,2})?\([^()]*\)")


@dataclass(frozen=True)
class Cell:
    text: str
    row: str = ""
    column: str = ""
    hint: str = ""

    @cached_property
    def label(self) -> str:
        """Without a heading such as "Our response", which says nothing of what the cell holds."""
        rest = without("table.answer", self.column)
        is_plain = rest != narrow(self.column) and not terms(rest).atoms and not has("price.word", self.column)
        return f"{self.row} ; {'' if is_plain else self.column}"


@dataclass(frozen=True, eq=False)
class Statement:
    source: Source
    place: Place
    quote: str
    cells: tuple[Cell, ...]
    """A sentence is one cell with no label."""
    question: str = ""
    """What a row is about."""
    ref: str = ""
    """The clause that a row answers."""
    is_own: bool = False

    @cached_property
    def answering(self) -> list[Cell]:
        """Without those that are the question. 否 is no part of 是否含税."""
        return [cell for cell in self.cells if cell.text and f" ; {cell.text} ; " not in f" ; {self.question} ; "]

    @cached_property
    def answer(self) -> str:
        return " ; ".join(cell.text for cell in self.answering)

    @cached_property
    def text(self) -> str:
        return f"{self.question} ; {self.answer}" if self.question else self.answer

    @cached_property
    def terms(self) -> Terms:
        return terms(" ; ".join([self.text, *(cell.column for cell in self.cells)]))

    @cached_property
    def figures(self) -> list[tuple[Cell, Amount]]:
        return [(cell, amount) for cell in self.cells for amount in _without_breakdowns(cell)]

    @property
    def citation(self) -> Citation:
        return self.place.cite(self.quote)


def _without_breakdowns(cell: Cell) -> list[Amount]:
    """In "32GB (2 × 16GB)" the brackets only say how the figure is made up."""
    found, text = amounts(cell.text, cell.hint), narrow(cell.text)
    dropped: list[Amount] = []
    for whole in found if "(" in text else ():
        if bracket := _BRACKET.match(text, whole.mention.end):
            inside = [a for a in found if bracket.start() <= a.mention.start < bracket.end()]
            values = [(convert(a.quantity, whole.quantity.unit) or a.quantity).value for a in inside]
            counts = [Decimal(n) for n in re.findall(r"(?<![\d.])\d\d?(?![\d.])", bracket[0])]
            made = {v * n for v in values for n in counts if n > 1} | (
                {sum(values), prod(values)} if values[1:] else set()
            )
            dropped += inside if whole.quantity.value in made and not whole.is_money else []
    return [amount for amount in found if amount not in dropped]


class Evidence:
    """One option's statements, indexed so that a requirement meets only those that could bear on it."""

    def __init__(self, option: str, statements: Iterable[Statement]) -> None:
        self.option = option
        self.statements = list(statements)

    @cached_property
    def _index(self) -> dict[str, list[int]]:
        index: dict[str, list[int]] = {}
        for at, statement in enumerate(self.statements):
            units = {key for _, a in statement.figures for key in (f"unit {a.quantity.unit}", _kind(a.quantity.unit))}
            units |= {_kind(DATE)} if DAY_OF_MONTH.search(statement.answer) else set()
            for key in {*statement.terms.keys, *terms(statement.place.heading).keys, *units, f"ref {statement.ref}"}:
                index.setdefault(key, []).append(at)
        return index

    @cached_property
    def _following(self) -> dict[Statement, Statement]:
        return {first: second for first, second in pairwise(self.statements) if first.source is second.source}

    def after(self, statement: Statement) -> Statement | None:
        return self._following.get(statement)

    def in_kind_of(self, unit: str) -> list[Statement]:
        """Those with a figure of this dimension, unless there are too many for that to say anything."""
        found = self._index.get(_kind(unit), [])
        return [self.statements[at] for at in found] if len(found) <= _COMMON else []

    def about(self, keys: Iterable[str]) -> list[Statement]:
        """A word that is on every page picks out nothing, so it counts only where there is no rarer one."""
        lists = sorted((self._index[key] for key in keys if key in self._index), key=lambda found: (len(found), found))
        rare = [found for found in lists if len(found) <= _COMMON] or lists[:1]
        return [self.statements[at] for at in sorted({at for found in rare for at in found})]


def _kind(unit: str) -> str:
    return f"kind {dimension(unit).partition('/')[0]}"
