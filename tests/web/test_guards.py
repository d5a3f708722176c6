import os
import socket
from pathlib import PurePosixPath, PureWindowsPath

import httpx2
import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

from decision_arena.cli import arena
from decision_arena.records.home import home, run_folders
from decision_arena.web import guards
from decision_arena.web.intake import safe_name
from tests.web.serving import error_in, text_of

MARKUP = '<script>alert(1)</script><img src=x onerror="alert(2)">'
ASKED = {"topic": "Should we renew the lease?", "type": "general"}


def test_without_the_token_no_run_is_read_or_started(server, client):
    run = client.start("decision", ASKED)
    client.wait(run, "complete")
    pages = ["", "/live", "/case", "/report", "/paper", "/events", "/verify", "/verified", "/download/zip"]
    reads = ["/", "/history", "/model", "/?token=wrong", "/?token=口令", *(f"/runs/{run.id}{page}" for page in pages)]
    posts = ["/new/decision", "/model", *(f"/runs/{run.id}/{page}" for page in ("order", "answer", "case", "report"))]
    with httpx2.Client(base_url=client.base_url, headers=client.headers, trust_env=False) as stranger:
        replies = [*map(stranger.get, reads), *(stranger.post(address, data=ASKED) for address in posts)]
    assert {reply.status_code for reply in replies} == {401}
    assert not any("lease" in reply.text or server.token in reply.text for reply in replies)
    assert len(run_folders()) == 1


def test_the_token_leaves_the_address_for_a_cookie_that_scripts_cannot_read(server):
    reply = httpx2.get(server.address, trust_env=False)
    assert server.address.startswith("http://127.0.0.1:") and reply.headers["location"] == "/"
    assert {"httponly", "samesite=strict"} <= set(reply.headers["set-cookie"].lower().split("; "))


def test_another_host_or_origin_is_refused_even_with_the_token(server, client):
    assert client.get("/history", headers={"Host": f"example.test:{server.port}"}).status_code == 400
    assert client.get("/history", headers={"Sec-Fetch-Site": "same-site"}).status_code == 403
    for origin in ("http://example.test", f"http://127.0.0.1:{server.port + 1}", "null"):
        assert client.post("/new/decision", data=ASKED, headers={"Origin": origin}).status_code == 403
    del client.headers["Origin"]
    assert client.post("/new/decision", data=ASKED).status_code == 403
    assert run_folders() == []


def test_too_large_an_upload_is_refused_with_or_without_a_stated_length(client, monkeypatch):
    monkeypatch.setattr(guards, "UPLOAD_BYTES", 5000)
    stated = client.build_request("POST", "/new/decision", data=ASKED, files={"files": ("a.txt", b"x" * 6000)})
    body, kind = stated.read(), {"Content-Type": stated.headers["Content-Type"]}
    for reply in (client.send(stated), client.post("/new/decision", content=iter([body]), headers=kind)):
        assert reply.status_code == 413 and "too much" in error_in(reply)
    assert not home().exists()


@given(st.text(max_size=300) | st.lists(st.sampled_from(["..", "/", "\\", "C:", "NUL", ".", " ", ".pdf"])).map("".join))
def test_any_name_becomes_one_plain_part_of_a_path(name):
    safe = safe_name(name)
    assert PurePosixPath(safe).parts == PureWindowsPath(safe).parts == (safe,)
    assert not safe.startswith(".") and not safe.endswith((".", " ")) and len(os.fsencode(safe)) < 255
    assert safe.partition(".")[0].strip().upper() != "NUL"


def test_an_upload_keeps_only_the_last_part_of_its_name_and_its_text_stays_text(client):
    text = f"{MARKUP} The price must not exceed £500.".encode()
    names = ["../../../escaped.txt", "C:\\bids\\报价（终稿）.txt", "<b>.txt"]
    run = client.start("decision", ASKED | {"topic": MARKUP}, [(name, text + name.encode()) for name in names])
    client.wait(run, "complete")
    assert sorted(run.inputs()) == ["_b_.txt", "escaped.txt", "报价（终稿）.txt"]
    assert not list(home().parent.parent.rglob("escaped.txt"))
    client.post(f"/runs/{run.id}/report", data={"signer": MARKUP})
    pages = [f"/runs/{run.id}/{page}" for page in ("live", "case?row=R1", "report", "paper", "verify")]
    for page in map(client.get, [*pages, "/history", f"/history?search={MARKUP}"]):
        assert "<script>alert" not in page.text and "<img src=x" not in page.text and MARKUP in text_of(page)
        assert page.headers["content-security-policy"].startswith("default-src 'none'")


def test_only_runs_and_the_pages_own_assets_are_served(client, tmp_path, monkeypatch):
    run = client.start("decision", ASKED)
    client.wait(run, "complete")
    monkeypatch.chdir(tmp_path)
    (tmp_path / "audit").write_bytes((run.folder / "report.json").read_bytes())
    addresses = ["/runs/audit", "/runs/%2e%2e/live", f"/runs/{run.id}/download/local.json", "/incoming/%2e%2e"]
    addresses += ["/static/%2e%2e/app.py", "/static/..%2ftemplates%2fbase.html.j2", "/new/other"]
    assert [client.get(address).status_code for address in addresses] == [404] * len(addresses)
    persona = tmp_path / "private.md"
    persona.write_text("# Private\nA file that was never uploaded.")
    page = client.send_form("forum", ASKED | {"persona": ["engineer", str(persona)]})
    assert error_in(page) and len(run_folders()) == 1


@pytest.mark.parametrize("back", ["//example.test", "https://example.test", "/\\example.test"])
def test_changing_the_language_leads_back_only_into_the_workbench(client, back):
    assert client.get("/language/zh", params={"back": back}, follow_redirects=False).headers["location"] == "/"
    assert "历史记录" in client.get("/history").text


def test_serve_names_a_taken_port_and_a_missing_extra(monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = CliRunner().invoke(arena, ["serve", "--port", str(taken.getsockname()[1])])
    assert result.exit_code == 2 and "--port" in result.output
    monkeypatch.setattr("importlib.util.find_spec", lambda name: None)
    result = CliRunner().invoke(arena, ["serve"])
    assert result.exit_code == 2 and 'pip install ".[web]"' in result.output
