"""A verdict rests only on words that are all accounted for. Any other word might turn their sense."""

import re
from itertools import pairwise

from decision_arena.case.mention import narrow
from decision_arena.case.rules.conditions.demands import alike, likeness
from decision_arena.case.rules.conditions.grades import Grade, without_grades
from decision_arena.case.rules.options.evidence import Statement
from decision_arena.case.rules.papers.passages import parts
from decision_arena.case.rules.terms import terms
from decision_arena.case.rules.vocabulary import find, has, pattern, without

_DENIALS = ("judge.lacking", "judge.future", "echo.denied", "judge.loose_negation")
_IDLE = ("echo.undone", "echo.verb", "concepts.certificate")
_MODEL = re.compile(r"[A-Z][A-Z\d-]+ ?\d*")
_OWN_NAME = re.compile(r"(?<! )  +\w{0,12} ?(?:Ltd|Limited|Inc|公司|科技)")
"""What is left where an option's name was blanked out."""
_CLAUSES = r"[，；;。:：()（）]|,(?!\d{3})| but |但| [-–—] "


def strange(words: str, asked: str, *explained: str) -> float:
    """The weight of those that are not the condition's, idle, or in the `explained` entries."""
    rest, known = alike(words), likeness(asked).keys | terms(f"{alike(asked)} ; {asked}").keys
    for key in (*explained, *_IDLE):
        rest = without(key, rest)
    # Chinese drops and reorders characters freely.
    spelt = {key for key in likeness(rest).keys if not key.isascii() and set(key) <= set(asked)}
    return sum(atom.weight for atom in likeness(rest).atoms if not atom.keys & (known | spelt))


def is_plain_no(answer: str, asked: str) -> bool:
    """Some clause denies or puts off the thing, and has no word of any other thing."""
    pieces, known = parts(without("paper.not_lapsed", answer), f"{_CLAUSES}| and "), likeness(asked).keys
    return any(
        not strange(piece, asked, *_DENIALS) and (not before or bool(known & likeness(f"{before} ; {piece}").keys))
        for before, piece in pairwise(["", *pieces])
        if any(has(key, piece) for key in _DENIALS)
    )


def is_only_spoken_of(sentence: str, asked: str, is_paper: bool, is_ban: bool) -> bool:
    """Someone else has the thing, or unknown words bear on a denial, or on a paper with no number or date."""
    core = likeness(asked)
    sentence = _OWN_NAME.sub("", sentence)
    piece = max(parts(sentence, f"{_CLAUSES}|、| and "), key=lambda each: core.share_in(likeness(each)), default="")
    if is_ban:
        # "Not normally" and "not at head office" deny less than was asked.
        return bool(strange(piece, asked, *_DENIALS, "judge.none_found", "judge.banned", "echo.ours"))
    owner = re.match(r"\W*(?:[Oo]ur ([a-z ]{3,30})['’]s |([一-鿿]{2,4})的)", piece)
    if is_paper and (has("paper.ending", sentence) or re.search(r"\d{3}", without("terms.code", sentence))):
        return bool(owner and strange(owner[1] or owner[2], asked, "echo.ours", "judge.holds", "paper.plain"))
    verb = find("judge.holds" if is_paper else "echo.has", piece)
    if verb and core.keys & likeness(piece[verb.end() :]).keys:
        return bool(strange(_MODEL.sub(" ", piece[: verb.start()]), asked, "echo.ours"))
    rest = without("paper.system", _MODEL.sub(" ", without_grades(piece)))
    explained = ("paper.plain", "echo.affirms", "echo.ours")
    return is_paper and not has("judge.at_hand", piece) and strange(rest, asked, *explained) >= 1


def is_admitted(answer: str, asked: str) -> bool:
    """To speak of a banned thing is not to do it. Only whom, when or how much may follow the words for it."""
    for piece in (piece for piece in parts(answer, _CLAUSES) if strange(piece, "") > strange(piece, asked)):
        verb = find("echo.permits", piece) or find("demand.sanctioned", piece)
        if not strange(piece[: verb.start()] if verb else piece, asked, "judge.qualified", "echo.doubt"):
            return True
    return not strange(answer, asked) or has("demand.sanctioned", answer)


def is_of_the_thing(answer: str, asked: str) -> bool:
    """A rating with another noun before it may be that of an accessory."""
    found = (re.match(r"(.*?)[A-Z]{1,3}[\d+-]*(?![a-z])", piece) for piece in parts(answer, _CLAUSES))
    return any(lead and not strange(lead[1], asked, "judge.rating", "judge.credit") for lead in found)


def is_lower(grade: Grade, statement: Statement, answer: str, asked: str) -> bool:
    """A lower rung counts only on the same ladder: a school that was attended, or a paper of the same name."""
    if grade.is_schooling:
        around = f"{statement.place.heading} ; {statement.place.block.text}"
        is_degree = statement.is_own and max(grade.all_in(answer), default=0) > 1
        return is_degree or has("judge.schooled", around) or not strange(without_grades(answer), asked)
    if grade.ladder in ("ladders.title", "ladders.emission"):
        return True
    name = likeness(without("concepts.certificate", without_grades(grade.text)))
    own = (without_grades(piece) for piece in parts(answer, f"{_CLAUSES}|、") if grade.all_in(piece))
    return any(not strange(p, asked, "paper.plain") or name.share_in(likeness(p)) == 1 for p in own)


def disguises(asked: str) -> dict[str, str]:
    """A feature's name may hold a word that elsewhere denies: "pending orders". Each gets a spelling that does not."""
    text = next(iter(parts(narrow(asked))), "")
    verb = find("demand.does", text)
    name = text[verb.end() :] if verb and not has("judge.forbids", text[: verb.end()]) else ""
    keys = (*_DENIALS, "judge.forbids") if not name.isascii() else () if has(_DENIALS[3], name) else _DENIALS[:2]
    found = {}
    for mark in (mark for key in keys for mark in pattern(key).finditer(without("demand.spared", name))):
        following = re.match(r" [a-z]{4}|[一-鿿]", name[mark.end() :])
        if following and mark[0] in alike(name) and not has("demand.cannot", mark[0]):
            word = mark[0].strip()[name.isascii() :]  # Less the first letter, which may be a capital.
            found[word + following[0]] = (f"{word}q" if word.isascii() else "龘" * len(word)) + following[0]
    return found


def respelt(text: str, spellings: dict[str, str]) -> str:
    for old, new in spellings.items():
        text = text.replace(old, new)
    return text
