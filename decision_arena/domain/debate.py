"""What the roles say, after code has checked it."""

from typing import Literal

from decision_arena.domain.base import Data
from decision_arena.domain.bias import Bias
from decision_arena.domain.case import Fact, Point
from decision_arena.domain.evaluation import Verdict

Stance = Literal["support", "oppose", "neutral"]
Stage = Literal["statement", "advocacy", "inquiry", "advisors", "draft", "ruling"]


class Claim(Point):
    id: str
    """`c3.2` is the second point of speech 3. Readers see it as 意见 3.2, or point 3.2."""
    stance: Stance
    option: str | None = None
    requirement: str | None = None
    answers: str | None = None
    """The claim that this one challenges or replies to."""
    echoes: str | None = None
    """The earlier claim that this one repeats."""
    unlocated: list[str] = []
    """Quotes offered that are not in the source, or are from a rival's material. They support nothing."""
    unchecked: list[str] = []
    """Figures in the text that stand neither in the documents nor in code's arithmetic."""
    amendment: Fact | None = None
    bias: Bias | None = None
    """What the speaker sees in the passage that the claim quotes."""


class Speech(Data):
    number: int
    """Speeches are read in this order."""
    stage: Stage
    speaker: str
    """As shown to readers."""
    round: int | None = None
    text: str
    verdict: Verdict | None = None
    choice: str | None = None
    """With `verdict`, the speaker's position: an option's id."""
    claims: list[Claim] = []
    alternatives: list[str] = []
