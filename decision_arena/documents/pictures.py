"""A picture of a cited passage as it stands on its page, so that a reader can check it at a glance."""

import io
import re
from pathlib import Path

from PIL import Image, ImageChops, ImageDraw
from rapidfuzz import fuzz

from decision_arena.documents.pdf import pdfium
from decision_arena.documents.pdf.geometry import FRAMES, Box, Word, lines_of
from decision_arena.documents.pdf.glyphs import Glyphs, read_glyphs
from decision_arena.documents.prose import clean, width_of
from decision_arena.errors import InputError

_SCALE = 1.6
_CONTEXT = 30
_TALLEST = 320
_HIGHLIGHT = (255, 236, 120)
_COLOURS = 16
_CLOSE_ENOUGH = 90
_SHORTEST_PART = 12

Letter = tuple[str, Box]


def passage_picture(pdf: Path, page: int, quote: str) -> bytes | None:
    """A PNG. None if the file is not a readable PDF, or the quote is not in the page's text, as with a scan."""
    try:
        with pdfium.open_pdf(pdf.read_bytes()) as document:
            # A sentence that ends overleaf is cited by the page on which it starts.
            for at in range(max(page, 1) - 1, min(page + 1, len(document))):
                shown = document[at]
                glyphs = read_glyphs(shown)
                if boxes := _find(glyphs.words, quote) or _find(
                    [word for line in lines_of(glyphs.words) for word in line], quote
                ):
                    return _draw(shown, glyphs, boxes)
    except (InputError, OSError, RuntimeError):
        return None
    return None


def _letters(word: Word) -> list[Letter]:
    text = _bare(word.text)
    step = (word.right - word.left) / max(1, width_of(text))
    letters, left = [], word.left
    for letter in text:
        right = left + step * width_of(letter)
        letters.append((letter, word.box._replace(left=left, right=right)))
        left = right
    return letters


def _bare(text: str) -> str:
    return re.sub(r"[\s-]", "", clean(text))


def _find(words: list[Word], quote: str) -> list[Box]:
    """The longest cell of the quote fixes the place, and each other cell is taken where it is nearest to that."""
    letters = [letter for word in words for letter in _letters(word)]
    text = "".join(letter for letter, _ in letters)
    cells = sorted(filter(None, map(_bare, quote.split("|"))), key=len, reverse=True)
    places = [[[box for _, box in letters[start:end]] for start, end in _spans(text, cell)] for cell in cells]
    if not places or not places[0]:
        return []

    def around(anchor: list[Box]) -> list[Box]:
        nearest = [min(found, key=lambda boxes: _distance(boxes, anchor)) for found in places[1:] if found]
        return anchor + [box for boxes in nearest if _distance(boxes, anchor) < _CONTEXT for box in boxes]

    return min(map(around, places[0][:50]), key=lambda boxes: (-len(boxes), _height(boxes)))


def _spans(text: str, wanted: str) -> list[tuple[int, int]]:
    exact = [found.span() for found in re.finditer(re.escape(wanted), text)]
    if exact or len(wanted) < _SHORTEST_PART:
        return exact
    for part in (wanted, wanted[:_SHORTEST_PART]):
        close = fuzz.partial_ratio_alignment(part, text, score_cutoff=_CLOSE_ENOUGH)
        if close is None or re.findall(r"\d", part) != re.findall(r"\d", text[close.dest_start : close.dest_end]):
            continue
        # The start alone will do only where the page ends before the quote does.
        if part is wanted or len(text) - close.dest_start < len(wanted) + 60:
            return [(close.dest_start, close.dest_end)]
    return []


def _distance(boxes: list[Box], anchor: list[Box]) -> float:
    return max(0, boxes[0].top - anchor[-1].top, anchor[0].top - boxes[-1].top)


def _height(boxes: list[Box]) -> float:
    return max(box.bottom for box in boxes) - min(box.top for box in boxes)


def _draw(page: pdfium.Page, glyphs: Glyphs, boxes: list[Box]) -> bytes:
    image = pdfium.render(page, _SCALE).convert("RGB")

    def pixels(box: Box) -> tuple[int, int, int, int]:
        return pdfium.pixel_box(page, image, glyphs.frame.corners(box))

    marker = Image.new("RGB", image.size, "white")
    pen = ImageDraw.Draw(marker)
    for box in boxes:
        pen.rectangle(pixels(box._replace(left=box.left - 1.5, right=box.right + 1.5)), fill=_HIGHLIGHT)
    bounds = glyphs.frame.box(*page.get_bbox())
    top = max(bounds.top, min(box.top for box in boxes) - _CONTEXT)
    bottom = min(bounds.bottom, top + _TALLEST, max(box.bottom for box in boxes) + _CONTEXT)
    left = max(bounds.left, min(word.left for word in glyphs.words) - _CONTEXT / 2)
    right = min(bounds.right, max(word.right for word in glyphs.words) + _CONTEXT / 2)
    area = pixels(Box(left, top, max(left, right), max(top, bottom)))
    passage = ImageChops.multiply(image.crop(area), marker.crop(area))
    turn = page.get_rotation() - 90 * FRAMES.index(glyphs.frame)
    result = io.BytesIO()
    passage.rotate(turn, expand=True).quantize(_COLOURS, Image.Quantize.FASTOCTREE).save(result, "PNG", optimize=True)
    return result.getvalue()
