"""What was typed into a form."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field

from decision_arena.errors import UsageError
from decision_arena.wording import Words, words


@dataclass(frozen=True)
class Fields:
    """Empty for a form that has not been sent, which then shows its defaults."""

    values: dict[str, list[str]] = field(default_factory=dict)

    def all(self, name: str) -> list[str]:
        return self.values.get(name, [])

    def text(self, name: str, default: object = "") -> str:
        return self.all(name)[-1].strip() if self.all(name) else str(default)

    def lines(self, name: str) -> list[str]:
        return [line.strip() for line in self.text(name).splitlines() if line.strip()]

    def on(self, name: str, default: bool = False) -> bool:
        return name in self.values if self.values else default

    def one_of(self, name: str, choices: Sequence[str]) -> str:
        """The first is the default."""
        if (text := self.text(name, choices[0])) not in choices:
            raise UsageError("web.bad_choice", field=words(f"web.f_{name}"))
        return text

    def number(self, name: str, low: float, high: float, default: float, label: Words | None = None) -> float:
        try:
            if low <= (value := float(unicodedata.normalize("NFKC", self.text(name)) or default)) <= high:
                return value
        except ValueError:
            pass
        raise UsageError("web.bad_number", field=label or words(f"web.f_{name}"), low=low, high=high)

    def count(self, name: str, low: int, high: int, default: int) -> int:
        if (value := self.number(name, low, high, default)) != int(value):
            raise UsageError("web.bad_count", field=words(f"web.f_{name}"))
        return int(value)


def position(text: str | None, default: int = 0) -> int:
    """A number that a page put into a link or a hidden field."""
    return int(text) if text and text.isdecimal() and len(text) < 10 else default
