"""A file as a person sees it, and a quote's place in it."""

from typing import Literal

from decision_arena.domain.base import Data
from decision_arena.wording import Words


class Block(Data):
    """One heading, whole paragraph or table row."""

    locator: str
    """`p. 3`, `§4.2`, `¶12`, `line 7`, `slide 2`, `table 2, row 3`, `Sheet1!A5:F5`, `header`, `footer`, `note 1`."""
    text: str
    """For a row, its cells joined with ` | `."""
    kind: Literal["paragraph", "heading", "row", "margin"] = "paragraph"
    """`margin` is a running header, footer or page number."""
    page: int | None = None
    cells: list[str] | None = None
    header: list[str] | None = None
    """The column heading of each cell. None in the header row itself, and in a table that has none."""
    exact: dict[int, str] | None = None
    """By cell position, the stored number or ISO date where the display rounds or respells it."""
    table: int | None = None
    """Shared by the rows of one table, and by no other table of the document."""
    ocr: bool = False

    @property
    def sheet(self) -> str:
        """Empty outside a workbook."""
        return self.locator.rpartition("!")[0]


class Document(Data):
    file: str
    """The name that citations use: the path below the folder that was given, with `/`. Unique in a run."""
    sha256: str
    blocks: list[Block]
    warnings: list[Words] = []
    pages: int | None = None
    author: str = ""
    """From the file's metadata."""
    partial: bool = False
    """Some visible content could not be read; a warning says which."""


class Unread(Data):
    file: str
    reason: Words


class Citation(Data):
    """Made only by code that has found the quote: `quote` is the source's own spelling."""

    file: str
    locator: str
    quote: str
    page: int | None = None
    block: int | None = None
    """The position in `Document.blocks` at which the quote starts."""
    ocr: bool = False


def cite(document: Document, position: int, quote: str | None = None) -> Citation:
    block = document.blocks[position]
    text = block.text if quote is None else quote
    return Citation(
        file=document.file, locator=block.locator, quote=text, page=block.page, block=position, ocr=block.ocr
    )
