"""Comparing text exactly where it matters: layout may differ, digits and negations may not."""

import re
import unicodedata
from decimal import Decimal
from functools import cache, lru_cache

# NFKC leaves these radicals and marks alone, though PDFs and models swap them freely.
_LOOK_ALIKES = str.maketrans(
    "⺠⻄⻅⻆⻉⻋⻓⻔⻘⻙⻚⻛⻜⻝⻢⻣⻤⻥⻦⻨⻩⻬⻮⻰⻳戶“”„‘’「」『』。、—–−‐【】〔〕",
    '民西见角贝车长门青韦页风飞食马骨鬼鱼鸟麦黄齐齿龙龟户"""\'\'"""".,----[][]',
)
_NUMBER = re.compile(r"\d{1,3}(?:,\d{3})+(?!\d)(?:\.\d+)?|\d+(?:\.\d+)?")
_NUMERAL = re.compile(r"[零〇一二两三四五六七八九十百千万亿壹贰叁肆伍陆柒捌玖拾佰仟]+")
_NUMBER_WORD = re.compile(
    r"\b(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|(?:twen|thir|for|fif|six|seven|eigh"
    r"|nine)ty|hundred|thousand|million|billion)\b"
)
_NEGATION = re.compile(r"[不未无非没勿否禁]|\b(?:not|no|never|none|neither|nor|without|cannot|non)\b|n['’]t\b")


@cache
def _fold_character(character: str) -> str:
    plain = unicodedata.normalize("NFKC", character).translate(_LOOK_ALIKES).casefold()
    return "".join(c for c in plain if c != "|" and unicodedata.category(c)[0] not in "ZC")


def fold_with_offsets(text: str) -> tuple[str, list[int]]:
    """The text without layout, and where each character came from. A gap between digits stays: `6 | 84` is not 684."""
    folded: list[str] = []
    offsets: list[int] = []
    gap = False
    for offset, character in enumerate(text):
        plain = _fold_character(character)
        if gap and plain and folded and folded[-1].isdigit() and plain[0].isdigit():
            plain = " " + plain
        gap = not plain
        folded += plain
        offsets += [offset] * len(plain)
    return "".join(folded), offsets


def fold(text: str) -> str:
    return fold_with_offsets(text)[0]


def figures(text: str) -> list[Decimal]:
    """The numbers written in digits."""
    return [Decimal(found.replace(",", "")) for found in _NUMBER.findall(unicodedata.normalize("NFKC", text))]


def same_numbers_and_negations(first: str, second: str) -> bool:
    def marks(text: str) -> tuple[list[Decimal], list[str], int]:
        lower = text.casefold()
        spelled = _NUMERAL.findall(lower) + _NUMBER_WORD.findall(lower)
        return sorted(figures(text)), sorted(spelled), len(_NEGATION.findall(lower))

    return marks(first) == marks(second)


@lru_cache(maxsize=4096)
def _trigrams(text: str) -> frozenset[str]:
    folded = fold(text)
    return frozenset(folded[i : i + 3] for i in range(max(len(folded) - 2, 1)))


def dice(first: str, second: str) -> float:
    """The Dice similarity of character 3-grams, from 0 to 1."""
    a, b = _trigrams(first), _trigrams(second)
    return 2 * len(a & b) / (len(a) + len(b))


def one_line(text: str) -> str:
    return " ".join(printable(text).split())


def estimate_tokens(text: str) -> int:
    """On the high side for today's tokenizers: one per Chinese character, one per three others."""
    narrow = len(text.encode("ascii", "ignore"))
    return len(text) - narrow + (narrow + 2) // 3


def printable(text: str) -> str:
    """Without terminal escapes, direction overrides, or the characters that XML and UTF-8 cannot hold."""
    return re.sub("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]", "", text)
