"""Weights in running prose. The score sheet says what the criteria are, and the weights follow them in order."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from itertools import islice, takewhile

from decision_arena.case.mention import narrow
from decision_arena.case.rules.bounds import amounts
from decision_arena.case.rules.passages import Place, parts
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
    own = [piece for piece, count in pieces.items() if count < len(labels) or count == 1]
    # A heading that spans the columns opens each of their names.
    own = [piece for piece in own if piece]
    nth_words = map(set, zip(*map(str.split, own), strict=False) if own[1:] else ())
    spanning = " ".join(min(words) for words in takewhile(lambda words: len(words) == 1, nth_words))
    names = {" ".join(bare(piece.removeprefix(spanning)).split()) for piece in own}
    return sorted(n for n in names if len(n) > 1 and not has("score.aggregate", n) and not has("score.rater", n))


def weighted_in(places: Sequence[Place], names: Sequence[str]) -> list[Criterion]:
    for place in places if len(names) <= _MOST_NAMES else ():
        for at, sentence in enumerate(place.sentences):
            for weights, is_points in () if has("award.refers_back", sentence) else _weights(narrow(sentence)):
                named = named_in(sentence, names)
                if not named and (has("award.in_turn", sentence) or has("award.each", sentence)):
                    # "The three count 30%, 50% and 20% in turn" leaves their names to the sentences before.
                    named = [(-1, name) for _, name in named_in(" ".join(place.sentences[:at]), names)]
                shares = _spread(weights, [start for start, _ in named], narrow(sentence))
                if 1 < len(named) == len(shares) and round(sum(shares)) == 100:
                    citation = place.cite(sentence if named[0][0] >= 0 else None)
                    return [Criterion(n, w, is_points, citation) for (_, n), w in zip(named, shares, strict=True)]
    return _one_by_one(places, names) if len(names) <= _MOST_NAMES else []


def _one_by_one(places: Sequence[Place], names: Sequence[str]) -> list[Criterion]:
    """Each criterion's weight may have a sentence to itself, and that of price may stand only in its formula."""
    found: dict[str, Criterion] = {}
    for place in places:
        for sentence in place.sentences:
            for piece in parts(sentence, r"[，；;。、]|,(?!\d)| and |(?<=[_%分])[和与及]"):
                given = [(w[0][1], points) for w, points in _weights(narrow(piece)) if len(w) == 1]
                factor = re.search(r"(?<![\d.])([1-9]\d) ?[×*x]|[×*x] ?([1-9]\d)(?![\d.%])", narrow(piece))
                given += [(Decimal(factor[1] or factor[2]), True)] if factor and has("price.word", piece) else []
                if given and not has("award.refers_back", sentence) and len(named := named_in(piece, names)) == 1:
                    found.setdefault(named[0][1], Criterion(named[0][1], *given[0], place.cite(sentence)))
    return _if_whole(list(found.values()))


def weighted_above(sheets: Iterable[Sequence[Mark]]) -> list[Criterion]:
    """Weights in the score sheet's own headings: "Interview (40%)"."""
    found = []
    for mark in max(sheets, key=len, default=[]):
        if weight := re.search(r"\([^()\d]*(\d\d?) ?%\)", narrow(mark.label)):
            name = " ".join(bare(mark.label).strip(" ;").split())
            found.append(Criterion(name, Decimal(weight[1]), False, mark.statement.citation))
    return _if_whole(found)


def _if_whole(criteria: list[Criterion]) -> list[Criterion]:
    return criteria if len(criteria) > 1 and sum(each.weight for each in criteria) == 100 else []


def price_name(places: Sequence[Place]) -> list[str]:
    """The word that the rules give the marks for price, which are worked out and so not on the sheet."""
    found = (word[0] for place in places for word in pattern("award.price_name").finditer(narrow(place.block.text)))
    return [word.lower() for word in islice(found, 1)]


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
