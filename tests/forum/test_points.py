import pytest

from tests.forum.holding import IDRIS, MAUD, TAMSIN, THREE, frozen, hold, standing

# With two personas, remarks 2 and 3 are statements, 4 and 5 questions, and 8 and 9 the clash.
CLAIMS = {MAUD: "Rent would eat the margin.", IDRIS: "Customers in the north are waiting."}
RETORTS = {MAUD: "Nobody has counted those buyers.", IDRIS: "The first year's lease is free."}
NOTHING = {"valid": [], "rebuttals": [], "dodges": []}


def argued(judged, *, aims=None, rounds=1, extra=None, **chosen):
    aims = aims or {MAUD: "c3.1", IDRIS: "c2.1"}
    return hold(
        frozen(mode="adversarial", rounds=rounds, **chosen),
        statement=lambda name, _: {"points": [{"text": CLAIMS[name], **(extra or {})}]},
        answer={"points": []},
        clash=lambda name, _: {"points": [{"text": RETORTS[name], "answers": aims[name]}]},
        check={"unsound": [{"id": "c2.1", "reason": "The sum is wrong."}]},
        summary=judged if callable(judged) else NOTHING | judged,
    )


def test_the_four_scores_are_summed_and_decide():
    held = argued({"valid": ["c2.1", "3.1", "c9.1", "c2.1"], "rebuttals": [{"id": "c9.1"}], "dodges": [{"id": 5}]})
    assert held.result["points"] == {MAUD: 2 - 1 - 2, IDRIS: 2 + 3}
    assert (held.result["method"], held.result["winner"]) == ("points", "B")
    assert f"| {MAUD} | 1 | 0 | 1 | 1 | -1 |" in held.report


def test_judgements_of_nothing_count_for_nothing_and_a_tie_is_no_win():
    held = argued({"valid": ["c77.1"], "rebuttals": [{"id": "c4.1"}], "dodges": [{"id": "2"}, {"id": "c4.1"}]})
    assert set(held.result["points"].values()) == {0}
    assert (held.result["method"], held.result["winner"]) == ("disagreement", None)
    assert "The points are level" in held.report


def test_a_point_falls_once_and_never_to_its_author():
    held = argued({"rebuttals": [{"id": "c8.1"}, {"id": "c9.1"}, {"id": "c9.1"}]}, aims={MAUD: "c2.1", IDRIS: "c2.1"})
    assert held.result["points"] == {MAUD: 2 - 1, IDRIS: 3}


def test_an_invented_quote_or_an_unsound_point_scores_nothing():
    judged = {"valid": ["c2.1", "c3.1"]}
    assert set(argued(judged, extra={"quotes": [{"text": "never written"}]}).result["points"].values()) == {0}
    assert argued(judged, technical=True).result["points"] == {MAUD: 0, IDRIS: 2}


def test_an_old_point_does_not_score_again_once_out_of_sight():
    everything = NOTHING | {"valid": [f"c{n}.1" for n in range(40)]}
    held = argued(lambda *_: everything, rounds=3, settings={"history_limit": 2})
    assert held.result["points"] == {MAUD: 4, IDRIS: 4}


def test_a_side_does_not_win_by_its_size_or_by_volume():
    many = [{"text": text} for text in (*CLAIMS.values(), *RETORTS.values())]
    held = hold(
        frozen(THREE, mode="adversarial"),
        statement=lambda name, _: {"points": [{"text": f"{p['text']} {len(name)}"} for p in many]},
        summary=NOTHING | {"valid": ["c2.1", "c2.2", "c3.1", "c3.2", "c3.3", "c3.4", "c4.1", "c4.2"]},
    )
    assert (held.result["tally"], held.result["winner"]) == ({"A": 4, "B": 6}, "B")


@pytest.mark.parametrize(
    ("weights", "winner", "said"),
    [
        ({"founder": 3}, "B", "The user's weights decided this"),
        ({IDRIS: "0.3", MAUD: 0.1, TAMSIN: 0.2}, None, "The vote is tied"),
        ({}, "A", "model's estimates of relevant expertise"),
    ],
)
def test_the_vote_is_weighted_and_says_by_whom(weights, winner, said):
    held = hold(frozen(THREE, mode="decision", weights=weights))
    assert held.result["winner"] == winner
    assert said in held.report


def test_exploring_ends_in_agreed_disagreement_unless_all_agree():
    assert hold(frozen(THREE)).result["method"] == "disagreement"
    assert hold(frozen(THREE, method="vote")).result["winner"] == "A"
    agreed = hold(frozen(analysis=True), **standing(lambda *_: "a. go ahead"))
    assert (agreed.result["method"], agreed.result["winner"]) == ("vote", "A")
    assert "never differed" in agreed.report
