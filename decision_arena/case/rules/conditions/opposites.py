"""A cell that answers a condition in one word: its opposite, or a count."""

import re

from decision_arena.case.rules.conditions.demands import Demand, likeness
from decision_arena.case.rules.conditions.replies import Said
from decision_arena.case.rules.vocabulary import has, keys, without


def is_opposite(demand: Demand, said: Said) -> bool:
    """Such as "Manual" where automatic is asked for, or "Announced" for unannounced."""
    answer, core = said.statement.answer, demand.core
    others = [
        key.replace("wanted.", "substitute.")
        for key in keys("wanted")
        if has(key, demand.text) and not has(key, answer)
    ]
    rests = [without(key, answer) for key in others if has(key, answer) and not has(key, demand.text)]
    for negated in re.finditer(r"\b(?:un|non-)([a-z]{4,}ed)\b", demand.text, re.I):
        rests += [""] if answer.strip(" .").lower() == negated[1].lower() else []
    if not any(all(atom.keys & core.keys for atom in likeness(without("judge.only", rest)).atoms) for rest in rests):
        return False
    is_plain_column = not likeness(without("demand.kind", said.question)).atoms
    label = " ; ".join(said.statement.place.block.header or []) if is_plain_column else said.question
    return core.share_in(likeness(label)) >= (0.2 if is_plain_column else 0.5)


def is_substitute(asked: str, answer: str) -> bool:
    """The answer names what would be given instead, and not what is wanted."""
    kinds = (key for key in keys("wanted") if has(key, asked) and not has(key, answer))
    return any(
        has(other, answer) and not has(other, asked) for other in (k.replace("wanted", "substitute") for k in kinds)
    )


def is_by_itself(demand: Demand, said: Said) -> bool:
    """A test that an outsider had to do was done by the option's own people."""
    if not has("wanted.independent", demand.text) or not has("judge.dated", demand.text):
        return False
    done = [piece for piece in said.pieces if not has("judge.future", piece)]
    is_outside = any(has("wanted.independent", p) and not has("judge.loose_negation", p) for p in done)
    return not is_outside and any(has("substitute.independent", piece) for piece in done)


def is_charged_apart(demand: Demand, said: Said) -> bool:
    """A row for something that the price had to include says that it does not."""
    label = likeness(said.statement.question)
    is_named = label.weight >= 1 and label.share_in(demand.core) == 1
    return is_named and has("demand.in_price", demand.text) and has("demand.apart", said.statement.answer)


def counted(demand: Demand, said: Said) -> bool | None:
    """A second site is shown by the number of sites."""
    count = re.fullmatch(r"(\d\d?) ?[个处座路台]?(?: ?\([^()]*\))?", said.answer.strip())
    if not count or not has("demand.second", demand.text) or has("judge.future", f"{said.question} {said.answer}"):
        return None
    thing = likeness(without("demand.second", demand.text))
    return int(count[1]) > 1 if thing.share_in(likeness(said.question)) >= 0.6 else None
