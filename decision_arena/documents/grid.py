"""A table of any format, before its headings are known."""

from dataclasses import dataclass


@dataclass(eq=False, slots=True)
class Cell:
    """A merged cell is one object that stands at every position it covers."""

    text: str = ""
    exact: str | None = None
    strong: bool = False
    """Bold or shaded."""
    runs_on: bool = False
    """On a page, its last line is full, so it may go on overleaf."""
    breaks: tuple[tuple[str, str], ...] = ()
    """On a page, the pairs of words that may be one, which the column was too narrow for."""


@dataclass(slots=True)
class Row:
    locator: str
    cells: list[Cell]
    page: int | None = None
    declared_header: bool = False
    ocr: bool = False

    def filled(self) -> list[Cell]:
        return [cell for cell in dict.fromkeys(self.cells) if cell.text]

    def texts(self) -> list[str]:
        return [cell.text for cell in self.cells]
