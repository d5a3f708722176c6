"""Formatting as Word resolves it: document defaults, then the paragraph's style, the run's style, and the run."""

import re
from dataclasses import dataclass

from decision_arena.documents.ooxml import WORD_NAMESPACE, Element
from decision_arena.documents.prose import WHITE, colour_of

W = f"{{{WORD_NAMESPACE}}}"
VAL = f"{W}val"

Colour = tuple[int, int, int]
Properties = dict[str, Element]
"""The children of a `w:rPr` or `w:pPr`, by tag."""


def value_at(element: Element, *path: str) -> str | None:
    found = None if element is None else element.find("/".join(W + name for name in path))
    return None if found is None else found.get(VAL, "")


def properties(element: Element) -> Properties:
    return {} if element is None else {child.tag: child for child in element}


def setting(found: Properties, name: str) -> str | None:
    return found[W + name].get(VAL, "") if W + name in found else None


def is_set(value: str | None) -> bool:
    return value not in (None, "0", "false", "off")


def shade(shading: Element) -> Colour | None:
    if shading is None:
        return None
    if shading.get(VAL) == "solid":
        return colour_of(shading.get(f"{W}color")) or (0, 0, 0)
    return colour_of(shading.get(f"{W}fill"))


@dataclass(frozen=True)
class Style:
    run: Properties
    paragraph: Properties
    heading: bool = False
    list_id: str | None = None
    list_level: str | None = None
    shaded: bool = False
    """For a table style: it fills some cells, so pale text in the table may well be legible."""
    marks_first_row: bool = False
    """For a table style: it sets the first row in bold or on a fill."""


class Styles:
    def __init__(self, root: Element) -> None:
        self._elements = {style.get(f"{W}styleId"): style for style in root.iterfind(f"{W}style")}
        self._resolved: dict[str | None, Style] = {}
        self.defaults = properties(root.find(f"{W}docDefaults/{W}rPrDefault/{W}rPr"))
        self.normal = next(
            (
                name
                for name, style in self._elements.items()
                if style.get(f"{W}type") == "paragraph" and is_set(style.get(f"{W}default"))
            ),
            None,
        )

    def __getitem__(self, name: str | None) -> Style:
        if name not in self._resolved:
            # Stands in while the parents are resolved, which ends a circular chain.
            self._resolved[name] = Style({}, {})
            if name is not None and name in self._elements:
                self._resolved[name] = self._resolve(self._elements[name])
        return self._resolved[name]

    def _resolve(self, element: Element) -> Style:
        parent = self[value_at(element, "basedOn")]
        named = re.fullmatch(r"(heading|标题) ?\d?|title", value_at(element, "name") or "", re.IGNORECASE)
        return Style(
            run=parent.run | properties(element.find(f"{W}rPr")),
            paragraph=parent.paragraph | properties(element.find(f"{W}pPr")),
            heading=parent.heading or named is not None,
            list_id=value_at(element, "pPr", "numPr", "numId") or parent.list_id,
            list_level=value_at(element, "pPr", "numPr", "ilvl") or parent.list_level,
            shaded=parent.shaded or any(shade(found) not in (None, WHITE) for found in element.iter(f"{W}shd")),
            marks_first_row=parent.marks_first_row or _marks_first_row(element),
        )


def _marks_first_row(style: Element) -> bool:
    row = style.find(f"{W}tblStylePr[@{W}type='firstRow']")
    return row is not None and (
        is_set(value_at(row, "rPr", "b")) or shade(row.find(f"{W}tcPr/{W}shd")) not in (None, WHITE)
    )
