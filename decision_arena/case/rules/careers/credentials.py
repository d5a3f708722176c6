"""A person's licence or letters, as a CV puts them: held, or still being worked for."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache

from decision_arena.case.mention import narrow
from decision_arena.case.rules.careers.ranks import rank_of
from decision_arena.case.rules.conditions.grades import without_grades
from decision_arena.case.rules.conditions.judgements import is_paper
from decision_arena.case.rules.conditions.validity import Validity
from decision_arena.case.rules.figures.matching import Reading
from decision_arena.case.rules.options.evidence import Evidence, Statement
from decision_arena.case.rules.papers.passages import parts
from decision_arena.case.rules.requirements.clauses import Clause
from decision_arena.case.rules.terms import Terms, terms
from decision_arena.case.rules.vocabulary import has, keys, pattern, without
from decision_arena.domain.quantity import Quantity
from decision_arena.wording import Lang

_GRADE = re.compile(
    r"(?i)\b(?:grade|level|class) ([ivx]{1,3}|\d|[a-d])\b"
    r"|([一二三四五特初中高甲乙丙])级|(?<![a-z])([abc][1-3])(?![a-z\d])"
)
_ROMAN = {"i": "1", "ii": "2", "iii": "3", "iv": "4", "v": "5"}
_LEVELS = "初中高"
_TITLED = re.compile(r"[A-Z][a-z]+(?: (?:of |in )?[A-Z][a-z]+){2,5}")
_DRIVES = {"a1": "a3 b1 b2 c1", "a2": "b1 b2 c1", "a3": "c1", "b1": "c1", "b2": "c1", "a": "b c", "b": "c"}
"""What each class of driving licence also allows."""


@dataclass(frozen=True)
class _Name:
    words: Terms
    grades: frozenset[str]

    def is_in(self, other: "_Name") -> bool:
        return self.grades <= other.grades and (not self.words.atoms or self.words.share_in(other.words) == 1)

    def is_meant_by(self, piece: "_Name", earlier: "_Name") -> bool:
        """A CV shortens a name that it has given before: "the Diploma", "the Grade IV exam"."""
        if self.grades:
            return self.grades <= piece.grades and self.words.share_in(_both(piece, earlier).words) >= 0.5
        is_short = self.words.atoms[-1].keys & piece.words.keys and not piece.grades
        both = _both(piece, earlier)
        is_same_body = self.words.codes and self.words.codes <= both.words.keys
        return self.is_in(piece) or bool(is_short and (is_same_body or self.is_in(both)))


@dataclass(frozen=True)
class Credential:
    clause: Clause
    today: Quantity
    lang: Lang

    def beside(self, judged: list[Reading], evidence: Evidence) -> list[Reading]:
        """What was read in the ordinary way stands, but a pass is contradicted by a plan to get the very thing."""
        judged = [reading for reading in judged if not (reading.met and self._is_something_else(reading.statement))]
        found = self._read(evidence)
        against = [reading for reading in found if not reading.met]
        if judged and against:
            doubted = {reading.statement for reading in against}
            return [*(reading for reading in judged if reading.statement not in doubted), *against]
        return judged or found

    def _read(self, evidence: Evidence) -> list[Reading]:
        is_barred = has("judge.forbids", self._asked) or has("holder.lesser", self._asked)
        if is_barred or not has("holder.asked", self.clause.text):
            return []
        if has("holder.driving", self._asked) and len(wanted := _name(self._asked).grades) == 1:
            return self._by_class(min(wanted), evidence.statements, evidence)
        said = [statement for statement in evidence.statements if self._may_speak_of_it(statement)]
        ways = [list(self._mentions(name, said, evidence)) for name in self._choices]
        higher = (list(self._mentions(name, said, evidence)) for name in self._higher)
        ways += [way for way in higher if all(reading.met for reading in way)]
        held = next((way for way in ways if way and all(reading.met for reading in way)), None)
        readings = [reading for way in ways for reading in way]
        is_mixed = any(reading.met for reading in readings)
        return held or ([] if is_mixed else readings or self._by_short_name(said, evidence))

    def _is_something_else(self, statement: Statement) -> bool:
        """A paper that is asked for by name is not shown by words that have nothing of the name."""
        name = terms(without("holder.generic", without_grades(_canonical(self._asked))))
        is_named = has("holder.paper", self._asked) and name.weight >= 2 and not statement.ref
        said = f"{statement.place.block.text} ; {' ; '.join(cell.column for cell in statement.cells)}"
        return is_named and not name.keys & terms(_canonical(_with_initials(said))).keys

    def _may_speak_of_it(self, statement: Statement) -> bool:
        """A cheap test, which spares most of a CV the closer reading."""
        text, names = statement.text, self._choices
        spelt = (terms(_with_initials(run)).codes for run in _TITLED.findall(text))
        return bool(
            statement.terms.keys & self._keys
            or any(has(key, text) for key in self._aliases)
            or (any(name.grades for name in names) and _GRADE.search(narrow(text)))
            or any(codes & self._keys for codes in spelt)
        )

    @cached_property
    def _keys(self) -> set[str]:
        return {*terms(self._asked).keys, *(key for name in self._choices for key in name.words.keys)}

    @cached_property
    def _aliases(self) -> list[str]:
        return [key for key in keys("credential") if has(key, self._asked)]

    def _by_short_name(self, said: list[Statement], evidence: Evidence) -> list[Reading]:
        """A form lists a "practising certificate", and gives the country that it is for in another row."""
        short, *scope = pattern("holder.scope").split(without("holder.generic", _canonical(self._asked)), maxsplit=1)
        name, where = _name(short), terms("".join(scope))
        if not name.words.atoms or not any(where.share_in(statement.terms) == 1 for statement in said):
            return []
        bare = [
            statement
            for statement in said
            for words in _items(statement)
            if has("holder.paper", words) and name.is_in(_name(_canonical(words))) and not _is_pending(words)
            if has("holder.held", words) and not has("holder.scope", words) and not has("holder.others", words)
        ]
        return self._valid(bare[0], bare[0].text, evidence) if bare else []

    @cached_property
    def _asked(self) -> str:
        """The condition without the remarks that follow it."""
        return next(iter(parts(narrow(self.clause.text), r"[；;。，]|\. (?=[A-Z])|,(?= (?:as|since|because|so) )")), "")

    @cached_property
    def _choices(self) -> list[_Name]:
        text = without("holder.generic", _canonical(self._asked))
        bracket = re.search(r"\(([^()]*)\)", text)
        if bracket and len(inside := _split(bracket[1])) > 1 and all(name.words.codes for name in inside):
            return inside
        if bracket and _name(bracket[1]).words.codes and len(_name(bracket[1]).words.atoms) == 1:
            return [*_split(bracket[1]), *_split(text.replace(bracket[0], " "))]
        initials = [_name(_initials(found[0])) for found in _TITLED.finditer(self._asked, 1) if len(_split(text)) == 1]
        is_whole = bool(initials) and not _name(_TITLED.sub(" ", without("holder.generic", self._asked))).words.codes
        return [*_split(text), *(initials if is_whole and not _name(text).grades else [])]

    @cached_property
    def _higher(self) -> list[_Name]:
        """The same credential at the levels above."""
        levels = [(name, _LEVELS.partition(grade)[2]) for name in self._choices for grade in name.grades]
        return [_Name(name.words, frozenset(level)) for name, above in levels for level in above]

    def _mentions(self, name: _Name, said: list[Statement], evidence: Evidence) -> Iterator[Reading]:
        earlier = _name("")
        for statement in said:
            for words in _items(statement):
                piece = _name(_canonical(_with_initials(words)))
                if has("holder.others", words) and not has("holder.others", self._asked):
                    continue
                if _is_pending(words) and not _is_held_first(name, words):
                    if name.is_meant_by(piece, earlier) or self._is_a_lesser_rank(words):
                        yield _reading(statement, words, met=False)
                elif has("holder.highest", words) and 0 < rank_of(words) < rank_of(self._asked):
                    if name.words.share_in(piece.words) >= 0.5:
                        yield _reading(statement, words, met=False)
                elif _is_held(name, piece, words, statement):
                    yield from self._valid(statement, words, evidence)
                earlier = _both(piece, earlier) if piece.words.keys & name.words.keys else earlier

    def _is_a_lesser_rank(self, words: str) -> bool:
        is_same_body = bool(terms(self._asked).codes & terms(words).codes)
        return is_same_body and has("holder.lesser", words) and has("holder.full", self._asked)

    def _by_class(self, wanted: str, said: list[Statement], evidence: Evidence) -> list[Reading]:
        held = [
            (statement, words, {*grades, *(more for grade in grades for more in _DRIVES.get(grade, "").split())})
            for statement in said
            for words in parts(statement.text if statement.question else statement.answer, "[，；。]|, ")
            if has("holder.driving", statement.text) and not has("holder.pending", words)
            if (grades := {grade for grade in _name(words).grades if len(grade) == len(wanted) and grade.isascii()})
        ]
        enough = [self._valid(statement, words, evidence) for statement, words, grades in held if wanted in grades]
        return enough[0] if enough else [_reading(statement, words, met=False) for statement, words, _ in held]

    def _valid(self, statement: Statement, words: str, evidence: Evidence) -> list[Reading]:
        validity = Validity(self.clause, terms(self._asked), evidence, self.today, self.lang)
        return list(validity.checked(_reading(statement, words, met=True), words, is_paper(self.clause)))


def _items(statement: Statement) -> list[str]:
    """One credential each, with the words that follow it up to the next."""
    if statement.question:
        listed = parts(statement.answer, "；")
        is_list = len(listed) > 1 and all(has("holder.asked", words) for words in listed)
        return listed if is_list and not has("holder.exam", statement.question) else [statement.text]
    items: list[str] = []
    for sentence in parts(statement.text, r"[；;。]| but |(?=但)"):
        first = len(items)
        for piece in parts(sentence, r"[，、]|,(?! ?\d{4})| and (?=I |am |hold |have )"):
            is_new = _name(_canonical(piece)).words.codes or has("holder.asked", without("holder.pending", piece))
            is_new = is_new and (has("holder.pending", piece) or len(items) > first) and not _only_a_detail(piece)
            if is_new or len(items) == first or (has("holder.pending", piece) and _GRADE.search(piece)):
                items.append(piece)
            else:
                items[-1] += f", {piece}"
    return items


def _is_pending(words: str) -> bool:
    return has("holder.pending", without("holder.renewal", words)) or has("holder.lesser", words)


def _only_a_detail(piece: str) -> bool:
    rest = without("holder.pending", without("holder.generic", _canonical(piece)))
    return _name(without("holder.held", rest)).words.weight < 1


def _is_held_first(name: _Name, words: str) -> bool:
    """In "CIMA 2015, and hoping to lead a team" the hope is of something else."""
    opening, *rest = parts(words, r", | and | ; ")
    doubts = [piece for piece in rest if has("holder.pending", piece)]
    is_apart = (
        has("holder.held", opening)
        and not _is_pending(opening)
        and not any(has("holder.exam", piece) for piece in doubts)
    )
    return is_apart and name.is_in(_name(_canonical(opening)))


def _is_held(name: _Name, piece: _Name, words: str, statement: Statement) -> bool:
    # A form's own question names the licence, so that the answer need give only its grade.
    is_answer = name.grades and name.grades <= piece.grades and has("holder.asked", statement.question)
    is_named = name.is_in(piece) or (is_answer and _name(_canonical(statement.question)).words.keys & name.words.keys)
    if not is_named or any(m[0].lower() not in name.words.keys for m in pattern("holder.vague").finditer(words)):
        return False
    is_listed = has("experience.other_section", statement.place.heading) or has("holder.asked", statement.place.heading)
    if not (name.words.codes or name.grades or is_listed or has("holder.asked", words)):
        # Without a word such as "certificate", it may only be a job of the same name.
        return False
    return has("holder.held", words) or (is_listed and piece.words.weight <= name.words.weight + 2)


@lru_cache(maxsize=1024)
def _canonical(text: str) -> str:
    text = narrow(text)
    for key in keys("credential"):
        text = pattern(key).sub(f" X{key.partition('.')[2].upper()}X ", text)
    return text


def _initials(title: str) -> str:
    return "".join(re.findall("[A-Z]", title))


def _with_initials(words: str) -> str:
    """A name in full stands for its initials too, whichever word they start from."""
    runs = [_initials(found[0]) for found in _TITLED.finditer(words)]
    return " ".join([words, *(run[at:] for run in runs for at in range(len(run) - 2))])


def _name(text: str) -> _Name:
    grades = (next(filter(None, found)).lower() for found in _GRADE.findall(text))
    return _Name(terms(_GRADE.sub(" ", text)), frozenset(_ROMAN.get(grade, grade) for grade in grades))


def _split(text: str) -> list[_Name]:
    """Choices are read apart only if each is a whole name: "gas or oil fitter" is not two."""
    names = [_name(part) for part in re.split(rf"[,、/]|{pattern('clause.or').pattern}", text, flags=re.I)]
    names = [name for name in names if name.words.atoms]
    if len(names) > 1 and has("clause.or", text) and all(name.words.codes for name in names):
        return names
    return [name for name in [_name(text)] if name.words.weight >= 2 or (name.grades and name.words.atoms)]


def _both(one: _Name, other: _Name) -> _Name:
    return _Name(Terms((), one.words.keys | other.words.keys), one.grades | other.grades)


def _reading(statement: Statement, words: str, *, met: bool) -> Reading:
    return Reading(statement, met=met, working=words.replace(" ; ", " | ").strip()[:160])
