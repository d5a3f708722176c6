"""Numbers written in words: Chinese numerals, their 大写 forms, and English."""

import re
from decimal import Decimal

_FORMS = ["零〇○", "一壹", "二贰两貳", "三叁參", "四肆", "五伍", "六陆陸", "七柒", "八捌", "九玖"]
_DIGITS = {character: n for n, forms in enumerate(_FORMS) for character in forms}
_PLACES = {"十": 10, "拾": 10, "百": 100, "佰": 100, "千": 1000, "仟": 1000}
_GROUPS = {"万": 10**4, "萬": 10**4, "亿": 10**8, "億": 10**8}
DIGIT = f"[{''.join(_DIGITS)}]"
CHINESE = f"[{''.join(_DIGITS)}十拾][{''.join([*_DIGITS, *_PLACES, *_GROUPS])}]{{0,30}}(?:点{DIGIT}+)?"

_SMALL = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"  # noqa: E501
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_WORDS = {word: n for n, word in enumerate(_SMALL.split())} | {word: 10 * n for n, word in enumerate(_TENS.split(), 2)}
_SCALES = {"thousand": 10**3, "million": 10**6, "billion": 10**9}
_WORD = rf"(?:{'|'.join(_WORDS)})\b"
_SCALE = r"(?:hundred|thousand|million|billion)\b"
_FIRST = rf"(?:{_WORD}|(?<!half )(?<!of )(?<!in )a(?= {_SCALE}))"
ENGLISH = rf"\b{_FIRST}(?:(?:(?<=ty)[ -]{_WORD})|[ -]{_SCALE}(?:,? (?:and )?{_WORD})?){{0,14}}"


def chinese_number(text: str) -> Decimal:
    whole, _, fraction = text.partition("点")
    decimals = "".join(str(_DIGITS[c]) for c in fraction)
    if all(c in _DIGITS for c in whole):
        return Decimal("".join(str(_DIGITS[c]) for c in whole) + (f".{decimals}" if decimals else ""))
    total = section = digit = 0
    for character in whole:
        if character in _DIGITS:
            digit = _DIGITS[character]
        elif character in _PLACES:
            section, digit = section + (digit or 1) * _PLACES[character], 0
        else:
            size = _GROUPS[character]
            total, section, digit = total - total % size + (total % size + section + digit) * size, 0, 0
    # In speech 两万五 is 25,000: the last digit takes the next place down.
    if digit and len(whole) > 2 and whole[-2] in "百千万":
        digit *= (_PLACES | _GROUPS)[whole[-2]] // 10
    return Decimal(f"{total + section + digit}.{decimals}" if decimals else total + section + digit)


def english_number(text: str) -> Decimal:
    total, section = 0, int(text.lower().startswith("a "))
    for word in re.findall("[a-z]+", text.lower()):
        if word == "hundred":
            section *= 100
        elif word in _SCALES:
            total, section = total + section * _SCALES[word], 0
        else:
            section += _WORDS.get(word, 0)
    return Decimal(total + section)
