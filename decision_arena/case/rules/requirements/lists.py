"""Lists of conditions whose heading does not say whether they are mandatory."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby

from decision_arena.case.mention import narrow
from decision_arena.case.rules.papers.passages import MARKS, Place, is_lead, sentences, split_ref
from decision_arena.case.rules.papers.sources import Source
from decision_arena.case.rules.requirements.bounds import amounts
from decision_arena.case.rules.requirements.series import binds, counts_in, is_beside_the_point, is_definite
from decision_arena.case.rules.requirements.wordings import is_header, is_item, says_who_approves
from decision_arena.case.rules.requirements.zones import zone_named, zone_of
from decision_arena.case.rules.vocabulary import find, has, pattern, without

_LONGEST_LIST = 12


@dataclass(frozen=True)
class _Run:
    """Items that follow one another, or the sentences of a section that has no items."""

    said: list[tuple[Place, str]]
    around: list[str]
    """The sentences of the section that speak of the list."""
    is_prose: bool = False

    @property
    def first(self) -> Place:
        return self.said[0][0]

    @cached_property
    def zones(self) -> set[str]:
        return {zone_of(place) for place, _ in self.said}

    @cached_property
    def demands(self) -> int:
        return sum(_is_demand(*each) for each in self.said)

    @cached_property
    def is_counted(self) -> bool:
        """Its heading or its lead-in says how many there are."""
        return any(len(self.said) in counts_in(text) for text in (split_ref(self.first.heading)[1], *self.around))


def unnamed_lists(source: Source, *, has_gates: bool) -> dict[Place, str]:
    """`stated` where a sentence makes the list fatal; `implied` where the rules have no other list to be the gates."""
    fatal = [text for place in source.places for text in place.sentences if binds(text)]
    runs = [
        run
        for run in _runs(source)
        if 1 < len(run.said) <= _LONGEST_LIST and not run.zones & {"form", "contract", "preferred", "failures", "gate"}
    ]
    runs = [run for run in runs if not _is_graded(run)]
    bound = [run for run in runs if _is_bound(run, fatal)]
    found = {place: "stated" for run in bound for place, _ in run.said}
    if has_gates or bound:
        return found
    runs = [run for run in runs if not says_who_approves(run.first) or any(has("force.modal", t) for _, t in run.said)]
    likely = [run for run in runs if _reads_as_conditions(run) and (run.is_counted or not source.is_tender)]
    listed = [run for run in likely if not run.is_prose]
    chosen = [run for run in listed if run.is_counted] or listed
    if not source.is_tender:
        chosen = _singled_out(source, runs) or chosen or list(_parallel_demands(source))
        # Where one item is a demand and no other list is, its siblings are too.
        chosen = chosen or [run for run in runs if run.demands and _is_plain_list(run)]
    chosen = chosen or likely
    return {place: "implied" for run in chosen for place, _ in run.said}


def _is_plain_list(run: _Run) -> bool:
    is_numbered = all(split_ref((p.block.cells or [text])[0])[0] for p, text in run.said)
    is_numbered = is_numbered or (run.demands > 1 and not run.first.block.cells)
    is_other = 3 * sum(is_beside_the_point(split_ref(sentences(text)[0])[1]) for _, text in run.said) > len(run.said)
    return is_numbered and not run.is_prose and len(run.said) <= 6 and run.zones == {""} and not is_other


def _singled_out(source: Source, runs: Sequence[_Run]) -> list[_Run]:
    """The items that another sentence names by their numbers, or counts as conditions."""
    said = [split_ref(text)[1] for place in source.places for text in place.sentences]
    spans = [range(int(m[1]), int(m[2]) + 1) for text in said for m in [_span(text)] if m]
    lists = [run for run in runs if run.demands and not run.is_prose]
    named = [
        replace(run, said=[each for each in run.said if split_ref(each[1])[0] in map(str, span)])
        for run in lists
        for span in spans
    ]
    counts = {count for text in said if has("item.counted", text) for count in counts_in(text)}
    counted = [run for run in lists if len(run.said) in counts and _is_plain_list(run)]
    return [run for run in named if len(run.said) > 1 and run.demands] or (counted if len(counted) == 1 else [])


def _span(text: str) -> re.Match[str] | None:
    found = find("item.span", text) if binds(text) or has("caveat.no_excuse", text) else None
    return re.search(r"(\d+)\D+(\d+)", found[0]) if found else None


def _parallel_demands(source: Source) -> Iterator[_Run]:
    """Among articles on all sorts of matters, three or more in a row that are demands and open alike."""
    for run in (run for run in _runs(source) if not run.is_prose and not run.first.block.cells):
        for opening, grouped in groupby(run.said, key=lambda each: _is_demand(*each) and split_ref(each[1])[1][:4]):
            alike = _Run(list(grouped), [])
            if opening and len(alike.said) > 2 and alike.zones == {""}:
                yield alike


def closed_lists(source: Source, gated: set[Place]) -> Iterator[Place]:
    """The items of each list of gates that the rules count, or speak of as a whole."""
    fatal = [text for place in source.places for text in place.sentences if binds(text)]
    counted = (text for place in source.places for text in place.sentences if has("item.counted", text))
    counts = set() if source.is_tender else {count for text in counted for count in counts_in(text)}
    for run in _runs(source):
        if not run.is_prose and len(run.said) > 1 and run.first in gated:
            refs = {split_ref(text)[0] for _, text in run.said}
            is_whole = any(binds_all(text) or (binds(text) and is_lead(text)) for text in run.around)
            if run.is_counted or len(run.said) in counts or is_whole or any(_cites_items(text, refs) for text in fatal):
                yield from (place for place, _ in run.said)


def _runs(source: Source) -> Iterator[_Run]:
    for _, grouped in groupby(source.places, key=lambda place: place.headings):
        section = [place for place in grouped if not place.is_heading and not is_header(place)]
        if any(set(place.block.text) & set(MARKS) for place in section):
            continue
        groups = [(listed, list(run)) for listed, run in groupby(section, key=_entry_style)]
        if not any(listed and len(run) > 1 for listed, run in groups):
            said = [(p, text) for p in section if p.heading and not is_lead(p.block.text) for text in p.sentences]
            around = [text for _, text in said if binds_all(text)]
            yield _Run([each for each in said if each[1] not in around], around, is_prose=True)
            continue
        for at, (listed, run) in enumerate(groups):
            above = [place for place in groups[at - 1][1][-1:] if at and not groups[at - 1][0]]
            before = [
                text for p in above if is_lead(p.block.text) or not split_ref(p.block.text)[0] for text in p.sentences
            ]
            before = [text for text in before if not has("zone.above", text)]
            after = groups[at + 1][1][0].sentences if groups[at + 1 :] and not groups[at + 1][0] else []
            if listed:
                is_next_lead = bool(after) and is_lead(after[-1])
                yield _Run([(p, p.block.text) for p in run], [*before, *([] if is_next_lead else after[:2])])


def _is_graded(run: _Run) -> bool:
    """A column sorts its rows into two kinds, so they are not all of one force."""
    columns = [at for at, name in enumerate(run.first.block.header or []) if has("zone.force_column", name)]
    return any(len({tuple((p.block.cells or [])[at : at + 1]) for p, _ in run.said}) == 2 for at in columns)


def _entry_style(place: Place) -> str:
    """Alike for the items of one list, and empty for what is no item."""
    text = place.block.text
    if not is_item(place) or binds_all(text) or is_lead(text):
        return ""
    if place.block.cells:
        return "row"
    return next((mark for mark in "(第" if narrow(text).startswith(mark) and split_ref(text)[0]), "item")


def _is_bound(run: _Run, fatal: Sequence[str]) -> bool:
    if run.is_prose or ("award" in run.zones and 2 * run.demands <= len(run.said)):
        return False
    if any(has(f"zone.{key}", text) for key in ("cited", "first_few", "the_rest") for text in run.around):
        return False
    refs = {split_ref(text)[0] for _, text in run.said}
    is_pointed_at = any(binds_all(text) or (binds(text) and (run.is_counted or is_lead(text))) for text in run.around)
    is_cited = any(_cites(text, run.first.heading) or _cites_items(text, refs) for text in fatal)
    is_other = any(has(f"force.{key}", run.first.lead) for key in ("soft", "paperwork", "after_award"))
    return (
        (is_pointed_at or is_cited)
        and not is_other
        and bool(run.demands or (run.is_counted and not run.first.block.cells))
    )


def _cites_items(text: str, refs: set[str]) -> bool:
    """ "Only if it meets R1, R2 and R3"."""
    return all(ref[:1].isupper() and ref[-1:].isdigit() and ref in text for ref in refs)


def disclaimed(source: Source) -> Iterator[Place]:
    """What a sentence beside it calls harmless: "These are not pass/fail"."""
    for _, grouped in groupby(source.places, key=lambda place: place.headings):
        section = [place for place in grouped if not place.is_heading]
        said = [(place, text) for place in section for text in place.sentences]
        is_mixed = any(binds(text) and not has("zone.harmless", text) for _, text in said)
        is_mixed = is_mixed or any(zone_named(text) == "gate" for place in section[:1] for text in place.headings[-1:])
        for place, text in said:
            pointer = find("zone.these", split_ref(text)[1])
            if pointer and has("zone.harmless", text) and not has("zone.the_rest", text) and not is_mixed:
                is_own = has("zone.this_item", pointer[0]) or (is_item(place) and not is_lead(text))
                yield from (each for each in ([place] if is_own else section) if not _insists(each.block.text))


def _insists(text: str) -> bool:
    return bool(set(text) & set(MARKS)) or has("force.strong", without("zone.harmless", text))


def _reads_as_conditions(run: _Run) -> bool:
    """Half of the items must be demands; more, where the heading gives no hint or speaks of something else."""
    is_asked = has("zone.asked", f"{run.first.heading} {run.first.lead}")
    if (is_asked and run.zones == {""}) or (run.is_counted and not run.is_prose and "award" not in run.zones):
        is_announced = run.is_counted and run.demands > 0 and _is_plain_list(run)
        return is_announced or (2 * run.demands >= len(run.said) and run.demands > run.is_prose)
    is_elsewhere = "qualification" in run.zones or ("procedure" in run.zones and not is_asked)
    return not is_elsewhere and run.demands > 2 - (not run.is_prose) and 3 * run.demands >= 2 * len(run.said)


def _is_demand(place: Place, text: str) -> bool:
    text = text if place.block.cells else next((each for each in sentences(text) if len(each) > 12), text)
    rest = split_ref(text)[1]
    is_bounded = any(amount.comparator for amount in amounts(text)) or has("implied.floor", _columns(place))
    is_told = has("force.modal", text) and has("zone.asked", place.heading)
    is_held = is_definite(text) and not is_header(place)
    is_other = any(has(f"force.{key}", text) for key in ("soft", "earns", "after_award", "checking"))
    is_other = is_other or (has("force.paperwork", text) and has("force.papers", text) and not has("price.bid", text))
    is_other = is_other or (not is_bounded and is_beside_the_point(rest))
    return (is_bounded or is_held or has("force.strong", text) or is_told) and not is_other


def _columns(place: Place) -> str:
    return " ".join(place.block.header or []).replace("/min", "")


def binds_all(text: str) -> bool:
    return binds(text) and has("zone.whole_list", text)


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
