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
    fatal = [text for place in source.places for text in place.sentences if _binds(text)]
    for _, grouped in groupby(source.places, key=lambda place: place.headings):
        section = [place for place in grouped if not place.is_heading]
        items = [place for place in section if _is_item(place) and not _binds_all(place.block.text)]
        if not 1 < len(items) <= _LONGEST_LIST or any(set(place.block.text) & set(MARKS) for place in section):
            continue
        zones, demands = {zone_of(place) for place in items}, sum(map(_is_demand, items))
        if not demands or zones & {"form", "contract", "preferred", "failures", "gate"}:
            continue
        is_pointed_at = any(_binds_all(text) for place in section for text in place.sentences)
        if "award" not in zones and (is_pointed_at or any(_cites(text, items[0].heading) for text in fatal)):
            found |= dict.fromkeys(items, "stated")
        elif not (has_gates or source.is_tender) and _reads_as_conditions(items, demands, zones):
            found |= dict.fromkeys(items, "implied")
    return found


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


def _reads_as_conditions(items: list[Place], demands: int, zones: set[str]) -> bool:
    """Half of the items must be demands; more, where the heading gives no hint or speaks of something else."""
    is_asked = has("zone.asked", f"{items[0].heading} {items[0].lead}")
    if is_asked and zones == {""}:
        return 2 * demands >= len(items)
    is_elsewhere = "qualification" in zones or ("procedure" in zones and not is_asked)
    return not is_elsewhere and demands > 2 and 3 * demands >= 2 * len(items)


def _is_item(place: Place) -> bool:
    return bool(place.block.header if place.block.cells else split_ref(place.block.text)[0])


def _is_demand(place: Place) -> bool:
    text = place.block.text
    is_bounded = any(amount.comparator for amount in amounts(text)) or has("implied.floor", _columns(place))
    is_other = any(has(f"force.{key}", text) for key in ("soft", "earns", "after_award", "paperwork", "checking"))
    return (is_bounded or has("force.strong", text) or has("judge.credential", text)) and not is_other


def _columns(place: Place) -> str:
    return " ".join(place.block.header or [])


def _binds(text: str) -> bool:
    return (has("force.consequence", text) or has("zone.binding", text)) and not has("force.denied", text)


def _binds_all(text: str) -> bool:
    return _binds(text) and has("zone.whole_list", text)


def _cites(text: str, heading: str) -> bool:
    """ "Whatever fails section 3" makes gates of all that stands under that number."""
    own = find("zone.section", heading[:16])
    number = _number(own[0]) if own and not own.start() else split_ref(heading)[0].lstrip("0")
    return bool(number) and number in _sections(text)


def _sections(text: str) -> Iterator[str]:
    return (_number(found[0]) for found in pattern("zone.section").finditer(text))


def _number(reference: str) -> str:
    return reference.split()[-1].strip("第章节条部分")
