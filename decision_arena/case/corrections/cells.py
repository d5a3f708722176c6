"""Finds a workbook's tables again, wherever their rows and columns have been moved, and tells what was edited."""

import re
import warnings
import zlib
from collections import Counter
from dataclasses import dataclass, field
from datetime import date, datetime
from decimal import Decimal
from io import BytesIO
from typing import Any
from zipfile import ZipFile

from openpyxl import load_workbook
from openpyxl.utils import get_column_letter

from decision_arena.case.corrections.stored import SIGNATURE, VERSION, Row, Stored, Table
from decision_arena.documents.limits import CELLS, XML_BYTES
from decision_arena.domain.text import fold, printable
from decision_arena.errors import InputError

Sheet = dict[int, dict[int, str]]
"""The text of each filled cell, by row and column."""


@dataclass(frozen=True)
class Line:
    """One row as it is now, beside what was written there. `was` is None for a row that the person added."""

    sheet: str
    number: int
    columns: dict[str, int]
    cells: dict[str, str]
    was: Row | None = None

    def address(self, column: str) -> str:
        return f"{self.sheet}!{get_column_letter(self.columns.get(column, 1))}{self.number}"

    def text(self, column: str) -> str:
        """A column that was deleted still says what it said."""
        return self.cells.get(column, self.before(column))

    def before(self, column: str) -> str:
        return self.was.cells.get(column, "") if self.was else ""

    def edited(self, column: str) -> bool:
        return "".join(self.text(column).split()) != "".join(self.before(column).split())


@dataclass(frozen=True)
class Found:
    lines: list[Line] = field(default_factory=list)
    deleted: list[Row] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)
    """The address of the first filled cell in each column that the person added."""
    columns: dict[str, int] = field(default_factory=dict)


def read_sheets(content: bytes, file: str) -> dict[str, Sheet]:
    try:
        with ZipFile(BytesIO(content)) as archive, warnings.catch_warnings(action="ignore"):
            if sum(part.file_size for part in archive.infolist()) > XML_BYTES:
                raise InputError("workbook.too_large", file=file)
            sheets, formulas = _sheets(content, file, results=False)
            if formulas:
                results, _ = _sheets(content, file, results=True)
                for title, row, column in formulas:
                    sheets[title][row][column] = results[title].get(row, {}).get(column) or sheets[title][row][column]
            return sheets
    except InputError:
        raise
    except Exception as error:  # openpyxl lets through whatever a damaged file makes it raise
        raise InputError("workbook.not_a_case", file=file) from error


def _sheets(content: bytes, file: str, *, results: bool) -> tuple[dict[str, Sheet], list[tuple[str, int, int]]]:
    book = load_workbook(BytesIO(content), read_only=True, data_only=results, keep_links=False)
    sheets: dict[str, Sheet] = {}
    formulas, seen = [], 0
    for worksheet in book.worksheets:
        worksheet.reset_dimensions()
        sheet = sheets[worksheet.title] = {}
        for row in worksheet.iter_rows():
            if (seen := seen + len(row)) > 5 * CELLS:
                raise InputError("workbook.too_large", file=file)
            for cell in row:
                if cell.value is not None and (text := _text(cell.value, cell.number_format or "")):
                    sheet.setdefault(cell.row, {})[cell.column] = text
                    formulas += [(worksheet.title, cell.row, cell.column)] * (cell.data_type == "f")
    return sheets, formulas


def _text(value: Any, number_format: str) -> str:
    if isinstance(value, date):
        return (value.date() if isinstance(value, datetime) else value).isoformat()
    if isinstance(value, int | float) and not isinstance(value, bool):
        number = Decimal(f"{value:.15g}")
        sign = re.search(r"[£€¥￥]|\$(?=[#0\"])", re.sub(r"\[\$-\w+\]", "", number_format))
        if "%" in re.sub('".*?"', "", number_format):
            return f"{(number * 100).normalize():f}%"
        return f"{sign[0] if sign else ''}{number.normalize():f}"
    return printable(str(value)).strip()


def find_stored(sheets: dict[str, Sheet], file: str) -> Stored:
    sheet = next((sheet for sheet in sheets.values() if sheet.get(1, {}).get(1) == SIGNATURE), None)
    if sheet is None:
        raise InputError("workbook.not_a_case", file=file)
    if (version := sheet[1].get(2, "")).isdigit() and version != str(VERSION):
        raise InputError("workbook.other_version", file=file, version=version)
    try:
        return Stored.unpacked([cells.get(1, "") for number, cells in sorted(sheet.items()) if number > 1])
    except (ValueError, zlib.error):
        raise InputError("workbook.damaged", file=file) from None


def find_table(sheets: dict[str, Sheet], table: Table) -> Found | None:
    """None if its sheet was deleted."""
    by_heading = {fold(heading): column for column, heading in table.headings.items()}
    marks = {fold(table.headings["key"]), fold(table.headings["name"])}
    tops = [
        (title, top)
        for title, sheet in sheets.items()
        if (top := next((n for n, cells in sorted(sheet.items())[:50] if marks <= set(map(fold, cells.values()))), 0))
    ]
    if len(tops) > 1:
        raise InputError("workbook.two_sheets", first=tops[0][0], second=tops[1][0])
    if not tops and table.title in sheets:
        raise InputError(
            "workbook.no_headings", sheet=table.title, key=table.headings["key"], name=table.headings["name"]
        )
    if not tops:
        return None
    [(title, top)] = tops
    columns: dict[str, int] = {}
    for at, heading in sheets[title][top].items():
        if (column := by_heading.get(fold(heading))) and columns.setdefault(column, at) != at:
            raise InputError("workbook.two_columns", cell=f"{title}!{get_column_letter(at)}{top}", heading=heading)
    rows = {number: cells for number, cells in sorted(sheets[title].items()) if number > top}
    known = set(columns.values())
    strays = {at: number for number, cells in reversed(rows.items()) for at in cells if at not in known}
    lines = [
        Line(title, number, columns, {column: cells.get(at, "") for column, at in columns.items()})
        for number, cells in rows.items()
        if known & cells.keys()
    ]
    lines = _matched(lines, table.rows)
    present = {id(line.was) for line in lines}
    unread = [f"{title}!{get_column_letter(at)}{number}" for at, number in sorted(strays.items())]
    return Found(lines, [row for row in table.rows if id(row) not in present], unread, columns)


def _matched(lines: list[Line], rows: list[Row]) -> list[Line]:
    """By number and name; failing that by name, as when rows are renumbered; failing that by number.

    A row that was copied to start a new one has a number that is already taken, and so is new.
    """
    free, taken = {id(row): row for row in rows}, dict[int, Row]()
    for columns in (("key", "name"), ("name",), ("key",)):

        def mark(cells: dict[str, str], columns: tuple[str, ...] = columns) -> tuple[str, ...]:
            return tuple(fold(cells[column]) for column in columns)

        bearers = Counter(mark(row.cells) for row in free.values())
        waiting = {mark(row.cells): row for row in free.values() if bearers[mark(row.cells)] == 1}
        for line in lines:
            if line.number not in taken and (row := waiting.pop(mark(line.cells), None)):
                taken[line.number] = free.pop(id(row))
    return [Line(line.sheet, line.number, line.columns, line.cells, taken.get(line.number)) for line in lines]
