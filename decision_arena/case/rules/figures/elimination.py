"""Where no figure carries a limit's own words: the one that is left once the others are accounted for."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from decision_arena.case.rules.figures.comparable import comparable, figures_for
from decision_arena.case.rules.figures.contrasts import COMMON_KINDS, contrasts, is_contrasted
from decision_arena.case.rules.figures.look_alikes import is_at_a_lighter_load
from decision_arena.case.rules.figures.matching import (
    ENOUGH,
    Reading,
    contenders,
    fit,
    is_a_third_thing,
    is_a_total,
    is_within,
    qualified_otherwise,
    specific,
    whole_of,
)
from decision_arena.case.rules.figures.offered import is_not_on_offer
from decision_arena.case.rules.figures.periods import (
    is_for_another_purpose,
    is_interim,
    lead_in,
    purposes_asked,
    speaks_of,
    starts_alike,
)
from decision_arena.case.rules.figures.siblings import meant
from decision_arena.case.rules.figures.sizes import status
from decision_arena.case.rules.figures.things import counted_by
from decision_arena.case.rules.options.evidence import Evidence, Statement
from decision_arena.case.rules.requirements.bounds import Amount
from decision_arena.case.rules.requirements.clauses import Clause
from decision_arena.case.rules.terms import Terms, terms
from decision_arena.case.rules.vocabulary import has, is_only, without
from decision_arena.case.units import convert, dimension
from decision_arena.domain.quantity import DATE, Quantity
from decision_arena.wording import Lang, tr

_MANY_USES = (*COMMON_KINDS, "length", "mass", "temperature", "storage", "volume", "power", "area")
"""One product has several figures in each of these dimensions, so the unit alone does not say which is meant."""
_SAID_BY_UNIT = {"dB": "<noise>", "km": "<range>", "mile": "<range>", "座": "<seats>"}


@dataclass(frozen=True)
class _Candidate:
    reading: Reading
    shared: float
    """The weight of the requirement's words that stand beside it."""
    foreign: float
    """The weight of the other words there."""


def by_elimination(clause: Clause, among: Sequence[Statement], rivals: Sequence[Clause], lang: Lang) -> list[Reading]:
    found = list(_candidates(clause, among, rivals, lang))
    kept = meant(clause, [each.reading for each in found])
    found = [each for each in found if each.reading in kept]
    most = max((each.shared for each in found), default=0)
    best = [each for each in found if each.shared > most - 0.75] if most else found
    # A label made only of the requirement's words is about it, whatever else is said.
    if named := [each.reading for each in best if each.shared >= 1 and each.foreign <= each.shared / 4]:
        return named if len({status(clause, each.reading.quantity) for each in best}) == 1 or len(named) > 1 else []
    # A figure with none of the requirement's words does not speak against one that has some.
    found = [each for each in found if each.shared or not each.foreign or most < 1]
    if len({status(clause, each.reading.quantity) for each in found}) != 1:
        return []
    if dimension(clause.unit) == "time" and _could_add_up_to_fail(clause, found):
        return []
    is_alone = len({each.reading.quantity for each in found}) == 1
    return [each.reading for each in best if _is_enough(clause, each, is_alone)]


def unclaimed(clause: Clause, among: Sequence[Statement], rivals: Sequence[Clause], lang: Lang) -> list[Reading]:
    """The figures that nothing marks as being about something else."""
    return [each.reading for each in _candidates(clause, among, rivals, lang)]


def left_over(clause: Clause, evidence: Evidence, rivals: Sequence[Clause], lang: Lang) -> list[Reading]:
    """An offer's one time that is for nothing else lets it through, unless it speaks of the matter in another place."""
    asked = purposes_asked(clause)
    found = list(_candidates(clause, evidence.in_kind_of(clause.unit), rivals, lang)) if asked else []
    if len(found) != 1:
        return []
    reading = found[0].reading
    assert reading.quantity and reading.amount
    own, amount = reading.statement, reading.amount
    is_promise = amount.comparator in ("<", "<=") or has("figure.by", amount.before) or has("figure.by", amount.after)
    if not (own.is_own and is_promise and "<" in clause.limits[0].comparator) or own.question:
        return []
    if status(clause, reading.quantity) != "met" or not is_within(clause, reading.quantity, 2):
        return []
    is_open = any(speaks_of(asked, each.text) and has("figure.unsettled", each.text) for each in evidence.statements)
    return [] if is_open else [reading]


def _could_add_up_to_fail(clause: Clause, found: list[_Candidate]) -> bool:
    """Several periods that each keep within a limit may be steps of one process."""
    steps = [
        same.value for each in found if each.reading.quantity and (same := convert(each.reading.quantity, clause.unit))
    ]
    return len(set(steps)) > 1 and status(clause, Quantity(value=sum(steps), unit=clause.unit)) == "not_met"


def _is_enough(clause: Clause, found: _Candidate, is_alone: bool) -> bool:
    """Ruling an option out takes more than letting it through."""
    assert found.reading.quantity
    kind, fails = dimension(clause.unit), status(clause, found.reading.quantity) != "met"
    is_close = is_within(clause, found.reading.quantity, 1.5)
    # A measure word such as 辆 says what is counted.
    if (
        not kind
        and clause.unit == found.reading.quantity.unit
        and not is_only("figure.any_item", clause.unit or "unit")
    ):
        return found.shared >= 1 or (is_alone and is_close and not fails)
    if not clause.unit and not counted_by(clause):
        return not fails and found.shared >= 1 and found.foreign <= found.shared
    if kind in COMMON_KINDS:
        if fails and found.shared < 1.5 and found.foreign > found.shared:
            return False
        return (
            (kind != "money" or (is_alone and (is_close or found.shared >= 3)))
            and found.shared >= 1
            and found.foreign <= found.shared * (3 if is_within(clause, found.reading.quantity, 3.5) else 1)
        )
    if found.shared >= 1:
        is_likely = found.shared >= 1.5 or found.foreign <= found.shared or is_within(clause, found.reading.quantity, 2)
        return is_close or (is_likely and not fails) or kind not in _MANY_USES
    # With no word in common, only the unit speaks, and a label of the figure's own speaks against it.
    assert found.reading.amount
    is_labelled = found.foreign and (
        found.reading.statement.question
        or has("figure.labelled", found.reading.amount.before)
        or (kind == "power" and terms(found.reading.amount.after).atoms)
    )
    is_by_time = "/time" in kind
    return (
        is_alone
        and is_close
        and (is_by_time or not (is_labelled or (fails and kind in _MANY_USES and found.foreign > 2)))
    )


def _candidates(
    clause: Clause, among: Sequence[Statement], rivals: Sequence[Clause], lang: Lang
) -> Iterator[_Candidate]:
    for statement in among:
        for cell, amount in figures_for(clause, statement):
            converted = comparable(clause, cell, amount, lang)
            if converted is None or not is_within(clause, converted[0], 4):
                continue
            own = f"{amount.near} ; {cell.label}"
            said = own if terms(own).atoms else f"{lead_in(cell, amount)} ; {own}"
            said = said if terms(said).atoms else f"{amount.opening} ; {said}"
            # A date that stands alone under a title is the paper's own.
            said = said if terms(said).atoms or clause.unit == DATE else f"{statement.place.heading} ; {said}"
            is_a_sum = has("figure.count_column", cell.column) and has("figure.in_sum", cell.row)
            words = terms(without("figure.in_sum", cell.row) if is_a_sum else said)
            score = fit(clause, statement, cell, amount)
            if not (
                is_not_on_offer(clause, cell, amount, statement)
                or _is_another(clause, statement, own, words)
                or is_for_another_purpose(clause, cell, amount)
                or (not statement.is_own and is_at_a_lighter_load(clause, cell, amount))
                or is_interim(clause, own)
                or is_a_third_thing(clause, statement, rivals)
                or has("figure.elsewhere", f"{statement.place.heading} ; {amount.opening} ; {own}")
                or any(
                    is_within(rival, converted[0], 50) and fit(rival, statement, cell, amount) > score
                    for rival in contenders(rivals, statement)
                )
            ):
                # A label of plain words only, such as 期限, is known by the requirement's having it too.
                is_echo = not words.atoms and len(statement.question) > 1 and statement.question in clause.text
                shared = _shared(clause, words) + is_echo + starts_alike(clause, amount)
                shared = shared or float(_unit_says_it(clause, amount, words) or _holds_a_word(clause, said))
                if (is_named := _is_named_by_a_letter(clause, amount, statement)) is not None:
                    shared, words = float(is_named), terms("")
                    if not is_named:
                        continue
                working = filter(None, [tr(lang, "rules.by_elimination"), converted[1]])
                yield _Candidate(
                    Reading(
                        statement, converted[0], None, tr(lang, "case.semicolon").join(working), ENOUGH, amount=amount
                    ),
                    shared,
                    (1 - words.share_in(whole_of(clause))) * words.weight,
                )


def _shared(clause: Clause, words: Terms) -> float:
    """Words that only set the scene, as "backup" does in "restore from backup", count for half."""
    asked = f"{clause.wording.label} ; {clause.subject}"
    core = terms(without("figure.setting", asked)).keys or clause.terms.keys
    stems = {key[:5] for key in words.keys if key.isalpha()}
    held = [a for a in whole_of(clause).atoms if a.keys & words.keys or any(k[5:] and k[:5] in stems for k in a.keys)]
    weight = sum(atom.weight * (1 if atom.keys & core else 0.5) for atom in held)
    # Chinese shortens words to one character each, as in 库温 for 冷库温度.
    ours, theirs = (
        {letter for key in each.keys if not key.isascii() for letter in key} for each in (clause.terms, words)
    )
    letters = {letter for letter in ours & theirs if not has("figure.suffix", letter)}
    return max(weight, len(letters) / 2 if len(letters) > 1 else 0)


def _holds_a_word(clause: Clause, said: str) -> bool:
    """As part of a set phrase, which is otherwise taken whole: "lift" in "lifting capacity"."""
    stems = {key for key in specific(clause).keys if len(key) > 3 and key.isascii()}
    return any(word.removesuffix("ing") in stems for word in re.findall("[a-z]+", said.lower()))


def _unit_says_it(clause: Clause, amount: Amount, words: Terms) -> bool:
    """Decibels are noise and 99.95% is availability, so long as the limit is on nothing more particular."""
    unit, value = amount.quantity.unit, amount.quantity.value
    said = "<availability>" if unit == "%" and 99 <= value < 100 else _SAID_BY_UNIT.get(unit)
    return specific(clause).keys == {said} and words.concepts <= {said} and is_within(clause, amount.quantity, 1.5)


def _is_named_by_a_letter(clause: Clause, amount: Amount, statement: Statement) -> bool | None:
    """A share is often named by one character, as 棉 is in 棉60%. Where the limit names several, it is on their sum."""
    named = sum(bool(_has_the_letter(clause, each)) for _, each in statement.figures[:20])
    if named > (not has("figure.summed", clause.subject)):
        return is_a_total(amount)
    return _has_the_letter(clause, amount)


def _has_the_letter(clause: Clause, amount: Amount) -> bool | None:
    beside = amount.before.strip(" :")[-1:] or amount.after[:1]
    if clause.unit != "%" or not beside.isalpha() or beside.isascii() or terms(amount.near).atoms:
        return None
    return None if has("terms.stop", beside) else any(beside in key for key in clause.terms.keys)


def _is_another(clause: Clause, statement: Statement, said: str, words: Terms) -> bool:
    kind, asked = dimension(clause.unit), clause.terms
    is_unmarked = kind == "money" and any(ours and not theirs for ours, theirs in contrasts(clause, said))
    return (
        is_contrasted(clause, said)
        or is_unmarked
        or bool(qualified_otherwise(clause, statement, said))
        or (kind in _MANY_USES and not asked.codes <= statement.terms.codes)
        or bool(kind in COMMON_KINDS and asked.concepts and words.concepts and not asked.concepts & words.concepts)
    )
