"""Cooperative games. `worths[s]` is the worth of the coalition whose members are the bits of s; `worths[0]` is 0."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import comb

Worths = Sequence[Fraction]


def members(coalition: int) -> list[int]:
    return [player for player in range(coalition.bit_length()) if coalition >> player & 1]


def subset_sums(amounts: Sequence[Fraction]) -> list[Fraction]:
    sums = [Fraction(0)]
    for amount in amounts:
        sums += [total + amount for total in sums]
    return sums


def voting_game(weights: Sequence[Fraction], quota: Fraction | None = None) -> list[Fraction]:
    """v(S) = 1 if S's weight reaches the quota or, without one, is more than half. Shapley and Shubik (1954)."""
    sums = subset_sums(weights)
    return [Fraction(total * 2 > sums[-1] if quota is None else total >= quota) for total in sums]


def shapley(worths: Worths) -> list[Fraction]:
    """φ_i = Σ over S without i of |S|! (n - |S| - 1)! / n! × (v(S + i) - v(S)). Shapley (1953)."""
    count = len(worths).bit_length() - 1
    values = []
    for bit in (1 << player for player in range(count)):
        by_size = [Fraction(0)] * count
        for others in range(len(worths)):
            if not others & bit:
                by_size[others.bit_count()] += worths[others | bit] - worths[others]
        values.append(sum((total / comb(count - 1, size) for size, total in enumerate(by_size)), Fraction(0)) / count)
    return values


def blocking(worths: Worths, allocation: Sequence[Fraction]) -> dict[int, Fraction]:
    """The coalitions with v(S) > x(S), and what each gains by leaving. In the core there is none. Gillies (1959)."""
    gains = (worth - given for worth, given in zip(worths, subset_sums(allocation), strict=True))
    return {coalition: gain for coalition, gain in enumerate(gains) if gain > 0}


def core_point(worths: Worths) -> list[Fraction] | None:
    """An allocation in the core, or None if it is empty.

    It is not empty if and only if max Σ λ_S v(S), with Σ λ_S = 1 over the coalitions of each player, is v(N)
    (Bondareva 1963; Shapley 1967). The simplex method finds that maximum, and its prices are the allocation.
    """
    count = len(worths).bit_length() - 1
    prices = [worths[1 << player] for player in range(count)]
    # Each row is a basic coalition's λ, then its row of the inverse basis.
    rows = [[Fraction(1), *(Fraction(at == player) for at in range(count))] for player in range(count)]
    while gains := blocking(worths, prices):
        entering = max(gains, key=gains.__getitem__)
        column = [sum((row[1 + player] for player in members(entering)), Fraction(0)) for row in rows]
        # Comparing whole rows is the lexicographic rule, which cannot cycle.
        pivot, leaving = min(([x / column[at] for x in rows[at]], at) for at in range(count) if column[at] > 0)
        rows = [[x - column[at] * y for x, y in zip(rows[at], pivot, strict=True)] for at in range(count)]
        rows[leaving] = pivot
        prices = [price + gains[entering] * y for price, y in zip(prices, pivot[1:], strict=True)]
    return prices if sum(prices) == worths[-1] else None


def best_structure(worths: Worths) -> list[int]:
    """The partition of most worth: f(S) = max over T ⊆ S of v(T) + f(S - T). Yeh (1986). A tie keeps S whole."""
    best, part = list(worths), list(range(len(worths)))
    for coalition in range(1, len(worths)):
        for subset in _halves(coalition):
            if (total := worths[subset] + best[coalition ^ subset]) > best[coalition]:
                best[coalition], part[coalition] = total, subset
    structure, left = [], len(worths) - 1
    while left:
        structure.append(part[left])
        left ^= part[left]
    return structure


def _halves(coalition: int) -> Iterator[int]:
    """The proper subsets that hold its first member."""
    first = coalition & -coalition
    others = subset = coalition ^ first
    while subset:
        subset = (subset - 1) & others
        yield subset | first
