"""The jobs that are plainly not in the field: those that the rules leave out, and those named as something else."""

import re
from dataclasses import dataclass, replace

from decision_arena.case.mention import narrow
from decision_arena.case.rules.careers.asked import APART, Asked
from decision_arena.case.rules.careers.jobs import Job
from decision_arena.case.rules.careers.kinds import RELEVANT
from decision_arena.case.rules.careers.ranks import CHARGE, may_lead, rank_of
from decision_arena.case.rules.careers.trades import (
    is_hinted,
    is_ruled_out,
    known,
    rivals,
    touched_on,
    trades,
)
from decision_arena.case.rules.terms import terms
from decision_arena.case.rules.vocabulary import has, pattern, without

DESK = {"office", "people", "finance", "law", "teaching", "media", "buying", "guiding"}
"""Trades that a field with no listed trade is unlikely to take in, as it may any technical one."""


@dataclass(frozen=True)
class OtherWork(Asked):
    def _is_denied(self, job: Job) -> bool:
        """A post that bears the field's name is in it, whatever part of the work it lacked."""
        is_named = self.is_shown_in(job.in_the_main.name) and not self.is_in_charge
        return self._lacks_the_setting(job) or (not is_named and self.is_denied_in(job.description))

    def _lacks_the_setting(self, job: Job) -> bool:
        """It names what narrows the work only to say that there was none: "no union"."""
        rest = replace(job, title=without("experience.lacked", job.description), details=[], duties=[])
        return self.is_narrow and self._has_speciality(job) and not self._speciality_in(rest)

    def _is_deputy(self, job: Job) -> bool:
        """Unless the requirement itself accepts that rank."""
        ranks = pattern("experience.junior").findall
        return not {rank.lower() for rank in ranks(job.name)} <= {rank.lower() for rank in ranks(self.words)}

    def _is_managed(self, job: Job) -> bool:
        """The running of a place is asked for, and this is a job on its floor."""
        return has("experience.managing", self.words) and has("experience.operative", job.name) and not may_lead(job)

    def _has_speciality(self, job: Job) -> bool:
        return self._speciality_in(job) >= RELEVANT

    def _speciality_in(self, job: Job) -> float:
        return max((kind.speciality.share_in(self.shown(job.description)) for kind in self.kinds), default=0)

    def _is_left_out(self, job: Job) -> bool:
        """By the rules' own words, found in the name of a single post; or as a rival of what is asked for."""
        if self._is_full_time and has("experience.part_time", job.name):
            return job.is_single and not has("experience.full_time", job.title)
        if self._is_in_a_barred_setting(job):
            return True
        if job.duties:
            return False
        if has("experience.several_posts", job.name):
            posts = [replace(job, title=post, details=[]) for post in job.posts if post != job.name]
            return len(posts) > 1 and all(post.is_single and self._is_left_out(post) for post in posts)
        name, described = self.shown(job.name), self.shown(job.description)
        if all(any(rivals(key) & name.keys for key in known(kind.whole) - described.keys) for kind in self.kinds):
            return True
        return self._is_barred(job)

    def _is_barred(self, job: Job) -> bool:
        is_below = has("experience.junior", job.name) or has("experience.low_rank", job.post)
        if self.is_fully_in(job.name) and not is_below:
            # Only a form of the work itself, such as home brewing, can bar a post that bears its name.
            return any(self.is_fully_in(w) and self._is_in_words(w, job.name) for w in self.counting.left_out)
        return any(self._is_named_as(words, job) for words in self.counting.left_out)

    def _is_in_a_barred_setting(self, job: Job) -> bool:
        """The rules name a kind of employer that does not count, and this one is not of the kind asked for."""
        is_narrowed = all(kind.speciality.atoms for kind in self.kinds)
        return is_narrowed and bool(self._barred & self.shown(job.name).keys) and self._speciality_in(job) < 1

    def _is_in_words(self, left_out: str, name: str) -> bool:
        item = terms(left_out)
        return item.share_in(self.shown(name)) == 1 and item.share_in(terms(self.words)) < 1

    def _is_named_as(self, left_out: str, job: Job) -> bool:
        """In the same words or, if it does not show the work asked for, as the same trade."""
        name = self.shown(job.name)
        if self._is_in_words(left_out, job.name):
            return True
        barred, named = trades(left_out), trades(job.name)
        is_done = any(kind.work.keys & name.keys for kind in self.kinds) or self.is_shown_in(job.description)
        is_alike = barred & named and not has("experience.other", left_out) and not named & self._own_trades
        return bool(is_alike) and not is_done

    def _is_like_the_left_out(self, job: Job, sure: list[Job]) -> bool:
        """Its name has a word of what does not count, which the jobs that do count lack."""
        barred = terms(without("experience.vague", " ; ".join(self.counting.left_out))).keys
        telling = barred - terms(" ; ".join([self.words, *(each.name for each in sure)])).keys
        found = self.shown(job.description).keys
        is_shown = any((kind.speciality.keys or kind.work.keys) & found for kind in self.kinds)
        return bool(telling & terms(job.name).keys) and not is_shown

    def _is_other_work(self, job: Job, sure: list[Job], first: list[Job]) -> bool:
        """Lacking the clause's words proves little: the job must be named as something else, beside one that counts."""
        if self._lacks_the_setting(job):
            return True
        is_denied, title = self._is_denied(job), job.title
        if self._is_full_time or not has("experience.as_well", job.description):
            job = replace(job.in_the_main, duties=[duty if duty in sure else duty.in_the_main for duty in job.duties])
        if any(duty not in sure and self._shares_a_word(duty.title) for duty in job.duties):
            return False
        if any(duty in sure for duty in job.duties):
            return not self._shares_a_word(job.title) and self._is_other_work(self._before_duties(job), sure, [])
        if precedes(job, first) or (is_denied and not self.is_shown_in(job.in_the_main.description)):
            return True
        if is_denied and self.is_denied_in(title) and not self.is_shown_in(job.in_the_main.title):
            return True
        if job.end is None and job.start.value > max(each.start.value for each in sure):
            # People seldom leave their field and then apply for a post in it, so the name must be plainly apart.
            is_apart = trades(job.post) & APART or (self.trades and not self._shares_a_word(job.description))
            return bool(is_apart) and not is_hinted(self.asked, job.description) and self._is_other_trade(job, sure)
        if job.is_single and self._is_like_the_left_out(job, sure):
            return True
        if self.is_post:
            return self._is_other_post(job)
        return self._is_elsewhere(job, sure) or self._is_other_trade(job, sure)

    def _before_duties(self, job: Job) -> Job:
        """Where the job's name says nothing, the rest of the account says what was done at first."""
        pieces = re.split("[，。；;,.]", narrow(job.description))
        rest = " ".join(re.sub(r"\d", "", piece) for piece in pieces if not self._shares_a_word(piece))
        return replace(job, title=job.title if trades(job.name) else rest, details=[], duties=[])

    def _is_other_post(self, job: Job) -> bool:
        described, named = self.shown(job.description).keys, trades(job.name)
        if has("experience.top_post", job.post) or not (named or has("experience.post_word", job.name)):
            return False
        is_junior = has("experience.full_rank", self.clause.text) and self._is_deputy(job)
        is_below = CHARGE in self.shown(self.words).keys and not may_lead(job)
        is_junior = is_junior or (has("experience.qualified", self.words) and has("experience.unqualified", job.post))
        if job.is_single and (is_junior or is_below or named & APART - self.trades):
            return True
        is_head = has("shown_by.charge", job.post) and not has("experience.sideways", job.post)
        if is_head and rank_of(job.post) >= rank_of(self.words):
            # It may be the same post under another name, or a higher one.
            return False
        ranks = {key for kind in self.kinds for atom in kind.work.atoms[-1:] for key in atom.keys}
        work = {key for kind in self.kinds for key in kind.work.keys} - {CHARGE}
        return not (ranks & described or named & self.trades or work & self.shown(job.name).keys)

    def _is_elsewhere(self, job: Job, sure: list[Job]) -> bool:
        """The same work, perhaps, but in another department or on other things."""
        if not self.is_narrow or not (self.counting.is_narrow or has("experience.place", job.name)):
            return False
        shown = without("experience.vague", " ; ".join(each.name for each in sure))
        alike = terms(shown).keys - terms(self.words).keys if self.counting.is_narrow else frozenset()
        return not any((kind.speciality.keys | alike) & self.shown(job.description).keys for kind in self.kinds)

    def _is_other_trade(self, job: Job, sure: list[Job]) -> bool:
        is_each_named = job.is_single or (len(job.posts) > 1 and all(map(trades, job.posts)))
        named = trades(job.post)
        if has("experience.any_trade", without("experience.setting", self.words)) or not is_each_named or not named:
            return False
        if "service" in named and has("experience.technical", job.post) and not self.trades & (DESK | APART):
            # Such an engineer may do any of the technical work, on the customer's premises.
            return False
        is_placed = has("experience.setting", self.words)
        if all(is_ruled_out(kind.work if is_placed else kind.whole, job.description) for kind in self.kinds):
            return True
        if self.is_shown_in(job.own_work) or touched_on(job.own_work) & self.trades - named:
            return False
        if self.trades:
            is_apart = named & APART and not self.trades & APART and not is_hinted(self.asked, job.name)
            return bool(is_apart) or not touched_on(job.description) & self.trades
        is_like_the_rest = trades(job.description) & trades(" ; ".join(each.name for each in sure))
        # Selling tea is no nearer to tasting it than selling anything else.
        is_done = any((k.work.keys - k.speciality.keys) & self.shown(job.description).keys for k in self.kinds)
        is_unlike = not (is_like_the_rest or (self._shares_a_word(job.description) and (is_done or not named & APART)))
        return bool(named & APART or named <= DESK) and self._is_specific and is_unlike


def precedes(job: Job, others: list[Job]) -> bool:
    return bool(others) and all(job.start.value < other.start.value for other in others)
