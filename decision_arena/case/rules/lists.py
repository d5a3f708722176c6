"""Lists of conditions whose heading does not say whether they are mandatory."""

from collections.abc import Iterator
from itertools import groupby

from decision_arena.case.rules.bounds import amounts
from decision_arena.case.rules.passages import MARKS, Place, is_lead, split_ref
from decision_arena.case.rules.sources import Source
from decision_arena.case.rules.vocabulary import find, has, pattern, without
from decision_arena.case.rules.zones import zone_named, zone_of

_LONGEST_LIST = 12


def unnamed_lists(source: Source, *, has_gates: bool) -> dict[Place, str]:
    """`stated` where a sentence makes the list fatal; `implied` where the rules have no other list to be the gates."""
    found: dict[Place, str] = {}
    prose: dict[Place, str] = {}
    fatal = [text for place in source.places for text in place.sentences if _binds(text)]
    for _, grouped in groupby(source.places, key=lambda place: place.headings):
        section = [place for place in grouped if not place.is_heading]
        items = [place for place in section if _is_item(place) and not binds_all(place.block.text)]
        is_prose = not items
        if is_prose:
            items = [place for place in section if place.heading and not is_lead(place.block.text)]
            said = [(place, text) for place in items for text in place.sentences if not binds_all(text)]
        else:
            said = [(place, place.block.text) for place in items]
        if not 1 < len(said) <= _LONGEST_LIST or any(set(place.block.text) & set(MARKS) for place in section):
            continue
        zones, demands = {zone_of(place) for place in items}, sum(_is_demand(*each) for each in said)
        if not demands or zones & {"form", "contract", "preferred", "failures", "gate"}:
            continue
        is_pointed_at = any(binds_all(text) for place in section for text in place.sentences)
        is_bound = is_pointed_at or any(_cites(text, items[0].heading) for text in fatal)
        if is_bound and "award" not in zones and not is_prose:
            found |= dict.fromkeys(items, "stated")
        elif not (has_gates or source.is_tender) and _reads_as_conditions(items[0], len(said), demands, zones):
            (prose if is_prose else found).update(dict.fromkeys(items, "implied"))
    return found or prose


def disclaimed(source: Source) -> Iterator[Place]:
    """What a sentence beside it calls harmless: "These are not pass/fail"."""
    for _, grouped in groupby(source.places, key=lambda place: place.headings):
        section = [place for place in grouped if not place.is_heading]
        said = [(place, text) for place in section for text in place.sentences]
        is_mixed = any(_binds(text) and not has("zone.harmless", text) for _, text in said)
        is_mixed = is_mixed or any(zone_named(text) == "gate" for place in section[:1] for text in place.headings[-1:])
        for place, text in said:
            pointer = find("zone.these", split_ref(text)[1])
            if pointer and has("zone.harmless", text) and not has("zone.the_rest", text) and not is_mixed:
                is_own = has("zone.this_item", pointer[0]) or (_is_item(place) and not is_lead(text))
                yield from (each for each in ([place] if is_own else section) if not _insists(each.block.text))


def _insists(text: str) -> bool:
    return bool(set(text) & set(MARKS)) or has("force.strong", without("zone.harmless", text))


def _reads_as_conditions(first: Place, items: int, demands: int, zones: set[str]) -> bool:
    """Half of the items must be demands; more, where the heading gives no hint or speaks of something else."""
    is_asked = has("zone.asked", f"{first.heading} {first.lead}")
    if is_asked and zones == {""}:
        return 2 * demands >= items
    is_elsewhere = "qualification" in zones or ("procedure" in zones and not is_asked)
    return not is_elsewhere and demands > 2 and 3 * demands >= 2 * items


def _is_item(place: Place) -> bool:
    return bool(place.block.header if place.block.cells else split_ref(place.block.text)[0])


def _is_demand(place: Place, text: str) -> bool:
    is_bounded = any(amount.comparator for amount in amounts(text)) or has("implied.floor", _columns(place))
    is_other = any(has(f"force.{key}", text) for key in ("soft", "earns", "after_award", "paperwork", "checking"))
    return (is_bounded or has("force.strong", text) or has("judge.credential", text)) and not is_other


def _columns(place: Place) -> str:
    return " ".join(place.block.header or [])


def _binds(text: str) -> bool:
    return (has("force.consequence", text) or has("zone.binding", text)) and not has("force.denied", text)


def binds_all(text: str) -> bool:
    return _binds(text) and has("zone.whole_list", text)


def _cites(text: str, heading: str) -> bool:
    """ "Whatever fails section 3" makes gates of all that stands under that number."""
    own = find("zone.section", heading[:16])
    cited = [found[0].lower() for found in pattern("zone.section").finditer(split_ref(text)[1])]
    if own and not own.start():
        return own[0].lower() in cited
    number = split_ref(heading)[0].lstrip("0")
    return bool(number) and number.lower() in map(_number, cited)


def _number(reference: str) -> str:
    return reference.split()[-1].strip("第章节条部分")
