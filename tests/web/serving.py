"""A workbench of the tests' own, on a free loopback port, and a client that uses it as a browser would."""

import html
import re
import threading
import time
from pathlib import Path

import httpx2

import decision_arena
from decision_arena.records.home import find_run
from decision_arena.web.app import Server

DEMO = Path(decision_arena.__file__).parent / "demo"
DOSSIERS = Path(__file__).parents[1] / "dossiers"
REVIEW = {"topic": "Which supplier should we buy from?", "type": "procurement", "as_of": "2026-06-15"}
CHROMIUM_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-sandbox",
]


class Serving(Server):
    def __init__(self, port=0):
        super().__init__(port)
        self._thread = threading.Thread(target=self.run, daemon=True)

    def __enter__(self):
        self._thread.start()
        return self

    def __exit__(self, *_):
        self.stop()
        self._thread.join()


class Client(httpx2.Client):
    def __init__(self, address):
        origin = address.partition("/?")[0]
        super().__init__(
            base_url=origin, headers={"Origin": origin}, follow_redirects=True, trust_env=False, timeout=120
        )
        self._address = address

    def __enter__(self):
        super().__enter__().get(self._address).raise_for_status()
        return self

    def send_form(self, kind, fields, paths=(), address=None):
        """The page that follows once the files are read: the run's, or the form with a refusal."""
        files = [("files", (path.name, path.read_bytes()) if isinstance(path, Path) else path) for path in paths]
        page = self.post(address or f"/new/{kind}", data=fields, files=files or None)
        return self.until(str(page.url), lambda page: "/events?since=True" not in page.text)

    def start(self, kind, fields, paths=()):
        page = self.send_form(kind, fields, paths)
        assert page.url.path.startswith("/runs/"), error_in(page)
        return find_run(page.url.path.split("/")[2])

    def until(self, address, holds, seconds=120):
        deadline = time.monotonic() + seconds
        while not holds(page := self.get(address)):
            assert time.monotonic() < deadline, text_of(page)
            time.sleep(0.05)
        return page

    def wait(self, run, state, tab="live"):
        page = self.until(f"/runs/{run.id}/{tab}", lambda page: "state-running" not in page.text)
        assert f"state-{state}" in page.text, text_of(page)
        return page

    def correct(self, run, query, **fields):
        version = len(run.history().notes("held/"))
        return self.post(f"/runs/{run.id}/case?{query}", data={"version": version, **fields})

    def answer(self, run, text, **fields):
        question = run.history().open_question[0]
        return self.post(f"/runs/{run.id}/answer", data={"question": question, "answer": text, **fields})


def files_in(folder):
    return sorted(folder.iterdir())


def text_of(page):
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", page.text)).split())


def error_in(page):
    found = re.search(r'id="error"[^>]*>(.*?)</p>', page.text, re.S)
    return html.unescape(found[1]) if found else None
