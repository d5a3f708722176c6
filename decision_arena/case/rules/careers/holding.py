"""Whether a paper or a degree that a CV names is in hand. To name it is not to hold it."""

import re
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import takewhile

from decision_arena.case.dates import find_dates
from decision_arena.case.rules.careers.letters import canonical, name_in
from decision_arena.case.rules.conditions.grades import Grade, grade_of, without_grades
from decision_arena.case.rules.figures.matching import Reading
from decision_arena.case.rules.options.evidence import Evidence, Statement
from decision_arena.case.rules.papers.passages import parts
from decision_arena.case.rules.terms import Terms, terms
from decision_arena.case.rules.vocabulary import has, is_only, pattern, without
from decision_arena.domain.quantity import Quantity

_PIECES = 40
_DENIALS = ("holder.pending", "holder.highest", "judge.lacking", "judge.future", "judge.loose_negation")


@dataclass(frozen=True)
class Holding:
    asked: str
    today: Quantity

    def sifted(self, readings: list[Reading]) -> list[Reading]:
        """A pass that tells only of the road to it is dropped, or fails if it says that the end is not reached."""
        if has("holder.student", self.asked):
            return readings
        held = {each: self._is_held(each.statement.text) for each in readings if each.met}
        # A paper whose dates are unclear is read both ways.
        both = {each.statement for each, is_held in held.items() if is_held}
        kept = [r for r in readings if held.get(r) or (not r.met and self._is_against(r, both))]
        if both or None in held.values():
            return [each for each in kept if each.met or not self._is_of_a_lower_degree(each)]
        return [*kept, *(replace(each, met=False) for each in held)]

    def checked(self, readings: list[Reading], evidence: Evidence) -> list[Reading]:
        """Nothing stands while other words on the paper were not read and do not bear it out."""
        if len({each.met for each in readings}) != 1:
            return readings
        met, read = bool(readings[0].met), {s for each in readings for s in (each.statement, *each.also)}
        rows = {each.place for each in read if each.place.block.cells}
        unread = (each for each in evidence.statements if each not in read and each.place not in rows)
        doubts = [s for s in unread if (met and self._owns_to_less(s) if s.is_own else self._unsettles(s, met))][:1]
        return [*readings, *(Reading(s, met=way, working=s.answer[:160]) for s in doubts for way in (True, False))]

    def _owns_to_less(self, said: Statement) -> bool:
        if self._grade is None:
            return False
        highest = (piece for piece in parts(said.text, "[；;。]") if has("holder.all_held", piece))
        return any(self._grade.all_in(piece) and not self._reaches(piece) for piece in highest)

    def _unsettles(self, record: Statement, met: bool) -> bool:
        is_degree = bool(self._grade and self._grade.is_schooling)
        is_other = is_degree or has("holder.asked", without("holder.check", record.text))
        is_later = self._is_later(record.answer) and not has("start.word", record.text) and not is_degree
        for cell in record.answering:
            words = f"{cell.label} ; {cell.text}"
            is_named = self._reaches(words) or bool(self._name.codes & terms(words).codes)
            is_named = is_named or (has("holder.asked", words) and self._name.share_in(terms(canonical(words))) > 0.5)
            is_on_it = is_named or (has("holder.check", cell.label) and not is_other)
            said = without("holder.upkeep", without("holder.confirmed", cell.text))
            is_adverse = any(has(key, said) for key in ("holder.pending", "holder.missed", "judge.loose_negation"))
            is_gained = has("holder.gained", cell.text) or has("paper.renewed", cell.text)
            is_vouched = is_gained or has("holder.confirmed", cell.text) or is_only("answer.yes", cell.text)
            is_vouched = is_vouched or (is_later and (not self._grade or self._reaches(record.text)))
            if met and is_on_it and (is_adverse or not is_vouched):
                return True
            if not met and ((is_on_it and is_gained and not is_adverse) or (is_later and not _is_a_step(said))):
                return True
        return False

    def _is_against(self, reading: Reading, passed: set[Statement]) -> bool:
        """Only a denial, a date, or a lower level of the very thing fails it. Some other paper shows nothing."""
        said = reading.statement
        is_dated = reading.also or said in passed or has("judge.expiry", said.text)
        if is_dated or any(has(key, said.text) for key in ("holder.lesser", *_DENIALS)):
            return not self._studies_for_another(said.text)
        if said.question or self._grade is None:
            return bool(said.question or name_in(said.text).grades)
        name = terms(without("holder.generic", without_grades(canonical(self.asked))))
        is_any = self._grade.is_schooling or has("holder.title", self.asked) or not name.atoms
        return is_any or name.share_in(terms(canonical(said.text))) >= 0.5

    def _is_later(self, text: str) -> bool:
        return any(day.quantity.value > self.today.ends[-1] for day in find_dates(text))

    @cached_property
    def _grade(self) -> Grade | None:
        return grade_of(self.asked)

    @cached_property
    def _name(self) -> Terms:
        return terms(without("holder.generic", canonical(self.asked)))

    def _reaches(self, text: str) -> bool:
        return self._grade is not None and any(map(self._grade.is_reached_by, self._grade.all_in(text)))

    def _is_of_a_lower_degree(self, reading: Reading) -> bool:
        """A passing word on one takes nothing from the degree that is held."""
        said = reading.statement
        is_passing = not said.question and (said.is_own or not any(has(key, said.text) for key in _DENIALS))
        return bool(self._grade and self._grade.is_schooling) and is_passing and not self._reaches(reading.working)

    def _studies_for_another(self, text: str) -> bool:
        pieces = parts(text, "[，；。]|, ")
        own = [piece for piece in pieces if self._names_it(piece)]
        is_gained = own and all(find_dates(piece) and not has("judge.lacking", piece) for piece in own)
        is_other = any(has("judge.in_study", piece) and not self._is_about_it(piece) for piece in pieces)
        return bool(is_gained) and is_other and self._is_held(text) is True and not has("judge.expiry", text)

    def _is_held(self, text: str) -> bool | None:
        is_named = self._names_it(text)
        text = without("holder.no_title", text) if has("holder.title", self.asked) else text
        sentences = [parts(sentence, "[，、]|, | and | but | ; ") for sentence in parts(text, "[；。]|(?<! );")]
        verdicts = {
            self._verdict([piece, *takewhile(self._is_about_it, pieces[at + 1 :])], pieces[at:], following)
            for pieces, following in zip(sentences, [*sentences[1:], []], strict=False)
            for at, piece in enumerate(pieces[:_PIECES])
            if self._names_it(piece)
        }
        if not verdicts:
            is_numbered = (
                self._grade
                and self._grade.ladder == "ladders.numbered"
                and not has("clause.or", without("clause.or_more", self.asked))
            )
            lacks_the_level = is_numbered and not name_in(text).grades
            return None if (is_named or lacks_the_level) and not self._names_it(text) else True
        return True if True in verdicts else None if None in verdicts else False

    def _names_it(self, text: str) -> bool:
        if self._grade is None:
            return self._name.share_in(terms(canonical(text))) > 0.5
        is_choice = self._grade.is_schooling and has("holder.lasting", self.asked) and has("holder.lasting", text)
        return is_choice or self._reaches(text)

    def _is_about_it(self, piece: str) -> bool:
        """It goes on about the paper just named, having no subject of its own."""
        if has("start.word", piece) and not has("holder.road", without("start.word", piece)):
            return False
        for key in ("unfinished", "missed", "road", "gained", "part", "stage"):
            piece = without(f"holder.{key}", piece)
        return terms(piece).weight < 1 and not grade_of(piece)

    def _verdict(self, own: list[str], rest: list[str], following: list[str]) -> bool | None:
        entry = without("holder.upkeep", " , ".join(own))
        is_later = self._is_later(entry) and not has("judge.expiry", entry)
        if has("holder.unfinished", entry) or (is_later and self._grade and self._grade.is_schooling):
            return False
        if has("holder.not_own", entry):
            return None
        steps = [step for step in pattern("holder.road").findall(entry) if step.lower() not in self.asked.lower()]
        if not steps or not _is_a_step(entry):
            is_done = bool(find_dates(entry)) or not _goes_on([*rest[len(own) :], *following])
            return True if is_done and self._is_plain(entry) else None
        if has("holder.missed", entry) or is_later:
            return False
        return any(has("holder.gained", piece) for piece in rest[len(own) :]) or None

    def _is_plain(self, entry: str) -> bool:
        """With no word of having it, the entry must be a bare name: "trained to Level 4" is none."""
        said = re.sub(r"\d", "", entry)
        if any(has(key, said) for key in ("holder.gained", "holder.held", "holder.document", "judge.expiry")):
            return True
        words = re.findall(r"(?<![\w-])[a-z][a-z-]+", re.sub(r" (?:in|of) .*", "", without_grades(entry)))
        return all(
            atom.keys & terms(self.asked).keys for atom in terms(without("holder.neutral", " ".join(words))).atoms
        )


def _is_a_step(words: str) -> bool:
    return has("holder.road", words) and (has("holder.part", words) or not has("holder.gained", words))


def _goes_on(pieces: list[str]) -> bool:
    """Before another paper is named, something is still to be done."""
    own = takewhile(lambda piece: not (has("holder.asked", piece) or grade_of(piece) or terms(piece).codes), pieces)
    said = without("holder.upkeep", " , ".join(own))
    is_short = _is_a_step(said) and (has("holder.missed", said) or has("holder.pending", said))
    return is_short or has("holder.unfinished", said) or has("holder.part", said)
