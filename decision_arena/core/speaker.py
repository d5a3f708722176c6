"""What a run asks of whoever plays its roles: a model service, a command, or a format's own rules."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Protocol

from pydantic import BaseModel

from decision_arena.core.events import Usage
from decision_arena.settings import Role
from decision_arena.wording import Lang


@dataclass(frozen=True)
class Prompt:
    task: str
    """The template's name."""
    system: str
    user: str
    """What all roles share comes first, so that a service's prefix cache hits. It already describes the reply."""
    source: Mapping[str, str] = field(default_factory=dict)
    """The text of the templates used, by name."""
    context: Mapping[str, Any] = field(default_factory=dict)
    """What the templates were filled from, for a speaker that works by rule."""
    saw: list[str] = field(default_factory=list)
    files: list[str] = field(default_factory=list)
    """The documents of which any text is in the prompt."""


@dataclass(frozen=True)
class Request:
    role: Role
    prompt: Prompt
    returns: type[BaseModel]
    lang: Lang
    check: Callable[[Any], None] | None = None
    """Raises ValueError, worded for the model, on a reply that has the right shape and cannot be used."""
    exact: bool = False
    """Extraction: use the lowest temperature allowed."""
    seed: int = 0


@dataclass(frozen=True)
class Reply:
    value: BaseModel
    usage: Usage = field(default_factory=Usage)
    model: str | None = None


class Speaker(Protocol):
    def host(self, role: Role) -> str | None:
        """Where this role's requests go, without any secret. None when nothing leaves the process."""

    async def reply(self, request: Request) -> Reply:
        """Raises VoiceLostError when only this turn failed, and ModelError when every turn would."""
