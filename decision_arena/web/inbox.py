"""Has each request's files read, and hands the run that comes of it to the runner."""

import os
import shutil
import subprocess
import sys
import threading
import time
from contextlib import suppress

from decision_arena.records.home import find_run
from decision_arena.web import intake
from decision_arena.web.intake import SHELVES, Intake, Outcome, incoming
from decision_arena.web.runner import Runner
from decision_arena.wording import words

_KEPT_SECONDS = 24 * 3600


class Inbox:
    def __init__(self, runner: Runner) -> None:
        self._runner, self._reading = runner, set[str]()
        self._readers = threading.Semaphore((os.cpu_count() or 1) + 1)

    def is_reading(self, request: Intake) -> bool:
        return request.id in self._reading

    def take(self, request: Intake) -> None:
        self._reading.add(request.id)
        threading.Thread(target=self._take, args=(request,), daemon=True).start()

    def unfinished(self) -> list[Intake]:
        """Being read, or refused and not yet mended."""
        return [request for folder in sorted(incoming().glob("*/")) if (request := Intake(folder.name)).asked()]

    def recover(self) -> None:
        for request in self.unfinished():
            if not (request.outcome() or Outcome()).refusal:
                self.take(request)
        self.sweep()

    def sweep(self) -> None:
        """Files of a refused request are not kept for ever: they may be people's CVs."""
        for folder in incoming().glob("*"):
            with suppress(OSError):
                if folder.name not in self._reading and folder.stat().st_mtime < time.time() - _KEPT_SECONDS:
                    shutil.rmtree(folder)

    def _take(self, request: Intake) -> None:
        try:
            if any(map(request.files, SHELVES)):
                self._read_apart(request)
            else:
                request.read()
            if run_id := (request.outcome() or Outcome()).run_id:
                self._runner.resume(find_run(run_id))
                request.clear()
        finally:
            try:
                if request.outcome() is None:
                    request.settle(Outcome(refusal=words("web.reader_died")))
            finally:
                self._reading.discard(request.id)

    def _read_apart(self, request: Intake) -> None:
        environment = os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, map(str, sys.path)))}
        with self._readers:
            command = [sys.executable, "-P", "-m", intake.__name__, request.id]
            subprocess.run(command, stdin=subprocess.DEVNULL, env=environment, check=False)
