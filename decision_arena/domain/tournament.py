"""A tournament's rules, and what its journal holds: enough to draw the clocks, scoreboard, columns and bubbles."""

from collections.abc import Iterable
from typing import Literal

from decision_arena.domain.base import Data
from decision_arena.domain.meeting import Remark
from decision_arena.wording import Lang, tr

Side = Literal["pro", "con"]
SIDES: tuple[Side, Side] = ("pro", "con")
OTHER: dict[Side, Side] = {"pro": "con", "con": "pro"}
FREE_DEBATE = "free-debate"
MOST_MATCHES = 100

Kind = Literal[
    "discussion",
    "draft",
    "thought",
    "speech",
    "question",
    "answer",
    "score",
    "analysis",
    "summary",
    "methods",
    "weaknesses",
    "advice",
    "replies",
    "comment",
    "final",
]
ON_THE_FLOOR: tuple[Kind, ...] = ("speech", "question", "answer")


class Stage(Data):
    side: Side
    part: str
    """What both sides have one of, such as `opening`."""
    seconds: int
    seats: list[int]
    """Who speaks, in turn."""
    answerers: list[int]
    """The opponents who answer, in turn. Only questioning has any."""
    turns: int
    """The most that this side takes."""

    @property
    def id(self) -> str:
        return f"{self.side}-{self.part}"

    def title(self, lang: Lang) -> str:
        return tr(lang, "tournament.stage", side=side_name(lang, self.side), part=part_name(lang, self.part))


class Rules(Data):
    """The note `setup`."""

    matches: int
    judges: int
    preparation_seconds: int
    preparation_turns: int
    training_side: Side | None
    threshold: float | None
    """The training side's win rate, in percent, above which play stops. None plays every match."""
    characters_per_minute: int
    words_per_minute: int
    answer_seconds: int
    stages: list[Stage]
    """Those that are switched on, in order."""
    wait: bool
    pace: float
    bubble_seconds: float
    """This, `wait` and `pace` are for whoever watches. Nothing that is played depends on them."""

    @property
    def is_even(self) -> bool:
        return 2 * sum(stage.side == "pro" for stage in self.stages) == len(self.stages)


class Phase(Data):
    """The notes `phase/…`: what begins now."""

    match: int
    title: str
    clocks: dict[Side, int] = {}
    """The seconds of each side whose clock will run."""


class Utterance(Remark):
    """The notes `remark/…`."""

    match: int
    kind: Kind
    side: Side | None = None
    stage_id: str | None = None
    """The stage that it is said in, drafted for, or about."""
    seconds: int = 0
    """How long it takes to say."""
    left: int | None = None
    """What its side's clock shows afterwards. None if it was not charged."""
    unspoken: str = ""
    """What the bell cut off, which nobody heard."""
    unchecked: list[str] = []
    """Figures that the material does not hold."""
    score: float | None = None


class Marks(Data):
    """The notes `marks/…`: one stage on the scoreboard."""

    match: int
    stage: Stage
    scores: list[float]
    """One per judge. A skipped stage has none."""
    seconds: int
    """The time that was charged."""


class Match(Data):
    """The notes `match/…`, each of which marks a match as finished."""

    number: int
    totals: dict[Side, float]
    winner: Side | None


def void_parts(marks: Iterable[Marks]) -> set[str]:
    """A part that either side skipped counts for neither, so that a skip loses no one the match."""
    return {each.stage.part for each in marks if not each.scores}


def totals_of(marks: list[Marks]) -> dict[Side, float]:
    counted = [each for each in marks if each.stage.part not in void_parts(marks)]
    return {side: round(sum(sum(each.scores) for each in counted if each.stage.side == side), 2) for side in SIDES}


def match_of(number: int, marks: list[Marks]) -> Match:
    totals = totals_of(marks)
    winner = next((side for side in SIDES if totals[side] > totals[OTHER[side]]), None)
    return Match(number=number, totals=totals, winner=winner)


def wins_of(side: Side | None, matches: Iterable[Match]) -> int:
    return sum(match.winner == side for match in matches)


def has_trained(rules: Rules, matches: list[Match]) -> bool:
    if rules.threshold is None:
        return False
    return 100 * wins_of(rules.training_side, matches) > rules.threshold * len(matches)


def side_name(lang: Lang, side: Side) -> str:
    return tr(lang, f"tournament.{side}")


def part_name(lang: Lang, part: str) -> str:
    return tr(lang, f"tournament.part_{part.replace('-', '_')}")


def outcome_text(lang: Lang, match: Match) -> str:
    result = tr(lang, f"tournament.won_{match.winner}" if match.winner else "tournament.tie")
    return tr(lang, "tournament.outcome", result=result, pro=match.totals["pro"], con=match.totals["con"])


def clock_text(seconds: int) -> str:
    return f"{seconds // 60}:{seconds % 60:02}"
