"""The names of options as a shared document sets them out: in a shortlist, in headings or in a table."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from decision_arena.case.mention import narrow
from decision_arena.case.rules.options.spellings import short_form
from decision_arena.case.rules.papers.passages import Place, split_ref
from decision_arena.case.rules.papers.sources import Source
from decision_arena.case.rules.requirements.bounds import amounts
from decision_arena.case.rules.requirements.zones import zone_of
from decision_arena.case.rules.terms import terms
from decision_arena.case.rules.vocabulary import find, has, is_only, pattern, without
from decision_arena.case.unit_hints import hinted_unit
from decision_arena.domain.text import fold

_LONGEST_NAME = 60
_MOST_ROWS = 200


def is_name(text: str) -> bool:
    plain = narrow(text).strip()
    is_sized = 1 < len(plain) <= (_LONGEST_NAME if plain.isascii() else _LONGEST_NAME // 2)
    is_worded = is_sized and bool(re.match(r"[^\W\d_]", plain)) and not has("name.not_one", plain)
    return is_worded and not any(amount.is_money for amount in amounts(plain))


def listed_names(sources: Sequence[Source], topic: str, *, strict: bool) -> Iterator[tuple[str, Place]]:
    """Names in tables, lists and headings. Beside real bids, only a column of bidders can add another."""
    everywhere = [p for s in sources if s.kind != "offer" and not (s.kind == "rules" and s.is_tender) for p in s.places]
    columns = [pair for place in everywhere for pair in _in_column(place, "name.bidder" if strict else "name.column")]
    if strict:
        yield from (pair for pair in columns if not has("zone.not_options", pair[1].heading))
        yield from (pair for source in sources if source.kind == "offer" for pair in firms_in_headings(source))
        return
    columns = _without_bystanders(columns, sources) or [p for place in everywhere for p in _asked_for(place, topic)]
    # A tender speaks of candidates without naming any, so there a name must stand in another document too.
    listed = [
        (name, place)
        for source in sources
        for place in (source.places if source.kind != "offer" else [])
        for name, _ in _in_list(place)
        if not source.is_tender
        or any(name in p.block.text for other in sources if other is not source for p in other.places)
    ]
    headed = [pair for place in everywhere for pair in _in_heading(place)]
    columns = [pair for pair in columns if not has("zone.not_options", pair[1].heading)]
    headed = headed or ([] if columns else [pair for source in sources for pair in firms_in_headings(source)])
    groups = [group for group in (listed, headed, columns, _in_headers(everywhere)) if len(group) > 1]
    yield from next((group for group in groups if recurs(group, sources)), groups[0] if groups else [])


def recurs(group: Sequence[tuple[str, Place]], sources: Sequence[Source]) -> bool:
    """Most of the names stand in some other document too."""
    texts = {source.document.file: " ".join(p.block.text for p in source.places) for source in sources}
    files = {name: place.document.file for name, place in group[:_MOST_ROWS]}
    known = [any(called(name) in text for file, text in texts.items() if file != own) for name, own in files.items()]
    return 2 * sum(known) > len(known)


def vouched_for(group: list[tuple[str, Place]], sources: Sequence[Source], topic: str) -> list[tuple[str, Place]]:
    """A table's labels are options only if they stand outside it too, or answer two of the requirements."""
    rows = [place for _, place in group[:_MOST_ROWS]]
    tables = set(map(_table, rows))
    if len(tables) != 1 or not all(place.block.cells for place in rows):
        return group
    if all(any(_in_column(place, "name.column")) and amounts(place.block.text) for place in rows):
        return group
    said = terms(" ; ".join(p.block.text for s in sources for p in s.places if _table(p) in tables))
    asked = (p.block.text for s in sources if s.kind == "rules" for p in s.places if zone_of(p) == "gate")
    if sum(bool(terms(text).keys & said.keys) for text in asked) > 1:
        return group
    outside = [p.block.text for s in sources for p in s.places if _table(p) not in tables]
    text = " ; ".join([topic, *(source.stem for source in sources), *outside])
    known = sum(called(name) in text for name, _ in group[:_MOST_ROWS])
    return group if 2 * known > len(rows) else []


def _table(place: Place) -> tuple[str, int | None]:
    return place.document.file, place.block.table


def called(name: str) -> str:
    lettered = pattern("name.lettered").match(narrow(name))
    return lettered[0] if lettered else short_form(name) or name


def _without_bystanders(columns: list[tuple[str, Place]], sources: Sequence[Source]) -> list[tuple[str, Place]]:
    """Beside a table of names that other documents know, one of names that none knows lists a panel or referees."""
    texts = {source.document.file: " ".join(p.block.text for p in source.places) for source in sources}
    known = {
        (place.document.file, place.block.table)
        for name, place in columns[:_MOST_ROWS]
        if any((short_form(name) or name) in text for file, text in texts.items() if file != place.document.file)
    }
    return [(name, p) for name, p in columns if not known or (p.document.file, p.block.table) in known]


def made_no_bid(row: Place) -> bool:
    """A log lists those who were invited and did not answer, too."""
    cells = row.block.cells or []
    is_priced = any(re.search(r"\d{2}(?:,\d{3}|\.\d)|\d{5}|[£$€万元]", cell) for cell in cells)
    return any(len(cell) < 30 and has("name.no_bid", cell) for cell in cells) and not is_priced


def _in_column(place: Place, key: str) -> Iterator[tuple[str, Place]]:
    cells = place.block.cells or []
    if (len(cells) > 1 and sum(bool(cell.strip()) for cell in cells) < 2) or made_no_bid(place):
        return
    for heading, cell in list(zip(place.block.header or [], place.block.cells or [], strict=False))[:3]:
        if is_only(key, heading) and is_name(cell):
            yield cell.strip(), place
            return


def _asked_for(place: Place, topic: str) -> Iterator[tuple[str, Place]]:
    """A first column headed by the very thing that the question asks for: "which carrier"."""
    asked = find("topic.which", topic)
    heading, cell = next(zip(place.block.header or [], place.block.cells or [], strict=False), ("", ""))
    is_thing = len(heading) > 1 and not is_only("table.criterion", heading)
    if asked and is_thing and fold(heading) in fold(asked[0]) and is_name(cell):
        yield cell.strip(), place


def _in_list(place: Place) -> Iterator[tuple[str, Place]]:
    text = place.block.text
    if place.is_heading or place.block.cells:
        return
    ref, rest = split_ref(text)
    if ref and has("name.list_heading", place.lead or place.heading):
        name = re.split(r"[:：(（，,。]| [-–—] |\. ", rest)[0].strip(" ；;.")
        yield from [(name, place)] * is_name(name)
    elif opening := find("name.list_opening", text):
        series = re.split(r"[。；;]|\.(?: |$)", re.sub(r"[(（].*?[)）]", "", text[opening.end() :]))[0]
        names = [without("name.list_end", name).strip() for name in pattern("name.and").split(series)]
        if len(names := [name for name in names if name]) > 1 and all(is_name(n) and not n[0].islower() for n in names):
            yield from ((name, place) for name in names)


def _in_heading(place: Place) -> Iterator[tuple[str, Place]]:
    text = split_ref(place.block.text)[1]
    if place.is_heading and (lettered := pattern("name.lettered").match(narrow(text))) and len(text) <= _LONGEST_NAME:
        yield text.strip() if text[lettered.end() :].strip(" :：") else lettered[0], place


def _in_headers(everywhere: Sequence[Place]) -> list[tuple[str, Place]]:
    """Column headings are options when they are no table's ordinary words and stand somewhere else too."""
    tables = {(p.document.file, p.block.table): p for p in reversed(everywhere) if p.block.header}
    prose = [fold(place.block.text) for place in everywhere if place.is_heading]
    seen = Counter(fold(cell) for place in tables.values() for cell in set(_lowest_header(place)))
    best: list[tuple[str, Place]] = []
    for place in reversed(tables.values()):
        header = _lowest_header(place)
        names = [cell for cell in header[1:] if is_name(cell) and not has("table.ordinary", cell)]
        names = [name for name in names if not is_only("table.criterion", name) and not hinted_unit(name)]
        proven = [n for n in names if seen[fold(n)] > 1 or any(fold(n) in text for text in prose)]
        is_comparison = has("table.criterion", " ".join(header[:2]))
        if is_comparison and len(set(chosen := proven if len(proven) > 1 else names)) > max(len(best), 1):
            best = [(name, place) for name in dict.fromkeys(chosen)]
    return best


def _lowest_header(first_row: Place) -> list[str]:
    above = first_row.document.blocks[first_row.position - 1]
    return (above.cells if above.table == first_row.block.table else first_row.block.header) or []


def _bids_on_sheets(source: Source) -> list[tuple[str, Place]]:
    """Priced sheets of one pattern, each under a name, in a workbook that is filed under no firm of its own."""
    sheets = [list(own) for name, own in groupby(source.places, lambda place: place.block.sheet) if name]
    named = [own for own in sheets if _name_on(own)]
    if len(named) < 2:
        return []
    priced = [own for own in named if any(map(_has_a_price, own))]
    labels = [{place.block.cells[0] for place in own if place.block.cells} for own in priced]
    if len(priced) < 2 or 2 * len(set.intersection(*labels)) <= max(map(len, labels)):
        return []
    firms = {firm[0] for place in source.places if (firm := find("name.organisation", place.block.text))}
    if len({short_form(_firm_on(own)) for own in priced} - {""}) == len(priced):
        return [(_firm_on(own), own[0]) for own in priced]
    is_ones = len(firms) == 1 and not any(short_form(min(firms)) in own[0].block.sheet for own in priced)
    filed = short_form(without("kind.offer", source.stem).strip())
    is_filed = bool(filed) and filed in source.places[0].block.text and not has("table.ordinary", filed)
    is_filed = is_filed and not all(own[0].block.sheet in source.stem for own in priced)
    return [] if is_ones or is_filed else [(_name_on(own), own[0]) for own in priced]


def _has_a_price(place: Place) -> bool:
    """The currency may stand in the row's label."""
    text = place.block.text
    is_a_sum = any(a.is_money for a in amounts(text)) or (has("score.in_money", text) and has("price.word", text))
    return is_a_sum and not has("price.other_money", " ; ".join([*(place.block.header or []), text]))


def _firm_on(sheet: Sequence[Place]) -> str:
    firm = find("name.organisation", sheet[0].block.text)
    return firm[0].strip() if firm else ""


def _name_on(sheet: Sequence[Place]) -> str:
    name = sheet[0].block.sheet
    return name if is_name(name) and not has("table.ordinary", name) else _firm_on(sheet)


def firms_in_headings(source: Source) -> list[tuple[str, Place]]:
    """A digest of several offers gives each a section. A lone name is the author's or the addressee's."""
    if sheets := _bids_on_sheets(source):
        return sheets
    found = [
        (firm[0].strip(), place)
        for place in source.places
        if place.is_heading
        and (firm := find("name.organisation", re.sub(r"^\d+号", "", split_ref(place.block.text)[1])))
    ]
    if (
        found
        and found[0][1] is source.places[0]
        and not all(short_form(n) in source.stem or has("kind.offer", p.block.text) for n, p in found)
    ):
        # The title names the author, unless it is only the first of several like it.
        found = found[1:]
    return (
        found
        if len({name for name, _ in found}) > 1 and not has("zone.not_options", " ".join(found[0][1].headings))
        else []
    )
