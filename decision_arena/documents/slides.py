"""PowerPoint files: each slide's title, then its shapes and tables from top to bottom."""

from collections import Counter
from collections.abc import Iterator

from decision_arena.documents import limits
from decision_arena.documents.content import Content, Kind
from decision_arena.documents.grid import Cell, Row
from decision_arena.documents.ooxml import Element, Package, drawing_lines, is_on, link_id, local_name
from decision_arena.documents.prose import FAINT, TINY, WHITE, clean, colour_of, contrast
from decision_arena.documents.symbols import symbol_table
from decision_arena.documents.tables import add_table
from decision_arena.documents.word.numbering import spell
from decision_arena.errors import InputError

_KINDS: dict[str, Kind] = {
    "title": "heading",
    "ctrTitle": "heading",
    "ftr": "margin",
    "sldNum": "margin",
    "dt": "margin",
}
_NUMBERS = {
    "alphaL": "lowerLetter",
    "alphaU": "upperLetter",
    "romanL": "lowerRoman",
    "romanU": "upperRoman",
    "ea1": "chinese",
}


def read_pptx(package: Package) -> Content:
    root, links = package.xml(package.main), package.links(package.main)
    slides = [links[link_id(item)][1] for item in root.iterfind("{*}sldIdLst/{*}sldId")]
    if len(slides) > limits.PAGES:
        raise InputError("read.too_many_pages", pages=len(slides), limit=limits.PAGES)
    content = Content(pages=len(slides), author=package.author())
    size = root.find("{*}sldSz")
    extent = (10**9, 10**9) if size is None else (int(size.get("cx")), int(size.get("cy")))
    for number, part in enumerate(slides, 1):
        _Slide(package, part, number, content).read(extent)
    return content


def _numbers(shape: Element, name: str, *attributes: str) -> list[int]:
    found = shape.find(f"*/{{*}}xfrm/{{*}}{name}")
    found = shape.find(f"{{*}}xfrm/{{*}}{name}") if found is None else found
    return [0 if found is None else int(found.get(attribute, 0)) for attribute in attributes]


def _kind(shape: Element) -> Kind:
    placeholder = shape.find("*/{*}nvPr/{*}ph")
    return "paragraph" if placeholder is None else _KINDS.get(placeholder.get("type"), "paragraph")


def _shapes(group: Element) -> Iterator[Element]:
    """Placeholders take their position from the layout and have none here, so they come first, in stored order."""
    children = [child[0][0] if local_name(child) == "AlternateContent" and len(child[0]) else child for child in group]
    shapes = [child for child in children if local_name(child) in ("sp", "grpSp", "graphicFrame", "pic")]
    yield from sorted(shapes, key=lambda shape: (_kind(shape) != "heading", _numbers(shape, "off", "y", "x")))


def _has_backdrop(page: Element) -> bool:
    """Anything that could make white text legible."""
    fills = page.xpath(
        "//*[local-name()='pic' or local-name()='tbl' or local-name()='fillRef']"
        " | //*[local-name()='spPr' or local-name()='bgPr']"
        "/*[contains(local-name(), 'Fill') and local-name()!='noFill']"
        " | //*[local-name()='bgRef']/*[@val!='bg1'] | //*[local-name()='clrMap'][@bg1!='lt1']"
    )
    return bool(fills)


class _Slide:
    def __init__(self, package: Package, part: str, number: int, content: Content) -> None:
        self.package, self.part, self.number, self.content = package, part, number, content
        self.place = f"slide {number}"
        self.root = package.xml(part)

    def read(self, extent: tuple[int, int]) -> None:
        if self.root.get("show") in ("0", "false"):
            self.content.flag("read.hidden_slides", self.place)
            return
        for shape in _shapes(self.root.find("{*}cSld/{*}spTree")):
            x, y, width, height = _numbers(shape, "off", "x", "y") + _numbers(shape, "ext", "cx", "cy")
            if x >= extent[0] or y >= extent[1] or x + width < 0 or y + height < 0:
                self.content.hide(self.place, " ".join(drawing_lines(shape)))
            else:
                self._shape(shape, large=width * height > 0.3 * extent[0] * extent[1])
        notes = self.package.related_xml(self.part, "notesSlide")
        for shape in notes.iter("{*}sp"):
            if shape.find("*/{*}nvPr/{*}ph[@type='body']") is not None:
                for text in drawing_lines(shape):
                    self.content.add(f"{self.place}, notes", text, page=self.number)

    def _shape(self, shape: Element, *, large: bool = False) -> None:
        name = local_name(shape)
        if shape.find("*/{*}cNvPr[@hidden='1']") is not None:
            self.content.hide(self.place, " ".join(drawing_lines(shape)))
        elif name == "grpSp":
            for member in _shapes(shape):
                self._shape(member)
        elif name == "graphicFrame":
            self._frame(shape)
        elif name == "pic" and large:
            self.content.flag("read.pictures", self.place)
        else:
            for text in self._paragraphs(shape):
                self.content.add(self.place, text, _kind(shape), page=self.number)

    def _frame(self, frame: Element) -> None:
        if (table := frame.find(".//{*}tbl")) is not None:
            self._table(table)
        elif (diagram := frame.find(".//{*}relIds")) is not None:
            for text in drawing_lines(self.package.xml(self.package.links(self.part)[link_id(diagram, "dm")][1])):
                self.content.add(self.place, text, page=self.number)
        else:
            self.content.flag("read.embedded", self.place)

    def _table(self, table: Element) -> None:
        rows: list[Row] = []
        for row in table.iterfind("{*}tr"):
            cells: list[Cell] = []
            for at, cell in enumerate(row.iterfind("{*}tc")):
                if is_on(cell.get("hMerge")) and cells:
                    cells.append(cells[-1])
                elif is_on(cell.get("vMerge")) and rows and at < len(rows[-1].cells):
                    cells.append(rows[-1].cells[at])
                else:
                    cells.append(Cell(clean(" ".join(self._paragraphs(cell)))))
            declared = not rows and table.find("{*}tblPr[@firstRow='1']") is not None
            rows.append(Row(self.place, cells, self.number, declared))
        add_table(self.content, rows)

    def _paragraphs(self, shape: Element) -> Iterator[str]:
        counts: Counter[int] = Counter()
        for paragraph in shape.iterfind("{*}txBody/{*}p"):
            text = "".join(self._run(run) for run in paragraph if local_name(run) in ("r", "fld", "br"))
            if not text.strip():
                continue
            numbering = paragraph.find("{*}pPr/{*}buAutoNum")
            level = int(next((found.get("lvl", 0) for found in paragraph.iterfind("{*}pPr")), 0))
            counts = Counter({at: count for at, count in counts.items() if at < level + (numbering is not None)})
            if numbering is not None:
                counts[level] += 1
                text = _label(numbering, counts[level]) + text
            yield text

    def _run(self, run: Element) -> str:
        text, look = run.findtext("{*}t", " "), run.find("{*}rPr")
        if look is None:
            return str(text)
        if int(look.get("sz", 1800)) < 100 * TINY or (_is_white(look) and not self._has_backdrop()):
            self.content.hide(self.place, text)
            return ""
        if look.get("strike", "noStrike") != "noStrike":
            self.content.flag("read.struck", self.place, text)
            return ""
        table = symbol_table(next((font.get("typeface", "") for font in look.iterfind("{*}sym")), "")) or {}
        return "".join(table.get(ord(each), each) if each >= "\uf000" else each for each in text)

    def _has_backdrop(self) -> bool:
        layouts = self.package.related(self.part, "slideLayout")
        masters = [master for layout in layouts for master in self.package.related(layout, "slideMaster")]
        return _has_backdrop(self.root) or any(_has_backdrop(self.package.xml(part)) for part in layouts + masters)


def _is_white(look: Element) -> bool:
    colour = look.find("{*}solidFill/*")
    if colour is None or len(colour):
        return False
    return colour.get("val") in ("bg1", "white") or contrast(colour_of(colour.get("val")) or (0, 0, 0), WHITE) < FAINT


def _label(numbering: Element, count: int) -> str:
    scheme = numbering.get("type", "")
    style = next((style for prefix, style in _NUMBERS.items() if scheme.startswith(prefix)), "decimal")
    number = spell(int(numbering.get("startAt", 1)) + count - 1, style)
    return f"({number}) " if scheme.endswith("Both") else f"{number}) " if scheme.endswith("ParenR") else f"{number}. "
