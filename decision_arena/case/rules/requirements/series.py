"""Conditions that are set out one after another with no list to show it: in paragraphs, sentences or one sentence."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, islice

from decision_arena.case.mention import narrow
from decision_arena.case.rules.papers.passages import is_lead, parts, split_ref
from decision_arena.case.rules.requirements.bounds import amounts
from decision_arena.case.rules.requirements.wordings import Wording, labelled
from decision_arena.case.rules.requirements.zones import zone_of
from decision_arena.case.rules.vocabulary import find, has, keys, pattern

_ITEMS = r"[；;。]|, (?:and )?(?:who|that) |[，,](?=[二三四五六][是要须]|[其第][二三四五六][，,])"
_COUNTS = ("two 两 二 2", "three 三 3", "four 四 4", "five 五 5", "six 六 6", "seven 七 7", "eight 八 8")
_Series = list[tuple[Wording, str]]


def counts_in(text: str) -> set[int]:
    words = [found[0].lower() if found[0].isascii() else found[0][0] for found in pattern("item.count").finditer(text)]
    return {at + 2 for at, names in enumerate(_COUNTS) for word in words if word in names.split()}


def binds(text: str) -> bool:
    return (has("force.consequence", text) or has("zone.binding", text)) and not has("force.denied", text)


def is_definite(text: str) -> bool:
    """It holds a limit, or names something to be held."""
    is_held = any(has(key, text) for key in ("judge.credential", "item.held", *keys("ladders")))
    return is_held or any(amount.comparator for amount in amounts(text))


def is_beside_the_point(text: str) -> bool:
    """A wish, a mark, or the buyer's own procedure."""
    others: tuple[str, ...] = ("force.soft", "force.earns", "force.checking", "force.buyer", "caveat.excuses")
    others += ("award.verb",) * (not any(amount.comparator for amount in amounts(text)))
    return any(has(key, text) for key in others) or (has("force.procedure", text) and not has("force.of_option", text))


def with_series(said: Sequence[Wording], *, is_tender: bool) -> Iterator[Wording]:
    """Each member of a series that is called required becomes an item."""
    series = [member for wording in said for member in _in_one_sentence(wording, is_tender)]
    if not is_tender:
        series += _unlisted([list(each) for _, each in groupby(said, key=lambda w: w.place.headings)], series)
    members: dict[Wording, list[Wording]] = {}
    for wording, text in series:
        members.setdefault(wording, []).append(_as_item(wording, text))
    return (each for wording in said for each in members.get(wording, [wording]))


def _unlisted(sections: Sequence[list[Wording]], known: _Series) -> _Series:
    """Under a heading for gates; elsewhere, only the one series that demands more than any list does."""
    found: _Series = []
    rivals: list[_Series] = []
    most, taken = _demands(known), {wording for wording, _ in known}
    for section in sections:
        zone = zone_of(section[-1].place)
        items = [(w, w.text) for w in section if w.is_first and (w.ref or w.marks) and not w.place.is_heading]
        is_free = len(items) < 2 and taken.isdisjoint(section) and zone in ("", "gate", "qualification")
        best = max(_candidates(section), key=_demands, default=[]) if is_free else []
        most = max(most, _demands([(w, w.text) for w in section] if zone == "gate" else items))
        found, rivals = (found + best, rivals) if zone == "gate" else (found, [*rivals, best])
    best = max(rivals, key=_demands, default=[])
    return found or (best if _demands(best) > most else [])


def _as_item(wording: Wording, text: str) -> Wording:
    label = wording.label if text == wording.text and not has("item.ordinal", wording.whole) else ""
    text = split_ref(_unnumbered(text))[1]
    label, text = labelled(text) if not label and has("item.ordinal", wording.text) else (label, text)
    return replace(wording, text=text, label=label, is_first=True, is_enumerated=True)


def _unnumbered(text: str) -> str:
    found = find("item.ordinal", text) or find("item.joint", text)
    return text[found.end() :].strip() if found else text


def _in_one_sentence(wording: Wording, is_tender: bool) -> _Series:
    if wording.place.block.cells:
        return []
    text = split_ref(wording.quote)[1]
    opening = find("clause.enumerates", text) or _announcement(text, is_tender)
    if opening:
        rest, counts = text[opening.end() :], counts_in(opening[0])
        items = next((each for each in _splits(rest) if len(each) in counts), _items(rest))
    elif not is_tender and (only := find("clause.only_if", text)) and not has("zone.whole_list", text):
        then = find("clause.only_then", text)
        items = next(_splits(text[only.end() : then.start() if then else None]), [])
        items = items if any(map(is_definite, items)) and not any(map(is_beside_the_point, items)) else []
    else:
        items = []
    items = [item for item in items if not has("item.counted", item) or is_definite(item)]
    return [(wording, item) for item in items if split_ref(_unnumbered(item))[1]]


def _items(text: str) -> list[str]:
    """Between numbers or semicolons; with none, between commas where every part is a condition."""
    items, short = _numbered(text) or parts(text, _ITEMS), parts(text)
    return short if len(items) == 1 and all(map(is_definite, short)) else items


def _numbered(text: str) -> list[str]:
    starts = [found.start() for found in re.finditer(r"(?<![\w)])\((?:[1-8a-h一二三四五六]|i+)\)", narrow(text))]
    items = [text[start:end] for start, end in zip(starts, [*starts[1:], len(text)], strict=False)]
    is_list = len(items) > 1 and not text[: starts[0]].strip(" :：")
    return [re.sub(r"[，；;、,]? ?(?:\band )?$", "", item) for item in items] if is_list else []


def _splits(text: str) -> Iterator[list[str]]:
    """The ways to divide a sentence, coarsest first. What qualifies a part stays with it."""
    is_english = len(text.encode()) < 2 * len(text)
    last = r"|(?<!,) and (?![^,]*,)" if is_english and "," in text and ", and " not in text else ""
    commas = rf"，|,(?!\d{{3}}){last}"
    if len(listed := _numbered(text) or parts(text, _ITEMS)) > 1:
        return iter([listed])
    found = (_joined(text, way) for way in (commas, f"{commas}|、| and "))
    return (items for items in found if len(items) > 1)


def _joined(text: str, separators: str) -> list[str]:
    found: list[str] = []
    for part in parts(text, separators):
        is_short = len(part.split()) < 3 if part.isascii() else len(part) < 4
        if found and (
            is_short or has("item.preamble", found[-1]) or has("clause.aside", part) or has("clause.stands_in", part)
        ):
            start = text.index(found[-1])
            found[-1] = text[start : text.index(part, start + len(found[-1])) + len(part)]
        else:
            found.append(part)
    return found


def _announcement(sentence: str, is_tender: bool) -> re.Match[str] | None:
    """The words before a colon that call the several items after it required."""
    found = re.match(r"[^:：]{2,80}[:：]", narrow(sentence))
    if not found:
        return None
    rest, lead = sentence[found.end() :], found[0]
    is_counted = any(len(items) in counts_in(lead) for items in _splits(rest))
    if not is_counted and len(_items(rest)) < 2:
        return None
    is_required = has("zone.gate", lead) or (has("clause.several", lead) and has("force.modal", lead))
    is_asked = has("zone.asked", lead) and (is_counted or (not is_tender and bool(_numbered(rest))))
    is_required = is_required or is_asked or (is_counted and not is_tender and _announces(lead) and is_definite(rest))
    is_other = any(has(key, lead) for key in ("force.soft", "zone.failures", "zone.preferred", "force.paperwork"))
    return found if is_required and not is_other else None


def _announces(text: str) -> bool:
    is_firm = binds(text) or any(has(key, text) for key in ("zone.gate", "force.modal", "item.counted"))
    return is_firm and not any(has(key, text) for key in ("force.soft", "force.earns", "zone.failures"))


def _candidates(section: Sequence[Wording]) -> Iterator[_Series]:
    """As many paragraphs, sentences or parts as a sentence beside them counts; or those that count themselves."""
    section = [wording for wording in section if not wording.place.block.cells]
    body = [wording for wording in section if not wording.place.is_heading]
    found = [[(w, w.text) for w in body if has("item.ordinal", w.quote)]]
    found += [[(w, text) for text in _items(w.quote)] for w in body if has("item.ordinal", w.quote)]
    if len(alone := [w for w in body if is_definite(w.text)]) == 1 and zone_of(alone[0].place) == "gate":
        joined = (items for items in _splits(alone[0].text) if len(items) > 2 and has("item.last", alone[0].text))
        found += [[(alone[0], text) for text in items] for items in islice(joined, 1)]
    for at, wording in enumerate(section):
        for count in counts_in(wording.text) if _announces(wording.whole) else ():
            before = [w for w in section[:at] if not w.place.is_heading and not is_lead(w.text)]
            for side, near in ((section[at + 1 :], slice(count)), (before, slice(-count, None))):
                firsts = [w for w in side if w.is_first and w.place is not wording.place]
                ways = [[(w, w.text) for w in each[near]] for each in (firsts, side)]
                nearest = side[:1] if near.stop else side[-1:]
                ways += [[(w, text) for text in items] for w in nearest for items in _splits(w.text)]
                found += [way for way in ways if len(way) == count]
    for series in (each for each in found if len(each) > 1 and _demands(each)):
        if not any(is_beside_the_point(w.text) or has("zone.whole_list", w.text) for w, _ in series):
            yield series


def _demands(series: _Series) -> int:
    return sum(is_definite(text) or has("force.strong", text) for _, text in series)
