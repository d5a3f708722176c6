"""Figures that an option gives only by implication: an age by a date, and no ceiling at all."""

from collections.abc import Iterator

from decision_arena.case.dates import find_dates, months_covered
from decision_arena.case.rules.clauses import Clause
from decision_arena.case.rules.evidence import Evidence
from decision_arena.case.rules.figures import Reading, counted_by
from decision_arena.case.rules.passages import parts
from decision_arena.case.rules.terms import terms
from decision_arena.case.rules.vocabulary import find, has
from decision_arena.case.units import show
from decision_arena.domain.quantity import DATE, Quantity
from decision_arena.wording import Lang, tr


def ages(clause: Clause, evidence: Evidence, today: Quantity, lang: Lang) -> Iterator[Reading]:
    """Counted to the day that the requirement names, or else to the deadline."""
    asked = f"{clause.wording.label} ; {clause.wording.text}"
    if clause.unit not in ("year", "month") or not has("figure.age", asked):
        return
    day = next((mention.quantity for mention in find_dates(asked)), today)
    for statement in evidence.in_kind_of(DATE):
        for cell, amount in statement.figures:
            words = f"{amount.near} ; {cell.label}"
            is_same_thing = has("figure.founded", words) == has("figure.founded", asked)
            is_past = amount.quantity.unit == DATE and amount.quantity.ends[-1] < day.value
            if is_past and is_same_thing and (has("figure.founded", words) or has("figure.built", words)):
                working = tr(lang, "rules.age", since=show(amount.quantity, lang), day=show(day, lang))
                yield Reading(statement, months_covered([(amount.quantity, day)]), working=working)


def unlimited(clause: Clause, evidence: Evidence, lang: Lang) -> Iterator[Reading]:
    noun = counted_by(clause)
    for statement in evidence.about(noun) if noun and clause.limits[0].comparator == ">=" else []:
        for piece in parts(statement.answer):
            if found := find("figure.unlimited", piece):
                beside = terms(piece[max(found.start() - 6, 0) : found.end() + 24])
                if noun & (beside if beside.atoms else terms(statement.question)).keys:
                    yield Reading(statement, clause.limits[0].quantity, working=tr(lang, "decision.unlimited"))
