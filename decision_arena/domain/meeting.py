"""What is said in a council, debate, forum or tournament, after code has checked it."""

from decision_arena.domain.base import Data
from decision_arena.domain.debate import Claim


class Remark(Data):
    number: int
    """Remarks are read in this order, and the claim `c3.2` is the second of remark 3."""
    seat: str
    """The role's name."""
    speaker: str
    stage: str
    """`speaker` and `stage` are as shown to readers."""
    text: str
    claims: list[Claim] = []
    audience: list[str] | None = None
    """The seats that may hear it. None is everyone. The user may read every remark."""
