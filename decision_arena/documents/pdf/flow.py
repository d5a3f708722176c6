"""What takes more than one page to tell: running headers, headings, and sentences and tables that go on overleaf."""

import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import takewhile

from decision_arena.documents.content import Content, Kind
from decision_arena.documents.grid import Cell, Row
from decision_arena.documents.headers import LOOKAHEAD, is_surely_header, is_value
from decision_arena.documents.pdf.geometry import Item, Paragraph, Table
from decision_arena.documents.pdf.layout import BREAK_HYPHEN
from decision_arena.documents.prose import LABEL, MARKER, SENTENCE_END, is_heading, unwrap
from decision_arena.documents.tables import add_table

_PAGE_NUMBER = re.compile(
    r"[-—–· ]*(\d{1,4}|[ivx]{1,5})( ?/ ?\d+)?[-—–· ]*$|.{0,60}(第\s*\d+\s*页|\bpage \d+( of \d+)?$)", re.IGNORECASE
)
_SENTENCE_BREAK = re.compile(r"(?:[。！？；]|(?<!\d)[.!?;](?= |$))[”’）)]?")
_BROKEN = re.compile(rf"(\w+){BREAK_HYPHEN}(\w+)")
_CONTINUED = re.compile(r"[(（]?(续上?表|续|接上[页表]|.{0,40}\(?continued\)?)[)）]?$", re.IGNORECASE)
_WORD_END = re.compile(r"[b-fj-lnp-ry]|[st]?ions?|ing|ed|ly|[cgrt]y|ent|ments?|n?ce|nt|ng|ty|ity|ies|es|al|er|ble|ive")
_LONG_CELL = 40


@dataclass
class _OpenTable:
    """A table that may go on, with the running heads and feet that it passed."""

    edges: list[float]
    rows: list[Row] = field(default_factory=list)
    passed: list[tuple[int, Paragraph]] = field(default_factory=list)


def add_pages(content: Content, pages: list[list[Item]]) -> None:
    paragraphs = [item for items in pages for item in items if isinstance(item, Paragraph)]
    sizes: Counter[float] = Counter()
    for paragraph in paragraphs:
        sizes[round(paragraph.size, 1)] += len(paragraph.text)
    body_size = max(sizes, key=sizes.__getitem__, default=0)
    _mark_margins(pages, body_size)
    # A size that sets much of the text is not one for headings, even if another sets more.
    body_size = max((size for size, length in sizes.items() if length > 0.4 * sizes[body_size]), default=0)
    _finish_sentences(pages)
    _mend_hyphens(paragraphs)
    _mend_words([item for items in pages for item in items if isinstance(item, Table)], paragraphs)
    table: _OpenTable | None = None
    for number, items in enumerate(pages, 1):
        for item in items:
            if table and isinstance(item, Paragraph) and (item.margin or _CONTINUED.match(item.text)):
                table.passed.append((number, item))
                continue
            if table and not (isinstance(item, Table) and _goes_on(table, item, number)):
                _close(content, table)
                table = None
            if isinstance(item, Table):
                table = table or _OpenTable(item.edges)
                for row in item.rows:
                    row.locator, row.page = f"p. {number}", number
                if table.rows:
                    _mend_row(table.rows, item.rows)
                table.rows += item.rows
            else:
                content.add(f"p. {number}", item.text, _kind(item, body_size), page=number, ocr=item.ocr)
    if table:
        _close(content, table)


def _close(content: Content, table: _OpenTable) -> None:
    add_table(content, table.rows)
    for number, paragraph in table.passed:
        content.add(f"p. {number}", paragraph.text, "margin", page=number, ocr=paragraph.ocr)


def _goes_on(table: _OpenTable, part: Table, page: int) -> bool:
    if table.rows[-1].page != page - 1:
        return False
    shift = part.edges[0] - table.edges[0]
    repeated = part.rows[0].texts() == table.rows[0].texts()
    if len(part.edges) != len(table.edges):
        return not repeated and _fit_columns(table, part)
    slack = 12 if part.drawn else 50
    aligned = all(abs(one - other - shift) < slack for one, other in zip(part.edges, table.edges, strict=True))
    return repeated or (aligned and not is_surely_header(part.rows[:LOOKAHEAD]))


def _mend_row(above: list[Row], below: list[Row]) -> None:
    """A row that the page cut, or that stands under a merged label, gets the labels from the page before."""
    repeated = 0
    while repeated < min(len(above), len(below)) and below[repeated].texts() == above[repeated].texts():
        repeated += 1
    if repeated in (len(below), len(above)) or len(below[repeated].cells) != len(above[-1].cells):
        return
    last, first = above[-1], below[repeated]
    blank = next((at for at, cell in enumerate(first.cells) if cell.text), 0)
    labels = dict(zip(first.cells[:blank], last.cells, strict=False))
    filled = max((at for at, cell in enumerate(first.cells) if cell.text), default=0)
    for at, (upper, lower) in enumerate(zip(last.cells[:filled], first.cells, strict=False)):
        merged = _spans_rows(above[:-3:-1], at) or _spans_rows(below[repeated : repeated + 2], at)
        if merged and not lower.text and not is_value(upper.text):
            labels[lower] = upper
    pairs = dict.fromkeys((upper, lower) for upper, lower in zip(last.cells, first.cells, strict=True) if lower.text)
    # A blank may be the rest of a merged cell, beside a new row. In a column that has no merges, it cannot.
    on_page = list(takewhile(lambda row: row.page == last.page, reversed(above)))
    same_row = any(_is_never_merged(on_page, at) for at in range(blank))
    shortest = 0 if same_row else _LONG_CELL // 2 if len(pairs) == 1 else _LONG_CELL
    cut = [(upper, lower) for upper, lower in pairs if len(upper.text) > shortest and _is_cut_cell(upper, lower)]
    if blank and all(pair in cut or len(pair[0].text) > _LONG_CELL for pair in pairs):
        for upper, lower in cut:
            length = _sentence_length(lower.text)
            upper.text, lower.text = unwrap(upper.text, lower.text[:length]), lower.text[length:].strip()
            if not lower.text:
                labels[lower] = upper
    for row in below[repeated:]:
        row.cells = [labels.get(cell, cell) for cell in row.cells]
    # With nothing of its own left, it would only say the last row again.
    if all(cell in last.cells or not cell.text for cell in first.cells):
        del below[repeated]


def _spans_rows(rows: list[Row], column: int) -> bool:
    return len(rows) == 2 and rows[0].cells[column] in rows[1].cells


def _is_never_merged(rows: list[Row], column: int) -> bool:
    cells = [row.cells[column] for row in rows if column < len(row.cells)]
    return len(set(cells)) == len(cells) > 2 and all(cell.text for cell in cells)


def _is_cut_cell(upper: Cell, lower: Cell) -> bool:
    fills_its_cell = upper.runs_on and not (is_value(upper.text) and is_value(lower.text))
    return (fills_its_cell or len(upper.text) > _LONG_CELL) and _is_cut(upper.text, lower.text)


def _is_cut(start: str, rest: str) -> bool:
    return bool(rest) and not SENTENCE_END.search(start) and not MARKER.match(rest)


def _sentence_length(text: str) -> int:
    end = _SENTENCE_BREAK.search(text)
    return end.end() if end else len(text)


def _fit_columns(table: _OpenTable, part: Table) -> bool:
    """Where cells are merged, one page may lack some of the table's walls. Both parts are put on the finer grid."""
    coarse, fine = sorted((table.edges, part.edges), key=len)
    walls = [next((at for at, edge in enumerate(fine) if abs(edge - own) < 3), None) for own in coarse]
    known = [at for at in walls if at is not None]
    if (
        len(known) < len(walls)
        or (known[0], known[-1]) != (0, len(fine) - 1)
        or is_surely_header(part.rows[:LOOKAHEAD])
    ):
        return False
    for row in table.rows if coarse is table.edges else part.rows:
        row.cells = [
            cell for cell, low, high in zip(row.cells, known, known[1:], strict=False) for _ in range(high - low)
        ]
    table.edges = fine
    return True


def _kind(paragraph: Paragraph, body_size: float) -> Kind:
    if paragraph.margin:
        return "margin"
    prominent = paragraph.bold or paragraph.size > (1.4 if paragraph.ocr else 1.035) * body_size
    return "heading" if is_heading(paragraph.text, prominent=prominent) else "paragraph"


def _mark_margins(pages: list[list[Item]], body_size: float) -> None:
    def shape(paragraph: Paragraph) -> str:
        return re.sub(r"\d+", "0", paragraph.text)

    outer = [
        item
        for items in pages
        for at, item in enumerate(items)
        if isinstance(item, Paragraph) and (item.at_edge or (at in (0, len(items) - 1) and len(item.text) < 80))
    ]
    shapes = Counter((shape(item), round(item.box.top / 8)) for item in outer)
    for item in outer:
        repeats = shapes[shape(item), round(item.box.top / 8)]
        numbered = _PAGE_NUMBER.match(item.text) is not None
        if item.at_edge:
            small = item.size < 0.92 * body_size and len(item.text) < 80 and not SENTENCE_END.search(item.text)
            running = repeats >= max(2, min(3, len(pages))) and not MARKER.match(item.text)
            item.margin = numbered or running or small
        else:
            item.margin = item.margin or (numbered and (repeats > 1 or len(item.text) < 4))


def _finish_sentences(pages: list[list[Item]]) -> None:
    """The rest of a sentence joins its start. What follows stays on its own page, so that page numbers hold."""
    last: Paragraph | None = None
    last_page = 0
    for number, items in enumerate(pages):
        for item in items:
            if isinstance(item, Table):
                last = None
            elif not item.margin:
                overleaf = number == last_page + 1
                next_column = last is not None and number == last_page and item.box.top < last.box.top
                if last and (overleaf or next_column or last.at_edge or item.at_edge) and _is_rest(last, item):
                    cut = _sentence_length(item.text) if overleaf else len(item.text)
                    last.text = unwrap(re.sub(r"(?<=[a-z])-$", BREAK_HYPHEN, last.text), item.text[:cut])
                    last.text = last.text.replace(BREAK_HYPHEN + " ", BREAK_HYPHEN)
                    last.runs_on, item.text = item.runs_on, item.text[cut:].strip()
                if item.text:
                    last, last_page = item, number


def _is_rest(last: Paragraph, item: Paragraph) -> bool:
    if not _is_cut(last.text, item.text) or (len(last.text) < 40 and LABEL.match(last.text) and LABEL.match(item.text)):
        return False
    alike = abs(last.size - item.size) < 0.15 * last.size and last.bold == item.bold and last.ocr == item.ocr
    return alike and len(last.text) > 20 and (last.runs_on or item.text[0].islower()) and "...." not in last.text


def _mend_hyphens(paragraphs: list[Paragraph]) -> None:
    """`third-` `party` keeps its hyphen and `agree-` `ment` loses it. The document's other words tell which."""
    broken = [paragraph for paragraph in paragraphs if BREAK_HYPHEN in paragraph.text]
    if not broken:
        return
    known = {word for each in paragraphs for word in re.findall(rf"[\w{BREAK_HYPHEN}-]+", each.text.lower())}
    pairs = [pair for each in broken for pair in _BROKEN.findall(each.text.lower())]
    hyphenates = sum(start + end in known for start, end in pairs) > sum(
        f"{start}-{end}" in known for start, end in pairs
    )

    def mend(found: re.Match[str]) -> str:
        joined, compound = found[1] + found[2], f"{found[1]}-{found[2]}"
        return joined if joined.lower() in known or (hyphenates and compound.lower() not in known) else compound

    for paragraph in broken:
        paragraph.text = _BROKEN.sub(mend, paragraph.text).replace(BREAK_HYPHEN, "-")


def _mend_words(tables: list[Table], paragraphs: list[Paragraph]) -> None:
    """A word that fills a narrow column is whole, unless the document has the longer word or the rest is no word."""
    cells = [cell for table in tables for row in table.rows for cell in row.cells]
    if not any(cell.breaks for cell in cells):
        return
    texts = [*(each.text for each in paragraphs), *(cell.text for cell in cells)]
    known = {word for text in texts for word in re.findall("[a-z]+", text.lower())}
    for cell in cells:
        for start, rest in cell.breaks:
            if (start + rest).lower() in known or _WORD_END.fullmatch(rest):
                cell.text = cell.text.replace(f"{start} {rest}", start + rest)
