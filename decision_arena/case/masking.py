"""Takes sex, age, family status, ethnicity, origin, identity numbers and contact details out of hiring documents."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from decision_arena.case.hiring.details import MARK, is_any_label, is_label, masked, pattern
from decision_arena.case.hiring.plain import plain
from decision_arena.case.names import is_job_description, is_name
from decision_arena.domain.case import Notice
from decision_arena.domain.document import Block, Document, cite
from decision_arena.wording import Lang, Words, tr

_LONGEST_HEADING = 40
_ABOUT_PEOPLE = re.compile(
    r"姓\s*名|简历|(?:候选|应聘|报名)人员?(?:情况|名单|简介|信息|[A-Z一二三甲乙丙\d:])|(?i:\bname\b|shortlist)"
)
_INTRODUCTION = re.compile(r"([^\W\d_][\w ]{1,30}?) ?[,:(]")


def mask_text(text: str) -> str:
    return "\n".join(map(masked, text.split("\n")))


def mask(documents: Sequence[Document]) -> list[Document]:
    """Every block keeps its position. What the job asks for stays, even where it concerns such a detail."""
    return [
        document.model_copy(
            update={
                "blocks": _masked_blocks(document),
                "author": "",
                "warnings": [Words(mask_text(warning.zh), mask_text(warning.en)) for warning in document.warnings],
            }
        )
        for document in documents
    ]


def protected_condition_notices(documents: Sequence[Document], lang: Lang) -> list[Notice]:
    notices = []
    for document in filter(is_job_description, documents):
        for position, block in enumerate(document.blocks):
            if not _describes_someone(block) and pattern("condition").search(plain(block.text)):
                text = tr(lang, "safeguards.protected_condition", file=document.file)
                notices.append(Notice(kind="protected", text=text, citations=[cite(document, position)]))
    merged = groupby(notices, key=lambda notice: notice.text)
    return [Notice(kind="protected", text=text, citations=[n.citations[0] for n in same]) for text, same in merged]


def _masked_blocks(document: Document) -> list[Block]:
    conditions = set(_conditions(document.blocks)) if is_job_description(document) else set()
    tables: dict[int | None, _Table] = {}
    blocks: list[Block] = []
    for position, block in enumerate(document.blocks):
        if position in conditions:
            cells = block.cells and [masked(cell, conditions=True) for cell in block.cells]
            changes: dict[str, object] = {"text": masked(block.text, conditions=True), "cells": cells}
        elif block.cells is not None:
            if block.table not in tables:
                tables[block.table] = _Table(block.cells)
            changes = tables[block.table].masked_row(block, block.cells)
        elif position and _is_value_of(document.blocks[position - 1], block):
            changes = {"text": MARK}
        else:
            changes = {"text": mask_text(block.text)}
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

    def __init__(self, first_row: list[str]) -> None:
        self._people_across = sum(map(_is_person, first_row[1:])) >= max(2, len(first_row) - 2)
        self._columns: set[int] = set()
        self._headers: dict[tuple[str, ...], tuple[list[str], set[int]]] = {}

    def masked_row(self, block: Block, cells: list[str]) -> dict[str, object]:
        header, columns = self._header(block.header) if block.header else (None, set())
        if _is_heading_row(cells):
            self._columns, private = _labelled(cells), set()
        elif any(is_label(cell, "kin") for cell in cells):
            private = set(range(len(cells)))
        elif beside := self._beside_labels(cells):
            self._columns, private = set(), beside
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
            heads = _is_heading_row(leaves)
            private = set() if heads else self._beside_labels(header)
            self._headers[key] = _masked_cells(header, private), _labelled(leaves) if heads else set()
        return self._headers[key]

    def _beside_labels(self, cells: list[str]) -> set[int]:
        labels = _labelled(cells)
        if self._people_across and 0 in labels:
            return set(range(1, len(cells)))
        values = (next((n for n in range(at + 1, len(cells)) if cells[n]), None) for at in labels)
        return {at for at in values if at is not None and not is_any_label(cells[at])}


def _is_person(cell: str) -> bool:
    return is_name(cell) or bool(re.fullmatch(r"(?i:候选人|candidate|applicant) ?\w{1,2}", cell))


def _labelled(cells: list[str]) -> set[int]:
    return {at for at, cell in enumerate(cells) if is_label(cell)}


def _is_heading_row(cells: list[str]) -> bool:
    """In a form, labels and values take turns."""
    filled = [cell for cell in cells if cell]
    labels = _labelled(filled)
    if not labels or any(masked(cell) != cell or re.match(r"\d", cell) for cell in filled):
        return False
    known = [is_any_label(cell) for cell in filled]
    beside_label = any(at + 1 == len(filled) or known[at + 1] or (at and known[at - 1]) for at in labels)
    return beside_label and len(filled) > 1


def _masked_cells(cells: list[str], private: set[int]) -> list[str]:
    return [
        MARK if at in private and cell and not pattern("bound_value").search(plain(cell)) else mask_text(cell)
        for at, cell in enumerate(cells)
    ]
