"""Keeps a model run's replies, and plays them back: `python -m tests.replays.recording AUDIT.json DOSSIER`."""

import asyncio
import json
import re
import sys
from contextvars import ContextVar
from pathlib import Path

from decision_arena.core.events import Event
from decision_arena.core.history import History
from decision_arena.core.journal import MemoryJournal
from decision_arena.core.run import Run
from decision_arena.core.speaker import Reply
from decision_arena.formats.decision.protocol import decide

ORIGIN = "Model-written replies to the real prompts, by a model that saw neither the code nor the expected answer."
_turn = ContextVar("turn")


class Keyed(Run):
    """Replies are matched by the turn's key and not by the prompt's text, so a prompt may be reworded."""

    async def say(self, key, role, prompt, **more):
        _turn.set(key)
        self.speaker.labels = prompt.context["table"].dossier.labels
        reply = await super().say(key, role, prompt, **more)
        self.speaker.heard[key] = reply.model_dump(mode="json", exclude_defaults=True)
        return reply


class Playback:
    def __init__(self, recording):
        self.recording, self.labels, self.heard = recording, {}, {}

    def host(self, role):
        return "playback"

    async def reply(self, request):
        today = {label: self.labels[file] for file, label in self.recording["labels"].items()}
        text = json.dumps(self.recording["replies"][_turn.get()])
        value = request.returns.model_validate_json(re.sub(r'(?<=")d\d+(?=[".])', lambda found: today[found[0]], text))
        if request.check:
            request.check(value)
        return Reply(value)


def play(events, recording):
    journal, speaker = MemoryJournal(events), Playback(recording)
    end = asyncio.run(decide(Keyed(journal, History(events).start, speaker)))
    journal.append("end", "end", end.model_dump())
    return History(journal.events()), speaker


if __name__ == "__main__":
    audit = json.loads(Path(sys.argv[1]).read_bytes())
    history, speaker = play([Event.model_validate(event) for event in audit["events"]], {})
    kept = {"origin": ORIGIN, "as_of": history.note("brief")["as_of"], "labels": speaker.labels}
    text = json.dumps(kept | {"replies": dict(sorted(speaker.heard.items()))}, ensure_ascii=False)
    Path(__file__).with_name(f"{sys.argv[2]}.json").write_text(text + "\n", "utf-8")
