"""A named person's word on a ruling. The machine's ruling stays beside it."""

from typing import Literal

from decision_arena.domain.base import Data
from decision_arena.domain.evaluation import Verdict


class Signature(Data):
    name: str
    stance: Literal["approve", "dissent", "override"]
    at: str
    """ISO 8601, in UTC."""
    reason: str = ""
    verdict: Verdict | None = None
    choice: str | None = None
    """With `verdict`, what an override decides instead: an option's name."""
    head: str
    """The hash of the last event that the signer could have seen."""
    public_key: str | None = None
    proof: str | None = None
    """With a key: Ed25519, over the other fields."""


class Erasure(Data):
    option: str
    """The option's id."""
    at: str
    events: list[int]
    """The `seq` of each event whose body was removed."""
    files: list[str]
    """The SHA-256 of each input that was removed."""
