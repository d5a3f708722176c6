"""The documents as a model sees them: a line per block, each with an address such as `d2.15` to quote by."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from hashlib import sha256
from typing import NamedTuple

from decision_arena.documents.locate import Sources
from decision_arena.domain.document import Citation, Document
from decision_arena.domain.text import estimate_tokens, one_line
from decision_arena.formats.replies import Quote

Place = tuple[str, int]
"""A file, and a block's position in it."""

_LINE_LENGTH = 1500
_LINE_OVERLAP = 150


class Line(NamedTuple):
    place: Place
    text: str
    tokens: int


@dataclass(frozen=True)
class Excerpt:
    text: str
    files: list[str]
    places: frozenset[Place]


class Located(NamedTuple):
    citations: list[Citation]
    lost: list[str]
    """The quotes that are not in the source."""


class Dossier:
    def __init__(self, documents: Sequence[Document]) -> None:
        self.documents = list(documents)
        self.sources = Sources(documents)
        self.labels = {document.file: f"d{number}" for number, document in enumerate(documents)}
        self.files = {label: file for file, label in self.labels.items()}
        self.lines = [line for document in documents for line in self._lines(document)]

    @property
    def seed(self) -> int:
        return int(sha256("".join(map(content_hash, self.documents)).encode()).hexdigest()[:7], 16)

    def address(self, citation: Citation) -> str:
        return f"{self.labels[citation.file]}.{citation.block or 0}"

    def place(self, address: str) -> Place | None:
        found = re.search(r"(d\d{1,6})\.(\d{1,9})", address.casefold())
        if found is None or found[1] not in self.files:
            return None
        file, position = self.files[found[1]], int(found[2])
        return (file, position) if position < len(self.sources.documents[file].blocks) else None

    def quote(self, citation: Citation) -> Quote:
        return Quote(at=self.address(citation), text=citation.quote)

    def locate(self, quotes: Iterable[Quote]) -> Located:
        """In the file that the address names or, failing that, in the only file that has the words."""
        located = Located([], [])
        for quote in quotes:
            place = self.place(quote.at)
            citation = self.sources.locate(quote.text, *place) if place else None
            if citation is None:
                elsewhere = [found for file in self.labels if (found := self.sources.locate(quote.text, file))]
                citation = elsewhere[0] if len(elsewhere) == 1 else None
            if citation is None:
                located.lost.append(quote.text)
            elif citation not in located.citations:
                located.citations.append(citation)
        return located

    def select(self, wanted: Callable[[Place], bool]) -> list[Line]:
        return [line for line in self.lines if wanted(line.place)]

    def pieces(self, lines: Sequence[Line], room: int) -> list[Excerpt]:
        """Every line, in order, in excerpts of at most `room` tokens."""
        groups: list[list[Line]] = [[]]
        used = 0
        for line in lines:
            if used + line.tokens > room and groups[-1]:
                groups.append([])
                used = 0
            groups[-1].append(line)
            used += line.tokens
        return [self.excerpt(group) for group in groups]

    def best(self, ranked: Iterable[Place], room: int) -> Excerpt:
        """Everything if it fits, and otherwise as many of the places as do, taken in the order given."""
        if sum(line.tokens for line in self.lines) <= room:
            return self.excerpt(self.lines)
        cost: dict[Place, int] = {}
        for line in self.lines:
            cost[line.place] = cost.get(line.place, 0) + line.tokens
        chosen: set[Place] = set()
        for place in ranked:
            if place in cost and place not in chosen and cost[place] <= room:
                chosen.add(place)
                room -= cost[place]
        return self.excerpt(self.select(chosen.__contains__))

    def excerpt(self, lines: Sequence[Line]) -> Excerpt:
        out: list[str] = []
        files: list[str] = []
        header: list[str] | None = None
        sheet = ""
        for line in lines:
            file, position = line.place
            block = self.sources.documents[file].blocks[position]
            if file not in files:
                files.append(file)
                out.append(f"\n## {self.labels[file]} {one_line(file)}")
                sheet = ""
            # With a sheet for each bidder, only its name says whose rows these are.
            if block.sheet and block.sheet != sheet:
                out.append(f"(sheet: {one_line(block.sheet)})")
            sheet = block.sheet
            if block.header and block.header != header:
                out.append(f"(columns: {one_line(' | '.join(block.header))})")
            header = block.header
            out.append(line.text)
        return Excerpt("\n".join(out).strip(), files, frozenset(line.place for line in lines))

    def _lines(self, document: Document) -> Iterable[Line]:
        """A running header is given once, and a very long block as several lines under one address."""
        margins: set[str] = set()
        header: list[str] | None = None
        sheet = ""
        for position, block in enumerate(document.blocks):
            text = one_line(block.text)
            if block.kind == "margin" and (unnumbered := re.sub(r"\d+", "", text)) in margins:
                continue
            if block.kind == "margin":
                margins.add(unnumbered)
            heading = estimate_tokens(" | ".join(block.header)) if block.header and block.header != header else 0
            heading += estimate_tokens(f"(sheet: {block.sheet})") if block.sheet != sheet else 0
            header, sheet = block.header, block.sheet
            for start in range(0, len(text), _LINE_LENGTH):
                part = text[max(start - _LINE_OVERLAP, 0) : start + _LINE_LENGTH]
                line = f"[{self.labels[document.file]}.{position}] {part}"
                yield Line((document.file, position), line, estimate_tokens(line) + heading)


def content_hash(document: Document) -> str:
    """Neither a file's name nor its place in a folder may change a result."""
    return sha256("\n".join(block.text for block in document.blocks).encode()).hexdigest()


def places_of(citations: Iterable[Citation]) -> list[Place]:
    return [(citation.file, citation.block or 0) for citation in citations]
