"""CSV as Chinese, English and European Excel save it."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from decision_arena.documents.content import Content
from decision_arena.documents.grid import Cell
from decision_arena.documents.plain import text_of
from decision_arena.documents.prose import clean
from decision_arena.documents.sheets.sheet import Sheet, add_sheet, check_cells, without_collection
from decision_arena.documents.sheets.typed import settle
from decision_arena.errors import InputError

_SEPARATORS = "\t;,|"
_SAMPLE_ROWS = 200


@without_collection()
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
    settle(content, sheet, ((number, at) for number, row in sheet.cells.items() for at in row), separator)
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
