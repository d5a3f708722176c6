"""A sum that is the others added up is their total, whatever it is called."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import combinations

_MOST_PARTS = 8
_LONGEST_TERM = 10


@dataclass(frozen=True)
class Part:
    value: Decimal
    period: int | None = None
    """The months that it pays for."""
    is_one_year: bool = False
    """It is one of a series, as "year 2" is."""


def months_covered(total: Decimal, parts: Sequence[Part]) -> int | None:
    """None where the parts, or all but one, do not make the total. 0 where they do and none of them recurs."""
    parts = [part for part in parts if 0 < part.value < total]
    if not (1 < len(parts) <= _MOST_PARTS or (len(parts) == 1 and parts[0].period)):
        return None
    for chosen in (parts, *(combinations(parts, len(parts) - 1) if parts[2:] else ())):
        if sum(part.value for part in chosen) == total:
            periods = [part.period or 0 for part in chosen if not part.is_one_year]
            return max([12 * sum(part.is_one_year for part in chosen), *periods])
        for months in range(12, 12 * _LONGEST_TERM + 1, 12):
            if sum(part.value * months / (part.period or months) for part in chosen) == total:
                return months
    return None


def closes(column: Sequence[Decimal]) -> bool:
    """The last row is the sum of those above it, of which one may be a deduction."""
    above = [abs(value) for value in column[:-1]]
    return len(above) > 1 and column[-1] in {sum(above) - 2 * less for less in [Decimal(0), *above[2:]]}
