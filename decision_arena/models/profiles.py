"""How providers differ, read from `providers.json`."""

import re
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Annotated, Any, Literal
from urllib.parse import urlsplit

from pydantic import Field

from decision_arena.errors import UsageError
from decision_arena.models.exchange import Reported
from decision_arena.settings import Strict, checked, layers

GENERIC = "generic"
Effort = Literal["none", "minimal", "low", "medium", "high", "xhigh", "max", "*"]


class ErrorRule(Strict):
    """Holds when all that it gives holds. `text` is searched for in the error's lower-cased code, type and message."""

    kind: Reported
    status: int | None = None
    code: list[str] = []
    text: re.Pattern[str] | None = None


class Dialect(Strict):
    """What can differ between the models of one provider."""

    token_field: Literal["max_tokens", "max_completion_tokens"] = "max_tokens"
    max_temperature: Annotated[float, Field(ge=0)] | None = 2
    """None: the model takes no temperature."""
    json_mode: Literal["json_schema", "json_object"] | None = "json_object"
    seed: bool = True
    stream: bool = False
    efforts: dict[Effort, dict[str, Any]] = {"*": {"reasoning_effort": "$effort"}}
    """The request fields for each `reasoning_effort`. `*` stands for the levels not listed."""
    body: dict[str, Any] = {}


class Profile(Dialect):
    hosts: list[str] = []
    port: int | None = None
    base_url: str | None = None
    api_key_env: str | None = None
    """The vendor's own variable. It is read only for one of `hosts`."""
    max_concurrent_calls: Annotated[int, Field(ge=1)] | None = None
    truncates: bool = False
    """It drops part of a long prompt without saying so."""
    errors: list[ErrorRule] = []
    models: dict[str, Dialect] = {}

    def owns(self, url: str) -> bool:
        return any(fnmatchcase(urlsplit(url).hostname or "", pattern) for pattern in self.hosts)


class _Layer(Strict):
    providers: dict[str, Profile]


@dataclass(frozen=True)
class Profiles:
    by_name: dict[str, Profile]

    def named(self, name: str) -> str:
        if name.strip().casefold() not in self.by_name:
            raise UsageError("models.unknown_provider", name=name, known=", ".join(self.by_name))
        return name.strip().casefold()

    def at(self, url: str) -> str:
        # Reversed, so that a user's own profile is found before a shipped one.
        profiles = list(reversed(self.by_name.items()))
        by_host = [name for name, profile in profiles if profile.owns(url)]
        by_port = [name for name, profile in profiles if profile.port and profile.port == urlsplit(url).port]
        return [*by_host, *by_port, GENERIC][0]

    def for_model(self, name: str, model: str) -> Profile:
        profile = self.by_name[name]
        changes: dict[str, Any] = {"errors": profile.errors + self.by_name[GENERIC].errors}
        for pattern, dialect in profile.models.items():
            if fnmatchcase(model.casefold(), pattern.casefold()):
                changes |= dialect.model_dump(exclude_unset=True)
        return profile.model_copy(update=changes)


def load_profiles(folder: Path | None = None) -> Profiles:
    """A stronger layer replaces the fields that it gives, but adds to `errors` and `models`."""
    merged: dict[str, Profile] = {}
    for path, layer in layers("providers.json", folder):
        for name, given in checked(_Layer, layer, path).providers.items():
            earlier = merged.get(name.casefold(), Profile())
            changes = {field: getattr(given, field) for field in given.model_fields_set}
            changes |= {"errors": given.errors + earlier.errors, "models": earlier.models | given.models}
            merged[name.casefold()] = earlier.model_copy(update=changes)
    return Profiles(merged)
