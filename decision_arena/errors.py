"""Exit codes, and the failures that a user can act on. Each message gives the cause and the remedy."""

from enum import IntEnum

from decision_arena.wording import Words, words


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
        self.run_id: str | None = None
        super().__init__(self.words)

    def __str__(self) -> str:
        return self.words.en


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
