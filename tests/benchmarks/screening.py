"""Screens 100 and 1,000 generated CVs against the stand-in: `python -m tests.benchmarks.screening`

Each reply takes 2 s and 32 calls may run at once, so the cap allows 16 calls a second. Half the CVs are PDF and half
are Word. The command runs in a process of its own, on SQLite. Linux only, for the peak memory.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

from tests.batch.cvs import write_cv, write_job
from tests.standin import Standin, task_of

DELAY, CAP = 2.0, 32
LEAST_SHARE, MOST_MEGABYTES = 0.8, 500


def peak_kilobytes(pid):
    """Of the command and of each of its children, which are summed as if all peaked at once."""
    peaks = {}
    for path in Path("/proc").glob("[0-9]*/status"):
        with suppress(OSError, KeyError):
            fields = dict(line.split(":", 1) for line in path.read_text().splitlines())
            if pid in (int(fields["Pid"]), int(fields["PPid"])):
                peaks[fields["Pid"]] = int(fields["VmHWM"].split()[0])
    return peaks


def measure(size, folder):
    for number in range(size):
        write_cv(folder / "cvs", number, (".pdf", ".docx")[number % 2])
    command = [sys.executable, "-m", "decision_arena", "screen", write_job(folder), folder / "cvs"]
    command += ["-o", folder / "out", "--calls", str(CAP), "--json"]
    with Standin(delay=DELAY) as standin, (folder / "result.json").open("wb") as result:
        environment = os.environ | standin.environment | {"DECISION_ARENA_HOME": str(folder / "home")}
        environment |= {"XDG_CONFIG_HOME": str(folder), "DECISION_ARENA_DATABASE": ""}
        started, load = time.monotonic(), os.getloadavg()[0]
        process = subprocess.Popen(command, env=environment, stdout=result, stderr=subprocess.DEVNULL)
        peaks = {}
        while not (ended := os.wait4(process.pid, os.WNOHANG))[0]:
            peaks |= peak_kilobytes(process.pid)
            time.sleep(0.25)
        _, status, usage = ended
        seconds = time.monotonic() - started
    assert status == 0 and len(json.loads((folder / "result.json").read_bytes())["candidates"]) == size
    # The review's requests are the ones that speak of a shortlist.
    own = [c.arrived for c in standin.calls if task_of(c.prompt) != "frame" and "shortlist" not in c.prompt]
    assessing, allowed = max(own) + DELAY - min(own), CAP / DELAY
    share, whole = len(own) / assessing / allowed, len(standin.calls) / seconds / allowed
    cpu, megabytes = usage.ru_utime + usage.ru_stime, sum(peaks.values()) / 1024
    print(
        f"{size:,} CVs, {len(standin.calls):,} calls. Assessing: {assessing:.1f} s, {share:.0%} of the cap. "
        f"Whole command: {seconds:.1f} s, {whole:.0%}. CPU {cpu:.1f} s, peak {megabytes:.0f} MB, load {load:.1f}."
    )
    return share, megabytes


if __name__ == "__main__":
    for size in [int(each) for each in sys.argv[1:]] or (100, 1000):
        with tempfile.TemporaryDirectory() as scratch:
            share, megabytes = measure(size, Path(scratch))
    sys.exit(share < LEAST_SHARE or megabytes >= MOST_MEGABYTES)
