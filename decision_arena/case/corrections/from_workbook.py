"""The corrections in a workbook that `export --to xlsx` wrote."""

from decimal import Decimal

from decision_arena.case.corrections import typed
from decision_arena.case.corrections.cells import Found, Line, Sheet, find_stored, find_table, read_sheets
from decision_arena.case.corrections.comparison import Comparison, Faults
from decision_arena.case.corrections.editor import Editor
from decision_arena.case.corrections.soundness import check_sound
from decision_arena.case.corrections.stored import Stored
from decision_arena.case.corrections.typed import UnclearError
from decision_arena.domain.brief import Brief
from decision_arena.domain.case import AwardRule, CaseFile, Direction, Point, Term
from decision_arena.domain.text import fold, one_line
from decision_arena.errors import InputError, speaking
from decision_arena.wording import Words, listed

_MOST_FAULTS = 10


def corrected_by_workbook(content: bytes, file: str) -> tuple[CaseFile, Brief, str]:
    sheets = read_sheets(content, file)
    stored = find_stored(sheets, file)
    with speaking(stored.case.lang):
        return _corrected(sheets, stored, file), stored.brief, stored.run_id


def _corrected(sheets: dict[str, Sheet], stored: Stored, file: str) -> CaseFile:
    check_sound(stored.case, file)
    comparison, award, doubts = (find_table(sheets, t) for t in (stored.comparison, stored.award, stored.doubts))
    if comparison is None:
        raise InputError("workbook.no_sheet", file=file, sheet=stored.comparison.title)
    _require_all(stored, comparison)
    editor, faults = Editor(stored.case), Faults()
    Comparison(editor, faults).apply(comparison)
    if award:
        _apply_award(editor, faults, award)
    if doubts:
        _apply_doubts(editor, faults, doubts, stored.case.doubts)
    if faults.found:
        shown = faults.found[:_MOST_FAULTS]
        cells = Words(zh="\n".join(fault.zh for fault in shown), en="\n".join(fault.en for fault in shown))
        raise InputError("workbook.faults", file=file, count=len(faults.found), cells=cells)
    if unread := [cell for table in (comparison, award, doubts) if table for cell in table.unread]:
        editor.reason = ""
        editor.note(editor.say("unread_columns", cells=listed(stored.case.lang, unread[:_MOST_FAULTS])))
    return editor.case


def _require_all(stored: Stored, comparison: Found) -> None:
    """Deleting an option or a figure could mean several things, and each of them has a clearer way."""
    sheet = stored.comparison.title
    for option in stored.case.options:
        if option.id not in comparison.columns:
            raise InputError("workbook.no_option", sheet=sheet, heading=stored.comparison.headings[option.id])
    for row in comparison.deleted:
        if row.kind == "measure":
            raise InputError("workbook.no_measure", sheet=sheet, key=row.cells["key"], name=row.cells["name"])


def _apply_award(editor: Editor, faults: Faults, table: Found) -> None:
    old = editor.case.award
    terms = dict(enumerate(old.terms if old else []))
    weights = [term.weight for term in terms.values()]
    direction = old.direction if old else None
    for row in table.deleted:
        if row.kind == "term":
            del terms[int(row.subject)]
    for line in table.lines:
        if line.was and line.was.kind == "direction":
            direction = _direction(faults, line) if line.edited("weight") else direction
        elif line.was:
            at = int(line.was.subject)
            terms[at] = _reweighted(faults, line, terms[at], [weights[at]] if weights[at] else weights)
        elif term := _added_term(editor.case, faults, line):
            terms[len(weights) + line.number] = _reweighted(faults, line, term, weights)
    if terms and direction is None:
        line = next((each for each in table.lines if each.was and each.was.kind == "direction"), table.lines[0])
        if not line.edited("weight") or line.was is None:
            with faults.at(line, "weight"):
                raise UnclearError("unclear_direction")
        return
    editor.reason = listed(
        editor.case.lang, [one_line(each.text("reason")) for each in table.lines if each.text("reason")]
    )
    if not terms or direction is None:
        editor.set_award(None)
        return
    rule = old or AwardRule(text="", direction=direction, terms=[])
    editor.set_award(rule.model_copy(update={"terms": list(terms.values()), "direction": direction}))


def _direction(faults: Faults, line: Line) -> Direction | None:
    with faults.at(line, "weight"):
        return typed.choice(line.text("weight"), typed.DIRECTIONS, "unclear_direction")
    return None


def _added_term(case: CaseFile, faults: Faults, line: Line) -> Term | None:
    with faults.at(line, "name"):
        for measure in case.measures:
            if fold(line.text("name")).partition("(")[0] == fold(measure.name).partition("(")[0]:
                return Term(name=measure.name, formula=measure.id)
        raise UnclearError("unknown_term")
    return None


def _reweighted(faults: Faults, line: Line, term: Term, weights: list[Decimal]) -> Term:
    with faults.at(line, "formula"):
        if line.edited("formula"):
            raise UnclearError("fixed_formula")
    with faults.at(line, "weight"):
        if line.edited("weight"):
            return term.model_copy(update={"weight": typed.weight(line.text("weight"), weights)})
    return term


def _apply_doubts(editor: Editor, faults: Faults, table: Found, doubts: list[Point]) -> None:
    editor.reason = ""
    for row in table.deleted:
        editor.settle(doubts[int(row.subject)])
    for line in table.lines:
        editor.reason = one_line(line.text("reason"))
        with faults.at(line, "state"):
            is_settled = typed.choice(line.text("state"), typed.SETTLED, "unclear_state")
            if line.was and is_settled:
                editor.settle(doubts[int(line.was.subject)])
            elif not line.was and not is_settled and line.text("name"):
                editor.raise_doubt(Point(text=one_line(line.text("name"))))
