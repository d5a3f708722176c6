"""The criteria as the score sheet names them, and where the rules mention each."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile

from decision_arena.case.mention import narrow
from decision_arena.case.rules.award.scores import Mark, bare
from decision_arena.case.rules.award.weights import trimmed
from decision_arena.case.rules.terms import terms
from decision_arena.case.rules.vocabulary import has, is_only, pattern, without

_MOST_NAMES = 40


@dataclass(frozen=True)
class Named:
    start: int
    end: int
    name: str
    is_exact: bool = True


def criteria_marked(marks: Sequence[Mark], rules: str) -> list[str]:
    """The headings that tell one option's marks apart. An assessor's is none, unless the rules name a test so."""
    labels = {mark.label for mark in marks if mark.statement.place.block.cells}
    labels = labels or {trimmed(bare(mark.label)) for mark in marks}
    # One table to a criterion, each under its name.
    sections = {
        m.statement.place.heading for m in marks if m.statement.place.block.cells and not bare(m.label).strip(" ;")
    }
    labels |= sections if len(sections) > 1 else set()
    pieces = Counter(piece for label in labels for piece in {*map(str.strip, re.split(" ; | / ", label))})
    own = [piece for piece, count in pieces.items() if piece and (count < len(labels) or count == 1)]
    # A heading that spans the columns opens each of their names.
    nth_words = map(set, zip(*map(str.split, own), strict=False) if own[1:] else ())
    spanning = " ".join(min(words) for words in takewhile(lambda words: len(words) == 1, nth_words))
    names = {" ".join(_plain(piece.removeprefix(spanning)).split()) for piece in own}
    return sorted(
        name
        for name in names
        if len(name) > 1 and re.search(r"[^\W\d]", name) and not is_summary(name)
        if not has("score.rater", name) or (name.lower() in rules and not is_only("score.rater", name))
    )


def _plain(heading: str) -> str:
    """Without the scale and the weight that a heading may carry."""
    return re.sub(r"(?:weight(?:ing)?|权重|占)? ?[\d.]+ ?%|/ ?\d+", " ", without("award.scale", bare(heading))).strip(
        " ,，"
    )


def is_summary(name: str) -> bool:
    """ "Overall" sums up the other marks, whereas "Overall design" is one of them."""
    rest = without("score.anyones", without("score.total", without("score.aggregate", bare(name))))
    return (has("score.aggregate", name) or has("score.total", name)) and not terms(rest).atoms


class Headings:
    def __init__(self, names: Sequence[str], price: str = "") -> None:
        """`price` names the marks for price, where they are worked out and so not on the sheet."""
        self.names = sorted(names, key=len, reverse=True) if len(names) <= _MOST_NAMES else []
        self.price = price
        held = Counter(key for name in self.names for key in terms(name).keys)
        self._own = {name: {key for key in terms(name).keys if held[key] == 1} for name in self.names}
        # "Interview length" is no mark for the interview.
        self._own |= {name: set() for name in self.names if has("score.measured", name)}

    def within(self, text: str) -> list[Named]:
        """In order. A name counts in full, or by a word that no other name has."""
        plain, found = narrow(text), []
        for name in self.names:
            for match in re.finditer(rf"(?<![a-z]){re.escape(name)}(?:s?(?![a-z]))", plain, re.I):
                found.append(Named(*match.span(), name))
                plain = f"{plain[: match.start()]}{'|' * len(match[0])}{plain[match.end() :]}"
        plain = without("award.of_total", plain)
        for piece in re.finditer(r"[^，,；;。、:()|\d]+", plain):
            found += self._in_part(piece[0], piece.start())
        if self.price:
            found += [Named(*m.span(), self.price, False) for m in pattern("award.price_name").finditer(plain)]
        return sorted(found, key=lambda each: each.start)

    def _in_part(self, piece: str, offset: int) -> list[Named]:
        def holds(name: str, part: str) -> bool:
            return bool(self._own[name] & terms(part).keys)

        ends = range(len(piece) + 1)
        found = {
            name: offset + bisect_left(ends, True, key=lambda end: holds(name, piece[:end]))
            for name in self.names
            if holds(name, piece)
        }
        return [Named(end - 1, end, name, False) for name, end in found.items()]
