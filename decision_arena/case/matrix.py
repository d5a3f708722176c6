"""Each option against each requirement: met, not met or unknown."""

import operator
from collections.abc import Iterable
from decimal import Decimal

from decision_arena.case.units import convert, show
from decision_arena.domain.case import CaseFile, Fact, Requirement
from decision_arena.domain.document import Citation
from decision_arena.domain.evaluation import Cell, CellStatus, OptionStatus
from decision_arena.domain.quantity import Limit, Quantity
from decision_arena.wording import Lang, listed, tr

_HOLDS = {"<=": operator.le, "<": operator.lt, ">=": operator.ge, ">": operator.gt, "=": operator.eq}
_SIGN = {"<=": "≤", "<": "<", ">=": "≥", ">": ">", "=": "="}
_BROKEN_SIGN = {"<=": ">", "<": "≥", ">=": "<", ">": "≤", "=": "≠"}


def build_matrix(case: CaseFile) -> list[Cell]:
    facts: dict[tuple[str, str], list[Fact]] = {}
    for fact in case.facts:
        if not fact.superseded and (fact.citations or fact.source == "person"):
            facts.setdefault((fact.option, fact.subject), []).append(fact)
    cells = []
    for option in case.options:
        for requirement in case.requirements:
            subjects = dict.fromkeys([requirement.subject, requirement.id])
            found = [fact for subject in subjects for fact in facts.get((option.id, subject), [])]
            if found or requirement.hard:
                cells.append(cell_of(option.id, requirement, found, case.lang))
    return cells


def option_statuses(case: CaseFile, cells: list[Cell]) -> dict[str, OptionStatus]:
    requirements = {requirement.id: requirement for requirement in case.requirements}
    statuses: dict[str, OptionStatus] = {option.id: "eligible" for option in case.options}
    for cell in cells:
        requirement = requirements[cell.requirement]
        if cell.status == "not_met" and requirement.hard:
            statuses[cell.option] = "disqualified"
        elif is_open(cell, requirement) and statuses[cell.option] == "eligible":
            statuses[cell.option] = "undetermined"
    return statuses


def is_open(cell: Cell, requirement: Requirement) -> bool:
    """Silence leaves a gate open. An administrative condition is open only when some reading breaks it."""
    return cell.status == "unknown" and (requirement.force == "gate" or (requirement.hard and cell.basis == "conflict"))


def within(quantity: Quantity, limit: Limit) -> CellStatus:
    """Met or not met only if every value that either side could have gives the same answer."""
    comparable = convert(quantity, limit.quantity.unit)
    if comparable is None:
        return "unknown"
    ours, theirs = comparable.ends, limit.quantity.ends
    results = {_HOLDS[limit.comparator](value, bound) for value in ours for bound in theirs}
    if limit.comparator == "=" and min(ours) <= max(theirs) and min(theirs) <= max(ours):
        results.add(True)
    return "unknown" if len(results) > 1 else "met" if results.pop() else "not_met"


def breaks(value: Decimal, unit: str, requirement: Requirement) -> bool:
    return any(within(Quantity(value=value, unit=unit), limit) == "not_met" for limit in requirement.limits)


def limits_text(requirement: Requirement, lang: Lang) -> str:
    return listed(lang, [f"{_SIGN[limit.comparator]} {show(limit.quantity, lang)}" for limit in requirement.limits])


def unique(citations: Iterable[Citation]) -> list[Citation]:
    return list(dict.fromkeys(citations))


def cell_of(option: str, requirement: Requirement, facts: list[Fact], lang: Lang) -> Cell:
    readings = [reading for fact in facts if (reading := _reading(option, requirement, fact, lang))]
    if not readings:
        return Cell(option=option, requirement=requirement.id, status="unknown", basis="silent")
    firm = [reading for reading in readings if reading.status != "unknown"]
    readings = readings if _is_contradicted(requirement, facts) else firm or readings
    merged = {
        "shown": " / ".join(dict.fromkeys(reading.shown for reading in readings if reading.shown)),
        "working": _joined(lang, (reading.working for reading in readings)),
        "citations": unique(citation for reading in readings for citation in reading.citations),
    }
    if len({reading.status for reading in readings}) > 1:
        working = tr(lang, "case.conflict", readings=merged["working"])
        return readings[0].model_copy(update=merged | {"status": "unknown", "basis": "conflict", "working": working})
    return readings[0].model_copy(update=merged)


def _is_contradicted(requirement: Requirement, facts: list[Fact]) -> bool:
    """A range that straddles the limit gives way to a figure inside it. A figure outside it is another account."""
    if not requirement.limits:
        return False
    unit = requirement.limits[0].quantity.unit
    figures = [same for fact in facts if fact.quantity and (same := convert(fact.quantity, unit))]
    open_ended = [figure for figure in figures if any(within(figure, lim) == "unknown" for lim in requirement.limits)]
    firm = [figure for figure in figures if figure not in open_ended]
    return any(end < wide.value or end > wide.ends[-1] for wide in open_ended for each in firm for end in each.ends)


def _reading(option: str, requirement: Requirement, fact: Fact, lang: Lang) -> Cell | None:
    cell = Cell(option=option, requirement=requirement.id, status="unknown", basis="judged", citations=fact.citations)
    if requirement.limits and fact.quantity is not None:
        results = [within(fact.quantity, limit) for limit in requirement.limits]
        status = "not_met" if "not_met" in results else "unknown" if "unknown" in results else "met"
        if status == "not_met" or fact.met is not False:
            steps = [_comparison(fact.quantity, *pair, lang) for pair in zip(requirement.limits, results, strict=True)]
            working = _joined(lang, [fact.working, *steps])
            update = {"status": status, "basis": "computed", "shown": show(fact.quantity, lang), "working": working}
            return cell.model_copy(update=update)
    if fact.met is None or (fact.met and requirement.limits and fact.source != "person"):
        return None
    ground = fact.working or (fact.citations[0].quote if fact.citations else "")
    return cell.model_copy(update={"status": "met" if fact.met else "not_met", "shown": ground, "working": ground})


def _comparison(quantity: Quantity, limit: Limit, status: CellStatus, lang: Lang) -> str:
    comparable, bound = convert(quantity, limit.quantity.unit), show(limit.quantity, lang)
    if comparable is None:
        return tr(lang, "case.incomparable", value=show(quantity, lang), bound=bound)
    value = " = ".join(dict.fromkeys([show(quantity, lang), show(comparable, lang)]))
    if status == "unknown":
        return tr(lang, "case.straddles", value=value, bound=bound)
    return f"{value} {(_SIGN if status == 'met' else _BROKEN_SIGN)[limit.comparator]} {bound}"


def _joined(lang: Lang, steps: Iterable[str]) -> str:
    return tr(lang, "case.semicolon").join(dict.fromkeys(step.rstrip("。.") for step in steps if step))
