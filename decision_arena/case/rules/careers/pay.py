"""The pay that a candidate asks for, in whatever words, as against what they earn now."""

from dataclasses import replace
from decimal import Decimal

from decision_arena.case.rules.figures.comparable import Worked, for_other_period
from decision_arena.case.rules.figures.matching import Reading
from decision_arena.case.rules.options.evidence import Cell, Evidence, Statement
from decision_arena.case.rules.requirements.bounds import Amount, amounts, period_of, without_period
from decision_arena.case.rules.requirements.clauses import Clause
from decision_arena.case.rules.terms import terms
from decision_arena.case.rules.vocabulary import has, pattern, without
from decision_arena.case.units import is_money
from decision_arena.domain.quantity import Quantity
from decision_arena.wording import Lang, tr

_ALIKE = 3
"""Two salaries for the same period differ by less than this factor."""


def is_about_pay(clause: Clause, is_for_a_post: bool) -> bool:
    is_ceiling = is_money(clause.unit) and "<" in clause.limits[0].comparator
    words = f"{clause.wording.label} ; {clause.text}"
    return is_ceiling and (has("pay.word", words) or (is_for_a_post and has("pay.asked", words)))


def read_pay(clause: Clause, evidence: Evidence, lang: Lang) -> list[Reading]:
    cap = without_period(clause.limits[0].quantity)
    found: list[Reading] = []
    refused: list[Reading] = []
    for statement in evidence.statements:
        for cell, amount in statement.figures:
            currency = amount.quantity.unit.partition("/")[0]
            if currency != cap.unit and (currency or not _is_on_pay(cell, amount)):
                continue
            is_headed = has("pay.heading", statement.place.heading) and not amount.opening.strip() and not cell.row
            is_headed = is_headed or (_is_on_terms(statement) and _stands_alone(cell, amount, cap.value))
            is_refused = has("pay.refused", amount.near) and not has("pay.floor", amount.near)
            is_asked = _is_asked_for(cell, amount) or (is_headed and not has("pay.other", cell.text))
            is_asked = is_asked or (not is_refused and _is_named_a_wish(statement, cell, amount))
            if not (is_asked or (is_refused and amount.quantity.value <= cap.value)):
                continue
            following = evidence.after(statement)
            around = f"{cell.text} ; {cell.label} ; {following.text if following else ''}"
            around += " ; 13薪" * has("pay.double_month", around)
            if worked := _for_the_caps_period(clause, cell, amount, around, lang):
                pay, working = worked
                is_floor = is_refused or (amount.comparator == ">" and pay.value == cap.value)
                is_hedged = pay.value > cap.value and has("pay.hedge", cell.text) and not has("pay.firm", cell.text)
                if pay.ends[-1] <= cap.value and (is_floor or _comes_to_more(clause, cell, amount, around)):
                    pay = pay.model_copy(update={"upto": cap.value * 2})
                elif is_hedged or _is_qualified(clause, cell, amount) or _has_a_rival(clause, pay, statement, evidence):
                    pay = Quantity(
                        value=min(pay.value, cap.value) / 2, unit=pay.unit, upto=max(pay.ends[-1], cap.value * 2)
                    )
                # "No less than" is how a sum is asked for, and leaves nothing open.
                reading = Reading(statement, pay, working=working, amount=replace(amount, comparator=None))
                (refused if is_refused else found).append(reading)
    found = found or refused
    # A letter that says the figure has changed outranks the application.
    revised = [each for each in found if has("pay.revised", each.statement.place.block.text)]
    if len({each.statement.source for each in revised}) != 1:
        return found
    outranked = tr(lang, "rules.outranked_by_clarification")
    latest = revised[0].statement.source
    return [r if r.statement.source is latest else replace(r, superseded=True, working=outranked) for r in found]


def _comes_to_more(clause: Clause, cell: Cell, amount: Amount, around: str) -> bool:
    """The cap takes in tax or extras that the sum leaves out."""
    said = f"{cell.label} ; {amount.opening} ; {amount.near} ; {cell.text * (len(amounts(cell.text)) == 1)}"
    is_net = has("pay.net", said) and not has("pay.gross", amount.near) and not has("pay.net", clause.text)
    return is_net or (has("pay.extra", around) and not has("pay.base", clause.wording.whole))


def _is_qualified(clause: Clause, cell: Cell, amount: Amount) -> bool:
    """Words after the sum that neither the cap nor any salary has may make it a sum of something else."""
    after = without("pay.net", without("pay.gross", amount.following))
    own = terms(without("pay.plain", without("pay.enough", without("pay.word", without("pay.terms", after)))))
    bases = (found[0] for found in pattern("pay.basis").finditer(f"{cell.label} ; {cell.text}"))
    asked = clause.wording.whole
    return any(not a.keys & terms(asked).keys for a in own.atoms) or any(w.lower() not in asked.lower() for w in bases)


def _has_a_rival(clause: Clause, pay: Quantity, statement: Statement, evidence: Evidence) -> bool:
    """In the same sentence or in a record, a salary on the cap's other side is not said to be anything else."""
    cap = without_period(clause.limits[0].quantity)
    return any(
        cap.value / 2 < sum_.value < cap.value * 2 and (sum_.value > cap.value) != (pay.value > cap.value)
        for each in evidence.statements
        if each is statement or not each.is_own
        for cell, amount in each.figures
        if (sum_ := without_period(amount.quantity)).unit == cap.unit and not _is_asked_for(cell, amount)
        if not has("pay.other", f"{cell.label} ; {amount.opening} ; {amount.near}")
    )


def _is_on_pay(cell: Cell, amount: Amount) -> bool:
    is_floor = "万" in amount.mention.text and has("pay.enough", amount.after)
    return is_floor or has("pay.word", f"{cell.label} ; {cell.text}")


def _is_named_a_wish(statement: Statement, cell: Cell, amount: Amount) -> bool:
    """A salary that is not called present or past, where the sentence or its heading speaks of wanting it."""
    words, around = f"{cell.label} ; {amount.clause}", f"{statement.place.heading} ; {statement.text} ;"
    is_wish = any(has(f"pay.{key}", around) for key in ("wish", "refused", "enough"))
    return is_wish and has("pay.word", words) and not has("pay.other", f"{words} ; {amount.opening}")


def _is_on_terms(statement: Statement) -> bool:
    heading = statement.place.heading
    return statement.is_own and not has("pay.other", heading) and not has("experience.section", heading)


def _stands_alone(cell: Cell, amount: Amount, cap: Decimal) -> bool:
    """A sum of a salary's size that opens a line, and is not said to be a sum of anything else."""
    is_bare = not terms(
        f"{cell.label} ; {amount.opening} ; {amount.before} ; {without('pay.terms', amount.after)}"
    ).atoms
    return is_bare and cap / 2 < amount.quantity.value < cap * 2


def _is_asked_for(cell: Cell, amount: Amount) -> bool:
    """The last word of wishing or of earning before the figure decides; with neither, the words after and around."""
    for words in (f"{cell.label} ; {amount.before}", amount.opening):
        wishes, others = ([found.end() for found in pattern(key).finditer(words)] for key in ("pay.wish", "pay.other"))
        if wishes or others:
            return max(wishes, default=-1) > max(others, default=-1)
        if has("pay.enough", amount.after):
            return True
    return False


def _for_the_caps_period(clause: Clause, cell: Cell, amount: Amount, around: str, lang: Lang) -> Worked | None:
    """A period that is not stated is told from the size of the figure beside the other."""
    limit = without_period(clause.limits[0].quantity)
    asked, cap = amount.quantity.model_copy(update={"unit": limit.unit}), limit.value
    ours, theirs = clause.period, period_of(f"{amount.near} ; {cell.label}", amount.quantity.unit)
    if ours == theirs or not (ours and theirs):
        if cap / _ALIKE < asked.value < cap * _ALIKE:
            return asked, ""
        ours, theirs = ours or 12 * (theirs == 1), theirs
    return for_other_period(asked, theirs, around, lang) if {ours, theirs} == {1, 12} else None
