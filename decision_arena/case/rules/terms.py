"""How much of one label another holds, across synonyms, word order and inflection."""

import re
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import pairwise

from decision_arena.case.mention import narrow
from decision_arena.case.rules.vocabulary import any_of, named

_WEIGHTS = {"code": 2.0, "concept": 1.5, "word": 1.0, "han": 0.5}
_PERCENTILE = re.compile(r"第?(\d\d)(?:百?分位|th percentile)")
_RELATIONS = {"between", "across"}
_ENDING = re.compile(
    r"(?:i[sz]ing|(?<=superv)is(?:ion|ors?|ory)|"
    r"i[sz]ations?|i[sz]e[ds]?|ations?|at(?:e[ds]?|ing)(?<=\w{8})|ments?|abilit(?:y|ies)|able|ings?|ions?|ied|ies|ely|ly|e[dr]s?|es|[sey])$"
)


@dataclass(frozen=True)
class Atom:
    """A word, a concept, or one Chinese character, which matches through either pair that it is part of."""

    keys: frozenset[str]
    kind: str
    joined: bool
    """It follows the atom before it directly, so that one may qualify it."""

    @property
    def weight(self) -> float:
        return _WEIGHTS[self.kind]


@dataclass(frozen=True)
class Terms:
    atoms: tuple[Atom, ...]
    keys: frozenset[str]

    @property
    def weight(self) -> float:
        return sum(atom.weight for atom in self.atoms)

    @property
    def codes(self) -> frozenset[str]:
        return frozenset(key for atom in self.atoms if atom.kind == "code" for key in atom.keys)

    @property
    def concepts(self) -> frozenset[str]:
        return frozenset(key for atom in self.atoms if atom.kind == "concept" for key in atom.keys)

    def share_in(self, other: "Terms") -> float:
        held = sum(atom.weight for atom in self.atoms if atom.keys & other.keys)
        return held / self.weight if held else 0.0

    def differs_from(self, other: "Terms") -> bool:
        return bool(self.differences(other))

    def differences(
        self, other: "Terms", ours: frozenset[str] = frozenset(), theirs: frozenset[str] = frozenset()
    ) -> set[str]:
        """The shared words that each qualifies in its own way: public liability is not employers' liability."""
        ends = [{b.keys for a, b in pairwise(each.atoms) if a.keys & _RELATIONS} for each in (self, other)]
        is_between_others = all(ends) and not any(keys & other.keys for keys in ends[0])
        return set(self.keys) if is_between_others else self._qualified(other, theirs) & other._qualified(self, ours)

    def _qualified(self, other: "Terms", more: frozenset[str]) -> set[str]:
        pairs, known = pairwise(self.atoms), other.keys | more
        # Chinese drops and reorders characters freely, so one that brings no new character says nothing new.
        letters = {letter for key in known for letter in key if not letter.isascii()}
        return {
            key
            for before, atom in pairs
            if atom.joined and not before.keys & known and not set("".join(before.keys)) <= letters
            for key in atom.keys & other.keys
        }


@cache
def _tokens() -> re.Pattern[str]:
    entries = {"_skip": "terms.phrase", "_code": "terms.code", **named("concepts")}
    return re.compile(
        any_of(entries | {"_weak": "terms.weak", "_stop": "terms.stop"})
        + r"|(?P<_word>[a-z][a-z\d]*(?:\+\+|#)?)(?:['’]s?)?"
        r"|(?P<_han>[一-鿿])|(?P<_break>[^\s-]|(?<=[一-鿿]) )",
        re.I,
    )


@lru_cache(maxsize=8192)
def terms(text: str) -> Terms:
    atoms: list[Atom] = []
    run, joined = "", False
    for token in _tokens().finditer(_PERCENTILE.sub(r" P\1 ", narrow(text)) + "."):
        kind = token.lastgroup or ""
        if kind == "_han":
            run += token[0]
            continue
        if len(run) > 1:
            pairs = [{run[max(at - 1, 0) :][:2], run[min(at, len(run) - 2) :][:2]} for at in range(len(run))]
            atoms += [Atom(frozenset(pair), "han", joined or at > 0) for at, pair in enumerate(pairs)]
            joined = True
        run = ""
        if atom := _atom(kind, token[kind] or token[0], joined):
            atoms.append(atom)
        joined = atom is not None or (joined and kind == "_weak")
    unique = {atom.keys: atom for atom in reversed(atoms)}
    return Terms(tuple(a for a in atoms if unique[a.keys] is a), frozenset(key for each in unique for key in each))


@lru_cache(maxsize=16384)
def _atom(kind: str, text: str, joined: bool) -> Atom | None:
    if kind == "_code" or (kind == "_word" and len(text) > 1 and re.fullmatch(r"[A-Z][A-Z\d]+s?|\w+\d\w*", text)):
        return Atom(frozenset([re.sub(r"[\s/-]|axis|iec|s$", "", text.lower())]), "code", joined)
    if kind == "_word":
        word = text.lower()
        stem = re.sub(r"(?<=\w\w)([bdgmnprt])\1$", r"\1", _ENDING.sub("", word))
        return Atom(frozenset([stem[:7] if len(stem) > 2 else word, word]), "word", joined) if len(word) > 1 else None
    return None if kind.startswith("_") else Atom(frozenset([f"<{kind}>"]), "concept", joined)
