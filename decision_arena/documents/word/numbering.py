"""Automatic clause numbers, which are not in a paragraph's text: Word counts them as it lays the document out."""

import re
from collections import defaultdict

from decision_arena.documents.ooxml import Element
from decision_arena.documents.symbols import symbol_table
from decision_arena.documents.word.styles import VAL, Styles, W, is_set, value_at

_ROMAN = list(
    zip(
        (1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1),
        ["M", "CM", "D", "CD", "C", "XC", "L", "XL", "X", "IX", "V", "IV", "I"],
        strict=True,
    )
)
_SERIES = {
    "decimalEnclosedCircle": "①②③④⑤⑥⑦⑧⑨⑩⑪⑫⑬⑭⑮⑯⑰⑱⑲⑳",
    "decimalEnclosedCircleChinese": "①②③④⑤⑥⑦⑧⑨⑩",
    "decimalEnclosedParen": "⑴⑵⑶⑷⑸⑹⑺⑻⑼⑽⑾⑿⒀⒁⒂⒃⒄⒅⒆⒇",
    "decimalEnclosedFullstop": "⒈⒉⒊⒋⒌⒍⒎⒏⒐⒑⒒⒓⒔⒕⒖⒗⒘⒙⒚⒛",
    "ideographEnclosedCircle": "㈠㈡㈢㈣㈤㈥㈦㈧㈨㈩",
    "ideographTraditional": "甲乙丙丁戊己庚辛壬癸",
    "ideographZodiac": "子丑寅卯辰巳午未申酉戌亥",
}
_LARGEST_SPELLED = 4000


def spell(number: int, style: str) -> str:
    if style == "none":
        return ""
    if not 0 < number < _LARGEST_SPELLED:
        return str(number)
    if number <= len(_SERIES.get(style, "")):
        return _SERIES[style][number - 1]
    if style.endswith(("Letter", "Roman")):
        text = _roman(number) if style.endswith("Roman") else chr(65 + (number - 1) % 26) * ((number + 25) // 26)
        return text.lower() if style.startswith("lower") else text
    if style.startswith(("chinese", "japanese", "taiwanese", "ideographLegal")):
        import cn2an

        return str(cn2an.an2cn(number, "up" if "Legal" in style else "low"))
    if style == "ideographDigital":
        return str(number).translate(str.maketrans("0123456789", "〇一二三四五六七八九"))
    if style.startswith("decimalFullWidth"):
        return str(number).translate(str.maketrans("0123456789", "０１２３４５６７８９"))
    if style == "ordinal":
        return f"{number}{'th' if number % 100 in (11, 12, 13) else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"
    return f"{number:02}" if style == "decimalZero" else str(number)


def _roman(number: int) -> str:
    text = ""
    for worth, letters in _ROMAN:
        count, number = divmod(number, worth)
        text += letters * count
    return text


class Numbering:
    """Lists that share a definition share its counters; a list that overrides a start restarts them once."""

    def __init__(self, root: Element, styles: Styles) -> None:
        self._styles = styles
        self._definitions = {item.get(f"{W}abstractNumId"): item for item in root.iterfind(f"{W}abstractNum")}
        self._lists = {item.get(f"{W}numId"): item for item in root.iterfind(f"{W}num")}
        self._levels: dict[str, dict[int, Element]] = {}
        self._counters: dict[Element, dict[int, int]] = defaultdict(dict)
        self._restarted: set[tuple[str, int]] = set()

    def next_label(self, list_id: str | None, level: str | None, style: str | None) -> str:
        if list_id is None or (definition := self._definition(list_id)) is None:
            return ""
        levels = self._levels_of(list_id, definition)
        by_style = (at for at, found in levels.items() if style and value_at(found, "pStyle") == style)
        depth = int(level) if level else next(by_style, 0)
        if depth not in levels:
            return ""
        counters = self._counters[definition]
        self._count(counters, levels, list_id, depth)
        return _label(levels, depth, counters)

    def _definition(self, list_id: str) -> Element:
        definition = self._definitions.get(value_at(self._lists.get(list_id), "abstractNumId"))
        if link := value_at(definition, "numStyleLink"):
            return self._definitions.get(value_at(self._lists.get(self._styles[link].list_id), "abstractNumId"))
        return definition

    def _levels_of(self, list_id: str, definition: Element) -> dict[int, Element]:
        if list_id not in self._levels:
            found = [*definition.iterfind(f"{W}lvl"), *self._lists[list_id].iterfind(f"{W}lvlOverride/{W}lvl")]
            self._levels[list_id] = {int(level.get(f"{W}ilvl", 0)): level for level in found}
        return self._levels[list_id]

    def _count(self, counters: dict[int, int], levels: dict[int, Element], list_id: str, depth: int) -> None:
        override = self._lists[list_id].find(f"{W}lvlOverride[@{W}ilvl='{depth}']/{W}startOverride")
        if override is not None and (list_id, depth) not in self._restarted:
            self._restarted.add((list_id, depth))
            counters.pop(depth, None)
        start = _start(levels[depth]) if override is None else int(override.get(VAL, 1))
        counters[depth] = counters.get(depth, start - 1) + 1
        for at, level in levels.items():
            if at < depth:
                counters.setdefault(at, _start(level))
            elif at > depth and depth < int(value_at(level, "lvlRestart") or at):
                counters.pop(at, None)


def _start(level: Element) -> int:
    return int(value_at(level, "start") or 0)


def _style_of(level: Element) -> str:
    # A custom format comes with a plain one as its fallback, which is last.
    found = [] if level is None else list(level.iter(f"{W}numFmt"))
    return str(found[-1].get(VAL, "")) if found else "decimal"


def _label(levels: dict[int, Element], depth: int, counters: dict[int, int]) -> str:
    level = levels[depth]
    pattern = value_at(level, "lvlText") or ""
    if _style_of(level) == "bullet":
        fonts = level.find(f"{W}rPr/{W}rFonts")
        shape = pattern.translate(symbol_table("" if fonts is None else fonts.get(f"{W}ascii", "")) or {})
        return re.sub(r"[\ue000-\uf8ffo]", "•", shape) + " "
    legal = is_set(value_at(level, "isLgl"))

    def number(found: re.Match[str]) -> str:
        at = int(found[1]) - 1
        return spell(counters.get(at, 1), "decimal" if legal else _style_of(levels.get(at)))

    label = re.sub(r"%(\d)", number, pattern)
    # Even where the list asks for no gap, 12.3 must not run into a figure that starts the clause.
    return label if label.endswith(("、", "）")) else label + " "
