"""Words of the buyer's that no requirement rests on, and that could set, change or excuse one."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations

from decision_arena.case.rules.award.rankings import rankings_in
from decision_arena.case.rules.concerns import Concern, Ledger
from decision_arena.case.rules.figures.sizes import is_alike, status
from decision_arena.case.rules.options.evidence import Evidence
from decision_arena.case.rules.options.finding import Names
from decision_arena.case.rules.papers.passages import Place, parts, split_ref
from decision_arena.case.rules.papers.sources import Source
from decision_arena.case.rules.requirements.bounds import amounts
from decision_arena.case.rules.requirements.changes import (
    could_be_for,
    explains,
    is_declined,
    is_housekeeping,
    may_replace,
    strange_figures,
    subject_of,
    without_own_number,
    without_what_stays,
)
from decision_arena.case.rules.requirements.clauses import Clause
from decision_arena.case.rules.requirements.force import is_bounded, is_price_limit
from decision_arena.case.rules.requirements.lists import binds_all
from decision_arena.case.rules.requirements.references import SAME_SUBJECT, may_cite, refs_in, share_named
from decision_arena.case.rules.requirements.scope import is_of_another_tier, scopes, scopes_of
from decision_arena.case.rules.requirements.series import binds, counts_in
from decision_arena.case.rules.requirements.wordings import is_header
from decision_arena.case.rules.requirements.zones import zone_named, zone_of
from decision_arena.case.rules.terms import terms
from decision_arena.case.rules.vocabulary import find, has, without
from decision_arena.domain.case import AwardRule, CaseFile
from decision_arena.domain.document import Citation

Gates = Mapping[str, Clause]
"""By the requirement's id."""
_ALLUDED = 0.25


def bears_on(gate: Clause, text: str) -> bool:
    said = terms(text)
    is_named = share_named(gate, said) >= SAME_SUBJECT
    is_figured = gate.terms.concepts & said.concepts and any(could_be_for(gate, a) for a in amounts(text))
    if is_price_limit(gate) and has("caveat.the_limit", text) and any(amount.is_money for amount in amounts(text)):
        return True
    return _cites(text, gate) or bool((is_named or is_figured) and not gate.terms.differs_from(said))


def _cites(text: str, gate: Clause) -> bool:
    return gate.wording.ref in refs_in(text) or (may_cite(text, gate) and not subject_of(text).atoms)


def is_spoken_of(clause: Clause, field: Sequence[Evidence]) -> bool:
    statements = (statement for each in field for statement in each.about(clause.terms.keys))
    least = SAME_SUBJECT if clause.is_stray else _ALLUDED
    return any(
        clause.terms.share_in(statement.terms) >= least
        and (not clause.limits or any(is_alike(clause, amount.quantity) for _, amount in statement.figures))
        for statement in statements
    )


def exceptions(rules: Sequence[Source], gates: Gates, others: Sequence[Source]) -> Iterator[Concern]:
    """A sentence that excuses some from a requirement: the rules cannot tell whom."""
    for place in (place for source in rules for place in source.places if not is_of_another_tier(place, others)):
        for sentence in place.sentences:
            if any(has("caveat.excuses", p) and not has("caveat.no_excuse", p) for p in parts(sentence, "[，；;]")):
                named = [key for key, gate in gates.items() if bears_on(gate, sentence)]
                own = scopes(sentence) or scopes(place.heading)
                named = [key for key in named if not (own and scopes_of(gates[key]) - own)]
                beside = [key for key, gate in gates.items() if gate.wording.place is place]
                if (
                    zone_of(place) not in ("form", "contract")
                    and not _is_of_lesser(place, sentence)
                    and (named or beside)
                ):
                    yield Concern("", place.cite(sentence), lifts=frozenset([*beside, *named]))


def singled_out(rules: Sequence[Source], gates: Gates) -> Iterator[Concern]:
    """A sentence that names one gate by its number and speaks of meeting it may offer another way to do so."""
    for place in (place for source in rules for place in source.places if not place.is_heading):
        for sentence in place.sentences:
            text = split_ref(sentence)[1]
            named = {key for key, gate in gates.items() if gate.wording.ref in refs_in(text)}
            entries = {gates[key].wording.place for key in named}
            is_alone = len(entries) == 1 < len({gate.wording.place for gate in gates.values()}) and place not in entries
            # 第三条 is an article, and not the item （三） of one.
            is_article = bool(re.search("第.条(?!第)", text)) and not any("第" in e.block.text[:2] for e in entries)
            is_offered = has("caveat.suffices", text) and not (has("clause.stands_in", text) or binds(text))
            if is_alone and len(refs_in(text)) == 1 and is_offered and not is_article:
                yield Concern("", place.cite(sentence), lifts=frozenset(named))


def _is_of_lesser(place: Place, sentence: str) -> bool:
    """It opens by naming the clauses that are no gates, under their own heading."""
    return zone_of(place) == "preferred" and zone_named(sentence[:6]) == "preferred"


def met_by_nobody(case: CaseFile, gates: Gates) -> Iterator[Concern]:
    """Where the words do not say which way a limit points, and every answer fails it, it may point the other way."""
    for key, gate in gates.items():
        if gate.limits and not is_bounded(gate) and not is_price_limit(gate):
            answers = {
                (f.option, status(gate, f.quantity)) for f in case.facts if f.subject == key and not f.superseded
            }
            failing = [option for option, verdict in answers if verdict == "not_met"]
            if len(failing) == len(answers) > 1:
                yield Concern("", gate.wording.citation, lifts=frozenset([key]))


def uncounted(rules: Sequence[Source], clauses: Sequence[Clause], gates: Gates) -> Iterator[Concern]:
    """The rules speak of more conditions than were found. A deadline given in passing is not one of them."""
    hard = [c for c in clauses if c.is_shown and (c.force in ("gate", "administrative") or c.replaces or c.if_answered)]
    sections = {clause.wording.place.headings for clause in hard if clause.force == "gate"}
    hard = [c for c in hard if not c.formality or c.wording.place.headings in sections]
    firm = sum(not (c.if_answered or c.is_loose) or c.wording.place.headings in sections for c in hard)
    listed = max([firm, *Counter(c.wording.place.headings for c in hard).values()])
    if not gates:
        yield from (Concern("doubt_count", c.wording.citation) for c in clauses if c.is_watched and is_bounded(c))
    for place in (place for source in rules for place in source.places):
        for sentence in place.sentences:
            counted = find("zone.counted", sentence) or find("item.counted", sentence)
            counts = sorted(counts_in(counted[0] if counted else sentence if binds_all(sentence) else ""))
            # "Eight gates" beside a list of three may well be of steel.
            is_meant = counts and (listed < 3 or counts[0] <= 2 * listed or binds(sentence))
            is_short = (is_meant and listed < counts[0]) or (not gates and has("award.among", sentence))
            if is_short and zone_of(place) not in ("form", "contract") and not has("force.earns", sentence):
                yield Concern("doubt_count", place.cite(sentence))


def rival_versions(gates: Gates) -> Iterator[Concern]:
    """Two documents set different limits on one thing, and neither says that it amends the other."""
    alike: dict[object, list[str]] = {}
    for key, gate in gates.items():
        if gate.limits and gate.terms.atoms:
            alike.setdefault((gate.terms.keys, gate.limits[0].comparator[0], gate.period), []).append(key)
    for first, second in (pair for keys in alike.values() for pair in combinations(keys[:8], 2)):
        a, b = gates[first], gates[second]
        if a.wording.place.document is not b.wording.place.document and is_alike(a, b.limits[0].quantity):
            strict, loose = (first, b) if status(b, a.limits[0].quantity) == "met" else (second, a)
            yield Concern("", loose.wording.citation, lifts=frozenset([strict]))


def later_words(
    sources: Sequence[Source],
    rules: Sequence[Source],
    gates: Gates,
    known: Ledger,
    award: AwardRule | None,
    names: Names,
) -> Iterator[Concern]:
    """An addendum, a minute or an e-mail that touches a requirement or the award rule in words not understood."""
    gated = {gate.wording.place for gate in gates.values()}
    numbered = {place: split_ref(place.block.text)[0] for source in rules for place in source.places}
    deciding = {ref for place, ref in numbered.items() if place in gated or zone_of(place) in ("award", "gate")}
    harmless = set(numbered.values()) - deciding
    for source in sources:
        is_addendum = source.kind == "addendum"
        for place, sentence in _unread(source, known):
            citation, text = place.cite(sentence), without_own_number(sentence)
            is_change = has("caveat.change", text) or has("addendum.deleted", text)
            if award and _touches_award(award, place, text, is_addendum=is_addendum):
                yield Concern("doubt_award", citation, needs_rivals=True)
            touched = [
                key
                for key, gate in gates.items()
                if (
                    bears_on(gate, text)
                    or (is_addendum and (_is_continued(gate, place, text) or may_replace(gate, text)))
                )
                and not is_housekeeping(text, [gate])
                and (
                    _has_other_figure(gate, text)
                    or is_change
                    or _cites(text, gate)
                    or (is_addendum and strange_figures(gate, text))
                )
                and not explains(gate, citation)
            ]
            is_meant = is_addendum or _may_lay_down(place, text, [gates[key] for key in touched], names)
            if (touched and is_meant) or (is_addendum and (_is_blind_change(text, harmless) or _asks_more(text))):
                yield Concern("doubt_addendum", citation, lifts=_within_reach(gates, text) | {*touched})


def _may_lay_down(place: Place, text: str, touched: Sequence[Clause], names: Names) -> bool:
    """In a minute or a report, such words may be about the outgoing contract, or about one option's own terms."""
    is_deleted = has("addendum.deleted", text)
    is_on_rule = is_deleted or has("addendum.limit_word", text)
    is_on_rule = is_on_rule or any(not gate.limits or _has_other_figure(gate, text) for gate in touched)
    is_news = has("addendum.becomes", text) or (is_on_rule and not has("force.elsewhere", text))
    is_demand = has("force.modal", text) and not names.within(place.block.text)
    return (is_news and (is_deleted or has("caveat.change", text))) or is_demand or has("caveat.decided", text)


def unplaced_changes(unplaced: Sequence[tuple[Citation, list[Clause]]], gates: Gates) -> Iterator[Concern]:
    for citation, targets in unplaced:
        named = frozenset(key for key, gate in gates.items() if gate in targets)
        yield Concern("doubt_addendum", citation, lifts=named or _within_reach(gates, citation.quote))


def _within_reach(gates: Gates, text: str) -> frozenset[str]:
    """A change that is not understood may be to any gate that has its number, its unit or one of its words."""
    return frozenset(
        key
        for key, gate in gates.items()
        if may_cite(text, gate)
        or gate.terms.keys & terms(text).keys
        or any(could_be_for(gate, a) for a in amounts(text))
    )


def unseen_changes(owned: Sequence[Source], gates: Gates, *, any_read: bool) -> Iterator[Concern]:
    """A paper filed as an option's speaks of a limit that has moved, or of an addendum that was not found."""
    limited = frozenset(key for key, gate in gates.items() if gate.limits)
    for place, text in ((p, text) for source in owned for p in source.places for text in p.sentences):
        if not any_read and has("addendum.seen", text) and not has("addendum.if_any", text):
            yield Concern("doubt_addendum", place.cite(text), lifts=limited)
        is_change = has("addendum.becomes", text) or has("addendum.in_place", text)
        if is_change and (moved := frozenset(key for key in limited if _is_moved(gates[key], text))):
            yield Concern("doubt_addendum", place.cite(text), lifts=moved)


def _is_moved(gate: Clause, text: str) -> bool:
    """The words for the limit and the other figure must share a clause, or the figure may be the offer's own."""
    is_about = has("caveat.the_limit", text) if is_price_limit(gate) else bears_on(gate, text)
    said = (part for part in parts(text) if has("addendum.limit_word", part) and not has("addendum.we", part))
    return is_about and any(strange_figures(gate, part) for part in said)


def _is_continued(gate: Clause, place: Place, text: str) -> bool:
    """A bare figure, in a paragraph that named the requirement before."""
    rest = terms(without("caveat.change", text))
    return _has_other_figure(gate, text) and rest.weight <= 2 and bears_on(gate, place.block.text)


def _touches_award(award: AwardRule, place: Place, text: str, *, is_addendum: bool) -> bool:
    is_change = has("caveat.change", text) or has("addendum.becomes", text)
    if ranked := rankings_in(text, place.cite(), in_zone=False):
        return is_addendum or is_change or ranked[0].direction != award.direction
    if is_addendum and len(award.terms) > 1 and any(a.quantity.unit in ("%", "point") for a in amounts(text)):
        return any(terms(term.name).share_in(terms(text)) >= SAME_SUBJECT for term in award.terms)
    is_decided = has("caveat.decided", text) or has("addendum.becomes", text)
    return is_decided and has("addendum.award", text) and not place.block.cells


def _is_blind_change(text: str, harmless: set[str]) -> bool:
    """A change that points at a clause by number or by quotation may be a change to anything."""
    is_change = has("addendum.becomes", text) and not has("addendum.refused", text)
    is_elsewhere = has("addendum.harmless", text) or (bool(refs_in(text)) and refs_in(text) <= harmless)
    return is_change and has("addendum.points", text) and not is_elsewhere


def _asks_more(text: str) -> bool:
    is_other = any(has(key, text) for key in ("force.paperwork", "force.after_award", "addendum.harmless"))
    return has("addendum.as_well", text) and not is_other and (has("judge.credential", text) or not amounts(text))


def _unread(source: Source, known: Ledger) -> Iterator[tuple[Place, str]]:
    for place in source.places:
        for sentence in [] if place.is_heading or is_header(place) else place.sentences:
            is_question = sentence.endswith(("?", "？")) or has("addendum.question", sentence)
            is_question = is_question or is_declined(sentence, place)
            said = re.split("[?？]", sentence)[-1].replace("|", ";") if place.block.cells else sentence
            is_kept = has("addendum.unchanged", without_what_stays(said)) and not has("addendum.becomes", said)
            is_kept = is_kept or (has("addendum.was", sentence[:12]) and len(amounts(sentence)) < 2)
            if (
                not is_question
                and not is_kept
                and not sentence.endswith((":", "："))
                and place.cite(sentence) not in known
            ):
                yield place, sentence


def _has_other_figure(gate: Clause, text: str) -> bool:
    figures = [amount.quantity for amount in amounts(text) if is_alike(gate, amount.quantity)]
    return bool(figures) and gate.limits[0].quantity not in figures
