"""Settings and teams. The layers are: packaged < the user's folder < `--config` < environment < flags."""

import json
import os
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar

import click
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from decision_arena.causes import cause_of, fault_of
from decision_arena.errors import UsageError
from decision_arena.wording import Lang, Words

_PACKAGE = Path(__file__).parent
# A wheel carries `config/` inside the package; a checkout has it beside the package.
PACKAGED = _PACKAGE / "config" if (_PACKAGE / "config").is_dir() else _PACKAGE.parent / "config"
DEFAULT_TEAM = "通用决策"
LOCAL = {"base_url", "command", "api_key_env"}
"""Never frozen in a journal, which travels: an address or a command line may hold a secret."""
ACCOUNT_NAME = r"[\w-]{1,30}"
"""Of a chat account. It cannot be an address, which is a secret."""

Kind = Literal["secretary", "advocate", "opponent", "advisor", "decision_maker"]
Text = str | Words
Checked = TypeVar("Checked", bound=BaseModel)


class Strict(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


class Service(Strict):
    """Which model answers. A role may set any of these for itself. No key is ever held here."""

    provider: str | None = None
    base_url: str | None = None
    api_key_env: str | None = None
    model: str | None = None
    command: Annotated[list[str], Field(min_length=1)] | None = None
    reasoning_effort: Literal["none", "minimal", "low", "medium", "high", "xhigh", "max"] | None = None
    timeout: Annotated[float, Field(gt=0)] | None = None


class Price(Strict):
    """Per million tokens."""

    input: float = Field(ge=0)
    output: float = Field(ge=0)
    cached: float | None = Field(None, ge=0)
    currency: str = "CNY"


class Settings(Service):
    temperature: Annotated[float, Field(ge=0, le=2)] | None
    max_tokens: int = Field(ge=16)
    context_tokens: int = Field(ge=2048)
    max_continue_retries: int = Field(ge=0, le=20)
    max_repairs: int = Field(ge=0, le=10)
    max_retries: int = Field(ge=0, le=20)
    max_concurrent_calls: int = Field(ge=1, le=1000)
    token_budget: Annotated[int, Field(ge=1)] | None
    prices: dict[str, Price]
    echo_threshold: float = Field(gt=0, le=1)
    convergence_stall_rounds: int = Field(ge=0)
    debate_rounds: int = Field(ge=1, le=50)
    history_limit: int = Field(ge=1)


class Role(Service):
    name: str = Field(min_length=1)
    display: Text = ""
    kind: Kind
    system_prompt: Text
    checklist: list[Text] = []
    watches: list[str] = []
    """Words that mark a requirement as this role's concern, for runs without a model."""

    def title(self, lang: Lang) -> str:
        return in_language(self.display, lang) or self.name


class Teams(Strict):
    teams: dict[str, list[Role]]
    aliases: dict[str, str] = {}
    anonymised: list[str] = []
    """The teams whose options are people."""

    def resolve(self, kind: str) -> str:
        names = {name.casefold(): team for name, team in ({t: t for t in self.teams} | self.aliases).items()}
        if names.get(kind.strip().casefold()) not in self.teams:
            raise UsageError("settings.unknown_type", kind=kind, known=", ".join([*self.teams, *self.aliases]))
        return names[kind.strip().casefold()]

    def members(self, team: str) -> list[Role]:
        """A team that lacks a kind of role borrows it from the general team."""
        kinds = {role.kind for role in self.teams[team]}
        names = {role.name for role in self.teams[team]}
        return self.teams[team] + [r for r in self.teams[DEFAULT_TEAM] if r.kind not in kinds and r.name not in names]


def home() -> Path:
    """Where runs and saved state live."""
    return Path(os.environ.get("DECISION_ARENA_HOME") or "output").expanduser().absolute()


def in_language(text: Text, lang: Lang) -> str:
    return text if isinstance(text, str) else text.to(lang)


def layers(name: str, folder: Path | None) -> list[tuple[Path, dict[str, Any]]]:
    """Each file of this name, weakest first. `./config` is never read unasked: it could redirect a key."""
    if folder is not None and not folder.is_dir():
        raise UsageError("settings.no_folder", folder=folder)
    folders = [PACKAGED, Path(click.get_app_dir("decision-arena")), *([folder] if folder else [])]
    return [(path, _read(path)) for path in (place / name for place in folders) if path.is_file()]


def _read(path: Path) -> dict[str, Any]:
    try:
        content = json.loads(path.read_bytes())
    except (OSError, ValueError) as error:
        raise UsageError("settings.not_json", file=path, cause=cause_of(error)) from None
    if not isinstance(content, dict):
        raise UsageError("settings.not_object", file=path)
    return content


def checked(shape: type[Checked], content: object, origin: object) -> Checked:
    """Validates a layer, naming the file and the key at fault. The value is left out: it might be a key."""
    try:
        return shape.model_validate_json(json.dumps(content), strict=True)
    except ValidationError as error:
        fault = error.errors()[0]
        key = ".".join(str(part) for part in fault["loc"] if part not in ("str", "Words"))
        message = "settings.unknown_key" if fault["type"] == "extra_forbidden" else "settings.wrong_value"
        raise UsageError(message, file=origin, key=key, cause=fault_of(fault)) from None


def _overlaid(weaker: dict[str, Any], layer: dict[str, Any]) -> dict[str, Any]:
    """A layer that moves to another service inherits neither the old one's key nor its dialect."""
    was, now = ([each.get("base_url"), each.get("command")] for each in (weaker, layer))
    moves = any(was) and any(now) and was != now
    return {key: value for key, value in weaker.items() if not (moves and key in {*LOCAL, "provider"})} | layer


def load_settings(folder: Path | None = None, **flags: object) -> Settings:
    environment = {key: os.environ.get(f"LLM_{key.upper()}", "").strip() for key in ("base_url", "model", "provider")}
    stack: list[tuple[object, dict[str, Any]]] = [*layers("settings.json", folder)]
    stack.append(("LLM_*", {key: value for key, value in environment.items() if value}))
    stack.append(("decision-arena", {key: value for key, value in flags.items() if value is not None}))
    merged: dict[str, Any] = {}
    for origin, layer in stack:
        merged = _overlaid(merged, layer)
        settings = checked(Settings, merged, origin)
    return settings


def load_teams(folder: Path | None = None) -> Teams:
    found = layers("roles.json", folder)
    return _teams_from(tuple(path for path, _ in found), json.dumps([layer for _, layer in found]))


@lru_cache(4)
def _teams_from(paths: tuple[Path, ...], contents: str) -> Teams:
    """Cached by content, since a batch asks once for every run and an edited file must still count."""
    merged: dict[str, Any] = {"teams": {}, "aliases": {}, "anonymised": []}
    for path, layer in zip(paths, json.loads(contents), strict=True):
        shape = checked(_TeamsLayer, layer, path)
        merged["aliases"] |= shape.aliases
        merged["anonymised"] += shape.anonymised
        for kind, members in shape.teams.items():
            team = kind if kind in merged["teams"] else merged["aliases"].get(kind, kind)
            by_name = {member["name"]: member for member in merged["teams"].get(team, [])}
            for member in members:
                by_name[member.name] = _overlaid(by_name.get(member.name, {}), member.model_dump())
            merged["teams"][team] = list(by_name.values())
        teams = checked(Teams, merged, path)
        _check_seats(teams, path)
    return teams


class _Named(BaseModel):
    model_config = ConfigDict(extra="allow")
    name: str


class _TeamsLayer(Strict):
    """One file, whose members may give only the fields that they change."""

    teams: dict[str, list[_Named]] = {}
    aliases: dict[str, str] = {}
    anonymised: list[str] = []


def _check_seats(teams: Teams, path: Path) -> None:
    for team in teams.teams:
        kinds = [role.kind for role in teams.members(team)]
        for kind in ("secretary", "advocate", "opponent", "decision_maker"):
            if kinds.count(kind) != 1:
                raise UsageError("settings.one_seat", file=path, team=team, kind=kind)
        if "advisor" not in kinds:
            raise UsageError("settings.one_seat", file=path, team=team, kind="advisor")
