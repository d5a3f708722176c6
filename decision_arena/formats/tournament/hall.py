"""One match's hall: who sits where, who hears what, and the record of it."""

from collections.abc import Awaitable, Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

from pydantic import BaseModel

from decision_arena.core.run import Run
from decision_arena.domain.tournament import SIDES, Kind, Phase, Rules, Side, Stage, Utterance
from decision_arena.formats.meeting import Meeting
from decision_arena.formats.tournament.clock import Timed, length_of, timed
from decision_arena.formats.tournament.replies import Drafts
from decision_arena.formats.tournament.rules import ADMINISTRATOR, team_of
from decision_arena.settings import Role
from decision_arena.wording import tr

Shape = TypeVar("Shape", bound=BaseModel)
Call = Callable[[Run], Awaitable[Shape]]

_WHOLE_MATCH = 10_000
"""Remarks to show a speaker: all of the match, as far as the context window allows."""


@dataclass
class Hall:
    run: Run
    """With a transcript of this match alone."""
    meeting: Meeting
    rules: Rules
    roles: dict[str, Role]
    numbers: Iterator[int]
    """Of remarks, through the whole tournament."""
    match: int

    def words(self, key: str, /, **values: object) -> str:
        return tr(self.meeting.lang, f"tournament.{key}", **values)

    def begin(self, key: str, title: str, clocks: dict[Side, int] | None = None) -> None:
        phase = Phase(match=self.match, title=title, clocks=clocks or {})
        self.run.note(f"phase/{self.match}/{key}", Phase, lambda: phase)

    def is_skipped(self, key: str) -> bool:
        """A pause or a stop ends the drive here."""
        return "skip" in self.run.gate(f"{self.match}/{key}").orders

    def call(
        self,
        key: str,
        seat: str,
        task: str,
        returns: type[Shape],
        check: Callable[[Shape], None] | None = None,
        **context: Any,
    ) -> Call[Shape]:
        """The raw reply is its speaker's alone. Others hear only what `record` takes from it."""
        role, lang = self.roles[seat], self.meeting.lang
        context |= {"rules": self.rules, "match": self.match, "lang": lang, "side": _side_of(seat)}
        context["length"] = partial(length_of, self.rules, lang)

        async def say(run: Run) -> Shape:
            prompt = self.meeting.prompt(run, task, role, most=_WHOLE_MATCH, **context)
            turn, stage = f"turn/{self.match}/{key}/{seat}", self.words(f"task_{task}")
            return await run.say(turn, role, prompt, returns=returns, stage=stage, audience=[seat], check=check)

        return say

    def covering(self, stages: Sequence[Stage]) -> Callable[[Drafts], None]:
        def check(reply: Drafts) -> None:
            if missing := [stage.id for stage in stages if stage.id not in reply.drafts]:
                raise ValueError(self.words("drafts_missing", stages=", ".join(missing)))

        return check

    def timed(self, text: str, limit: int | None = None) -> Timed:
        return timed(self.rules, self.meeting.prose.readable(text), limit)

    def record(
        self, seat: str, kind: Kind, said: str | Timed, stage: Stage | None = None, **more: float | None
    ) -> Utterance:
        number, lang = next(self.numbers), self.meeting.lang
        spoken = said if isinstance(said, Timed) else Timed(self.meeting.prose.readable(said), 0)

        def utterance() -> Utterance:
            is_claim = kind in ("speech", "question", "answer", "draft", "final", "replies")
            place = {"number": number, "match": self.match, "seat": seat, "side": _side_of(seat), "kind": kind}
            shown = {
                "speaker": self.roles[seat].title(lang),
                "stage": self.words(f"kind_{kind}", stage=stage and stage.title(lang)),
                "stage_id": stage and stage.id,
                "audience": _audience(seat, kind),
                "unchecked": self.meeting.prose.unchecked(spoken.text) if is_claim else [],
            }
            return Utterance.model_validate(place | shown | spoken._asdict() | more)

        recorded = self.run.note(f"remark/{number}", Utterance, utterance)
        self.admit(recorded)
        return recorded

    def admit(self, utterance: Utterance) -> None:
        self.run.transcript.add(f"remark/{utterance.number}", utterance, utterance.audience)


def _side_of(seat: str) -> Side | None:
    return next((side for side in SIDES if seat in team_of(side)), None)


def _audience(seat: str, kind: Kind) -> list[str] | None:
    """Whatever is not named as public stays with its speaker's team, or with the speaker."""
    if kind in ("speech", "question", "answer", "comment"):
        return None
    if kind == "score":
        return [seat, "coach-pro", "coach-con", ADMINISTRATOR]
    side = _side_of(seat)
    return team_of(side) if side and kind != "thought" else [seat]
