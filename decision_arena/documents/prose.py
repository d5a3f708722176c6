"""What readers of every format need to know about running text."""

import re
import unicodedata

from decision_arena.documents.symbols import LIKELY

CJK = "\u2e80-\u303f\u3040-\u9fff\uf900-\ufaff\uff00-\uffef"
_NUMERALS = "一二三四五六七八九十百零〇"

MARKER = re.compile(
    rf"""[•·●○◦▪■□◆◇★☆▲△※➢➤►✓✔☐☑☒①-⒛\ufffd] | [-–*+]\s
    | 第\s*[{_NUMERALS}\d]+\s*[章节条部篇] | [{_NUMERALS}]+\s*[、.．]
    | [(（]\s*(?:[{_NUMERALS}]+|\d{{1,2}}|[a-z]|[ivx]+)\s*[)）]
    | 附[件录表]\s*[{_NUMERALS}\d]+[\s：:] | 表\s*\d[\d.-]*\s
    | \d{{1,2}}\s*(?:[、)）]|[.．](?!\d)) | [A-Za-z](?:[.)]\s|[.．)）](?=[\u4e00-\u9fff]))
    | \d{{1,2}}(?:\.\d{{1,2}})+(?![\d%]|\s*[万亿元年月日天个米吨倍分秒小千公])(?=\.?\s*[A-Z(★▲“{CJK}]|\.?$)""",
    re.VERBOSE,
)
"""How a clause or a list item starts. `3.5万元` and `2.5 days` at the start of a wrapped line are not clauses."""

LABEL = re.compile(r"[\u4e00-\u9fff（） ]{2,12}：|[A-Z][\w ]{2,24}: ")
SENTENCE_END = re.compile(r"[。！？；：.!?;:][”’\"')）]?$")
SUPERSCRIPT = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")

_WIDE = re.compile(f"[{CJK}]")
_CHAPTER = re.compile(rf"第[{_NUMERALS}\d]+[章节部篇]|[{_NUMERALS}]+、")
_INVISIBLE = (
    "\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff\ufffe\uffff"
    "\U000e0000-\U000e007f"
)
_LOOKALIKE = "\u2e80-\u2fdf\ufb00-\ufb06"
_UNUSUAL = re.compile(f"[{_INVISIBLE}{_LOOKALIKE}\ud800-\udfff\uf000-\uf0ff]")
_INVISIBLES = re.compile(f"\x1b\\[[\\d;]*m|[{_INVISIBLE}]")
_LOOKALIKES = re.compile(f"[{_LOOKALIKE}]")
# Browsers and macOS print some characters as the radicals that share their glyph. Unicode does not fold these.
_RADICALS = str.maketrans(
    "⺠⻄⻅⻆⻉⻋⻓⻔⻘⻙⻚⻛⻜⻝⻢⻣⻤⻥⻦⻧⻨⻩⻬⻮⻰", "民西见角贝车长门青韦页风飞食马骨鬼鱼鸟卤麦黄齐齿龙"
)


def clean(text: str) -> str:
    """One line, without characters that take no space on the page, and with ligatures spelled out."""
    if _UNUSUAL.search(text):
        text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        text = _LOOKALIKES.sub(lambda found: unicodedata.normalize("NFKC", found[0]), _INVISIBLES.sub("", text))
        text = text.translate(_RADICALS).translate(LIKELY)
    return " ".join(text.split())


def is_wide(character: str) -> bool:
    return _WIDE.match(character) is not None


def width_of(text: str) -> int:
    """The length in Latin letters, so that one threshold serves both languages."""
    return len(text) + len(_WIDE.findall(text))


def unwrap(before: str, after: str) -> str:
    """Joins a line to the next. Chinese breaks anywhere, and without a space."""
    if not before or not after:
        return before or after
    tight = is_wide(before[-1]) or is_wide(after[0]) or (before[-1] in "-\xad" and before[-2:-1].isalnum())
    return before + ("" if tight else " ") + after


def is_heading(text: str, *, prominent: bool) -> bool:
    """For text that has no heading style. `prominent` means wholly bold, or larger than the body."""
    if (
        len(text) > 100
        or text.endswith(("。", "；", ";", "，", ",", "."))
        or re.search(r"[:：]\s*\D{0,8}\d|。|[.…]{4}", text)
    ):
        return False
    if re.search("：.", text) and not re.match("附[件录表]|第", text):
        return False
    if prominent:
        return width_of(text) <= 100
    return width_of(text) <= 40 and _CHAPTER.match(text) is not None and not re.search(r"[，：:].", text)


def contrast(one: tuple[int, int, int], other: tuple[int, int, int]) -> int:
    return max(abs(one[0] - other[0]), abs(one[1] - other[1]), abs(one[2] - other[2]))


WHITE = (255, 255, 255)
FAINT = 24
"""Text whose colour is within this of its background, in every channel, cannot be seen."""
TINY = 2.5
"""Points. Smaller text reads as a speck or a line."""


def colour_of(code: str | None) -> tuple[int, int, int] | None:
    """From `RRGGBB` or `AARRGGBB`. None for anything else, such as `auto`."""
    if not code or not re.fullmatch(r"[0-9A-Fa-f]{6}([0-9A-Fa-f]{2})?", code):
        return None
    red, green, blue = bytes.fromhex(code[-6:])
    return red, green, blue
