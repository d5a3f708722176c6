import json
import shutil
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest

from decision_arena.batch.database import EVENTS, FILES, Database
from decision_arena.batch.jobs import read_jobs
from decision_arena.batch.submission import local_databases
from decision_arena.records.home import home
from tests.batch.helpers import audit, command, started, table, topics, turns, until, write_jobs
from tests.formats.scripted import TOPIC, write_tender
from tests.standin import answer, task_of


def test_a_bad_job_fails_alone_and_only_it_is_done_again():
    write_tender(Path("docs"))
    Path("broken.pdf").write_text("not a PDF")
    jobs = write_jobs(
        {"id": "tender", "topic": TOPIC, "type": "procurement", "paths": ["docs"]},
        {"id": "missing", "topic": "=1+1", "paths": ["later"]},
        {"id": "broken", "topic": "Which?", "paths": ["broken.pdf"]},
        {"id": "untyped", "topic": "Which?", "type": "nonsense"},
    )
    done = command("batch", "run", jobs, "-o", "out", "--lang", "en")
    assert done.exit_code == 6 and "1 complete, 0 degraded, 3 failed" in done.stdout
    rows = table("out/summary.xlsx")
    assert [row["State"].value for row in rows] == ["complete", "failed", "failed", "failed"]
    for row, cause in zip(rows[1:], ("later", "broken.pdf", "nonsense"), strict=True):
        assert cause in row["Reasons, or why it failed"].value and cause in done.stderr
    assert (rows[1]["Topic"].value, rows[1]["Topic"].data_type) == ("=1+1", "s")
    command("decide", "docs", "-t", TOPIC, "-y", "procurement", "-o", "alone")
    assert all(audit("out/tender.json")[field] == audit("alone.json")[field] for field in ("ruling", "case", "inputs"))
    assert command("export", "out/tender.json", "--to", "zip", "-o", "t.zip").exit_code == 0
    assert command("verify", "t.zip").exit_code == command("verify", "out/tender.json").exit_code == 0

    before = Path("out/tender.json").read_bytes()
    shutil.copytree("docs", "later")
    done = command("batch", "run", jobs, "-o", "out", "--json")
    assert [job["status"] for job in json.loads(done.stdout)["jobs"]] == ["complete", "complete", "failed", "failed"]
    assert Path("out/tender.json").read_bytes() == before
    [standing] = json.loads(command("batch", "status", "--json").stdout)["batches"]
    assert (standing["done"], standing["failed"], standing["waiting"]) == (2, 2, 0)
    with Database(*local_databases()).opened() as database:
        assert database.rows(FILES.select()) == database.rows(EVENTS.select()) == []


def test_a_failed_run_goes_on_from_its_journal(standin):
    standin.reply = lambda prompt: 401 if task_of(prompt) == "draft" and "number 1" in prompt else answer(prompt)
    jobs = write_jobs(*topics(2))
    assert command("batch", "run", jobs, "-o", "out").exit_code == 6
    standin.reply, standin.calls = answer, []
    # From another home, what was finished is known by its audit JSON.
    shutil.rmtree(home() / "runs" / audit("out/j0.json")["run_id"])
    Path("out/j0.md").unlink()
    assert command("batch", "run", jobs, "-o", "out").exit_code == 0
    assert [task_of(call.prompt) for call in standin.calls] == ["draft", "ruling"]
    assert Path("out/j0.md").exists() and command("verify", "out/j1.json").exit_code == 0


def test_all_runs_share_one_cap_and_rate_limits_only_slow_them(standin, monkeypatch):
    monkeypatch.setattr("decision_arena.models.line._usual", lambda step, growth: 0)
    lock, seen = threading.Lock(), {"now": 0, "most": 0, "refused": 0}

    def reply(prompt):
        with lock:
            seen["now"] += 1
            seen["most"] = max(seen["most"], seen["now"])
            # More in a row than a single run would put up with.
            refuse = "number 0" in prompt and seen["refused"] < 8
            seen["refused"] += refuse
        time.sleep(0.04)
        with lock:
            seen["now"] -= 1
        return 429 if refuse else answer(prompt)

    standin.reply = reply
    assert command("batch", "run", write_jobs(*topics(5)), "-o", "out", "--calls", 3).exit_code == 0
    assert (seen["most"], seen["refused"]) == (3, 8)


@pytest.mark.parametrize("stop", ["kill", "terminate"])
def test_an_interrupted_batch_repeats_no_recorded_call(standin, stop):
    go = threading.Event()
    standin.reply = lambda prompt: (task_of(prompt) == "draft" and go.wait(60), answer(prompt))[1]
    jobs = write_jobs(*topics(2))
    with started("batch", "run", jobs, "-o", "out") as process:
        until(lambda: sum(task_of(call.prompt) == "draft" for call in standin.calls) == 2)
        assert "Another batch" in command("batch", "run", jobs, "-o", "out").stderr
        getattr(process, stop)()
        assert process.wait(30) == (4 if stop == "terminate" and sys.platform != "win32" else process.returncode)
    go.set()
    assert command("batch", "run", jobs, "-o", "out").exit_code == 0
    assert len(standin.calls) == len(turns("out/j0.json")) + len(turns("out/j1.json")) + 2


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("{not json", "JSON"),
        ("[1]", "JSON object"),
        ('{"topic": "x"}', "“id” is missing"),
        ('{"id": "b"}', "give a topic"),
        ('{"id": "b", "topic": "x", "path": "y"}', "no field “path”"),
        ('{"id": "b", "topic": "x", "paths": [{}]}', "“paths” is wrong"),
        ('{"id": "A", "topic": "x"}', "repeats that of line 1"),
        *(
            (json.dumps({"id": name, "topic": "x"}), "not a plain file name")
            for name in ("", "..", "../x", "/tmp/x", "a\\b", "C:x", "NUL", "x\n", ".batch", "a.process", "长" * 90)
        ),
    ],
)
def test_a_faulty_line_is_refused_before_any_work(line, cause):
    Path("jobs.jsonl").write_text('{"id": "a", "topic": "Fine?"}\n' + line, "utf-8")
    done = command("batch", "run", "jobs.jsonl", "-o", "out")
    assert done.exit_code == 2 and "line 2: " in done.stderr and cause in done.stderr
    assert not Path("out").exists() and not local_databases()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gb18030"])
def test_jobs_are_read_as_windows_saves_them(encoding):
    text = '{"id": 7, "topic": "是否采购云服务？", "paths": "投标文件"}\r\n\r\n'
    Path("jobs.jsonl").write_bytes(text.encode(encoding))
    [job] = read_jobs(Path("jobs.jsonl"))
    assert (job.id, job.topic, job.paths) == ("7", "是否采购云服务？", ["投标文件"])


@pytest.mark.parametrize("line", ["batch run x", "batch worker", "batch status", "batch recover", "screen a b"])
def test_without_the_extra_the_install_command_is_named(monkeypatch, line):
    monkeypatch.setitem(sys.modules, "dbos", None)
    done = command(*line.split())
    assert done.exit_code == 2 and 'pip install ".[batch]"' in done.stderr


def test_a_single_run_never_imports_dbos():
    code = "import sys, decision_arena.cli as c; c.arena(['-t', 'Go?'], standalone_mode=False)"
    code += "; assert not {'dbos', 'sqlalchemy'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True, capture_output=True)
