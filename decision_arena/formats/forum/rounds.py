"""One round: statements in parallel, questions to named people, answers, open clash, and the moderator's summary."""

from dataclasses import dataclass, field
from functools import partial
from typing import Any

from decision_arena.core.run import Run, Shape
from decision_arena.documents.locate import Sources
from decision_arena.domain.bias import BiasFlag
from decision_arena.domain.document import Block, Citation, Document
from decision_arena.domain.forum import Move, Phase, Round
from decision_arena.domain.meeting import Remark
from decision_arena.formats.biases import bias_guide, located_biases
from decision_arena.formats.forum.replies import CheckReply, QuestionReply, SpeechReply, StandReply, SummaryReply
from decision_arena.formats.forum.room import Room
from decision_arena.formats.forum.tracker import claim_id
from decision_arena.formats.replies import Quote
from decision_arena.settings import Role
from decision_arena.wording import listed

MOST_POINTS = {"statement": 3, "answer": 1, "clash": 2, "devil": 2}
"""Further points are dropped, so that nobody wins by volume."""


@dataclass
class Sitting:
    room: Room
    run: Run
    number: int
    phase: Phase
    remarks: list[Remark] = field(default_factory=list)
    asked: dict[int, str] = field(default_factory=dict)
    """The addressee of each question, by the number of its remark."""
    moves: dict[str, Move] = field(default_factory=dict)

    async def hold(self) -> Round:
        await self._statements()
        opened = dict(self.room.positions)
        await self._questions()
        await self._answers()
        await self._clash()
        unsound = await self._technical_check() if self.room.setup.technical else []
        held = await self._summary(opened, unsound)
        self.room.tracker.close(held)
        return held

    async def _statements(self) -> None:
        room = self.room

        def check(name: str, reply: StandReply) -> None:
            side = room.agenda.sides.get(name) if self.number == 1 else None
            if room.position(reply.position) != side and side:
                raise ValueError(f"you open for position {side}")

        replies = await self.run.together(
            {
                name: partial(self._turn, "statement", role, StandReply, partial(check, name))
                for name, role in self._seats
            }
        )
        for name, reply in replies.items():
            self._take_stand(name, "statement", reply)

    async def _questions(self) -> None:
        room = self.room

        def check(name: str, reply: QuestionReply) -> None:
            room.speaker(reply.to, besides=name)

        replies = await self.run.together(
            {n: partial(self._turn, "question", role, QuestionReply, partial(check, n)) for n, role in self._seats}
        )
        for name, reply in replies.items():
            to = room.speaker(reply.to, besides=name)
            self.asked[self._record(room.roles[name], "question", SpeechReply(text=reply.text), to=to).number] = to

    async def _answers(self) -> None:
        put = {name: [r for r in self.remarks if self.asked.get(r.number) == name] for name, _ in self._seats}
        replies = await self.run.together(
            {n: partial(self._turn, "answer", r, SpeechReply, None, questions=put[n]) for n, r in self._seats if put[n]}
        )
        for name, reply in replies.items():
            askers = listed(self.room.lang, [question.speaker for question in put[name]])
            self._record(self.room.roles[name], "answer", reply, to=askers)

    async def _clash(self) -> None:
        """In turn, so that each can reply to the one before."""
        room = self.room
        if room.setup.devil:
            held = list(room.positions.values())
            leading = max(room.agenda.positions, key=held.count)
            challenge = await self._turn("devil", room.devil, SpeechReply, None, self.run, leading=leading)
            self._record(room.devil, "devil", challenge, position=leading)
        for name, role in self._seats:
            reply = await self._turn("clash", role, StandReply, lambda r: room.position(r.position), self.run)
            self._take_stand(name, "clash", reply)

    async def _technical_check(self) -> list[str]:
        room, eligible = self.room, self.room.tracker.eligible()
        reply = await self._turn("check", room.technical, CheckReply, None, self.run, eligible=eligible)
        unsound = {claim_id(ruling.id): ruling.reason for ruling in reply.unsound if claim_id(ruling.id) in eligible}
        lines = [reply.text, *(room.say("unsound", point=key, reason=reason) for key, reason in unsound.items())]
        self._record(room.technical, "check", SpeechReply(text="\n".join(lines)))
        return list(unsound)

    async def _summary(self, opened: dict[str, str], unsound: list[str]) -> Round:
        room, tracker = self.room, self.room.tracker
        shown = {"eligible": tracker.eligible(unsound), "bias_guide": bias_guide(room.lang)}
        reply = await self._turn("summary", room.moderator, SummaryReply, None, self.run, **shown)
        remark = self._record(room.moderator, "summary", SpeechReply(text=reply.text))

        def counted() -> Round:
            scores = tracker.scores(reply, self.asked, unsound)
            return Round(
                number=self.number,
                phase=self.phase,
                summary=room.meeting.prose.flagged(reply.text),
                last_remark=remark.number,
                opened=opened,
                positions=dict(room.positions),
                moves={name: self.moves.get(name, "hold") for name in room.personas},
                scores=[s.model_copy(update={"reason": room.meeting.prose.readable(s.reason)}) for s in scores],
                new_points=tracker.new_points(),
                biases=self._biases(reply) if room.setup.analysis else [],
            )

        return self.run.note(f"round/{self.number}", Round, counted)

    def _biases(self, reply: SummaryReply) -> list[BiasFlag]:
        """A passage belongs to whoever said it first: the next speaker may only be quoting it."""
        said = [remark for remark in self.remarks if remark.speaker in self.room.personas]
        sources = Sources([_as_document(remark) for remark in said])

        def locate(quote: Quote) -> Citation | None:
            for remark in said:
                if citation := sources.locate(quote.text, str(remark.number)):
                    return citation.model_copy(update={"file": remark.speaker})
            return None

        readable = self.room.meeting.prose.readable
        return [f.model_copy(update={"reason": readable(f.reason)}) for f in located_biases(reply.biases, locate)]

    @property
    def _seats(self) -> list[tuple[str, Role]]:
        """The first word, and so the last, passes round the table."""
        seats = list(self.room.roles.items())
        first = (self.number - 1) % len(seats)
        return seats[first:] + seats[:first]

    async def _turn(self, task: str, role: Role, returns: type[Shape], check: Any, run: Run, **context: Any) -> Shape:
        key, most = f"round/{self.number}/{task}/{role.name}", MOST_POINTS.get(task)
        return await self.room.turn(run, key, task, role, returns, check, sitting=self, most_points=most, **context)

    def _take_stand(self, name: str, task: str, reply: StandReply) -> None:
        room, position = self.room, self.room.position(reply.position)
        switches = room.positions.get(name, position) != position
        if switches:
            self.moves[name] = "switch"
        elif any(room.tracker.authors.get(claim_id(granted), name) != name for granted in reply.grants):
            self.moves.setdefault(name, "grant")
        room.positions[name] = position
        stand = room.say("switches" if switches else "stands", position=position)
        self._record(room.roles[name], task, reply, stand=stand)

    def _record(self, role: Role, task: str, reply: SpeechReply, **values: str) -> Remark:
        stage = self.room.say("in_round", number=self.number, step=self.room.say(f"step_{task}", **values))
        points = reply.points[: MOST_POINTS.get(task, 0)]
        self.remarks.append(self.room.record(self.run, role, stage, reply.text, points))
        return self.remarks[-1]


def _as_document(remark: Remark) -> Document:
    texts = [remark.text, *(claim.text for claim in remark.claims)]
    blocks = [Block(locator=str(remark.number), text=text) for text in texts]
    return Document(file=str(remark.number), sha256="", blocks=blocks)
