"""Figures and dates that are stored as text, as all of a CSV file's are. Their neighbours tell how to read them."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from datetime import date
from decimal import Decimal

from decision_arena.documents.content import Content
from decision_arena.documents.grid import Cell
from decision_arena.documents.sheets.sheet import Sheet, column_name

Position = tuple[int, int]
_Found = tuple[Position, Cell, re.Match[str]]

_FIGURE = re.compile(r"([-+]?)[€$£¥￥]? ?(\d[\d., ']*?) ?(?:[€$£]|[A-Z]{3})?")
_DECIMAL_COMMA = re.compile(r"\d+,(\d{1,2}|\d{4,})|0,\d+|\d{1,3}([. ']\d{3})+,\d+|\d{1,3}(\.\d{3}){2,}")
_DECIMAL_POINT = re.compile(r"\d+\.(\d{1,2}|\d{4,})|0\.\d+|\d{1,3}([, ']\d{3})+\.\d+|\d{1,3}(,\d{3}){2,}")
_DATE = re.compile(r"(\d\d?)[./-](\d\d?)[./-](\d{4})")
_EITHER = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
_EXPONENT = re.compile(r"-?\d(?:[.,]\d+)?[Ee][+-]\d\d")


def settle(content: Content, sheet: Sheet, places: Iterable[Position], separator: str = "") -> None:
    """Gives each cell its exact value, or flags it as ambiguous. A workbook has no `separator`."""
    figures: dict[int, list[_Found]] = defaultdict(list)
    dates: list[_Found] = []
    for at in places:
        cell = sheet.cells[at[0]][at[1]]
        text = cell.text if cell.text.isascii() else unicodedata.normalize("NFKC", cell.text)
        if text.isalnum():
            continue
        if found := _DATE.fullmatch(text):
            dates.append((at, cell, found))
        elif found := _FIGURE.fullmatch(text):
            # One program wrote all of a CSV file. People type each column of a workbook as they please.
            figures[0 if separator else at[1]].append((at, cell, found))
        elif _EXPONENT.fullmatch(text):
            cell.exact = f"{Decimal(text.replace(',', '.')):f}"
    for group in figures.values():
        _settle_figures(content, sheet, group, separator)
    _settle_dates(content, sheet, dates)


def _address(sheet: Sheet, at: Position) -> str:
    return sheet.address(*at) if sheet.name else f"{column_name(at[1])}{at[0]}"


def _settle_figures(content: Content, sheet: Sheet, figures: list[_Found], separator: str) -> None:
    """`1.234` is a thousand and more among figures that have a decimal comma."""
    comma = any(_DECIMAL_COMMA.fullmatch(found[2]) for *_, found in figures)
    point = any(_DECIMAL_POINT.fullmatch(found[2]) for *_, found in figures)
    if not comma and not point:
        point = separator != ";" if separator else any("," in found[2] for *_, found in figures)
    for at, cell, found in figures:
        sign, digits = found.groups()
        either = _EITHER.fullmatch(digits)
        if either and comma == point:
            content.flag("read.ambiguous_figure", _address(sheet, at), cell.text)
        elif _DECIMAL_COMMA.fullmatch(digits) or (either and comma):
            cell.exact = sign.strip("+") + re.sub(r"[. ']", "", digits).replace(",", ".")
        elif either or _DECIMAL_POINT.fullmatch(digits) or re.fullmatch(r"\d{1,3}([ ']\d{3})+", digits):
            exact = sign.strip("+") + re.sub(r"[, ']", "", digits)
            cell.exact = None if exact == cell.text else exact


def _settle_dates(content: Content, sheet: Sheet, dates: list[_Found]) -> None:
    """`01/02/2026` is in February on a sheet that also has `31/01/2026`."""
    day_first = any(int(found[1]) > 12 or "." in found[0] for *_, found in dates)
    month_first = any(int(found[2]) > 12 for *_, found in dates)
    for at, cell, found in dates:
        first, second, year = map(int, found.groups())
        if day_first == month_first and first != second and max(first, second) <= 12:
            content.flag("read.ambiguous_date", _address(sheet, at), cell.text)
            continue
        day, month = (first, second) if first > 12 or (day_first and second <= 12) else (second, first)
        with suppress(ValueError):
            cell.exact = date(year, month, day).isoformat()
