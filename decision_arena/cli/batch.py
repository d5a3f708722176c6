"""`batch run`, `worker`, `status` and `recover`."""

import os
import signal
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from decision_arena.cli.terminal import PATH, print_halt, print_json, say
from decision_arena.errors import ExitCode, UsageError, speaking
from decision_arena.wording import Lang, language_of, tr

if TYPE_CHECKING:
    from decision_arena.batch.database import Database

MOST_LISTED = 20

LANG = click.option("--lang", type=click.Choice(["zh", "en"], case_sensitive=False), help="Language of the output.")
JSON = click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
_DATABASE = click.option(
    "--database", metavar="URL", envvar="DECISION_ARENA_DATABASE", show_envvar=True, help="A cluster's Postgres URL."
)
_CONFIG = click.option("--config", type=PATH, metavar="FOLDER", help="A folder with your settings, roles or providers.")
_CALLS = click.option(
    "--calls", type=click.IntRange(1, 200), help="Concurrent model calls, at most.  [default: max_concurrent_calls]"
)
_OFFLINE = click.option("--offline", "--mock", is_flag=True, help="Use rules only, even if a model is configured.")


def submitting(command: Callable[..., None]) -> Callable[..., None]:
    """The options that `batch run` and `screen` share."""
    return _OFFLINE(_CALLS(_DATABASE(_CONFIG(LANG(JSON(command))))))


def require_extra() -> None:
    if find_spec("dbos") is None:
        raise UsageError("batch.needs_extra")


@contextmanager
def interruptible(lang: Lang, message: str, code: ExitCode) -> Iterator[None]:
    """Leaves without waiting for the runs in hand. All that they were paid for is in their journals."""
    before, interval = signal.signal(signal.SIGTERM, signal.default_int_handler), sys.getswitchinterval()
    # A thread back from the database or the network waits this long for each busy one, and holds a lock meanwhile.
    sys.setswitchinterval(0.0005)
    try:
        yield
    except KeyboardInterrupt:
        say(tr(lang, message), err=True)
        print_halt(code, tr(lang, message))
        sys.stderr.flush()
        os._exit(code)
    finally:
        signal.signal(signal.SIGTERM, before)
        sys.setswitchinterval(interval)


def tell_failures(failures: dict[str, str], lang: Lang) -> None:
    for label, reason in list(failures.items())[:MOST_LISTED]:
        say(tr(lang, "batch.failure", id=label, reason=reason), err=True)
    if len(failures) > MOST_LISTED:
        say(tr(lang, "batch.more_failures", count=len(failures) - MOST_LISTED), err=True)


@click.group()
def batch() -> None:
    """Run many decisions, on one machine or on several."""


@batch.command()
@click.argument("listing", metavar="JOBS.jsonl", type=PATH)
@click.option("-o", "--output", type=PATH, metavar="FOLDER", help="[default: batches/NAME in the home]")
@submitting
def run(listing: Path, output: Path | None, lang: Lang | None, as_json: bool, **given: Any) -> None:
    """Run each line as a decision. Run it again to do only what is unfinished.

    A line is {"id": "…", "topic": "…", "type": "…", "paths": ["…"]}.
    """
    require_extra()
    from decision_arena.batch.decisions import run_jobs
    from decision_arena.batch.jobs import read_jobs
    from decision_arena.batch.submission import Setup
    from decision_arena.cli.batch_progress import shown
    from decision_arena.records.home import home

    jobs = read_jobs(listing)
    lang = lang or language_of(" ".join(job.topic or " ".join(job.paths) for job in jobs[:200]))
    setup = Setup(output or home() / "batches" / listing.stem, **given)
    with speaking(lang), interruptible(lang, "batch.interrupted", ExitCode.MODEL), shown(setup, lang) as bar:
        outcomes = run_jobs(jobs, listing, setup, lang, bar)
    tell_failures({label: each.reason for label, each in outcomes.items() if each.status == "failed"}, lang)
    counts, summary = Counter(each.status for each in outcomes.values()), setup.folder / "summary.xlsx"
    if as_json:
        print_json({"summary": summary, "jobs": [{"id": label, **asdict(each)} for label, each in outcomes.items()]})
    else:
        say(tr(lang, "batch.ended", **{state: counts[state] for state in ("complete", "degraded", "failed")}))
        click.echo(tr(lang, "batch.summary", path=summary))
    if counts["complete"] < len(outcomes):
        raise click.exceptions.Exit(ExitCode.DEGRADED)


@batch.command()
@_DATABASE
@_CALLS
@_CONFIG
@LANG
def worker(database: str | None, calls: int | None, config: Path | None, lang: Lang | None) -> None:
    """Take jobs from a Postgres database, until stopped."""
    require_extra()
    from decision_arena.batch.database import Database
    from decision_arena.batch.queue import Queue, Worker

    if not database:
        raise UsageError("batch.needs_database")
    lang, own = lang or _language(), Worker(config, calls)
    with interruptible(lang, "batch.worker_stopped", ExitCode.OK), Database(database).opened() as opened:
        queue, cap = Queue(opened), own.settings.max_concurrent_calls
        queue.recover()
        say(tr(lang, "batch.worker_offline" if own.offline else "batch.worker", name=own.name, calls=cap), err=True)
        try:
            own.serve(opened)
        except KeyboardInterrupt:
            queue.recover()
            raise


@batch.command()
@_DATABASE
@LANG
@JSON
def status(database: str | None, lang: Lang | None, as_json: bool) -> None:
    """Show each batch's jobs, and the workers."""
    require_extra()
    from decision_arena.batch.status import batches_in, workers_in

    lang = lang or _language()
    batches: list[dict[str, Any]] = []
    workers: list[dict[str, Any]] = []
    for each in _databases(database):
        with each.opened():
            batches += map(asdict, batches_in(each))
            workers += map(asdict, workers_in(each))
    if as_json:
        print_json({"batches": batches, "workers": workers})
        return
    lines = [tr(lang, "batch.standing", **each) for each in batches] or [tr(lang, "batch.none")]
    lines += [tr(lang, "batch.alive" if each["alive"] else "batch.dead", **each) for each in workers]
    for line in lines:
        say(line)


@batch.command()
@_DATABASE
@LANG
def recover(database: str | None, lang: Lang | None) -> None:
    """Hand the runs of dead workers to live ones."""
    require_extra()
    from decision_arena.batch.queue import Queue

    count = 0
    for each in _databases(database):
        with each.opened():
            count += Queue(each).recover()
    say(tr(lang or _language(), "batch.recovered" if database or not count else "batch.recovered_here", count=count))


def _databases(url: str | None) -> list["Database"]:
    from decision_arena.batch.database import Database
    from decision_arena.batch.submission import local_databases

    return [Database(url)] if url else list(map(Database, local_databases()))


def _language() -> Lang:
    from decision_arena import cli

    return cli._language([])
