"""Whether a system and its data stay on the buyer's premises. Saying where they go is an answer too."""

from decision_arena.case.rules.conditions.replies import Said, replies
from decision_arena.case.rules.figures.matching import Reading
from decision_arena.case.rules.options.evidence import Evidence
from decision_arena.case.rules.terms import Terms
from decision_arena.case.rules.vocabulary import has, without

_NOT_SO = ("judge.loose_negation", "judge.future", "judge.elective", "judge.not_ours", "hosting.if_wanted")


def with_hosting(readings: list[Reading], evidence: Evidence, runs_offline: list[Reading]) -> list[Reading]:
    """`runs_offline` is the answer to another part of the same condition."""
    every = replies(evidence.statements, evidence)
    if away := [said for said in every if any(_goes_away(piece, said) for piece in said.pieces)]:
        # Beside an edition for the premises, the cloud is only another way to buy it.
        offers = (p for said in every for p in said.pieces if "onprem" in p and not has("judge.lacking", p))
        if readings or any(not has("judge.future", piece) for piece in offers):
            is_split = any(has("hosting.sent", said.answer) for said in away) and all(r.met for r in readings)
            return [*readings, away[0].reading(False)] if readings and is_split else readings
        return [away[0].reading(False)]
    if readings or any(has("hosting.cloud", said.answer) or "onprem" in said.answer for said in every):
        return readings
    kept = [said for said in every if has("hosting.kept", said.answer) and not _is_hedged(said)]
    return [said.reading(True) for said in kept[:1]] or [reading for reading in runs_offline if reading.met]


def with_work_elsewhere(asked: Terms, readings: list[Reading], evidence: Evidence) -> list[Reading]:
    """Work that must be done on site is not, if the bidder takes the things to its own."""
    for said in replies((each for each in evidence.about(asked.keys) if each.is_own), evidence):
        taken = (piece for piece in said.pieces if has("hosting.taken", piece) and not has("hosting.tools", piece))
        if any(not has("judge.loose_negation", p) for p in taken) and not has("hosting.if_wanted", said.answer):
            return [*readings, said.reading(False)]
    return readings


def _goes_away(piece: str, said: Said) -> bool:
    if not has("hosting.cloud", piece) or "onprem" in piece or any(has(key, piece) for key in _NOT_SO):
        return False
    return has("judge.only", piece) or (has("hosting.sent", piece) and not has("hosting.if_wanted", said.answer))


def _is_hedged(said: Said) -> bool:
    rest = without("hosting.kept", said.answer)
    return any(has(key, rest) for key in ("judge.lacking", "judge.future", "judge.qualified", "demand.exception"))
