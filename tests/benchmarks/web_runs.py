"""The workbench under load: `python -m tests.benchmarks.web_runs`.

It starts `decision-arena serve` against the stand-in, which measures plumbing and not the quality of decisions.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path

from reportlab.pdfgen.canvas import Canvas

from decision_arena.records.home import find_run
from decision_arena.records.verification import verify
from tests.standin import Standin
from tests.web.serving import DEMO, REVIEW, Client, error_in, files_in

RUNS, DELAY, PAGES = 20, 2.0, 200


def until_idle(client, run, state):
    """Follows the run as its page does: an event on the stream, and then the page again."""
    with client.stream("GET", f"/runs/{run.id}/events", timeout=None) as stream:
        for line in stream.iter_lines():
            if line.startswith("data:") and "state-running" not in (page := client.get(f"/runs/{run.id}/live").text):
                assert f"state-{state}" in page, run.id
                return


def start(client, fields, paths):
    """Waits on the stream while the files are read, as the page does."""
    page = client.post("/new/decision", data=fields, files=[("files", (p.name, p.read_bytes())) for p in paths])
    if page.url.path.startswith("/incoming/"):
        with client.stream("GET", f"{page.url.path}/events?since=True", timeout=None) as stream:
            next(line for line in stream.iter_lines() if line.startswith("data:"))
        page = client.get(page.url)
    assert page.url.path.startswith("/runs/"), error_in(page)
    return find_run(page.url.path.split("/")[2])


def review(address, number, together):
    """True if the archive verifies and the report has this review's own correction."""
    with Client(address) as client:
        run = start(client, REVIEW | {"hold": "on"}, files_in(DEMO / "en"))
        until_idle(client, run, "held")
        price = f"£{40_000 + number:,}"
        client.correct(run, "row=V1", **{"cell:opt2": price}).raise_for_status()
        together.wait()
        client.answer(run, "continue")
        until_idle(client, run, "complete")
        archive = run.folder.parents[1] / f"{run.id}.zip"
        archive.write_bytes(client.get(f"/runs/{run.id}/download/zip").content)
        return verify(archive).ok and price in client.get(f"/runs/{run.id}/download/md").text


def at_once(address, standin, count):
    """Every review is held until all are, so that all their debates are under way together."""
    standin.calls.clear()
    began, together = time.monotonic(), threading.Barrier(count)
    with ThreadPoolExecutor(count) as pool:
        try:
            reviews = [pool.submit(review, address, number, together) for number in range(count)]
            whole = sum(each.result() for each in as_completed(reviews))
        finally:
            together.abort()
    return whole, len(standin.calls), time.monotonic() - began


def long_pdf(path):
    canvas = Canvas(str(path))
    for page in range(PAGES):
        for line in range(45):
            text = f"{page}.{line} Site {page} holds {line + 2} kiosks, which the supplier services every quarter."
            canvas.drawString(50, 800 - 16 * line, text)
        canvas.showPage()
    canvas.save()


def page_times(client, goes_on):
    times = []
    while goes_on(times):
        began = time.monotonic()
        client.get("/history").raise_for_status()
        times.append(time.monotonic() - began)
        time.sleep(0.1)
    return times


def beside_a_large_file(address, path):
    """The file is read in a process of its own. The rules then work on its text inside the server."""
    with Client(address) as client, Client(address) as uploader, ThreadPoolExecutor(1) as pool:
        times = {"idle": page_times(client, lambda times: len(times) < 30)}
        reading = pool.submit(start, uploader, REVIEW | {"offline": "on"}, [path])
        times["while it is read"] = page_times(client, lambda _: not reading.done())
        run = reading.result()
        times["while the rules work"] = page_times(client, lambda t: len(t) < 30 and not run.journal.get("end"))
    print(f"History beside a {PAGES:,}-page PDF:")
    for name, taken in times.items():
        median = statistics.median(taken)
        ratio = median / statistics.median(times["idle"])
        print(f"  {name}: median {median * 1000:.0f} ms, {ratio:.1f} x idle; slowest {max(taken) * 1000:.0f} ms")


def main():
    with tempfile.TemporaryDirectory() as home, Standin(delay=DELAY) as standin:
        os.environ |= standin.environment | {"DECISION_ARENA_HOME": home, "XDG_CONFIG_HOME": home}
        command = [sys.executable, "-m", "decision_arena", "serve", "--port", "0"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                address = server.stdout.readline().strip()
                at_once(address, standin, 1)  # loads what the first run imports
                _, calls, alone = at_once(address, standin, 1)
                whole, all_calls, seconds = at_once(address, standin, RUNS)
                print(f"{RUNS} reviews at once: {whole} whole, {all_calls} calls ({calls} for one)")
                print(f"  {seconds:.0f} s, {seconds / alone:.1f} x one review's {alone:.0f} s")
                long_pdf(Path(home) / "long.pdf")
                beside_a_large_file(address, Path(home) / "long.pdf")
            finally:
                server.terminate()
    sys.exit(whole != RUNS)


if __name__ == "__main__":
    main()
