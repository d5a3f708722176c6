"""The case file as an Excel workbook: a buyer's comparison table, which `decide --case` takes back once corrected."""

import re
from collections.abc import Callable, Sequence
from datetime import datetime
from io import BytesIO
from math import ceil
from textwrap import wrap
from typing import Any

from openpyxl import Workbook
from openpyxl.formatting.rule import FormulaRule
from openpyxl.styles import Alignment, Border, Font, PatternFill, Side
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.datavalidation import DataValidation

from decision_arena.case.corrections.stored import SIGNATURE, VERSION, Stored, Table, judgement_column
from decision_arena.case.units import show
from decision_arena.domain.text import printable
from decision_arena.reports.places import place
from decision_arena.reports.record import DecisionRecord
from decision_arena.reports.workbook_tables import (
    FORCES,
    MARKS,
    award_table,
    comparison_table,
    doubts_table,
    judgement_text,
    say,
)
from decision_arena.wording import Lang

_TOP = 5
"""The row of the headings, under the title and three lines of explanation."""
_SPARE_ROWS = 3
_LONGEST_CELL = 8000
_TALLEST_ROW = 400
_LINE = Side(style="thin", color="BFC5CE")
_BORDER = Border(left=_LINE, right=_LINE, top=_LINE, bottom=_LINE)
_FILLS = {"heading": "1F3864", "fixed": "EFF1F5", "met": "DDEFDD", "not_met": "F8D9D7", "unknown": "FFF1C7"}
_WIDTHS = {"key": 6, "name": 20, "text": 28, "force": 15, "limit": 15, "reason": 20}


def case_workbook(record: DecisionRecord) -> bytes:
    case = record.outcome.case
    stored = Stored(
        run_id=record.start.run_id,
        brief=record.brief,
        case=case,
        comparison=comparison_table(case, record.outcome.evaluation),
        award=award_table(case),
        doubts=doubts_table(case),
    )
    book = Workbook()
    book.remove(book.active)
    _comparison(book, record, stored.comparison)
    _award(book, record, stored.award)
    if case.doubts:
        sheet = _Sheet(book, case.lang, stored.doubts.title, [6, 56, 56, 12, 36])
        sheet.introduce(record.brief.topic, [say(case.lang, "about_doubts")])
        sheet.table(stored.doubts, lambda kind, column: column in ("state", "reason"))
        sheet.offer([4], [say(case.lang, "open"), say(case.lang, "closed")])
    _evidence(book, record)
    hidden = book.create_sheet("_case")
    hidden.sheet_state = "veryHidden"
    for row in ([SIGNATURE, VERSION], *([chunk] for chunk in stored.packed())):
        hidden.append(row)
    book.properties.creator = "decision-arena"
    book.properties.created = datetime.fromisoformat(record.started_at).replace(tzinfo=None)
    book.save(stream := BytesIO())
    return stream.getvalue()


def _comparison(book: Any, record: DecisionRecord, table: Table) -> None:
    case, ruling = record.outcome.case, record.outcome.ruling
    lang, options = case.lang, {option.id for option in case.options}
    widths = [_WIDTHS.get(column, 18 if column in options else 13) for column in table.headings]
    sheet = _Sheet(book, lang, table.title, widths)
    verdict = say(lang, f"verdict_{ruling.verdict}", choice=ruling.choice)
    lines = [say(lang, "ruled", verdict=verdict, run=record.start.run_id), say(lang, "how"), say(lang, "then")]
    sheet.introduce(record.brief.topic, lines)

    def editable(kind: str, column: str) -> bool:
        return column != "key" and (kind == "requirement" or (kind == "measure" and column in {*options, "reason"}))

    sheet.table(table, editable, spare=_SPARE_ROWS)
    judged = {judgement_column(option) for option in options}
    columns = [at for at, column in enumerate(table.headings, 1) if column in judged]
    sheet.offer([4], [say(lang, f"force_{force}") for force in (*FORCES, "measure")])
    sheet.offer(columns, [judgement_text(status, lang) for status in MARKS])
    sheet.colour_by_mark()


def _award(book: Any, record: DecisionRecord, table: Table) -> None:
    lang, rule = record.outcome.case.lang, record.outcome.case.award
    sheet = _Sheet(book, lang, table.title, [6, 30, 16, 48, 30])
    stated = (
        say(lang, "rule_assumed" if rule.assumed else "rule_stated", rule=rule.text) if rule else say(lang, "no_rule")
    )
    sheet.introduce(record.brief.topic, [stated, say(lang, "about_award")])
    sheet.table(table, lambda kind, column: column in ("weight", "reason"), spare=_SPARE_ROWS)


def _evidence(book: Any, record: DecisionRecord) -> None:
    case, lang = record.outcome.case, record.outcome.case.lang
    sheet = _Sheet(book, lang, say(lang, "sheet_evidence"), [20, 22, 36, 60, 32, 12])
    sheet.introduce(record.brief.topic, [say(lang, "about_evidence")])
    sheet.headings([say(lang, f"column_{c}") for c in ("subject", "option", "reading", "quote", "source", "by")])
    names = {each.id: each.name for group in (case.options, case.requirements, case.measures) for each in group}
    rows = [(r.name, say(lang, "the_requirement"), r.text, r.citations, r.source) for r in case.requirements]
    for fact in case.facts:
        judged = "" if fact.met is None else say(lang, "met" if fact.met else "not_met")
        reading = [show(fact.quantity, lang) if fact.quantity else judged, fact.working]
        reading += [say(lang, "superseded")] * fact.superseded
        text = "\n".join(dict.fromkeys(filter(None, reading)))
        rows.append((names.get(fact.subject, ""), names.get(fact.option, ""), text, fact.citations, fact.source))
    order = {name: at for at, name in enumerate(names.values())}
    for subject, option, text, citations, source in sorted(rows, key=lambda row: order.get(row[0], 0)):
        quotes = "\n".join(citation.quote for citation in citations)
        places = "\n".join(dict.fromkeys(place(citation, lang) for citation in citations))
        sheet.row([subject, option, text, quotes, places, say(lang, f"source_{source}")], [False] * 6)


class _Sheet:
    def __init__(self, book: Any, lang: Lang, title: str, widths: list[int]) -> None:
        self._sheet, self._widths, self._last = book.create_sheet(title), widths, _TOP
        family = "等线" if lang == "zh" else "Calibri"
        self._font: Callable[..., Any] = lambda **style: Font(name=family, **({"size": 10} | style))
        self._plain, self._wrapped = self._font(), Alignment(wrap_text=True, vertical="center", horizontal="left")
        for at, width in enumerate(widths, 1):
            self._sheet.column_dimensions[get_column_letter(at)].width = width
        self._sheet.sheet_view.showGridLines = False
        self._sheet.freeze_panes = f"C{_TOP + 1}"
        self._sheet.print_title_rows, self._sheet.print_title_cols = f"{_TOP}:{_TOP}", "A:B"
        self._sheet.sheet_properties.pageSetUpPr.fitToPage = True
        setup, margins = self._sheet.page_setup, self._sheet.page_margins
        setup.orientation, setup.paperSize, setup.fitToHeight = "landscape", self._sheet.PAPERSIZE_A4, 0
        setup.fitToWidth = ceil(sum(widths) / 260)
        margins.left = margins.right = margins.top = 0.4
        self._sheet.oddFooter.center.text = "&P / &N"

    def introduce(self, title: str, lines: list[str]) -> None:
        columns = min(len(self._widths), 8)
        for number, text in enumerate([title, *lines], 1):
            font = self._font(size=14, bold=True) if number == 1 else self._font(color="44506A")
            self._write(number, 1, text).font = font
            self._sheet.merge_cells(start_row=number, end_row=number, start_column=1, end_column=columns)
            scale = 1.45 if number == 1 else 1
            lines_needed = _lines(text, sum(self._widths[:columns]) / scale)
            self._sheet.row_dimensions[number].height = min(15 * scale * lines_needed + 3, 90)

    def headings(self, texts: list[str]) -> None:
        for at, text in enumerate(texts, 1):
            cell = self._write(_TOP, at, text)
            cell.font, cell.fill, cell.border = self._font(bold=True, color="FFFFFF"), _fill("heading"), _BORDER
        self._fit(_TOP, texts)

    def table(self, table: Table, editable: Callable[[str, str], bool], spare: int = 0) -> None:
        self.headings(list(table.headings.values()))
        for row in table.rows:
            texts = [row.cells.get(column, "") for column in table.headings]
            cells = self.row(texts, [not editable(row.kind, column) for column in table.headings])
            for cell, text in zip(cells[2:], texts[2:], strict=True):
                if row.kind == "measure" and re.fullmatch(r"-?\d{1,11}(\.\d+)?", text):
                    cell.value, cell.number_format = float(text), "#,##0.00##" if "." in text else "#,##0.00"
            for cell in cells if row.kind == "result" else ():
                cell.font = self._font(bold=True)
        for _ in range(spare):
            self.row([""] * len(table.headings), [column in ("key", "formula") for column in table.headings])

    def row(self, texts: Sequence[str], fixed: Sequence[bool]) -> list[Any]:
        self._last += 1
        cells = [self._write(self._last, at, text) for at, text in enumerate(texts, 1)]
        for cell, is_fixed in zip(cells, fixed, strict=True):
            cell.border = _BORDER
            if is_fixed:
                cell.fill = _fill("fixed")
        self._fit(self._last, texts)
        return cells

    def offer(self, columns: list[int], choices: list[str]) -> None:
        """A drop-down list that also lets people type their own word."""
        if columns:
            validation = DataValidation(type="list", formula1=f'"{",".join(choices)}"', allow_blank=True)
            validation.sqref = " ".join(f"{c}{_TOP + 1}:{c}{self._last}" for c in map(get_column_letter, columns))
            self._sheet.add_data_validation(validation)

    def colour_by_mark(self) -> None:
        """By rule, so that the colour follows an edit."""
        area = f"F{_TOP + 1}:{get_column_letter(len(self._widths))}{self._last}"
        for status, mark in MARKS.items():
            rule = FormulaRule(formula=[f'EXACT(LEFT(F{_TOP + 1},1),"{mark}")'], fill=_fill(status))
            self._sheet.conditional_formatting.add(area, rule)

    def _write(self, row: int, column: int, text: str) -> Any:
        """Always as text: `=…` in a bid must not become a formula, nor `3-5` a date when someone types it."""
        cell = self._sheet.cell(row, column)
        if text:
            cell.value = printable(text)[:_LONGEST_CELL]
            cell.data_type = "s"
        cell.number_format, cell.font, cell.alignment = "@", self._plain, self._wrapped
        return cell

    def _fit(self, row: int, texts: Sequence[str]) -> None:
        lines = max(_lines(text, width) for text, width in zip(texts, self._widths, strict=True))
        self._sheet.row_dimensions[row].height = min(14 * lines + 7, _TALLEST_ROW)


def _fill(name: str) -> Any:
    return PatternFill("solid", start_color=_FILLS[name], end_color=_FILLS[name])


def _lines(text: str, width: float) -> int:
    """A column's width counts digits. A Chinese character is as wide as two, and a line may break after any."""
    spelled = re.sub(r"[^\x00-\u2e7f]", "m ", text[:_LONGEST_CELL])
    return sum(max(len(wrap(line, max(int(width) - 1, 1))), 1) for line in spelled.split("\n"))
