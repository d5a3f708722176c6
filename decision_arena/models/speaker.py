"""Plays roles with models. Importing this module does not import `openai`."""

import asyncio
from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

from decision_arena.core.speaker import Reply, Request
from decision_arena.errors import ModelError, VoiceLostError
from decision_arena.models.command import Program
from decision_arena.models.endpoints import Endpoint, resolve, variable
from decision_arena.models.exchange import Backend, FaultError
from decision_arena.models.line import LASTING, Line
from decision_arena.models.profiles import load_profiles
from decision_arena.models.secrets import Secrets
from decision_arena.models.turn import Turn
from decision_arena.settings import Role, Settings
from decision_arena.wording import words

_OUTAGES = ("unreachable", "rate", "long_wait")


def is_configured(settings: Settings) -> bool:
    """Whether the user has chosen a model at all. Half a choice counts, so that it is reported and not ignored."""
    chosen = (settings.base_url, settings.provider, settings.model, settings.command, settings.api_key_env)
    return any(chosen) or any(map(variable, ("LLM_BASE_URL", "LLM_API_KEY", "LLM_MODEL")))


@dataclass
class Pool:
    """Connections, and the caps on concurrent calls. Runs in one event loop may share them."""

    patience: int = 0
    """The seconds for which a request sits out rate limits, besides its retries."""
    slots: dict[str | None, asyncio.Semaphore] = field(default_factory=dict)
    backends: dict[Endpoint, Backend] = field(default_factory=dict)
    secrets: dict[Endpoint, Secrets] = field(default_factory=dict)

    async def close(self) -> None:
        backends, self.backends, self.slots = self.backends, {}, {}
        for backend in backends.values():
            await backend.close()


class ModelSpeaker:
    """Raises UsageError on a wrong configuration. Use it with `async with`, in one event loop."""

    def __init__(
        self, settings: Settings, team: Sequence[Role], config: Path | None = None, pool: Pool | None = None
    ) -> None:
        """With a shared `pool`, leave out `async with`: the pool's owner closes it."""
        self._settings = settings
        self._profiles = load_profiles(config)
        roles: Sequence[Role | None] = team or (None,)
        self._team = [(role, self.endpoint(role)) for role in roles]
        self._pool = pool or Pool()
        self._secrets = self._pool.secrets
        self._lines: dict[Endpoint, Line] = {}

    async def __aenter__(self) -> Self:
        try:
            for _, endpoint in self._team:
                self.line(endpoint)
        except BaseException:
            await self.__aexit__()
            raise
        return self

    async def __aexit__(self, *_: object) -> None:
        self._lines = {}
        await self._pool.close()

    def afresh(self) -> Self:
        """For another run on the same pool. It does not inherit an outage that this one gave up on."""
        other = copy(self)
        other._lines = {}
        return other

    def endpoint(self, role: Role | None) -> Endpoint:
        return resolve(self._settings, role, self._profiles)

    def host(self, role: Role) -> str | None:
        return self.endpoint(role).host

    async def reply(self, request: Request) -> Reply:
        endpoint = self.endpoint(request.role)
        turn = Turn(request, self.line(endpoint), self._settings, self._secrets[endpoint])
        try:
            value = await turn.take()
        except FaultError as fault:
            error = self._error(fault, request, endpoint)
        else:
            model = turn.secrets.from_message(turn.model) if turn.model else endpoint.model
            prices = self._settings.prices
            return Reply(value, turn.meter.usage(prices.get(endpoint.model) or prices.get(model)), model)
        # Raised out here, so that the error holds no link to the other side's unmasked text.
        raise error

    def line(self, endpoint: Endpoint) -> Line:
        if endpoint not in self._lines:
            pool, retries = self._pool, self._settings.max_retries
            if endpoint not in pool.backends:
                pool.secrets[endpoint] = Secrets(endpoint)
                pool.backends[endpoint] = _backend(endpoint, pool.secrets[endpoint])
            caps = {endpoint.host: endpoint.profile.max_concurrent_calls, None: self._settings.max_concurrent_calls}
            slots = [pool.slots.setdefault(scope, asyncio.Semaphore(cap)) for scope, cap in caps.items() if cap]
            self._lines[endpoint] = Line(endpoint, pool.backends[endpoint], slots, retries, pool.patience)
        return self._lines[endpoint]

    def _error(self, fault: FaultError, request: Request, endpoint: Endpoint) -> ModelError:
        """A wrong key or an empty balance always stops the run: the user can mend it and resume with every voice."""
        needed = any(used.host == endpoint.host and (not role or role.kind != "advisor") for role, used in self._team)
        stops = fault.kind in LASTING and (needed or fault.kind not in _OUTAGES)
        detail = self._secrets[endpoint].from_message(fault.detail)
        message = words(
            f"models.{'refused' if fault.kind == 'adapted' else fault.kind}",
            host=endpoint.host,
            model=endpoint.model,
            variable=endpoint.key_variable or words("models.no_variable"),
            timeout=f"{endpoint.timeout:g}",
            wait=round(fault.wait or 0),
            context=self._settings.context_tokens,
            detail=detail,
            said=words("models.said", detail=detail) if detail else "",
        )
        if stops:
            return ModelError(message)
        return VoiceLostError("models.voice_lost", role=request.role.title(request.lang), cause=message)


def _backend(endpoint: Endpoint, secrets: Secrets) -> Backend:
    if endpoint.command:
        return Program(endpoint)
    from decision_arena.models.service import Service

    return Service(endpoint, secrets)
