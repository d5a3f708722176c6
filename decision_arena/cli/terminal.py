"""What a person sees while a run goes on, and when it ends."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

import click

from decision_arena.domain.text import one_line
from decision_arena.errors import ExitCode, ModelError
from decision_arena.wording import tr

if TYPE_CHECKING:
    from decision_arena.api.driver import Result
    from decision_arena.records.home import StoredRun

PATH = click.Path(path_type=Path, readable=False)
_MOST_LINES = 4


def say(line: str, err: bool = False) -> None:
    """On one line and without escapes, so that no document's or model's text can drive the terminal."""
    indent = line[: len(line) - len(line.lstrip(" "))]
    click.echo(indent + one_line(line), err=err)


def print_json(value: object) -> None:
    click.echo(json.dumps(value, ensure_ascii=False, default=str).encode("utf-8", "replace"))


def follow(stored: "StoredRun", as_json: bool, *, config: Path | None = None, token_budget: int | None = None) -> None:
    from decision_arena.api.driver import drive
    from decision_arena.cli.progress import Progress

    start = stored.history().start
    say(tr(start.lang, f"terminal.started_{start.engine}", run=stored.id), err=True)
    try:
        result = drive(stored, Progress(stored), config=config, token_budget=token_budget)
    except KeyboardInterrupt:
        error = ModelError("run.interrupted")
        error.run_id, error.lang = stored.id, start.lang
        raise error from None
    if as_json:
        print_json(asdict(result))
    else:
        _conclude(stored, result)
    if result.status == "degraded":
        say(tr(start.lang, "terminal.degraded"), err=True)
        raise click.exceptions.Exit(ExitCode.DEGRADED)


def _conclude(stored: "StoredRun", result: "Result") -> None:
    from decision_arena.reports.record import read_record

    record = read_record(stored.journal.events())
    lang, outcome = record.start.lang, record.outcome
    verdict = tr(lang, f"terminal.{result.verdict}", option=result.choice)
    click.secho(one_line(tr(lang, f"terminal.verdict_{result.engine}", verdict=verdict)), bold=True)
    for reason in outcome.ruling.reasons[:_MOST_LINES]:
        say(f"  - {reason.text}")
    if warnings := len(outcome.case.notices) + len(outcome.evaluation.notices):
        say(tr(lang, "terminal.warnings", count=warnings))
    for name in ("report", "process", "audit"):
        click.echo(tr(lang, f"terminal.file_{name}", path=getattr(result, name)))
