"""One side of a size that is given as length × width × height."""

import re

from decision_arena.case.mention import narrow
from decision_arena.case.rules.options.evidence import Cell
from decision_arena.case.rules.requirements.clauses import Clause
from decision_arena.case.rules.terms import terms
from decision_arena.case.rules.vocabulary import find, without

_SIDES = {"length": "l长", "width": "w宽", "depth": "d深", "height": "h高"}
_BY = r" ?[×x*] ?"
_UNIT = r"(?<![a-z])[mc]?m(?![a-z])|[毫厘]?米"
_NAME = r"([长宽深高])度?|(length|width|depth|height|[lwdh])"
_LEGEND = re.compile(rf"(?<![a-z])(?:(?:{_NAME})(?:{_BY})?){{3}}(?![a-z])", re.I)
_SIZE = re.compile(_BY.join([rf"(?<![\d,.])(\d(?:[\d,.]{{0,7}}\d)?) ?(?:{_UNIT})?"] * 3), re.I)


def side_asked(clause: Clause, cell: Cell) -> str:
    """The cell as if it gave only the side that the limit is on, or nothing. Only a legend says which is which."""
    text = narrow(cell.text)
    size = _SIZE.search(text)
    words = f"{narrow(cell.label)} ; {text[: size.start()]}" if size else ""
    legend = _LEGEND.search(words)
    asked = [
        (marks, said[0]) for side, marks in _SIDES.items() if (said := find(f"contrasts.side_{side}", clause.subject))
    ]
    if not (size and legend and len(asked) == 1):
        return ""
    # The size of the packing, or of the inside, is another.
    title = re.split("[,;]", words[: legend.start()].rstrip(" ;"))[-1]
    if not terms(without("figure.size", title)).keys <= clause.terms.keys:
        return ""
    (marks, name), units = asked[0], set(re.findall(_UNIT, size[0]) or re.findall(_UNIT, words))
    order = [found[0][0].lower() for found in re.finditer(_NAME, legend[0], re.I)]
    numbers = [number for mark, number in zip(order, size.groups(), strict=False) if mark in marks]
    return f"{name} {numbers[0]} {units.pop()}" if len(numbers) == len(units) == 1 else ""
