"""Bullets and tick boxes that a browser or a form draws as shapes, where other programs write them as characters."""

from dataclasses import replace

from decision_arena.documents.pdf.drawings import Drawings, Shape
from decision_arena.documents.pdf.geometry import Box, Rule, Rules, Word

_MOST_SIGNS = 100
_MOST_SHAPES = 400


def drawn_signs(words: list[Word], drawings: Drawings) -> list[Word]:
    boxes = _tick_boxes(words, drawings.shapes) if len(drawings.shapes) <= _MOST_SHAPES else []
    dots = [dot for dot in drawings.dots[:_MOST_SIGNS] if not any(box.box.holds(dot.left, dot.top) for box in boxes)]
    return boxes + [word for dot in dots for word in _bullet(words, dot)]


def without_frames(rules: Rules, signs: list[Word]) -> Rules:
    """A tick box that touches a table's line would otherwise add its sides to the grid."""
    boxes = [
        Box(sign.left - 2, sign.y - sign.size, sign.right + 2, sign.y + sign.size) for sign in signs if sign.text != "•"
    ]

    def is_side(rule: Rule, box: Box) -> bool:
        return (
            box.holds(rule.at, rule.start)
            and box.holds(rule.at, rule.end)
            and rule.end - rule.start < box.right - box.left
        )

    return replace(rules, down=[rule for rule in rules.down if not any(is_side(rule, box) for box in boxes)])


def _bullet(words: list[Word], dot: Box) -> list[Word]:
    beside = [word for word in words if abs(word.y - dot.bottom) < 0.6 * word.size]
    starts = [word for word in beside if 0 < word.left - dot.right < 1.5 * word.size]
    if not starts or any(0 < dot.left - word.right < word.size for word in beside):
        return []
    first = min(starts, key=lambda word: word.left)
    return [Word("•", dot.left, first.left - first.size / 2, first.y, first.size, first.order)]


def _tick_boxes(words: list[Word], shapes: list[Shape]) -> list[Word]:
    """An icon is a mark in a frame too, so boxes count only on a page where one of that size is empty."""
    frames: list[Box] = []
    for shape in shapes:
        if shape.is_frame and not any(_encloses(frame, shape.box) for frame in frames):
            frames.append(shape.box)
    states = {frame: _is_ticked(frame, shapes) for frame in frames}
    empty = [frame.right - frame.left for frame, ticked in states.items() if ticked is False]
    signs = []
    for frame, ticked in states.items():
        y = (frame.top + frame.bottom) / 2
        beside = [word for word in words if abs(word.y - y) < 0.5 * word.size]
        labels = [word for word in beside if -1 < max(word.left - frame.right, frame.left - word.right) < 2 * word.size]
        written_in = any(word.left < frame.right - 2 and word.right > frame.left + 2 for word in beside)
        known_size = any(abs(frame.right - frame.left - width) < 2 for width in empty)
        if ticked is not None and labels and known_size and not written_in:
            label = labels[-1]
            signs.append(Word("☑" if ticked else "☐", frame.left, frame.right, label.y, label.size, label.order, True))
    return signs


def _is_ticked(frame: Box, shapes: list[Shape]) -> bool | None:
    """None for a plain patch of colour, as in the legend of a chart."""
    inside = [shape for shape in shapes if _encloses(frame, shape.box)]
    if any(not shape.is_frame or shape.box.area < 0.5 * frame.area for shape in inside):
        return True
    return False if any(shape.stroked for shape in inside) and not any(shape.dark for shape in inside) else None


def _encloses(frame: Box, box: Box) -> bool:
    return min(box.left - frame.left, box.top - frame.top, frame.right - box.right, frame.bottom - box.bottom) > -2.5
