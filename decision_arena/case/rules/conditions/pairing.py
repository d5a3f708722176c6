"""A column, row or phrase that stands for a condition in fewer words, the same for every option."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from decision_arena.case.rules.conditions.answers import repeats_figures, says
from decision_arena.case.rules.conditions.demands import alike, likeness
from decision_arena.case.rules.conditions.echoes import Echo
from decision_arena.case.rules.conditions.opposites import is_substitute
from decision_arena.case.rules.conditions.replies import Said, replies
from decision_arena.case.rules.figures.matching import Reading
from decision_arena.case.rules.options.evidence import Evidence
from decision_arena.case.rules.requirements.clauses import Clause
from decision_arena.case.rules.terms import Atom, Terms
from decision_arena.case.rules.vocabulary import find, has, is_only, without

_NEARLY_ALL = 0.8


@dataclass(frozen=True)
class Pairing:
    echo: Echo
    clause: Clause
    clauses: Sequence[Clause]
    """Every condition of the rules, since a label stands for the one that it fits best."""
    siblings: Sequence[Terms]
    """The condition's other demands."""

    def read(self, evidence: Evidence) -> list[Reading]:
        if not self._own or self.echo.has_doubts(evidence, self._column):
            return []
        if self._column:
            rows = [said for said in self._rows[evidence] if said.statement.question == self._column]
            return [said.reading(met) for said in rows if (met := self._outcome(said)) is not None]
        said, used = self._phrases.get(evidence, (None, frozenset()))
        if said is None or not self.echo.is_offered(said) or is_substitute(self.echo.demand.text, said.answer):
            return []
        return [said.reading(True)] if self._is_the_usual_phrase(evidence) or self._is_plain(said, used) else []

    @cached_property
    def _own(self) -> list[Atom]:
        """The words that set this demand apart from the rest of the condition."""
        return [a for a in self.echo.demand.core.atoms if not any(a.keys & other.keys for other in self.siblings)]

    def _is_named_in(self, text: str) -> bool:
        core, words = self.echo.demand.core, likeness(text)
        if not any(_is_in(atom, words) for atom in self._own) or core.differs_from(words):
            return False
        if any(atom.keys & self.echo.marked and not atom.keys & words.keys for atom in core.atoms):
            return False
        return repeats_figures(without("judge.padding", self.echo.demand.text), text)

    @cached_property
    def _rows(self) -> dict[Evidence, list[Said]]:
        """Each option's plain verdicts, under their labels."""
        return {
            each: [
                said for said in replies((s for s in each.statements if s.question), each) if _verdict(said) is not None
            ]
            for each in self.echo.field
        }

    @cached_property
    def _column(self) -> str:
        """The one label that several options answer, which fits this condition and no other as well."""
        asked = [{said.statement.question for said in rows} for rows in self._rows.values()]
        labels = {
            label for own in asked for label in own if sum(label in other for other in asked) >= min(2, len(asked))
        }
        fitting = [label for label in labels if self._stands_for_it(label)]
        return fitting[0] if len(fitting) == 1 else ""

    def _stands_for_it(self, label: str) -> bool:
        words = likeness(without("demand.trial", label))
        held = _weight_in(words, likeness(self.clause.wording.whole))
        if not held or held < _NEARLY_ALL * words.weight or not self._is_named_in(label):
            return False
        if has("judge.loose_negation", alike(label)) or has("judge.future", label) or has("demand.burden", label):
            return False
        others = (c for c in self.clauses if c.force != "term" and c.wording is not self.clause.wording)
        return all(_weight_in(words, likeness(other.wording.whole)) < held for other in others)

    def _outcome(self, said: Said) -> bool | None:
        """To fail, the label must name the demand by more than a plain word, and a rival must pass under it."""
        if _verdict(said):
            return None if self.echo.is_doubtful(said) else True
        rivals = (other for rows in self._rows.values() for other in rows if other.statement.question == self._column)
        passed, label = sum(bool(_verdict(other)) for other in rivals), likeness(self._column)
        is_named = _weight([atom for atom in self._atoms if _is_in(atom, label)]) >= 1
        is_firm = passed > 0 if _weight_in(label, self.echo.demand.core) >= 1.5 else passed > 1 and is_named
        return False if is_firm and not has("clause.or", without("clause.or_more", self.clause.text)) else None

    @cached_property
    def _atoms(self) -> list[Atom]:
        """The demand's words, less whatever it is that must do the thing."""
        text = self.echo.demand.text
        modal = find("force.modal", text)
        doer = likeness(text[: modal.start()]).keys if modal and not has("demand.passive", text[modal.end() :]) else ()
        return [atom for atom in self.echo.demand.core.atoms if atom.keys.isdisjoint(doer)]

    @cached_property
    def _phrases(self) -> dict[Evidence, tuple[Said, frozenset[Atom]]]:
        """Where each option comes nearest to the demand, and the demand's words that it uses there."""
        found, whole = {}, _weight(self._atoms)
        for each in self.echo.field:
            near = [
                (said, frozenset(atom for atom in self._atoms if atom.keys & likeness(words).keys))
                for said in replies(each.about(self.echo.demand.core.keys | self.clause.terms.keys), each)
                for words in ([said.statement.text] if said.statement.question else said.pieces)
                if self._is_named_in(words)
            ]
            said, used = max(near, key=lambda pair: _weight(pair[1]), default=(None, frozenset[Atom]()))
            if said and (_weight(used) >= max(min(2, whole), 0.4 * whole, 1) or self._has_the_names(said)):
                found[each] = said, used
        return found

    def _is_the_usual_phrase(self, evidence: Evidence) -> bool:
        """A word that every rival troubles to say is one that this option may have left out on purpose."""
        used, rivals = self._phrases[evidence][1], [u for each, (_, u) in self._phrases.items() if each is not evidence]
        if len(rivals) < 2 or _weight(used) < max(2, 0.4 * _weight(self._atoms)):
            return False
        usual = rivals[0].intersection(*rivals)
        return all(other <= used for other in rivals) or (
            usual <= used and _weight(usual) >= 2 and not self._is_for_a_paper
        )

    def _has_the_names(self, said: Said) -> bool:
        names, text = self.echo.demand.names, f"{said.question} {said.answer}"
        return bool(names) and not self._is_for_a_paper and all(name in text for name in names)

    @cached_property
    def _is_for_a_paper(self) -> bool:
        return has("judge.credential", self.echo.demand.text) or has("judge.credential", self.clause.wording.label)

    def _is_plain(self, said: Said, used: frozenset[Atom]) -> bool:
        """Such as "SAML is included": it is said to be there, with too few other words to mean something else."""
        core, names, share = self.echo.demand.core, self.echo.demand.names, _weight(used) / (_weight(self._atoms) or 1)
        # The first word sets the thing apart: "bulk" in "bulk import".
        is_most = share >= 0.6 or (share >= 0.5 and self._atoms[0] in used)
        if self._is_for_a_paper or said.statement.question or not (self._has_the_names(said) if names else is_most):
            return False
        piece = max(said.pieces, key=lambda each: core.share_in(likeness(each)))
        words = max(piece.split(" and "), key=lambda each: core.share_in(likeness(each)))
        rest = likeness(without("echo.setting", without("echo.there", without("demand.free", words))))
        others = _weight([atom for atom in rest.atoms if not _is_in(atom, likeness(self.clause.wording.whole))])
        is_more = bool(names) and any(not atom.keys & likeness(" ".join(names)).keys for atom in used)
        allowed = 1 + is_more + bool(core.codes) if names or share >= 0.6 else 0
        return (has("echo.there", piece) or is_more) and others <= allowed


def _verdict(said: Said) -> bool | None:
    opening = said.statement.answer.replace("，", ",").replace("；", ";").split(",")[0].split(";")[0]
    if is_only("answer.yes", opening) or is_only("echo.outcome", opening):
        return True
    return False if is_only("answer.no", opening) and not says("answer.yes", said.statement.answer) else None


def _is_in(atom: Atom, words: Terms) -> bool:
    """A label may give a word another ending."""
    if atom.keys & words.keys:
        return True
    stems = {key[:5] for key in words.keys if key.isascii() and key.isalpha() and len(key) > 4}
    return atom.kind == "word" and any(key[:5] in stems for key in atom.keys)


def _weight_in(words: Terms, other: Terms) -> float:
    return _weight([atom for atom in words.atoms if _is_in(atom, other)])


def _weight(atoms: Sequence[Atom] | frozenset[Atom]) -> float:
    return sum(atom.weight for atom in atoms)
