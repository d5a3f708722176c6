"""One run's worth of work, in a form that a worker on another machine can do."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path
from typing import Literal

from decision_arena.documents import limits
from decision_arena.documents.reading import _files, _named
from decision_arena.domain.base import Data
from decision_arena.errors import ArenaError, InputError
from decision_arena.records.files import digest_of, reading
from decision_arena.wording import Lang, Words

Kind = Literal["decision", "job", "candidate", "shortlist"]


class Spec(Data):
    kind: Kind
    offline: bool
    files: list[tuple[str, str]] = []
    """Each file's name and hash."""
    topic: str | None = None
    type: str | None = None
    background: str | None = None
    constraints: list[str] = []
    rounds: int | None = None
    lang: Lang | None = None
    names: list[str] = []
    as_of: date | None = None
    skip_unreadable: bool = False
    given: str | None = None
    """The hash of the job's requirements, which travel as one more file."""


@dataclass(frozen=True)
class Task:
    label: str
    spec: Spec
    prefix: Path
    """Of its three outputs."""
    contents: dict[str, Path | bytes] = field(default_factory=dict)
    """By hash."""


class Failure(Data):
    reason: Words
    exit_code: int

    @classmethod
    def of(cls, error: ArenaError) -> "Failure":
        return cls(reason=error.words, exit_code=error.exit_code)


def files_under(paths: Sequence[Path]) -> dict[str, Path]:
    """Under the names that `decide` would give them."""
    return _named([found for path in paths for found in _files(path)])


def hash_of(path: Path) -> str:
    """Refuses what could not be put in the database."""
    with reading(path):
        if os.path.exists(path) and not path.is_file():  # noqa: PTH110 (`Path` raises on a long name)
            raise InputError("read.unsupported")
        if path.stat().st_size > limits.FILE_BYTES:
            raise InputError("read.too_large", megabytes=limits.FILE_BYTES >> 20)
        return digest_of(path)
