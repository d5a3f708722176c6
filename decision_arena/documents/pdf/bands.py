"""Lines that belong to one row of a table without rules, because its cells wrap."""

from collections import Counter
from dataclasses import dataclass

from decision_arena.documents.headers import is_value
from decision_arena.documents.pdf.columns import Span, Strip, merged_spans
from decision_arena.documents.pdf.geometry import AFTER_ALL_TEXT, text_of

_MOST_LINES = 12


@dataclass(slots=True)
class Band:
    strips: list[Strip]
    spans: list[Span]
    first: int
    last: int
    """The range of its text in the order in which the file stores it."""


def bands_of(strips: list[Strip]) -> list[Band]:
    """A file stores a table cell by cell, so a line that is stored before some of the line above is in its row."""
    bands: list[Band] = []
    for strip in strips:
        band = _single(strip)
        while bands and _share_a_row(bands[-2:-1], bands[-1], band):
            above = bands.pop()
            spans = merged_spans(above.spans + band.spans)
            band = Band(above.strips + band.strips, spans, min(above.first, band.first), max(above.last, band.last))
        bands.append(band)
    return [part for band in bands for part in ([band] if _is_one_row(band) else map(_single, band.strips))]


def step(above: Band, below: Band) -> float:
    """In type sizes."""
    return (below.strips[0].y - above.strips[-1].y) / below.strips[0].pieces[0][0].size


def _single(strip: Strip) -> Band:
    orders = [piece[0].order for piece in strip.pieces if piece[0].order < AFTER_ALL_TEXT]
    return Band([strip], strip.spans, min(orders, default=AFTER_ALL_TEXT), max(orders, default=-1))


def _share_a_row(earlier: list[Band], above: Band, below: Band) -> bool:
    if above.strips[0].table or below.strips[0].table or (gap := step(above, below)) > 1.9:
        return False
    # Half a line apart: a short cell is centred beside one that wraps.
    if gap < 0.95 or below.first < above.last:
        return len(merged_spans(above.spans + below.spans)) >= max(2, len(above.spans), len(below.spans))
    opens_it = len(below.strips) > 1 and len(above.spans) < len(below.spans) == len(
        merged_spans(above.spans + below.spans)
    )
    return (
        opens_it and gap < 1.7 and all(not each.strips[0].table and gap < 0.9 * step(each, above) for each in earlier)
    )


def _is_one_row(band: Band) -> bool:
    """As against a whole table that is stored column by column."""
    if len(band.strips) == 1:
        return True
    figures = Counter(
        sum(left <= piece[0].left for left, _ in band.spans)
        for strip in band.strips
        for piece in strip.pieces
        if is_value(text_of(piece)) and piece[-1].text[-1].isdigit()
    )
    full = sum(len(strip.spans) == len(band.spans) for strip in band.strips)
    return len(band.strips) <= _MOST_LINES and full < 3 and max(figures.values(), default=0) < 2
