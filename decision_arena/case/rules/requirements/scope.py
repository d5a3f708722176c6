"""Rules that differ by tier or lot: only those of the one in question apply."""

from collections.abc import Sequence

from decision_arena.case.mention import narrow
from decision_arena.case.rules.papers.passages import Place
from decision_arena.case.rules.papers.sources import Source
from decision_arena.case.rules.requirements.clauses import Clause
from decision_arena.case.rules.vocabulary import find, pattern
from decision_arena.domain.document import Citation
from decision_arena.domain.text import fold


def scopes(text: str) -> set[str]:
    return {fold(found) for found in pattern("scope.label").findall(narrow(text))}


def scopes_of(clause: Clause) -> set[str]:
    wording = clause.wording
    nearest_first = (
        wording.column,
        wording.label,
        wording.text[:24],
        wording.place.lead,
        *reversed(wording.place.headings),
    )
    return next(filter(None, map(scopes, nearest_first)), set())


def is_of_another_tier(place: Place, others: Sequence[Source]) -> bool:
    """Under a heading for small or routine matters, which no other paper says that this one is."""
    tier = find("scope.lesser", place.heading)
    if tier is None:
        return False
    said = (
        found[0] for o in others for p in o.places for found in pattern("scope.lesser").finditer(narrow(p.block.text))
    )
    return fold(tier[0]) not in map(fold, said)


def in_scope(clauses: list[Clause], topic: str, others: Sequence[Source]) -> tuple[list[Clause], list[Citation]]:
    """The clauses that apply, and a citation if it cannot be told which do."""
    lesser = {c for c in clauses if is_of_another_tier(c.wording.place, others)}
    if any(clause.force == "gate" and clause not in lesser for clause in clauses):
        clauses = [clause for clause in clauses if clause not in lesser]
    scoped = [clause for clause in clauses if clause.force == "gate" and scopes_of(clause)]
    offered = {scope for clause in clauses for scope in scopes_of(clause)}
    offered |= (
        {
            s
            for clause in scoped
            for p in clause.wording.place.document.blocks
            if p.kind == "heading"
            for s in scopes(p.text)
        }
        if len(scoped) < 50
        else set()
    )
    if not scoped or len(offered) < 2:
        return clauses, []
    named = offered & scopes(topic) or offered & {s for o in others for p in o.places for s in scopes(p.block.text)}
    if len(named) != 1:
        return [clause for clause in clauses if clause not in scoped], [scoped[0].wording.citation]
    return [clause for clause in clauses if not scopes_of(clause) or named & scopes_of(clause)], []
