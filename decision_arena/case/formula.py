"""The small formulas that stand in for a model's arithmetic, computed with Decimal and never with eval.

A formula has numbers, `13%`, measures by id, + - * / and brackets, `a if x > y else b`, min, max and abs, and
lowest, highest and mean, which run over the options still in the field.
"""

import ast
import operator
import re
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from decimal import ROUND_HALF_UP, Decimal, DecimalException
from functools import lru_cache

Values = Mapping[str, Decimal]
Operation = Callable[[Decimal, Decimal], Decimal]

MAX_LENGTH = 400
_NUMBER = re.compile(r"(?<![\w.])(\d+(?:\.\d+)?)(\s*%)?")
_ARITHMETIC: dict[type, Operation] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
}
_ORDER: dict[type, Callable[[Decimal, Decimal], bool]] = {
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}
_PLAIN: dict[str, Callable[[list[Decimal]], Decimal]] = {"min": min, "max": max, "abs": lambda x: abs(x[0])}
_OVER_FIELD: dict[str, Callable[[list[Decimal]], Decimal]] = {
    "lowest": min,
    "highest": max,
    "mean": lambda values: sum(values, Decimal(0)) / len(values),
}
_FIELD_CALL = re.compile(rf"(?:{'|'.join(_OVER_FIELD)})\(\s*\w+\s*\)")


class FormulaError(ValueError):
    """Worded for the model that wrote the formula."""


def tidy(formula: str) -> str:
    text = unicodedata.normalize("NFKC", formula).translate(str.maketrans("×÷−", "*/-")).strip()
    # Inside min( ) or max( ) a comma separates arguments.
    return text if re.search(r"m(in|ax)\(", text) else re.sub(r"(?<=\d),(?=\d{3}(?!\d))", "", text)


def operands(formula: str) -> list[tuple[Decimal, bool]]:
    """Each number as written, and whether it is a percentage."""
    return [(Decimal(number), bool(percent)) for number, percent in _NUMBER.findall(tidy(formula))]


def names(formula: str) -> set[str]:
    found = {node.id for node in ast.walk(_parse(formula)) if isinstance(node, ast.Name)}
    return found - {*_PLAIN, *_OVER_FIELD}


def uses_field(formula: str) -> bool:
    """Whether one option's result depends on the others."""
    return any(f"{name}(" in tidy(formula).replace(" ", "") for name in _OVER_FIELD)


def compute(formula: str, values: Values | None = None, field: Sequence[Values] = ()) -> Decimal:
    try:
        return _value(_parse(formula), values or {}, field)
    except KeyError as missing:
        raise FormulaError(f"the formula `{formula}` uses {missing}, which has no value") from None
    except DecimalException:
        raise FormulaError(f"the formula `{formula}` divides by zero") from None


def filled(formula: str, values: Values, field: Sequence[Values], show: Callable[[Decimal], str]) -> str:
    """The formula as a reader would redo it by hand."""
    text = _FIELD_CALL.sub(lambda call: f"{rounded(compute(call[0], values, field), 4):f}", tidy(formula))
    text = re.sub(r"[A-Za-z_]\w*", lambda name: f"{values[name[0]]:f}" if name[0] in values else name[0], text)
    text = _NUMBER.sub(lambda number: show(Decimal(number[1])) + ("%" if number[2] else ""), text)
    return re.sub(r"\s*([*/])\s*", lambda sign: " × " if sign[1] == "*" else " ÷ ", text)


def rounded(number: Decimal, places: int) -> Decimal:
    scale = Decimal(10) ** places
    return (number * scale).to_integral_value(ROUND_HALF_UP) / scale


@lru_cache(maxsize=1024)
def _parse(formula: str) -> ast.expr:
    if len(formula) > MAX_LENGTH or re.search("['\"#]", tidy(formula)):
        raise FormulaError(f"a formula is plain arithmetic of at most {MAX_LENGTH} characters")
    # Numbers become strings, so that no float ever holds them.
    source = _NUMBER.sub(lambda n: f"'{Decimal(n[1]) / 100 if n[2] else n[1]}'", tidy(formula))
    try:
        return ast.parse(source, mode="eval").body
    except (SyntaxError, ValueError, MemoryError, RecursionError):
        raise FormulaError(f"`{formula}` is not a formula: use plain numbers, + - * / and brackets") from None


def _value(node: ast.expr, values: Values, field: Sequence[Values]) -> Decimal:
    def of(child: ast.expr) -> Decimal:
        return _value(child, values, field)

    match node:
        case ast.Constant(value=str(number)):
            return Decimal(number)
        case ast.Name(id=name):
            return values[name]
        case ast.UnaryOp(op=ast.USub(), operand=operand):
            return -of(operand)
        case ast.BinOp(left=left, op=op, right=right) if type(op) in _ARITHMETIC:
            return _ARITHMETIC[type(op)](of(left), of(right))
        case ast.IfExp(test=ast.Compare(left=left, ops=[order], comparators=[right])) if type(order) in _ORDER:
            return of(node.body if _ORDER[type(order)](of(left), of(right)) else node.orelse)
        case ast.Call(func=ast.Name(id=name), args=[ast.Name(id=measure)], keywords=[]) if name in _OVER_FIELD:
            return _OVER_FIELD[name]([member[measure] for member in field or [values]])
        case ast.Call(func=ast.Name(id=name), args=[_, *_] as arguments, keywords=[]) if name in _PLAIN:
            return _PLAIN[name]([of(argument) for argument in arguments])
    raise FormulaError("a formula may use only + - * /, min, max, abs, and lowest, highest or mean of one measure")
