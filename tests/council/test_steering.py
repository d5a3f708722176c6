import pytest

from decision_arena.errors import UsageError
from tests.council.sitting import begun, once, sit

CALL = {"question": "Is cover on Fridays a must?", "options": ["It is a must", "It can give"]}


def calling(reply, turn):
    return {"calls": [CALL], "friction": ["Ada against Ben"], "open_questions": ["What do clients think?"]}


def circling(reply, turn):
    return {"circling": turn.round == 2, "elsewhere": "the night shift"}


def test_notes_keep_information_apart_from_the_users_calls():
    information, calls = sit(["go"], notes=calling).said("notes on round 1")[0].split("For your call:")
    assert all(text in information for text in ("Ada against Ben", "Convergence", "What do clients think?"))
    assert CALL["question"] in calls and CALL["question"] not in information


def test_every_question_offers_more_and_comes_back_unchanged():
    answers = ["more", "go", "Tell me more", "why does it matter?", "2", "详细说说", "1", "?", "1"]
    sitting = sit(answers, notes=lambda reply, turn: calling(reply, turn) | circling(reply, turn))
    assert sitting.end and all("Tell me more" in each["choices"] for each in sitting.questions)
    assert sitting.questions[2] == sitting.questions[3] == sitting.questions[4]
    assert len(sitting.said("more on the question")) == 5 and "why does it matter?" in sitting.prompts("more")[2]
    assert not any(sitting.said("more on the question")[0] in prompt for prompt in sitting.prompts("speech"))


@pytest.mark.parametrize(("typed", "decided"), [("2", "It can give"), ("Only until noon", "Only until noon")])
def test_a_call_that_is_made_binds_the_members_and_is_not_put_again(typed, decided):
    sitting = sit(["go", typed, "continue", "converge"], notes=calling)
    assert sitting.summary.settled == [f"{CALL['question']} → {decided}"] and sitting.summary.undecided == []
    assert all(f"- {sitting.summary.settled[0]}" in prompt for prompt in sitting.prompts("speech", 2))


def test_at_a_call_a_bare_yes_is_refused_and_other_steering_still_works():
    with pytest.raises(UsageError):
        sit(["go", "yes"], notes=calling)
    summary = sit(["go", "drop Dev", "instruction: be brief", "converge"], notes=calling).summary
    assert (summary.settled, summary.undecided, summary.voices[3].dropped) == ([], [CALL["question"]], True)


@pytest.mark.parametrize("answers", [["Look at the night shift"], ["3", "Look at the night shift"]])
def test_an_instruction_reaches_the_chair_and_the_members_for_good(answers):
    events = begun(settings={"history_limit": 7})
    sitting = sit(["go", *answers, "continue", "converge"], events=events)
    later = [*sitting.prompts("picks"), *sitting.prompts("speech", 2), *sitting.prompts("speech", 3)]
    assert sitting.summary.rounds == 3 and all("\n- Look at the night shift" in prompt for prompt in later)


def test_settling_and_going_back_hold_no_round():
    summary = sit(["go", "4", "back", "settle", "Pay stays the same", "converge"]).summary
    assert (summary.rounds, summary.settled) == (1, ["Pay stays the same"])


def test_a_dropped_member_speaks_no_more_and_keeps_their_main_point():
    def speech(reply, turn):
        return {"main_point": f"{turn.name} will be remembered."}

    sitting = sit(["go", "drop dev", "1", "1", "continue", "converge"], speech=speech)
    assert [n for n in range(1, 5) if "Dev" in sitting.speeches(n)] == [1] and sitting.summary.rounds == 4
    assert "Dev (legacy, has left): Dev will be remembered." in sitting.said("summary")[0]


def test_dropping_needs_one_clear_member():
    with pytest.raises(UsageError, match="Ada, Ben, Cleo, Dev"):
        sit(["go", "drop the cost angle"])


def test_circling_offers_to_converge_turn_or_expand():
    choices = sit(["go", "go"], notes=circling).questions[-1]["choices"]
    assert choices[:3] == ["Converge, and sum up", "Turn elsewhere: the night shift", "Expand, with a new member"]
    turned = sit(["go", "go", "2", "converge"], notes=circling)
    assert all("Turn to this: the night shift" in prompt for prompt in turned.prompts("speech", 3))


def test_expanding_seats_a_member_with_new_friction_who_answers_a_claim_at_once():
    sitting = sit(["go", "go", "3", "converge"], notes=circling, recruit=once({"value": "thrift"}))
    assert "no member has" in sitting.refusals[0] and sitting.speeches(3)["Eve"].claims[0].answers


def test_a_newcomer_never_takes_the_seat_of_a_sitting_member():
    seats = {each.speaker: each.seat for each in sit(["drop Ben", "go", "expand", "converge"]).remarks if each.claims}
    assert len(set(seats.values())) == len(seats) == 4


def test_an_answer_too_long_to_repeat_in_every_request_is_refused():
    with pytest.raises(UsageError, match="2,000"):
        sit(["go", "Look at cost. " * 200])


def test_pausing_gives_an_interim_summary_that_the_members_never_hear():
    sitting = sit(["go", "pause", "continue", "converge"])
    assert [each.rounds for each in sitting.summaries] == [1, 2] and sitting.questions[1] == sitting.questions[2]
    assert sitting.prompts("speech", 2) and not any("Risk flags" in prompt for prompt in sitting.prompts("speech"))


def test_resuming_from_every_prefix_repeats_no_call_and_sums_up_alike():
    answers = ["Add a nurse", "go", "more", "1", "drop Ben", "pause", "Look at cost", "expand", "converge"]
    script = {
        "notes": lambda reply, turn: calling(reply, turn) | circling(reply, turn),
        "speech": lambda _, turn: {"points": []} if (turn.name, turn.round) == ("Dev", 1) else {},
    }
    start = begun()
    whole = sit(answers, events=start, **script)
    assert whole.end.status == "degraded" and len({turn.task for turn in whole.turns}) == 7
    events, asked = whole.history.events, {turn.text for turn in whole.turns}
    for length in range(len(start), len(events) + 1):
        resumed = sit(answers, events=events[:length], seed=length, **script)
        keys = [event.key for event in events[:length]]
        recorded = sum(event.kind == "turn" for event in events[:length]) + ("round/1/lost" in keys)
        assert len(resumed.turns) == len(whole.turns) - recorded
        assert {turn.text for turn in resumed.turns} <= asked
        assert (resumed.remarks, resumed.summaries, resumed.end) == (whole.remarks, whole.summaries, whole.end)
