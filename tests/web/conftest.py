import pytest

from tests.web.serving import Client, Serving


@pytest.fixture
def server():
    with Serving() as serving:
        yield serving


@pytest.fixture
def client(server):
    with Client(server.address) as opened:
        yield opened
