"""Where an option goes against a sentence of the rules whose force is unclear."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from decision_arena.case.rules.concerns import Concern
from decision_arena.case.rules.facts import Reader
from decision_arena.case.rules.figures.sizes import status
from decision_arena.case.rules.options.evidence import Evidence, Statement
from decision_arena.case.rules.papers.passages import parts
from decision_arena.case.rules.requirements.bounds import amounts, opposite
from decision_arena.case.rules.requirements.clauses import Clause
from decision_arena.case.rules.terms import terms
from decision_arena.case.rules.vocabulary import has, without
from decision_arena.domain.document import Citation
from decision_arena.domain.quantity import Limit


def breaches(watched: Sequence[Clause], reader: Reader, evidence: Evidence) -> Iterator[Concern]:
    """That neither rules it out nor lets it win."""
    for clause in watched:
        for citation in _against(clause, reader, evidence):
            quotes = f"{clause.wording.quote[:70].rstrip('。.')} → {citation.quote}"
            yield Concern("doubt_breach", citation, evidence.option, shown=quotes)


def _against(clause: Clause, reader: Reader, evidence: Evidence) -> list[Citation]:
    text = clause.wording.text
    if clause.limits:
        limit = clause.limits[0]
        if clause.is_condition:
            clause = replace(clause, is_opaque=False)
        elif limit.comparator in ("<", ">") and has("caveat.unusable", text):
            # "Units louder than 55 dB cannot be used" names what fails.
            amount = next((each for each in amounts(clause.text) if each.comparator == limit.comparator), None)
            if amount and not has("force.modal", amount.before):
                allowed = Limit(comparator=opposite(limit.comparator), quantity=limit.quantity)
                clause = replace(clause, subject=amount.before, limits=(allowed,), is_opaque=False)
        readings = [r for r in reader.read(clause, evidence) if not r.superseded and r.score >= 0.6]
        return [r.statement.citation for r in readings if status(clause, r.quantity) == "not_met"]
    if has("force.consequence", text) and not has("force.modal", without("force.consequence", text)):
        return [statement.citation for statement in _admissions(clause, evidence)]
    readings = reader.read(clause, evidence)
    if not readings and has("force.strong", text) and not has("judge.loose_negation", text):
        return [statement.citation for statement in _denials(clause, evidence)]
    return [r.statement.citation for r in readings if r.met is False and not r.superseded]


def _denials(clause: Clause, evidence: Evidence) -> list[Statement]:
    """The demand's own words with a "not" among them."""
    return [
        statement
        for statement in evidence.about(clause.terms.keys if clause.terms.weight >= 2 else ())
        for piece in parts(statement.text, "[，；。,]")
        if clause.terms.share_in(terms(piece)) >= 0.7 and has("judge.loose_negation", piece)
    ]


def _admissions(clause: Clause, evidence: Evidence) -> list[Statement]:
    """The sentence names what voids an offer, and the offer speaks of that without denying it."""
    condition = without("force.consequence", clause.text)
    named = terms(without("caveat.offers", condition))
    if has("judge.loose_negation", condition):
        return []
    return [
        statement
        for statement in evidence.about(named.keys)
        if named.share_in(statement.terms) >= 0.6 and not has("judge.loose_negation", statement.answer)
    ]
