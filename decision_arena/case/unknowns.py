"""What is not known, who owes it, and what each answer would mean."""

from collections.abc import Iterator

from decision_arena.case.matrix import is_open, unique
from decision_arena.case.ranking import Contest, in_order, readings
from decision_arena.case.units import show
from decision_arena.domain.case import CaseFile, Measure
from decision_arena.domain.evaluation import Cell, Unknown
from decision_arena.wording import tr


def find_unknowns(case: CaseFile, cells: list[Cell], contest: Contest, winner: str | None) -> list[Unknown]:
    """Those that could change the result come first."""
    lang = case.lang
    found = [*_open_gates(case, cells, contest), *_missing_measures(case, contest)]
    live = {option for option in contest.options if winner is None and contest.could_win(option)}
    if winner is None and not any(unknown.option in live for unknown in found) and contest.interdependent:
        live = set(contest.options)  # an option that cannot win may still move the benchmark
    harmless = {"blocking": False, "consequence": tr(lang, "case.cannot_matter")}
    found = [unknown if unknown.option in live else unknown.model_copy(update=harmless) for unknown in found]
    owner, consequence = tr(lang, "case.owner_reviewer"), tr(lang, "case.doubt_consequence")
    found += [Unknown(text=d.text, citations=d.citations, owner=owner, consequence=consequence) for d in case.doubts]
    return sorted(found, key=lambda unknown: not unknown.blocking)


def _open_gates(case: CaseFile, cells: list[Cell], contest: Contest) -> Iterator[Unknown]:
    requirements = {requirement.id: requirement for requirement in case.requirements}
    order = in_order(case.award, contest.known()) if case.award else []
    for cell in cells:
        requirement = requirements[cell.requirement]
        if cell.option not in contest.options or not is_open(cell, requirement):
            continue
        option = case.name_of(cell.option)
        key = "case.gate_silent" if cell.basis == "silent" else "case.gate_unclear"
        if cell.basis == "silent" and not case.has_documents and len(case.options) == 1:
            key = "case.gate_undocumented"
        yield Unknown(
            text=tr(case.lang, key, option=option, name=requirement.name, working=cell.working),
            citations=unique([*cell.citations, *requirement.citations[:1]]),
            option=cell.option,
            subject=requirement.id,
            owner=option if case.has_documents and len(case.options) > 1 else tr(case.lang, "case.owner_sponsor"),
            consequence=_consequence(case, contest, cell.option, order),
        )


def _consequence(case: CaseFile, contest: Contest, option: str, order: list[str]) -> str:
    lang, name = case.lang, case.name_of(option)
    if len(contest.options) == 1:
        return tr(lang, "case.if_alone")
    if len(order) < len(contest.options):
        return tr(lang, "case.if_unranked", option=name)
    if order[0] != option:
        return tr(lang, "case.if_behind", option=name, rank=order.index(option) + 1)
    assert case.award
    without = in_order(case.award, {other: values for other, values in contest.known().items() if other != option})
    key = "case.if_leader" if contest.statuses[without[0]] == "eligible" else "case.if_leader_next_open"
    return tr(lang, key, option=name, next=case.name_of(without[0]))


def _missing_measures(case: CaseFile, contest: Contest) -> Iterator[Unknown]:
    if len(contest.options) < 2 or (case.award and case.award.assumed and not contest.known()):
        return
    for measure in case.measures:
        for option in contest.options:
            if measure.id in contest.needed and len(readings(case, option, measure)) != 1:
                yield _missing(case, option, measure)


def _missing(case: CaseFile, option: str, measure: Measure) -> Unknown:
    lang, name = case.lang, case.name_of(option)
    facts = case.standing(option, measure.id)
    stated = " / ".join(dict.fromkeys(show(fact.quantity, lang) for fact in facts if fact.quantity))
    key = "measure_conflict" if readings(case, option, measure) else "measure_foreign" if stated else "measure_silent"
    return Unknown(
        text=tr(lang, f"case.{key}", option=name, name=measure.name, values=stated),
        citations=unique(citation for fact in facts for citation in fact.citations),
        option=option,
        subject=measure.id,
        owner=name if measure.unit else tr(lang, "case.owner_panel"),
        consequence=tr(lang, "case.if_measure"),
    )
