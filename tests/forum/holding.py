"""Holds a forum in memory, with the stand-in's replies changed by a script."""

import asyncio
import json
from copy import deepcopy
from types import SimpleNamespace

from decision_arena.api.forum import ForumAsk, plan_forum
from decision_arena.api.plan import Ask
from decision_arena.core.history import History
from decision_arena.core.journal import MemoryJournal
from decision_arena.core.run import Run
from decision_arena.formats.forum.protocol import forum
from decision_arena.reports.forum import paper
from decision_arena.reports.markdown import markdown
from decision_arena.reports.meeting import Minutes
from tests.formats.scripted import InMemory
from tests.standin import answer

TOPIC = "Should we open a second site?"
MAUD, IDRIS, TAMSIN = "Maud Ferrant", "Idris Vantongeren", "Tamsin Okoro-Leith"
THREE = ["treasurer", "founder", "engineer"]


def frozen(personas=THREE[:2], rounds=1, topic=TOPIC, paths=(), settings=None, **chosen):
    plan, _ = plan_forum(Ask(paths, topic), ForumAsk(personas, rounds=rounds, **chosen))
    start, journal = plan.start("run").model_dump(mode="json"), MemoryJournal()
    journal.append("start", "start", start | {"engine": "model", "settings": start["settings"] | (settings or {})})
    plan.intake.freeze(journal)
    return journal.events()


class Scripted(InMemory):
    """`script` has, by task, changes to the reply, or a function of the speaker and the round that gives them."""

    def __init__(self, script, seed):
        super().__init__(self._changed, seed)
        self.script, self.requests = script, []

    async def reply(self, request):
        self.requests.append(request)
        return await super().reply(request)

    def _changed(self, text):
        prompt = self.requests[-1].prompt
        change, sitting = self.script.get(prompt.task, {}), prompt.context.get("sitting")
        change = change(prompt.context["role"], sitting and sitting.number) if callable(change) else change
        return json.dumps(json.loads(answer(text)) | change)


def hold(events, seed=0, **script):
    journal, speaker = MemoryJournal(deepcopy(events)), Scripted(script, seed)
    end = asyncio.run(forum(Run(journal, History(events).start, speaker)))
    played = journal.events()
    journal.append("end", "end", end.model_dump(mode="json"))
    minutes = Minutes(journal.events())
    return SimpleNamespace(
        events=played,
        prompts=[request.prompt for request in speaker.requests],
        remarks=minutes.remarks,
        rounds=minutes.history.notes("round/"),
        result=minutes.history.note("result"),
        analysis=minutes.history.note("analysis"),
        report=markdown(paper(minutes)),
    )


def standing(position):
    """A script in which `position(speaker, round)` is where each stands. The round is None at the ballot."""
    return dict.fromkeys(("statement", "clash", "ballot"), lambda *turn: {"position": position(*turn), "grants": []})
