"""The ways in which one name is written: in full, without its legal form, or cut short."""

import re

from decision_arena.case.rules.vocabulary import find, pattern, without
from decision_arena.domain.text import fold


def core(name: str) -> str:
    return " ".join(
        without("name.legal_form", without("name.place", re.sub(r"[(（].*?[)）]", " ", name))).split()
    ).rstrip(",")


def short_form(name: str) -> str:
    """What people call it: the first word, or the first two characters, after any place name."""
    name = re.sub(rf"^{pattern('name.lettered').pattern}[\s:：—–-]*", "", name, flags=re.I)
    first = re.match(r"(?:The )?([A-Za-z][\w&'’-]{2,})|([一-鿿]{2})", core(name), re.A)
    return first[1] or first[2] if first else ""


def is_same(first: str, second: str) -> bool:
    letters = [find("name.lettered", name) for name in (first, second)]
    if letters[0] and letters[1]:
        return fold(letters[0][0]) == fold(letters[1][0])
    a, b = sorted((fold(core(first)), fold(core(second))), key=len)
    if len(a) > 1 and a in b:
        return True
    return a[:2] == b[:2] and abbreviates(a, b)


def abbreviates(short: str, name: str) -> bool:
    """华远科仪 for 华远科学仪器: the same opening, after any town, and the other characters in order."""
    start = name.find(short[:2])
    rest = iter(name[start:])
    return 0 <= start <= 3 and not short[:2].isascii() and all(character in rest for character in short)
