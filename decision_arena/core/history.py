"""A journal as its readers see it."""

from collections.abc import Sequence
from typing import Any, TypeVar

from pydantic import BaseModel

from decision_arena.core.events import Body, End, Event, Question, Restated, Start

Shape = TypeVar("Shape", bound=BaseModel)


class History:
    """An erased body is absent, unless it was restated."""

    def __init__(self, events: Sequence[Event]) -> None:
        self.events = list(events)
        self.bodies: dict[str, Body] = {event.key: event.body for event in events if event.body is not None}
        for restated in self.of_kind("restated", Restated):
            self.bodies[restated.key] = restated.body

    @property
    def start(self) -> Start:
        return Start.model_validate(self.bodies["start"])

    @property
    def end(self) -> End | None:
        return End.model_validate(self.bodies["end"]) if "end" in self.bodies else None

    @property
    def open_question(self) -> tuple[str, Question] | None:
        """The question that the run waits on, with its key."""
        asked = next((event.key for event in reversed(self.events) if event.kind == "question"), None)
        if asked is None or self.end or asked.replace("question/", "answer/", 1) in self.bodies:
            return None
        return asked.removeprefix("question/"), Question.model_validate(self.bodies[asked])

    def of_kind(self, kind: str, shape: type[Shape]) -> list[Shape]:
        keys = [event.key for event in self.events if event.kind == kind]
        return [shape.model_validate(self.bodies[key]) for key in keys if key in self.bodies]

    def note(self, key: str) -> Any:
        """A note's plain JSON, or None."""
        return self.bodies.get(key, {}).get("value")

    def notes(self, prefix: str) -> list[Any]:
        return [self.note(e.key) for e in self.events if e.key.startswith(prefix) and self.note(e.key) is not None]
