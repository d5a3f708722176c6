"""A column or row that stands for a condition in fewer words, the same for every option."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from decision_arena.case.dates import find_dates
from decision_arena.case.rules.conditions.answers import repeats_figures, says
from decision_arena.case.rules.conditions.demands import alike, likeness
from decision_arena.case.rules.conditions.echoes import Echo
from decision_arena.case.rules.conditions.replies import Said, replies
from decision_arena.case.rules.figures.matching import Reading
from decision_arena.case.rules.options.evidence import Evidence
from decision_arena.case.rules.requirements.clauses import Clause
from decision_arena.case.rules.terms import Atom, Terms
from decision_arena.case.rules.vocabulary import has, is_only, without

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
        if not self._own or not self._column:
            return []
        rows = [said for said in self._rows[evidence] if said.statement.question == self._column]
        found = [said.reading(met) for said in rows if (met := self._outcome(said)) is not None]
        return [r for r in found if not (r.met and self.echo.has_doubts(evidence, self._column))]

    @cached_property
    def _own(self) -> list[Atom]:
        """The words that set this demand apart from the rest of the condition."""
        return [a for a in self.echo.demand.core.atoms if not any(a.keys & other.keys for other in self.siblings)]

    def _is_named_in(self, text: str) -> bool:
        core, words = self.echo.demand.core, likeness(text)
        if not any(_is_in(atom, words) for atom in self._own) or core.differs_from(words):
            return False
        if any(atom.keys & self.echo.demand.marked and not atom.keys & words.keys for atom in core.atoms):
            return False
        return repeats_figures(without("judge.padding", self.echo.demand.text), text)

    @cached_property
    def _rows(self) -> dict[Evidence, list[Said]]:
        """Each option's plain verdicts, under their labels."""
        return {
            each: [
                said
                for said in replies((s for s in each.statements if s.question), each)
                if self._verdict(said) is not None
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
        if self._verdict(said):
            return None if self.echo.is_doubtful(said) else True
        rivals = (other for rows in self._rows.values() for other in rows if other.statement.question == self._column)
        passed, label = sum(bool(self._verdict(other)) for other in rivals), likeness(self._column)
        is_named = _weight([atom for atom in self.echo.demand.telling if _is_in(atom, label)]) >= 1
        is_firm = passed > 0 if _weight_in(label, self.echo.demand.core) >= 1.5 else passed > 1 and is_named
        return False if is_firm and not has("clause.or", without("clause.or_more", self.clause.text)) else None

    def _verdict(self, said: Said) -> bool | None:
        """Where a thing must have been done lately, its date is a yes. How recent it is, is checked after."""
        answer = said.statement.answer
        opening = answer.replace("，", ",").replace("；", ";").split(",")[0].split(";")[0]
        if is_only("answer.yes", opening) or is_only("echo.outcome", opening):
            return True
        if self.clause.window and any(day.text == answer.strip() for day in find_dates(answer)):
            return None if has("judge.expiry", said.question) or has("lesser.next", said.question) else True
        return False if is_only("answer.no", opening) and not says("answer.yes", answer) else None


def _is_in(atom: Atom, words: Terms) -> bool:
    """A label may give a word another ending."""
    if atom.keys & words.keys:
        return True
    stems = {key[:5] for key in words.keys if key.isascii() and key.isalpha() and len(key) > 4}
    return atom.kind == "word" and any(key[:5] in stems for key in atom.keys)


def _weight_in(words: Terms, other: Terms) -> float:
    return _weight([atom for atom in words.atoms if _is_in(atom, other)])


def _weight(atoms: Sequence[Atom]) -> float:
    return sum(atom.weight for atom in atoms)
