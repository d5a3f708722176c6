"""A condition as it is written, less its asides, once for each choice that it allows."""

import re

from decision_arena.case.rules.conditions.grades import grade_of
from decision_arena.case.rules.papers.passages import parts
from decision_arena.case.rules.requirements.clauses import Clause
from decision_arena.case.rules.terms import terms
from decision_arena.case.rules.vocabulary import find, has, pattern, without


def variants(clause: Clause) -> list[str]:
    """The ways to meet it: "qualified (ACA or CIMA)" has two, and "single sign-on (SSO)" two spellings."""
    text = without("clause.or_more", without("clause.by_then", clause.text).strip())
    text = " ; ".join(part for at, part in enumerate(parts(text)) if not at or not _is_aside(part))
    text = pattern("judge.padding").sub(" ", text)
    if grade_of(text) and (holder := find("judge.holder", text)) and not has("demand.person", holder[0]):
        text = text if grade_of(holder[0]) or has("judge.third_party", holder[0]) else text[holder.end() :]
    modal = find("force.modal", text)
    if modal and has("judge.credential", text[modal.end() :]) and has("demand.possession", text[modal.end() :]):
        # The holder's trade is no part of the paper's name.
        is_trade = terms(text[: modal.start()]).weight <= 1 and not has("demand.person", text[: modal.start()])
        text = text[modal.start() :] if is_trade else text
    text = without("judge.verb", text) if terms(text).weight >= 3 else text
    if len(terms(text).atoms) == 0 and not grade_of(text):
        text = f"{clause.wording.label} ; {text}"
    if bracket := re.search(r"\(([^()]*)\)", text):
        outside, inside = text.replace(bracket[0], " "), bracket[1]
        if has("clause.aside", inside) or (grade_of(inside) and grade_of(outside)):
            return [outside]
        if has("clause.or", inside) or "/" in inside:
            return [
                f"{outside} ; {choice}"
                for choice in re.split(rf"[,、/]|{pattern('clause.or').pattern}", inside)
                if choice.strip()
            ]
        if terms(inside).codes and len(terms(inside).atoms) == 1:
            return [outside, f"{outside} ; {inside}"]
    first, *rest = pattern("clause.or").split(text, maxsplit=1)
    ours, theirs = grade_of(first), grade_of("".join(rest))
    if ours and theirs and ours.ladder != theirs.ladder:
        return [text, *rest]
    codes = terms(text).codes
    if len(codes) > 1 and has("clause.or", text):
        named = [m[0] for m in re.finditer(r"[A-Z][A-Z\d]+(?:[ /-]?\d+)?", text)]
        return [re.sub("|".join(map(re.escape, set(named) - {name})) or "(?!)", " ", text) for name in named] or [text]
    return [text]


def _is_aside(part: str) -> bool:
    return has("clause.aside", part) or has("demand.late", part.strip(" .。"))
