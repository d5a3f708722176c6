"""Administrative conditions, which matter only where a document shows one broken, and remarks that raise a doubt."""

import re
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal

from decision_arena.case.dates import find_dates
from decision_arena.case.mention import narrow
from decision_arena.case.rules.figures.matching import Reading
from decision_arena.case.rules.figures.periods import purposes_given
from decision_arena.case.rules.figures.sizes import status
from decision_arena.case.rules.options.evidence import Cell, Evidence, Statement
from decision_arena.case.rules.papers.passages import parts
from decision_arena.case.rules.requirements.bounds import Amount, amounts
from decision_arena.case.rules.requirements.clauses import Clause
from decision_arena.case.rules.vocabulary import has, is_only, without
from decision_arena.case.units import convert, show
from decision_arena.domain.quantity import DATE, Quantity
from decision_arena.wording import Lang, tr

_CLOCK = re.compile(
    r"(?:[上下]午)?\d\d?(?:[:.]\d\d(?::\d\d)? ?(?:[ap]\.?m\.?)?|[时点](?:\d\d?分?)?| ?[ap]\.?m\.?)", re.I
)


def deadline_of(clauses: Sequence[Clause]) -> Quantity | None:
    for clause in (clause for clause in clauses if clause.formality == "deadline"):
        if day := _closing_day(clause):
            return day
    return None


def _closing_words(clause: Clause) -> str:
    """Of a sentence that gives several dates, the part about closing."""
    dated = [part for part in parts(clause.wording.text, r"[，；;]|, (?!\d{4})| and ") if find_dates(part)]
    named = [part for part in dated if has("formality.deadline", part)]
    return named[0] if named and len(dated) > 1 and not clause.replaces else ""


def _closing_day(clause: Clause) -> Quantity | None:
    if words := _closing_words(clause):
        days = [mention.quantity for mention in find_dates(words)]
    else:
        days = [limit.quantity for limit in clause.limits] or [amount.quantity for amount in amounts(clause.text)]
    return next((day for day in reversed(days) if day.unit == DATE), None)


def read_formality(clause: Clause, evidence: Evidence, lang: Lang) -> Iterator[Reading]:
    kind = clause.formality
    for statement in evidence.statements:
        if kind == "deadline":
            yield from _received(clause, statement, lang)
        elif kind in ("validity", "bond") and clause.limits:
            for cell, amount in statement.figures:
                if (
                    _is_named(kind, statement, cell, amount)
                    and convert(amount.quantity, clause.unit)
                    and not has("judge.credential", statement.text)
                ):
                    yield Reading(statement, amount.quantity)
        elif kind in ("consortium", "subcontracting", "imports"):
            for piece in parts(statement.text) if not statement.question else [statement.text]:
                if (
                    has(f"offered.{kind}", piece)
                    and not has("judge.loose_negation", piece)
                    and not is_only("answer.no", statement.answer)
                ):
                    yield Reading(statement, met=False, working=statement.quote)


def _is_named(kind: str, statement: Statement, cell: Cell, amount: Amount) -> bool:
    if has(f"offered.{kind}", f"{amount.opening} ; {amount.near} ; {cell.label}"):
        return True
    if kind == "validity":
        return (
            statement.is_own and purposes_given(cell, amount) == {"validity"} and has("receipt.offer", statement.text)
        )
    # A cashier's list says only in its title what the sums are.
    is_plain = bool(cell.column) and not has("price.word", without("offered.sum_paid", cell.column))
    return is_plain and not statement.is_own and has("offered.bond", statement.place.heading)


def _received(clause: Clause, statement: Statement, lang: Lang) -> Iterator[Reading]:
    deadline = deadline_of([clause])
    if not statement.is_own and not _logs_offers(statement):
        return
    # In a log of what came in, a row's only day needs no name.
    block = statement.place.block
    is_logged = not statement.is_own and bool(block.cells) and len(find_dates(block.text)) == 1
    is_logged = is_logged and has("receipt.log", f"{statement.source.name} ; {statement.place.heading} ; {block.sheet}")
    for cell, amount in statement.figures:
        day = amount.quantity
        if (
            not deadline
            or day.unit != DATE
            or day.upto
            or not (is_logged or has("offered.deadline", f"{amount.before[-30:]} ; {amount.after[:14]} ; {cell.label}"))
            or has("formality.deadline", f"{amount.before} {cell.label}")
            or has("judge.credential", statement.text)
        ):
            continue
        ours, theirs = (
            _time(cell.text) or _time_in_row(statement),
            _time(_closing_words(clause) or clause.wording.quote),
        )
        is_late = day.value > deadline.ends[-1] or bool(
            day.value == deadline.value and ours and theirs and ours > theirs
        )
        if (
            is_late
            and not has("price.final", statement.source.name)
            and not has("kind.addendum", statement.source.name)
        ):
            yield Reading(
                statement,
                met=False,
                working=tr(lang, "rules.late", received=cell.text if statement.question else show(day, lang)),
            )


def is_broken_by_all(clause: Clause, readings: Mapping[str, Sequence[Reading]]) -> bool:
    """That every one of several options missed the same formality is more likely a misreading."""
    broken = (
        any(r.met is False or (r.quantity and status(clause, r.quantity) == "not_met") for r in own)
        for own in readings.values()
    )
    return len(readings) > 1 and all(broken)


def _logs_offers(statement: Statement) -> bool:
    """What came in must be the offer itself, and not a reference, a sample or a reply to a question."""
    said = " ; ".join([statement.source.name, *statement.place.headings, *(statement.place.block.header or [])])
    said = said if statement.place.block.cells else f"{said} ; {statement.text}"
    return has("receipt.offer", said) and not has("receipt.other", said)


def doubtful_bonds(clauses: Sequence[Clause], evidence: Evidence, prices: Sequence[Decimal]) -> Iterator[Statement]:
    """A bond that came after the day set for it, or that is less than the stated share of the price."""
    for clause in (clause for clause in clauses if clause.formality == "bond"):
        due = [(day.quantity.value, _time(clause.text) or (24, 0)) for day in find_dates(clause.text)]
        least = min(prices, default=0) * clause.limits[0].quantity.value / 100 if clause.unit == "%" else 0
        for said in evidence.statements:
            for cell, amount in said.figures:
                if not has(
                    "offered.any_bond", f"{said.source.name} ; {said.place.heading} ; {cell.label} ; {cell.text}"
                ):
                    continue
                came = amount.quantity.value, _time(cell.text) or _time_in_row(said) or (0, 0)
                is_late = amount.quantity.unit == DATE and not said.is_own and bool(due) and came > due[-1]
                if is_late or (amount.is_money and amount.quantity.value < least):
                    yield said


def dated_late(clauses: Sequence[Clause], evidence: Evidence) -> list[Statement]:
    """The date on an offer is not the day that it arrived, so it rules nobody out. A later letter is no offer."""
    deadline = deadline_of(clauses)
    dated = [
        (amount.quantity.value, statement)
        for statement in evidence.statements
        if statement.is_own and statement.source.kind == "offer" and not has("price.final", statement.source.name)
        for cell, amount in statement.figures
        if amount.quantity.unit == DATE
        and not amount.quantity.upto
        and not cell.text[amount.mention.end :].strip(" .。")
        and not has("start.word", statement.place.heading)
        and is_only("offered.dated", f"{cell.row} {amount.before}")
        and (not cell.column or has("table.answer", cell.column))
    ]
    first = min(dated, key=lambda pair: pair[0], default=None)
    return [first[1]] if first and deadline and first[0] > deadline.ends[-1] else []


def _time_in_row(statement: Statement) -> tuple[int, int] | None:
    """A log may give the hour a column of its own."""
    times = [_time(cell) for cell in statement.place.block.cells or [] if _CLOCK.fullmatch(narrow(cell).strip())]
    return times[0] if len(times) == 1 else None


def _time(text: str) -> tuple[int, int] | None:
    plain = narrow(text).lower()
    found = re.search(r"(?<![\d:])(\d\d?)(?:[:时点](\d\d)?|(?:\.(\d\d))?(?= ?(?:[ap]\.?m\b|noon)))", plain)
    if not found:
        return (12, 0) if "noon" in plain else None
    is_afternoon = bool(re.match(r" ?p\.?m", plain[found.end() :])) or plain[: found.start()].endswith("下午")
    return int(found[1]) + 12 * (is_afternoon and int(found[1]) < 12), int(found[2] or found[3] or 0)


def adverse_remarks(evidence: Evidence) -> Iterator[Statement]:
    """A withdrawal, a failed check or a reservation, whatever requirement it may bear on."""
    for statement in evidence.statements:
        pieces = [statement.answer] if statement.question else parts(statement.text, r"[；;。]")
        pieces = [piece for piece in pieces if not has("remark.supposed", piece)]
        key = "remark.own" if statement.is_own else "remark.recorded"
        is_failed_check = (
            not statement.is_own and has("remark.check", statement.question) and is_only("answer.no", statement.answer)
        )
        if is_failed_check or any(has(key, piece) and not has("remark.denied", piece) for piece in pieces):
            yield statement
