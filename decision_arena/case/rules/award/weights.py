"""Named criteria with their weights, from a table or a sentence, and formulas written out in words."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal

from decision_arena.case.mention import narrow
from decision_arena.case.rules.papers.passages import Place, parts, split_ref
from decision_arena.case.rules.requirements.bounds import amounts
from decision_arena.case.rules.terms import terms
from decision_arena.case.rules.vocabulary import find, has, is_only, pattern, without
from decision_arena.domain.document import Citation

_NUMBER = re.compile(r"(\d+(?:\.\d+)?) ?(%|分|points?|marks?|pts)?")
_OPERATORS = str.maketrans("×✕·÷−–", "***/--")


@dataclass(frozen=True)
class Criterion:
    name: str
    weight: Decimal
    """Out of 100."""
    is_points: bool
    """The weight is the most points that it can earn, not a percentage."""
    citation: Citation
    note: str = ""


@dataclass(frozen=True)
class Formula:
    name: str
    tokens: tuple[str, ...]
    """Operators, numbers and, between them, the names of figures."""
    citation: Citation

    @property
    def operands(self) -> list[str]:
        return list(dict.fromkeys(token for token in self.tokens if not re.fullmatch(r"[-+*/()]|[\d.]+%?", token)))


def find_criteria(places: Sequence[Place]) -> list[Criterion]:
    """The first set of weights that makes up a whole."""
    return next(filter(None, map(_whole, (*_in_tables(places), *_in_prose(places)))), [])


def columns_of_weights(places: Sequence[Place]) -> Iterator[tuple[list[Criterion], bool]]:
    """Whatever their headings say. With each goes whether it adds up to a whole, or is only a set of multipliers."""
    for rows in _tables(places):
        header = _header(rows)
        for column in sorted(range(len(header)), key=lambda at: not has("award.share", header[at])):
            group = _column(rows, column)
            if whole := _whole(group):
                yield whole, True
            elif len(group) > 1 and has("award.multiplier", header[column]):
                yield _out_of_100(group, is_points=False), False


def _whole(group: list[Criterion]) -> list[Criterion]:
    total = sum(criterion.weight for criterion in group)
    if len(group) < 2 or len({criterion.name for criterion in group}) < len(group):
        return []
    is_whole = total in (1, 100) or (total == 10 and not group[0].is_points)
    return _out_of_100(group, is_points=total > 1) if is_whole else []


def _out_of_100(group: list[Criterion], *, is_points: bool) -> list[Criterion]:
    total = sum(criterion.weight for criterion in group) or 1
    return [replace(c, weight=c.weight * 100 / total, is_points=c.is_points and is_points) for c in group]


def _tables(places: Sequence[Place]) -> list[list[Place]]:
    tables: dict[object, list[Place]] = {}
    for place in places:
        if place.block.cells:
            # A table that runs over a page may come as two with one header.
            key = tuple(place.block.header or ()) or place.block.table
            tables.setdefault((place.document.file, place.headings, key), []).append(place)
    return list(tables.values())


def _header(rows: list[Place]) -> list[str]:
    """Where none was made out, the first row stands for it."""
    return rows[0].block.header or rows[0].block.cells or []


def _in_tables(places: Sequence[Place]) -> Iterator[list[Criterion]]:
    for rows in _tables(places):
        header = _header(rows)
        columns = [at for at, heading in enumerate(header) if at and has("award.weight", heading)]
        for column in sorted(columns, key=lambda at: not has("award.share", header[at])):
            found = _column(rows, column)
            yield found
            yield [c for c in found if not re.match(r"\s*(?:\d+\.\d|[-–•(（]|其中)", c.citation.quote)]
        # The weights may run along a row, or stand in the names: 技术部分（50分）.
        for row in rows:
            cells = row.block.cells or []
            if has("award.weight", cells[0]):
                pairs = [(name, _weight(cell)) for name, cell in zip(header, cells, strict=False)]
                yield [
                    Criterion(n, w[0], w[1] == "point", row.cite())
                    for n, w in pairs
                    if w and not is_only("award.sum", n)
                ]
        named = {(row.block.cells or [""])[0]: row for row in rows}
        yield [criterion for cell, row in named.items() for criterion in _pairs(cell, row.cite())[:1]]


def _weight(cell: str) -> tuple[Decimal, str] | None:
    """The figure and its unit, where the cell holds nothing else."""
    text = narrow(cell).strip(" ×x*")
    found = amounts(text) if len(text) < 20 else []
    if len(found) != 1 or found[0].quantity.unit not in ("", "%", "point"):
        return None
    is_alone = not without("award.filler", f"{found[0].before} {found[0].after}").strip()
    return (found[0].quantity.value, found[0].quantity.unit) if is_alone else None


def _column(rows: list[Place], column: int) -> list[Criterion]:
    header = _header(rows)
    is_points = not any(has(f"award.{key}", header[column]) for key in ("share", "multiplier"))
    return [criterion for row in rows if (criterion := _weighted_row(row, header, column, is_points))]


def _weighted_row(row: Place, header: list[str], column: int, is_points: bool) -> Criterion | None:
    cells = row.block.cells or []
    weight = _weight(cells[column]) if column < len(cells) else None
    naming = [at for at in range(min(column, len(cells))) if not (at and has("award.describes", header[at]))]
    worded = [cells[at] for at in naming] or cells[1:2]
    names = [name for cell in worded if (name := split_ref(cell)[1].strip()) and not _weight(name)]
    names = [name for name in names if len(name) <= 60] or names
    if not weight or not names or is_only("award.sum", names[0]):
        return None
    return Criterion(names[-1], weight[0], is_points and weight[1] != "%", row.cite(), row.block.text)


def in_force(text: str) -> str:
    """Without what is told of earlier or rejected weights."""
    if not (outdated := find("award.outdated", text)):
        return text
    now = pattern("award.now").search(narrow(text), outdated.end())
    cuts = [cut.end() for cut in re.finditer(r"[。；;]|\. ", text[: outdated.start()])]
    return text[now.end() :] if now else text[: cuts[-1]] if cuts else ""


def _in_prose(places: Sequence[Place]) -> Iterator[list[Criterion]]:
    sections: dict[object, list[Criterion]] = {}
    is_in_list = False
    for place in (place for place in places if not place.block.header):
        # The items under a sentence on scoring are on scoring too.
        is_in_list = (is_in_list and bool(split_ref(place.block.text)[0]) and not place.is_heading) or has(
            "award.scoring", f"{place.heading} ; {place.lead} ; {place.block.text}"
        )
        if not is_in_list or has("force.after_award", place.block.text):
            continue
        for sentence in place.sentences:
            yield _pairs(in_force(sentence), place.cite(sentence))
        key = (place.document.file, place.headings[: -1 if place.is_heading else None])
        if split_ref(place.block.text)[0] or place.block.cells or place.is_heading:
            sections.setdefault(key, []).extend(_pairs(in_force(place.block.text).replace("|", " "), place.cite())[:1])
    yield from sections.values()


def _pairs(text: str, citation: Citation) -> list[Criterion]:
    """Name then weight, or weight then name. What stands in brackets is a breakdown, unless it is the weight."""
    plain = re.sub(r"\((?![^()\d]{0,8}[\d.]+ ?(?:%|分|points|marks)\))[^()]*\)", " ", narrow(split_ref(text)[1]))
    found = []
    for piece in parts(
        plain.replace("(", " ").replace(")", " "),
        r"[，；;。、+]|,(?!\d)|\. | and (?=\d)|(?<=[%s]) and |(?<=[%分])\s*[和与及]",
    ):
        weights = [a for a in amounts(piece) if a.quantity.unit in ("%", "point") and a.quantity.value < 100]
        if len(weights) == 1 and not weights[0].comparator:
            before = re.split(r"[:=](?=.*\w)", weights[0].before)[-1]
            after = weights[0].after
            name = trimmed(
                after
                if terms(trimmed(after)).atoms
                and (not terms(trimmed(before)).atoms or has("award.weighted", before[-14:]))
                else before
            )
            if terms(without("award.pronoun", without("award.of_total", name))).atoms or re.fullmatch(
                "[一-鿿]{2,4}", name
            ):
                weight = weights[0].quantity
                found.append(Criterion(name, weight.value, weight.unit == "point", citation, text))
    return found


def trimmed(name: str) -> str:
    name = pattern("award.opening").split(name)[-1] if terms(pattern("award.opening").split(name)[-1]).atoms else name
    return " ".join(without("award.filler", name).strip(" :=×*.-–—").split())


def find_formulas(places: Sequence[Place]) -> list[Formula]:
    found = []
    for place in places:
        for sentence in place.sentences:
            for piece in parts(sentence, r"[，；;。|]|,(?!\d{3})(?! plus)|\.$"):
                if formula := _formula(piece, place.cite(sentence)):
                    found.append(formula)
    return found


def _formula(text: str, citation: Citation) -> Formula | None:
    plain = narrow(split_ref(text)[1]).translate(_OPERATORS)
    sides = plain.split("=") if "=" in plain else pattern("award.equals").split(plain, maxsplit=1)
    if len(sides) != 2 or ("=" not in plain and not has("award.plus", sides[1])):
        return None
    right = pattern("award.times").sub(
        " * ", pattern("award.plus").sub(" + ", pattern("award.minus").sub(" - ", sides[1]))
    )
    # Brackets with no arithmetic in them belong to a name.
    right = re.sub(
        r"\((?![^()]*[+*/])([^()]*)\)",
        lambda inside: inside[1] if _NUMBER.fullmatch(inside[1]) else " ",
        right.replace("[", "(").replace("]", ")"),
    )
    tokens = [token.strip() for token in re.split(r"([+*/()]|(?<![A-Za-z\d])-|-(?![A-Za-z]))", right) if token.strip()]
    tokens = [part for token in tokens for part in _operand(token)]
    name = re.split("[:：]", sides[0])[-1].strip()
    return Formula(name, tuple(tokens), citation) if name and len(tokens) > 2 else None


def _operand(token: str) -> list[str]:
    found = amounts(token)
    if len(found) == 1 and not found[0].is_window:
        amount = found[0]
        rest = f"{amount.before} {amount.after}".strip()
        if not terms(without("award.filler", rest)).atoms:
            return [f"{amount.quantity.value:f}" + "%" * (amount.quantity.unit == "%")]
    return [token]
