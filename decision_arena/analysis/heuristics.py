"""Short cuts in judgement, each beside what a full calculation gives."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from decision_arena.analysis.beliefs import updated

Options = Mapping[str, Mapping[str, Fraction]]
"""Each option's score on each criterion. Higher is better."""


def satisfice(options: Options, aspirations: Mapping[str, Fraction]) -> str | None:
    """The first option with x_k ≥ a_k on every criterion k. Simon, A Behavioral Model of Rational Choice (1955)."""
    return next((name for name, x in options.items() if all(x[k] >= least for k, least in aspirations.items())), None)


def anchoring_index(anchors: Sequence[Fraction], estimates: Sequence[Fraction]) -> Fraction:
    """(high estimate - low estimate) / (high anchor - low anchor). Jacowitz and Kahneman (1995)."""
    return (estimates[1] - estimates[0]) / (anchors[1] - anchors[0])


def unanchored(estimate: Fraction, anchor: Fraction, index: Fraction) -> Fraction:
    """If estimate = k × anchor + (1 - k) × x, then x = (estimate - k × anchor) / (1 - k)."""
    return (estimate - index * anchor) / (1 - index)


def as_recalled(frequencies: Mapping[str, Fraction], ease: Mapping[str, Fraction]) -> dict[str, Fraction]:
    """f_i e_i / Σ f_j e_j: shares judged from the cases that come to mind. After Tversky and Kahneman (1973)."""
    return updated(frequencies, ease)


def with_base_rate(base_rate: Fraction, hit: Fraction, false_alarm: Fraction) -> Fraction:
    """b h / (b h + (1 - b) f). Judging by resemblance alone takes b to be 1/2. Kahneman and Tversky (1973)."""
    return updated({"is": base_rate, "not": 1 - base_rate}, {"is": hit, "not": false_alarm})["is"]


def fast_choice(options: Options, weights: Mapping[str, Fraction]) -> str:
    """The best on the weightiest criterion that tells them apart: Gigerenzer and Goldstein's take the best (1996)."""
    order = sorted(weights, key=weights.__getitem__, reverse=True)
    return max(options, key=lambda name: [options[name][criterion] for criterion in order])


def slow_scores(options: Options, weights: Mapping[str, Fraction]) -> dict[str, Fraction]:
    """Σ w_k x_k: the weighted additive rule. Payne, Bettman and Johnson, The Adaptive Decision Maker (1993)."""
    return {name: sum((w * x[k] for k, w in weights.items()), Fraction(0)) for name, x in options.items()}


def as_noticed(visible: Fraction, opaque: Fraction, inattention: Fraction) -> Fraction:
    """v + (1 - θ) o. DellaVigna, Psychology and Economics: Evidence from the Field (2009)."""
    return visible + (1 - inattention) * opaque
