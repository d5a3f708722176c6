"""A statement as the reply to a question: its row's label, its column, or a question put above it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from decision_arena.case.rules.conditions.demands import alike, likeness
from decision_arena.case.rules.figures.matching import Reading
from decision_arena.case.rules.options.evidence import Evidence, Statement
from decision_arena.case.rules.papers.passages import parts
from decision_arena.case.rules.terms import Terms
from decision_arena.case.rules.vocabulary import has

_ANSWERS = 5
"""How many paragraphs may answer one question."""
_PIECES = (
    r"[，；;。]|,(?!\d{3}| ?(?:19|20)\d\d)|(?<=[a-z]{4})\. (?=[A-Z])|(?= but | however|但)"
    r"|(?= and [a-z]+s (?:you |the \w+ )?(?:if|when) )|(?= and (?:its |the )?renewal )"
)
_ASKS = re.compile(r"[?？]\W{0,3}$")


@dataclass(frozen=True)
class Said:
    statement: Statement
    after: Statement | None

    @cached_property
    def question(self) -> str:
        """A row's label and columns, or the question that heads a paragraph."""
        statement = self.statement
        place = statement.place
        above = place.document.blocks[max(place.position - _ANSWERS, 0) : place.position]
        turns = [block.text for block in above if _ASKS.search(block.text) or block.text == place.heading]
        asking = [text for text in turns[-1:] if _ASKS.search(text) and not place.block.cells]
        return " ; ".join([statement.question, *(cell.column for cell in statement.cells), *asking]).strip(" ;")

    @cached_property
    def answer(self) -> str:
        """With the next row's, where that asks more about the same thing: "Who carried it out?"."""
        more = [self.after.answer] if self.after and has("echo.back", self.after.question) else []
        return alike(" ; ".join([self.statement.answer, *more]), not self.statement.is_own)

    @cached_property
    def terms(self) -> Terms:
        return likeness(f"{self.question} ; {self.answer}", not self.statement.is_own)

    @cached_property
    def pieces(self) -> list[str]:
        return parts(self.answer, _PIECES)

    def reading(self, met: bool | None) -> Reading:
        also = (self.after,) if self.after and has("echo.back", self.after.question) else ()
        working = " | ".join(each.text for each in (self.statement, *also)).replace(" ; ", " | ").strip(" :")
        return Reading(self.statement, met=met, working=working[:160], also=also)


def replies(statements: Iterable[Statement], evidence: Evidence) -> list[Said]:
    spoken = (each for each in statements if not each.place.is_heading)
    return [Said(each, evidence.after(each)) for each in spoken]
