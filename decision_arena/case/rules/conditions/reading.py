"""A condition with no figure, read as it is written and then by its core."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from decision_arena.case.dates import find_dates
from decision_arena.case.rules.conditions.answers import rated, says
from decision_arena.case.rules.conditions.coverage import Coverage, split_scope
from decision_arena.case.rules.conditions.demands import (
    Demand,
    alternatives,
    bans_in,
    demands_in,
    halves,
    likeness,
    without_reasons,
)
from decision_arena.case.rules.conditions.denials import Denial, is_out_of_window, read_spared, spared_by
from decision_arena.case.rules.conditions.echoes import Echo
from decision_arena.case.rules.conditions.gists import Gist
from decision_arena.case.rules.conditions.grades import grade_of
from decision_arena.case.rules.conditions.hosting import with_hosting
from decision_arena.case.rules.conditions.judgements import Judge, is_paper, settled
from decision_arena.case.rules.conditions.occasions import day_needed
from decision_arena.case.rules.conditions.opposites import is_substitute
from decision_arena.case.rules.conditions.pairing import Pairing
from decision_arena.case.rules.conditions.places import region_of, with_places_abroad
from decision_arena.case.rules.conditions.replies import replies
from decision_arena.case.rules.conditions.shortfalls import Shortfall
from decision_arena.case.rules.conditions.validity import Validity
from decision_arena.case.rules.figures.accounts import kind_of
from decision_arena.case.rules.figures.matching import Reading
from decision_arena.case.rules.options.evidence import Evidence, Statement
from decision_arena.case.rules.papers.passages import parts
from decision_arena.case.rules.requirements.clauses import Clause
from decision_arena.case.rules.terms import Terms, terms
from decision_arena.case.rules.vocabulary import find, has, is_only, pattern, without
from decision_arena.domain.quantity import Quantity
from decision_arena.wording import Lang


@dataclass(frozen=True)
class Condition:
    clause: Clause
    field: Sequence[Evidence]
    """Every option's evidence."""
    today: Quantity
    lang: Lang
    clauses: Sequence[Clause] = ()

    def read(self, evidence: Evidence) -> list[Reading]:
        readings = self._read(evidence)
        return [reading for reading in readings if reading.met or not self._is_said_of_all(reading.statement)]

    def _is_said_of_all(self, statement: Statement) -> bool:
        """A row that seems to fail the whole field in the same words has more likely been read the wrong way round."""
        if len(self.field) < 3 or not statement.question or re.search(r"\d", statement.answer):
            return False
        return all(any(s.text == statement.text and not s.is_own for s in each.statements) for each in self.field)

    def _read(self, evidence: Evidence) -> list[Reading]:
        text = without_reasons(self.clause.text)
        if (spared := spared_by(text)) and (found := list(read_spared(text, spared, evidence))):
            return found
        plain = self.clause if text == self.clause.text else replace(self.clause, text=text, subject=text)
        readings = Judge(plain, self._day if plain.window else self.today, self.lang).read(evidence)
        if self.clause.force == "gate" and not self.clause.is_opaque:
            readings = [r for r in readings if not (r.met and self._is_only_mentioned(r.statement, evidence))]
            readings = [r for r in readings if not (r.met and self._is_misread(r))]
            judged = {reading.statement for reading in readings}
            readings = settled([*readings, *(r for r in self._by_core(evidence) if r.statement not in judged)])
            readings = [r for r in readings if not (r.met and self._goes_on_to_break_it(r.statement))]
        if has("demand.cannot", text):
            barred = [r for r in readings if _is_the_wanted_no(text, r.statement)]
            rest = (r for r in readings if r not in barred and not has("demand.tried", r.statement.question))
            readings = [*(replace(r, met=True) for r in barred), *rest]
        readings = [reading for reading in readings if reading.met or not _only_sounds_bad(text, reading.statement)]
        if region_of(text) and not has("judge.credential", text):
            readings = with_places_abroad(text, readings, evidence)
        readings += self._permits(evidence, readings)
        readings += self._parts_denied(evidence, readings)
        if has("judge.forbids", text):
            return [r for r in readings if not is_out_of_window(r, self.clause.window, self.today)]
        if self.clause.force == "gate" and not region_of(text):
            readings = self._shortfall.checked([] if self._is_unsaid(readings, evidence) else readings, evidence)
        if has("judge.credential", text):
            return Coverage(self.clause, self.field).checked(readings, evidence)
        return readings

    def _permits(self, evidence: Evidence, readings: Sequence[Reading]) -> list[Reading]:
        judged = {reading.statement for reading in readings}
        bans = (Denial(ways[0].demand) for ways in self._echoes if ways[0].demand.is_negative)
        return [r for ban in bans for r in ban.against(evidence) if r.statement not in judged]

    def _parts_denied(self, evidence: Evidence, readings: Sequence[Reading]) -> list[Reading]:
        """A form may ask for one condition over several rows, and a yes in one is no yes in the next."""
        rows = (evidence.after(r.statement) for r in readings if r.met and r.statement.question)
        whole, text = likeness(self.clause.text), without("clause.or_more", self.clause.text)
        if has("judge.forbids", text) or has("clause.or", text):
            return []
        return [
            said.reading(False)
            for said in replies(filter(None, rows), evidence)
            if (label := likeness(said.statement.question)).weight >= 2 and label.share_in(whole) == 1
            if is_only("answer.no", said.answer) or has("judge.open", said.answer)
        ]

    def _is_unsaid(self, readings: Sequence[Reading], evidence: Evidence) -> bool:
        """A form says yes, but the option's own papers or its contract have a reservation on the subject."""
        if is_paper(self.clause) or not readings or any(_is_binding(r.statement) or not r.met for r in readings):
            return False
        own = replies(filter(_is_binding, evidence.statements), evidence)
        echoes = [echo for ways in self._echoes for echo in ways if not echo.demand.is_negative]
        asked = terms(without("demand.filler", self.clause.text))
        return any(
            (echo.demand.core.share_in(said.terms) >= 0.5 or asked.share_in(said.statement.terms) >= 0.3)
            and (echo.is_doubtful(said) or has("echo.instead", said.answer))
            for echo in echoes
            for said in own
        )

    @cached_property
    def _shortfall(self) -> Shortfall:
        return Shortfall(self.clause, self.field, self.today)

    @cached_property
    def _echoes(self) -> list[list[Echo]]:
        """For each demand, the ways to meet it."""
        demands = demands_in(split_scope(self.clause.text)[0])
        return [
            [Echo(way, self.clause.wording.whole, self.field, self._day) for way in alternatives(each)]
            for each in demands
        ]

    @cached_property
    def _pairings(self) -> dict[Demand, Pairing]:
        return {
            echo.demand: Pairing(
                echo, self.clause, self.clauses, [w[0].demand.core for w in self._echoes if w is not ways]
            )
            for ways in self._echoes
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
    def _day(self) -> Quantity:
        """Papers that are dated after the day of the review speak from their own day."""
        day = day_needed(self.clause, self.today, (s for each in self.field for s in each.statements))
        return day if day.value > self.today.ends[-1] and not find_dates(self.clause.wording.whole) else self.today

    def _goes_on_to_break_it(self, statement: Statement) -> bool:
        """To "paid on acceptance, with no deposit", it adds a deposit."""
        first = self._echoes[0][0].demand.core if self._echoes else likeness("")
        bans = [[a for a in ban.atoms if not a.keys & first.keys] for ban in bans_in(self.clause.text)]
        pieces = [likeness(p).keys for p in parts(statement.answer) if not has("judge.loose_negation", p)]
        named = ((ban, [atom for atom in ban if atom.keys & keys]) for ban in bans for keys in pieces)
        is_broken = any(2 * len(atoms) >= len(ban) and sum(a.weight for a in atoms) >= 1 for ban, atoms in named)
        return is_broken and not says("answer.yes", statement.answer)

    def _is_misread(self, reading: Reading) -> bool:
        """It offers a substitute; or, to "must be X and must not Y", it says "not X", which is no denial of Y."""
        answer = reading.statement.answer
        if is_substitute(self.clause.text, answer) and not says("answer.yes", answer):
            return not has("judge.forbids", self.clause.text) and not has("judge.credential", self.clause.text)
        demands = [ways[0].demand for ways in self._echoes]
        if len({demand.is_negative for demand in demands}) < 2 and not has("demand.no_charge", self.clause.text):
            return False
        opening = next(iter(parts(reading.statement.answer)), "")
        is_denial = has("judge.loose_negation", opening) or says("answer.no", opening)
        return is_denial and not any(d.is_negative and d.core.keys & reading.statement.terms.keys for d in demands)

    def _is_only_mentioned(self, statement: Statement, evidence: Evidence) -> bool:
        """A sentence may repeat every word of a feature and still not offer it."""
        text = self.clause.text
        if statement.question or is_paper(self.clause) or grade_of(text) or region_of(text) or rated(text, text):
            return False
        echoes = [echo for ways in self._echoes for echo in ways if not echo.demand.is_negative]
        every = [(echo, said) for echo in echoes for said in replies([statement], evidence)]
        # To repeat a whole phrase says more than to drop a name.
        is_offered = not every or any(echo.demand.core.weight > 2 or echo.is_offered(said) for echo, said in every)
        return not is_offered or any(echo.is_doubtful(said) for echo, said in every)

    def _by_core(self, evidence: Evidence) -> list[Reading]:
        is_choice = has("clause.or", without("clause.or_more", self.clause.text))
        return _every([self._answers(ways, evidence) for ways in self._echoes if ways not in self._glosses], is_choice)

    @cached_property
    def _glosses(self) -> list[list[Echo]]:
        """What follows from the first demand: "on our premises, and nothing may leave". No option speaks of it."""
        first, *rest = self._echoes or [[]]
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
            offline = (w[0] for w in self._echoes if "<offline>" in w[0].demand.core.keys and w[0] is not echo)
            readings = with_hosting(readings, evidence, [r for each in offline for r in each.read(evidence)])
        if clause.window:
            failed, judge = [r for r in readings if not r.met], Judge(clause, self._day, self.lang)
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


def _is_binding(statement: Statement) -> bool:
    return statement.is_own or kind_of(statement) == "contract"


def _is_the_wanted_no(asked: str, statement: Statement) -> bool:
    """A row says "cannot be deleted", where the condition is that it cannot be."""
    ours, theirs = (find("demand.cannot", text) for text in (asked, statement.answer))
    if not ours or not theirs or not statement.question:
        return False
    wanted = {key for found in pattern("demand.cannot").finditer(ours.string) for key in _first_word(found)}
    return bool(wanted & _first_word(theirs)) and len(parts(statement.answer)) == 1


def _first_word(after: re.Match[str]) -> frozenset[str]:
    return next((atom.keys for atom in terms(after.string[after.end() :]).atoms), frozenset())


def _only_sounds_bad(asked: str, statement: Statement) -> bool:
    """A question put the other way round, or a timetable for fitting something that exists."""
    label, answer = statement.question, statement.answer
    if has("judge.forbids", asked):
        return has("demand.clean", label) and says("answer.yes", answer)
    is_reversed = has("demand.burden", label) and not has("demand.burden", asked) and says("answer.no", answer)
    is_timetable = has("demand.timetable", answer) and not has("judge.lacking", answer)
    return is_reversed or (is_timetable and not has("judge.credential", asked))


def _every(found: list[list[Reading]], is_choice: bool) -> list[Reading]:
    """All the parts must be met. One that fails is enough, unless another might do instead."""
    if all(any(reading.met for reading in readings) for readings in found):
        return [reading for readings in found for reading in readings]
    failed = (readings for readings in found if not any(reading.met for reading in readings))
    return [] if is_choice and found[1:] else [reading for readings in failed for reading in readings]
