"""Candidates are assessed under labels. This hides their names before a review, and restores them for its reports."""

import re
from collections.abc import Callable, Sequence
from functools import cache, cached_property
from hashlib import sha256
from pathlib import PurePosixPath
from typing import Any

from decision_arena.case.hiring.details import MARK
from decision_arena.case.hiring.labels import STEMS, labelled
from decision_arena.case.hiring.matcher import Context, Matcher
from decision_arena.case.hiring.plain import plain
from decision_arena.case.hiring.rewriting import Rewritten, original_quote
from decision_arena.case.hiring.roster import find_people
from decision_arena.case.names import pattern
from decision_arena.domain.base import Data
from decision_arena.domain.case import Option
from decision_arena.domain.document import Block, Document
from decision_arena.wording import Lang, Words

# Models write `候选人 A`, `candidate B` and `候选人A、B` as readily as the label itself.
_LABEL = re.compile(r"(候选人|相关人|(?<![A-Za-z])(?:[Cc]andidate|Person))(s?)[ ‑-]?([A-Z]{1,4})(?![A-Za-z])")
_MORE = re.compile(r"([、和与及或]|,? (?:and|or) |, )([A-Z]{1,4})(?![A-Za-z\d+#证级类轮端-]|语言)")


class Person(Data):
    label: str
    name: str
    """As readers see it. For a CV with no name on it, and beside a namesake, it has the file's name in it."""
    aliases: list[str] = []
    """The spellings to look for."""
    files: list[str] = []
    candidate: bool = True

    def hidden_files(self) -> list[str]:
        """Only the kind of document is kept: a file's name may spell a name in any way, and give sex and age."""
        names = []
        for number, file in enumerate(self.files, 1):
            path = PurePosixPath(plain(file))
            kind = pattern("cv_title").search(path.stem) or pattern("about_one").search(path.stem)
            parts = [self.label, kind[0] if kind else "", str(number) if len(self.files) > 1 else ""]
            names.append("_".join(filter(None, parts)) + path.suffix.lower())
        return names


class Identities(Data):
    people: list[Person] = []

    def options(self) -> list[Option]:
        candidates = [person for person in self.people if person.candidate]
        return [Option(id=f"opt{n}", name=p.label, files=p.hidden_files()) for n, p in enumerate(candidates, 1)]

    def hide_documents(self, documents: Sequence[Document]) -> list[Document]:
        return list(map(_Cover(self.people).document, documents)) if self.people else list(documents)

    def hide(self, value: Any) -> Any:
        cover = _Cover(self.people)
        return _walk(value, cache(cover.text), cover.citation) if self.people else value

    def restore(self, value: Any, documents: Sequence[Document]) -> Any:
        """`documents` are the ones that were hidden, so that each quote gets back its source's own spelling."""
        restorer = _Restorer(self.people, documents)
        return _walk(value, cache(restorer.text), restorer.citation) if self.people else value


def find_identities(
    documents: Sequence[Document], lang: Lang, extra_names: Sequence[str] = (), typed: str = ""
) -> Identities:
    """`documents` and `typed`, the user's own words, are already masked."""
    entries = labelled(find_people(documents, extra_names, typed), documents, lang, typed)
    bearers: dict[str, int] = {}
    for _, entry in entries:
        for name in entry.spellings[:1]:
            bearers[name] = bearers.get(name, 0) + 1
    people = []
    for label, entry in entries:
        files = [document.file for document in entry.documents]
        name = entry.spellings[0] if entry.spellings else files[0]
        name = f"{name} ({files[0]})" if bearers.get(name, 0) > 1 and files else name
        people.append(Person(label=label, name=name, aliases=entry.spellings, files=files, candidate=entry.candidate))
    return Identities(people=people)


def _walk(value: Any, text: Callable[[str], str], citation: Callable[[dict[str, Any]], dict[str, Any]]) -> Any:
    if isinstance(value, str):
        return text(value)
    if isinstance(value, list | tuple):
        return [_walk(item, text, citation) for item in value]
    if not isinstance(value, dict):
        return value
    walked = {_walk(key, text, citation): _walk(item, text, citation) for key, item in value.items()}
    cites = isinstance(value.get("quote"), str) and isinstance(value.get("file"), str)
    return walked | citation(value) if cites else walked


class _Cover:
    def __init__(self, people: list[Person]) -> None:
        self._people = people
        self._owners = {file: at for at, person in enumerate(people) for file in person.files}
        self._whole = {f: hidden for p in people for f, hidden in zip(p.files, p.hidden_files(), strict=True)}
        self._files = dict(self._whole)
        self._whole |= {person.name: person.label for person in people}

    @cached_property
    def _matcher(self) -> Matcher:
        return Matcher([person.aliases for person in self._people])

    @cached_property
    def _literals(self) -> re.Pattern[str]:
        odd = [literal for literal in self._whole if "." in literal]
        return re.compile("|".join(map(re.escape, sorted(odd, key=len, reverse=True))) or "(?!)")

    def rewrite(self, text: str, context: Context) -> Rewritten:
        changes = []
        for found in self._matcher.find(text, context):
            label = MARK if found.person is None else self._people[found.person].label
            glued = re.match("[A-Za-z0-9]", text[found.end : found.end + 1])
            changes.append((found.start, found.end, label + " " * bool(glued)))
        return Rewritten(text, changes)

    def text(self, text: str) -> str:
        if text in self._whole:
            return self._whole[text]
        if re.search(r"\.[A-Za-z]{2}", text):
            text = self._literals.sub(lambda found: self._whole[found[0]], text)
        return self.rewrite(text, Context()).text

    def file(self, file: str) -> str:
        return self._files.get(file) or self.rewrite(file, Context()).text

    def citation(self, citation: dict[str, Any]) -> dict[str, Any]:
        quote = self.rewrite(citation["quote"], Context(self._owners.get(citation["file"])))
        return {"file": self.file(citation["file"]), "quote": quote.text}

    def lines(self, document: Document) -> list[list[Rewritten]]:
        """For each block, its cells or else its text."""
        context = Context(self._owners.get(document.file))
        return [[self.rewrite(part, context) for part in _parts(block)] for block in document.blocks]

    def document(self, document: Document) -> Document:
        owner = self._owners.get(document.file)
        seen: dict[str, str] = {}

        def hidden(text: str) -> str:
            if text not in seen:
                seen[text] = self.rewrite(text, Context(owner)).text
            return seen[text]

        blocks = []
        for block, parts in zip(document.blocks, self.lines(document), strict=True):
            texts = [part.text for part in parts]
            cells = block.cells and (texts if _parts(block) is block.cells else list(map(hidden, block.cells)))
            changes = {"text": " | ".join(texts), "cells": cells, "locator": hidden(block.locator)}
            blocks.append(block.model_copy(update=changes | {"header": block.header and [*map(hidden, block.header)]}))
        digest = sha256("\n".join(block.text for block in blocks).encode(errors="replace")).hexdigest()
        warnings = [Words(self.text(warning.zh), self.text(warning.en)) for warning in document.warnings]
        return document.model_copy(
            update={
                "file": self.file(document.file),
                "sha256": digest,
                "blocks": blocks,
                "warnings": warnings,
                "author": "",
            }
        )


def _parts(block: Block) -> list[str]:
    return block.cells if block.cells and " | ".join(block.cells) == block.text else [block.text]


class _Restorer:
    def __init__(self, people: list[Person], documents: Sequence[Document]) -> None:
        self._cover = _Cover(people)
        self._people = {person.label: person for person in people}
        self._given = documents
        self._lines: dict[str, list[Rewritten]] = {}

    @cached_property
    def _documents(self) -> dict[str, Document]:
        return {self._cover.file(document.file): document for document in self._given}

    @cached_property
    def _shared(self) -> dict[str, str]:
        own = {file for person in self._people.values() for file in person.files}
        return {hidden: d.file for hidden, d in self._documents.items() if hidden != d.file and d.file not in own}

    def text(self, text: str) -> str:
        if text in self._shared:
            return self._shared[text]
        pieces, done = [], 0
        for found in _LABEL.finditer(text):
            stem = next(stem for stem in STEMS.values() if stem.lower().startswith(found[1].lower()))
            person = self._people.get(stem + found[3])
            if person is None or found.start() < done or (found[2] and not _MORE.match(text, found.end())):
                continue
            files = zip(person.hidden_files(), person.files, strict=True)
            hidden, shown = next((f for f in files if text.startswith(f[0], found.start())), (found[0], person.name))
            pieces += [text[done : found.start()], shown]
            done = found.start() + len(hidden)
            while (found[2] or not stem.isascii()) and (more := _MORE.match(text, done)):
                if stem + more[2] not in self._people:
                    break
                pieces += [more[1], self._people[stem + more[2]].name]
                done = more.end()
        return "".join(pieces) + text[done:]

    def citation(self, citation: dict[str, Any]) -> dict[str, Any]:
        document, position = self._documents.get(citation["file"]), citation.get("block")
        if document is None or not isinstance(position, int) or not 0 <= position < len(document.blocks):
            return {}
        if document.file not in self._lines:
            self._lines[document.file] = [Rewritten.joined(parts, " | ") for parts in self._cover.lines(document)]
        quote = original_quote(citation["quote"], document.blocks, self._lines[document.file], position)
        place = {"file": document.file, "locator": document.blocks[position].locator}
        return place if quote is None else place | {"quote": quote}
