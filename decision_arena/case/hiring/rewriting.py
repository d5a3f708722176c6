"""A text with some stretches replaced, and the way back from a quote of it to the original."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from decision_arena.domain.document import Block


@dataclass(frozen=True)
class Rewritten:
    original: str
    changes: list[tuple[int, int, str]]
    """In order: the start and end in the original, and what stands there instead."""

    @cached_property
    def text(self) -> str:
        pieces, done = [], 0
        for start, end, replacement in self.changes:
            pieces += [self.original[done:start], replacement]
            done = end
        return "".join(pieces) + self.original[done:]

    @classmethod
    def joined(cls, parts: Sequence["Rewritten"], separator: str) -> "Rewritten":
        changes, offset = [], 0
        for part in parts:
            changes += [(start + offset, end + offset, replacement) for start, end, replacement in part.changes]
            offset += len(part.original) + len(separator)
        return cls(separator.join(part.original for part in parts), changes)

    def source_of(self, start: int, end: int) -> str:
        """A stretch that begins or ends inside a replacement takes all of what was replaced."""
        return self.original[self._back(start, closing=False) : self._back(end, closing=True)]

    def _back(self, offset: int, *, closing: bool) -> int:
        shift = 0
        for start, end, replacement in self.changes:
            if offset <= start + shift:
                break
            if offset < start + shift + len(replacement):
                return end if closing else start
            shift += len(replacement) - (end - start)
        return offset - shift


def original_quote(quote: str, blocks: list[Block], lines: list[Rewritten], position: int) -> str | None:
    """A quote starts in the block at `position`, and may run on past a page's running header."""
    window, following = [lines[position]], 0
    for at in range(position + 1, len(blocks)):
        if following >= len(quote):
            break
        if blocks[at].kind != "margin":
            window.append(lines[at])
            following += len(lines[at].text) + 1
    whole = Rewritten.joined(window, "\n")
    start = whole.text.find(quote)
    return whole.source_of(start, start + len(quote)) if start >= 0 else None
