"""Access to pdfium, which is not thread-safe: all use of it happens inside `open_pdf`."""

import ctypes
import math
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from ctypes import c_float, c_int, c_uint, c_void_p
from typing import Any

import pypdfium2
from PIL.Image import Image
from pypdfium2 import raw

from decision_arena.errors import InputError

Page = Any

_LOCK = threading.RLock()
_MOST_PIXELS = 12_000_000


@contextmanager
def open_pdf(source: bytes) -> Iterator[Any]:
    with _LOCK:
        try:
            document = pypdfium2.PdfDocument(source)
        except pypdfium2.PdfiumError as error:
            locked = error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY)
            raise InputError("read.password" if locked else "read.damaged") from error
        try:
            yield document
        finally:
            document.close()


def render(page: Page, scale: float, **options: Any) -> Image:
    """A poster-sized page is drawn at a smaller scale; the image's size tells which."""
    width, height = page.get_size()
    bitmap = page.render(scale=min(scale, math.sqrt(_MOST_PIXELS / (width * height))), **options)
    image: Image = bitmap.to_pil().copy()
    bitmap.close()
    return image


@contextmanager
def switched_off(objects: Iterable[int]) -> Iterator[None]:
    """The page is drawn without these meanwhile."""
    distinct = set(objects)
    for source in distinct:
        set_active(source, False)
    try:
        yield
    finally:
        for source in distinct:
            set_active(source, True)


def pixel_box(page: Page, image: Image, corners: tuple[float, float, float, float]) -> tuple[int, int, int, int]:
    """Where a rectangle of PDF space lies in the page's image."""
    x, y = c_int(), c_int()
    points = []
    for corner in (corners[:2], corners[2:]):
        raw.FPDF_PageToDevice(page, 0, 0, *image.size, 0, *corner, x, y)
        points.append((x.value, y.value))
    xs, ys = zip(*points, strict=True)
    return min(xs), min(ys), max(xs) + 1, max(ys) + 1


def address(handle: Any) -> int:
    return ctypes.cast(handle.raw, c_void_p).value or 0


def _bare(function: Any, result: Any, *arguments: Any) -> Any:
    """The same function over plain addresses. Called for every character, it costs less than its wrapping."""
    return ctypes.PYFUNCTYPE(result, *arguments)(ctypes.cast(function, c_void_p).value or 0)


_P = c_void_p
char_code = _bare(raw.FPDFText_GetUnicode, c_uint, _P, c_int)
char_box = _bare(raw.FPDFText_GetLooseCharBox, c_int, _P, c_int, _P)
char_object = _bare(raw.FPDFText_GetTextObject, _P, _P, c_int)
char_matrix = _bare(raw.FPDFText_GetMatrix, c_int, _P, c_int, _P)
char_origin = _bare(raw.FPDFText_GetCharOrigin, c_int, _P, c_int, _P, _P)
char_size = _bare(raw.FPDFText_GetFontSize, ctypes.c_double, _P, c_int)
char_is_generated = _bare(raw.FPDFText_IsGenerated, c_int, _P, c_int)
char_is_unmapped = _bare(raw.FPDFText_HasUnicodeMapError, c_int, _P, c_int)
text_font = _bare(raw.FPDFTextObj_GetFont, _P, _P)
text_mode = _bare(raw.FPDFTextObj_GetTextRenderMode, c_int, _P)
font_name = _bare(raw.FPDFFont_GetBaseFontName, ctypes.c_size_t, _P, _P, ctypes.c_size_t)
page_object = _bare(raw.FPDFPage_GetObject, _P, _P, c_int)
form_size = _bare(raw.FPDFFormObj_CountObjects, c_int, _P)
form_object = _bare(raw.FPDFFormObj_GetObject, _P, _P, ctypes.c_ulong)
object_type = _bare(raw.FPDFPageObj_GetType, c_int, _P)
object_bounds = _bare(raw.FPDFPageObj_GetBounds, c_int, _P, _P, _P, _P, _P)
object_matrix = _bare(raw.FPDFPageObj_GetMatrix, c_int, _P, _P)
object_colour = _bare(raw.FPDFPageObj_GetFillColor, c_int, _P, _P, _P, _P, _P)
object_clip = _bare(raw.FPDFPageObj_GetClipPath, _P, _P)
clip_size = _bare(raw.FPDFClipPath_CountPaths, c_int, _P)
clip_path_size = _bare(raw.FPDFClipPath_CountPathSegments, c_int, _P, c_int)
clip_segment = _bare(raw.FPDFClipPath_GetPathSegment, _P, _P, c_int, c_int)
set_active = _bare(raw.FPDFPageObj_SetIsActive, c_int, _P, c_int)
path_mode = _bare(raw.FPDFPath_GetDrawMode, c_int, _P, _P, _P)
path_size = _bare(raw.FPDFPath_CountSegments, c_int, _P)
path_segment = _bare(raw.FPDFPath_GetPathSegment, _P, _P, c_int)
segment_type = _bare(raw.FPDFPathSegment_GetType, c_int, _P)
segment_point = _bare(raw.FPDFPathSegment_GetPoint, c_int, _P, _P, _P)


def slots(kind: Any = c_float, count: int = 6) -> tuple[Any, list[int]]:
    """An array for results, and the address of each of its items."""
    array = (kind * count)()
    return array, [ctypes.addressof(array) + at * ctypes.sizeof(kind) for at in range(count)]
