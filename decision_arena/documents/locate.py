"""Finds a quote in the source. Spaces, line breaks and look-alike characters may differ; nothing else may."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

from decision_arena.domain.document import Block, Citation, Document, cite
from decision_arena.domain.text import fold, fold_with_offsets

_EDGE_MARKS = ".,;:!?\"'"
_NEGATED = re.compile(
    r"(?:[不未无非没勿][得能可予会再曾有法应须需]?|禁止|严禁|拒绝"
    r"|(?:\b(?:not|no|never|without|cannot|non)|n['’]t)(?: (?:yet|be|been|to|an?|currently))*[ -])$",
    re.IGNORECASE,
)
_NUMBER_BEFORE = re.compile(r"(?:\d[.,]?|[零一二两三四五六七八九十百千万亿壹贰叁肆伍陆柒捌玖拾佰仟])$")
_NUMBER_AFTER = re.compile(r"[.,]?\d|\s?[万亿]|[十百千拾佰仟]")
_NUMERAL = re.compile(r"[\d零一二两三四五六七八九十百千万亿壹贰叁肆伍陆柒捌玖拾佰仟]")


class _Text:
    """One document's blocks in a row, so that a quote may run over a page break."""

    def __init__(self, document: Document) -> None:
        self.document = document
        # Running headers go last, or they would split the sentences that cross a page.
        self.order = sorted(range(len(document.blocks)), key=lambda at: document.blocks[at].kind == "margin")
        texts = [document.blocks[at].text for at in self.order]
        self.raw = "\n".join(texts)
        self.starts = [0, *accumulate(len(text) + 1 for text in texts)]
        # A row that ends in 无 or a digit does not change the next row. Only a sentence that crosses a page runs on.
        blocks = pairwise(document.blocks[at] for at in self.order)
        breaks = (start for start, pair in zip(self.starts[1:], blocks, strict=False) if not _runs_on(*pair))
        self.bounds = [0, *breaks, self.starts[-1]]
        self.folded, self.offsets = fold_with_offsets(self.raw)

    def occurrences(self, wanted: str) -> Iterator[Citation]:
        found = self.folded.find(wanted)
        while found >= 0:
            start, end = self.offsets[found], self.offsets[found + len(wanted) - 1] + 1
            if self._keeps_meaning(start, end):
                yield cite(self.document, self.order[bisect_right(self.starts, start) - 1], self.raw[start:end])
            found = self.folded.find(wanted, found + 1)

    def _keeps_meaning(self, start: int, end: int) -> bool:
        """`98万` is not a quote of `198万`, nor `接受联合体` of `不接受联合体`, nor `Type I` of `Type II`."""
        opens, closes = self.bounds[bisect_right(self.bounds, start) - 1], self.bounds[bisect_left(self.bounds, end)]
        before, after = self.raw[max(start - 24, opens) : start], self.raw[end : min(end + 2, closes)]
        first, last = self.raw[start], self.raw[end - 1]
        cuts_number = (_NUMERAL.match(first) and _NUMBER_BEFORE.search(before)) or (
            _NUMERAL.match(last) and _NUMBER_AFTER.match(after)
        )
        cuts_word = any(re.fullmatch("[A-Za-z]{2}", pair) for pair in (before[-1:] + first, last + after[:1]))
        return not (cuts_number or cuts_word or _NEGATED.search(before))


def _runs_on(first: Block, second: Block) -> bool:
    return first.kind == second.kind == "paragraph" and first.page != second.page


class Sources:
    """The documents of a run, ready to be quoted from."""

    def __init__(self, documents: Sequence[Document]) -> None:
        self.documents = {document.file: document for document in documents}
        self._texts: dict[str, _Text] = {}

    def occurrences(self, quote: str, file: str) -> list[Citation]:
        wanted = fold(quote).strip(_EDGE_MARKS)
        if not wanted or file not in self.documents:
            return []
        if file not in self._texts:
            self._texts[file] = _Text(self.documents[file])
        return list(self._texts[file].occurrences(wanted))

    def locate(self, quote: str, file: str, near: int | None = None) -> Citation | None:
        """The quote's place in the file: the one closest to block `near`, where it stands more than once."""
        places = self.occurrences(quote, file)
        return min(places, key=lambda place: abs((place.block or 0) - (near or 0)), default=None)
