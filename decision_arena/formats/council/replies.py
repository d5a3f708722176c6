"""What the chair and the members reply. Nothing here is trusted until code has checked it."""

import re
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from decision_arena.formats.replies import Lenient, PointReply, Reply, Said


def _claim_id(said: Any) -> Any:
    found = re.fullmatch(r"\W*c?(\d+\.\d+)\W*", str(said), re.I)
    return f"c{found[1]}" if found else said


ClaimId = Annotated[str, BeforeValidator(_claim_id)]
PathId = Annotated[str, Lenient]


class CardReply(Reply):
    name: Annotated[str, Field(min_length=1, max_length=40)]
    title: Said
    value: Said
    stance: Said
    path: PathId
    concern: Said
    manner: Said
    catchphrase: Said
    lens: Said
    friction: str = ""
    outsider: bool = False


class RosterReply(Reply):
    restated: Said
    tensions: Annotated[list[Said], Field(min_length=1)]
    paths: Annotated[list[Said], Field(min_length=2, max_length=8)]
    members: list[CardReply]
    remark: str = ""
    """Whom the chair merged and why it stopped, or what it changed."""


class MoveReply(PointReply):
    answers: ClaimId | None = None
    move: Annotated[Literal["rebut", "qualify", "extend", "agree"], Lenient] | None = None


class ChangeReply(Reply):
    by: ClaimId | None = None
    reason: str = ""


class SpeechReply(Reply):
    text: Said
    points: Annotated[list[MoveReply], Field(min_length=1, max_length=6)]
    path: PathId
    new_path: str = ""
    changed: ChangeReply | None = None
    main_point: Said


class CallReply(Reply):
    question: Said
    options: Annotated[list[Said], Field(min_length=2, max_length=4)]


class NotesReply(Reply):
    friction: list[Said] = []
    convergence: list[Said] = []
    open_questions: list[Said] = []
    calls: Annotated[list[CallReply], Field(max_length=2)] = []
    circling: bool = False
    elsewhere: Said


class PickReply(Reply):
    member: Said
    claim: ClaimId
    question: str = ""


class PicksReply(Reply):
    picks: Annotated[list[PickReply], Field(min_length=1)]
    contrast: str = ""


class ExplanationReply(Reply):
    text: Said


class FindingReply(Reply):
    text: Said
    claims: list[ClaimId] = []


class DisagreementReply(Reply):
    question: Said
    sides: list[ClaimId]
    breaker: Said


class PathReply(Reply):
    path: PathId
    risks: list[Said] = []
    ruled_out: bool = False
    """By a point that the user settled."""


class SummaryReply(Reply):
    consensus: list[FindingReply] = []
    disagreements: list[DisagreementReply] = []
    insights: list[FindingReply] = []
    paths: list[PathReply]
    flags: list[FindingReply] = []
