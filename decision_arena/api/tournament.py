"""Checks a request for a tournament. `begin` and `drive` then store and play it, as they do any run."""

from dataclasses import replace
from typing import Any

from decision_arena.api.plan import Ask, Plan, plan_meeting
from decision_arena.errors import UsageError, speaking
from decision_arena.formats.tournament.rules import load_choices
from decision_arena.records.files import check_file
from decision_arena.reports.tournament_files import file_names
from decision_arena.wording import language_of


def plan_tournament(ask: Ask, **flags: Any) -> Plan:
    """`ask.rounds` is the number of matches, and `ask.output` a folder. `flags` are keys of `tournament.json`."""
    lang = ask.lang or language_of(ask.topic or "")
    with speaking(lang):
        choices = load_choices(ask.config, {"matches": ask.rounds} | flags)
        rules = choices.rules()
        plan = plan_meeting(
            "tournament", replace(ask, output=ask.output and ask.output / "report"), rules, choices.roles(lang)
        )
        for path in [ask.output / name for name in file_names(lang, rules.matches)] if ask.output else []:
            check_file(path)
            if path.exists() and any(map(path.samefile, plan.sources.values())):
                raise UsageError("records.overwrites_input", path=path)
    return plan
