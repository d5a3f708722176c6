"""Alternating offers over a whole of 1."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import product
from typing import Literal, NamedTuple

Phase = Literal["opening", "bargaining", "agreement", "breakdown"]


class Advice(NamedTuple):
    suggested_offer: Fraction | None
    """The least that the responder accepts, and so what the proposer should offer."""
    response: Literal["accept", "refuse"] | None
    counteroffer: Fraction | None
    phase: Phase


def proposers_shares(discounts: Sequence[Fraction], outside: Sequence[Fraction]) -> tuple[Fraction, Fraction] | None:
    """What each player keeps when it is the one to propose. None if the outside options are worth more than the whole.

    x1 = 1 - max(δ2 x2, w2) and x2 = 1 - max(δ1 x1, w1), where a responder may leave for w. Unless one of those binds,
    x1 = (1 - δ2) / (1 - δ1 δ2). Rubinstein (1982); Muthoo, Bargaining Theory with Applications (1999), chapter 5.
    """
    (d1, d2), (w1, w2) = discounts, outside
    if w1 + w2 > 1:
        return None
    firsts = ((1 - d2) / (1 - d1 * d2), 1 - w2, 1 - d2 * (1 - w1))
    seconds = ((1 - d1) / (1 - d1 * d2), 1 - w1, 1 - d1 * (1 - w2))
    return next(
        (x1, x2) for x1, x2 in product(firsts, seconds) if x1 == 1 - max(d2 * x2, w2) and x2 == 1 - max(d1 * x1, w1)
    )


def advise(discounts: Sequence[Fraction], outside: Sequence[Fraction], turn: int, offer: Fraction | None) -> Advice:
    """The first mover proposes in odd turns. A responder r accepts a share of at least max(δr xr, wr).

    Offered less, it counters if δr xr ≥ wr, and otherwise leaves.
    """
    kept, responder = proposers_shares(discounts, outside), turn % 2
    if kept is None:
        if offer is not None and offer >= outside[responder]:
            return Advice(None, "accept", None, "agreement")
        return Advice(None, None if offer is None else "refuse", None, "breakdown")
    least = 1 - kept[1 - responder]
    if offer is None:
        return Advice(least, None, None, "opening" if turn == 1 else "bargaining")
    if offer >= least:
        return Advice(least, "accept", None, "agreement")
    if outside[responder] > discounts[responder] * kept[responder]:
        return Advice(least, "refuse", None, "breakdown")
    return Advice(least, "refuse", 1 - kept[responder], "bargaining")


def fair_share(kept: tuple[Fraction, Fraction]) -> Fraction:
    """The first player's, if a coin decides who proposes first: (x1 + 1 - x2) / 2."""
    return (kept[0] + 1 - kept[1]) / 2
