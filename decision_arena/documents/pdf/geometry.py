"""What is on a page, in points, turned so that its text runs left to right and y grows downwards."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import pairwise
from operator import attrgetter
from typing import NamedTuple

from decision_arena.documents.grid import Row
from decision_arena.documents.prose import SUPERSCRIPT, is_wide

Colour = tuple[int, int, int]

AFTER_ALL_TEXT = 10**7
"""The `order` of words that are not part of the page's own text, such as form values."""


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def area(self) -> float:
        return (self.right - self.left) * (self.bottom - self.top)

    def holds(self, x: float, y: float) -> bool:
        return self.left <= x <= self.right and self.top <= y <= self.bottom


class Frame(NamedTuple):
    """The direction of the page's text, a whole number of quarter turns."""

    cos: int
    sin: int

    def point(self, x: float, y: float) -> tuple[float, float]:
        """From PDF space to the upright page, and equally back."""
        return x * self.cos + y * self.sin, x * self.sin - y * self.cos

    def box(self, x0: float, y0: float, x1: float, y1: float) -> Box:
        (x0, y0), (x1, y1) = self.point(x0, y0), self.point(x1, y1)
        return Box(min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1))

    def corners(self, box: Box) -> tuple[float, float, float, float]:
        """Two opposite ones, in PDF space."""
        return *self.point(box.left, box.top), *self.point(box.right, box.bottom)


FRAMES = [Frame(1, 0), Frame(0, 1), Frame(-1, 0), Frame(0, -1)]


class Rule(NamedTuple):
    """A horizontal or vertical line: `at` is its fixed coordinate."""

    at: float
    start: float
    end: float


@dataclass
class Rules:
    across: list[Rule] = field(default_factory=list)
    down: list[Rule] = field(default_factory=list)
    shading: list[Rule] = field(default_factory=list)
    """The upper and lower edges of shaded areas, which may part the rows of a table as lines do."""


@dataclass(slots=True, eq=False)
class Word:
    """Characters that touch, in one style. In Chinese that may be a whole line."""

    text: str
    left: float
    right: float
    y: float
    """The middle of its height."""
    size: float
    order: int = 0
    spaced: bool = False
    """The file has a space before it."""
    bold: bool = False
    shaded: bool = False
    ocr: bool = False

    @property
    def x(self) -> float:
        return (self.left + self.right) / 2

    @property
    def box(self) -> Box:
        return Box(self.left, self.y - self.size / 2, self.right, self.y + self.size / 2)


Line = list[Word]


@dataclass(slots=True)
class Paragraph:
    text: str
    box: Box
    size: float
    bold: bool = False
    ocr: bool = False
    runs_on: bool = False
    """Its last line is full."""
    at_edge: bool = False
    """It stands apart at the top or the foot of the page."""
    margin: bool = False


@dataclass(slots=True)
class Table:
    rows: list[Row]
    box: Box
    edges: list[float]
    """Where its columns part."""
    drawn: bool = True
    """If not, the edges follow the text, and shift from page to page."""


Item = Paragraph | Table


def box_of(words: Iterable[Word]) -> Box:
    lefts, tops, rights, bottoms = zip(
        *[(w.left, w.y - w.size / 2, w.right, w.y + w.size / 2) for w in words], strict=True
    )
    return Box(min(lefts), min(tops), max(rights), max(bottoms))


def lines_of(words: Iterable[Word]) -> list[Line]:
    lines: list[Line] = []
    y = size = 0.0
    for word in sorted(words, key=attrgetter("y")):
        if not lines or word.y - y > min(0.55 * max(size, word.size), 0.9 * min(size, word.size)):
            lines.append([])
            size = 0
        # A very large word stands beside several lines, and must not draw them into one.
        if not size or size < word.size < 1.7 * size:
            y, size = word.y, word.size
        lines[-1].append(word)
    return [_without_overprint(sorted(line, key=attrgetter("left"))) for line in lines]


def _without_overprint(line: Line) -> Line:
    """Bold is often faked by printing the same text again, a hair to one side."""
    kept = line[:1]
    for word in line[1:]:
        last = kept[-1]
        hair = 0.15 * word.size
        if word.right < last.right + hair and word.left < last.right - hair and word.text in last.text:
            last.bold = True
        elif word.left < last.left + hair < last.right and last.text in word.text:
            word.bold, kept[-1] = True, word
        else:
            kept.append(word)
    return kept


def text_of(line: Line) -> str:
    parts = [line[0].text]
    for before, word in pairwise(line):
        gap = (word.left - before.right) / max(word.size, before.size)
        # Chinese is set with a little air round figures and Latin words, which is no space, and labels are spread out.
        wide = is_wide(before.text[-1]) or is_wide(word.text[0])
        spread = wide and len(word.text) == len(before.text) == 1 and is_wide(word.text) and is_wide(before.text)
        if gap > (3 if spread else 0.45 if wide else 0.14) or ((word.spaced or word.ocr) and gap > -0.5):
            parts.append(" " + word.text)
        elif word.size < 0.85 * before.size and before.y - word.y > 0.15 * before.size:
            parts.append(word.text.translate(SUPERSCRIPT))
        else:
            parts.append(word.text)
    return "".join(parts)
