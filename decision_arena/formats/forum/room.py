"""Who is in the forum, where each stands, and how one of them takes the floor."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from decision_arena.core.run import Run, Shape
from decision_arena.domain.forum import Agenda, Setup
from decision_arena.domain.meeting import Remark
from decision_arena.domain.text import fold
from decision_arena.formats.forum.schedule import PER_MINUTE, within
from decision_arena.formats.forum.tracker import Tracker, claim_id
from decision_arena.formats.meeting import Meeting
from decision_arena.formats.replies import PointReply
from decision_arena.settings import Role
from decision_arena.wording import tr

_PROMPTS = Path(__file__).parent / "prompts"


class Room:
    def __init__(self, run: Run) -> None:
        self.meeting = Meeting(run, _PROMPTS)
        self.setup, self.lang = Setup.model_validate(self.meeting.setup), self.meeting.lang
        self.personas = {persona.name: persona for persona in self.setup.personas}
        self.roles = {
            persona.name: Role(name=f"persona{n}", display=persona.name, kind="advisor", system_prompt=persona.text)
            for n, persona in enumerate(self.setup.personas, 1)
        }
        self.moderator = self._official("moderator", f"duty_{self.setup.moderator}")
        self.technical = self._official("technical", "duty_technical")
        self.devil = self._official("devil", "duty_devil")
        self.analyst = self._official("analyst", "duty_analyst")
        self.limit = self.setup.minutes and self.setup.minutes * PER_MINUTE[self.lang]
        self.tracker = Tracker(list(self.personas), self.meeting.settings.echo_threshold)
        self.agenda = Agenda(positions={}, sides={}, weights={})
        self.positions: dict[str, str] = {}

    def say(self, key: str, /, **values: object) -> str:
        return tr(self.lang, f"forum.{key}", **values)

    async def turn(
        self,
        run: Run,
        key: str,
        task: str,
        role: Role,
        returns: type[Shape],
        check: Callable[[Shape], None] | None = None,
        **context: Any,
    ) -> Shape:
        """A whole round is shown, however many sit in it, as far as it fits."""
        most = max(self.meeting.settings.history_limit, 4 * len(self.personas) + 4)
        own = self.personas.get(role.title(self.lang))
        prompt = self.meeting.prompt(run, task, role, most=most, room=self, setup=self.setup, persona=own, **context)
        shown = self.setup.personas if task == "agenda" else [own] if own else []
        prompt = replace(prompt, files=[*prompt.files, *(persona.file for persona in shown)])
        return await run.say(key, role, prompt, returns=returns, stage=self.say(f"stage_{task}"), check=check)

    def record(self, run: Run, role: Role, stage: str, text: str, points: Sequence[PointReply] = ()) -> Remark:
        if self.limit and role is not self.moderator and (spoken := within(text, self.limit)) != text:
            text = spoken + self.say("out_of_time")
        targets = [claim_id(point.answers or "") for point in points]
        points = [
            point.model_copy(update={"answers": target if target in self.tracker.authors else None})
            for point, target in zip(points, targets, strict=True)
        ]
        remark = self.meeting.record(run, role, stage, text, points)
        self.tracker.hear(remark)
        return remark

    def speaker(self, said: str, besides: str | None = None) -> str:
        """The persona that a model means. The error is worded for the model."""
        names = [name for name in self.personas if name != besides]
        meant = [name for name in names if fold(name) == fold(said)]
        meant = meant or [name for name in names if fold(said) and fold(said) in fold(name)]
        if len(meant) != 1:
            raise ValueError(f"{said!r} must be one of: {', '.join(names)}")
        return meant[0]

    def position(self, said: str) -> str:
        return letter_of(said, self.agenda.positions)

    def _official(self, name: str, duty: str) -> Role:
        return Role(name=name, display=self.say(name), kind="secretary", system_prompt=self.say(duty))


def letter_of(said: str, positions: dict[str, str]) -> str:
    """A position given by its letter, its words, or both."""
    for letter, text in positions.items():
        spellings = (letter, text, *(letter + mark + text for mark in ("", ".", ":")))
        if fold(said).rstrip(".") in (fold(each).rstrip(".") for each in spellings):
            return letter
    raise ValueError(f"`position` must be one of: {', '.join(positions)}")
