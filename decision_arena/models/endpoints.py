"""Where each role's requests go, and which key may go with them."""

import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlsplit

from pydantic import Field, SecretStr

from decision_arena.errors import UsageError
from decision_arena.models.profiles import Profile, Profiles
from decision_arena.settings import Role, Service, Settings
from decision_arena.wording import Words, words

_OPENAI = "https://api.openai.com"
_PORTS = {"http": 80, "https": 443}
_DEFAULT_TIMEOUT = 600


@dataclass(frozen=True)
class Endpoint:
    """A service when it has `url`, a program when it has `command`. The hidden fields may hold secrets."""

    host: str
    model: str
    timeout: float
    provider: str = ""
    profile: Profile = field(default_factory=Profile, compare=False, repr=False)
    effort: str | None = None
    key_variable: str | Words | None = None
    """Where the key came from, for messages."""
    key: str = field(default="", repr=False)
    url: str = field(default="", repr=False)
    command: tuple[str, ...] = field(default=(), repr=False)


class _Redirected(Settings):
    typed_key: SecretStr = Field(exclude=True)


@dataclass(frozen=True)
class TypedService:
    """What a person typed in place of the settings. With an address it plays every role, and gets only this key."""

    base_url: str = ""
    model: str = ""
    effort: str = ""
    key: str = field(default="", repr=False)

    def over(self, settings: Settings) -> Settings:
        typed = {"model": self.model, "reasoning_effort": self.effort}
        if not self.base_url:
            return settings.model_copy(update={name: value for name, value in typed.items() if value})
        own = {name: value or None for name, value in typed.items()}
        rest = settings.model_dump(exclude=set(Service.model_fields) - {"timeout"})
        return _Redirected.model_validate(rest | own | {"base_url": self.base_url, "typed_key": self.key})


def variable(name: str) -> str:
    """Without the spaces that come with pasting, or the quotes that Windows' `set` keeps."""
    return os.environ.get(name, "").strip().strip("\"'")


def origin(url: str) -> tuple[str, str | None, int | None]:
    try:
        parts = urlsplit(url)
        return parts.scheme, parts.hostname, parts.port or _PORTS.get(parts.scheme)
    except ValueError:
        return "", None, None


def is_local(url: str) -> bool:
    return re.fullmatch(r"localhost|127(\.\d+){3}|0\.0\.0\.0|::1", origin(url)[1] or "") is not None


def resolve(settings: Settings, role: Role | None, profiles: Profiles) -> Endpoint:
    """What a role leaves unset comes from the settings, but a key and a provider stay with their address."""
    own = role or Service()
    timeout = own.timeout or settings.timeout or _DEFAULT_TIMEOUT
    if isinstance(settings, _Redirected):
        return _typed(settings, timeout, profiles)
    chooser = own if own.command or own.base_url or own.provider else settings
    place = words("models.in_role", role=role.name) if role and chooser is own else words("models.in_settings")
    if chooser.command:
        if chooser.base_url:
            raise UsageError("models.command_and_url", place=place)
        return _program(chooser.command, own.model or chooser.model, timeout, place)

    shared_url = _address(settings, profiles)
    borrows = not own.base_url and (not own.provider or _same_provider(own.provider, settings, shared_url, profiles))
    url = _checked_url(shared_url if borrows else _address(own, profiles), place)
    shared = origin(url) == origin(shared_url)
    named = own.provider or (settings.provider if shared else None)
    provider = profiles.named(named) if named else profiles.at(url)
    model = (own.model or settings.model or "").strip()
    if not model:
        raise UsageError("models.no_model", place=place)
    profile = profiles.for_model(provider, model)
    name = _key_variable(own.api_key_env, settings.api_key_env if shared else None, url, shared_url, profile)
    return Endpoint(
        host=host_of(url),
        model=model,
        timeout=timeout,
        provider=provider,
        profile=profile,
        effort=own.reasoning_effort or settings.reasoning_effort,
        key_variable=name,
        key=_key(name) if name else "",
        url=url,
    )


@contextmanager
def advising(key: str) -> Iterator[None]:
    """Adds to "no model is set" the advice that fits the command in hand."""
    try:
        yield
    except UsageError as error:
        if error.key in ("models.no_url", "models.no_model"):
            error.words = words(key, message=error.words)
        raise


def host_of(url: str) -> str:
    return urlsplit(url).netloc.rpartition("@")[2].casefold()


def _typed(settings: _Redirected, timeout: float, profiles: Profiles) -> Endpoint:
    """Reads no variable, so that no key from the environment can reach this address."""
    place, key = words("models.in_settings"), settings.typed_key.get_secret_value()
    url = _checked_url(settings.base_url or "", place)
    if not settings.model:
        raise UsageError("models.no_model", place=place)
    provider = profiles.at(url)
    profile = profiles.for_model(provider, settings.model)
    _hosted_variable(url, profile)  # refuses http://
    effort, source = settings.reasoning_effort, words("web.typed_key")
    return Endpoint(host_of(url), settings.model, timeout, provider, profile, effort, source, key, url)


def _program(command: list[str], model: str | None, timeout: float, place: Words) -> Endpoint:
    program = shutil.which(command[0])
    if program is None:
        # Only the first word is shown: a whole command line given as one string may hold a key.
        raise UsageError("models.no_program", program=command[0].partition(" ")[0], place=place)
    name = Path(command[0]).name
    return Endpoint(f"command:{name}", model or name, timeout, command=(program, *command[1:]))


def _address(service: Service, profiles: Profiles) -> str:
    default = profiles.by_name[profiles.named(service.provider)].base_url if service.provider else None
    return (service.base_url or default or "").strip().strip("\"'")


def _same_provider(provider: str, settings: Settings, url: str, profiles: Profiles) -> bool:
    return bool(origin(url)[1]) and profiles.named(provider) == profiles.named(settings.provider or profiles.at(url))


def _checked_url(url: str, place: Words) -> str:
    """The messages leave the address out: it may hold a key, or be one."""
    if not url:
        raise UsageError("models.no_url", place=place)
    scheme, host, _ = origin(url)
    if scheme not in _PORTS or not re.fullmatch(r"[a-z0-9_.:-]+", host or "") or not re.fullmatch(r"[!-~]+", url):
        raise UsageError("models.bad_url", place=place)
    parts = urlsplit(url)
    return parts._replace(path=parts.path.rstrip("/").removesuffix("/chat/completions"), fragment="").geturl()


def _key_variable(own: str | None, inherited: str | None, url: str, shared_url: str, profile: Profile) -> str | None:
    def may_go(name: str) -> bool:
        homes = {
            "LLM_API_KEY": [variable("LLM_BASE_URL") or shared_url],
            "OPENAI_API_KEY": [_OPENAI, variable("OPENAI_BASE_URL") or _OPENAI],
        }
        return all(origin(home) == origin(url) for home in homes.get(name.upper(), []))

    hosted = _hosted_variable(url, profile)
    if not own and variable("LLM_API_KEY") and may_go("LLM_API_KEY"):
        return "LLM_API_KEY"
    if named := own or inherited:
        if not may_go(named):
            raise UsageError("models.foreign_key", variable=named, host=host_of(url))
        return named
    if not hosted:
        return None
    if not (variable(hosted) and may_go(hosted)):
        choices = " / ".join(name for name in ("LLM_API_KEY", hosted) if may_go(name)) or "api_key_env"
        raise UsageError("models.no_key", host=host_of(url), variable=choices)
    return hosted


def _hosted_variable(url: str, profile: Profile) -> str | None:
    """The usual variable for the key of a known hosted service, which is never called unencrypted."""
    name = profile.api_key_env if profile.owns(url) else None
    if name and origin(url)[0] != "https":
        raise UsageError("models.needs_https", host=host_of(url))
    return name


def _key(name: str) -> str:
    key = variable(name)
    if not key and not re.fullmatch(r"[A-Z][A-Z0-9_]*", name):
        raise UsageError("models.key_as_name")
    if not key:
        raise UsageError("models.key_unset", variable=name)
    if not re.fullmatch(r"[!-~]+", key):
        raise UsageError("models.key_characters", variable=name)
    return key
