"""Answers in prose, read side by side. Where a rival speaks to the same point, half of its words will do."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from decision_arena.case.rules.conditions.answers import repeats_figures
from decision_arena.case.rules.conditions.demands import Demand, alike, likeness
from decision_arena.case.rules.conditions.echoes import Echo
from decision_arena.case.rules.conditions.replies import Said
from decision_arena.case.rules.conditions.reservations import is_substitute
from decision_arena.case.rules.figures.matching import Reading
from decision_arena.case.rules.options.evidence import Evidence
from decision_arena.case.rules.terms import Atom, Terms
from decision_arena.case.rules.vocabulary import has, without

Words = frozenset[Atom]


@dataclass(frozen=True)
class Gist:
    echo: Echo
    siblings: Sequence[Terms]
    """The condition's other demands."""
    is_for_a_paper: bool

    @property
    def demand(self) -> Demand:
        return self.echo.demand

    def read(self, evidence: Evidence) -> list[Reading]:
        rivals = [each for each in self.echo.field if each is not evidence]
        said = self._offer(evidence)
        if said is None or self.echo.has_doubts(evidence) or self.echo.leaves_out(said, evidence):
            return []
        used, theirs = self._used(said.terms), [self._best(each)[1] for each in rivals]
        if self.is_for_a_paper:
            # The name of a paper may be cut short only as every rival cuts it.
            is_firm = len(theirs) > 1 and all(other and other <= used for other in theirs)
            # Or by one word from the middle of a long name.
            ends = {*self.demand.telling[:2], *self.demand.telling[-2:]}
            is_firm = is_firm or (ends <= used and 0.8 <= self._share(used) < 1 and not said.statement.question)
        else:
            is_firm = self._is_plain(said) or self._is_one_of_a_kind(used, theirs)
        return [said.reading(True)] if is_firm else []

    def _is_one_of_a_kind(self, used: Words, theirs: Sequence[Words]) -> bool:
        if self._has_the_features(used) and any(map(self._has_the_features, theirs)):
            return True
        if not any(theirs) or (_weight(used) < 2 and self._share(used) < 1):
            return False
        usual = theirs[0].intersection(*theirs)
        return self._share(used) >= 0.7 or (usual <= used and (self._share(used) >= 0.5 or _weight(usual) >= 2))

    def _used(self, words: Terms) -> Words:
        return frozenset(atom for atom in self.demand.telling if atom.keys & words.keys)

    def _share(self, used: Words) -> float:
        return _weight(used) / (_weight(self.demand.telling) or 1)

    def _has_the_features(self, used: Words) -> bool:
        return bool(self.demand.features) and self.demand.features <= {key for atom in used for key in atom.keys}

    def _is_its_own(self, used: Words) -> bool:
        return any(not any(atom.keys & other.keys for other in self.siblings) for atom in used)

    def _has_the_names(self, said: Said) -> bool:
        names = self.demand.names
        return bool(names) and all(name in f"{said.question} {said.answer}" for name in names)

    @cached_property
    def _near(self) -> dict[Evidence, list[tuple[Said, Words]]]:
        """Each option's statements that have any of the words."""
        found = {}
        for each in self.echo.field:
            pairs = ((said, self._used(said.terms)) for said in self.echo.candidates(each))
            found[each] = [(said, used) for said, used in pairs if self._is_its_own(used)]
        return found

    def _best(self, evidence: Evidence) -> tuple[Said | None, Words]:
        """Where an option comes nearest to the demand, if that is near enough to be on the subject."""
        said, used = max(self._near.get(evidence, ()), key=lambda pair: _weight(pair[1]), default=(None, frozenset()))
        whole = _weight(self.demand.telling)
        is_near = _weight(used) >= max(min(2, whole), 0.4 * whole, 1) or (said and self._has_the_names(said))
        return (said, used) if is_near or self._has_the_features(used) else (None, frozenset())

    def _offer(self, evidence: Evidence) -> Said | None:
        said, used = self._best(evidence)
        demand = self.demand
        if said is None or is_substitute(demand.text, said.answer) or demand.is_barely_in(said.terms):
            return None
        is_whole = self._share(used) == 1 or self._has_the_features(used)
        if not is_whole and replace(demand.core, atoms=tuple(self.demand.telling)).differs_from(said.terms):
            return None
        if any(atom.keys & self.demand.marked for atom in self.demand.telling if atom not in used):
            return None
        if not repeats_figures(without("judge.padding", alike(demand.text)), f"{said.question} ; {said.answer}"):
            return None
        given = self._used(likeness(said.answer))
        is_spelt_out = _weight(given) >= 3 or self._share(given) == 1 or self._has_the_features(given)
        is_spelt_out = is_spelt_out and not self.is_for_a_paper
        return said if self.echo.is_offered(said, is_spelt_out) else None

    def _is_plain(self, said: Said) -> bool:
        """Such as "SAML is included": it is said to be there, with too few other words to mean something else."""
        core, names = self.demand.core, self.demand.names
        piece = max(said.pieces, key=lambda each: core.share_in(likeness(each)), default="")
        used = self._used(likeness(piece))
        share = self._share(used)
        # The first word sets the thing apart: "bulk" in "bulk import".
        is_most = share >= 0.6 or (share >= 0.5 and self.demand.telling[0] in used)
        if said.statement.question or not (self._has_the_names(said) if names else is_most):
            return False
        words = max(piece.split(" and "), key=lambda each: core.share_in(likeness(each)))
        is_more = bool(names) and any(not atom.keys & likeness(" ".join(names)).keys for atom in used)
        allowed = 1 + is_more + bool(core.codes) if names or share >= 0.6 else 0
        others = self._others(words, "demand.free", "echo.there", "echo.setting")
        return (has("echo.there", piece) or is_more) and others <= allowed

    def _others(self, piece: str, *idle: str) -> float:
        for key in idle:
            piece = without(key, piece)
        known = likeness(self.echo.whole).keys
        return _weight([atom for atom in likeness(piece).atoms if not atom.keys & known])


def _weight(atoms: Sequence[Atom] | Words) -> float:
    return sum(atom.weight for atom in atoms)
