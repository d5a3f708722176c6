"""The record of one candidate in a screening, or of the job's requirements."""

from decimal import Decimal
from typing import NamedTuple

from decision_arena.case.formula import uses_field
from decision_arena.case.identities import Identities
from decision_arena.case.matrix import is_open, limits_text, unique
from decision_arena.case.standings import failures
from decision_arena.core.history import History
from decision_arena.domain.case import Point
from decision_arena.domain.document import Document
from decision_arena.domain.evaluation import Cell, OptionStatus
from decision_arena.domain.screening import Assessment
from decision_arena.reports.layout import Line, Paper, bullets, present, section, table
from decision_arena.reports.meeting import Minutes
from decision_arena.reports.view import TONES
from decision_arena.wording import listed, tr


class Finding(NamedTuple):
    status: OptionStatus
    broken: int
    open: int
    """How many hard requirements are not met, and how many are not shown."""
    total: Decimal | None
    preferences: list[str]
    reason: Point


def assessment_in(history: History) -> Assessment:
    """With the candidate's name restored."""
    documents = [Document.model_validate(value) for value in history.notes("document/")]
    identities = Identities.model_validate(history.note("identities"))
    return Assessment.model_validate(identities.restore(history.note("assessment"), documents))


def finding(found: Assessment) -> Finding:
    case, cells, standing = found.case, found.evaluation.cells, found.evaluation.standings[0]
    asked = {requirement.id: requirement for requirement in case.requirements}
    broken = [cell for cell in cells if cell.status == "not_met" and asked[cell.requirement].hard]
    unshown = [cell for cell in cells if is_open(cell, asked[cell.requirement])]
    met = [cell for cell in cells if cell.status == "met"]
    gates, liked = ([c for c in met if asked[c.requirement].force == force] for force in ("gate", "preferred"))

    def point(key: str, group: list[Cell]) -> Point:
        names = listed(case.lang, [asked[cell.requirement].name for cell in group])
        # Where the CV is silent there is only the job's own wording to quote.
        quotes = unique(q for cell in group for q in (cell.citations or asked[cell.requirement].citations)[:1])
        return Point(text=tr(case.lang, f"screen.{key}", names=names), citations=quotes)

    groups = {"reason_unshown": unshown, "reason_met": gates, "reason_liked": liked}
    points = [failures(case, cells)] if broken else [point(key, group) for key, group in groups.items() if group]
    if not points:
        wishes = [each.citations[0] for each in case.requirements if each.force == "preferred" and each.citations]
        points = [Point(text=tr(case.lang, "screen.reason_nothing"), citations=wishes)]
    points += [
        Point(text=tr(case.lang, "screen.reason_doubt", doubt=d.text), citations=d.citations) for d in case.doubts
    ]
    reason = Point(text="\n".join(p.text for p in points), citations=unique(c for p in points for c in p.citations))
    # A score that is measured against the best in the field means nothing for one candidate alone.
    relative = case.award is not None and any(uses_field(term.formula) for term in case.award.terms)
    return Finding(
        "undetermined" if case.doubts else standing.status,
        len(broken),
        len(unshown),
        None if relative else standing.total,
        [asked[cell.requirement].name for cell in liked],
        reason,
    )


def paper(minutes: Minutes) -> Paper:
    found, say = assessment_in(minutes.history), minutes.say
    case, cells = found.case, {cell.requirement: cell for cell in found.evaluation.cells}
    identity = say("meeting.identity", date=minutes.brief.as_of, run=minutes.start.run_id)
    front = [Line(identity, tone="quiet"), Line(say("report.caution_hiring"))]
    if case.options:
        result = finding(found)
        front.append(Line(say(f"report.status_{result.status}"), case.options[0].name, tone=TONES[result.status]))
        front += map(Line, result.reason.text.split("\n"))
    if given := minutes.history.note("requirements"):
        front.append(Line(say("screen.read_in", run=given["run_id"]), tone="quiet"))
    rows: list[list[Line | str]] = []
    for each in case.requirements:
        cell = cells.get(each.id) or Cell(option="", requirement=each.id, status="unknown", basis="silent")
        asked = Line(limits_text(each, case.lang), each.name, each.citations[:1], "quote")
        shown = Line(cell.working, say(f"report.cell_{cell.status}"), cell.citations, "quote", tone=TONES[cell.status])
        rows.append([asked, say(f"report.force_{each.force}"), shown if case.options else ""])
    heads = [say(f"screen.head_{name}") for name in ("requirement", "force", "finding")]
    warnings = [Line(each.text, "", each.citations, "quote") for each in (*case.doubts, *case.notices)]
    body = [
        section(say("screen.requirements"), table(heads, rows, [42, 14, 44])),
        section(say("screen.scoring"), bullets(_scoring(found))),
        section(say("meeting.notices"), bullets(warnings)),
    ]
    kind = say("screen.kind_candidate" if case.options else "screen.kind_job")
    title = case.options[0].name if case.options else minutes.brief.topic
    return Paper(minutes.lang, kind, title, present(front), [each for each in body if each.blocks], identity)


def _scoring(found: Assessment) -> list[Line]:
    case, rule = found.case, found.case.award
    if rule is None:
        return []
    weights = [Line(f"{term.weight.normalize():f}", term.name) for term in rule.terms]
    marks = [
        Line(f"{fact.quantity.value:f}", measure.name, fact.citations, "quote")
        for option in case.options
        for measure in case.measures
        for fact in case.standing(option.id, measure.id)
        if fact.quantity
    ]
    return [Line(rule.text, "", rule.citations, "quote", weights), *marks]
