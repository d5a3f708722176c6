"""Which kind of section a sentence of the rules is in, and whether the page itself makes a gate of it."""

import re
import string
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from decision_arena.case.quantities import parse_quantity
from decision_arena.case.rules.papers.passages import MARKS, Place, is_lead, parts, split_ref
from decision_arena.case.rules.requirements.bounds import amounts
from decision_arena.case.rules.requirements.wordings import Wording
from decision_arena.case.rules.vocabulary import find, has, is_only

_ZONES = ("form", "contract", "preferred", "failures", "qualification", "gate", "award", "background", "procedure")


@dataclass(frozen=True)
class Legend:
    gate_marks: str
    is_exhaustive: bool
    """The rules say that only what is marked is mandatory."""
    cited: frozenset[tuple[str, str, str]]
    """The file, heading and number of each clause that another sentence calls mandatory."""
    marked: frozenset[tuple[str, tuple[str, ...]]]
    """The sections that mark some of their clauses, and so not the others."""
    listed: frozenset[tuple[str, tuple[str, ...]]]
    """The sections that set out their demands as items."""
    excepted: frozenset[tuple[str, str, str]]
    """Like `cited`, for the clauses that another sentence calls no gates."""
    grades: Mapping[str, str]
    """The standing of the rows that carry a code, such as P1, which the rules explain."""
    closed: frozenset[Place] = frozenset()
    """The items of the lists that the rules count, or speak of as a whole."""
    is_tender: bool = False
    """A formal tender, whose lists mix conditions with paperwork and stock phrases."""


@lru_cache(maxsize=4096)
def zone_named(text: str) -> str:
    if has("zone.among", text):
        return "award"
    if has("zone.gate", text) and has("zone.preferred", text) and not has("force.denied", text):
        return "mixed"
    return next((zone for zone in _ZONES if has(f"zone.{zone}", text)), "")


def zone_of(place: Place) -> str:
    """The kind of section that a block is in. Inside a draft contract or a blank form, nothing else counts."""
    above = [_zone_headed(heading) for heading in place.headings]
    if outer := next((zone for zone in above if zone in ("form", "contract")), ""):
        return outer
    lead = _zone_led(place.lead) if place.block.cells or split_ref(place.block.text)[0] or is_lead(place.lead) else ""
    nearest = next(filter(None, reversed(above)), "")
    if lead == "gate" and _is_marking_scheme(place):
        return "award"
    if nearest == "award" and (lead == "preferred" or not is_lead(place.lead)):
        return nearest
    if lead == "gate" and nearest in ("qualification", "procedure") and not has("zone.gate", place.lead):
        return lead if nearest == "procedure" and has("force.consequence", place.lead) else nearest
    return lead if lead in ("gate", "qualification", "preferred", "failures") else nearest


@lru_cache(maxsize=4096)
def _zone_headed(heading: str) -> str:
    """A policy on payments, or the rules for choosing who handles them, is no contract, whatever its title says."""
    zone = zone_named(heading)
    return "" if has("kind.policy", heading) or (zone == "contract" and has("zone.admits", heading)) else zone


def _is_marking_scheme(place: Place) -> bool:
    """A table of weights, though its lead-in recalls that the gates come first."""
    return any(is_only("award.weight", name) for name in place.block.header or [])


@lru_cache(maxsize=4096)
def _zone_led(lead: str) -> str:
    """A list is of gates if missing an item is fatal, and of failures if matching one is."""
    if set(lead) & set(MARKS) and has("force.legend", lead):
        return ""
    if has("zone.the_rest", lead) or has("zone.cited", lead):
        return ""
    if has("force.consequence", lead) and has("zone.points", lead) and not has("force.denied", lead):
        return "gate" if has("zone.missing", lead) or has("zone.gate", lead) else "failures"
    return zone_named(lead) or ("gate" if has("zone.all_of", lead) else "")


def read_legend(places: Sequence[Place]) -> Legend:
    gate, other, is_exhaustive = set(), set(), False
    for place in places:
        text = place.block.text
        is_exhaustive = is_exhaustive or has("zone.nothing_else", text)
        for part in parts(text, r"[；;。]|\. |[，,](?=[^，,]{0,8}[★▲☆△#*◆●])") if re.search(f"[{MARKS}]", text) else []:
            if not has("force.legend", part):
                continue
            if has("force.unmarked", part):
                is_exhaustive = True
            elif (has("force.gate_cell", part) and not has("force.denied", part)) or has("force.consequence", part):
                gate |= set(part) & set(MARKS)
            elif has("force.scored", part):
                other |= set(part) & set(MARKS)
    marks = (gate or {"★"}) - (other - gate)
    marked = frozenset((p.document.file, p.headings) for p in places if marks & set(p.block.text))
    items = Counter((p.document.file, p.headings) for p in places if _is_demanding_item(p))
    listed = frozenset(section for section, count in items.items() if count > 1)
    cited = frozenset(pair for p in places for pair in _cited(p))
    excepted = frozenset(
        (p.document.file, p.heading, number)
        for p in places
        if (named := find("zone.excepted", p.block.text))
        for number in re.findall(r"\d+", named[0])
    )
    return Legend("".join(sorted(marks)), is_exhaustive, cited, marked, listed, excepted, _grades(places))


def _grades(places: Sequence[Place]) -> dict[str, str]:
    explained = (p.block.text for p in places if not p.block.cells and has("zone.graded", p.block.text))
    found = {
        code[1] or code[2]: has("force.gate_cell", part) and not has("force.denied", part)
        for text in explained
        for part in parts(text, r"[，,；;。]|\. ")
        if (code := find("zone.graded", part))
    }
    return {code: "stated" if is_gate else "preferred" for code, is_gate in found.items() if any(found.values())}


def _is_demanding_item(place: Place) -> bool:
    text = place.block.text
    is_item = bool(place.block.cells or split_ref(text)[0])
    return is_item and (has("force.modal", text) or any(amount.comparator for amount in amounts(text)))


def _cited(place: Place) -> Iterator[tuple[str, str, str]]:
    for sentence in place.sentences:
        if (named := find("zone.cited", split_ref(sentence)[1])) and not has("force.denied", named[0]):
            numbers = re.findall(r"[A-Z]?\d+(?:\.\d+)*|[一二三四五六七八九十]+(?=[条项至到、)])", named[0])
            if len(numbers) == 2 and re.search(r"至|到|[-–~]| to ", named[0]):
                numbers = _between(*numbers)
            yield from ((place.document.file, place.heading * n.isdigit(), n) for n in numbers)
        elif (first := find("zone.first_few", sentence)) and (count := parse_quantity(first[0])):
            yield from ((place.document.file, place.heading, n) for n in _between("1", str(int(count.value))))


def _between(first: str, last: str) -> list[str]:
    if not first.isascii():
        digits = "一二三四五六七八九十"
        return list(digits[digits.find(first) : digits.find(last) + 1]) or [first, last]
    stem, high = first.rstrip(string.digits), last[len(last.rstrip(string.digits)) :]
    return [f"{stem}{n}" for n in range(int(first[len(stem) :]), min(int(high), 99) + 1)] if high else [first]


def _is_cited(wording: Wording, legend: Legend) -> bool:
    """A bare number such as 3 stands in many lists, so it counts only in the section that cites it."""
    place = wording.place
    return (
        place.document.file,
        place.heading * wording.ref.isdigit(),
        wording.ref,
    ) in legend.cited and wording.is_first


def standing_of(wording: Wording, legend: Legend, *, is_tender: bool) -> str:
    """`stated` where the page itself makes a gate of it; otherwise the kind of section."""
    place, zone = wording.place, zone_of(wording.place)
    inherited = "".join(
        re.findall(rf"^[\d.、\s一二三四五六七八九十（）()]*([{MARKS}])", "\n".join((*place.headings, place.lead)), re.M)
    )
    cells = (cell.strip("类级") for cell in place.block.cells or [])
    if grade := next((legend.grades[cell] for cell in cells if cell in legend.grades), ""):
        return grade
    if (
        wording.stated_force == "soft"
        or (place.document.file, place.heading, wording.ref) in legend.excepted
        or has("force.tagged_soft", wording.text)
        or zone_named(wording.column) == "preferred"
    ):
        return "preferred"
    if zone == "form" or (place.is_heading and not wording.marks):
        return "form" if zone == "form" else "heading"
    if (
        wording.stated_force
        or set(wording.marks + inherited) & set(legend.gate_marks)
        or has("force.tagged", wording.whole)
        or _is_cited(wording, legend)
        or (zone not in ("contract", "procedure", "qualification") and wording.is_enumerated)
    ):
        return "stated"
    if zone == "gate" and wording.marks and (place.document.file, place.headings) in legend.marked:
        return "preferred"
    if not place.block.cells and (own := zone_named(wording.label)) in ("gate", "qualification", "preferred"):
        zone = own
    elif place.block.cells and zone != "contract":
        labels = [
            text
            for text in wording.label.split(" ; ")
            if not is_only("force.gate_cell", text) or not place.block.header
        ]
        named = [zone_named(text) for text in (wording.column, *labels, *(place.block.header or [])[:2])]
        zone = next((each for each in named if each in ("gate", "qualification", "preferred")), zone)
    # In a tender, what a post requires is a term of the service.
    is_loose = (
        zone == "gate"
        and (legend.is_exhaustive or is_tender)
        and has("zone.loose", f"{' '.join(place.headings[-2:])} {place.lead}")
    )
    return "" if is_loose else "stated" if zone == "gate" else zone
