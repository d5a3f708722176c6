"""Text whose font draws the right shapes but names the wrong characters."""

import re

from decision_arena.documents.pdf.geometry import Word
from decision_arena.documents.symbols import LIKELY

UNREADABLE = "\ufffd"

_NO_CHARACTER = re.compile("[\x00-\x1f\x7f-\x9f\ue000-\uf8ff\ufffd]")
# What glyph numbers turn into when they are taken for characters.
_UNLIKELY = re.compile(
    "[!\"#$&'<>@\\\\^`{}~\xa1\xa2\xa4\xa6\xa8\xaa\xac\xaf-\xb6\xb8-\xbf\xc0-\xd6\u0180-\u036f\u0700-\u08ff\u3400-\u4dbf]"
)
_HAN = re.compile("[\u4e00-\u9fff]")
_COMMON = re.compile(r"\b(the|and|of|to|for|is|in)\b")


def is_garbled(words: list[Word], unmapped: set[Word]) -> bool:
    """Whether enough of a page is affected that OCR reads it better."""
    text = "".join(word.text for word in words)
    suspect = " ".join(word.text for word in words if word in unmapped)
    # Old fonts with no map at all often use plain ASCII codes, and then the text is right.
    lost = len(suspect) if len(_COMMON.findall(suspect)) < 3 else 0
    if max(lost, sum(len(_NO_CHARACTER.findall(word.text)) for word in words if len(word.text) > 1)) > 0.1 * len(text):
        return True
    han = "".join(_HAN.findall(text))
    rare = min(han.encode(common, "replace").count(b"?") for common in ("gb2312", "big5", "shift_jis"))
    return len(text) >= 20 and len(_UNLIKELY.findall(text)) + len(_NO_CHARACTER.findall(text)) + rare > 0.3 * len(text)


def mark_unreadable(words: list[Word], unmapped: set[Word]) -> int:
    """Shows the odd unknown character as such, and returns the most that any word has."""
    most = 0
    readable = len(_COMMON.findall(" ".join(word.text for word in unmapped))) >= 3
    for word in words:
        if word in unmapped and not readable:
            word.text = UNREADABLE * len(word.text)
        elif _NO_CHARACTER.search(word.text):
            word.text = _NO_CHARACTER.sub(UNREADABLE, word.text.translate(LIKELY))
        most = max(most, word.text.count(UNREADABLE))
    return most
