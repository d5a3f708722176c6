"""An amount with its unit, and a bound on one."""

from decimal import Decimal
from typing import Literal

from decision_arena.domain.base import Data

Comparator = Literal["<=", "<", ">=", ">", "="]

DATE = "date"


class Quantity(Data):
    value: Decimal
    """With 万, 亿 or million multiplied out. A date is the number YYYYMMDD."""
    unit: str = ""
    """Canonical where it is known (`CNY`, `month`, `kg`, `%`, `date`), otherwise as written."""
    upto: Decimal | None = None
    """Set when the true amount is only known to lie between `value` and this, as a month does in days."""

    @property
    def ends(self) -> list[Decimal]:
        return [self.value] if self.upto is None else [self.value, self.upto]


class Limit(Data):
    comparator: Comparator
    quantity: Quantity
