"""Figures that an option's papers give for something other than what it offers."""

import re

from decision_arena.case.mention import narrow
from decision_arena.case.rules.figures.contrasts import contrasts, is_a_setting, under_other_conditions
from decision_arena.case.rules.figures.periods import SUPPLY, purposes_asked
from decision_arena.case.rules.figures.things import counts_something_else
from decision_arena.case.rules.options.evidence import Cell, Statement
from decision_arena.case.rules.requirements.bounds import Amount, amounts
from decision_arena.case.rules.requirements.clauses import Clause
from decision_arena.case.rules.terms import terms
from decision_arena.case.rules.vocabulary import has, is_only, pattern, without
from decision_arena.case.units import convert, dimension
from decision_arena.domain.quantity import DATE

_PAST_WORK = ("figure.career", "concepts.record", "concepts.similar", "concepts.lead")
_BEFORE_BRACKETS = re.compile(r"([^,;。()\d]+)\([^()]*\d[^()]*\)[ :]*$")
_MODEL_NAME = re.compile(r"[a-z\d] [A-Z][a-z]+ $")
"""What stands before a number that is part of a name."""


def is_not_on_offer(clause: Clause, cell: Cell, amount: Amount, statement: Statement | None = None) -> bool:
    """An upgrade, a plan, a past state or the buyer's own figure is not what is offered."""
    asked = f"{clause.wording.label} {without('figure.excepted', clause.text)}"
    block = statement.place.block if statement else None
    cells = list(zip(block.cells or [], block.header or [], strict=False)) if block else []
    if any(is_only("answer.no", text) and has("figure.on_offer", heading) for text, heading in cells):
        return True
    row = [each for text, heading in cells if text != cell.text for each in amounts(text, heading)]
    is_supply = purposes_asked(clause) == SUPPLY
    is_a_record = clause.unit == "year" or amount.is_money or any(has(key, asked) for key in _PAST_WORK)
    if any(
        has(key, text) and not has(key, asked)
        for key, text in (
            ("figure.hedge", f"{amount.before} ; {cell.label}"),
            # Every delivery is still a plan.
            ("figure.planned", "" if is_supply else f"{amount.before} ; {cell.label}"),
            ("figure.at_first", amount.before if is_supply else ""),
            ("figure.optional", f"{amount.opening} ; {amount.near} ; {cell.label}"),
            ("figure.if_short", amount.before if amount.comparator == "<" else ""),
            ("figure.if_short", amount.after if amount.comparator == "<" else ""),
            ("figure.signal", f"{amount.near} ; {cell.label}" if clause.unit == "dB" else ""),
            ("figure.restated", amount.before),
            ("figure.refused", amount.before),
            ("figure.relative", amount.before),
            ("figure.shifted", amount.after),
            (
                "figure.for_another",
                "" if is_a_record else f"{amount.opening} ; {amount.near}",
            ),
            ("figure.priced_at", amount.following if dimension(clause.unit) == "time" else ""),
            ("figure.errand", amount.near if "notice" not in purposes_asked(clause) else ""),
            ("figure.first_part", f"{amount.near} ; {cell.label}" if is_supply else ""),
            (
                "figure.past",
                amount.after if amount.quantity.unit in ("year", "month") and is_supply else "",
            ),
        )
    ):
        return True
    if not amount.quantity.unit and _MODEL_NAME.search(
        cell.text[max(amount.mention.start - 30, 0) : amount.mention.start]
    ):
        return True
    if _is_ruled_out(clause, f"{amount.before} ; {cell.label}"):
        return True
    # A figure in brackets, as in "quiet mode (60% power) 29 dB", cuts the next one off from its name.
    if (named := _BEFORE_BRACKETS.search(narrow(cell.text[: amount.mention.start])[-80:])) and any(
        key.endswith("_aside") for ours, theirs in contrasts(clause, named[1]) for key in theirs - ours
    ):
        return True
    beside = [*amounts(cell.label), *_in_its_phrase(amount), *row]
    if (
        is_a_setting(clause, amount, beside)
        or under_other_conditions(clause, beside)
        or (not dimension(clause.unit) and counts_something_else(clause, amount))
    ):
        return True
    # In a limit on the lowest height, "lowest" is part of the name and no bound.
    is_capped = bool(clause.limits) and "<" in clause.limits[0].comparator and not has("extremes.least", clause.subject)
    if is_capped and is_supply and amount.comparator == ">=" and (same := convert(amount.quantity, clause.unit)):
        # "At least ten weeks" is too long for a limit of eight, though it shows nothing against one of twelve.
        return same.value <= clause.limits[0].quantity.value
    return is_capped and ">" in (amount.comparator or "") and amount.quantity.unit != DATE


def _in_its_phrase(amount: Amount) -> tuple[Amount, ...]:
    """In "58 dB at 7 m and 72 dB at 1 m", each figure has a condition of its own."""
    phrases = [amounts(each) for each in re.split(" and | or | but |、", amount.clause)]
    own = [each for each in phrases if each[1:] and any(a.quantity == amount.quantity for a in each)]
    return own[0] if len(own) == 1 else amounts(amount.clause)


def _is_ruled_out(clause: Clause, said: str) -> bool:
    """A limit on "prime power, not standby" is not answered by the figure for standby."""
    found = pattern("figure.ruled_out").search(narrow(clause.text))
    if found is None:
        return False
    barred, wanted, words = terms(found[0]).keys, terms(without("figure.ruled_out", clause.text)).keys, terms(said).keys
    return bool(words & (barred - wanted)) and (found[0] in said or not words & (wanted - barred))
