"""The hash chain. It links salted digests of the bodies, so a body can be erased and the chain still holds."""

import secrets
from collections.abc import Mapping
from datetime import UTC, datetime
from hashlib import sha256
from typing import Any

import rfc8785

from decision_arena.core.events import Body, Event

GENESIS = "0" * 64
LINKED = ("seq", "key", "kind", "at", "prev", "digest")


def canonical(value: Any) -> bytes:
    return rfc8785.dumps(value)


def body_digest(salt: str, body: Body) -> str:
    return sha256(salt.encode() + canonical(body)).hexdigest()


def link_hash(event: Mapping[str, Any]) -> str:
    return sha256(canonical({field: event[field] for field in LINKED})).hexdigest()


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="milliseconds")


def next_event(last: Event | None, key: str, kind: str, body: Body) -> Event:
    salt = secrets.token_hex(16)
    seq, prev = (last.seq + 1, last.hash) if last else (0, GENESIS)
    link = {"seq": seq, "key": key, "kind": kind, "at": now(), "prev": prev, "digest": body_digest(salt, body)}
    return Event.model_validate(link | {"hash": link_hash(link), "salt": salt, "body": body})
