"""Drives runs in the background, a thread for each. All that it knows of a run is in that run's folder."""

import logging
import threading
import time
from collections import defaultdict
from contextlib import suppress

from decision_arena.api.driver import drive, give_order, halt
from decision_arena.api.status import status_of
from decision_arena.core.events import Answer, Order
from decision_arena.core.run import Watcher
from decision_arena.errors import ArenaError, UsageError, WaitingError
from decision_arena.records.home import StoredRun, find_run, home
from decision_arena.web.model_choice import ModelChoice
from decision_arena.web.stage import Pacer
from decision_arena.wording import Words, words

_ANSWER_SECONDS = 30


class Runner:
    def __init__(self, models: ModelChoice) -> None:
        self._models = models
        self._driven: set[str] = set()
        self._failures: dict[str, Words] = {}
        # Asking where a run stands takes its driver's lock for a moment, so two askers would see each other.
        self._locks: dict[str, threading.RLock] = defaultdict(threading.RLock)
        self._marks = home() / "workbench" / "driving"

    def state(self, run: StoredRun) -> str:
        with self._locks[run.id]:
            return "running" if run.id in self._driven else status_of(run).state

    def failure(self, run: StoredRun) -> Words | None:
        return self._failures.get(run.id)

    def stamp(self, run: StoredRun) -> str:
        """Changes whenever the run's page would, and reads no event."""
        with self._locks[run.id]:
            driven = run.id in self._driven or run.journal.is_driven()
            return f"{run.journal.path.stat().st_size}-{driven:d}"

    def resume(self, run: StoredRun) -> None:
        with self._locks[run.id]:
            if run.id in self._driven:
                return
            try:
                self._require_key(run)
            except UsageError as error:
                self._failures[run.id] = error.words
            else:
                self._start(run)

    def answer(self, run: StoredRun, question: str, answer: Answer) -> None:
        """Returns once the answer is recorded. One that is refused raises UsageError."""
        with self._locks[run.id]:
            waiting = run.history().open_question
            if run.id in self._driven or waiting is None or waiting[0] != question:
                raise UsageError("web.answered_already")
            self._require_key(run)
            thread = self._start(run, answer, question)
        deadline = time.monotonic() + _ANSWER_SECONDS
        while thread.is_alive() and not run.journal.get(f"answer/{question}") and time.monotonic() < deadline:
            thread.join(0.02)
        if not run.journal.get(f"answer/{question}") and (refusal := self._failures.pop(run.id, None)):
            raise UsageError(refusal)

    def order(self, run: StoredRun, order: Order) -> None:
        with self._locks[run.id]:
            if order == "stop" and self.state(run) != "running":
                halt(run)
                self._start(run)  # writes the outputs that a stopped tournament still has
            else:
                give_order(run, order)

    def recover(self) -> None:
        """Goes on with the runs that were under way when the server last stopped."""
        for mark in list(self._marks.glob("*")):
            mark.unlink()
            with suppress(ArenaError):
                run = find_run(mark.name)
                if self.state(run) == "interrupted":
                    self.resume(run)

    def _require_key(self, run: StoredRun) -> None:
        if self._models.lacks_key and run.history().start.engine == "model":
            raise UsageError("web.key_forgotten")

    def _start(self, run: StoredRun, answer: Answer | None = None, question: str | None = None) -> threading.Thread:
        self._marks.mkdir(parents=True, exist_ok=True)
        (self._marks / run.id).touch()
        self._driven.add(run.id)
        self._failures.pop(run.id, None)
        # With a journal object of its own, since one is not for two threads.
        thread = threading.Thread(target=self._drive, args=(StoredRun(run.folder), answer, question), daemon=True)
        thread.start()
        return thread

    def _drive(self, run: StoredRun, answer: Answer | None, question: str | None) -> None:
        try:
            watcher = Pacer(run) if run.history().start.format == "tournament" else Watcher()
            drive(run, watcher, answer=answer, question=question, service=self._models.service)
        except WaitingError:
            pass
        except ArenaError as error:
            if error.words != words("run.stopped", run=run.id):
                self._failures[run.id] = error.words
        except Exception:
            logging.getLogger(__name__).exception("Run %s failed", run.id)
            self._failures[run.id] = words("web.internal")
        finally:
            with self._locks[run.id]:
                self._driven.discard(run.id)
                (self._marks / run.id).unlink(missing_ok=True)
