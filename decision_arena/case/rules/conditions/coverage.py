"""Whether a certificate covers the site, service or goods that it has to."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from decision_arena.case.rules.figures.matching import Reading
from decision_arena.case.rules.options.evidence import Evidence, Statement
from decision_arena.case.rules.papers.passages import parts
from decision_arena.case.rules.requirements.clauses import Clause
from decision_arena.case.rules.terms import Terms, terms
from decision_arena.case.rules.vocabulary import find, has, without


def split_scope(text: str) -> tuple[str, str]:
    """The paper that a condition asks for, and what it has to cover."""
    found = find("coverage.asked", text)
    if found and has("judge.credential", text[: found.start()]):
        return text[: found.start()].rstrip(" ,，"), text[found.end() :]
    return text, ""


@dataclass(frozen=True)
class Coverage:
    clause: Clause
    field: Sequence[Evidence]

    def checked(self, readings: list[Reading], evidence: Evidence) -> list[Reading]:
        held = [reading for reading in readings if reading.met]
        scope, stated = split_scope(self.clause.text)[1], self._stated(evidence, held)
        needed = self._needed(scope, evidence, [statement for statement, _ in stated])
        rest = [reading for reading in readings if not reading.met]
        for statement, text in stated:
            covers = self._covers(text, needed, evidence) if scope else None if _is_narrowed(text) else True
            if covers is False or (covers is None and held):
                against = Reading(statement, met=False, working=statement.text.replace(" ; ", " | ")[:160])
                return [*rest, against] if covers is False else [*readings, replace(against, met=None)]
        if not held:
            return readings
        is_told = any(_names(needed, r.statement.terms, 0.5) or has("coverage.stated", r.working) for r in held)
        is_told = is_told or any(has("coverage.all", r.statement.answer) for r in held)
        is_confirmed = any(r.statement.ref and r.statement.ref == self.clause.wording.ref for r in held)
        return readings if not scope or stated or is_told or is_confirmed else rest

    def _stated(self, evidence: Evidence, held: Sequence[Reading] = ()) -> list[tuple[Statement, str]]:
        """What is said of this paper's scope."""
        name, found = terms(split_scope(self.clause.text)[0]), []
        places = {reading.statement.place for reading in held}
        for statement in evidence.statements:
            header = " ; ".join(statement.place.block.header or [])
            is_near = statement.place in places or bool(name.codes & terms(statement.place.block.text).codes)
            is_unnamed = "<certificate>" in statement.terms.keys and not statement.terms.codes - name.codes
            is_near = is_near or (has("coverage.stated", statement.question) and has("judge.credential", header))
            if not is_near and not (is_unnamed and (name.codes or name.share_in(statement.terms) >= 0.6)):
                continue
            for cell in statement.answering:
                is_headed = has("coverage.stated", f"{cell.column} ; {cell.row}") and not has("answer.yes", cell.text)
                is_own_words = any(statement is reading.statement for reading in held)
                if is_headed or has("coverage.stated", cell.text) or (is_own_words and _is_narrowed(cell.text)):
                    found.append((statement, cell.text))
        return found

    def _needed(self, scope: str, evidence: Evidence, stated: Sequence[Statement]) -> Terms:
        """ "The site where our work is done" is whichever the option's papers say that it is."""
        if not has("coverage.this", scope):
            return _particular(scope)
        asked = terms(scope)
        rows = (s for s in evidence.about(asked.keys) if s not in stated and asked.share_in(terms(s.question)) >= 0.7)
        return _particular(next((row.answer for row in rows), ""))

    def _covers(self, text: str, needed: Terms, evidence: Evidence) -> bool | None:
        pieces = parts(text, r"[，；;。(]|,| but |(?=但)")
        out = [piece for piece in pieces if has("coverage.excluded", piece) or has("judge.future", piece)]
        left_out, kept = (_particular(" ; ".join(each)) for each in (out, [p for p in pieces if p not in out]))
        is_site = has("coverage.site", split_scope(self.clause.text)[1])
        if is_site and not out and (has("coverage.all", text) or _is_where_the_work_is(kept, text, evidence)):
            return True
        if needed.atoms:
            if _names(needed, kept, 0.6):
                return True if needed.share_in(left_out) < 0.6 else None
            is_out = needed.share_in(left_out) >= 0.6 or (has("judge.only", text) and not needed.share_in(kept))
            return False if is_out else None
        rivals = _particular(
            " ; ".join(t for each in self.field if each is not evidence for _, t in self._stated(each))
        )
        # A class that a rival's paper lists and this one does not may be the one that is needed.
        is_short = bool(_particular(text).codes) and bool(rivals.codes - _particular(text).codes)
        return None if is_short or _is_narrowed(text) or (has("coverage.office", text) and not kept.atoms) else True


def _names(needed: Terms, said: Terms, share: float) -> bool:
    """A Chinese name is set apart by its first character, as 高压电工 is from 低压电工."""
    opens_alike = all(atom.keys & said.keys for atom in needed.atoms[:1] if atom.kind == "han")
    return needed.share_in(said) >= share and opens_alike


def _is_where_the_work_is(place: Terms, scope: str, evidence: Evidence) -> bool:
    """The option's papers say that things are kept or done at the place named, and at no other."""
    said = [each for each in evidence.statements if each.answer != scope and has("coverage.done_at", each.text)]
    return bool(said) and all(place.share_in(each.terms) >= 0.5 for each in said)


def _is_narrowed(text: str) -> bool:
    return has("coverage.excluded", text) or has("coverage.narrowed", text)


def _particular(text: str) -> Terms:
    for key in (
        "coverage.office",
        "coverage.generic",
        "coverage.stated",
        "coverage.excluded",
        "judge.only",
        "concepts.certificate",
    ):
        text = without(key, text)
    return terms(without("terms.code", text))
