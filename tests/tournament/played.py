"""A tournament played in memory, against the stand-in's replies with any changes that a test asks for."""

import asyncio
import json
import random
from copy import deepcopy
from types import SimpleNamespace

from decision_arena.api.plan import Ask
from decision_arena.api.tournament import plan_tournament
from decision_arena.core.history import History
from decision_arena.core.journal import MemoryJournal
from decision_arena.core.run import Run
from decision_arena.core.speaker import Reply
from decision_arena.formats.tournament.protocol import hold
from decision_arena.reports.tournament_record import Season
from tests.standin import answer

TOPIC = "Schools should ban phones"
PARTS = ["opening", "questioning", "questioning-summary", "cross-examination", "cross-examination-summary"]
PARTS += ["free-debate", "closing"]


def only(**stages):
    return dict.fromkeys(PARTS, False) | {name.replace("_", "-"): change for name, change in stages.items()}


def frozen(topic=TOPIC, config=None, **flags):
    plan = plan_tournament(Ask(topic=topic, config=config), **{"matches": 1, "preparation_turns": 1} | flags)
    journal = MemoryJournal()
    journal.append("start", "start", plan.start("run").model_dump(mode="json") | {"engine": "model"})
    plan.intake.freeze(journal)
    return journal.events()


class Scripted:
    """`change(call)` gives fields that replace the stand-in's. Replies arrive in an order that depends on `seed`."""

    def __init__(self, journal, change, seed):
        self.journal, self.change, self.random = journal, change, random.Random(seed)
        self.calls, self.open, self.most_open = [], 0, {}

    def host(self, role):
        return None

    async def reply(self, request):
        prompt = request.prompt
        call = SimpleNamespace(seat=request.role.name, task=prompt.task, text=prompt.user, journal=self.journal)
        call.match, call.stage = prompt.context["match"], getattr(prompt.context.get("stage"), "id", None)
        self.calls.append(call)
        self.open += 1
        for _ in range(self.random.randrange(1, 9)):
            await asyncio.sleep(0)
        self.most_open[call.task] = max(self.most_open.get(call.task, 0), self.open)
        self.open -= 1
        value = request.returns.model_validate(json.loads(answer(prompt.user)) | (self.change(call) or {}))
        if request.check:
            request.check(value)
        return Reply(value)


def play(events, change=lambda call: None, seed=0):
    journal = MemoryJournal(deepcopy(events))
    speaker = Scripted(journal, change, seed)
    asyncio.run(hold(Run(journal, History(events).start, speaker)))
    history = History(journal.events())
    season = Season(history)
    return SimpleNamespace(
        history=history, season=season, said=season.said, calls=speaker.calls, most_open=speaker.most_open
    )
