"""Which nudge meets which obstacle. This is advice, after Thaler and Sunstein, Nudge (2008), and predicts no effect."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Literal

from decision_arena.analysis.prospect import better_frame

Obstacle = Literal["inertia", "overload", "doubt", "fear", "unseen_results", "procrastination"]

NUDGES: dict[Obstacle, str] = {
    "inertia": "default",
    "overload": "order",
    "doubt": "norm",
    "fear": "framing",
    "unseen_results": "feedback",
    "procrastination": "commitment",
}


def nudges_for(obstacles: Iterable[Obstacle], adoption: Fraction | None, is_risky: bool) -> dict[str, str]:
    """Each nudge, with the name of its advice. Citing a minority's example backfires: Schultz and others (2007)."""
    norm = "norm_unknown" if adoption is None else "norm_majority" if adoption * 2 > 1 else "norm_minority"
    variants = {"norm": norm, "framing": f"framing_{better_frame(is_risky)}"}
    return {NUDGES[obstacle]: variants.get(NUDGES[obstacle], NUDGES[obstacle]) for obstacle in obstacles}
