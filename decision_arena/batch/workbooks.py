"""A batch's tables, on the case workbook's sheets, where text stays text."""

from collections.abc import Sequence
from decimal import Decimal
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from openpyxl import Workbook

from decision_arena.records.files import replace_files
from decision_arena.reports.workbook import _Sheet
from decision_arena.wording import Lang, tr

Row = Sequence[str | int | Decimal]


class Page(NamedTuple):
    name: str
    about: list[str]
    """Three lines at most."""
    area: str
    columns: dict[str, int]
    """Each column's width, by the key of its heading in the locale `area`."""
    rows: Sequence[Row]


def write_workbook(path: Path, title: str, pages: Sequence[Page], lang: Lang) -> None:
    book = Workbook()
    book.remove(book.active)
    for page in pages:
        sheet = _Sheet(book, lang, page.name, list(page.columns.values()))
        sheet.introduce(title, page.about)
        sheet.headings([tr(lang, f"{page.area}.head_{column}") for column in page.columns])
        tab = book[page.name]
        top = tab.max_row
        for row in page.rows:
            for cell, value in zip(sheet.row(list(map(str, row)), [False] * len(row)), row, strict=True):
                if not isinstance(value, str):
                    cell.value, cell.number_format = value, "General"
        tab.auto_filter.ref = f"A{top}:{tab.cell(top + len(page.rows), len(page.columns)).coordinate}"
    book.properties.creator = "decision-arena"
    book.save(stream := BytesIO())
    replace_files({path: stream.getvalue()}, "workbook")
