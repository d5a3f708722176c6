"""The conditions that the user typed. Each is a gate unless it is worded as a wish."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date

from decision_arena.case.dates import date_quantity
from decision_arena.case.rules.papers.sources import Source
from decision_arena.case.rules.requirements.clauses import Clause, read_clauses
from decision_arena.case.rules.requirements.wordings import wordings
from decision_arena.case.rules.vocabulary import has, without
from decision_arena.domain.quantity import Limit


def typed_clauses(typed: Source, today: date) -> Iterator[Clause]:
    for place in typed.places:
        is_constraint = place.block.locator.startswith("constraint")
        for wording in wordings(place) if is_constraint or place.block.locator == "background" else []:
            if is_constraint or has("force.strong", wording.text) or has("price.cap", wording.whole):
                for clause in read_clauses(wording, strict=True):
                    is_wish = has("force.soft", f"{wording.label} {clause.text}") and not has(
                        "force.strong", clause.text
                    )
                    if not clause.limits and has("bound.this_year", clause.text):
                        year_end = Limit(comparator="<=", quantity=date_quantity(date(today.year, 12, 31)))
                        clause = replace(clause, subject=without("bound.this_year", clause.text), limits=(year_end,))
                    yield replace(clause, force="preferred" if is_wish else "gate")
