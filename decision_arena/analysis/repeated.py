"""The prisoner's dilemma, repeated without end."""

from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

STRATEGIES: dict[str, Callable[[bool, bool], bool]] = {
    "tit_for_tat": lambda own, other: other,
    "grim_trigger": lambda own, other: own and other,
    "always_cooperate": lambda own, other: True,
    "always_defect": lambda own, other: False,
}
"""Whether to cooperate, given who did in the last round. Play starts as if both had."""


class Dilemma(NamedTuple):
    """temptation > reward > punishment > sucker."""

    temptation: Fraction
    reward: Fraction
    punishment: Fraction
    sucker: Fraction


def grim_threshold(game: Dilemma) -> Fraction:
    """Grim trigger sustains cooperation if δ ≥ (T - R) / (T - P). Friedman (1971)."""
    return (game.temptation - game.reward) / (game.temptation - game.punishment)


def tit_for_tat_threshold(game: Dilemma) -> Fraction | None:
    """Tit for tat is a best reply to itself if δ ≥ max((T - R) / (T - P), (T - R) / (R - S)). None if no δ < 1 is.

    Axelrod, The Evolution of Cooperation (1984), proposition 2.
    """
    threshold = max(grim_threshold(game), (game.temptation - game.reward) / (game.reward - game.sucker))
    return threshold if threshold < 1 else None


def discounted_payoff(game: Dilemma, own: str, other: str, discount: Fraction) -> Fraction:
    """Σ δ^t u_t over t ≥ 0. Play falls into a cycle, and one of k rounds is worth its first pass / (1 - δ^k)."""
    payoffs = dict(zip([(False, True), (True, True), (False, False), (True, False)], game, strict=True))
    played: list[tuple[bool, bool]] = []
    last = (True, True)
    while (last := (STRATEGIES[own](*last), STRATEGIES[other](*last[::-1]))) not in played:
        played.append(last)
    worths, start = [payoffs[moves] * discount**at for at, moves in enumerate(played)], played.index(last)
    return sum(worths[:start]) + sum(worths[start:]) / (1 - discount ** (len(played) - start))
