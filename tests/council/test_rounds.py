import pytest

from decision_arena.errors import VoiceLostError
from tests.council.sitting import begun, once, sit

FIRST = {"Ada": "c2.1", "Ben": "c3.1", "Cleo": "c4.1", "Dev": "c5.1"}
"""The roster is remark 1."""
REASON = "The rota would leave a single person on call for the whole of every Friday."


def picking(*pairs):
    return lambda *_: {"picks": [{"member": name, "claim": FIRST[other]} for name, other in pairs]}


ADA_AND_BEN = picking(("Ada", "Ben"), ("Ben", "Ada"))


def ada_says(changes, round=2):
    return lambda reply, turn: changes if (turn.name, turn.round, turn.attempt) == ("Ada", round, 1) else {}


def answer(text=REASON, answers="c3.1", move="rebut"):
    return {"points": [{"text": text, "answers": answers, "move": move}]}


def test_all_speak_blind_in_round_one_each_knowing_only_their_own_card():
    def marked(reply, turn):
        return {"members": [each | {"lens": f"canary-{each['name']}"} for each in reply["members"]]}

    sitting = sit(roster=marked)
    assert list(sitting.speeches(1)) == list(FIRST)
    assert not any("# Said so far" in prompt for prompt in sitting.prompts("speech", 1))
    for turn in (turn for turn in sitting.turns if turn.task == "speech"):
        assert turn.text.count("canary-") == 1 and f"canary-{turn.name}" in turn.text


def test_later_only_the_chairs_picks_speak_each_to_the_claim_given():
    speeches = sit(setup={"rounds": 2}, picks=picking(("Dev", "Ada"), ("Ben", "Cleo"))).speeches(2)
    assert {name: each.claims[0].answers for name, each in speeches.items()} == {"Dev": "c2.1", "Ben": "c4.1"}


@pytest.mark.parametrize(("member", "claim"), [("Ada", "c2.1"), ("Ada", "c9.9"), ("Nobody", "c2.1")])
def test_a_pick_names_a_member_and_anothers_claim(member, claim):
    assert len(sit(setup={"rounds": 2}, picks=once({"picks": [{"member": member, "claim": claim}]})).refusals) == 1


def test_whoever_was_silent_for_two_rounds_is_brought_back():
    sitting = sit(setup={"rounds": 4}, picks=ADA_AND_BEN)
    assert [sorted(sitting.speeches(n)) for n in (2, 3, 4)] == [["Ada", "Ben"]] * 2 + [sorted(FIRST)]
    assert "Cleo, you have been silent for two rounds" in sitting.said("opening round 4")[0]


def test_the_quiet_ones_answer_a_member_who_dominates_whatever_the_chair_picked():
    def speech(reply, turn):
        return {"text": "On and on. " * {"Ada": 200, "Ben": 30}.get(turn.name, 1)}

    sitting = sit(setup={"rounds": 2}, speech=speech, picks=picking(("Cleo", "Ben")))
    assert {name: each.claims[0].answers for name, each in sitting.speeches(2).items()} == {
        "Cleo": "c2.1",
        "Dev": "c2.1",
    }
    assert "Ada has said the most" in sitting.said("opening round 2")[0]


@pytest.mark.parametrize(
    ("spoilt", "complaint"),
    [
        (answer(answers=None), "monologue"),
        (answer(answers="c4.1"), "monologue"),
        (answer(answers="c2.1"), "another member"),
        (answer(answers="c99.1"), "another member"),
        (answer(move="agree"), "bare agreement"),
        (answer(move=None), "bare agreement"),
        (answer("I completely agree with Ben's point 3.1, and have nothing more to add.", move="extend"), "bare"),
        (answer("我完全同意Ben刚才的观点，说得对，没有什么要补充的。", move="extend"), "bare agreement"),
        (answer("Quite right: cover on Fridays matters most of all.", move="extend"), "bare agreement"),
        ({"path": "path2"}, "what changed"),
        ({"path": "new", "new_path": "Ask the clients"}, "what changed"),
        ({"path": "path9"}, "must be one of"),
        ({"path": "path2", "changed": {"reason": "I just did."}}, "changed.by"),
        ({"path": "path2", "changed": {"by": "c2.1", "reason": "My own point."}}, "changed.by"),
        ({"path": "path2", "changed": {"by": "user", "reason": "The user said nothing."}}, "changed.by"),
    ],
)
def test_a_speech_that_breaks_a_rule_is_asked_for_again(spoilt, complaint):
    def speech(reply, turn):
        if (turn.name, turn.round) == ("Ben", 1):
            return answer("Cover on Fridays matters most of all.", None)
        return ada_says(spoilt)(reply, turn)

    sitting = sit(setup={"rounds": 2}, picks=ADA_AND_BEN, speech=speech)
    assert len(sitting.refusals) == 1 and complaint in sitting.refusals[0]
    assert sitting.end.status == "complete" and sitting.speeches(2)["Ada"].claims[0].answers == "c3.1"


@pytest.mark.parametrize("text", [f"I agree with Ben, but there is more. {REASON}", "同意，但周五值班的人手从哪里来？"])
def test_agreement_that_adds_something_stands_however_the_id_is_spelt(text):
    assert sit(picks=ADA_AND_BEN, speech=ada_says(answer(text, "3.1", "Extend"))).refusals == []


def test_a_change_of_stance_is_told_with_its_cause_and_moves_the_support():
    change = {"path": "new", "new_path": "Ask the clients", "changed": {"by": "c3.1", "reason": "Cover matters."}}
    sitting = sit(setup={"rounds": 2}, picks=ADA_AND_BEN, speech=ada_says(change))
    told = "Moves from “Go ahead now” to “Ask the clients”: Cover matters. (moved by Ben's point 3.1)"
    assert told in sitting.speeches(2)["Ada"].text and told in sitting.said("summary")[0]
    assert [path.supporters for path in sitting.summary.paths] == [["Cleo"], ["Ben", "Dev"], ["Ada"]]


def all_on_one_path(reply, turn):
    return {"path": "path1", "changed": {"reason": "It seemed best."}} if turn.round == 1 else {}


def test_if_all_hold_one_path_the_chair_must_sharpen_and_the_members_dispute():
    def speech(reply, turn):
        return all_on_one_path(reply, turn) or ada_says(answer(move="extend"))(reply, turn)

    def picks(reply, turn):
        return ADA_AND_BEN() | {"contrast": "" if turn.attempt == 1 else "Who covers Friday?"}

    sitting = sit(setup={"rounds": 2}, speech=speech, picks=picks)
    assert "`contrast`" in sitting.refusals[0] and "rebut or qualify" in sitting.refusals[1]
    assert all("The chair points out: Who covers Friday?" in prompt for prompt in sitting.prompts("speech", 2))
    assert not sitting.summary.untested


def test_a_round_without_dispute_is_sharpened_and_not_called_circling():
    def speech(reply, turn):
        return {"points": [reply["points"][0] | {"move": "extend"}]} if turn.round == 2 else {}

    sitting = sit(setup={"rounds": 9}, speech=speech, notes=lambda *_: {"circling": True})
    assert ["circles" in each["text"] for each in sitting.questions] == [False, False, False, True]
    assert sitting.said("opening round 3")[0].startswith("You agree too soon")


def test_ending_on_an_untested_agreement_is_said():
    assert sit(setup={"rounds": 1}, speech=all_on_one_path).summary.untested


def test_code_sees_circling_when_the_points_repeat():
    def speech(reply, turn):
        return {"points": [reply["points"][0] | {"text": REASON, "stance": "oppose"}]} if turn.round > 1 else {}

    sitting = sit(setup={"rounds": 9}, picks=ADA_AND_BEN, speech=speech)
    assert sitting.summary.rounds == 3 and "circles" in sitting.questions[-1]["text"]


def test_a_member_who_will_not_keep_the_rules_is_unheard_and_called_again():
    sitting = sit(speech=lambda _, turn: {"points": []} if (turn.name, turn.round) == ("Dev", 1) else {})
    assert (sitting.end.status, sitting.summary.unheard) == ("degraded", ["Dev"])
    assert "Dev" not in sitting.speeches(1) and "Dev" in sitting.speeches(2)


def test_losing_most_of_a_round_stops_the_run():
    with pytest.raises(VoiceLostError):
        sit(speech=lambda _, turn: {"points": []} if turn.name != "Ada" else {})


def test_a_claim_that_has_left_the_history_can_still_be_answered():
    sitting = sit(events=begun(settings={"history_limit": 12}, yes=True, rounds=4), picks=ADA_AND_BEN)
    prompt = sitting.prompts("speech", 4)[0]
    assert "## 3. " not in prompt and sitting.speeches(1)["Ben"].claims[0].text in prompt
