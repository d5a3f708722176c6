"""Which of a CV's jobs are in the field that a clause asks for: certainly, possibly, or plainly not."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from decision_arena.case.dates import find_dates
from decision_arena.case.mention import narrow
from decision_arena.case.rules.careers import Job
from decision_arena.case.rules.clauses import Clause
from decision_arena.case.rules.terms import Terms, terms
from decision_arena.case.rules.vocabulary import find, has, keys, pattern, without
from decision_arena.domain.quantity import Quantity

_RELEVANT = 0.45
_APART = {"trades.sales", "trades.service", "trades.driving", "trades.kitchen"}
"""Trades that are part of hardly any other, whatever the employer's business."""


@dataclass(frozen=True)
class Counting:
    """What the rules say about how experience is counted."""

    until: Quantity | None
    left_out: list[Terms]
    """Kinds of work that do not count."""
    is_narrow: bool
    """The same work on other things, or in other departments, does not count."""


def read_counting(rules: Sequence[str]) -> Counting:
    stated = (text[found.end() :] for text in rules if (found := find("experience.counted_to", text)))
    until = next((day.quantity for text in stated for day in find_dates(text)[:1] if day.start < 4), None)
    lists = [found[0] for text in rules for found in pattern("experience.left_out").finditer(narrow(text))]
    items = [item for words in lists for item in pattern("experience.and").split(words)]
    named = [
        terms(without("experience.word", without("experience.left_out_word", item)))
        for item in items
        if not has("experience.other", item)
    ]
    return Counting(until, [item for item in named if item.atoms], any(has("experience.other", item) for item in items))


@dataclass(frozen=True)
class Field:
    clause: Clause
    counting: Counting

    @cached_property
    def words(self) -> str:
        subject = re.sub(r"\([^()]*\)", " ", pattern("experience.left_out").sub(" ", narrow(self.clause.subject)))
        for day in find_dates(subject):
            subject = subject.replace(day.text, " ")
        return subject if terms(without("experience.word", subject)).atoms else self.clause.wording.label

    @cached_property
    def asked(self) -> Terms:
        return terms(without("experience.word", self.words))

    @cached_property
    def speciality(self) -> frozenset[str]:
        """The first half of the words, which narrows the second: "pressure vessel" in "pressure vessel welding"."""
        atoms = terms(without("experience.vague", without("experience.word", self.words))).atoms
        follows_verb = self.words.isascii() and atoms and atoms[0].keys != self.asked.atoms[0].keys
        cut = len(atoms) if follows_verb else len(self.asked.atoms) // 2
        return frozenset(key for atom in atoms[:cut] for key in atom.keys).difference(*(a.keys for a in atoms[cut:]))

    @cached_property
    def is_whole_trade(self) -> bool:
        return not terms(without("experience.word", without("experience.umbrella", self.words))).atoms

    @cached_property
    def post(self) -> frozenset[str]:
        """The last word of a post's name, where time in that post is asked for."""
        is_post = self.asked.atoms and has("experience.in_post", self.clause.text)
        return self.asked.atoms[-1].keys if is_post else frozenset()

    def sort(self, jobs: list[Job]) -> tuple[list[Job], list[Job]]:
        """The time that counts for certain, and the jobs that might."""
        jobs = [job for job in jobs if not self._is_left_out(job)]
        sure = [counted for job in jobs for counted in self._certain(job)]
        special = [job for job in sure if self.speciality & terms(job.description).keys]
        # A CV that names the speciality for one job would have named it for the others.
        sure = special if special or (self.speciality and self.counting.is_narrow) else sure
        return sure, [job for job in jobs if job in sure or not sure or not self._is_other_work(job, sure)]

    def is_another_trade(self, words: str) -> bool:
        ours, theirs = _trades(self.words), _trades(words)
        return bool(ours and theirs) and not ours & theirs

    def _certain(self, job: Job) -> list[Job]:
        duties = [duty for duty in job.duties if self._is_shown_in(duty.title)]
        is_junior = has("experience.junior", job.name) and (self.post or has("experience.in_charge", self.words))
        if is_junior or has("experience.partial", job.name):
            return duties
        if self.post:
            name = terms(job.title)
            is_held = self._is_shown_in(job.title) and self.asked.share_in(name) >= 0.7 and self.post & name.keys
            return [job] if is_held else duties
        is_shown = self._is_shown_in(job.title) or (not duties and self._is_shown_in(job.description))
        is_alike = _trades(job.name) & _trades(self.words) and (
            self.is_whole_trade or self.speciality & terms(job.title).keys
        )
        is_other = self.is_another_trade(job.name) and self.is_another_trade(job.description)
        is_other = is_other or bool(_trades(self.words) and _trades(job.name) & _APART - _trades(self.words))
        return [job] if (is_shown or is_alike) and not is_other else duties

    def _is_shown_in(self, text: str) -> bool:
        asked, found = self.asked, terms(text)
        if not asked.atoms:
            return True
        # 前端开发 has most of the words of 后端开发, and lacks the one that matters.
        is_akin = asked.differs_from(found) and not asked.atoms[0].keys & found.keys
        # Nor does the speciality alone show the work: selling drugs is not testing them.
        work = asked.keys - self.speciality
        is_named = asked.codes <= found.codes and (not work or bool(work & found.keys))
        return asked.share_in(found) >= _RELEVANT and is_named and not is_akin

    def _is_left_out(self, job: Job) -> bool:
        """By the rules' own words, found in the name of a single post."""
        if has("experience.full_time", self.clause.text) and has("experience.part_time", job.name):
            return not has("experience.full_time", job.title)
        name = terms(job.name)
        named = [item for item in self.counting.left_out if item.share_in(name) == 1 and item.share_in(self.asked) < 1]
        is_also_asked = self.asked.share_in(name) == 1 and not has("experience.junior", job.name)
        return bool(named) and not (is_also_asked or job.duties or has("experience.several_posts", job.name))

    def _is_other_work(self, job: Job, sure: list[Job]) -> bool:
        """Lacking the clause's words proves little: the job must be named as something else, beside one that counts."""
        if any(self._is_shown_in(duty.title) for duty in job.duties):
            return False
        if any(has("experience.first", each.description) and job.start.value < each.start.value for each in sure):
            return True
        described, shown = terms(job.description), " ; ".join(each.name for each in sure)
        is_single = not has("experience.several_posts", job.title)
        if self.post:
            is_junior = has("experience.full_rank", self.clause.text) and has("experience.junior", job.name)
            is_akin = self.post & described.keys or _trades(job.name) & _trades(self.words)
            return (is_junior and is_single) or not is_akin
        if self.counting.is_narrow and self.speciality:
            alike = terms(without("experience.vague", shown)).keys - self.asked.keys
            return not (self.speciality | alike) & described.keys
        if has("experience.any_trade", self.clause.text) or not is_single:
            return False
        asked = _trades(self.words)
        if asked:
            return bool(_trades(job.name)) and not _trades(job.description) & asked
        # A field that is no listed trade may take in any technical one.
        is_apart = len(self.asked.atoms) > 1 and not self.asked.keys & described.keys
        return is_apart and bool(_trades(job.name) & _APART) and not _trades(job.description) & _trades(shown)


def _trades(text: str) -> set[str]:
    """Leaving out the trade of an employer, or of the users of a system."""
    own = without("experience.not_a_trade", text)
    return {key for key in keys("trades") if has(key, own)}
