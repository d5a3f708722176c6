"""Tables that lack the lines between some or all of their columns. The missing walls are drawn in the gaps."""

import re
from bisect import bisect_right
from collections import defaultdict
from itertools import pairwise
from statistics import median

from decision_arena.documents.pdf.columns import Strip, merged_spans, strips_of
from decision_arena.documents.pdf.geometry import Line, Rule, Rules, Word

_FEWEST_ROWS = 3
_MOST_LINES = 8
_NARROWEST = 120
_FIGURE = re.compile(r"[-–(]?[$£€¥￥]?\d[\d,.]*[%)]?")


def implied_walls(words: list[Word], across: list[Rule]) -> Rules:
    stacks: dict[tuple[int, int], list[Rule]] = defaultdict(list)
    for rule in sorted(across):
        if rule.end - rule.start > _NARROWEST:
            stacks[round(rule.start / 6), round(rule.end / 6)].append(rule)
    implied = Rules()
    for stack in stacks.values():
        if len(stack) >= _FEWEST_ROWS:
            within = [word for word in words if stack[0].start - 2 <= word.x <= stack[0].end + 2]
            _add_walls(implied, stack, strips_of(within, []))
    return implied


def inner_walls(cells: list[tuple[float, float, list[Line]]]) -> list[Rule]:
    """For a ruled column that holds several columns of figures. Each of its cells comes with its top and bottom."""
    lines = [line for _, _, own in cells for line in own]
    figures = [line for line in lines if len(line) > 1 and all(_FIGURE.fullmatch(word.text) for word in line)]
    if len(figures) < max(_FEWEST_ROWS, len(lines) / 2):
        return []
    columns = merged_spans([(word.left, word.right) for line in figures for word in line])
    # The groups of digits in 1 250 000 line up too, but are only a space apart.
    gaps = [(word.left - before.right) / word.size for line in figures for before, word in pairwise(line)]
    if len(columns) != max(map(len, figures)) or median(gaps) < 0.85:
        return []
    edges = [(one[1] + other[0]) / 2 for one, other in pairwise(columns)]
    for top, _, own in cells:
        if len({bisect_right(edges, word.x) for line in own for word in line}) == len(columns):
            return [Rule(edge, top, cells[-1][1]) for edge in edges]
    return []


def _add_walls(implied: Rules, stack: list[Rule], strips: list[Strip]) -> None:
    # The first and the last row may be open on their outer side.
    above, below = [s for s in strips if s.y < stack[0].at], [s for s in strips if s.y > stack[-1].at]
    size = median([s.pieces[0][0].size for s in strips if stack[0].at < s.y < stack[-1].at] or [0])
    # A running head or foot may be as near, but is set smaller.
    above, below = ([s for s in side if s.pieces[0][0].size > 0.9 * size] for side in (above, below))
    heights = [*_outer_edge(above[::-1], stack[0].at), *(rule.at for rule in stack), *_outer_edge(below, stack[-1].at)]
    run: list[tuple[float, float]] = []
    columns: list[tuple[float, float]] = []
    for top, bottom in [*pairwise(heights), (0, 0)]:
        band = [strip for strip in strips if top < strip.y < bottom]
        own = merged_spans([span for strip in band for span in strip.spans]) if _is_one_row(band) else []
        joint = merged_spans(columns + own)
        if len(own) > 1 and len(joint) >= max(len(columns), len(own)):
            run, columns = [*run, (top, bottom)], joint
            continue
        if len(run) >= _FEWEST_ROWS:
            implied.across += [stack[0]._replace(at=at) for at in (run[0][0], *(edge for _, edge in run))]
            implied.down += [Rule((one[1] + other[0]) / 2, run[0][0], run[-1][1]) for one, other in pairwise(columns)]
        run, columns = ([(top, bottom)], own) if len(own) > 1 else ([], [])


def _outer_edge(strips: list[Strip], rule: float) -> list[float]:
    """Beyond the lines that follow closely on a rule, nearest first."""
    last = rule
    for strip in strips[:_MOST_LINES]:
        size = strip.pieces[0][0].size
        if abs(strip.y - last) > (2 if last == rule else 1.5) * size:
            break
        last = strip.y
    return [] if last == rule else [last + (3 if last > rule else -3)]


def _is_one_row(band: list[Strip]) -> bool:
    """As against a section of a CV between two underlined headings, or the whole body of a table."""
    sizes = [strip.pieces[0][0].size for strip in band]
    if not 0 < len(band) <= _MOST_LINES or max(sizes) > 1.15 * min(sizes):
        return False
    full = sum(len(strip.spans) == max(len(each.spans) for each in band) > 2 for strip in band)
    return full < 3 and all(below.y - above.y < 1.8 * sizes[0] for above, below in pairwise(band))
