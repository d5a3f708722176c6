"""Turns a grid of cells into one block for each row, with the column headings kept beside it."""

from collections.abc import Iterator

from decision_arena.documents.content import Content
from decision_arena.documents.grid import Cell, Row
from decision_arena.documents.headers import LOOKAHEAD, header_depth, headings, is_surely_header, late_header
from decision_arena.documents.prose import is_heading
from decision_arena.domain.document import Block

LONGEST_REPEATED = 100


def add_table(content: Content, rows: list[Row]) -> None:
    rows = [row for row in rows if any(cell.text for cell in row.cells)]
    width = max((len(row.cells) for row in rows), default=0)
    for row in rows:
        row.cells.extend(Cell() for _ in range(width - len(row.cells)))
    for part in _parts(rows):
        titles = next((at for at, row in enumerate(part) if not _is_band(row)), len(part))
        for row in part[:titles]:
            add_line(content, row)
        start = titles + late_header(part[titles : titles + 2 * LOOKAHEAD])
        for own in filter(None, (part[titles:start], part[start:])):
            _add_rows(content, own)


def add_line(content: Content, row: Row) -> None:
    """A title or a remark that stands in a cell of its own."""
    [cell] = row.filled()
    kind = is_heading(cell.text, prominent=cell.strong)
    content.add(row.locator, cell.text, "heading" if kind else "paragraph", page=row.page, ocr=row.ocr)


def _is_band(row: Row) -> bool:
    return row.cells[0] is row.cells[-1] and len(set(row.cells)) == 1


def _parts(rows: list[Row]) -> Iterator[list[Row]]:
    """A form often holds several tables in one frame, each under a band that runs across it."""
    start = 0
    for at in range(1, len(rows) - 1):
        if _is_band(rows[at]) and is_surely_header(rows[at + 1 : at + LOOKAHEAD]):
            yield rows[start:at]
            start = at
    yield rows[start:]


def _add_rows(content: Content, rows: list[Row]) -> None:
    content.tables += 1
    depth = header_depth(rows[:LOOKAHEAD])
    columns = _columns(rows, depth) if depth else []
    columns = [group for group in columns if any(row.cells[at].text for at in group for row in rows)]
    names = headings(rows[:depth])
    header = [names[group[0]] for group in columns]
    header_rows = [row.texts() for row in rows[:depth]]
    above: set[Cell] = set()
    for row in rows:
        cells = _aligned(row, columns) if depth else list(dict.fromkeys(row.cells))
        if any(cell.text and cell not in above for cell in cells):
            texts = ["" if len(cell.text) > LONGEST_REPEATED and cell in above else cell.text for cell in cells]
            block = Block(
                locator=row.locator,
                text=" | ".join(texts),
                kind="row",
                page=row.page,
                cells=texts,
                header=header if depth and row.texts() not in header_rows else None,
                exact={at: cell.exact for at, cell in enumerate(cells) if cell.exact} or None,
                table=content.tables,
                ocr=row.ocr,
            )
            content.blocks.append(block)
        above = set(row.cells)


def _columns(rows: list[Row], depth: int) -> list[list[int]]:
    """Grid columns under one heading are one column, unless some row has a value in each."""
    leaves = rows[depth - 1].cells
    columns = [[0]]
    for at in range(1, len(leaves)):
        group = [*columns[-1], at]
        if leaves[at] is leaves[at - 1] and all(
            len({row.cells[i] for i in group if row.cells[i].text}) < 2 for row in rows
        ):
            columns[-1] = group
        else:
            columns.append([at])
    return columns


def _aligned(row: Row, columns: list[list[int]]) -> list[Cell]:
    """A cell merged across columns has its text in the first of them."""
    cells, blank = row.cells, Cell()
    own = [cell if cell.text and (at == 0 or cell is not cells[at - 1]) else blank for at, cell in enumerate(cells)]
    if len(columns) == len(own):
        return own
    return [next((own[at] for at in group if own[at].text), blank) for group in columns]
