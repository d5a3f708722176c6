"""What a reader collects from one file."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import Literal

from decision_arena.documents.prose import clean
from decision_arena.domain.document import Block, Document
from decision_arena.wording import Words, words

Kind = Literal["paragraph", "heading", "row", "margin"]

PLACES_NAMED = 500
EXCERPT = 60


@dataclass
class Content:
    blocks: list[Block] = field(default_factory=list)
    warnings: list[Words] = field(default_factory=list)
    pages: int | None = None
    author: str = ""
    partial: bool = False
    tables: int = 0
    _flags: dict[str, dict[str, str]] = field(default_factory=lambda: defaultdict(dict))

    def add(
        self, locator: str, text: str, kind: Kind = "paragraph", *, page: int | None = None, ocr: bool = False
    ) -> None:
        if text := clean(text):
            self.blocks.append(Block(locator=locator, text=text, kind=kind, page=page, ocr=ocr))

    def warn(self, key: str, **values: object) -> None:
        if (warning := words(key, **values)) not in self.warnings:
            self.warnings.append(warning)

    def flag(self, key: str, place: str, text: str = "") -> None:
        """All the places flagged under one key share one warning, which may quote the start of their text."""
        places = self._flags[key]
        places[place] = (places.get(place, "") + text)[: 2 * EXCERPT]

    def hide(self, place: str, text: str) -> None:
        if text.strip():
            self.flag("read.hidden_text", place, text)

    def lose(self, key: str, place: str) -> None:
        """Something that a person would see here could not be read."""
        self.partial = True
        self.flag(key, place)

    def document(self, file: str, sha256: str) -> Document:
        flagged = [words(key, places=_named(list(at)), text=_excerpt(at)) for key, at in self._flags.items()]
        return Document(
            file=file,
            sha256=sha256,
            blocks=self.blocks,
            warnings=self.warnings + flagged,
            pages=self.pages,
            author=clean(self.author),
            partial=self.partial,
        )


def _named(places: list[str]) -> str:
    more = f" … (+{len(places) - PLACES_NAMED})" if len(places) > PLACES_NAMED else ""
    return clean(", ".join(places[:PLACES_NAMED])) + more


def _excerpt(places: dict[str, str]) -> str:
    text = clean(" ".join(list(places.values())[:EXCERPT]))
    return text if len(text) <= EXCERPT else text[:EXCERPT] + "…"
