"""The figure that an option states for a limit or a measure, matched by label within one kind of unit."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from decision_arena.case.rules.bounds import Amount, period_of, without_period
from decision_arena.case.rules.clauses import Clause
from decision_arena.case.rules.evidence import Cell, Evidence, Statement
from decision_arena.case.rules.sources import Source
from decision_arena.case.rules.terms import Terms, terms
from decision_arena.case.rules.vocabulary import has, keys
from decision_arena.case.units import convert, dimension, is_known, is_money, show
from decision_arena.domain.quantity import DATE, Quantity
from decision_arena.wording import Lang, tr

ENOUGH = 0.5
"""The share of a label that a figure's words must hold."""
_BEYOND_DOUBT = 0.95
_AS_GOOD = 0.1
_COMMON_KINDS = ("time", "money", "", "share", DATE)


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
    found = []
    for statement in evidence.about(wanted):
        for cell, amount in statement.figures:
            converted = _comparable(clause, cell, amount, lang)
            if converted is None or is_not_on_offer(clause, cell, amount):
                continue
            score = fit(clause, statement, cell, amount)
            if score >= ENOUGH and not any(
                fit(r, statement, cell, amount) > score + _AS_GOOD for r in contenders(rivals, statement)
            ):
                found.append(Reading(statement, converted[0], working=converted[1], score=score, amount=amount))
    return found


def contenders(rivals: Sequence[Clause], statement: Statement) -> Iterator[Clause]:
    return (r for r in rivals if r.terms.keys & statement.terms.keys or statement.ref == r.wording.ref != "")


def best_of(readings: Sequence[Reading]) -> list[Reading]:
    """Each document's best readings all stand, so that a contradiction shows as one."""
    best: dict[Source, float] = {}
    for reading in readings:
        best[reading.statement.source] = max(best.get(reading.statement.source, 0), reading.score)
    return [r for r in readings if r.score >= min(best[r.statement.source] - _AS_GOOD, _BEYOND_DOUBT)]


def _comparable(clause: Clause, cell: Cell, amount: Amount, lang: Lang) -> tuple[Quantity, str] | None:
    quantity, unit = without_period(amount.quantity), clause.unit
    top, _, per = quantity.unit.partition("/")
    if per and not amount.is_money and "/" not in unit and is_known(per) and not dimension(per):
        quantity = quantity.model_copy(update={"unit": top})
    if quantity.upto is not None and unit == "°C" and quantity.unit == unit and has("figure.range", clause.text):
        # A working range reaches as far as its end.
        quantity = Quantity(value=quantity.ends[0 if "<" in clause.limits[0].comparator else -1], unit=unit)
    is_factor = re.match(r"\s*[×*x]\s*\d", amount.after) or re.search(r"(?:^|\d)\s*[×*x]\s*$", amount.before)
    if amount.is_window or is_factor:
        return None
    if amount.is_money and dimension(unit) == "money":
        period = period_of(f"{amount.near} ; {cell.label}", amount.quantity.unit)
        if (
            (clause.period or 0) > 12
            and period != clause.period
            and not has("price.total", f"{amount.near} ; {cell.label}")
        ):
            return None
        if not period or not clause.period or period == clause.period:
            return quantity, ""
        if has("period.extra_months", f"{amount.clause} {cell.text}") or {period, clause.period} != {1, 12}:
            return None
        scaled = Quantity(value=quantity.value * clause.period / period, unit=quantity.unit)
        sign = "×" if period == 1 else "÷"
        return scaled, f"{show(quantity, lang)} {sign} 12 = {show(scaled, lang)}"
    if convert(quantity, unit) is not None:
        return quantity, ""
    # The unit may stand in the label, in a spelling that is no known unit's, or be left out of a table.
    is_bare = not quantity.unit and cell.text.strip() == amount.mention.text and unit != DATE
    is_foreign = not is_known(unit) and unit and (unit.partition("/")[0].lower() in cell.label.lower())
    if (is_bare and is_foreign) or (dimension(quantity.unit) == dimension(unit) and not dimension(unit).split("/")[0]):
        return quantity.model_copy(update={"unit": unit}), ""
    if quantity.unit and unit.partition("/")[0] == quantity.unit and "/" in unit and _names_rate(unit, amount, cell):
        return quantity.model_copy(update={"unit": unit}), tr(lang, "rules.rate_in_words")
    return None


def _names_rate(unit: str, amount: Amount, cell: Cell) -> bool:
    per = unit.partition("/")[2]
    return per in ("hour", "day", "minute") and has(f"rate.{per}", f"{amount.near} ; {cell.label}")


def is_not_on_offer(clause: Clause, cell: Cell, amount: Amount) -> bool:
    """An upgrade, a plan, a past state or the buyer's own figure is not what is offered."""
    asked = f"{clause.wording.label} {clause.text}"
    if any(
        has(key, text) and not has(key, asked)
        for key, text in (
            ("figure.hedge", f"{amount.before} ; {cell.label}"),
            ("figure.optional", f"{amount.opening} ; {amount.near} ; {cell.label}"),
            ("figure.restated", amount.before),
            ("figure.refused", amount.before),
            ("figure.relative", amount.before),
        )
    ):
        return True
    wanted = clause.limits[0].comparator[0] if clause.limits else ""
    return (
        amount.comparator is not None and amount.comparator[0] == ">" and wanted == "<" and amount.quantity.unit != DATE
    )


def fit(clause: Clause, statement: Statement, cell: Cell, amount: Amount) -> float:
    beside = terms(amount.near)
    near = terms(f"{amount.near} ; {cell.label}")
    wider = terms(f"{amount.near} ; {cell.label} ; {amount.opening}")
    widest = terms(f"{amount.opening} ; {cell.text[:300]} ; {cell.label} ; {statement.place.heading}")
    label, subject = terms(clause.wording.label.rpartition(" ; ")[2]), terms(clause.subject)

    def share(found: Terms) -> float:
        return 0.8 * max(subject.share_in(found), 0.9 * label.share_in(found)) + 0.2 * clause.terms.share_in(found)

    # A bare figure leans on the words around it; one with words of its own is about those.
    lean = 0.85 if beside.weight < 1.5 or not beside.atoms else 0.5
    score = share(near) + lean * (share(wider) - share(near)) + 0.5 * lean * (share(widest) - share(wider))
    if dimension(clause.unit) == "time" and clause.terms.concepts and clause.terms.concepts == beside.concepts:
        score = max(score, ENOUGH)
    if clause.terms.differs_from(near) or is_contrasted(clause, f"{amount.near} ; {cell.label}"):
        score = min(score / 2, ENOUGH - 0.01)
        if (
            "/" in clause.unit
            and not is_money(clause.unit)
            and score
            and not is_contrasted(clause, f"{amount.near} ; {cell.label}")
        ):
            # A rate such as mg/m³ says by itself much of what is measured.
            score += 0.35
    elif clause.terms.codes and near.codes and not clause.terms.codes & near.codes and score < 0.7:
        score /= 2
    elif dimension(clause.unit) not in _COMMON_KINDS and not is_known(clause.unit):
        score += 0.25 if score else ENOUGH * (not beside.atoms or not clause.terms.atoms)
    elif dimension(clause.unit) not in _COMMON_KINDS:
        # In a list of features, a figure with no words of its own is known by its unit.
        is_listed = not beside.atoms and (len(amount.clause) < len(cell.text) - 4 or not near.atoms)
        score += 0.25 if score else ENOUGH * (is_listed or not clause.terms.atoms)
    if statement.ref and statement.ref == clause.wording.ref and statement.ref != "•":
        cites = has("table.cited", " ".join((statement.place.block.header or [])[:1]))
        is_sure = not statement.ref.isdigit() or score > 0 or cites
        score += ENOUGH * is_sure
    return score


def is_contrasted(clause: Clause, said: str) -> bool:
    return any(_contrasts(clause, said))


def _contrasts(clause: Clause, said: str) -> Iterator[bool]:
    asked = f"{clause.wording.label} ; {clause.subject}"
    groups: dict[str, list[str]] = {}
    for key in keys("contrasts"):
        groups.setdefault(key.partition("_")[0], []).append(key)
    for group in groups.values():
        ours, theirs = ({key for key in group if has(key, text)} for text in (asked, said))
        is_default = not ours and any(key.endswith("_aside") for key in theirs)
        yield bool(ours and theirs and not ours & theirs) or is_default
