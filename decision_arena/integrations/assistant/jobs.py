"""Work that outlives the call that began it. A thread drives each run, whose journal holds all that matters."""

import logging
import secrets
import threading
from collections.abc import Callable
from dataclasses import dataclass, field

from decision_arena.api.driver import begin, drive
from decision_arena.api.plan import Plan
from decision_arena.core.events import Answer
from decision_arena.errors import ArenaError, UsageError, WaitingError
from decision_arena.records.home import StoredRun, find_run


@dataclass
class Job:
    run_id: str | None = None
    """None while the files are being read."""
    failure: ArenaError | None = None
    done: threading.Event = field(default_factory=threading.Event)


class Jobs:
    def __init__(self) -> None:
        self._jobs: dict[str, Job] = {}
        self._lock = threading.Lock()
        self._reading = threading.Lock()  # pdfium is not thread-safe

    def get(self, name: str) -> Job | None:
        return self._jobs.get(name)

    def start(self, plan: Callable[[], Plan]) -> str:
        """Gives a ticket, since a run has no id until its files are read, and scans can take minutes."""
        ticket = f"reading-{secrets.token_hex(4)}"
        job = self._jobs[ticket] = Job()

        def work() -> None:
            with self._reading:
                stored = begin(plan())
            self._jobs[stored.id], job.run_id = job, stored.id
            drive(stored)

        _launch(job, work)
        return ticket

    def go_on(
        self, stored: StoredRun, answer: Answer | None = None, question: str | None = None, budget: int | None = None
    ) -> Job:
        with self._lock:
            if (earlier := self.get(stored.id)) and not earlier.done.wait(1):
                raise UsageError("assistant.busy", run=stored.id)
            job = self._jobs[stored.id] = Job(stored.id)
        # With a journal object of its own, since one is not for two threads.
        _launch(job, lambda: drive(find_run(stored.id), answer=answer, question=question, token_budget=budget))
        return job


def _launch(job: Job, work: Callable[[], object]) -> None:
    def guarded() -> None:
        try:
            work()
        except WaitingError:
            pass
        except ArenaError as error:
            job.failure = None if error.key == "run.stopped" else error
        except Exception:
            logging.getLogger(__name__).exception("Run %s failed", job.run_id)
            job.failure = ArenaError("assistant.internal")
        finally:
            job.done.set()

    threading.Thread(target=guarded, daemon=True).start()
