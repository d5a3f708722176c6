"""`decide` and `demo`."""

from dataclasses import asdict
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from decision_arena.cli.notify import notify_option
from decision_arena.cli.terminal import PATH, follow, print_json, say, tell_passed_over
from decision_arena.errors import UsageError
from decision_arena.wording import Lang, listed, tr

if TYPE_CHECKING:
    from decision_arena.api.plan import Ask, Plan

DEMO = Path(__file__).parents[1] / "demo"
DEMO_DAY = date(2026, 6, 15)
"""The day on which the bundled bids were opened."""

_LANG = click.Choice(["zh", "en"], case_sensitive=False)
_OUTPUT = "Write PREFIX.md, PREFIX.process.md and PREFIX.json.  [default: in the run's folder]"


@click.command()
@click.argument("paths", metavar="[PATH]...", nargs=-1, type=PATH)
@click.option("-t", "--topic", help="The question.  [default: drawn from the documents]")
@click.option("-y", "--type", help="The team: tech, procurement, hiring, risk or general.  [default: general]")
@click.option("-b", "--background", help="What the team should know.")
@click.option("-c", "--constraint", "constraints", multiple=True, help="A condition to hold to. Repeat it for more.")
@click.option("-r", "--rounds", type=click.IntRange(1, 50), help="Advisor rounds, at most.  [default: 2]")
@click.option("--offline", "--mock", is_flag=True, help="Use rules only, even if a model is configured.")
@click.option("--lang", type=_LANG, help="Language of prompts and reports.  [default: the topic's]")
@click.option("--case", type=PATH, help="A corrected case workbook or JSON, to recompute from.")
@click.option("--name", "names", multiple=True, help="In hiring, a person's name to hide that was not found.")
@click.option("--as-of", metavar="DATE", help="The date to take as today, such as 2026-06-15.")
@click.option("--skip-unreadable", is_flag=True, help="Go on past a file that cannot be read, and exit with 6.")
@click.option("--config", type=PATH, metavar="FOLDER", help="A folder with your settings, roles or providers.")
@click.option("--token-budget", type=click.IntRange(1), help="Stop, resumably, once this many tokens are spent.")
@click.option("--dry-run", is_flag=True, help="Estimate calls and tokens. Nothing is sent or stored.")
@click.option("-o", "--output", type=PATH, metavar="PREFIX", help=_OUTPUT)
@notify_option
@click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
@click.option("--list-types", is_flag=True, help="List the teams, and exit.")
def decide(list_types: bool, dry_run: bool, as_json: bool, as_of: str | None, **given: Any) -> None:
    """Review documents and a question, and rule: adopt, defer or reject."""
    if list_types:
        _list_types(given["config"], given["lang"], as_json)
        return
    from decision_arena.api.plan import Ask, make_plan

    ask = Ask(as_of=None if as_of is None else _day(as_of), **given)
    if dry_run:
        _estimate(make_plan(ask), as_json)
    else:
        _review(ask, as_json)


@click.command()
@click.option("--lang", type=_LANG, default="zh", show_default=True, help="Which of the two dossiers to use.")
@click.option("-o", "--output", type=PATH, metavar="PREFIX", help=_OUTPUT)
def demo(lang: Lang, output: Path | None) -> None:
    """Review a bundled tender and its bids (PDF, Word and Excel), offline."""
    from decision_arena.api.plan import Ask

    say(tr(lang, "terminal.demo", folder=DEMO / lang), err=True)
    topic = tr(lang, "terminal.demo_topic")
    _review(Ask([DEMO / lang], topic, "procurement", offline=True, lang=lang, as_of=DEMO_DAY, output=output), False)


def _review(ask: "Ask", as_json: bool) -> None:
    from decision_arena.api.driver import begin
    from decision_arena.api.plan import make_plan

    plan = make_plan(ask)
    introduce(plan)
    follow(begin(plan), as_json)


def introduce(plan: "Plan") -> None:
    lang, intake = plan.lang, plan.intake
    tell_passed_over(plan.passed_over, lang)
    if intake.documents:
        say(tr(lang, "terminal.read", count=len(intake.documents)), err=True)
    for document in intake.documents:
        for warning in document.warnings:
            say(tr(lang, "read.warning", file=document.file, warning=warning), err=True)
    for unread in intake.brief.unread:
        say(tr(lang, "read.skipped", file=unread.file, reason=unread.reason), err=True)
    if intake.brief.topic_drawn:
        say(tr(lang, "terminal.topic_drawn", topic=intake.brief.topic), err=True)
    if intake.identities is not None and intake.documents:
        names = listed(lang, [person.name for person in intake.identities.people]) or "-"
        say(tr(lang, "terminal.names_hidden", names=names), err=True)


def _estimate(plan: "Plan", as_json: bool) -> None:
    from decision_arena.api.estimate import estimate

    introduce(plan)
    found = estimate(plan)
    if as_json:
        print_json({"engine": plan.engine, **asdict(found)})
        return
    say(tr(plan.lang, "terminal.estimate", **asdict(found)))
    for currency, cost in found.cost.items():
        say(tr(plan.lang, "terminal.estimate_cost", cost=cost, currency=currency))
    if plan.engine == "offline":
        say(tr(plan.lang, "terminal.estimate_offline"))


def _list_types(config: Path | None, lang: Lang | None, as_json: bool) -> None:
    from decision_arena.settings import load_teams

    teams = load_teams(config)
    types = [
        {
            "type": team,
            "aliases": [alias for alias, target in teams.aliases.items() if target == team],
            "members": [role.title(lang or "zh") for role in teams.members(team)],
        }
        for team in teams.teams
    ]
    if as_json:
        print_json(types)
    for each in [] if as_json else types:
        aliases = f" ({', '.join(each['aliases'])})" if each["aliases"] else ""
        say(f"{each['type']}{aliases}: {listed(lang or 'zh', list(each['members']))}")


def _day(text: str) -> date:
    """In any spelling that names one day: 2026-06-15, 2026/6/15, 2026年6月15日, 15 June 2026."""
    from decision_arena.case.dates import date_of, find_dates

    found = find_dates(text)
    if len(found) != 1 or found[0].quantity.upto is not None:
        raise UsageError("terminal.not_a_date", text=text)
    return date_of(found[0].quantity.value)
