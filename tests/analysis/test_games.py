import warnings
from fractions import Fraction as F
from itertools import product

import nashpy
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from decision_arena.analysis import games
from decision_arena.analysis.beliefs import persuasion, signalling_equilibria, updated
from decision_arena.analysis.repeated import Dilemma, discounted_payoff, grim_threshold, tit_for_tat_threshold
from decision_arena.analysis.trees import Node, backward_induction


def matrices(rows, columns, size):
    line = st.lists(st.integers(-size, size).map(F), min_size=columns, max_size=columns)
    return st.lists(line, min_size=rows, max_size=rows)


def game(row, column):
    return games.Game.bimatrix(*([list(map(F, line)) for line in each] for each in (row, column)))


def firsts(row, column):
    return [(p[0], q[0]) for p, q in games.equilibria(game(row, column))]


def nobody_gains(row, column, p, q):
    def worth(matrix, p, q):
        return sum(matrix[i][j] * (p, 1 - p)[i] * (q, 1 - q)[j] for i in (0, 1) for j in (0, 1))

    return all(worth(row, x, q) <= worth(row, p, q) and worth(column, p, x) <= worth(column, p, q) for x in (0, 1))


@pytest.mark.parametrize(
    ("row", "column", "expected"),
    [
        ([[-2, 4], [0, 1]], [[-2, 0], [4, 1]], [(F(3, 5), F(3, 5)), (1, 0), (0, 1)]),
        ([[2, 0], [0, 1]], [[1, 0], [0, 2]], [(F(2, 3), F(1, 3)), (1, 1), (0, 0)]),
        ([[1, -1], [-1, 1]], [[-1, 1], [1, -1]], [(F(1, 2), F(1, 2))]),
        ([[3, 0], [5, 1]], [[3, 5], [0, 1]], [(0, 0)]),
    ],
    ids=["hawk and dove", "battle of the sexes", "matching pennies", "prisoner's dilemma"],
)
def test_textbook_equilibria(row, column, expected):
    assert firsts(row, column) == expected


@given(matrices(2, 2, 2), matrices(2, 2, 2))
def test_the_reported_sets_are_exactly_where_nobody_gains_even_with_ties(row, column):
    boxes = games.equilibrium_sets(game(row, column))
    assert boxes
    assert all(nobody_gains(row, column, p, q) for p, q in firsts(row, column))
    for p, q in product([F(n, 12) for n in range(13)], repeat=2):
        reported = any(box.row[0] <= p <= box.row[1] and box.column[0] <= q <= box.column[1] for box in boxes)
        assert reported == nobody_gains(row, column, p, q)


@given(st.permutations(range(-20, 20)))
def test_nashpy_agrees(numbers):
    row, column = [numbers[:2], numbers[2:4]], [numbers[4:6], numbers[6:8]]
    with warnings.catch_warnings(action="ignore"):
        theirs = {(round(p[0], 8), round(q[0], 8)) for p, q in nashpy.Game(row, column).vertex_enumeration()}
    assert {(round(float(p), 8), round(float(q), 8)) for p, q in firsts(row, column)} == theirs


@given(st.lists(st.lists(st.integers(0, 2).map(F), min_size=3, max_size=3), min_size=12, max_size=12))
def test_three_players_pure_equilibria_are_the_unexploitable_profiles(cells):
    played = games.Game((2, 3, 2), cells)
    pure = games.pure_equilibria(played)
    payoffs = dict(zip(played.profiles(), cells, strict=True))
    for s in payoffs:
        best = [max(payoffs[(*s[:i], t, *s[i + 1 :])][i] for t in range(n)) for i, n in enumerate(played.shape)]
        mixed = [[F(t == own) for t in range(n)] for own, n in zip(s, played.shape, strict=True)]
        assert games.exploitability(played, mixed) == sum(best) - sum(payoffs[s])
        assert (s in pure) == (best == payoffs[s])


def test_dominance_is_strict_weak_or_absent():
    played = game([[1, 1], [1, 0]], [[1, 0], [0, 1]])
    assert [games.dominant_strategy(played, player) for player in (0, 1)] == [(0, "weak"), None]
    assert games.dominant_strategy(game([[1, 1], [1, 1]], [[0, 1], [0, 1]]), 0) is None
    assert games.dominant_strategy(game([[1, 1], [1, 1]], [[0, 1], [0, 1]]), 1) == (1, "strict")


def test_fictitious_play_nears_nashpys_equilibrium_of_a_zero_sum_game():
    row = [[0, -1, 2], [1, 0, -1], [-2, 1, 0]]
    played = game(row, [[-x for x in line] for line in row])
    mixed = games.fictitious_play(played, 5000)
    for ours, theirs in zip(mixed, nashpy.Game(row).linear_program(), strict=True):
        assert list(map(float, ours)) == pytest.approx(list(theirs), abs=0.02)
    assert 0 <= games.exploitability(played, mixed) < 0.05


def test_shapleys_game_is_reported_as_still_exploitable():
    played = game([[0, 1, 0], [0, 0, 1], [1, 0, 0]], [[1, 0, 0], [0, 1, 0], [0, 0, 1]])
    assert games.exploitability(played, games.fictitious_play(played, 3000)) > 0.1


def test_the_centipede_stops_at_once():
    tree = [F(5), F(5)]
    for turn, payoffs in reversed(list(enumerate([[1, 0], [0, 2], [3, 1], [2, 6]]))):
        tree = Node(turn % 2, {"pass": tree, "take": list(map(F, payoffs))})
    solved = backward_induction(tree)
    assert (solved.path, solved.payoffs) == (["take"], [1, 0])
    assert [choice.best for choice in solved.choices] == [["take"]] * 4


def test_bayes_rule_on_the_cab_problem():
    assert updated({"blue": F(15, 100), "green": F(85, 100)}, {"blue": F(4, 5), "green": F(1, 5)})["blue"] == F(12, 29)


def test_beer_and_quiche_has_two_pooling_equilibria():
    def payoffs(likes, duel):
        return {m: {"duel": [F(m == likes), F(duel)], "leave": [F(m == likes) + 2, F(0)]} for m in ("beer", "quiche")}

    found = list(signalling_equilibria(F(9, 10), [payoffs("beer", -1), payoffs("quiche", 1)]))
    assert [each.messages for each in found] == [("beer", "beer"), ("quiche", "quiche")]
    assert found[0].responses == {"beer": ("leave", (F(9, 10), F(9, 10))), "quiche": ("duel", (0, F(1, 2)))}


@given(st.lists(st.integers(0, 3).map(F), min_size=16, max_size=16))
def test_signalling_agrees_with_a_search_over_all_strategies(numbers):
    draw, prior = iter(numbers), F(1, 3)
    types = [{m: {a: [next(draw), next(draw)] for a in "xy"} for m in "LR"} for _ in range(2)]

    def is_best(message, action, belief):
        worth = {a: belief * types[0][message][a][1] + (1 - belief) * types[1][message][a][1] for a in "xy"}
        return worth[action] == max(worth.values())

    expected = set()
    for sent, actions in product(product("LR", repeat=2), product("xy", repeat=2)):
        reply = dict(zip("LR", actions, strict=True))
        beliefs = {m: [prior] if sent == (m, m) else [F(sent[0] == m)] if m in sent else [0, 1] for m in "LR"}
        content = all(t[m][reply[m]][0] >= t[o][reply[o]][0] for t, m in zip(types, sent, strict=True) for o in "LR")
        if content and all(any(is_best(m, reply[m], belief) for belief in beliefs[m]) for m in "LR"):
            expected.add((sent, tuple(reply[m] for m in sent)))
    found = signalling_equilibria(prior, types)
    assert {(e.messages, tuple(e.responses[m].action for m in e.messages)) for e in found} == expected


def test_the_prosecutor_convicts_six_in_ten():
    assert persuasion(F(3, 10), F(1, 2)) == (1, F(3, 7), F(1, 2), F(3, 5))
    assert persuasion(F(3, 5), F(1, 2)).acts == 1
    assert persuasion(F(0), F(1, 2)) == (1, 0, None, 0)


def test_axelrods_thresholds():
    dilemma = Dilemma(*map(F, (5, 3, 1, 0)))
    assert (grim_threshold(dilemma), tit_for_tat_threshold(dilemma)) == (F(1, 2), F(2, 3))
    assert tit_for_tat_threshold(Dilemma(*map(F, (9, 3, 1, 0)))) is None
    assert discounted_payoff(dilemma, "always_defect", "tit_for_tat", F(9, 10)) == 14
    assert discounted_payoff(dilemma, "tit_for_tat", "always_defect", F(9, 10)) == 9


@given(st.sets(st.integers(-9, 9), min_size=4, max_size=4), st.fractions(0, 1, max_denominator=20))
def test_defecting_against_grim_trigger_pays_exactly_below_the_threshold(payoffs, discount):
    assume(discount < 1)
    dilemma = Dilemma(*map(F, sorted(payoffs, reverse=True)))
    loyal, cheat = (
        discounted_payoff(dilemma, own, "grim_trigger", discount) for own in ("tit_for_tat", "always_defect")
    )
    assert (cheat > loyal) == (discount < grim_threshold(dilemma))
