"""What a verification found."""

from dataclasses import dataclass, field

from decision_arena.wording import Lang, Words, words


@dataclass
class Findings:
    problems: list[Words] = field(default_factory=list)
    proved: list[Words] = field(default_factory=list)
    notices: list[Words] = field(default_factory=list)
    """What could not be checked, and what a reader should know. None of it is a failure."""
    lang: Lang = "en"
    head: str = ""
    """The hash of the last event."""

    @property
    def ok(self) -> bool:
        return not self.problems

    def fail(self, key: str, /, **values: object) -> None:
        self.problems.append(words(f"records_verify.{key}", **values))

    def prove(self, key: str, /, **values: object) -> None:
        self.proved.append(words(f"records_verify.{key}", **values))

    def notice(self, key: str, /, **values: object) -> None:
        self.notices.append(words(f"records_verify.{key}", **values))
