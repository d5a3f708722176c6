"""Cumulative prospect theory, with the median estimates of Tversky and Kahneman, Advances in Prospect Theory (1992)."""

from collections.abc import Sequence
from fractions import Fraction
from math import isclose
from typing import Literal, NamedTuple

Lottery = Sequence[tuple[Fraction, Fraction]]
"""Outcomes, each with its probability."""
Attitude = Literal["risk_averse", "risk_seeking", "neutral"]


class Taste(NamedTuple):
    curvature: float = 0.88
    loss_aversion: float = 2.25
    gain_weighting: float = 0.61
    loss_weighting: float = 0.69


TYPICAL = Taste()


def value(outcome: float, taste: Taste = TYPICAL) -> float:
    """v(x) = x^α for a gain, and -λ (-x)^α for a loss."""
    return float(abs(outcome) ** taste.curvature) * (1 if outcome >= 0 else -taste.loss_aversion)


def weight(probability: float, gamma: float) -> float:
    """w(p) = p^γ / (p^γ + (1 - p)^γ)^(1/γ)."""
    return float(probability**gamma / (probability**gamma + (1 - probability) ** gamma) ** (1 / gamma))


def prospect_value(lottery: Lottery, taste: Taste = TYPICAL) -> float:
    """V = Σ π v(x). A gain's π is w(P(at least x)) - w(P(more than x)), and losses are ranked from the worst alike."""
    gains = sorted((each for each in lottery if each[0] > 0), reverse=True)
    losses = sorted(each for each in lottery if each[0] < 0)
    total = 0.0
    for ranked, gamma in ((gains, taste.gain_weighting), (losses, taste.loss_weighting)):
        beyond = Fraction(0)
        for outcome, chance in ranked:
            share = weight(float(beyond + chance), gamma) - weight(float(beyond), gamma)
            total, beyond = total + share * value(float(outcome), taste), beyond + chance
    return total


def certainty_equivalent(lottery: Lottery, taste: Taste = TYPICAL) -> float:
    """The sure amount c with v(c) = V."""
    worth = prospect_value(lottery, taste)
    amount = float((worth if worth >= 0 else -worth / taste.loss_aversion) ** (1 / taste.curvature))
    return amount if worth >= 0 else -amount


def expected_value(lottery: Lottery) -> Fraction:
    """Σ p x."""
    return sum((outcome * chance for outcome, chance in lottery), Fraction(0))


def attitude(lottery: Lottery, taste: Taste = TYPICAL) -> Attitude:
    """Averse if the certainty equivalent is below the expected value, and seeking if above."""
    sure, mean = certainty_equivalent(lottery, taste), float(expected_value(lottery))
    return "neutral" if isclose(sure, mean, abs_tol=1e-12) else "risk_averse" if sure < mean else "risk_seeking"


def reframed(lottery: Lottery, reference: Fraction) -> Lottery:
    """x - r: the same outcomes, as gains and losses from a reference point. Tversky and Kahneman (1981)."""
    return [(outcome - reference, chance) for outcome, chance in lottery]


def better_frame(is_risky: bool) -> Literal["gain", "loss"]:
    """v is concave for gains and convex for losses, so gains favour a sure option, and losses a risky one."""
    return "loss" if is_risky else "gain"
