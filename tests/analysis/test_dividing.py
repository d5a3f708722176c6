from fractions import Fraction as F
from itertools import combinations, permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from decision_arena.analysis import coalitions
from decision_arena.analysis.bargaining import advise, proposers_shares

DISCOUNTS, NONE = [F(9, 10), F(17, 20)], [F(0), F(0)]


def worths(players):
    return st.lists(st.integers(-2, 9).map(F), min_size=2**players - 1, max_size=2**players - 1).map(
        lambda v: [F(0), *v]
    )


def pairs(most):
    return st.lists(st.fractions(0, most, max_denominator=20), min_size=2, max_size=2)


def test_rubinsteins_shares_and_the_outside_option_principle():
    assert proposers_shares(DISCOUNTS, NONE)[0] == F(30, 47)
    assert proposers_shares(DISCOUNTS, [F(1, 2), F(1, 3)]) == proposers_shares(DISCOUNTS, NONE)
    assert proposers_shares(DISCOUNTS, [F(0), F(1, 2)])[0] == F(1, 2)
    assert proposers_shares(DISCOUNTS, [F(3, 5), F(1, 2)]) is None


@given(pairs(F(9, 10)), pairs(F(1, 2)))
def test_the_shares_are_the_limit_of_long_finite_games(discounts, outside):
    first = 1.0
    for _ in range(200):
        second = 1 - max(discounts[0] * first, outside[0])
        first = float(1 - max(discounts[1] * second, outside[1]))
    kept = proposers_shares(discounts, outside)
    assert list(map(float, kept)) == pytest.approx([first, float(second)])
    assert kept[0] >= outside[0] and 1 - kept[0] >= outside[1]


@pytest.mark.parametrize(
    ("outside", "turn", "offer", "advice"),
    [
        (NONE, 1, None, (F(17, 47), None, None, "opening")),
        (NONE, 1, F(17, 47), (F(17, 47), "accept", None, "agreement")),
        (NONE, 1, F(36, 100), (F(17, 47), "refuse", F(27, 47), "bargaining")),
        (NONE, 2, None, (F(27, 47), None, None, "bargaining")),
        ([F(0), F(1, 2)], 1, F(2, 5), (F(1, 2), "refuse", None, "breakdown")),
        ([F(3, 5), F(3, 5)], 1, None, (None, None, None, "breakdown")),
    ],
)
def test_advice_on_an_offer(outside, turn, offer, advice):
    assert advise(DISCOUNTS, outside, turn, offer) == advice


def test_textbook_coalitions():
    assert coalitions.shapley([F([0, 1, 3, 5][s.bit_count()]) for s in range(8)]) == [F(5, 3)] * 3
    gloves = [F(s & 1 and s > 1) for s in range(8)]
    assert (coalitions.shapley(gloves), coalitions.core_point(gloves)) == ([F(2, 3), F(1, 6), F(1, 6)], [1, 0, 0])
    assert coalitions.core_point(coalitions.voting_game([F(1)] * 3)) is None
    council_of_1958 = coalitions.voting_game(list(map(F, (4, 4, 4, 2, 2, 1))), F(12))
    assert coalitions.shapley(council_of_1958) == [F(7, 30)] * 3 + [F(3, 20)] * 2 + [0]


@given(worths(4))
def test_shapley_values_sum_to_the_total_and_are_mean_contributions(v):
    added = [F(0)] * 4
    for order in permutations(range(4)):
        for at, player in enumerate(order):
            before = sum(1 << other for other in order[:at])
            added[player] += (v[before | 1 << player] - v[before]) / 24
    assert coalitions.shapley(v) == added
    assert sum(added) == v[-1]


@given(worths(3))
def test_the_core_of_three_is_empty_exactly_when_a_balanced_family_beats_the_whole(v):
    most = max(v[1] + v[2] + v[4], v[1] + v[6], v[2] + v[5], v[4] + v[3], (v[3] + v[5] + v[6]) / 2)
    assert (coalitions.core_point(v) is None) == (most > v[7])


@given(worths(5), st.lists(st.integers(0, 4).map(F), min_size=5, max_size=5))
def test_a_core_that_is_known_to_exist_is_found(v, stable):
    v = [*(min(pair) for pair in zip(v[:-1], coalitions.subset_sums(stable), strict=False)), sum(stable)]
    point = coalitions.core_point(v)
    assert sum(point) == v[-1]
    assert all(sum(point[i] for i in range(5) if s >> i & 1) >= v[s] for s in range(32))


@given(worths(4))
def test_no_partition_beats_the_best_structure(v):
    partitions = [p for n in range(1, 5) for p in combinations(range(1, 16), n) if sum(p) == 15]
    partitions = [p for p in partitions if sum(s.bit_count() for s in p) == 4]
    best = coalitions.best_structure(v)
    assert tuple(sorted(best)) in partitions
    assert sum(v[s] for s in best) == max(sum(v[s] for s in p) for p in partitions)
