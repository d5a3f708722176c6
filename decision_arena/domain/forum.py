"""A forum's set-up, and what code has counted and computed from its discussion."""

from typing import Literal

from decision_arena.domain.base import Data
from decision_arena.domain.bias import BiasFlag

Mode = Literal["exploratory", "adversarial", "decision"]
Phase = Literal["opening", "middle", "closing"]
Method = Literal["points", "vote", "disagreement"]
Move = Literal["hold", "grant", "switch"]
Kind = Literal["valid", "rebuttal", "rebutted", "dodge"]
Origin = Literal["user", "model", "example"]

POINTS: dict[Kind, int] = {"valid": 2, "rebuttal": 3, "rebutted": -1, "dodge": -2}


class Persona(Data):
    name: str
    file: str
    """Its name, without the folders above it."""
    text: str
    about: str
    """A line, which is all that the moderator is told."""
    views: list[str]
    """The file's statements, core views first. An offline speaker argues from them."""


class Setup(Data):
    """Whatever is given for a speaker is keyed by the persona's name, here and below."""

    personas: list[Persona]
    mode: Mode
    rounds: int
    method: Method
    moderator: Literal["rational", "sharp", "integrative"]
    style: Literal["dialogue", "report", "decision"]
    minutes: int | None = None
    technical: bool = False
    devil: bool = False
    weights: dict[str, float] = {}
    analysis: bool = False
    audience: str = ""
    stakes: dict[str, dict[str, float]] = {}


class Figure(Data):
    value: float
    origin: Origin


class Agenda(Data):
    positions: dict[str, str]
    """By letter."""
    sides: dict[str, str]
    """The position that each speaker is to argue, in the adversarial mode."""
    weights: dict[str, Figure]
    """Fixed before anyone speaks."""


class Score(Data):
    speaker: str
    kind: Kind
    points: int
    subject: str
    """A claim's id, or the number of the remark that put the question."""
    reason: str = ""


class Round(Data):
    number: int
    phase: Phase
    summary: str
    last_remark: int
    opened: dict[str, str]
    positions: dict[str, str]
    """Each speaker's, in its statement and at the end of the round."""
    moves: dict[str, Move]
    scores: list[Score]
    new_points: int
    biases: list[BiasFlag] = []
    """A citation's file is the speaker, and its locator the remark's number."""


class Outcome(Data):
    method: Literal["points", "vote", "concession", "disagreement"]
    winner: str | None
    """A position's letter."""
    tied: bool
    points: dict[str, int]
    ballots: dict[str, str]
    tally: dict[str, float]
    """By position: its speakers' mean points where points decide, and otherwise the weight of its votes."""
    stopped: Literal["completed", "stalled", "conceded", "skipped"]


class Weighing(Data):
    position: str
    pros: list[str]
    cons: list[str]


class Action(Data):
    task: str
    owner: str
    due_in_days: int | None


class Closing(Data):
    summary: str
    agreed: list[str]
    disputed: list[str]
    open_questions: list[str]
    weighings: list[Weighing]
    actions: list[Action]


class Belief(Data):
    speaker: str
    moves: list[Move]
    firm: float
    """The posterior probability of the firm type."""


class Side(Data):
    position: str
    speakers: list[str]
    rival_firm: float
    hold: float
    concede: float
    """The expected payoff of each."""
    advice: Literal["hold", "concede", "either"]
    turning_point: float | None
    """The value of `rival_firm` at which the advice changes."""
    share_first: float | None
    share_second: float | None
    fair_share: float | None
    """None where the outside options leave no room for a deal."""


class Framing(Data):
    speaker: str
    frame: Literal["gain", "loss"]
    wording: str
    nudge: str | None
    how: str


class Analysis(Data):
    likelihoods: dict[str, dict[Move, float]]
    beliefs: list[Belief]
    stakes: dict[str, dict[str, Figure]]
    grounds: dict[str, str]
    """Why the model estimated as it did."""
    sides: list[Side]
    equilibria: list[tuple[float, float]]
    """The probability with which each side holds."""
    power: dict[str, float]
    """The Shapley value of each speaker's vote."""
    loss_aversion: float
    framings: list[Framing]
