"""The match itself: the stages in order, one speaker at a time, each stage scored as it ends."""

from collections.abc import Iterator
from functools import partial
from itertools import groupby
from typing import Any

from decision_arena.domain.tournament import FREE_DEBATE, OTHER, Kind, Marks, Stage
from decision_arena.formats.tournament.hall import Hall
from decision_arena.formats.tournament.replies import Score, Spoken

LEAST_SECONDS = 5
"""With less on the clock, no further turn begins."""


class Bout:
    """One stage or, in free debate, the two sides' stages, whose turns alternate on separate clocks."""

    def __init__(self, hall: Hall, stages: list[Stage]) -> None:
        self.hall, self.stages = hall, stages
        self.left = {stage.side: stage.seconds for stage in stages}
        self.has_rested = False

    async def play(self) -> list[Marks]:
        hall, first = self.hall, self.stages[0]
        title = first.title(hall.meeting.lang) if len(self.stages) == 1 else hall.words("part_free_debate")
        hall.begin(first.id, title, self.left)
        is_whole = await self._speak_through()
        marks = []
        for stage in self.stages:
            scores, used = await self._judge(stage) if is_whole else [], stage.seconds - self.left[stage.side]
            entry = partial(Marks, match=hall.match, stage=stage, scores=scores, seconds=used)
            marks.append(hall.run.note(f"marks/{hall.match}/{stage.id}", Marks, entry))
        return marks

    async def _speak_through(self) -> bool:
        """False if it was skipped. Orders are heeded before the first turn, and after every one."""
        if self.hall.is_skipped(self.stages[0].id):
            return False
        for stage, turn, kind in self._turns():
            await self._speak(stage, turn, kind)
            if self.hall.is_skipped(f"{stage.id}/{turn}/{kind}"):
                return False
        return True

    def _is_capped(self, stage: Stage) -> bool:
        """Once it is over: the side had time and the will to go on, and no turn left."""
        has_turns = bool(stage.answerers) or stage.part == FREE_DEBATE
        return has_turns and not self.has_rested and self.left[stage.side] >= LEAST_SECONDS

    def _turns(self) -> Iterator[tuple[Stage, int, Kind]]:
        """Lazy, since each turn changes the clocks."""
        for turn in range(max(stage.turns for stage in self.stages)):
            for stage in self.stages:
                if turn >= stage.turns or self.has_rested or self.left[stage.side] < LEAST_SECONDS:
                    continue
                if stage.answerers:
                    yield stage, turn, "question"
                    yield stage, turn, "answer"
                else:
                    yield stage, turn, "speech"

    async def _speak(self, stage: Stage, turn: int, kind: Kind) -> None:
        hall, side = self.hall, stage.side
        owner = f"{side}-{stage.seats[turn % len(stage.seats)]}"
        asked = f"{OTHER[side]}-{stage.answerers[turn % len(stage.answerers)]}" if stage.answerers else owner
        seat, facing = (asked, owner) if kind == "answer" else (owner, asked)
        limit = hall.rules.answer_seconds if kind == "answer" else self.left[side]
        task = "free" if stage.part == FREE_DEBATE else kind
        context = {"stage": stage, "turn": turn, "left": limit, "facing": hall.roles[facing].title(hall.meeting.lang)}
        reply = await hall.call(f"{stage.id}/{turn}", seat, task, Spoken, None, **context)(hall.run)
        hall.record(seat, "thought", reply.thought, stage)
        said = hall.timed(reply.speech, limit)
        if kind == "answer":
            hall.record(seat, kind, said, stage)
            return
        self.left[side] -= said.seconds
        self.has_rested = kind == "question" and reply.last
        hall.record(seat, kind, said, stage, left=self.left[side])

    async def _judge(self, stage: Stage) -> list[float]:
        """No judge hears another."""
        hall, used = self.hall, stage.seconds - self.left[stage.side]
        judges = [f"judge-{number}" for number in range(1, hall.rules.judges + 1)]
        context: dict[str, Any] = {"stage": stage, "used": used, "capped": self._is_capped(stage)}
        calls = {judge: hall.call(stage.id, judge, "score", Score, **context) for judge in judges}
        scores = []
        for judge, reply in (await hall.run.together(calls)).items():
            scores.append(round(reply.score, 2))
            text = hall.words("scored", score=scores[-1], comment=reply.comment)
            hall.record(judge, "score", text, stage, score=scores[-1])
        return scores


async def contest(hall: Hall) -> list[Marks]:
    marks: list[Marks] = []
    for _, stages in groupby(hall.rules.stages, lambda stage: stage.part == FREE_DEBATE or stage.id):
        marks += await Bout(hall, list(stages)).play()
    return marks
