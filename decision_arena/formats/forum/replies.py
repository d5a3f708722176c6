"""What the forum's speakers reply."""

from pydantic import ConfigDict, Field

from decision_arena.formats.biases import BiasReply
from decision_arena.formats.replies import PointReply, Reply, Said


class SeatReply(Reply):
    speaker: str
    position: str = ""
    weight: int = Field(1, ge=1, le=3)


class AgendaReply(Reply):
    text: Said
    positions: list[Said] = Field(min_length=2, max_length=5)
    seats: list[SeatReply] = []


class SpeechReply(Reply):
    text: Said
    points: list[PointReply] = []


class StandReply(SpeechReply):
    position: str
    grants: list[str] = []


class QuestionReply(Reply):
    to: str
    text: Said


class RulingReply(Reply):
    id: str
    reason: str = ""


class CheckReply(Reply):
    text: Said
    unsound: list[RulingReply] = []


class SummaryReply(Reply):
    text: Said
    valid: list[str] = []
    rebuttals: list[RulingReply] = []
    dodges: list[RulingReply] = []
    biases: list[BiasReply] = []


class BallotReply(Reply):
    position: str
    text: Said


class WeighingReply(Reply):
    position: str
    pros: list[str] = []
    cons: list[str] = []


class ActionReply(Reply):
    task: Said
    owner: str = ""
    due_in_days: int | None = Field(None, ge=0, le=3650)


class ClosingReply(Reply):
    text: Said
    agreed: list[str] = []
    disputed: list[str] = []
    open_questions: list[str] = []
    weighings: list[WeighingReply] = []
    actions: list[ActionReply] = []


class EstimateReply(Reply):
    model_config = ConfigDict(allow_inf_nan=False)

    speaker: str
    discount: float = Field(ge=0, lt=1)
    outside: float = Field(ge=0, le=1)
    win: float = Field(ge=-10, le=10)
    compromise: float = Field(ge=-10, le=10)
    concede: float = Field(ge=-10, le=10)
    deadlock: float = Field(ge=-10, le=10)
    grounds: str = ""
    risky: bool
    as_gain: Said
    as_loss: Said
    nudge: str = ""
    how: str = ""


class EstimatesReply(Reply):
    speakers: list[EstimateReply]
