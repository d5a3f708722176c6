"""Games in strategic form: dominance, equilibria, and how far a profile is from being one."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import product
from math import prod
from operator import mul
from typing import Literal, NamedTuple, TypeVar

Mixed = list[Fraction]
Interval = tuple[Fraction, Fraction]
Real = TypeVar("Real", Fraction, float)

_ZERO, _ONE = Fraction(0), Fraction(1)


@dataclass(frozen=True)
class Game:
    shape: Sequence[int]
    """How many strategies each player has."""
    cells: Sequence[Sequence[Fraction]]
    """The players' payoffs for each profile, with the last player's strategy changing fastest."""

    @classmethod
    def bimatrix(cls, row: Sequence[Sequence[Fraction]], column: Sequence[Sequence[Fraction]]) -> "Game":
        cells = [pair for lines in zip(row, column, strict=True) for pair in zip(*lines, strict=True)]
        return cls((len(row), len(row[0])), cells)

    def profiles(self) -> Iterator[tuple[int, ...]]:
        return product(*map(range, self.shape))

    @cached_property
    def tables(self) -> list[list[list[Fraction]]]:
        """For each player and each own strategy, the payoff against each profile of the others."""
        tables: list[list[list[Fraction]]] = [[[] for _ in range(count)] for count in self.shape]
        for profile, payoffs in zip(self.profiles(), self.cells, strict=True):
            for table, strategy, payoff in zip(tables, profile, payoffs, strict=True):
                table[strategy].append(payoff)
        return tables


class Dominant(NamedTuple):
    strategy: int
    kind: Literal["strict", "weak"]


class Box(NamedTuple):
    """Every pair of these probabilities for the two players' first strategies. Mostly a single point."""

    row: Interval
    column: Interval


def dominant_strategy(game: Game, player: int) -> Dominant | None:
    """s dominates t if u(s, x) ≥ u(t, x) for every x of the others, and > for some; strictly, if > for all.

    Fudenberg and Tirole, Game Theory (1991), chapter 1.
    """
    table = game.tables[player]
    best = [max(column) for column in zip(*table, strict=True)]
    if table.count(best) != 1:
        return None
    is_strict = all(column.count(top) == 1 for column, top in zip(zip(*table, strict=True), best, strict=True))
    return Dominant(table.index(best), "strict" if is_strict else "weak")


def pure_equilibria(game: Game) -> list[tuple[int, ...]]:
    """The profiles s with u_i(s) = max over t of u_i(t, s_-i) for every player i. Nash (1950)."""
    best: dict[tuple[int, ...], Fraction] = {}
    cells = list(zip(game.profiles(), game.cells, strict=True))
    for profile, payoffs in cells:
        for player, payoff in enumerate(payoffs):
            facing = _facing(profile, player)
            best[facing] = max(payoff, best.get(facing, payoff))
    return [s for s, payoffs in cells if all(u == best[_facing(s, i)] for i, u in enumerate(payoffs))]


def equilibrium_sets(game: Game) -> list[Box]:
    """Every equilibrium of a 2×2 game, as the places where the two best-response graphs meet.

    Inside the square each player makes the other indifferent: with the column player's payoffs B, the row player takes
    the first row with p = (B22 - B21) / (B11 - B12 - B21 + B22). Where payoffs tie, there may be a whole segment.
    Fudenberg and Tirole, Game Theory (1991), chapter 1.
    """
    boxes: set[Box] = set()
    for (own_p, seen_q), (own_q, seen_p) in product(*(list(_best_responses(table)) for table in game.tables)):
        if (p := _overlap(own_p, seen_p)) and (q := _overlap(own_q, seen_q)):
            boxes.add(Box(p, q))
    return sorted(box for box in boxes if not any(box != other and _contains(other, box) for other in boxes))


def equilibria(game: Game) -> list[list[Mixed]]:
    """Those of a 2×2 game, with the two ends of any segment. Mixed ones come first."""
    corners = {(p, q) for box in equilibrium_sets(game) for p in box.row for q in box.column}
    ordered = sorted(corners, key=lambda at: (set(at) <= {_ZERO, _ONE}, -at[0], -at[1]))
    return [[[p, 1 - p], [q, 1 - q]] for p, q in ordered]


def expected_payoffs(game: Game, profile: Sequence[Mixed]) -> list[Fraction]:
    """u_i(σ) = Σ over s of u_i(s) Π σ_j(s_j)."""
    return [
        sum(map(mul, _worths(table, profile, player), profile[player]), _ZERO)
        for player, table in enumerate(game.tables)
    ]


def exploitability(game: Game, profile: Sequence[Mixed]) -> Fraction:
    """Σ over i of (max over t of u_i(t, σ_-i) - u_i(σ)), which is 0 exactly at an equilibrium.

    NashConv in Lanctot and others, A Unified Game-Theoretic Approach to Multiagent Reinforcement Learning (2017).
    """
    best = [max(_worths(table, profile, player)) for player, table in enumerate(game.tables)]
    return sum(best, _ZERO) - sum(expected_payoffs(game, profile))


def fictitious_play(game: Game, iterations: int) -> list[Mixed]:
    """Each player best responds to the others' frequencies so far: σ(t+1) = (t σ(t) + BR(σ(t))) / (t + 1).

    It need not converge, so the least exploitable σ(t) is returned. Brown (1951); Robinson (1951); Shapley (1964).
    """
    tables = [[list(map(float, line)) for line in table] for table in game.tables]
    counts = [[1] + [0] * (count - 1) for count in game.shape]
    least, kept = float("inf"), counts
    for played in range(1, iterations + 1):
        profile = [[count / played for count in own] for own in counts]
        worths = [_worths(table, profile, player) for player, table in enumerate(tables)]
        gap = sum(max(worth) - sum(map(mul, worth, own)) for worth, own in zip(worths, profile, strict=True))
        if gap < least:
            least, kept = gap, [list(own) for own in counts]
        for own, worth in zip(counts, worths, strict=True):
            own[worth.index(max(worth))] += 1
    return [[Fraction(count, sum(own)) for count in own] for own in kept]


def _worths(table: Sequence[Sequence[Real]], profile: Sequence[Sequence[Real]], player: int) -> list[Real]:
    """What each of a player's strategies earns against the others' mixtures."""
    chances = list(map(prod, product(*profile[:player], *profile[player + 1 :])))
    return [sum(map(mul, line, chances)) for line in table]


def _facing(profile: tuple[int, ...], player: int) -> tuple[int, ...]:
    return (*profile[:player], -1, *profile[player + 1 :])


def _best_responses(table: Sequence[Sequence[Fraction]]) -> Iterator[tuple[Interval, Interval]]:
    """Own probabilities of the first strategy, each with the other's probabilities to which they are best."""
    at_one, at_zero = (first - second for first, second in zip(*table, strict=True))
    first, second = not_negative(at_zero, at_one), not_negative(-at_zero, -at_one)
    if first:
        yield (_ONE, _ONE), first
    if second:
        yield (_ZERO, _ZERO), second
    if first and second and (indifferent := _overlap(first, second)):
        yield (_ZERO, _ONE), indifferent


def not_negative(at_zero: Fraction, at_one: Fraction) -> Interval | None:
    """Where in [0, 1] the straight line through these two values is at least 0."""
    if min(at_zero, at_one) >= 0:
        return _ZERO, _ONE
    if max(at_zero, at_one) < 0:
        return None
    root = at_zero / (at_zero - at_one)
    return (_ZERO, root) if at_one < 0 else (root, _ONE)


def _overlap(first: Interval, second: Interval) -> Interval | None:
    low, high = max(first[0], second[0]), min(first[1], second[1])
    return (low, high) if low <= high else None


def _contains(outer: Box, inner: Box) -> bool:
    return all(_overlap(large, small) == small for large, small in zip(outer, inner, strict=True))
