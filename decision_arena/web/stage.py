"""A tournament as its audience sees it: one moment of it, and the pace at which the moments pass."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime

from decision_arena.core.events import Event
from decision_arena.core.run import Ledger, Watcher, is_paused
from decision_arena.domain.tournament import ON_THE_FLOOR, Match, Phase, Rules, Side, Utterance, totals_of, void_parts
from decision_arena.records.home import StoredRun
from decision_arena.reports.tournament_record import PACK, Board

_SCENES = {"discussion": "preparation", "drafts": "preparation", "review": "review", "pack": "review"}
_GLANCE = 3
"""Seconds of match time for a look at something that is not spoken."""


def dwell(said: Utterance, rules: Rules) -> float:
    """The seconds for which a remark holds the stage. The two teams confer at once, and are shown in turn."""
    if said.kind in ON_THE_FLOOR:
        return said.seconds / rules.pace
    shown = {"discussion": said.seconds / 2, "score": rules.bubble_seconds, "thought": 0}
    return shown.get(said.kind, _GLANCE) / rules.pace


class Pacer(Watcher):
    """Holds the run back to the pace of speech, so that a pause or a skip applies to what is on the screen."""

    def __init__(self, run: StoredRun) -> None:
        history = run.history()
        self._journal, self._ledger, self._replayed = run.journal, Ledger(), len(history.events)
        self._rules = Rules.model_validate(history.note("setup"))

    def recorded(self, event: Event) -> None:
        if self._rules.wait and event.seq >= self._replayed and event.key.startswith("remark/"):
            until = time.monotonic() + dwell(Utterance.model_validate((event.body or {})["value"]), self._rules)
            while (left := until - time.monotonic()) > 0 and not self._has_order():
                time.sleep(min(left, 0.1))

    def _has_order(self) -> bool:
        orders = self._ledger.caught_up(self._journal).orders
        return is_paused(orders) or "skip" in orders or "stop" in orders


@dataclass
class Moment:
    rules: Rules
    board: Board = field(default_factory=Board)
    scene: str = "preparation"
    """`preparation`, `floor` or `review`."""
    said: list[Utterance] = field(default_factory=list)
    """In this match."""
    since: int = 0
    """How much of that came before this stage."""
    said_at: float = 0
    matches: list[Match] = field(default_factory=list)

    @classmethod
    def after(cls, events: Sequence[Event], rules: Rules) -> "Moment":
        moment = cls(rules)
        for event in events:
            match = moment.board.match
            match shown := moment.board.take(event):
                case Phase():
                    moment.said = moment.said if moment.board.match == match else []
                    moment.scene, moment.since = _SCENES.get(event.key.split("/")[2], "floor"), len(moment.said)
                case Utterance():
                    moment.said.append(shown)
                    moment.said_at = datetime.fromisoformat(event.at).timestamp()
                case Match():
                    moment.matches.append(shown)
        return moment

    def of(self, side: Side | None, *kinds: str) -> list[Utterance]:
        return [each for each in self.said if each.side == side and each.kind in kinds]

    def review(self, side: Side) -> list[Utterance]:
        return [each for each in self.said if each.seat == f"coach-{side}" and each.match != PACK]

    def pack(self, side: Side) -> list[Utterance]:
        return [each for each in self.said if each.side == side and each.match == PACK]

    @property
    def in_stage(self) -> list[Utterance]:
        return self.said[self.since :]

    @property
    def bubble(self) -> Utterance | None:
        return next((each for each in reversed(self.in_stage) if each.kind in ON_THE_FLOOR), None)

    @property
    def thought(self) -> Utterance | None:
        """What the speaker thought just before."""
        before = self.bubble.number - 1 if self.bubble else 0
        return next((each for each in self.said if each.number == before and each.kind == "thought"), None)

    def verdicts(self, judge: int) -> list[Utterance]:
        """A judge's latest score."""
        return [each for each in self.said if each.seat == f"judge-{judge}"][-1:]

    def points(self, side: Side, part: str) -> float | None:
        found = [marks for marks in self.board.marks if (marks.stage.side, marks.stage.part) == (side, part)]
        return round(sum(found[0].scores), 2) if found and found[0].scores else None

    @property
    def parts(self) -> list[str]:
        return list(dict.fromkeys(stage.part for stage in self.rules.stages))

    @property
    def void(self) -> set[str]:
        return void_parts(self.board.marks)

    @property
    def totals(self) -> dict[Side, float]:
        return totals_of(self.board.marks)
