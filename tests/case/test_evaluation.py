from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from decision_arena.case.evaluation import evaluate
from decision_arena.case.matrix import within
from decision_arena.domain.case import Point, TieBreak
from decision_arena.domain.quantity import Limit
from tests.case.cases import CAP, COMPOSITE, LOWEST_PRICE, WARRANTY, amount, fact, gate, tender


def result(case):
    evaluation = evaluate(case)
    return evaluation.verdict, evaluation.choice


@pytest.mark.parametrize(
    ("bids", "expected"),
    [
        ({"A": (900, 36), "B": (800, 48)}, ("adopt", "B")),
        ({"A": (900, 36), "B": (800, 35)}, ("adopt", "A")),
        ({"A": (1000, 36), "B": (1001, 36)}, ("adopt", "A")),
        ({"A": (1001, 36), "B": (800, 24)}, ("reject", None)),
        ({"A": (900, 36), "B": (800, None)}, ("defer", None)),
        ({"A": (900, 36), "B": (None, 36)}, ("defer", None)),
        ({"A": (900, 36), "B": (950, None)}, ("adopt", "A")),
        ({"A": (900, 36), "B": (None, 12)}, ("adopt", "A")),
        ({"A": (900, 36), "B": (900, 36)}, ("defer", None)),
        ({}, ("defer", None)),
    ],
)
def test_lowest_compliant_price(bids, expected):
    assert result(tender(bids)) == expected


@pytest.mark.parametrize(
    ("comparator", "months", "status"),
    [(">=", 36, "met"), (">", 36, "not_met"), ("<=", 36, "met"), ("<", 36, "not_met"), ("=", 35, "not_met")],
)
def test_bounds_are_inclusive_or_not_as_stated(comparator, months, status):
    assert within(amount(months, "month"), Limit(comparator=comparator, quantity=amount(3, "year"))) == status


def test_another_currency_is_never_compared():
    case = tender({"A": (900, 36), "B": (None, 36)}, facts=[fact("B", "val1", 100, "USD")])
    assert result(case) == ("defer", None)


def test_a_deferral_names_the_fact_its_owner_and_each_answer():
    [unknown] = evaluate(tender({"Alder": (900, 36), "Birch": (800, None)})).unknowns
    assert (unknown.owner, unknown.subject, unknown.blocking) == ("Birch", "req2", True)
    assert "Birch" in unknown.consequence and "Alder" in unknown.consequence


def test_the_benchmark_price_comes_from_compliant_bids_only():
    bids = {"A": (800, 36, 50), "B": (1000, 36, 55), "Out": (400, 12, 70)}
    evaluation = evaluate(tender(bids, COMPOSITE))
    assert [(s.option, s.total) for s in evaluation.standings] == [("A", 80), ("B", 79), ("Out", None)]


def test_an_open_bid_that_cannot_win_still_blocks_when_it_would_move_the_benchmark():
    bids = {"A": (800, 36, 50), "B": (1000, 36, 55), "Open": (400, None, 10)}
    assert result(tender(bids, COMPOSITE)) == ("defer", None)


def test_a_missing_mark_does_not_block_when_even_full_marks_would_lose():
    assert result(tender({"A": (500, 36, 60), "B": (1000, 36, None)}, COMPOSITE)) == ("adopt", "A")
    assert result(tender({"A": (500, 36, 50), "B": (1000, 36, None)}, COMPOSITE)) == ("defer", None)


def test_a_stated_tie_break_settles_a_tie():
    award = LOWEST_PRICE.model_copy(update={"tie_breaks": [TieBreak(subject="val2", direction="highest")]})
    assert result(tender({"A": (900, 36, 40), "B": (900, 36, 41)}, award)) == ("adopt", "B")


def test_no_deviation_does_not_outrank_a_failing_number():
    case = tender({"A": (900, 36), "B": (800, 24)}, facts=[fact("B", "req2", True)])
    assert evaluate(case).status_of("B") == "disqualified"


def test_readings_that_conflict_are_unknown():
    case = tender({"A": (900, 36), "B": (800, 24)}, facts=[fact("B", "req2", 36, "month")])
    assert (evaluate(case).status_of("B"), result(case)) == ("undetermined", ("defer", None))


@pytest.mark.parametrize(("months", "status"), [(30, "disqualified"), (42, "eligible"), (12, "undetermined")])
def test_a_range_across_the_limit_gives_way_only_to_a_figure_inside_it(months, status):
    span = amount(24, "month").model_copy(update={"upto": Decimal(48)})
    vague = fact("B", "req2", 24, "month").model_copy(update={"quantity": span})
    assert evaluate(tender({"A": (900, 36), "B": (800, months)}, facts=[vague])).status_of("B") == status


def test_a_fact_without_a_quote_supports_nothing():
    unquoted = fact("B", "req2", 36, "month").model_copy(update={"citations": []})
    assert result(tender({"A": (900, 36), "B": (800, None)}, facts=[unquoted])) == ("defer", None)


@pytest.mark.parametrize(
    ("force", "if_silent", "if_broken"),
    [("gate", None, "B"), ("administrative", "A", "B"), ("preferred", "A", "A"), ("term", "A", "A")],
)
def test_force(force, if_silent, if_broken):
    bids, requirements = {"A": (800, 36), "B": (900, 36)}, [CAP, WARRANTY, gate("req3", "bond", force=force)]
    rival = fact("B", "req3", True)
    assert result(tender(bids, requirements=requirements, facts=[rival]))[1] == if_silent
    assert result(tender(bids, requirements=requirements, facts=[rival, fact("A", "req3", False)]))[1] == if_broken


def test_a_doubt_holds_back_both_adoption_and_rejection():
    doubts = [Point(text="An addendum could not be read.")]
    assert result(tender({"A": (900, 36)}, doubts=doubts)) == ("defer", None)
    assert result(tender({"A": (900, 12)}, doubts=doubts)) == ("defer", None)


def test_margin_and_warnings():
    evaluation = evaluate(tender({"A": (400, 36), "B": (900, 36)}))
    assert "500" in evaluation.margin
    assert [notice.kind for notice in evaluation.notices] == ["low_price"]
    assert [notice.kind for notice in evaluate(tender({"A": (899, 36), "B": (900, 36)})).notices] == ["close"]


def test_a_losers_reason_names_no_rival():
    standings = evaluate(tender({"Alder": (800, 36), "Birch": (900, 36), "Cedar": (700, 12)})).standings
    assert all("Alder" not in standing.reason.text for standing in standings[1:])


prices, months, marks = st.integers(500, 1100), st.sampled_from([24, 36, 48]), st.integers(0, 70)
full_bids = st.dictionaries(st.sampled_from("ABCD"), st.tuples(prices, months, marks), min_size=1)
awards = st.sampled_from([LOWEST_PRICE, COMPOSITE])


@given(full_bids, awards, st.integers(0, 300), st.sampled_from([0, 12]), st.integers(0, 30))
def test_making_an_option_worse_never_makes_it_win(bids, award, dearer, shorter, lower):
    name, (price, warranty, mark) = next(iter(bids.items()))
    worse = bids | {name: (price + dearer, warranty - shorter, max(mark - lower, 0))}
    assert result(tender(worse, award))[1] != name or result(tender(bids, award))[1] == name


@given(full_bids, awards)
def test_order_changes_nothing_and_no_failing_bid_wins(bids, award):
    verdict, choice = result(tender(bids, award))
    assert (verdict, choice) == result(tender(dict(reversed(bids.items())), award))
    passing = {name for name, (price, warranty, _) in bids.items() if price <= 1000 and warranty >= 36}
    assert (verdict == "reject") == (not passing)
    assert choice is None or choice in passing


@given(full_bids, awards, st.data())
def test_a_verdict_reached_with_gaps_is_the_verdict_with_them_filled(bids, award, data):
    gaps = {name: tuple(data.draw(st.sampled_from([v, v, None])) for v in values) for name, values in bids.items()}
    with_gaps = result(tender(gaps, award))
    assert with_gaps in (("defer", None), result(tender(bids, award)))


@given(full_bids, awards)
def test_going_past_a_flip_changes_the_winner_and_stopping_short_does_not(bids, award):
    evaluation = evaluate(tender(bids, award))
    for flip in (flip for flip in evaluation.flips if flip.option and flip.threshold != flip.current):
        price, warranty, mark = bids[flip.option]
        step = Decimal("0.02").copy_sign(flip.threshold - flip.current)
        for moved, changes in ((flip.threshold + step, True), (flip.threshold - step, False)):
            values = (moved, warranty, mark) if flip.current == price else (price, warranty, moved)
            if abs(flip.threshold - flip.current) > abs(step):
                assert (result(tender(bids | {flip.option: values}, award))[1] != evaluation.choice) == changes
