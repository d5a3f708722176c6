"""What a journal holds. Keys never hold a person's name: they outlive an erasure."""

from typing import Any, Literal

from decision_arena.domain.base import Data
from decision_arena.wording import Lang

Body = dict[str, Any]
Engine = Literal["offline", "model"]
Order = Literal["pause", "resume", "skip", "stop"]


class Event(Data):
    seq: int
    key: str
    kind: str
    """`start`, `template`, `sent`, `turn`, `note`, `question`, `answer`, `command`, `gate`, `end`, and after the end
    `rendering`, `signature`, `erasure` and `restated`."""
    at: str
    prev: str
    digest: str
    hash: str
    salt: str | None
    body: Body | None
    """None, as `salt` is, once erased."""


class Start(Data):
    run_id: str
    format: str
    protocol: int
    software: str
    engine: Engine
    lang: Lang
    settings: Body
    team: list[Body]
    """Settings and roles are plain JSON here, so that a record outlives any change to their types."""


class Usage(Data):
    """Summed over every request that one turn took: continuations, repairs and retries."""

    requests: int = 0
    prompt_tokens: int = 0
    cached_tokens: int = 0
    completion_tokens: int = 0
    seconds: float = 0
    estimated: bool = False
    """The service reported no counts."""
    cost: float | None = None
    currency: str | None = None

    @property
    def tokens(self) -> int:
        return self.prompt_tokens + self.completion_tokens


class Turn(Data):
    speaker: str
    """As shown to readers."""
    stage: str
    audience: list[str] | None = None
    """Who may hear it, by role name. None is everyone."""
    template: str
    saw: list[str] = []
    """The keys of the earlier speeches that were in the request."""
    request_hash: str
    reply: Body
    model: str | None = None
    host: str | None = None
    usage: Usage = Usage()


class Sent(Data):
    """Written before a request leaves, so that it holds for a failed call too."""

    host: str
    files: list[str]


class Question(Data):
    text: str
    choices: list[str] = []
    """Answers that are sure to be accepted, for a front end to offer."""
    secret: bool = False
    """Others must not see the answer, so a terminal does not echo it."""


class Answer(Data):
    text: str
    via: str
    """`terminal`, `command`, or `default` where the user asked for every default in advance."""
    by: str | None = None
    """Who answered, where several people may."""


class Command(Data):
    order: Order


class Gate(Data):
    clock: str
    orders: list[Order] = []
    upto: int
    """Commands up to this `seq` have been acted on."""


class End(Data):
    status: Literal["complete", "degraded", "stopped"]


class Restated(Data):
    """What an erased event held, less what had to be erased."""

    key: str
    body: Body
