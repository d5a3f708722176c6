"""The figure that an option states for a limit or a measure, matched by label within one kind of unit."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import pairwise

from decision_arena.case.dates import NEARBY, date_of
from decision_arena.case.mention import narrow
from decision_arena.case.rules.figures.comparable import AS_SOLD, comparable, figures_for
from decision_arena.case.rules.figures.contrasts import (
    COMMON_KINDS,
    by_the_same_standard,
    contrasts,
    is_contrasted,
    is_vaguer,
    under_the_same_conditions,
)
from decision_arena.case.rules.figures.offered import is_not_on_offer
from decision_arena.case.rules.figures.periods import (
    is_for_another_purpose,
    is_for_the_same_purpose,
    purposes_asked,
)
from decision_arena.case.rules.figures.things import counts_the_same, has_the_measure_word
from decision_arena.case.rules.options.evidence import Cell, Evidence, Statement
from decision_arena.case.rules.papers.sources import Source
from decision_arena.case.rules.prices.pricing import is_taxed
from decision_arena.case.rules.prices.volumes import priced_per
from decision_arena.case.rules.requirements.bounds import Amount, amounts
from decision_arena.case.rules.requirements.clauses import Clause
from decision_arena.case.rules.terms import Terms, terms
from decision_arena.case.rules.vocabulary import has, pattern, without
from decision_arena.case.unit_hints import hinted_unit
from decision_arena.case.units import convert, dimension, is_known, is_money
from decision_arena.domain.quantity import DATE, Quantity
from decision_arena.wording import Lang

ENOUGH = 0.5
"""The share of a label that a figure's words must hold."""
_BEYOND_DOUBT = 0.95
_AS_GOOD = 0.1
_BRACKETED = re.compile(r"([一-鿿]{2,8})\(([一-鿿]{2})\)")
"""处理量（小麦） is 小麦处理量."""


@dataclass(frozen=True)
class Reading:
    statement: Statement
    quantity: Quantity | None = None
    met: bool | None = None
    working: str = ""
    score: float = 1
    superseded: bool = False
    also: tuple[Statement, ...] = ()
    amount: Amount | None = None
    """The words that the quantity was read from."""


def read_figures(clause: Clause, evidence: Evidence, rivals: Sequence[Clause], lang: Lang) -> list[Reading]:
    """`rivals` are the other limits in the same kind of unit: a figure answers the one that it fits best."""
    wanted = [*clause.terms.keys, f"unit {clause.unit}", *([f"ref {clause.wording.ref}"] if clause.wording.ref else [])]
    wanted += [f"unit {given}" for given, unit in AS_SOLD if unit == clause.unit]
    found = []
    is_known_by_use = purposes_asked(clause) or has("figure.liability", clause.text)
    statements = [*evidence.about(wanted), *(evidence.in_kind_of(clause.unit) if is_known_by_use else [])]
    for statement in (each for each in dict.fromkeys(statements) if not is_a_third_thing(clause, each, rivals)):
        said, totals = [], []
        for cell, amount in figures_for(clause, statement):
            converted = comparable(clause, cell, amount, lang)
            if converted is None or is_not_on_offer(clause, cell, amount, statement):
                continue
            score = fit(clause, statement, cell, amount)
            reading = Reading(statement, converted[0], working=converted[1], score=score, amount=amount)
            totals += [reading] if is_a_total(amount) and not amount.is_money else []
            if score >= ENOUGH and not any(
                fit(r, statement, cell, amount) > score + _AS_GOOD for r in contenders(rivals, statement)
            ):
                said.append(reading)
        is_split = any(each.amount and has("figure.singled_out", each.amount.before) for each in said)
        is_split = is_split or (dimension(clause.unit) != "time" and _is_set_for_each(clause, said, totals))
        # A sentence that lists steps and then adds them up answers with the sum.
        found += [replace(totals[0], score=said[0].score)] if said and len(totals) == 1 and not is_split else said
    return found


def _is_set_for_each(clause: Clause, said: list[Reading], totals: list[Reading]) -> bool:
    """A limit on each shelf is not answered by the sum of two, unless that is called the sum for each."""
    is_summed_for_each = any(each.amount and has("figure.each", each.amount.before) for each in totals)
    return (
        has("figure.each", clause.text)
        and not is_summed_for_each
        and any(each.amount and has("figure.each", each.amount.near) for each in said)
    )


def is_a_total(amount: Amount) -> bool:
    return has("caveat.in_all", amount.before) or has("figure.in_all_after", amount.after)


def is_the_part_asked(clause: Clause, amount: Amount) -> bool:
    """ "Nine guards, of whom two at night" are two guards at night."""
    is_a_part = not dimension(clause.unit) and has("figure.singled_out", amount.before)
    return is_a_part and bool(terms(amount.near).keys & clause.terms.keys)


def is_a_third_thing(clause: Clause, statement: Statement, rivals: Sequence[Clause]) -> bool:
    """With limits on the day rate and the night rate, a row for the rate in rain answers neither."""
    label = terms(statement.question)
    is_numbered = statement.ref == clause.wording.ref != ""
    if is_numbered or not 0 < label.share_in(clause.terms) < 1:
        return False
    held = clause.terms.keys & label.keys
    return any(held <= rival.terms.keys and clause.terms.keys - rival.terms.keys for rival in rivals)


def contenders(rivals: Sequence[Clause], statement: Statement) -> Iterator[Clause]:
    return (
        r
        for r in rivals
        if r.terms.keys & statement.terms.keys or statement.ref == r.wording.ref != "" or purposes_asked(r)
    )


def best_of(readings: Sequence[Reading]) -> list[Reading]:
    """Each document's best readings all stand, so that a contradiction shows as one."""
    best: dict[Source, float] = {}
    for reading in readings:
        best[reading.statement.source] = max(best.get(reading.statement.source, 0), reading.score)
    return [r for r in readings if r.score >= min(best[r.statement.source] - _AS_GOOD, _BEYOND_DOUBT)]


def _likeness(clause: Clause, statement: Statement, cell: Cell, amount: Amount) -> float:
    """How much of the requirement's wording stands beside the figure, or failing that around it."""
    own = f"{amount.near} ; {cell.label}"
    if is_the_part_asked(clause, amount):
        own += "".join(f" ; {whole.near}" for whole, part in pairwise(amounts(cell.text, cell.hint)) if part == amount)
    beside, near, wider = terms(amount.near), terms(own), terms(f"{own} ; {amount.opening}")
    widest = terms(f"{amount.opening} ; {cell.text[:300]} ; {cell.label} ; {statement.place.heading}")
    if has("figure.when", cell.label) and not terms(without("figure.when", own)).atoms:
        # Rows that are only dates take their subject from above the table.
        near = wider = widest = terms(_caption(statement))
    label, subject = terms(clause.wording.label.rpartition(" ; ")[2]), terms(clause.subject)

    # A short title such as "Recovery" says little of a figure that has a long label of its own.
    is_other = subject.weight >= 2 and not subject.share_in(near) and near.weight * (1 - near.share_in(label)) >= 3
    titled = 0.3 if is_other else 0.9

    def share(found: Terms) -> float:
        return 0.8 * max(subject.share_in(found), titled * label.share_in(found)) + 0.2 * clause.terms.share_in(found)

    # A bare figure leans on the words around it; one with words of its own is about those.
    lean = 0.85 if beside.weight < 1.5 or not beside.atoms else 0.5
    return share(near) + lean * (share(wider) - share(near)) + 0.5 * lean * (share(widest) - share(wider))


def fit(clause: Clause, statement: Statement, cell: Cell, amount: Amount) -> float:
    beside, near = terms(amount.near), terms(f"{amount.near} ; {cell.label}")
    label, subject = terms(clause.wording.label.rpartition(" ; ")[2]), terms(clause.subject)
    score = _likeness(clause, statement, cell, amount)
    if dimension(clause.unit) == "time" and clause.terms.concepts and clause.terms.concepts == beside.concepts:
        score = max(score, ENOUGH)
    # Data may well be kept for years where the limit is days.
    reach = 40 if purposes_asked(clause) == {"keeping"} else 6
    is_same = is_for_the_same_purpose(clause, cell, amount) and is_within(clause, amount.quantity, reach)
    is_same = is_same or under_the_same_conditions(clause, cell, amount) or by_the_same_standard(clause, cell, amount)
    is_same = is_same or (score > 0 and has_the_measure_word(clause, amount))
    is_same = is_same or (amount.is_money and _is_the_same_cover(clause, cell, amount))
    if is_same or _is_priced_alike(clause, cell, amount) or counts_the_same(clause, cell, amount):
        score = max(score, ENOUGH + 0.2 * score)
    differences = qualified_otherwise(clause, statement, f"{amount.near} ; {cell.label}")
    if is_for_another_purpose(clause, cell, amount):
        score = min(score / 2, ENOUGH - 0.01)
    elif (differences & near.concepts if is_same else differences) or is_contrasted(
        clause, f"{amount.near} ; {cell.label}"
    ):
        score = min(score / 2, ENOUGH - 0.01)
        if (
            "/" in clause.unit
            and not is_money(clause.unit)
            and any(atom.keys & near.keys for atom in subject.atoms[:1] or label.atoms[:1])
            and not is_contrasted(clause, f"{amount.near} ; {cell.label}")
        ):
            # A rate such as mg/m³ says by itself much of what is measured.
            score += 0.35
    elif is_vaguer(clause, f"{statement.place.heading} ; {statement.text} ; {cell.label}"):
        score = min(score, ENOUGH - 0.01)
    elif clause.terms.codes and near.codes and not clause.terms.codes & near.codes and score < 0.7:
        score /= 2
    elif dimension(clause.unit) not in COMMON_KINDS and not is_known(clause.unit):
        score = max(score + 0.25 * bool(score), ENOUGH * (not beside.atoms or not clause.terms.atoms))
    elif dimension(clause.unit) not in COMMON_KINDS:
        # In a list of features, a figure with no words of its own is known by its unit.
        is_listed = not beside.atoms and (len(amount.clause) < len(cell.text) - 4 or not near.atoms)
        is_listed = (
            is_listed and sum(dimension(a.quantity.unit) == dimension(clause.unit) for a in amounts(cell.text)) < 2
        )
        score += 0.25 if score else ENOUGH * (is_listed or not clause.terms.atoms)
    if statement.ref and statement.ref == clause.wording.ref and statement.ref != "•":
        cites = has("table.cited", " ".join((statement.place.block.header or [])[:1]))
        is_sure = not statement.ref.isdigit() or score > 0 or cites
        score += ENOUGH * is_sure
    return score


@lru_cache(maxsize=1024)
def whole_of(clause: Clause) -> Terms:
    """All of a requirement's words, except for what it says does not count."""
    text = without("figure.ruled_out", without("figure.excepted", clause.text))
    # A word or two that opens the paragraph is its title.
    title = clause.wording.place.block.text.partition(clause.text)[0]
    return terms(f"{title if len(title) < 25 else ''} ; {clause.wording.label} ; {clause.subject} ; {text}")


def specific(clause: Clause) -> Terms:
    """The limit's words, without those such as "system" that set it apart from nothing."""
    return terms(without("figure.generic", f"{clause.wording.label} ; {clause.subject}"))


def qualified_otherwise(clause: Clause, statement: Statement, said: str) -> set[str]:
    """A qualifier is no difference where the other side has it too, though further from the figure."""
    said = _BRACKETED.sub(lambda found: found[0] if hinted_unit(found[0]) else found[2] + found[1], narrow(said))
    ours, words = specific(clause), terms(without("figure.generic", without("figure.unbinding", said)))
    is_nearly_all = ours.share_in(words) >= 0.7 and ours.share_in(words) * ours.weight >= 2.5
    if statement.is_own and is_nearly_all and ours.codes <= words.codes and not has("figure.harder", clause.text):
        return set()
    around = statement.terms.keys if len(statement.figures) == 1 else words.keys
    # The characters of words too plain to count, such as 工况 in 工况下, are the limit's all the same.
    letters = frozenset(letter for letter in without("figure.excepted", clause.text) if not letter.isascii())
    # Nor does the limit's verb qualify its object.
    verbs = terms(" ; ".join(pattern("figure.verb").findall(clause.text))).keys
    return ours.differences(words, whole_of(clause).keys | letters, around | verbs)


def _caption(statement: Statement) -> str:
    place = statement.place
    above = reversed(place.document.blocks[max(place.position - 20, 0) : place.position])
    text = next((block.text for block in above if not block.cells), "")
    return f"{place.heading} ; {text if len(text) < 100 else ''}"


def is_within(clause: Clause, quantity: Quantity, times: float) -> bool:
    limit, ours = clause.limits[0].quantity, convert(quantity, clause.unit)
    if ours is None or clause.unit == DATE:
        return ours is not None and bool(limit.value) and abs(date_of(ours.value) - date_of(limit.value)) <= NEARBY
    return bool(limit.value) and 1 / times <= float(ours.value / limit.value) <= times


def _is_priced_alike(clause: Clause, cell: Cell, amount: Amount) -> bool:
    """A limit on the price of one is answered by the option's price for one, where that is of its size."""
    asked = f"{clause.wording.label} ; {clause.subject}"
    if not amount.is_money or not (has("price.unit", asked) or ("/" in clause.unit and has("price.word", asked))):
        return False
    limit = clause.limits[0].quantity.value
    return (
        bool(priced_per(cell, amount))
        and limit / 2 < amount.quantity.value < limit * 2
        and is_taxed(f"{amount.clause} ; {cell.label}") in (None, is_taxed(clause.text))
    )


def _is_the_same_cover(clause: Clause, cell: Cell, amount: Amount) -> bool:
    own = f"{amount.near} ; {cell.label}"
    said = own if terms(amount.near).atoms else f"{amount.opening} ; {own}"
    is_named = any("cover_" in key for ours, theirs in contrasts(clause, said) for key in ours & theirs)
    is_named = is_named or _is_the_same_liability(clause, f"{amount.opening} ; {own}")
    return is_named and is_within(clause, amount.quantity.model_copy(update={"unit": clause.unit}), 10)


def _is_the_same_liability(clause: Clause, said: str) -> bool:
    """What a firm accepts for one event, which is not what it is insured for."""
    is_insurance = has("concepts.insurance", clause.text) or has("concepts.insurance", said.rpartition("liab")[2][:20])
    keys = ["figure.liability", *(["contrasts.claim_each"] if has("contrasts.claim_each", clause.text) else [])]
    return not is_insurance and all(has(key, text) for key in keys for text in (clause.text, said))
