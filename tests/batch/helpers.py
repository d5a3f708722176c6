import json
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

from click.testing import CliRunner
from openpyxl import load_workbook

from decision_arena.cli import arena


def command(*arguments):
    return CliRunner().invoke(arena, list(map(str, arguments)), catch_exceptions=False)


@contextmanager
def started(*arguments, **options):
    """The command in a process of its own."""
    line = [sys.executable, "-m", "decision_arena", *map(str, arguments)]
    with subprocess.Popen(line, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, **options) as process:
        try:
            yield process
        finally:
            process.kill()


def until(condition, seconds=90):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return found


def write_jobs(*jobs):
    Path("jobs.jsonl").write_text("".join(json.dumps(job) + "\n" for job in jobs), "utf-8")
    return "jobs.jsonl"


def topics(count):
    return [{"id": f"j{n}", "topic": f"Should we open shop number {n}?", "rounds": 1} for n in range(count)]


def audit(path):
    return json.loads(Path(path).read_text("utf-8"))


def turns(path):
    return [event["key"] for event in audit(path)["events"] if event["kind"] == "turn"]


def table(path, sheet=0):
    """The rows under the headings, as cells by heading."""
    headings, *rows = load_workbook(path).worksheets[sheet].iter_rows(min_row=5)
    return [{heading.value: cell for heading, cell in zip(headings, row, strict=True)} for row in rows]
