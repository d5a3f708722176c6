"""One small tender, a model-written reading of it that is right, and a way to review it in memory."""

import asyncio
import json
import random
import re
from copy import deepcopy
from datetime import date
from types import SimpleNamespace

from decision_arena.api.plan import Ask, make_plan
from decision_arena.core.history import History
from decision_arena.core.journal import MemoryJournal
from decision_arena.core.run import Run
from decision_arena.core.speaker import Reply
from decision_arena.domain.debate import Speech
from decision_arena.domain.ruling import Outcome
from decision_arena.errors import VoiceLostError
from decision_arena.formats.decision.protocol import decide
from tests.standin import answer, task_of

TOPIC = "Which supplier should we buy the pumps from?"
CAP = "The total price including VAT must not exceed £60,000."
WARRANTY = "The warranty must be at least 3 years."
RULE = "The order goes to the compliant quotation with the lowest total price including VAT."
OFFERS = {
    "Alder Ltd": ["Total price including VAT: £47,000", "Warranty: 24 months"],
    "Birch Ltd": ["Total price excluding VAT: £46,000", "VAT rate: 20%", "Warranty: 3 years"],
    "Cedar Ltd": ["Total price including VAT: £53,000", "Warranty: 48 months"],
}
"""Alder's warranty is short, and Birch costs £55,200 with VAT, so Cedar wins."""


def quotes(*texts):
    return [{"text": text} for text in texts]


def figure(subject, value, unit, *texts):
    return {"subject": subject, "value": value, "unit": unit, "quotes": quotes(*texts)}


def limited(name, comparator, value, unit, text, **more):
    limits = [{"comparator": comparator, "value": value, "unit": unit}]
    return {"name": name, "force": "gate", "limits": limits, "quotes": quotes(text), **more}


def true_reading():
    alder, birch, cedar = OFFERS.values()
    return {
        "frame": {
            "options": [{"name": name} for name in OFFERS],
            "requirements": [
                limited("Price cap", "<=", "60000", "GBP", CAP, measure="val1"),
                limited("Warranty", ">=", "3", "years", WARRANTY),
            ],
            "measures": [{"id": "val1", "name": "Price with VAT", "unit": "GBP", "is_price": True}],
            "award": {
                "text": "Lowest compliant price",
                "direction": "lowest",
                "terms": [{"name": "Price", "formula": "val1"}],
                "quotes": quotes(RULE),
            },
        },
        "Alder Ltd": [figure("val1", "47000", "GBP", alder[0]), figure("req2", "24", "months", alder[1])],
        "Birch Ltd": [figure("val1", "46000 * (1 + 20%)", "GBP", *birch[:2]), figure("req2", "3", "years", birch[2])],
        "Cedar Ltd": [figure("val1", "53000", "GBP", cedar[0]), figure("req2", "48", "months", cedar[1])],
    }


def write_tender(folder, offers=OFFERS, rule=RULE, extra=""):
    folder.mkdir(exist_ok=True)
    tender = ["# Request for quotation", "## Requirements", CAP, WARRANTY, extra, "## Award" if rule else "", rule]
    (folder / "request.md").write_text("\n\n".join(tender), "utf-8")
    for name, lines in offers.items():
        (folder / f"{name}.md").write_text("\n\n".join(["# Quotation", f"Supplier: {name}", *lines]), "utf-8")
    return folder


def replying(script):
    """`script` holds a reply for `frame`, facts by option, and changes to the stand-in's reply by task."""

    def reply(prompt):
        task = task_of(prompt)
        if task == "facts":
            return json.dumps({"facts": script[re.search(r"^The option: (\w+ Ltd)", prompt, re.M)[1]]})
        if task == "frame" and "frame" in script:
            return json.dumps(script["frame"])
        return json.dumps(json.loads(answer(prompt)) | script.get(task, {}))

    return reply


class InMemory:
    """A speaker whose replies arrive in an order that depends on `seed`."""

    def __init__(self, reply, seed=0):
        self._reply, self._random, self.prompts = reply, random.Random(seed), []

    def host(self, role):
        return "memory"

    async def reply(self, request):
        self.prompts.append(request.prompt.system + "\n" + request.prompt.user)
        text = self._reply(self.prompts[-1])
        for _ in range(self._random.randrange(9)):
            await asyncio.sleep(0)
        try:
            value = request.returns.model_validate_json(text)
            if request.check:
                request.check(value)
        except ValueError:
            raise VoiceLostError("run.interrupted") from None
        return Reply(value)


def frozen(paths=(), settings=None, **asked):
    """The events of a model run that has not yet made a call."""
    plan = make_plan(Ask(paths, **{"topic": TOPIC, "type": "procurement", "as_of": date(2026, 6, 15)} | asked))
    start = plan.start("run").model_dump(mode="json")
    journal = MemoryJournal()
    journal.append("start", "start", start | {"engine": "model", "settings": start["settings"] | (settings or {})})
    plan.intake.freeze(journal)
    return journal.events()


def play(events, reply=answer, seed=0):
    journal, speaker = MemoryJournal(deepcopy(events)), InMemory(reply, seed)
    end = asyncio.run(decide(Run(journal, History(events).start, speaker)))
    history = History(journal.events())
    outcome = Outcome.model_validate(history.note("outcome"))
    return SimpleNamespace(
        status=end.status,
        outcome=outcome,
        result=(outcome.ruling.verdict, outcome.ruling.choice),
        notices={notice.kind for notice in [*outcome.case.notices, *outcome.evaluation.notices]},
        speeches=sorted(map(Speech.model_validate, history.notes("speech/")), key=lambda speech: speech.number),
        events=history.events,
        prompts=speaker.prompts,
    )
