"""Failing, killing, pausing and resuming a run."""

import json
import os
import signal
import subprocess
import sys
import threading
from pathlib import Path

import pytest

from decision_arena.api.driver import give_order
from decision_arena.records.home import find_run
from tests.cli.test_decide import audit, command, elsewhere  # noqa: F401 (the fixture applies here too)
from tests.formats.scripted import TOPIC, replying, true_reading
from tests.standin import Standin, task_of

TRUTH = replying(true_reading())
DECIDE = ["decide", "docs", "-t", TOPIC, "--as-of", "2026-06-15", "-o", "r"]
CALLS = 14


def state():
    return json.loads(command("status", "last", "--json").stdout)["state"]


def ordering(order):
    def reply(prompt):
        if task_of(prompt) == "advocacy":
            give_order(find_run("last"), order)
        return TRUTH(prompt)

    return reply


def test_a_failure_names_the_remedy_and_resumes_elsewhere_on_the_frozen_inputs(standin, monkeypatch):
    standin.reply = lambda prompt: 401 if task_of(prompt) == "draft" else TRUTH(prompt)
    done = command(*DECIDE)
    assert done.exit_code == 4 and f"decision-arena resume {find_run('last').id}" in done.stderr
    assert state() == "interrupted" and not Path("r.md").exists()
    Path("docs/Cedar Ltd.md").write_text("Withdrawn.")
    with Standin(reply=TRUTH) as other:
        monkeypatch.setenv("LLM_BASE_URL", other.environment["LLM_BASE_URL"])
        assert command("resume", "last").exit_code == 0
    assert [task_of(call.prompt) for call in other.calls] == ["draft", "ruling"]
    assert audit()["ruling"]["choice"] == "Cedar Ltd" and len(audit()["sent"]) == 2


def test_a_model_run_never_falls_back_to_the_rules(standin, monkeypatch):
    standin.reply = lambda prompt: "I would rather not say." if task_of(prompt) == "ruling" else TRUTH(prompt)
    assert command(*DECIDE).exit_code == 4
    for name in standin.environment:
        monkeypatch.delenv(name)
    assert command("resume", "last").exit_code == 2 and not Path("r.json").exists()


def test_a_lost_advisor_is_said_at_the_top(standin):
    standin.reply = lambda prompt: "…" if "# Your role: Finance" in prompt else TRUTH(prompt)
    assert command(*DECIDE).exit_code == 6
    assert "Finance" in Path("r.md").read_text("utf-8")[:600]


def test_a_budget_stops_the_run_until_it_is_raised(standin):
    standin.reply = TRUTH
    assert command(*DECIDE, "--token-budget", 500).exit_code == 4
    assert (command("resume", "last").exit_code, len(standin.calls)) == (4, 1)
    assert command("resume", "last", "--token-budget", 10**6).exit_code == 0
    assert len(standin.calls) == CALLS


def test_pause_and_resume(standin):
    standin.reply = ordering("pause")
    assert (command(*DECIDE).exit_code, state()) == (5, "paused")
    assert (command("resume", "last").exit_code, state(), len(standin.calls)) == (0, "complete", CALLS)
    assert command("pause", "last").exit_code == 2


def test_skip_goes_on_to_the_ruling(standin):
    standin.reply = ordering("skip")
    assert (command(*DECIDE).exit_code, len(standin.calls)) == (0, CALLS - 3)


def test_stop_leaves_no_ruling(standin):
    standin.reply = ordering("stop")
    assert "no result" in command(*DECIDE).stderr
    assert (state(), command("resume", "last").exit_code, Path("r.md").exists()) == ("stopped", 2, False)


@pytest.mark.skipif(os.name == "nt", reason="POSIX signals")
@pytest.mark.parametrize(("name", "at_call"), [("SIGKILL", 1), ("SIGKILL", 3), ("SIGKILL", 9), ("SIGINT", 13)])
def test_a_killed_run_resumes_to_the_same_ruling_repeating_only_calls_in_flight(standin, name, at_call):
    reached, killed = threading.Event(), threading.Event()

    def reply(prompt):
        if len(standin.calls) >= at_call:
            reached.set()
            killed.wait(60)
        return TRUTH(prompt)

    standin.reply = reply
    with subprocess.Popen([sys.executable, "-m", "decision_arena", *DECIDE], stderr=subprocess.PIPE) as process:
        assert reached.wait(60) and state() == "running"
        process.send_signal(getattr(signal, name))
        messages = process.communicate(timeout=60)[1]
    killed.set()
    assert name == "SIGKILL" or (process.returncode == 4 and b"resume" in messages and b"Traceback" not in messages)
    recorded = json.loads(command("status", "last", "--json").stdout)["turns"]
    with Standin(reply=TRUTH) as afresh, pytest.MonkeyPatch.context() as patch:
        patch.setenv("LLM_BASE_URL", afresh.environment["LLM_BASE_URL"])
        assert command("resume", "last").exit_code == 0
        assert len(afresh.calls) == CALLS - recorded
        command(*DECIDE[:-1], "whole")
    assert audit()["ruling"] == audit("whole")["ruling"]
