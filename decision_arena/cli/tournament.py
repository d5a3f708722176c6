"""`tournament`."""

from typing import Any

import click

from decision_arena.cli.notify import notify_option
from decision_arena.cli.terminal import PATH, follow, say, tell_passed_over
from decision_arena.errors import UsageError
from decision_arena.wording import tr

_ASKED = ("paths", "topic", "background", "rounds", "offline", "lang", "skip_unreadable", "config", "token_budget")
_SWITCHES = {"off": False, "on": True}


@click.command()
@click.argument("paths", metavar="[PATH]...", nargs=-1, type=PATH)
@click.option("-t", "--topic", required=True, help="The motion.")
@click.option("-b", "--background", help="What both teams should know.")
@click.option("-r", "--rounds", type=click.IntRange(1, 100), help="The number of matches.  [default: 3]")
@click.option(
    "--training-side", type=click.Choice(["pro", "con"], case_sensitive=False), help="The side that gets a pack."
)
@click.option(
    "--stop-early/--play-all",
    default=None,
    help="Stop once the training side's win rate is above the threshold.  [default: play all]",
)
@click.option("--threshold", type=click.FloatRange(0, 100), help="In percent. Implies --stop-early.  [default: 50]")
@click.option("--judges", type=click.IntRange(1, 3), help="How many score each stage.  [default: 1]")
@click.option("--preparation-minutes", type=click.FloatRange(0.5, 30), help="Each team's time.  [default: 3]")
@click.option("--preparation-turns", type=click.IntRange(1, 100), help="Each team's turns, at most.  [default: 8]")
@click.option(
    "--stage",
    "stages",
    multiple=True,
    metavar="NAME=MINUTES|off",
    help="Retime or switch off a stage, such as free-debate=2 or con-closing=off. Repeat it for more.",
)
@click.option("--pace", type=click.FloatRange(1, 60), help="How many times faster than speech to show.  [default: 2]")
@click.option("--bubble-seconds", type=click.FloatRange(1, 120), help="How long a bubble stays.  [default: 10]")
@click.option("--wait/--no-wait", default=None, help="Show it second by second, or at once.  [default: wait]")
@click.option("--offline", "--mock", is_flag=True, help="Use rules only, even if a model is configured.")
@click.option("--lang", type=click.Choice(["zh", "en"], case_sensitive=False), help="[default: the topic's]")
@click.option("--skip-unreadable", is_flag=True, help="Go on past a file that cannot be read, and exit with 6.")
@click.option("--config", type=PATH, metavar="FOLDER", help="A folder with your tournament.json or settings.")
@click.option("--token-budget", type=click.IntRange(1), help="Stop, resumably, once this many tokens are spent.")
@click.option("-o", "--output", type=PATH, metavar="FOLDER", help="Where the files go.  [default: the run's folder]")
@notify_option
@click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
def tournament(as_json: bool, stages: tuple[str, ...], **given: Any) -> None:
    """Play four-against-four debate matches, judged and coached."""
    from decision_arena.api.driver import begin
    from decision_arena.api.plan import Ask
    from decision_arena.api.tournament import plan_tournament

    ask = Ask(**{name: given.pop(name) for name in (*_ASKED, "output")})
    if given["threshold"] is not None and given["stop_early"] is None:
        given["stop_early"] = True
    plan = plan_tournament(ask, stages=dict(map(_change, stages)), **given)
    tell_passed_over(plan.passed_over, plan.lang)
    for unread in plan.intake.brief.unread:
        say(tr(plan.lang, "read.skipped", file=unread.file, reason=unread.reason), err=True)
    follow(begin(plan), as_json)


def _change(text: str) -> tuple[str, bool | float]:
    name, _, value = text.replace("＝", "=").casefold().partition("=")
    try:
        return name, _SWITCHES[value.strip()] if value.strip() in _SWITCHES else float(value)
    except ValueError:
        raise UsageError("tournament.bad_stage", text=text) from None
