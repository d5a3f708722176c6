"""One request to a model, and the two things that can come of it."""

from dataclasses import dataclass
from typing import Literal, Protocol

from pydantic import BaseModel

from decision_arena.domain.text import estimate_tokens

# Far above any real reply, streamed or not. It bounds memory when the other side never stops.
MAX_REPLY_BYTES = 64 * 2**20

# Each kind of fault has its message in `locales/models.toml`.
Reported = Literal["key", "balance", "model", "rate", "busy", "filter", "overflow"]
"""What a provider's profile can recognise in an error."""
Kind = (
    Reported
    | Literal["forbidden", "refused", "redirect", "not_api", "unreachable", "proxy", "timeout", "long_wait", "broken"]
    | Literal["truncated", "flood", "empty", "thinking", "cut", "invalid", "program", "program_start", "adapted"]
)
"""`adapted`: a field was refused, and the next attempt will leave it out."""


@dataclass(frozen=True)
class Ask:
    messages: list[dict[str, str]]
    max_tokens: int
    temperature: float | None
    seed: int
    shape: type[BaseModel] | None
    """None turns the service's JSON mode off."""

    @property
    def estimate(self) -> int:
        return sum(estimate_tokens(message["content"]) for message in self.messages)


@dataclass(frozen=True)
class Counts:
    prompt: int
    cached: int
    completion: int


@dataclass(frozen=True)
class Completion:
    text: str
    cut: bool = False
    """It stopped at the output limit."""
    counts: Counts | None = None
    model: str | None = None
    fingerprint: str | None = None


class FaultError(Exception):
    """`detail` is the other side's own text, which may repeat a key: it is not among the exception's arguments."""

    def __init__(self, kind: Kind, *, detail: str = "", wait: float | None = None, counts: Counts | None = None):
        super().__init__(kind)
        self.kind = kind
        self.detail = detail
        self.wait = wait
        self.counts = counts


class Backend(Protocol):
    async def send(self, ask: Ask) -> Completion:
        """One attempt. Raises FaultError."""

    async def close(self) -> None: ...
