"""A part of an answer that denies a thing, puts it off or takes it back."""

from decision_arena.case.rules.conditions.demands import FEATURES, likeness
from decision_arena.case.rules.terms import Terms
from decision_arena.case.rules.vocabulary import has, keys, without

AGAINST = (
    "judge.lacking",
    "judge.future",
    "judge.qualified",
    "judge.open",
    "judge.loose_negation",
    "judge.short_of",
    "echo.doubt",
)


def is_reservation(piece: str) -> bool:
    """Not "but the invoices come by post", which turns to another matter."""
    is_turn = has("echo.turn", piece)
    if is_turn and not has("echo.same_subject", piece) and likeness(piece).weight >= 3:
        is_turn = has("echo.turn", piece.strip().partition(" ")[2] or piece[2:])
    return is_turn or has("judge.qualified", without("judge.only", piece)) or has("judge.future", piece)


def takes_back(piece: str, is_hosting: bool = False) -> bool:
    """A reservation, or a doubt with too few words of its own to be about something else."""
    piece = without("demand.free", piece)
    if is_reservation(piece) or (is_hosting and has("hosting.cloud", piece)) or has("echo.only", piece):
        return True
    if has("demand.kept_in", piece):
        return False
    rest = piece = without("demand.takes_time", piece)
    for key in AGAINST:
        rest = without(key, rest)
    return rest != piece and likeness(rest).weight < 2.5


def rules_out(core: Terms, piece: str) -> bool:
    """It denies something wider: with no Sage link at all, there is no Sage payroll link."""
    rest = piece = without("demand.free", piece)
    for key in ("judge.lacking", "judge.none", "judge.future"):
        rest = without(key, rest)
    denied = likeness(without("echo.verb", rest))
    least = 0.3 if denied.codes or denied.keys & FEATURES else 0.5
    return rest != piece and denied.share_in(core) == 1 and core.share_in(denied) >= least and denied.weight >= 1


def is_substitute(asked: str, answer: str) -> bool:
    """The answer names what would be given instead, and not what is wanted."""
    kinds = (key for key in keys("wanted") if has(key, asked) and not has(key, answer))
    return any(
        has(other, answer) and not has(other, asked) for other in (k.replace("wanted", "substitute") for k in kinds)
    )
