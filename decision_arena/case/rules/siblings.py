"""Figures set side by side, in one sentence or one table, of which a limit means only one."""

import re

from decision_arena.case.mention import narrow
from decision_arena.case.rules.clauses import Clause
from decision_arena.case.rules.figures import Reading
from decision_arena.case.rules.terms import terms
from decision_arena.case.rules.vocabulary import has, keys, pattern

_PART_OF_YEAR = re.compile(r"[第年]([一二三四1-4])季|[QH]([1-4])|([上下])半年|年(\d\d?)月")
_ORDER = {"一": 1, "二": 2, "三": 3, "四": 4, "上": 1, "下": 2}


def meant(clause: Clause, readings: list[Reading]) -> list[Reading]:
    groups: dict[object, list[Reading]] = {}
    for reading in readings:
        statement = reading.statement
        key = (statement.source, statement.place.block.table) if statement.place.block.cells else statement
        groups.setdefault(key, []).append(reading)
    return [each for group in groups.values() for each in (_chosen(clause, group) if group[1:] else group)]


def _chosen(clause: Clause, group: list[Reading]) -> list[Reading]:
    labels = [_label(reading) for reading in group]
    dates = [_when(label) for label in labels]
    if all(dates) and has("figure.latest", clause.wording.quote) and not has("figure.every", clause.text):
        return [reading for reading, date in zip(group, dates, strict=True) if date == max(dates)]
    asked = _marks(f"{clause.wording.label} ; {clause.subject}")
    own = [_marks(label) for label in labels]
    worst = "extremes.most" if "<" in clause.limits[0].comparator else "extremes.least"
    if not asked & {"extremes.mean", "extremes.most", "extremes.least"} and any("extremes.mean" in m for m in own):
        # A limit that does not ask for an average holds at the worst moment too.
        asked |= {worst}
    # One that has more of the limit's words beats one that has words of its own in their place.
    best = {frozenset(marks & asked) for marks in own}
    return [
        reading
        for reading, marks in zip(group, own, strict=True)
        if not (marks - asked and any(marks & asked < other for other in best))
    ]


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
