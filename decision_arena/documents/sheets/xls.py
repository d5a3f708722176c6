"""Excel 97-2003 workbooks, and those of WPS that share their format."""

import io
from pathlib import Path
from typing import Any

import xlrd

from decision_arena.documents.content import Content
from decision_arena.documents.prose import WHITE
from decision_arena.documents.sheets.looks import Look, Value, look_of, put
from decision_arena.documents.sheets.number_format import builtin_format
from decision_arena.documents.sheets.sheet import Sheet, add_sheet, check_cells
from decision_arena.documents.sheets.typed import settle
from decision_arena.errors import InputError

_FIRST_CUSTOM_FORMAT = 164
_CURRENCY_FORMATS = (5, 6, 7, 8, 42, 44)


def read_xls(path: Path) -> Content:
    try:
        book = xlrd.open_workbook(
            file_contents=path.read_bytes(),
            formatting_info=True,
            on_demand=True,
            ragged_rows=True,
            ignore_workbook_corruption=True,
            logfile=io.StringIO(),
        )
    except xlrd.XLRDError as error:
        if "encrypted" in str(error):
            raise InputError("read.password") from error
        raise
    content = Content()
    looks = [_look(book, style) for style in book.xf_list]
    filled = 0
    for source in map(book.sheet_by_index, range(book.nsheets)):
        filled += sum(
            kind not in (xlrd.XL_CELL_EMPTY, xlrd.XL_CELL_BLANK)
            for row in range(source.nrows)
            for kind in source.row_types(row)
        )
        check_cells(filled)
        if source.visibility:
            content.flag("read.hidden_sheets", source.name)
        else:
            add_sheet(content, _sheet(content, source, looks, from_1904=book.datemode == 1))
    return content


def _look(book: Any, style: Any) -> Look:
    font, key = book.font_list[style.font_index], style.format_key
    stored = key in book.format_map and (key >= _FIRST_CUSTOM_FORMAT or key in _CURRENCY_FORMATS)
    fill = book.colour_map.get(style.background.pattern_colour_index) if style.background.fill_pattern else WHITE
    return look_of(
        (stored and book.format_map[key].format_str) or builtin_format(key),
        bold=font.weight >= 600,
        struck=bool(font.struck_out),
        size=font.height / 20,
        ink=book.colour_map.get(font.colour_index),
        fill=fill,
    )


def _sheet(content: Content, source: Any, looks: list[Look], *, from_1904: bool) -> Sheet:
    sheet = Sheet(
        source.name or "?",
        merged=[(top + 1, left + 1, bottom, right) for top, bottom, left, right in source.merged_cells],
        hidden_rows={at + 1 for at, row in source.rowinfo_map.items() if row.hidden},
        hidden_columns={at + 1 for at, column in source.colinfo_map.items() if column.hidden},
    )
    for row, cells in enumerate(source.get_rows(), 1):
        for column, cell in enumerate(cells, 1):
            value: Value = bool(cell.value) if cell.ctype == xlrd.XL_CELL_BOOLEAN else cell.value
            if cell.ctype == xlrd.XL_CELL_ERROR:
                value = xlrd.error_text_from_code.get(cell.value, "#N/A")
                content.flag("read.error_cells", sheet.address(row, column))
            # Programs that write this format store no results. Nor can one be told from a formula that gives "".
            if cell.ctype == xlrd.XL_CELL_TEXT and value == "":
                content.flag("read.formula_empty", sheet.address(row, column))
            elif value != "":
                put(content, sheet, (row, column), value, looks[cell.xf_index], from_1904=from_1904)
    for row, column in source.cell_note_map:
        content.flag("read.cell_comments", sheet.address(row + 1, column + 1))
    settle(content, sheet, sheet.typed)
    return sheet
