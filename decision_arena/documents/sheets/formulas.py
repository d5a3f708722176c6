"""Works out the plain formulas of a workbook that a program wrote and no spreadsheet has opened since.

Such a file stores no results. Arithmetic and the common totals are computed; anything else stays unknown.
"""

import math
import operator
import re
from collections.abc import Callable
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from functools import lru_cache
from statistics import fmean

from decision_arena.documents.sheets.looks import Value
from decision_arena.documents.sheets.sheet import Area

Position = tuple[int, int]
Range = list[Value | None]

# Cells that one workbook's formulas may visit, so that running totals cannot take quadratic time.
_VISITS = 3_000_000
_CELL = r"\$?[A-Z]{1,3}\$?\d+"
_TOKEN = re.compile(rf"(?:'[^']+'!|\w+!)?{_CELL}(?::{_CELL})?(?![\w(])|[A-Z]+\(|\d*\.?\d+(?:E[+-]?\d+)?|\S")
_OPERATORS: dict[str, tuple[int, Callable[[float, float], float]]] = {
    "+": (1, operator.add),
    "-": (1, operator.sub),
    "*": (2, operator.mul),
    "/": (2, operator.truediv),
    "^": (3, math.pow),
}
_TOTALS: dict[str, Callable[[list[float]], float]] = {
    "SUM": math.fsum,
    "AVERAGE": fmean,
    "MIN": min,
    "MAX": max,
    "PRODUCT": lambda numbers: math.prod(numbers) if numbers else 0,
    "COUNT": len,
}


@dataclass(frozen=True)
class Formula:
    text: str
    origin: Position
    """Cells that share a formula move its relative references by their distance from here."""


@lru_cache(maxsize=20_000)
def column_number(letters: str) -> int:
    return sum((ord(letter) - 64) * 26**at for at, letter in enumerate(reversed(letters.upper())))


def area_of(reference: str, shift: Position = (0, 0)) -> Area:
    corners = [
        (int(row or 1) + (0 if fixed_row else shift[0]), column_number(column) + (0 if fixed_column else shift[1]))
        for fixed_column, column, fixed_row, row in re.findall(r"(\$?)([A-Za-z]{1,3})(\$?)(\d*)", reference)
    ] or [(1, 1)]
    rows, columns = zip(*corners, strict=True)
    return min(rows), min(columns), max(rows), max(columns)


class Calculator:
    def __init__(self, sheets: dict[str, dict[Position, Value | Formula]]) -> None:
        self._sheets = sheets
        self._results: dict[tuple[str, Position], float | None] = {}
        self._visits = 0

    def result(self, sheet: str, at: Position) -> float | None:
        formula = self._sheets[sheet][at]
        if (sheet, at) not in self._results and isinstance(formula, Formula):
            # A circular reference finds this, and so stays unknown.
            self._results[sheet, at] = None
            shift = (at[0] - formula.origin[0], at[1] - formula.origin[1])
            try:
                self._results[sheet, at] = _Expression(self, sheet, formula.text, shift).value()
            except (ArithmeticError, LookupError, RecursionError, ValueError):
                return None
        return self._results[sheet, at]

    def cells(self, sheet: str, area: Area) -> Range:
        top, left, bottom, right = area
        size = (bottom - top + 1) * (right - left + 1)
        if self._visits + size > _VISITS:
            raise ValueError("too much to compute")
        self._visits += size
        return [self._cell(sheet, (row, column)) for row in range(top, bottom + 1) for column in range(left, right + 1)]

    def _cell(self, sheet: str, at: Position) -> Value | None:
        value = self._sheets[sheet].get(at)
        if isinstance(value, Formula):
            value = self.result(sheet, at)
            if value is None:
                raise ValueError("depends on an unknown")
        if isinstance(value, str) and value.startswith("#"):
            raise ValueError("depends on an error")
        return value


class _Expression:
    def __init__(self, calculator: Calculator, sheet: str, text: str, shift: Position) -> None:
        self._calculator, self._sheet, self._shift = calculator, sheet, shift
        self._tokens = ["", *reversed(_TOKEN.findall(text.removeprefix("=")))]

    def value(self) -> float:
        result = _number(self._operation(1))
        if self._tokens != [""] or not math.isfinite(result):
            raise ValueError("not plain arithmetic")
        return result

    def _operation(self, weakest: int) -> float | Range:
        left = self._operand()
        while self._tokens[-1] in _OPERATORS and _OPERATORS[self._tokens[-1]][0] >= weakest:
            strength, apply = _OPERATORS[self._tokens.pop()]
            left = apply(_number(left), _number(self._operation(strength + 1)))
        return left

    def _operand(self) -> float | Range:
        token = self._tokens.pop()
        value: float | Range
        if token in ("+", "-"):
            return _number(self._operand()) * (-1 if token == "-" else 1)
        if token.endswith("("):
            value = _call(token[:-1], self._arguments())
        elif (re.search(f"{_CELL}$", token) and not token[0].isdigit()) or "!" in token:
            sheet, _, reference = token.rpartition("!")
            value = self._calculator.cells(sheet.strip("'") or self._sheet, area_of(reference, self._shift))
        else:
            value = float(token)
        if self._tokens[-1] == "%":
            self._tokens.pop()
            return _number(value) / 100
        return value

    def _arguments(self) -> list[float | Range]:
        arguments = [self._operation(1)]
        while (token := self._tokens.pop()) == ",":
            arguments.append(self._operation(1))
        if token != ")":
            raise ValueError("not plain arithmetic")
        return arguments


def _number(value: float | Range) -> float:
    if not isinstance(value, list):
        return value
    [only] = value
    return float(only or 0)


def _call(name: str, arguments: list[float | Range]) -> float:
    ranges: list[Range] = [each if isinstance(each, list) else [each] for each in arguments]
    if not name:
        [inside] = arguments
        return _number(inside)
    if name == "ROUND":
        value, places = map(_number, arguments)
        return float(Decimal(f"{value:.15g}").quantize(Decimal(1).scaleb(-int(places)), ROUND_HALF_UP))
    if name == "SUMPRODUCT":
        rows = zip(*ranges, strict=True)
        return math.fsum(math.prod(cell if isinstance(cell, float) else 0 for cell in row) for row in rows)
    return float(_TOTALS[name]([cell for each in ranges for cell in each if isinstance(cell, float)]))
