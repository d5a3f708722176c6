"""What a few words say about a line of work, whichever of its usual names they use."""

import re
from functools import cache, lru_cache

from decision_arena.case.mention import narrow
from decision_arena.case.rules.terms import Atom, Terms, terms
from decision_arena.case.rules.vocabulary import any_of, has, keys, named, pattern, without

_WORK = {
    "eer": "eering",
    "or": "ing ion",
    "ant": "ing ancy",
    "ist": "y istry ism ics",
    "ian": "al s",
    "yst": "ysis ytics",
}
_DOER = re.compile(rf"(?<![a-z])([a-z]{{4,20}}?)({'|'.join(_WORK)})s?(?![a-z])", re.I)


def trades(text: str) -> set[str]:
    """Leaving out the trade of an employer, or of the users of a system."""
    own = without("experience.not_a_trade", text)
    return {key.partition(".")[2] for key in keys("trades") if has(key, own)}


def touched_on(text: str) -> set[str]:
    """The trades that are named, and those whose duties are."""
    return trades(text) | {key.partition(".")[2] for key in keys("duties_of") if has(key, text)}


@lru_cache(maxsize=1024)
def asked_terms(text: str) -> Terms:
    """A requirement's words, with each well-known field as one of them."""
    text, atoms, done = narrow(text), list[Atom](), 0
    for found in _fields().finditer(text):
        atoms += [*terms(text[done : found.start()]).atoms, Atom(frozenset([f"@{found.lastgroup}"]), "concept", True)]
        done = found.end()
    unique = {atom.keys: atom for atom in (*atoms, *terms(text[done:]).atoms)}
    return Terms(tuple(unique.values()), frozenset(key for each in unique for key in each))


@lru_cache(maxsize=4096)
def shown_terms(text: str, fields: frozenset[str]) -> Terms:
    """A CV's words, and which of the `fields` they show: a dairy shows the food industry, though not the reverse."""
    found = terms(text)
    shown = {field for field in fields if any(has(key, text) for key in _entries()[field])}
    return Terms(found.atoms, found.keys | shown | _work_of(text))


@cache
def _entries() -> dict[str, list[str]]:
    tables = [named("field"), named("shown_by")]
    found = {f"@{name}": [table[name] for table in tables if name in table] for name in tables[0]}
    return found | {"@charge": [*found["@charge"], "experience.has_staff"]}


def _work_of(text: str) -> frozenset[str]:
    """An engineer does engineering, a surveyor surveying, and a chemist chemistry."""
    names = (found[1] + ending for found in _DOER.finditer(text) for ending in _WORK[found[2].lower()].split())
    return terms(" ".join(names).lower()).keys


def known(words: Terms) -> frozenset[str]:
    return frozenset(key for key in words.keys if key.startswith("@"))


def settings(words: Terms) -> set[str]:
    """Where work is done, or on what, as against the work."""
    return {key for key in known(words) if "_" in key}


def is_ruled_out(work: Terms, text: str) -> bool:
    """The work is a narrow field, of which the text gives no hint."""
    shown = shown_terms(text, known(work)).keys
    return any(field not in shown and not has(key, text) for key, field in _narrow_fields(work))


def is_hinted(work: Terms, text: str) -> bool:
    return any(has(key, text) for key, _ in _narrow_fields(work))


def _narrow_fields(work: Terms) -> list[tuple[str, str]]:
    return [(key, field) for key in keys("hinted_by") if (field := f"@{key.partition('.')[2]}") in work.keys]


@lru_cache(maxsize=1024)
def outside_fields(key: str, text: str) -> str:
    """Blanks out an entry's words, except those that are part of a field's name, as "work" is in "social work"."""
    text = narrow(text)
    names = {at: name for name in _fields().finditer(text) for at in range(*name.span())}

    def blanked(found: re.Match[str]) -> str:
        name = names.get(found.start())
        return found[0] if name and name.end() >= found.end() and name[0] != found[0] else " " * len(found[0])

    return pattern(key).sub(blanked, text)


def rivals(field: str) -> frozenset[str]:
    """Fields whose names share a prefix exclude one another, as primary and secondary schools do."""
    group, is_grouped, _ = field.partition("_")
    return frozenset(key for key in _entries() if is_grouped and key.startswith(f"{group}_")) - {field}


@cache
def _fields() -> re.Pattern[str]:
    return re.compile(any_of(named("field")), re.I)
