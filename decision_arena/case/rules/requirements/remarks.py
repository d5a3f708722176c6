"""Sentences of the rules that sound like demands, and ask nothing of an option."""

import re
import string

from decision_arena.case.mention import narrow
from decision_arena.case.rules.options.finding import Names
from decision_arena.case.rules.papers.passages import MARKS, Place, is_lead, parts
from decision_arena.case.rules.papers.sources import Source
from decision_arena.case.rules.requirements.bounds import amounts
from decision_arena.case.rules.requirements.clauses import Clause, is_specific
from decision_arena.case.rules.requirements.lists import binds_all
from decision_arena.case.rules.requirements.series import counts_in, is_beside_the_point
from decision_arena.case.rules.requirements.wordings import Wording, says_who_approves
from decision_arena.case.rules.requirements.wordings import is_item as has_entry
from decision_arena.case.rules.requirements.zones import Legend
from decision_arena.case.rules.terms import terms
from decision_arena.case.rules.vocabulary import has, keys, without

_NOT_OF_THE_GOODS = ("paperwork", "conduct", "statutory", "after_award", "policy", "soft", "evidence", "checking")


def is_about_an_option(place: Place, source: Source, names: Names) -> bool:
    """A document's own title may name an option and still head the rules."""
    headings = [heading for heading in place.headings if heading not in source.titles[:1]]
    return any(map(names.within, (*headings[-1:], *(place.block.header or []))))


def was_not_adopted(wording: Wording) -> bool:
    """Somebody's proposal that the meeting turned down, in the same sentence or the next."""
    said = wording.place.sentences
    at = said.index(wording.quote) if wording.quote in said else 0
    following = [text for text in said[at + 1 : at + 2] if not has("force.proposed", text)]
    return has("force.proposed", wording.quote) and has("force.voted_down", " ".join([wording.quote, *following]))


def is_on_judging(wording: Wording) -> bool:
    """How the papers are weighed, or what is left open. It asks nothing, even as a numbered item."""
    if _points_at_others(wording) and not any(amount.comparator for amount in amounts(wording.text)):
        return True
    is_more = len(parts(wording.text, "[；;]")) > 1 or has("judge.credential", wording.text) or amounts(wording.text)
    return has("force.on_judging", wording.text) and not (wording.marks or wording.is_enumerated or is_more)


def _points_at_others(wording: Wording) -> bool:
    """At the clauses that carry its mark, or at two of its own list by their numbers."""
    if set(wording.quote[:8]) & set(MARKS) and has("force.of_the_mark", wording.text):
        return True
    stem = wording.ref.rstrip(string.digits)
    siblings = re.findall(rf"(?<![A-Z\d.])(?<![A-Z] )(?<!version ){re.escape(stem)}\d\b", wording.text)
    return "" != stem != wording.ref and len(set(siblings)) > 1 and not has("force.strong", wording.text)


def chooses(clause: Clause) -> bool:
    """The award rule or a tie-break, wherever it stands."""
    text = without("award.not_superlative", f"{clause.wording.label} ; {clause.text}")
    is_ranked = has("award.highest", text) or has("award.lowest", text)
    is_award = (has("award.verb", text) or has("award.order", text)) and not clause.wording.marks
    is_counted = has("quorum.several", text)
    is_afterthought = not (clause.wording.is_first and has_entry(clause.wording.place)) and not has("force.modal", text)
    is_formula = has("force.formula", clause.wording.text) and not has("force.modal", text)
    is_rule = (is_award or is_afterthought) and not _is_limited(clause)
    return is_ranked and (has("award.tie", text) or is_counted or is_formula or is_rule)


def _is_limited(clause: Clause) -> bool:
    return is_specific(clause) and not has("quorum.any_number", clause.text)


def is_meta(clause: Clause) -> bool:
    """About the rules themselves, or about what the buyer does."""
    text = without("force.tagged", clause.text) if has("force.modal", clause.text) else clause.text
    if clause.wording.place.block.cells is None and is_lead(text):
        return True
    is_numbered = clause.wording.is_first and clause.wording.ref and not has("force.consequence", text)
    is_item = bool(clause.terms.atoms) and (clause.wording.is_enumerated or is_specific(clause))
    if is_numbered:
        text = re.sub(r"\([^()]*\)", "", narrow(text))
    if is_numbered and has("force.source", text):
        text = without("force.source", text)
    if not (is_numbered or clause.wording.place.block.cells or clause.wording.marks) and _is_on_evidence(clause):
        return True
    return (
        not (clause.terms.atoms or (is_numbered and any(amount.comparator for amount in amounts(text))))
        or (has("force.legend", text) and not clause.limits and bool(set(text) & set(MARKS)))
        or has("zone.cited", text)
        or (
            has("zone.graded", clause.wording.quote[:24]) and not clause.wording.place.block.cells and not clause.limits
        )
        or (binds_all(text) and not (is_item or clause.wording.is_enumerated))
        or has("zone.first_few", text)
        or (not clause.limits and has("force.meta", parts(text)[0] if is_item else text))
        or (
            has("caveat.excuses", text)
            and not (clause.wording.is_first and (clause.wording.ref or clause.limits or clause.wording.label))
            and not has("caveat.no_excuse", text)
        )
        or (has("force.buyer", text) and not clause.wording.marks and not has("clause.refuses", text))
    )


def _is_on_evidence(clause: Clause) -> bool:
    """How a condition is shown, counted or checked, which is no further condition."""
    if has("force.checking", clause.text):
        return True
    return not clause.limits and not clause.terms.codes and has("force.evidence", clause.text)


def is_elsewhere(clause: Clause) -> bool:
    """A past version or purchase, or the sums that decide who approves: figures that bind no option."""
    if has("zone.history", clause.wording.place.heading) and not has("force.modal", clause.text):
        return True
    if says_who_approves(clause.wording.place):
        return not clause.wording.marks and not has("force.modal", clause.text)
    is_spent = has("price.budget", clause.text) and not has("concepts.salary", clause.text)
    is_duty = has("zone.duties", clause.wording.place.heading) or has("force.spends", clause.text)
    is_spent = is_spent and is_duty and not has("force.modal", clause.text)
    return (is_spent or has("force.elsewhere", clause.wording.whole)) and not (
        clause.wording.marks or clause.wording.stated_force
    )


def core_of(clause: Clause) -> str:
    """The part of a sentence that makes the demand, without its reasons before and its remarks after."""
    asking = (p for p in parts(clause.text) if has("force.modal", p) or any(a.comparator for a in amounts(p)))
    return next(asking, "")


def is_plain_demand(clause: Clause) -> bool:
    """Whatever else its sentence mentions, what it demands is asked of an option."""
    core = core_of(clause)
    others = (*_NOT_OF_THE_GOODS, "procedure", "meta", "buyer", "consequence", "elsewhere")
    is_other = any(has(f"force.{key}", core) for key in others) or has("caveat.excuses", core) or is_lead(clause.text)
    return terms(core).weight >= 1 and not (
        is_other or clause.is_condition or binds_all(clause.text) or chooses(clause)
    )


def is_remark(clause: Clause, *, is_entry: bool) -> bool:
    """It is about the conditions or the choice. Prose needs less to be taken so than an item does."""
    text = clause.text
    is_other = is_beside_the_point(text) and not (is_entry and is_specific(clause) and clause.limits)
    is_other = is_other or binds_all(text) or chooses(clause) or has("force.consequence", text)
    is_aside = (
        is_meta(clause)
        or has("clause.denies", text)
        or bool(counts_in(text))
        or has("clause.cannot", text)
        or is_elsewhere(clause)
    )
    return is_other or clause.terms.weight < 1.5 or (is_aside and not is_entry)


def only_narrows(clause: Clause) -> bool:
    """A later sentence of an item, on what does not count for it: "A parent firm's licence is not one"."""
    wording = clause.wording
    is_later = not wording.is_first or not wording.text.startswith(clause.text[:8])
    if not is_later or wording.marks or clause.limits or any(amount.comparator for amount in amounts(clause.text)):
        return False
    is_denial = has("clause.denies", clause.text) and not has("force.strong", clause.text)
    return has("clause.stands_in", clause.text) or (is_denial and not wording.is_first and has_entry(wording.place))


def is_asked_of_an_option(clause: Clause) -> bool:
    """ "On legal advice, the product must …" names who must."""
    return has("force.of_option", core_of(clause)) and has("force.strong", core_of(clause)) and is_plain_demand(clause)


def is_about_a_place(clause: Clause) -> bool:
    said = clause.text if clause.wording.is_first else core_of(clause) or clause.text
    return any(has(key, said) for key in ("judge.located", *keys("regions")))


def is_fatal_demand(clause: Clause) -> bool:
    """It asks something of the goods or the supplier, and its sentence or the next says what follows without it."""
    wording, said = clause.wording, clause.wording.place.sentences[:12]
    following = said[said.index(wording.quote) + 1 :][:1] if wording.quote in said else []
    fatal = [text for text in following if has("force.same_one", text)]
    own = without("force.consequence", clause.text)
    if has("force.modal", own):
        fatal += [wording.text] if has("clause.otherwise", wording.text) else []
    else:
        fatal = [wording.text] if has("force.lacking", wording.text) else []
    is_other = any(has(f"force.{key}", own) for key in _NOT_OF_THE_GOODS) or has("force.same_one", own[:24])
    is_other = is_other or has("zone.whole_list", own) or has("zone.points", own) or has("force.meta", own)
    return any(has("force.consequence", text) for text in fatal) and not is_other


def is_stray(clause: Clause, standing: str, legend: Legend) -> bool:
    """It shares a section with the gates, but is not one of their list, or speaks of how the buyer proceeds."""
    wording, place = clause.wording, clause.wording.place
    if wording.marks or wording.stated_force or wording.is_enumerated or has("force.tagged", wording.whole):
        return False
    if is_about_a_place(clause) or is_fatal_demand(clause):
        return False
    is_entry = (
        has_entry(place)
        and wording.is_first
        and (is_specific(clause) or place in legend.closed or is_plain_demand(clause))
    )
    if has("force.procedure", wording.text) and not (is_entry or has("force.of_option", wording.text)):
        return True
    if has("force.voids", wording.text) and is_specific(clause):
        return False
    if legend.closed and place not in legend.closed:
        is_beside = any(p.document is place.document and p.headings == place.headings for p in legend.closed)
        if is_beside or standing not in ("stated", "implied", "qualification", "failures"):
            return True
    if has_entry(place):
        return not wording.is_first
    is_own = wording.is_first or is_specific(clause) or is_asked_of_an_option(clause)
    return (place.document.file, place.headings) in legend.listed or not is_own


def is_beside_the_list(clause: Clause, standing: str, legend: Legend) -> bool:
    """The rules count their conditions, and this is none of them: it matters only if shown to be broken."""
    if standing in ("stated", "implied", "failures") or clause.limits or has("force.consequence", clause.wording.text):
        return False
    if is_fatal_demand(clause):
        return False
    return bool(legend.closed) or has("force.checked_apart", clause.wording.text)


def is_loose(clause: Clause, standing: str, *, is_listed: bool) -> bool:
    """Nothing but its wording makes a gate of it. Beside a list of the gates, even a figure does not."""
    wording = clause.wording
    is_item = wording.is_enumerated or wording.marks or wording.stated_force or has("force.tagged", wording.whole)
    is_set_out = standing in ("stated", "failures", "qualification") and not wording.place.follows_list
    is_pointed = has("force.consequence", clause.text) or is_about_a_place(clause) or is_fatal_demand(clause)
    is_set_out = is_set_out or (standing == "implied" and wording.is_first and has_entry(wording.place))
    is_sure = is_specific(clause) and (standing == "implied" or not is_listed)
    is_sure = is_sure or (standing == "implied" and is_asked_of_an_option(clause))
    return not (is_item or is_set_out or is_pointed or is_sure)
