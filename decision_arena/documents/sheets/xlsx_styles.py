"""The cell styles of an XLSX workbook."""

from decision_arena.documents.ooxml import Element, Package
from decision_arena.documents.prose import FAINT, TINY, WHITE, colour_of, contrast
from decision_arena.documents.sheets.looks import Colour, Look, look_of
from decision_arena.documents.sheets.number_format import builtin_format

# Styles count the theme's colours in this order, which is not that of the theme itself.
_THEME_ORDER = ["lt1", "dk1", "lt2", "dk2", *(f"accent{number}" for number in range(1, 7))]
_INDEXED = {"0": (0, 0, 0), "1": WHITE, "8": (0, 0, 0), "9": WHITE, "65": WHITE}


def read_looks(package: Package) -> list[Look]:
    styles = package.related_xml(package.main, "styles")
    theme = _theme(package.related_xml(package.main, "theme"))
    codes = {int(item.get("numFmtId")): item.get("formatCode") for item in styles.iterfind("{*}numFmts/{*}numFmt")}
    fonts = dict(enumerate(styles.iterfind("{*}fonts/{*}font")))
    fills = dict(enumerate(_fill(fill, theme) for fill in styles.iterfind("{*}fills/{*}fill")))
    looks = []
    for style in styles.iterfind("{*}cellXfs/{*}xf"):
        number = int(style.get("numFmtId", 0))
        font = fonts.get(int(style.get("fontId", 0)), style)
        size = font.find("{*}sz")
        look = look_of(
            codes.get(number) or builtin_format(number),
            bold=has(font, "b"),
            struck=has(font, "strike"),
            size=11 if size is None else float(size.get("val", 11)),
            ink=_colour(font.find("{*}color"), theme),
            fill=fills.get(int(style.get("fillId", 0)), WHITE),
        )
        looks.append(look)
    return looks


def has(font: Element, effect: str) -> bool:
    found = None if font is None else font.find(f"{{*}}{effect}")
    return found is not None and found.get("val") not in ("0", "false")


def is_unseen_on_white(font: Element) -> bool:
    """For the font of a part of a cell."""
    if font is None:
        return False
    ink, size = _colour(font.find("{*}color"), {"0": WHITE}), font.find("{*}sz")
    return (ink is not None and contrast(ink, WHITE) < FAINT) or (
        size is not None and float(size.get("val", 11)) < TINY
    )


def _theme(root: Element) -> dict[str, Colour | None]:
    found = {str(at): root.find(f"*/{{*}}clrScheme/{{*}}{name}/*") for at, name in enumerate(_THEME_ORDER)}
    known = {at: colour_of(item.get("lastClr") or item.get("val")) for at, item in found.items() if item is not None}
    return {"0": WHITE, "1": (0, 0, 0), **known}


def _colour(element: Element, theme: dict[str, Colour | None]) -> Colour | None:
    if element is None:
        return None
    base = colour_of(element.get("rgb")) or theme.get(element.get("theme")) or _INDEXED.get(element.get("indexed"))
    if base is None:
        return None
    tint = float(element.get("tint", 0))
    red, green, blue = (round(part + tint * (255 - part if tint > 0 else part)) for part in base)
    return red, green, blue


def _fill(fill: Element, theme: dict[str, Colour | None]) -> Colour | None:
    pattern = fill.find("{*}patternFill")
    if pattern is None:
        return None if len(fill) else WHITE
    kind = pattern.get("patternType", "none")
    return WHITE if kind == "none" else _colour(pattern.find("{*}fgColor"), theme) if kind == "solid" else None
