"""A council, debate, forum or tournament read back from its events, and what all their papers have in common."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from decision_arena.core.events import Answer, Event, Question
from decision_arena.core.history import History
from decision_arena.domain.brief import Brief
from decision_arena.domain.case import Notice
from decision_arena.domain.debate import Claim
from decision_arena.domain.meeting import Remark
from decision_arena.reports import provenance
from decision_arena.reports.layout import Banner, Block, Line, Paper, Section, bullets, present, section
from decision_arena.reports.record import read_common
from decision_arena.reports.signing import signed_lines
from decision_arena.reports.view import RunView, paragraphs
from decision_arena.wording import listed, tr


class Minutes:
    def __init__(self, events: Sequence[Event]) -> None:
        self.history = History(events)
        self.start, self.brief = self.history.start, Brief.model_validate(self.history.note("brief"))
        self.lang, self.view = self.start.lang, RunView(read_common(self.history))
        self.remarks = sorted(map(Remark.model_validate, self.history.notes("remark/")), key=lambda r: r.number)

    def say(self, key: str, /, **values: Any) -> str:
        return tr(self.lang, key, **values)

    def paper(self, kind: str, front: Sequence[Block | None], body: Sequence[Section]) -> Paper:
        """A format's own blocks, under the cautions that every meeting's paper carries."""
        identity = self.say("meeting.identity", date=self.brief.as_of, run=self.start.run_id)
        notices = [Notice.model_validate(each) for each in self.history.note("notices") or []]
        warnings = section(
            self.say("meeting.notices"), bullets(Line(n.text, "", n.citations, "quote") for n in notices)
        )
        opening = present([Line(identity, tone="quiet"), Banner([Line(text) for text in self._cautions()]), *front])
        return Paper(self.lang, kind, self.brief.topic, opening, [s for s in (warnings, *body) if s.blocks], identity)

    def with_provenance(self, paper: Paper) -> Paper:
        """The run's report ends as a decision's does: sources, signatures, files and the record."""
        view = self.view
        ending = [
            provenance.sources(view, [*paper.front, *paper.body]),
            section(view.say("signatures"), bullets(signed_lines(view))),
            provenance.files(view),
            provenance.run_record(view),
        ]
        return replace(paper, body=[*paper.body, *(each for each in ending if each.blocks)])

    def remark(self, remark: Remark) -> Section:
        """One remark in full, with what code found wanting in each point."""
        stage = listed(self.lang, [remark.stage, *([self.say("meeting.private")] if remark.audience else [])])
        title = self.say("meeting.remark", number=remark.number, speaker=remark.speaker, stage=stage)
        return section(title, *paragraphs(remark.text), bullets(map(self.claim, remark.claims)))

    def claim(self, claim: Claim) -> Line:
        notes = [self.say("report.quote_unlocated", quote=quote) for quote in claim.unlocated]
        if claim.unchecked:
            notes.append(self.say("report.figures_unchecked", figures=listed(self.lang, claim.unchecked)))
        if claim.echoes:
            notes.append(self.say("report.echo_of", point=self.point(claim.echoes)))
        answers = claim.answers and self.say("report.in_answer_to", point=self.point(claim.answers))
        label = self.point(claim.id) + (self.say("report.aside", text=answers) if answers else "")
        return Line(claim.text, label, claim.citations, "quote", [Line(note, tone="open") for note in notes])

    def point(self, claim: str) -> str:
        return self.say("report.point", number=claim.removeprefix("c"))

    def process_log(self) -> Paper:
        remarks = section(self.say("meeting.remarks"), *map(self.remark, self.remarks))
        answers = section(self.say("meeting.answers"), bullets(self._answers()))
        return self.paper(self.say("report.kind_process"), [Line(self.say("meeting.process_note"))], [remarks, answers])

    def _cautions(self) -> Iterator[str]:
        yield self.say("meeting.demonstration" if self.start.engine == "offline" else "meeting.simulated")
        if self.history.end and self.history.end.status == "degraded":
            yield self.say("report.caution_degraded")
        if count := sum(answer.via == "mcp" for answer in self.history.of_kind("answer", Answer)):
            yield self.say("meeting.by_assistant", count=count)
        if self.brief.unread:
            yield self.say("report.caution_unread", files=listed(self.lang, [each.file for each in self.brief.unread]))

    def _answers(self) -> Iterator[Line]:
        for key in (event.key for event in self.history.events if event.kind == "answer"):
            answer = Answer.model_validate(self.history.bodies[key])
            question = Question.model_validate(self.history.bodies[key.replace("answer/", "question/", 1)])
            label = self.say("meeting.answered", by=answer.by or self.say("meeting.user"))
            how = self.say("meeting.by_default" if answer.via == "default" else "meeting.answered_via", via=answer.via)
            how = "" if answer.via in ("terminal", "command") else self.say("report.aside", text=how)
            yield Line(question.text, below=[Line(answer.text + how, label)])
