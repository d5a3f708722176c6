"""Tries each configured model with one small request, for `doctor`. No document is sent."""

import asyncio
import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel

from decision_arena.core.speaker import Prompt, Request
from decision_arena.errors import ExitCode, ModelError
from decision_arena.models.endpoints import Endpoint, is_local, origin
from decision_arena.models.exchange import FaultError
from decision_arena.models.secrets import Secrets
from decision_arena.models.service import Service
from decision_arena.models.speaker import ModelSpeaker
from decision_arena.settings import Role, Settings
from decision_arena.wording import Words, words

_PROBE = Prompt("doctor", "You reply in JSON.", 'Reply with this JSON object and nothing else: {"ready": true}')
_PROBE_SECONDS, _LISTING_SECONDS = 120, 10
_MODELS_SHOWN = 12


@dataclass(frozen=True)
class Check:
    name: str
    status: Literal["ok", "warning", "failed"]
    message: Words
    exit_code: ExitCode = ExitCode.OK


class _Ready(BaseModel):
    ready: bool


async def check_models(settings: Settings, roles: Sequence[Role], config: Path | None) -> list[Check]:
    """Raises UsageError on a wrong configuration. Roles that share an endpoint share one request."""
    timeout = min(settings.timeout or _PROBE_SECONDS, _PROBE_SECONDS)
    impatient = settings.model_copy(update={"max_retries": 0, "max_continue_retries": 0, "timeout": timeout})
    async with ModelSpeaker(impatient, roles, config) as speaker:
        users = {speaker.endpoint(role): role for role in roles}
        tester = {"display": words("doctor.tester")}
        checks = [_check(speaker, role.model_copy(update=tester), settings) for role in users.values()]
        return [check for group in await asyncio.gather(*checks) for check in group]


async def _check(speaker: ModelSpeaker, role: Role, settings: Settings) -> list[Check]:
    endpoint = speaker.endpoint(role)
    checks = list(_address(endpoint))
    try:
        reply = await speaker.reply(Request(role, _PROBE, _Ready, "en", exact=True))
    except ModelError as error:
        checks.append(Check("model", "failed", error.words, ExitCode.MODEL))
        answered = False
    else:
        answer = words("doctor.answered", model=endpoint.model, seconds=f"{reply.usage.seconds:.1f}")
        checks.append(Check("model", "ok", answer))
        answered = True
    service = speaker.line(endpoint).backend
    if isinstance(service, Service):
        offered = await _offered(service, Secrets(endpoint))
        if answered:
            checks += [*_dialect(service), *_window(endpoint, offered, settings.context_tokens)]
        elif offered and endpoint.model not in offered:
            names = ", ".join(get_close_matches(endpoint.model, offered, _MODELS_SHOWN, cutoff=0))
            checks.append(Check("models", "warning", words("doctor.offered", host=endpoint.host, names=names)))
    return checks


def _address(endpoint: Endpoint) -> Iterator[Check]:
    if endpoint.command:
        yield Check("endpoint", "ok", words("doctor.program", host=endpoint.host))
        return
    key = endpoint.key_variable or words("doctor.no_key")
    yield Check("endpoint", "ok", words("doctor.endpoint", host=endpoint.host, provider=endpoint.provider, key=key))
    if origin(endpoint.url)[0] == "http" and not is_local(endpoint.url):
        yield Check("encryption", "warning", words("doctor.unencrypted", host=endpoint.host))


def _dialect(service: Service) -> Iterator[Check]:
    parameters = service.parameters
    mode, model = parameters.endpoint.profile.json_mode, parameters.endpoint.model
    if mode is None or "response_format" in parameters.dropped:
        yield Check("json_mode", "warning", words("doctor.no_json_mode", model=model))
    else:
        yield Check("json_mode", "ok", words("doctor.json_mode", model=model, mode=mode))
    if refused := sorted(parameters.dropped - {"response_format"}):
        yield Check("parameters", "warning", words("doctor.refused", model=model, fields=", ".join(refused)))


def _window(endpoint: Endpoint, offered: dict[str, int | None], context: int) -> Iterator[Check]:
    # A server with one model answers to any name.
    window = next(iter(offered.values())) if len(offered) == 1 else offered.get(endpoint.model)
    values = {"model": endpoint.model, "window": window, "context": context}
    if window and window < context:
        yield Check("window", "warning", words("doctor.window_small", **values))
    elif window:
        yield Check("window", "ok", words("doctor.window", **values))
    elif endpoint.provider == "ollama":
        yield Check("window", "warning", words("doctor.ollama_window", **values))


async def _offered(service: Service, secrets: Secrets) -> dict[str, int | None]:
    """Each model's context window, where the service states it. Many services have no such list."""
    try:
        async with asyncio.timeout(_LISTING_SECONDS):
            models = json.loads(await service.listing())["data"]
        return {secrets.from_message(str(model["id"])): _stated_window(model) for model in models}
    except (FaultError, TimeoutError, ValueError, LookupError, TypeError, AttributeError):
        return {}


def _stated_window(model: dict[str, Any]) -> int | None:
    stated = model.get("max_model_len") or model.get("context_length") or (model.get("meta") or {}).get("n_ctx")
    return stated if isinstance(stated, int) else None
