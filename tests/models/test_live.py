"""The real command against a real llama-server. Opt in with DECISION_ARENA_TEST_SERVER=http://127.0.0.1:8080/v1.

A tiny model talks nonsense, which is the point: the run must end in a clear error, or in a ruling that the
documents support.
"""

import json
import os
import subprocess
import sys

import pytest

from decision_arena.domain.text import fold

SERVER = os.environ.get("DECISION_ARENA_TEST_SERVER")
pytestmark = pytest.mark.skipif(not SERVER, reason="DECISION_ARENA_TEST_SERVER names no server")

FILES = {
    "request.txt": "Request for chairs\n\nThe price must not exceed USD 9,000.\n\nThe lowest price wins.",
    "Alder Ltd.txt": "Quote from Alder Ltd\n\nPrice: USD 8,200.",
    "Birch Ltd.txt": "Quote from Birch Ltd\n\nPrice: USD 9,900.",
}
SETTINGS = {"context_tokens": 8192, "max_tokens": 250, "max_continue_retries": 1, "max_repairs": 1, "timeout": 900}


@pytest.fixture(params=["llama.cpp", "generic"])
def arena(request, tmp_path):
    """With its own profile the server enforces the reply's schema. With the generic one, anything can come back."""
    (tmp_path / "settings.json").write_text(json.dumps(SETTINGS | {"max_concurrent_calls": 1, "debate_rounds": 1}))
    environment = os.environ | {"LLM_BASE_URL": SERVER, "LLM_MODEL": "local", "LLM_PROVIDER": request.param}

    def run(*arguments):
        command = [sys.executable, "-m", "decision_arena", *arguments, "--config", str(tmp_path), "--lang", "en"]
        result = subprocess.run(command, env=environment, cwd=tmp_path, capture_output=True, encoding="utf-8")
        print(result.stdout, result.stderr)
        assert "Traceback" not in result.stderr
        return result

    return run


def quotes_in(content):
    if isinstance(content, dict) and {"file", "quote"} <= set(content):
        yield content
    elif isinstance(content, dict | list):
        for part in content.values() if isinstance(content, dict) else content:
            yield from quotes_in(part)


def test_doctor_reaches_the_model(arena):
    result = arena("doctor")
    assert "gave a valid reply" in result.stdout or "Use a stronger model" in result.stdout


def test_a_decision_ends_in_a_clear_error_or_a_supported_ruling(arena, tmp_path):
    for name, text in FILES.items():
        (tmp_path / name).write_text(text)
    result = arena("decide", *FILES, "-t", "Which quote should we accept?", "-o", "result")
    if result.returncode == 4:
        assert "stronger model" in result.stderr
        assert "decision-arena resume" in result.stderr
        assert not (tmp_path / "result.md").exists()
        return
    assert result.returncode in (0, 6)
    audit = json.loads((tmp_path / "result.json").read_text("utf-8"))
    assert audit["engine"] == "model"
    assert audit["ruling"]["verdict"] == "defer" or "Alder" in (audit["ruling"]["choice"] or "")
    cited = [each for each in quotes_in([audit["case"], audit["ruling"]]) if each["file"] in FILES]
    assert all(fold(each["quote"]) in fold(FILES[each["file"]]) for each in cited)
