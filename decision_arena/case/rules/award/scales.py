"""What a criterion's scores are marked out of."""

from collections import Counter
from collections.abc import Iterator
from decimal import Decimal

from decision_arena.case.rules.award.scheme import NotUnderstood, Scheme
from decision_arena.case.rules.award.scores import Mark, bare, scale_in
from decision_arena.case.rules.award.weights import Criterion
from decision_arena.case.rules.papers.passages import parts
from decision_arena.case.rules.terms import terms
from decision_arena.case.rules.vocabulary import has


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
        scale for text in (*around, *_not_of_others(criterion, scheme)) if (scale := scale_in(text)) and scale >= top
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


def _not_of_others(criterion: Criterion, scheme: Scheme) -> Iterator[str]:
    """What the rules say of scales, but for what they say of other criteria alone."""
    for piece in (piece for text, _ in scheme.sentences if scale_in(text) for piece in parts(text)):
        named = [each for each in scheme.criteria if terms(bare(each.name)).share_in(terms(piece)) > 0.9]
        if not named or criterion in named or has("award.each", piece):
            yield piece
