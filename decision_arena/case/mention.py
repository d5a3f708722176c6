"""An amount or a date, and where a text has it."""

import unicodedata
from dataclasses import dataclass
from decimal import Decimal
from functools import cache, lru_cache

from decision_arena.domain.quantity import Quantity


@dataclass(frozen=True)
class Mention:
    start: int
    end: int
    text: str
    number: Decimal
    """As written: 54 in 54万元."""
    quantity: Quantity


@cache
def _narrow(character: str) -> str:
    plain = unicodedata.normalize("NFKC", character)
    if character in "，；①②③④⑤⑥⑦⑧⑨⑩" or len(plain) != 1:
        return character
    return " " if plain.isspace() else plain


@lru_cache(maxsize=8192)
def narrow(text: str) -> str:
    """Full-width forms as their plain twins, each in its place. A Chinese comma stays: it never groups digits."""
    return text if text.isascii() else "".join(map(_narrow, text))
