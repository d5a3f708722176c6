"""Tables whose cells are drawn: lines that cross make a grid, and a missing wall merges two cells."""

import math
import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from dataclasses import replace
from itertools import groupby, pairwise
from operator import attrgetter

from decision_arena.documents.grid import Cell, Row
from decision_arena.documents.headers import is_value
from decision_arena.documents.pdf.geometry import Box, Line, Rule, Rules, Table, Word, lines_of, text_of
from decision_arena.documents.pdf.half_ruled import implied_walls, inner_walls
from decision_arena.documents.prose import LABEL, MARKER, clean, is_wide, unwrap

_SNAP = 3.0
_PADDING = 12.0
_FIGURE = re.compile(r"\W?\d[\d,.]{2,}")
_REST_OF_FIGURE = re.compile(r"[,.]?\d")
_BROKEN_WORD = re.compile(r"([A-Za-z]{4,}) ([a-z]+)")
_LEADER = re.compile(r"(?<=[^. ])(?: ?\.){4,}$")
# More positions than this are a map or a chart.
_MOST_POSITIONS = 40_000


def ruled_tables(words: list[Word], rules: Rules) -> tuple[list[Table], list[Word]]:
    """The tables, and the words outside them."""
    across = _joined(rules.across)
    drawn, words = _tables(words, across, _joined(rules.down))
    loose = [
        rule
        for rule in _joined(rules.across + rules.shading)
        if not any(table.box.holds(rule.end - _SNAP, rule.at) for table in drawn)
    ]
    walls = implied_walls(words, loose)
    implied, words = _tables(words, sorted(walls.across), walls.down)
    return drawn + [replace(table, drawn=False) for table in implied], words


def _tables(words: list[Word], across: list[Rule], down: list[Rule]) -> tuple[list[Table], list[Word]]:
    if not down or len(across) * len(down) > 25 * _MOST_POSITIONS:
        return [], words
    tables = []
    # Smallest first, so that a table inside a cell keeps its own words.
    for grid in sorted(_grids(across, down), key=lambda grid: grid.box.area):
        inside = [word for word in words if grid.box.holds(word.x, word.y)]
        if inside and (table := grid.table(inside)):
            tables.append(table)
            taken = set(inside)
            words = [word for word in words if word not in taken]
    return tables, words


def cell_of(lines: list[Line], width: float = math.inf) -> Cell:
    if not lines:
        return Cell()
    lengths = [line[-1].right - line[0].left for line in lines]
    longest, text = max(lengths), text_of(lines[0])
    breaks = []
    for at, line in enumerate(lines[1:]):
        after, size, length = text_of(line), line[0].size, lengths[at]
        overflows = length > width - _PADDING - 0.7 * size and lengths[at + 1] < length - 1
        roomy = length < width - _PADDING - 2 * size
        starts_anew = (MARKER.match(after) and not text[-1].isdigit()) or (roomy and LABEL.match(after))
        if length > width - _PADDING - size and (broken := _BROKEN_WORD.match(f"{text_of(lines[at])} {after}")):
            breaks += [(broken[1], broken[2])] if broken[1] == text_of(lines[at]) else []
        # A narrow column breaks even a figure.
        if overflows and _FIGURE.fullmatch(text) and _REST_OF_FIGURE.match(after):
            text += after
        elif length < longest - 3 * size or starts_anew:
            text += " " + after
        else:
            text = unwrap(text, after)
    strong = all(word.bold or word.shaded for line in lines for word in line)
    room = (1.2 if is_wide(text[-1]) else 6) * lines[-1][0].size
    runs_on = lengths[-1] > width - _PADDING - room
    return Cell(_LEADER.sub("", clean(text)), strong=strong, runs_on=runs_on, breaks=tuple(breaks))


def _joined(rules: list[Rule]) -> list[Rule]:
    """Word draws a border as a piece for each cell, and a double border as two lines."""
    levels: list[list[Rule]] = []
    for rule in sorted(rules):
        if not levels or rule.at - levels[-1][0].at > _SNAP:
            levels.append([])
        levels[-1].append(rule)
    joined = []
    for level in levels:
        pieces = sorted((rule.start, rule.end) for rule in level)
        start, end = pieces[0]
        for low, high in pieces:
            if low > end + _SNAP:
                joined.append(Rule(level[0].at, start, end))
                start = low
            end = max(end, high)
        joined.append(Rule(level[0].at, start, end))
    return [rule for rule in joined if rule.end - rule.start > 2 * _SNAP]


class _Groups:
    """Union-find over the numbers below `count`."""

    def __init__(self, count: int) -> None:
        self._parents = list(range(count))

    def find(self, member: int) -> int:
        parents = self._parents
        while parents[member] != member:
            parents[member] = parents[parents[member]]
            member = parents[member]
        return member

    def join(self, one: int, other: int) -> None:
        self._parents[self.find(other)] = self.find(one)


def _grids(across: list[Rule], down: list[Rule]) -> list["_Grid"]:
    groups = _Groups(len(across) + len(down))
    heights = [rule.at for rule in across]
    for number, wall in enumerate(down, len(across)):
        for at in range(bisect_left(heights, wall.start - _SNAP), bisect_right(heights, wall.end + _SNAP)):
            if across[at].start - _SNAP <= wall.at <= across[at].end + _SNAP:
                groups.join(at, number)
    members: dict[int, Rules] = defaultdict(Rules)
    for at, rule in enumerate(across):
        members[groups.find(at)].across.append(rule)
    for at, rule in enumerate(down, len(across)):
        members[groups.find(at)].down.append(rule)
    return [_Grid(rules) for rules in members.values() if rules.across and rules.down]


def _edges(rules: list[Rule], crossing: list[Rule]) -> list[float]:
    """With the ends of the crossing lines, for a table that has no outer border or goes on overleaf."""
    edges = sorted({rule.at for rule in rules})
    low, high = min(rule.start for rule in crossing), max(rule.end for rule in crossing)
    return [low] * (low < edges[0] - 2 * _SNAP) + edges + [high] * (high > edges[-1] + 2 * _SNAP)


def _walls(rules: list[Rule], edges: list[float]) -> set[tuple[float, int]]:
    """Each rule's position, with each step of the grid along which it runs."""
    middles = [(low + high) / 2 for low, high in pairwise(edges)]
    return {
        (rule.at, step)
        for rule in rules
        for step in range(bisect_left(middles, rule.start), bisect_right(middles, rule.end))
    }


class _Grid:
    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.xs, self.ys = _edges(rules.down, rules.across), _edges(rules.across, rules.down)
        self.box = Box(self.xs[0], self.ys[0], self.xs[-1], self.ys[-1])
        self.width, self.height = len(self.xs) - 1, len(self.ys) - 1

    def table(self, words: list[Word], *, refined: bool = False) -> Table | None:
        if self.width < 2 or not 0 < self.width * self.height <= _MOST_POSITIONS:
            return None
        owners = self._owners()
        held: dict[int, list[Word]] = defaultdict(list)
        for word in words:
            row = bisect_right(self.ys, word.y, 1, self.height) - 1
            held[owners[row][bisect_right(self.xs, word.x, 1, self.width) - 1]].append(word)
        distinct = {owner for row in owners for owner in row}
        if len(distinct) < 2:
            return None
        lines = {owner: lines_of(held[owner]) for owner in distinct}
        if not refined and (walls := self._inner_walls(owners, lines)):
            return _Grid(Rules(self.rules.across, self.rules.down + walls)).table(words, refined=True)
        widths: dict[int, float] = defaultdict(float)
        for owner, at in {(owner, at) for row in owners for at, owner in enumerate(row)}:
            widths[owner] += self.xs[at + 1] - self.xs[at]
        cells = {owner: cell_of(own, widths[owner]) for owner, own in lines.items()}
        ocr = any(word.ocr for word in words)
        rows = [
            Row("", unruled, ocr=ocr)
            for row in owners
            for unruled in _unruled_rows(row, lines) or [[cells[owner] for owner in row]]
        ]
        return Table(rows, self.box, self.xs)

    def _inner_walls(self, owners: list[list[int]], lines: dict[int, list[Line]]) -> list[Rule]:
        """A table may rule off only its groups of columns. A cell that spans groups is left whole."""
        walls = []
        for at in range(self.width):
            wide = [row[at] in row[max(0, at - 1) : at] + row[at + 1 : at + 2] for row in owners]
            for spans_groups, rows in groupby(range(self.height), wide.__getitem__):
                if not spans_groups:
                    walls += inner_walls([(self.ys[row], self.ys[row + 1], lines[owners[row][at]]) for row in rows])
        return walls

    def _owners(self) -> list[list[int]]:
        """For each position, a number that the positions of one cell share. Cells are always rectangles."""
        sides, floors = _walls(self.rules.down, self.ys), _walls(self.rules.across, self.xs)
        owners: list[list[int]] = []
        above: dict[tuple[int, int], int] = {}
        for row in range(self.height):
            walls = [0, *(at for at in range(1, self.width) if (self.xs[at], row) in sides), self.width]
            spans = {}
            for start, end in pairwise(walls):
                is_open = (start, end) in above and not any((self.ys[row], at) in floors for at in range(start, end))
                spans[start, end] = above[start, end] if is_open else row * self.width + start
            owners.append([owner for (start, end), owner in spans.items() for _ in range(start, end)])
            above = spans
        return owners


def _starts_lower(line: Line) -> bool:
    return line[0].text[0].islower()


def _unruled_rows(owners: list[int], lines: dict[int, list[Line]]) -> list[list[Cell]]:
    """Statements and invoices rule their columns but not each row: figures then stand in stacks of equal height."""
    filled = [lines[owner] for owner in dict.fromkeys(owners) if lines[owner]]
    stacks = [own for own in filled if len(own) > 1 and all(is_value(text_of(line)) for line in own)]
    if len(stacks) < (1 if len(filled) == 2 and len(filled[0]) == len(filled[1]) > 2 else 2):
        return []
    tallest = max(stacks, key=len)
    if len(filled[0]) < len(tallest):
        return []
    starts = [line[0].y - max(map(attrgetter("size"), line)) / 2 for line in tallest]
    parts: list[dict[int, list[Line]]] = [defaultdict(list) for _ in starts]
    for owner in dict.fromkeys(owners):
        places = [bisect_right(starts, line[0].y, 1) - 1 for line in lines[owner]]
        for at, (line, after) in enumerate(pairwise(lines[owner])):
            # A label that wraps may have its figures beside its last line.
            if at and places[at] == places[at - 1] and _starts_lower(after) and not _starts_lower(line):
                places[at] = places[at + 1]
        for place, line in zip(places, lines[owner], strict=True):
            parts[place][owner].append(line)
    return [[cells[owner] for owner in owners] for part in parts for cells in [{o: cell_of(part[o]) for o in owners}]]
