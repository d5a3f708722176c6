import pytest
from hypothesis import given
from hypothesis import strategies as st

from decision_arena.domain.tournament import ON_THE_FLOOR
from decision_arena.formats.tournament.clock import timed
from decision_arena.formats.tournament.rules import load_choices
from tests.tournament.played import frozen, only, play

RULES = load_choices(None, {}).rules()


def words(count):
    return " ".join(["word"] * count)


def floor(run, stage=""):
    return [said for said in run.said(1, *ON_THE_FLOOR) if stage in said.stage_id]


def scoring(pro):
    """The Proposition's score in each match. The Opposition always gets 5."""
    return lambda call: call.task == "score" and {"score": pro[call.match - 1] if "pro" in call.stage else 5}


@pytest.mark.parametrize(
    ("text", "seconds"),
    [("辩" * 240, 60), ("辩，" * 241, 61), (words(150), 60), ("辩" * 120 + words(75), 60), ("x" * 3000, 60), ("！", 1)],
)
def test_a_speech_is_charged_by_its_length(text, seconds):
    assert timed(RULES, text) == (text, seconds, "")


@given(st.text("辩论 ab1.，'\n", min_size=1, max_size=200), st.integers(1, 20))
def test_the_bell_cuts_exactly_what_does_not_fit(text, limit):
    said = timed(RULES, text, limit)
    assert timed(RULES, said.text).seconds <= said.seconds <= limit
    assert bool(said.unspoken) == (timed(RULES, text).seconds > limit)
    assert text.endswith(said.unspoken) and text.startswith(said.text.removesuffix("…"))


def test_a_whole_match_has_fourteen_stages_spoken_in_turn_by_seat():
    run = play(frozen("学校应当禁止手机", judges=2))
    marks = run.season.marks[1]
    assert len(marks) == 14 and all(len(each.scores) == 2 and 0 < each.seconds <= each.stage.seconds for each in marks)
    for side in ("pro", "con"):
        assert [each.stage.seconds for each in marks if each.stage.side == side] == [180, 120, 90, 120, 90, 240, 240]
    assert [said.speaker for said in floor(run)[:4]] == ["正方一辩", "反方一辩", "正方二辩", "反方一辩"]
    crossed = [said.seat for said in floor(run) if said.stage_id == "pro-cross-examination"]
    assert crossed[:6] == ["pro-3", "con-1", "pro-3", "con-2", "pro-3", "con-4"]
    assert [said.seat for said in floor(run, "closing")] == ["con-4", "pro-4"]
    thoughts = {said.number + 1: said.seat for said in run.said(1, "thought")}
    assert thoughts == {said.number: said.seat for said in floor(run)}
    assert [run.most_open[task] for task in ("speech", "question", "answer", "free")] == [1, 1, 1, 1]
    drafted = [(said.seat, said.stage_id[4:]) for said in run.said(1, "draft", side="con")]
    assert drafted == [
        ("con-1", "opening"),
        ("con-2", "questioning"),
        ("con-2", "questioning-summary"),
        ("con-3", "cross-examination"),
        ("con-3", "cross-examination-summary"),
        ("con-4", "closing"),
    ]
    assert run.history.notes("remark/")[-1]["seat"] == "administrator"


def test_the_teams_confer_side_by_side_until_their_own_time_or_the_cap_ends():
    def talk(call):
        return call.task == "confer" and {"text": words(50 if call.seat.startswith("pro") else 5)}

    run = play(frozen(stages=only(opening=3), preparation_minutes=0.5, preparation_turns=5), talk)
    assert [(said.seat, said.left) for said in run.said(1, "discussion", side="pro")] == [("pro-1", 10), ("pro-2", 0)]
    assert [said.seat[-1] for said in run.said(1, "discussion", side="con")] == list("12341")
    assert run.most_open["confer"] == 2


def test_a_statement_ends_when_it_is_finished_and_an_overrun_is_never_heard():
    def speak(call):
        return call.task == "speech" and {"speech": words(10) if call.seat == "con-1" else words(150) + " OVERRUN"}

    run = play(frozen(stages=only(opening=1)), speak)
    assert [(said.seconds, said.left, said.unspoken) for said in floor(run)] == [(60, 0, "OVERRUN"), (4, 56, "")]
    assert not any("OVERRUN" in call.text for call in run.calls)


def test_in_questioning_only_the_askers_clock_runs():
    lengths = {"question": {"speech": words(25)}, "answer": {"speech": words(500)}}
    run = play(frozen(stages=only(pro_questioning=0.5)), lambda call: lengths.get(call.task))
    assert [said.left for said in floor(run)] == [20, None, 10, None, 0, None]
    assert {said.seconds for said in run.said(1, "answer")} == {30}
    assert run.season.marks[1][0].seconds == 30


def test_an_asker_may_rest_and_is_still_answered():
    run = play(frozen(stages=only(pro_questioning=2)), lambda call: {"last": True})
    assert [said.kind for said in floor(run)] == ["question", "answer"]


def test_free_debate_alternates_and_the_side_with_time_left_goes_on():
    def speak(call):
        return call.task == "free" and {"speech": words(75 if call.seat.startswith("pro") else 30)}

    run = play(frozen(stages=only(free_debate=1)), speak)
    assert [said.seat for said in floor(run)] == ["pro-1", "con-1", "pro-2", "con-2", "con-3", "con-4", "con-1"]


def test_curt_speakers_cannot_prolong_a_stage_without_end():
    assert len(floor(play(frozen(stages=only(free_debate=1)), lambda call: {"speech": "No."}))) == 12


def test_code_adds_the_scores_exactly_and_a_tie_is_no_win():
    scores = {"pro-opening": [0.1, 0.2, 0], "con-opening": [0.3, 0, 0]}

    def judge(call):
        return call.task == "score" and {"score": scores[call.stage][int(call.seat[-1]) - 1]}

    [match] = play(frozen(stages=only(opening=3), judges=3), judge).season.matches
    assert (match.totals, match.winner) == ({"pro": 0.3, "con": 0.3}, None)


@pytest.mark.parametrize("score", [-1, 10.5, "nan", "high"])
def test_a_score_off_the_scale_is_refused(score):
    with pytest.raises(ValueError, match="score"):
        play(frozen(stages=only(opening=3)), scoring([score]))


@pytest.mark.parametrize(
    ("flags", "pro", "played"),
    [
        ({"stop_early": True}, [6, 6, 6, 6], 1),
        ({"stop_early": True}, [4, 6, 6, 6], 3),
        ({"stop_early": True}, [5, 6, 5, 6], 4),
        ({"stop_early": True, "threshold": 100}, [6, 6, 6, 6], 4),
        ({"stop_early": True, "threshold": 0}, [5, 4, 6, 6], 3),
        ({"stop_early": True, "training_side": "con"}, [6, 4, 4, 4], 3),
        ({}, [6, 6, 6, 6], 4),
    ],
)
def test_training_stops_only_strictly_above_the_threshold(flags, pro, played):
    run = play(frozen(**{"stages": only(opening=3), "matches": 4, "training_side": "pro"} | flags), scoring(pro))
    assert len(run.season.matches) == played
    assert len(run.said(0, "final")) == 1


def test_a_skipped_stage_ends_at_once_and_counts_for_neither_side():
    def skip(call):
        if call.stage == "pro-questioning":
            call.journal.append("command/skip", "command", {"order": "skip"})
        return scoring([6])(call)

    run = play(frozen(stages=only(opening=3, questioning=2)), skip)
    assert len(floor(run, "pro-questioning")) == 1
    assert [each.scores for each in run.season.marks[1]] == [[6], [5], [], [5]]
    assert run.season.matches[0].totals == {"pro": 6, "con": 5}


def test_a_missing_draft_is_asked_for_again():
    with pytest.raises(ValueError, match="lacks these keys: pro-opening"):
        play(frozen(stages=only(opening=3)), lambda call: {"drafts": {"other": "text"}})


def test_a_figure_that_the_material_lacks_is_flagged():
    run = play(frozen(stages=only(pro_opening=3)), lambda call: {"speech": "Grades rose by 64% in 2 years."})
    assert floor(run)[0].unchecked == ["64"]


def test_resuming_from_every_prefix_repeats_no_call_and_says_the_same():
    stages = only(con_questioning={"enabled": True, "turns": 1}, free_debate=0.1)
    start = frozen(stages=stages, matches=2, training_side="con")
    whole = play(start)
    events, prompts = whole.history.events, {call.text for call in whole.calls}
    for length in range(len(start), len(events) + 1):
        resumed = play(events[:length], seed=length)
        assert len(resumed.calls) == len(whole.calls) - sum(event.kind == "turn" for event in events[:length])
        assert {call.text for call in resumed.calls} <= prompts
        for notes in ("remark/", "marks/", "match/"):
            assert resumed.history.notes(notes) == whole.history.notes(notes)


def rubrics(run):
    return {call.stage: call.text.rpartition("# Task")[2] for call in run.calls if call.task == "score"}


def test_the_judge_is_told_when_the_program_ended_a_side_that_had_time():
    def speak(call):
        return call.task == "free" and {"speech": words(150 if call.seat.startswith("pro") else 10)}

    run = play(frozen(stages=only(free_debate={"enabled": True, "minutes": 1, "turns": 2}, opening=3)), speak)
    assert [stage for stage, text in rubrics(run).items() if "The program ended" in text] == ["con-free-debate"]
    assert "counting this one: at most 1." in [call for call in run.calls if call.task == "free"][-1].text


def test_each_kind_of_stage_has_its_own_rubric():
    told = rubrics(play(frozen(stages=only(opening=1, questioning_summary=1, free_debate=0.2, closing=1))))
    phrases = [
        "nothing to rebut",
        "rebuttal is not required",
        "what they conceded",
        "moved the clash",
        "no new argument",
    ]
    stages = ["pro-opening", "con-opening", "pro-questioning-summary", "pro-free-debate", "con-closing"]
    assert [[each for each in phrases if each in told[stage]] for stage in stages] == [[each] for each in phrases]
