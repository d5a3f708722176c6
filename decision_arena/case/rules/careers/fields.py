"""Which of a CV's jobs are in the field that a clause asks for: certainly, possibly, or plainly not."""

from dataclasses import dataclass, replace
from functools import cached_property

from decision_arena.case.mention import narrow
from decision_arena.case.rules.careers.asked import APART
from decision_arena.case.rules.careers.gaps import years_in
from decision_arena.case.rules.careers.jobs import Job, is_during
from decision_arena.case.rules.careers.kinds import RELEVANT
from decision_arena.case.rules.careers.likeness import Likeness
from decision_arena.case.rules.careers.other_work import DESK, OtherWork, precedes
from decision_arena.case.rules.careers.ranks import LEADING, may_lead, outranks
from decision_arena.case.rules.careers.trades import (
    asked_terms,
    known,
    settings,
    trades,
)
from decision_arena.case.rules.papers.passages import parts
from decision_arena.case.rules.requirements.bounds import Amount, amounts
from decision_arena.case.rules.terms import terms
from decision_arena.case.rules.vocabulary import find, has, pattern, without


@dataclass(frozen=True)
class Field(OtherWork):
    def sort(self, jobs: list[Job], profile: list[str]) -> tuple[list[Job], list[Job]]:
        """The time that counts for certain, and the jobs that might."""
        listed = [job for job in jobs if self._listed_as(job)]
        present = [job for job in jobs if job.end is None and not self._is_named_out(job)]
        jobs = [job for job in jobs if not self._is_left_out(job) or (job in listed and not self._is_barred(job))]
        sure, possible = self._placed(jobs, profile)
        sure += [job for job in listed if job in jobs and job not in sure and self._is_plainly_taken_in(job, jobs)]
        admitted, doubted = ([job for job in jobs if keys & terms(job.post).keys] for keys in self._remarks)
        doubted += filter(self._is_named_out, jobs)
        if not self.asked.atoms and has("experience.relevant", self.clause.text):
            doubted += [job for job in jobs if self._likeness.is_unrelated(job)]
        named = [job for job in jobs if job in listed or job in admitted]
        # That someone in the vacancy's line has no month of it is less likely than a misreading.
        possible = possible or [job for job in present if self._likeness.shares_the_line(job)]
        return [job for job in sure if job not in doubted], list(dict.fromkeys([*possible, *named]))

    @cached_property
    def _likeness(self) -> Likeness:
        return Likeness(self)

    def _is_named_out(self, job: Job) -> bool:
        return any(self._is_in_words(words, job.post) for words in self.counting.left_out)

    def _listed_as(self, job: Job) -> list[str]:
        return [post for post in self._taken_in if terms(post).share_in(terms(job.name)) >= 0.7]

    def _is_plainly_taken_in(self, job: Job, jobs: list[Job]) -> bool:
        """A list of posts does not lift the setting that was asked for, nor a list of ranks the line of work."""
        is_rank = not any(terms(without("experience.rank", post)).atoms for post in self._listed_as(job))
        around = self.shown(job.description if is_rank else " ; ".join(each.name for each in jobs)).keys
        needed = (known(kind.whole) - LEADING if is_rank else settings(kind.whole) for kind in self.kinds)
        is_less = self._is_deputy(job) or has("experience.partial", job.name) or self._is_left_out(job)
        is_placed = any(keys <= around for keys in needed) and (not is_rank or self._shares_a_word(job.description))
        return job.is_single and is_placed and not is_less

    def _placed(self, jobs: list[Job], profile: list[str]) -> tuple[list[Job], list[Job]]:
        likeness = self._likeness
        apart = [job for job in jobs if likeness.is_of_another_sort(job) or likeness.runs_only_a_part(job)]
        sure = [counted for job in jobs if job not in apart for counted in self._certain(job)]
        sure = [job for job in sure if not likeness.is_outdone(job, sure)]
        whole = [job for job in jobs if self._speciality_in(job) == 1 and has("experience.setting", self.words)]
        named = whole or [job for job in jobs if self._has_speciality(job)]
        special = [job for job in sure if any(job is each or job in each.duties for each in named)]
        # A CV that names the speciality for one job would have named it for the others.
        sure = special if special or self.is_narrow else sure
        if not sure and any(map(self.is_fully_in, profile)):
            # A summary describes the latest job, if that is the same work.
            latest = sorted(jobs, key=lambda job: job.start.value)[-1:]
            sure = [job for job in latest if self._certain(job, self.words)]
        plain = [
            job for job in jobs if not (job in sure or job in apart or self._is_less(job) or self._is_other_line(job))
        ]
        sure += likeness.among([job for job in plain if not any(duty in sure for duty in job.duties)], sure)
        first = [job for job in jobs if job in sure and self._is_said_to_be_first(job)]
        sure = [job for job in sure if not precedes(job, first) or self.is_fully_in(job.title)]
        near = (
            sure
            or first
            or [job for job in jobs if any(k.work.share_in(self.shown(job.post)) == 1 for k in self.kinds)]
        )
        near = near or [job for job in jobs if self._shares_a_word(job.title)]
        near = near or [job for job in jobs if self.is_in_charge and may_lead(job)]
        maybe = [job for job in jobs if job in near or not near or not self._is_other_work(job, near, first)]
        return sure, [*maybe, *(duty for job in jobs if job not in maybe for duty in job.duties if duty in sure)]

    def _is_junior(self, job: Job) -> bool:
        """A deputy manager is below a manager, but above a supervisor."""
        asked, held = (has("experience.middle_rank", text) for text in (self.words, job.name))
        is_above = has("clause.or_more", self.words) and not asked and held
        is_below = self.is_post and has("experience.low_rank", job.post) and not has("experience.low_rank", self.words)
        has_staff = self.is_of_people and "@team" in self.shown(" ; ".join(job.details)).keys
        is_any_rank = has_staff or (has("experience.any_rank", self.words) and not has("experience.aide", job.post))
        is_deputy = self._is_deputy(job) and (self.is_post or (self.is_in_charge and not is_any_rank))
        return is_below or (is_deputy and not is_above)

    def _is_said_to_be_first(self, job: Job) -> bool:
        """A first post as a manager is not the first in the trade."""
        said = [piece for piece in parts(job.description, "[，；;。:]|, ") if has("experience.first", piece)]
        is_of_rank = self.is_in_charge or self.is_post or has("experience.managing", self.words)
        return any(is_of_rank or self.is_fully_in(piece) or not has("experience.of_rank", piece) for piece in said)

    def _certain(self, job: Job, around: str = "") -> list[Job]:
        duties = [duty for duty in job.duties if self.is_shown_in(duty.in_the_main.title, job.title)]
        duties = duties if self._is_full_time else [d for d in job.duties if self.is_shown_in(d.title, job.title)]
        if self._is_less(job):
            return duties
        main, around = job.in_the_main, f"{job.description} ; {around}"
        named = self.shown(job.name).keys
        if any(kind.whole.keys and kind.whole.keys == settings(kind.whole) <= named for kind in self.kinds):
            # Only a setting is asked for, so any work in it will do.
            return [job]
        if self.is_post:
            name, wider = self.shown(main.title), self.shown(around)
            held = [k for k in self.kinds if k.work.share_in(name) >= 0.7 and k.work.atoms[-1].keys & name.keys]
            is_placed = any(not k.speciality.atoms or k.speciality.share_in(wider) >= RELEVANT for k in held)
            is_above = has("clause.or_more", self.clause.text) and outranks(main.post, self.words, around)
            return [job] if is_placed or is_above else duties
        # A duty that has a start of its own was not done before it.
        is_dated = any(self.is_in_charge or self.is_shown_in(duty.title) for duty in duties)
        is_shown = self.is_shown_in(main.title, around) or (not is_dated and self.is_shown_in(main.description))
        is_alike = trades(main.name) & self.trades and not self.is_in_charge and self.is_whole_trade
        return [job] if (is_shown or is_alike) and not self._is_other_line(job) else duties

    def _is_less(self, job: Job) -> bool:
        is_below = self._is_junior(job) or has("experience.partial", job.name) or self._is_managed(job)
        is_below = is_below or self._only_serves_it(job) or (not job.is_single and has("experience.not_work", job.name))
        return is_below or self._is_denied(job) or self._is_partly_other(job) or self._began_later(job)

    def _only_serves_it(self, job: Job) -> bool:
        """The field is what a tool or a service is for: a payroll software consultant runs no payroll."""
        found = find("experience.about_it", job.post)
        if not found or trades(found[0]) & self._own_trades or terms(found[0]).keys & terms(self.words).keys:
            return False
        return bool(self.trades & DESK & trades(job.post[: found.start()]))

    def _began_later(self, job: Job) -> bool:
        """The dates are those of the employer, and the work has a later year or a shorter length of its own."""
        text = job.statement.text
        is_turned = has("experience.turned", job.title) or any(has("experience.turned", d.title) for d in job.duties)
        inner = (day for day in years_in(text) if day.value > job.start.ends[-1] and is_during(day, job))
        is_latest = any(self._is_a_part(job, amount) for amount in amounts(job.title))
        # With no date at all, the move may have been made last month.
        moves = (found[0] for found in pattern("experience.moved_into").finditer(narrow(job.description)))
        is_undated = not job.duties and any(self.is_shown_in(words) for words in moves)
        return is_latest or is_undated or (is_turned and any(day != job.end for day in inner))

    def _is_a_part(self, job: Job, length: Amount) -> bool:
        """Years within a job's dates are those of other work, unless they are of a rank, a record or the whole."""
        if self.is_shown_in(words := length.clause):
            return job.end is None and has("experience.only_for", words)
        is_explained = any(has(f"experience.{key}", words) for key in ("in_command", "record", "length", "earlier"))
        return length.quantity.unit == "year" and bool(terms(length.near).atoms) and not is_explained

    def _is_other_line(self, job: Job) -> bool:
        """A post of another trade may touch on the field without being in it."""
        main = job.in_the_main
        if self._likeness.is_the_same_post(job):
            return False
        # An employer's name may show the work, though not that of its clerks.
        named = asked_terms(main.post if trades(main.post) & (APART | DESK) else main.name)
        is_named = self.is_shown_in(main.name) and any(kind.work.keys & named.keys for kind in self.kinds)
        is_other = self.trades and self.is_another_trade(main.post) and not is_named
        is_other = is_other or (has("experience.teacher", main.name) and not self._may_be_taught)
        return bool(is_other or (trades(job.post) & APART - self.trades and (self.trades or self._is_specific)))

    def _is_partly_other(self, job: Job) -> bool:
        """It runs through several posts, of which one is in another trade. A higher rank is no other trade."""
        told = job if self.is_shown_in(job.title) else replace(job, title=" ".join(job.details[:1]), details=[])
        first, *later = ([] if told.is_single else told.posts) or [""]
        posts = [first, *(post for post in later if self.is_another_trade(without("experience.any_post", post)))]
        if self.is_fully_in(first) and not has("experience.post_word", first):
            # All were held in a unit that is named for the work.
            posts = [post for post in posts if trades(post) & APART]
        return any(self.is_another_trade(post) and not self.is_shown_in(post, job.title) for post in posts)
