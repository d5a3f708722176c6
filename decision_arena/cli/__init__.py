"""The command line. Commands import what they need when they run, so that `--help` stays quick."""

import io
import os
import re
import sys

import click

from decision_arena import __version__
from decision_arena.cli import control, debate, records
from decision_arena.cli.analyze import analyze
from decision_arena.cli.batch import batch
from decision_arena.cli.council import council
from decision_arena.cli.decide import decide, demo
from decision_arena.cli.doctor import doctor
from decision_arena.cli.feishu import feishu
from decision_arena.cli.forum import forum
from decision_arena.cli.mcp import mcp
from decision_arena.cli.read import read
from decision_arena.cli.screen import screen
from decision_arena.cli.serve import serve
from decision_arena.cli.terminal import print_halt
from decision_arena.cli.tournament import tournament
from decision_arena.domain.text import printable
from decision_arena.errors import ArenaError, ExitCode
from decision_arena.garbage import collect_seldom
from decision_arena.wording import Lang, system_language, tr


class Arena(click.Group):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Options or files given with no subcommand mean `decide`."""
        first = args[0] if args else "--help"
        is_file = first not in self.commands and os.path.exists(first)  # noqa: PTH110 (`Path` raises on a long name)
        implied = is_file or (first.startswith("-") and first not in ("-h", "--help", "--version"))
        ctx.meta["arguments"] = list(args)
        return super().parse_args(ctx, ["decide", *args] if implied else args)

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except ArenaError as error:
            lang = error.lang or ctx.meta.get("lang") or _language(ctx.meta["arguments"])
            message = printable(error.words.to(lang))
            click.echo(message, err=True)
            if error.exit_code in (ExitCode.MODEL, ExitCode.WAITING):
                print_halt(error.exit_code, message)
            if error.run_id:
                click.echo(tr(lang, "terminal.resume", run=error.run_id), err=True)
            raise click.exceptions.Exit(error.exit_code) from None


def _language(arguments: list[str]) -> Lang:
    """For a failure that came before any topic was known."""
    line = " ".join(arguments)
    if asked := re.search(r"--lang[ =](zh|en)\b", line.lower()):
        return "zh" if asked[1] == "zh" else "en"
    return "zh" if re.search("[\u4e00-\u9fff]", line) else system_language()


@click.group(cls=Arena, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(__version__, prog_name="decision-arena")
def arena() -> None:
    """From tenders, CVs and proposals to a ruling that can be checked: models argue, code checks.

    \b
    decision-arena demo
    decision-arena decide FOLDER -t "Which bid should we accept?" -y procurement
    decision-arena --list-types
    """


COMMANDS = [
    demo,
    decide,
    forum,
    analyze,
    read,
    doctor,
    council,
    *debate.COMMANDS,
    tournament,
    screen,
    batch,
    serve,
    mcp,
    feishu,
    *control.COMMANDS,
    *records.COMMANDS,
]
for command in COMMANDS:
    arena.add_command(command)


def main() -> None:
    collect_seldom()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A pipe on Windows may be in a code page without Chinese.
            stream.reconfigure(errors="replace")
    arena(prog_name="decision-arena")
