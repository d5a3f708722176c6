"""A person's licence or letters, as a CV puts them: held, or still being worked for."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from decision_arena.case.mention import narrow
from decision_arena.case.rules.careers.holding import Holding
from decision_arena.case.rules.careers.jobs import find_jobs, told
from decision_arena.case.rules.careers.letters import (
    GRADE,
    TITLED,
    Name,
    both,
    canonical,
    choices_in,
    initials_of,
    name_in,
    with_initials,
)
from decision_arena.case.rules.conditions.grades import grade_of, without_grades
from decision_arena.case.rules.conditions.judgements import is_paper
from decision_arena.case.rules.conditions.validity import Validity
from decision_arena.case.rules.figures.matching import Reading
from decision_arena.case.rules.options.evidence import Evidence, Statement
from decision_arena.case.rules.papers.passages import parts
from decision_arena.case.rules.requirements.clauses import Clause
from decision_arena.case.rules.terms import terms
from decision_arena.case.rules.vocabulary import find, has, keys, pattern, without
from decision_arena.domain.quantity import Quantity
from decision_arena.wording import Lang

_LEVELS = "初中高"
_DRIVES = {"a1": "a3 b1 b2 c1", "a2": "b1 b2 c1", "a3": "c1", "b1": "c1", "b2": "c1", "a": "b c", "b": "c"}
"""What each class of driving licence also allows."""


@dataclass(frozen=True)
class Credential:
    clause: Clause
    today: Quantity
    now: Quantity
    """As late as the rules show that the day may be."""
    lang: Lang

    def beside(self, judged: list[Reading], evidence: Evidence) -> list[Reading]:
        readings = self._joined(judged, evidence)
        return self._holding.checked(readings, evidence) if self._holding else readings

    @cached_property
    def _holding(self) -> Holding | None:
        return Holding(self._asked, self.now) if self._is_asked_for or grade_of(self._asked) else None

    def _joined(self, judged: list[Reading], evidence: Evidence) -> list[Reading]:
        """What was read in the ordinary way stands, but a pass is contradicted by a plan to get the very thing."""
        judged = [r for r in judged if not (r.met and self._is_something_else(r.statement, evidence))]
        found = [r for r in self._read(evidence) if not (r.met and self._is_only_a_job(r.statement, evidence))]
        if self._holding:
            judged, found = map(self._holding.sifted, (judged, found))
        if has("clause.or", self._asked) and found and all(r.met for r in found) and not any(r.met for r in judged):
            return found
        # A paper whose dates are unclear is read both ways, which is no plan to get it.
        unclear = {reading.statement for reading in found if reading.met}
        against = [reading for reading in found if not reading.met and reading.statement not in unclear]
        if judged and against:
            doubted = {reading.statement for reading in against}
            return [*(reading for reading in judged if reading.statement not in doubted), *against]
        if judged or found or not self._is_asked_for:
            return judged or found
        return self._by_lower_level(evidence) or self._by_all_they_hold(evidence)

    @cached_property
    def _is_asked_for(self) -> bool:
        is_barred = has("judge.forbids", self._asked) or has("holder.lesser", self._asked)
        return has("holder.asked", self.clause.text) and not is_barred

    def _read(self, evidence: Evidence) -> list[Reading]:
        if not self._is_asked_for:
            return []
        if has("holder.driving", self._asked) and len(wanted := name_in(self._asked).grades) == 1:
            return self._by_class(min(wanted), evidence.statements, evidence)
        said = [statement for statement in evidence.statements if self._may_speak_of_it(statement)]
        ways = [list(self._mentions(name, said, evidence)) for name in self._choices]
        higher = (list(self._mentions(name, said, evidence)) for name in self._higher)
        ways += [way for way in higher if all(reading.met for reading in way)]
        held = next((way for way in ways if way and all(reading.met for reading in way)), None)
        readings = [reading for way in ways for reading in way]
        is_mixed = any(reading.met for reading in readings)
        return held or ([] if is_mixed else readings or self._by_short_name(said, evidence))

    def _by_lower_level(self, evidence: Evidence) -> list[Reading]:
        """A lower level is held, and no higher one is named except as a plan."""
        said = [statement for statement in evidence.statements if self._lower and self._may_speak_of_it(statement)]
        enough = {grade for name in (*self._choices, *self._higher) for grade in name.grades}
        pieces = (piece for statement in said for piece in parts(statement.text) if not _is_pending(piece))
        if any(enough & name_in(piece).grades for piece in pieces):
            return []
        return [replace(r, met=False) for name in self._lower for r in self._mentions(name, said, evidence) if r.met]

    def _is_something_else(self, statement: Statement, evidence: Evidence) -> bool:
        """A paper that is asked for by name is not shown by a job, by a sister paper, or by none of its name."""
        if self._is_only_a_job(statement, evidence):
            return True
        is_whole = any(name.is_in(name_in(canonical(with_initials(statement.text)))) for name in self._choices)
        if not is_whole and any(name.has_a_sister_in(statement.text, self._asked) for name in self._choices):
            return True
        name = terms(without("holder.generic", without_grades(canonical(self._asked))))
        is_named = has("holder.paper", self._asked) and name.weight >= 2 and not statement.ref
        said = f"{statement.place.block.text} ; {' ; '.join(cell.column for cell in statement.cells)}"
        return is_named and not name.keys & terms(canonical(with_initials(said))).keys

    def _is_only_a_job(self, statement: Statement, evidence: Evidence) -> bool:
        is_named = has("holder.document", statement.text) or terms(self._asked).codes & statement.terms.codes
        if is_named or grade_of(statement.text) or not has("holder.document", self._asked):
            return False
        is_protected = canonical(statement.text) != narrow(statement.text)
        return not is_protected and any(job.statement is statement for job in find_jobs(told(evidence)))

    def _may_speak_of_it(self, statement: Statement) -> bool:
        """A cheap test, which spares most of a CV the closer reading."""
        text, names = statement.text, self._choices
        spelt = (terms(with_initials(run)).codes for run in TITLED.findall(text))
        return bool(
            statement.terms.keys & self._keys
            or any(has(key, text) for key in self._aliases)
            or (any(name.grades for name in names) and GRADE.search(narrow(text)))
            or any(codes & self._keys for codes in spelt)
        )

    @cached_property
    def _keys(self) -> set[str]:
        return {*terms(self._asked).keys, *(key for name in self._choices for key in name.words.keys)}

    @cached_property
    def _aliases(self) -> list[str]:
        return [key for key in keys("credential") if has(key, self._asked)]

    def _by_short_name(self, said: list[Statement], evidence: Evidence) -> list[Reading]:
        """A CV leaves out what a paper is for, and a form may give its country in another row."""
        asked = without("holder.generic", canonical(self._asked))
        short, *scope = pattern("holder.scope").split(asked, maxsplit=1)
        name, whole, where = name_in(short), name_in(asked), terms(" ".join(re.findall(r"[A-Z]\w+", "".join(scope))))
        is_own_name = terms(without("holder.document", short)).atoms
        if not is_own_name or (where.atoms and not any(where.share_in(each.terms) == 1 for each in said)):
            return []
        bare = [
            statement
            for statement in said
            for words in _items(statement)
            if has("holder.paper", words) and has("holder.held", words) and not _is_pending(words)
            if name.is_in(name_in(canonical(words))) or name.is_shortened_in(canonical(words))
            if not whole.has_a_sister_in(words, self._asked) and not has("holder.others", words)
        ]
        return self._valid(bare[0], bare[0].text, evidence) if bare else []

    def _by_all_they_hold(self, evidence: Evidence) -> list[Reading]:
        """Another paper of the kind is said to be the highest, or the only one."""
        said = [each for each in evidence.statements if has("holder.highest", each.text)]
        if not said or grade_of(self._asked) or not self._choices:
            return []
        if any(name.is_in(name_in(canonical(each.text))) for name in self._choices for each in evidence.statements):
            return []
        return [
            _reading(statement, statement.text, met=False)
            for statement in said
            if terms(without("holder.generic", self._asked)).share_in(statement.terms) >= 0.3
            or ((found := find("holder.no_other", statement.text)) and terms(found[0]).keys & terms(self._asked).keys)
        ]

    @cached_property
    def _asked(self) -> str:
        """The condition without the remarks that follow it."""
        return next(
            iter(
                parts(
                    without("holder.remark", self.clause.text), r"[；;。，]|\. (?=[A-Z])|,(?= (?:as|since|because|so) )"
                )
            ),
            "",
        )

    @cached_property
    def _choices(self) -> list[Name]:
        text = without("holder.generic", canonical(self._asked))
        bracket = re.search(r"\(([^()]*)\)", text)
        if bracket and len(inside := choices_in(bracket[1])) > 1 and all(name.words.codes for name in inside):
            return inside
        if bracket and name_in(bracket[1]).words.codes and len(name_in(bracket[1]).words.atoms) == 1:
            short = Name(name_in(bracket[1]).words, name_in(text).grades)
            return [short, *choices_in(text.replace(bracket[0], " "))]
        initials = [
            name_in(initials_of(found[0])) for found in TITLED.finditer(self._asked, 1) if len(choices_in(text)) == 1
        ]
        is_whole = bool(initials) and not name_in(TITLED.sub(" ", without("holder.generic", self._asked))).words.codes
        return [*choices_in(text), *(initials if is_whole and not name_in(text).grades else [])]

    @cached_property
    def _higher(self) -> list[Name]:
        return self._at_levels(2)

    @cached_property
    def _lower(self) -> list[Name]:
        return self._at_levels(0)

    def _at_levels(self, side: int) -> list[Name]:
        """The same credential at the levels on one side of that asked for."""
        levels = "12345678" if re.search(r"(?i)level \d or (?:above|higher)", self._asked) else _LEVELS
        graded = [(name, grade) for name in self._choices for grade in name.grades if grade in levels]
        return [Name(name.words, frozenset(level)) for name, grade in graded for level in levels.partition(grade)[side]]

    def _mentions(self, name: Name, said: list[Statement], evidence: Evidence) -> Iterator[Reading]:
        earlier = name_in("")
        for statement in said:
            for words in _items(statement):
                piece = name_in(canonical(with_initials(words)))
                if has("holder.others", words) and not has("holder.others", self._asked):
                    continue
                if _is_pending(words) and not _is_held_first(name, words):
                    if name.is_meant_by(piece, earlier) or self._is_a_lesser_rank(words):
                        yield _reading(statement, words, met=False)
                elif _is_held(name, piece, words, statement):
                    yield from self._valid(statement, words, evidence)
                earlier = both(piece, earlier) if piece.words.keys & name.words.keys else earlier

    def _is_a_lesser_rank(self, words: str) -> bool:
        is_same_body = bool(terms(self._asked).codes & terms(words).codes)
        return is_same_body and has("holder.lesser", words) and has("holder.full", self._asked)

    def _by_class(self, wanted: str, said: list[Statement], evidence: Evidence) -> list[Reading]:
        held = [
            (statement, words, {*grades, *(more for grade in grades for more in _DRIVES.get(grade, "").split())})
            for statement in said
            for words in parts(statement.text if statement.question else statement.answer, "[，；。]|, ")
            if has("holder.driving", statement.text) and not has("holder.pending", words)
            if (grades := {grade for grade in name_in(words).grades if len(grade) == len(wanted) and grade.isascii()})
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
            is_new = name_in(canonical(piece)).words.codes or has("holder.asked", without("holder.pending", piece))
            is_new = is_new and (has("holder.pending", piece) or len(items) > first) and not _only_a_detail(piece)
            if is_new or len(items) == first or (has("holder.pending", piece) and GRADE.search(piece)):
                items.append(piece)
            else:
                items[-1] += f", {piece}"
    return items


def _is_pending(words: str) -> bool:
    return has("holder.pending", without("holder.renewal", without("holder.upkeep", words))) or has(
        "holder.lesser", words
    )


def _only_a_detail(piece: str) -> bool:
    rest = without("holder.pending", without("holder.generic", canonical(piece)))
    return name_in(without("holder.held", rest)).words.weight < 1


def _is_held_first(name: Name, words: str) -> bool:
    """In "CIMA 2015, and hoping to lead a team" the hope is of something else."""
    opening, *rest = parts(words, r", | and | ; ")
    doubts = [piece for piece in rest if has("holder.pending", piece)]
    is_apart = (
        (has("holder.held", opening) or has("holder.gained", opening))
        and not _is_pending(opening)
        and not any(has("holder.exam", piece) for piece in doubts)
    )
    return is_apart and name.is_in(name_in(canonical(opening)))


def _is_held(name: Name, piece: Name, words: str, statement: Statement) -> bool:
    # A form's own question names the licence, so that the answer need give only its grade.
    is_answer = name.grades and name.grades <= piece.grades and has("holder.asked", statement.question)
    is_named = name.is_in(piece) or (name.grades and name.is_shortened_in(canonical(words)))
    is_named = is_named or (is_answer and name_in(canonical(statement.question)).words.keys & name.words.keys)
    if not is_named or any(m[0].lower() not in name.words.keys for m in pattern("holder.vague").finditer(words)):
        return False
    is_listed = has("experience.other_section", statement.place.heading) or has("holder.asked", statement.place.heading)
    if not (name.words.codes or name.grades or is_listed or has("holder.asked", words)):
        # Without a word such as "certificate", it may only be a job of the same name.
        return False
    return has("holder.held", words) or (is_listed and piece.words.weight <= name.words.weight + 2)


def _reading(statement: Statement, words: str, *, met: bool) -> Reading:
    return Reading(statement, met=met, working=words.replace(" ; ", " | ").strip()[:160])
