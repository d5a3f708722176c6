"""Everything on a page but its text: the lines that may rule a table, and the patches that text may lie on or under."""

import ctypes
from itertools import pairwise, repeat
from typing import NamedTuple

from pypdfium2 import PdfMatrix, raw

from decision_arena.documents.pdf import pdfium
from decision_arena.documents.pdf.geometry import Box, Colour, Frame, Rule, Rules

_THICKEST_RULE = 3.5
_RECTANGLE_SEGMENTS = 5
_MOST_SEGMENTS = 4000

Point = tuple[float, float]


class Patch(NamedTuple):
    box: Box
    colour: Colour | None
    """None unless it is a plain, opaque rectangle."""
    order: int


class Drawings:
    def __init__(self, page: pdfium.Page, frame: Frame) -> None:
        self.rules = Rules()
        self.patches: list[Patch] = []
        self.pictures: list[Box] = []
        self.dots: list[Box] = []
        """Browsers draw the bullets of a list, where other programs write them."""
        self.outlines = 0
        """Small filled shapes. Hundreds of them are text that was turned into curves."""
        self.order: dict[int, int] = {}
        """The turn at which each object is painted."""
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
                self._walk(inside, self._matrix(source, outer))
                continue
            pdfium.object_bounds(source, *self._floats_at[:4])
            box = self._frame.box(*(outer.on_rect(*self._floats[:4]) if outer else self._floats[:4]))
            if kind == raw.FPDF_PAGEOBJ_PATH:
                self._path(source, box, outer)
            elif not self._rule(box):
                self.patches.append(Patch(box, None, order[source]))
                if kind == raw.FPDF_PAGEOBJ_IMAGE:
                    self.pictures.append(box)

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
