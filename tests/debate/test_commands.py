"""Setting a debate up, and what each command may do in each state."""

import shutil
from pathlib import Path

import click
import pytest

from decision_arena.api.debate import Debate
from decision_arena.api.driver import give_order
from decision_arena.models.speaker import ModelSpeaker
from decision_arena.records.home import find_run, home
from tests.debate.helpers import TOPICS, command, debate, prepare, prompts, remarks, standing, task
from tests.standin import answer


@pytest.mark.parametrize("line", ["add pros A", "set rounds 2", "conf", "start", "next", "vote 2-1", "stop"])
def test_commands_need_a_debate(line):
    assert "debate init" in debate(*line.split(), code=2)
    assert standing()["state"] == "none"


@pytest.mark.parametrize("absent", ["pros", "cons", "host"])
def test_three_roles_are_required(absent):
    debate("init", TOPICS["en"])
    for role in {"pros", "cons", "host", "judge"} - {absent}:
        debate("add", role, f"The {role}")
    assert f"add {absent} NAME" in debate("start", code=2)


@pytest.mark.parametrize(
    "line",
    [
        *["add judge Ada", "add voter ADA", "add voter Ｂｅｎ", "add pros Eve", "add voter eve", "add voter 发起人"],
        *["add judge pros", "add voter voter", "add chair Flo", f"add judge {'x' * 81}", "add judge \u200b"],
        *["set rounds 0", "set rounds 6", "set rounds -1", "set rounds 2.5", "set autonext maybe", "set colour red"],
        *["set pros.thinking deep", "set pros.timeout 0", "set pros.timeout nan", "set pros.timeout 1e300"],
        *["set pros.base_url http://127.0.0.1:1", "set nobody.model m", "set model m", f"set prompt {'x' * 2001}"],
        *["next", "vote 2-1", "stop", "remove Zed"],
    ],
    ids=lambda line: line[:30],
)
def test_a_refused_command_changes_nothing(line):
    prepare(voters=["Eve"])
    before = standing()
    debate(*line.split(), code=2)
    assert standing() == before


def test_the_commands_in_chinese():
    for line in [f"init {TOPICS['zh']}", "add 正方 甲", "add 反方 乙", "add 主持人 丙", "set rounds ２轮"]:
        assert command("辩论", *line.split()).exit_code == 0
    assert command("辩论", "start").exit_code == 5
    assert "结果：" in command("辩论", "投票", "3-0").stdout


def test_a_single_seat_passes_on_and_a_name_can_be_removed():
    prepare(judge=True, voters=["Eve"])
    assert "in place of Ada" in debate("add", "PROS", "Flo", "Smith")
    debate("remove", "di")
    debate("remove", "Eve")
    assert standing()["roles"] == {"pros": "Flo Smith", "cons": "Ben", "host": "Cy"}
    assert [voter["seat"] for voter in standing()["voters"]] == ["sponsor", "host"]


def test_conf_is_the_default_for_the_next_init_in_any_home(monkeypatch, tmp_path):
    debate("init", "First")
    assert (standing()["rounds"], standing()["autonext"]) == (5, True)
    prepare(rounds=2, voters=["Eve"])
    for line in ["autonext off", "prompt Be kind", "pros.model big"]:
        debate("set", *line.split())
    debate("conf")
    saved = standing()
    debate("set", "rounds", "4")
    debate("reset")
    assert standing()["state"] == "none" and (Path(click.get_app_dir("decision-arena")) / "debate.json").is_file()
    monkeypatch.setenv("DECISION_ARENA_HOME", str(tmp_path))
    debate("init", "Another motion")
    assert standing() == saved | {"topic": "Another motion"}
    debate("conf", "--clear")
    debate("init", "A third")
    assert standing()["roles"] == {}


@pytest.mark.parametrize("word", ["clear", "None", "无"])
def test_extra_requirements_are_sent_until_removed(word, standin):
    prepare()
    debate("set", "prompt", "Speak as pirates.")
    debate("start", code=5)
    assert all("Speak as pirates." in call.prompt for call in standin.calls)
    debate("stop")
    standin.calls.clear()
    debate("set", "prompt", word)
    debate("start", code=5)
    assert standin.calls and not any("extra requirements" in call.prompt for call in standin.calls)


def test_without_autonext_each_round_waits_for_next():
    prepare(rounds=3)
    debate("set", "autonext", "false")
    assert "debate next" in debate("start", code=5)
    for held in (1, 2):
        assert (standing()["state"], standing()["rounds_held"]) == ("next", held)
        for line in ["vote 2-1", "start", "init Other", "set rounds 5", "add judge Di"]:
            debate(*line.split(), code=2)
        debate("next", code=5)
    assert standing()["state"] == "voting"
    debate("next", code=2)


def test_a_role_has_its_own_model_and_thinking(standin, monkeypatch):
    used, reply = {}, ModelSpeaker.reply

    def noting(speaker, request):
        endpoint = speaker.endpoint(request.role)
        used[request.role.name] = (endpoint.model, endpoint.effort, endpoint.timeout)
        return reply(speaker, request)

    monkeypatch.setattr(ModelSpeaker, "reply", noting)
    prepare(voters=["Eve", "Flo"])
    for line in ["pros.model Big-1", "Ada.thinking HIGH", "正方.timeout 30s", "cons.thinking off", "Eve.model small"]:
        debate("set", *line.split())
    debate("start", code=5)
    assert standing()["awaited"] == ["sponsor", "Flo"]
    debate("vote", "2-1", code=5)
    debate("vote", "2-1", "--as", "Flo")
    assert used == {
        "host": ("standin", None, 180),
        "pros": ("Big-1", "high", 30),
        "cons": ("standin", "none", 180),
        "voter1": ("small", None, 180),
    }


def test_a_wrong_model_is_mended_without_losing_a_speech(standin):
    prepare()
    debate("set", "cons.model", "typo")
    standin.reply = lambda prompt: 404 if "# Your role: Opposition" in prompt else answer(prompt)
    debate("start", code=4)
    assert standing()["state"] == "interrupted"
    standin.reply = answer
    debate("set", "cons.model", "right")
    debate("next", code=5)
    assert len(prompts(standin, "speech")) == 3
    assert find_run("last").history().bodies["opening/cons"]["model"] == "right"


@pytest.mark.parametrize(
    ("order", "code", "state", "speeches"),
    [("skip", 5, "voting", 2), ("pause", 5, "paused", 1), ("stop", 2, "stopped", 1)],
)
def test_orders_from_elsewhere(order, code, state, speeches, standin):
    def reply(prompt):
        if task(prompt) == "speech" and order == "stop":
            Debate(home() / "debate").stop()
        elif task(prompt) == "speech":
            give_order(find_run("last"), order)
        return answer(prompt)

    prepare(rounds=3)
    standin.reply = reply
    debate("start", code=code)
    assert (standing()["state"], len(prompts(standin, "speech"))) == (state, speeches)


def test_stop_keeps_the_speeches_and_the_set_up():
    prepare()
    debate("start", code=5)
    first = standing()["run_id"]
    debate("stop")
    debate("vote", "2-1", code=2)
    assert len(remarks()) == 3 and standing()["result"] is None
    debate("start", code=5)
    assert standing()["run_id"] != first
    debate("reset")
    assert find_run("last").history().end.status == "stopped"


@pytest.mark.parametrize("damage", ["state", "run"])
def test_reset_mends_a_damaged_state(damage):
    prepare()
    debate("start", code=5)
    if damage == "run":
        shutil.rmtree(find_run("last").folder)
    else:
        (home() / "debate" / "debate.json").write_text("[")
    assert "debate reset" in debate("status", code=2)
    debate("reset")
    debate("init", "Anew")


def test_a_topic_without_quotation_marks_is_explained():
    assert "quotation marks" in debate("init", "We", "should", code=3)
    debate("init", " ", code=2)


def test_an_unreadable_file_is_refused_or_skipped(tmp_path):
    (tmp_path / "bad.pdf").write_bytes(b"%PDF-1.4 broken")
    (tmp_path / "good.txt").write_text("Output rose in the trial.")
    prepare(tmp_path)
    debate("start", code=3)
    assert "bad.pdf" in debate("start", "--skip-unreadable", code=5)
    debate("vote", "2-1", code=6)
