"""The commands that steer a stored run, from the same terminal or another."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from decision_arena.cli.notify import notify_option, notifying
from decision_arena.cli.terminal import PATH, conclude, follow, print_json, say, say_all
from decision_arena.errors import WaitingError, speaking
from decision_arena.wording import tr

if TYPE_CHECKING:
    from decision_arena.core.events import Order

_run = click.argument("reference", metavar="RUN")


@click.command()
@_run
@click.option("--config", type=PATH, metavar="FOLDER", help="Settings to go on with.  [default: the run's folder]")
@click.option("--token-budget", type=click.IntRange(1), help="A new budget for the whole run.")
@notify_option
@click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
def resume(reference: str, config: Path | None, token_budget: int | None, as_json: bool) -> None:
    """Continue a run that failed, was killed or was paused. No recorded call is repeated."""
    from decision_arena.api.driver import withdraw_pause
    from decision_arena.records.home import find_run

    stored = find_run(reference)
    if not (as_json or config or token_budget) and withdraw_pause(stored):
        say(tr(stored.lang(), "run.pause_withdrawn", run=stored.id))
    else:
        follow(stored, as_json, config=config, token_budget=token_budget)


@click.command()
@_run
@click.argument("words", metavar="ANSWER", nargs=-1, required=True)
@click.option("--as", "by", metavar="NAME", help="Who answers, where several people may.")
@click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
def answer(reference: str, words: tuple[str, ...], by: str | None, as_json: bool) -> None:
    """Answer the question that a run waits on, and go on with it."""
    from decision_arena.core.events import Answer
    from decision_arena.records.home import find_run

    follow(find_run(reference), as_json, answer=Answer(text=" ".join(words), via="command", by=by))


@click.command()
@_run
@click.option("--json", "as_json", is_flag=True, help="Print them as JSON.")
def records(reference: str, as_json: bool) -> None:
    """Show what has been said in a run so far."""
    from decision_arena.api.status import remarks_in
    from decision_arena.cli.progress import tell
    from decision_arena.records.home import find_run

    stored = find_run(reference)
    remarks, lang = remarks_in(stored), stored.lang()
    if as_json:
        print_json([remark.model_dump(mode="json") for remark in remarks])
    elif not remarks:
        say(tr(lang, "meeting.nothing_said"))
    for remark in [] if as_json else remarks:
        tell(remark, lang)


@click.command()
@_run
def pause(reference: str) -> None:
    """Halt a run after its current stage, until it is resumed."""
    from decision_arena.api.council import pausing_answer
    from decision_arena.records.home import find_run

    stored = find_run(reference)
    if (given := pausing_answer(stored)) is None:
        _order(reference, "pause")
        return
    try:
        follow(stored, answer=given)
    except WaitingError as paused:
        say_all(f"{paused}\n{tr(stored.lang(), 'terminal.resume', run=stored.id)}")


@click.command()
@_run
def skip(reference: str) -> None:
    """Hold no more advisor rounds, and go on to the ruling. In a tournament, skip the stage under way."""
    _order(reference, "skip")


@click.command()
@_run
def stop(reference: str) -> None:
    """End a run for good after its current stage, with no ruling. A tournament keeps its finished matches."""
    _order(reference, "stop")


@click.command()
@_run
@click.option("--json", "as_json", is_flag=True, help="Print the state as JSON.")
def status(reference: str, as_json: bool) -> None:
    """Show where a run stands."""
    from decision_arena.api.status import status_of
    from decision_arena.records.home import find_run

    stored = find_run(reference)
    found, lang = status_of(stored), stored.lang()
    if as_json:
        print_json(found._asdict())
        return
    say(tr(lang, "terminal.status", **found._asdict() | {"state": tr(lang, f"terminal.state_{found.state}")}))
    if found.board and found.state in ("running", "paused", "interrupted"):
        say(found.board)
    if found.question:
        say_all(found.question)
        say(tr(lang, "run.question", run=stored.id))
    if found.state in ("paused", "interrupted"):
        say(tr(lang, "terminal.resume", run=stored.id))


def _order(reference: str, order: "Order") -> None:
    from decision_arena.api.driver import finish_stopped, give_order
    from decision_arena.records.home import find_run

    stored = find_run(reference)
    with speaking(stored.lang()):
        give_order(stored, order)
    if order == "stop" and (result := finish_stopped(stored)):
        with notifying(stored):
            conclude(stored, result)
        return
    area = "tournament" if stored.history().start.format == "tournament" else "terminal"
    say(tr(stored.lang(), f"{area}.ordered_{order}", run=stored.id))


COMMANDS = (resume, answer, records, pause, skip, stop, status)
