import json
import shutil
from pathlib import Path

import pytest

from tests.formats.scripted import OFFERS, TOPIC, write_tender
from tests.forum.holding import frozen, hold
from tests.records.helpers import command, load
from tests.standin import answer

HERE = Path(__file__).parent
PAIR = ["--persona", "treasurer", "--persona", "founder"]


def written(tmp_path, *arguments):
    command("forum", *PAIR, *arguments, "-o", tmp_path / "out")
    notes = {event["key"]: event["body"].get("value") for event in load(tmp_path / "out.json")["events"]}
    return (tmp_path / "out.md").read_text("utf-8"), notes


@pytest.mark.parametrize("mode", ["exploratory", "adversarial", "decision"])
def test_offline_the_outcome_follows_the_documents(tmp_path, mode):
    for price, winner in [("53,000", "Cedar"), ("59,000", "Birch")]:
        offers = OFFERS | {"Cedar Ltd": [f"Total price including VAT: £{price}", "Warranty: 48 months"]}
        report, _ = written(tmp_path, write_tender(tmp_path / "docs", offers), "-t", TOPIC, "--mode", mode, "-r", 3)
        assert f"Agreed by concession: Choose {winner} Ltd" in report


def test_offline_no_offer_wins_when_all_fail(tmp_path):
    offers = {name: ["Total price including VAT: £70,000", "Warranty: 48 months"] for name in OFFERS}
    report, _ = written(
        tmp_path, write_tender(tmp_path / "docs", offers), "-t", TOPIC, "--mode", "adversarial", "-r", 1
    )
    assert "concession: Choose none of them" in report


@pytest.mark.parametrize(
    ("topic", "style", "wanted"),
    [
        ("是否开第二家店？", "dialogue", ["论坛实录", "### 第 1 轮 · 开场", "魔鬼代言人", "模拟", "示例值，并非估计"]),
        ("Open a second shop?", "report", ["Round by round", "main points", "simulated", "says nothing about"]),
        ("Open a second shop?", "decision", ["Pros and cons", "## Actions", "simulated", "Demonstration"]),
    ],
)
def test_each_style_offline_runs_until_the_personas_views_run_out(tmp_path, topic, style, wanted):
    extras = ["--analysis", "--devils-advocate", "--technical-moderator", "--minutes", 3]
    report, notes = written(tmp_path, "-t", topic, "--style", style, *extras)
    assert [words for words in wanted if words not in report] == []
    assert (notes["setup"]["rounds"], notes["result"]["stopped"]) == (10, "stalled")


def test_offline_a_telltale_phrase_is_flagged_with_its_passage(tmp_path):
    (tmp_path / "a.md").write_text("# Ann\n\nA buyer.\n\n## Views\n\n- We have already spent a year on it.")
    report, _ = written(tmp_path, "--persona", tmp_path / "a.md", "-t", "Go on?", "--analysis", "-r", 1)
    assert "**Sunk cost (Ann)**" in report


def test_a_failed_run_resumes_and_is_a_record_like_any_other(tmp_path, standin):
    standin.reply = lambda prompt: 401 if "open clash" in prompt else answer(prompt)
    command("forum", *PAIR, "-t", "Move?", "-r", 1, "--analysis", "-o", tmp_path / "out", code=4)
    standin.reply = answer
    run_id = json.loads(command("resume", "last", "--json").stdout)["run_id"]
    assert sum("forum statement" in call.prompt for call in standin.calls) == 2
    assert run_id in command("runs").stdout
    command("sign", "last", "--name", "A. Signer")
    for kind in ("html", "docx", "zip"):
        command("export", "last", "--to", kind, "-o", tmp_path / f"out.{kind}")
    command("verify", tmp_path / "out.zip")
    command("verify", tmp_path / "out.json")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--weight", "founder=2"], "Only a vote"),
        (["--mode", "decision", "--weight", "founder=-1"], "is no weight"),
        (["--mode", "decision", "--weight", "founder"], "is no weight"),
        (["--mode", "decision", "--weight", "Bob=2"], "not one of the speakers"),
        (["-r", 51], "51"),
        (["-t", " "], "forum's topic"),
    ],
)
def test_wrong_options_are_refused(options, cause):
    assert cause in command("forum", *PAIR, "-t", "Move?", *options, code=2).stderr


def test_a_capable_models_replies_pass_the_checks(tmp_path):
    recording = json.loads((HERE / "model_replies.json").read_bytes())
    (tmp_path / "plan.md").write_text(recording["material"], "utf-8")
    seats = {"沈守拙": "persona1", "陆知远": "persona2", "主持人": "moderator"}
    keys = {"agenda": "opening", "ballot": "ballot/{seat}", "closing": "close", "estimates": "estimates"}

    def reply(task):
        key = keys.get(task, "round/{round}/{task}/{seat}")
        return lambda name, number: recording["replies"][key.format(round=number, task=task, seat=seats.get(name))]

    script = {task: reply(task) for task in (*keys, "statement", "question", "answer", "clash", "summary")}
    topic = "是否在明年旺季前用智能客服替换一半人工客服？"
    held = hold(frozen(rounds=2, topic=topic, paths=[tmp_path / "plan.md"], mode="decision", analysis=True), **script)
    assert (held.result["method"], held.result["winner"]) == ("concession", "C")
    assert held.result["points"] == {"沈守拙": 20, "陆知远": 20}
    assert "**锚定（沈守拙）**" in held.report


def test_a_forum_stored_by_the_first_release_verifies_and_renders(tmp_path):
    copy = shutil.copytree(HERE.parent / "journals" / "forum-v1", tmp_path / "stored")
    command("verify", copy / "report.json")
    command("export", copy / "report.json", "--to", "html", "-o", tmp_path / "r.html")
    assert "A fair split" in (tmp_path / "r.html").read_text("utf-8")
