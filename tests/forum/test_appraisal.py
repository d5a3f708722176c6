import json

import pytest

from decision_arena.errors import UsageError
from tests.forum.holding import IDRIS, MAUD, frozen, hold, standing

HAWK_DOVE = {"win": 4, "compromise": 1, "concede": 0, "deadlock": -2}
APART = standing(lambda name, _: "A" if name == MAUD else "B")


@pytest.fixture
def staked(tmp_path):
    def staked(content, **chosen):
        (tmp_path / "stakes.json").write_text(json.dumps(content))
        return frozen(stakes=tmp_path / "stakes.json", **chosen)

    return staked


def test_the_users_figures_give_the_textbook_results(staked):
    given = {
        "treasurer": HAWK_DOVE | {"discount": 0.9, "outside": 0},
        IDRIS: HAWK_DOVE | {"discount": 0.85, "outside": 0},
    }
    held = hold(staked(given), **APART)
    first, second = held.analysis["sides"]
    assert (first["share_first"], second["share_second"]) == (30 / 47, 17 / 47)
    assert first["fair_share"] == pytest.approx(28.5 / 47)
    assert held.analysis["equilibria"] == [[0.6, 0.6], [1, 0], [0, 1]]
    assert (first["rival_firm"], first["turning_point"], first["advice"]) == (13 / 22, 0.6, "hold")
    assert "model's estimate" not in held.report


def test_advice_turns_as_the_rival_keeps_holding(staked):
    held = hold(staked({MAUD: HAWK_DOVE}, rounds=2), **APART)
    assert held.analysis["sides"][0]["rival_firm"] == 169 / 250
    assert held.analysis["sides"][0]["advice"] == "concede"
    assert f"| {MAUD} | 0.8 | 0.1 |  |  |  |  | the model's estimate |" in held.report
    assert f"| {MAUD} |  |  | 4 | 1 | 0 | -2 | the user's |" in held.report


def test_moves_are_observed_by_code():
    script = APART | {"clash": lambda name, _: {"position": "A" if name == MAUD else "B", "grants": ["c3.1", "c99.1"]}}
    beliefs = hold(frozen(analysis=True), **script).analysis["beliefs"]
    assert [(each["moves"], each["firm"]) for each in beliefs] == [(["grant"], 7 / 16), (["hold"], 13 / 22)]
    beliefs = hold(frozen(analysis=True), **APART | {"ballot": {"position": "A"}}).analysis["beliefs"]
    assert (beliefs[1]["moves"], beliefs[1]["firm"]) == (["hold", "switch"], 0)


def test_outside_options_may_leave_no_deal(staked):
    assert "no split suits both" in hold(staked({MAUD: {"outside": 0.7}, IDRIS: {"outside": 0.6}})).report


@pytest.mark.parametrize("content", [{"Nobody": {}}, {MAUD: {"discount": 1}}, {MAUD: {"win": 1}}, {MAUD: 3}])
def test_wrong_stakes_are_refused(staked, content):
    with pytest.raises(UsageError):
        staked(content)


def test_a_bias_stands_only_with_its_passage_and_goes_to_who_said_it():
    passage = "We have spent too much to stop now"
    flags = [("Sunk cost", passage), ("sunk_cost", passage), ("anchoring", "never said"), ("rudeness", passage)]
    held = hold(
        frozen(analysis=True),
        statement=lambda name, _: {"text": f"{passage}." if name == IDRIS else "Count first."},
        question={"text": f"Why say: {passage}?"},
        summary={"biases": [{"bias": bias, "quote": {"text": text}} for bias, text in flags]},
    )
    assert len(held.rounds[0]["biases"]) == 1
    assert f"**Sunk cost ({IDRIS})**" in held.report
    assert f"“{passage}” (remark 3)" in held.report


def test_framing_is_for_the_stated_audience_and_nothing_claims_confidence():
    held = hold(frozen(audience="the works council"))
    assert "the works council" in held.prompts[-1].user
    assert "the works council" in held.report
    assert [each["frame"] for each in held.analysis["framings"]] == ["loss", "gain"]
    assert "confiden" not in held.report.lower()


def test_without_the_flag_there_is_no_analysis():
    held = hold(frozen())
    assert (held.analysis, held.rounds[0]["biases"]) == (None, [])
