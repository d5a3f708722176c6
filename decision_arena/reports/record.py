"""A finished run, read back from its events with people's names restored."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from decision_arena.case.identities import Identities
from decision_arena.core.events import Event, Sent, Start, Turn
from decision_arena.core.history import History
from decision_arena.domain.brief import Brief
from decision_arena.domain.debate import Speech
from decision_arena.domain.document import Document
from decision_arena.domain.ruling import Outcome
from decision_arena.domain.signature import Erasure, Signature
from decision_arena.errors import UsageError


@dataclass(frozen=True)
class Record:
    start: Start
    started_at: str
    status: str
    """`complete` or `degraded`."""
    brief: Brief
    documents: list[Document]
    """The files that were read. What the user typed is `brief.as_document()`."""
    turns: list[Turn]
    turn_keys: list[str]
    """Each turn's key, such as `facts/opt2/1` or `ruling/again`."""
    sent: list[Sent]
    signatures: list[Signature]
    erasures: list[Erasure]
    anonymised: bool
    """The options are people, and were assessed under labels."""
    head: str
    """The hash of the last event that is not a rendering."""


@dataclass(frozen=True)
class DecisionRecord(Record):
    speeches: list[Speech]
    outcome: Outcome


def read_record(events: Sequence[Event]) -> DecisionRecord:
    history = History(events)
    if history.end is None or history.note("outcome") is None:
        raise UsageError("run.no_ruling", run=history.start.run_id)
    record = read_common(history)
    named = _naming(history, record.brief, record.documents)
    speeches = [Speech.model_validate(value) for value in named(history.notes("speech/"))]
    return DecisionRecord(
        **vars(record),
        speeches=sorted(speeches, key=lambda speech: speech.number),
        outcome=Outcome.model_validate(named(history.note("outcome"))),
    )


def read_common(history: History) -> Record:
    brief, events = Brief.model_validate(history.note("brief")), history.events
    documents = [Document.model_validate(value) for value in history.notes("document/")]
    named = _naming(history, brief, documents)
    turns = history.of_kind("turn", Turn)
    replies = named([turn.reply for turn in turns])
    return Record(
        start=history.start,
        started_at=events[0].at,
        status=history.end.status if history.end else "unfinished",
        brief=brief,
        documents=documents,
        turns=[turn.model_copy(update={"reply": reply}) for turn, reply in zip(turns, replies, strict=True)],
        turn_keys=[event.key for event in events if event.kind == "turn" and event.key in history.bodies],
        sent=[Sent.model_validate(named(sent.model_dump())) for sent in history.of_kind("sent", Sent)],
        signatures=history.of_kind("signature", Signature),
        erasures=history.of_kind("erasure", Erasure),
        anonymised=history.note("identities") is not None,
        head=next(event.hash for event in reversed(events) if event.kind != "rendering"),
    )


def _naming(history: History, brief: Brief, documents: list[Document]) -> Callable[[Any], Any]:
    identities = Identities.model_validate(history.note("identities") or {})
    return lambda value: identities.restore(value, [brief.as_document(), *documents])
