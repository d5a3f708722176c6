"""The page, styles and footer of a Word report. All formatting is in styles, so that an office can restyle it."""

from typing import Any

from docx.document import Document
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_TAB_ALIGNMENT
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Mm, Pt, RGBColor

from decision_arena.wording import Lang

TEXT_WIDTH = Mm(174)
INK, QUIET, ACCENT, RULE, WASH = "1C2530", "59636E", "1F4E79", "CDD4DB", "F2F5F8"
COLOURS = {"good": "17653A", "bad": "A3211B", "open": "7D5200"}
WASHES = {"good": "E6F4EA", "bad": "FBE9E7", "open": "FFF4D6"}
_LATIN, _SONG, _HEI = "Arial", "宋体", "黑体"
_LEADING = 1.42

# Size, space before and after, colour, and whether it is a heading.
_PARAGRAPHS = {
    "Normal": (10, 0, 3, INK, False),
    "Title": (15.5, 0, 2, INK, True),
    "Subtitle": (10.5, 0, 1, ACCENT, True),
    "Heading 1": (13, 16, 5, ACCENT, True),
    "Heading 2": (10.5, 6, 1, ACCENT, True),
    "Heading 3": (10, 6, 1, INK, True),
    "List Bullet": (10, 0, 1, INK, False),
    "List Bullet 2": (10, 0, 1, INK, False),
    "Footer": (8, 0, 0, QUIET, False),
    "Table Text": (9, 1, 1, INK, False),
    "Caution": (10, 0, 0, INK, False),
    "Verdict": (14.5, 7, 0, INK, True),
    "Verdict Note": (9.5, 0, 7, INK, False),
}
# The schema fixes the order of a paragraph's properties; these follow its borders and shading.
_AFTER_SHADING = ("w:tabs", "w:spacing", "w:ind", "w:contextualSpacing", "w:jc", "w:outlineLvl", "w:rPr")


def element(tag: str, **attributes: object) -> Any:
    return OxmlElement(f"w:{tag}", {qn(f"w:{name}"): str(value) for name, value in attributes.items()})


def shading(colour: str) -> Any:
    return element("shd", val="clear", color="auto", fill=colour)


def borders(tag: str, sides: tuple[str, ...], colour: str, size: int = 4, space: int = 0) -> Any:
    box = element(tag)
    box.extend(element(side, val="single", sz=size, space=space, color=colour) for side in sides)
    return box


def prepare(document: Document, lang: Lang, tone: str, footer: str) -> None:
    page = document.sections[0]
    page.page_width, page.page_height = Mm(210), Mm(297)
    page.left_margin = page.right_margin = page.bottom_margin = Mm(18)
    page.top_margin, page.footer_distance = Mm(16), Mm(9)
    for name in _PARAGRAPHS:
        _paragraph_style(document, name, lang)
    styles = document.styles
    _box(styles["Caution"], borders("pBdr", ("top", "left", "bottom", "right"), QUIET, 4, 3), WASH)
    for name in ("Verdict", "Verdict Note"):
        _box(styles[name], borders("pBdr", ("left",), COLOURS[tone], 36, 6), WASHES[tone])
    styles["Verdict"].font.color.rgb = RGBColor.from_string(COLOURS[tone])
    styles["Verdict"].element.pPr.append(element("outlineLvl", val=0))
    for name, colour in {"quiet": QUIET, **COLOURS}.items():
        styles.add_style(name.title(), WD_STYLE_TYPE.CHARACTER).font.color.rgb = RGBColor.from_string(colour)
    styles["Quiet"].font.size = Pt(8.5)
    for setting in document.settings.element.xpath("w:compat/w:compatSetting[@w:name='compatibilityMode']"):
        setting.set(qn("w:val"), "15")
    _footer(document, footer)


def number_headings(document: Document, lang: Lang) -> None:
    """一、二、三 in Chinese, as official papers have it."""
    numbering = document.part.numbering_part.element
    identifier = 1 + max(map(int, numbering.xpath("w:abstractNum/@w:abstractNumId")))
    shape, text, gap = ("chineseCounting", "%1、", "nothing") if lang == "zh" else ("decimal", "%1.", "space")
    level = element("lvl", ilvl=0)
    values = {"start": 1, "numFmt": shape, "pStyle": "Heading1", "suff": gap, "lvlText": text}
    level.extend(element(tag, val=value) for tag, value in values.items())
    scheme = element("abstractNum", abstractNumId=identifier)
    scheme.append(level)
    numbering.insert(0, scheme)
    properties = document.styles["Heading 1"].element.pPr.get_or_add_numPr()
    properties.get_or_add_numId().val = numbering.add_num(identifier).numId


def _paragraph_style(document: Document, name: str, lang: Lang) -> None:
    size, before, after, colour, is_heading = _PARAGRAPHS[name]
    if name not in document.styles:
        document.styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH).base_style = document.styles["Normal"]
    style = document.styles[name]
    for inherited in style.element.xpath("w:rPr | w:pPr/w:pBdr | w:pPr/w:contextualSpacing | w:pPr/w:tabs"):
        inherited.getparent().remove(inherited)
    style.font.size, style.font.bold, style.font.name = Pt(size), is_heading, _LATIN
    style.font.color.rgb = RGBColor.from_string(colour)
    fonts = style.element.rPr.rFonts
    fonts.set(qn("w:eastAsia"), _HEI if is_heading else _SONG)
    style.element.rPr.append(element("lang", val="en-GB", eastAsia="zh-CN"))
    if lang == "zh":
        # Otherwise Word sets Chinese quotation marks in the Latin font.
        fonts.set(qn("w:hint"), "eastAsia")
    form = style.paragraph_format
    # A fixed line height keeps the first page to one page, whichever fonts the reader has.
    form.space_before, form.space_after, form.line_spacing = Pt(before), Pt(after), Pt(round(size * _LEADING))
    form.keep_with_next = is_heading


def _box(style: Any, border: Any, fill: str) -> None:
    style.paragraph_format.left_indent, style.paragraph_format.right_indent = Mm(2), Mm(1)
    for part in (border, shading(fill)):
        style.element.pPr.insert_element_before(part, *_AFTER_SHADING)


def _footer(document: Document, text: str) -> None:
    document.styles["Footer"].paragraph_format.tab_stops.add_tab_stop(TEXT_WIDTH, WD_TAB_ALIGNMENT.RIGHT)
    paragraph = document.sections[0].footer.paragraphs[0]
    for before, code in ((f"{text}\t", "PAGE"), (" / ", "NUMPAGES")):
        paragraph.add_run(before)
        instruction = element("instrText")
        instruction.text = code
        for part in (element("fldChar", fldCharType="begin"), instruction, element("fldChar", fldCharType="end")):
            paragraph.add_run().element.append(part)
