"""What is kept between a debate's commands, and where the debate stands. Once started, its journal is the truth."""

from pathlib import Path
from typing import Any, Literal

from decision_arena.api.debate_setup import Setup
from decision_arena.api.status import status_of
from decision_arena.core.run import pending_orders
from decision_arena.domain.ballots import Tally, Voter
from decision_arena.domain.base import Data
from decision_arena.records.home import StoredRun, find_run
from decision_arena.records.outputs import outputs_at
from decision_arena.settings import Strict
from decision_arena.wording import Lang

Phase = Literal["none", "setup", "running", "next", "voting", "paused", "interrupted", "stopped", "complete"]


class Saved(Strict):
    version: Literal[1] = 1
    topic: str
    lang: Lang
    sponsor: str
    paths: list[Path] = []
    background: str = ""
    constraints: list[str] = []
    setup: Setup
    run_id: str | None = None


class Standing(Data):
    """Anyone may see this at any time: it says who has voted, and how only after the tally."""

    state: Phase = "none"
    topic: str | None = None
    lang: Lang | None = None
    files: list[Path] = []
    roles: dict[str, str] = {}
    voters: list[Voter] = []
    rounds: int | None = None
    autonext: bool | None = None
    prompt: str | None = None
    models: dict[str, dict[str, str | float]] = {}
    accounts: dict[str, str] = {}
    run_id: str | None = None
    engine: str | None = None
    degraded: bool = False
    rounds_held: int = 0
    question: str | None = None
    voted: list[str] = []
    awaited: list[str] = []
    """The people who have yet to vote, while the vote is open."""
    result: Tally | None = None
    report: Path | None = None
    process: Path | None = None
    audit: Path | None = None


def standing_of(saved: Saved | None) -> Standing:
    if saved is None:
        return Standing()
    setup = saved.setup
    models = {
        holder: {"thinking" if field == "reasoning_effort" else field: value for field, value in service.items()}
        for holder, service in setup.services.items()
    }
    voters = setup.electorate(saved.sponsor)
    known = setup.model_dump(include={"rounds", "autonext", "prompt", "accounts"})
    known |= {"roles": setup.seats, "models": models}
    known |= {"state": "setup", "topic": saved.topic, "lang": saved.lang, "files": saved.paths, "voters": voters}
    return Standing(**known | (_progress(find_run(saved.run_id), voters) if saved.run_id else {}))


def _progress(stored: StoredRun, voters: list[Voter]) -> dict[str, Any]:
    history = stored.history()
    waiting = None if pending_orders(history.events) else history.open_question
    # `status_of` tries the driver's lock, which could turn away a ballot that arrives at that moment.
    state = "waiting" if waiting else status_of(stored).state
    history = history if waiting else stored.history()
    voted = [voter["name"] for voter in history.notes("voted/")]
    known: dict[str, Any] = {"state": state, "run_id": stored.id, "engine": history.start.engine, "voted": voted}
    known["rounds_held"] = len(history.notes("held/"))
    if state == "waiting":
        voting = any(key.startswith("question/ballot/") for key in history.bodies)
        known["awaited"] = [voter.name for voter in voters if voting and voter.person and voter.name not in voted]
        known["question"] = history.open_question and history.open_question[1].text
        known["state"] = "voting" if voting else "next"
    elif state in ("complete", "degraded"):
        known |= {"state": "complete", "degraded": state == "degraded", "result": history.note("tally")}
        known["voted"] = [voter.name for voter in voters]
        for prefix in stored.recall_paths("outputs")[:1]:
            known |= outputs_at(prefix)._asdict()
    return known
