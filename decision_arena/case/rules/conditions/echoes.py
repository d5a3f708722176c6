"""An answer in other words than the condition's. It passes only if nothing said on the subject casts any doubt."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from decision_arena.case.dates import find_dates
from decision_arena.case.mention import narrow
from decision_arena.case.rules.conditions.accounting import is_plain_no
from decision_arena.case.rules.conditions.answers import is_routine, repeats_figures, says
from decision_arena.case.rules.conditions.demands import LIGHT, Demand, alike, likeness
from decision_arena.case.rules.conditions.lifetimes import dates_in, is_to_come
from decision_arena.case.rules.conditions.replies import Said, replies
from decision_arena.case.rules.conditions.reservations import AGAINST, is_reservation, rules_out, takes_back
from decision_arena.case.rules.figures.matching import Reading
from decision_arena.case.rules.options.evidence import Evidence
from decision_arena.case.rules.papers.passages import parts
from decision_arena.case.rules.terms import Atom, Terms, terms
from decision_arena.case.rules.vocabulary import has, is_only, pattern, without
from decision_arena.domain.quantity import Quantity

_ON_SUBJECT = 0.4
_MOST = 0.6


@dataclass(frozen=True)
class Echo:
    demand: Demand
    whole: str
    """The condition as it is written."""
    field: Sequence[Evidence]
    today: Quantity

    def read(self, evidence: Evidence) -> list[Reading]:
        judged = [(said, self._verdict(said)) for said in self._about(evidence)]
        judged = [(said, None if met and self.leaves_out(said, evidence) else met) for said, met in judged]
        if any(met is None and self.is_doubtful(said) for said, met in judged):
            judged = [(said, met) for said, met in judged if met is False]
        return [said.reading(met if met or self._is_firm(said) else None) for said, met in judged if met is not None]

    def _is_firm(self, said: Said) -> bool:
        return says("answer.no", said.answer) or is_plain_no(said.answer, f"{self.whole} ; {said.statement.question}")

    def dated(self, evidence: Evidence) -> list[Reading]:
        """Papers of this name with an expiry, whatever else is said of them."""
        name = likeness(re.sub(r"^.*?(?:must|shall)|\([^()]*\)", " ", narrow(self.demand.text)))
        return [
            said.reading(True)
            for said in self._about(evidence)
            if _runs_out(said) and name.share_in(said.terms) >= 0.7 and name.codes <= said.terms.codes
            if not name.differs_from(said.terms) and not self._is_someone_elses(said)
        ]

    def has_doubts(self, evidence: Evidence, but_for_label: str = "") -> bool:
        about = (
            said for said in self._about(evidence) if not but_for_label or said.statement.question != but_for_label
        )
        return any(map(self.is_doubtful, about))

    def is_offered(self, said: Said, is_spelt_out: bool = False) -> bool:
        is_stated = is_spelt_out or self._is_affirmed(said) or has("echo.there", " ; ".join(self._pointed(said)))
        is_stated = is_stated or _describes_a_paper(said)
        return is_stated and not self.is_doubtful(said) and not self._is_someone_elses(said)

    @cached_property
    def _core(self) -> Terms:
        return self.demand.core

    def candidates(self, evidence: Evidence) -> list[Said]:
        """The index knows only the words as they are written."""
        is_indexed = alike(self.demand.text) == narrow(self.demand.text) and not self.demand.names
        return replies(evidence.about(self._core.keys) if is_indexed else evidence.statements, evidence)

    def _about(self, evidence: Evidence) -> list[Said]:
        if evidence not in self._found:
            self._found[evidence] = list(filter(self._is_on_the_subject, self.candidates(evidence)))
        return self._found[evidence]

    @cached_property
    def _found(self) -> dict[Evidence, list[Said]]:
        return {}

    def _is_on_the_subject(self, said: Said) -> bool:
        is_named = any(name in said.answer for name in self.demand.names) or self.demand.features & said.terms.keys
        return bool(is_named) or self._core.share_in(said.terms) >= _ON_SUBJECT

    @cached_property
    def _is_reworded(self) -> bool:
        return bool(self._core.keys - terms(self.demand.text).keys)

    @cached_property
    def _is_hosting(self) -> bool:
        return "onprem" in self._core.keys

    @cached_property
    def _spoken(self) -> dict[Evidence, set[str]]:
        """The words of each option's answers."""
        answers = {each: [s for s in self._about(each) if self._core.share_in(s.terms) >= 0.5] for each in self.field}
        return {each: {key for said in own for key in said.terms.keys} for each, own in answers.items()}

    def _is_spoken(self, atom: Atom) -> bool:
        """A word is only the condition's own turn of phrase if several options answer it, and none uses it."""
        used = [keys for keys in self._spoken.values() if keys]
        return len(used) < 2 or any(atom.keys & keys for keys in used)

    def leaves_out(self, said: Said, evidence: Evidence) -> bool:
        """A word that every rival troubles to say is one that this option may have left out on purpose."""
        theirs = [keys for each, keys in self._spoken.items() if each is not evidence]
        own = said.terms.keys | self._spoken.get(evidence, set())
        left = [a for a in self.demand.telling if not a.keys & own and all(a.keys & keys for keys in theirs)]
        # A word that qualifies the next is often dropped, and is checked only where another takes its place.
        idle = [a for a, after in pairwise(self._core.atoms) if after.joined and a.kind == "word"]
        left = [a for a in left if a.kind != "concept" and not a.keys & LIGHT and a not in idle]
        is_other = any(not atom.keys & self._core.keys for atom in likeness(said.answer).atoms)
        return len(theirs) > 1 and sum(a.weight for a in left) >= 1 and is_other and not says("answer.yes", said.answer)

    def _pointed(self, said: Said) -> list[str]:
        """The parts of an answer that bear on the demand: those with its words, and those that take it back."""
        pieces = said.pieces
        if self._core.share_in(likeness(said.question)) >= _ON_SUBJECT and said.statement.question:
            return pieces
        shares = [self._core.share_in(likeness(piece)) for piece in pieces]
        first = next((at for at, share in enumerate(shares) if share), 0)
        return [
            without("echo.turn", without("demand.free", piece)) if at == first else piece
            for at, piece in enumerate(pieces)
            if shares[at] or likeness(piece).weight < 1 or (at > first and takes_back(piece, self._is_hosting))
        ]

    def is_doubtful(self, said: Said) -> bool:
        pieces, following = self._pointed(said), said.after.text if said.after else ""
        pieces = [piece for piece in pieces if not is_routine(piece)] if _runs_out(said) else pieces
        if said.statement.question and pieces and is_only("answer.yes", pieces[0]):
            # After a plain yes, "no limit" or "if you like" is detail.
            pieces = [p for p in pieces if is_reservation(p) or has("judge.lacking", p) or has("judge.released", p)]
        text = without("demand.free", without("hosting.either", " ; ".join(pieces)))
        asked = alike(self.demand.text).lower()
        found = (m[0].strip().lower() for key in AGAINST for m in pattern(key).finditer(text))
        if any(word not in asked for word in found) or says("answer.no", said.answer):
            return True
        return (is_to_come(text, self.today) and not find_dates(self.whole)) or (
            has("echo.it", following) and takes_back(following)
        )

    def _is_affirmed(self, said: Said) -> bool:
        """Its words may be only mentioned, unless they stand alone or with a verb of having or doing."""
        pieces = [piece for piece in self._pointed(said) if likeness(piece).keys & self._core.keys]
        others = [atom for atom in likeness(" ; ".join(pieces)).atoms if not atom.keys & likeness(self.whole).keys]
        is_stated = self._is_reworded or sum(atom.weight for atom in others) <= 1
        if said.statement.question:
            # Under a label that says it all, an answer that only picks up a word of it is no yes.
            given = likeness(" ; ".join(pieces))
            adds = [a for a in self._core.atoms if a.keys & given.keys and not a.keys & likeness(said.question).keys]
            is_stated = bool(adds) or not others or self._core.share_in(given) >= 0.7
        return bool(pieces) and (
            is_stated or has("echo.affirms", " ; ".join(pieces)) or has("echo.gained", said.answer)
        )

    def _verdict(self, said: Said) -> bool | None:
        core, question = self._core, likeness(said.question)
        if self._is_refused(said):
            return None if has("judge.restored", said.answer) else False
        asked = without("demand.filler", without("judge.padding", alike(self.demand.text)))
        if self.is_doubtful(said) or not repeats_figures(asked, alike(f"{said.question} ; {said.statement.answer}")):
            return None
        missing = [atom for atom in core.atoms if not atom.keys & said.terms.keys]
        is_yes = says("answer.yes", said.answer) or any(is_only("echo.outcome", p) for p in parts(said.answer))
        is_yes = is_yes or _describes_a_paper(said)
        if _runs_out(said):
            # What runs out is a certificate, whether or not it is called one.
            is_yes, missing = True, [atom for atom in missing if "<certificate>" not in atom.keys]
        is_shown = is_yes or self._is_affirmed(said)
        if not is_shown or (missing and core.differs_from(said.terms)) or self._is_someone_elses(said):
            return None
        if core.weight < 2 and not self.demand.marked and not question.keys & core.keys:
            return None
        if any(atom.keys & self.demand.marked for atom in missing) or (
            not is_yes and self.demand.is_barely_in(said.terms)
        ):
            return None
        share, gap = core.share_in(said.terms), sum(atom.weight for atom in missing)
        if missing and not question.atoms and all(core.share_in(likeness(piece)) < 0.5 for piece in said.pieces):
            return None  # The words were gathered from clauses about different things.
        is_credential = has("judge.credential", self.whole)
        if gap < 1 or (share >= _MOST and sum(a.weight for a in missing if self._is_spoken(a)) < 1):
            return True
        # One plain word may go unsaid where the rest leaves no doubt of the subject.
        is_label = is_yes and likeness(said.statement.question).share_in(core) >= 0.9
        if gap <= 2.5 and share >= 0.5 and not is_credential and (core.codes or (is_label and core.weight >= 4)):
            return True
        is_plain = share >= 0.75 or (share >= _MOST and (is_label or bool(self.demand.marked)))
        return True if gap <= 1 and is_plain and (is_label or not is_credential) else None

    def _is_someone_elses(self, said: Said) -> bool:
        """A paper is in doubt wherever another firm is named, and a feature only where the two go together."""
        text = said.statement.answer
        near = " ; ".join(p for p in parts(text) if likeness(p).keys & self._core.keys or likeness(p).weight < 3)
        text = near if has("echo.own", near) or not has("judge.credential", self.whole) else text
        return has("judge.third_party", text) and not (
            has("judge.third_party", self.whole) or "maker" in self.demand.marked
        )

    def _is_refused(self, said: Said) -> bool:
        core, pieces = self._core, said.pieces
        label = likeness(said.statement.question)
        is_asked = label.weight >= 2 and label.share_in(likeness(self.whole)) >= 0.9 and core.share_in(label) >= 0.5
        if is_asked and says("answer.no", said.pieces[0] if pieces else ""):
            return True
        wanted = likeness(self.whole).keys - label.keys if is_asked else core.keys
        naming = [piece for piece in pieces if likeness(piece).keys & wanted]
        if is_asked and not says("answer.yes", said.answer):
            naming = naming or (pieces if len(pieces) == 1 else [])
            return bool(naming) and all(has("judge.lacking", p) or has("judge.future", p) for p in naming)
        most = max((core.share_in(likeness(piece)) for piece in naming), default=0)
        if naming and all(rules_out(core, piece) for piece in naming if core.share_in(likeness(piece)) == most):
            return True
        full = [piece for piece in naming if core.share_in(likeness(piece)) >= 0.75]
        is_whole = core.weight >= 2 or self._is_hosting or bool(core.codes)
        return is_whole and bool(full) and all(has("judge.lacking", p) or has("judge.future", p) for p in full)


def _describes_a_paper(said: Said) -> bool:
    """Only a certificate that exists has an expiry, a number or a scope."""
    question = said.statement.question
    is_scope = has("coverage.stated", question) and "<certificate>" in terms(question).keys and len(said.answer) > 3
    is_number = (
        bool(re.fullmatch(r"[A-Z]{2,8}[ /-]?\d[\w./-]{0,16}", said.answer.strip())) and not terms(question).codes
    )
    return _runs_out(said) or (bool(question) and (is_scope or is_number or has("paper.ending", said.answer)))


def _runs_out(said: Said) -> bool:
    cells = (cell for cell in said.statement.cells if cell.column or has("paper.runs_out", cell.text))
    return any(each.role == "end" for cell in cells for each in dates_in(cell.text, cell.column))
