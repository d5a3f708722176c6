"""Takes one option's material out of documents and recorded values, and leaves their shape as it was."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from decision_arena.core.events import Body
from decision_arena.domain.text import fold
from decision_arena.records.traces import Names, Wording, objects_in, sentences, strings_in

# Ids, fixed words, figures and dates: an option named "A" or "high" must not disturb them.
_NOT_PROSE = re.compile(
    "id|option|requirement|subject|measure|claim|answers|echoes|adoptable|formula|status|verdict|stance|stage|kind|"
    "source|force|basis|priority|direction|comparator|stopped|lang|unit|value|upto|total|points|weight|maximum|current|"
    "threshold|share|due|as_of|at|head|sha256|public_key|proof|host|type|choice_status|speaker"
)
_BRACKETS = dict(zip("）)]】》」”", "（([【《「“", strict=True))
_OWN_ITEMS = ("facts", "unknowns", "flips", "questions")


def without_sentences(text: str, names: Names, mark: str, quotes: Callable[[str], bool] = lambda _: False) -> str:
    """After a sentence that names the option, "she" is still the option until a rival is named or the line ends."""
    lines = []
    for line in text.split("\n"):
        goes: list[bool] = []
        about = False
        for sentence in sentences(line):
            about = names.own_in(sentence) or (about and not names.rival_in(sentence))
            goes += [about or quotes(sentence) or sentence.strip() == mark] * len(sentence)
        rest = _marked(line, goes, mark) if any(goes) else line
        # A name or a quote can run across what looked like the end of a sentence, as in "J. Doe".
        lines.append(mark if names.own_in(rest) or quotes(rest) else rest)
    return "\n".join(lines)


def _marked(line: str, goes: list[bool], mark: str) -> str:
    """One mark for each stretch of characters that goes. A bracket in it stays if its partner does."""
    needed = {at for pair in _bracket_pairs(line) if goes[pair[0]] != goes[pair[1]] for at in pair}
    parts = []
    for is_gone, stretch in groupby(range(len(line)), goes.__getitem__):
        places = list(stretch)
        text = line[places[0] : places[-1] + 1]
        if is_gone:
            brackets = "".join(line[at] for at in places if at in needed)
            closing = brackets.rstrip("".join(_BRACKETS.values()))
            space = " " * (text.endswith(" ") and places[-1] + 1 < len(line))
            text = mark + closing + space + brackets.removeprefix(closing)
        parts.append(text)
    return "".join(parts)


def _bracket_pairs(line: str) -> Iterator[tuple[int, int]]:
    opened: list[int] = []
    for at, character in enumerate(line):
        if character in _BRACKETS.values():
            opened.append(at)
        elif opened and line[opened[-1]] == _BRACKETS.get(character):
            yield opened.pop(), at


def redact_blocks(blocks: list[Body], names: Names, mark: str, cited: set[int]) -> list[Body]:
    """Every block keeps its place, since citations count them. `cited` are those cited for this option alone."""
    columns: dict[int | None, set[int]] = {}
    in_section = False
    redacted = []
    for position, block in enumerate(blocks):
        own, rival = names.own_in(block["text"]), names.rival_in(block["text"])
        in_section = not rival and (own if block["kind"] == "heading" else in_section)
        theirs = columns.setdefault(block["table"], set())
        theirs |= {at for at, cell in enumerate(block["header"] or []) if names.own_in(cell)}
        if block["cells"] and block["header"] is None and own and rival:
            theirs |= {at for at, cell in enumerate(block["cells"]) if names.own_in(cell)}
        alone = not rival and (own or in_section or (position in cited and not theirs))
        redacted.append(_redact_block(block, names, mark, None if alone else theirs))
    return redacted


def _redact_block(block: Body, names: Names, mark: str, columns: set[int] | None) -> Body:
    """With no `columns`, all of it goes."""
    changes: Body = {"locator": names.replaced(block["locator"], mark)}
    if block["cells"] is None:
        return block | changes | {"text": mark if columns is None else without_sentences(block["text"], names, mark)}
    cells = [
        mark if columns is None or at in columns else without_sentences(cell, names, mark)
        for at, cell in enumerate(block["cells"])
    ]
    if cells != block["cells"]:
        exact = {at: value for at, value in (block["exact"] or {}).items() if cells[int(at)] != mark}
        changes |= {"cells": cells, "text": " | ".join(cells), "exact": exact or None}
    return block | changes | {"header": block["header"] and [names.replaced(cell, mark) for cell in block["header"]]}


@dataclass(frozen=True)
class Redactor:
    option: Body
    stand_ins: dict[str, str]
    """What each of its whole names becomes."""
    mark: str
    names: Names
    files: set[str]
    """The option's own files, by their real and their labelled names."""
    claims: set[str]
    """The ids of the claims about it."""
    wording: Wording
    changed_blocks: dict[tuple[str, int], str]
    """What is left of each shared block that lost something, by file and position."""

    def concerns(self, value: Any) -> bool:
        """For a value of unknown shape, such as a model's raw reply."""
        texts = [*strings_in(value), *(key for each in objects_in(value) for key in each)]
        named = any(text == self.option["id"] or text in self.files or self.names.own_in(text) for text in texts)
        return named or any(self.wording.found_in(t) or self.wording.is_excerpt(t) for t in strings_in(value))

    def redact(self, value: Any, key: str = "") -> Any:
        if isinstance(value, dict):
            return {name: self.redact(item, name) for name, item in self._emptied(value).items()}
        if isinstance(value, list):
            kept = [self.redact(item, key) for item in value if not self._is_own(item, key)]
            marks_merged = (self.mark in strings_in(item) and key != "files" for item in kept)
            return [item for item, _ in groupby(kept)] if any(marks_merged) else kept
        return self._text(value, key) if isinstance(value, str) and not _NOT_PROSE.fullmatch(key) else value

    def _text(self, text: str, key: str) -> str:
        if key in ("name", "choice") and text in self.stand_ins:
            return self.stand_ins[text]
        if key in ("file", "files") and text in self.files:
            return self.mark
        if key in ("unlocated", "unchecked") and self.wording.is_excerpt(text):
            return self.mark
        if key in ("file", "files", "locator", "topic", "name", "choice", "aliases"):
            return self.names.replaced(text, self.mark)
        return without_sentences(text, self.names, self.mark, self.wording.found_in)

    def _is_own(self, item: Any, key: str) -> bool:
        if not isinstance(item, dict):
            return False
        if key in _OWN_ITEMS:
            return bool(item["option"] == self.option["id"] or (key == "flips" and self.names.own_in(item["text"])))
        return "quote" in item and item["file"] in self.files

    def _emptied(self, item: Body) -> Body:
        """An option, cell, standing or claim that is the option's keeps only its ids and its status."""
        if "quote" in item:
            left = self.changed_blocks.get((item["file"], item["block"]))
            return item | {"quote": self.mark} if left is not None and fold(item["quote"]) not in fold(left) else item
        if self.option["id"] in (item.get("id"), item.get("option")):
            blank: Body = {"text": self.mark, "shown": self.mark, "working": "", "total": None, "amendment": None}
            blank |= {name: [] for name in ("citations", "aliases", "files", "parts", "unlocated", "unchecked")}
            blank["reason"] = item.get("reason") and {"text": self.mark, "citations": []}
            return {name: blank.get(name, value) for name, value in item.items()}
        if item.get("claim") in self.claims:
            return item | {"reason": self.mark}
        sources = {citation["file"] for citation in item.get("citations", [])}
        if sources and sources <= self.files and "text" in item:
            return item | {"text": self.mark}
        return item
