"""Tables without drawn cells: consecutive lines whose gaps line up."""

from bisect import bisect_right
from itertools import pairwise

from decision_arena.documents.grid import Row
from decision_arena.documents.pdf.bands import Band, step
from decision_arena.documents.pdf.columns import Span, Strip, merged_spans
from decision_arena.documents.pdf.geometry import Line, Table, box_of, text_of
from decision_arena.documents.pdf.ruled import cell_of
from decision_arena.documents.prose import MARKER, is_wide


def unruled_table(bands: list[Band], start: int) -> tuple[Table, int] | None:
    """The table that starts at this band, and the position after its last."""
    columns = _band_spans(bands[start])
    if len(columns) < 2:
        return None
    rows = [[bands[start]]]
    opening: list[Band] = []
    for at in range(start + 1, len(bands)):
        before, band = bands[at - 1], bands[at]
        spans = _band_spans(band)
        merged = merged_spans(columns + spans)
        if len(rows) > 1 and len(merged) < len(columns) and _overflows(bands[at - 1 : at + 2], columns):
            rows.append([*opening, band])
            opening = []
            continue
        if band.strips[0].table or len(merged) < max(len(columns), len(spans)):
            break
        partial = len(spans) < len(merged)
        if partial and _opens_a_row(bands[at - 1 : at + 2], merged, opened=bool(opening)):
            opening.append(band)
            continue
        wraps = partial and not opening and _wraps(band.strips[0], step(before, band), merged)
        if step(before, band) > 3.5 or (len(spans) == 1 and not wraps):
            break
        if wraps:
            rows[-1].append(band)
        else:
            rows.append([*opening, band])
            opening = []
        columns = merged
    full = all(len(row[0].spans) == len(columns) for row in rows)
    top = bands[start].strips[0].words
    headed = all(word.bold for word in top) and not MARKER.match(text_of(top))
    if len(rows) < (2 if full and (len(columns) > 2 or headed) else 3):
        return None
    lines = [[strip for band in row for strip in band.strips] for row in rows]
    return _table(lines, columns), start + sum(map(len, rows))


def _band_spans(band: Band) -> list[Span]:
    if len(band.strips) > 1 and len(band.spans) > 2:
        return band.spans
    return merged_spans([span for strip in band.strips for span in _cell_spans(strip)])


def _cell_spans(strip: Strip) -> list[Span]:
    """A bullet or a clause number is not a column, and nor is each character of a label spread out as 姓　名."""
    spans = strip.spans[:1]
    for at, (before, piece) in enumerate(pairwise(strip.pieces), 1):
        text = text_of(before)
        marker = at == 1 and len(strip.pieces) == 2 and len(text) < 9 and (len(text) == 1 or MARKER.match(text + " A"))
        spread = len(text) == 1 and is_wide(text) and piece[0].left - before[-1].right < 2.6 * piece[0].size
        if (marker and (not text.isalnum() or text.startswith("第"))) or (spread and is_wide(piece[0].text[0])):
            spans[-1] = (spans[-1][0], piece[-1].right)
        else:
            spans.append(strip.spans[at])
    return spans


def _overflows(bands: list[Band], columns: list[Span]) -> bool:
    """Whether the second band is a row with one cell so long that it touches the next, between two ordinary rows."""
    if len(bands) < 3 or any(band.strips[0].table for band in bands) or max(map(step, bands, bands[1:])) > 3.5:
        return False
    own, after = map(_band_spans, bands[1:])
    bridged = len(own) == len(merged_spans(columns + own)) == len(columns) - 1 > 1
    return bridged and len(after) == len(merged_spans(columns + after)) == len(columns)


def _opens_a_row(bands: list[Band], columns: list[Span], *, opened: bool) -> bool:
    """Whether the second band is the top of a tall cell whose neighbours stand at its foot, as Excel sets them."""
    if len(bands) < 3 or bands[2].strips[0].table:
        return False
    before, band, after = bands
    if step(band, after) > min(1.7, (1.1 if opened else 0.9) * step(before, band)) or step(before, band) > 3.5:
        return False
    line = band.strips[-1].pieces[0]
    left, right = next((column for column in columns if column[1] >= line[-1].right), columns[-1])
    rest = [piece[0] for piece in after.strips[0].pieces if left <= piece[0].left <= right]
    if not rest or rest[0].bold != line[-1].bold:
        return False
    fills_the_column = is_wide(line[-1].text[-1]) and line[-1].right - line[0].left > max(
        right - left - 1, 4 * line[0].size
    )
    return rest[0].text[0].islower() or fills_the_column


def _wraps(strip: Strip, gap: float, columns: list[Span]) -> bool:
    """Whether the line holds the rest of some cells of the row above."""
    first = strip.pieces[0][0]
    if gap > 1.7 or any(text_of(piece).replace(",", "").replace(".", "").isdigit() for piece in strip.pieces):
        return False
    return first.left > columns[0][1] or first.text[0].islower()


def _table(rows: list[list[Strip]], columns: list[Span]) -> Table:
    edges = [(one[1] + other[0]) / 2 for one, other in pairwise(columns)]
    words = [word for row in rows for strip in row for word in strip.words]
    read = []
    for row in rows:
        cells: list[list[Line]] = [[] for _ in columns]
        for strip in row:
            parts: dict[int, Line] = {}
            for piece in strip.pieces:
                at = bisect_right(edges, piece[0].left)
                for word in piece:
                    if at < len(edges) and abs(word.left - columns[at + 1][0]) < 1.5:
                        at += 1
                    parts.setdefault(at, []).append(word)
            for at, line in parts.items():
                cells[at].append(line)
        read.append(Row("", [cell_of(lines) for lines in cells], ocr=words[0].ocr))
    return Table(read, box_of(words), [columns[0][0], *edges, columns[-1][1]], drawn=False)
