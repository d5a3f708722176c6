"""A council held in memory, with scripted replies and answers."""

import asyncio
import json
import re
from copy import deepcopy
from datetime import date
from types import SimpleNamespace

from decision_arena.api.council import plan_council
from decision_arena.api.plan import Ask
from decision_arena.core.events import Answer
from decision_arena.core.history import History
from decision_arena.core.journal import MemoryJournal
from decision_arena.core.run import Run, is_paused, pending_orders
from decision_arena.core.speaker import Reply
from decision_arena.domain.council import Setup, Summary
from decision_arena.domain.meeting import Remark
from decision_arena.errors import QuestionError, VoiceLostError, WaitingError
from decision_arena.formats.council.protocol import council
from tests.formats.scripted import InMemory
from tests.standin import answer

TOPIC = "Should we move to a four-day week?"


class Scripted(InMemory):
    """`script[task](reply, turn)` may change the stand-in's reply. A refused one is asked for once more."""

    def __init__(self, script, seed):
        super().__init__(answer, seed)
        self.script, self.turns, self.refusals = script, [], []

    async def reply(self, request):
        prompt, room = request.prompt, request.prompt.context["room"]
        cue = prompt.context.get("cue")
        turn = SimpleNamespace(task=prompt.task, text=prompt.user, round=room.round, name=cue and cue.member.name)
        self.turns.append(turn)
        for _ in range(self._random.randrange(5)):
            await asyncio.sleep(0)
        for turn.attempt in (1, 2):
            reply = json.loads(answer(prompt.user))
            reply |= self.script.get(prompt.task, lambda *_: {})(reply, turn) or {}
            try:
                value = request.returns.model_validate(reply)
                request.check(value)
                return Reply(value)
            except ValueError as problem:
                self.refusals.append(str(problem))
        raise VoiceLostError("run.interrupted")


def once(changes):
    """Spoils only the first attempt."""
    return lambda reply, turn: changes if turn.attempt == 1 else {}


def begun(topic=TOPIC, paths=(), settings=None, background=None, constraints=(), **setup):
    ask = Ask(paths, topic, background=background, constraints=constraints, as_of=date(2026, 6, 15))
    plan = plan_council(ask, Setup(**setup))
    start, journal = plan.start("run").model_dump(mode="json"), MemoryJournal()
    journal.append("start", "start", start | {"engine": "model", "settings": start["settings"] | (settings or {})})
    plan.intake.freeze(journal)
    return journal.events()


def sit(answers=None, *, events=None, seed=0, speaker=None, setup=None, **script):
    """With no `answers` every default is taken. Otherwise it goes as far as they do, resuming after a pause."""
    events = events or begun(yes=answers is None, **setup or {})
    journal, speaker, end = MemoryJournal(deepcopy(events)), speaker or Scripted(script, seed), None
    offered = {f"council/{number}": Answer(text=text, via="command") for number, text in enumerate(answers or [], 1)}
    while end is None:
        if is_paused(pending_orders(journal.events())):
            journal.append(f"command/{len(journal.events())}", "command", {"order": "resume"})
        try:
            end = asyncio.run(council(Run(journal, History(events).start, speaker, offered=offered)))
        except QuestionError:
            break
        except WaitingError:
            continue
    return Sitting(History(journal.events()), speaker, end)


class Sitting:
    def __init__(self, history, speaker, end):
        self.history, self.end = history, end
        self.turns, self.refusals = getattr(speaker, "turns", []), getattr(speaker, "refusals", [])
        self.remarks = [Remark.model_validate(each) for each in history.notes("remark/")]
        self.summaries = [Summary.model_validate(each) for each in history.notes("summary/")]
        self.summary = self.summaries[-1] if self.summaries else None
        self.questions = [event.body for event in history.events if event.kind == "question"]

    def prompts(self, task, round=None):
        return [turn.text for turn in self.turns if turn.task == task and round in (None, turn.round)]

    def speeches(self, round):
        """By member."""
        said = [each for each in self.remarks if each.claims and re.findall(r"\d+", each.stage) == [str(round)]]
        return {each.speaker.split(" (")[0]: each for each in said}

    def said(self, stage):
        return [each.text for each in self.remarks if each.stage == stage]
