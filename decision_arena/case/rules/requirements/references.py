"""How a later paper points at a clause: by its number, however that is written, or by its subject."""

import re
import unicodedata
from functools import lru_cache
from itertools import takewhile

from decision_arena.case.mention import narrow
from decision_arena.case.rules.papers.passages import split_ref
from decision_arena.case.rules.requirements.clauses import Clause
from decision_arena.case.rules.terms import Terms, terms
from decision_arena.case.rules.vocabulary import pattern

SAME_SUBJECT = 0.45
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")
_NUMBER = re.compile(
    r"(?:[A-Z]{1,3}[-.]?|[甲乙丙丁戊]-?)?\d[\d.-]*|[甲乙丙丁戊]?[一二三四五六七八九十]+|[甲乙丙丁戊①-⑩⑴-⑽㈠-㈩]"
    rf"|(?<![A-Za-z])(?:[IVX]+|[ivx]+|[A-Ha-h]|(?i:{'|'.join(_ORDINALS)}))(?![A-Za-z])"
)


@lru_cache(maxsize=4096)
def refs_in(text: str) -> frozenset[str]:
    """The clause numbers as written. Of 第二条第（3）项 only the last part says which item is meant."""
    plain = narrow(text)
    found = list(pattern("addendum.reference").finditer(plain))
    starts = {each.start() for each in found}
    numbers = (_NUMBER.findall(each[0]) for each in found if each.end() not in starts)
    return frozenset(each[-1].rstrip(".-") for each in numbers if each)


def plain_number(ref: str) -> str:
    """Alike for 4, 四, ④ and "fourth", and for M4 and M-4."""
    if ref.lower() in _ORDINALS:
        return str(_ORDINALS.index(ref.lower()) + 1)
    digits = (str(int(value)) if (value := unicodedata.numeric(letter, 0)) else letter for letter in ref)
    return re.sub(r"(?<=\D)[-.]", "", "".join(digits)).lower()


def number_of(clause: Clause) -> str:
    """A bullet goes by its place in its list."""
    place = clause.wording.place
    if clause.wording.ref != "•":
        return plain_number(clause.wording.ref)
    above = reversed(place.document.blocks[max(place.position - 12, 0) : place.position])
    return str(1 + len(list(takewhile(lambda block: split_ref(block.text)[0] == "•", above))))


def may_cite(text: str, clause: Clause) -> bool:
    return number_of(clause) in map(plain_number, refs_in(text))


def surely_cites(text: str, clause: Clause, *, is_bare: bool = False) -> bool:
    """A bare 3 may stand in many lists. It is sure if the rules use it once and the text names no other subject."""
    if not may_cite(text, clause) or clause.wording.ref == "•":
        return False
    number, ref = number_of(clause), clause.wording.ref
    if not number.isdigit() or (ref in refs_in(text) and not ref.isdigit()):
        return True
    openings = (block.cells[0] if block.cells else block.text for block in clause.wording.place.document.blocks)
    return is_bare and sum(plain_number(split_ref(opening)[0]) == number for opening in openings) == 1


def share_named(clause: Clause, said: Terms) -> float:
    """Nobody repeats what a clause has in brackets, though words that do are the better match."""
    bare = terms(re.sub(r"\([^()]*(?:\)|$)", " ; ", narrow(f"{clause.wording.label} ; {clause.subject}")))
    return max(clause.terms.share_in(said), terms(clause.wording.label).share_in(said), 0.9 * bare.share_in(said))
