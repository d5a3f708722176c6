"""Filled-in form fields and typed-on notes. A viewer draws them over the page, so they are not in its text."""

from typing import Any

from pypdfium2 import raw

from decision_arena.documents.content import Content
from decision_arena.documents.pdf import pdfium
from decision_arena.documents.pdf.geometry import AFTER_ALL_TEXT, Frame, Word
from decision_arena.documents.pdf.objects import Objects
from decision_arena.documents.prose import clean, width_of

_WRITTEN = {raw.FPDF_ANNOT_WIDGET, raw.FPDF_ANNOT_FREETEXT}
_REMARKS = {raw.FPDF_ANNOT_TEXT, raw.FPDF_ANNOT_STRIKEOUT, raw.FPDF_ANNOT_CARET, raw.FPDF_ANNOT_FILEATTACHMENT}
_HIDDEN = raw.FPDF_ANNOT_FLAG_HIDDEN | raw.FPDF_ANNOT_FLAG_NOVIEW
_PUSH_BUTTON, _PASSWORD = 1 << 16, 1 << 13
_TYPE_SIZE = 9.0
_DEEPEST_FIELD = 20


class Annotations:
    def __init__(self, objects: Objects, content: Content) -> None:
        self._objects, self._content = objects, content

    def words(self, page: pdfium.Page, number: int, frame: Frame) -> list[Word]:
        kinds = set()
        for at in range(raw.FPDFPage_GetAnnotCount(page)):
            handle = raw.FPDFPage_GetAnnot(page, at)
            kinds.add(raw.FPDFAnnot_GetSubtype(handle))
            raw.FPDFPage_CloseAnnot(handle)
        if kinds & _REMARKS:
            self._content.flag("read.cell_comments", f"p. {number}")
        if not kinds & _WRITTEN:
            return []
        try:
            return self._written(number, frame)
        except Exception:
            # pypdf gives up on some files that pdfium reads. The page's own text is still good.
            self._content.lose("read.form_unread", f"p. {number}")
            return []

    def _written(self, number: int, frame: Frame) -> list[Word]:
        words = []
        for link in self._objects.page(number).annotations or []:
            annotation = link.get_object()
            text = clean(_text(annotation)) if isinstance(annotation, dict) and "/Rect" in annotation else ""
            if not text:
                continue
            box = frame.box(*(float(side.get_object()) for side in annotation["/Rect"]))
            if (_inherited(annotation, "/F") or 0) & _HIDDEN or box.area < 4:
                self._content.hide(f"p. {number}", text.strip("☐"))
                continue
            size = min(_TYPE_SIZE, box.bottom - box.top)
            y = min((box.top + box.bottom) / 2, box.top + 1.2 * size)
            right = min(box.right, box.left + width_of(text) * size / 2 + 1)
            words.append(Word(text, box.left, right, y, size, AFTER_ALL_TEXT, spaced=True))
        return words


def _inherited(field: Any, key: str) -> Any:
    for _ in range(_DEEPEST_FIELD):
        if key in field or "/Parent" not in field:
            break
        field = field["/Parent"]
    return field[key] if key in field else None  # noqa: SIM401 (pypdf's `get` does not resolve references)


def _text(annotation: Any) -> str:
    if annotation.get("/Subtype") == "/FreeText":
        return _string(_inherited(annotation, "/Contents"))
    kind, value, flags = (_inherited(annotation, key) for key in ("/FT", "/V", "/Ff"))
    if annotation.get("/Subtype") != "/Widget" or kind == "/Sig" or (flags or 0) & (_PUSH_BUTTON | _PASSWORD):
        return ""
    if kind == "/Btn":
        return "☐" if (_inherited(annotation, "/AS") or value) in (None, "", "/", "/Off") else "☑"
    # A list stores a code for each choice, and shows a label.
    options = [option.get_object() for option in _inherited(annotation, "/Opt") or []]
    labels = {_string(option[0]): _string(option[-1]) for option in options if isinstance(option, list) and option}
    chosen = map(_string, value if isinstance(value, list) else [value])
    return ", ".join(labels.get(each, each) for each in chosen)


def _string(value: Any) -> str:
    from pypdf.generic import create_string_object

    value = None if value is None else value.get_object()
    if hasattr(value, "get_data"):
        value = create_string_object(value.get_data())
    return str(value) if isinstance(value, str | int | float) else ""
