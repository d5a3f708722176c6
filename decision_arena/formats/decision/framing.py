"""Checks a model's reading of the options, the requirements and the award rule against the documents."""

from collections import Counter
from collections.abc import Sequence
from datetime import date
from decimal import Decimal
from pathlib import PurePosixPath

from decision_arena.case.attribution import Passage, passages
from decision_arena.case.formula import compute, names, operands
from decision_arena.case.grounding import Grounds, in_unit
from decision_arena.case.quantities import find_quantities
from decision_arena.case.rules.requirements.bounds import amounts
from decision_arena.case.units import quantity_of
from decision_arena.domain.brief import TYPED
from decision_arena.domain.case import AwardRule, CaseFile, Measure, Notice, Option, Point, Requirement, Term, TieBreak
from decision_arena.domain.document import Citation
from decision_arena.domain.quantity import DATE, Limit
from decision_arena.domain.text import figures, fold, one_line
from decision_arena.formats.decision.replies import AwardReply, FrameReply, OptionReply, RequirementReply
from decision_arena.formats.dossier import Dossier, places_of
from decision_arena.formats.replies import Quote, Quoted
from decision_arena.wording import Lang, tr

_SHARES = {"half": Decimal(50), "半": Decimal(50), "quarter": Decimal(25), "fifth": Decimal(20), "tenth": Decimal(10)}
_FREE_CONSTANTS = {Decimal(0), Decimal(1), Decimal(100)}
SCALE = Decimal(10)
"""Advisors score assumed criteria from 0 to this."""


class Framing:
    """`case` keeps what is borne out. `problems` is the rest, worded so that the model can mend it."""

    def __init__(self, reply: FrameReply, dossier: Dossier, as_of: date, lang: Lang) -> None:
        self._dossier, self._as_of, self._lang = dossier, as_of, lang
        self.problems: list[str] = []
        self._notices: list[Notice] = []
        self._doubts = self._points(reply.doubts)
        measures = [
            Measure(**m.model_dump(exclude={"unit"}), unit=quantity_of(Decimal(1), m.unit).unit) for m in reply.measures
        ]
        requirements = self._requirements(reply.requirements, {measure.id for measure in measures})
        award = self._award(reply.award, measures, requirements) if reply.award else None
        requirements = [_in_measures_unit(requirement, measures) for requirement in requirements]
        if award is None:
            measures, requirements = [], [r.model_copy(update={"measure": None}) for r in requirements]
        self.case = CaseFile(
            lang=lang,
            goal=one_line(reply.goal),
            background=self._points(reply.background),
            options=self._options(reply.options),
            requirements=requirements,
            measures=list({measure.id: measure for measure in measures}.values()),
            award=award,
            doubts=self._doubts,
            notices=self._notices,
            has_documents=len(dossier.documents) > 1,
        )

    def _cite(self, quotes: Sequence[Quote], about: str) -> list[Citation]:
        citations, lost = self._dossier.locate(quotes)
        for quote in lost:
            self.problems.append(f"{about}: the quote “{quote}” is not in the documents word for word")
            self._notices.append(unlocated_notice(self._lang, about, quote))
        return citations

    def _points(self, replies: Sequence[Quoted]) -> list[Point]:
        points = (Point(text=one_line(r.text), citations=self._dossier.locate(r.quotes).citations) for r in replies)
        return [point for point in points if point.citations]

    def _options(self, replies: Sequence[OptionReply]) -> list[Option]:
        claims = Counter(label for reply in replies for label in set(reply.files))
        options = []
        for reply in replies:
            files = [self._dossier.files.get(label, TYPED) for label in reply.files if claims[label] == 1]
            spellings = [name for name in dict.fromkeys([reply.name, *reply.aliases]) if self._is_written(name)]
            # A lone proposal, or a choice with no documents, may be named in the model's own words.
            if not spellings and len(replies) > 1 and len(self._dossier.documents) > 1:
                self.problems.append(f"the option “{reply.name}” is not named in the documents: use their own spelling")
                self._notices.append(unlocated_notice(self._lang, reply.name, reply.name))
                continue
            options.append(
                Option(
                    id="",
                    name=one_line(reply.name),
                    aliases=[name for name in spellings if name != reply.name],
                    files=sorted(set(files) - {TYPED}),
                    citations=self._dossier.locate(reply.quotes).citations,
                )
            )
        return options

    def _is_written(self, name: str) -> bool:
        return bool(fold(name)) and any(
            fold(name) in fold(PurePosixPath(file).with_suffix("").as_posix())
            or self._dossier.sources.locate(name, file)
            for file in self._dossier.labels
        )

    def _requirements(self, replies: Sequence[RequirementReply], measures: set[str]) -> list[Requirement]:
        read = [self._requirement(reply, measures) for reply in replies]
        covered = {place for requirement in read if requirement for place in places_of(requirement.citations)}
        for reply, requirement in zip(replies, read, strict=True):
            # A gate that was only misquoted must not vanish.
            pointed_at = {self._dossier.place(quote.at) for quote in reply.quotes} - covered - {None}
            if requirement is None and reply.force == "gate" and pointed_at:
                self._doubts.append(Point(text=tr(self._lang, "decision.gate_misquoted", name=one_line(reply.name))))
        return [requirement for requirement in read if requirement]

    def _requirement(self, reply: RequirementReply, measures: set[str]) -> Requirement | None:
        citations = self._cite(reply.quotes, reply.name)
        if not citations:
            self.problems.append(f"{reply.name}: a requirement needs a quote")
            return None
        quoted = [passage for citation in citations for passage in passages(self._dossier.sources, citation)]
        grounds = Grounds(quoted, [], self._as_of, self._lang)
        try:
            limits = [
                Limit(comparator=x.comparator, quantity=grounds.value(x.value, x.unit).quantity) for x in reply.limits
            ]
            _check_directions(limits, quoted)
        except ValueError as error:
            self.problems.append(f"{reply.name}: {error}")
            limits = []
            if reply.force == "gate":
                text = tr(self._lang, "decision.limit_unchecked", name=one_line(reply.name))
                self._doubts.append(Point(text=text, citations=citations))
        return Requirement(
            id="",
            name=one_line(reply.name),
            text=one_line(citations[0].quote),
            force=reply.force,
            limits=limits,
            measure=reply.measure if reply.measure in measures and limits else None,
            citations=citations,
            replaces=self._cite(reply.replaces, reply.name),
            source="model",
        )

    def _award(self, reply: AwardReply, measures: list[Measure], requirements: list[Requirement]) -> AwardRule | None:
        """Tie-breaks name a preferred requirement by its name here; ids are given once the case is whole."""
        citations = self._cite(reply.quotes, reply.text)
        subjects = {measure.id for measure in measures} | {requirement.name for requirement in requirements}
        try:
            terms = [Term(name=one_line(t.name), weight=compute(t.weight), formula=t.formula) for t in reply.terms]
            _check_award(reply, citations, measures)
        except ValueError as error:
            self.problems.append(f"award: {error}")
            self._doubts.append(Point(text=tr(self._lang, "decision.award_unchecked"), citations=citations))
            return None
        return AwardRule(
            text=one_line(reply.text),
            direction=reply.direction,
            terms=terms,
            tie_breaks=[TieBreak(**each.model_dump()) for each in reply.tie_breaks if each.subject in subjects],
            decimals=reply.decimals,
            citations=citations,
            source="model",
        )


def _in_measures_unit(requirement: Requirement, measures: Sequence[Measure]) -> Requirement:
    unit = next((measure.unit for measure in measures if measure.id == requirement.measure), None)
    if unit is None:
        return requirement
    limits = [limit.model_copy(update={"quantity": in_unit(limit.quantity, unit)}) for limit in requirement.limits]
    return requirement.model_copy(update={"limits": limits})


def _check_directions(limits: Sequence[Limit], quoted: Sequence[Passage]) -> None:
    """A floor is not a ceiling. Dates are left alone: "valid until" bounds an expiry from below."""
    stated = {(a.comparator, a.quantity) for passage in quoted for a in amounts(passage.text, passage.unit_hint)}
    for limit in (limit for limit in limits if limit.quantity.unit != DATE):
        reverse = limit.comparator.translate(str.maketrans("<>", "><"))
        if (reverse, limit.quantity) in stated and (limit.comparator, limit.quantity) not in stated:
            raise ValueError(f"the quote says {reverse}, not {limit.comparator}")


def _check_award(reply: AwardReply, citations: list[Citation], measures: list[Measure]) -> None:
    if not citations:
        raise ValueError("the award rule needs a quote; give null if the documents state none")
    stated = {number for citation in citations for number in figures(citation.quote)}
    mentions = [mention for citation in citations for mention in find_quantities(citation.quote)]
    stated |= {number for mention in mentions for number in (mention.number, mention.quantity.value)}
    stated |= {share for word, share in _SHARES.items() if any(word in c.quote.casefold() for c in citations)}
    allowed = stated | {number / 100 for number in stated} | _FREE_CONSTANTS
    for term in reply.terms:
        if unknown := names(term.formula) - {measure.id for measure in measures}:
            raise ValueError(f"{', '.join(sorted(unknown))} is not the id of a measure")
        compute(term.formula, {measure.id: Decimal(n) * Decimal("7.3") for n, measure in enumerate(measures, 1)})
        for number, _ in [*operands(term.formula), *operands(term.weight)]:
            if number not in allowed:
                raise ValueError(f"{number} is not in the award rule's quotes: quote the row that states it")


def with_assumed_criteria(case: CaseFile, reply: FrameReply) -> CaseFile:
    """Where the documents state no award rule, the model's criteria stand in, marked as assumptions."""
    if case.award is not None or not reply.criteria or len(case.options) < 2 or not case.has_documents:
        return case
    whole = sum(criterion.weight for criterion in reply.criteria)
    measures = [Measure(id=f"val{n}", name=one_line(c.name), maximum=SCALE) for n, c in enumerate(reply.criteria, 1)]
    weights = [round(criterion.weight / whole, 4) for criterion in reply.criteria]
    terms = [Term(name=m.name, weight=weight, formula=m.id) for m, weight in zip(measures, weights, strict=True)]
    text = tr(case.lang, "decision.assumed_rule")
    award = AwardRule(text=text, direction="highest", terms=terms, assumed=True, source="model")
    requirements = [requirement.model_copy(update={"measure": None}) for requirement in case.requirements]
    return case.model_copy(update={"measures": measures, "award": award, "requirements": requirements})


def unlocated_notice(lang: Lang, about: str, quote: str) -> Notice:
    text = tr(lang, "decision.unlocated", about=one_line(about)[:60], quote=one_line(quote)[:80])
    return Notice(kind="unlocated", text=text)
