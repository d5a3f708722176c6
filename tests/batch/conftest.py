import os
import secrets
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

import psycopg
import pytest


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("DECISION_ARENA_DATABASE", raising=False)


@pytest.fixture
def postgres(request):
    """The URL of an empty database: in the throwaway cluster that `.ci/run` starts, or else in one of its own."""
    server, name = os.environ.get("TEST_POSTGRES") or request.getfixturevalue("cluster"), f"t{secrets.token_hex(6)}"
    with psycopg.connect(server, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
    return f"{server.rpartition('/')[0]}/{name}"


@pytest.fixture
def cluster(need, monkeypatch):
    """In a temporary folder, on a free loopback port."""
    debian = sorted(map(str, Path("/usr/lib/postgresql").glob("*/bin")), reverse=True)
    monkeypatch.setenv("PATH", os.pathsep.join([*debian, os.environ["PATH"]]))
    initdb, pg_ctl = need("initdb"), need("pg_ctl")
    # Postgres refuses to run as root, and another user cannot enter pytest's folders.
    user = "postgres" if os.name == "posix" and os.geteuid() == 0 else None
    with tempfile.TemporaryDirectory() as folder, socket.socket() as probe:
        if user:
            shutil.chown(folder, user)
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
        probe.close()

        def run(*command):
            subprocess.run([*command, "-D", "data"], cwd=folder, user=user, check=True, stdout=subprocess.DEVNULL)

        run(initdb, "--no-sync", "--auth=trust", "--username=arena", "--encoding=UTF8", "--locale=C")
        options = f"-p {port} -c listen_addresses=127.0.0.1 -c unix_socket_directories= -c fsync=off"
        run(pg_ctl, "start", "--wait", "-l", "log", "-o", options)
        try:
            yield f"postgresql://arena@127.0.0.1:{port}/postgres"
        finally:
            run(pg_ctl, "stop", "--wait", "-m", "immediate")
