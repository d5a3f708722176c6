"""What a cell's style does to its value: the number format, emphasis, and whether it can be seen at all."""

from dataclasses import dataclass

from decision_arena.documents.content import Content
from decision_arena.documents.grid import Cell
from decision_arena.documents.prose import FAINT, TINY, WHITE, clean, contrast
from decision_arena.documents.sheets.number_format import around_text, display
from decision_arena.documents.sheets.sheet import Sheet

Colour = tuple[int, int, int]
Value = str | float | bool


@dataclass(frozen=True)
class Look:
    code: str = "General"
    strong: bool = False
    invisible: bool = False
    struck: bool = False
    on_white: bool = True


def look_of(code: str, *, bold: bool, struck: bool, size: float, ink: Colour | None, fill: Colour | None) -> Look:
    """A colour is None where it is automatic or cannot be told."""
    blends_in = ink is not None and fill is not None and contrast(ink, fill) < FAINT
    return Look(code, bold or fill != WHITE, blends_in or size < TINY or code == ";;;", struck, fill == WHITE)


def put(content: Content, sheet: Sheet, at: tuple[int, int], value: Value, look: Look, *, from_1904: bool) -> None:
    exact = None
    if isinstance(value, bool):
        text = str(value).upper()
    elif isinstance(value, str):
        text = value.join(around_text(look.code))
    else:
        text, exact = display(value, look.code, from_1904=from_1904)
    text = clean(text)
    if look.invisible:
        content.hide(sheet.address(*at), text or exact or "")
    elif text and look.struck:
        content.flag("read.struck", sheet.address(*at), text)
    elif text:
        sheet.cells.setdefault(at[0], {})[at[1]] = Cell(text, exact, look.strong)
        if isinstance(value, str) and not text[0].isalpha():
            sheet.typed.append(at)
