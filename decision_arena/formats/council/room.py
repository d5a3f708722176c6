"""Where a council stands. It is rebuilt from the journal on every replay, and never stored."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from pydantic import BaseModel

from decision_arena.core.run import Run
from decision_arena.domain.council import Card, Change, Setup
from decision_arena.domain.debate import Claim
from decision_arena.domain.text import fold, one_line
from decision_arena.formats.meeting import Meeting
from decision_arena.settings import Role
from decision_arena.wording import tr

Shape = TypeVar("Shape", bound=BaseModel)

_PATH_ID = re.compile(r"(?<![A-Za-z0-9])path\d+(?![A-Za-z0-9])")


@dataclass(eq=False)
class Member:
    card: Card
    role: Role
    path: str
    main_point: str = ""
    claims: list[Claim] = field(default_factory=list)
    """Of the latest speech."""
    said: dict[int, int] = field(default_factory=dict)
    """How much, by round."""
    dropped: bool = False

    @property
    def name(self) -> str:
        return self.card.name


class Held(NamedTuple):
    member: Member
    claim: Claim


class Room:
    def __init__(self, run: Run) -> None:
        self.run, self.lang = run, run.start.lang
        self.meeting = Meeting(run, Path(__file__).parent / "prompts")
        self.setup = Setup.model_validate(self.meeting.setup)
        self.chair = Role(name="chair", display=self.say("chair"), kind="secretary", system_prompt=self.say("duty"))
        self.round = 0
        self.restated = ""
        self.tensions: list[str] = []
        self.paths: dict[str, str] = {}
        self.members: list[Member] = []
        self.claims: dict[str, Held] = {}
        self.changes: list[Change] = []
        self.elsewhere = ""
        """The angle that the chair would turn to."""
        self.untested = False
        """The last round merely agreed, and had not been made to dispute."""
        self.instructions: list[str] = []
        self.settled: list[str] = []
        self.undecided: list[str] = []
        self.unheard: list[str] = []
        self._seats = count(1)

    @property
    def present(self) -> list[Member]:
        return [member for member in self.members if not member.dropped]

    def say(self, key: str, /, **values: object) -> str:
        return tr(self.lang, f"council.{key}", **values)

    def seat(self, card: Card, path: str) -> Member:
        title = card.name + tr(self.lang, "report.aside", text=card.title)
        duty = self.say("persona", **card.model_dump())
        role = Role(name=f"member{next(self._seats)}", display=title, kind="advisor", system_prompt=duty)
        self.members.append(Member(card, role, path))
        return self.members[-1]

    def named(self, said: str) -> Member | None:
        return next((m for m in self.present if fold(said) in (fold(m.name), fold(m.role.title(self.lang)))), None)

    def path_for(self, text: str) -> str:
        """Its id. A path that is not listed yet is added."""
        known = next((path for path, listed in self.paths.items() if fold(listed) == fold(text)), None)
        path = known or f"path{len(self.paths) + 1}"
        self.paths.setdefault(path, one_line(text))
        return path

    def readable(self, text: str) -> str:
        """A model's sentence as the user reads it: on one line, with no ids, and with unfounded figures marked."""
        return one_line(self.meeting.prose.flagged(self.without_path_ids(text)))

    def without_path_ids(self, text: str) -> str:
        return _PATH_ID.sub(
            lambda id: self.say("quoted", text=self.paths[id[0]]) if id[0] in self.paths else id[0], text
        )

    async def consult(
        self, key: str, task: str, returns: type[Shape], check: Callable[[Shape], None], **context: Any
    ) -> Shape:
        """One turn of the chair's."""
        prompt = self.meeting.prompt(self.run, task, self.chair, room=self, **context)
        stage = self.say(f"task_{task}")
        return await self.run.say(key, self.chair, prompt, returns=returns, stage=stage, check=check)

    def announce(self, stage: str, lines: Iterable[str], *, aside: bool = False) -> None:
        """An aside is for the user: no role hears it."""
        text = "\n".join(filter(None, lines))
        self.meeting.record(self.run, self.chair, stage, text, audience=[] if aside else None)

    def hear_user(self, stage: str, text: str) -> None:
        self.meeting.prose.know(text)
        user = Role(name="user", display=self.say("user"), kind="decision_maker", system_prompt="")
        self.meeting.record(self.run, user, self.say(f"stage_{stage}"), text)
