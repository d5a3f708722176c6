"""The case file: the one object that rules, models and people all write, and that evaluation reads."""

from decimal import Decimal
from typing import Literal

from decision_arena.domain.base import Data
from decision_arena.domain.document import Citation
from decision_arena.domain.quantity import Limit, Quantity
from decision_arena.wording import Lang

Source = Literal["rules", "model", "challenge", "person"]
Force = Literal["gate", "administrative", "preferred", "term"]
Direction = Literal["highest", "lowest"]


class Point(Data):
    """A sentence, and the quotes that it rests on."""

    text: str
    citations: list[Citation] = []


class Notice(Point):
    """Something that the signer should know. It never changes a verdict by itself."""

    kind: str
    """Such as `instruction`, `collusion`, `low_price`, `few_bids`, `disagreement`, `unlocated`, `correction`."""


class Option(Data):
    id: str
    """`opt1`, `opt2`, … in order of name, so that the order of the files changes nothing; with no files, as asked."""
    name: str
    aliases: list[str] = []
    """Other spellings and short forms that the documents use."""
    files: list[str] = []
    """The documents that are this option's alone, such as its bid. Nothing in them speaks for a rival."""
    citations: list[Citation] = []


class Requirement(Data):
    id: str
    """`req1`, `req2`, …"""
    name: str
    """A few words, for a table's row."""
    text: str
    force: Force
    """A gate must be shown to be met. An administrative condition fails an option only when shown to be broken, and
    is otherwise a check before signing. A preference, and a term that applies after award, never fail one."""
    limits: list[Limit] = []
    """All must hold. With none, the requirement is judged rather than computed."""
    measure: str | None = None
    """The measure that the limits apply to, as with a price cap, so that the figure is stated once."""
    citations: list[Citation] = []
    replaces: list[Citation] = []
    """The earlier wording that an addendum outranks."""
    source: Source = "rules"

    @property
    def hard(self) -> bool:
        return self.force in ("gate", "administrative")

    @property
    def subject(self) -> str:
        return self.measure or self.id


class Measure(Data):
    """A figure that the award rule needs for each option."""

    id: str
    """`val1`, `val2`, … which is also its name in a formula."""
    name: str
    unit: str = ""
    """Canonical. Facts are converted to it before any formula sees them."""
    is_price: bool = False
    maximum: Decimal | None = None
    """The top of a score's stated scale, which starts at 0. With it, a missing score can be shown not to matter."""


class Term(Data):
    name: str
    weight: Decimal = Decimal(1)
    formula: str
    """Over measures, such as `val2` or `lowest(val1) / val1`. See `case/formula.py`."""


class TieBreak(Data):
    subject: str
    """A measure, or a preferred requirement, where met counts as higher."""
    direction: Direction


class AwardRule(Data):
    """An option's total is the sum of weight × formula over the terms. Lowest price is one term of weight 1."""

    text: str
    direction: Direction
    terms: list[Term]
    tie_breaks: list[TieBreak] = []
    decimals: int | None = None
    """Where the documents say so, each term is rounded half up to this many places."""
    assumed: bool = False
    """The documents state no rule: the criteria and weights are assumptions, and the scores are the advisors'."""
    citations: list[Citation] = []
    source: Source = "rules"


class Fact(Data):
    """One reading of what an option offers. Readings that stand together and differ are a conflict."""

    option: str
    subject: str
    """A `Requirement.subject` or a measure's id."""
    quantity: Quantity | None = None
    met: bool | None = None
    """A judgement. It can fail a requirement that has limits, but only a figure or a person can pass one."""
    working: str = ""
    """For a reader: the conversion or sum (`540,000 × (1 + 13%) = 610,200`), or the ground of the judgement."""
    citations: list[Citation] = []
    source: Source = "rules"
    superseded: bool = False
    """Outranked: still shown, no longer used."""


class CaseFile(Data):
    lang: Lang
    goal: str = ""
    background: list[Point] = []
    options: list[Option] = []
    requirements: list[Requirement] = []
    measures: list[Measure] = []
    award: AwardRule | None = None
    facts: list[Fact] = []
    doubts: list[Point] = []
    """What could not be understood and could change the result, such as an addendum. Each one forces a deferral."""
    notices: list[Notice] = []
    has_documents: bool = True

    def standing(self, option: str, subject: str) -> list[Fact]:
        return [f for f in self.facts if f.option == option and f.subject == subject and not f.superseded]

    def name_of(self, identifier: str | None) -> str:
        named: list[Option | Requirement | Measure] = [*self.options, *self.requirements, *self.measures]
        return next((item.name for item in named if item.id == identifier), "")
