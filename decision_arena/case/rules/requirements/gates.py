"""The requirements that the rules set, each once, and the other demands that are worth watching."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from decision_arena.case.rules.options.finding import Names
from decision_arena.case.rules.papers.passages import is_lead, parts
from decision_arena.case.rules.papers.sources import Source
from decision_arena.case.rules.requirements.bounds import amounts
from decision_arena.case.rules.requirements.clauses import Clause, is_specific, read_clauses
from decision_arena.case.rules.requirements.force import (
    force_of,
    is_bounded,
    is_budget,
    is_firm_limit,
    is_own_failure,
    is_price_limit,
)
from decision_arena.case.rules.requirements.lists import closed_lists, disclaimed, unnamed_lists
from decision_arena.case.rules.requirements.remarks import (
    chooses,
    core_of,
    is_about_an_option,
    is_beside_the_list,
    is_elsewhere,
    is_loose,
    is_meta,
    is_on_judging,
    is_plain_demand,
    is_remark,
    is_stray,
    only_narrows,
    was_not_adopted,
)
from decision_arena.case.rules.requirements.series import with_series
from decision_arena.case.rules.requirements.wordings import Wording, is_item, with_years, with_zeros, wordings
from decision_arena.case.rules.requirements.zones import Legend, read_legend, standing_of, zone_named, zone_of
from decision_arena.case.rules.terms import terms
from decision_arena.case.rules.vocabulary import find, has, without

_LONGEST_LIST = 12


def find_clauses(main: Sequence[Source], records: Sequence[Source], names: Names) -> list[Clause]:
    legend = read_legend([place for source in main for place in source.places])
    read = [
        (with_zeros(with_years(wording)), standing_of(wording, legend, is_tender=source.is_tender))
        for source in [*main, *records]
        for wording in with_series(list(_said(source, names, is_main=source in main)), is_tender=source.is_tender)
        if (not names.within(wording.whole) or has("force.modal", wording.text)) and not was_not_adopted(wording)
        if not is_on_judging(wording)
    ]
    has_gates = sum(standing == "stated" or is_own_failure(w, standing) for w, standing in read) > 1
    unnamed = {p: standing for source in main for p, standing in unnamed_lists(source, has_gates=has_gates).items()}
    gated = {w.place for w, standing in read if unnamed.get(w.place, standing) in ("stated", "implied")}
    closed = {place for source in main for place in closed_lists(source, gated)}
    legend = replace(legend, closed=frozenset(closed), is_tender=any(source.is_tender for source in main))
    unnamed |= {place: "preferred" for source in main for place in disclaimed(source)}
    read = [(w, standing if standing == "preferred" else unnamed.get(w.place, standing)) for w, standing in read]
    listing = {
        wording.place.document.file
        for wording, standing in read
        if standing in ("stated", "implied") or is_own_failure(wording, standing)
    }
    found = [c for wording, standing in read for c in _clauses(wording, standing, legend, bool(listing))]
    found = _with_lost_items(found, read, legend)
    # Beside a document that lists the gates, another's demand is a gate once an option answers it.
    found = [
        replace(c, force="administrative", if_answered=True)
        if listing
        and c.force == "gate"
        and c.wording.place.document.file not in listing
        and not is_price_limit(c)
        and not has("force.voids", c.wording.text)
        else c
        for c in found
    ]
    # A note or an annex of unknown standing sets no gate, but what it demands is watched.
    found += [
        replace(clause, is_watched=True, is_shown=False)
        for source in records
        for place in source.places
        for wording in wordings(place)
        if has("force.strong", wording.text) and not names.within(place.block.text) and not was_not_adopted(wording)
        for clause in read_clauses(wording, strict=False)
        if clause.limits and not clause.formality
    ]
    return _without_repeats(_with_cap_named(found))


def _said(source: Source, names: Names, *, is_main: bool) -> Iterator[Wording]:
    for place in source.places:
        is_rule = is_main or (
            (zone_of(place) == "gate" or has("force.voids", place.block.text))
            and not names.within(" ".join(place.block.header or []))
        )
        if is_rule and not is_about_an_option(place, source, names):
            yield from wordings(place)


def _clauses(wording: Wording, standing: str, legend: Legend, is_listed: bool) -> Iterator[Clause]:
    if standing == "form" or (standing == "heading" and not amounts(wording.whole)):
        return
    is_demanded = has("force.modal", wording.text) or has("force.consequence", wording.text)
    strict = standing in ("stated", "implied", "qualification") or (is_demanded and standing != "contract")
    if zone_named(wording.label) in ("gate", "qualification", "preferred"):
        wording = replace(wording, label="")
    elif has("price.cap", wording.column) or has("price.budget", wording.column):
        wording = replace(wording, label=wording.label or wording.column)
    for clause in read_clauses(wording, strict=strict):
        if standing in ("stated", "implied") and not legend.is_tender and clause.formality == "subcontracting":
            clause = replace(clause, is_substantive=wording.is_first)
        found = force_of(clause, standing, legend, is_listed)
        force, if_answered = found or ("term", False)
        if force in ("gate", "administrative") and not clause.limits and _names_a_failure(clause, standing):
            clause = _as_demand(clause)
        is_watched = force == "term" and _is_watched(clause, standing, legend)
        # "Should" among the gates may be meant as firmly as they are.
        is_watched = is_watched or (force == "preferred" and _is_politely_asked(clause, standing))
        stray = force == "gate" and not is_price_limit(clause) and is_stray(clause, standing, legend)
        is_definite = is_bounded(clause) if clause.limits else is_specific(clause)
        is_added = is_item(wording.place) and not legend.is_tender and is_plain_demand(clause)
        if stray and is_listed and not (is_definite or is_added or has("force.of_option", clause.text)):
            found, force, is_watched = None, "term", True
        if force == "gate" and only_narrows(clause):
            found, force, is_watched = None, "term", not has("clause.stands_in", clause.text)
        if is_listed and force == "gate" and is_beside_the_list(clause, standing, legend):
            force = "administrative"
        if if_answered and legend.closed and standing != "qualification" and not is_bounded(clause):
            if_answered, found = False, found if force == "administrative" else None
        if found or is_watched:
            yield replace(
                clause,
                force=force,
                if_answered=if_answered,
                is_watched=is_watched,
                is_shown=bool(found),
                is_loose=stray
                or clause.is_loose
                or (force == "gate" and is_loose(clause, standing, is_listed=is_listed) and not is_price_limit(clause)),
                is_stray=stray or clause.is_stray,
                is_eligibility=standing == "qualification",
            )


def _is_politely_asked(clause: Clause, standing: str) -> bool:
    is_entry = standing == "stated" and clause.wording.is_first and is_item(clause.wording.place)
    return is_entry and is_bounded(clause) and not has("force.soft", without("force.polite", clause.text))


def _with_lost_items(found: list[Clause], read: Sequence[tuple[Wording, str]], legend: Legend) -> list[Clause]:
    """What stands among the gates and is not otherwise accounted for is a gate, whatever its words suggest."""
    stated = [w for w, standing in read if standing in ("stated", "implied") and not is_lead(w.text)]
    gated = {_entry(clause.wording) for clause in found if clause.force == "gate"}
    shown = {_entry(clause.wording) for clause in found if clause.is_shown and clause.force != "term"}
    lost: list[Clause] = []
    for _, grouped in groupby(stated, key=lambda w: (w.place.document.file, w.place.headings, w.place.lead)):
        said = list(grouped)
        items = [w for w in said if w.is_enumerated or (w.is_first and is_item(w.place))]
        # Where each condition has a paragraph, the rest of it only comments.
        is_spread = len({w.place for w in said if _entry(w) in gated}) > 1
        said = [w for w in said if w.is_first or not is_spread]
        said = items if items or legend.is_tender else said
        gates = [at for at, wording in enumerate(said) if _entry(wording) in gated]
        if gates and len(said) <= _LONGEST_LIST and (2 * len(gates) > len(said) or not legend.is_tender):
            for at, wording in enumerate(said):
                for clause in read_clauses(wording, strict=True) if _entry(wording) not in shown else ():
                    lost += _restored(clause, legend, is_between=at < gates[-1])
    restored = {_entry(clause.wording) for clause in lost}
    order = {_entry(wording): at for at, (wording, _) in enumerate(read)}
    kept = (clause for clause in found if _entry(clause.wording) not in restored)
    return sorted([*kept, *lost], key=lambda clause: order[_entry(clause.wording)])


def _entry(wording: Wording) -> object:
    return wording.place if is_item(wording.place) and not wording.is_enumerated else (wording.place, wording.text)


def _restored(clause: Clause, legend: Legend, *, is_between: bool) -> Iterator[Clause]:
    wording = clause.wording
    is_entry = wording.is_enumerated or is_item(wording.place)
    if has("force.soft", clause.text) or clause.is_condition:
        return
    is_peer = is_entry and is_between and has("force.strong", clause.text) and not (legend.is_tender or is_meta(clause))
    if is_peer or ((is_entry or is_between) and is_plain_demand(clause)):
        yield replace(clause, force="gate")
    elif not (legend.is_tender or is_remark(clause, is_entry=is_entry)):
        is_sure = wording.is_enumerated or wording.place in legend.closed
        is_sure = is_sure or (is_entry and (is_between or is_bounded(clause)) and not is_meta(clause))
        yield replace(clause, force="gate", is_loose=not is_sure, is_stray=not is_sure)


def _names_a_failure(clause: Clause, standing: str) -> bool:
    if has("clause.lacks", clause.text) and has("clause.is_refused", clause.text):
        return True
    is_fatal = has("force.voids", clause.text) and not has(
        "judge.loose_negation", without("force.consequence", clause.text)
    )
    return (standing == "failures" or is_fatal) and not has("force.modal", without("force.consequence", clause.text))


def _as_demand(clause: Clause) -> Clause:
    """ "Does not hold X" asks for X. Any other failure, read as a demand, would pass those whom it rules out."""
    lack = find("clause.lacks", clause.text)
    wanted = without("clause.is_refused", clause.text[lack.end() :]).strip(" 的。.；;") if lack else ""
    if len(parts(wanted)) != 1 or any(has(key, wanted) for key in ("judge.loose_negation", "force.consequence")):
        return replace(clause, is_opaque=True)
    return replace(clause, text=wanted, subject=wanted)


def _is_watched(clause: Clause, standing: str, legend: Legend) -> bool:
    text = clause.wording.whole
    if clause.is_condition:
        return standing not in ("contract", "preferred") and not (has("clause.remedy", text) or is_elsewhere(clause))
    is_firm = is_firm_limit(clause) and not has("force.soft", clause.text)
    if (
        (is_meta(clause) and not is_bounded(clause))
        or is_price_limit(clause)
        or is_elsewhere(clause)
        or has("force.policy", text)
        or (not is_firm and (has("force.soft", text) or has("force.conduct", text)))
    ):
        return False
    if has("force.voids", text):
        return bool(clause.limits) or not any(has(key, clause.text) for key in ("force.paperwork", "force.statutory"))
    is_beside_marked = (clause.wording.place.document.file, clause.wording.place.headings) in legend.marked
    if legend.is_exhaustive or is_beside_marked or standing in ("contract", "heading"):
        return False
    if standing == "award":
        is_asked = has("force.strong", text) and not has("force.paperwork", text) and not chooses(clause)
        return (is_bounded(clause) or is_asked) and not has("force.earns", clause.wording.place.block.text)
    is_demanded = has("force.modal", text) and not has("force.paperwork", text) and standing != "procedure"
    # Beside a closed list of the gates, a figure in passing only describes something.
    is_passing = standing == "background" or (legend.closed and not standing and not has("force.modal", text))
    is_limit = is_bounded(clause) and (not is_passing or has("caveat.unusable", text))
    # What the winner is to give is known from its offer.
    is_term = has("implied.more", clause.subject) or has("force.key_term", clause.subject)
    is_promised = is_limit and is_term and has("force.winner", clause.subject)
    is_later = has("force.after_award", core_of(clause) if is_limit else text)
    return is_firm or is_promised or ((is_limit or is_demanded) and not is_later)


def _with_cap_named(clauses: list[Clause]) -> list[Clause]:
    """ "The price must not exceed the ceiling" makes a gate of the sum that another sentence gives."""
    sums = sorted((c for c in clauses if c.is_shown and is_price_limit(c)), key=is_budget)
    hard = [c for c in clauses if c.force in ("gate", "administrative")]
    for pointer in (c for c in hard if has("force.within_cap", c.text) and not amounts(c.text)):
        if sums and len({c.limits for c in sums if is_budget(c) == is_budget(sums[0])}) == 1:
            cap = replace(sums[0], force="gate", also=(*sums[0].also, pointer.wording.citation))
            clauses = [cap if c is sums[0] else c for c in clauses if c is not pointer]
            sums[0] = cap
    return clauses


def _without_repeats(clauses: list[Clause]) -> list[Clause]:
    """A tender states its deadline and its cap several times. The strongest statement stands for all."""
    order = {"gate": 0, "administrative": 1, "preferred": 2, "term": 3}
    has_cap = any(is_price_limit(c) and not is_budget(c) and c.force == "gate" for c in clauses)
    kept: dict[object, Clause] = {}
    for clause in clauses:
        if has_cap and is_budget(clause):
            clause = replace(clause, force="term")
        price = ("budget" if is_budget(clause) else "cap") if is_price_limit(clause) else ""
        limits = clause.limits if clause.formality != "deadline" else ()
        key = (price or clause.formality or clause.terms.keys or terms(clause.text), limits, clause.period)
        if (first := kept.get(key)) is None:
            kept[key] = clause
        else:
            first, clause = sorted((first, clause), key=lambda each: (order[each.force], not each.is_shown))
            kept[key] = replace(first, also=(*first.also, clause.wording.citation, *clause.also))
    return list(kept.values())
