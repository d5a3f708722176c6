"""Struck-through text, as in a printout of tracked changes. Left in, `15` struck and `30` inserted read as 1530."""

from bisect import bisect_left, bisect_right
from dataclasses import replace
from itertools import groupby
from operator import attrgetter

from decision_arena.documents.pdf.geometry import Rule, Word
from decision_arena.documents.pdf.glyphs import Glyphs


def without_struck(words: list[Word], across: list[Rule], glyphs: Glyphs) -> tuple[list[Word], str]:
    """The words that stand, and the text that is struck."""
    downwards = sorted(words, key=attrgetter("y")) if across else []
    heights = [word.y for word in downwards]
    struck: dict[Word, set[int]] = {}
    for rule in across:
        crossed = [
            word
            for word in downwards[bisect_left(heights, rule.at - 5) : bisect_right(heights, rule.at + 5)]
            if word.left < rule.end and word.right > rule.start and -0.15 < (rule.at - word.y) / word.size < 0.22
        ]
        for word, at in _characters_under(rule, crossed, glyphs) if crossed else []:
            struck.setdefault(word, set()).add(at)
    if not struck:
        return words, ""
    parts = [part for word in words for part in _parts(word, struck.get(word, set()), glyphs)]
    return [word for word, gone in parts if not gone], "".join(" " * w.spaced + w.text for w, gone in parts if gone)


def _characters_under(rule: Rule, crossed: list[Word], glyphs: Glyphs) -> list[tuple[Word, int]]:
    """None unless the line starts and ends with them: a border or a chart's axis may run through text too."""
    under = [
        (word, at)
        for word in crossed
        for at in range(word.order, min(word.order + len(word.text), len(glyphs.lefts)))
        if rule.start < (glyphs.lefts[at] + glyphs.rights[at]) / 2 < rule.end
    ]
    if not under:
        return []
    lefts, rights = ([side[at] for _, at in under] for side in (glyphs.lefts, glyphs.rights))
    fits = max(min(lefts) - rule.start, rule.end - max(rights)) < 0.7 * crossed[0].size
    return under if fits and sum(rights) - sum(lefts) > 0.5 * (rule.end - rule.start) else []


def _parts(word: Word, struck: set[int], glyphs: Glyphs) -> list[tuple[Word, bool]]:
    if not struck:
        return [(word, False)]
    parts = []
    for gone, run in groupby(range(word.order, word.order + len(word.text)), struck.__contains__):
        places = list(run)
        first, last = places[0], places[-1]
        text = word.text[first - word.order : last + 1 - word.order]
        parts.append((replace(word, text=text, left=glyphs.lefts[first], right=glyphs.rights[last], order=first), gone))
    return parts
