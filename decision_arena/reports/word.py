"""The report as a Word file."""

import io
from collections.abc import Iterator, Sequence
from datetime import datetime
from itertools import zip_longest
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import docx
from docx.document import Document
from docx.shared import Emu, Mm
from docx.table import _Cell
from docx.text.paragraph import Paragraph

from decision_arena.domain.text import one_line
from decision_arena.reports import outlines
from decision_arena.reports import word_styles as styles
from decision_arena.reports.layout import Banner, Block, Bullets, Headline, Line, Paper, Section, Table, numbered
from decision_arena.reports.places import place, quoted
from decision_arena.reports.record import DecisionRecord
from decision_arena.reports.view import TONES, View
from decision_arena.wording import tr

_SIDES = ("top", "left", "bottom", "right", "insideH", "insideV")


def word_report(record: DecisionRecord, *, madr: bool = False) -> bytes:
    view = View(record)
    is_tender = view.type == "procurement" and view.case.has_documents and bool(view.case.options)
    paper = outlines.madr(view) if madr else outlines.tender(view) if is_tender else outlines.standard(view)
    return word_file(paper, record.started_at, number_headings=not madr)


def word_file(paper: Paper, started_at: str, *, number_headings: bool = False) -> bytes:
    verdict = next((block.verdict for block in paper.front if isinstance(block, Headline)), "adopt")
    document = docx.Document()
    styles.prepare(document, paper.lang, TONES[verdict], one_line(paper.footer))
    if number_headings:
        styles.number_headings(document, paper.lang)
    _Writer(document, paper).write()
    properties = document.core_properties
    properties.title, properties.author, properties.comments = paper.title[:250], "decision-arena", ""
    properties.created = properties.modified = datetime.fromisoformat(started_at)
    return _without_clock(document)


def _without_clock(document: Document) -> bytes:
    """A ZIP stamps each member with the time, which would give one record many hashes."""
    saved, result = io.BytesIO(), io.BytesIO()
    document.save(saved)
    with ZipFile(saved) as source, ZipFile(result, "w") as target:
        for name in source.namelist():
            target.writestr(ZipInfo(name), source.read(name), ZIP_DEFLATED)
    return result.getvalue()


class _Writer:
    def __init__(self, document: Document, paper: Paper) -> None:
        self.document, self.paper = document, paper
        self.numbers = numbered([*paper.front, *paper.body])
        # python-docx searches the styles, and the body for its end, on every call: too slow for 200 candidates.
        self.style_ids = {style.name: style.style_id for style in document.styles}
        self.end = document.add_paragraph()

    def write(self) -> None:
        self._paragraph("Subtitle", Line(self.paper.kind))
        self._paragraph("Title", Line(self.paper.title))
        self._blocks(self.paper.front, 2)
        stands_alone = any(isinstance(block, Headline) for block in self.paper.front)
        for at, section in enumerate(self.paper.body):
            heading = self._paragraph("Heading 1", Line(section.title))
            heading.paragraph_format.page_break_before = (stands_alone and not at) or None
            self._blocks(section.blocks, 2)
        self.document.element.body.remove(self.end._p)

    def _blocks(self, blocks: Sequence[Block], level: int) -> None:
        for block, following in zip_longest(blocks, blocks[1:]):
            match block:
                case Section():
                    self._paragraph(f"Heading {min(level, 3)}", Line(block.title))
                    self._blocks(block.blocks, level + 1)
                case Headline():
                    self._paragraph("Verdict", Line(block.text))
                    self._paragraph("Verdict Note", Line(block.note))
                case Banner():
                    for line in block.lines:
                        self._paragraph("Caution", line)
                case Line():
                    for line in self._flat(block):
                        form = self._paragraph("Normal", line).paragraph_format
                        form.keep_with_next = isinstance(following, Table | Bullets) or None
                case Bullets():
                    self._bullets(block, before_table=isinstance(following, Table))
                case Table():
                    self._table(block)

    def _bullets(self, block: Bullets, *, before_table: bool) -> None:
        for item in block.items:
            for at, line in enumerate(self._flat(item)):
                style = "List Bullet 2" if at else "List Bullet"
                self._paragraph("Table Text" if item.tone == "quiet" else style, line)
        if before_table:
            self._gap()

    def _flat(self, line: Line) -> Iterator[Line]:
        """One line for each paragraph."""
        if line.label or line.text or (line.citations and line.cite != "quote"):
            yield Line(line.text, line.label, line.citations if line.cite != "quote" else (), line.cite, tone=line.tone)
        if line.cite == "quote":
            yield from (Line(f"“{quoted(c)}”", citations=[c], cite="place") for c in line.citations)
        for under in line.below:
            yield from self._flat(under)

    def _paragraph(self, style: str, line: Line) -> Paragraph:
        paragraph = self.end.insert_paragraph_before()
        self._fill(paragraph, style, line)
        return paragraph

    def _fill(self, paragraph: Paragraph, style: str, line: Line) -> None:
        lang = self.paper.lang
        paragraph._p.style = self.style_ids[style]
        label, text, after = one_line(line.label), one_line(line.text), ""
        if line.cite == "number":
            after = "".join(f"[{number}]" for number in sorted({self.numbers[c] for c in line.citations}))
        elif line.cite == "place":
            after = tr(lang, "report.semicolon").join(dict.fromkeys(one_line(place(c, lang)) for c in line.citations))
        runs = [
            (label + tr(lang, "report.colon") if label and text else label, "Strong"),
            (text, line.tone.title()),
            (f" {after}" if text and after else after, "Quiet" if text else ""),
        ]
        for content, character_style in runs:
            if content:
                paragraph.add_run(content).element.style = self.style_ids.get(character_style)

    def _table(self, block: Table) -> None:
        table = self.document.add_table(0, len(block.header))
        self.end._p.addprevious(table._tbl)
        table.autofit = False
        table._tbl.tblPr.insert_element_before(styles.borders("tblBorders", _SIDES, styles.RULE), "w:tblLayout")
        for column, width in zip(table.columns, block.widths, strict=True):
            column.width = Emu(round(styles.TEXT_WIDTH * width / sum(block.widths)))
        header = [Line(label=heading) for heading in block.header]
        for at, lines in enumerate([header, *block.rows]):
            row = table.add_row()
            properties: Any = row._tr.get_or_add_trPr()
            properties.append(styles.element("cantSplit"))
            if not at:
                properties.append(styles.element("tblHeader"))
            elif block.kind == "form":
                row.height = Mm(11)
            stays = not at or (block.kind == "form" and at < len(block.rows))
            for tc, line in zip(row._tr.tc_lst, lines, strict=True):
                fill = styles.WASHES.get(line.tone) if block.kind in ("matrix", "map") else None
                self._cell(_Cell(tc, table), line, fill if at else styles.WASH, stays_with_next=stays)
        # Word would join two tables that touch.
        self._gap()

    def _gap(self) -> None:
        gap = self.end.insert_paragraph_before().paragraph_format
        gap.line_spacing, gap.space_after = Mm(1.5), Mm(0)

    def _cell(self, cell: _Cell, line: Line, fill: str | None, *, stays_with_next: bool) -> None:
        if fill:
            cell._tc.get_or_add_tcPr().append(styles.shading(fill))
        for at, each in enumerate(list(self._flat(line)) or [Line()]):
            paragraph = cell.add_paragraph() if at else cell.paragraphs[0]
            self._fill(paragraph, "Table Text", each)
            if stays_with_next:
                paragraph.paragraph_format.keep_with_next = True
