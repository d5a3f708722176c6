"""Whose account a statement is, and which account prevails where they differ."""

from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from functools import lru_cache

from decision_arena.case.dates import find_dates
from decision_arena.case.mention import narrow
from decision_arena.case.rules.figures.matching import ENOUGH, Reading
from decision_arena.case.rules.figures.periods import purposes_asked
from decision_arena.case.rules.options.evidence import Evidence, Statement
from decision_arena.case.rules.papers.sources import Source
from decision_arena.case.rules.requirements.clauses import Clause
from decision_arena.case.rules.vocabulary import find, has, keys
from decision_arena.case.units import dimension
from decision_arena.domain.quantity import DATE
from decision_arena.wording import Lang, tr

_TRIED = {"repair", "lifetime", "payment"}
"""What a short time may be for, and still be the work of a machine."""
_NEITHER = "neither"
"""The rules want a contradiction cleared up, and not decided."""


def kind_of(statement: Statement) -> str:
    """A claim, a test, a contract, a last word or a later clarification."""
    # A column of the bidder's own ticks does not make a claim of the figure beside it.
    labels = " ; ".join(cell.column for cell in [cell for cell, _ in statement.figures] or statement.cells)
    for text in (labels, statement.question or statement.text, statement.place.heading, statement.source.name):
        narrow_enough = text in (labels, statement.source.name)
        for key in keys("accounts"):
            kind = key.partition(".")[2]
            if (narrow_enough or kind in ("claim", "test")) and has(key, text):
                return kind
    if not statement.is_own and has("trust.trial", statement.source.name):
        return "test"
    return "contract" if statement.is_own and _sets_terms(statement.source) else ""


@lru_cache(maxsize=64)
def _sets_terms(source: Source) -> bool:
    return any(has("trust.terms", place.block.text[:80]) for place in source.places[:2])


def is_decisive(statement: Statement) -> bool:
    kind = kind_of(statement)
    return kind in ("contract", "final") or (kind == "test" and not statement.is_own)


def prevailing(rules: Sequence[str]) -> list[str]:
    """The kinds of account that the rules say come first."""
    said = [found[0] for text in rules if (found := find("trust.prevails", text))]
    named = [key.partition(".")[2] for key in keys("accounts") if any(has(key, text) for text in said)]
    named += ["contract"] if "final" in named else []
    named += [_NEITHER] if any(has("trust.neither", text) for text in rules) else []
    return [*named, *(["test"] if any(has("trust.trial", text) for text in said) else [])]


@lru_cache(maxsize=64)
def _overrides(source: Source) -> bool:
    return any(has("trust.overrides", place.block.text) for place in source.places)


def _is_measurable(clause: Clause) -> bool:
    """A count, a sum or a number of years is looked up in papers, and one paper is as good as another."""
    return (
        bool(clause.limits)
        and dimension(clause.unit) not in ("", "money")
        and clause.unit not in ("year", "month", DATE)
    )


def _is_the_buyers(test: Statement) -> bool:
    return not test.is_own and not has("trust.enclosed", f"{test.source.name} ; {test.place.heading}")


def in_precedence(clause: Clause, readings: list[Reading], stated: Sequence[str], lang: Lang) -> list[Reading]:
    standing = [reading for reading in readings if not reading.superseded]
    if len(standing) < 2:
        return readings
    kinds = [
        "claim" if is_hearsay(r) else "final" if _overrides(r.statement.source) else kind_of(r.statement)
        for r in standing
    ]
    first = [*stated, *(["final"] if any(_overrides(r.statement.source) for r in standing) else [])]
    if is_contracted := has("trust.contracted", clause.wording.quote):
        first += ["final", "contract"]
    # The buyer's own test outranks what a seller says. One that the seller encloses outranks only its advertising.
    is_ours = any(kind == "test" and _is_the_buyers(r.statement) for r, kind in zip(standing, kinds, strict=True))
    is_ours = is_ours and (_NEITHER not in stated or asks_for_a_trial(clause))
    if set(kinds) <= {"claim", "test", *([""] if is_ours and _is_measurable(clause) and not is_contracted else [])}:
        first.append("test")
    top = next((kind for kind in first if kind in kinds), None)
    best = [r for r, kind in zip(standing, kinds, strict=True) if kind == top]
    if not any(reading.score >= ENOUGH or not clause.limits for reading in best):
        return readings
    kept, working = {(r.quantity, r.met) for r in best}, tr(lang, f"rules.outranked_by_{top}")
    return [
        r if r.superseded or (r.quantity, r.met) in kept else replace(r, superseded=True, working=working)
        for r in readings
    ]


def asks_for_a_trial(clause: Clause) -> bool:
    """In its own words, or in the column beside it that says how it is shown."""
    beside = [cell for cell in clause.wording.place.block.cells or [] if clause.text[:20] not in cell][1:]
    return has("trust.measured", clause.wording.quote) or any(has("trust.own_trial", cell) for cell in beside)


def is_vouched_for(statement: Statement) -> bool:
    """A seller's figure that it says comes from a test."""
    return kind_of(statement) == "test" or has(
        "trust.trial", f"{statement.place.heading} ; {statement.place.block.text}"
    )


def trials_in(field: Sequence[Evidence]) -> set[Source]:
    """The buyer's papers that report a test of its own."""
    tests = (each for evidence in field for each in evidence.statements if each.figures and kind_of(each) == "test")
    return {each.source for each in tests if _is_the_buyers(each) or has("trust.own_trial", each.source.name)}


def is_relayed(statement: Statement) -> bool:
    """It stands in a paper that passes on the sellers' words."""
    return has("trust.relayed", statement.source.name) and kind_of(statement) != "test"


def is_hearsay(reading: Reading) -> bool:
    """The buyer's note of what a seller said: in quotation marks, after a verb of saying, or with no firm figure."""
    statement, amount = reading.statement, reading.amount
    if statement.is_own or amount is None:
        return False
    before = narrow(statement.answer).partition(narrow(amount.mention.text))[0]
    if has("trust.witnessed", before):
        return False
    # A quotation may have opened in an earlier sentence.
    so_far = statement.place.block.text.partition(statement.quote)[0][-400:] + before
    is_quoted = so_far.count('"') % 2 or any(so_far.count(left) > so_far.count(right) for left, right in ("“”", "「」"))
    if kind_of(statement) in ("contract", "final", "clarification"):
        return has("trust.boasted", before)
    return bool(is_quoted) or has("trust.said", before) or has("trust.roughly", amount.before)


def is_a_performance(clause: Clause) -> bool:
    """How fast or how well a thing works, which a trial shows better than a promise."""
    is_quick = clause.unit in ("μs", "ms", "s", "minute", "hour") and purposes_asked(clause) <= _TRIED
    is_rated = clause.unit == "%" and "<availability>" not in clause.terms.keys
    is_rated = is_rated or dimension(clause.unit).endswith("/time") or dimension(clause.unit) == "bandwidth"
    return (is_quick or is_rated) and not has("trust.contracted", clause.wording.quote)


def by_the_latest(readings: list[Reading], lang: Lang) -> list[Reading]:
    """Of one table's dated rows, only the last."""
    days = [_row_date(each.statement) for each in readings]
    last: dict[object, Decimal] = {}
    for reading, day in zip(readings, days, strict=True):
        last[_table(reading)] = max(day, last.get(_table(reading), day))
    working = tr(lang, "rules.outranked_by_latest")
    return [
        replace(reading, superseded=True, working=working) if 0 < day < last[_table(reading)] else reading
        for reading, day in zip(readings, days, strict=True)
    ]


def _table(reading: Reading) -> object:
    statement = reading.statement
    return statement.source, statement.place.block.table, statement.cells[-1].column


def _row_date(statement: Statement) -> Decimal:
    days = find_dates(statement.place.block.text) if statement.place.block.cells else []
    return days[0].quantity.value if len(days) == 1 else Decimal(0)
