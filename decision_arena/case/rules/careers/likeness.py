"""Jobs that are the work asked for, though they have few of the requirement's words.

A title is short, so it is read the other way round: not for how much of the requirement it holds, but for whether it
holds anything that the vacancy does not.
"""

import re
from dataclasses import dataclass, replace
from functools import cached_property

from decision_arena.case.mention import narrow
from decision_arena.case.rules.careers.asked import Asked
from decision_arena.case.rules.careers.jobs import Job
from decision_arena.case.rules.careers.kinds import Kind, bare
from decision_arena.case.rules.careers.ranks import LEADING, rank_of
from decision_arena.case.rules.careers.trades import (
    asked_terms,
    is_ruled_out,
    known,
    settings,
    touched_on,
    trades,
)
from decision_arena.case.rules.terms import Terms, terms
from decision_arena.case.rules.vocabulary import has, pattern, without


@dataclass(frozen=True)
class Likeness:
    field: Asked

    def among(self, jobs: list[Job], sure: list[Job]) -> list[Job]:
        """A CV that has the requirement's words for one job would have had them for the others."""
        lined = [job for job in jobs if self._kinds_of(job.in_the_main)]
        alike = [job for job in lined if self._is_placed(job.in_the_main)]
        most = max(map(self._share_in, [*alike, *sure]), default=0)
        alike = [job for job in alike if self._share_in(job) == most or self.is_the_same_post(job)]
        return [job for job in lined if job in alike or self._carries_on(job, [*alike, *sure])]

    def is_outdone(self, job: Job, sure: list[Job]) -> bool:
        """It is named for something else, where another job has a word of the requirement that it lacks."""
        lacking = self.field.asked.keys - self._shown(_own_post(job)).keys
        better = [each for each in sure if lacking & self._shown(_own_post(each)).keys - LEADING]
        is_unnamed = not self._shown(job.name).keys & (self.field.asked.keys | self._title.keys)
        is_less = is_unnamed or self._share_in(job) < max(map(self._share_in, better), default=0)
        return bool(better) and is_less and self._is_foreign(job)

    def runs_only_a_part(self, job: Job) -> bool:
        """A place is to have been managed, and this is a section of one, or no such place at all."""
        if not self.field.is_in_charge or not has("experience.runs_a_place", self.field.words):
            return False
        shown = self._shown(job.description).keys
        is_placed = any(kind.speciality.keys & shown or not kind.speciality.atoms for kind in self.field.kinds)
        is_low = has("experience.section_head", job.post) and not self.field.is_shown_in(job.own_work)
        return not self.field.is_of_people and (is_low or not is_placed) and self._is_foreign(job)

    def is_unrelated(self, job: Job) -> bool:
        """To the vacancy, where the requirement asks only for relevant work."""
        title, theirs = self.field.counting.title, self._shown(_line(job.post)).keys | terms(job.own_work).keys
        line = terms(_line(title)).keys
        return bool(line) and not line & theirs and not trades(title) & touched_on(job.description)

    def shares_the_line(self, job: Job) -> bool:
        return bool(terms(_line(job.post)).keys & self._title.keys)

    def _is_foreign(self, job: Job) -> bool:
        line = self._line_of(job)
        ours = Terms((), self._title.keys | terms(self.field.words).keys)
        return bool(line.atoms) and line.share_in(ours) < 1

    def is_of_another_sort(self, job: Job) -> bool:
        """Pet claims are not motor claims, unless the vacancy speaks of both."""
        said, shown = self._line_of(job), self._shown(job.description)
        words = tuple(replace(atom, joined=True) for atom in self.field.asked.atoms if atom.kind != "concept")
        asked = Terms(words, self.field.asked.keys)
        return len(self.field.kinds) == 1 and bool(asked.differences(said, self._vacancy.keys, shown.keys))

    def _kinds_of(self, job: Job) -> list[Kind]:
        if has("experience.sideways", job.post) and not has("experience.sideways", self.field.counting.title):
            return []
        kinds = [kind for kind in self.field.kinds if not is_ruled_out(kind.whole, job.description)]
        return [kind for kind in kinds if self._is_in_the_line(job, kind) and self._is_high_enough(job)]

    def _is_placed(self, job: Job) -> bool:
        """There is some sign of what narrows the work."""
        shown = self._shown(job.description).keys - LEADING
        # For the vacancy's own post, one word of a field's name will do.
        words = terms(bare(self.field.words)).keys if self.is_the_same_post(job) else frozenset()
        return any(
            settings(kind.whole) | kind.whole.codes <= shown
            and (kind.speciality.keys or (kind.whole.keys | words) - LEADING or shown) & shown
            for kind in self._kinds_of(job)
        )

    def _carries_on(self, job: Job, counted: list[Job]) -> bool:
        """The same work as before, at a place that is not said to be of another kind. Few leave a field to return."""
        is_next = job.end is None and any(each.start.value < job.start.value for each in counted)
        if not is_next or self.field.is_narrow or self.field.is_post:
            return False
        is_same_work = any(kind.work.share_in(self._shown(job.post)) == 1 for kind in self.field.kinds)
        is_same_work = is_same_work or self._line_of(job).share_in(self.field.asked) == 1
        return is_same_work and settings(asked_terms(job.description)) <= self.field.asked.keys

    def _is_in_the_line(self, job: Job, kind: Kind) -> bool:
        """The post is named for the work or for the vacancy. One that is only a rank takes the line of its place."""
        ours = (kind.whole.keys | terms(bare(self.field.words)).keys | self._title.keys) - settings(kind.whole)
        post = _line(_own_post(job))
        if known(kind.work) - LEADING and kind.work.keys <= self._shown(_own_post(job)).keys:
            return True
        # The last word says what the post is: a claims secretary is a secretary.
        is_named = any(atom.keys & ours for atom in terms(post).atoms[-1:]) or trades(post) & self.field.trades
        if is_named or kind.work.share_in(self._shown(post)) == 1:
            return self._shown(post).share_in(self._vacancy) >= 0.5 or kind.work.keys <= self._shown(job.post).keys
        is_managing = self.field.is_in_charge or has("experience.any_managing", self.field.words)
        return not terms(post).atoms and is_managing and has("experience.in_command", job.post)

    def _is_high_enough(self, job: Job) -> bool:
        if self.field.is_post:
            return 0 < rank_of(self.field.words) <= rank_of(job.post) or self.is_the_same_post(job)
        asked = {key for kind in self.field.kinds for key in kind.work.keys} & LEADING
        return not self.field.is_in_charge or asked <= self._shown(job.description).keys

    def is_the_same_post(self, job: Job) -> bool:
        """As the vacancy, and held now."""
        post = terms(without("experience.present", without("experience.senior", narrow(job.post).partition("(")[0])))
        return job.end is None and bool(terms(_line(job.post)).atoms) and post.share_in(self._title) == 1

    def _line_of(self, job: Job) -> Terms:
        return self._shown(_line(without("experience.workplace", _own_post(job))))

    def _share_in(self, job: Job) -> float:
        return max(kind.whole.share_in(self._shown(job.description)) for kind in self.field.kinds)

    def _shown(self, text: str) -> Terms:
        plain = narrow(text).lower()
        spelt = self.field.shown(" ; ".join([text, *(full for short, full in self._short_forms if short in plain)]))
        return Terms(terms(text).atoms, spelt.keys)

    @cached_property
    def _short_forms(self) -> list[tuple[str, str]]:
        """财险 stands for 财产险 and HGV for heavy goods vehicles. A long word may be part of a longer one."""
        runs = re.findall("[一-鿿]{3,}", bare(self.field.words))
        found = [(run[at] + run[at + 2], run[at : at + 4]) for run in runs for at in range(0, len(run) - 2, 2)]
        words = re.findall("[a-z]{3,}", bare(self.field.words).lower())
        found += [
            (f"{a[0]}{b[0]}{c[0]} ", f"{a} {b} {c}") for a, b, c in zip(words, words[1:], words[2:], strict=False)
        ]
        return [*found, *((word, word) for word in words if len(word) > 4)]

    @cached_property
    def _title(self) -> Terms:
        return terms(self.field.counting.title)

    @cached_property
    def _vacancy(self) -> Terms:
        return Terms((), self.field.counting.vacancy | terms(self.field.words).keys)


def _own_post(job: Job) -> str:
    """The first, where it runs through several."""
    posts = pattern("experience.next_post").split(job.post)
    return next((post for post in posts if terms(post).atoms), "")


def _line(post: str) -> str:
    """Without the words that any trade's posts have."""
    return without("experience.any_post", without("experience.present", re.sub(r"\(.*", "", narrow(post))))
