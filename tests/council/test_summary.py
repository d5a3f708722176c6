import pytest

from decision_arena.formats.council.neutrality import check_neutral
from tests.council.sitting import once, sit


def dispute(*sides):
    return {"disagreements": [{"question": "Now or later?", "sides": sides, "breaker": "A month's trial."}]}


def test_each_side_is_in_its_own_words_and_supporters_come_from_the_record():
    sitting = sit(summary=lambda *_: dispute("c2.1", "c3.2"))
    [disagreement], first = sitting.summary.disagreements, sitting.speeches(1)
    assert [(side.member, side.claim) for side in disagreement.sides] == [
        ("Ada", first["Ada"].claims[0]),
        ("Ben", first["Ben"].claims[1]),
    ]
    assert [(path.supporters, len(path.risks)) for path in sitting.summary.paths] == [
        (["Ada", "Cleo"], 1),
        (["Ben", "Dev"], 1),
    ]
    for heading in ("Consensus", "Open disagreements", "Insights from the clash", "Paths", "Risk flags"):
        assert f"\n{heading}" in "\n" + sitting.said("summary")[0]


def test_no_main_point_is_left_out_even_if_the_chair_ignores_a_member():
    bare = dispute("c2.1", "c3.1") | {"consensus": [], "insights": [], "flags": []}
    sitting = sit(summary=lambda *_: bare, speech=lambda _, turn: {"main_point": f"Remember {turn.name}."})
    assert all(f"Remember {name}." in sitting.said("summary")[0] for name in ("Ada", "Ben", "Cleo", "Dev"))


@pytest.mark.parametrize(
    ("spoilt", "complaint"),
    [
        ({"disagreements": []}, "still holds"),
        (dispute("c2.1", "c4.1"), "still holds path2"),
        (dispute("c2.1", "c2.2"), "different members"),
        (dispute("c2.1", "c77.1"), "c77.1"),
        ({"consensus": [{"text": "All agree.", "claims": ["c2.1"]}]}, "consensus"),
        ({"insights": [{"text": "The chair's own idea."}]}, "insights"),
        ({"flags": [{"text": "The chair's own fear."}]}, "flags"),
        ({"paths": [{"path": "path1", "risks": ["Cost."]}]}, "path2"),
        ({"flags": [{"text": "On balance, the best option is a trial.", "claims": ["c2.1"]}]}, "verdict"),
    ],
)
def test_a_summary_that_breaks_a_rule_is_sent_back(spoilt, complaint):
    [refusal] = sit(setup={"rounds": 1}, summary=once(spoilt)).refusals
    assert complaint in refusal


@pytest.mark.parametrize(
    ("steering", "ruled_out", "refusals"),
    [([], True, 1), (["settle: No trial"], False, 1), (["settle: No trial"], True, 0)],
)
def test_only_the_user_can_close_a_disagreement(steering, ruled_out, refusals):
    paths = [{"path": "path1", "risks": ["Cost."]}, {"path": "path2", "risks": ["Delay."], "ruled_out": ruled_out}]
    sitting = sit(["go", *steering, "converge"], summary=once({"disagreements": [], "paths": paths}))
    assert len(sitting.refusals) == refusals


def test_ids_become_words_and_an_unfounded_figure_is_marked():
    flag = {"text": "path1 may cost 480,000, as c2.1 says.", "claims": ["c2.1"]}
    [shown] = sit(summary=lambda *_: {"flags": [flag]}).summary.flags
    assert shown.text.startswith("“Go ahead now” may cost 480,000, as point 2.1 says.") and shown.text.count("480") == 2


@pytest.mark.parametrize(
    "text",
    [
        "综上所述，建议采用试点方案。",
        "我个人倾向于先试行。",
        "主持人认为风险可控。",
        "两条路各有代价。最佳选择是试点。",
        "试点显然是更好的做法。",
        "结论：维持现状。",
        "I would recommend a trial.",
        "Both have costs. Overall, you should choose the trial.",
        "In my view the risk is small.",
    ],
)
def test_a_verdict_or_an_opinion_is_caught(text):
    with pytest.raises(ValueError, match="verdict"):
        check_neutral([text])


@pytest.mark.parametrize(
    "text",
    [
        "老周建议采用试点方案，小林反对。",
        "应该选择哪一家？",
        "我们应该先保客户还是先留人？",
        "老周认为最佳方案是试点。",
        "Ada recommends a trial, and Ben thinks it too slow.",
        "Ada holds that the best option is a trial.",
        "Should we choose cover or rest?",
    ],
)
def test_reporting_a_members_view_is_no_opinion(text):
    check_neutral([text])
