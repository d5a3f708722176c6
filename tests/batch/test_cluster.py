"""On a real Postgres. Each worker has a home and a working directory of its own, and is given no path to the files."""

import json
import os
import threading
from collections import Counter
from contextlib import ExitStack
from pathlib import Path

import pytest

from decision_arena.batch.database import JOBS, Database
from decision_arena.batch.journal import DatabaseJournal, SupersededError, stored_events
from tests.batch.helpers import audit, command, started, turns, until, write_jobs
from tests.standin import answer, task_of


def worker(name, url):
    Path(name).mkdir()
    environment = os.environ | {"DECISION_ARENA_HOME": str(Path(name).absolute())}
    return started("batch", "worker", "--database", url, "--calls", 2, cwd=name, env=environment)


def status(url):
    return json.loads(command("batch", "status", "--database", url, "--json").stdout)


def test_a_killed_workers_runs_end_once_on_the_other(postgres, standin):
    jobs, go = [], threading.Event()
    for n in range(10):
        Path(f"{n}.txt").write_text(f"Proposal {n}\n\nThe cost must not exceed £{n + 5},000.\n\nIt costs £4,000.")
        jobs.append({"id": f"j{n}", "topic": f"Approve proposal {n}?", "paths": [f"{n}.txt"], "rounds": 1})
    standin.reply = lambda prompt: (task_of(prompt) == "draft" and go.wait(90), answer(prompt))[1]

    def drafts():
        return [call.prompt for call in standin.calls if task_of(call.prompt) == "draft"]

    with ExitStack() as stack:
        doomed, survivor = (stack.enter_context(worker(name, postgres)) for name in ("one", "two"))
        batch = stack.enter_context(started("batch", "run", write_jobs(*jobs), "-o", "out", "--database", postgres))
        # Both workers' slots are then full of drafts, so these four are the only calls in flight.
        until(lambda: len(drafts()) == 4)
        in_flight = drafts()
        assert "0 run(s)" in command("batch", "recover", "--database", postgres).stdout
        doomed.kill()
        [dead] = until(lambda: [each for each in status(postgres)["workers"] if not each["alive"]])
        assert f"-{doomed.pid}-" in dead["worker"] and dead["runs"] >= 2
        assert f"{dead['runs']} run(s)" in command("batch", "recover", "--database", postgres).stdout
        go.set()
        assert batch.wait(90) == 0, batch.stderr.read()
        [standing] = status(postgres)["batches"]
        assert (standing["done"], standing["running"], standing["waiting"], standing["failed"]) == (10, 0, 0, 0)
        survivor.terminate()
        assert survivor.wait(30) == 0 and status(postgres)["workers"] == []
        assert "Traceback" not in survivor.stderr.read()

    for job in jobs:
        path = f"out/{job['id']}.json"
        assert command("verify", path).exit_code == 0
        assert [event["kind"] for event in audit(path)["events"]].count("end") == 1
    # Only the two calls that died unanswered were made again.
    repeated = [prompt for prompt, times in Counter(call.prompt for call in standin.calls).items() if times > 1]
    assert len(repeated) == 2 and set(repeated) <= set(in_flight)
    assert len(standin.calls) == sum(len(turns(f"out/{job['id']}.json")) for job in jobs) + 2
    assert list(Path("one").iterdir()) == list(Path("two").iterdir()) == []


def test_a_worker_that_was_taken_for_dead_cannot_write(tmp_path):
    with Database(tmp_path / "queue.sqlite").opened() as database:
        database.change(JOBS.insert().values(run="r", batch="b", kind="decision", state="waiting"))
        old, new = DatabaseJournal(database, "r"), DatabaseJournal(database, "r")
        with old.driving():
            old.append("first", "turn", {"by": "old"})
            with new.driving():
                with pytest.raises(SupersededError):
                    old.append("second", "turn", {"by": "old"})
                assert new.append("first", "turn", {"by": "new"}).body == {"by": "old"}
                new.append("end", "end", {"by": "new"})
        assert [event.key for event in stored_events(database, "r")] == ["first", "end"]
        with pytest.raises(SupersededError), old.driving():
            pass


def test_a_wrong_database_is_named_without_its_password(postgres):
    wrong = f"postgresql://absent:s3cret@{postgres.rpartition('@')[2]}"
    done = command("batch", "status", "--database", wrong)
    assert done.exit_code == 2 and "absent" in done.stderr and "s3cret" not in done.stderr
    assert "postgresql://" in command("batch", "status", "--database", "mysql://s3cret").stderr
    assert "--database" in command("batch", "worker").stderr
