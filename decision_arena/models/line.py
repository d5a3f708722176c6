"""The one retry layer: a deadline on each request, back-off between them, and a cap on how many run at once."""

import asyncio
import random
import time
from asyncio import sleep
from collections import Counter
from contextlib import AsyncExitStack
from dataclasses import dataclass

from decision_arena.core.events import Usage
from decision_arena.domain.text import estimate_tokens
from decision_arena.models.endpoints import Endpoint
from decision_arena.models.exchange import Ask, Backend, Completion, Counts, FaultError, Kind
from decision_arena.settings import Price

LONGEST_WAIT = 120
_MOST_ADAPTATIONS = 8
_PASSING: set[Kind] = {"rate", "busy", "broken", "unreachable", "timeout", "program"}
# A second failure of these kinds is rarely followed by a success, and costs the user minutes.
_RETRIED_ONCE: set[Kind] = {"timeout", "program"}
LASTING: set[Kind] = {"key", "forbidden", "balance", "model", "redirect", "not_api", "proxy", "truncated"}
LASTING |= {"program_start", "rate", "long_wait", "unreachable"}
"""Once given up on, these would fail every other request to the same place."""


@dataclass
class Meter:
    """What one turn has taken so far."""

    requests: int = 0
    prompt: int = 0
    cached: int = 0
    completion: int = 0
    seconds: float = 0
    estimated: bool = False

    def add(self, counts: Counts) -> None:
        self.prompt += counts.prompt
        self.cached += counts.cached
        self.completion += counts.completion

    def usage(self, price: Price | None) -> Usage:
        cost = None
        if price:
            cached = self.cached * (price.input if price.cached is None else price.cached)
            cost = round(((self.prompt - self.cached) * price.input + cached + self.completion * price.output) / 1e6, 8)
        return Usage(
            requests=self.requests,
            prompt_tokens=self.prompt,
            cached_tokens=self.cached,
            completion_tokens=self.completion,
            seconds=round(self.seconds, 3),
            estimated=self.estimated,
            cost=cost,
            currency=price.currency if price else None,
        )


class Line:
    """All the requests to one endpoint."""

    def __init__(
        self, endpoint: Endpoint, backend: Backend, slots: list[asyncio.Semaphore], max_retries: int, patience: int = 0
    ) -> None:
        """For `patience` seconds a request sits out rate limits, and they use up none of its retries."""
        self.endpoint = endpoint
        self.backend = backend
        self._slots = slots
        self._max_retries = max_retries
        self._patience = patience
        self._single_file = asyncio.Lock()
        self._down: FaultError | None = None

    async def send(self, ask: Ask, meter: Meter) -> Completion:
        """The slots are kept while backing off, which eases the load. Waiting for one does not count as time taken."""
        async with AsyncExitStack() as held:
            for slot in self._slots:
                await held.enter_async_context(slot)
            started = time.monotonic()
            try:
                return await self._with_retries(ask, meter, held)
            finally:
                meter.seconds += time.monotonic() - started

    async def _with_retries(self, ask: Ask, meter: Meter, held: AsyncExitStack) -> Completion:
        faults: Counter[Kind] = Counter()
        patience, limited = float(self._patience), 0
        while self._down is None:
            try:
                return await self._attempt(ask, meter)
            except FaultError as fault:
                if fault.kind == "rate" and (pause := max(fault.wait or _usual(limited, 2), 0.1)) <= patience:
                    patience, limited = patience - pause, limited + 1
                    await sleep(pause)
                    continue
                faults[fault.kind] += 1
                wait = self._wait(fault, faults)
                if wait is None and fault.kind not in LASTING:
                    raise
                if wait is None:
                    self._down = self._down or fault
                    break
                # Some accounts allow one request at a time. Queueing spares the retries of all but the first in line.
                queue = fault.kind == "rate" and faults["rate"] == 2
            await sleep(wait)
            if queue:
                await held.enter_async_context(self._single_file)
        raise FaultError(self._down.kind, detail=self._down.detail, wait=self._down.wait)

    async def _attempt(self, ask: Ask, meter: Meter) -> Completion:
        meter.requests += 1
        try:
            async with asyncio.timeout(self.endpoint.timeout):
                completion = await self.backend.send(ask)
        except TimeoutError:
            raise FaultError("timeout") from None
        except FaultError as fault:
            meter.add(fault.counts or Counts(0, 0, 0))
            raise
        meter.add(completion.counts or Counts(ask.estimate, 0, estimate_tokens(completion.text)))
        meter.estimated |= completion.counts is None
        return completion

    def _wait(self, fault: FaultError, faults: Counter[Kind]) -> float | None:
        """Seconds until the next attempt, or None to give up."""
        if fault.kind == "adapted":
            return 0 if faults["adapted"] <= _MOST_ADAPTATIONS else None
        failures = faults.total() - faults["adapted"]
        if fault.kind not in _PASSING or failures > self._max_retries:
            return None
        if fault.kind in _RETRIED_ONCE and faults[fault.kind] > 1:
            return None
        if fault.wait is not None and fault.wait > LONGEST_WAIT:
            fault.kind = "long_wait"
            return None
        if fault.wait is not None:
            return fault.wait
        # Rate limits are mostly counted by the minute, so their waits grow faster.
        return _usual(failures - 1, 3) if fault.kind == "rate" else _usual(failures - 2, 2)


def _usual(step: int, growth: float) -> float:
    return min(growth ** min(step, 10), 60) * random.uniform(1, 1.25)
