"""Which sentences of the rules are requirements, and whether an option stands or falls by each."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from decision_arena.case.rules.bounds import amounts
from decision_arena.case.rules.clauses import Clause, is_specific, read_clauses
from decision_arena.case.rules.lists import closed_lists, disclaimed, unnamed_lists
from decision_arena.case.rules.options import Names
from decision_arena.case.rules.passages import is_lead, parts
from decision_arena.case.rules.remarks import (
    chooses,
    is_about_an_option,
    is_beside_the_list,
    is_elsewhere,
    is_loose,
    is_meta,
    is_stray,
    was_not_adopted,
)
from decision_arena.case.rules.sources import Source
from decision_arena.case.rules.terms import terms
from decision_arena.case.rules.vocabulary import find, has, without
from decision_arena.case.rules.wordings import Wording, with_years, wordings
from decision_arena.case.rules.zones import Legend, read_legend, standing_of, zone_named, zone_of
from decision_arena.case.units import is_money
from decision_arena.domain.case import Force


def find_clauses(main: Sequence[Source], records: Sequence[Source], names: Names) -> list[Clause]:
    shared = [*main, *records]
    legend = read_legend([place for source in main for place in source.places])
    read = [
        (with_years(wording), standing_of(wording, legend, is_tender=source.is_tender))
        for source in shared
        for place in source.places
        if (
            source in main
            or (
                (zone_of(place) == "gate" or has("force.voids", place.block.text))
                and not names.within(" ".join(place.block.header or []))
            )
        )
        and not is_about_an_option(place, source, names)
        for wording in wordings(place)
        if (not names.within(wording.whole) or has("force.modal", wording.text)) and not was_not_adopted(wording)
    ]
    has_gates = sum(standing == "stated" for _, standing in read) > 1
    unnamed = {p: standing for source in main for p, standing in unnamed_lists(source, has_gates=has_gates).items()}
    gated = {w.place for w, standing in read if unnamed.get(w.place, standing) in ("stated", "implied")}
    legend = replace(legend, closed=frozenset(place for source in main for place in closed_lists(source, gated)))
    unnamed |= {place: "preferred" for source in main for place in disclaimed(source)}
    read = [(w, standing if standing == "preferred" else unnamed.get(w.place, standing)) for w, standing in read]
    listing = {
        wording.place.document.file
        for wording, standing in read
        if standing in ("stated", "implied") or _is_own_failure(wording, standing)
    }
    found = [c for wording, standing in read for c in _clauses(wording, standing, legend, bool(listing))]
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
    return _without_repeats(found)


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
        found = _force(clause, standing, legend, is_listed)
        force, if_answered = found or ("term", False)
        if force in ("gate", "administrative") and not clause.limits and _names_a_failure(clause, standing):
            clause = _as_demand(clause)
        is_watched = force == "term" and _is_watched(clause, standing, legend)
        stray = force == "gate" and not is_price_limit(clause) and is_stray(clause, standing, legend)
        is_definite = _is_bounded(clause) if clause.limits else is_specific(clause)
        if stray and is_listed and not is_definite and not has("force.of_option", clause.text):
            found, force, is_watched = None, "term", True
        if is_listed and force == "gate" and is_beside_the_list(clause, standing, legend):
            force = "administrative"
        if if_answered and legend.closed and standing != "qualification" and not _is_bounded(clause):
            if_answered, found = False, found if force == "administrative" else None
        if found or is_watched:
            yield replace(
                clause,
                force=force,
                if_answered=if_answered,
                is_watched=is_watched,
                is_shown=bool(found),
                is_loose=stray
                or (force == "gate" and is_loose(clause, standing, is_listed=is_listed) and not is_price_limit(clause)),
                is_stray=stray,
                is_eligibility=standing == "qualification",
            )


def _is_own_failure(wording: Wording, standing: str) -> bool:
    """An item in a list of grounds for refusal, other than a tender's stock list of faults in the paperwork."""
    place = wording.place
    return (
        standing == "failures" and bool(wording.ref) and not has("zone.bid_failures", f"{place.lead} {place.heading}")
    )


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
    if (
        (is_meta(clause) and not _is_bounded(clause))
        or is_price_limit(clause)
        or is_elsewhere(clause)
        or any(has(key, text) for key in ("force.soft", "force.conduct", "force.policy"))
    ):
        return False
    if has("force.voids", text):
        return bool(clause.limits) or not any(has(key, clause.text) for key in ("force.paperwork", "force.statutory"))
    is_beside_marked = (clause.wording.place.document.file, clause.wording.place.headings) in legend.marked
    if legend.is_exhaustive or is_beside_marked or standing in ("contract", "heading"):
        return False
    if standing == "award":
        return _is_bounded(clause) and not has("force.earns", clause.wording.place.block.text)
    is_demanded = has("force.modal", text) and not has("force.paperwork", text) and standing != "procedure"
    # Beside a closed list of the gates, a figure in passing only describes something.
    is_passing = standing == "background" or (legend.closed and not standing and not has("force.modal", text))
    is_limit = _is_bounded(clause) and (not is_passing or has("caveat.unusable", text))
    return (is_limit or is_demanded) and not has("force.after_award", text)


def is_price_limit(clause: Clause) -> bool:
    near = f"{clause.wording.label} ; {clause.subject} ; {clause.text}"
    is_ceiling = bool(clause.limits) and is_money(clause.unit) and "<" in clause.limits[0].comparator
    is_named = any(has(f"price.{key}", near) for key in ("cap", "budget", "word", "with_tax", "without_tax"))
    return is_ceiling and not has("price.other_money", near) and (is_named or has("force.paid", near))


def is_budget(clause: Clause) -> bool:
    near = f"{clause.wording.label} ; {clause.subject}"
    is_bare = not any(amount.comparator for amount in amounts(clause.text))
    return is_price_limit(clause) and has("price.budget", near) and not has("price.cap", near) and is_bare


def _force(clause: Clause, standing: str, legend: Legend, is_listed: bool) -> tuple[Force, bool] | None:
    wording = clause.wording
    text = f"{wording.label} ; {clause.text}"
    # "Ideally you will have A and hold B" is a wish to its end.
    opening = find("force.wishful", wording.text.partition(clause.text)[0].rpartition(";")[2].rpartition("；")[2])
    is_soft = (has("force.soft", text) or bool(opening)) and not has(
        "force.strong", without("force.denied", clause.text)
    )
    if clause.is_condition and not wording.marks:
        return None
    if is_elsewhere(clause):
        return None
    if is_price_limit(clause) and standing != "contract" and not has("force.illustration", wording.whole):
        is_estimate = (
            is_budget(clause)
            and standing not in ("stated", "implied")
            and not has("price.binding_budget", wording.whole)
        )
        is_firm = any(
            has(key, wording.whole)
            for key in ("price.cap", "price.budget", "force.ceiling", "force.modal", "force.consequence")
        )
        is_weak = (
            not is_firm
            and standing not in ("stated", "implied")
            and (standing in ("background", "preferred") or not has("price.total", text))
        )
        return None if is_weak else ("term" if is_estimate or is_soft else "gate", False)
    if clause.formality:
        return ("administrative", False) if standing != "contract" else None
    if has("force.policy", f"{wording.place.lead} ; {text}") and not wording.marks:
        return None
    if _is_own_failure(wording, standing) and not is_lead(clause.text):
        return "administrative" if has("force.statutory", text) else "gate", False
    if is_meta(clause) or (
        zone_of(wording.place) == "award"
        and has("force.earns", wording.place.block.text)
        and (wording.place.block.cells or has("force.earns", wording.text))
    ):
        return None
    if chooses(clause):
        return None
    if standing == "preferred" or (is_soft and not wording.marks and not wording.stated_force):
        return (
            ("preferred", False)
            if standing in ("preferred", "stated", "mixed") or clause.limits or has("force.wish", text)
            else None
        )
    is_later = has("force.after_award", clause.text) or has("force.conduct", text)
    is_later = is_later and not (wording.place in legend.closed and wording.is_first)
    if is_later and (standing == "implied" or (standing == "stated" and wording.place.follows_list)):
        return None
    if standing in ("stated", "implied", "qualification"):
        return _listed_force(clause, standing)
    return _unlisted_force(clause, standing, legend, is_listed)


def _listed_force(clause: Clause, standing: str) -> tuple[Force, bool] | None:
    wording = clause.wording
    is_alone = len(wording.place.sentences) == 1 and not wording.place.follows_list
    is_item = bool(wording.ref or wording.place.block.cells or wording.marks) or is_alone
    is_item = is_item or wording.is_enumerated or is_specific(clause)
    is_demanded = has("force.modal", wording.text) or bool(clause.limits)
    is_demanded = is_demanded or (is_specific(clause) and (not wording.ref or has("force.of_option", clause.text)))
    if (
        not is_demanded
        and not (is_item and wording.is_first)
        and not (wording.marks and wording.marks in wording.quote)
    ):
        return None
    # "A spare unit on loan, with a letter to confirm it" asks for the unit, not the letter.
    if (has("force.paperwork", parts(clause.text)[0]) and not is_specific(clause)) or (
        has("force.statutory", clause.text) and not clause.limits
    ):
        return "administrative", False
    if standing == "qualification" and not is_specific(clause):
        return "administrative", True
    return "gate", False


def _unlisted_force(clause: Clause, standing: str, legend: Legend, is_listed: bool) -> tuple[Force, bool] | None:
    wording = clause.wording
    text = f"{wording.label} ; {clause.text}"
    is_key_term = bool(clause.limits) and has("force.key_term", text) and not has("force.after_award", clause.text)
    term: tuple[Force, bool] | None = ("term", False) if is_key_term else None
    if (
        not (clause.limits or clause.is_opaque)
        and has("force.key_term", wording.label or clause.text[:60])
        and amounts(clause.text)
    ):
        term = None if has("force.after_award", clause.text) else ("term", False)
    if has("force.voids", wording.text) and _is_bounded(clause) and not has("force.conduct", text):
        return "gate", False
    if standing == "background" and not has("force.strong", clause.text) and not wording.label:
        return term if clause.limits or has("force.duration", text) else None
    if standing in ("contract", "heading") or has("force.after_award", clause.text) or has("force.conduct", text):
        return term
    is_fatal = has("force.consequence", wording.text) or standing == "failures"
    if is_fatal and is_specific(clause) and not has("force.paperwork", clause.text):
        return "gate", False
    if standing in ("background", "award", "failures") and not has("force.strong", clause.text):
        return term
    if has("force.paperwork", text) and not is_specific(clause):
        return term
    is_asked = has("zone.specification", f"{wording.place.heading} {wording.place.lead} {wording.column}")
    if _is_strong(clause) and not legend.is_exhaustive:
        is_sure = standing != "procedure" and (is_specific(clause) if is_listed else standing != "background")
        return ("gate", False) if is_sure else ("administrative" if is_asked else "term", True)
    if is_listed or standing == "procedure":
        is_open = has("force.modal", clause.text) and is_specific(clause) and not legend.is_exhaustive
        return ("term", False) if is_open else term or (("term", False) if _is_bounded(clause) and is_asked else None)
    if is_specific(clause) and (has("force.modal", clause.text) or is_asked):
        return "gate", False
    return ("term", True) if _is_bounded(clause) or (is_asked and has("force.modal", clause.text)) else term


def _is_strong(clause: Clause) -> bool:
    """A "must" later in the sentence is about something else."""
    bounded = [amount for amount in amounts(clause.text) if amount.comparator]
    own = f"{bounded[0].opening} ; {bounded[0].clause}" if bounded and clause.limits else clause.text
    return has("force.strong", own)


def _is_bounded(clause: Clause) -> bool:
    return bool(clause.limits) and any(amount.comparator for amount in amounts(clause.text, clause.wording.hint))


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
