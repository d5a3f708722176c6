"""Groups a page's characters into words, each with the ink that it is drawn in."""

import ctypes
import math
import re
from collections import Counter, deque
from dataclasses import dataclass, field
from itertools import groupby, pairwise, repeat
from statistics import median
from typing import NamedTuple

from pypdfium2 import raw

from decision_arena.documents.pdf import pdfium
from decision_arena.documents.pdf.geometry import FRAMES, Colour, Frame, Word
from decision_arena.documents.symbols import symbol_table

_BOLD = re.compile(r"bold|black|heavy|demi|cmbx|-bd\b", re.IGNORECASE)
_UNPAINTED = (raw.FPDF_TEXTRENDERMODE_INVISIBLE, raw.FPDF_TEXTRENDERMODE_CLIP)
_SPACES = {0x09, 0x20, 0xA0, 0x3000, *range(0x2000, 0x200B)}
_BREAKS = {0x0A, 0x0D}
# pdfium reports a hyphen at the end of a line as this code.
_LINE_END_HYPHEN = 2
_SAMPLES = 24


class Ink(NamedTuple):
    colour: Colour
    painted: bool
    bold: bool
    font: str
    font_id: int
    """Type 3 fonts have no name."""


@dataclass
class Glyphs:
    frame: Frame
    lefts: list[float]
    rights: list[float]
    """The sides of each character. A word's `order` is the position of its first."""
    words: list[Word] = field(default_factory=list)
    inks: dict[Word, Ink] = field(default_factory=dict)
    objects: dict[Word, list[int]] = field(default_factory=dict)
    watermarks: set[Word] = field(default_factory=set)
    """Set at an angle, or in large type across other text."""
    unmapped: set[Word] = field(default_factory=set)
    """Their font does not say which characters they are."""


def read_glyphs(page: pdfium.Page) -> Glyphs:
    text = page.get_textpage()
    try:
        return _Characters(pdfium.address(text), text.count_chars()).glyphs()
    finally:
        text.close()


class _Characters:
    def __init__(self, handle: int, count: int) -> None:
        self.handle, self.count = handle, count
        self.matrix, (self.matrix_at, *_) = pdfium.slots()
        self.origin, self.origin_at = pdfium.slots(ctypes.c_double, 2)
        self.codes: list[int] = list(map(pdfium.char_code, repeat(handle), range(count)))
        self.objects: list[int] = list(map(pdfium.char_object, repeat(handle), range(count)))
        self.inks = _inks(set(self.objects) - {None})
        self.frame = self._main_direction()
        self.lefts, self.tops, self.rights, self.bottoms = self._boxes()

    def _main_direction(self) -> Frame:
        turns: Counter[int] = Counter({0: 0})
        for at in range(0, self.count, self.count // _SAMPLES + 1):
            if self.codes[at] > 0x20:
                pdfium.char_matrix(self.handle, at, self.matrix_at)
                quarters = math.atan2(self.matrix[1], self.matrix[0]) / (math.pi / 2)
                turns[round(quarters) % 4] += abs(quarters - round(quarters)) < 0.1
        return FRAMES[turns.most_common(1)[0][0]]

    def _boxes(self) -> tuple[list[float], ...]:
        boxes = (ctypes.c_float * (4 * self.count))()
        start = ctypes.addressof(boxes)
        deque(
            map(pdfium.char_box, repeat(self.handle), range(self.count), range(start, start + 16 * self.count, 16)), 0
        )
        left, top, right, bottom = (boxes[side::4] for side in range(4))
        sides: list[list[float]] = [left, [-y for y in top], right, [-y for y in bottom]]
        for _ in range(FRAMES.index(self.frame)):
            sides = [[-y for y in sides[3]], sides[0], [-y for y in sides[1]], sides[2]]
        return tuple(sides)

    def _spans(self) -> list[tuple[int, int]]:
        spans = []
        start, inks = -1, self.inks
        last_ink, last_left, last_right, last_bottom, height = None, 0.0, 0.0, 0.0, 0.0
        characters = zip(self.codes, self.objects, self.lefts, self.tops, self.rights, self.bottoms, strict=True)
        for at, (code, source, left, top, right, bottom) in enumerate(characters):
            blank = code in _SPACES or code in _BREAKS or not source
            ink = None if blank else inks[source]
            if not (
                ink is last_ink
                # The letters of a ligature share one box.
                and (0.7 * last_left + 0.3 * last_right <= left <= last_right + 0.12 * height or left == last_left)
                and -0.25 * height <= bottom - last_bottom <= 0.25 * height
                and bottom - top > 0.5 * height
            ):
                if start >= 0:
                    spans.append((start, at))
                start, height = -1 if blank else at, bottom - top
            last_ink, last_left, last_right, last_bottom = ink, left, right, bottom
        return [*spans, (start, self.count)] if start >= 0 else spans

    def glyphs(self) -> Glyphs:
        found = Glyphs(self.frame, self.lefts, self.rights)
        characters = "".join([chr(code) if code < 0x110000 else "\ufffd" for code in self.codes])
        turned: Word | None = None
        for start, end in self._spans():
            ink = self.inks[self.objects[start]]
            table = symbol_table(ink.font)
            text = characters[start:end].translate(table) if table else characters[start:end]
            word, angle = self._word(text, start, end)
            word.bold = ink.bold
            if not table and pdfium.char_is_unmapped(self.handle, start):
                found.unmapped.add(word)
            elif self.codes[end - 1] == _LINE_END_HYPHEN:
                word.text = text[:-1] + "-"
            if angle and turned and _follows(turned, word):
                _extend(turned, word)
                found.objects[turned] += self.objects[start:end]
                continue
            turned = word if angle else None
            if 10 < angle % 90 < 80:
                found.watermarks.add(word)
            found.words.append(word)
            found.inks[word], found.objects[word] = ink, self.objects[start:end]
        self._resize_bitmap_fonts(found)
        _close_loose_kerning(found.words)
        _close_letter_spacing(found.words)
        found.watermarks |= _overlying(found.words)
        return found

    def _word(self, text: str, start: int, end: int) -> tuple[Word, int]:
        """With its angle to the rest of the page in degrees, 0 where that is slight."""
        pdfium.char_matrix(self.handle, start, self.matrix_at)
        pdfium.char_origin(self.handle, start, *self.origin_at)
        a, b, c, d = self.matrix[:4]
        size = abs(pdfium.char_size(self.handle, start) * (a * d - b * c)) / (math.hypot(a, b) or 1)
        along, across = self.frame.point(a, b)
        angle = 0 if abs(across) <= 0.18 * abs(along) else round(math.degrees(math.atan2(across, along)))
        y = (self.tops[start] + self.bottoms[start]) / 2 if angle else self.frame.point(*self.origin)[1] - 0.35 * size
        spaced = start > 0 and self.codes[start - 1] in _SPACES
        # pdfium guesses spaces too freely, but the boxes of slanted letters overlap and show no gap to go by.
        if spaced and abs(a * c + b * d) <= 0.1 * abs(a * d - b * c):
            spaced = not pdfium.char_is_generated(self.handle, start - 1)
        return Word(text, self.lefts[start], self.rights[end - 1], y, size or 0.01, start, spaced), angle

    def _resize_bitmap_fonts(self, found: Glyphs) -> None:
        """They state their size in units of their own. Only the tallest glyph tells: `一` and `.` are flat in any."""
        scales: dict[Ink, float] = {}
        for word, ink in found.inks.items():
            scale = (self.bottoms[word.order] - self.tops[word.order]) / word.size
            if scale > scales.get(ink, -1):
                scales[ink] = scale
        if odd := {ink: scale for ink, scale in scales.items() if not 0.04 < scale < 4}:
            for word, ink in found.inks.items():
                size = word.size * odd.get(ink, 1) or 0.01
                word.y, word.size = word.y + 0.35 * (word.size - size), size


def _close_loose_kerning(words: list[Word]) -> None:
    """Where a file writes its spaces, a slight gap without one is inside a word."""
    if 5 * sum(word.spaced for word in words) > len(words):
        for before, word in pairwise(words):
            if not word.spaced and word.y == before.y and 0 < word.left - before.right < 0.24 * word.size:
                word.left = before.right


def _close_letter_spacing(words: list[Word]) -> None:
    """A heading may be set as C U R R I C U L U M. Its words are parted by the wider gaps."""
    for y, group in groupby(words, lambda word: word.y if len(word.text) == 1 and word.text.isascii() else None):
        run = [] if y is None else list(group)
        if sum(word.text.isalpha() for word in run) > 4:
            size, usual = run[0].size, median(word.left - before.right for before, word in pairwise(run))
            for before, word in pairwise(run):
                if 0 < word.left - before.right < min(usual + 0.15 * size, 0.8 * size):
                    word.left = before.right


def _overlying(words: list[Word]) -> set[Word]:
    usual = median([word.size for word in words] or [0])
    large = [word for word in words if word.size > 2.5 * usual][:_SAMPLES]
    small = [word for word in words if word.size < 1.5 * usual] if large else []
    return {word for word in large if sum(word.box.holds(other.x, other.y) for other in small) > 1}


def _follows(turned: Word, word: Word) -> bool:
    reach = (len(turned.text) + 2) * word.size
    return (
        word.order - turned.order <= len(turned.text) + 3 and math.hypot(word.x - turned.x, word.y - turned.y) < reach
    )


def _extend(turned: Word, word: Word) -> None:
    """Text at an angle stays where it starts, so that it falls into one cell or line."""
    turned.text += " " * (word.order - turned.order > len(turned.text)) + word.text


def _inks(objects: set[int]) -> dict[int, Ink]:
    """Text objects that look the same share one `Ink`."""
    rgba, (red, green, blue, alpha) = pdfium.slots(ctypes.c_uint, 4)
    name = ctypes.create_string_buffer(128)
    known: dict[tuple[int, int, bytes], Ink] = {}
    inks = {}
    for source, font, mode in zip(objects, map(pdfium.text_font, objects), map(pdfium.text_mode, objects), strict=True):
        pdfium.object_colour(source, red, green, blue, alpha)
        key = (font, mode, bytes(rgba))
        if key not in known:
            name.value = b""
            pdfium.font_name(font, ctypes.addressof(name), len(name))
            family = name.value.decode("latin-1")
            bold = mode == raw.FPDF_TEXTRENDERMODE_FILL_STROKE or _BOLD.search(family) is not None
            painted = mode not in _UNPAINTED and rgba[3] > 25
            known[key] = Ink((rgba[0], rgba[1], rgba[2]), painted, bold, family, font)
        inks[source] = known[key]
    return inks
