"""What code concludes from a case file. Its sentences are in the case file's language."""

from decimal import Decimal
from typing import Literal

from decision_arena.domain.base import Data
from decision_arena.domain.case import Notice, Point
from decision_arena.domain.document import Citation

Verdict = Literal["adopt", "defer", "reject"]
CellStatus = Literal["met", "not_met", "unknown"]
OptionStatus = Literal["eligible", "disqualified", "undetermined"]


class Cell(Data):
    option: str
    requirement: str
    status: CellStatus
    basis: Literal["computed", "judged", "conflict", "silent"]
    shown: str = ""
    """The figure or ground in a few words, for the matrix."""
    working: str = ""
    """Every step, ending in the comparison: `36 months = 3 years ≥ 3 years`."""
    citations: list[Citation] = []


class Part(Data):
    """One term of the award rule, for one option."""

    name: str
    points: Decimal
    working: str
    """With the figures filled in: `30 × (798,000 / 846,000) = 28.30`."""


class Standing(Data):
    option: str
    status: OptionStatus
    rank: int | None = None
    """Among the options not disqualified, so provisional while any of them is undetermined."""
    total: Decimal | None = None
    shown: str = ""
    """The total with its unit."""
    parts: list[Part] = []
    reason: Point | None = None
    """Why it is out, behind or held, in words that could be sent to it: no rival is named."""


class Unknown(Point):
    option: str | None = None
    subject: str | None = None
    owner: str
    """Who owes the answer."""
    consequence: str = ""
    """What each answer would mean."""
    blocking: bool = True
    """False when no answer could change the result."""


class Flip(Data):
    """The smallest change in one figure or weight that changes the winner."""

    text: str
    label: str
    """A few words, for a chart."""
    option: str | None
    """Whose figure changes. None for a weight."""
    current: Decimal
    threshold: Decimal
    share: Decimal
    """The size of the change, as a fraction of `current`."""


class Evaluation(Data):
    version: int
    """Of the evaluator, which a later release may correct."""
    verdict: Verdict
    choice: str | None = None
    """An option's id."""
    judgement: bool = False
    """The documents do not settle the question, so a model may adopt one of `adoptable`, defer or reject."""
    adoptable: list[str] = []
    cells: list[Cell] = []
    """For gates and administrative conditions, and for any other requirement on which there is a fact."""
    standings: list[Standing] = []
    """Best first; the disqualified last."""
    reasons: list[Point] = []
    unknowns: list[Unknown] = []
    margin: str = ""
    """A sentence on the winner's lead."""
    flips: list[Flip] = []
    """Smallest first."""
    notices: list[Notice] = []

    def status_of(self, option: str) -> OptionStatus:
        return next(standing.status for standing in self.standings if standing.option == option)
