"""What the user asked."""

from datetime import date
from hashlib import sha256

from decision_arena.domain.base import Data
from decision_arena.domain.document import Block, Document, Unread

TYPED = "(request)"
"""Stands as the file name in citations of what the user typed."""


class Brief(Data):
    topic: str
    type: str
    """The team's name, such as 采购决策."""
    as_of: date
    background: str = ""
    constraints: list[str] = []
    topic_drawn: bool = False
    """No topic was given, so it was drawn from the documents."""
    unread: list[Unread] = []

    def as_document(self) -> Document:
        """So that the user's own words are quoted and checked as any file's are."""
        blocks = [Block(locator="topic", text=self.topic)]
        blocks += [Block(locator="background", text=line) for line in self.background.splitlines() if line.strip()]
        blocks += [Block(locator=f"constraint {n}", text=text) for n, text in enumerate(self.constraints, 1)]
        digest = sha256("\n".join(block.text for block in blocks).encode()).hexdigest()
        return Document(file=TYPED, sha256=digest, blocks=blocks)
