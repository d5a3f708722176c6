"""Takes sex, age, family status, ethnicity, origin, identity numbers and contact details out of hiring documents."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import count, pairwise
from pathlib import PurePosixPath
from typing import TypeVar

from decision_arena.case.hiring.details import MARK, is_any_label, is_label, masked, pattern
from decision_arena.case.hiring.plain import plain
from decision_arena.case.names import is_job_description, is_name
from decision_arena.domain.base import Data
from decision_arena.domain.brief import TYPED
from decision_arena.domain.case import CaseFile, Notice, Requirement
from decision_arena.domain.document import Block, Document, cite
from decision_arena.wording import Lang, Words, tr

_Part = TypeVar("_Part", bound=Data)

_LONGEST_HEADING = 40
_ABOUT_PEOPLE = re.compile(
    r"姓\s*名|简历|(?:候选|应聘|报名)人员?(?:情况|名单|简介|信息|[A-Z一二三甲乙丙\d:])|(?i:\bname\b|shortlist)"
)
_INTRODUCTION = re.compile(r"([^\W\d_][\w ]{1,30}?) ?[,:(]")


def mask_text(text: str) -> str:
    return "\n".join(map(masked, text.split("\n")))


def mask(documents: Sequence[Document]) -> list[Document]:
    """Every block keeps its position. What the job asks for stays, even where it concerns such a detail."""
    files = _masked_files([document.file for document in documents])
    return [
        document.model_copy(
            update={
                "file": files[document.file],
                "blocks": _masked_blocks(document),
                "author": "",
                "warnings": [Words(mask_text(warning.zh), mask_text(warning.en)) for warning in document.warnings],
            }
        )
        for document in documents
    ]


def mask_file(file: str) -> str:
    """`张三_女_28岁.pdf` is `张三 ██.pdf`."""
    path = PurePosixPath(file)
    return "/".join(map(_masked_part, (*path.parent.parts, path.stem))) + path.suffix


def _masked_part(part: str) -> str:
    """In a file's name, an underscore or a hyphen may separate fields or stand for a space."""
    hidden = bare = part
    for separator, meaning in (("_", "|"), (r"(?<!\d)-|-(?!\d)", "|"), (r"\|", " ")):
        hidden, bare = masked(re.sub(separator, meaning, hidden)), re.sub(separator, meaning, bare)
    return part if hidden == bare else re.sub(f"{MARK}(?:[ -]+{MARK})+", MARK, hidden)


def _masked_files(files: list[str]) -> dict[str, str]:
    """Files whose names differed only in such details are numbered."""
    names: dict[str, str] = {}
    taken = set(files)
    for file in sorted(files):
        path = PurePosixPath(name := mask_file(file))
        numbered = (str(path.with_stem(f"{path.stem} ({n})")) for n in count(2))
        while name != file and name in taken:
            name = next(numbered)
        taken.add(name)
        names[file] = name
    return names


def mask_corrections(case: CaseFile) -> CaseFile:
    """What a person typed into a case file reaches the model too. Quotes are looked up again in the masked text."""

    def without(item: _Part, *fields: str) -> _Part:
        return item.model_copy(update={field: mask_text(getattr(item, field)) for field in fields})

    changes = {
        "facts": [without(each, "working") if each.source == "person" else each for each in case.facts],
        "requirements": [without(r, "name", "text") if r.source == "person" else r for r in case.requirements],
        "background": [without(each, "text") for each in case.background],
        "doubts": [without(each, "text") for each in case.doubts],
        "notices": [without(each, "text") for each in case.notices],
    }
    return without(case, "goal").model_copy(update=changes)


def protected_condition_notices(documents: Sequence[Document], lang: Lang) -> list[Notice]:
    notices = []
    for document in (each for each in documents if each.file == TYPED or is_job_description(each)):
        citations = [
            cite(document, position)
            for position, block in enumerate(document.blocks)
            if pattern("condition").search(plain(block.text)) and not _describes_someone(block)
            if document.file != TYPED or block.locator.startswith("constraint")
        ]
        if citations:
            source = tr(lang, "safeguards.typed" if document.file == TYPED else "safeguards.file", file=document.file)
            text = tr(lang, "safeguards.protected_condition", source=source)
            notices.append(Notice(kind="protected", text=text, citations=citations))
    return notices


def without_protected_gates(case: CaseFile) -> CaseFile:
    """A gate on a masked detail could never be shown to be met, so it becomes a matter for whoever signs."""
    requirements = [
        each.model_copy(update={"force": "administrative"}) if each.force == "gate" and _is_protected(each) else each
        for each in case.requirements
    ]
    return case.model_copy(update={"requirements": requirements})


def _is_protected(requirement: Requirement) -> bool:
    """All of it: `本科学历，35岁以下` is still a gate on the degree."""
    if requirement.source == "person":
        return False
    if any(limit.quantity.unit == "岁" for limit in requirement.limits) or is_label(requirement.name, "trait_label"):
        return True
    clauses = [clause for clause in re.split(r"[,;。]|\band\b(?! \d)|且", plain(requirement.name)) if clause.strip()]
    return bool(clauses) and all(pattern("condition").search(clause) for clause in clauses)


def _masked_blocks(document: Document) -> list[Block]:
    conditions = set(_conditions(document.blocks)) if is_job_description(document) else set()
    rows: dict[int | None, list[list[str]]] = defaultdict(list)
    for block in document.blocks:
        rows[block.table] += [block.cells] if block.cells is not None else []
    tables = {table: _Table(cells) for table, cells in rows.items() if cells}
    blocks: list[Block] = []
    for position, block in enumerate(document.blocks):
        if position in conditions:
            cells = block.cells and [masked(cell, conditions=True) for cell in block.cells]
            changes: dict[str, object] = {"text": masked(block.text, conditions=True), "cells": cells}
        elif block.cells is not None:
            changes = tables[block.table].masked_row(block, block.cells)
        elif position and _is_value_of(document.blocks[position - 1], block):
            changes = {"text": MARK}
        else:
            changes = {"text": mask_text(block.text)}
        if block.sheet:
            changes["locator"] = mask_text(block.sheet) + block.locator.removeprefix(block.sheet)
        blocks.append(block.model_copy(update=changes))
    return blocks


def _is_value_of(previous: Block, block: Block) -> bool:
    """A template's text boxes put a label and its value on lines of their own."""
    return (
        block.kind == "paragraph"
        and len(block.text) <= _LONGEST_HEADING
        and is_label(previous.text, "trait_label")
        and not is_any_label(re.split("[:：]", block.text)[0])
    )


def _conditions(blocks: list[Block]) -> Iterator[int]:
    """The blocks under a heading such as 任职要求, up to the next heading or the first person."""
    inside = False
    for position, block in enumerate(blocks):
        if _describes_someone(block):
            inside = False
        elif pattern("requirements_heading").search(plain(block.text[:_LONGEST_HEADING])):
            inside = True
        elif block.kind == "heading":
            inside = False
        if inside:
            yield position


def _describes_someone(block: Block) -> bool:
    text = plain(block.text)
    opening = _INTRODUCTION.search(text[:_LONGEST_HEADING])
    names = [*(block.cells or []), opening[1] if opening else text]
    return bool(_ABOUT_PEOPLE.search(" ".join([text[:_LONGEST_HEADING], *(block.header or [])]))) or (
        any(map(is_name, names)) and masked(block.text) != masked(block.text, conditions=True)
    )


class _Table:
    """A detail's label may head its column, stand to its left as in a form, or head a row of several people."""

    def __init__(self, rows: list[list[str]]) -> None:
        first_row = rows[0]
        is_list = len(rows) > 1 and len(first_row) > 2 and not any(any(map(is_any_label, row)) for row in rows[1:6])
        self._heads = first_row if is_list and not is_label(first_row[0]) and not _has_value(first_row) else None
        self._people_across = sum(map(_is_person, first_row[1:])) >= max(2, len(first_row) - 2)
        self._columns: set[int] = set()
        self._headers: dict[tuple[str, ...], tuple[list[str], set[int]]] = {}

    def masked_row(self, block: Block, cells: list[str]) -> dict[str, object]:
        header, columns = self._header(block.header) if block.header else (None, set())
        if cells == self._heads or _is_heading_row(cells):
            self._columns, private = _labelled(cells), set()
        elif any(is_label(cell, "kin") for cell in cells):
            private = set(range(len(cells)))
        elif _labelled(cells) or (self._columns and is_any_label(cells[0])):
            self._columns, private = set(), self._beside_labels(cells)
        else:
            private = self._columns | columns
        new = _masked_cells(cells, private)
        exact = {at: value for at, value in (block.exact or {}).items() if new[at] == cells[at]}
        text = block.text if new == cells else " | ".join(new)
        return {"text": text, "cells": new, "header": header, "exact": exact or None}

    def _header(self, header: list[str]) -> tuple[list[str], set[int]]:
        """The first row of a form can be taken for a header, and then holds details itself."""
        key = tuple(header)
        if key not in self._headers:
            leaves = [cell if is_any_label(cell) else cell.rpartition(" ")[2] for cell in header]
            heads = header == self._heads or _is_heading_row(leaves)
            private = set() if heads else self._beside_labels(header)
            self._headers[key] = _masked_cells(header, private), _labelled(leaves) if heads else set()
        return self._headers[key]

    def _beside_labels(self, cells: list[str]) -> set[int]:
        labels = _labelled(cells)
        if self._people_across and 0 in labels:
            return set(range(1, len(cells)))
        filled = [at for at, cell in enumerate(cells) if cell]
        values = set()
        for label, value, then in zip(filled, filled[1:], [*filled[2:], None], strict=False):
            # Past an empty cell stands either a merged value, or the next label after a field left blank.
            is_value = value == label + 1 or then is None or is_any_label(cells[then])
            if label in labels and is_value and not is_any_label(cells[value]):
                values.add(value)
        return values


def _is_person(cell: str) -> bool:
    return is_name(cell) or bool(re.fullmatch(r"(?i:候选人|candidate|applicant) ?\w{1,2}", cell))


def _labelled(cells: list[str]) -> set[int]:
    return {at for at, cell in enumerate(cells) if is_label(cell)}


def _has_value(cells: list[str]) -> bool:
    named = any(is_label(label, "name_label") and is_name(value) for label, value in pairwise(cells))
    return named or any(masked(cell) != cell or re.fullmatch(r"\W?\d[\d\W年月日]*\w{0,2}", cell) for cell in cells)


def _is_heading_row(cells: list[str]) -> bool:
    """In a form, labels and values take turns."""
    filled = [cell for cell in cells if cell]
    labels = _labelled(filled)
    blank = any(is_label(label) and not value for label, value in pairwise(cells)) and len(filled) * 3 < len(cells) * 2
    if not labels or blank or _has_value(filled):
        return False
    known = [is_any_label(cell) for cell in filled]
    beside_label = any(at + 1 == len(filled) or known[at + 1] or (at and known[at - 1]) for at in labels)
    return beside_label and len(filled) > 1


def _masked_cells(cells: list[str], private: set[int]) -> list[str]:
    return [
        MARK if at in private and cell and not pattern("bound_value").search(plain(cell)) else mask_text(cell)
        for at, cell in enumerate(cells)
    ]
