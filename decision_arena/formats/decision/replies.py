"""The shapes that models reply in. Nothing here is trusted until code has checked it against the documents."""

from decimal import Decimal
from typing import Annotated

from pydantic import Field

from decision_arena.domain.case import Direction, Force
from decision_arena.domain.debate import Stance
from decision_arena.domain.evaluation import Verdict
from decision_arena.domain.quantity import Comparator
from decision_arena.domain.ruling import Priority
from decision_arena.formats.replies import Lenient, Quote, Quoted, Reply, Said


class OptionReply(Reply):
    name: Said
    aliases: list[str] = []
    files: list[str] = []
    quotes: list[Quote] = []


class LimitReply(Reply):
    comparator: Annotated[Comparator, Lenient]
    value: str
    unit: str = ""


class RequirementReply(Reply):
    name: Said
    force: Annotated[Force, Lenient]
    limits: list[LimitReply] = []
    measure: str | None = None
    quotes: list[Quote]
    replaces: list[Quote] = []


class MeasureReply(Reply):
    id: str
    name: Said
    unit: str = ""
    is_price: bool = False
    maximum: Annotated[Decimal, Field(gt=0, le=10_000)] | None = None


class TermReply(Reply):
    name: Said
    weight: str = "1"
    formula: str


class TieBreakReply(Reply):
    subject: str
    direction: Annotated[Direction, Lenient]


class AwardReply(Quoted):
    direction: Annotated[Direction, Lenient]
    terms: list[TermReply] = Field(min_length=1)
    tie_breaks: list[TieBreakReply] = []
    decimals: Annotated[int, Field(ge=0, le=6)] | None = None


class CriterionReply(Reply):
    name: Said
    weight: Decimal = Field(gt=0, le=100)


class FactReply(Reply):
    option: str = ""
    subject: str
    value: str | None = None
    unit: str = ""
    periods: list[tuple[str, str]] = []
    met: bool | None = None
    reason: str = ""
    quotes: list[Quote] = []


class FactsReply(Reply):
    facts: list[FactReply]


class FrameReply(Reply):
    goal: str = ""
    background: list[Quoted] = []
    options: list[OptionReply]
    requirements: list[RequirementReply]
    ignored: list[str] = []
    measures: list[MeasureReply] = []
    award: AwardReply | None = None
    criteria: list[CriterionReply] = []
    doubts: list[Quoted] = []
    facts: list[FactReply] = []


class ClaimReply(Quoted):
    stance: Annotated[Stance, Lenient]
    option: str | None = None
    requirement: str | None = None
    answers: str | None = None
    amend: FactReply | None = None
    bias: str = ""


class Position(Reply):
    verdict: Annotated[Verdict, Lenient]
    choice: str | None = None
    summary: Said


class SpeechReply(Position):
    claims: list[ClaimReply] = []
    alternatives: list[str] = []


class ScoreReply(Reply):
    subject: str
    score: Decimal = Field(ge=0, le=10)
    quotes: list[Quote] = []


class ScoresReply(Reply):
    scores: list[ScoreReply]


class DraftReply(Position):
    upheld: list[str] = []
    overruled: list[str] = []


class WeighedReply(Reply):
    claim: str
    reason: str


class ActionReply(Reply):
    task: Said
    owner: Said
    due_in_days: int = Field(ge=0, le=3650)
    priority: Annotated[Priority, Lenient]


class QuestionReply(Reply):
    option: str
    text: Said


class RulingReply(Position):
    reasons: list[Quoted] = []
    conditions: list[str] = []
    accepted: list[WeighedReply] = []
    dismissed: list[WeighedReply] = []
    risks: list[str] = []
    actions: list[ActionReply] = []
    questions: list[QuestionReply] = []
