"""Stores a planned run, and drives a stored one to its end. Starting and resuming are the same replay."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from decision_arena.api.formats import format_named
from decision_arena.api.plan import MOST_TYPED, Plan
from decision_arena.api.status import status_of
from decision_arena.core.events import Answer, Command, End, Order, Start
from decision_arena.core.run import Run, StoppedError, Watcher, is_paused, pending_orders
from decision_arena.domain.text import printable
from decision_arena.errors import ArenaError, QuestionError, UsageError, WaitingError, speaking
from decision_arena.models.endpoints import TypedService, advising
from decision_arena.models.speaker import ModelSpeaker
from decision_arena.records.home import StoredRun, create_run
from decision_arena.records.outputs import write_outputs
from decision_arena.records.summary import summarise
from decision_arena.settings import Role, Service, load_settings, load_teams

_CORRECTABLE = {"model", "provider", "temperature", "max_tokens", "reasoning_effort"}


@dataclass(frozen=True)
class Result:
    run_id: str
    engine: str
    """`offline` or `model`."""
    status: str
    """`complete`, or `degraded` when a voice is missing or a file was skipped. A tournament may be `stopped`."""
    verdict: str | None
    """`adopt`, `defer` or `reject`. Only a decision has one."""
    choice: str | None
    report: Path
    process: Path
    audit: Path


def begin(plan: Plan) -> StoredRun:
    with speaking(plan.lang):
        stored = create_run(plan.sources, plan.ask.output)
        if plan.ask.config:
            stored.remember("config", plan.ask.config.absolute())
        stored.journal.append("start", "start", plan.start(stored.id).model_dump(mode="json"))
        plan.intake.freeze(stored.journal)
    return stored


def drive(
    stored: StoredRun,
    watcher: Watcher | None = None,
    *,
    answer: Answer | None = None,
    question: str | None = None,
    config: Path | None = None,
    token_budget: int | None = None,
    service: TypedService | None = None,
) -> Result:
    """`answer` is to the question that the run waits on. One that is refused raises UsageError and changes nothing.

    `question` is the key of the one that the person saw, in case someone else has answered it since.
    """
    with speaking(stored.lang()), stored.journal.driving():
        offered = _offer(stored, answer, question) if answer else {}
        if stored.history().end is None:
            for name, value in {"config": config and config.absolute(), "token_budget": token_budget}.items():
                if value is not None:
                    stored.remember(name, value)
            _advance(stored, watcher or Watcher(), offered, service or TypedService())
        if stored.history().end == End(status="stopped") and not _outlives_stop(stored):
            raise UsageError("run.stopped", run=stored.id)
        outputs = write_outputs(stored)
        summary = summarise(stored.id, stored.history())
    return Result(stored.id, summary.engine, summary.status, summary.verdict, summary.choice, *outputs)


def give_order(stored: StoredRun, order: Order) -> None:
    """The process that drives the run acts on it between stages."""
    if stored.history().end is not None:
        raise UsageError("run.already_ended", run=stored.id)
    with stored.journal.lock:
        key = f"command/{len(stored.journal.events())}"
        stored.journal.append(key, "command", Command(order=order).model_dump(mode="json"))


def halt(stored: StoredRun) -> None:
    """If another process drives the run, that one ends it after the speech in hand."""
    give_order(stored, "stop")
    with suppress(UsageError), stored.journal.driving():
        stored.journal.append("end", "end", End(status="stopped").model_dump(mode="json"))


def withdraw_pause(stored: StoredRun) -> bool:
    """True if the process that drives the run had not yet acted on a pause, and so will now go on."""
    if status_of(stored).state != "running" or not is_paused(pending_orders(stored.journal.events())):
        return False
    give_order(stored, "resume")
    return status_of(stored).state == "running"


def finish_stopped(stored: StoredRun) -> Result | None:
    """After a stop order: the result of a run that still has one, unless another process drives it and so gives it."""
    # A run that reads as ended was ended by its driver, which may still be writing.
    if not _outlives_stop(stored) or status_of(stored).state == "running" or stored.history().end:
        return None
    return drive(stored)


def _outlives_stop(stored: StoredRun) -> bool:
    return format_named(stored.history().start.format).outlives_stop


def _offer(stored: StoredRun, answer: Answer, question: str | None) -> dict[str, Answer]:
    waiting = stored.history().open_question
    if waiting is None or question not in (None, waiting[0]):
        raise UsageError("run.no_question", run=stored.id)
    if len(answer.text) > MOST_TYPED:
        raise UsageError("decision.typed_too_long", limit=MOST_TYPED)
    return {waiting[0]: answer.model_copy(update={"text": printable(answer.text).strip()})}


def _advance(stored: StoredRun, watcher: Watcher, offered: dict[str, Answer], service: TypedService) -> None:
    start = stored.history().start
    if start.protocol != format_named(start.format).protocol:
        raise UsageError("run.other_protocol", run=stored.id, software=start.software)
    orders = pending_orders(stored.journal.events())
    if "stop" in orders and _outlives_stop(stored):
        # Without a replay, which would need the model service and could make one more call.
        stored.journal.append("end", "end", End(status="stopped").model_dump(mode="json"))
        return
    if is_paused(orders):
        give_order(stored, "resume")
    try:
        end = asyncio.run(_play(stored, start, watcher, offered, service))
    except StoppedError:
        end = End(status="stopped")
    except ArenaError as error:
        told = (type(error) is WaitingError and format_named(start.format).paused(stored)) or error
        told.run_id = None if isinstance(error, UsageError | QuestionError) else stored.id
        raise told from None
    stored.journal.append("end", "end", end.model_dump(mode="json"))


async def _play(
    stored: StoredRun, start: Start, watcher: Watcher, offered: dict[str, Answer], service: TypedService
) -> End:
    """What the run saw stays frozen. Where and how its requests go follows today's settings, and is noted."""
    played = format_named(start.format)
    if start.engine == "offline":
        return await played.play(Run(stored.journal, start, played.offline(), watcher, offered=offered))
    config = stored.recall("config") and Path(stored.recall("config"))
    settings = service.over(load_settings(config, token_budget=stored.recall("token_budget")))
    today = settings.model_dump(mode="json", include=_CORRECTABLE)
    if changed := {key: value for key, value in today.items() if value != start.settings.get(key)}:
        stored.journal.append(f"settings/{len(stored.journal.events())}", "note", {"value": changed})
    team = reseated(start, config, (stored.history().note("brief") or {}).get("type"))
    mended = stored.recall("services") or {}
    team = [role.model_copy(update=mended.get(role.name)) for role in team]
    start = start.model_copy(update={"team": [role.model_dump(mode="json") for role in team]})
    budget = settings.token_budget or start.settings["token_budget"]
    with advising("models.began_with_model"):
        models = ModelSpeaker(settings, team, config)
    async with models as speaker:
        return await played.play(Run(stored.journal, start, speaker, watcher, budget, offered))


def reseated(start: Start, config: Path | None, kind: str | None) -> list[Role]:
    teams = load_teams(config)
    today = {role.name: role for role in teams.members(kind)} if kind and kind in teams.teams else {}
    frozen = [Role.model_validate(role) for role in start.team]
    service = set(Service.model_fields)
    return [role.model_copy(update=today.get(role.name, role).model_dump(include=service)) for role in frozen]
