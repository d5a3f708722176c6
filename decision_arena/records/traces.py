"""Recognising one option in text: by its names, and by wording that only its own material has."""

import re
import unicodedata
from collections.abc import Iterator
from decimal import Decimal
from typing import Any

from decision_arena.domain.text import figures, fold

# Seven Chinese characters, or about four English words.
_QUOTE_BYTES = 21
_SHORTEST_QUOTE = 4
_LEAST_AMOUNT = 2200
_CODE = re.compile(r"(?=[\w.@-]*[\d@])[A-Za-z0-9][\w.@-]{4,78}[A-Za-z0-9]", re.ASCII)
_VARIANT = re.compile(r"[\u2e80-\u2fdf\ufb00-\ufb06０-９Ａ-Ｚａ-ｚ]")
_SENTENCE = re.compile(r".+?(?:[。！？；!?;]+\s*|\.\s+|$)")


class Names:
    """A rival's name that contains this option's, as 王芳芳 does 王芳, is the rival's."""

    def __init__(self, own: list[str], rivals: list[str]) -> None:
        self._rivals = {_key(name) for name in rivals}
        own = [name for name in own if len(_key(name)) > 1 or name.isupper()]
        spellings = sorted({_plain(name) for name in (*own, *rivals) if _key(name)}, key=len, reverse=True)
        self._pattern = re.compile("|".join(map(_pattern, spellings)) or "(?!)")

    def own_in(self, text: str) -> bool:
        return any(_key(found) not in self._rivals for found in self._pattern.findall(_plain(text)))

    def rival_in(self, text: str) -> bool:
        return any(_key(found) in self._rivals for found in self._pattern.findall(_plain(text)))

    def replaced(self, text: str, stand_in: str) -> str:
        if not self.own_in(text):
            return text
        return self._pattern.sub(lambda found: found[0] if _key(found[0]) in self._rivals else stand_in, _plain(text))


def _plain(text: str) -> str:
    """Full-width letters and look-alike radicals become ordinary ones. Chinese punctuation stays as it is."""
    composed = unicodedata.normalize("NFC", text)
    return _VARIANT.sub(lambda found: fold(found[0]).upper() if found[0].isupper() else fold(found[0]), composed)


def _key(name: str) -> str:
    return re.sub(r"[\W_]", "", fold(name))


def _pattern(name: str) -> str:
    """With any spacing, as in `林 晓 棠` or `jane_doe`, but never inside a longer word or number."""
    letters = re.sub(r"[\W_]", "", name)
    body = r"[\W_]{0,2}".join(map(re.escape, letters)) if len(letters) > 2 else r"\s{0,2}".join(map(re.escape, letters))
    edges = ["0-9" if c.isdigit() else "A-Za-z" if c.isascii() else "" for c in (letters[0], letters[-1])]
    before, after = (f"(?{way}[{edge}])" if edge else "" for way, edge in zip(("<!", "!"), edges, strict=True))
    return before + (f"(?i:{body})" if len(letters) > 3 else body) + after


class Wording:
    """What `private` says and `public` does not, so that a phrase from the job description is nobody's trace."""

    def __init__(self, private: list[str], quotes: list[str], public: list[str]) -> None:
        self._private, self._public = ("\n".join(map(fold, texts)) for texts in (private, public))
        self._runs = {run for text in private for run in _runs(text)}
        for text in public:
            self._runs.difference_update(_runs(text))
        self._codes = {code for text in private for code in _codes(text)} - {c for t in public for c in _codes(t)}
        short = {fold(quote) for quote in quotes if len(quote.encode()) < 2 * _QUOTE_BYTES}
        self._quotes = [q for q in short if len(q) >= _SHORTEST_QUOTE and q not in self._public]

    def found_in(self, text: str) -> bool:
        folded = fold(text)
        return (
            any(quote in folded for quote in self._quotes)
            or not self._codes.isdisjoint(_codes(text))
            or not self._runs.isdisjoint(_runs(text))
        )

    def is_excerpt(self, text: str) -> bool:
        folded = fold(text)
        return len(folded) >= _SHORTEST_QUOTE and folded in self._private and folded not in self._public


def _runs(text: str) -> Iterator[bytes]:
    encoded = fold(text).encode()
    return (encoded[at : at + _QUOTE_BYTES] for at in range(len(encoded) - _QUOTE_BYTES + 1))


def _codes(text: str) -> list[str | Decimal]:
    """Telephone and certificate numbers, email addresses, and amounts too large to be a year or to agree by chance."""
    return [*(code.casefold() for code in _CODE.findall(text)), *(n for n in figures(text) if n >= _LEAST_AMOUNT)]


def sentences(line: str) -> list[str]:
    return _SENTENCE.findall(line)


def strings_in(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from strings_in(item)


def objects_in(value: Any) -> Iterator[dict[str, Any]]:
    if isinstance(value, dict):
        yield value
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from objects_in(item)
