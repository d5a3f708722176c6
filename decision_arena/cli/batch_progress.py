"""A batch's progress bars, on standard error."""

from collections.abc import Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn

from decision_arena.batch.submission import Onlooker, Setup
from decision_arena.batch.tasks import Kind
from decision_arena.cli.terminal import say
from decision_arena.wording import Lang, tr


class Bars(Onlooker):
    def __init__(self, progress: Progress, lang: Lang) -> None:
        self._progress, self._lang = progress, lang
        self._told: int | None = None

    def started(self, kind: Kind, count: int) -> None:
        self._progress.add_task(tr(self._lang, f"batch.stage_{kind}"), total=count)
        self._progress.start()

    def advanced(self) -> None:
        self._progress.advance(self._progress.task_ids[-1])

    def stalled(self, stranded: int) -> None:
        if stranded != self._told:
            self._told = stranded
            text = tr(self._lang, "batch.stranded" if stranded else "batch.no_workers", count=stranded)
            self._progress.console.print(text, markup=False, highlight=False, soft_wrap=True)


@contextmanager
def shown(setup: Setup, lang: Lang) -> Iterator[Bars]:
    if setup.is_offline():
        say(tr(lang, "batch.offline"), err=True)
    columns = TextColumn("{task.description}"), BarColumn(), MofNCompleteColumn(), TimeRemainingColumn(True, True)
    progress = Progress(*columns, console=Console(stderr=True), refresh_per_second=4, redirect_stdout=False)
    try:
        yield Bars(progress, lang)
    finally:
        if progress.tasks:
            progress.stop()
