"""Weights in running prose. The score sheet says what the criteria are, and the weights follow them in order."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import takewhile

from decision_arena.case.mention import narrow
from decision_arena.case.rules.bounds import amounts
from decision_arena.case.rules.passages import Place
from decision_arena.case.rules.scores import Mark, bare
from decision_arena.case.rules.terms import terms
from decision_arena.case.rules.vocabulary import has, keys, pattern, without
from decision_arena.case.rules.weights import Criterion

Weights = list[tuple[int, Decimal]]
"""Each with its place in the sentence."""
_MOST_NAMES = 40


def criteria_marked(marks: Sequence[Mark]) -> list[str]:
    """The headings that tell one option's marks apart."""
    labels = {mark.label for mark in marks if mark.statement.place.block.cells}
    pieces = Counter(piece for label in labels for piece in {*map(str.strip, re.split(" ; | / ", label))})
    own = [piece for piece, count in pieces.items() if count < len(labels)]
    # A heading that spans the columns opens each of their names.
    nth_words = map(set, zip(*map(str.split, own), strict=False))
    spanning = " ".join(min(words) for words in takewhile(lambda words: len(words) == 1, nth_words))
    names = {" ".join(bare(piece.removeprefix(spanning)).split()) for piece in own}
    return sorted(n for n in names if len(n) > 1 and not has("score.aggregate", n) and not has("score.rater", n))


def weighted_in(places: Sequence[Place], names: Sequence[str]) -> list[Criterion]:
    for place in places if len(names) <= _MOST_NAMES else ():
        for at, sentence in enumerate(place.sentences):
            for weights, is_points in _weights(narrow(sentence)):
                named = named_in(sentence, names)
                if not named and (has("award.in_turn", sentence) or has("award.each", sentence)):
                    # "The three count 30%, 50% and 20% in turn" leaves their names to the sentences before.
                    named = [(-1, name) for _, name in named_in(" ".join(place.sentences[:at]), names)]
                shares = _spread(weights, [start for start, _ in named], narrow(sentence))
                if 1 < len(named) == len(shares) and round(sum(shares)) == 100:
                    citation = place.cite(sentence if named[0][0] >= 0 else None)
                    return [Criterion(n, w, is_points, citation) for (_, n), w in zip(named, shares, strict=True)]
    return []


def named_in(text: str, names: Sequence[str]) -> list[tuple[int, str]]:
    """In the order of their first mention, which may use only some of a name's words."""
    plain, found = narrow(text), []
    for name in names:
        own = terms(name).keys.difference(*(terms(other).keys for other in names if other != name))
        if (start := plain.lower().find(name.lower())) >= 0:
            found.append((start, name))
        elif own & terms(plain).keys and terms(name).share_in(terms(plain)) >= 0.5:
            ends = range(len(plain) + 1)
            found.append((bisect_left(ends, True, key=lambda end: bool(own & terms(plain[:end]).keys)) - 1, name))
    return sorted(found)


def _weights(text: str) -> Iterator[tuple[Weights, bool]]:
    """Each way in which a sentence may give them, and whether they are then points."""
    if ratio := re.search(r"(?<![\d:])[1-9]\d?(?: ?[:/] ?[1-9]\d?)+(?![\d:])", text):
        numbers = [Decimal(number) for number in re.findall(r"\d+", ratio[0])]
        if sum(numbers) in (10, 100):
            yield [(ratio.start(), number * 100 / sum(numbers)) for number in numbers], False
    found = [(a.mention.start, a.quantity) for a in amounts(text) if not a.comparator or "<" in a.comparator]
    scales = [scale.span() for scale in pattern("award.scale").finditer(text)]
    found = [(at, each) for at, each in found if not any(start <= at < end for start, end in scales)]
    worded = [
        (m.start(), Decimal(key.rpartition("_")[2])) for key in keys("shares") for m in pattern(key).finditer(text)
    ]
    shares = sorted({*worded, *((at, each.value) for at, each in found if each.unit == "%")})
    numbers_alone = [(at, each.value) for at, each in found if not each.unit and text[at].isdigit()]
    if shares:
        yield shares, False
        yield sorted([*shares, *numbers_alone]), False
    elif points := [(at, each.value) for at, each in found if each.unit == "point"]:
        yield sorted([*points, *numbers_alone]), True
    elif has("award.weight", text) and numbers_alone:
        yield [(at, value * (100 if value < 1 else 1)) for at, value in numbers_alone], False
    elif has("award.equal", text):
        yield [], False


def _spread(weights: Weights, starts: list[int], text: str) -> list[Decimal]:
    """A weight for "each" goes to all the names since the weight before it."""
    if not weights:
        return [Decimal(100) / len(starts)] * len(starts) if starts else []
    if len(weights) == len(starts) or not has("award.each", without("award.scale", text)):
        return [weight for _, weight in weights]
    edges = [-2, *(at for at, _ in weights)]
    return [w for (at, w), last in zip(weights, edges, strict=False) for start in starts if last < start < at]
