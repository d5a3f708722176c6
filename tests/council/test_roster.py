import pytest

from decision_arena.errors import UsageError, VoiceLostError
from tests.council.sitting import TOPIC, once, sit
from tests.standin import Reader
from tests.standins.council import card


def cards(count=4, **changes):
    """`Ada={...}` changes that member's card."""
    made = [card(Reader(TOPIC), seat) for seat in range(count)]
    return {"members": [each | changes.get(each["name"], {}) for each in made]}


def names(sitting):
    return [voice.card.name for voice in sitting.summary.voices]


def test_nothing_starts_before_the_user_has_seen_the_topic_the_tensions_and_every_card():
    sitting = sit([], roster=lambda *_: cards() | {"tensions": ["Rest against cover"]})
    assert [turn.task for turn in sitting.turns] == ["roster"] and sitting.end is None
    [shown] = sitting.said("roster")
    assert TOPIC in shown and "Rest against cover" in shown and "Dev: legacy (outsider)" in shown
    for label in ("Stance", "Core concern", "Manner", "Catchphrase", "Decision lens"):
        assert shown.count(f"- {label}: ") == 4


@pytest.mark.parametrize(
    ("spoilt", "complaint"),
    [
        (cards(Dev={"outsider": False}), "outsider"),
        (cards(Dev={"value": "thrift"}), "outsider"),
        (cards(Ben={"value": "Thrift"}, Cleo={"value": "thrift."}), "differ in `value`"),
        (cards(Ben={"path": "path1"}, Dev={"path": "path1"}), "one path"),
        (cards(Ben={"name": "ada"}), "name of their own"),
        (cards(Ben={"path": "path7"}), "must be one of"),
        (cards(Ben={"catchphrase": ""}), "catchphrase"),
        ({"tensions": []}, "tensions"),
        ({"restated": "I recommend that we go ahead."}, "verdict"),
    ],
)
def test_a_roster_that_breaks_a_rule_is_sent_back(spoilt, complaint):
    [refusal] = sit([], roster=once(spoilt)).refusals
    assert complaint in refusal


def test_members_who_differ_only_in_title_are_merged_and_one_with_no_new_friction_is_left_out():
    sitting = sit(roster=lambda *_: cards(6, Eve={"value": "safety", "title": "auditor"}, Finn={"friction": ""}))
    assert names(sitting) == ["Ada", "Ben", "Cleo", "Dev"]
    assert "Eve would argue as Ben" in sitting.said("roster")[0] and "Finn adds no" in sitting.said("roster")[0]


def test_the_cap_holds_and_spares_the_outsider():
    sitting = sit(setup={"cap": 3}, roster=lambda *_: cards(6))
    assert names(sitting) == ["Ada", "Ben", "Dev"]


def test_the_user_changes_the_roster_and_confirms_it_again():
    sitting = sit(
        ["drop Dev", "Add a nurse", "yes", "converge"], roster=lambda _, turn: cards(5 if "nurse" in turn.text else 4)
    )
    assert '"Dev"' not in sitting.prompts("roster")[1] and "Dev" not in sitting.questions[1]["text"]
    assert "Eve" in sitting.questions[2]["text"] and "Eve" in sitting.speeches(1)


def test_the_users_wish_outranks_the_rule_of_an_outsider():
    assert names(sit(["3", "4", "ok", "converge"])) == ["Ada", "Ben", "Cleo"]


def test_two_members_must_stay():
    with pytest.raises(UsageError, match="at least 2"):
        sit(["drop Ada, Ben and Cleo"])


def test_yes_takes_every_default_and_records_that_and_decides_nothing():
    call = {"question": "Is cover on Fridays a must?", "options": ["Yes", "No"]}
    sitting = sit(notes=lambda *_: {"calls": [call]})
    answers = [event.body for event in sitting.history.events if event.kind == "answer"]
    assert len(answers) == len(sitting.questions) == 5 and {each["via"] for each in answers} == {"default"}
    assert (sitting.summary.settled, sitting.summary.undecided) == ([], [call["question"]])


def test_a_chair_who_cannot_answer_stops_the_run():
    with pytest.raises(VoiceLostError):
        sit(roster=lambda *_: {"members": []})
