"""A model's sentences, made fit for a reader: ids become names, and figures are checked against the record."""

import re
from collections.abc import Iterable
from decimal import Decimal

from decision_arena.case.quantities import find_quantities
from decision_arena.case.units import plain
from decision_arena.domain.case import CaseFile
from decision_arena.domain.text import figures, fold, printable
from decision_arena.wording import listed, tr

_ID = re.compile(r"(?<![A-Za-z0-9])(?:(?:opt|req|val)\d+|c(\d+\.\d+))(?![A-Za-z0-9])")
_ADDRESS = re.compile(r"\s*[\[(（](?:d\d+\.\d+[,，、 ]*)+[\])）]")
_SCALES = [Decimal(10) ** power for power in (0, 2, 3, 4, 6, 8)]
_COUNTING = 31
"""Whole numbers up to this are counts and days, not results."""


class Prose:
    def __init__(self, case: CaseFile, record: Iterable[str]) -> None:
        self._case = case
        self._record = list(record)
        self._figures = {number for text in self._record for number in figures(text)}

    def know(self, text: str) -> None:
        self._figures.update(figures(text))

    def readable(self, text: str) -> str:
        def name(found: re.Match[str]) -> str:
            if found[1]:
                return tr(self._case.lang, "decision.point", number=found[1])
            return self._case.name_of(found[0]) or found[0]

        return _ID.sub(name, _ADDRESS.sub("", printable(text))).strip()

    def unchecked(self, text: str) -> list[str]:
        """Figures that are neither quoted nor computed by code, in any usual scale."""
        numbers = [n for n in figures(_ID.sub("", _ADDRESS.sub("", text))) if n > _COUNTING or n % 1]
        unknown = [n for n in numbers if not any(n * s in self._figures or n / s in self._figures for s in _SCALES)]
        if unknown and self._record:
            # Amounts in words are costly to find, and seldom needed.
            self._figures.update(m.quantity.value for line in self._record for m in find_quantities(line))
            self._record = []
            return self.unchecked(text)
        return list(dict.fromkeys(map(plain, unknown)))

    def flagged(self, text: str) -> str:
        """Readable, and saying so if it holds a figure that nothing bears out."""
        unknown = self.unchecked(text)
        flag = tr(self._case.lang, "decision.figures_unchecked", figures=listed(self._case.lang, unknown))
        return self.readable(text) + (flag if unknown else "")


def option_id(case: CaseFile, said: str | None) -> str | None:
    """The option that a model means, by id or by name."""
    wanted = fold(said or "")
    return next((o.id for o in case.options if wanted in map(fold, (o.id, o.name, *o.aliases))), None)
