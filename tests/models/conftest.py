import os

import pytest

from decision_arena.models import line
from tests.models.loopback import Server


@pytest.fixture
def serve():
    servers = []

    def start(*script):
        servers.append(Server(script))
        return servers[-1]

    yield start
    for server in servers:
        server.stop()


@pytest.fixture(autouse=True)
def waits(monkeypatch):
    """The back-offs that were asked for. None is really waited."""
    asked = []

    async def sleep(seconds):
        asked.append(seconds)

    monkeypatch.setattr(line, "sleep", sleep)
    return asked


@pytest.fixture(autouse=True)
def no_vendor_keys(monkeypatch):
    for name in [name for name in os.environ if name.endswith("_API_KEY")]:
        monkeypatch.delenv(name)
