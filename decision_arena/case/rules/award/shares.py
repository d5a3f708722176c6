"""Weights in running prose. The score sheet says what the criteria are, and each weight goes to the name beside it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import groupby, islice, product

from decision_arena.case.mention import narrow
from decision_arena.case.rules.award.headings import Headings, Named
from decision_arena.case.rules.award.proportions import DIGITS, Weight, weights_in
from decision_arena.case.rules.award.scores import Mark, bare
from decision_arena.case.rules.award.weights import Criterion, in_force, trimmed
from decision_arena.case.rules.papers.passages import Place, split_ref
from decision_arena.case.rules.requirements.bounds import amounts
from decision_arena.case.rules.terms import terms
from decision_arena.case.rules.vocabulary import find, has, pattern, without

_BREAK = re.compile(r"[，；;。、+|]|,(?!\d{3})| (?:and|plus|while|with) |[和与及]|加上")
_LOOK_BACK = 8
_MOST_READINGS = 256


@dataclass(frozen=True)
class _Given:
    criterion: Criterion
    place: Place
    sentence: str
    is_named: bool
    """The name is one of the sheet's."""


def weighted_in(places: Sequence[Place], headings: Headings) -> list[Criterion]:
    """The weights of one sentence that make up a whole; else those of one block; else those of all the blocks."""
    given = list(_given(places, headings))
    windows = [
        *(list(own) for _, own in groupby(given, lambda each: (each.place, each.sentence))),
        *(list(own) for _, own in groupby(given, lambda each: each.place)),
        [each for each in given if has("award.scoring", each.sentence) or has("award.weighing", each.sentence)],
        given,
    ]
    return next(filter(None, map(_whole, windows)), [])


def weighted_in_turn(places: Sequence[Place], headings: Headings) -> list[Criterion]:
    """Whatever the words between: each criterion is brought in, and then has its weight, before the next comes."""
    found: dict[str, Criterion] = {}
    for place in places:
        current = _names(headings.within(place.heading), exact=True)
        for sentence in place.sentences:
            text = narrow(in_force(split_ref(sentence)[1]))
            named, last = headings.within(text), 0
            for weight in (weight for weight in weights_in(text) if weight.value > 0):
                current = _brought_in([each for each in named if last <= each.start < weight.start]) or current
                end = cut.start() if (cut := _BREAK.search(text, weight.end)) else len(text)
                if any(weight.end <= each.start < end and each.name not in current for each in named):
                    return []
                if len(current) == 1:
                    given = Criterion(current[0], weight.value, weight.is_points, place.cite(sentence))
                    if found.setdefault(given.name, given).weight != given.weight:
                        return []
                current, last = [], weight.end
            if not last:
                current = _names(named, exact=True) or current or _names(named)
    return _filled(list(found.values()))


def _brought_in(named: list[Named]) -> list[str]:
    return _names(named, exact=True) or _names(named)


def are_disputed(places: Sequence[Place], headings: Headings) -> bool:
    """Two sentences share out the whole in two ways, as they may for two posts or lots."""
    wholes = (_whole(list(own)) for _, own in groupby(_given(places, headings), lambda e: (e.place, e.sentence)))
    ways = {frozenset((each.name, each.weight) for each in whole) for whole in wholes if whole}
    return len({frozenset(name for name, _ in way) for way in ways}) < len(ways)


def _whole(window: list[_Given]) -> list[Criterion]:
    """A weight with no name of the sheet's counts only if the named ones fall short by just that much."""
    values: dict[str, dict[Decimal, Criterion]] = {}
    for each in (each for each in window if each.is_named):
        values.setdefault(each.criterion.name, {}).setdefault(each.criterion.weight, each.criterion)
    others = [each.criterion for each in window if not each.is_named]
    readings = [list(own) for own in islice(product(*(v.values() for v in values.values())), _MOST_READINGS) if own]
    for extra in ([], others) if len(others) == 1 else ([],):
        whole = [found for own in readings if (found := _filled([*own, *extra]))]
        if len(whole) == 1:
            return whole[0]
    return []


def _filled(criteria: list[Criterion]) -> list[Criterion]:
    """A weight of nought stands for "the rest", or for an equal part of it."""
    left = 100 - sum((each.weight for each in criteria), Decimal(0))
    rest = [each for each in criteria if not each.weight]
    if rest and 0 < left < 100 and (len(rest) == 1 or has("award.shared", rest[0].citation.quote)):
        left /= len(rest)
        is_points = any(each.is_points for each in criteria)
        return [each if each.weight else replace(each, weight=left, is_points=is_points) for each in criteria]
    return criteria if len(criteria) > 1 and not rest and abs(left) < Decimal("0.01") else []


def _given(places: Sequence[Place], headings: Headings) -> Iterator[_Given]:
    earlier: list[str] = []
    for place in places:
        for sentence in place.sentences:
            text = _spelt_out(narrow(in_force(split_ref(sentence)[1])), headings, earlier[-1:])
            text = _at_the_sheets_level(_counted_off(text, headings, earlier), headings)
            weights = [] if has("award.refers_back", text) else weights_in(text)
            for name, weight, is_named in _paired(text, weights, headings, earlier[-_LOOK_BACK:]) if weights else ():
                criterion = Criterion(name, weight.value, weight.is_points, place.cite(sentence))
                yield _Given(criterion, place, sentence, is_named)
            earlier.append(text)


def _at_the_sheets_level(text: str, headings: Headings) -> str:
    """Of "quality carries 60 marks: 40 for this and 20 for that", the whole or the parts, whichever are marked."""
    figures = list(re.finditer(r"\d+(?:\.\d+)?", text))
    whole, *pieces = [Decimal(figure[0]) for figure in figures] or [Decimal(0)]
    cut = re.compile(r"[:(,，]|其中| [-–—] | of which").search(text, figures[0].end()) if pieces[1:] else None
    if not cut or cut.end() > figures[1].start() or sum(pieces) != whole or not 10 < whole < 100:
        return text
    opening, rest = text[: cut.start()], text[cut.end() :]
    are_marked = len(_names(headings.within(rest), exact=True)) == len(pieces)
    # After a comma, "A 50, B 30 and C 20" is a plain list.
    if cut[0] in ",，" and (headings.within(opening) or not are_marked) and not has("award.made_up", rest):
        return text
    if not are_marked or _names(headings.within(opening), exact=True):
        return opening
    return f"{opening.replace(figures[0][0], ' ')};{rest.replace(')', ' ')}"


def _counted_off(text: str, headings: Headings, earlier: list[str]) -> str:
    """With names for "the first", "the second" and "the last", or for "the other two"."""
    if others := find("award.others", text):
        named = _names(headings.within(text[: others.start()]))
        rest = [name for name in _listed(headings, earlier[-_LOOK_BACK:]) or headings.names if name not in named]
        if named and [len(rest)] == _figures(others[0].replace("两", "二"))[:1]:
            return f"{text[: others.start()]}{'/'.join(rest)}{text[others.end() :]}"
    ordinals = pattern("award.ordinal").findall(text)
    names = _listed(headings, earlier[-2:], len(ordinals)) if ordinals[1:] and not headings.within(text) else []
    is_in_order = names and has("award.first", ordinals[0]) and len(set(ordinals)) == len(ordinals)
    return pattern("award.ordinal").sub(lambda found: names[ordinals.index(found[0])], text) if is_in_order else text


def _spelt_out(text: str, headings: Headings, earlier: list[str]) -> str:
    """With names for "the former" and "the latter", where just two go before them."""
    if not (first := find("award.refers_back", text)):
        return text
    names = _names(headings.within(text[: first.start()])) or _names(headings.within(" ".join(earlier)))
    if len(names) != 2:
        return text
    rest = pattern("award.latter").sub(lambda _: names[1], text[first.start() :])
    return pattern("award.former").sub(lambda _: names[0], rest)


def multiplied_in(places: Sequence[Place], headings: Headings) -> list[Criterion]:
    """Weights that add up to no whole: "the test counts double", "demonstration (weight 3), interview (weight 2)"."""
    for place in (place for place in places if has("award.multiple", place.block.text)):
        text = without("award.scale", place.block.text)
        named = [each for each in headings.within(text) if each.name != headings.price]
        factors: dict[str, Decimal] = {}
        for multiple in pattern("award.multiple").finditer(text):
            before = [each for each in named if each.end <= multiple.start()]
            value = Decimal(2) if has("award.double", multiple[0]) else max(_figures(multiple[0]), default=Decimal(0))
            if not before or not value or factors.setdefault(before[-1].name, value) != value:
                return []
        names = _names(named)
        if len(names) > 1 and (len(factors) == len(names) or has("award.double", text)):
            total = sum(factors.get(name, Decimal(1)) for name in names)
            return [Criterion(n, factors.get(n, Decimal(1)) * 100 / total, False, place.cite()) for n in names]
    return []


def _figures(text: str) -> list[Decimal]:
    spelt = [Decimal(DIGITS.index(each) + 1) for each in text if each in DIGITS]
    return spelt or [amount.quantity.value for amount in amounts(text)]


def _paired(
    text: str, weights: list[Weight], headings: Headings, earlier: list[str]
) -> Iterator[tuple[str, Weight, bool]]:
    named = headings.within(text)
    masked = list(text)
    for each in named:
        masked[each.start : each.end] = "_" * (each.end - each.start)
    cuts = [0, *(cut.start() for cut in _BREAK.finditer("".join(masked))), len(text)]
    last = 0
    for run in _runs(text, weights):
        first, since = run[0], [each for each in named if last <= each.start < run[0].start]
        last = run[-1].end
        if len(run) > 1:
            names = _in_turn(len(run), since, [each for each in named if each.start >= last], headings, earlier)
            yield from ((name, weight, True) for name, weight in zip(names, run, strict=False))
            continue
        start, end = max(c for c in cuts if c <= first.start), min(c for c in cuts if c >= first.end)
        here = [each for each in named if start <= each.start < end]
        beside = [weight for weight in weights if start <= weight.start < end]
        is_repeated = len(_names(here)) == 1 and {weight.value for weight in beside} == {first.value}
        beside = [first] if is_repeated else beside
        is_shared = has("award.shared", text[start:end])
        if first.value < 0 or is_shared or has("award.each", without("award.scale", text[start:end])):
            after = [each for each in named if each.start >= last and first is weights[-1]]
            names = _names(since) if len(_names(since)) > 1 else _names(after if len(_names(after)) > 1 else here)
            names = names or _listed(headings, earlier)
            weight = replace(first, value=Decimal(100) / len(names)) if names and first.value < 0 else first
            if is_shared and names and first.value >= 0:
                weight = replace(first, value=first.value / len(names))
            yield from ((name, weight, True) for name in names)
        elif len(names := _names(here)) == len(beside) or len(names := _names(here, exact=True)) == len(beside):
            yield names[beside.index(first)], first, True
        elif since or has("award.scoring", text) or has("award.weighing", text) or len(weights) > 1:
            own = trimmed(without("award.of_total", f"{text[start : first.start]} {text[first.end : end]}"))
            # "The interview, which the panel marks, carries 60%", or "It carries 60%".
            subject = _names(since) or _names(headings.within(earlier[-1]) if earlier and not named else [])
            if len(subject) == 1 and not here and not terms(without("award.pronoun", bare(own))).atoms:
                yield subject[0], first, True
            elif first.value and terms(own).atoms and not re.search(r"\d", own):
                yield own.strip("，,;；、。 "), first, False


def _names(named: Iterable[Named], *, exact: bool = False) -> list[str]:
    return list(dict.fromkeys(each.name for each in named if each.is_exact or not exact))


def _listed(headings: Headings, earlier: list[str], count: int = 0) -> list[str]:
    """The names in the nearest sentence that lists them, or else in the lines that lead up to this one."""
    for text in (*reversed(earlier), " ; ".join(earlier)):
        named = [each for each in headings.within(text) if each.name != headings.price or count]
        for names in (_names(named), _names(named, exact=True), [n for n in _names(named) if n != headings.price]):
            if len(names) == count or (not count and len(names) > 1):
                return names
    return []


def _in_turn(count: int, before: list[Named], after: list[Named], headings: Headings, earlier: list[str]) -> list[str]:
    for named in (before, after):
        for exact in (False, True):
            if len(names := _names(named, exact=exact)) == count:
                # Named twice and in two orders, they could follow either.
                return names if names == _names(reversed(named), exact=exact)[::-1] else []
    return [] if len(_names(before)) > 1 else _listed(headings, earlier, count)


def _runs(text: str, weights: list[Weight]) -> list[list[Weight]]:
    """Weights with no words between them, as in "40%, 30% and 30%", follow a list of names."""
    runs: list[list[Weight]] = []
    for weight in weights:
        if runs and re.fullmatch(r"(?:[\s,，、/:∶和与及]|and|to)*", text[runs[-1][-1].end : weight.start]):
            runs[-1].append(weight)
        else:
            runs.append([weight])
    return runs


def weighted_above(sheets: Iterable[Sequence[Mark]]) -> list[Criterion]:
    """Weights in the score sheet's own headings: "Interview (40%)"."""
    found = []
    for mark in max(sheets, key=len, default=[]):
        if weight := re.search(r"(?<![\d.])([1-9]\d?) ?%", narrow(mark.label)):
            name = " ".join(without("award.filler", bare(mark.label).replace(weight[0], " ")).strip(" ;,×").split())
            found.append(Criterion(name, Decimal(weight[1]), False, mark.statement.citation))
    return _filled(found)
