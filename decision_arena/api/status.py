"""Where a stored run stands, and what has been said in it."""

from typing import NamedTuple

from decision_arena.core.events import Turn
from decision_arena.core.run import is_paused, pending_orders
from decision_arena.domain.debate import Speech
from decision_arena.domain.meeting import Remark
from decision_arena.records.audit import with_names
from decision_arena.records.home import StoredRun
from decision_arena.records.projection import topic_of
from decision_arena.reports.tournament_record import board_line
from decision_arena.wording import tr


class Status(NamedTuple):
    run_id: str
    topic: str
    state: str
    """`running`, `waiting`, `paused`, `interrupted`, `stopped`, `complete` or `degraded`."""
    turns: int
    tokens: int
    format: str
    question: str | None
    board: str | None = None
    """In a tournament: the match, the stage, the clocks and the score."""


def status_of(stored: StoredRun) -> Status:
    history = stored.history()
    turns = history.of_kind("turn", Turn)
    state = history.end.status if history.end else _unfinished_state(stored)
    tokens, waiting = sum(turn.usage.tokens for turn in turns), history.open_question
    question = waiting[1].text if waiting and state == "waiting" else None
    board = board_line(history) if history.start.format == "tournament" else None
    return Status(stored.id, topic_of(history), state, len(turns), tokens, history.start.format, question, board)


def remarks_in(stored: StoredRun) -> list[Remark]:
    """In the order in which they are read. A decision's speeches are given in the same form."""
    history = stored.history()
    remarks = [Remark.model_validate(value) for value in history.notes("remark/")]
    for speech in map(Speech.model_validate, with_names(history, history.notes("speech/"))):
        stage = tr(history.start.lang, f"report.stage_{speech.stage}")
        said = speech.model_dump(include={"number", "speaker", "text", "claims"})
        remarks.append(Remark(seat=speech.speaker, stage=stage, **said))
    return sorted(remarks, key=lambda remark: remark.number)


def _unfinished_state(stored: StoredRun) -> str:
    if stored.journal.is_driven():
        return "running"
    orders = pending_orders(stored.journal.events())
    if "stop" in orders:
        return "stopped"
    return "paused" if is_paused(orders) else "waiting" if stored.history().open_question else "interrupted"
