import io
import os
import re
import subprocess
import sys
import threading
import time
import tomllib
import zipfile
from pathlib import Path

import pytest

from decision_arena import decide, web
from decision_arena.domain.signature import Signature
from decision_arena.records.home import find_run, home, run_folders
from decision_arena.records.verification import verify
from decision_arena.web.intake import Asked, Intake
from decision_arena.wording import LOCALES
from tests.standin import answer, task_of
from tests.web.serving import DEMO, DOSSIERS, Client, Serving, error_in, files_in, text_of

ASKED = {"topic": "Should we renew the lease?", "type": "general"}
MOTION = {"topic": "We should move to a four-day week"}
MATCH = MOTION | {"match_count": 1, "stage": ["pro-opening", "con-opening"], "preparation_turns": 1}


def test_every_text_that_a_template_names_exists():
    source = "".join(path.read_text("utf-8") for path in (Path(web.__file__).parent / "templates").iterdir())
    named = [("web", key) for key in re.findall(r"\bt\([\"'](\w+)[\"'][,)]", source)]
    named += re.findall(r"\btr\([\"'](\w+)\.(\w+)[\"'][,)]", source)
    known = {area: tomllib.loads((LOCALES / f"{area}.toml").read_text("utf-8")) for area, _ in dict(named).items()}
    assert len(named) > 100 and [(area, key) for area, key in named if key not in known[area]] == []


def test_a_run_from_elsewhere_is_found_replayed_signed_and_downloaded(client, tmp_path):
    result = decide(DEMO / "zh", topic="应选哪家供应商？", type="采购决策")
    decide(topic="Another matter")
    address = f"/runs/{result.run_id}"
    found = client.get("/history", params={"search": "墨泉"}).text
    assert address in found and "Another matter" not in found
    replayed = client.get(f"{address}/live?at=2").text
    assert 'id="remark-2"' in replayed and 'id="remark-3"' not in replayed

    override = {"signer": "王芳", "stance": "override", "choice": "adopt:墨泉科技有限公司"}
    refused = client.post(f"{address}/report", data=override)
    assert "“Reason”" in error_in(refused) and 'value="王芳"' in refused.text
    assert "Overrode" not in text_of(refused)
    client.post(f"{address}/report", data=override | {"reason": "售后更好"})
    assert find_run(result.run_id).history().of_kind("signature", Signature)[0].choice == "墨泉科技有限公司"

    for link in re.findall(r'href="([^"]+/download/\w+)"', client.get(f"{address}/report").text):
        reply = client.get(link)
        (tmp_path / re.search('filename="(.+)"', reply.headers["content-disposition"])[1]).write_bytes(reply.content)
    suffixes = {path.name.removeprefix(result.run_id) for path in tmp_path.iterdir()}
    assert suffixes == {".docx", ".html", ".xlsx", ".zip", ".md", ".madr.md", ".process.md", ".json"}
    exports = [tmp_path / f"{result.run_id}{suffix}" for suffix in (".docx", ".html", ".xlsx")]
    assert verify(tmp_path / f"{result.run_id}.json", reports=exports).ok
    assert verify(tmp_path / f"{result.run_id}.zip").ok


@pytest.mark.parametrize("file", ["report.md", "report.json", "journal.jsonl"])
def test_an_edited_file_shows_as_a_failed_verification(client, file):
    run = find_run(decide(**ASKED).run_id)
    assert "Verifies" in client.get(f"/runs/{run.id}/verified").text
    (run.folder / file).write_bytes((run.folder / file).read_bytes().replace(b"lease", b"lorry"))
    assert "Fails" in client.get(f"/runs/{run.id}/verified").text
    assert "does not verify" in client.get(f"/runs/{run.id}/verify").text


def test_a_damaged_run_is_named_and_the_history_still_opens(client):
    run = find_run(decide(**ASKED).run_id)
    run.journal.path.write_text("not a journal\n")
    assert "Damaged" in client.get("/history").text and "damaged" in error_in(client.get(f"/runs/{run.id}"))


def test_a_refused_request_keeps_its_text_and_files_until_it_is_mended(client):
    files = [("terms.txt", b"The rent must not exceed 500 pounds."), ("bid.pdf", b"not a PDF")]
    refused = client.send_form("decision", ASKED, files)
    assert "bid.pdf" in error_in(refused) and "“Skip files that cannot be read”" in error_in(refused)
    assert ASKED["topic"] in refused.text and "needs your attention" in client.get("/history").text
    page = client.send_form("decision", ASKED | {"keep_files": "1"}, address=refused.url.path)
    assert list(find_run(page.url.path.split("/")[2]).inputs()) == ["terms.txt"]
    assert not list(home().glob("workbench/incoming/*/files"))


def test_the_files_of_a_refused_request_go_when_it_is_discarded_or_a_day_old(client):
    first, second = (client.send_form("forum", MOTION, [("notes.txt", b"Notes")]).url.path for _ in range(2))
    client.post(f"{first}/discard")
    [left] = home().glob("workbench/incoming/*")
    assert second.endswith(left.name)
    os.utime(left, (0, time.time() - 25 * 3600))
    client.send_form("decision", {})
    assert not list(home().rglob("notes.txt"))


def test_a_field_that_is_wrong_is_named(client):
    for kind, fields, cause in [
        ("decision", {}, "type your question"),
        ("decision", ASKED | {"rounds": "many"}, "“Rounds” takes a number from 1 to 50"),
        ("decision", ASKED | {"as_of": "soon"}, "review date"),
        ("council", MOTION | {"members": "3.5"}, "whole number"),
        ("debate", MOTION | {"pros": "Sam", "sponsor": "sam"}, "sam"),
        ("forum", MOTION | {"mode": "loud"}, "“Mode”"),
        ("tournament", MOTION, "Every stage is switched off"),
        ("tournament", MATCH | {"minutes-con-opening": "nan"}, "Opposition opening"),
    ]:
        assert cause in error_in(client.send_form(kind, fields))
    assert run_folders() == []


def test_a_cv_is_shown_under_its_name_and_never_as_a_picture(client):
    folder = DOSSIERS / "s08-financial-controller" / "docs"
    run = client.start("decision", {"type": "hiring", "hold": "on"}, files_in(folder))
    page = client.wait(run, "held", "case")
    cells = [
        client.get(link.replace("&amp;", "&")).text for link in re.findall(r'href="([^"]+row=R1&[^"]+)"', page.text)
    ]
    assert "Marta Kowalczyk" in page.text and any("CV_Marta_Kowalczyk.pdf" in cell for cell in cells)
    assert all("<mark>" in cell and "data:image" not in cell for cell in cells)


def test_several_people_vote_and_no_ballot_shows_before_the_tally(client):
    run = client.start("debate", MOTION | {"rounds": 2, "stepwise": "on", "sponsor": "Ann", "voters": "Bob"})
    assert "next round" in text_of(client.wait(run, "waiting"))
    client.answer(run, "next")
    client.wait(run, "waiting")
    assert error_in(client.answer(run, "2-2", by="Bob"))
    stale = run.history().open_question[0]
    client.answer(run, "0-3", by="Bob")
    assert "Bob" not in client.wait(run, "waiting").text
    assert "already" in error_in(client.answer(run, "3-0", by="Ann", question=stale))
    client.answer(run, "2-1", by="Ann")
    client.wait(run, "complete")
    ballots = {each["voter"]["name"]: each["pros"] for each in run.history().note("tally")["ballots"]}
    assert (ballots["Ann"], ballots["Bob"]) == (2, 0)


def test_a_forum_seats_the_ticked_personas(client):
    run = client.start("forum", MOTION | {"persona": ["engineer", "treasurer"], "rounds": 2, "mode": "decision"})
    page = text_of(client.wait(run, "complete"))
    setup = run.history().note("setup")
    assert setup["method"] == "vote" and len(setup["personas"]) == 2
    assert all(persona["name"] in page for persona in setup["personas"])


def test_a_tournament_follows_its_form_and_a_stopped_one_still_has_an_archive(client):
    run = client.start("tournament", MATCH | {"minutes-con-opening": "１.５", "judges": 2, "wait": "on", "pace": 1})
    rules = run.history().note("setup")
    assert [stage["seconds"] for stage in rules["stages"]] == [180, 90] and rules["judges"] == 2
    client.post(f"/runs/{run.id}/order", data={"order": "pause"})
    client.wait(run, "paused")
    client.post(f"/runs/{run.id}/order", data={"order": "stop"})
    client.wait(run, "stopped")
    archive = zipfile.ZipFile(io.BytesIO(client.get(f"/runs/{run.id}/download/zip").content))
    assert "data/report.md" in archive.namelist()


def test_a_skipped_stage_counts_for_neither_side(client):
    run = client.start("tournament", MATCH | {"wait": "on", "pace": 30})
    client.until(f"/runs/{run.id}/live", lambda page: "bubble pro" in page.text)
    client.post(f"/runs/{run.id}/order", data={"order": "skip"})
    assert "Skipped" in text_of(client.wait(run, "complete"))
    assert run.history().note("match/1")["totals"] == {"pro": 0, "con": 0}


def test_a_failed_service_is_explained_and_the_run_resumes(client, standin):
    standin.reply = lambda prompt: 401 if task_of(prompt) == "draft" else answer(prompt)
    run = client.start("decision", ASKED)
    assert "did not accept the key" in text_of(client.wait(run, "interrupted"))
    standin.reply, standin.calls[:] = answer, []
    client.post(f"/runs/{run.id}/order", data={"order": "resume"})
    client.wait(run, "complete")
    assert {task_of(call.prompt) for call in standin.calls} == {"draft", "ruling"}


def test_a_killed_server_loses_neither_a_run_under_way_nor_an_unread_upload(standin):
    reached, released = threading.Event(), threading.Event()

    def stalling(prompt):
        if task_of(prompt) == "draft":
            reached.set()
            released.wait()
        return answer(prompt)

    standin.reply, command = stalling, [sys.executable, "-m", "decision_arena", "serve", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            with Client(process.stdout.readline().strip()) as client:
                run = client.start("decision", ASKED)
            assert reached.wait(60)
        finally:
            process.kill()
    released.set()
    standin.calls.clear()
    unread = Intake("0123456789abcdef")
    unread.add("files", "terms.txt", io.BytesIO(b"The rent must not exceed 500 pounds."))
    unread.ask(Asked(format="decision", fields={"topic": ["Renew?"], "offline": ["on"]}))
    with Serving() as server, Client(server.address) as client:
        client.wait(run, "complete")
        client.until(f"/incoming/{unread.id}", lambda page: "state-complete" in page.text)
    assert {task_of(call.prompt) for call in standin.calls} == {"draft", "ruling"}
