"""Which words a person can see.

Colours and positions only raise a doubt. It is settled by drawing the page with and without the doubtful words:
those that change nothing are not seen. So white text on a photograph stays, and text under a white box goes.
"""

from bisect import bisect_left, bisect_right
from operator import attrgetter

from PIL import ImageChops
from PIL.Image import Image

from decision_arena.documents.pdf import pdfium
from decision_arena.documents.pdf.drawings import Drawings
from decision_arena.documents.pdf.geometry import Box, Colour, Word
from decision_arena.documents.pdf.glyphs import Glyphs
from decision_arena.documents.prose import FAINT, TINY, WHITE, contrast

_PALE = 80
_INKED = 60
_A4_LENGTH = 842


def hidden_words(page: pdfium.Page, bounds: Box, glyphs: Glyphs, drawings: Drawings, *, layered: bool) -> set[Word]:
    """Also marks the words on shading, and those of a scan's invisible text layer as OCR."""
    tiny = TINY * min(1, max(bounds.right - bounds.left, bounds.bottom - bounds.top) / _A4_LENGTH)
    hidden = {word for word in glyphs.words if word.size < tiny or not bounds.holds(word.x, word.y)}
    words = [word for word in glyphs.words if word not in hidden]
    doubtful = _doubtful(words, glyphs, drawings)
    if layered:
        doubtful = words
    if not doubtful:
        return hidden
    shown = pdfium.render(page, 1.5, draw_annots=False)
    with pdfium.switched_off(source for word in doubtful for source in glyphs.objects[word]):
        change = ImageChops.difference(shown, pdfium.render(page, 1.5, draw_annots=False))

    def crop(image: Image, word: Word) -> Image:
        return image.crop(pdfium.pixel_box(page, shown, glyphs.frame.corners(word.box)))

    unseen = [word for word in doubtful if _extremes(crop(change, word))[1] < FAINT // 2]
    scanned = [
        word
        for word in unseen
        if drawings.outlines > 100 or any(box.holds(word.x, word.y) for box in drawings.pictures)
    ]
    inked = {word for word in scanned if (span := _extremes(crop(shown, word).convert("L")))[1] - span[0] > _INKED}
    if _is_text_layer(scanned, inked, glyphs):
        # A layer sits a little off here and there, so only long text over bare paper is held against it.
        lines = {round(word.y) for word in inked}
        for word in scanned:
            word.ocr = word in inked or (len(word.text) <= 3 and round(word.y) in lines)
    return hidden | {word for word in unseen if not word.ocr}


def _is_text_layer(scanned: list[Word], inked: set[Word], glyphs: Glyphs) -> bool:
    """White text over a logo is no text layer: a layer is unpainted, or is all the text that the page has."""
    unpainted = all(not glyphs.inks[word].painted for word in scanned)
    return bool(inked) if unpainted else len(inked) > 0.7 * len(glyphs.words)


def _doubtful(words: list[Word], glyphs: Glyphs, drawings: Drawings) -> list[Word]:
    words = sorted(words, key=attrgetter("y"))
    heights = [word.y for word in words]
    backdrops: dict[Word, Colour | None] = {}
    covered = set()
    for (left, top, right, bottom), colour, order in drawings.patches:
        for word in words[bisect_left(heights, top) : bisect_right(heights, bottom)]:
            if not left <= word.x <= right:
                continue
            if order > drawings.order.get(glyphs.objects[word][0], 0):
                covered.add(word)
            else:
                backdrops[word] = colour
                word.shaded = colour not in (None, WHITE)

    def blends_in(word: Word) -> bool:
        ink, backdrop = glyphs.inks[word], backdrops.get(word, WHITE)
        return not ink.painted or contrast(ink.colour, backdrop or WHITE) < (FAINT if backdrop else _PALE)

    def masked(word: Word) -> bool:
        source = glyphs.objects[word][0]
        return source in drawings.faded or (
            (clip := drawings.clip(source)) is not None and not clip.holds(word.x, word.y)
        )

    return [word for word in words if word in covered or blends_in(word) or masked(word)]


def _extremes(image: Image) -> tuple[int, int]:
    levels = image.tobytes()
    return min(levels), max(levels)
