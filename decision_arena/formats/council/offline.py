"""The council played by rule: stock members, who argue from the case file where there is one."""

from collections.abc import Callable, Iterator

from pydantic import BaseModel

from decision_arena.core.speaker import Request
from decision_arena.domain.case import Point
from decision_arena.domain.council import MOST_MEMBERS
from decision_arena.domain.debate import Stance
from decision_arena.domain.text import fold
from decision_arena.formats.council import replies
from decision_arena.formats.council.floor import Cue
from decision_arena.formats.council.room import Member, Room
from decision_arena.formats.meeting import RuleSpeaker
from decision_arena.wording import listed

_STOCK = ("speed", "safety", "thrift", "heir", "ease", "fairness", "freedom", "neighbour")
_OUTSIDERS = ("heir", "neighbour")
_FIELDS = ("name", "title", "value", "concern", "manner", "catchphrase", "lens")
_SEATED, _MOST_OPTIONS = 4, 3


def speaker() -> RuleSpeaker:
    def turn(task: str) -> Callable[[Request], BaseModel]:
        return lambda request: getattr(_Player(request), task)()

    return RuleSpeaker({t: turn(t) for t in ("roster", "recruit", "speech", "picks", "notes", "more", "summary")})


class _Player:
    def __init__(self, request: Request) -> None:
        self.context = request.prompt.context
        self.room: Room = self.context["room"]
        self.case, self.evaluation = self.room.meeting.case, self.room.meeting.evaluation
        contenders = [s.option for s in self.evaluation.standings if s.status != "disqualified"][:_MOST_OPTIONS]
        # In the case file's order, since the ranking would be a verdict.
        options = [o for o in self.case.options if o.id in contenders and len(self.case.options) > 1]
        self.options = {f"path{number}": option for number, option in enumerate(options, 1)}
        self.speakers = [member for member in self.room.present if member.claims]

    def roster(self) -> replies.RosterReply:
        room = self.room
        paths = [self._say("path_option", name=option.name) for option in self.options.values()]
        stock = ["clarify"] if paths else ["restart", "clarify"] if self.case.options[1:] else ["go", "pilot", "hold"]
        paths += [self._say(f"path_{name}") for name in stock]
        if wish := self.context["wish"]:
            cards = [replies.CardReply(path=m.path, **m.card.model_dump()) for m in room.members]
            is_full = len(cards) >= MOST_MEMBERS
            cards += [] if is_full else [self._newcomer(wish)]
            remark = self._say("full" if is_full else "revised")
        else:
            kinds = [*_STOCK[: min(room.setup.cap, _SEATED) - 1], _OUTSIDERS[0]]
            cards, remark = [self._card(kind, seat, paths) for seat, kind in enumerate(kinds)], self._say("stock")
        return replies.RosterReply(
            restated=self._say("restated", topic=room.meeting.brief.topic),
            tensions=[
                self._say("tension", one=one.value, other=other.value)
                for one, other in zip(cards[::2], cards[1::2], strict=False)
            ],
            paths=paths,
            members=cards,
            remark=remark,
        )

    def recruit(self) -> replies.CardReply:
        return self._newcomer(self.context["wish"])

    def speech(self) -> replies.SpeechReply:
        cue: Cue = self.context["cue"]
        card, path = cue.member.card, self.room.paths[cue.member.path]
        said = {held.claim.text for held in self.room.claims.values()}
        grounds = list(self._grounds(cue.member))
        fresh = [point for point in grounds if point.text not in said] or grounds
        points = fresh[: 1 if cue.target else 2]
        if cue.target:
            values = {"other": cue.target.member.name, "theirs": cue.target.member.card.value, "mine": card.value}
            points.insert(0, replies.MoveReply(text=self._say("answer", **values, lens=card.lens), move="qualify"))
            points[0].answers = cue.target.claim.id
        heeded = [self._say("heeded", text=text) for text in (self.room.settled + self.room.instructions)[-1:]]
        text = " ".join([self._say("speech", catchphrase=card.catchphrase, value=card.value, path=path), *heeded])
        main = self._say("main", path=path, concern=card.concern)
        return replies.SpeechReply(text=text, points=points, path=cue.member.path, main_point=main)

    def picks(self) -> replies.PicksReply:
        picks = []
        for member in sorted(self.room.present, key=lambda member: len(member.said))[:2]:
            others = [other for other in self.room.members if other is not member and other.claims]
            rival = min(others, key=lambda o: (o.dropped, o.path == member.path, o not in self._after(member)))
            picks.append(replies.PickReply(member=member.name, claim=rival.claims[-1].id))
        values = [member.card.value for member in self.room.present]
        return replies.PicksReply(picks=picks, contrast=self._say("contrast", one=values[0], other=values[-1]))

    def notes(self) -> replies.NotesReply:
        room = self.room
        values = list(dict.fromkeys(member.card.value for member in room.present))[:4]
        calls = [replies.CallReply(question=self._say("call"), options=values)] if values[1:] else []
        camps = {text: [m.name for m in self.speakers if m.path == path] for path, text in room.paths.items()}
        shared = [self._say("together", names=listed(room.lang, c), path=path) for path, c in camps.items() if c[1:]]
        unseated = [self._stock(kind)["value"] for kind in self._unseated()] or [self._say("angle")]
        return replies.NotesReply(
            friction=[self._say("clash", **self._sides(one, other)) for one, other in self._rivals()],
            convergence=shared[:3],
            open_questions=[unknown.text for unknown in self.evaluation.unknowns if unknown.option][:3],
            calls=calls if room.round == 1 else [],
            elsewhere=unseated[(room.round - 1) % len(unseated)],
        )

    def more(self) -> replies.ExplanationReply:
        lines = [
            self._say("more_member", name=m.name, value=m.card.value, path=self.room.paths[m.path], lens=m.card.lens)
            for m in self.room.present
        ]
        return replies.ExplanationReply(text="\n".join([self._say("more"), *lines]))

    def summary(self) -> replies.SummaryReply:
        room = self.room
        disagreements = [
            replies.DisagreementReply(
                question=self._say("question", **self._sides(one, other)),
                sides=[self._best(one), self._best(other)],
                breaker=self._say("breaker", one=one.card.value, other=other.card.value),
            )
            for one, other in self._rivals()
        ]
        spoke = [member for member in room.members if member.claims]
        flags = [replies.FindingReply(text=member.card.concern, claims=[self._best(member)]) for member in spoke]
        paths = [replies.PathReply(path=path, risks=self._risks(path)) for path in room.paths]
        return replies.SummaryReply(
            consensus=self._consensus(),
            disagreements=disagreements,
            insights=self._insights(),
            paths=paths,
            flags=flags,
        )

    def _consensus(self) -> list[replies.FindingReply]:
        if self._rivals() or len(self.speakers) < 2:
            return []
        text = self._say("all_hold", path=self.room.paths[self.speakers[0].path])
        return [replies.FindingReply(text=text, claims=[self._best(member) for member in self.speakers])]

    def _insights(self) -> list[replies.FindingReply]:
        claims, found = self.room.claims, {}
        for member, claim in claims.values():
            if claim.answers:
                one, other = sorted([member.card.value, claims[claim.answers].member.card.value])
                found[self._say("insight", one=one, other=other)] = [claim.answers, claim.id]
        return [replies.FindingReply(text=text, claims=ids) for text, ids in list(found.items())[:2]]

    def _grounds(self, member: Member) -> Iterator[replies.MoveReply]:
        """What the case file holds for the member's path, each member from another place in it; then their concern."""
        option, found = self.options.get(member.path), list[replies.MoveReply]()
        for cell in self.evaluation.cells:
            is_own = option is not None and cell.option == option.id
            is_out = self.evaluation.status_of(cell.option) == "disqualified"
            if (cell.status == "met") == is_own and cell.citations and not (is_out and self.options):
                names = {"option": self.case.name_of(cell.option), "name": self.case.name_of(cell.requirement)}
                text = self._say(f"cell_{cell.status}", **names, working=cell.shown or cell.working)
                found.append(self._point(Point(text=text, citations=cell.citations), "support" if is_own else "oppose"))
        if member.path == list(self.room.paths)[-1]:  # the most cautious
            found += [self._point(unknown, "neutral") for unknown in self.evaluation.unknowns if unknown.option]
            found += [self._point(Point(text=flip.text), "neutral") for flip in self.evaluation.flips[:1]]
        found += [
            self._point(Point(text=self._say("limit", text=each.text), citations=each.citations), "neutral")
            for each in self.case.requirements
            if each.hard and not found
        ]
        turn = self.room.members.index(member) % max(len(found), 1)
        found = found[turn:] + found[:turn]
        yield from found[:1]
        yield self._point(Point(text=member.card.concern), "neutral")
        yield from found[1:]
        yield self._point(Point(text=self._say("lens", lens=member.card.lens)), "neutral")

    def _point(self, point: Point, stance: Stance) -> replies.MoveReply:
        quotes = [self.room.meeting.dossier.quote(citation) for citation in point.citations[:2]]
        return replies.MoveReply(text=point.text, stance=stance, quotes=quotes)

    def _risks(self, path: str) -> list[str]:
        option = self.options.get(path)
        unknowns = [unknown.text for unknown in self.evaluation.unknowns if option and unknown.option == option.id]
        doubters = [member for member in self.speakers if member.path != path] or self.room.present
        return [*unknowns[:2], self._say("risk", name=doubters[0].name, value=doubters[0].card.value)]

    def _best(self, member: Member) -> str:
        own = [held.claim for held in self.room.claims.values() if held.member is member]
        return max(own, key=lambda claim: (not claim.echoes, bool(claim.citations))).id

    def _after(self, member: Member) -> list[Member]:
        return self.room.members[self.room.members.index(member) :]

    def _rivals(self) -> list[tuple[Member, Member]]:
        """One speaker for the first path held, against one for each other."""
        paths = [member.path for member in self.speakers]
        leads = [self.speakers[paths.index(path)] for path in dict.fromkeys(paths)]
        return [(leads[0], other) for other in leads[1:]]

    def _sides(self, one: Member, other: Member) -> dict[str, str]:
        paths = self.room.paths
        return {"one": one.name, "other": other.name, "path": paths[one.path], "rival": paths[other.path]}

    def _unseated(self) -> list[str]:
        names = {fold(member.name) for member in self.room.members}
        return [kind for kind in _STOCK if fold(self._stock(kind)["name"]) not in names]

    def _newcomer(self, wish: str) -> replies.CardReply:
        room, unseated = self.room, self._unseated()
        seat, paths = len(room.members), list(room.paths.values())
        if unseated and not wish:
            return self._card(unseated[0], seat, paths)
        names = (self._say("guest_name", number=number) for number in range(1, seat + 2))
        name = next(name for name in names if all(member.name != name for member in room.members))
        return self._card("guest", seat, paths, guest=name, wish=wish or self._say("angle"))

    def _card(self, kind: str, seat: int, paths: list[str], **blanks: str) -> replies.CardReply:
        fields, path = self._stock(kind, **blanks), seat % len(paths)
        stance, friction = self._say("stance", path=paths[path]), self._say("friction", value=fields["value"])
        extra = {"stance": stance, "friction": friction, "path": f"path{path + 1}", "outsider": kind in _OUTSIDERS}
        return replies.CardReply.model_validate(fields | extra)

    def _stock(self, kind: str, **blanks: str) -> dict[str, str]:
        return dict(zip(_FIELDS, self._say(f"card_{kind}", **blanks).split("\n"), strict=True))

    def _say(self, key: str, /, **values: object) -> str:
        return self.room.say(f"offline_{key}", **values)
