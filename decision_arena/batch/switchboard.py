"""Each run has a thread of its own. Their calls all go through one event loop, and so share one cap."""

import asyncio
import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from threading import Thread

from decision_arena.api.driver import reseated
from decision_arena.core.events import Body, Start
from decision_arena.core.speaker import Reply, Request
from decision_arena.models.speaker import ModelSpeaker, Pool
from decision_arena.settings import Role, Settings

PATIENCE = 3600
"""The seconds for which one request sits out rate limits. Past that a quota is used up, and its job fails."""


@dataclass(frozen=True)
class Extension:
    speaker: ModelSpeaker
    loop: asyncio.AbstractEventLoop

    def host(self, role: Role) -> str | None:
        return self.speaker.host(role)

    async def reply(self, request: Request) -> Reply:
        return await asyncio.wrap_future(asyncio.run_coroutine_threadsafe(self.speaker.reply(request), self.loop))


class Switchboard:
    def __init__(self, settings: Settings, config: Path | None) -> None:
        self.settings, self.config = settings, config
        self._pool, self._loop = Pool(PATIENCE), asyncio.new_event_loop()
        self._seated: dict[str, tuple[list[Body], ModelSpeaker]] = {}

    def seat(self, start: Start, kind: str) -> tuple[Start, Extension]:
        """A run's frozen team on this worker's services, and a speaker for it. Each team is worked out once."""
        if (key := json.dumps([kind, start.team])) not in self._seated:
            team = reseated(start, self.config, kind)
            speaker = ModelSpeaker(self.settings, team, self.config, self._pool)
            self._seated[key] = [role.model_dump(mode="json") for role in team], speaker
        roles, speaker = self._seated[key]
        return start.model_copy(update={"team": roles}), Extension(speaker.afresh(), self._loop)

    @contextmanager
    def running(self) -> Iterator[None]:
        thread = Thread(target=self._loop.run_forever, daemon=True)
        thread.start()
        try:
            yield
        finally:
            asyncio.run_coroutine_threadsafe(self._hang_up(), self._loop).result()
            self._loop.call_soon_threadsafe(self._loop.stop)
            thread.join()
            self._loop.close()

    async def _hang_up(self) -> None:
        calls = asyncio.all_tasks() - {asyncio.current_task()}
        for call in calls:
            call.cancel()
        await asyncio.gather(*calls, return_exceptions=True)
        await self._pool.close()
