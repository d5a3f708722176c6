"""The force of one clause: whether an option stands or falls by it."""

from decision_arena.case.rules.papers.passages import is_lead, parts
from decision_arena.case.rules.requirements.bounds import amounts
from decision_arena.case.rules.requirements.clauses import Clause, is_specific
from decision_arena.case.rules.requirements.remarks import (
    chooses,
    is_about_a_place,
    is_elsewhere,
    is_fatal_demand,
    is_meta,
)
from decision_arena.case.rules.requirements.wordings import Wording, is_item
from decision_arena.case.rules.requirements.zones import Legend, zone_of
from decision_arena.case.rules.vocabulary import find, has, without
from decision_arena.case.units import is_money
from decision_arena.domain.case import Force


def is_own_failure(wording: Wording, standing: str) -> bool:
    """An item in a list of grounds for refusal, other than a tender's stock list of faults in the paperwork."""
    place = wording.place
    return (
        standing == "failures" and bool(wording.ref) and not has("zone.bid_failures", f"{place.lead} {place.heading}")
    )


def is_price_limit(clause: Clause) -> bool:
    near = f"{clause.wording.label} ; {clause.subject} ; {clause.text}"
    is_ceiling = bool(clause.limits) and is_money(clause.unit) and "<" in clause.limits[0].comparator
    is_named = any(has(f"price.{key}", near) for key in ("cap", "budget", "word", "total", "with_tax", "without_tax"))
    subject = f"{clause.wording.label} ; {clause.subject}"
    # What a cap is said to include does not make it a limit on that.
    is_other = has("price.other_money", subject)
    return is_ceiling and not is_other and (is_named or has("force.paid", near))


def is_budget(clause: Clause) -> bool:
    near = f"{clause.wording.label} ; {clause.subject}"
    is_bare = not any(amount.comparator for amount in amounts(clause.text))
    return is_price_limit(clause) and has("price.budget", near) and not has("price.cap", near) and is_bare


def force_of(clause: Clause, standing: str, legend: Legend, is_listed: bool) -> tuple[Force, bool] | None:
    wording = clause.wording
    text = f"{wording.label} ; {clause.text}"
    # "Ideally you will have A and hold B" is a wish to its end.
    opening = find("force.wishful", wording.text.partition(clause.text)[0].rpartition(";")[2].rpartition("；")[2])
    is_soft = (has("force.soft", _without_higher_hopes(text)) or bool(opening)) and not has(
        "force.strong", without("force.denied", clause.text)
    )
    # Where the rules say that all must be met, a gently worded limit is no wish.
    is_bound = wording.place in legend.closed and wording.is_first and is_bounded(clause) and not opening
    is_soft = is_soft and not has("force.tagged", clause.text) and not (is_bound and not has("force.wish", text))
    if (clause.is_condition and not wording.marks) or is_elsewhere(clause):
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
            and standing not in ("stated", "implied", "failures")
            and (standing in ("background", "preferred") or not has("price.total", text))
        )
        return None if is_weak else ("term" if is_estimate or is_soft else "gate", False)
    if clause.formality:
        return ("administrative", False) if standing != "contract" else None
    if has("force.policy", f"{wording.place.lead} ; {text}") and not wording.marks:
        return None
    if is_own_failure(wording, standing) and not is_lead(clause.text):
        return "administrative" if has("force.statutory", text) else "gate", False
    if standing not in ("contract", "heading", "preferred") and is_fatal_demand(clause) and clause.terms.atoms:
        return "gate", False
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
    is_entry = wording.is_first and (
        wording.place in legend.closed or (is_item(wording.place) and is_firm_limit(clause))
    )
    is_later = is_later and not is_entry
    if is_later and (standing == "implied" or (standing == "stated" and wording.place.follows_list)):
        return None
    if standing in ("stated", "implied", "qualification"):
        return _listed_force(clause, standing, legend)
    return _unlisted_force(clause, standing, legend, is_listed)


def _without_higher_hopes(text: str) -> str:
    """In "at least 3 years, ideally 5" only the second figure is a wish."""
    pieces = parts(text, r"[，,](?!\d{3})")
    is_limited = any(amount.comparator for piece in pieces[:1] for amount in amounts(piece))
    return " ; ".join([pieces[0], *(piece for piece in pieces[1:] if not amounts(piece))]) if is_limited else text


def _listed_force(clause: Clause, standing: str, legend: Legend) -> tuple[Force, bool] | None:
    wording = clause.wording
    is_alone = len(wording.place.sentences) == 1 and not wording.place.follows_list
    is_entry = bool(wording.ref or wording.place.block.cells or wording.marks) or is_alone
    is_entry = is_entry or wording.is_enumerated or is_specific(clause)
    is_demanded = has("force.modal", wording.text) or bool(clause.limits) or has("force.further", wording.text)
    is_demanded = is_demanded or (is_specific(clause) and (not wording.ref or has("force.of_option", clause.text)))
    if (
        not is_demanded
        and not (is_entry and wording.is_first)
        and not (wording.marks and wording.marks in wording.quote)
    ):
        return None
    # "A spare unit on loan, with a letter to confirm it" asks for the unit, not the letter.
    is_paper = has("force.paperwork", parts(clause.text)[0]) and not (is_specific(clause) or is_about_a_place(clause))
    # Goods too are sealed, bound and signed.
    is_paper = is_paper and (legend.is_tender or standing == "qualification" or has("force.papers", clause.text))
    # A tender carries such words as stock phrases. In a counted list of a few conditions they are meant.
    is_stock = has("force.statutory", clause.text) and (legend.is_tender or wording.place not in legend.closed)
    if is_paper or (is_stock and not clause.limits):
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
    if has("force.voids", wording.text) and is_bounded(clause) and not has("force.conduct", text):
        return "gate", False
    if standing == "background" and not has("force.strong", clause.text) and not wording.label:
        return term if clause.limits or has("force.duration", text) else None
    if standing in ("contract", "heading") or has("force.after_award", clause.text) or has("force.conduct", text):
        return term
    is_fatal = has("force.consequence", wording.text) or standing == "failures"
    if (
        is_fatal
        and is_specific(clause)
        and (not has("force.paperwork", clause.text) or (is_bounded(clause) and not legend.is_tender))
    ):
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
        return ("term", False) if is_open else term or (("term", False) if is_bounded(clause) and is_asked else None)
    if is_specific(clause) and (has("force.modal", clause.text) or is_asked):
        return "gate", False
    return ("term", True) if is_bounded(clause) or (is_asked and has("force.modal", clause.text)) else term


def is_firm_limit(clause: Clause) -> bool:
    """A limit that must be kept, where any talk of what comes after the award is in another part of the sentence."""
    own = " ; ".join(f"{each.opening} ; {each.clause}" for each in amounts(clause.text) if each.comparator)
    is_later = has("force.after_award", own) or has("force.conduct", own)
    return bool(clause.limits) and has("force.modal", own) and not is_later


def _is_strong(clause: Clause) -> bool:
    """A "must" later in the sentence is about something else."""
    bounded = [amount for amount in amounts(clause.text) if amount.comparator]
    own = f"{bounded[0].opening} ; {bounded[0].clause}" if bounded and clause.limits else clause.text
    return has("force.strong", own)


def is_bounded(clause: Clause) -> bool:
    return bool(clause.limits) and any(amount.comparator for amount in amounts(clause.text, clause.wording.hint))
