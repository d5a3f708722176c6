import pytest

from decision_arena.core.journal import MemoryJournal
from decision_arena.domain.text import estimate_tokens
from decision_arena.errors import VoiceLostError
from decision_arena.formats.forum.schedule import phases, within
from tests.forum.holding import IDRIS, MAUD, TAMSIN, THREE, frozen, hold, standing

SILENT = {task: {"points": []} for task in ("statement", "answer", "clash")}


@pytest.mark.parametrize(
    ("rounds", "expected"), [(1, "o"), (2, "oc"), (3, "omc"), (4, "ommc"), (5, "oomcc"), (10, "oommmmmmcc")]
)
def test_two_rounds_open_and_two_close_and_shorter_runs_scale_down(rounds, expected):
    assert "".join(phase[0] for phase in phases(rounds)) == expected


def test_a_rounds_order_and_who_hears_what():
    held = hold(frozen(technical=True, devil=True))
    heard = [(prompt.task, len(prompt.saw)) for prompt in held.prompts]
    parallel = [("statement", 1)] * 2 + [("question", 3)] * 2 + [("answer", 5)] * 2
    in_turn = [("devil", 7), ("clash", 8), ("clash", 9), ("check", 10), ("summary", 11)]
    assert heard == [("agenda", 0), *parallel, *in_turn, ("ballot", 12), ("ballot", 12), ("closing", 14)]


def test_only_those_asked_answer_and_the_first_word_moves_round():
    held = hold(frozen(THREE, rounds=2), question=lambda name, _: {"to": "Idris" if name == MAUD else "maud ferrant"})
    assert {r.speaker for r in held.remarks if "answer to" in r.stage} == {MAUD, IDRIS}
    assert [r.speaker for r in held.remarks if "clash" in r.stage] == [MAUD, IDRIS, TAMSIN, IDRIS, TAMSIN, MAUD]


def test_each_mode_and_moderator_is_given_its_own_task():
    said = set()
    for mode, moderator in [("exploratory", "rational"), ("adversarial", "sharp"), ("decision", "integrative")]:
        prompts = hold(frozen(rounds=3, mode=mode, moderator=moderator)).prompts
        said |= {p.user.split("forum statement\n")[1].split("\n")[0] for p in prompts if p.task == "statement"}
        assert f"{moderator} moderator" in prompts[0].user
    assert len(said) == 9


@pytest.mark.parametrize(
    "script",
    [
        {"question": lambda name, _: {"to": name}},
        {"statement": {"position": "Z"}},
        {"statement": {"position": "A"}},
        {"agenda": {"seats": [{"speaker": name, "position": "A"} for name in (MAUD, IDRIS)]}},
        {"agenda": {"positions": ["Wait", "wait"]}},
        {"closing": {"weighings": []}},
    ],
)
def test_a_reply_that_breaks_the_rules_is_sent_back(script):
    with pytest.raises(VoiceLostError):
        hold(frozen(mode="adversarial"), **script)


def test_a_stall_ends_it_after_one_closing_round():
    held = hold(frozen(rounds=10), **SILENT)
    assert ([each["phase"] for each in held.rounds], held.result["stopped"]) == (
        ["opening"] * 2 + ["closing"],
        "stalled",
    )
    assert "no new points" in held.report


def test_skip_goes_to_the_closing_round():
    journal = MemoryJournal(frozen(rounds=10))
    journal.append("command/1", "command", {"order": "skip"})
    held = hold(journal.events())
    assert (len(held.rounds), held.result["stopped"]) == (1, "skipped")


def test_a_concession_ends_it_and_outranks_points():
    held = hold(
        frozen(rounds=10, mode="adversarial"), **standing(lambda name, n: "A" if (name, n) == (MAUD, 1) else "B")
    )
    assert (held.result["method"], held.result["winner"], len(held.rounds)) == ("concession", "B", 3)
    assert f"{MAUD} (from A to B)" in held.report


def test_fifty_rounds_keep_the_prompt_bounded():
    held = hold(frozen(rounds=50, settings={"context_tokens": 8000, "convergence_stall_rounds": 0}))
    assert len(held.rounds) == 50
    assert max(estimate_tokens(prompt.system + prompt.user) for prompt in held.prompts) < 6000
    assert "account of the earlier rounds" in held.prompts[-1].user


def test_a_long_speech_is_cut_at_a_sentence():
    spoken = hold(frozen(minutes=3), statement={"text": "One two three four. " * 200}).remarks[1].text
    assert spoken == ("One two three four. " * 112).strip() + " (Time is up.)"
    assert within("一二三。四五六。七八九。", 7) == "一二三。四五六。"
    assert within("一二三四五", 3) == "一二三"


def test_a_persona_sees_only_its_own_file():
    for prompt in hold(frozen()).prompts:
        assert ("worth nothing" in prompt.user) == (prompt.context["role"] == MAUD)


def test_resuming_from_every_prefix_repeats_no_call_and_ends_alike():
    start = frozen(rounds=2, mode="decision", technical=True, devil=True, analysis=True)
    whole = hold(start)
    for length in range(len(start), len(whole.events) + 1):
        resumed = hold(whole.events[:length], seed=length)
        recorded = sum(event.kind == "turn" for event in whole.events[:length])
        assert len(resumed.prompts) == len(whole.prompts) - recorded
        assert {prompt.user for prompt in resumed.prompts} <= {prompt.user for prompt in whole.prompts}
        assert resumed.report == whole.report
