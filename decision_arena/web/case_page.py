"""A decision's case file: the ranking, each cell with its source, and the corrections while the run is held."""

from collections.abc import Sequence
from typing import Any
from urllib.parse import urlencode

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from decision_arena.api import hold
from decision_arena.case.corrections.stored import Row, judgement_column
from decision_arena.case.evaluation import evaluate
from decision_arena.case.matrix import unique
from decision_arena.case.units import show
from decision_arena.core.history import History
from decision_arena.domain.case import CaseFile, Fact
from decision_arena.domain.document import Citation
from decision_arena.domain.evaluation import Evaluation, Standing
from decision_arena.errors import ArenaError
from decision_arena.formats.decision.protocol import GO_ON, HOLD
from decision_arena.records.audit import with_names
from decision_arena.records.projection import people_of
from decision_arena.reports.passages import Passage, passages
from decision_arena.reports.record import read_common
from decision_arena.reports.view import RunView
from decision_arena.reports.workbook_tables import FORCES, award_table, comparison_table, judgement_text, say
from decision_arena.web.fields import Fields, position
from decision_arena.web.pages import language, posted, run_of, see
from decision_arena.web.run_frame import Frame

_MOST_PASSAGES = 6
_SELECTION = ("row", "option", "doubt")


class Sheet:
    """The case file in the rows and columns of its workbook, so that a cell is corrected here just as it is there."""

    def __init__(self, case: CaseFile, evaluation: Evaluation) -> None:
        self.case, self.evaluation = case, evaluation
        self.rows = [row for row in comparison_table(case, evaluation).rows if row.kind != "result"]
        self.award = award_table(case).rows
        self.cells = {(cell.option, cell.requirement): cell for cell in evaluation.cells}
        self.requirements = {requirement.id: requirement for requirement in case.requirements}

    def facts(self, row: Row, option: str) -> list[Fact]:
        subjects = {row.subject, self.requirements[row.subject].subject if row.kind == "requirement" else row.subject}
        return [fact for fact in self.case.facts if fact.option == option and fact.subject in subjects]

    def is_corrected(self, row: Row, option: str) -> bool:
        return any(fact.source == "person" for fact in self.facts(row, option))

    def shown(self, row: Row, option: str) -> str:
        if row.kind == "requirement":
            return row.cells.get(option, "")
        figures = (fact.quantity for fact in self.case.standing(option, row.subject) if fact.quantity)
        return " / ".join(dict.fromkeys(show(figure, self.case.lang) for figure in figures))

    def citations(self, row: Row, option: str | None) -> list[Citation]:
        """What a figure replaced stays in view, so that a correction can be checked against the source."""
        if option:
            facts = sorted(self.facts(row, option), key=lambda fact: fact.superseded)
            return unique(citation for fact in facts for citation in fact.citations)
        requirement = self.requirements.get(row.subject)
        return [*requirement.citations, *requirement.replaces] if requirement else []


def case(request: Request, **values: Any) -> Response:
    frame, query = Frame(request), request.query_params
    if frame.format != "decision":
        raise HTTPException(404)
    history, sheet = frame.history, _sheet(frame.history)
    values |= {"here": _address(request), "sheet": sheet}
    if sheet is None:
        return frame.page("case", "case", **values)
    row = next((row for row in sheet.rows if row.cells["key"] == query.get("row")), None)
    option = next((each for each in sheet.case.options if row and each.id == query.get("option")), None)
    doubts = dict(enumerate(sheet.case.doubts))
    doubt = doubts.get(position(query.get("doubt"), -1))
    award = sheet.case.award if query.get("row") == "award" else None
    point = doubt or award
    cited = sheet.citations(row, option.id if option else None) if row else point.citations if point else []
    before = hold.before_last(history) if frame.is_held else None
    values |= {"row": row, "option": option, "doubt": doubt, "award": award, "adding": query.get("row") == "new"}
    values |= {"passages": _passages(frame, cited), "before": _standings(before), "can_undo": before is not None}
    values |= {"version": len(history.notes("held/")), "question": HOLD, "go_on": GO_ON}
    values |= {"judgement_column": judgement_column, "judgement_text": judgement_text}
    values |= {"warnings": _reading_warnings(frame), "hidden": list(people_of(history).values())}
    values |= {"forces": _menu(frame, request, [f"force_{force}" for force in FORCES])}
    values |= {"directions": _menu(frame, request, ["highest", "lowest"])}
    return frame.page("case", "case", **values)


def correct(request: Request, form: Fields) -> Response:
    run, query, version = run_of(request), request.query_params, position(form.text("version"))
    cells = {name.removeprefix("cell:"): form.text(name) for name in form.values if name.startswith("cell:")}
    reason, stays = form.text("reason"), True
    try:
        match form.text("action"):
            case "undo":
                hold.undo(run, version)
                stays = False
            case "settle":
                hold.settle(run, version, position(query.get("doubt")), reason)
                stays = False
            case "remove":
                hold.remove_requirement(run, version, query.get("row", ""), reason)
                stays = False
            case "reweight":
                hold.reweight(run, version, cells, reason)
            case _:
                key = None if query.get("row") == "new" else query.get("row", "")
                hold.correct_row(run, version, key, cells | {"reason": reason})
                # A new row, or one of another force, changes the rows' numbers.
                stays = "force" not in cells
    except ArenaError as error:
        return case(request, error=error.words, form=form)
    return see(_address(request) if stays else f"/runs/{run.id}/case")


def _menu(frame: Frame, request: Request, keys: list[str]) -> list[tuple[str, str]]:
    """A cell holds the run's word for a choice, and the page shows the reader's."""
    return [(say(frame.lang, key), say(language(request), key)) for key in keys]


def _address(request: Request) -> str:
    query = urlencode({name: text for name, text in request.query_params.items() if name in _SELECTION})
    return request.url.path + (f"?{query}" if query else "")


def _sheet(history: History) -> Sheet | None:
    """As it was ruled on or, until then, as the debate has it or will have it."""
    if outcome := with_names(history, history.note("outcome")):
        return Sheet(CaseFile.model_validate(outcome["case"]), Evaluation.model_validate(outcome["evaluation"]))
    if latest := (history.notes("held/") or [history.note("case")])[-1]:
        case = CaseFile.model_validate(with_names(history, latest))
        return Sheet(case, evaluate(case))
    return None


def _standings(case: CaseFile | None) -> dict[str, Standing]:
    return {standing.option: standing for standing in evaluate(case).standings} if case else {}


def _passages(frame: Frame, citations: Sequence[Citation]) -> dict[Citation, Passage]:
    if not citations:
        return {}
    record = read_common(frame.history)
    # A picture is of the original, which still shows whatever was masked or erased.
    originals = {} if record.anonymised or record.erasures else frame.run.inputs()
    return passages(RunView(record), citations[:_MOST_PASSAGES], originals)


def _reading_warnings(frame: Frame) -> list[tuple[str, str, dict[str, str]]]:
    """A text's key, the file, and what was wrong, in both languages."""
    history = frame.history
    warnings = [("read.warning", d["file"], each) for d in history.notes("document/") for each in d["warnings"]]
    return warnings + [("read.skipped", each["file"], each["reason"]) for each in history.note("brief")["unread"]]


ROUTES = [Route("/runs/{run}/case", case), Route("/runs/{run}/case", posted(correct), methods=["POST"])]
