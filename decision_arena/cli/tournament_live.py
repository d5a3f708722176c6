"""A tournament as it is watched: clocks that run second by second, the score, and a bubble for each remark."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import NamedTuple

from rich.console import Console, Group, RenderableType
from rich.live import Live
from rich.panel import Panel
from rich.text import Text

from decision_arena.cli.progress import lines_of
from decision_arena.cli.terminal import say, tamed
from decision_arena.core.events import Event
from decision_arena.core.run import Ledger, Watcher, is_paused
from decision_arena.domain.text import one_line
from decision_arena.domain.tournament import (
    ON_THE_FLOOR,
    Marks,
    Match,
    Phase,
    Rules,
    Utterance,
    clock_text,
    outcome_text,
)
from decision_arena.records.home import StoredRun
from decision_arena.reports.meeting import Minutes
from decision_arena.reports.tournament import Papers
from decision_arena.reports.tournament_record import Board
from decision_arena.wording import tr

_MOST_BUBBLES = 2
_BUBBLE_LINES = 3
_COLOURS = {"pro": "red", "con": "blue", None: "yellow"}


class Bubble(NamedTuple):
    said: Utterance
    share: float
    """Of the text, so far."""
    until: float


class Arena(Watcher):
    def __init__(self, stored: StoredRun, as_json: bool = False) -> None:
        history = stored.history()
        self._journal, self._ledger, self._err = stored.journal, Ledger(), as_json
        self._lang, self._rules = history.start.lang, Rules.model_validate(history.note("setup"))
        self._replayed, self._awaited = len(history.events), ""
        self._board, self._bubbles, self._conferred = Board(), list[Bubble](), 0
        self._console = Console(stderr=as_json)
        if not self._rules.is_even:
            say(tr(self._lang, "tournament.uneven"), err=True)

    @contextmanager
    def shown(self) -> Iterator["Arena"]:
        """Only a terminal has room for a board that stays in place. Elsewhere the lines alone keep the pace."""
        is_live = self._rules.wait and (sys.stderr if self._err else sys.stdout).isatty()
        live = Live(console=self._console, get_renderable=self.picture, transient=True, refresh_per_second=8)
        with live if is_live else nullcontext():
            yield self

    def awaiting(self, speaker: str) -> None:
        self._awaited = tr(self._lang, "tournament.awaiting", speaker=speaker)

    def recorded(self, event: Event) -> None:
        self._awaited = ""
        shown, lang = self._board.take(event), self._lang
        if event.seq < self._replayed:
            return
        match shown:
            case Phase():
                self._conferred = 0
                self._print("", f"== {self._board.line(lang)}")
            case Utterance():
                self._play(shown)
                self._tell(shown)
            case Marks() if not shown.scores:
                self._print("", tr(lang, "tournament.stage_skipped", stage=shown.stage.title(lang)))
            case Match():
                outcome = tr(lang, "tournament.in_match", number=shown.number, what=outcome_text(lang, shown))
                self._print("", f"== {outcome}")

    def picture(self) -> RenderableType:
        bubbles = [self._drawn(bubble) for bubble in self._bubbles if bubble.until > time.monotonic()]
        line = Text(self._board.line(self._lang), style="reverse", no_wrap=True, overflow="ellipsis")
        return Group(Text(self._awaited, style="dim"), *bubbles, line)

    def _play(self, said: Utterance) -> None:
        """An order from another terminal cuts the wait short, so that the run can act on it."""
        earlier = self._bubbles[1 - _MOST_BUBBLES :]
        for second in range(self._first_second(said), said.seconds) if self._takes_time(said) else ():
            if self._is_interrupted():
                break
            self._set_clock(said, said.seconds - second)
            self._bubbles = [*earlier, Bubble(said, (second + 1) / said.seconds, float("inf"))]
            time.sleep(1 / self._rules.pace)
        self._set_clock(said, 0)
        self._bubbles = [*earlier, Bubble(said, 1, time.monotonic() + self._rules.bubble_seconds)]

    def _takes_time(self, said: Utterance) -> bool:
        return self._rules.wait and said.kind in (*ON_THE_FLOOR, "discussion")

    def _first_second(self, said: Utterance) -> int:
        """The teams confer at the same time, so what passed for one has passed for the other."""
        if said.kind != "discussion":
            return 0
        ends = self._rules.preparation_seconds - (said.left or 0)
        passed, self._conferred = self._conferred - (ends - said.seconds), max(self._conferred, ends)
        return max(passed, 0)

    def _set_clock(self, said: Utterance, to_go: int) -> None:
        if said.side and said.left is not None:
            self._board.clocks[said.side] = said.left + to_go

    def _is_interrupted(self) -> bool:
        orders = self._ledger.caught_up(self._journal).orders
        return is_paused(orders) or "skip" in orders or "stop" in orders

    def _drawn(self, bubble: Bubble) -> Panel:
        said = bubble.said
        text = Text(one_line(said.text[: round(len(said.text) * bubble.share)]))
        lines = text.wrap(self._console, max(self._console.width - 4, 10))[-_BUBBLE_LINES:]
        title, style = Text(f"{said.speaker} · {said.stage}"), "dim" if said.audience else "none"
        return Panel(Group(*lines), title=title, title_align="left", border_style=_COLOURS[said.side], style=style)

    def _tell(self, said: Utterance) -> None:
        self._print(*lines_of(said, self._lang))
        if said.unspoken:
            self._print("  " + tr(self._lang, "tournament.cut_off", text=said.unspoken))
        if said.left is not None:
            times = {"used": clock_text(said.seconds), "left": clock_text(said.left)}
            self._print("  " + tr(self._lang, "tournament.charged", **times))

    def _print(self, *lines: str) -> None:
        """Through the console, which keeps the board below what is printed."""
        self._console.out("\n".join(map(tamed, lines)), highlight=False)


def tell_standing(stored: StoredRun, folder: Path) -> None:
    say("")
    for line in Papers(Minutes(stored.journal.events())).standing():
        say(line)
    say(tr(stored.lang(), "tournament.files_in", folder=folder))
