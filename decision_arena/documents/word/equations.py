"""An equation on one line. A scoring formula means something else without its bars, roots and sums."""

from decision_arena.documents.ooxml import Element, local_name

_REMOVED = ("del", "moveFrom")


def formula_text(element: Element) -> str:
    name = local_name(element)
    if name == "t":
        return str(element.text or "")
    named = [(local_name(child), child) for child in element]
    parts = [(tag, formula_text(child)) for tag, child in named if tag not in _REMOVED and not tag.endswith("Pr")]
    texts, part = [text for _, text in parts], dict(parts)
    if name == "f":
        return "/".join(map(_grouped, texts))
    if name == "d":
        between = _sign(element, "sepChr", "|")
        return _sign(element, "begChr", "(") + between.join(texts) + _sign(element, "endChr", ")")
    if name == "rad":
        root = _grouped(part.get("e", ""))
        return f"{root}^(1/{_grouped(part['deg'])})" if part.get("deg") else f"√{root}"
    limits = "".join(mark + _grouped(part[tag]) for tag, mark in (("sub", "_"), ("sup", "^")) if part.get(tag))
    if name == "nary":
        return f"{_sign(element, 'chr', '∫')}{limits} {part.get('e', '')}"
    return part.get("e", "") + limits if name in ("sSub", "sSup", "sSubSup") else "".join(texts)


def _grouped(text: str) -> str:
    return text if text.isalnum() else f"({text})"


def _sign(element: Element, name: str, default: str) -> str:
    found = element.find(f"{{*}}{local_name(element)}Pr/{{*}}{name}")
    return default if found is None else "".join(found.attrib.values())
