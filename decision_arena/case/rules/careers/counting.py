"""What the rules say about how experience is counted: up to which day, and what is left out."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from decision_arena.case.dates import find_dates
from decision_arena.case.mention import narrow
from decision_arena.case.rules.requirements.bounds import amounts
from decision_arena.case.rules.requirements.clauses import Clause
from decision_arena.case.rules.terms import terms
from decision_arena.case.rules.vocabulary import find, has, pattern, without
from decision_arena.domain.quantity import Quantity

_DESCRIBED = 80
"""A post is described within this many sentences."""


@dataclass(frozen=True)
class Counting:
    until: Quantity | None
    leaving: list[tuple[str, list[Quantity]]]
    """Kinds of work that do not count, each with the lengths that its sentence asks for."""
    taken_in: list[str]
    """Kinds of work that are said to count."""
    is_narrow: bool
    """The same work on other things, or in other departments, does not count."""
    days: list[Quantity]
    """When the rules were issued, or candidates are seen. A job that still lasts has lasted until about then."""
    is_for_a_post: bool
    credentials: list[str]
    """The sentences that ask for one."""
    title: str
    """The lines that name the vacancy."""
    vacancy: frozenset[str]
    """The words that it is described in, apart from what it rules out."""

    @property
    def left_out(self) -> list[str]:
        return [item for item, _ in self.leaving]

    def of(self, clause: Clause) -> "Counting":
        """What is left out in the same sentence as one length of service may count towards another."""
        length = clause.limits[0].quantity
        return replace(self, leaving=[(item, asked) for item, asked in self.leaving if not asked or length in asked])

    def around(self, today: Quantity, others: Sequence[Quantity] = ()) -> Quantity:
        """Papers that run past the supposed day may show that the day is later."""
        latest = max(day.ends[-1] for day in (today, *self.days, *others))
        first = max(today.value, min((day.value for day in self.days), default=today.value))
        return Quantity(value=first, unit=today.unit, upto=latest if latest > first else None)


def read_counting(rules: Sequence[str], has_people: bool) -> Counting:
    return _read(tuple(rules), has_people)


@lru_cache(maxsize=8)
def _read(rules: Sequence[str], has_people: bool) -> Counting:
    stated = (_day_after(key, text) for key in ("experience.counted_to", "experience.closes") for text in rules)
    lists = [(found[0], text) for text in rules for found in pattern("experience.left_out").finditer(narrow(text))]
    items = [(item, text) for words, text in lists for item in pattern("experience.and").split(words)]
    named = [without("experience.word", without("experience.left_out_word", item)) for item, _ in items]
    lengths = ([a.quantity for a in amounts(text) if a.comparator and a.quantity.unit == "year"] for _, text in items)
    leaving = list(zip(named, lengths, strict=True))
    admitted = [text for text in rules if has("experience.counts", text)]
    taken_in = [
        item for text in admitted for item in listed_in("experience.counts", without("experience.left_out", text))
    ]
    is_narrow = any(has("experience.other", without("experience.other_posts", item)) for item, _ in items)
    days = [day.quantity for text in rules if not has("experience.to_come", text) for day in find_dates(text)]
    hiring, buying = (sum(has(key, text) for text in rules) for key in ("start.hiring", "start.buying"))
    is_for_a_post = has_people or hiring > buying
    credentials = [text for text in rules if has("judge.credential", text) and not has("experience.after", text)]
    until = next(filter(None, stated), None)
    exact = [day for day in days if not day.upto]
    top = [text for text in rules[:3] if len(text) < 70 and not text.endswith(("。", "."))]
    title = without("experience.notice", " ; ".join(top))
    described = (text for text in rules[:_DESCRIBED] if is_for_a_post and not has("experience.caveat", text))
    vacancy = frozenset(key for text in described for key in terms(text).keys)
    return Counting(until, leaving, taken_in, is_narrow, exact, is_for_a_post, credentials, title, vacancy)


def listed_in(key: str, text: str) -> list[str]:
    """The posts in a list of those that count."""
    items = (item for found in pattern(key).finditer(text) for item in pattern("experience.and").split(found[0]))
    return [without("experience.word", without("experience.taken_in_word", item)) for item in items]


def _day_after(key: str, text: str) -> Quantity | None:
    found = find(key, text)
    days = find_dates(text[found.end() :]) if found else []
    return days[0].quantity if days and days[0].start < 6 else None
