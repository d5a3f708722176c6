"""The experience that a clause asks for, and what some words say of it."""

from dataclasses import dataclass
from functools import cached_property

from decision_arena.case.mention import narrow
from decision_arena.case.rules.careers.counting import Counting, listed_in
from decision_arena.case.rules.careers.kinds import RELEVANT, Kind, bare, field_words, kinds_in, posts_in
from decision_arena.case.rules.careers.ranks import CHARGE, LEADING
from decision_arena.case.rules.careers.trades import (
    asked_terms,
    known,
    rivals,
    settings,
    shown_terms,
    trades,
)
from decision_arena.case.rules.papers.passages import parts
from decision_arena.case.rules.requirements.bounds import amounts
from decision_arena.case.rules.requirements.clauses import Clause
from decision_arena.case.rules.terms import Terms, terms
from decision_arena.case.rules.vocabulary import has, pattern, without

APART = {"sales", "service", "driving", "kitchen"}
"""Trades that are part of hardly any other, whatever the employer's business."""


@dataclass(frozen=True)
class Asked:
    clause: Clause
    counting: Counting

    @cached_property
    def words(self) -> str:
        return field_words(self.clause)

    @cached_property
    def kinds(self) -> list[Kind]:
        return posts_in(self.words) if self.is_post else kinds_in(self.words)

    @cached_property
    def asked(self) -> Terms:
        return asked_terms(bare(self.words))

    @cached_property
    def trades(self) -> set[str]:
        return trades(without("experience.setting", self.words)) or trades(self.words)

    @cached_property
    def _own_trades(self) -> set[str]:
        """The vacancy's, where the requirement names none."""
        return self.trades or trades(self.counting.title)

    @cached_property
    def is_whole_trade(self) -> bool:
        return not terms(bare(without("experience.umbrella", bare(self.words)))).atoms

    @cached_property
    def is_narrow(self) -> bool:
        is_placed = has("experience.place", self.words) and not has("experience.any_trade", self.words)
        return (self.counting.is_narrow or is_placed) and all(kind.speciality.atoms for kind in self.kinds)

    @cached_property
    def is_in_charge(self) -> bool:
        return all(kind.work.keys & LEADING for kind in self.kinds)

    @cached_property
    def is_post(self) -> bool:
        """Time in a named post is asked for."""
        text = without("experience.taken_in", self.clause.text)
        is_named = has("experience.in_post", text) or has("experience.post_name", bare(self.words))
        return bool(self.asked.atoms) and is_named and not has("experience.any_rank", self.words)

    @cached_property
    def is_of_people(self) -> bool:
        return "@team" in self.asked.keys or has("experience.people", self.words)

    @cached_property
    def _taken_in(self) -> list[str]:
        """The posts that the rules themselves say count."""
        said = without("experience.left_out", self.clause.wording.whole)
        named = [*listed_in("experience.taken_in", said), *self.counting.taken_in]
        return [words for words in named if terms(words).atoms]

    @cached_property
    def _remarks(self) -> tuple[frozenset[str], frozenset[str]]:
        """Words after the figure that were not understood: those that may admit a post, and those that may bar one."""
        rest = without("experience.taken_in", without("experience.left_out", self.clause.wording.whole))
        after = next((a.mention.end for a in amounts(rest) if a.quantity.unit in ("year", "month")), 0)
        pieces = parts(rest[after:].replace("(", ","), r"[，；;。]|,(?!\d{3})")
        caveats = [piece for piece in pieces if has("experience.caveat", piece)]
        others = [] if caveats else pieces
        said = (terms(without("experience.vague", bare(" ; ".join(each)))).keys for each in (others, caveats))
        admitting, barring = (keys - terms(self.words).keys for keys in said)
        return admitting, barring

    @cached_property
    def _may_be_taught(self) -> bool:
        return not self.trades or bool(self.trades & {"teaching", "people"})

    @cached_property
    def _is_full_time(self) -> bool:
        return has("experience.full_time", self.clause.text) or any(
            has("experience.on_the_side", words) for words in self.counting.left_out
        )

    @cached_property
    def _barred(self) -> set[str]:
        return settings(asked_terms(" ; ".join(self.counting.left_out))) - self.asked.keys - {"@making_any"}

    @cached_property
    def _fields(self) -> frozenset[str]:
        """The only ones worth looking for in a CV."""
        asked = known(self.asked).union(*(known(kind.whole) for kind in self.kinds))
        return asked.union(LEADING, self._barred, *map(rivals, asked))

    def shown(self, text: str) -> Terms:
        return shown_terms(text, self._fields)

    def is_shown_in(self, text: str, around: str = "") -> bool:
        return any(kind.is_shown_in(text, around) for kind in self.kinds)

    def is_another_trade(self, words: str) -> bool:
        theirs = trades(words)
        if self.trades:
            return bool(theirs) and not self.trades & theirs
        return bool(theirs) and theirs <= APART and self._is_specific and not self._shares_a_word(words)

    @property
    def _is_specific(self) -> bool:
        is_any = self.asked.keys <= LEADING or has("experience.any_trade", self.words)
        return self.asked.weight > 1 and not is_any and not all("_" in key for key in self.asked.keys)

    def _shares_a_word(self, text: str) -> bool:
        """An industry in common says nothing of the work."""
        return any("_" not in key for key in self.asked.keys & self.shown(text).keys - {CHARGE})

    def is_fully_in(self, text: str) -> bool:
        return any(kind.whole.share_in(self.shown(text)) == 1 for kind in self.kinds)

    def is_denied_in(self, text: str) -> bool:
        """Most of what is asked for, or the work itself with no further word."""
        denials = [found[0] for found in pattern("experience.denied").finditer(narrow(text))]
        plain = (terms(without("experience.word", without("experience.denying", words))) for words in denials)
        return any(
            kind.whole.share_in(self.shown(words)) >= RELEVANT for words in denials for kind in self.kinds
        ) or any(
            words.share_in(self.asked) == 1 and all(kind.work.share_in(words) == 1 for kind in self.kinds)
            for words in plain
        )
