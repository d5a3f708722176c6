"""Exit codes, and the failures that a user can act on. Each message gives the cause and the remedy."""

from collections.abc import Iterator
from contextlib import contextmanager
from enum import IntEnum

from decision_arena.wording import Lang, Words, words


class ExitCode(IntEnum):
    OK = 0
    FAILED = 1
    USAGE = 2
    UNREADABLE = 3
    MODEL = 4
    WAITING = 5
    DEGRADED = 6


class ArenaError(Exception):
    """`words` holds the message in both languages. `run_id` is set when there is a run to resume."""

    exit_code = ExitCode.FAILED

    def __init__(self, message: str | Words, /, **values: object) -> None:
        self.words = message if isinstance(message, Words) else words(message, **values)
        self.key = message if isinstance(message, str) else None
        self.run_id: str | None = None
        self.lang: Lang | None = None
        super().__init__(self.words)

    def __str__(self) -> str:
        return self.words.to(self.lang or "en")


class UsageError(ArenaError):
    exit_code = ExitCode.USAGE


class InputError(ArenaError):
    exit_code = ExitCode.UNREADABLE


class ModelError(ArenaError):
    exit_code = ExitCode.MODEL


class VoiceLostError(ModelError):
    """One speaker could not answer, and the others still may: a panel with a quorum can go on."""


class WaitingError(ArenaError):
    exit_code = ExitCode.WAITING


class QuestionError(WaitingError):
    """The run waits for an answer, which `resume` cannot give."""


@contextmanager
def speaking(lang: Lang | None) -> Iterator[None]:
    """Marks the failures of a block with their reader's language, once that is known."""
    try:
        yield
    except ArenaError as error:
        error.lang = error.lang or lang
        raise
