"""Scans and photographs, through the `ocr` extra. Recognised lines go through the same layout as a PDF's words."""

import math
import threading
import warnings
from dataclasses import dataclass
from functools import cache
from importlib.util import find_spec
from itertools import pairwise
from pathlib import Path
from statistics import median
from typing import Any

from PIL import Image, ImageOps, ImageSequence

from decision_arena.documents import limits
from decision_arena.documents.content import Content
from decision_arena.documents.pdf.flow import add_pages
from decision_arena.documents.pdf.geometry import Box, Item, Rule, Rules, Word
from decision_arena.documents.pdf.layout import lay_out
from decision_arena.errors import InputError

_LOCK = threading.Lock()
_LONGEST_SIDE = 2400
_CONFIDENT = 0.85
_LEGIBLE = 0.5
_TYPE_SIZE = 11
"""Points. Pixels are scaled so that the text has this size, which the layout's tolerances assume."""


@dataclass
class _Line:
    text: str
    score: float
    corners: list[tuple[float, float]]
    """Clockwise from the top left."""

    @property
    def width(self) -> float:
        return math.dist(*self.corners[:2])

    @property
    def height(self) -> float:
        return math.dist(*self.corners[1:3])


def is_installed() -> bool:
    return find_spec("rapidocr") is not None and find_spec("onnxruntime") is not None


@cache
def _engine() -> Any:
    from rapidocr import RapidOCR

    return RapidOCR(params={"Global.log_level": "critical", "Global.text_score": 0.0})


def _open(path: Path) -> Image.Image:
    """Pillow warns below our limit and refuses above it, in words of its own."""
    try:
        with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
            return Image.open(path)
    except Image.DecompressionBombError as error:
        raise InputError("read.too_many_pixels", limit=limits.PIXELS) from error


def read_picture(path: Path) -> Content:
    with _open(path) as picture:
        if picture.width * picture.height > limits.PIXELS:
            raise InputError("read.too_many_pixels", limit=limits.PIXELS)
        count = getattr(picture, "n_frames", 1) if picture.format == "TIFF" else 1
        if count > limits.PAGES:
            raise InputError("read.too_many_pages", pages=count, limit=limits.PAGES)
        if not is_installed():
            raise InputError("read.needs_ocr", place="p. 1")
        content = Content(pages=count)
        frames = zip(range(1, count + 1), ImageSequence.Iterator(picture), strict=False)
        add_pages(content, [read_image(_on_paper(frame), f"p. {number}", content) for number, frame in frames])
    return content


def _on_paper(frame: Image.Image) -> Image.Image:
    image = ImageOps.exif_transpose(frame).convert("RGBA")
    return Image.alpha_composite(Image.new("RGBA", image.size, "white"), image)


def read_image(image: Image.Image, place: str, content: Content) -> list[Item]:
    image = image.convert("RGB")
    image.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
    image, lines = _straightened(*_upright(image))
    if any(line.score < _LEGIBLE and len(line.text) > 3 for line in lines):
        content.lose("read.ocr_illegible", place)
    lines = [line for line in lines if line.score >= _LEGIBLE]
    if not lines:
        content.flag("read.ocr_nothing", place)
        return []
    content.flag("read.ocr", place)
    height = median(line.height for line in lines)
    rules = _rules(image, height)
    scale = _TYPE_SIZE / (0.8 * height)
    words = [
        Word(
            text,
            box.left * scale,
            box.right * scale,
            (box.top + box.bottom) / 2 * scale,
            0.8 * line.height * scale,
            at,
            ocr=True,
        )
        for at, line in enumerate(lines)
        for text, box in _cut_at_walls(image, line, rules.down)
    ]
    scaled = Rules(*([Rule(*(part * scale for part in rule)) for rule in kind] for kind in (rules.across, rules.down)))
    return lay_out(words, scaled, Box(0, 0, image.width * scale, image.height * scale))


def _recognise(image: Image.Image, *, detect: bool = True) -> Any:
    with _LOCK:
        return _engine()(image, use_det=detect, use_cls=False, use_rec=True)


def _lines(image: Image.Image) -> list[_Line]:
    found = _recognise(image)
    if not getattr(found, "txts", None):
        return []
    return [
        _Line(text.strip(), float(score), [(float(x), float(y)) for x, y in corners])
        for text, score, corners in zip(found.txts, found.scores, found.boxes, strict=True)
        if text.strip()
    ]


def _upright(image: Image.Image) -> tuple[Image.Image, list[_Line]]:
    """Tries quarter turns until lines lie flat and read well."""
    tried = []
    turns = [0]
    for turn in turns:
        turned = image.rotate(turn, expand=True)
        lines = _lines(turned)
        merit = sum(line.score * line.width for line in lines if line.width > line.height)
        length = sum(max(line.width, line.height) for line in lines)
        if merit >= _CONFIDENT * length:
            return turned, lines
        tried.append((merit / length, turned, lines))
        if turn == 0:
            turns += [90, 270] if 2 * sum(line.height > line.width for line in lines) > len(lines) else [180]
    return max(tried, key=lambda attempt: attempt[0])[1:]


def _straightened(image: Image.Image, lines: list[_Line]) -> tuple[Image.Image, list[_Line]]:
    """Paper never lies quite square on the glass, and one degree moves the end of a row into the next."""
    long = [line.corners for line in lines if line.width > 5 * line.height]
    angle = median([math.atan2(right[1] - left[1], right[0] - left[0]) for left, right, *_ in long] or [0])
    cos, sin, x0, y0 = math.cos(angle), math.sin(angle), image.width / 2, image.height / 2
    for line in lines:
        line.corners = [
            (x0 + (x - x0) * cos + (y - y0) * sin, y0 - (x - x0) * sin + (y - y0) * cos) for x, y in line.corners
        ]
    return image.rotate(math.degrees(angle), Image.Resampling.BILINEAR, fillcolor="white"), lines


def _rules(image: Image.Image, line_height: float) -> Rules:
    """Strokes longer than any character's."""
    import cv2
    import numpy

    ink = cv2.adaptiveThreshold(
        numpy.asarray(image.convert("L")), 255, cv2.ADAPTIVE_THRESH_MEAN_C, cv2.THRESH_BINARY_INV, 25, 15
    )

    def strokes(pixels: Any, shortest: float) -> list[Rule]:
        kept = cv2.morphologyEx(pixels, cv2.MORPH_OPEN, numpy.ones((1, int(shortest) + 1), numpy.uint8))
        boxes = cv2.connectedComponentsWithStats(kept)[2][1:].tolist()
        return [Rule(y + height / 2, x, x + width) for x, y, width, height, _ in boxes if height < line_height / 2]

    return Rules(strokes(ink, 3 * line_height), strokes(numpy.ascontiguousarray(ink.T), 1.5 * line_height))


def _cut_at_walls(image: Image.Image, line: _Line, walls: list[Rule]) -> list[tuple[str, Box]]:
    """The texts of neighbouring cells are sometimes found as one line. Each part is then read by itself."""
    xs, ys = zip(*line.corners, strict=True)
    box, slack = Box(min(xs), min(ys), max(xs), max(ys)), line.height / 2
    cuts = sorted(
        wall.at
        for wall in walls
        if box.left + slack < wall.at < box.right - slack and wall.start < box.top and wall.end > box.bottom
    )
    if not cuts:
        return [(line.text, box)]
    parts = [
        Box(low + 3, box.top, high - 3, box.bottom) for low, high in pairwise([box.left - 3, *cuts, box.right + 3])
    ]
    read = [(_recognise(image.crop(part), detect=False), part) for part in parts if part.right - part.left > 4]
    return [(text, part) for found, part in read if (text := "".join(found.txts or ()).strip())]
