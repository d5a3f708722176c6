"""CSV as Chinese, English and European Excel save it."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from itertools import islice
from pathlib import Path

from decision_arena.documents.content import Content
from decision_arena.documents.grid import Cell
from decision_arena.documents.plain import text_of
from decision_arena.documents.prose import clean
from decision_arena.documents.sheets.sheet import Sheet, add_sheet, check_cells, column_name
from decision_arena.errors import InputError

_SEPARATORS = "\t;,|"
_SAMPLE_ROWS = 200
_FIGURE = re.compile(r"([-+]?)[€$£¥￥]? ?(\d[\d., ']*?) ?(?:[€$£]|[A-Z]{3})?")
_DECIMAL_COMMA = re.compile(r"\d+,(\d{1,2}|\d{4,})|0,\d+|\d{1,3}([. ']\d{3})+,\d+|\d{1,3}(\.\d{3}){2,}")
_DECIMAL_POINT = re.compile(r"\d+\.(\d{1,2}|\d{4,})|0\.\d+|\d{1,3}([, ']\d{3})+\.\d+|\d{1,3}(,\d{3}){2,}")
_DATE = re.compile(r"(\d\d?)[./-](\d\d?)[./-](\d{4})")
_EITHER = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")


def read_csv(path: Path) -> Content:
    text = text_of(path)
    declared = re.match(r'"?sep=(.)"?\n', text)
    separator = declared[1] if declared else max(_SEPARATORS, key=lambda each: _regularity(text, each))
    if declared:
        text = text[declared.end() - 1 :]
    # Counted first, so that a file past the limit is refused before any cell is built.
    filled = 0
    for _, row in _records(text, separator):
        filled += len(row) - row.count("")
        check_cells(filled)
    content, sheet = Content(), Sheet("")
    for number, (line, row) in enumerate(_records(text, separator), 1):
        if cells := {at: Cell(shown) for at, value in enumerate(row, 1) if (shown := _shown(value))}:
            sheet.cells[number], sheet.lines[number] = cells, line
    _settle_figures(content, sheet, separator)
    _settle_dates(content, sheet)
    add_sheet(content, sheet)
    return content


def _records(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    """Each with the line on which it starts."""
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    line = 1
    try:
        for row in reader:
            # A quote that is never closed swallows the rest of the file, down to its last line break.
            if row and row[-1].endswith("\n") and reader.line_num > line and text.endswith(row[-1][-200:]):
                raise InputError("read.bad_csv", line=line)
            yield line, row
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError("read.bad_csv", line=line) from error


def _regularity(text: str, separator: str) -> int:
    """How many rows have the commonest number of cells. `csv.Sniffer` is misled by titles and decimal commas."""
    rows = islice(csv.reader(io.StringIO(text[:100_000]), delimiter=separator, skipinitialspace=True), _SAMPLE_ROWS)
    return max(Counter(len(row) for row in rows if len(row) > 1).values(), default=int(separator == ",") - 1)


def _shown(value: str) -> str:
    """Exports write `="007"` to stop Excel from dropping the zeros."""
    return clean(value[2:-1] if value.startswith('="') and value.endswith('"') else value)


def _settle_figures(content: Content, sheet: Sheet, separator: str) -> None:
    """`1.234` is a thousand and more in a file whose other figures have a decimal comma."""
    figures = [
        (number, column, cell, found)
        for number, row in sheet.cells.items()
        for column, cell in row.items()
        if ("," in cell.text or "." in cell.text or " " in cell.text) and (found := _FIGURE.fullmatch(cell.text))
    ]
    comma = any(_DECIMAL_COMMA.fullmatch(found[2]) for *_, found in figures)
    point = any(_DECIMAL_POINT.fullmatch(found[2]) for *_, found in figures)
    if not comma and not point:
        point = separator != ";"
    for number, column, cell, found in figures:
        sign, digits = found.groups()
        either = _EITHER.fullmatch(digits)
        if either and comma == point:
            content.flag("read.ambiguous_figure", f"{column_name(column)}{number}", cell.text)
        elif _DECIMAL_COMMA.fullmatch(digits) or (either and comma):
            cell.exact = sign.strip("+") + re.sub(r"[. ']", "", digits).replace(",", ".")
        elif either or _DECIMAL_POINT.fullmatch(digits) or re.fullmatch(r"\d{1,3}([ ']\d{3})+", digits):
            exact = sign.strip("+") + re.sub(r"[, ']", "", digits)
            cell.exact = None if exact == cell.text else exact


def _settle_dates(content: Content, sheet: Sheet) -> None:
    """`01/02/2026` is in February in a file that also has `31/01/2026`."""
    dates = [
        (f"{column_name(column)}{number}", cell, int(found[1]), int(found[2]), int(found[3]))
        for number, row in sheet.cells.items()
        for column, cell in row.items()
        if (found := _DATE.fullmatch(cell.text))
    ]
    day_first = any(first > 12 or "." in cell.text for _, cell, first, _, _ in dates)
    month_first = any(second > 12 for *_, second, _ in dates)
    for address, cell, first, second, year in dates:
        if day_first == month_first and first != second and max(first, second) <= 12:
            content.flag("read.ambiguous_date", address, cell.text)
            continue
        day, month = (first, second) if first > 12 or (day_first and second <= 12) else (second, first)
        with suppress(ValueError):
            cell.exact = date(year, month, day).isoformat()
