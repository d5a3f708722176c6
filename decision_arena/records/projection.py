"""The fields that every format's audit JSON draws from its journal.

They are plain JSON, copied and never passed through a model, so that a type may grow and old files still verify.
`verify` compares stored files with these functions: what one returns for a version 1 journal must never change.
"""

from typing import Any

from decision_arena.core.events import Body
from decision_arena.core.history import History

_COUNTS = ("requests", "prompt_tokens", "cached_tokens", "completion_tokens")


def bodies_of(history: History, kind: str) -> list[Body]:
    return [history.bodies[e.key] for e in history.events if e.kind == kind and e.key in history.bodies]


def topic_of(history: History) -> str:
    return str((history.note("brief") or {}).get("topic", ""))


def people_of(history: History) -> dict[Any, str]:
    """Each label's name, where the options were assessed under labels."""
    return {person["label"]: person["name"] for person in (history.note("identities") or {}).get("people", [])}


def inputs_of(history: History) -> list[Body]:
    return [{"file": document["file"], "sha256": document["sha256"]} for document in history.notes("document/")]


def erased_files(history: History) -> list[str]:
    return [sha256 for erasure in bodies_of(history, "erasure") for sha256 in erasure["files"]]


def common_fields(history: History) -> Body:
    start, turns = history.bodies["start"], bodies_of(history, "turn")
    unread = (history.note("brief") or {}).get("unread", [])
    return {
        "format_version": 1,
        "run_id": start["run_id"],
        "format": start["format"],
        "engine": start["engine"],
        "status": history.bodies["end"]["status"],
        "topic": topic_of(history),
        "lang": start["lang"],
        "software": start["software"],
        "started_at": history.events[0].at,
        "inputs": inputs_of(history),
        "unread": [{"file": each["file"], "reason": each["reason"][start["lang"]]} for each in unread],
        "settings": start["settings"],
        "models": sorted({turn["model"] for turn in turns if turn["model"]}),
        "usage": _usage([turn["usage"] for turn in turns]),
        "signatures": bodies_of(history, "signature"),
        "erasures": bodies_of(history, "erasure"),
    }


def _usage(turns: list[Body]) -> Body:
    return {count: sum(turn[count] for turn in turns) for count in _COUNTS} | {
        "estimated": any(turn["estimated"] for turn in turns)
    }


def labelled_fields(history: History) -> Body:
    """As the journal has them, which in hiring is under labels."""
    hosts: dict[str, set[str]] = {}
    for sent in bodies_of(history, "sent"):
        hosts.setdefault(sent["host"], set()).update(sent["files"])
    fields = {"sent": [{"host": host, "files": sorted(files)} for host, files in sorted(hosts.items())]}
    return fields | (_decision_fields(outcome) if (outcome := outcome_of(history)) else {})


def outcome_of(history: History) -> Body | None:
    """Only the decision format has one."""
    return history.note("outcome") if history.bodies["start"]["format"] == "decision" else None


def _decision_fields(outcome: Body) -> Body:
    case, statuses = outcome["case"], result_of(outcome)["statuses"]
    options = [option | {"status": statuses.get(option["id"], "undetermined")} for option in case["options"]]
    requirements = [each | {"hard": each["force"] in ("gate", "administrative")} for each in case["requirements"]]
    return {
        "ruling": outcome["ruling"],
        "case": case | {"options": options, "requirements": requirements},
        "evaluation": outcome["evaluation"],
    }


def result_of(outcome: Body) -> Body:
    """The result with no name in it. Every rendering records it, so an erasure cannot be used to change it."""
    ruling = outcome["ruling"]
    return {
        "verdict": ruling["verdict"],
        "choice": next((each["id"] for each in outcome["case"]["options"] if each["name"] == ruling["choice"]), None),
        "statuses": {standing["option"]: standing["status"] for standing in outcome["evaluation"]["standings"]},
    }
