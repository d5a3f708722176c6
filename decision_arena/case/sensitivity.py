"""What would flip it: the smallest change in one figure, or one weight, after which the winner no longer wins."""

from collections.abc import Callable, Iterator, Mapping
from decimal import Decimal

from decision_arena.case.formula import FormulaError, Values, rounded
from decision_arena.case.matrix import breaks
from decision_arena.case.ranking import compare, in_order
from decision_arena.case.standings import show_weight
from decision_arena.case.units import plain, show
from decision_arena.domain.case import AwardRule, CaseFile, Measure
from decision_arena.domain.evaluation import Flip
from decision_arena.domain.quantity import DATE, Quantity
from decision_arena.wording import tr

_RIVALS_TRIED = 2
_SCAN_STEPS = 16
_HALVINGS = 40
_FARTHEST = 3
"""A figure with no stated scale is tried up to this many times its size."""


def find_flips(case: CaseFile, field: Mapping[str, Values], winner: str, needed: set[str]) -> list[Flip]:
    if case.award is None or len(field) < 2 or winner not in field:
        return []
    movers = [winner, *[option for option in in_order(case.award, field) if option != winner][:_RIVALS_TRIED]]
    measures = [measure for measure in case.measures if measure.id in needed and measure.unit != DATE]
    flips = [_figure_flip(case, case.award, field, winner, mover, measure) for mover in movers for measure in measures]
    flips += _weight_flips(case, case.award, field, winner)
    return sorted((flip for flip in flips if flip), key=lambda flip: flip.share)


def _still_wins(rule: AwardRule, field: Mapping[str, Values], winner: str) -> bool:
    members = list(field.values())
    try:
        return winner in field and all(
            compare(rule, field[winner], field[o], members) > 0 for o in field if o != winner
        )
    except FormulaError:
        return True


def _figure_flip(
    case: CaseFile, rule: AwardRule, field: Mapping[str, Values], winner: str, mover: str, measure: Measure
) -> Flip | None:
    caps = [requirement for requirement in case.requirements if requirement.hard and requirement.measure == measure.id]

    def holds(value: Decimal) -> bool:
        changed = {**field, mover: {**field[mover], measure.id: value}}
        if any(breaks(value, measure.unit, cap) for cap in caps):
            del changed[mover]
        return _still_wins(rule, changed, winner)

    current = field[mover][measure.id]
    threshold = _nearest_change(holds, current, measure.maximum or current * _FARTHEST)
    if threshold is None:
        return None
    threshold = rounded(threshold, 2 if current < 10_000 else 0)
    before, after = (show(Quantity(value=value, unit=measure.unit), case.lang) for value in (current, threshold))
    label = tr(case.lang, "case.flip_label", option=case.name_of(mover), name=measure.name)
    return _flip(case, winner, label, mover, (current, threshold), (before, after))


def _weight_flips(case: CaseFile, rule: AwardRule, field: Mapping[str, Values], winner: str) -> Iterator[Flip]:
    for at, term in enumerate(rule.terms):

        def holds(weight: Decimal, at: int = at) -> bool:
            terms = [t.model_copy(update={"weight": weight}) if n == at else t for n, t in enumerate(rule.terms)]
            return _still_wins(rule.model_copy(update={"terms": terms}), field, winner)

        if term.weight == 1 or len(rule.terms) == 1:
            continue
        threshold = _nearest_change(holds, term.weight, Decimal("0.9999" if term.weight < 1 else 100))
        if threshold is not None:
            label = tr(case.lang, "case.flip_weight", name=term.name)
            shown = (show_weight(term.weight), show_weight(threshold))
            yield _flip(case, winner, label, None, (term.weight, rounded(threshold, 4)), shown)


def _flip(
    case: CaseFile, winner: str, label: str, option: str | None, change: tuple[Decimal, Decimal], shown: tuple[str, str]
) -> Flip:
    current, threshold = change
    share = rounded(abs(threshold - current) / abs(current), 4) if current else Decimal(1)
    key = "case.flip_up" if threshold > current else "case.flip_down" if threshold < current else "case.flip_any"
    values = {"label": label, "before": shown[0], "after": shown[1], "winner": case.name_of(winner)}
    text = tr(case.lang, key, share=plain(rounded(share * 100, 1)), **values)
    return Flip(text=text, label=label, option=option, current=current, threshold=threshold, share=share)


def _nearest_change(holds: Callable[[Decimal], bool], current: Decimal, top: Decimal) -> Decimal | None:
    """Scans towards 0 and towards `top`, then halves the first step across which the winner changes."""
    found = []
    for end in (Decimal(0), max(top, current)):
        steps = [current + (end - current) * step / _SCAN_STEPS for step in range(_SCAN_STEPS + 1)]
        first = next((n for n in range(1, len(steps)) if not holds(steps[n])), None)
        if first is not None:
            inside, outside = steps[first - 1], steps[first]
            for _ in range(_HALVINGS):
                middle = (inside + outside) / 2
                inside, outside = (middle, outside) if holds(middle) else (inside, middle)
            found.append(outside)
    return min(found, key=lambda value: abs(value - current), default=None)
