import os
import shutil

import pytest
from hypothesis import settings

from tests.standin import Standin

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def isolated(tmp_path_factory, monkeypatch):
    """No test sees the user's model service, proxy, settings or runs."""
    for name in list(os.environ):
        if name.upper().startswith(("LLM_", "OPENAI_")) or name.upper().endswith("_PROXY"):
            monkeypatch.delenv(name)
    folder = tmp_path_factory.mktemp("user")
    monkeypatch.setenv("DECISION_ARENA_HOME", str(folder / "home"))
    for name in ("HOME", "APPDATA", "XDG_CONFIG_HOME"):
        monkeypatch.setenv(name, str(folder))


@pytest.fixture
def need():
    """`need("soffice")` gives the program's path. Without it a laptop skips and CI fails."""

    def find(program):
        path = shutil.which(program)
        if path is None and not os.environ.get("CI"):
            pytest.skip(f"{program} is not installed")
        assert path, f"CI must install {program}"
        return path

    return find


@pytest.fixture
def standin(monkeypatch):
    """A running stand-in, configured as the model service. Set `reply` to script it; `calls` is what it received."""
    with Standin() as server:
        for name, value in server.environment.items():
            monkeypatch.setenv(name, value)
        yield server
