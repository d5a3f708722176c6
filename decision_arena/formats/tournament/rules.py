"""`tournament.json`, layered as other settings are, and the roles that follow from it."""

from collections.abc import Mapping
from math import ceil
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field

from decision_arena.domain.tournament import FREE_DEBATE, MOST_MATCHES, SIDES, Rules, Side, Stage, side_name
from decision_arena.errors import UsageError
from decision_arena.settings import Kind, Role, Strict, checked, layers
from decision_arena.wording import Lang, tr

ADMINISTRATOR = "administrator"
SEATS = (1, 2, 3, 4)
_SHORTEST_TURN = 10
"""Unless `turns` is set, a stage has at most a turn for every so many seconds, however curt its speakers are."""

Seat = Annotated[int, Field(ge=1, le=4)]


class StageChoices(Strict):
    enabled: bool = True
    minutes: float = Field(ge=0.1, le=30)
    turns: Annotated[int, Field(ge=1, le=200)] | None = None
    seats: list[Seat] = Field(min_length=1)
    answerers: list[Seat] = []


class Choices(Strict):
    matches: int = Field(ge=1, le=MOST_MATCHES)
    judges: int = Field(ge=1, le=3)
    preparation_minutes: float = Field(ge=0.5, le=30)
    preparation_turns: int = Field(ge=1, le=100)
    training_side: Side | None
    stop_early: bool
    threshold: float = Field(ge=0, le=100)
    characters_per_minute: int = Field(ge=60, le=1000)
    words_per_minute: int = Field(ge=40, le=600)
    answer_seconds: int = Field(ge=5, le=300)
    wait: bool
    pace: float = Field(ge=1, le=60)
    bubble_seconds: float = Field(ge=1, le=120)
    stages: dict[str, StageChoices]
    prompts: dict[str, Annotated[str, Field(max_length=5000)]]

    def rules(self) -> Rules:
        stages = [_stage(name, stage) for name, stage in self.stages.items() if stage.enabled]
        if not stages:
            raise UsageError("tournament.no_stage")
        return Rules(
            **self.model_dump(include=set(Rules.model_fields) - {"stages", "threshold"}),
            stages=stages,
            preparation_seconds=round(self.preparation_minutes * 60),
            threshold=self.threshold if self.stop_early and self.training_side else None,
        )

    def roles(self, lang: Lang) -> list[Role]:
        """None is an advisor, whom a run could lose: a match without a debater or a judge would be unfair."""

        def role(name: str, kind: Kind, group: str, title: str, **values: object) -> Role:
            added = [self.prompts.get(key, "") for key in (group, name)]
            duty = " ".join(filter(None, [tr(lang, f"tournament.duty_{group or name}", **values), *added]))
            return Role(name=name, kind=kind, display=tr(lang, f"tournament.{title}", **values), system_prompt=duty)

        roles = [role(ADMINISTRATOR, "secretary", "", ADMINISTRATOR)]
        roles += [role(f"judge-{n}", "decision_maker", "judges", "judge", number=n) for n in range(1, self.judges + 1)]
        for side in SIDES:
            named = {"side": side_name(lang, side), "stand": tr(lang, f"tournament.stand_{side}")}
            roles += [role(f"{side}-{n}", "advocate", "debaters", f"seat_{n}", **named) for n in SEATS]
            roles.append(role(f"coach-{side}", "advocate", "coaches", "coach", **named))
        return roles


def team_of(side: Side) -> list[str]:
    return [*(f"{side}-{seat}" for seat in SEATS), f"coach-{side}"]


def load_choices(folder: Path | None, flags: Mapping[str, Any]) -> Choices:
    """`flags` is one more layer, of the same shape as the file. A None in it changes nothing."""
    (origin, merged), *files = layers("tournament.json", folder)
    choices = checked(Choices, merged, origin)
    given = {key: value for key, value in flags.items() if value is not None}
    for source, layer in [*files, ("decision-arena tournament", given)]:
        nested = {key: layer[key] for key in ("stages", "prompts") if isinstance(layer.get(key), dict)}
        stages = _retimed(merged["stages"], nested.get("stages", {}), source)
        whole = {"stages": stages, "prompts": merged["prompts"] | nested.get("prompts", {})}
        merged = merged | layer | {key: whole[key] for key in nested}
        choices = checked(Choices, merged, source)
        _check_prompts(choices, source)
    if given.get("stop_early") and not choices.training_side:
        raise UsageError("tournament.needs_side")
    return choices


def _retimed(stages: dict[str, Any], changes: dict[str, Any], source: object) -> dict[str, Any]:
    """A change is to one stage or, without the side in its name, to both. A number is minutes, and false is off."""
    stages = dict(stages)
    for typed, change in sorted(changes.items(), key=lambda item: item[0].startswith(SIDES)):
        name = typed.strip().casefold().replace("_", "-")
        named = [each for each in stages if name in (each, each.partition("-")[2])]
        if not named:
            parts = dict.fromkeys(each.partition("-")[2] for each in stages)
            raise UsageError("tournament.unknown_stage", file=source, name=typed, known=", ".join(parts))
        if not isinstance(change, dict):
            change = {"enabled": change} if isinstance(change, bool) else {"enabled": True, "minutes": change}
        stages |= {each: stages[each] | change for each in named}
    return stages


def _check_prompts(choices: Choices, source: object) -> None:
    known = ["debaters", "judges", "coaches", *team_of("pro"), *team_of("con")]
    known += ["judge-1", "judge-2", "judge-3", ADMINISTRATOR]
    for name in choices.prompts:
        if name not in known:
            raise UsageError("tournament.unknown_seat", file=source, name=name, known=", ".join(known))


def _stage(name: str, chosen: StageChoices) -> Stage:
    side, _, part = name.partition("-")
    seconds = round(chosen.minutes * 60)
    has_turns = bool(chosen.answerers) or part == FREE_DEBATE
    turns = (chosen.turns or ceil(seconds / _SHORTEST_TURN)) if has_turns else 1
    shared = chosen.model_dump(include={"seats", "answerers"})
    return Stage.model_validate(shared | {"side": side, "part": part, "seconds": seconds, "turns": turns})
