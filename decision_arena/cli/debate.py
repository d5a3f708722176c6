"""`debate`, also `辩论`. The commands' logic is in `api/debate.py`."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from decision_arena.cli.notify import check_accounts, notify_option
from decision_arena.cli.terminal import PATH, attending, print_json, say, say_all
from decision_arena.errors import ExitCode, ModelError, UsageError
from decision_arena.wording import Lang, tr

if TYPE_CHECKING:
    from decision_arena.api.debate import Debate
    from decision_arena.api.debate_posts import Post, Shown
    from decision_arena.api.debate_state import Standing

_json = click.option("--json", "as_json", is_flag=True, help="Print where the debate stands, as JSON.")
_GO_ON = click.Choice(["next", "继续"], case_sensitive=False)
_WORDS = {"ignore_unknown_options": True}
"""So that `-1` reaches the check that can say what is wrong with it."""


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """`debate 2-1` and `辩论 投票 3-0` are ballots."""
        first = args[0] if args else ""
        if first == "投票" or first.casefold() in self.commands:
            args = ["vote" if first == "投票" else first.casefold(), *args[1:]]
        elif first.startswith("投票") or first[:1].isdigit():
            args = ["vote", *args]
        return super().parse_args(ctx, args)


@click.group(cls=Commands)
def debate() -> None:
    """Hold a debate for and against a motion, then a sealed vote. Also: 辩论.

    \b
    decision-arena debate init "We should move to a four-day week"
    decision-arena debate add pros "An economist"
    decision-arena debate add cons "A plant manager"
    decision-arena debate add host "A radio presenter"
    decision-arena debate start
    decision-arena debate vote 2-1
    """


@debate.command()
@click.argument("topic")
@click.argument("paths", metavar="[PATH]...", nargs=-1, type=PATH)
@click.option("-b", "--background", help="What the speakers should know.")
@click.option("-c", "--constraint", "constraints", multiple=True, help="A condition to hold to. Repeat it for more.")
@click.option("--lang", type=click.Choice(["zh", "en"], case_sensitive=False), help="[default: the topic's]")
def init(topic: str, paths: tuple[Path, ...], **given: Any) -> None:
    """Set up a new debate from the saved defaults, with any documents."""
    _room().init(topic, paths, **given)


@debate.command()
@click.argument("role")
@click.argument("name", nargs=-1, required=True)
@click.option("--model", help="The model that plays it. A voter without one is a person.")
def add(role: str, name: tuple[str, ...], model: str | None) -> None:
    """Give a role to a name: pros, cons, host, judge or voter."""
    _room().add(role, " ".join(name), model)


@debate.command()
@click.argument("name", nargs=-1, required=True)
def remove(name: tuple[str, ...]) -> None:
    """Take a name out of the set-up."""
    _room().remove(" ".join(name))


@debate.command("set", context_settings=_WORDS)
@click.argument("key")
@click.argument("value", nargs=-1, required=True)
def set_(key: str, value: tuple[str, ...]) -> None:
    """Set rounds, autonext, prompt, ROLE.model, ROLE.thinking, ROLE.timeout or ROLE.accountId."""
    _room().set(key, " ".join(value))


@debate.command()
@click.option("--clear", is_flag=True, help="Forget the saved defaults instead.")
def conf(clear: bool) -> None:
    """Save the roles and settings as the default for the next init."""
    _room().conf(clear=clear)


@debate.command()
@click.option("--offline", "--mock", is_flag=True, help="Use rules only, even if a model is configured.")
@click.option("--skip-unreadable", is_flag=True, help="Go on past a file that cannot be read, and end with 6.")
@click.option("--config", type=PATH, metavar="FOLDER", help="A folder with your settings or providers.")
@click.option("--token-budget", type=click.IntRange(1), help="Stop, resumably, once this many tokens are spent.")
@click.option("-o", "--output", type=PATH, metavar="PREFIX", help="Write PREFIX.md, PREFIX.process.md and PREFIX.json.")
@notify_option
@_json
def start(as_json: bool, **given: Any) -> None:
    """Hold the debate, or go on with one that was interrupted."""
    from decision_arena.api.plan import Ask

    check_accounts(_room(quiet=True).status().standing.accounts.values())
    room = _room(as_json)
    _play(room, lambda: room.start(Ask(**given)), as_json, asks=True)


@debate.command("next")
@notify_option
@_json
def next_(as_json: bool) -> None:
    """Hold the next round, when autonext is false."""
    room = _room(as_json)
    _play(room, room.next, as_json, asks=True)


@debate.command(context_settings=_WORDS)
@click.argument("ballot", nargs=-1, required=True)
@click.option("--as", "by", metavar="NAME", help="An added voter.  [default: you, the sponsor]")
@_json
def vote(ballot: tuple[str, ...], by: str | None, as_json: bool) -> None:
    """Cast three votes, for and against, such as 2-1."""
    room = _room(as_json)
    _play(room, lambda: room.vote(" ".join(ballot), by), as_json, asks=False)


@debate.command()
@_json
def status(as_json: bool) -> None:
    """Show the set-up, the progress and who has voted."""
    if as_json:
        print_json(_room(quiet=True).status().standing.model_dump(mode="json"))
    else:
        _tell_files(_room().status().standing)


@debate.command()
def stop() -> None:
    """End the debate with no result, and keep its set-up."""
    _room().stop()


@debate.command()
def reset() -> None:
    """Stop the debate and forget its set-up. Archives and defaults stay."""
    _room().reset()


def _room(as_json: bool = False, quiet: bool = False) -> "Debate":
    from decision_arena.api.debate import Debate
    from decision_arena.records.home import home

    after_remark = False

    def show(post: "Post") -> None:
        nonlocal after_remark
        say_all(f"\n{post.text}" if post.seat or after_remark else post.text, err=as_json)
        after_remark = post.seat is not None

    return Debate(home() / "debate", None if quiet else show, around=attending)


def _play(room: "Debate", command: Callable[[], "Shown"], as_json: bool, *, asks: bool) -> None:
    try:
        standing = command().standing
        if asks and not as_json and sys.stdin.isatty() and sys.stdout.isatty():
            standing = _converse(room, standing)
    except KeyboardInterrupt:
        raise ModelError("debate.interrupted") from None
    ended = ExitCode.DEGRADED if standing.degraded else ExitCode.OK
    code = {"complete": ended, "stopped": ExitCode.USAGE}.get(standing.state, ExitCode.WAITING)
    if as_json:
        from decision_arena.api.debate_posts import hint_for

        halt = {"exit_code": code, "message": hint_for(standing, standing.lang or "en")}
        print_json(standing.model_dump(mode="json") | (halt if code == ExitCode.WAITING else {}))
    else:
        _tell_files(standing)
    raise click.exceptions.Exit(code)


def _converse(room: "Debate", standing: "Standing") -> "Standing":
    """Puts each question to the person at the terminal, who may leave with Ctrl-C and answer by command later."""
    lang: Lang = standing.lang or "en"
    while standing.state in ("next", "voting"):
        try:
            if standing.state == "next":
                click.prompt(tr(lang, "debate.prompt_next"), "next", type=_GO_ON, show_choices=False)
                standing = room.next("terminal").standing
            else:
                name, secret = standing.awaited[0], len(standing.awaited) > 1
                asked = tr(lang, "debate.prompt_secret" if secret else "debate.prompt_ballot", name=name)
                standing = room.vote(click.prompt(asked, hide_input=secret), name, "terminal").standing
        except click.Abort:
            say("")
            break
        except UsageError as error:
            say_all(str(error), err=True)
            standing = _room(quiet=True).status().standing
    return standing


def _tell_files(standing: "Standing") -> None:
    for name in ("report", "process", "audit") if standing.report else ():
        key = "debate.file_report" if name == "report" else f"terminal.file_{name}"
        click.echo(tr(standing.lang or "en", key, path=getattr(standing, name)))


COMMANDS = (debate, Commands("辩论", debate.commands, help=debate.help, hidden=True))
