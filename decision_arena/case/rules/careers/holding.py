"""Whether a paper or a degree that a CV names is in hand. To name it is not to hold it."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import takewhile

from decision_arena.case.dates import find_dates
from decision_arena.case.rules.careers.letters import canonical
from decision_arena.case.rules.conditions.grades import Grade, grade_of
from decision_arena.case.rules.figures.matching import Reading
from decision_arena.case.rules.papers.passages import parts
from decision_arena.case.rules.terms import Terms, terms
from decision_arena.case.rules.vocabulary import has, pattern, without
from decision_arena.domain.quantity import Quantity

_PIECES = 40


@dataclass(frozen=True)
class Holding:
    asked: str
    today: Quantity

    def sifted(self, readings: list[Reading]) -> list[Reading]:
        """A pass that tells only of the road to it is dropped, or fails if it says that the end is not reached."""
        if has("holder.student", self.asked):
            return readings
        held = {each: self._is_held(each.statement.text) for each in readings if each.met}
        kept = [each for each in readings if held.get(each, not self._studies_for_another(each.statement.text))]
        if any(held.values()):
            return [each for each in kept if each.met or not self._is_of_a_lower_degree(each)]
        return [*kept, *(replace(each, met=False) for each, is_held in held.items() if is_held is False)]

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
        is_passing = reading.statement.is_own and not reading.statement.question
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
            self._verdict([piece, *takewhile(self._is_about_it, pieces[at + 1 :])], pieces[at:])
            for pieces in sentences
            for at, piece in enumerate(pieces[:_PIECES])
            if self._names_it(piece)
        }
        if not verdicts:
            return None if is_named and not self._names_it(text) else True
        return True if True in verdicts else None if None in verdicts else False

    def _names_it(self, text: str) -> bool:
        return self._reaches(text) if self._grade else self._name.share_in(terms(canonical(text))) > 0.5

    def _is_about_it(self, piece: str) -> bool:
        """It goes on about the paper just named, having no subject of its own."""
        if has("start.word", piece) and not has("holder.road", without("start.word", piece)):
            return False
        for key in ("unfinished", "missed", "road", "gained", "part", "stage"):
            piece = without(f"holder.{key}", piece)
        return terms(piece).weight < 1 and not grade_of(piece)

    def _verdict(self, own: list[str], rest: list[str]) -> bool | None:
        entry = without("holder.upkeep", " , ".join(own))
        is_later = any(day.quantity.value > self.today.ends[-1] for day in find_dates(entry))
        is_later = is_later and not has("judge.expiry", entry)
        if has("holder.unfinished", entry) or (is_later and self._grade and self._grade.is_schooling):
            return False
        if has("holder.not_own", entry):
            return None
        steps = [step for step in pattern("holder.road").findall(entry) if step.lower() not in self.asked.lower()]
        if not steps or (has("holder.gained", entry) and not has("holder.part", entry)):
            return True
        if has("holder.missed", entry) or is_later:
            return False
        return any(has("holder.gained", piece) for piece in rest[len(own) :]) or None
