"""The years of a term that a sum is said to be for: "year 1", "years two to five", "each year after that"."""

import re

from decision_arena.case.rules.vocabulary import find, has

_NUMBERS = (
    "一 首 one first",
    "二 次 two second",
    "三 three third",
    "四 four fourth",
    "五 five fifth",
    "六 six sixth",
    "七 seven seventh",
    "八 eight eighth",
)
_VALUES = {word: at for at, words in enumerate(_NUMBERS, 1) for word in (str(at), *words.split())}
_NUMBER = re.compile("|".join(_VALUES), re.I)


def years_named(text: str, last: int) -> list[int]:
    """Empty where it names none, or names several and does not say whether the sum is for each or for all."""
    found = find("years.named", text)
    named = [_VALUES[word.lower()] for word in _NUMBER.findall(found[0])] if found else []
    is_each = has("years.each", text)
    if has("price.later_years", text) or (len(named) == 1 and has("years.onwards", text)):
        return list(range(named[0] if named and named[0] > 1 else 2, last + 1)) if is_each else []
    if found and len(named) == 2 and has("years.through", found[0]):
        named = list(range(named[0], named[1] + 1))
    return named if len(named) == 1 or is_each != has("price.total", text) else []
