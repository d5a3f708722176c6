"""A tournament read back from its events: the finished matches, and the board of one that is under way."""

from collections import defaultdict
from dataclasses import dataclass, field

from decision_arena.core.events import Event
from decision_arena.core.history import History
from decision_arena.domain.tournament import (
    SIDES,
    Kind,
    Marks,
    Match,
    Phase,
    Rules,
    Side,
    Utterance,
    clock_text,
    side_name,
    totals_of,
)
from decision_arena.wording import Lang, tr

PACK = 0
"""The match that the preparation pack's remarks belong to."""


class Season:
    def __init__(self, history: History) -> None:
        self.rules = Rules.model_validate(history.note("setup"))
        self.matches = [Match.model_validate(each) for each in history.notes("match/")]
        self.is_stopped = history.end is not None and history.end.status == "stopped"
        self.marks: dict[int, list[Marks]] = defaultdict(list)
        self._said: dict[int, list[Utterance]] = defaultdict(list)
        for marks in map(Marks.model_validate, history.notes("marks/")):
            self.marks[marks.match].append(marks)
        for utterance in map(Utterance.model_validate, history.notes("remark/")):
            self._said[utterance.match].append(utterance)

    def said(self, match: int, *kinds: Kind, side: Side | None = None) -> list[Utterance]:
        return [each for each in self._said[match] if each.kind in kinds and side in (None, each.side)]


@dataclass
class Board:
    """What a watcher shows. Give it the events in order."""

    match: int = 1
    title: str = ""
    clocks: dict[Side, int] = field(default_factory=dict)
    marks: list[Marks] = field(default_factory=list)

    def take(self, event: Event) -> Phase | Utterance | Marks | Match | None:
        """What the event held, if it is one that shows."""
        value = (event.body or {}).get("value")
        match event.key.partition("/")[0]:
            case "phase":
                phase = Phase.model_validate(value)
                if phase.match not in (self.match, PACK):
                    self.match, self.marks = phase.match, []
                self.title, self.clocks = phase.title, dict(phase.clocks)
                return phase
            case "remark":
                said = Utterance.model_validate(value)
                if said.side and said.left is not None:
                    self.clocks[said.side] = said.left
                return said
            case "marks":
                self.marks.append(Marks.model_validate(value))
                return self.marks[-1]
            case "match":
                return Match.model_validate(value)
        return None

    def score(self, lang: Lang) -> str:
        totals = totals_of(self.marks)
        return tr(lang, "tournament.score_line", pro=totals["pro"], con=totals["con"])

    def line(self, lang: Lang) -> str:
        clocks = [f"{side_name(lang, side)} {clock_text(self.clocks[side])}" for side in SIDES if side in self.clocks]
        place = tr(lang, "tournament.in_match", number=self.match, what=self.title)
        return " | ".join([place, *clocks, self.score(lang)])


def board_line(history: History) -> str | None:
    board = Board()
    for event in history.events:
        board.take(event)
    return board.line(history.start.lang) if board.title else None
