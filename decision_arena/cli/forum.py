"""`forum`."""

import re
from typing import TYPE_CHECKING, Any

import click

from decision_arena.cli.decide import introduce
from decision_arena.cli.notify import notify_option
from decision_arena.cli.terminal import PATH, follow, print_json, say
from decision_arena.errors import UsageError
from decision_arena.wording import Lang, tr

if TYPE_CHECKING:
    from pathlib import Path

    from decision_arena.api.plan import Plan

_OF_ANY_RUN = ("paths", "topic", "background", "offline", "lang", "skip_unreadable", "config", "token_budget", "output")


def _one_of(*choices: str) -> click.Choice[str]:
    return click.Choice(choices, case_sensitive=False)


@click.command()
@click.argument("paths", metavar="[PATH]...", nargs=-1, type=PATH)
@click.option("-t", "--topic", help="What to discuss.")
@click.option("-b", "--background", help="What the speakers should know.")
@click.option("--persona", "personas", multiple=True, metavar="FILE", help="A file, folder or name. Repeat it.")
@click.option(
    "--mode", type=_one_of("exploratory", "adversarial", "decision"), default="exploratory", show_default=True
)
@click.option("-r", "--rounds", type=click.IntRange(1, 50), default=10, show_default=True, help="Rounds, at most.")
@click.option("--minutes", type=click.Choice([3, 5]), help="Cut each speech at this many minutes' worth.")
@click.option("--moderator", type=_one_of("rational", "sharp", "integrative"), default="rational", show_default=True)
@click.option("--technical-moderator", "technical", is_flag=True, help="Have each round's facts and sums checked.")
@click.option("--devils-advocate", "devil", is_flag=True, help="Have the leading view challenged in each round.")
@click.option("--outcome", "method", type=_one_of("points", "vote", "disagreement"), help="[default: by mode]")
@click.option("--weight", "weights", multiple=True, metavar="NAME=N", help="The weight of a persona's vote.")
@click.option("--style", type=_one_of("dialogue", "report", "decision"), help="The report's form.  [default: by mode]")
@click.option("--analysis", is_flag=True, help="Add beliefs, strategy, a fair split, biases and framing advice.")
@click.option("--audience", help="Whom the framing advice is for. Implies --analysis.")
@click.option("--stakes", type=PATH, metavar="FILE", help="Your discount factors and payoffs. Implies --analysis.")
@click.option("--offline", "--mock", is_flag=True, help="Use rules only, even if a model is configured.")
@click.option("--lang", type=_one_of("zh", "en"), help="Language of prompts and reports.  [default: the topic's]")
@click.option("--skip-unreadable", is_flag=True, help="Go on past a document that cannot be read, and exit with 6.")
@click.option("--config", type=PATH, metavar="FOLDER", help="A folder with your settings or providers.")
@click.option("--token-budget", type=click.IntRange(1), help="Stop, resumably, once this many tokens are spent.")
@click.option("-o", "--output", type=PATH, metavar="PREFIX", help="Write PREFIX.md, PREFIX.process.md and PREFIX.json.")
@notify_option
@click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
@click.option("--list-personas", is_flag=True, help="List the bundled personas, and exit.")
def forum(list_personas: bool, as_json: bool, weights: tuple[str, ...], **given: Any) -> None:
    """Have two or more personas discuss a topic. Their views are simulated."""
    if list_personas:
        _list_personas(given["lang"] or "zh", as_json)
        return
    from decision_arena.api.driver import begin
    from decision_arena.api.forum import ForumAsk, plan_forum
    from decision_arena.api.plan import Ask

    ask = Ask(**{name: given.pop(name) for name in _OF_ANY_RUN})
    plan, files = plan_forum(ask, ForumAsk(weights=dict(map(_weight, weights)), **given))
    _name_files(plan, files)
    introduce(plan)
    follow(begin(plan), as_json)


def _weight(text: str) -> tuple[str, str]:
    found = re.fullmatch(r"(.+)[=＝:：](.+)", text)
    if found is None:
        raise UsageError("forum.wrong_weight", text=text)
    return found[1].strip(), found[2].strip()


def _name_files(plan: "Plan", personas: "list[Path]") -> None:
    lang = plan.lang
    say(tr(lang, f"forum.files_{plan.engine}"), err=True)
    for path in (*personas, *plan.sources.values()):
        say(f"  {path}", err=True)
    say(tr(lang, "forum.simulated"), err=True)


def _list_personas(lang: Lang, as_json: bool) -> None:
    from decision_arena.formats.forum.personas import read_persona, shipped

    personas = {path.stem: read_persona(path) for path in shipped(lang)}
    if as_json:
        print_json([{"persona": key, "name": each.name, "about": each.about} for key, each in personas.items()])
    for key, each in [] if as_json else personas.items():
        say(f"{key} ({each.name}): {each.about}")
