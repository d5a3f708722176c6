"""A tournament without a model. Speeches are stock moves around the material, and scores measure the text itself."""

from random import Random

from decision_arena.core.speaker import Request
from decision_arena.domain.text import dice, one_line
from decision_arena.domain.tournament import ON_THE_FLOOR, OTHER, Marks, Rules, Stage, Utterance
from decision_arena.formats.meeting import Meeting, RuleSpeaker
from decision_arena.formats.tournament.clock import timed
from decision_arena.formats.tournament.replies import Drafts, Lessons, Note, Objection, Pack, Review, Score, Spoken
from decision_arena.wording import tr

_ANGLES = ("cost", "practice", "fairness", "future", "risk", "choice")
_QUOTE_LENGTH = 160


class Player:
    def __init__(self, request: Request) -> None:
        self.context, self.lang, self.seat = request.prompt.context, request.lang, request.role.name
        self.meeting: Meeting = self.context["meeting"]
        self.rules: Rules = self.context["rules"]
        self.heard: list[Utterance] = self.context["remarks"]
        self.side = self.context["side"]
        random = Random(f"{request.seed}/{self.context['match']}/{self.seat}/{len(self.heard)}")
        self.angles = random.sample(_ANGLES, len(_ANGLES))
        self.points = random.randint(3, 5)
        self.evidence = self._evidence()
        random.shuffle(self.evidence)

    def confer(self) -> Note:
        advice = [each.text.split("\n")[0] for each in self.heard if each.kind == "advice"]
        recalled = self._say("recall", advice=advice[0]) if advice and not self.context["turn"] else ""
        return Note(text=self._within(self.context["left"], [self._say("plan"), recalled, self._point(self.angles[0])]))

    def draft(self) -> Drafts:
        return Drafts(drafts={stage.id: self._script(stage) for stage in self.context["stages"]})

    def speech(self) -> Spoken:
        stage: Stage = self.context["stage"]
        advised = any(each.kind == "advice" and stage.title(self.lang) in each.text for each in self.heard)
        points = map(self._point, self.angles[: self.points + advised])
        lead = self._say(f"stand_{self.side}") if stage.part == "opening" else self._rebuttal()
        return self._spoken([lead, *points])

    def free(self) -> Spoken:
        return self._spoken([self._rebuttal(), self._point(self.angles[0])])

    def question(self) -> Spoken:
        """From the speaker's own chain, for as long as it lasts."""
        stage, turn = self.context["stage"], self.context["turn"]
        drafts = (each.text for each in self.heard if each.kind == "draft" and each.stage_id == stage.id)
        chain = next(drafts, self._script(stage)).split("\n")
        return self._spoken([chain[turn % len(chain)]], last=turn + 1 >= len(chain))

    def answer(self) -> Spoken:
        asked = self._opposing()[-1].text
        angle = next((each for each in self.angles if self._say(each) in asked), self.angles[0])
        return self._spoken([self._say("answer"), self._say(f"{angle}_{self.side}")])

    def score(self) -> Score:
        stage: Stage = self.context["stage"]
        ours = [each for each in self.heard if each.kind in ON_THE_FLOOR and each.side == stage.side]
        text = " ".join(each.text for each in ours if each.stage_id == stage.id)
        before = " ".join(each.text for each in ours if each.stage_id != stage.id)
        used, repeated = self.context["used"] / stage.seconds, dice(text, before)
        covered = sum(self._say(angle) in text for angle in _ANGLES)
        filled = 1 if self.context["capped"] else used
        score = round(3 + 3 * filled + 2 * covered / len(_ANGLES) + 2 * (1 - repeated), 1)
        return Score(score=score, comment=self._say("score", used=used, covered=covered, repeated=repeated))

    def review(self) -> Review:
        analysis = " ".join(self._say("marked", stage=stage, score=score) for stage, score in self._ranked())
        summary = self._say("result", outcome=self.context["outcome"])
        return Review(analysis=analysis or summary, summary=summary, **dict(self._lessons()))

    def comment(self) -> Note:
        marks: list[Marks] = self.context["marks"]
        best = max(marks, key=lambda each: sum(each.scores))
        praise = self._say("best", stage=best.stage.title(self.lang)) if best.scores else ""
        return Note(text=self._joined([self._say("result", outcome=self.context["outcome"]), praise]))

    def pack(self) -> Pack:
        def gathered(kind: str) -> list[str]:
            lines = (line for each in self.heard if each.kind == kind for line in each.text.split("\n"))
            return list(dict.fromkeys(lines))

        lessons = {kind: gathered(kind) for kind in ("methods", "weaknesses", "advice")}
        return Pack(drafts=self.draft().drafts, replies=self._objections(), **lessons)

    def _lessons(self) -> Lessons:
        ranked = self._ranked()
        if not ranked:
            nothing = [self._say("unscored")]
            return Lessons(methods=nothing, weaknesses=nothing, advice=nothing, replies=self._objections())
        (best, high), (worst, low) = ranked[0], ranked[-1]
        return Lessons(
            methods=[self._say("strongest", stage=best, score=high)],
            weaknesses=[self._say("weakest", stage=worst, score=low)],
            advice=[self._say("advice", stage=worst)],
            replies=self._objections(),
        )

    def _ranked(self) -> list[tuple[str, float]]:
        ours = [each for each in self.context["marks"] if each.stage.side == self.side and each.scores]
        scored = [(each.stage.title(self.lang), sum(each.scores) / len(each.scores)) for each in ours]
        return sorted(scored, key=lambda pair: -pair[1])

    def _objections(self) -> list[Objection]:
        other = OTHER[self.side]
        pairs = [(self._say(f"{angle}_{other}"), self._say(f"{angle}_{self.side}")) for angle in self.angles[:3]]
        return [Objection(attack=attack, reply=reply) for attack, reply in pairs]

    def _script(self, stage: Stage) -> str:
        angles = self.angles[: self.points + 1]
        if stage.answerers:
            return "\n".join(self._say("question", angle=self._say(angle)) for angle in angles)
        return self._within(stage.seconds, [self._say(f"stand_{self.side}"), *map(self._point, angles)])

    def _point(self, angle: str) -> str:
        at = self.angles.index(angle)
        quotes = [self._say("quote", quote=quote) for quote in self.evidence[at : at + 1]]
        return self._joined([self._say(f"{angle}_{self.side}"), *quotes])

    def _evidence(self) -> list[str]:
        """What the rules cite in the material, and the background."""
        case = self.meeting.case
        quotes = [c.quote for each in case.requirements for c in each.citations]
        quotes += [c.quote for each in case.facts for c in each.citations]
        quotes += self.meeting.brief.background.split("\n")
        return [quote for quote in dict.fromkeys(map(one_line, quotes)) if 0 < len(quote) <= _QUOTE_LENGTH]

    def _opposing(self) -> list[Utterance]:
        return [each for each in self.heard if each.kind in ON_THE_FLOOR and each.side != self.side]

    def _rebuttal(self) -> str:
        for said in reversed(self._opposing()):
            for angle in self.angles:
                if self._say(angle) in said.text:
                    return self._say("rebuttal", speaker=said.speaker, angle=self._say(angle))
        return self._say(f"stand_{self.side}")

    def _spoken(self, sentences: list[str], last: bool = False) -> Spoken:
        left = self.context["left"]
        return Spoken(thought=self._say("thought", left=left), speech=self._within(left, sentences), last=last)

    def _within(self, seconds: int, sentences: list[str]) -> str:
        """As many whole sentences as fit, and always the first."""
        while len(sentences) > 1 and timed(self.rules, self._joined(sentences), seconds).unspoken:
            sentences = sentences[:-1]
        return self._joined(sentences)

    def _joined(self, sentences: list[str]) -> str:
        return ("" if self.lang == "zh" else " ").join(filter(None, sentences))

    def _say(self, key: str, /, **values: object) -> str:
        return tr(self.lang, f"tournament_offline.{key}", topic=self.meeting.brief.topic, **values)


def speaker() -> RuleSpeaker:
    tasks = ("confer", "draft", "speech", "free", "question", "answer", "score", "review", "comment", "pack")
    return RuleSpeaker(dict.fromkeys(tasks, lambda request: getattr(Player(request), request.prompt.task)()))
