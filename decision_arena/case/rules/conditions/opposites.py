"""A cell that answers a condition in one word: a substitute, a charge or a count."""

from decision_arena.case.rules.conditions.demands import Demand, likeness
from decision_arena.case.rules.conditions.replies import Said
from decision_arena.case.rules.vocabulary import has, keys


def is_substitute(asked: str, answer: str) -> bool:
    """The answer names what would be given instead, and not what is wanted."""
    kinds = (key for key in keys("wanted") if has(key, asked) and not has(key, answer))
    return any(
        has(other, answer) and not has(other, asked) for other in (k.replace("wanted", "substitute") for k in kinds)
    )


def is_charged_apart(demand: Demand, said: Said) -> bool:
    """A row for something that the price had to include says that it does not."""
    label = likeness(said.statement.question)
    is_named = label.weight >= 1 and label.share_in(demand.core) == 1
    return is_named and has("demand.in_price", demand.text) and has("demand.apart", said.statement.answer)
