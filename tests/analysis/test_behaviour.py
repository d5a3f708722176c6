from fractions import Fraction as F

import pytest
from hypothesis import given
from hypothesis import strategies as st

from decision_arena.analysis import heuristics, prospect
from decision_arena.analysis.nudges import NUDGES, nudges_for


def test_a_loss_weighs_two_and_a_quarter_gains():
    assert prospect.value(-100) / prospect.value(100) == pytest.approx(-2.25)
    assert prospect.value(100) == pytest.approx(57.544, abs=1e-3)


def test_small_chances_are_overweighted_and_large_ones_underweighted():
    weights = [prospect.weight(p, 0.61) for p in (0, 0.01, 0.1, 0.5, 0.9, 0.99, 1)]
    assert weights == pytest.approx([0, 0.055, 0.186, 0.421, 0.712, 0.912, 1], abs=1e-3)


@given(st.lists(st.integers(-1000, 1000), min_size=1, max_size=6), st.integers(1, 100))
def test_a_better_outcome_never_lowers_a_lotterys_value(amounts, more):
    lottery = [(F(amount), F(1, len(amounts))) for amount in amounts]
    better = [(lottery[0][0] + more, lottery[0][1]), *lottery[1:]]
    assert prospect.prospect_value(better) > prospect.prospect_value(lottery)
    assert min(amounts) - 1e-6 <= prospect.certainty_equivalent(lottery) <= max(amounts) + 1e-6


def test_splitting_an_outcome_changes_nothing():
    split = [(F(50), F(1, 4)), (F(50), F(1, 4)), (F(0), F(1, 2))]
    assert prospect.prospect_value(split) == pytest.approx(prospect.prospect_value([(F(50), F(1, 2))]))
    assert prospect.attitude([(F(-70), F(1))]) == "neutral"


def test_the_advised_frame_is_the_one_in_which_the_option_wins():
    sure, risky = [(F(200), F(1))], [(F(600), F(1, 3)), (F(0), F(2, 3))]
    for frame, reference in {"gain": 0, "loss": 600}.items():
        values = [prospect.prospect_value(prospect.reframed(each, reference)) for each in (sure, risky)]
        assert prospect.better_frame(values[1] > values[0]) == frame


def test_satisficing_depends_on_the_order_and_may_find_nothing():
    options = {"a": {"x": F(6)}, "b": {"x": F(9)}}
    assert heuristics.satisfice(options, {"x": F(6)}) == "a"
    assert heuristics.satisfice(dict(reversed(options.items())), {"x": F(6)}) == "b"
    assert heuristics.satisfice(options, {"x": F(10)}) is None


def test_both_anchors_lead_back_to_one_estimate():
    index = heuristics.anchoring_index([F(180), F(1200)], [F(282), F(844)])
    assert round(index, 2) == F(55, 100)
    assert heuristics.unanchored(F(282), F(180), index) == heuristics.unanchored(F(844), F(1200), index)


def test_a_norm_is_cited_only_for_a_majority():
    assert [nudges_for(["doubt"], share, False)["norm"] for share in (F(7, 10), F(1, 2), None)] == [
        "norm_majority",
        "norm_minority",
        "norm_unknown",
    ]
    assert list(nudges_for(NUDGES, None, True)) == ["default", "order", "norm", "framing", "feedback", "commitment"]
