"""Stages 2 to 4: advocacy and inquiry beside the advisors' blind round, then the advisors answering each other."""

import random
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Literal, NamedTuple

from decision_arena.analysis.echo import has_stalled
from decision_arena.core.run import Run
from decision_arena.domain.case import CaseFile, Option
from decision_arena.errors import VoiceLostError
from decision_arena.formats.biases import bias_catalogue
from decision_arena.formats.decision.extraction import material
from decision_arena.formats.decision.floor import Floor, answering, speeches_of
from decision_arena.formats.decision.replies import ScoresReply, SpeechReply
from decision_arena.formats.decision.table import NOTHING, Table
from decision_arena.settings import Role

ADVOCACY, INQUIRY = 2, 3
"""The numbers of those speeches. The statement is 1."""


class Contribution(NamedTuple):
    speech: SpeechReply
    scores: dict[str, ScoresReply]


@dataclass
class Debate:
    floor: Floor
    rounds: int = 0
    stopped: Literal["completed", "converged", "skipped"] = "completed"
    absent: list[int] = field(default_factory=list)
    """Advisors by their place in the team."""
    scores: dict[str, list[ScoresReply]] = field(default_factory=dict)
    _new_points: list[int] = field(default_factory=list)

    async def open(self, run: Run) -> None:
        run.watcher.stage("advocacy")
        await self._round(run, beside=self._proposal_and_inquiry)

    async def carry_on(self, run: Run) -> bool:
        """Holds one more round, unless the debate is over."""
        settings = self.floor.table.settings
        if self.rounds >= settings.debate_rounds:
            return False
        if has_stalled(self._new_points, settings.convergence_stall_rounds):
            self.stopped = "converged"
        elif "skip" in run.gate(f"round/{self.rounds + 1}").orders:
            self.stopped = "skipped"
        else:
            run.watcher.stage("advisors")
            await self._round(run)
        return self.stopped == "completed"

    async def _proposal_and_inquiry(self, run: Run) -> None:
        advocate, opponent = self.floor.table.role("advocate"), self.floor.table.role("opponent")
        prompt = self.floor.prompt(run, "advocacy", advocate)
        check = answering(run, required=False)
        reply = await run.say("advocacy", advocate, prompt, returns=SpeechReply, stage="advocacy", check=check)
        self.floor.record(run, ADVOCACY, "advocacy", advocate, reply)
        run.watcher.stage("inquiry")
        prompt = self.floor.prompt(run, "inquiry", opponent, biases=bias_catalogue(run.start.lang))
        check = answering(run, required=True)
        reply = await run.say("inquiry", opponent, prompt, returns=SpeechReply, stage="inquiry", check=check)
        self.floor.record(run, INQUIRY, "inquiry", opponent, reply)

    async def _round(self, run: Run, beside: Callable[[Run], Awaitable[None]] | None = None) -> None:
        self.rounds += 1
        advisors, absence = self.floor.table.advisors, f"absent/{self.rounds}"
        if run.journal.get(absence):
            self.absent = run.note(absence, list[int], list)
        seats = run.note(f"order/{self.rounds}", list[int], lambda: _shuffled(len(advisors), run.seed + self.rounds))
        seats = [seat for seat in seats if seat not in self.absent]
        branches: dict[str, Callable[[Run], Awaitable[Contribution | VoiceLostError | None]]] = {}
        branches |= {"proposal": beside} if beside else {}
        branches |= {str(seat): partial(self._advise, seat, advisors[seat]) for seat in seats}
        results = await run.together(branches)
        lost = {seat: result for seat in seats if isinstance(result := results[str(seat)], VoiceLostError)}
        if lost:
            # Without a majority nothing is recorded, so that resuming asks them again.
            if (len(seats) - len(lost)) * 2 <= len(advisors):
                raise next(iter(lost.values()))
            self.absent = run.note(absence, list[int], lambda: sorted([*self.absent, *lost]))
        self._new_points.append(0)
        for seat in seats:
            if isinstance(said := results[str(seat)], Contribution):
                number = speeches_of(run)[-1].number + 1
                speech = self.floor.record(run, number, "advisors", advisors[seat], said.speech, self.rounds)
                self._new_points[-1] += sum(claim.echoes is None for claim in speech.claims)
                for option, scores in said.scores.items():
                    self.scores.setdefault(option, []).append(scores)

    async def _advise(self, seat: int, role: Role, run: Run) -> Contribution | VoiceLostError:
        key, title = f"advisor/{self.rounds}/{seat}", role.title(self.floor.table.lang)
        own = [speech.number for speech in speeches_of(run) if speech.speaker == title]
        prompt = self.floor.prompt(run, "advice", role, round=self.rounds, own=own)
        check = answering(run, required=False)
        calls: dict[str, Callable[[Run], Awaitable[SpeechReply | ScoresReply]]] = {
            "": lambda fork: fork.say(key, role, prompt, returns=SpeechReply, stage="advisors", check=check)
        }
        table, case = self.floor.table, self.floor.case
        calls |= {o.id: partial(score, table, case, f"{key}/{o.id}", role, o) for o in self._to_score()}
        try:
            replies = await run.together(calls)
        except VoiceLostError as error:
            return error
        speech = replies[""]
        assert isinstance(speech, SpeechReply)
        return Contribution(speech, {o: reply for o, reply in replies.items() if isinstance(reply, ScoresReply)})

    def _to_score(self) -> list[Option]:
        case, evaluation = self.floor.case, self.floor.evaluation
        field = [option for option in case.options if evaluation.status_of(option.id) != "disqualified"]
        if self.rounds > 1 or case.award is None or not case.award.assumed or len(field) < 2:
            return []
        return [option for option in field if not all(case.standing(option.id, m.id) for m in case.measures)]


async def score(table: Table, case: CaseFile, key: str, role: Role, option: Option, run: Run) -> ScoresReply:
    room = table.room(table.prompt("scores", role, NOTHING, case=case, option=option))
    lines = material(table, case, option, room)
    own_first = sorted((line.place for line in lines), key=lambda place: place[0] not in option.files)
    fits = sum(line.tokens for line in lines) <= room
    excerpt = table.dossier.excerpt(lines) if fits else table.dossier.best(own_first, room)

    def check(reply: ScoresReply) -> None:
        if missing := {measure.id for measure in case.measures} - {score.subject for score in reply.scores}:
            raise ValueError(f"give a score for {', '.join(sorted(missing))} too")

    prompt = table.prompt("scores", role, excerpt, case=case, option=option)
    return await run.say(key, role, prompt, returns=ScoresReply, stage="advisors", check=check)


def _shuffled(count: int, seed: int) -> list[int]:
    return random.Random(seed).sample(range(count), count)
