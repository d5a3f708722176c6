"""From the request and the documents to a case file, by rule. What is not understood stays unknown."""

from collections.abc import Iterator, Sequence

from decision_arena.case.dates import date_quantity, find_dates
from decision_arena.case.formula import uses_field
from decision_arena.case.matrix import unique
from decision_arena.case.rules.award.floors import under_a_floor
from decision_arena.case.rules.award.measures import PRICE, Measures
from decision_arena.case.rules.award.scheme import NotUnderstood, Scheme, read_scheme
from decision_arena.case.rules.concerns import Concern, Ledger, settled
from decision_arena.case.rules.facts import Reader
from decision_arena.case.rules.figures.matching import Reading
from decision_arena.case.rules.options.finding import Names
from decision_arena.case.rules.options.gathering import gather
from decision_arena.case.rules.papers.sorting import papers_and_options
from decision_arena.case.rules.papers.sources import Source
from decision_arena.case.rules.prices.survey import Survey
from decision_arena.case.rules.prices.volumes import Volumes
from decision_arena.case.rules.requirements.addenda import Amendments
from decision_arena.case.rules.requirements.breaches import breaches
from decision_arena.case.rules.requirements.changes import in_order_of_issue
from decision_arena.case.rules.requirements.clauses import Clause
from decision_arena.case.rules.requirements.formalities import (
    adverse_remarks,
    dated_late,
    deadline_of,
    doubtful_bonds,
    is_broken_by_all,
)
from decision_arena.case.rules.requirements.gates import find_clauses
from decision_arena.case.rules.requirements.labels import requirement_names
from decision_arena.case.rules.requirements.quorum import too_few_bids
from decision_arena.case.rules.requirements.scope import in_scope
from decision_arena.case.rules.requirements.typed import typed_clauses
from decision_arena.case.rules.summary import background, question
from decision_arena.case.rules.unread_papers import letters, nameless_news, refusals, strangers
from decision_arena.case.rules.unread_rules import (
    exceptions,
    is_spoken_of,
    later_words,
    met_by_nobody,
    rival_versions,
    singled_out,
    uncounted,
    unplaced_changes,
    unseen_changes,
)
from decision_arena.case.rules.vocabulary import has
from decision_arena.domain.brief import Brief
from decision_arena.domain.case import AwardRule, CaseFile, Fact, Option, Point, Requirement
from decision_arena.domain.document import Citation, Document
from decision_arena.domain.quantity import Quantity
from decision_arena.wording import Lang, tr


def extract_case(brief: Brief, documents: Sequence[Document], lang: Lang, people: Sequence[Option] = ()) -> CaseFile:
    return _Extraction(brief, documents, lang, people).case()


def check_gates(
    brief: Brief, documents: Sequence[Document], lang: Lang, people: Sequence[Option], stated: Sequence[Citation]
) -> CaseFile:
    """Reads only the gates in the cited blocks, and raises no doubts. It is quick, and no basis for a ruling."""
    return _Extraction(brief, documents, lang, people).gates_in({(c.file, c.block) for c in stated})


def draw_topic(documents: Sequence[Document], lang: Lang) -> str:
    return question([Source(document) for document in documents], lang)


class _Extraction:
    def __init__(self, brief: Brief, documents: Sequence[Document], lang: Lang, people: Sequence[Option]) -> None:
        self.brief, self.lang, self.has_people = brief, lang, bool(people)
        self.typed = Source(brief.as_document())
        # In order of content, so that neither the order nor the numbering of the files changes anything.
        ordered = sorted(documents, key=lambda d: (d.sha256, d.file))
        self.sources, self.options = papers_and_options(ordered, "" if brief.topic_drawn else brief.topic, people)
        self.owned = {file for option in self.options for file in option.files}
        shared = [source for source in self.sources if source.document.file not in self.owned]
        records = [source for source in shared if source.kind == "record"]
        stating = [s for s in records if s.ranks and any(has("force.modal", p.block.text) for p in s.places)]
        self.rules = [source for source in shared if source.kind == "rules"] or stating or records
        self.records = [source for source in records if source not in self.rules]
        self.addenda = in_order_of_issue([source for source in shared if source.kind == "addendum"])
        self.sentences = [text for s in (*self.rules, *self.addenda) for p in s.places for text in p.sentences]
        self.evidence = gather(self.options, [*self.sources, self.typed])
        self.facts: list[Fact] = []
        self.gates: dict[str, Clause] = {}
        self.concerns: list[Concern] = []
        self.unplaced: list[tuple[Citation, list[Clause]]] = []

    def case(self) -> CaseFile:
        clauses = self._clauses()
        scheme = self._scheme()
        measures = Measures(scheme, self.evidence, self.lang)
        award = self._award(measures)
        volumes, uses_price = Volumes([self.typed, *self.rules, *self.addenda]), measures.uses_price
        survey = Survey(clauses, scheme, self.evidence, self.sentences, self.records, volumes, self.lang, uses_price)
        reader = Reader(clauses, self.sentences, self._today(clauses), self.lang, self.evidence, self.has_people)
        requirements = list(self._requirements([clause for clause in clauses if clause.is_shown], reader, survey))
        listed = survey.measures
        for option, prices, concerns in survey.prices():
            self._record(option, PRICE, prices)
            self.concerns += concerns
        for measure, readings in measures.found if award else []:
            listed.append(measure)
            for option, own in readings.items():
                self._record(option, measure.id, own)
        case = CaseFile(
            lang=self.lang,
            goal=self.brief.topic,
            background=background(self.typed, [*self.rules, *self.records]),
            options=self.options,
            requirements=requirements,
            measures=listed,
            award=award,
            facts=_distinct(self.facts),
            doubts=[Point(text=tr(self.lang, "rules.doubt_unread", file=each.file)) for each in self.brief.unread],
            has_documents=bool(self.sources),
        )
        return settled(case, [*self.concerns, *under_a_floor(measures.sheet), *self._unread(case, clauses, reader)])

    def gates_in(self, blocks: set[tuple[str, int | None]]) -> CaseFile:
        clauses = self._clauses()
        reader = Reader(clauses, self.sentences, self._today(clauses), self.lang, self.evidence, self.has_people)
        gates = [c for c in clauses if c.force == "gate" and ((at := c.wording.citation).file, at.block) in blocks]
        requirements = list(self._requirements(gates, reader))
        return CaseFile(lang=self.lang, options=self.options, requirements=requirements, facts=_distinct(self.facts))

    def _clauses(self) -> list[Clause]:
        found = find_clauses(self.rules, self.records, Names(self.options))
        others = [s for s in self.sources if s not in self.rules]
        found, unsure = in_scope(found, self.brief.topic, [self.typed, *others])
        self.concerns += [Concern("doubt_scope", citation) for citation in unsure]
        amendments = Amendments(found)
        for addendum in self.addenda:
            amendments.apply(addendum)
        for record in self.records:
            amendments.apply_decisions(record)
        self.unplaced = amendments.unplaced
        return [*typed_clauses(self.typed, self.brief.as_of), *amendments.clauses]

    def _scheme(self) -> Scheme:
        rules, records = ([p for source in group for p in source.places] for group in (self.rules, self.records))
        typed = [place for place in self.typed.places if place.block.locator != "topic" or not self.brief.topic_drawn]
        schemes = (read_scheme(places, records, Names(self.options)) for places in (rules, records, typed))
        return next((scheme for scheme in schemes if scheme.ranking), Scheme())

    def _award(self, measures: Measures) -> AwardRule | None:
        ranking = measures.scheme.ranking
        if ranking is None:
            return None
        try:
            if not measures.scheme.unread:
                return measures.rule()
        except NotUnderstood:
            pass
        unread = measures.scheme.unread or [ranking.citation]
        self.concerns += [Concern("doubt_award", citation, needs_rivals=True) for citation in unread]
        return None

    def _today(self, clauses: Sequence[Clause]) -> Quantity:
        """The deadline; without one, some day between the date of the rules and the day of the review."""
        now = date_quantity(self.brief.as_of)
        # A day that a requirement names may be still to come.
        stated = {clause.wording.place for clause in clauses if clause.force == "gate"}
        short = [
            p.block.text
            for s in (*self.rules, *self.records)
            for p in s.places
            if len(p.block.text) < 100 and not p.block.header and p not in stated
        ]
        days = [
            m.quantity.value
            for text in short
            for m in find_dates(text)
            if not m.quantity.upto and m.quantity.value < now.value
        ]
        return deadline_of(clauses) or (Quantity(value=max(days), unit=now.unit, upto=now.value) if days else now)

    def _requirements(
        self, clauses: Sequence[Clause], reader: Reader, survey: Survey | None = None
    ) -> Iterator[Requirement]:
        caps = survey.caps if survey else []
        number, names = 0, requirement_names(clauses, caps, self.lang)
        for clause in clauses:
            is_read = clause not in caps and (clause.force != "term" or clause.if_answered)
            readings = {each.option: reader.read(clause, each) for each in self.evidence if is_read}
            readings |= survey.apart(clause) if survey else {}
            if clause.formality and is_broken_by_all(clause, readings):
                self.concerns += [Concern("doubt_remark", r[0].statement.citation, o) for o, r in readings.items()]
                readings = {}
            is_answered = any(r.statement.is_own or clause.limits for own in readings.values() for r in own)
            if clause.if_answered and not is_answered and clause.force == "term" and not clause.limits:
                continue
            is_idle = clause.is_loose and not any(readings.values()) and not is_spoken_of(clause, self.evidence)
            number += 1
            requirement = Requirement(
                id=f"req{number}",
                name=names[clause],
                text=clause.text
                if clause.text != clause.wording.text or clause.replaces
                else clause.wording.whole.replace(" ; ", " ").replace(" : ", tr(self.lang, "rules.colon")),
                force="gate" if clause.if_answered and is_answered else "administrative" if is_idle else clause.force,
                limits=list(clause.limits) if not clause.is_opaque and clause.formality != "deadline" else [],
                measure=PRICE if clause in caps else None,
                citations=unique([clause.wording.citation, *clause.also]),
                replaces=unique(clause.replaces),
            )
            for option, own in readings.items():
                self._record(option, requirement.id, own)
            if requirement.force == "gate":
                self.gates[requirement.id] = clause
            yield requirement

    def _record(self, option: str, subject: str, readings: Sequence[Reading]) -> None:
        self.facts += [
            Fact(
                option=option,
                subject=subject,
                quantity=reading.quantity,
                met=reading.met,
                working=reading.working,
                citations=unique(statement.citation for statement in (reading.statement, *reading.also)),
                superseded=reading.superseded,
            )
            for reading in readings
        ]

    def _unread(self, case: CaseFile, clauses: Sequence[Clause], reader: Reader) -> Iterator[Concern]:
        """Everything in the documents that the case file does not rest on, and that could bear on the result."""
        stated = [c for r in case.requirements if r.force != "term" or r.replaces for c in (*r.citations, *r.replaces)]
        stated += case.award.citations if case.award else []
        used = Ledger(citation for fact in case.facts for citation in fact.citations)
        known = Ledger([*stated, *(s.citation for each in self.evidence for s in each.statements)])
        shared = [source for source in self.sources if source.document.file not in self.owned]
        prices = {end for f in case.facts if f.subject == PRICE and f.quantity for end in f.quantity.ends}
        yield from unplaced_changes(self.unplaced, self.gates)
        yield from exceptions(self.rules, self.gates, [self.typed, *(s for s in self.sources if s not in self.rules)])
        yield from singled_out(self.rules, self.gates)
        yield from met_by_nobody(case, self.gates)
        yield from uncounted(self.rules, clauses, self.gates)
        yield from unseen_changes([s for s in self.sources if s not in shared], self.gates, any_read=bool(self.addenda))
        yield from rival_versions(self.gates)
        yield from too_few_bids([*self.rules, *self.addenda], len(self.options))
        yield from later_words(
            [s for s in shared if s not in self.rules], self.rules, self.gates, known, case.award, Names(self.options)
        )
        yield from letters(self.evidence, Names(self.options), self.gates, used)
        yield from refusals(self.evidence, self.gates, used)
        yield from nameless_news(self.records, Names(self.options))
        yield from strangers(shared, Names(self.options), known, prices)
        # Where the lowest price sets the benchmark, an option that drops out changes the others' scores.
        is_relative = case.award is not None and any(uses_field(term.formula) for term in case.award.terms)
        gates = set(self.gates.values())
        watched = [clause for clause in clauses if clause.is_watched and clause not in gates]
        for each in self.evidence:
            yield from breaches(watched, reader, each)
            yield from (Concern("doubt_late", late.citation, each.option) for late in dated_late(clauses, each))
            own = [f.quantity.value for f in case.standing(each.option, PRICE) if f.quantity]
            yield from (Concern("doubt_remark", s.citation, each.option) for s in doubtful_bonds(clauses, each, own))
            for remark in adverse_remarks(each):
                if not (remark.is_own and remark.citation in used):
                    yield Concern(
                        "doubt_remark", remark.citation, each.option, could_help=is_relative and not remark.is_own
                    )


def _distinct(facts: Sequence[Fact]) -> list[Fact]:
    return list({fact.model_dump_json(): fact for fact in facts}.values())
