"""A quote with the text around it and, from a PDF, a picture of its place on the page."""

from base64 import b64encode
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from decision_arena.documents.pictures import passage_picture
from decision_arena.domain.document import Citation, Document
from decision_arena.domain.text import fold, fold_with_offsets
from decision_arena.reports.view import RunView

MOST_PICTURES = 150
"""Keeps the file small enough to send by mail. The first page's citations come first."""
_CONTEXT = 300


@dataclass(frozen=True)
class Passage:
    before: str
    quote: str
    after: str
    columns: str = ""
    """The table's header, for a row."""
    picture: str = ""
    """A PNG in Base64."""


def passages(view: RunView, citations: Iterable[Citation], inputs: Mapping[str, Path]) -> dict[Citation, Passage]:
    documents = {document.file: document for document in [view.brief.as_document(), *view.record.documents]}
    pictured = set(filter(view.may_be_pictured, inputs))
    found, tried = {}, 0
    for citation in citations:
        picture = None
        if citation.file in pictured and citation.page and not citation.ocr and tried < MOST_PICTURES:
            picture, tried = passage_picture(inputs[citation.file], citation.page, citation.quote), tried + 1
        # Unless it was masked, the text around a quote from a CV could give a protected detail away.
        document = None if view.about_people and not view.record.anonymised else documents.get(citation.file)
        found[citation] = Passage(*_in_context(citation, document), b64encode(picture or b"").decode())
    return found


def _in_context(citation: Citation, document: Document | None) -> tuple[str, str, str, str]:
    at = citation.block
    if document is None or at is None or not 0 <= at < len(document.blocks):
        return "", citation.quote, "", ""
    block = document.blocks[at]
    following = document.blocks[at + 1 : at + citation.quote.count("\n") + 4]
    rest = [each.text for each in following if each.kind != "margin"][: citation.quote.count("\n") + 1]
    text = "\n".join([block.text, *rest])
    start = text.find(citation.quote)
    end = start + len(citation.quote)
    if start < 0:
        (folded, offsets), wanted = fold_with_offsets(text), fold(citation.quote)
        if not wanted or wanted not in folded:
            return "", citation.quote, "", ""
        first = folded.index(wanted)
        start, end = offsets[first], offsets[first + len(wanted) - 1] + 1
    previous = document.blocks[at - 1] if at and not block.header else None
    before = (f"{previous.text}\n" if previous and previous.kind != "margin" else "") + text[:start]
    after = text[end:]
    return (
        before if len(before) <= _CONTEXT else "…" + before[-_CONTEXT:],
        text[start:end],
        after if len(after) <= _CONTEXT else after[:_CONTEXT] + "…",
        " | ".join(block.header or []),
    )
