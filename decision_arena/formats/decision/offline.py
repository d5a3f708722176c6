"""The roles played by rule. Each speaks from the case file, in the shape that a model would, and is checked alike."""

from collections.abc import Iterator, Sequence

from pydantic import BaseModel

from decision_arena.core.speaker import Prompt, Reply, Request
from decision_arena.domain.case import CaseFile, Point
from decision_arena.domain.debate import Claim, Speech, Stance
from decision_arena.domain.evaluation import Cell, Evaluation
from decision_arena.domain.text import fold
from decision_arena.formats.decision.floor import claims_in
from decision_arena.formats.decision.replies import (
    ActionReply,
    ClaimReply,
    DraftReply,
    FactsReply,
    FrameReply,
    QuestionReply,
    RulingReply,
    ScoresReply,
    SpeechReply,
    WeighedReply,
)
from decision_arena.formats.decision.table import Table
from decision_arena.formats.dossier import places_of
from decision_arena.settings import Role, in_language
from decision_arena.wording import listed, tr

_MOST_POINTS = 6
_THIN_MARGIN = 0.1


class OfflineSpeaker:
    def host(self, role: Role) -> None:
        return None

    async def reply(self, request: Request) -> Reply:
        # Only an estimate of a model run asks for an extraction or for scores; by rule there is nothing to add.
        empty: dict[str, BaseModel] = {
            "frame": FrameReply(options=[], requirements=[]),
            "facts": FactsReply(facts=[]),
            "scores": ScoresReply(scores=[]),
        }
        if request.prompt.task in empty:
            return Reply(empty[request.prompt.task])
        voice = Voice(request.prompt)
        turns = {"advocacy": voice.advocacy, "inquiry": voice.inquiry, "draft": voice.draft, "ruling": voice.ruling}
        return Reply(turns[request.prompt.task]() if request.prompt.task in turns else voice.advice(request.role))


class Voice:
    def __init__(self, prompt: Prompt) -> None:
        self.table: Table = prompt.context["table"]
        self.case: CaseFile = prompt.context["case"]
        self.evaluation: Evaluation = prompt.context["evaluation"]
        self.speeches: list[Speech] = prompt.context["speeches"]
        self.position = {"verdict": self.evaluation.verdict, "choice": self.evaluation.choice}
        self.contenders = [s for s in self.evaluation.standings if s.status != "disqualified"]

    def advocacy(self) -> SpeechReply:
        choice = self.evaluation.choice
        claims = [self._claim("support", reason, choice) for reason in self.evaluation.reasons[:_MOST_POINTS]]
        ranked = [s for s in self.contenders if s.rank and s.option != choice][:3]
        alternatives = [
            self._say("alternative", option=self.case.name_of(s.option), rank=s.rank, total=s.shown) for s in ranked
        ]
        if self.evaluation.verdict == "reject":
            alternatives.append(self._say("alternative_restart"))
        return self._speech(self._say("proposal", course=self._course()), claims, alternatives)

    def inquiry(self) -> SpeechReply:
        proposal = claims_in(self.speeches)
        points = list(self._weaknesses())[:_MOST_POINTS]
        claims = [self._claim("oppose", p, option, subject, _nearest(p, proposal)) for p, option, subject in points]
        return self._speech(self._say("inquiry" if claims else "inquiry_none"), claims)

    def advice(self, role: Role) -> SpeechReply:
        watched = {r.id for r in self.case.requirements if any(fold(w) in fold(r.name + r.text) for w in role.watches)}
        if self.speeches:
            return self._answers(role, watched)
        leader = self.contenders[0].option if self.contenders else None
        cells = [
            c
            for c in self.evaluation.cells
            if c.requirement in watched and (c.option == leader or c.status == "not_met")
        ]
        claims = [self._finding(cell) for cell in sorted(cells, key=lambda c: c.basis == "silent")[: _MOST_POINTS - 2]]
        items = [in_language(item, self.case.lang) for item in role.checklist] or [
            in_language(role.system_prompt, self.case.lang)
        ]
        claims += [self._claim("neutral", Point(text=self._say("to_confirm", item=item))) for item in items[:2]]
        return self._speech(self._say("advice" if cells else "advice_none", course=self._course()), claims)

    def draft(self) -> DraftReply:
        reasons = [reason.text for reason in self.evaluation.reasons[:_MOST_POINTS]]
        needs = [f"{u.text} {u.consequence}" for u in self.evaluation.unknowns if u.blocking and u.text not in reasons]
        paragraphs = [
            self._say("draft", course=self._course()),
            *reasons,
            *needs[:_MOST_POINTS],
            self.evaluation.margin,
        ]
        return DraftReply.model_validate(self.position | {"summary": "\n".join(filter(None, paragraphs))})

    def ruling(self) -> RulingReply:
        proposed = claims_in([speech for speech in self.speeches if speech.stage == "advocacy"])
        challenges = claims_in([speech for speech in self.speeches if speech.stage == "inquiry"])
        stands = self.evaluation.verdict == "defer"
        accepted = [WeighedReply(claim=claim.id, reason=self._say("borne_out")) for claim in proposed]
        weighed = [
            WeighedReply(claim=c.id, reason=self._say("must_settle" if stands else "changes_nothing"))
            for c in challenges
        ]
        open_gates = [u for u in self.evaluation.unknowns if u.option and u.subject and u.blocking]
        questions = [
            QuestionReply(option=u.option or "", text=self._say("question", name=self.case.name_of(u.subject)))
            for u in open_gates
        ]
        return RulingReply.model_validate(
            self.position
            | {
                "summary": self._say("ruling", course=self._course()),
                "accepted": accepted + weighed if stands else accepted,
                "dismissed": [] if stands else weighed,
                "risks": [self._say("risk_unread" if self.case.has_documents else "risk_no_documents")],
                "actions": list(self._actions()),
                "questions": questions if self.case.has_documents else [],
            }
        )

    def _weaknesses(self) -> Iterator[tuple[Point, str | None, str | None]]:
        evaluation = self.evaluation
        for unknown in evaluation.unknowns:
            text = self._say("unknown", text=unknown.text, consequence=unknown.consequence)
            yield Point(text=text, citations=unknown.citations), unknown.option, unknown.subject
        for flip in evaluation.flips[:2]:
            if flip.share < _THIN_MARGIN:
                yield Point(text=self._say("thin", flip=flip.text)), evaluation.choice, None
        for notice in evaluation.notices:
            yield notice, None, None
        hard = {requirement.id for requirement in self.case.requirements if requirement.hard}
        for cell in evaluation.cells:
            names = {"option": self.case.name_of(cell.option), "name": self.case.name_of(cell.requirement)}
            is_worded = cell.option == evaluation.choice and (cell.status, cell.basis) == ("met", "judged")
            if cell.requirement in hard and (cell.status == "not_met" or is_worded):
                text = self._say("worded" if is_worded else "recheck_failure", **names)
                yield Point(text=text, citations=cell.citations), cell.option, cell.requirement

    def _answers(self, role: Role, watched: set[str]) -> SpeechReply:
        answered = {claim.answers for speech in self.speeches if speech.stage == "advisors" for claim in speech.claims}
        challenges = claims_in([speech for speech in self.speeches if speech.stage == "inquiry"])
        cells = {(cell.option, cell.requirement): cell for cell in self.evaluation.cells}
        claims = [
            self._finding(cell, challenge.id)
            for challenge in challenges
            if challenge.requirement in watched and challenge.id not in answered
            if (cell := cells.get((challenge.option or "", challenge.requirement or ""))) and cell.basis == "computed"
        ]
        return self._speech(self._say("answers" if claims else "nothing_new", course=self._course()), claims)

    def _finding(self, cell: Cell, answers: str | None = None) -> ClaimReply:
        stances: dict[str, Stance] = {"met": "support", "not_met": "oppose", "unknown": "neutral"}
        names = {"option": self.case.name_of(cell.option), "name": self.case.name_of(cell.requirement)}
        point = Point(text=self._say(f"finding_{cell.status}", working=cell.working, **names), citations=cell.citations)
        return self._claim(stances[cell.status], point, cell.option, cell.requirement, answers)

    def _actions(self) -> Iterator[ActionReply]:
        owner = tr(self.case.lang, "case.owner_reviewer")
        owed: dict[str, list[str]] = {}
        for unknown in (unknown for unknown in self.evaluation.unknowns if unknown.blocking):
            if unknown.subject:
                owed.setdefault(unknown.owner, []).append(self.case.name_of(unknown.subject))
            else:
                yield ActionReply(task=unknown.consequence, owner=unknown.owner, due_in_days=7, priority="high")
        for debtor, names in owed.items():
            once = list(dict.fromkeys(names))
            key = "action_supply" if len(once) <= _MOST_POINTS else "action_supply_many"
            task = self._say(key, names=listed(self.case.lang, once[:_MOST_POINTS]), count=len(once))
            yield ActionReply(task=task, owner=debtor, due_in_days=7, priority="high")
        verdict, option = self.evaluation.verdict, self.case.name_of(self.evaluation.choice)
        days = 10 if verdict == "defer" else 3
        yield ActionReply(
            task=self._say(f"action_{verdict}", option=option), owner=owner, due_in_days=days, priority="high"
        )
        if verdict != "defer" and len(self.case.options) > 1:
            yield ActionReply(task=self._say(f"action_notify_{verdict}"), owner=owner, due_in_days=7, priority="medium")

    def _claim(
        self,
        stance: Stance,
        point: Point,
        option: str | None = None,
        subject: str | None = None,
        answers: str | None = None,
    ) -> ClaimReply:
        quotes = [self.table.dossier.quote(citation) for citation in point.citations[:3]]
        return ClaimReply(
            stance=stance, option=option, requirement=subject, text=point.text, quotes=quotes, answers=answers
        )

    def _speech(self, summary: str, claims: list[ClaimReply], alternatives: Sequence[str] = ()) -> SpeechReply:
        return SpeechReply.model_validate(
            self.position | {"summary": summary, "claims": claims, "alternatives": alternatives}
        )

    def _course(self) -> str:
        return self.table.course(self.evaluation.verdict, self.case.name_of(self.evaluation.choice))

    def _say(self, key: str, **values: object) -> str:
        return tr(self.case.lang, f"offline.{key}", **values)


def _nearest(point: Point, proposal: Sequence[Claim]) -> str | None:
    """The claim that rests on the same passage, or else the first."""

    def shared(claim: Claim) -> int:
        return len(set(places_of(claim.citations)) & set(places_of(point.citations)))

    return max(proposal, key=shared).id if proposal else None
