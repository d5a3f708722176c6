import pytest

from decision_arena.integrations.chat import delivery, webhooks
from tests.integrations.chats import Chat, Clock, configure


@pytest.fixture
def clock(monkeypatch):
    clock = Clock()
    for module in (delivery, webhooks):
        monkeypatch.setattr(module, "time", clock)
    return clock


@pytest.fixture
def chat(clock):
    """`chat("wecom")` starts that service, as the account `team`."""
    servers = []

    def start(service, name="team", keyword=""):
        servers.append(Chat(service, clock, keyword))
        configure("webhooks", **{name: servers[-1].account})
        return servers[-1]

    yield start
    for server in servers:
        server.close()
