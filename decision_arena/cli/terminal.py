"""What a person sees while a run goes on, and when it ends."""

import json
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from decision_arena.cli.notify import notifying
from decision_arena.domain.text import one_line
from decision_arena.errors import ExitCode, ModelError, QuestionError, UsageError, speaking
from decision_arena.wording import Lang, tr

if TYPE_CHECKING:
    from decision_arena.api.driver import Result
    from decision_arena.records.home import StoredRun

PATH = click.Path(path_type=Path, readable=False)
_MOST_LINES = 4


def say(line: str, err: bool = False) -> None:
    click.echo(tamed(line), err=err)


def tamed(line: str) -> str:
    """On one line and without escapes, so that no document's or model's text can drive the terminal."""
    indent = line[: len(line) - len(line.lstrip(" "))]
    return indent + one_line(line)


def print_json(value: object) -> None:
    click.echo(json.dumps(value, ensure_ascii=False, default=str).encode("utf-8", "replace"))


def say_all(text: str, err: bool = False) -> None:
    for line in text.split("\n"):
        say(line, err)


def tell_passed_over(names: Sequence[str], lang: Lang) -> None:
    from decision_arena.documents.reading import passed_over_note

    for line in passed_over_note(names, lang):
        say(line, err=True)


@contextmanager
def attending(stored: "StoredRun") -> Iterator[None]:
    """While a command moves a run on: posts to its chats, and notes the run for `print_halt`."""
    click.get_current_context().meta["run"] = stored
    with notifying(stored):
        yield


def print_halt(exit_code: int, message: str) -> None:
    """With `--json`, a script gets an object also when the run has failed or waits."""
    from decision_arena.api.status import status_of

    meta = click.get_current_context().meta
    if "--json" in meta.get("arguments", ()):
        stored: StoredRun | None = meta.get("run")
        question = status_of(stored).question if stored and exit_code == ExitCode.WAITING else None
        print_json({"run_id": stored and stored.id, "exit_code": exit_code, "message": message, "question": question})


def follow(stored: "StoredRun", as_json: bool = False, **steering: Any) -> None:
    """Drives a run as far as it goes, and tells the result. `steering` is passed to `drive`."""
    with attending(stored):
        _follow(stored, as_json, steering)


def _follow(stored: "StoredRun", as_json: bool, steering: dict[str, Any]) -> None:
    start = stored.history().start
    if "answer" not in steering:
        say(tr(start.lang, f"terminal.started_{start.engine}", run=stored.id), err=True)
    try:
        with speaking(start.lang):
            result = _with_answers(stored, as_json, steering)
    except KeyboardInterrupt:
        error = ModelError("run.interrupted")
        error.run_id, error.lang = stored.id, start.lang
        raise error from None
    if as_json:
        print_json(asdict(result))
    else:
        conclude(stored, result)
    if result.status == "degraded":
        say(tr(start.lang, "terminal.degraded"), err=True)
        raise click.exceptions.Exit(ExitCode.DEGRADED)


def _with_answers(stored: "StoredRun", as_json: bool, steering: dict[str, Any]) -> "Result":
    """A question is put between two drives, so that another terminal may answer it or stop the run meanwhile."""
    from decision_arena.api.driver import drive
    from decision_arena.cli.progress import Progress
    from decision_arena.core.events import Answer

    if stored.history().start.format == "tournament":
        from decision_arena.cli.tournament_live import Arena

        with Arena(stored, as_json).shown() as arena:
            return drive(stored, arena, **steering)
    progress, typed_for = Progress(stored, as_json), None
    while True:
        try:
            return drive(stored, progress, **steering)
        except (QuestionError, UsageError) as error:
            waiting = stored.history().open_question
            if waiting and waiting[0] == typed_for and isinstance(error, UsageError):
                say_all(str(error), err=True)
            elif waiting and isinstance(error, QuestionError):
                say_all(waiting[1].text, err=as_json)
            else:
                raise
            if as_json or not (sys.stdin.isatty() and sys.stdout.isatty()):
                raise
            try:
                typed = click.prompt(tr(stored.lang(), "terminal.your_answer"), hide_input=waiting[1].secret)
            except click.Abort:
                raise QuestionError("run.question", run=stored.id) from None
            steering, typed_for = {"answer": Answer(text=typed, via="terminal"), "question": waiting[0]}, waiting[0]


def conclude(stored: "StoredRun", result: "Result") -> None:
    if result.verdict:
        _tell_ruling(stored, result)
    if stored.history().start.format == "tournament":
        from decision_arena.cli.tournament_live import tell_standing

        tell_standing(stored, result.report.parent)
    for name in ("report", "process", "audit"):
        click.echo(tr(stored.lang(), f"terminal.file_{name}", path=getattr(result, name)))


def _tell_ruling(stored: "StoredRun", result: "Result") -> None:
    from decision_arena.reports.record import read_record

    record = read_record(stored.journal.events())
    lang, outcome = record.start.lang, record.outcome
    verdict = tr(lang, f"terminal.{result.verdict}", option=result.choice)
    click.secho(one_line(tr(lang, f"terminal.verdict_{result.engine}", verdict=verdict)), bold=True)
    for reason in outcome.ruling.reasons[:_MOST_LINES]:
        say(f"  - {reason.text}")
    if more := len(outcome.ruling.reasons[_MOST_LINES:]):
        say(tr(lang, "terminal.more_reasons", count=more))
    if corrections := sum(notice.kind == "correction" for notice in outcome.case.notices):
        say(tr(lang, "terminal.corrections", count=corrections))
    if warnings := len(outcome.case.notices) + len(outcome.evaluation.notices):
        say(tr(lang, "terminal.warnings", count=warnings))
