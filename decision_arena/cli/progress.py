"""A line on standard error for each stage, and for each turn of a model. A meeting's remarks are shown whole."""

from collections.abc import Iterator

from decision_arena.cli.terminal import say
from decision_arena.core.events import Event, Turn
from decision_arena.core.run import Watcher
from decision_arena.domain.debate import Speech
from decision_arena.domain.meeting import Remark
from decision_arena.records.audit import with_names
from decision_arena.records.home import StoredRun
from decision_arena.wording import Lang, listed, tr


class Progress(Watcher):
    def __init__(self, stored: StoredRun, as_json: bool = False) -> None:
        self._as_json = as_json
        self._history = stored.history()
        self._lang = self._history.start.lang
        self._has_model = self._history.start.engine == "model"
        self._shown: set[str] = set()

    def stage(self, name: str) -> None:
        if name not in self._shown:
            self._shown.add(name)
            self._say(f"stage_{name}")

    def awaiting(self, speaker: str) -> None:
        if self._has_model and self._history.start.format != "decision":
            say(tr(self._lang, "meeting.awaiting", speaker=speaker), err=True)

    def recorded(self, event: Event) -> None:
        body = event.body or {}
        if self._history.start.format != "decision":
            self._tell_remark(event)
        elif event.key == "provisional":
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

    def _tell_remark(self, event: Event) -> None:
        if event.key.startswith("remark/") and event.key not in self._history.bodies and event.key not in self._shown:
            self._shown.add(event.key)
            tell(Remark.model_validate((event.body or {})["value"]), self._lang, err=self._as_json)

    def _say(self, key: str, **values: object) -> None:
        say(tr(self._lang, f"terminal.{key}", **values), err=True)


def tell(remark: Remark, lang: Lang, err: bool = False) -> None:
    for line in lines_of(remark, lang):
        say(line, err)


def lines_of(remark: Remark, lang: Lang) -> Iterator[str]:
    stage = listed(lang, [remark.stage, *([tr(lang, "meeting.private")] if remark.audience else [])])
    yield from ("", tr(lang, "meeting.remark", number=remark.number, speaker=remark.speaker, stage=stage))
    yield from (f"  {line}" for line in remark.text.split("\n") if line.strip())
    for claim in remark.claims:
        answered = claim.answers and tr(lang, "report.point", number=claim.answers.removeprefix("c"))
        aside = tr(lang, "report.aside", text=tr(lang, "report.in_answer_to", point=answered)) if answered else ""
        yield f"  {claim.id.removeprefix('c')}{aside} {claim.text}"
