"""The award rule applied to the options still in the field, under every way in which the unknowns could turn out."""

from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from functools import cmp_to_key
from itertools import product
from math import prod

from decision_arena.case.formula import FormulaError, Values, compute, names, rounded, uses_field
from decision_arena.case.units import convert
from decision_arena.domain.case import AwardRule, CaseFile, Measure, Term
from decision_arena.domain.evaluation import Cell, OptionStatus

MAX_SCENARIOS = 2048
"""Past this many combinations of unknowns the contest counts as unsettled."""
_NOISE_PLACES = 12


def points(rule: AwardRule, term: Term, values: Values, field: Sequence[Values]) -> Decimal:
    exact = term.weight * compute(term.formula, values, field)
    return exact if rule.decimals is None else rounded(exact, rule.decimals)


def total(rule: AwardRule, values: Values, field: Sequence[Values]) -> Decimal:
    return rounded(sum((points(rule, term, values, field) for term in rule.terms), Decimal(0)), _NOISE_PLACES)


def compare(rule: AwardRule, first: Values, second: Values, field: Sequence[Values]) -> int:
    """1 if the first is ahead, -1 if it is behind, 0 for a tie that no stated tie-break settles."""
    steps = [(total(rule, first, field), total(rule, second, field), rule.direction)]
    for tie_break in rule.tie_breaks:
        if tie_break.subject not in first or tie_break.subject not in second:
            break
        steps.append((first[tie_break.subject], second[tie_break.subject], tie_break.direction))
    for ours, theirs, direction in steps:
        if ours != theirs:
            return 1 if (ours > theirs) == (direction == "highest") else -1
    return 0


def in_order(rule: AwardRule, field: Mapping[str, Values]) -> list[str]:
    members = list(field.values())

    def behind(first: str, second: str) -> int:
        return compare(rule, field[second], field[first], members)

    return sorted(field, key=cmp_to_key(behind))


def readings(case: CaseFile, option: str, measure: Measure) -> list[Decimal]:
    """Every value that the standing facts give, in the measure's unit. Empty if there is none, or one is foreign."""
    stated = [fact.quantity for fact in case.standing(option, measure.id) if fact.quantity is not None]
    converted = [convert(quantity, measure.unit) for quantity in stated]
    return [] if None in converted else sorted({end for quantity in converted if quantity for end in quantity.ends})


class Contest:
    """The options that are not disqualified, and all the values that each could turn out to have."""

    def __init__(self, case: CaseFile, cells: list[Cell], statuses: Mapping[str, OptionStatus]) -> None:
        self.rule = case.award
        self.statuses = statuses
        self.options = [option for option, status in statuses.items() if status != "disqualified"]
        terms = self.rule.terms if self.rule else []
        self.needed = {name for term in terms for name in names(term.formula)}
        self.interdependent = any(uses_field(term.formula) for term in terms)
        self._possible = {option: self._possible_values(case, cells, option) for option in self.options}

    def known(self) -> dict[str, Values]:
        """The options whose total can be worked out, with the values that are certain."""
        field: dict[str, Values] = {}
        for option, possible in self._possible.items():
            certain = {subject: values[0] for subject, values in possible.items() if len(values) == 1}
            if self.needed <= certain.keys():
                field[option] = certain
        if self.rule is None:
            return {}
        try:
            for values in field.values():
                total(self.rule, values, list(field.values()))
        except FormulaError:
            return {}
        return field

    def winner(self) -> str | None:
        """The eligible option that beats every other, whatever the unknowns turn out to be."""
        eligible = [option for option in self.options if self.statuses[option] == "eligible"]
        return next((o for o in eligible if all(self.surely_beats(o, r) for r in self.options if r != o)), None)

    def could_win(self, option: str) -> bool:
        rivals = (rival for rival in self.options if rival != option and self.statuses[rival] == "eligible")
        return option in self.options and not any(self.surely_beats(rival, option) for rival in rivals)

    def surely_beats(self, option: str, rival: str) -> bool:
        if self.rule is None:
            return False
        # A benchmark such as the lowest compliant price moves with who else is in the field.
        others = [o for o in self.options if o not in (option, rival)] if self.interdependent else []
        absent = {other: self.statuses[other] == "undetermined" for other in others}
        counts = [self._count(member) + absent.get(member, False) for member in (option, rival, *others)]
        if not all(self._count(member) for member in (option, rival, *others)) or prod(counts) > MAX_SCENARIOS:
            return False
        choices = [[*self._variants(other), *([{}] if absent[other] else [])] for other in others]
        try:
            return all(
                compare(self.rule, ours, theirs, [ours, theirs, *filter(None, rest)]) > 0
                for ours, theirs, *rest in product(self._variants(option), self._variants(rival), *choices)
            )
        except FormulaError:
            return False

    def _count(self, option: str) -> int:
        possible = self._possible[option]
        return prod(map(len, possible.values())) if self.needed <= possible.keys() else 0

    def _variants(self, option: str) -> Iterator[Values]:
        possible = self._possible[option]
        return (dict(zip(possible, values, strict=True)) for values in product(*possible.values()))

    def _possible_values(self, case: CaseFile, cells: list[Cell], option: str) -> dict[str, list[Decimal]]:
        tie_breaks = {tie_break.subject for tie_break in self.rule.tie_breaks} if self.rule else set()
        possible = {}
        for measure in case.measures:
            if measure.id in self.needed | tie_breaks:
                scale = [] if measure.maximum is None else [Decimal(0), measure.maximum]
                possible[measure.id] = readings(case, option, measure) or scale
        for cell in cells if tie_breaks else []:
            if cell.option == option and cell.requirement in tie_breaks and cell.status != "unknown":
                possible[cell.requirement] = [Decimal(cell.status == "met")]
        return {subject: values for subject, values in possible.items() if values}
