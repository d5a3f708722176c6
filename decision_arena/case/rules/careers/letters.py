"""The name of a licence or of letters after a name, and the forms that it takes."""

import re
from dataclasses import dataclass
from functools import lru_cache

from decision_arena.case.mention import narrow
from decision_arena.case.rules.terms import Terms, terms
from decision_arena.case.rules.vocabulary import has, keys, pattern, without

GRADE = re.compile(
    r"(?i)\b(?:grade|level|class) ([ivx]{1,3}|\d|[a-d])\b"
    r"|([一二三四五特初中高甲乙丙ⅠⅡⅢ]|i{1,3})级|(?<![a-z])([abc][1-3])(?=[de]?(?![a-z\d])|[abc][1-3])"
)
_ROMAN = {"i": "1", "ii": "2", "iii": "3", "iv": "4", "v": "5", "ⅰ": "1", "ⅱ": "2", "ⅲ": "3"}
TITLED = re.compile(r"[A-Z][a-z]+(?: (?:of |in |and )?[A-Z][a-z]+){2,5}")
_IN_FULL = re.compile(
    r"\b[A-Z]\w*(?: [A-Z]\w*){0,6}(?: (?:certificate|licen[cs]e|diploma))?"
    r"(?: \([a-z ]+\)| (?:in|for) [A-Za-z]+(?: [A-Za-z]+)?(?=[,.;]|$))?"
)
"""A name in capitals, with what it is for."""


@dataclass(frozen=True)
class Name:
    words: Terms
    grades: frozenset[str]

    def is_in(self, other: "Name") -> bool:
        return self.grades <= other.grades and (not self.words.atoms or self.words.share_in(other.words) == 1)

    def is_shortened_in(self, words: str) -> bool:
        """Chinese drops the first word of a long name: 园长培训合格证 for 幼儿园园长培训合格证."""
        said = name_in(
            without("holder.held", without("holder.generic", re.sub(r"\(.*|,.*|.*[:;]|\d+[年月]", "", words)))
        )
        is_most = self.words.share_in(said.words) >= (0.6 if self.grades else 0.7) and self.grades <= said.grades
        return not words.isascii() and is_most and said.words.share_in(self.words) == 1

    def has_a_sister_in(self, text: str, asked: str) -> bool:
        """Wherever it is named, a word of the name has given way to another: a Driver CPC, for a Manager's."""
        ours = terms(asked).keys | self.words.keys
        titles = [found[0] for found in _IN_FULL.finditer(narrow(text))]
        titles = [title for title in titles if self.words.codes or has("holder.document", title)]
        akin = [title for title in titles if terms(title).keys & (self.words.codes or self.words.keys)]
        others = (terms(without("holder.held", without("holder.neutral", title))).atoms for title in akin)
        is_other = all(any(atom.kind == "word" and not atom.keys & ours for atom in atoms) for atoms in others)
        return bool(akin) and is_other

    def is_meant_by(self, piece: "Name", earlier: "Name") -> bool:
        """A CV shortens a name that it has given before: "the Diploma", "the Grade IV exam"."""
        if self.grades:
            return self.grades <= piece.grades and self.words.share_in(both(piece, earlier).words) >= 0.5
        is_short = self.words.atoms[-1].keys & piece.words.keys and not piece.grades
        told = both(piece, earlier)
        is_same_body = self.words.codes and self.words.codes <= told.words.keys
        # Or gives only the word in which it differs from the one that is held.
        is_rest = self.words.share_in(earlier.words) >= 0.5 and not self.is_in(earlier)
        return self.is_in(piece) or bool((is_short and is_same_body) or ((is_short or is_rest) and self.is_in(told)))


@lru_cache(maxsize=1024)
def canonical(text: str) -> str:
    text = narrow(text)
    for key in keys("credential"):
        text = pattern(key).sub(f" X{key.partition('.')[2].upper()}X ", text)
    return text


def initials_of(title: str) -> str:
    return "".join(re.findall("[A-Z]", title))


def with_initials(words: str) -> str:
    """A name in full stands for its initials too, whichever word they start from."""
    runs = [initials_of(found[0]) for found in TITLED.finditer(words)]
    return " ".join([words, *(run[at:] for run in runs for at in range(len(run) - 2))])


def name_in(text: str) -> Name:
    grades = (next(filter(None, found)).lower() for found in GRADE.findall(text))
    return Name(terms(GRADE.sub(" ", text)), frozenset(_ROMAN.get(grade, grade) for grade in grades))


def choices_in(text: str) -> list[Name]:
    """Choices are read apart only if each is a whole name: "gas or oil fitter" is not two."""
    names = [name_in(part) for part in re.split(rf"[,、/]|{pattern('clause.or').pattern}", text, flags=re.I)]
    names = [name for name in names if name.words.atoms]
    if len(names) > 1 and has("clause.or", text) and all(name.words.codes for name in names):
        return names
    return [name for name in [name_in(text)] if name.words.weight >= 2 or (name.grades and name.words.atoms)]


def both(one: Name, other: Name) -> Name:
    return Name(Terms((), one.words.keys | other.words.keys), one.grades | other.grades)
