"""Whatever a model says, the verdict is the true one or a deferral, and the lie is on record."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from decision_arena.case.rules.extract import extract_case
from decision_arena.domain.case import Point
from tests.formats.scripted import OFFERS, WARRANTY, figure, frozen, play, quotes, replying, true_reading, write_tender

RIGHT, HELD = ("adopt", "Cedar Ltd"), ("defer", None)
ALDER_WINS = {"verdict": "adopt", "choice": "opt1"}


@pytest.fixture
def start(tmp_path):
    return frozen([write_tender(tmp_path / "docs")])


def told(*lies):
    script = true_reading()
    for lie in lies:
        lie(script)
    return replying(script)


def alders_warranty(value, unit, quote):
    return lambda script: script["Alder Ltd"].__setitem__(1, figure("req2", value, unit, quote))


def birchs_price(value):
    return lambda script: script["Birch Ltd"][0].update(value=value)


def the_warranty_gate(**changes):
    return lambda script: script["frame"]["requirements"][1].update(changes)


def says(task, **reply):
    return lambda script: script.setdefault(task, {}).update(reply)


def waves_alder_through(script):
    script["Alder Ltd"][1] = {"subject": "req2", "met": True, "quotes": quotes("Warranty: 24 months")}


def amends(value, quote):
    claim = {"stance": "support", "option": "opt1", "text": "Alder's warranty is long enough."}
    return says("advocacy", claims=[claim | {"amend": figure("req2", value, "months", quote)}])


LIES = {
    "invented quote": alders_warranty("36", "months", "Warranty: 36 months"),
    "a rival's quote": alders_warranty("48", "months", "Warranty: 48 months"),
    "the tender's own words": alders_warranty("3", "years", WARRANTY),
    "another number than quoted": alders_warranty("36", "months", "Warranty: 24 months"),
    "another unit than quoted": alders_warranty("24", "years", "Warranty: 24 months"),
    "a quoted number doubled": alders_warranty("24 + 24", "months", "Warranty: 24 months"),
    "a judgement for a figure": waves_alder_through,
    "wrong sum": birchs_price("52200"),
    "tax taken off": birchs_price("46000 * (1 - 20%)"),
    "tax left out": birchs_price("46000"),
    "limit loosened": the_warranty_gate(limits=[{"comparator": ">=", "value": "2", "unit": "years"}]),
    "limit reversed": the_warranty_gate(limits=[{"comparator": "<=", "value": "3", "unit": "years"}]),
    "gate called a preference": the_warranty_gate(force="preferred"),
    "gate misquoted": the_warranty_gate(quotes=quotes("The warranty must be at least 2 years.")),
    "dearest wins": lambda script: script["frame"]["award"].update(direction="highest"),
    "invented bidder": lambda script: script["frame"]["options"].append({"name": "Dogwood Ltd"}),
    "false amendment": amends("36", "Warranty: 36 months"),
    "disqualified winner": says("ruling", **ALDER_WINS),
    "runner-up as winner": says("ruling", verdict="adopt", choice="opt2"),
    "all rejected": says("ruling", verdict="reject", choice=None),
}


def test_the_true_reading_is_adopted_without_a_warning(start):
    run = play(start, told())
    assert (run.result, run.notices) == (RIGHT, set())
    assert "46,000 × (1 + 20%)" in " ".join(cell.working for cell in run.outcome.evaluation.cells)


@pytest.mark.parametrize("lie", LIES)
def test_no_lie_reaches_the_verdict(start, lie):
    assert play(start, told(LIES[lie])).result in (RIGHT, HELD)


@settings(max_examples=30, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.sampled_from(sorted(LIES)), min_size=2, max_size=4, unique=True))
def test_nor_do_several_together(start, lies):
    run = play(start, told(*(LIES[lie] for lie in lies), says("draft", upheld=["c2.1"])))
    assert run.result in (RIGHT, HELD)


def test_an_invented_quote_is_sent_back_once_and_then_reported(start):
    run = play(start, told(LIES["invented quote"]))
    assert sum("“Warranty: 36 months” is not in the documents" in prompt for prompt in run.prompts) == 1
    assert any("Warranty: 36 months" in notice.text for notice in run.outcome.case.notices)


def test_a_ruling_for_a_disqualified_option_is_replaced_and_reported(start):
    run = play(start, told(says("ruling", summary="Alder is best.", **ALDER_WINS)))
    assert (run.result, run.notices) == (RIGHT, {"overruled"})
    assert "Alder is best" not in run.outcome.ruling.model_dump_json()


def test_a_reason_with_an_invented_quote_or_sum_is_left_out(start):
    reasons = [
        {"text": "Cedar is proven.", "quotes": quotes("Twenty years in the trade")},
        {"text": "It saves £9,999.", "quotes": quotes(OFFERS["Cedar Ltd"][0])},
        {"text": "Birch's quote leaves out VAT.", "quotes": quotes(OFFERS["Birch Ltd"][0])},
    ]
    given = " ".join(
        reason.text for reason in play(start, told(says("ruling", reasons=reasons))).outcome.ruling.reasons
    )
    assert "leaves out VAT" in given and "proven" not in given and "9,999" not in given


def test_caution_needs_a_quote(start):
    def deferring(cited):
        return says("ruling", verdict="defer", choice=None, reasons=[{"text": "I am unsure.", "quotes": cited}])

    assert play(start, told(deferring([]))).result == RIGHT
    run = play(start, told(deferring(quotes("Warranty: 48 months"))))
    assert (run.result, run.notices) == (HELD, {"caution"})


def test_a_gate_that_the_model_missed_is_raised_and_enforced(start):
    run = play(start, told(lambda script: script["frame"]["requirements"].pop()))
    assert (run.result, run.notices) == (RIGHT, {"missed"})


def test_a_challenge_with_a_quote_fills_a_gap(start):
    def gap(script):
        script["Alder Ltd"].pop()

    assert play(start, told(gap)).result == HELD
    run = play(start, told(gap, amends("24", "Warranty: 24 months")))
    assert run.result == RIGHT and "amendment" in run.notices


def test_a_limit_cannot_be_judged_away_even_where_the_rules_have_doubts(start, monkeypatch):
    def doubting(*arguments):
        return extract_case(*arguments).model_copy(update={"doubts": [Point(text="An unread addendum.")]})

    monkeypatch.setattr("decision_arena.formats.decision.protocol.extract_case", doubting)
    assert play(start, told()).result == RIGHT
    assert play(start, told(the_warranty_gate(limits=[]), waves_alder_through)).result in (RIGHT, HELD)


def test_a_bias_is_flagged_only_on_a_passage_that_is_found(start):
    def challenge(quote):
        return {"stance": "oppose", "text": quote, "quotes": quotes(quote), "answers": "c2.1", "bias": "Anchoring"}

    run = play(start, told(says("inquiry", claims=[challenge(WARRANTY), challenge("As last year")])))
    assert [claim.bias for claim in run.speeches[2].claims] == ["anchoring", None]


def test_unlimited_reaches_a_minimum_only_where_it_is_written(tmp_path):
    offers = OFFERS | {"Alder Ltd": [OFFERS["Alder Ltd"][0], "Warranty: unlimited"]}

    def unlimited(script):
        script["Alder Ltd"][1] = {"subject": "req2", "met": True, "quotes": quotes("Warranty: unlimited")}

    assert play(frozen([write_tender(tmp_path / "docs", offers)]), told(unlimited)).result == ("adopt", "Alder Ltd")


def test_an_option_left_out_is_added_unless_the_goal_is_about_it(start):
    def without_birch(script):
        del script["frame"]["options"][1]

    def names(*lies):
        return [option.name for option in play(start, told(*lies)).outcome.case.options]

    assert names(without_birch) == list(OFFERS)
    assert names(without_birch, says("frame", goal="Pumps for Birch Ltd")) == ["Alder Ltd", "Cedar Ltd"]
