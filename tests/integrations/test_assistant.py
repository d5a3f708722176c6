import asyncio
import os
import re
import shutil
import sys
import threading
from pathlib import Path

import click
import pytest
from mcp import Client, StdioServerParameters

from decision_arena.cli import arena
from decision_arena.cli.decide import DEMO
from decision_arena.core.events import Answer
from decision_arena.errors import UsageError
from decision_arena.formats.forum.personas import shipped
from decision_arena.integrations.assistant import tools
from decision_arena.integrations.assistant.folders import Folders
from decision_arena.integrations.assistant.server import make_server
from decision_arena.records.home import find_run, run_folders
from tests.debate.helpers import command
from tests.standin import answer, task_of

TOPIC = "Should we move to a four-day week?"
NAMES = ["start", "status", "records", "answer", "pause", "resume", "skip", "stop", "verify"]


class Assistant:
    def __init__(self, client):
        self.client = client

    async def call(self, tool, **arguments):
        result = await self.client.call_tool(tool, arguments)
        assert not result.is_error, result.content
        return result.structured_content

    async def settled(self, tool, **arguments):
        found = await self.call(tool, **arguments)
        for _ in range(4):
            if found["state"] in ("reading", "running"):
                found = await self.call("status", run=found["run_id"], wait=20)
        return found

    async def refusal(self, tool, **arguments):
        result = await self.client.call_tool(tool, arguments)
        if not result.is_error and (found := result.structured_content).get("state") == "reading":
            return await self.refusal("status", run=found["run_id"], wait=20)
        assert result.is_error, result.structured_content
        return result.content[0].text


@pytest.fixture
def desk(tmp_path):
    (tmp_path / "desk").mkdir()
    return tmp_path / "desk"


@pytest.fixture
def talk(desk):
    def hold(conversation, over_stdio=False):
        arguments = {"args": ["-m", "decision_arena", "mcp"], "env": dict(os.environ), "cwd": desk}
        server = StdioServerParameters(command=sys.executable, **arguments) if over_stdio else None

        async def connect():
            async with Client(server or make_server(Folders([desk]))) as client:
                await conversation(Assistant(client))

        asyncio.run(asyncio.wait_for(connect(), 300))

    return hold


@pytest.fixture
def held(standin, monkeypatch):
    """The advocate answers only once this is set."""
    monkeypatch.setattr(tools, "SETTLE_SECONDS", 0.05)
    release = threading.Event()
    release.asked = threading.Event()

    def reply(prompt):
        if task_of(prompt) == "advocacy":
            release.asked.set()
            release.wait(30)
        return answer(prompt)

    standin.reply = reply
    yield release
    release.set()


def test_the_sdks_client_drives_a_decision_and_a_council_over_stdio(talk, desk, standin):
    shutil.copytree(DEMO / "en", desk / "bids")
    gave_up = threading.Event()

    async def conversation(assistant):
        listed = (await assistant.client.list_tools()).tools
        assert [tool.name for tool in listed] == NAMES and all(t.output_schema and t.description for t in listed)
        options = {"type": "procurement", "as_of": "2026-06-15"}
        ruled = await assistant.settled("start", topic="Which bid?", paths=["bids"], options=options, offline=True)
        assert (ruled["state"], ruled["engine"], ruled["verdict"]) == ("complete", "offline", "adopt")
        assert ruled["choice"] in ruled["conclusion"] and Path(ruled["files"]["report"]).is_file()
        assert (await assistant.call("verify", run="last"))["ok"]
        page = await assistant.call("records", run=ruled["run_id"], limit=2)
        rest = await assistant.call("records", run="last", after=page["next_after"], limit=100)
        assert len(page["remarks"] + rest["remarks"]) == page["total"] and rest["next_after"] is None

        standin.reply = lambda prompt: gave_up.wait(20) and answer(prompt)
        with pytest.raises(Exception, match=r"(?i)timed out"):
            council = {"format": "council", "topic": TOPIC, "rounds": 2}
            await assistant.client.call_tool("start", council, read_timeout_seconds=0.5)
        gave_up.set()
        while not standin.calls:
            await asyncio.sleep(0.05)
        roster = await assistant.settled("status", run="last")
        assert (roster["state"], roster["engine"]) == ("waiting", "model") and roster["question"]
        reply = {"run": roster["run_id"], "text": "yes", "question_id": roster["question_id"]}
        found = await assistant.settled("answer", **reply)
        assert "not waiting" in await assistant.refusal("answer", **reply)
        found = await assistant.settled("pause", run="last")
        assert found["state"] == "paused"
        found = await assistant.settled("resume", run="last")
        assert found["state"] == "waiting"
        found = await assistant.settled("answer", run="last", text="converge")
        assert found["state"] == "complete" and found["verdict"] is None
        assert "may come from a model" in Path(found["files"]["report"]).read_text("utf-8")
        assert (await assistant.call("verify", run="last"))["ok"]

    talk(conversation, over_stdio=True)
    assert {each.via for each in find_run("last").history().of_kind("answer", Answer)} == {"mcp"}


def test_the_other_formats_run_to_their_end(talk):
    async def conversation(assistant):
        seats = {"pros": "Ada", "cons": "Ben", "host": "Cy"}
        found = await assistant.settled("start", format="debate", topic=TOPIC, rounds=1, options=seats)
        assert "2-1" in found["choices"]
        assert "three votes" in await assistant.refusal("answer", run="last", text="2-2")
        assert (await assistant.call("status", run="last"))["problem"] is None
        found = await assistant.settled("answer", run="last", text="2-1")
        assert "Result" in found["conclusion"] and "may come from a model" in found["conclusion"]
        personas = {"personas": [path.stem for path in shipped("en")[:2]]}
        for format, options in {"forum": personas, "tournament": {"training_side": "pro"}}.items():
            found = await assistant.settled("start", format=format, topic=TOPIC, rounds=1, options=options)
            assert (found["format"], found["state"]) == (format, "complete")
            assert (await assistant.call("verify", run="last"))["ok"]

    talk(conversation)


@pytest.mark.parametrize(("order", "state"), [("pause", "paused"), ("stop", "stopped"), ("skip", "complete")])
def test_a_run_under_way_takes_orders(talk, held, order, state):
    async def conversation(assistant):
        run = (await assistant.call("start", topic=TOPIC))["run_id"]
        await asyncio.to_thread(held.asked.wait, 20)
        assert (await assistant.call(order, run=run))["orders"] == [order]
        held.set()
        found = await assistant.settled("status", run=run)
        assert (found["state"], found["problem"]) == (state, None)
        if order == "pause":
            assert (await assistant.settled("resume", run=run))["state"] == "complete"

    talk(conversation)


def test_slow_reading_gives_a_ticket_at_once(talk, monkeypatch):
    read, plan_run = threading.Event(), tools.plan_run
    monkeypatch.setattr(tools, "SETTLE_SECONDS", 0.05)
    monkeypatch.setattr(tools, "plan_run", lambda *given: read.wait(20) and plan_run(*given))

    async def conversation(assistant):
        found = await assistant.call("start", topic=TOPIC)
        assert found["state"] == "reading" and "being read" in await assistant.refusal("stop", run=found["run_id"])
        read.set()
        assert (await assistant.settled("status", run=found["run_id"]))["run_id"] == find_run("last").id

    talk(conversation)


def test_a_failure_is_told_and_another_server_resumes_it(talk, standin):
    async def failing(assistant):
        found = await assistant.settled("start", topic=TOPIC)
        assert found["state"] == "interrupted" and "401" in found["problem"]

    async def resuming(assistant):
        assert (await assistant.settled("resume", run="last"))["state"] == "complete"

    standin.reply = lambda prompt: 401 if task_of(prompt) == "draft" else answer(prompt)
    talk(failing)
    standin.reply = answer
    talk(resuming)


def test_no_tool_reads_outside_the_allowed_folders(talk, desk, monkeypatch):
    private = desk.with_name("desk-private")
    for folder in (private, desk / "linked", desk / "relay", desk / "chain"):
        folder.mkdir()
    for file in (private / "a.md", private / "b.md", desk / ".env"):
        file.write_text("# Pay\n\nSalaries.")
    (desk / "linked" / "a.md").symlink_to(private / "a.md")
    (desk / "relay" / "out").symlink_to(private)
    (desk / "chain" / "in").symlink_to(desk / "relay")
    monkeypatch.setenv("SKILLS_DIR", str(private))

    async def conversation(assistant):
        for path in [str(private), "../desk-private/a.md", "../missing", "linked", "chain", ".env", "~"]:
            for tool, arguments in [
                ("start", {"topic": TOPIC, "paths": [path]}),
                ("start", {"options": {"case": path}}),
                ("start", {"format": "forum", "topic": TOPIC, "options": {"personas": [path, path]}}),
                ("verify", {"file": path}),
            ]:
                assert "may not be read" in await assistant.refusal(tool, **arguments)
        options = {"personas": ["a", "b"]}
        assert "may not be read" in await assistant.refusal("start", format="forum", topic=TOPIC, options=options)
        assert "run_id" in await assistant.refusal("status", run=str(private / "a.md"))

    talk(conversation)
    assert not run_folders()


def test_the_root_and_the_users_settings_are_closed(monkeypatch):
    with pytest.raises(UsageError, match="settings"):
        Folders([Path.home()]).admit(click.get_app_dir("decision-arena") + "/chat.json")
    monkeypatch.chdir(Path.cwd().anchor)
    with pytest.raises(UsageError, match="--allow"):
        Folders([])
    assert command("mcp", "--allow", "no such folder").exit_code == 2


def test_bad_requests_are_explained(talk, desk):
    (desk / "false.json").write_text("{}")

    async def conversation(assistant):
        for arguments, complaint in [
            ({}, "topic"),
            ({"topic": TOPIC, "paths": ["missing.pdf"]}, "missing.pdf"),
            ({"topic": TOPIC, "paths": ["a\0b"]}, "invalid character"),
            ({"topic": TOPIC, "paths": ["x" * 5000]}, "too long"),
            ({"topic": TOPIC, "options": {"pros": "Ada"}}, "does not belong"),
            ({"topic": TOPIC, "format": "debate", "options": {"pros": "Ada"}}, "cons, host"),
            ({"topic": "是否实行四天工作制？", "format": "debate"}, "还缺"),
        ]:
            assert complaint in await assistant.refusal("start", **arguments)
        assert "either" in await assistant.refusal("verify")
        assert not (await assistant.call("verify", file="false.json"))["ok"]

    talk(conversation)


def test_the_skill_names_only_real_commands_and_flags():
    text = (Path(__file__).parents[2] / "references" / "SKILL.md").read_text("utf-8")
    lines = re.findall(r"^decision-arena (.*)", text, re.M)
    assert text.startswith("---\nname: decision-arena\n") and all(f"`{name}`" in text for name in NAMES) and lines
    for words in map(str.split, lines):
        found = arena.commands[words[0]]
        found = found.commands[words[1]] if words[0] == "debate" else found
        flags = {flag for each in found.params for flag in (*each.opts, *each.secondary_opts)}
        assert {word for word in words if word.startswith("-")} <= flags, words
