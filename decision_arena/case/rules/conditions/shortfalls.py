"""The lesser kind of what is asked for: one that the rules say will not do, a known opposite, or someone else's."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from decision_arena.case.mention import narrow
from decision_arena.case.rules.conditions.demands import likeness, without_reasons
from decision_arena.case.rules.conditions.lifetimes import is_to_come
from decision_arena.case.rules.conditions.replies import Said, replies
from decision_arena.case.rules.figures.matching import Reading
from decision_arena.case.rules.options.evidence import Evidence, Statement
from decision_arena.case.rules.papers.passages import parts
from decision_arena.case.rules.requirements.clauses import Clause
from decision_arena.case.rules.terms import Atom, Terms
from decision_arena.case.rules.vocabulary import find, has, keys, pattern, without
from decision_arena.domain.quantity import Quantity

_NOT_SO = ("judge.future", "judge.loose_negation", "lesser.hoped")


@dataclass(frozen=True)
class Shortfall:
    clause: Clause
    today: Quantity

    def checked(self, readings: list[Reading], evidence: Evidence) -> list[Reading]:
        readings = self._in_its_own_name(readings, evidence)
        if not self._refused and not self._opposites:
            return readings
        every = replies(evidence.statements, evidence)
        for said in every:
            lesser = [piece for piece in said.pieces if self._is_lesser(piece)] if self._is_about(said) else []
            if not any(map(self._is_so, lesser)):
                continue
            naming = [
                self._is_so(piece) and not has("lesser.next", each.statement.question)
                for each in every
                for piece in self._naming_the_rest(each, lesser)
            ]
            if any(naming):
                continue
            readings = [reading for reading in readings if reading.statement is not said.statement]
            if naming or self._says_no_more(said, lesser):
                return [*(r for r in readings if r.statement.place is not said.statement.place), said.reading(False)]
        return readings

    @cached_property
    def _asked(self) -> str:
        return without_reasons(self.clause.text)

    @cached_property
    def _core(self) -> Terms:
        return likeness(f"{self.clause.wording.label} ; {self._asked}")

    @cached_property
    def _opposites(self) -> dict[str, str]:
        """For each quality that is wanted, the words for what would be given instead."""
        found = {key: key.replace("wanted", "substitute") for key in keys("wanted") if has(key, self._asked)}
        found.pop("wanted.export", None)  # To import is no sign of being unable to export.
        return {key: other for key, other in found.items() if not has(other, without(key, self._asked))}

    @cached_property
    def _refused(self) -> list[Terms]:
        """What the sentences beside the condition turn down, less the words that they share with it."""
        text, found = narrow(self.clause.wording.place.block.text), []
        for piece in parts(text[max(text.find(narrow(self.clause.text)[:20]), 0) :], r"[;。()]|\. |,(?=[一-鿿])"):
            if refusal := find("lesser.refused", piece):
                found += re.split(r",? n?or |[,、或]", piece[: refusal.start()].strip(" ,") or piece[refusal.end() :])
        kinds = (_words(without("lesser.plain", each)) for each in found if not has("lesser.late", each))
        own = (tuple(atom for atom in kind.atoms if not atom.keys & self._core.keys) for kind in kinds)
        return [Terms(atoms, frozenset(key for atom in atoms for key in atom.keys)) for atoms in own if atoms]

    def _is_about(self, said: Said) -> bool:
        label = said.statement.question
        is_named = self._core.share_in(said.terms) >= 0.4 or self._thing.share_in(said.terms) == 1
        return (is_named or likeness(label).share_in(self._whole) >= 0.6) and not self._is_another_standard(said)

    @cached_property
    def _thing(self) -> Terms:
        """What is to have the wanted quality."""
        text = self._asked
        for key in (*self._opposites, "alike.permit"):
            text = without(key, text)
        return likeness(text)

    @cached_property
    def _whole(self) -> Terms:
        return likeness(self.clause.wording.whole)

    def _is_lesser(self, piece: str) -> bool:
        if has("lesser.also", piece):
            return False
        if any(has(other, piece) and not has(key, without(other, piece)) for key, other in self._opposites.items()):
            return True
        is_wanted = any(has(key, piece) for key in self._opposites) or self._core.share_in(likeness(piece)) == 1
        return not is_wanted and any(kind.share_in(_words(piece)) >= 0.6 for kind in self._refused)

    def _is_so(self, piece: str) -> bool:
        return not any(has(key, piece) for key in _NOT_SO) and not is_to_come(piece, self.today)

    def _naming_the_rest(self, said: Said, lesser: Sequence[str]) -> Iterator[str]:
        """Wherever the option's papers have the words that the lesser kind lacks."""
        given = likeness(" ; ".join(lesser))
        rest = [atom for atom in self._core.atoms if not atom.keys & given.keys]
        is_about = self._is_about(said)
        for piece in (piece for piece in said.pieces if piece not in lesser):
            if self._opposites:
                is_named = any(has(key, piece) for key in self._opposites) and not self._is_lesser(piece)
                is_named = is_named and (is_about or not said.statement.question)
            else:
                is_named = is_about and 0 < _weight(rest) <= 2 * _weight(_among(rest, likeness(piece)))
            if is_named and not self._is_another_standard(said):
                yield piece

    def _is_another_standard(self, said: Said) -> bool:
        named = likeness(said.statement.question or said.answer).codes
        return bool(named and self._core.codes and not named & self._core.codes)

    def _says_no_more(self, said: Said, lesser: Sequence[str]) -> bool:
        """Other words beside it might name the right thing in a way that is not understood."""
        if any(has("judge.only", piece) or has("lesser.bound", piece) for piece in lesser):
            return True
        if not said.statement.question and has("judge.credential", self._asked) and not self._opposites:
            return False  # To hold one paper is not to lack another.
        text = " ; ".join(filter(self._is_so, said.pieces))
        for key in ("lesser.plain", "paper.plain", "paper.end", "paper.start", *self._opposites.values()):
            text = without(key, text)
        known = self._core.keys.union(*(kind.keys for kind in self._refused))
        others = [atom for atom in likeness(text).atoms if not atom.keys & known and atom.kind != "code"]
        is_named = any(kind.share_in(_words(said.answer)) >= 0.6 for kind in self._refused)
        return _weight(others) <= (2 if is_named or "wanted.independent" in self._opposites else 0)

    def _in_its_own_name(self, readings: list[Reading], evidence: Evidence) -> list[Reading]:
        """A paper that is made out to someone else fails where the rules say so, and is in doubt where they do not."""
        rule = self.clause.wording.place.block.text
        if not has("judge.credential", self._asked) or has("judge.third_party", self._asked):
            return readings
        tables = {(r.statement.source, r.statement.place.block.table): r.statement for r in readings if r.met}
        for each in evidence.statements:
            held = tables.get((each.source, each.place.block.table))
            is_near = held is not None and 0 <= each.place.position - held.place.position <= 2
            is_named = bool(self._core.codes) and self._core.codes <= each.terms.codes
            if (is_named or (is_near and not each.terms.codes - self._core.codes)) and _is_anothers(each):
                if any(r.met and r.statement.place is not each.place and is_named for r in readings):
                    continue
                against = Reading(each, met=False, working=each.text.replace(" ; ", " | ")[:160])
                return [against] if has("lesser.own_name", rule) else [r for r in readings if not r.met]
        return readings


def _is_anothers(statement: Statement) -> bool:
    """The holder that it names is a parent or the like, or a name that is not at the head of this row or paper."""
    holder, place = find("lesser.holder", statement.answer), statement.place
    named = [narrow(statement.answer)[holder.end() :]] if holder else []
    named += [cell.text for cell in statement.cells if has("lesser.holder", cell.column)]
    named += [statement.answer] if has("lesser.holder", statement.question) else []
    name = next(iter(parts(narrow(named[0]).strip(" :为是"))), "") if named else ""
    around = [*(place.block.header or []), *(place.block.cells or [])[:1], place.heading, statement.source.name]
    around += [block.text for block in place.document.blocks[:4] if block is not place.block and statement.is_own]
    firm = pattern("lesser.firm").match(name)
    return has("judge.third_party", name) or (firm is not None and firm[0] not in " ".join(around))


def _words(text: str) -> Terms:
    """Words that count for nothing elsewhere may be all that sets a kind apart: a lower tier, a standard check."""
    return likeness(pattern("lesser.slight").sub(r"\g<0>kind", text))


def _among(atoms: Sequence[Atom], words: Terms) -> list[Atom]:
    return [atom for atom in atoms if atom.keys & words.keys]


def _weight(atoms: Sequence[Atom]) -> float:
    return sum(atom.weight for atom in atoms)
