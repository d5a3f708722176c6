"""What a model run would take, from the real prompts as the rules fill them. Nothing is sent or stored."""

import asyncio
from dataclasses import dataclass, field

from decision_arena.api.plan import Plan
from decision_arena.core.journal import MemoryJournal
from decision_arena.core.run import Run
from decision_arena.core.speaker import Reply, Request
from decision_arena.domain.text import estimate_tokens
from decision_arena.formats.decision import protocol
from decision_arena.formats.decision.offline import OfflineSpeaker
from decision_arena.settings import Settings

_REPLY_TOKENS = {"frame": 2500, "facts": 900, "scores": 400, "draft": 900, "ruling": 1400}
_SPEECH_TOKENS = 800
"""Typical lengths of a reply, without any reasoning."""


@dataclass
class Estimate:
    calls: int = 0
    prompt_tokens: int = 0
    completion_tokens: int = 0
    cost: dict[str, float] = field(default_factory=dict)
    """By currency, for the models that have a price."""


class _Counter(OfflineSpeaker):
    def __init__(self, settings: Settings) -> None:
        self.estimate, self._settings = Estimate(), settings

    async def reply(self, request: Request) -> Reply:
        prompt = request.prompt
        # A model's speeches are longer than the rules', and later prompts carry them.
        sent = estimate_tokens(prompt.system + prompt.user) + len(prompt.saw) * _SPEECH_TOKENS // 2
        received = _REPLY_TOKENS.get(prompt.task, _SPEECH_TOKENS)
        self.estimate.calls += 1
        self.estimate.prompt_tokens += sent
        self.estimate.completion_tokens += received
        if price := self._settings.prices.get(request.role.model or self._settings.model or ""):
            cost = (sent * price.input + received * price.output) / 1_000_000
            self.estimate.cost[price.currency] = round(self.estimate.cost.get(price.currency, 0) + cost, 6)
        return await super().reply(request)


def estimate(plan: Plan) -> Estimate:
    start = plan.start("estimate").model_copy(update={"engine": "model"})
    start.settings["convergence_stall_rounds"] = 0
    journal, counter = MemoryJournal(), _Counter(plan.settings)
    journal.append("start", "start", start.model_dump(mode="json"))
    plan.intake.freeze(journal)
    asyncio.run(protocol.decide(Run(journal, start, counter)))
    return counter.estimate
