"""The host opens, the sides speak round by round, the judge comments, and the voters cast sealed ballots."""

from functools import partial
from pathlib import Path
from typing import Any

from decision_arena.core.events import Answer, End, Question
from decision_arena.core.run import Run
from decision_arena.core.speaker import Prompt
from decision_arena.domain.ballots import (
    ROUNDS,
    SIDES,
    Ballot,
    Rules,
    Side,
    Tally,
    Voter,
    ballot_of,
    entitled,
    tally_of,
)
from decision_arena.domain.debate import Stance
from decision_arena.domain.text import fold, one_line
from decision_arena.errors import UsageError
from decision_arena.formats.debate.replies import (
    LENGTHS,
    AnswerReply,
    BallotReply,
    CommentReply,
    HostReply,
    SpeechReply,
    check_ballot,
    check_neutral,
    check_question,
    check_speech,
)
from decision_arena.formats.meeting import Meeting, remarks_of
from decision_arena.formats.replies import PointReply
from decision_arena.settings import Role
from decision_arena.wording import listed, tr

PROTOCOL = 1

_PROMPTS = Path(__file__).parent / "prompts"
_STANCES: dict[Side, Stance] = {"pros": "support", "cons": "oppose"}
_OTHER: dict[Side, Side] = {"pros": "cons", "cons": "pros"}
_GO_ON = ("next", "继续", "下一轮")


async def debate(run: Run) -> End:
    floor = Floor(run)
    await floor.host("welcome")
    for number, name in enumerate(ROUNDS[: floor.rules.rounds], 1):
        if number > 1 and not floor.goes_on(number, name):
            break
        await floor.round(name)
    floor.gate("comment")
    if "judge" in floor.roles:
        await floor.comment()
    floor.gate("vote")
    # People vote first, so that no model's ballot exists, even on disk, while a person could still be swayed by it.
    ballots = floor.people_vote()
    models = {voter.seat: partial(floor.model_votes, voter) for voter in floor.rules.voters if not voter.person}
    ballots += (await run.together(models)).values()
    ballots.sort(key=lambda ballot: floor.rules.voters.index(ballot.voter))
    floor.announce(run.note("tally", Tally, lambda: tally_of(ballots)))
    return floor.meeting.end()


class Floor:
    def __init__(self, run: Run) -> None:
        self.run, self.lang = run, run.start.lang
        self.meeting = Meeting(run, _PROMPTS)
        self.rules = Rules.model_validate(self.meeting.setup)
        self.roles = {role.name: role for role in map(Role.model_validate, run.start.team)}
        self._skipping = False

    def gate(self, key: str) -> None:
        self._skipping |= "skip" in self.run.gate(key).orders

    def goes_on(self, number: int, name: str) -> bool:
        """`skip` takes effect only here, between rounds, so that both sides have spoken equally often."""
        if not (self.rules.autonext or self._skipping):
            text = self._say("ask_next", number=number, name=self._say(f"round_{name}"))
            self.run.ask(f"next/{number}", Question(text=text, choices=["next"]), _read_next)
        self.gate(f"round/{number}")
        return not self._skipping

    async def host(self, task: str) -> None:
        role, stage = self.roles["host"], self._say(f"stage_{task}")
        prompt = self._prompt(task, role, rounds=[self._say(f"round_{name}") for name in ROUNDS[: self.rules.rounds]])
        reply = await self.run.say(
            task, role, prompt, returns=HostReply, stage=stage, check=lambda r: check_neutral(r.text, self.lang)
        )
        self.meeting.record(self.run, role, stage, self.meeting.prose.flagged(reply.text))

    async def round(self, name: str) -> None:
        questions: dict[str, list[str]] = {}
        if name == "cross_examination":
            asked = await self.run.together({side: partial(self._question, side) for side in SIDES})
            for seat, point in asked.items():
                remark = self.meeting.record(self.run, self.roles[seat], self._say("stage_question"), "", [point])
                questions[seat] = [remark.claims[0].id]
        elif name == "key_clash":
            await self.host("clash")
        for side in SIDES:
            self.gate(f"{name}/{side}")
            latest = [remark for remark in remarks_of(self.run) if remark.seat == _OTHER[side]][-1:]
            targets = questions.get(_OTHER[side]) or [claim.id for remark in latest for claim in remark.claims]
            await self._speech(name, side, targets)
        self.run.note(f"held/{name}", str, lambda: name)

    async def comment(self) -> None:
        role, stage = self.roles["judge"], self._say("stage_comment")

        def check(reply: CommentReply) -> None:
            check_neutral(f"{reply.pros} {reply.cons} {reply.open}", self.lang)

        prompt = self._prompt("comment", role)
        reply = await self.run.say("comment", role, prompt, returns=CommentReply, stage=stage, check=check)
        parts = {name: one_line(self.meeting.prose.flagged(text)) for name, text in reply.model_dump().items()}
        self.meeting.record(self.run, role, stage, self._say("comment", **parts))

    def people_vote(self) -> list[Ballot]:
        """In any order. A ballot never enters the transcript, which is the only way into a prompt or onto a screen."""
        cast: list[Ballot] = []
        waiting = [voter for voter in self.rules.voters if voter.person]

        def read(answer: Answer) -> Ballot:
            # At a terminal the question names whose turn it is.
            by = waiting[0].name if answer.by is None and answer.via == "terminal" else answer.by
            return ballot_of(answer.text, entitled(by, self.rules, cast))

        while waiting:
            text = self._say("ask_ballot", name=waiting[0].name)
            if len(waiting) > 1:
                text += "\n" + self._say("also_to_vote", names=listed(self.lang, [v.name for v in waiting[1:]]))
            question = Question(text=text, choices=["3-0", "2-1", "1-2", "0-3"], secret=len(waiting) > 1)
            cast.append(self.run.ask(f"ballot/{len(cast) + 1}", question, read))
            waiting.remove(self.run.note(f"voted/{len(cast)}", Voter, lambda: cast[-1].voter))
        return cast

    async def model_votes(self, voter: Voter, run: Run) -> Ballot:
        role = self.roles[voter.seat]
        reply = await run.say(
            f"ballot/{voter.seat}",
            role,
            self._prompt("ballot", role),
            returns=BallotReply,
            stage=self._say("stage_vote"),
            audience=[role.name],
            check=partial(check_ballot, lang=self.lang),
        )
        reason = one_line(self.meeting.prose.flagged(reply.reason))
        return Ballot(voter=voter, pros=reply.pros, cons=reply.cons, reason=reason)

    def announce(self, tally: Tally) -> None:
        lines = [
            self._say("ballot_line" if each.reason else "ballot_bare", name=each.voter.name, **each.model_dump())
            for each in tally.ballots
        ]
        lines.append(self._say(f"result_{tally.winner}", pros=tally.pros, cons=tally.cons))
        self.meeting.record(self.run, self.roles["host"], self._say("stage_tally"), "\n".join(lines))

    async def _question(self, side: Side, run: Run) -> PointReply:
        role, stage = self.roles[side], self._say("stage_question")
        targets = [claim.id for remark in remarks_of(run) if remark.seat == _OTHER[side] for claim in remark.claims]
        prompt = self._prompt("question", role, side=side, targets=targets)
        check = partial(check_question, targets=targets, lang=self.lang)
        reply = await run.say(f"cross/{side}", role, prompt, returns=AnswerReply, stage=stage, check=check)
        return PointReply(stance=_STANCES[side], **dict(reply))

    async def _speech(self, name: str, side: Side, targets: list[str]) -> None:
        role, stage = self.roles[side], self._say(f"round_{name}")
        prompt = self._prompt("speech", role, side=side, round=name, targets=targets, aim=LENGTHS[self.lang].aim)
        check = partial(check_speech, targets=targets, dossier=self.meeting.dossier, lang=self.lang)
        reply = await self.run.say(f"{name}/{side}", role, prompt, returns=SpeechReply, stage=stage, check=check)
        points = [PointReply(stance=_STANCES[side], **dict(reply.rebuttal))] if reply.rebuttal else []
        for argument in reply.arguments:
            check_by = self._say("check_by", how=argument.check.rstrip("。.")) if argument.check else ""
            points.append(PointReply(stance=_STANCES[side], text=argument.text + check_by, quotes=argument.quotes))
        self.meeting.record(self.run, role, stage, "", points)

    def _prompt(self, task: str, role: Role, **context: Any) -> Prompt:
        said = len(remarks_of(self.run))
        prompt = self.meeting.prompt(self.run, task, role, most=said, rules=self.rules, **context)
        if len(prompt.saw) < said and self.run.start.engine == "model":
            raise UsageError("debate.no_room", context=self.meeting.settings.context_tokens)
        return prompt

    def _say(self, key: str, /, **values: object) -> str:
        return tr(self.lang, f"debate.{key}", **values)


def _read_next(answer: Answer) -> None:
    if fold(answer.text) not in _GO_ON:
        raise UsageError("debate.not_next")
