"""Whose material a passage is. A rival's bid, row or column says nothing about an option, and nor does the tender."""

from collections.abc import Iterator
from typing import NamedTuple

from decision_arena.case.unit_hints import unit_hint
from decision_arena.documents.locate import Sources
from decision_arena.domain.brief import TYPED
from decision_arena.domain.case import CaseFile
from decision_arena.domain.document import Block, Citation, Document
from decision_arena.domain.text import fold

_LABEL_LENGTH = 40


class Passage(NamedTuple):
    text: str
    unit_hint: str


def passages(sources: Sources, citation: Citation, skip: frozenset[int] = frozenset()) -> Iterator[Passage]:
    """A quote cell by cell, each with the unit that its heading gives, leaving out the cells in `skip`."""
    document, position = sources.documents[citation.file], citation.block or 0
    block = document.blocks[position]
    start = block.text.find(citation.quote)
    if not block.cells or start < 0:
        if not skip:
            yield Passage(citation.quote, unit_hint(document, position))
        return
    end, offset = start + len(citation.quote), 0
    for column, cell in enumerate(block.cells):
        offset = max(block.text.find(cell, offset), offset)
        quoted = block.text[max(offset, start) : min(offset + len(cell), end)]
        offset += len(cell)
        if quoted and column not in skip:
            hint = unit_hint(document, position, column)
            yield Passage(quoted, hint)
            if quoted == cell and block.exact and column in block.exact:
                yield Passage(block.exact[column], hint)


class Attribution:
    def __init__(self, case: CaseFile, sources: Sources) -> None:
        self.sources = sources
        self._owners = {file: option.id for option in case.options for file in option.files}
        self._names = {o.id: [fold(name) for name in (o.name, *o.aliases) if len(fold(name)) > 1] for o in case.options}
        self._demands: dict[tuple[str, int | None], list[str]] = {}
        for requirement in case.requirements:
            for citation in (*requirement.citations, *requirement.replaces):
                self._demands.setdefault((citation.file, citation.block), []).append(fold(citation.quote))

    def named_in(self, text: str) -> set[str]:
        folded = fold(text)
        found = [(option, name) for option, names in self._names.items() for name in names if name in folded]
        # "Plan A" is not named by a passage that only says "Plan AB".
        return {
            option
            for option, name in found
            if folded.count(name) > sum(folded.count(longer) for o, longer in found if o != option and name in longer)
        }

    def is_rivals(self, option: str, citation: Citation) -> bool:
        if citation.file in self._owners:
            return self._owners[citation.file] != option
        document, position = self.sources.documents[citation.file], citation.block or 0
        block = document.blocks[position]
        if self._rival_columns(option, block):
            return False
        for text in (citation.quote, block.text, *self._heading_above(document, position)):
            if named := self.named_in(text):
                return option not in named
        return False

    def evidence(self, option: str, citation: Citation) -> list[Passage]:
        """The parts of a quote that can speak for this option."""
        if self.is_rivals(option, citation):
            return []
        block = self.sources.documents[citation.file].blocks[citation.block or 0]
        rivals = frozenset() if citation.file in self._owners else self._rival_columns(option, block)
        return list(passages(self.sources, citation, rivals))

    def restates_requirement(self, citation: Citation) -> bool:
        quote = fold(citation.quote)
        demands = self._demands.get((citation.file, citation.block), [])
        return any(quote in demand or demand in quote for demand in demands)

    def _heading_above(self, document: Document, position: int) -> Iterator[str]:
        """A short line that names an option heads what follows, whatever its style."""
        for block in reversed(document.blocks[:position]):
            is_label = block.kind == "paragraph" and len(block.text) <= _LABEL_LENGTH and self.named_in(block.text)
            if block.kind == "heading" or (is_label and not block.text.endswith(("。", "！", "？"))):
                yield block.text
                return

    def _rival_columns(self, option: str, block: Block) -> frozenset[int]:
        named = [self.named_in(heading) for heading in block.header or []]
        return frozenset(column for column, options in enumerate(named) if options and option not in options)


def with_own_files(case: CaseFile, sources: Sources) -> CaseFile:
    """A file that names one option and sets no rule is that option's, whatever a model said of it."""
    attribution = Attribution(case, sources)
    ruling = {c.file for item in (*case.requirements, case.award) if item for c in item.citations} | {TYPED}
    owners = {file: option.id for option in case.options for file in option.files}
    for file, document in sources.documents.items():
        named = attribution.named_in("\n".join([file, *(block.text for block in document.blocks)]))
        if len(named) == 1 and len(case.options) > 1 and file not in ruling:
            owners[file] = named.pop()
    options = [o.model_copy(update={"files": sorted(f for f in owners if owners[f] == o.id)}) for o in case.options]
    return case.model_copy(update={"options": options})
