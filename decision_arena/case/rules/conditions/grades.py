"""Ranks such as degrees and licence classes."""

import re
from dataclasses import dataclass
from functools import lru_cache

from decision_arena.case.dates import find_dates
from decision_arena.case.mention import narrow
from decision_arena.case.rules.vocabulary import has, keys, pattern, without


@dataclass(frozen=True)
class Grade:
    """A key such as `ladders.degree_3` is the third rung, counted upwards, of the ladder `degree`."""

    ladder: str
    rung: int
    text: str

    @property
    def is_schooling(self) -> bool:
        return self.ladder == "ladders.degree"

    def all_in(self, text: str) -> list[int]:
        return [rung for ladder, rung in _rungs(text) if ladder == self.ladder]

    def is_reached_by(self, rung: int) -> bool | None:
        """Numbered classes run either way: first class is the best licence, level 3 the better protection."""
        if rung in self.all_in(self.text) and has("clause.or", without("clause.or_more", self.text)):
            return True
        if rung == self.rung or self.ladder != "ladders.numbered":
            return rung >= self.rung
        if has("judge.rising", self.text) == has("judge.falling", self.text):
            return None
        return (rung > self.rung) == has("judge.rising", self.text)


@lru_cache(maxsize=8192)
def _rungs(text: str) -> list[tuple[str, int]]:
    plain = narrow(text)
    found = [(m.start(), key.rpartition("_")) for key in keys("ladders") for m in pattern(key).finditer(plain)]
    return [(ladder, int(rung)) for _, (ladder, _, rung) in sorted(found)]


def grade_of(text: str) -> Grade | None:
    """The lowest rung that a condition names."""
    found = _rungs(re.sub(r"\([^()]*\)", " ", narrow(text))) or _rungs(text)
    if found and found[0][0] == "ladders.degree" and has("judge.school", text):
        return None
    return Grade(found[0][0], min(rung for ladder, rung in found if ladder == found[0][0]), text) if found else None


@lru_cache(maxsize=4096)
def without_grades(text: str) -> str:
    if not _rungs(text):
        return text
    for key in keys("ladders"):
        text = without(key, text)
    return without("judge.grade_word", text)


def is_listed(grade: Grade, name: str, details: str) -> bool:
    """A row in a list of degrees or certificates, whose first cell names the thing held."""
    is_demand = has("clause.or_more", name) or has("force.modal", name)
    is_held = not any(has(key, details) for key in ("judge.lacking", "judge.future", "judge.loose_negation"))
    is_entry = grade.is_schooling or bool(find_dates(details))
    return bool(grade.all_in(name)) and not grade.all_in(details) and is_held and is_entry and not is_demand


def is_in_subject(asked: str, said: str) -> bool:
    """Whether a degree is in a subject that falls under one asked for, as chemistry does under science."""
    return any(has(key, asked) and has(key.replace("subjects", "majors"), said) for key in keys("subjects"))
