"""`council` as a user runs it."""

import json
import re
import threading
from pathlib import Path

import pytest

from decision_arena.api.driver import give_order
from decision_arena.core.speaker import Reply
from decision_arena.formats.council import offline
from decision_arena.records.home import find_run
from tests.cli.test_decide import audit, command, elsewhere  # noqa: F401 (the fixture applies here too)
from tests.council.sitting import TOPIC, begun, sit
from tests.standin import answer

COUNCIL = ["council", "-t", TOPIC, "-o", "r"]


def report(name="r.md"):
    return Path(name).read_text("utf-8")


def state():
    return json.loads(command("status", "last", "--json").stdout)["state"]


def test_offline_it_argues_from_the_case_file_and_is_a_record_like_any_other():
    assert command("council", "docs", "-t", "Which pumps?", "--yes", "-o", "r").exit_code == 0
    assert "Demonstration" in report() and "--yes" in report() and "Not checked" not in report()
    assert "Choose Cedar Ltd" in report() and "Choose Alder Ltd" not in report() and "Cedar Ltd.md" in report()
    assert (audit()["format"], audit()["engine"], "ruling" in audit()) == ("council", "offline", False)
    assert command("sign", "last", "--name", "A. Buyer").exit_code == 0
    for kind in ("html", "docx", "zip"):
        assert command("export", "last", "--to", kind, "-o", f"r.{kind}").exit_code == 0
    assert command("verify", "r.json").exit_code == command("verify", "r.zip").exit_code == 0
    assert "Which pumps?" in command("runs").stdout


@pytest.mark.parametrize(("topic", "paths"), [(TOPIC, []), ("水泵应选哪一家？", [Path("docs")])])
def test_the_offline_members_keep_the_rules_that_a_model_must(topic, paths):
    class Checked(offline.RuleSpeaker):
        async def reply(self, request):
            value = (await offline.speaker().reply(request)).value
            request.check(value)
            return Reply(value)

    answers = ["Add a nurse", "go", "more", "1", "drop 2", "go", "expand", "turn", "go", "go", "converge"]
    summary = sit(answers, events=begun(topic, paths), speaker=Checked({})).summary
    assert (summary.rounds, len(summary.voices)) == (6, 6) and summary.disagreements and summary.insights


@pytest.mark.parametrize("topic", [TOPIC, "要不要改成四天工作制？"])
def test_with_a_model_a_monologue_goes_back_to_it(standin, topic):
    def reply(prompt):
        said = json.loads(answer(prompt))
        if "points" in said and "this is a monologue" not in prompt:
            said["points"][0]["answers"] = None
        return json.dumps(said)

    standin.reply = reply
    done = command("council", "-t", topic, "-r", 2, "--yes", "--json")
    assert (done.exit_code, json.loads(done.stdout)["verdict"]) == (0, None)
    assert sum("this is a monologue" in call.prompt for call in standin.calls) >= 2


@pytest.mark.parametrize(("pausing", "code"), [(["answer", "last", "暂停"], 5), (["pause", "last"], 0)])
def test_a_pause_writes_an_interim_summary_and_the_council_can_go_on(pausing, code):
    command(*COUNCIL)
    command("answer", "last", "1")
    done = command(*pausing)
    assert (done.exit_code, state()) == (code, "paused") and "r.interim.md" in done.output
    assert "Interim council summary" in report("r.interim.md") and not Path("r.md").exists()
    assert (command("resume", "last").exit_code, state()) == (5, "waiting")
    assert command("answer", "last", "converge").exit_code == command("verify", "r.json").exit_code == 0


@pytest.mark.parametrize(("order", "code", "file"), [("pause", 5, "r.interim.md"), ("skip", 0, "r.md")])
def test_an_order_from_another_terminal_acts_when_the_round_is_over(standin, order, code, file):
    def reply(prompt):
        if "Round 1 has just ended" in prompt:
            give_order(find_run("last"), order)
        return answer(prompt)

    standin.reply = reply
    assert command(*COUNCIL, "--yes").exit_code == code and "Rounds held: 1" in report(file)
    assert command("resume", "last").exit_code == command("verify", "r.json").exit_code == 0


def test_round_one_is_asked_of_all_members_at_once(standin):
    together = threading.Barrier(4, timeout=30)

    def reply(prompt):
        if "# Task: speak in the council" in prompt:
            together.wait()
        return answer(prompt)

    standin.reply = reply
    assert command(*COUNCIL, "--yes", "-r", 1).exit_code == 0 and not together.broken


def test_an_interim_summary_starts_a_new_council_with_the_same_documents(standin):
    command(*COUNCIL, "docs")
    for text in ("go", "settle: Pay stays the same", "pause"):
        command("answer", "last", text)
    earlier = find_run("last").id
    standin.calls.clear()
    assert command("council", "--from", "last", "--yes", "-r", 1, "-o", "new").exit_code == 0
    assert all(text in standin.calls[0].prompt for text in (TOPIC, "Pay stays the same", "Open disagreements", "Cedar"))
    assert earlier in report("new.md")
    assert (
        command("export", "last", "--to", "zip", "-o", "n.zip").exit_code == command("verify", "n.zip").exit_code == 0
    )


def test_an_earlier_summary_is_never_read_as_evidence():
    for start in (["docs", "-t", "Which pumps?", "-o", "r"], ["--from", "last", "-o", "new"]):
        command("council", *start, "--yes")
    [before, after] = [report(name).split("## Open disagreements")[1].split("\n## ")[0] for name in ("r.md", "new.md")]
    assert re.sub(r"Point [\d.]+", "", before) == re.sub(r"Point [\d.]+", "", after)


def test_wrong_usage_says_the_remedy():
    assert "-t" in command("council").stderr
    command(*COUNCIL)
    done = command("council", "--from", "last")
    assert done.exit_code == 2 and "decision-arena pause" in done.stderr
