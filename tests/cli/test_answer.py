"""Answering a run's question, from a command or on a terminal, and reading what has been said."""

import json
import os
import subprocess
import sys
from contextlib import suppress

import pytest

from decision_arena.api.driver import drive
from decision_arena.core.events import Answer
from decision_arena.errors import UsageError
from decision_arena.records.home import find_run
from tests.cli.test_decide import command, elsewhere  # noqa: F401 (the fixture applies here too)

MEETING = ["council", "-t", "Should we move to a four-day week?", "-o", "r"]


def status():
    return json.loads(command("status", "last", "--json").stdout)


def answers():
    return [event.body for event in find_run("last").journal.events() if event.kind == "answer"]


def test_with_no_terminal_the_question_and_its_command_are_printed():
    done = command(*MEETING)
    assert done.exit_code == 5 and "1. Yes, begin" in done.stdout
    assert f"decision-arena answer {status()['run_id']}" in done.stderr
    assert status()["state"] == "waiting" and "1. Yes, begin" in status()["question"]
    again = command("resume", "last")
    assert again.exit_code == 5 and "1. Yes, begin" in again.stdout and answers() == []


def test_an_answer_goes_on_to_the_next_question_and_shows_only_what_is_new():
    command(*MEETING)
    done = command("answer", "last", " yes ", "--as", "A. Buyer")
    assert done.exit_code == 5 and "(round 1)" in done.stdout and "(roster)" not in done.stdout
    assert answers() == [{"text": "yes", "via": "command", "by": "A. Buyer"}]
    assert command("answer", "last", "sum", "up").exit_code == command("verify", "r.json").exit_code == 0


@pytest.mark.parametrize("text", ["99", "", "x" * 50_001], ids=["no such choice", "empty", "too long"])
def test_a_refused_answer_changes_nothing(text):
    command(*MEETING)
    before = find_run("last").journal.path.read_bytes()
    done = command("answer", "last", text)
    assert done.exit_code == 2 and done.stderr and find_run("last").journal.path.read_bytes() == before
    assert command("answer", "last", "1").exit_code == 5


def test_a_run_that_asks_nothing_takes_no_answer():
    assert command("answer", "last", "1").exit_code == 2
    command(*MEETING, "--yes")
    done = command("answer", "last", "1")
    assert done.exit_code == 2 and "not waiting" in done.stderr


def test_an_answer_to_a_question_that_someone_else_has_answered_is_refused():
    command(*MEETING)
    seen = find_run("last").history().open_question[0]
    command("answer", "last", "1")
    with pytest.raises(UsageError):
        drive(find_run("last"), answer=Answer(text="1", via="terminal"), question=seen)
    assert len(answers()) == 1


def test_a_stopped_run_takes_no_answer():
    command(*MEETING)
    command("stop", "last")
    assert (command("answer", "last", "1").exit_code, status()["state"], answers()) == (2, "stopped", [])


def test_with_json_standard_output_holds_only_the_result():
    for line in (MEETING, ["answer", "last", "1"]):
        assert json.loads(command(*line, "--json").stdout)["exit_code"] == 5
    assert json.loads(command("answer", "last", "converge", "--json").stdout)["status"] == "complete"


def test_records_shows_the_remarks_so_far_as_plain_text():
    command(*MEETING)
    for text in ("1", "leave it open", "Look at \x1b[2Jthe night shift"):
        command("answer", "last", text)
    remarks, shown = json.loads(command("records", "last", "--json").stdout), command("records", "last").stdout
    assert [each["number"] for each in remarks] == list(range(1, len(remarks) + 1))
    assert "the night shift" in shown and "\x1b" not in json.dumps(remarks, ensure_ascii=False) + shown
    assert all(claim["text"] in shown for each in remarks for claim in each["claims"])


def test_records_shows_a_decisions_speeches_too():
    command("decide", "docs", "-t", "Which pumps?")
    remarks = json.loads(command("records", "last", "--json").stdout)
    assert remarks and all(each["speaker"] in command("records", "last").stdout for each in remarks[:3])


@pytest.mark.skipif(os.name == "nt", reason="needs a pseudo-terminal")
@pytest.mark.parametrize(("typed", "code", "kept"), [("99\n好的\nconverge\n", 0, 2), ("1\n\x04", 5, 1)])
def test_on_a_terminal_it_prompts_again_after_a_refusal_and_can_be_left(typed, code, kept):
    ours, theirs = os.openpty()
    os.write(ours, typed.encode())
    line, shown = [sys.executable, "-m", "decision_arena", *MEETING], b""
    with (
        subprocess.Popen(line, stdin=theirs, stdout=theirs, stderr=theirs) as process,
        os.fdopen(ours, "rb", 0) as screen,
    ):
        os.close(theirs)
        with suppress(OSError):  # how Linux says that the other end has closed
            while piece := screen.read(4096):
                shown += piece
    assert process.returncode == code and [each["via"] for each in answers()] == ["terminal"] * kept
    assert (b"That is not clear" in shown) == typed.startswith("99") and b"Traceback" not in shown
