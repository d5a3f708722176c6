"""The conditions that an addendum adds."""

import re
from collections.abc import Iterator
from dataclasses import replace

from decision_arena.case.rules.requirements.clauses import Clause, is_specific, read_clauses
from decision_arena.case.rules.requirements.references import refs_in
from decision_arena.case.rules.requirements.wordings import Wording
from decision_arena.case.rules.vocabulary import has

_FIRM = ("addendum.mandatory", "force.consequence")
_NO_DEMAND = ("force.after_award", "force.meta", "force.denied", "addendum.acknowledge")


def is_new_demand(text: str) -> bool:
    is_new_item = has("addendum.adds", text) and bool(refs_in(text) and re.search('[“"]', text))
    is_demanded = is_new_item or any(has(key, text) for key in ("force.strong", *_FIRM))
    return is_demanded and not any(has(key, text) for key in _NO_DEMAND)


def new_demands(wording: Wording, whole: str) -> Iterator[Clause]:
    """`whole` includes the question that the sentence answers, which itself demands nothing."""
    is_firm = any(has(key, whole) for key in (*_FIRM, "addendum.adds", "addendum.as_well"))
    # An answer to a query says how to work, and is no condition that every bid must speak to.
    is_reply = bool(re.search("[?？]", wording.place.block.text))
    for clause in read_clauses(wording, strict=True):
        is_said = clause.limits or (clause.text[-12:] in wording.quote and not has("force.paperwork", clause.text))
        if not (clause.terms.atoms and is_said) or (has("force.consequence", clause.text) and not is_specific(clause)):
            continue
        if not clause.formality and (is_firm or is_specific(clause)):
            yield replace(clause, force="gate")
        else:
            if_answered = not (clause.formality or is_reply)
            yield replace(clause, force="administrative", if_answered=if_answered, is_watched=is_reply)
