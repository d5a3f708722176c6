"""Walks a DOCX in reading order: paragraphs and tables, with the text boxes and notes that hang on them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from decision_arena.documents.content import Content, Kind
from decision_arena.documents.grid import Cell, Row
from decision_arena.documents.ooxml import Element, Package, drawing_lines, is_large_picture, link_id, local_name
from decision_arena.documents.prose import MARKER, SENTENCE_END, WHITE, clean, colour_of, is_heading
from decision_arena.documents.tables import add_table
from decision_arena.documents.word.numbering import Numbering
from decision_arena.documents.word.runs import REMOVED, Line, Runs, shown_branch
from decision_arena.documents.word.styles import VAL, Colour, Styles, W, is_set, properties, setting, shade, value_at

_CHANGES = (*REMOVED, f"{W}ins", f"{W}moveTo")
_CLAUSE = re.compile(r"[★▲*]?\s*(\d{1,2}(?:\.\d{1,2})+)")
_WIDEST_TABLE = 64
_LARGE_TYPE = 15
_LONGEST_TITLE = 20


@dataclass
class _Place:
    """Where text is being read. With a `locator`, all of it is cited by that."""

    background: Colour | None
    locator: str = ""
    margin: bool = False


@dataclass
class _CellText:
    lines: list[Line] = field(default_factory=list)
    tables: list[Element] = field(default_factory=list)


def read_docx(package: Package) -> Content:
    return _Reader(package).read()


def _children(parent: Element, *tags: str) -> Iterator[Element]:
    """Looks through content controls, insertions and other wrappers."""
    for child in parent:
        if child.tag in tags:
            yield child
        elif child.tag not in REMOVED and not local_name(child).endswith("Pr"):
            yield from _children(shown_branch(child) if local_name(child) == "AlternateContent" else child, *tags)


class _Reader:
    def __init__(self, package: Package) -> None:
        self.package = package
        self.content = Content(author=package.author())
        self.links = package.links(package.main)
        self.styles = Styles(package.related_xml(package.main, "styles"))
        self.numbering = Numbering(package.related_xml(package.main, "numbering"), self.styles)
        self.runs = Runs(self.styles)
        self.notes = {
            (kind, note.get(f"{W}id")): note
            for kind in ("footnote", "endnote")
            for note in package.related_xml(package.main, f"{kind}s")
        }
        self.counts = {"paragraph": 0, "table": 0, "note": 0}
        self.clauses: set[str] = set()
        self.paper: Colour | None = WHITE
        self.has_artwork = False

    def read(self) -> Content:
        root = self.package.xml(self.package.main)
        headers, footers = self._margins(root, "header"), self._margins(root, "footer")
        self.paper = _paper(root, headers)
        self.has_artwork = any(shape.find("{*}noFill") is None for shape in root.iter("{*}spPr", "{*}pic"))
        self._add_margins(headers, "header")
        self._flow(root.find(f"{W}body"), _Place(self.paper))
        self._add_margins(footers, "footer")
        if any(next(part.iter(*_CHANGES), None) is not None for part in (root, *headers, *footers)):
            self.content.warn("read.tracked_changes")
        if comments := len(self.package.related_xml(self.package.main, "comments")):
            self.content.warn("read.comments", count=comments)
        return self.content

    def _count(self, what: str) -> int:
        self.counts[what] += 1
        return self.counts[what]

    def _margins(self, root: Element, kind: str) -> list[Element]:
        """Word keeps the text of a first-page or even-page header after it is switched off."""
        settings = self.package.related_xml(self.package.main, "settings")
        shown = {
            "first": any(is_set(found.get(VAL, "")) for found in root.iter(f"{W}titlePg")),
            "even": is_set(value_at(settings, "evenAndOddHeaders")),
        }
        used: dict[str, bool] = {}
        for reference in root.iter(f"{W}{kind}Reference"):
            if link := self.links.get(link_id(reference)):
                used[link[1]] = used.get(link[1]) or shown.get(reference.get(f"{W}type"), True)
        parts = {name: self.package.xml(name) for name in used}
        seen = {text for name in used if used[name] for text in drawing_lines(parts[name])}
        for name in (name for name in used if not used[name]):
            left = [text for text in drawing_lines(parts.pop(name)) if text not in seen and re.search(r"[^\W\d]", text)]
            self.content.hide(kind, " ".join(left))
        return list(parts.values())

    def _add_margins(self, parts: list[Element], locator: str) -> None:
        blocks = self.content.blocks
        start = len(blocks)
        for part in parts:
            self._flow(part, _Place(self.paper, locator, margin=True))
        blocks[start:] = {block.text: block for block in blocks[start:]}.values()

    def _flow(self, parent: Element, place: _Place) -> None:
        carried = ""
        for element in _children(parent, f"{W}p", f"{W}tbl", f"{W}altChunk"):
            if element.tag == f"{W}tbl":
                self._add_paragraph(Line(carried), None, place)
                carried = ""
                self._table(element, place)
            elif element.tag == f"{W}altChunk":
                self.content.lose("read.embedded", place.locator or f"¶{self.counts['paragraph'] + 1}")
            else:
                line = self._line(element, place.background)
                line.text = carried + line.text
                carried, line.text = (line.text, "") if _joins_the_next(element) else ("", line.text)
                self._add_paragraph(line, element, place)
        self._add_paragraph(Line(carried), None, place)

    def _line(self, paragraph: Element, background: Colour | None) -> Line:
        own = paragraph.find(f"{W}pPr")
        name = value_at(own, "pStyle") or self.styles.normal
        style = self.styles[name]
        background = shade((style.paragraph | properties(own)).get(f"{W}shd")) or background
        line = self.runs.read(paragraph, self.styles.defaults | style.run, background)
        vanished = is_set(value_at(own, "rPr", "vanish")) and not line.text.strip()
        if not _mark_is_removed(paragraph) and not vanished:
            list_id = value_at(own, "numPr", "numId") or style.list_id
            label = self.numbering.next_label(list_id, value_at(own, "numPr", "ilvl") or style.list_level, name)
            line.text = label + line.text if line.text.strip() else ""
            line.label = label
        return line

    def _add_paragraph(self, line: Line, paragraph: Element, place: _Place) -> None:
        locator = place.locator or f"¶{self.counts['paragraph'] + 1}"
        for text in _split_at_breaks(line.text):
            locator = place.locator or self._locator(text)
            self.content.add(locator, text, "margin" if place.margin else self._kind(text, line, paragraph))
        self._add_attached(line, locator, place)

    def _locator(self, text: str) -> str:
        number = self._count("paragraph")
        clause = _CLAUSE.match(text)
        # Numbers start again in each part of a tender, and a citation must lead to one place.
        if clause and MARKER.match(text, clause.start(1)) and clause[1] not in self.clauses:
            self.clauses.add(clause[1])
            return f"§{clause[1]}"
        return f"¶{number}"

    def _kind(self, text: str, line: Line, paragraph: Element) -> Kind:
        own = None if paragraph is None else paragraph.find(f"{W}pPr")
        style = self.styles[value_at(own, "pStyle")]
        outlined = setting(style.paragraph | properties(own), "outlineLvl") not in (None, "9")
        prominent = style.heading or outlined or not line.plain or line.size >= _LARGE_TYPE
        # Contracts often give whole clauses a heading style, for the sake of its numbering.
        titled = style.heading and len(text) <= 60 and not SENTENCE_END.search(text)
        return "heading" if titled or is_heading(text, prominent=prominent and paragraph is not None) else "paragraph"

    def _add_attached(self, line: Line, locator: str, place: _Place) -> None:
        self.content.hide(locator, line.hidden)
        if len(line.pale) > _LONGEST_TITLE:
            self.content.flag("read.pale_text", locator, line.pale)
        if line.struck:
            self.content.flag("read.struck", locator, line.struck)
        for drawing in line.drawings:
            self._drawing(drawing, _Place(self._fill(drawing), locator, place.margin))
        for key in line.notes:
            if (note := self.notes.pop(key, None)) is not None:
                self._flow(note, _Place(self.paper, f"note {self._count('note')}"))

    def _fill(self, drawing: Element) -> Colour | None:
        """What lies behind the text of a text box. A clear box may stand over some other shape."""
        shapes = list(drawing.iter("{*}spPr"))
        if len(shapes) != 1:
            return None
        if shapes[0].find("{*}noFill") is not None:
            return None if self.has_artwork else self.paper
        colour = shapes[0].find("{*}solidFill/*")
        if colour is None or len(colour):
            return None
        return WHITE if colour.get("val") in ("lt1", "bg1") else colour_of(colour.get("val"))

    def _drawing(self, drawing: Element, place: _Place) -> None:
        boxes = list(_children(drawing, f"{W}txbxContent"))
        if drawing.find("*/{*}docPr[@hidden='1']") is not None:
            self.content.hide(place.locator, " ".join(line for box in boxes for line in drawing_lines(box)))
            return
        for box in boxes:
            self._flow(box, place)
        for art in drawing.iter("{*}textpath"):
            self.content.add(place.locator, art.get("string", ""), "margin" if place.margin else "paragraph")
        if place.margin:
            return
        for diagram in drawing.iter("{*}relIds"):
            if link := self.links.get(link_id(diagram, "dm")):
                for text in drawing_lines(self.package.xml(link[1])):
                    self.content.add(place.locator, text)
        if next(drawing.iter("{*}OLEObject", "{*}chart"), None) is not None:
            self.content.flag("read.embedded", place.locator)
        elif is_large_picture(drawing):
            self.content.flag("read.pictures", place.locator)

    def _table(self, table: Element, place: _Place) -> None:
        style = self.styles[value_at(table, "tblPr", "tblStyle")]
        background = shade(table.find(f"{W}tblPr/{W}shd")) or (None if style.shaded else place.background)
        rows = [row for row in _children(table, f"{W}tr") if row.find(f"{W}trPr/{W}del") is None]
        grid = [list(_children(row, f"{W}tc")) for row in rows]
        number = 0 if place.locator else self._count("table")
        if place.margin or _is_page_layout(grid):
            for cell in (cell for cells in grid for cell in cells):
                self._flow(cell, _Place(shade(cell.find(f"{W}tcPr/{W}shd")) or background, place.locator, place.margin))
            return
        styled_header = style.marks_first_row and _styles_first_row(table)
        read: list[Row] = []
        attached: list[tuple[str, _CellText]] = []
        for at, (row, cells) in enumerate(zip(rows, grid, strict=True), 1):
            locator = place.locator or f"table {number}, row {at}"
            placed = [Cell() for _ in range(_span(row, "trPr", "gridBefore", least=0))]
            for element in cells:
                inside = self._cell_text(element, background)
                attached.append((locator, inside))
                strong = (at == 1 and styled_header) or _is_strong(element, inside)
                cell = _merged_with(element, placed, read) or Cell(strong=strong)
                cell.text = clean(" ".join([cell.text, *(line.text or line.label for line in inside.lines)]))
                placed += [cell] * _span(element, "tcPr", "gridSpan", least=1)
            read.append(Row(locator, placed, declared_header=at == 1 and is_set(value_at(row, "trPr", "tblHeader"))))
        add_table(self.content, read)
        for locator, inside in attached:
            for line in inside.lines:
                self._add_attached(line, locator, place)
            for nested in inside.tables:
                self._table(nested, _Place(None if _has_shading(table) else background, locator))

    def _cell_text(self, cell: Element, background: Colour | None) -> _CellText:
        background = shade(cell.find(f"{W}tcPr/{W}shd")) or background
        inside = _CellText()
        for element in _children(cell, f"{W}p", f"{W}tbl"):
            if element.tag == f"{W}p":
                inside.lines.append(self._line(element, background))
            else:
                inside.tables.append(element)
        return inside


def _paper(root: Element, headers: list[Element]) -> Colour | None:
    """None where a picture or shape lies behind the text, as in CV templates: white text may then be meant."""
    for part in (root, *headers):
        behind = part.xpath("//*[local-name()='anchor'][@behindDoc='1'][not(.//*[local-name()='t'])]")
        if behind:
            return None
    background = root.find(f"{W}background")
    return WHITE if background is None else colour_of(background.get(f"{W}color")) or WHITE


def _mark_is_removed(paragraph: Element) -> bool:
    mark = paragraph.find(f"{W}pPr/{W}rPr")
    return mark is not None and any(child.tag in REMOVED for child in mark)


def _joins_the_next(paragraph: Element) -> bool:
    """Its mark is deleted, or it holds only the large first letter of the next."""
    frame = paragraph.find(f"{W}pPr/{W}framePr")
    return _mark_is_removed(paragraph) or (frame is not None and frame.get(f"{W}dropCap") in ("drop", "margin"))


def _split_at_breaks(text: str) -> list[str]:
    """A manual line break starts a new block only where it ends a sentence or comes before a clause or a label."""
    parts: list[str] = []
    for line in filter(None, map(clean, text.split("\n"))):
        if parts and not (SENTENCE_END.search(parts[-1]) or MARKER.match(line) or re.match(r".{1,20}[:：]", line)):
            parts[-1] += " " + line
        else:
            parts.append(line)
    return parts


def _span(element: Element, *path: str, least: int) -> int:
    return max(least, min(int(value_at(element, *path) or 0), _WIDEST_TABLE))


def _merged_with(cell: Element, placed: list[Cell], rows: list[Row]) -> Cell | None:
    if value_at(cell, "tcPr", "vMerge") in ("", "continue") and rows and len(placed) < len(rows[-1].cells):
        return rows[-1].cells[len(placed)]
    return placed[-1] if placed and value_at(cell, "tcPr", "hMerge") in ("", "continue") else None


def _is_strong(cell: Element, inside: _CellText) -> bool:
    return shade(cell.find(f"{W}tcPr/{W}shd")) not in (None, WHITE) or not any(line.plain for line in inside.lines)


def _styles_first_row(table: Element) -> bool:
    """Word's Header Row option, which Word 2007 keeps only as a bit."""
    look = table.find(f"{W}tblPr/{W}tblLook")
    return look is None or is_set(look.get(f"{W}firstRow")) or bool(int(look.get(VAL) or "0", 16) & 0x20)


def _has_shading(table: Element) -> bool:
    return any(shade(found) not in (None, WHITE) for found in table.iterfind(f"{W}tr/{W}tc/{W}tcPr/{W}shd"))


def _is_page_layout(grid: list[list[Element]]) -> bool:
    """A frame round some text, or the columns of a CV: its cells hold prose, not values."""
    if all(len(cells) == 1 for cells in grid):
        return True
    return len(grid) == 1 and any(len(cell.findall(f"{W}p")) > 5 for cell in grid[0])
