"""The words that the rules know. Both languages always apply, since one dossier may mix them."""

import re
import tomllib
from collections.abc import Mapping
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from decision_arena.case.mention import narrow


@cache
def _tables() -> dict[str, Any]:
    files = Path(__file__).with_name("words").glob("*.toml")
    return {name: table for file in files for name, table in tomllib.loads(file.read_text("utf-8")).items()}


def _entry(language: str, key: str) -> str:
    table, _, name = key.rpartition(".")
    found: str = _tables().get(table, {}).get(language, {}).get(name, "")
    return "|".join(line.strip() for line in found.splitlines() if line.strip())


@cache
def source(key: str) -> str:
    """An entry is a regular expression whose lines are alternatives. English ones match whole words, in any case."""
    chinese, english = _entry("zh", key), _entry("en", key)
    parts = [chinese, english and rf"(?<![a-z])(?:{english})(?![a-z])"]
    if not any(parts):
        raise KeyError(key)
    return f"(?:{'|'.join(filter(None, parts))})"


def any_of(entries: Mapping[str, str]) -> str:
    """A match's `lastgroup` is its entry's name. The group is empty and last, so entries that fail never touch one."""
    return "|".join(f"{source(key)}(?P<{name}>)" for name, key in entries.items())


def named(table: str) -> dict[str, str]:
    return {key.partition(".")[2]: key for key in keys(table)}


@cache
def pattern(key: str) -> re.Pattern[str]:
    return re.compile(source(key), re.I)


def find(key: str, text: str) -> re.Match[str] | None:
    return pattern(key).search(narrow(text))


@lru_cache(maxsize=32768)
def has(key: str, text: str) -> bool:
    return find(key, text) is not None


def is_only(key: str, text: str) -> bool:
    return pattern(key).fullmatch(narrow(text).strip(" :.。")) is not None


@lru_cache(maxsize=8192)
def without(key: str, text: str) -> str:
    """Blanked out, so that everything else keeps its place."""
    return pattern(key).sub(lambda found: " " * len(found[0]), narrow(text))


@cache
def keys(table: str) -> list[str]:
    names = dict.fromkeys(name for language in ("zh", "en") for name in _tables().get(table, {}).get(language, {}))
    return [f"{table}.{name}" for name in names]
