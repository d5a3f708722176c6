"""Ways in which two like figures are about different things: another part, season or kind of cover, another test."""

import re
from collections.abc import Iterator

from decision_arena.case.rules.options.evidence import Cell, Statement
from decision_arena.case.rules.requirements.bounds import Amount, amounts
from decision_arena.case.rules.requirements.clauses import Clause
from decision_arena.case.rules.terms import terms
from decision_arena.case.rules.vocabulary import has, keys
from decision_arena.case.units import convert, dimension
from decision_arena.domain.quantity import DATE, Quantity

COMMON_KINDS = ("time", "money", "", "share", DATE)


def is_contrasted(clause: Clause, said: str) -> bool:
    return any(
        not ours & theirs if ours and theirs else any(key.endswith("_aside") for key in theirs)
        for ours, theirs in contrasts(clause, said)
    )


def is_vaguer(clause: Clause, said: str) -> bool:
    """ "Insurance" alone is no answer to "cyber insurance"."""
    return any("cover_" in key for ours, theirs in contrasts(clause, said) if not theirs for key in ours)


def contrasts(clause: Clause, said: str) -> Iterator[tuple[set[str], set[str]]]:
    """For each way in which like figures differ, the kinds that the requirement names and those that the words do."""
    # What follows the limit may name the very thing that it leaves out.
    bounded = [amount.mention.start for amount in amounts(clause.text) if amount.comparator]
    asked = f"{clause.wording.label} ; {clause.subject} ; {clause.text[: min(bounded, default=0)]}"
    groups: dict[str, list[str]] = {}
    for key in keys("contrasts"):
        groups.setdefault(key.partition("_")[0], []).append(key)
    for group in groups.values():
        ours, theirs = ({key for key in group if has(key, text)} for text in (asked, said))
        yield ours, theirs


def conditions(clause: Clause) -> list[Quantity]:
    other = (*COMMON_KINDS, dimension(clause.unit))
    return [each.quantity for each in amounts(clause.text) if dimension(each.quantity.unit) not in other]


def under_other_conditions(clause: Clause, beside: list[Amount]) -> bool:
    """The column "at -70 °C" does not answer a limit that is set at -80 °C."""
    for condition in conditions(clause):
        given = [same.value for a in beside if a.quantity.unit and (same := convert(a.quantity, condition.unit))]
        if given and condition.value not in given:
            return True
    return False


def is_a_setting(clause: Clause, amount: Amount, beside: list[Amount]) -> bool:
    """With a limit set "at 50% load", a percentage of load is no answer, nor is a figure taken at another."""
    for setting in amounts(clause.text) if clause.limits else ():
        word = _word_after(setting)
        if not word or setting.comparator or setting.quantity.unit != "%":
            continue
        given = [each.quantity for each in beside if each.quantity.unit == "%" and _word_after(each) == word]
        if setting.quantity != clause.limits[0].quantity and given:
            return _word_after(amount) == word or setting.quantity not in given
    return False


def _word_after(amount: Amount) -> str:
    found = re.match(r"[一-鿿]{2}| (?:of )?(?:full |rated )?([a-z]{4,})", amount.after)
    return found[found.lastindex or 0] if found else ""


def under_the_same_conditions(clause: Clause, cell: Cell, amount: Amount) -> bool:
    """ "71 °C for four minutes" answers a limit on the time at 71 °C, whatever it is called."""
    asked = conditions(clause)
    said = f"{cell.label} ; {cell.text if cell.row else amount.clause}"
    beside = [each.quantity for each in amounts(said)] if asked else []
    is_alone = sum(dimension(each.unit) == dimension(clause.unit) for each in beside) == 1
    return is_alone and any(each in beside for each in asked)


def names_the_conditions(clause: Clause, statement: Statement) -> bool:
    given = [a.quantity for cell in statement.cells for a in (*amounts(cell.label), *amounts(cell.text, cell.hint))]
    return bool(asked := conditions(clause)) and all(each in given or each in _in_row(statement) for each in asked)


def _in_row(statement: Statement) -> list[Quantity]:
    block = statement.place.block
    return [a.quantity for pair in zip(block.cells or [], block.header or [], strict=False) for a in amounts(*pair)]


def by_the_same_standard(clause: Clause, cell: Cell, amount: Amount) -> bool:
    """A figure in the limit's own unit, taken to the numbered standard that the limit names."""
    if dimension(clause.unit) in COMMON_KINDS or amount.quantity.unit != clause.unit:
        return False
    shared = terms(clause.text).codes & terms(f"{amount.near} ; {cell.label}").codes
    return any(code[-3:].isdigit() for code in shared)
