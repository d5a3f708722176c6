"""Checks what a model says an option offers. A fact stands only on a located quote from that option's material."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date

from decision_arena.case.attribution import Attribution, Passage, passages
from decision_arena.case.basis import check_tax, in_asked_period
from decision_arena.case.dates import date_of
from decision_arena.case.grounded import Grounded
from decision_arena.case.grounding import Grounds
from decision_arena.case.units import convert
from decision_arena.domain.case import CaseFile, Fact, Notice, Source
from decision_arena.domain.document import Citation
from decision_arena.domain.quantity import DATE
from decision_arena.domain.text import one_line
from decision_arena.formats.decision.framing import unlocated_notice
from decision_arena.formats.decision.replies import FactReply
from decision_arena.formats.dossier import Dossier
from decision_arena.wording import tr

_UNLIMITED = re.compile(r"\bunlimited\b|\bno (upper )?limit\b|不限(?![于制])|不设上限|无上限", re.IGNORECASE)
_SHORT_BLOCK = 120


@dataclass
class Findings:
    facts: list[Fact] = field(default_factory=list)
    notices: list[Notice] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    """Worded so that the model can mend them."""


class FactChecker:
    def __init__(self, case: CaseFile, dossier: Dossier, as_of: date) -> None:
        self._case, self._dossier, self._as_of = case, dossier, as_of
        self._attribution = Attribution(case, dossier.sources)
        self._requirements = {requirement.id: requirement for requirement in case.requirements}
        self._measures = {measure.id: measure for measure in case.measures}

    def check(self, option: str, replies: Sequence[FactReply], source: Source = "model") -> Findings:
        findings = Findings()
        for reply in replies:
            if reply.value is None and reply.met is None and not reply.periods:
                continue
            if reply.subject not in self._requirements and reply.subject not in self._measures:
                findings.problems.append(f"{reply.subject} is not one of the ids listed")
                continue
            about = f"{self._case.name_of(option)} · {self._case.name_of(reply.subject)}"
            citations, lost = self._dossier.locate(reply.quotes)
            findings.notices += [unlocated_notice(self._case.lang, about, quote) for quote in lost]
            findings.problems += [f"{reply.subject}: “{quote}” is not in the documents word for word" for quote in lost]
            try:
                findings.facts.append(self._fact(option, reply, citations, source))
                findings.problems += self._incomparable(findings.facts[-1])
            except ValueError as error:
                findings.problems.append(f"{reply.subject}: {error}")
                if not lost:
                    text = tr(self._case.lang, "decision.unsupported", about=about)
                    findings.notices.append(Notice(kind="unlocated", text=text, citations=citations))
        return findings

    def _fact(self, option: str, reply: FactReply, citations: list[Citation], source: Source) -> Fact:
        attribution = self._attribution
        usable = [citation for citation in citations if attribution.evidence(option, citation)]
        own = [citation for citation in usable if not attribution.restates_requirement(citation)]
        if not own:
            raise ValueError("no quote is from this option's own material; the requirement's wording is not evidence")
        requirement = self._requirements.get(reply.subject)
        needs_figure = requirement is None or bool(requirement.limits)
        grounded = self._figure(option, reply, own, usable) if needs_figure else None
        if grounded is None and (reply.met is None or requirement is None or (needs_figure and reply.met)):
            raise ValueError("give `value` and `unit`, for code to compare" if needs_figure else "give `met`")
        reason = one_line(reply.reason)
        fails_anyway = requirement is not None and reply.met is False and (grounded is None or not requirement.measure)
        return Fact(
            option=option,
            subject=requirement.subject if requirement and grounded else reply.subject,
            quantity=grounded.quantity if grounded else None,
            met=reply.met if grounded is None or fails_anyway else None,
            working=tr(self._case.lang, "case.semicolon").join(
                filter(None, [reason.rstrip("。."), grounded.working if grounded else ""])
            ),
            citations=[*own, *(citation for citation in usable if citation not in own)],
            source=source,
        )

    def _figure(self, option: str, reply: FactReply, own: list[Citation], usable: list[Citation]) -> Grounded | None:
        evidence = [passage for citation in own for passage in self._attribution.evidence(option, citation)]
        context = [p for citation in usable if citation not in own for p in passages(self._dossier.sources, citation)]
        grounds = Grounds(evidence, context, self._as_of, self._case.lang, self._date_limit(reply.subject))
        if reply.periods:
            return grounds.dates.experience(reply.periods)
        if reply.value is None:
            return self._unlimited(reply, evidence)
        unit, asked = self._asked(reply.subject)
        grounded = grounds.value(reply.value, reply.unit)
        lines = " ".join(self._line(citation) for citation in own)
        check_tax(grounded, asked, [*evidence, *context], lines)
        return in_asked_period(grounded, unit, asked, self._case.lang)

    def _unlimited(self, reply: FactReply, evidence: list[Passage]) -> Grounded | None:
        """An offer with no ceiling gives no figure, and reaches any minimum."""
        requirement = self._requirements.get(reply.subject)
        if not (reply.met and requirement and not requirement.measure and len(requirement.limits) == 1):
            return None
        [limit] = requirement.limits
        if limit.comparator != ">=" or not any(_UNLIMITED.search(passage.text) for passage in evidence):
            return None
        return Grounded(limit.quantity, tr(self._case.lang, "decision.unlimited"))

    def _asked(self, subject: str) -> tuple[str, str]:
        """The unit that a figure is wanted in, and the words that ask for it."""
        limited = [r for r in self._case.requirements if subject in (r.id, r.measure) and r.limits]
        wording = [f"{requirement.name} {requirement.text}" for requirement in limited]
        if measure := self._measures.get(subject):
            return measure.unit, " ".join([measure.name, *wording])
        return limited[0].limits[0].quantity.unit if limited else "", " ".join(wording)

    def _date_limit(self, subject: str) -> date | None:
        limits = [x.quantity for r in self._case.requirements if subject in (r.id, r.measure) for x in r.limits]
        return next((date_of(limit.value) for limit in limits if limit.unit == DATE), None)

    def _line(self, citation: Citation) -> str:
        """A short block whole, so that a quote cannot leave out the words that qualify it."""
        text = self._dossier.sources.documents[citation.file].blocks[citation.block or 0].text
        return text if len(text) <= _SHORT_BLOCK else citation.quote

    def _incomparable(self, fact: Fact) -> list[str]:
        unit = self._asked(fact.subject)[0]
        if fact.quantity is None or convert(fact.quantity, unit) is not None:
            return []
        return [
            f"{fact.subject}: code cannot compare “{fact.quantity.unit}” with “{unit}”; use that unit if it is true"
        ]
