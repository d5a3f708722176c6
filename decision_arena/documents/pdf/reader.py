"""Reads a PDF page by page, from its text where that is sound and by OCR where it is not."""

from pathlib import Path

from pypdfium2 import raw

from decision_arena.documents import limits, ocr
from decision_arena.documents.content import Content
from decision_arena.documents.pdf import pdfium
from decision_arena.documents.pdf.annotations import Annotations
from decision_arena.documents.pdf.drawings import Drawings
from decision_arena.documents.pdf.drawn_signs import drawn_signs, without_frames
from decision_arena.documents.pdf.flow import add_pages
from decision_arena.documents.pdf.garbled import is_garbled, mark_unreadable
from decision_arena.documents.pdf.geometry import Box, Item, Word, lines_of, text_of
from decision_arena.documents.pdf.glyphs import read_glyphs
from decision_arena.documents.pdf.layout import lay_out, watermark
from decision_arena.documents.pdf.objects import Objects
from decision_arena.documents.pdf.soundness import check_streams, check_whole
from decision_arena.documents.pdf.struck import without_struck
from decision_arena.documents.pdf.visibility import hidden_words
from decision_arena.errors import InputError

_OCR_SCALE = 200 / 72
# A page number, a running header or a scanner's stamp does not make a scan a page of text.
_STAMP_LENGTH = 60
_CAPTION_LENGTH = 200
_OUTLINED_TEXT = 150
_LARGE_PICTURE = 0.2


def read_pdf(path: Path) -> Content:
    source = path.read_bytes()
    check_streams(source)
    with pdfium.open_pdf(source) as document:
        check_whole(source, document)
        if len(document) > limits.PAGES:
            raise InputError("read.too_many_pages", pages=len(document), limit=limits.PAGES)
        if document.get_formtype() == raw.FORMTYPE_XFA_FULL:
            raise InputError("read.dynamic_form")
        content = Content(pages=len(document), author=_author(document))
        if document.count_attachments():
            content.warn("read.attachments", count=document.count_attachments())
        objects = Objects(path)
        # Text on a layer that is switched off is told only by drawing the page.
        layered = b"/OCProperties" in source
        pages = []
        for number, page in enumerate(document, 1):
            pages.append(_read_page(page, number, content, objects, layered=layered))
            page.close()
    add_pages(content, pages)
    return content


def _author(document: pdfium.Page) -> str:
    try:
        return str(document.get_metadata_value("Author"))
    except UnicodeDecodeError:
        return ""


def _read_page(page: pdfium.Page, number: int, content: Content, objects: Objects, *, layered: bool) -> list[Item]:
    place = f"p. {number}"
    glyphs = read_glyphs(page)
    bounds = glyphs.frame.box(*page.get_bbox())
    drawings = Drawings(page, glyphs.frame)
    hidden = hidden_words(page, bounds, glyphs, drawings, layered=layered)
    content.hide(place, " ".join(map(text_of, lines_of(hidden))))
    words = [word for word in glyphs.words if word not in hidden and word not in glyphs.watermarks]
    if glyphs.unmapped:
        sound = objects.unicode_fonts(number)
        glyphs.unmapped = {
            word for word in glyphs.unmapped if word in glyphs.inks and glyphs.inks[word].font not in sound
        }
    if is_garbled(words, glyphs.unmapped):
        return _recognise(page, place, content)
    lost = mark_unreadable(words, glyphs.unmapped)
    words, struck = without_struck(words, drawings.rules.across, glyphs)
    if struck:
        content.flag("read.struck", place, struck)
    words += Annotations(objects, content).words(page, number, glyphs.frame)
    length = sum(len(word.text) for word in words)
    layer = any(word.ocr for word in words)
    unread = 0 if layer else _unread_share(words, drawings, bounds)
    scanned = unread > (0.5 if words else 0.01) and length < _STAMP_LENGTH
    captioned = unread > _LARGE_PICTURE and length < max(_CAPTION_LENGTH, drawings.outlines)
    if lost > 2 and ocr.is_installed():
        return _recognise(page, place, content)
    if scanned or (captioned and ocr.is_installed()):
        # What the file spells out is kept as it is, and only the rest is recognised.
        with pdfium.switched_off(source for sources in glyphs.objects.values() for source in sources):
            pictured = _recognise(page, place, content)
        written = lay_out(words, drawings.rules, bounds)
        middle = max(drawings.pictures, key=lambda box: box.area, default=bounds)
        above = sum(item.box.top < (middle.top + middle.bottom) / 2 for item in written)
        return written[:above] + pictured + written[above:]
    if lost:
        (content.lose if lost > 1 else content.flag)("read.unknown_characters", place)
    if layer or unread > _LARGE_PICTURE:
        (content.lose if captioned else content.flag)("read.ocr_layer" if layer else "read.pictures", place)
    signs = drawn_signs(words, drawings)
    rules = without_frames(drawings.rules, signs) if signs else drawings.rules
    marks = [word for word in glyphs.words if word in glyphs.watermarks and word not in hidden]
    return lay_out(words + signs, rules, bounds) + ([watermark(marks)] if marks else [])


def _unread_share(words: list[Word], drawings: Drawings, bounds: Box) -> float:
    """How much of the page is pictures or outlined text. A picture with plenty of text on it is only a background."""
    if drawings.outlines > (_OUTLINED_TEXT if words else 3):
        return 1
    pictures = [box for box in drawings.pictures if box.area > 0.005 * bounds.area]
    bare = [box for box in pictures if sum(len(w.text) for w in words if box.holds(w.x, w.y)) < _STAMP_LENGTH]
    return sum(box.area for box in bare) / bounds.area


def _recognise(page: pdfium.Page, place: str, content: Content) -> list[Item]:
    if not ocr.is_installed():
        raise InputError("read.needs_ocr", place=place)
    return ocr.read_image(pdfium.render(page, _OCR_SCALE), place, content)
