"""`council`."""

from typing import Any

import click

from decision_arena.cli.notify import notify_option
from decision_arena.cli.terminal import PATH, follow

_LANG = click.Choice(["zh", "en"], case_sensitive=False)


@click.command()
@click.argument("paths", metavar="[PATH]...", nargs=-1, type=PATH)
@click.option("-t", "--topic", help="The decision to light up.")
@click.option("-b", "--background", help="What the council should know.")
@click.option("-c", "--constraint", "constraints", multiple=True, help="A condition to hold to. Repeat it for more.")
@click.option("-r", "--rounds", type=click.IntRange(1, 50), default=3, show_default=True, help="Rounds to plan for.")
@click.option("--members", type=click.IntRange(3, 8), default=6, show_default=True, help="Members, at most.")
@click.option("--yes", is_flag=True, help="Take every default without asking, and record that.")
@click.option("--from", "earlier", metavar="RUN", help="Start from the summary of a paused or finished council.")
@click.option("--offline", "--mock", is_flag=True, help="Use rules only, even if a model is configured.")
@click.option("--lang", type=_LANG, help="Language of prompts and reports.  [default: the topic's]")
@click.option("--skip-unreadable", is_flag=True, help="Go on past a file that cannot be read, and exit with 6.")
@click.option("--config", type=PATH, metavar="FOLDER", help="A folder with your settings or providers.")
@click.option("--token-budget", type=click.IntRange(1), help="Stop, resumably, once this many tokens are spent.")
@click.option("-o", "--output", type=PATH, metavar="PREFIX", help="Write PREFIX.md, PREFIX.process.md and PREFIX.json.")
@notify_option
@click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
def council(rounds: int, members: int, yes: bool, earlier: str | None, as_json: bool, **given: Any) -> None:
    """Have members with different values argue, as you steer. It gives no verdict: you decide."""
    from decision_arena.api.council import plan_council
    from decision_arena.api.driver import begin
    from decision_arena.api.plan import Ask
    from decision_arena.cli.decide import introduce
    from decision_arena.domain.council import Setup

    plan = plan_council(Ask(**given), Setup(rounds=rounds, cap=members, yes=yes, continues=earlier))
    introduce(plan)
    follow(begin(plan), as_json)
