"""Whether a point is new. Text alone cannot tell: 建议采购 and 不建议采购 are nearly the same string."""

from collections.abc import Iterable, Sequence

from decision_arena.domain.brief import TYPED
from decision_arena.domain.debate import Claim
from decision_arena.domain.text import dice, same_numbers_and_negations


def echoed(claim: Claim, earlier: Iterable[Claim], threshold: float) -> str | None:
    """The id of the first earlier claim that this one repeats, in its words or in its substance."""
    return next((other.id for other in earlier if _repeats(claim, other, threshold)), None)


def has_stalled(new_points_by_round: Sequence[int], patience: int) -> bool:
    """A patience of 0 never stalls."""
    return 0 < patience <= len(new_points_by_round) and not any(new_points_by_round[-patience:])


def _repeats(claim: Claim, other: Claim, threshold: float) -> bool:
    if (claim.stance, claim.option) != (other.stance, other.option):
        return False
    if claim.amendment is not None and claim.amendment != other.amendment:
        return False
    if dice(claim.text, other.text) >= threshold and same_numbers_and_negations(claim.text, other.text):
        return True
    same_subject = claim.requirement is not None and claim.requirement == other.requirement
    return same_subject and bool(_evidence(claim)) and _evidence(claim) <= _evidence(other)


def _evidence(claim: Claim) -> set[tuple[str, int | None]]:
    """The user's own words set the question: quite different arguments may all quote them."""
    return {(citation.file, citation.block) for citation in claim.citations if citation.file != TYPED}
