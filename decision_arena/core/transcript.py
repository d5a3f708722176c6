"""What has been said, in program order, and who may hear it."""

from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Entry:
    key: str
    content: Any
    audience: list[str] | None = None
    """Role names. None is everyone."""


@dataclass
class Transcript:
    entries: list[Entry] = field(default_factory=list)

    def add(self, key: str, content: object, audience: list[str] | None = None) -> None:
        self.entries.append(Entry(key, content, audience))

    def heard_by(self, name: str) -> list[Entry]:
        """The only way into a prompt, so that what is private stays so."""
        return [entry for entry in self.entries if entry.audience is None or name in entry.audience]
