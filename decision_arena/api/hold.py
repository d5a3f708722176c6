"""A decision that waits after its case file. Each correction is a new version of that file, in the same journal."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field

from decision_arena.case.corrections import typed
from decision_arena.case.corrections.cells import Found, Line
from decision_arena.case.corrections.comparison import Comparison, Faults
from decision_arena.case.corrections.editor import Editor
from decision_arena.case.corrections.soundness import check_sound
from decision_arena.case.corrections.stored import Row, Table
from decision_arena.case.evaluation import evaluate
from decision_arena.case.identities import Identities
from decision_arena.case.masking import mask_corrections
from decision_arena.core.history import History
from decision_arena.domain.case import CaseFile
from decision_arena.domain.text import one_line
from decision_arena.errors import UsageError, speaking
from decision_arena.formats.decision.protocol import HOLD
from decision_arena.records.audit import with_names
from decision_arena.records.home import StoredRun
from decision_arena.reports.workbook_tables import award_table, comparison_table
from decision_arena.wording import Words

MOST_IN_CELL = 1000


@dataclass(frozen=True)
class _Typed(Line):
    """A row of the workbook's table, typed into a form: a fault is placed by its column's heading."""

    headings: Mapping[str, str] = field(default_factory=dict)

    def address(self, column: str) -> str:
        return self.headings.get(column, "")


def is_held(history: History) -> bool:
    waiting = history.open_question
    return history.start.format == "decision" and waiting is not None and waiting[0] == HOLD


def versions(history: History) -> list[CaseFile]:
    """As the review sees them: people under their labels."""
    return [CaseFile.model_validate(value) for value in history.notes("held/")]


def named(history: History, case: CaseFile) -> CaseFile:
    return CaseFile.model_validate(with_names(history, case.model_dump(mode="json")))


def before_last(history: History) -> CaseFile | None:
    """The version that the latest correction was made on. Every correction adds a notice."""
    *earlier, last = versions(history)
    return next((case for case in reversed(earlier) if len(case.notices) < len(last.notices)), None)


def correct_row(stored: StoredRun, version: int, key: str | None, cells: Mapping[str, str]) -> None:
    """`key` and the columns are those of `comparison_table`. With no key, a row is added."""
    with _correcting(stored, version, cells.get("reason", "")) as (editor, faults):
        case = editor.case
        table, shown = (comparison_table(each, evaluate(each)) for each in (case, named(stored.history(), case)))
        seen = _row(shown, key).cells if key else {}
        edits = {column: text for column, text in cells.items() if one_line(text) != seen.get(column, "")}
        if max(map(len, edits.values()), default=0) > MOST_IN_CELL:
            raise UsageError("web.long_cell", limit=MOST_IN_CELL)
        line = _Typed("", 1, {}, edits, _row(table, key) if key else None, shown.headings)
        Comparison(editor, faults).apply(Found([line]))


def remove_requirement(stored: StoredRun, version: int, key: str, reason: str) -> None:
    with _correcting(stored, version, reason) as (editor, _):
        subject = _row(comparison_table(editor.case, evaluate(editor.case)), key).subject
        for requirement in [each for each in editor.case.requirements if each.id == subject]:
            editor.remove_requirement(requirement)


def reweight(stored: StoredRun, version: int, weights: Mapping[str, str], reason: str) -> None:
    """`weights` is by the keys of `award_table`, whose first row holds the direction."""
    with _correcting(stored, version, reason) as (editor, faults):
        if (rule := editor.case.award) is None:
            return
        direction, terms = rule.direction, list(rule.terms)
        for row in award_table(editor.case).rows:
            text = weights.get(row.cells["key"], row.cells["weight"])[:MOST_IN_CELL]
            line = _Typed("", 1, {}, {"weight": text}, row, {"weight": row.cells["name"]})
            with faults.at(line, "weight"):
                if line.edited("weight") and row.kind == "direction":
                    direction = typed.choice(text, typed.DIRECTIONS, "unclear_direction")
                elif line.edited("weight"):
                    term = terms[int(row.subject)]
                    like = [term.weight] if term.weight else [each.weight for each in rule.terms]
                    terms[int(row.subject)] = term.model_copy(update={"weight": typed.weight(text, like)})
        editor.set_award(rule.model_copy(update={"terms": terms, "direction": direction}))


def settle(stored: StoredRun, version: int, position: int, finding: str) -> None:
    with _correcting(stored, version, finding) as (editor, _):
        for doubt in editor.case.doubts[position : position + 1]:
            editor.settle(doubt)


def undo(stored: StoredRun, version: int) -> None:
    """The journal keeps what was undone."""
    with _correcting(stored, version, "") as (editor, _):
        editor.case = before_last(stored.history()) or editor.case


@contextmanager
def _correcting(stored: StoredRun, version: int, reason: str) -> Iterator[tuple[Editor, Faults]]:
    """`version` is how many versions the person saw. The lock keeps the answer from being recorded meanwhile."""
    with speaking(stored.lang()), stored.journal.lock:
        history = stored.history()
        if not is_held(history):
            raise UsageError("web.not_held")
        if version != len(known := versions(history)):
            raise UsageError("web.case_changed")
        if len(reason) > MOST_IN_CELL:
            raise UsageError("web.long_cell", limit=MOST_IN_CELL)
        editor, faults = Editor(known[-1]), Faults()
        editor.reason = one_line(reason)
        yield editor, faults
        if faults.found:
            raise UsageError(Words(*("\n".join(f.to(lang).strip() for f in faults.found) for lang in ("zh", "en"))))
        if editor.case == known[-1]:
            raise UsageError("web.nothing_changed")
        check_sound(editor.case, stored.id)
        case = editor.case if editor.case in known else _hidden(history, editor.case)
        stored.journal.append(f"held/{version}", "note", {"value": case.model_dump(mode="json")})


def _hidden(history: History, case: CaseFile) -> CaseFile:
    """In hiring, what a person typed reaches the model too."""
    if history.note("identities") is None:
        return case
    hide = Identities.model_validate(history.note("identities")).hide
    return CaseFile.model_validate(hide(mask_corrections(case).model_dump(mode="json")))


def _row(table: Table, key: str) -> Row:
    if row := next((each for each in table.rows if each.cells["key"] == key), None):
        return row
    raise UsageError("web.case_changed")
