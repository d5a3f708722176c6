"""Figures set side by side, in one sentence or one table, of which a limit means only one."""

import re
from decimal import Decimal

from decision_arena.case.mention import narrow
from decision_arena.case.rules.figures.contrasts import names_the_conditions
from decision_arena.case.rules.figures.matching import Reading, is_within, whole_of
from decision_arena.case.rules.figures.periods import SUPPLY, purposes_asked
from decision_arena.case.rules.requirements.bounds import Amount, amounts
from decision_arena.case.rules.requirements.clauses import Clause
from decision_arena.case.rules.terms import terms
from decision_arena.case.rules.vocabulary import has, is_only, keys, pattern, without
from decision_arena.case.units import convert, dimension, plain
from decision_arena.domain.quantity import DATE

_PART_OF_YEAR = re.compile(r"[第年]([一二三四1-4])季|[QH]([1-4])|([上下])半年|年(\d\d?)月")
_NUMBER = re.compile(r"\d+(?:[.,]\d+)*")
_MOST = 20
_ORDER = {"一": 1, "二": 2, "三": 3, "四": 4, "上": 1, "下": 2}


def meant(clause: Clause, readings: list[Reading]) -> list[Reading]:
    groups: dict[object, list[Reading]] = {}
    for reading in readings:
        statement = reading.statement
        key = (statement.source, statement.place.block.table) if statement.place.block.cells else statement
        groups.setdefault(key, []).append(reading)
    kept = [
        each for group in groups.values() for each in (_chosen(clause, wholes(clause, group)) if group[1:] else group)
    ]
    # A figure that a table gives for another case is for that case in the text beside it too.
    others = {(r.statement.source, r.quantity) for r in readings if r not in kept and r.statement.place.block.cells}
    others -= {(r.statement.source, r.quantity) for r in kept if r.statement.place.block.cells}
    kept = [r for r in kept if (r.statement.source, r.quantity) not in others]
    return [reading for reading in kept if not any(gives_way(clause, reading, other) for other in kept[:_MOST])]


def gives_way(clause: Clause, reading: Reading, other: Reading) -> bool:
    """To a figure of the limit's size, if it is far off; to one for the very case asked, if it is only nominal."""
    if not (reading.amount and other.amount and reading.quantity and other.quantity):
        return False
    # Elsewhere a figure may well be far out, as when data is kept for a year.
    has_a_size = purposes_asked(clause) == SUPPLY or not dimension(clause.unit)
    is_far = is_within(clause, other.quantity, 2) and not is_within(clause, reading.quantity, 7)
    if has_a_size and is_far and reading.statement.source is other.statement.source:
        return other.score >= reading.score - 0.2
    if other.statement is reading.statement and (
        _is_a_lesser_part(clause, reading, other) or is_this_time(clause, other, reading)
    ):
        return True
    if _spans_the_range(reading) and not (other.quantity.upto or _spans_the_range(other)):
        return reading.statement.source is other.statement.source
    is_claimed = has("accounts.claim", reading.amount.clause) and not has("accounts.test", reading.amount.clause)
    if is_claimed and other.statement is reading.statement and has("accounts.test", other.amount.clause):
        return True
    is_beside = reading.statement.source is other.statement.source or has("extremes.most", reading.amount.before)
    if is_beside and names_the_conditions(clause, other.statement) > names_the_conditions(clause, reading.statement):
        return True
    if not _is_nominal(clause, reading) or has("figure.nominal", _label(other)):
        return False
    is_for_the_case = (terms(_label(other)).keys - terms(_label(reading)).keys) & whole_of(clause).keys
    return bool(is_for_the_case) or has("figure.offered", _label(other))


def _spans_the_range(reading: Reading) -> bool:
    """From the least to the most of a maker's models, or the best of them."""
    assert reading.amount and reading.quantity
    before = reading.amount.before
    is_an_end = has("extremes.least", before) or has("extremes.most", before)
    return has("figure.whole_range", before) and bool(reading.quantity.upto or is_an_end)


def _is_a_lesser_part(clause: Clause, reading: Reading, other: Reading) -> bool:
    """A warranty is not lengthened by that on one component, nor cut short by that on parts that wear out."""
    assert reading.amount and other.amount
    if purposes_asked(clause) != {"warranty"} or has("contrasts.part_component", clause.text):
        return False
    part, rest = reading.amount.before, other.amount.before
    if has("figure.wearing", part):
        return not has("figure.wearing", rest) and not has("contrasts.part_whole", part)
    is_longer = _size(clause, reading) > _size(clause, other)
    return is_longer and has("contrasts.part_component", part) and has("contrasts.part_whole", rest)


def is_this_time(clause: Clause, reading: Reading, other: Reading) -> bool:
    """The figure is for this very offer, where the other is the usual one or one of a choice."""
    assert reading.amount and other.amount
    said, rest = (f"{each.opening} ; {each.near}" for each in (reading.amount, other.amount))
    if not has("figure.this_time", said) or has("figure.this_time", rest):
        return False
    is_bare = terms(without("figure.this_time", reading.amount.near)).keys <= whole_of(clause).keys
    is_one_of = any(are_alternatives(other, each) for _, each in other.statement.figures[:_MOST])
    return is_bare and (is_one_of or has("figure.usual", other.amount.before))


def are_alternatives(reading: Reading, amount: Amount) -> bool:
    """Nothing but "or" stands between the two."""
    if not reading.amount or reading.amount.clause != amount.clause:
        return False
    first, second = sorted((reading.amount, amount), key=lambda each: each.mention.start)
    between = first.following.partition(narrow(second.mention.text))
    return bool(between[1]) and first != second and is_only("figure.or", between[0])


def _is_nominal(clause: Clause, reading: Reading) -> bool:
    return bool(reading.amount and has("figure.nominal", reading.amount.before)) and not has(
        "figure.nominal", clause.text
    )


def wholes(clause: Clause, group: list[Reading]) -> list[Reading]:
    """Without the steps of a period that is also given whole, or a part that is singled out for something else."""
    if purposes_asked(clause) == SUPPLY and (clause.unit != DATE or _ends_in_work(clause, group)):
        whole = [r for r in group if any(has(f"figure.{key}", _label(r)) for key in ("from_order", "in_sum"))]
        longest = max(group, key=lambda reading: _size(clause, reading))
        if _is_the_end(clause, longest, group):
            return [longest]
        if longest in whole:
            return whole
    if purposes_asked(clause) == {"warranty"} and ">" in clause.limits[0].comparator:
        # Of the parts that a limit names, the one with the shortest cover decides.
        shortest = min(group, key=lambda reading: _size(clause, reading))
        named = terms(without("figure.generic", _label(shortest))).atoms
        if any(a.kind != "concept" for a in named) and all(a.keys & whole_of(clause).keys for a in named):
            return [shortest] if _are_told_apart(group) else group
    held = [terms(_label(reading)).keys & clause.terms.keys for reading in group]
    return [
        reading
        for at, reading in enumerate(group)
        if not (at and reading.amount and has("figure.singled_out", reading.amount.before) and held[at] <= held[0])
    ]


def _ends_in_work(clause: Clause, group: list[Reading]) -> bool:
    """The limit is on the day that the work is done, and so is the last of the dates."""
    last = max(group, key=lambda reading: _size(clause, reading))
    return has("figure.working", clause.text) and has("figure.working", _label(last))


def _is_the_end(clause: Clause, longest: Reading, group: list[Reading]) -> bool:
    """Of several times to deliver, the earlier ones are for a stage, a part or a batch."""
    label = _label(longest)
    is_beyond = has("figure.working", label) and not has("figure.working", clause.text)
    is_beyond = (is_beyond and not has("figure.last_part", label)) or has("figure.spare", label)
    return _are_told_apart(group) and not (is_beyond or has("caveat.further", label))


def _are_told_apart(group: list[Reading]) -> bool:
    """Each figure has words of its own, and they are not offered as a choice."""
    is_a_choice = any(has("figure.either", each.statement.text) for each in group)
    return not is_a_choice and len({_label(each) for each in group}) == len(group)


def _size(clause: Clause, reading: Reading) -> Decimal:
    same = convert(reading.quantity, clause.unit) if reading.quantity else None
    return same.ends[-1] if same else Decimal(0)


def _chosen(clause: Clause, group: list[Reading]) -> list[Reading]:
    labels = [_label(reading) for reading in group]
    dates = [_when(label) for label in labels]
    if all(dates) and has("figure.latest", clause.wording.quote) and not has("figure.every", clause.text):
        return [reading for reading, date in zip(group, dates, strict=True) if date == max(dates)]
    asked = _marks(f"{clause.wording.label} ; {clause.subject}") | whole_of(clause).keys
    # A row may be named by a number of the limit's, such as a size or a purity.
    asked |= {*_NUMBER.findall(narrow(clause.text))} - {plain(clause.limits[0].quantity.value)}
    own = [_marks(label) | _numbers(reading, label) for reading, label in zip(group, labels, strict=True)]
    worst = "extremes.most" if "<" in clause.limits[0].comparator else "extremes.least"
    if not asked & {"extremes.mean", "extremes.most", "extremes.least"} and any("extremes.mean" in m for m in own):
        # A limit that does not ask for an average holds at the worst moment too.
        asked |= {worst}
    # One that has more of the limit's words beats one that has words of its own in their place.
    best = {frozenset(marks & asked) for r, marks in zip(group, own, strict=True) if not _is_nominal(clause, r)}
    return [
        reading
        for reading, marks in zip(group, own, strict=True)
        if not (marks - asked and any(marks & asked < other for other in best)) or _is_a_harder_case(clause, reading)
    ]


def _numbers(reading: Reading, label: str) -> set[str]:
    """Those that name a figure, in its label or before it."""
    before = reading.amount.clause.partition(narrow(reading.amount.mention.text))[0] if reading.amount else ""
    return {*_NUMBER.findall(f"{narrow(label)} {'' if amounts(before)[1:] else before}")}


def _is_a_harder_case(clause: Clause, reading: Reading) -> bool:
    """A time to attend that names no hours holds at night and at weekends too."""
    return purposes_asked(clause) == {"attendance"} and has("figure.at_worst", _label(reading))


def _label(reading: Reading) -> str:
    amount = reading.amount
    cell = next((cell for cell, each in reading.statement.figures if each is amount), None)
    return f"{amount.near if amount else ''} ; {cell.label if cell else reading.statement.question}"


def _marks(words: str) -> set[str]:
    """The words, with those that elsewhere are too slight to count, such as "rated" or 最大."""
    slight = {found[0].lower() for found in pattern("figure.telling").finditer(narrow(words))}
    return {*terms(words).keys, *slight, *(key for key in keys("extremes") if has(key, words))}


def _when(label: str) -> tuple[int, ...]:
    year, part = re.search(r"(?<!\d)20\d\d(?!\d)", label), _PART_OF_YEAR.search(label)
    number = part[part.lastindex or 0] if part else "0"
    return (int(year[0]), _ORDER.get(number) or int(number)) if year else ()
