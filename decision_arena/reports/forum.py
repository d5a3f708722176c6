"""A forum as a dialogue, a report or a decision paper."""

from collections.abc import Iterator

from decision_arena.domain.forum import POINTS, Agenda, Closing, Outcome, Round, Score, Setup
from decision_arena.domain.meeting import Remark
from decision_arena.reports.forum_analysis import analysis_section
from decision_arena.reports.layout import Block, Line, Paper, Section, Table, bullets, section, table
from decision_arena.reports.meeting import Minutes
from decision_arena.reports.view import paragraphs
from decision_arena.wording import listed

_MOST_ARGUMENTS = 6


def paper(minutes: Minutes) -> Paper:
    forum = _Forum(minutes)
    body = {
        "dialogue": [forum.dialogue, forum.ballots, forum.synthesis, forum.tracker],
        "report": [forum.synthesis, forum.ballots, forum.arguments, forum.course, forum.tracker],
        "decision": [forum.ballots, forum.weighing, forum.actions, forum.synthesis, forum.tracker],
    }[forum.setup.style]
    if forum.setup.mode == "decision" and forum.setup.style != "decision":
        body += [forum.weighing, forum.actions]
    analysis = [analysis_section(minutes, forum.setup, forum.agenda, forum.rounds)] if forum.setup.analysis else []
    sections = [*(part() for part in body), *analysis, forum.speakers()]
    return minutes.paper(forum.say(f"kind_{forum.setup.style}"), list(forum.front()), sections)


class _Forum:
    def __init__(self, minutes: Minutes) -> None:
        self.minutes, note = minutes, minutes.history.note
        self.setup, self.agenda = Setup.model_validate(note("setup")), Agenda.model_validate(note("agenda"))
        self.outcome, self.closing = Outcome.model_validate(note("result")), Closing.model_validate(note("closing"))
        self.rounds = [Round.model_validate(each) for each in minutes.history.notes("round/")]
        self.scores = [score for held in self.rounds for score in held.scores]
        self.claims = {claim.id: claim for remark in minutes.remarks for claim in remark.claims}
        self.names = [persona.name for persona in self.setup.personas]

    def say(self, key: str, /, **values: object) -> str:
        return self.minutes.say(f"forum_report.{key}", **values)

    def front(self) -> Iterator[Block]:
        outcome, setup = self.outcome, self.setup
        unchecked = self.say("figures_in_speeches") if self.minutes.start.engine == "model" else ""
        yield Line(self.minutes.say("forum.simulated") + unchecked, tone="quiet")
        position = self.agenda.positions.get(outcome.winner or "")
        yield Line(self.minutes.say(f"forum.by_{outcome.method}", position=position), self.say("outcome"))
        yield bullets(self._caveats())
        yield from paragraphs(self.closing.summary)
        mode, moderator = self.say(setup.mode), self.say(setup.moderator)
        ending = self.say(outcome.stopped, planned=setup.rounds)
        yield Line(
            self.say("held", mode=mode, moderator=moderator, rounds=len(self.rounds), ending=ending), tone="quiet"
        )

    def dialogue(self) -> Section:
        remarks, start = self.minutes.remarks, 1
        parts: list[Block] = list(self._speeches(remarks[:1]))
        for held in self.rounds:
            parts.append(section(self._round_title(held), *self._speeches(remarks[start : held.last_remark])))
            start = held.last_remark
        return section(self.say("dialogue"), *parts)

    def synthesis(self) -> Section:
        parts = ("agreed", "disputed", "open_questions")
        return section(self.say("synthesis"), *(section(self.say(p), bullets(getattr(self.closing, p))) for p in parts))

    def ballots(self) -> Section:
        outcome, by_points = self.outcome, self._counted_points()
        stood = self.agenda.sides if by_points and self.agenda.sides else outcome.ballots
        counted = "mean_points" if by_points else "weighted_votes" if self.setup.method == "vote" else None
        counts = table(
            [self.say("position"), self.say("held_by"), self.say(counted or "weighted_votes")],
            [
                [
                    self._position(p),
                    self._listed([n for n in self.names if stood[n] == p]) or "—",
                    count if counted else "",
                ]
                for p in self.agenda.positions
                for count in [f"{round(outcome.tally.get(p, 0), 2):g}"]
            ],
            [5, 3, 2],
        )
        reasons = {remark.speaker: remark.text for remark in self.minutes.remarks[self.rounds[-1].last_remark : -1]}
        lines = [Line(reasons[name], self._stand(name)) for name in self.names]
        return section(
            self.say("ballots"), counts, self._weights() if self.setup.method == "vote" else None, bullets(lines)
        )

    def arguments(self) -> Section:
        """Those that scored and still stand, rebuttals first."""
        fallen = {score.subject for score in self.scores if score.kind == "rebutted"}
        standing = [s for s in self.scores if s.kind in ("valid", "rebuttal") and s.subject not in fallen]
        standing.sort(key=lambda score: -score.points)
        parts = [
            section(name, bullets(self.minutes.claim(self.claims[s.subject]) for s in own[:_MOST_ARGUMENTS]))
            for name in self.names
            for own in [[score for score in standing if score.speaker == name]]
        ]
        return section(self.say("arguments"), *parts)

    def course(self) -> Section:
        return section(self.say("course"), bullets(Line(held.summary, self._round_title(held)) for held in self.rounds))

    def weighing(self) -> Section:
        parts = [
            section(
                self._position(each.position),
                bullets(
                    [*(Line(t, self.say("pro")) for t in each.pros), *(Line(t, self.say("con")) for t in each.cons)]
                ),
            )
            for each in self.closing.weighings
        ]
        return section(self.say("weighing"), *parts)

    def actions(self) -> Section:
        rows = [
            [each.task, each.owner, "" if each.due_in_days is None else self.say("days", days=each.due_in_days)]
            for each in self.closing.actions
        ]
        return section(self.say("actions"), table([self.say(k) for k in ("task", "owner", "due")], rows, [6, 2, 2]))

    def tracker(self) -> Section:
        rulings = [self._ruling(score) for score in self.scores if score.kind in ("rebuttal", "dodge")]
        note = Line(self.say(f"tracker_{self.minutes.start.engine}"), tone="quiet")
        return section(self.say("tracker"), note, self._points(), bullets(rulings))

    def speakers(self) -> Section:
        lines = [Line(p.about + self.minutes.say("report.aside", text=p.file), p.name) for p in self.setup.personas]
        return section(self.say("speakers"), bullets(lines))

    def _caveats(self) -> Iterator[str]:
        outcome, weights = self.outcome, self.agenda.weights
        heads = list(outcome.ballots.values())
        if outcome.tied:
            yield self.say("tied_points" if self._counted_points() else "tied_votes")
        rivals = [heads.count(position) for position in heads if position != outcome.winner]
        if outcome.method == "vote" and heads.count(outcome.winner or "") <= max(rivals, default=0):
            yield self.say(f"weights_decided_{next(iter(weights.values())).origin}")
        if self.setup.style == "decision" or self.minutes.history.notes("document/"):
            yield self.say("no_ruling")

    def _counted_points(self) -> bool:
        return self.setup.method == "points" and len(set(self.outcome.ballots.values())) > 1

    def _weights(self) -> Line:
        weights = self.agenda.weights
        origin = next(iter(weights.values())).origin
        if origin == "user" and not self.setup.weights:
            return Line(self.say("weights_equal"), tone="quiet")
        each = self._listed([f"{name} {weights[name].value:g}" for name in self.names])
        return Line(self.say(f"weights_{origin}", weights=each), tone="quiet")

    def _points(self) -> Table:
        header = [self.say("speaker"), *(f"{self.say(kind)} {points:+}" for kind, points in POINTS.items())]
        rows = [
            [name, *(str(kinds.count(kind)) for kind in POINTS), str(self.outcome.points[name])]
            for name in self.names
            for kinds in [[score.kind for score in self.scores if score.speaker == name]]
        ]
        return table([*header, self.say("total")], rows, [3, 2, 2, 2, 2, 2])

    def _ruling(self, score: Score) -> Line:
        if score.kind == "dodge":
            question = self.minutes.remarks[int(score.subject) - 1].text
            below = [Line(question, self.say("question"))]
            return Line(score.reason, self.say("dodged", speaker=score.speaker), below=below)
        claim = self.claims[score.subject]
        target = self.claims[claim.answers or ""]
        below = [Line(each.text, self.minutes.point(each.id)) for each in (target, claim)]
        return Line(
            score.reason, self.say("rebuts", speaker=score.speaker, point=self.minutes.point(target.id)), below=below
        )

    def _speeches(self, remarks: list[Remark]) -> Iterator[Block]:
        for remark in remarks:
            first, *rest = [line for line in remark.text.split("\n") if line.strip()] or [""]
            label = self.minutes.say("meeting.remark", number=remark.number, speaker=remark.speaker, stage=remark.stage)
            yield Line(first, label, [citation for claim in remark.claims for citation in claim.citations])
            yield from map(Line, rest)
            yield bullets(self.minutes.claim(claim) for claim in remark.claims if claim.unlocated or claim.unchecked)

    def _stand(self, name: str) -> str:
        first, last = self.rounds[0].opened[name], self.outcome.ballots[name]
        return self.say("stayed" if first == last else "moved", speaker=name, first=first, last=last)

    def _round_title(self, held: Round) -> str:
        return self.say("round", number=held.number, phase=self.minutes.say(f"forum.{self.setup.mode}_{held.phase}"))

    def _position(self, letter: str) -> str:
        return f"{letter}. {self.agenda.positions[letter]}"

    def _listed(self, items: list[str]) -> str:
        return listed(self.minutes.lang, items)
