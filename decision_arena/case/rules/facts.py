"""What each option's evidence says about each condition, and which account prevails where they differ."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from decision_arena.case.rules.careers.counting import Counting, read_counting
from decision_arena.case.rules.careers.credentials import Credential
from decision_arena.case.rules.careers.experience import is_about_experience, read_experience
from decision_arena.case.rules.careers.pay import is_about_pay, read_pay
from decision_arena.case.rules.careers.peaks import highest, is_about_a_peak
from decision_arena.case.rules.careers.starts import is_about_start, read_start
from decision_arena.case.rules.careers.willingness import read_willingness
from decision_arena.case.rules.conditions.answers import rated
from decision_arena.case.rules.conditions.coverage import Coverage, split_scope
from decision_arena.case.rules.conditions.reading import Condition
from decision_arena.case.rules.figures.accounts import (
    asks_for_a_trial,
    by_the_latest,
    in_precedence,
    is_a_performance,
    is_decisive,
    is_hearsay,
    is_relayed,
    is_vouched_for,
    kind_of,
    prevailing,
    trials_in,
)
from decision_arena.case.rules.figures.agreement import by_agreement, by_position, by_their_words
from decision_arena.case.rules.figures.caveats import with_caveats
from decision_arena.case.rules.figures.elimination import by_elimination, left_over
from decision_arena.case.rules.figures.implied import added_up, ages, ratio, unlimited
from decision_arena.case.rules.figures.look_alikes import is_look_alike
from decision_arena.case.rules.figures.matching import Reading, read_figures
from decision_arena.case.rules.figures.objections import with_objections
from decision_arena.case.rules.figures.revisions import as_revised
from decision_arena.case.rules.figures.siblings import meant
from decision_arena.case.rules.figures.sizes import is_far, status
from decision_arena.case.rules.figures.stages import with_stages_added
from decision_arena.case.rules.figures.unproven import is_out_of_date
from decision_arena.case.rules.figures.variants import is_of_another_model, of_the_one_quoted
from decision_arena.case.rules.options.evidence import Evidence
from decision_arena.case.rules.papers.sources import Source
from decision_arena.case.rules.requirements.clauses import Clause
from decision_arena.case.rules.requirements.formalities import read_formality
from decision_arena.case.rules.requirements.unwritten import read_none, read_time_of_day
from decision_arena.case.rules.terms import terms
from decision_arena.case.rules.vocabulary import has, is_only
from decision_arena.case.units import dimension
from decision_arena.domain.quantity import Quantity
from decision_arena.wording import Lang


@dataclass(frozen=True)
class Reader:
    clauses: Sequence[Clause]
    rules: Sequence[str]
    """Every sentence of the rules."""
    today: Quantity
    lang: Lang
    field: Sequence[Evidence] = ()
    has_people: bool = False

    def read(self, clause: Clause, evidence: Evidence) -> list[Reading]:
        if clause.formality:
            return list(read_formality(clause, evidence, self.lang))
        if clause.is_opaque and (rated(clause.text, clause.text) is None or has("clause.exception", clause.text)):
            return []
        if clause.limits:
            readings = as_revised(clause, self._figures(clause, evidence), evidence, self.today, self.lang)
        else:
            readings = self._in_words(clause, evidence)
        # A paper may hold both the rules and the facts, but a requirement is never its own answer.
        readings = self._admissible(clause, [r for r in readings if r.statement.citation != clause.wording.citation])
        readings = by_the_latest(readings, self.lang) if self._latest_counts else readings
        readings = _worst_of_a_series(clause, in_precedence(clause, readings, self._prevailing, self.lang))
        if clause.limits:
            return self._weighed(clause, readings, evidence)
        return readings or self._by_record(clause, evidence)

    def _in_words(self, clause: Clause, evidence: Evidence) -> list[Reading]:
        condition = Condition(clause, self.field, self.today, self.lang, self.clauses)
        readings = self._conditions.setdefault(clause, condition).read(evidence)
        if clause.force != "gate":
            return readings
        readings = read_time_of_day(clause, evidence) or readings or read_none(clause, evidence)
        if not self._counting.is_for_a_post:
            return readings
        credential = Credential(clause, self.today, self._counting.around(self.today), self.lang)
        readings = credential.beside(readings, evidence)
        if split_scope(clause.text)[1]:
            readings = Coverage(clause, self.field).checked(readings, evidence)
        return readings or read_willingness(clause, evidence)

    def _weighed(self, clause: Clause, readings: list[Reading], evidence: Evidence) -> list[Reading]:
        rivals = self._rivals(clause)
        kept = with_caveats(clause, readings, evidence, rivals, self.lang)
        kept = [each for each in kept if not (self._trials and is_hearsay(each)) or each in readings]
        kept = in_precedence(clause, of_the_one_quoted(kept, evidence), self._prevailing, self.lang)
        kept = [each for each in kept if not is_of_another_model(each, evidence)]
        return of_the_one_quoted(with_objections(clause, kept, evidence, rivals, self.lang), evidence)

    def _admissible(self, clause: Clause, readings: list[Reading]) -> list[Reading]:
        """A seller's word does not stand in for a trial."""
        if must := self._must_be_measured(clause):
            readings = [reading for reading in readings if kind_of(reading.statement) != "claim"]
            if any(kind_of(r.statement) == "test" for r in readings):
                readings = [r for r in readings if not r.statement.is_own or kind_of(r.statement) == "test"]
            if has("trust.no_claims", clause.wording.quote):
                readings = [r for r in readings if not r.statement.is_own or is_vouched_for(r.statement)]
        if not (clause.limits and readings) or self.has_people:
            return readings
        is_asked, is_shown = asks_for_a_trial(clause), is_a_performance(clause)
        if not (is_asked or is_shown) or not self._trials:
            return readings
        # A figure that the trial lacks, and that is on record for only some, was not taken from all in the same way.
        is_patchy = is_shown and not all(self._own_figures(clause, each) for each in self.field)
        is_ours = is_asked and has("trust.own_trial", clause.wording.quote)
        return [
            each
            for each in readings
            if (each.statement.source in self._trials or not (must and is_relayed(each.statement)))
            and not is_hearsay(each)
            and not (
                is_ours
                and each.statement.is_own
                and not is_vouched_for(each.statement)
                and status(clause, each.quantity) == "met"
            )
            and not (is_patchy and not each.statement.is_own and each.statement.source not in self._trials)
        ]

    @cached_property
    def _trials(self) -> set[Source]:
        return trials_in(self.field)

    def _rivals(self, clause: Clause) -> list[Clause]:
        return [c for c in self._limits.get(dimension(clause.unit), []) if c.terms.keys != clause.terms.keys]

    def _figures(self, clause: Clause, evidence: Evidence) -> list[Reading]:
        found = self._own_figures(clause, evidence)
        if found or clause.force != "gate" or self.has_people:
            return found
        peers = [reading for each in self.field for reading in self._own_figures(clause, each)]
        found = by_position(clause, evidence, peers, self.lang)
        return found or by_their_words(clause, evidence, peers, self._rivals(clause), self.lang)

    def _own_figures(self, clause: Clause, evidence: Evidence) -> list[Reading]:
        if (key := (clause, evidence.option)) not in self._found:
            self._found[key] = self._sought(clause, evidence)
        return self._found[key]

    @cached_property
    def _found(self) -> dict[tuple[Clause, str], list[Reading]]:
        return {}

    def _sought(self, clause: Clause, evidence: Evidence) -> list[Reading]:
        if is_about_pay(clause, is_for_a_post := self._counting.is_for_a_post):
            asked = read_pay(clause, evidence, self.lang)
            # Any other salary in a CV is what they earn, or once did.
            if asked or is_for_a_post:
                return asked
        if is_about_start(clause) and self._counting.is_for_a_post:
            return read_start(clause, evidence, self._counting.around(self.today), self.lang)
        is_career = is_about_experience(clause, self._counting)
        summed = read_experience(clause, evidence, self._counting, self.today, self.lang) if is_career else []
        if summed and summed[0].quantity and summed[0].quantity.value:
            # Dates outrank a CV's own claim, which counts only where the dates leave the question open.
            return summed
        rivals, alike = self._rivals(clause), evidence.in_kind_of(clause.unit)
        stated = meant(clause, added_up(clause, read_figures(clause, evidence, rivals, self.lang), evidence))
        if self._counting.is_for_a_post and is_about_a_peak(clause):
            stated = highest(clause, stated, evidence)
        stated = with_stages_added(clause, stated, evidence, self.lang)
        if (
            stated
            and clause.force == "gate"
            and not any(is_decisive(r.statement) and not is_hearsay(r) for r in stated)
        ):
            # A seller echoes the requirement's words, where a test or a contract has words of its own.
            stated += by_elimination(clause, list(filter(is_decisive, alike)), rivals, self.lang)
        stated = [each for each in self._sure(clause, stated) if not is_far(clause, each)]
        stated = [each for each in stated if not self._is_anothers_time(clause, each, evidence)]
        if not stated and clause.force == "gate":
            implied = [*ages(clause, evidence, self.today, self.lang), *ratio(clause, evidence, self.lang)]
            implied += unlimited(clause, evidence, self.lang)
            if implied or not is_career:
                found = implied or self._sure(clause, by_elimination(clause, alike, rivals, self.lang))
                return found or left_over(clause, evidence, rivals, self.lang) or self._agreed(clause, evidence)
        if summed and (months := summed[0].quantity):
            needed = clause.limits[0].quantity.value * (12 if clause.unit == "year" else 1)
            stated = [reading for reading in stated if reading.score >= 0.7]
            stated = stated if all(each.is_own for each in summed[0].also) else []
            return stated if stated and 0 < needed <= months.ends[-1] else summed
        return stated

    def _is_anothers_time(self, clause: Clause, reading: Reading, evidence: Evidence) -> bool:
        """A time that answers a deadline, and keeps it, does not also fall short of a least period."""
        is_least = dimension(clause.unit) == "time" and ">" in clause.limits[0].comparator
        if not is_least or status(clause, reading.quantity) != "not_met":
            return False
        return any(
            (each.statement, each.amount) == (reading.statement, reading.amount)
            and status(rival, each.quantity) == "met"
            for rival in self._rivals(clause)
            if "<" in rival.limits[0].comparator
            for each in read_figures(rival, evidence, [clause], self.lang)
        )

    def _agreed(self, clause: Clause, evidence: Evidence) -> list[Reading]:
        if clause not in self._agreements:
            self._agreements[clause] = {} if self._rivals(clause) else by_agreement(clause, self.field, self.lang)
        found = self._agreements[clause].get(evidence.option)
        return [found] if found else []

    @cached_property
    def _agreements(self) -> dict[Clause, dict[str, Reading]]:
        return {}

    def _sure(self, clause: Clause, readings: list[Reading]) -> list[Reading]:
        if self._counting.is_for_a_post:
            return readings
        return [r for r in readings if not (is_look_alike(clause, r) or is_out_of_date(clause, r, self.today))]

    @cached_property
    def _conditions(self) -> dict[Clause, Condition]:
        """Kept from one option to the next, since each looks at the whole field."""
        return {}

    @cached_property
    def _limits(self) -> dict[str, list[Clause]]:
        found: dict[str, list[Clause]] = {}
        for clause in (clause for clause in self.clauses if clause.limits and clause.force != "term"):
            found.setdefault(dimension(clause.unit), []).append(clause)
        return found

    @cached_property
    def _counting(self) -> Counting:
        return read_counting(self.rules, self.has_people)

    @cached_property
    def _claims_are_barred(self) -> bool:
        return any(has("trust.no_claims", text) for text in self.rules)

    @cached_property
    def _latest_counts(self) -> bool:
        return any(has("trust.latest", text) for text in self.rules)

    def _must_be_measured(self, clause: Clause) -> bool:
        return asks_for_a_trial(clause) or (
            self._claims_are_barred
            and bool(clause.limits)
            and dimension(clause.unit) != "money"
            and not any(has("trust.measured", c.wording.quote) for c in self.clauses)
        )

    @cached_property
    def _prevailing(self) -> list[str]:
        return prevailing(self.rules)

    def _by_record(self, clause: Clause, evidence: Evidence) -> list[Reading]:
        """The buyer's own record of the eligibility check settles what the bid does not speak to."""
        if not clause.is_eligibility:
            return []
        checks = [s for s in evidence.statements if not s.is_own and has("remark.eligibility", s.question)]
        is_passed = checks and all(is_only("answer.yes", check.answer) for check in checks)
        return [Reading(checks[0], met=True, working=f"{checks[0].question}: {checks[0].answer}")] if is_passed else []


def _worst_of_a_series(clause: Clause, readings: list[Reading]) -> list[Reading]:
    """A limit that holds for every month is broken by one month, which is no contradiction of the others."""
    series = {(r.statement.source, r.statement.place.block.table, r.amount and r.statement.question) for r in readings}
    tables = {(r.statement.source, r.statement.place.block.table) for r in readings}
    rows = [terms(r.statement.question) for r in readings if r.amount and r.statement.place.block.cells]
    # An average says nothing against them.
    single = (r.statement for r in readings if not has("extremes.mean", r.statement.text))
    columns = {(s.source, s.place.block.table or s, s.cells[-1].column) for s in single}
    # So is a limit on several named parts by one of them.
    are_parts = len(tables) == 1 and len({row.keys for row in rows}) == len(readings)
    are_parts = are_parts and all(row.share_in(clause.terms) == 1 for row in rows)
    if not (len(series) == 1 or are_parts or len(columns) == 1) or not has("figure.every", clause.text):
        return readings
    return [reading for reading in readings if status(clause, reading.quantity) == "not_met"] or readings
