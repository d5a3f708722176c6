"""Options that nothing calls options: a few names side by side that are no words of the requirements."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from decision_arena.case.rules.options.rolls import is_name
from decision_arena.case.rules.papers.passages import Place, split_ref
from decision_arena.case.rules.papers.sources import Source
from decision_arena.case.rules.requirements.bounds import amounts
from decision_arena.case.rules.requirements.wordings import labelled
from decision_arena.case.rules.requirements.zones import zone_named, zone_of
from decision_arena.case.rules.terms import Terms, terms
from decision_arena.case.rules.vocabulary import has, pattern, without

_MOST = 8
_LONGEST_NAME = 40
"""In bytes, so that it suits both scripts."""


@dataclass(frozen=True)
class _Peer:
    name: str
    place: Place
    said: str = ""
    """Its column, row or section."""


def peers(sources: Sequence[Source]) -> list[tuple[str, Place]]:
    """The group whose names recur in most other documents, and that each answer the requirements."""
    ruling = [p for s in sources for p in s.places if zone_of(p) in ("gate", "award") and not p.is_heading]
    asked = terms(" ; ".join(place.block.text for place in ruling))
    texts = {source.document.file: " ".join(p.block.text for p in source.places) for source in sources}
    best: tuple[int, list[_Peer]] = (0, [])
    for group in (group for source in sources for group in _groups(source) if 1 < len(group) <= _MOST):
        named = [peer for peer in group if is_name(peer.name) and _is_proper(peer.name, asked)]
        if len({peer.name for peer in named}) < max(2, len(group) - 1, len(named)):
            continue
        others = [text for file, text in texts.items() if file != group[0].place.document.file]
        if any(_is_priced(peer) for peer in named):
            # A section with no price, under words that no other paper repeats, is on something else.
            named = [peer for peer in named if _is_priced(peer) or any(peer.name in text for text in others)]
        recurs = all(any(_opening(peer.name) in text for text in others) for peer in named)
        answers = all(_answers(peer.said, asked) for peer in named)
        if (recurs or answers) and named[1:]:
            # The lines of a bill open with common words too, but no other paper repeats them whole.
            echoes = sum(sum(peer.name in text for peer in named) >= max(2, len(named) - 1) for text in others)
            merit = len(named) + _MOST * (recurs + 2 * answers + 2 * echoes)
            best = max(best, (merit, named), key=lambda pair: pair[0])
    return [(peer.name, peer.place) for peer in best[1]]


def _is_proper(name: str, asked: Terms) -> bool:
    own = terms(name)
    is_ordinary = own.concepts or has("table.ordinary", name) or zone_named(name) or own.share_in(asked) > 0.6
    return len(name.encode()) <= _LONGEST_NAME and not name[0].islower() and not is_ordinary


def _is_priced(peer: _Peer) -> bool:
    return any(amount.is_money for amount in amounts(peer.said))


def _opening(name: str) -> str:
    return name.split()[0] if name.isascii() else name[:2]


def _answers(said: str, asked: Terms) -> bool:
    shared = sum(atom.weight for atom in terms(said).atoms if atom.keys & asked.keys)
    return shared >= 3 and bool(amounts(said))


def _groups(source: Source) -> Iterator[list[_Peer]]:
    places = [place for place in source.places if not has("zone.not_options", place.heading)]
    yield from (_series(text, place) for place in places if not place.block.cells for text in place.sentences)
    if source.kind == "rules":
        return
    for _, table in groupby((place for place in places if place.block.header), key=lambda place: place.block.table):
        yield from _in_table(list(table))
    sheets = [
        list(own)
        for name, own in groupby(places, key=lambda place: place.block.sheet)
        if name and source.kind != "offer"
    ]
    yield [_Peer(own[0].block.sheet, own[0], " ; ".join(place.block.text for place in own)) for own in sheets]
    sections = [list(section) for _, section in groupby(places, key=lambda place: place.headings)]
    yield [
        _Peer(split_ref(first.block.text)[1].strip(), first, " ; ".join(place.block.text for place in rest))
        for first, *rest in sections
        if first.is_heading and rest and first is not source.places[0]
    ]
    for section in sections:
        lines = [(place, *labelled(split_ref(place.block.text)[1])) for place in section if not place.block.cells]
        yield [_Peer(label, place, text) for place, label, text in lines if label]


def _in_table(rows: list[Place]) -> Iterator[list[_Peer]]:
    header = rows[0].block.header or []
    cells = [row.block.cells or [""] for row in rows]
    first = int(all(len(own) > 1 and not terms(own[0]).atoms for own in cells))
    yield [_Peer(own[first].strip(), row, " ; ".join([*header, *own])) for row, own in zip(rows, cells, strict=True)]
    yield [
        _Peer(heading.strip(), rows[0], " ; ".join(cell for own in cells for cell in (own[0], *own[at : at + 1])))
        for at, heading in enumerate(header)
        if at
    ]


def _series(text: str, place: Place) -> list[_Peer]:
    found = pattern("name.series").search(text)
    names = pattern("name.and").split(found[0]) if found else []
    return [_Peer(name, place) for each in names if (name := without("name.before_series", each).strip())]
