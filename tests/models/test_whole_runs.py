"""The client under the real command."""

import json
import os
from pathlib import Path

import pytest
from click.testing import CliRunner

from decision_arena.cli import arena
from tests.models.loopback import KEY, fails, says
from tests.standin import answer

URL_KEY = "canary-in-the-address"
DECIDE = ["decide", "-t", "Should we move the wiki to a hosted service?", "--lang", "en"]


def valid(body):
    content = answer(body["messages"][1]["content"])
    return says(content if isinstance(content, str) else json.dumps(content), model=KEY)


@pytest.fixture
def run(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LLM_API_KEY", KEY)
    monkeypatch.setenv("LLM_MODEL", "m")
    return lambda url, *arguments: CliRunner().invoke(arena, arguments, env={"LLM_BASE_URL": url})


def test_a_run_stopped_by_an_empty_balance_resumes_and_stores_no_key(serve, run, tmp_path):
    broke, paid = serve(valid, fails(402, f"no balance for {KEY} or {URL_KEY}")), serve(valid)
    stopped = run(f"{broke.url}?key={URL_KEY}", *DECIDE, "-o", "result")
    assert stopped.exit_code == 4
    assert "Top it up" in stopped.stderr
    assert "decision-arena resume" in stopped.stderr

    resumed = run(f"http://me:{URL_KEY}@{paid.host}/v1", "resume", "last")
    assert resumed.exit_code == 0
    assert broke.bodies[0]["messages"] not in [body["messages"] for body in paid.bodies]
    files = [*tmp_path.iterdir(), *Path(os.environ["DECISION_ARENA_HOME"]).rglob("*")]
    assert {"result.json", "journal.jsonl"} <= {file.name for file in files}
    assert [file for file in files if file.is_file() and b"canary" in file.read_bytes()] == []
    assert "canary" not in stopped.output + resumed.output


def test_an_advisor_blocked_by_a_filter_leaves_a_degraded_ruling(serve, run, tmp_path):
    shared, strict = serve(valid), serve(fails(400, "Content Exists Risk"))
    advisor = {"name": "extra", "kind": "advisor", "system_prompt": "You advise.", "base_url": strict.url}
    (tmp_path / "roles.json").write_text(json.dumps({"teams": {"通用决策": [advisor]}}))
    assert run(shared.url, *DECIDE, "--config", str(tmp_path)).exit_code == 6
    assert {headers["Authorization"] for headers in strict.headers} == {"Bearer none"}
