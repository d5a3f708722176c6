"""What stands at the top of each of a run's pages: its question, its state, its controls and its tabs."""

from typing import Any

from starlette.requests import Request
from starlette.responses import Response

from decision_arena.api.hold import is_held
from decision_arena.core.run import is_paused, pending_orders
from decision_arena.records.home import StoredRun
from decision_arena.records.summary import summarise
from decision_arena.web.pages import bench, page, run_of


class Frame:
    def __init__(self, request: Request) -> None:
        self._request, runner = request, bench(request).runner
        self.run: StoredRun = run_of(request)
        # Taken first, so that whatever happens while the page is drawn is sent as a change.
        self._stamp = runner.stamp(self.run)
        self.lang, self.state = self.run.lang(), runner.state(self.run)
        self.history, self.failure = self.run.history(), runner.failure(self.run)
        self.summary = summarise(self.run.id, self.history)
        self.format, self.home = self.summary.format, f"/runs/{self.run.id}"
        self.is_held = self.state == "waiting" and is_held(self.history)

    @property
    def is_over(self) -> bool:
        return self.state in ("complete", "degraded", "stopped")

    @property
    def has_report(self) -> bool:
        """A tournament that was stopped still has one."""
        end = self.history.end
        return self.is_over and end is not None and (end.status != "stopped" or self.format == "tournament")

    @property
    def pending(self) -> str | None:
        """An order that was given and not yet acted on."""
        orders = [] if self.is_over else pending_orders(self.history.events)
        if self.state == "running" and ("stop" in orders or is_paused(orders)):
            return "stop" if "stop" in orders else "pause"
        return "skip" if "skip" in orders else None

    def page(self, template: str, tab: str, **values: Any) -> Response:
        events = None if self.is_over else f"{self.home}/events?since={self._stamp}"
        values.setdefault("here", f"{self.home}/{tab}")
        return page(self._request, template, frame=self, tab=tab, events=events, **values)
