"""Tokens, time and cost, by role and by stage."""

from collections.abc import Callable, Sequence

from decision_arena.core.events import Turn
from decision_arena.domain.base import Data

STAGES = ("extraction", "statement", "advocacy", "inquiry", "advisors", "draft", "ruling")


class Spend(Data):
    turns: int
    requests: int
    prompt_tokens: int
    cached_tokens: int
    """Part of `prompt_tokens`."""
    completion_tokens: int
    seconds: float
    """Summed, so more than the clock's time where turns ran side by side."""
    estimated: bool
    cost: dict[str, float]
    """By currency."""
    unpriced: int
    """Turns that made a request with no known price. `cost` leaves them out."""


class Spending(Data):
    total: Spend
    by_role: dict[str, Spend]
    by_stage: dict[str, Spend]


def spending(turns: Sequence[Turn]) -> Spending:
    ordered = in_stage_order(turns)

    def by(key: Callable[[Turn], str]) -> dict[str, Spend]:
        groups: dict[str, list[Turn]] = {}
        for turn in ordered:
            groups.setdefault(key(turn), []).append(turn)
        return {name: spend(group) for name, group in groups.items()}

    return Spending(total=spend(ordered), by_role=by(lambda turn: turn.speaker), by_stage=by(lambda turn: turn.stage))


def in_stage_order(turns: Sequence[Turn]) -> list[Turn]:
    """The journal has parallel turns in the order in which they happened to finish."""
    return sorted(turns, key=lambda t: (STAGES.index(t.stage) if t.stage in STAGES else len(STAGES), t.speaker))


def spend(turns: Sequence[Turn]) -> Spend:
    used = [turn.usage for turn in turns]
    cost: dict[str, float] = {}
    for usage in used:
        if usage.cost is not None:
            currency = usage.currency or ""
            cost[currency] = round(cost.get(currency, 0) + usage.cost, 8)
    return Spend(
        turns=len(used),
        requests=sum(usage.requests for usage in used),
        prompt_tokens=sum(usage.prompt_tokens for usage in used),
        cached_tokens=sum(usage.cached_tokens for usage in used),
        completion_tokens=sum(usage.completion_tokens for usage in used),
        seconds=round(sum(usage.seconds for usage in used), 3),
        estimated=any(usage.estimated for usage in used),
        cost=cost,
        unpriced=sum(usage.cost is None and usage.requests > 0 for usage in used),
    )
