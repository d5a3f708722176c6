"""A line on standard error for each stage, and for each turn of a model."""

from decision_arena.cli.terminal import say
from decision_arena.core.events import Event, Turn
from decision_arena.core.run import Watcher
from decision_arena.domain.debate import Speech
from decision_arena.records.audit import with_names
from decision_arena.records.home import StoredRun
from decision_arena.wording import tr


class Progress(Watcher):
    def __init__(self, stored: StoredRun) -> None:
        self._history = stored.history()
        self._lang = self._history.start.lang
        self._has_model = self._history.start.engine == "model"
        self._shown: set[str] = set()

    def stage(self, name: str) -> None:
        if name not in self._shown:
            self._shown.add(name)
            self._say(f"stage_{name}")

    def recorded(self, event: Event) -> None:
        body = event.body or {}
        if event.key == "provisional":
            result = with_names(self._history, body["value"])
            is_open = result["judgement"] and result["verdict"] == "defer"
            verdict = tr(self._lang, f"terminal.{result['verdict']}", option=result["choice"])
            self._say("provisional_open" if is_open else "provisional", verdict=verdict)
        elif not self._has_model or event.key in self._history.bodies:
            return
        elif event.kind == "turn":
            turn = Turn.model_validate(body)
            self._say("turn", speaker=turn.speaker, seconds=turn.usage.seconds, tokens=turn.usage.tokens)
        elif event.key.startswith("speech/"):
            speech = Speech.model_validate(body["value"])
            if echoes := sum(claim.echoes is not None for claim in speech.claims):
                self._say("echoes", speaker=speech.speaker, count=echoes)

    def _say(self, key: str, **values: object) -> None:
        say(tr(self._lang, f"terminal.{key}", **values), err=True)
