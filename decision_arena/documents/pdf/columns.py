"""Reading order: cuts a page into regions that are each read from top to bottom."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from statistics import median

from decision_arena.documents.pdf.geometry import Line, Table, Word, lines_of
from decision_arena.documents.prose import width_of

_GUTTER = 0.85
"""The narrowest gap between columns, as a share of the type size."""
_FEWEST_LINES = 3
_CANDIDATES = 6
_DEEPEST = 6

Span = tuple[float, float]


@dataclass(slots=True)
class Strip:
    """A line across the region, as the pieces that wide gaps leave; or a table."""

    y: float
    spans: list[Span]
    pieces: list[Line]
    table: Table | None = None

    @property
    def words(self) -> Line:
        return [word for piece in self.pieces for word in piece]


def strips_of(words: list[Word], tables: list[Table]) -> list[Strip]:
    strips = [Strip(table.box.top, [(table.box.left, table.box.right)], [], table) for table in tables]
    for line in lines_of(words):
        pieces = [line[:1]]
        for before, word in pairwise(line):
            if word.left - before.right > _GUTTER * min(word.size, before.size):
                pieces.append([])
            pieces[-1].append(word)
        strips.append(Strip(line[0].y, [(piece[0].left, piece[-1].right) for piece in pieces], pieces))
    return sorted(strips, key=lambda strip: strip.y)


def merged_spans(spans: list[Span]) -> list[Span]:
    merged: list[Span] = []
    for left, right in sorted(spans):
        if merged and left < merged[-1][1] + 2:
            merged[-1] = (merged[-1][0], max(right, merged[-1][1]))
        else:
            merged.append((left, right))
    return merged


def regions(strips: list[Strip], depth: int = 0) -> Iterator[list[Strip]]:
    found = _columns(strips) if depth < _DEEPEST else None
    if found is None:
        yield strips
        return
    start, end, x = found
    # A heading under the left column belongs to what follows, if it is nearer to that.
    if end < len(strips) and len(strips[end - 1].spans) == 1:
        before, last, after = (strip.y for strip in strips[end - 2 : end + 1])
        end -= after - last < last - before
    for part in (strips[:start], *_sides(strips[start:end], x), strips[end:]):
        if part:
            yield from regions(part, depth + 1)


def _sides(strips: list[Strip], x: float) -> list[list[Strip]]:
    words = [word for strip in strips for word in strip.words]
    tables = [strip.table for strip in strips if strip.table]
    return [
        strips_of([w for w in words if (w.left < x) == side], [t for t in tables if (t.box.left < x) == side])
        for side in (True, False)
    ]


def _gutters(strips: list[Strip]) -> list[float]:
    """Just left of where many pieces start, with other text further left."""
    margin = min(strip.spans[0][0] for strip in strips)
    starts: list[list[float]] = []
    for left in sorted(left for strip in strips for left, _ in strip.spans if left > margin + 60):
        if not starts or left - starts[-1][0] > 3:
            starts.append([])
        starts[-1].append(left)
    return [
        group[0] - 2 for group in sorted(starts, key=len, reverse=True)[:_CANDIDATES] if len(group) >= _FEWEST_LINES
    ]


def _columns(strips: list[Strip]) -> tuple[int, int, float] | None:
    """The longest run of strips that a gutter parts into columns, and where the gutter is."""
    if len(strips) < _FEWEST_LINES:
        return None
    runs = []
    for x in _gutters(strips):
        crossing = [at for at, strip in enumerate(strips) if any(left < x < right for left, right in strip.spans)]
        runs += [(above + 1, below, x) for above, below in pairwise([-1, *crossing, len(strips)])]
    for start, end, x in sorted(runs, key=lambda run: run[0] - run[1]):
        if end - start >= _FEWEST_LINES and _are_columns(strips[start:end], x):
            return start, end, x
    return None


def _are_columns(strips: list[Strip], x: float) -> bool:
    """As against the columns of a table, or labels beside their values, which are read across."""
    rows = [
        ([p for p in strip.pieces if p[0].left < x], [p for p in strip.pieces if p[0].left >= x]) for strip in strips
    ]
    left, right = ([row[side] for row in rows if row[side]] for side in (0, 1))
    if min(len(left), len(right)) < _FEWEST_LINES:
        return False
    if _is_prose(left) and _is_prose(right):
        return True
    # A file stores a table row by row, and columns one after the other.
    stored = sorted((piece[0].order, piece[0].left < x) for strip in strips for piece in strip.pieces)
    in_turn = sum(one[1] != other[1] for one, other in pairwise(stored)) <= 2
    paired = sum(bool(one and other) and abs(one[0][0].y - other[0][0].y) < 1 for one, other in rows)
    beside_prose = len(left) > 8 and (_is_prose(left) or _is_prose(right))
    return in_turn and paired < 0.9 * (len(rows) if beside_prose else min(len(left), len(right)))


def _is_prose(lines: list[list[Line]]) -> bool:
    """Long lines, unbroken by gaps, most of which fill the column."""
    widths = [pieces[-1][-1].right - pieces[0][0].left for pieces in lines]
    lengths = [sum(width_of(word.text) for word in pieces[0]) for pieces in lines]
    return median(lengths) >= 22 and median(widths) > 0.85 * max(widths) and len(lines) > _FEWEST_LINES
