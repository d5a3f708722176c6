"""Figures given only by implication: an age by a date, a total by its parts, a ratio, no ceiling at all."""

from collections.abc import Callable, Iterator
from decimal import Decimal
from functools import partial

from decision_arena.case.dates import find_dates, months_covered
from decision_arena.case.rules.figures.matching import Reading, specific
from decision_arena.case.rules.figures.offered import is_not_on_offer
from decision_arena.case.rules.figures.things import barred_by, counted_by
from decision_arena.case.rules.options.evidence import Evidence, Statement
from decision_arena.case.rules.papers.passages import parts
from decision_arena.case.rules.requirements.bounds import amounts
from decision_arena.case.rules.requirements.clauses import Clause
from decision_arena.case.rules.terms import Terms, terms
from decision_arena.case.rules.vocabulary import find, has, without
from decision_arena.case.units import dimension, plain, show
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
    for statement in evidence.about(noun or clause.terms.keys) if clause.limits[0].comparator == ">=" else []:
        for piece in parts(statement.answer):
            if found := find("figure.unlimited", piece):
                beside = terms(f"{piece[: found.start()][-6:]} ; {piece[found.end() :][:24]}")
                is_named = not noun and specific(clause).share_in(terms(f"{statement.question} ; {piece}")) >= 0.6
                is_named = is_named and dimension(clause.unit) == "time" and has("figure.of_time", piece)
                if is_named or noun & (beside if beside.atoms else terms(statement.question)).keys:
                    yield Reading(statement, clause.limits[0].quantity, working=tr(lang, "decision.unlimited"))


def added_up(clause: Clause, readings: list[Reading], evidence: Evidence) -> list[Reading]:
    """The rows of a column such as "Headcount" are parts of one number. Those that may not count make it a range."""
    cells = [(r, cell) for r in readings for cell, amount in r.statement.figures if amount is r.amount]
    part, column = next(((r, c.column) for r, c in cells if has("figure.count_column", c.column)), (None, ""))
    if part is None or dimension(clause.unit) or not part.statement.is_own:
        return readings
    table = part.statement.source, part.statement.place.block.table
    rows: list[tuple[Statement, Decimal]] = [
        (statement, amount.quantity.value)
        for statement in evidence.statements
        for cell, amount in statement.figures
        if (statement.source, statement.place.block.table) == table and cell.column == column
    ]
    totals = [row for row in rows if has("price.total", row[0].question)]
    counted = [row for row in rows if row not in totals and not terms(row[0].question).keys & barred_by(clause)]
    if len(rows) < 2:
        return readings
    # A word of the requirement that only some rows have may be what makes them count.
    words = [atom.keys for atom in clause.terms.atoms if not atom.keys & terms(column).keys]
    sure = [row for row in counted if any(keys & row[0].terms.keys for keys in words)]
    if len(sure) == 1 and words and all(keys & terms(sure[0][0].question).keys for keys in words):
        # The table is divided by the very words of the requirement.
        counted = sure
    is_said_of_all = any(
        has("figure.all_of_them", s.text) and any(keys & s.terms.keys for keys in words) for s in evidence.statements
    )
    least, most = (sum((n for _, n in group), Decimal(0)) for group in (counted if is_said_of_all else sure, counted))
    total = Quantity(value=least, unit=clause.unit, upto=most if most > least else None)
    working = f"{' + '.join(plain(n) for _, n in counted)} = {plain(most)}"
    others = [r for r in readings if (r.statement.source, r.statement.place.block.table) != table]
    return [Reading(part.statement, total, working=working, also=tuple(row for row, _ in counted)), *others]


def ratio(clause: Clause, evidence: Evidence, lang: Lang) -> Iterator[Reading]:
    """One sum as a share of another, where the option gives just one figure for each."""
    limit = next((a for a in amounts(clause.text) if a.quantity == clause.limits[0].quantity), None)
    if clause.unit != "%" or limit is None:
        return
    if has("figure.debt_ratio", clause.text):
        sides = [_sum_named(clause, evidence, partial(has, f"figure.{side}")) for side in ("debts", "assets")]
    elif named := find("figure.share_of", f"{limit.before}%{limit.after}"):
        whole = terms(named[0])
        part = terms(without("figure.share_of", f"{limit.before}%{limit.after}"))
        sides = [_sum_named(clause, evidence, partial(_names, side)) for side in (part, whole)]
    else:
        return
    top, bottom = sides
    if top and bottom and top[1] != bottom[1] and top[1].unit == bottom[1].unit and bottom[1].value:
        share = Quantity(value=round(100 * top[1].value / bottom[1].value, 4), unit="%")
        working = f"{show(top[1], lang)} ÷ {show(bottom[1], lang)} = {show(share, lang)}"
        yield Reading(top[0], share, working=working, also=(bottom[0],))


def _sum_named(clause: Clause, evidence: Evidence, fits: Callable[[str], bool]) -> tuple[Statement, Quantity] | None:
    found = {
        amount.quantity: statement
        for statement in evidence.statements
        for cell, amount in statement.figures
        if amount.is_money and fits(f"{amount.before} ; {cell.label}") and not is_not_on_offer(clause, cell, amount)
    }
    return next(((statement, quantity) for quantity, statement in found.items()), None) if len(found) == 1 else None


def _names(name: Terms, words: str) -> bool:
    return name.share_in(terms(words)) >= 0.5
