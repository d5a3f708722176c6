"""XLSX, streamed from its XML: one pass gives values, formulas and hidden rows, and strict files need nothing more."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cache
from typing import NamedTuple

from lxml import etree

from decision_arena.documents import limits
from decision_arena.documents.content import Content
from decision_arena.documents.ooxml import (
    SAFE_PARSING,
    Element,
    Package,
    drawing_lines,
    is_large_picture,
    is_on,
    link_id,
    local_name,
)
from decision_arena.documents.sheets.formulas import Calculator, Formula, Position, area_of, column_number
from decision_arena.documents.sheets.looks import Look, Value, put
from decision_arena.documents.sheets.number_format import serial_of
from decision_arena.documents.sheets.sheet import Area, Sheet, add_sheet, check_cells, without_collection
from decision_arena.documents.sheets.typed import settle
from decision_arena.documents.sheets.xlsx_styles import has, is_unseen_on_white, read_looks
from decision_arena.errors import InputError

UNKNOWN = "#N/A"
_LAST_COLUMN = 16_384
_VALUE_END = re.compile(rb"</(?:\w+:)?(?:v|is|f)>(?:<(?:\w+:)?v ?/>)?\s*</(?:\w+:)?c>")
_SHORTEST_CELL = len("<c><v>1</v></c>")


@dataclass
class _Stored:
    """A sheet's values before they are formatted."""

    sheet: Sheet
    part: str
    visible: bool
    values: dict[Position, Value | Formula] = field(default_factory=dict)
    looks: dict[Position, Look] = field(default_factory=dict)
    restyled: list[Area] = field(default_factory=list)
    """Where a table style or a conditional format may give cells another background."""
    shared: dict[str, Formula] = field(default_factory=dict)


@without_collection()
def read_xlsx(package: Package) -> Content:
    return _Workbook(package).read()


def _stream(package: Package, part: str, *names: str) -> Iterator[Element]:
    with package.open(part) as source:
        for _, element in etree.iterparse(source, tag=[f"{{*}}{name}" for name in names], **SAFE_PARSING):
            yield element
            element.clear()
            while element.getprevious() is not None:
                del element.getparent()[0]


def _check_size(package: Package, parts: list[str]) -> None:
    """Counts without parsing, so that the refusal comes in seconds."""
    if sum(map(package.size, parts)) < limits.CELLS * _SHORTEST_CELL:
        return
    cells = elements = 0
    for part in parts:
        with package.open(part) as source:
            while chunk := source.read(2**20):
                cells += len(_VALUE_END.findall(chunk))
                elements += chunk.count(b"<") - chunk.count(b"</")
                check_cells(cells)
                if elements > 4 * limits.XML_ELEMENTS:
                    raise InputError("read.too_complex", limit=4 * limits.XML_ELEMENTS)


class _Text(NamedTuple):
    """A cell's text, without its phonetic guides."""

    shown: str
    struck: str
    pale: str
    """The part of `shown` that cannot be seen on white."""
    dark: str
    """The rest of it."""


def _string(item: Element) -> _Text:
    shown = struck = pale = dark = ""
    for child in item:
        name = local_name(child)
        if name == "t":
            shown += _unescaped(child.text or "")
        elif name == "r":
            text, font = _unescaped(child.findtext("{*}t") or ""), child.find("{*}rPr")
            if has(font, "strike"):
                struck += text
                continue
            shown += text
            pale, dark = (pale + text, dark) if is_unseen_on_white(font) else (pale, dark + text)
    return _Text(shown, struck, pale, dark)


def _unescaped(text: str) -> str:
    return re.sub(r"_x([0-9A-Fa-f]{4})_", lambda escape: chr(int(escape[1], 16)), text) if "_x" in text else text


@cache
def _name_of(tag: str) -> str:
    return tag.rpartition("}")[2]


class _Workbook:
    def __init__(self, package: Package) -> None:
        self.package = package
        self.content = Content(author=package.author())
        self.root = package.xml(package.main)
        settings = self.root.find("{*}workbookPr")
        self.from_1904 = settings is not None and is_on(settings.get("date1904"))
        calculation = self.root.find("{*}calcPr")
        # XlsxWriter stores 0 for every formula, and asks Excel to work them all out on opening.
        self.placeholder = "0" if calculation is not None and is_on(calculation.get("fullCalcOnLoad")) else None
        self.looks = {str(at): look for at, look in enumerate(read_looks(package))}
        self.strings: list[_Text] = []
        self.filled = 0
        self.computes = False

    def read(self) -> Content:
        links = self.package.links(self.package.main)
        sheets = [
            _Stored(Sheet(item.get("name") or "?"), links[link_id(item)][1], item.get("state", "visible") == "visible")
            for item in self.root.iterfind("{*}sheets/{*}sheet")
            if link_id(item)
        ]
        strings = self.package.related(self.package.main, "sharedStrings")
        _check_size(self.package, [stored.part for stored in sheets] + strings)
        self.strings = [_string(item) for part in strings for item in _stream(self.package, part, "si")]
        for stored in sheets:
            self._load(stored)
        calculator = Calculator({stored.sheet.name: stored.values for stored in sheets})
        for stored in sheets:
            if stored.visible:
                self._add(stored, calculator)
            else:
                self.content.flag("read.hidden_sheets", stored.sheet.name)
        return self.content

    def _load(self, stored: _Stored) -> None:
        sheet, number = stored.sheet, 0
        for element in _stream(self.package, stored.part, "row", "col", "mergeCell", "conditionalFormatting"):
            name = _name_of(element.tag)
            hidden = is_on(element.get("hidden")) or float(element.get("ht") or element.get("width") or 1) < 0.2
            if name == "row":
                number = int(element.get("r") or number + 1)
                self._load_row(stored, element, number)
                if hidden:
                    sheet.hidden_rows.add(number)
            elif name == "col" and hidden:
                sheet.hidden_columns.update(
                    range(int(element.get("min")), min(int(element.get("max")), _LAST_COLUMN) + 1)
                )
            elif name == "mergeCell":
                sheet.merged.append(area_of(element.get("ref")))
            elif name == "conditionalFormatting":
                stored.restyled += map(area_of, element.get("sqref", "").split())
        for part in self.package.related(stored.part, "table"):
            stored.restyled.append(area_of(self.package.xml(part).get("ref")))

    def _load_row(self, stored: _Stored, row: Element, number: int) -> None:
        column, plain = 0, Look()
        for cell in row:
            address = cell.get("r")
            column = column_number(address.rstrip("0123456789")) if address else column + 1
            at = (number, column)
            if len(cell) and (value := self._value(stored, cell, at)) != "":
                look = self.looks.get(cell.get("s", "0"), plain)
                dated = cell.get("t") == "d" and look.code == "General"
                stored.values[at] = value
                stored.looks[at] = replace(look, code="yyyy-mm-dd") if dated else look
                self.filled += 1
        check_cells(self.filled)

    def _value(self, stored: _Stored, cell: Element, at: Position) -> Value | Formula:
        parts = {_name_of(child.tag): child for child in cell}
        kind = cell.get("t", "n")
        text = parts["v"].text if "v" in parts else None
        if "f" in parts:
            formula = Formula(parts["f"].text or "", at)
            if index := parts["f"].get("si"):
                formula = stored.shared.setdefault(index, formula)
            if text in (None, self.placeholder) and not (kind == "str" and "v" in parts) and "is" not in parts:
                self.computes = True
                return formula
        if "is" in parts or (kind == "s" and text):
            string = _string(parts["is"]) if "is" in parts else self.strings[int(text or 0)]
            return self._seen(string, stored, cell, at) if stored.visible else string.shown
        return self._typed(text or "", kind)

    def _seen(self, string: _Text, stored: _Stored, cell: Element, at: Position) -> str:
        if string.struck:
            self.content.flag("read.struck", stored.sheet.address(*at), string.struck)
        # Wholly white text may be the heading of a styled table, so it takes dark text beside it to show the paper.
        if string.pale and string.dark and self.looks.get(cell.get("s", "0"), Look()).on_white:
            self.content.hide(stored.sheet.address(*at), string.pale)
            return string.dark
        return string.shown

    def _typed(self, text: str, kind: str) -> Value:
        try:
            if kind == "d":
                return serial_of(datetime.fromisoformat(text), from_1904=self.from_1904)
            return float(text) if kind == "n" else is_on(text) if kind == "b" else text
        except ValueError:
            return text

    def _add(self, stored: _Stored, calculator: Calculator) -> None:
        sheet = stored.sheet
        for at, value in stored.values.items():
            look = stored.looks[at]
            if isinstance(value, Formula):
                value = self._computed(sheet, at, calculator)
            elif isinstance(value, str) and re.fullmatch(r"#(REF!|DIV/0!|VALUE!|NAME\?|NUM!|N/A)", value):
                self.content.flag("read.error_cells", sheet.address(*at))
            if look.invisible and any(a[0] <= at[0] <= a[2] and a[1] <= at[1] <= a[3] for a in stored.restyled):
                look = replace(look, invisible=False)
            put(self.content, sheet, at, value, look, from_1904=self.from_1904)
        stored.looks.clear()
        if not self.computes:
            stored.values.clear()
        settle(self.content, sheet, sheet.typed)
        add_sheet(self.content, sheet)
        sheet.cells.clear()
        self._add_drawings(stored)

    def _computed(self, sheet: Sheet, at: Position, calculator: Calculator) -> Value:
        value = calculator.result(sheet.name, at)
        if value is None:
            self.content.lose("read.formula_unknown", sheet.address(*at))
            return UNKNOWN
        self.content.flag("read.formula_computed", sheet.address(*at))
        return value

    def _add_drawings(self, stored: _Stored) -> None:
        """Quotations often put their terms in a text box."""
        for part in self.package.related(stored.part, "drawing"):
            for anchor in self.package.xml(part):
                row, column = (int(anchor.findtext(f".//{{*}}from/{{*}}{name}") or 0) + 1 for name in ("row", "col"))
                if anchor.find(".//{*}chart") is not None:
                    self.content.flag("read.embedded", stored.sheet.address(row, column))
                elif is_large_picture(anchor):
                    self.content.flag("read.pictures", stored.sheet.address(row, column))
                for text in dict.fromkeys(drawing_lines(anchor)):
                    if anchor.find(".//{*}cNvPr[@hidden='1']") is None:
                        self.content.add(stored.sheet.address(row, column), text)
                    else:
                        self.content.hide(stored.sheet.address(row, column), text)
        for part in self.package.related(stored.part, "comments"):
            for comment in self.package.xml(part).iter("{*}comment"):
                self.content.flag("read.cell_comments", f"{stored.sheet.name}!{comment.get('ref')}")
