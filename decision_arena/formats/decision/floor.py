"""The floor of the debate: what each speaker is shown, and how a reply becomes a checked speech."""

from collections.abc import Callable, Sequence
from typing import Any

from decision_arena.analysis.echo import echoed
from decision_arena.core.run import Run
from decision_arena.core.speaker import Prompt
from decision_arena.domain.brief import TYPED
from decision_arena.domain.case import CaseFile, Fact
from decision_arena.domain.debate import Claim, Speech, Stage
from decision_arena.domain.evaluation import Evaluation
from decision_arena.domain.text import estimate_tokens
from decision_arena.formats.biases import bias_named
from decision_arena.formats.decision.facts import FactChecker
from decision_arena.formats.decision.replies import ClaimReply, Position, SpeechReply
from decision_arena.formats.decision.table import Table
from decision_arena.formats.decision.views import case_lines, evaluation_lines, speeches_view, within
from decision_arena.formats.dossier import places_of
from decision_arena.formats.prose import Prose, option_id
from decision_arena.settings import Role

_INSTRUCTION_TOKENS = 2000


class Floor:
    """Documents and case file are shown as they stood at the start, so that every request begins alike."""

    def __init__(self, table: Table, case: CaseFile, evaluation: Evaluation) -> None:
        self.table = table
        self._room = max(table.window - _INSTRUCTION_TOKENS, table.window // 2)
        self._case_view = within(case_lines(case, table.dossier), self._room // 8, case)
        self._opening_view = self._evaluation_view(case, evaluation)
        shown = estimate_tokens(self._case_view + self._opening_view)
        self.excerpt = table.dossier.best(self._cited_first(case), self._room * 2 // 3 - shown)
        self._room -= shown + estimate_tokens(self.excerpt.text)
        self._checker = FactChecker(case, table.dossier, table.brief.as_of)
        self.prose = Prose(case, (line.text.partition(" ")[2] for line in table.dossier.lines))
        self.prose.know(f"{self._case_view} {table.brief.as_of}")
        self.update(case, evaluation)

    def update(self, case: CaseFile, evaluation: Evaluation) -> None:
        self.case, self.evaluation = case, evaluation
        self._current_view = self._evaluation_view(case, evaluation)
        self.prose.know(
            " ".join([*evaluation_lines(case, evaluation, self.table.dossier), *(f.text for f in evaluation.flips)])
        )

    def prompt(self, run: Run, task: str, role: Role, **context: Any) -> Prompt:
        heard = run.transcript.heard_by(role.name)
        entries = heard[-self.table.settings.history_limit :]
        views = speeches_view(self.case, [entry.content for entry in entries], self.table.dossier)
        changed = "" if self._current_view == self._opening_view else self._current_view
        sizes = [estimate_tokens(view) for view in views]
        while len(views) > 1 and sum(sizes) > self._room - estimate_tokens(changed):
            del entries[0], views[0], sizes[0]
        return self.table.prompt(
            task,
            role,
            self.excerpt,
            [entry.key for entry in entries],
            case=self.case,
            evaluation=self.evaluation,
            case_view=self._case_view,
            evaluation_view=self._opening_view,
            changed_view=changed,
            speeches=[entry.content for entry in heard],
            speech_views=views,
            omitted=len(heard) - len(entries),
            **context,
        )

    def record(
        self, run: Run, number: int, stage: Stage, role: Role, reply: Position, round: int | None = None
    ) -> Speech:
        earlier = claims_in(speeches_of(run))
        speech = run.note(f"speech/{number}", Speech, lambda: self._speech(number, stage, role, reply, round, earlier))
        run.transcript.add(f"speech/{number}", speech)
        return speech

    def _speech(
        self, number: int, stage: Stage, role: Role, reply: Position, round: int | None, earlier: list[Claim]
    ) -> Speech:
        claims: list[Claim] = []
        for said in reply.claims if isinstance(reply, SpeechReply) else []:
            claim = self._claim(f"c{number}.{len(claims) + 1}", said)
            echoes = echoed(claim, [*earlier, *claims], self.table.settings.echo_threshold)
            claims.append(claim.model_copy(update={"echoes": echoes}))
        return Speech(
            number=number,
            stage=stage,
            speaker=role.title(self.table.lang),
            round=round,
            text=self.prose.flagged(reply.summary),
            verdict=reply.verdict,
            choice=choice_of(self.case, reply),
            claims=claims,
            alternatives=list(map(self.prose.flagged, reply.alternatives)) if isinstance(reply, SpeechReply) else [],
        )

    def _claim(self, identifier: str, said: ClaimReply) -> Claim:
        citations, lost = self.table.dossier.locate(said.quotes)
        option = option_id(self.case, said.option)
        amendment = self._amendment(option, said)
        return Claim(
            id=identifier,
            stance=said.stance,
            option=option,
            requirement=next((r.id for r in self.case.requirements if r.id == said.requirement), None),
            text=self.prose.readable(said.text),
            citations=citations or (amendment.citations if amendment else []),
            answers=said.answers or None,
            unlocated=lost,
            unchecked=self.prose.unchecked(said.text),
            amendment=amendment,
            bias=bias_named(said.bias) if citations and said.bias else None,
        )

    def _amendment(self, option: str | None, said: ClaimReply) -> Fact | None:
        if option is None or said.amend is None:
            return None
        offered = said.amend.model_copy(update={"quotes": said.amend.quotes or said.quotes})
        return next(iter(self._checker.check(option, [offered], "challenge").facts), None)

    def _evaluation_view(self, case: CaseFile, evaluation: Evaluation) -> str:
        return within(evaluation_lines(case, evaluation, self.table.dossier), self.table.window // 6, case)

    def _cited_first(self, case: CaseFile) -> list[tuple[str, int]]:
        """When the documents do not all fit: what the case file cites, its neighbours, then the options' own files."""
        gates = [requirement for requirement in case.requirements if requirement.force == "gate"]
        cited = places_of(c for item in (case.award, *case.doubts, *case.facts, *gates) if item for c in item.citations)
        around = [(file, position + step) for step in (1, -1) for file, position in cited]
        own = {file for option in case.options for file in option.files}
        rest = sorted((line.place for line in self.table.dossier.lines), key=lambda p: (p[0] not in own, p[1]))
        return [*(place for place in rest if place[0] == TYPED), *cited, *around, *rest]


def choice_of(case: CaseFile, reply: Position) -> str | None:
    if reply.verdict != "adopt":
        return None
    return case.options[0].id if len(case.options) == 1 and not reply.choice else option_id(case, reply.choice)


def speeches_of(run: Run) -> list[Speech]:
    return [entry.content for entry in run.transcript.entries]


def claims_in(speeches: Sequence[Speech]) -> list[Claim]:
    return [claim for speech in speeches for claim in speech.claims]


def answering(run: Run, *, required: bool) -> Callable[[SpeechReply], None]:
    """A challenge names a claim that was really made."""
    known = [claim.id for claim in claims_in(speeches_of(run))]

    def check(reply: SpeechReply) -> None:
        for claim in reply.claims:
            if (claim.answers or (required and known)) and claim.answers not in known:
                choices = ", ".join(known[-30:]) or "none yet, so give null"
                raise ValueError(f"`answers` must be the id of an earlier claim ({choices}), not {claim.answers!r}")

    return check
