"""Speaking time, from length alone: how long a service takes to reply never enters it."""

import re
from math import ceil
from typing import NamedTuple

from decision_arena.domain.tournament import Rules
from decision_arena.wording import Lang, tr

_SYLLABLES = "\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af\U00020000-\U0003ffff"
_LETTERS = rf"[^\W{_SYLLABLES}]{{1,20}}"
_SPOKEN = re.compile(rf"(?P<character>[{_SYLLABLES}])|{_LETTERS}(?:['’.,]{_LETTERS})?")


class Timed(NamedTuple):
    text: str
    seconds: int
    unspoken: str = ""


def timed(rules: Rules, text: str, limit: int | None = None) -> Timed:
    """As much as can be said within `limit` seconds. Punctuation is free, and a started second counts."""
    # In units of which a character, a word and a second are all whole numbers.
    second, used = rules.characters_per_minute * rules.words_per_minute, 0
    for unit in _SPOKEN.finditer(text):
        used += 60 * (rules.words_per_minute if unit["character"] else rules.characters_per_minute)
        if limit is not None and used > limit * second:
            return Timed(text[: unit.start()].rstrip() + "…", limit, text[unit.start() :])
    return Timed(text, max(ceil(used / second), 1))


def length_of(rules: Rules, lang: Lang, seconds: float) -> str:
    """A time as a speaker can keep to it: in characters or words."""
    rate = rules.characters_per_minute if lang == "zh" else rules.words_per_minute
    return tr(lang, "tournament.length", count=int(rate * seconds / 60))
