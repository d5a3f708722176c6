"""What a criterion's scores are marked out of."""

from collections import Counter
from decimal import Decimal

from decision_arena.case.rules.award import NotUnderstood, Scheme
from decision_arena.case.rules.scores import Mark, scale_in
from decision_arena.case.rules.vocabulary import has
from decision_arena.case.rules.weights import Criterion


def scale_of(criterion: Criterion, marks: list[Mark], scheme: Scheme, *, exact: bool) -> Decimal | None:
    """`exact` where the score is added to a computed one, so that a guess at its scale would change the order."""
    top: Decimal = max([Decimal(0), *(mark.value for mark in marks)])
    whole = [mark for mark in marks if has("score.aggregate", mark.label)] or marks
    if any(mark.scale == criterion.weight for mark in marks):
        return criterion.weight
    if len({mark.label for mark in whole}) > 1 and criterion.is_points and top <= criterion.weight:
        return criterion.weight
    if stated := Counter(mark.scale for mark in whole if mark.scale):
        return stated.most_common(1)[0][0]
    notes = " ".join(p.block.text for m in marks[:1] for p in m.statement.source.places if not p.block.cells)
    around = [f"{m.statement.place.heading} ; {notes[:2000]}" for m in marks[:1]]
    general: set[Decimal] = {
        scale
        for text in (*around, *(text for text, _ in scheme.sentences))
        if (scale := scale_in(text)) and scale >= top
    }
    if general == {criterion.weight}:
        return criterion.weight
    if criterion.is_points and top <= criterion.weight and not any(scale <= 10 for scale in general):
        return criterion.weight
    if top > 100:
        # Marks on another scale, and no heading says which criteria share it.
        raise NotUnderstood
    if general and (min(general) <= 10 or top > criterion.weight):
        return min(general)
    if top > max(criterion.weight, Decimal(10)):
        return Decimal(100)
    if marks and (exact or criterion.is_points):
        raise NotUnderstood
    return None
