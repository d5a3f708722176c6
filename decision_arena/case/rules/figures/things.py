"""What a limit on a number of things counts, and whether a figure counts the same."""

import re
from functools import lru_cache

from decision_arena.case.rules.options.evidence import Cell, Statement
from decision_arena.case.rules.papers.passages import parts
from decision_arena.case.rules.requirements.bounds import Amount, amounts
from decision_arena.case.rules.requirements.clauses import Clause
from decision_arena.case.rules.terms import Atom, Terms, terms
from decision_arena.case.rules.vocabulary import has, pattern
from decision_arena.case.units import dimension


def counts_the_same(clause: Clause, cell: Cell, amount: Amount) -> bool:
    """ "504 boxes" answers "500 standard boxes"."""
    if counted_by(clause) & terms(amount.quantity.unit.rpartition("/")[0]).keys:
        return True
    if dimension(amount.quantity.unit):
        return "page/minute" in (clause.unit, amount.quantity.unit)
    if not clause.unit and not counted_by(clause) and not (letter := amount.after[:1]).isascii() and letter.isalpha():
        return letter == measure_word(clause)
    given = _counted(amount) if cell.text.strip() != amount.mention.text else terms(cell.label)
    return bool(counted_by(clause) & given.keys) and not clause.terms.differs_from(given)


def counted_by(clause: Clause) -> frozenset[str]:
    """The keys of the noun that a limit on a number of things counts."""
    return next((atom.keys for atom in _things(clause)[-1:]), frozenset())


def names_the_things(clause: Clause, amount: Amount) -> bool:
    """ "140 pallets" is short for 140 pallet spaces."""
    return any(ours.keys & theirs.keys for ours in _things(clause)[-2:] for theirs in _counted(amount).atoms[-1:])


def counts_more(clause: Clause, statement: Statement) -> bool:
    """ "25 vans" does not show 20 electric ones."""
    kinds = [atom.keys for atom in _things(clause)[:-1] if atom.kind != "han"]
    return bool(kinds) and not any(
        each & (statement.terms.keys | terms(statement.place.heading).keys) for each in kinds
    )


def _things(clause: Clause) -> tuple[Atom, ...]:
    limits = [a for a in amounts(clause.text) if a.quantity == clause.limits[0].quantity and not dimension(clause.unit)]
    return _counted(limits[0]).atoms if limits else ()


def counts_something_else(clause: Clause, amount: Amount) -> bool:
    """What the limit says is not to be counted, or the groups where it counts their members."""
    state = amount.after.strip()
    is_barred = len(state) > 1 and state in _left_out(clause) and state not in clause.subject
    if is_barred or _is_a_year(clause, amount) or _is_measured_otherwise(clause, amount):
        return True
    given, noun = _counted(amount).keys, counted_by(clause)
    holders = clause.terms.keys - {key for atom in _things(clause) for key in atom.keys}
    is_holder = (
        noun
        and given
        and all(a.keys & holders for a in _counted(amount).atoms)
        and amount.mention.text.isascii()
        and amount.after[:1] == " "
    )
    return bool(given & barred_by(clause) or is_holder)


def barred_by(clause: Clause) -> frozenset[str]:
    """The words for what a requirement says is not to be counted."""
    return terms(_left_out(clause)).keys - terms(clause.subject).keys


def _left_out(clause: Clause) -> str:
    return " ; ".join(piece for piece in parts(clause.wording.text)[1:] if has("figure.not_counted", piece))


def _counted(amount: Amount) -> Terms:
    return terms(pattern("figure.noun_end").split(amount.following)[0][:60])


@lru_cache(maxsize=1024)
def measure_word(clause: Clause) -> str:
    """The character after a limit that has no known unit, such as 方."""
    return next((each.after[:1] for each in amounts(clause.text) if each.comparator and not clause.unit), "")


def has_the_measure_word(clause: Clause, amount: Amount) -> bool:
    return has("figure.measure_word", measure_word(clause)) and amount.after[:1] == measure_word(clause)


def _is_measured_otherwise(clause: Clause, amount: Amount) -> bool:
    is_named = amount.quantity.unit in ("次", "种", "person") or has("figure.measure_word", amount.after)
    return is_named and has("figure.measure_word", measure_word(clause)) and not has_the_measure_word(clause, amount)


def _is_a_year(clause: Clause, amount: Amount) -> bool:
    is_small = bool(clause.limits) and clause.limits[0].quantity.value < 200
    return is_small and bool(re.fullmatch(r"199\d|20[0-3]\d", amount.mention.text))
