"""The result of a decision run."""

from datetime import date
from typing import Literal

from decision_arena.domain.base import Data
from decision_arena.domain.case import CaseFile, Point
from decision_arena.domain.evaluation import Evaluation, Verdict

Priority = Literal["high", "medium", "low"]


class Weighed(Data):
    claim: str
    reason: str


class Dissent(Data):
    speaker: str
    text: str


class Action(Data):
    task: str
    owner: str
    due: date
    priority: Priority


class Question(Data):
    option: str
    text: str


class Ruling(Data):
    verdict: Verdict
    choice: str | None
    """The adopted option's name."""
    reasons: list[Point]
    conditions: list[Point] = []
    """What must hold or be checked before signing."""
    accepted: list[Weighed] = []
    dismissed: list[Weighed] = []
    dissent: list[Dissent] = []
    risks: list[str] = []
    actions: list[Action] = []
    questions: list[Question] = []
    """To put to each supplier or candidate."""


class Outcome(Data):
    case: CaseFile
    """With the debate's amendments. Its notices and the evaluation's are all the warnings of the review."""
    evaluation: Evaluation
    ruling: Ruling
    rounds: int
    stopped: Literal["completed", "converged", "skipped"]
    """Why the advisors' rounds ended."""
    absent: list[str] = []
    """Advisors whose voice is missing, as shown to readers."""
    coverage: str = ""
    """A sentence on how much of the documents the extraction and the debate saw."""
