"""What `start` takes, and the plan that it stands for. The API checks the rest."""

import os
from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field

from decision_arena.api.council import plan_council
from decision_arena.api.debate_setup import Setup as DebateSetup
from decision_arena.api.forum import ForumAsk, plan_forum
from decision_arena.api.plan import Ask, Plan, checked_ask, make_plan, plan_meeting
from decision_arena.api.tournament import plan_tournament
from decision_arena.domain.council import Setup as CouncilSetup
from decision_arena.errors import UsageError, speaking
from decision_arena.formats.forum.personas import SHIPPED, find_personas
from decision_arena.integrations.assistant.folders import Folders
from decision_arena.settings import Strict
from decision_arena.wording import Lang, tr

Format = Literal["decision", "council", "debate", "forum", "tournament"]


class Options(Strict):
    """Each belongs to the format that its description names."""

    type: str | None = Field(None, description="decision: procurement, hiring (always, for CVs), tech, risk or general")
    as_of: date | None = Field(None, description="decision: the date to take as today")
    names: list[str] = Field([], description="decision: in hiring, further people's names to hide from the model")
    case: str | None = Field(None, description="decision: a corrected case workbook to recompute from")
    members: Annotated[int, Field(ge=3, le=8)] | None = Field(None, description="council: members, at most")
    pros: str | None = Field(None, description="debate: who argues for the motion, such as 'An economist'. Needed")
    cons: str | None = Field(None, description="debate: who argues against. Needed")
    host: str | None = Field(None, description="debate: who chairs. Needed")
    judge: str | None = Field(None, description="debate: who comments and votes")
    personas: list[str] = Field([], description="forum: two or more Markdown files, or names of bundled personas")
    mode: Literal["exploratory", "adversarial", "decision"] | None = Field(None, description="forum: its purpose")
    training_side: Literal["pro", "con"] | None = Field(None, description="tournament: the side that gets a pack")


def plan_run(format: Format, ask: Ask, options: Options, folders: Folders) -> Plan:
    given = options.model_dump(exclude_defaults=True)
    for name in given:
        if not (Options.model_fields[name].description or "").startswith(format):
            raise UsageError("assistant.other_format", option=name, format=format)
    if format == "decision":
        given["case"] = folders.admit(options.case) if options.case else None
        return make_plan(replace(ask, **given))
    ask = checked_ask(replace(ask, topic=ask.topic or ""))
    lang, rounds = ask.lang or "en", {"rounds": ask.rounds} if ask.rounds else {}
    with speaking(lang):
        match format:
            case "council":
                chosen = rounds | ({"cap": options.members} if options.members else {})
                return plan_council(ask, CouncilSetup.model_validate(chosen))
            case "debate":
                return _debate(ask, given, lang)
            case "forum":
                personas = [_persona(name, folders) for name in options.personas]
                for path in find_personas(personas, lang):
                    if not path.is_relative_to(SHIPPED):
                        folders.admit(str(path.absolute()))
                given |= rounds | {"personas": personas}
                return plan_forum(ask, ForumAsk(**given))[0]
            case "tournament":
                return plan_tournament(ask, wait=False, **given)


def _debate(ask: Ask, seats: dict[str, str], lang: Lang) -> Plan:
    setup = DebateSetup().changed("rounds", str(ask.rounds)) if ask.rounds else DebateSetup()
    for role, name in seats.items():
        setup = setup.added(role, name)
    if setup.missing:
        raise UsageError("assistant.no_seats", roles=", ".join(setup.missing))
    return plan_meeting("debate", ask, setup.rules(tr(lang, "debate.sponsor")), setup.team(lang))


def _persona(name: str, folders: Folders) -> str:
    """A bare name that is no file may be a bundled persona's."""
    is_bare = Path(name).name == name and not name.startswith((".", "~"))
    return name if is_bare and not os.path.lexists(folders.roots[0] / name) else str(folders.admit(name))
