"""The model settings typed into the page. All but the key are kept on disk, so a restart redirects no run."""

import re
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from pydantic import ValidationError

from decision_arena.domain.base import Data
from decision_arena.errors import UsageError
from decision_arena.models.endpoints import Endpoint, TypedService, origin
from decision_arena.models.secrets import Secrets
from decision_arena.models.speaker import ModelSpeaker, is_configured
from decision_arena.records.files import reading, replace_files
from decision_arena.records.home import home
from decision_arena.settings import Role, load_settings, load_teams

EFFORTS = ("", "none", "minimal", "low", "medium", "high", "xhigh", "max")


class _Saved(Data):
    base_url: str = ""
    model: str = ""
    effort: str = ""
    has_key: bool = False


class InUse(NamedTuple):
    model: str
    hosts: list[str]


class ModelChoice:
    def __init__(self) -> None:
        saved = _Saved()
        try:
            with reading(_file()):
                saved = _Saved.model_validate_json(_file().read_bytes()) if _file().exists() else saved
        except ValidationError:
            raise UsageError("web.damaged_choice", file=_file()) from None
        self.service = TypedService(saved.base_url, saved.model, saved.effort)
        self.lacks_key = saved.has_key
        """A key was typed before the server was last stopped."""

    def choose(self, typed: TypedService) -> None:
        """With no key typed, the one in memory stays, but only with the address that it was typed for."""
        if typed.key and not typed.base_url:
            raise UsageError("web.key_needs_address")
        if not re.fullmatch("[!-~]*", typed.key):
            raise UsageError("web.bad_key")
        if typed.base_url and not typed.model:
            raise UsageError("web.address_needs_model")
        if not typed.key and origin(typed.base_url) == origin(self.service.base_url):
            typed = replace(typed, key=self.service.key)
        _check_address(typed)
        in_use(typed)
        saved = _Saved(base_url=typed.base_url, model=typed.model, effort=typed.effort, has_key=bool(typed.key))
        replace_files({_file(): saved.model_dump_json().encode()}, "model")
        self.service, self.lacks_key = typed, False

    def clear(self) -> None:
        _file().unlink(missing_ok=True)
        self.service, self.lacks_key = TypedService(), False


def every_role() -> list[Role]:
    return [role for team in load_teams().teams.values() for role in team]


def in_use(service: TypedService) -> InUse | None:
    """None when runs are offline. Raises UsageError on a wrong configuration."""
    settings, roles = service.over(load_settings()), every_role()
    if not (is_configured(settings) or any(role.base_url or role.command for role in roles)):
        return None
    endpoints = list(map(ModelSpeaker(settings, roles).endpoint, roles))
    return InUse(endpoints[0].model, list(dict.fromkeys(endpoint.host for endpoint in endpoints)))


def _check_address(typed: TypedService) -> None:
    """It is written to disk, so it must hold no secret."""
    if not typed.base_url:
        return
    scheme, host, _ = origin(typed.base_url)
    if scheme not in ("http", "https") or not host or not re.fullmatch("[!-~]+", typed.base_url):
        raise UsageError("web.bad_address")
    shown = f"{typed.base_url} {typed.model}"
    if Secrets(Endpoint(host, typed.model, 1, key=typed.key, url=typed.base_url)).from_reply(shown) != shown:
        raise UsageError("web.secret_in_address")


def _file() -> Path:
    return home() / "workbench" / "model.json"
