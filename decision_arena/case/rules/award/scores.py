"""An option's score on a criterion, from the panel's tables or a sentence."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal

from decision_arena.case.formula import rounded
from decision_arena.case.mention import narrow
from decision_arena.case.rules.figures.matching import Reading
from decision_arena.case.rules.options.evidence import Cell, Evidence, Statement
from decision_arena.case.rules.papers.passages import Place
from decision_arena.case.rules.requirements.bounds import Amount, amounts
from decision_arena.case.rules.terms import terms
from decision_arena.case.rules.vocabulary import find, has, is_only, without
from decision_arena.case.units import plain
from decision_arena.domain.quantity import Quantity
from decision_arena.wording import Lang, tr

_NAMED = 0.6
_EXACT = 1.25
_UNITS = ("", "point", "%")
_ROUNDING = Decimal("0.1")
_LONGEST_LIST = 60
_CELL = re.compile(
    r"(?P<value>\d{1,4}(?:\.\d+)?) ?(?:%|分|points?|marks?|pts)?(?: ?(?:/|out of) ?(?P<top>\d+) ?分?)?"
    r"(?: ?\([^()]*\)| [-–—] \D+)?"
)


@dataclass(frozen=True)
class Mark:
    statement: Statement
    value: Decimal
    label: str
    scale: Decimal | None


def scale_in(text: str) -> Decimal | None:
    found = find("score.scale", text)
    return (
        Decimal(re.findall(r"\d+(?:\.\d+)?", found[0])[-1])
        if found and re.search(r"\d", found[0])
        else Decimal(100)
        if found
        else None
    )


def is_the_panels(statement: Statement) -> bool:
    """No score is taken from an option's own papers, unless they are a record about it."""
    return not statement.is_own or has("kind.record", statement.source.name)


def find_marks(evidence: Evidence) -> list[Mark]:
    marks: list[Mark] = []
    for statement in filter(is_the_panels, evidence.statements):
        if not statement.place.block.cells:
            marks += _in_prose(statement)
        elif not _is_of_money(statement.place):
            marks += filter(None, (_in_cell(statement, cell) for cell in statement.cells))
    # Beside a table of marks, the bare numbers in a table of timings are counts.
    scored = {table_of(mark) for mark in marks if is_scored(mark)}
    timed = {
        (s.place.document.file, s.place.block.table)
        for s in (evidence.statements if scored else [])
        if s.place.block.cells and any(len(c.text) < 12 and a.quantity.unit not in _UNITS for c, a in s.figures)
    }
    return [mark for mark in marks if table_of(mark) not in timed - scored]


def is_scored(mark: Mark) -> bool:
    place = mark.statement.place
    words = " ; ".join([place.heading, *(place.block.header or [])])
    return bool(re.search(r"\w", mark.label)) and has("score.word", words)


def _in_cell(statement: Statement, cell: Cell) -> Mark | None:
    """A figure by itself, or with a remark set off after it."""
    found = _CELL.fullmatch(narrow(cell.text).strip())
    if (
        not found
        or not (cell.column or cell.row)
        or has("score.not_one", re.sub(r"\([^()]*\d%\)", "", narrow(cell.column)))
        or has("score.unsettled", cell.text)
    ):
        return None
    if cell.hint and any(a.quantity.unit not in _UNITS for a in amounts(found["value"], cell.hint)):
        return None
    scale = Decimal(found["top"]) if found["top"] else scale_in(cell.column) or _scale_of_row(statement, cell.row)
    return Mark(statement, Decimal(found["value"]), _label(statement, cell), scale)


def _label(statement: Statement, cell: Cell) -> str:
    """Under a heading that is only "Mark", the row or the section says what is marked."""
    place = statement.place
    if not is_only("score.word", cell.column) or not is_only("score.word", cell.row or cell.column):
        return cell.label
    cells = zip(place.block.header or [], place.block.cells or [], strict=False)
    return next((text for heading, text in cells if is_only("score.part", heading)), cell.label)


def _in_prose(statement: Statement) -> Iterator[Mark]:
    is_listed = has("score.word", statement.place.heading) and len(statement.text) < _LONGEST_LIST
    for _, amount in statement.figures:
        unit, out_of = amount.quantity.unit, re.match(r" ?(?:/|out of) ?(\d+)", amount.after)
        is_mark = unit == "point" or has("score.word", statement.text) or (is_listed and not unit)
        if is_mark and unit in _UNITS and not re.search(r"(?:/|out of) ?$", amount.before):
            yield Mark(
                statement, amount.quantity.value, _words_for(amount, statement), Decimal(out_of[1]) if out_of else None
            )


def _words_for(amount: Amount, statement: Statement) -> str:
    """In "Interview: A 80, B 70" the opening names every mark."""
    opening = re.match(r"([^:\d]{2,30}):", narrow(statement.place.block.text))
    return amount.near if terms(bare(amount.near)).atoms or not opening else opening[1]


def _is_of_money(place: Place) -> bool:
    """The totals in a table of prices are no marks."""
    above = f"{place.heading} ; {place.lead} ; {' ; '.join(place.block.header or [])}"
    return bool(place.block.cells) and has("score.in_money", place.heading) and not has("score.word", above)


def _scale_of_row(statement: Statement, label: str) -> Decimal | None:
    """In the row's name, in a column for it, or in the table's corner."""
    block = statement.place.block
    for heading, cell in zip(block.header or [], block.cells or [], strict=False):
        if is_only("score.top", heading) and (top := re.fullmatch(r"(\d+) ?分?", narrow(cell).strip())):
            return Decimal(top[1])
    return scale_in(label) or scale_in((block.header or [""])[0])


def table_of(mark: Mark) -> tuple[str, object]:
    place = mark.statement.place
    return place.document.file, place.block.table


def bare(name: str) -> str:
    return without("score.word", re.sub(r"\([^()]*\)", " ", narrow(name)))


def marks_for(name: str, marks: Sequence[Mark], others: Sequence[str]) -> list[Mark]:
    """Those whose label holds the name, and holds no other criterion's name better."""

    def fit(criterion: str, label: str) -> float:
        pieces = (bare(piece).lower() for piece in label.split(" ; "))
        if any(bare(criterion).lower().split() in (p.split(), without("score.aggregate", p).split()) for p in pieces):
            return _EXACT
        if has("score.measured", label) and not has("score.measured", criterion) and not has("score.scale", label):
            return 0
        ours, theirs = terms(bare(criterion)), terms(without("score.aggregate", without("score.rater", bare(label))))
        forward, back = ours.share_in(theirs), theirs.share_in(ours)
        return forward + back / 4 if forward >= _NAMED or (back > 0.9 and forward > 0.2) else 0

    for with_heading in (False, True):
        labelled = [
            (mark, f"{mark.label} ; {mark.statement.place.heading}" if with_heading else mark.label) for mark in marks
        ]
        scored = [
            (own, mark)
            for mark, label in labelled
            if (own := fit(name, label)) and all(fit(other, label) < own for other in others)
        ]
        if scored and bare(name).strip():
            best = max(own for own, _ in scored)
            # Beside a column of the very name, one like it in another table holds something else.
            tables = {table_of(mark) for own, mark in scored if own == best or best < _EXACT}
            return [mark for own, mark in scored if own >= best - 0.26 and table_of(mark) in tables]
    return []


def only_score(marks: Sequence[Mark], rule: str) -> list[Mark]:
    """The one figure that is called a score or given a scale, if its name says nothing that the rule does not."""
    found = [mark for mark in marks if mark.scale or has("score.word", mark.label)]
    name = terms(without("score.scale", bare(found[0].label)) if found else "")
    return found if len(found) == 1 and (not name.atoms or name.share_in(terms(rule)) == 1) else []


def is_plain_sum(marks: Sequence[Mark]) -> bool:
    """The total is the other marks added with no weights, and they are not parts of a hundred."""
    totals = {mark.value for mark in marks if has("score.total", mark.label)}
    parts = [mark for mark in marks if not has("score.total", mark.label)]
    is_weighted = sum(m.scale or 0 for m in parts) == 100 or any(has("score.weighted", m.label) for m in parts)
    return len(parts) > 1 and totals == {sum(mark.value for mark in parts)} and not is_weighted


def checked_totals(totals: Mapping[str, list[Mark]], sheets: Mapping[str, list[Mark]]) -> dict[str, list[Mark]]:
    """Where a total is the sum of its row for one option and not for another, that one's sum stands beside it."""
    sums = {}
    for option, own in totals.items():
        row = [m for m in sheets[option] if len(own) == 1 and m is not own[0] and table_of(m) == table_of(own[0])]
        if len(row) > 1:
            sums[option] = replace(own[0], value=sum((mark.value for mark in row), Decimal(0)))
    wrong = {option for option, mark in sums.items() if abs(mark.value - totals[option][0].value) > _ROUNDING}
    is_added = 2 * len(wrong) <= len(sums)
    return {option: [*own, sums[option]] if is_added and option in wrong else own for option, own in totals.items()}


def is_one_score(name: str, marks: Sequence[Mark]) -> bool:
    """One mark, one stated mean, or one mark from each assessor, unless it is for another test than the one named."""
    ours, theirs = (terms(without("score.anyones", bare(text))) for text in (name, marks[0].label))
    if len(marks) == 1 and ours.atoms and theirs.atoms and not ours.keys & theirs.keys:
        return False
    by_rater = {without("score.rater", mark.label).strip(" ;") for mark in marks}
    means = [mark for mark in marks if has("award.averaged", mark.label)]
    return len(marks) == 1 or len(means) == 1 or (len(by_rater) == 1 and has("score.rater", marks[0].label))


def _is_an_assessors(mark: Mark, name: str, averaged: bool) -> bool:
    """Where marks are averaged, the columns beside a criterion's row are the assessors', whatever their names."""
    place = mark.statement.place
    own_sheet = place.heading if is_only("score.rater_sheet", place.heading) else ""
    row, _, column = mark.label.rpartition(" ; ")
    is_beside = averaged and column.strip() and terms(bare(name)).share_in(terms(row)) >= _NAMED and not mark.scale
    return bool(is_beside) or has("score.rater", " ; ".join([mark.label, *(place.block.header or []), own_sheet]))


def read_score(
    name: str, marks: list[Mark], lang: Lang, *, trimmed: bool, averaged: bool, adds_up: bool
) -> list[Reading]:
    """The stated total or mean if there is one; else the mean of the panel, or the sum of the parts."""
    marks = [mark for mark in marks if not has("score.weighted", mark.label)] or marks
    asked = terms(bare(name))
    whole = [mark for mark in marks if has("score.aggregate", mark.label)]
    exact = [
        mark
        for mark in marks
        if terms(bare(without("score.rater", mark.label))).share_in(asked) > 0.9
        and not has("score.rater", f"{mark.label} {mark.statement.question}")
    ]
    rated = [mark for mark in marks if _is_an_assessors(mark, name, averaged and not adds_up)]
    if len(whole) > 1 and any(has("score.total", mark.label) for mark in whole):
        whole = [mark for mark in whole if has("score.total", mark.label)]
    chosen = whole or (exact if len(rated) < len(marks) or len(marks) == 1 else []) or marks
    values = sorted(mark.value for mark in chosen)
    others = tuple(dict.fromkeys(mark.statement for mark in chosen[1:]))
    if len(chosen) > 1 and not whole and chosen == rated:
        values = values[1:-1] if trimmed and len(values) > 2 else values
        mean = rounded(sum(values, Decimal(0)) / len(values), 6)
        working = tr(
            lang,
            "rules.trimmed_mean" if trimmed else "rules.mean",
            sum=f"({' + '.join(map(plain, values))}) ÷ {len(values)} = {plain(rounded(mean, 4))}",
        )
        return [Reading(chosen[0].statement, Quantity(value=mean), working=working, also=others)]
    if len(chosen) > 1 and not whole and not exact and adds_up and len({mark.label for mark in chosen}) == len(chosen):
        total = sum(values, Decimal(0))
        return [
            Reading(
                chosen[0].statement,
                Quantity(value=total),
                working=f"{' + '.join(map(plain, values))} = {plain(total)}",
                also=others,
            )
        ]
    return [Reading(mark.statement, Quantity(value=mark.value)) for mark in chosen]
