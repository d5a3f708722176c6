"""A condition with no figure, read as it is written and then by its core."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from decision_arena.case.rules.conditions.accounting import disguises, respelt
from decision_arena.case.rules.conditions.cores import Core
from decision_arena.case.rules.conditions.coverage import Coverage
from decision_arena.case.rules.conditions.demands import without_reasons
from decision_arena.case.rules.conditions.denials import Denial, is_out_of_window, read_spared, spared_by
from decision_arena.case.rules.conditions.judgements import Judge, settled
from decision_arena.case.rules.conditions.misreadings import Check, right_way_round
from decision_arena.case.rules.conditions.places import region_of, with_places_abroad
from decision_arena.case.rules.conditions.shortfalls import Shortfall
from decision_arena.case.rules.figures.matching import Reading
from decision_arena.case.rules.options.evidence import Evidence
from decision_arena.case.rules.vocabulary import has


@dataclass(frozen=True)
class Condition(Core):
    def read(self, evidence: Evidence) -> list[Reading]:
        """Until here a doubt is one reading, with no verdict, so that no check can strip it down to a fail."""
        if self._spellings:
            twin, back = self._disguised, {new: old for old, new in self._spellings.items()}
            found = [r for each in twin.field if each.option == evidence.option for r in twin.read(each)]
            return [replace(reading, working=respelt(reading.working, back)) for reading in found]
        readings = [r for r in self._read(evidence) if not self._check.is_asked_of_others(r.statement)]
        if self._check.is_only_on_a_form(readings, evidence) or self._check.is_excepted(readings, evidence):
            return []
        readings = [r for r in readings if not self._check.has_a_figure_to_weigh(r.statement)]
        if any(reading.met is False for reading in readings):
            return [reading for reading in readings if reading.met is not None]
        return [replace(r, met=met) for r in readings for met in ((True, False) if r.met is None else (r.met,))]

    @cached_property
    def _spellings(self) -> dict[str, str]:
        return disguises(self.clause.text)

    @cached_property
    def _disguised(self) -> "Condition":
        text = respelt(self.clause.text, self._spellings)
        field = [_respelt(each, self._spellings) for each in self.field]
        return replace(self, clause=replace(self.clause, text=text, subject=text), field=field)

    def _read(self, evidence: Evidence) -> list[Reading]:
        text = without_reasons(self.clause.text)
        if (spared := spared_by(text)) and (found := list(read_spared(text, spared, evidence))):
            return found
        plain = self.clause if text == self.clause.text else replace(self.clause, text=text, subject=text)
        readings = Judge(plain, self.day if plain.window else self.today, self.lang).read(evidence)
        if self.clause.force == "gate" and not self.clause.is_opaque:
            check = self._check
            readings = _less(readings, lambda r: check.is_only_mentioned(r.statement, evidence) or check.is_misread(r))
            judged = {reading.statement for reading in readings}
            readings = settled([*readings, *(r for r in self.read_core(evidence) if r.statement not in judged)])
            readings = _less(
                readings, lambda r: check.goes_on_to_break_it(r.statement) or check.is_unexplained(r.statement)
            )
        readings = right_way_round(text, readings)
        if region_of(text) and not has("judge.credential", text):
            readings = with_places_abroad(text, readings, evidence)
        readings += self._permits(evidence, readings)
        readings += self._check.parts_denied(evidence, readings)
        if has("judge.forbids", text):
            return [r for r in readings if not is_out_of_window(r, self.clause.window, self.today)]
        if self.clause.force == "gate" and not region_of(text):
            readings = self._shortfall.checked([] if self._check.is_unsaid(readings, evidence) else readings, evidence)
        if has("judge.credential", text):
            return Coverage(self.clause, self.field).checked(readings, evidence)
        return readings

    def _permits(self, evidence: Evidence, readings: Sequence[Reading]) -> list[Reading]:
        judged = {reading.statement for reading in readings}
        bans = (Denial(ways[0].demand) for ways in self.echoes if ways[0].demand.is_negative)
        return [r for ban in bans for r in ban.against(evidence) if r.statement not in judged]

    @cached_property
    def _shortfall(self) -> Shortfall:
        return Shortfall(self.clause, self.today)

    @cached_property
    def _check(self) -> Check:
        return Check(self.clause, self.field, self.echoes)


def _less(readings: list[Reading], is_unsound: Callable[[Reading], bool]) -> list[Reading]:
    """Without the unsound passes. A paper that was read both ways stays in doubt."""
    dropped = {r.statement for r in readings if r.met and is_unsound(r)}
    return [
        replace(r, met=None) if r.statement in dropped else r
        for r in readings
        if not (r.met and r.statement in dropped)
    ]


def _respelt(evidence: Evidence, spellings: dict[str, str]) -> Evidence:
    statements = []
    for each in evidence.statements:
        cells = tuple(replace(cell, text=respelt(cell.text, spellings)) for cell in each.cells)
        statements.append(replace(each, cells=cells, question=respelt(each.question, spellings)))
    return Evidence(evidence.option, statements)
