"""A figure that was read, weighed against the like figures beside it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from decision_arena.case.rules.figures.comparable import figures_for, is_factor
from decision_arena.case.rules.figures.contrasts import contrasts, is_contrasted
from decision_arena.case.rules.figures.matching import (
    ENOUGH,
    Reading,
    contenders,
    fit,
)
from decision_arena.case.rules.figures.offered import is_not_on_offer
from decision_arena.case.rules.figures.periods import (
    SUPPLY,
    is_a_later_step,
    is_for_another_purpose,
    is_interim,
    purposes_asked,
)
from decision_arena.case.rules.figures.siblings import are_alternatives, gives_way, is_this_time, meant, wholes
from decision_arena.case.rules.figures.sizes import is_alike, status
from decision_arena.case.rules.options.evidence import Cell, Evidence, Statement
from decision_arena.case.rules.requirements.bounds import Amount
from decision_arena.case.rules.requirements.clauses import Clause
from decision_arena.case.rules.terms import terms
from decision_arena.case.rules.vocabulary import has
from decision_arena.case.units import convert, show
from decision_arena.domain.quantity import DATE
from decision_arena.wording import Lang, tr

_OTHER_WORDS = 2
"""With this weight of words that the requirement lacks, a sentence may be about something else."""


def beside_the_others(
    clause: Clause,
    reading: Reading,
    evidence: Evidence,
    rivals: Sequence[Clause],
    aside: list[Amount | None],
    lang: Lang,
) -> list[Reading]:
    """`aside` are figures already known to be for something else."""
    others = [
        Reading(statement, amount.quantity, amount=amount, score=reading.score)
        for statement, cell, amount in _nearby(clause, reading, evidence)
        if amount not in (reading.amount, *aside) and is_free(clause, statement, cell, amount, rivals)
    ]
    if other := next((each for each in others if is_this_time(clause, each, reading)), None):
        return [other] if other.statement is reading.statement else [reading, other]
    return _weighed(clause, reading, others, lang)


def _nearby(clause: Clause, reading: Reading, evidence: Evidence) -> Iterator[tuple[Statement, Cell, Amount]]:
    """The figure's own sentence, and for a step that the limit covers too, that step. A failure that rests on loose
    wording is weighed against the whole document."""
    own = reading.statement
    assert reading.amount
    foreign = [atom for atom in terms(reading.amount.near).atoms if not atom.keys & clause.terms.keys]
    is_loose = status(clause, reading.quantity) == "not_met" and not own.question
    is_loose = is_loose and sum(a.weight for a in foreign) >= _OTHER_WORDS
    steps = clause.terms.concepts - own.terms.concepts if "<" in clause.limits[0].comparator else set()
    wider = evidence.statements if is_loose else evidence.about(steps) if own.terms.concepts else []
    for statement in dict.fromkeys([own, *wider]):
        for cell, amount in figures_for(clause, statement) if statement.source is own.source else []:
            is_same_cell = any(each is reading.amount for c, each in figures_for(clause, own) if c is cell)
            if is_same_cell or statement is not own or has("caveat.remarks", cell.column):
                yield statement, cell, amount


def is_free(clause: Clause, statement: Statement, cell: Cell, amount: Amount, rivals: Sequence[Clause]) -> bool:
    """Nothing says that the figure is about something else."""
    words = amount.near if terms(amount.near).atoms else f"{amount.opening} ; {cell.row}"
    return (
        is_alike(clause, amount.quantity)
        and not amount.is_window
        and not is_factor(amount)
        and not is_interim(clause, amount.near)
        and not (amount.is_money and not terms(statement.text).concepts & clause.terms.concepts)
        and not (amount.comparator and amount.quantity == clause.limits[0].quantity)
        and terms(words).concepts <= clause.terms.concepts
        and not is_not_on_offer(clause, cell, amount, statement)
        and not is_contrasted(clause, f"{amount.near} ; {cell.label}")
        and (
            has("figure.working", f"{clause.wording.label} ; {clause.text}") and has("figure.working", amount.near)
            if is_a_later_step(clause, amount)
            else not is_for_another_purpose(clause, cell, amount)
        )
        and not (
            amount.is_money
            and any(ours and not theirs for ours, theirs in contrasts(clause, statement.text + cell.label))
        )
        and not any(fit(rival, statement, cell, amount) >= ENOUGH for rival in contenders(rivals, statement))
    )


def _weighed(clause: Clause, reading: Reading, others: list[Reading], lang: Lang) -> list[Reading]:
    assert reading.quantity and reading.amount
    verdict = status(clause, reading.quantity)
    is_split = sum(a.quantity.value for _, a in reading.statement.figures if a.quantity.unit == "%") == 100
    for other in [] if is_split and clause.unit == "%" else others:
        statement, amount = other.statement, other.amount
        assert amount
        more = convert(amount.quantity, reading.quantity.unit)
        if more is None or has("caveat.part_of", f"{amount.opening[-12:]} {amount.before}"):
            continue
        if has("figure.at_best", amount.before) and ">" in clause.limits[0].comparator:
            continue
        if clause.unit != DATE and any(has("caveat.further", each.near) for each in (amount, reading.amount)):
            # A second screen does not make the first one larger.
            if clause.unit == "inch":
                continue
            both = reading.quantity.model_copy(update={"upto": reading.quantity.ends[-1] + more.ends[-1]})
            if status(clause, both) != verdict:
                working = tr(lang, "rules.further", amount=show(amount.quantity, lang))
                return [replace(reading, quantity=both, working=working, also=(statement,))]
            continue
        if gives_way(clause, reading, other):
            return [other]
        if status(clause, more) != verdict and are_alternatives(reading, amount):
            return [reading, other]
        if status(clause, more) != verdict and _could_replace(clause, amount) and not gives_way(clause, other, reading):
            is_qualified = terms(reading.amount.near).keys & clause.terms.keys - clause.terms.concepts
            if is_qualified and has("figure.rest", amount.clause) and purposes_asked(clause) != SUPPLY:
                continue
            is_a_case = has("caveat.otherwise", amount.clause) or has("figure.at_worst", amount.near)
            if not is_qualified or is_a_case or other in meant(clause, [reading, other]):
                return wholes(clause, [reading, other]) if purposes_asked(clause) else [reading, other]
    return [reading]


def _could_replace(clause: Clause, amount: Amount) -> bool:
    """Periods are told apart by what they are for. Other figures in one sentence are mostly other dimensions."""
    is_another_case = has("caveat.otherwise", amount.clause) or has("figure.at_worst", amount.near)
    return bool(clause.terms.concepts) or not terms(amount.near).atoms or is_another_case
