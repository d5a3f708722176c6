"""Checks a journal as it was stored: each event, each link, and that every gap is on record."""

from typing import Any

from decision_arena.core.chain import GENESIS, body_digest, link_hash
from decision_arena.core.events import Event
from decision_arena.records.findings import Findings

PERMANENT = ("start", "template", "command", "gate", "end", "rendering", "erasure")
"""The kinds of event that no erasure may touch."""

_TEXTS = ("key", "kind", "at", "prev", "digest", "hash")


def check_journal(stored: list[Any], findings: Findings) -> list[Event]:
    """The events, which mean nothing unless `findings` stays clean."""
    before = len(findings.problems)
    for position, event in enumerate(stored):
        if not _is_event(event):
            findings.fail("not_an_event", seq=position)
            return []
    _check_links(stored, findings)
    events = [Event.model_validate(event) for event in stored]
    if len(findings.problems) == before:
        _check_gaps(events, findings)
        _check_restatements(events, findings)
        _check_closed(events, findings)
    return events


def _is_event(event: Any) -> bool:
    return (
        isinstance(event, dict)
        and event.keys() == {*_TEXTS, "seq", "salt", "body"}
        and type(event["seq"]) is int
        and all(isinstance(event[name], str) for name in _TEXTS)
        and (type(event["salt"]), type(event["body"])) in ((str, dict), (type(None), type(None)))
    )


def _check_links(stored: list[Any], findings: Findings) -> None:
    seq, prev, keys = 0, GENESIS, set()
    for event in stored:
        if event["hash"] != link_hash(event):
            findings.fail("event_changed", seq=seq, key=event["key"])
        elif event["seq"] != seq or event["prev"] != prev or event["key"] in keys:
            findings.fail("link_broken", seq=event["seq"], key=event["key"])
            seq = event["seq"]
        elif event["body"] is not None and event["digest"] != body_digest(event["salt"], event["body"]):
            findings.fail("event_changed", seq=seq, key=event["key"])
        seq, prev = seq + 1, event["hash"]
        keys.add(event["key"])


def _check_gaps(events: list[Event], findings: Findings) -> None:
    erasures = [(event.seq, event.body) for event in events if event.kind == "erasure" and event.body]
    recorded = {seq for at, body in erasures for seq in body["events"] if seq < at}
    for event in events:
        if event.body is None and (event.seq not in recorded or event.kind in PERMANENT):
            findings.fail("gap", seq=event.seq, key=event.key)
        elif event.body is not None and event.seq in recorded:
            findings.fail("not_erased", seq=event.seq, key=event.key)


def _check_restatements(events: list[Event], findings: Findings) -> None:
    """Otherwise an event added at the end could silently take an earlier one's place."""
    erased = {event.key for event in events if event.body is None and event.kind != "restated"}
    restated: set[str] = set()
    for event in events:
        if event.kind == "restated" and event.body:
            if event.body["key"] not in erased - restated:
                findings.fail("stray_event", seq=event.seq, key=event.key)
            restated.add(event.body["key"])
    for event in events:
        if event.key in erased - restated and (event.key == "outcome" or event.kind == "signature"):
            findings.fail("gap", seq=event.seq, key=event.key)


def _check_closed(events: list[Event], findings: Findings) -> None:
    """Nothing joins the deliberation once it has ended."""
    end = next((event.seq for event in events if event.key == "end"), len(events))
    for event in events[end:]:
        if event.kind in ("turn", "sent", "note") or "value" in (event.body or {}):
            findings.fail("stray_event", seq=event.seq, key=event.key)
