"""The forum played by rule: personas argue from the case file and their own files, until those run out."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from pydantic import BaseModel

from decision_arena.core.speaker import Request
from decision_arena.domain.debate import Claim, Stance
from decision_arena.domain.document import Citation, cite
from decision_arena.domain.evaluation import Cell
from decision_arena.domain.meeting import Remark
from decision_arena.domain.text import fold
from decision_arena.formats.biases import BiasReply
from decision_arena.formats.forum import replies
from decision_arena.formats.forum.room import Room
from decision_arena.formats.forum.tracker import camps
from decision_arena.formats.meeting import RuleSpeaker
from decision_arena.formats.replies import PointReply, Quote
from decision_arena.wording import listed, tr

EXAMPLE_STAKES = {"discount": 0.9, "outside": 0, "win": 4, "compromise": 1, "concede": 0, "deadlock": -2}
"""Hawk and dove, the same for everyone. The report calls them examples."""
_TASKS = ("agenda", "statement", "question", "answer", "clash", "devil", "check", "summary", "ballot", "closing")
_MOST_BLOCKS, _QUOTE_LENGTH, _MOST_ITEMS = 300, 200, 3


def offline_speaker() -> RuleSpeaker:
    return RuleSpeaker({task: partial(_reply, task) for task in (*_TASKS, "estimates")})


def _reply(task: str, request: Request) -> BaseModel:
    reply: BaseModel = getattr(Voice(request), task)()
    return reply


class Voice:
    def __init__(self, request: Request) -> None:
        self.context: Any = request.prompt.context
        self.room: Room = self.context["room"]
        self.name: str = self.context["role"]
        self.remarks: list[Remark] = self.context["remarks"]
        self.case, self.evaluation = self.room.meeting.case, self.room.meeting.evaluation
        ranked = [standing.option for standing in self.evaluation.standings] if len(self.case.options) > 1 else []
        letters = "AB" if self.room.setup.mode == "adversarial" else "ABCDE"
        self.waits = bool(ranked) and self.evaluation.verdict != "adopt" and not self.evaluation.judgement
        """The documents allow no choice, so making none is the last position."""
        self.options = dict(zip(letters[: len(letters) - self.waits], ranked, strict=False))

    def agenda(self) -> replies.AgendaReply:
        positions = [self._say("choose", option=self.case.name_of(option)) for option in self.options.values()]
        positions += [self._say(f"choose_{self.evaluation.verdict}")] if self.waits else []
        positions = positions or [self._say("yes"), self._say("no")]
        seats = [replies.SeatReply(speaker=name, position=self._side(name)) for name in self.room.personas]
        names = listed(self.room.lang, list(self.room.personas))
        text = self._say("agenda", topic=self.room.meeting.brief.topic, names=names)
        return replies.AgendaReply(text=text, positions=positions, seats=seats)

    def statement(self) -> replies.StandReply:
        position, said = self._position(), self._said(self.name)
        points = [point for point in self._case_for(position) if self._is_new(point, said)][:1]
        points += [point for point in self._views(position) if self._is_new(point, said)][: 2 - len(points)]
        lead = self._say("stand" if points else "stand_again", position=self.room.agenda.positions[position])
        return replies.StandReply(text=self._speech(lead, points), points=points, position=position)

    def question(self) -> replies.QuestionReply:
        others = [name for name in self.room.personas if name != self.name]
        others = [name for name in others if self.room.positions[name] != self.room.positions[self.name]] or others
        to = others[self.context["sitting"].number % len(others)]
        claims = [
            claim for remark in self.context["sitting"].remarks if remark.speaker == to for claim in remark.claims
        ]
        text = self._say("ask", point=claims[0].text) if claims else self._say("ask_more")
        return replies.QuestionReply(to=to, text=text)

    def answer(self) -> replies.SpeechReply:
        own = [c for remark in self.context["sitting"].remarks if remark.speaker == self.name for c in remark.claims]
        found = next(iter(own[0].citations), self._nearest(own[0].text)) if own else None
        if not found:
            return replies.SpeechReply(text=self._say("no_evidence" if own else "nothing_new"))
        return replies.SpeechReply(text=self._say("evidence", quote=found.quote[:_QUOTE_LENGTH]))

    def clash(self) -> replies.StandReply:
        position, said = self.room.positions[self.name], self._said(self.name)
        rivals = [name for name, held in self.room.positions.items() if held != position]
        points = [p for rival in rivals for p in self._against(rival) if self._is_new(p, said)][:1]
        mine = {claim.id for claim in said}
        hits = [c.id for r in self.context["sitting"].remarks for c in r.claims if c.answers in mine and c.citations]
        if hits and (settled := self._settled()) and settled != position:
            text = self._speech(
                self._say("granted"), [self._say("stand", position=self.room.agenda.positions[settled])]
            )
            return replies.StandReply(text=text, position=settled, grants=hits)
        lead = self._say("granted" if hits else "object" if points else "nothing_new")
        return replies.StandReply(text=self._speech(lead, points), points=points, position=position, grants=hits)

    def devil(self) -> replies.SpeechReply:
        leading, said = self.context["leading"], self._said(self.name)
        doubts = [self._point(unknown.text, "oppose", unknown.citations) for unknown in self.evaluation.unknowns]
        doubts += [self._point(flip.text, "oppose") for flip in self.evaluation.flips] if self.options else []
        doubts += [self._point(self._say("what_if", position=self.room.agenda.positions[leading]), "oppose")]
        points = [point for point in doubts if self._is_new(point, said)][:1]
        return replies.SpeechReply(text=self._speech("" if points else self._say("nothing_new"), points), points=points)

    def check(self) -> replies.CheckReply:
        claims = self.context["eligible"].values()
        text = self._say("checked", count=len(claims), quoted=sum(bool(claim.citations) for claim in claims))
        bare = [c.id for c in claims if c.unchecked and not c.citations and c.stance == "support"]
        return replies.CheckReply(
            text=text, unsound=[replies.RulingReply(id=c, reason=self._say("bare")) for c in bare]
        )

    def summary(self) -> replies.SummaryReply:
        eligible: dict[str, Claim] = self.context["eligible"]
        won = [key for key, claim in eligible.items() if claim.answers and claim.citations]
        return replies.SummaryReply(
            text=self._say("summary", count=self.room.tracker.new_points(), stands=self._stands()),
            valid=list(eligible),
            rebuttals=[replies.RulingReply(id=key, reason=self._say("quoted")) for key in won],
            biases=list(self._cues(list(eligible.values()))),
        )

    def ballot(self) -> replies.BallotReply:
        position = self._settled() or self.room.positions[self.name]
        lead = self._say("stand", position=self.room.agenda.positions[position])
        reasons = [*self._case_for(position), *self._views(position)]
        return replies.BallotReply(position=position, text=self._speech(lead, reasons[:1]))

    def closing(self) -> replies.ClosingReply:
        sides, owner = camps(self.room.positions), tr(self.room.lang, "case.owner_reviewer")
        unknowns = [unknown for unknown in self.evaluation.unknowns if unknown.blocking and self.options][:_MOST_ITEMS]
        actions = [replies.ActionReply(task=self._say("find_out", text=u.text), owner=u.owner) for u in unknowns]
        reasons = [reason.text for reason in self.evaluation.reasons[:_MOST_ITEMS]]
        return replies.ClosingReply(
            text=self._speech(self._say("closing"), reasons) if self._settled() else self._say("closing_no_case"),
            agreed=[] if len(sides) > 1 else [self._stands()],
            disputed=[self._stands()] if len(sides) > 1 else [],
            open_questions=[unknown.text for unknown in unknowns],
            weighings=[self._weighing(position, sides) for position in self.room.agenda.positions],
            actions=[*actions, replies.ActionReply(task=self._say("review"), owner=owner)],
        )

    def estimates(self) -> replies.EstimatesReply:
        """Staying as things are counts as the safe course, and so does choosing among offers."""
        speakers = []
        for name, letter in self.room.positions.items():
            values = {"position": self.room.agenda.positions[letter], "view": self.room.personas[name].views[0]}
            wordings = {key: self._say(key, **values) for key in ("as_gain", "as_loss")}
            risky = letter == "A" and not self.options
            nudge = "commitment" if risky else "order"
            how = tr(self.room.lang, f"analysis.advice_{nudge}", option=values["position"])
            chosen = {"speaker": name, "risky": risky, "nudge": nudge, "how": how}
            speakers.append(replies.EstimateReply.model_validate(chosen | wordings | EXAMPLE_STAKES))
        return replies.EstimatesReply(speakers=speakers)

    def _side(self, name: str) -> str:
        """Rules cannot tell what a persona would think, so the positions are dealt round the table."""
        return "ABCDE"[list(self.room.personas).index(name) % max(len(self.options) + self.waits, 2)]

    def _settled(self) -> str | None:
        """Everyone comes round to what the documents settle."""
        if self.waits:
            return "ABCDE"[len(self.options)]
        if self.options:
            return next((letter for letter, option in self.options.items() if option == self.evaluation.choice), None)
        return {"adopt": "A", "reject": "B"}.get(self.evaluation.verdict)

    def _position(self) -> str:
        sitting = self.context["sitting"]
        settled = self._settled() if sitting.phase == "closing" and sitting.number > 1 else None
        return settled or self.room.positions.get(self.name) or self._side(self.name)

    def _cells(self, position: str, status: str) -> Iterator[PointReply]:
        cells = [c for c in self.evaluation.cells if c.option == self.options.get(position) and c.status == status]
        held_up = {unknown.subject for unknown in self.evaluation.unknowns if unknown.blocking}
        decisive = {requirement.id for requirement in self.case.requirements if requirement.subject in held_up}
        cells = [cell for cell in cells if status != "unknown" or cell.requirement in decisive]
        concerns = _grams(self.room.personas[self.name].text) if self.name in self.room.personas else set()
        for cell in sorted(cells, key=lambda c: -len(concerns & _grams(self.case.name_of(c.requirement)))):
            yield self._point(self._finding(cell), "support" if status == "met" else "oppose", cell.citations)

    def _case_for(self, position: str) -> Iterator[PointReply]:
        if position == self._settled():
            yield from (self._point(reason.text, "support", reason.citations) for reason in self.evaluation.reasons[:1])
        yield from self._cells(position, "met")

    def _views(self, position: str) -> Iterator[PointReply]:
        stance: Stance = "oppose" if position == "B" and not self.options else "support"
        return (self._point(view, stance) for view in self.room.personas[self.name].views)

    def _against(self, rival: str) -> Iterator[PointReply]:
        answered = {claim.answers for remark in self.remarks for claim in remark.claims}
        for target in [claim.id for claim in self._said(rival) if claim.id not in answered][:1]:
            position = self.room.positions[rival]
            for point in (
                *self._cells(position, "not_met"),
                *self._cells(position, "unknown"),
                *self._behind(position),
            ):
                yield point.model_copy(update={"answers": target})

    def _behind(self, position: str) -> Iterator[PointReply]:
        for each in self.evaluation.standings:
            is_beaten = each.status == "eligible" and (each.rank or 1) > 1
            if each.option == self.options.get(position) and is_beaten and each.reason:
                text = self._say("behind", option=self.case.name_of(each.option), reason=each.reason.text)
                yield self._point(text, "oppose", each.reason.citations)

    def _weighing(self, position: str, sides: dict[str, list[str]]) -> replies.WeighingReply:
        pros = [point.text for point in self._cells(position, "met")]
        cons = [point.text for status in ("not_met", "unknown") for point in self._cells(position, status)]
        cons += [point.text for point in self._behind(position)]
        if not self.options:
            pros = [claim.text for name in sides.get(position, []) for claim in self._said(name)]
            cons = [c.text for other in sides if other != position for n in sides[other] for c in self._said(n)]
        return replies.WeighingReply(position=position, pros=pros[:_MOST_ITEMS], cons=cons[:_MOST_ITEMS])

    def _nearest(self, text: str) -> Citation | None:
        """The line of the material that has most words in common with a text."""
        wanted = _grams(text)
        places = [(d, at) for d in self.room.meeting.dossier.documents for at in range(len(d.blocks))[:_MOST_BLOCKS]]
        shared = [len(wanted & _grams(document.blocks[at].text[:_QUOTE_LENGTH])) for document, at in places[1:]]
        return cite(*places[1 + shared.index(max(shared))]) if max(shared, default=0) >= 2 else None

    def _cues(self, claims: Sequence[Claim]) -> Iterator[BiasReply]:
        for bias in ("sunk_cost", "herding", "status_quo", "overconfidence"):
            for claim in claims:
                if cue := re.search(self._say(f"cue_{bias}"), claim.text, re.IGNORECASE):
                    yield BiasReply(bias=bias, quote=Quote(text=claim.text), reason=self._say("cue", words=cue[0]))

    def _stands(self) -> str:
        stands = [
            self._say("camp", names=listed(self.room.lang, names), position=self.room.agenda.positions[position])
            for position, names in camps(self.room.positions).items()
        ]
        return self._speech("", stands)

    def _finding(self, cell: Cell) -> str:
        names = {"option": self.case.name_of(cell.option), "name": self.case.name_of(cell.requirement)}
        return tr(self.room.lang, f"offline.finding_{cell.status}", working=cell.working, **names)

    def _said(self, name: str) -> list[Claim]:
        return [claim for remark in self.remarks if remark.speaker == name for claim in remark.claims]

    def _is_new(self, point: PointReply, said: Sequence[Claim]) -> bool:
        return self.room.meeting.prose.readable(point.text) not in {claim.text for claim in said}

    def _point(self, text: str, stance: Stance, citations: Sequence[Citation] = ()) -> PointReply:
        return PointReply(text=text, stance=stance, quotes=[self.room.meeting.dossier.quote(c) for c in citations[:2]])

    def _speech(self, lead: str, points: Sequence[PointReply | str]) -> str:
        sentences = [lead, *(point if isinstance(point, str) else point.text for point in points)]
        return ("" if self.room.lang == "zh" else " ").join(filter(None, sentences))

    def _say(self, key: str, /, **values: object) -> str:
        return tr(self.room.lang, f"forum_offline.{key}", **values)


def _grams(text: str) -> set[str]:
    """Pairs of Chinese characters, and words long enough to carry a subject."""
    return {*re.findall(r"(?=([\u4e00-\u9fff]{2}))", fold(text)), *re.findall(r"[a-z]{5,}", text.casefold())}
