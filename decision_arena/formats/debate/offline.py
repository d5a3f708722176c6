"""The debate played by rule: from the case file while its findings last, and then from a list of things to check."""

import random
from collections.abc import Iterator

from decision_arena.core.speaker import Request
from decision_arena.domain.ballots import SIDES, VOTES
from decision_arena.domain.case import Point
from decision_arena.domain.debate import Claim
from decision_arena.domain.text import fold
from decision_arena.formats.debate.replies import (
    LEAST_ARGUMENTS,
    LENGTHS,
    AnswerReply,
    ArgumentReply,
    BallotReply,
    CommentReply,
    HostReply,
    SpeechReply,
    length_of,
)
from decision_arena.formats.meeting import Meeting, RuleSpeaker
from decision_arena.wording import listed, tr


def speaker() -> RuleSpeaker:
    tasks = ("welcome", "clash", "question", "speech", "comment", "ballot")
    return RuleSpeaker(dict.fromkeys(tasks, lambda request: getattr(Voice(request), request.prompt.task)()))


class Voice:
    def __init__(self, request: Request) -> None:
        self.request, self.context = request, request.prompt.context
        self.meeting: Meeting = self.context["meeting"]
        self.claims: dict[str, list[Claim]] = {
            side: [claim for remark in self.context["remarks"] if remark.seat == side for claim in remark.claims]
            for side in SIDES
        }

    def welcome(self) -> HostReply:
        rounds = listed(self.request.lang, self.context["rounds"])
        debaters = self.context["rules"].debaters
        return HostReply(text=self._say("welcome", topic=self.meeting.brief.topic, rounds=rounds, **debaters))

    def clash(self) -> HostReply:
        return HostReply(text=self._say("clash", **{side: self.claims[side][-1].id for side in SIDES}))

    def question(self) -> AnswerReply:
        return AnswerReply(answers=self._target().id, text=self._say("question"))

    def speech(self) -> SpeechReply:
        side, rebuttal = self.context["side"], None
        if self.context["targets"]:
            target = self._target()
            asked = self.context["round"] == "cross_examination"
            key = "reply" if asked else "rebut_sourced" if target.citations else "rebut_unsourced"
            rebuttal = AnswerReply(answers=target.id, text=self._say(key))
        fresh = (each for each in self._arguments(side) if not any(each.text in c.text for c in self.claims[side]))
        arguments: list[ArgumentReply] = []
        length = length_of(rebuttal.text) if rebuttal else 0
        for argument in fresh:
            arguments.append(argument)
            length += length_of(f"{argument.text} {argument.check}")
            if len(arguments) >= LEAST_ARGUMENTS and length >= LENGTHS[self.request.lang].least:
                break
        return SpeechReply(rebuttal=rebuttal, arguments=arguments)

    def comment(self) -> CommentReply:
        sides = {side: self._say("comment", count=len(self.claims[side]), cited=self._cited(side)) for side in SIDES}
        unsourced = sum(len(self.claims[side]) - self._cited(side) for side in SIDES)
        return CommentReply(open=self._say("comment_open", count=unsourced), **sides)

    def ballot(self) -> BallotReply:
        """In proportion to the points with a located quote. Three votes cannot be halved, so a draw decides."""
        pros, cons = map(self._cited, SIDES)
        if pros == cons:
            votes = random.Random(f"{self.request.seed}/{self.request.role.name}").choice([1, 2])
        else:
            votes = round(VOTES * pros / (pros + cons))
        reason = self._say("ballot_drawn" if pros == cons else "ballot", pros=pros, cons=cons)
        return BallotReply(reason=reason, pros=votes, cons=VOTES - votes)

    def _arguments(self, side: str) -> Iterator[ArgumentReply]:
        longest = LENGTHS[self.request.lang].aim // LEAST_ARGUMENTS
        for point in {point.text: point for point in self._findings(side)}.values():
            if point.citations and length_of(point.text) <= longest:
                yield ArgumentReply(text=point.text, quotes=[self.meeting.dossier.quote(point.citations[0])])
        for line in self._say("aspects").split("\n"):
            aspect, check = line.split("|")
            yield ArgumentReply(text=self._say(f"assumed_{side}", aspect=aspect), check=check)

    def _findings(self, side: str) -> Iterator[Point]:
        """The motion is taken to favour the option that it names, or else the one that leads."""
        case, evaluation = self.meeting.case, self.meeting.evaluation
        if not case.has_documents:
            return
        topic = fold(self.meeting.brief.topic)
        named = [o.id for o in case.options if any(fold(name) in topic for name in (o.name, *o.aliases))]
        favoured = next(iter([*named, *(standing.option for standing in evaluation.standings)]), None)
        for cell in sorted(evaluation.cells, key=lambda c: (c.status == "met", c.option != favoured)):
            helps = (cell.status == "met") == (cell.option == favoured)
            if helps == (side == "pros"):
                names = {"option": case.name_of(cell.option), "requirement": case.name_of(cell.requirement)}
                shown = tr(self.request.lang, "report.aside", text=cell.shown) if cell.shown else ""
                yield Point(text=self._say(cell.status, shown=shown, **names), citations=cell.citations)

    def _target(self) -> Claim:
        """The other side's first argument of its own."""
        open_to_answer = [c for side in SIDES for c in self.claims[side] if c.id in self.context["targets"]]
        return min(open_to_answer, key=lambda claim: claim.answers is not None)

    def _cited(self, side: str) -> int:
        return sum(bool(claim.citations) for claim in self.claims[side])

    def _say(self, key: str, /, **values: object) -> str:
        return tr(self.request.lang, f"debate_offline.{key}", **values)
