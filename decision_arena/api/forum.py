"""Checks a request for a forum, and reads its personas."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field, TypeAdapter, ValidationError

from decision_arena.analysis.problems.inputs import read_json
from decision_arena.api.plan import Ask, Plan, plan_meeting
from decision_arena.domain.forum import Persona, Setup
from decision_arena.domain.text import estimate_tokens, fold, one_line
from decision_arena.errors import UsageError, speaking
from decision_arena.formats.forum.personas import find_personas, read_personas
from decision_arena.formats.prompting import window_of
from decision_arena.records.outputs import check_writable
from decision_arena.settings import Strict, checked
from decision_arena.wording import language_of, tr

MOST_ROUNDS = 50
_AUDIENCE_LENGTH = 500
_METHODS = {"exploratory": "disagreement", "adversarial": "points", "decision": "vote"}
_WEIGHT: TypeAdapter[float] = TypeAdapter(Annotated[float, Field(gt=0, le=1000)])

Payoff = Annotated[float, Field(ge=-1e12, le=1e12)] | None


@dataclass(frozen=True)
class ForumAsk:
    personas: Sequence[str]
    """Files, folders or names."""
    mode: str = "exploratory"
    rounds: int = 10
    method: str | None = None
    moderator: str = "rational"
    style: str | None = None
    minutes: int | None = None
    technical: bool = False
    devil: bool = False
    weights: Mapping[str, float | str] = field(default_factory=dict)
    analysis: bool = False
    audience: str | None = None
    stakes: Path | None = None


class _Stakes(Strict):
    discount: Annotated[float, Field(ge=0, lt=1)] | None = None
    outside: Annotated[float, Field(ge=0, le=1)] | None = None
    win: Payoff = None
    compromise: Payoff = None
    concede: Payoff = None
    deadlock: Payoff = None


def plan_forum(ask: Ask, forum: ForumAsk) -> tuple[Plan, list[Path]]:
    """With the plan come the personas' files, for the user to be told of."""
    lang = ask.lang or language_of(ask.topic or "")
    with speaking(lang):
        if not one_line(ask.topic or ""):
            raise UsageError("forum.no_topic")
        if not 1 <= forum.rounds <= MOST_ROUNDS:
            raise UsageError("forum.how_long", most=MOST_ROUNDS)
        if len(forum.audience or "") > _AUDIENCE_LENGTH:
            raise UsageError("forum.long_audience", limit=_AUDIENCE_LENGTH)
        method = forum.method or _METHODS.get(forum.mode)
        if forum.weights and method != "vote":
            raise UsageError("forum.weights_need_vote")
        paths = find_personas(forum.personas, lang)
        check_writable(ask.output, [*paths, *filter(None, [forum.stakes])])
        seats = dict(zip(paths, read_personas(paths, lang), strict=True))
        chosen = {
            "personas": [persona.model_dump() for persona in seats.values()],
            "method": method,
            "style": forum.style or ("decision" if forum.mode == "decision" else "report"),
            "weights": {_seated(name, seats): _weight(name, weight) for name, weight in forum.weights.items()},
            "analysis": bool(forum.analysis or forum.audience or forum.stakes),
            "audience": one_line(forum.audience or "") or tr(lang, "forum.default_audience"),
            "stakes": _stakes(forum.stakes, seats) if forum.stakes else {},
        }
        plan = plan_meeting("forum", ask, checked(Setup, vars(forum) | chosen, "forum"))
        # The material may take half of a prompt, and the discussion needs some of the rest.
        room = window_of(plan.settings) * (1 if plan.intake.documents else 2) // 3
        for path, persona in seats.items():
            if plan.engine == "model" and (tokens := estimate_tokens(persona.text)) > room:
                raise UsageError("forum.does_not_fit", file=path, tokens=tokens, room=room)
    return plan, paths


def _seated(name: str, seats: Mapping[Path, Persona]) -> str:
    """A persona may be called by its own name, or by its file's or folder's."""
    meant = [persona.name for persona in seats.values() if fold(name) == fold(persona.name)]
    meant = meant or [p.name for at, p in seats.items() if fold(name) in map(fold, (at.stem, p.file.split("/")[0]))]
    if len(meant) != 1:
        raise UsageError("forum.not_seated", name=name, known=", ".join(p.name for p in seats.values()))
    return meant[0]


def _weight(name: str, weight: float | str) -> float:
    try:
        return _WEIGHT.validate_python(weight)
    except ValidationError:
        raise UsageError("forum.wrong_weight", text=f"{name}={weight}") from None


def _stakes(path: Path, seats: Mapping[Path, Persona]) -> dict[str, dict[str, Any]]:
    given = {_seated(name, seats): checked(_Stakes, each, f"{path}: {name}") for name, each in read_json(path).items()}
    stakes = {name: each.model_dump(exclude_none=True) for name, each in given.items()}
    for name, figures in stakes.items():
        # An estimate would not be on the user's scale.
        if len(figures.keys() & {"win", "compromise", "concede", "deadlock"}) not in (0, 4):
            raise UsageError("forum.some_payoffs", file=path, name=name)
    return stakes
