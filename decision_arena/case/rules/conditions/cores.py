"""A condition read by its core: each of its demands, in any of the ways to meet it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from decision_arena.case.dates import find_dates
from decision_arena.case.rules.conditions.coverage import split_scope
from decision_arena.case.rules.conditions.demands import Demand, alternatives, demands_in, halves
from decision_arena.case.rules.conditions.denials import Denial
from decision_arena.case.rules.conditions.echoes import Echo
from decision_arena.case.rules.conditions.gists import Gist
from decision_arena.case.rules.conditions.grades import grade_of
from decision_arena.case.rules.conditions.hosting import with_hosting, with_work_elsewhere
from decision_arena.case.rules.conditions.judgements import Judge, is_paper, settled
from decision_arena.case.rules.conditions.occasions import day_needed
from decision_arena.case.rules.conditions.pairing import Pairing
from decision_arena.case.rules.conditions.places import region_of
from decision_arena.case.rules.conditions.validity import Validity
from decision_arena.case.rules.figures.matching import Reading
from decision_arena.case.rules.options.evidence import Evidence
from decision_arena.case.rules.requirements.clauses import Clause
from decision_arena.case.rules.terms import Terms, terms
from decision_arena.case.rules.vocabulary import has, without
from decision_arena.domain.quantity import Quantity
from decision_arena.wording import Lang


@dataclass(frozen=True)
class Core:
    clause: Clause
    field: Sequence[Evidence]
    """Every option's evidence."""
    today: Quantity
    lang: Lang
    clauses: Sequence[Clause] = ()

    def read_core(self, evidence: Evidence) -> list[Reading]:
        is_choice = has("clause.or", without("clause.or_more", self.clause.text))
        return _every([self._answers(ways, evidence) for ways in self.echoes if ways not in self._glosses], is_choice)

    @cached_property
    def echoes(self) -> list[list[Echo]]:
        """For each demand, the ways to meet it."""
        demands = demands_in(split_scope(self.clause.text)[0])
        return [
            [Echo(way, self.clause.wording.whole, self.field, self.day) for way in alternatives(each)]
            for each in demands
        ]

    @cached_property
    def day(self) -> Quantity:
        """Papers that are dated after the day of the review speak from their own day."""
        day = day_needed(self.clause, self.today, (s for each in self.field for s in each.statements))
        return day if day.value > self.today.ends[-1] and not find_dates(self.clause.wording.whole) else self.today

    @cached_property
    def _pairings(self) -> dict[Demand, Pairing]:
        return {
            echo.demand: Pairing(
                echo, self.clause, self.clauses, [w[0].demand.core for w in self.echoes if w is not ways]
            )
            for ways in self.echoes
            for echo in ways
        }

    @cached_property
    def _gists(self) -> dict[Demand, Gist]:
        label = self.clause.wording.label
        return {
            demand: Gist(each.echo, each.siblings, has("judge.credential", f"{label} ; {demand.text}"))
            for demand, each in self._pairings.items()
        }

    @cached_property
    def _glosses(self) -> list[list[Echo]]:
        """What follows from the first demand: "on our premises, and nothing may leave". No option speaks of it."""
        first, *rest = self.echoes or [[]]
        if not first or first[0].demand.is_negative:
            return []
        return [ways for ways in rest if self._is_a_gloss(ways[0].demand, first[0].demand.core)]

    def _is_a_gloss(self, demand: Demand, first: Terms) -> bool:
        keys = demand.core.keys - first.keys
        if demand.is_negative and demand.core.weight <= 1.5 and has("demand.upheaval", demand.text):
            return True
        if len(self.field) < 3:
            return False
        if demand.is_negative:
            return demand.core.keys != keys and not any(each.about(keys) for each in self.field)
        is_spoken = any(demand.core.share_in(s.terms) >= 0.5 for each in self.field for s in each.about(keys))
        return has("demand.thereby", demand.text) and not is_spoken

    def _answers(self, echoes: Sequence[Echo], evidence: Evidence) -> list[Reading]:
        ways = [self._one_way(echo, evidence) or self._in_halves(echo, evidence) for echo in echoes]
        if passed := [way for way in ways if way and all(reading.met for reading in way)]:
            return passed[0]
        return [reading for way in ways for reading in way] if all(ways) else []

    def _in_halves(self, echo: Echo, evidence: Evidence) -> list[Reading]:
        found = [self._one_way(replace(echo, demand=half), evidence) for half in halves(echo.demand)]
        return _every(found, has("clause.or", without("clause.or_more", echo.demand.text)))

    def _one_way(self, echo: Echo, evidence: Evidence) -> list[Reading]:
        demand, clause = echo.demand, self.clause
        if grade_of(demand.text) or region_of(demand.text):
            return self._as_written(demand, evidence)
        if demand.is_negative:
            return Denial(demand).read(evidence)
        readings = echo.read(evidence)
        if not readings and demand in self._pairings:
            readings = self._pairings[demand].read(evidence) or self._gists[demand].read(evidence)
        if "onprem" in demand.core.keys:
            offline = (w[0] for w in self.echoes if "<offline>" in w[0].demand.core.keys and w[0] is not echo)
            readings = with_hosting(readings, evidence, [r for each in offline for r in each.read(evidence)])
        if "onsite" in demand.core.keys and has("hosting.work", demand.text):
            readings = with_work_elsewhere(clause.terms, readings, evidence)
        if clause.window:
            failed, judge = [r for r in readings if not r.met], Judge(clause, self.day, self.lang)
            return failed or self._as_written(demand, evidence) or judge.recent(readings, evidence)
        validity = Validity(clause, terms(demand.text), evidence, self.today, self.lang)
        if not readings and is_paper(clause):
            dated = [each for r in echo.dated(evidence) for each in validity.checked(r, r.statement.answer, True)]
            return [] if any(reading.met for reading in dated) else dated
        return settled(
            [
                checked
                for r in readings
                for checked in (validity.checked(r, r.statement.answer, is_paper(clause)) if r.met else [r])
            ]
        )

    def _as_written(self, demand: Demand, evidence: Evidence) -> list[Reading]:
        text = " ".join(without("demand.timing", demand.text).split())
        if text == self.clause.text.strip(" .。"):
            return []
        return Judge(replace(self.clause, text=text, subject=text), self.today, self.lang).read(evidence)


def _every(found: list[list[Reading]], is_choice: bool) -> list[Reading]:
    """All the parts must be met. One that fails is enough, unless another might do instead."""
    if all(any(reading.met for reading in readings) for readings in found):
        return [reading for readings in found for reading in readings]
    failed = (readings for readings in found if not any(reading.met for reading in readings))
    return [] if is_choice and found[1:] else [reading for readings in failed for reading in readings]
