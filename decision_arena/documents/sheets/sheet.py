"""Finds the titles, remarks and tables on a sheet of any format."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import groupby

from decision_arena.documents import limits
from decision_arena.documents.content import Content
from decision_arena.documents.grid import Cell, Row
from decision_arena.documents.headers import LOOKAHEAD, TOTAL, header_depth, is_header, is_surely_header, is_value
from decision_arena.documents.tables import add_line, add_table
from decision_arena.errors import InputError

Cells = dict[int, dict[int, Cell]]
"""The filled cells by row and column, both counted from 1."""
Area = tuple[int, int, int, int]
"""Top, left, bottom and right, inclusive."""

# Blank cells keep their place in a row, so a sparse table costs more than its filled cells.
_POSITIONS = 5 * limits.CELLS


@dataclass
class Sheet:
    name: str
    """Empty for a CSV file, whose rows are cited by line."""
    cells: Cells = field(default_factory=dict)
    merged: list[Area] = field(default_factory=list)
    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: set[int] = field(default_factory=set)
    lines: dict[int, int] = field(default_factory=dict)
    """The line of a CSV file on which each row starts."""
    typed: list[tuple[int, int]] = field(default_factory=list)
    """The cells of a workbook that hold text, which may yet be a figure or a date."""

    def address(self, row: int, first: int, last: int | None = None) -> str:
        if not self.name:
            return f"line {self.lines[row]}"
        end = f":{column_name(last)}{row}" if last and last != first else ""
        return f"{self.name}!{column_name(first)}{row}{end}"


def column_name(column: int) -> str:
    before, letter = divmod(column - 1, 26)
    return (column_name(before) if before else "") + chr(65 + letter)


@contextmanager
def without_collection() -> Iterator[None]:
    """Cells make no garbage, and Python's repeated search among them for some took a third of a large sheet's time."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


def check_cells(count: int) -> None:
    if count > limits.CELLS:
        raise InputError("read.too_many_cells", limit=limits.CELLS)


def add_sheet(content: Content, sheet: Sheet) -> None:
    _leave_out_hidden(content, sheet)
    _spread_merged(sheet)
    for cells in _side_by_side(sheet):
        for numbers in _stacked(sheet, cells):
            rows = _rows(sheet, cells, numbers)
            if len(rows) == 1 and len(rows[0].filled()) == 1:
                add_line(content, rows[0])
            else:
                add_table(content, rows)


def _leave_out_hidden(content: Content, sheet: Sheet) -> None:
    if not sheet.hidden_rows and not sheet.hidden_columns:
        return
    # A merged cell stays in sight for as long as any part of it does.
    for top, left, bottom, right in sheet.merged:
        row = next((at for at in range(top, bottom + 1) if at not in sheet.hidden_rows), None)
        column = next((at for at in range(left, right + 1) if at not in sheet.hidden_columns), None)
        if row and column and left in sheet.cells.get(top, {}):
            sheet.cells.setdefault(row, {})[column] = sheet.cells[top].pop(left)
    for number, row_cells in list(sheet.cells.items()):
        if row_cells and number in sheet.hidden_rows:
            content.flag("read.hidden_rows", sheet.address(number, min(row_cells), max(row_cells)))
            row_cells.clear()
        for hidden in sorted(sheet.hidden_columns & row_cells.keys()):
            content.flag("read.hidden_columns", f"{sheet.name}!{column_name(hidden)}:{column_name(hidden)}")
            del row_cells[hidden]
        if not row_cells:
            del sheet.cells[number]


def _spread_merged(sheet: Sheet) -> None:
    """Only over rows and columns that are in use: a merge may run to the edge of the sheet."""
    used = {column for row in sheet.cells.values() for column in row}
    positions = 0
    for top, left, bottom, right in sheet.merged:
        positions += bottom - top + right - left
        rows = [sheet.cells[at] for at in range(top, bottom + 1) if at in sheet.cells]
        columns = [at for at in range(left, right + 1) if at in used]
        positions += len(rows) * len(columns)
        if positions > _POSITIONS:
            raise InputError("read.too_many_cells", limit=limits.CELLS)
        if cell := next((row[at] for row in rows for at in columns if at in row), None):
            for row in rows:
                row.update(dict.fromkeys(columns, cell))


def _rows(sheet: Sheet, cells: Cells, numbers: list[int]) -> list[Row]:
    columns = sorted({column for number in numbers for column in cells[number]})
    if len(columns) * len(numbers) > _POSITIONS:
        raise InputError("read.too_many_cells", limit=limits.CELLS)
    return [
        Row(sheet.address(number, columns[0], columns[-1]), [cells[number].get(at) or Cell() for at in columns])
        for number in numbers
    ]


def _is_lone(row: dict[int, Cell]) -> bool:
    return len(set(row.values())) == 1


def _side_by_side(sheet: Sheet) -> list[Cells]:
    """An empty column parts two tables if each has its own header and rows. Otherwise it is a spacer within one."""
    used = sorted({column for row in sheet.cells.values() if not _is_lone(row) for column in row})
    starts = [next(run)[1] for _, run in groupby(enumerate(used), lambda pair: pair[1] - pair[0])]
    if not 2 <= len(starts) <= 4:
        return [sheet.cells]
    parts = [
        {number: own for number, row in sheet.cells.items() if (own := {at: row[at] for at in row if low <= at < high})}
        for low, high in zip([0, *starts[1:]], [*starts[1:], 1 << 30], strict=True)
    ]
    bodies = [sorted(number for number, row in part.items() if not _is_lone(row)) for part in parts]
    headed = all(
        body and is_header(_rows(sheet, part, body[:LOOKAHEAD])) for part, body in zip(parts, bodies, strict=True)
    )
    # The columns after a spacer go on with figures; a table of its own starts with names.
    named = headed and all(
        not is_value(row[min(row)].text)
        for part, body in zip(parts[1:], bodies[1:], strict=True)
        for row in [part[body[-1]]]
    )
    return parts if named and bodies[0] != bodies[1] else [sheet.cells]


def _stacked(sheet: Sheet, cells: Cells) -> Iterator[list[int]]:
    """The row numbers of each table, and of each line that stands alone, from top to bottom."""
    numbers = sorted(cells)
    start = 0
    while start < len(numbers):
        alone = _is_lone(cells[numbers[start]]) and not _heads_a_group(cells, numbers[start])
        end = start + 1 if alone else _table_end(sheet, cells, numbers, start)
        yield numbers[start:end]
        start = end


def _heads_a_group(cells: Cells, number: int) -> bool:
    """As 报价（万元） does when it is merged over only some of the headings below it."""
    row, below = cells[number], cells.get(number + 1, {})
    return len(row) > 1 and row.keys() < below.keys() and min(row) > min(below) and "：" not in row[min(row)].text


def _table_end(sheet: Sheet, cells: Cells, numbers: list[int], start: int) -> int:
    def ahead(at: int) -> list[Row]:
        return _rows(sheet, cells, numbers[at : at + LOOKAHEAD])

    depth = header_depth(ahead(start))
    columns = set(cells[numbers[start]])
    last = start
    for at in range(start + 1, len(numbers)):
        row, before = cells[numbers[at]], cells[numbers[last]]
        if _is_lone(row) and at >= start + depth:
            continue
        apart = numbers[at] > numbers[last] + 1
        if at >= start + max(depth, 1) and (apart or (not depth and len(row) > len(columns))):
            fits = _fits(row, cells[numbers[start + depth if start + depth <= last else at]], before, columns)
            if _starts_table(ahead(at), row, before, headed=depth > 0) or (apart and not fits):
                break
        columns |= row.keys()
        last = at
    # A last row with only a figure, such as a total, still belongs under its heading.
    while last + 1 < len(numbers) and numbers[last + 1] == numbers[last] + 1:
        row = cells[numbers[last + 1]]
        if not _is_lone(row) or not is_value(row[min(row)].text):
            break
        last += 1
    return last + 1


def _fits(row: dict[int, Cell], first: dict[int, Cell], before: dict[int, Cell], columns: set[int]) -> bool:
    """Whether a row after a gap goes on with the table that has this first row of data."""
    if len(row.keys() - columns) >= len(row.keys() & columns):
        return False
    figures = [at for at, cell in first.items() if is_value(cell.text)]
    is_closed = TOTAL.match(before[min(before)].text)
    # Below the total, words in a column of figures are the labels of another table.
    is_relabelled = is_closed and len(row) > 3 and any(at in row and not is_value(row[at].text) for at in figures[1:])
    if figures and figures[-1] in row and is_value(row[figures[-1]].text):
        return not is_relabelled
    return not is_closed and len(set(row.values())) > (0.7 if figures else 0.5) * len(first)


def _has_figure_under_figure(row: dict[int, Cell], before: dict[int, Cell]) -> bool:
    return any(is_value(cell.text) and is_value(before[at].text) for at, cell in row.items() if at in before)


def _starts_table(rows: list[Row], row: dict[int, Cell], before: dict[int, Cell], *, headed: bool) -> bool:
    if _has_figure_under_figure(row, before):
        return False
    if is_surely_header(rows):
        return True
    words_under_figures = any(is_value(before[at].text) for at in row if at in before)
    return (not headed or (words_under_figures and row.keys() != before.keys())) and header_depth(rows) > 0
