"""Everything on a page but its text: the lines that may rule a table, and the patches that text may lie on or under."""

import ctypes
from itertools import pairwise, repeat
from typing import NamedTuple

from pypdfium2 import PdfMatrix, raw

from decision_arena.documents.pdf import pdfium
from decision_arena.documents.pdf.geometry import Box, Colour, Frame, Rule, Rules
from decision_arena.documents.prose import FAINT

_THICKEST_RULE = 3.5
_RECTANGLE_SEGMENTS = 5
_MOST_SEGMENTS = 4000
_LARGEST_SIGN = 17

Point = tuple[float, float]


class Patch(NamedTuple):
    box: Box
    colour: Colour | None
    """None unless it is a plain, opaque rectangle."""
    order: int


class Shape(NamedTuple):
    """A path about the size of a letter."""

    box: Box
    is_frame: bool
    """A square or a circle, as against a tick or the stroke of a cross."""
    stroked: bool
    dark: bool
    """Filled with something other than white."""


class Drawings:
    def __init__(self, page: pdfium.Page, frame: Frame) -> None:
        self.rules = Rules()
        self.patches: list[Patch] = []
        self.pictures: list[Box] = []
        self.dots: list[Box] = []
        """Browsers draw the bullets of a list, where other programs write them."""
        self.shapes: list[Shape] = []
        self.outlines = 0
        """Small filled shapes. Hundreds of them are text that was turned into curves."""
        self.order: dict[int, int] = {}
        """The turn at which each object is painted."""
        self.faded: set[int] = set()
        """Objects in a group that is all but transparent."""
        self._placings: dict[int, PdfMatrix] = {}
        self._clips: dict[int, Box] = {}
        self._frame = frame
        self._floats, self._floats_at = pdfium.slots()
        self._numbers, self._numbers_at = pdfium.slots(ctypes.c_uint, 4)
        count = raw.FPDFPage_CountObjects(page)
        self._walk(list(map(pdfium.page_object, repeat(pdfium.address(page)), range(count))), None)

    def _walk(self, objects: list[int], outer: PdfMatrix | None) -> None:
        order = self.order
        for source, kind in zip(objects, map(pdfium.object_type, objects), strict=True):
            order[source] = len(order)
            if kind == raw.FPDF_PAGEOBJ_TEXT:
                continue
            if kind == raw.FPDF_PAGEOBJ_FORM:
                inside = list(map(pdfium.form_object, repeat(source), range(pdfium.form_size(source))))
                self._group(source, inside, self._matrix(source, outer))
                continue
            pdfium.object_bounds(source, *self._floats_at[:4])
            box = self._frame.box(*(outer.on_rect(*self._floats[:4]) if outer else self._floats[:4]))
            if kind == raw.FPDF_PAGEOBJ_PATH:
                self._path(source, box, outer)
            elif not self._rule(box):
                self.patches.append(Patch(box, None, order[source]))
                if kind == raw.FPDF_PAGEOBJ_IMAGE:
                    self.pictures.append(box)

    def _group(self, source: int, inside: list[int], matrix: PdfMatrix) -> None:
        self._placings.update(dict.fromkeys(inside, matrix))
        coloured = pdfium.object_colour(source, *self._numbers_at)
        if source in self.faded or (coloured and self._numbers[3] <= FAINT):
            self.faded.update(inside)
        self._walk(inside, matrix)

    def clip(self, source: int) -> Box | None:
        """The bounds of the innermost path outside which the object is not drawn."""
        clip = pdfium.object_clip(source)
        last = pdfium.clip_size(clip) - 1
        # Objects that share a clipping path share its points.
        if last < 0 or not (start := pdfium.clip_segment(clip, last, 0)):
            return None
        if start not in self._clips:
            points = []
            for at in range(pdfium.clip_path_size(clip, last)):
                pdfium.segment_point(pdfium.clip_segment(clip, last, at), *self._floats_at[:2])
                points.append(self._placings.get(source, PdfMatrix()).on_point(*self._floats[:2]))
            xs, ys = zip(*points, strict=True)
            self._clips[start] = self._frame.box(min(xs), min(ys), max(xs), max(ys))
        return self._clips[start]

    def _matrix(self, source: int, outer: PdfMatrix | None) -> PdfMatrix:
        pdfium.object_matrix(source, self._floats_at[0])
        own = PdfMatrix(*self._floats)
        return own.multiply(outer) if outer else own

    def _rule(self, box: Box) -> bool:
        """Whether the box is as thin as a line. Dots count: they join the pieces of a border."""
        left, top, right, bottom = box
        if bottom - top <= _THICKEST_RULE and right - left >= bottom - top:
            self.rules.across.append(Rule((top + bottom) / 2, left, right))
        elif right - left <= _THICKEST_RULE:
            self.rules.down.append(Rule((left + right) / 2, top, bottom))
        else:
            return False
        return True

    def _path(self, source: int, box: Box, outer: PdfMatrix | None) -> None:
        width, height = box.right - box.left, box.bottom - box.top
        if 2 < width < 6.5 and abs(width - height) < 0.2 and pdfium.path_size(source) > 2 * _RECTANGLE_SEGMENTS:
            self.dots.append(box)
        if self._rule(box):
            return
        pdfium.path_mode(source, *self._numbers_at[:2])
        filled, stroked = self._numbers[:2]
        segments = pdfium.path_size(source)
        simple = segments <= _RECTANGLE_SEGMENTS
        if filled:
            pdfium.object_colour(source, *self._numbers_at)
            red, green, blue, alpha = self._numbers
            self.patches.append(Patch(box, (red, green, blue) if simple and alpha == 255 else None, self.order[source]))
            if simple and min(red, green, blue) < 255:
                self.rules.shading += [Rule(box.top, box.left, box.right), Rule(box.bottom, box.left, box.right)]
        if max(width, height) < _LARGEST_SIGN:
            square = min(width, height) > 6.5 and abs(width - height) < 0.7 and segments >= _RECTANGLE_SEGMENTS
            dark = bool(filled) and min(self._numbers[:3]) < 230
            self.shapes.append(Shape(box, square, bool(stroked), dark))
        if filled and not simple and height < 30 and width < 30 + segments:
            self.outlines += 1 + segments // 60
        elif (stroked or not simple) and segments <= _MOST_SEGMENTS:
            for points in self._straight_runs(source, segments, self._matrix(source, outer)):
                for part in pairwise(points) if stroked else [points]:
                    xs, ys = zip(*part, strict=True)
                    self._rule(self._frame.box(min(xs), min(ys), max(xs), max(ys)))

    def _straight_runs(self, source: int, segments: int, matrix: PdfMatrix) -> list[list[Point]]:
        runs: list[list[Point]] = []
        for segment in map(pdfium.path_segment, repeat(source), range(segments)):
            pdfium.segment_point(segment, *self._floats_at[:2])
            if not runs or pdfium.segment_type(segment) != raw.FPDF_SEGMENT_LINETO:
                runs.append([])
            runs[-1].append(matrix.on_point(*self._floats[:2]))
        return [run for run in runs if len(run) > 1]
