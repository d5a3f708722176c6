"""A stored number as Excel displays it under a format code, such as `0%` or `yyyy"年"m"月"d"日"`."""

import calendar
import operator
import re
from datetime import datetime, timedelta
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from functools import lru_cache

_TOKEN = re.compile(
    r'"[^"]*"?|[\\!_*].|\[[^\]]*\]|General|G/通用格式|AM/PM|A/P|上午/下午|E[+-]|y+|m+|d+|h+|s+|a{3,4}|.',
    re.IGNORECASE | re.DOTALL,
)
_CONDITION = re.compile(r"\[(<=|>=|<>|<|>|=)(-?\d+\.?\d*)\]")
_COMPARE = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "=": operator.eq,
    "<>": operator.ne,
}
_DATE_PART = re.compile(r"y+|m+|d+|h+|s+|a{3,4}|\[(h+|m+|s+)\]", re.IGNORECASE)
_HALF_DAY = ("am/pm", "a/p", "上午/下午")
_GENERAL = ("general", "g/通用格式")
_DIGITS = ("0", "#", "?")
_ROUNDING = Context(prec=700, rounding=ROUND_HALF_UP)
_LAST_DAY = 2_957_000

_CHINESE_DATE = 'yyyy"年"m"月"d"日"'
# The formats that follow the reader's regional settings are given in a form that cannot be misread.
_REGIONAL = (
    {
        14: "yyyy-mm-dd",
        22: "yyyy-mm-dd h:mm",
        31: _CHINESE_DATE,
        32: 'h"时"mm"分"',
        33: 'h"时"mm"分"ss"秒"',
        30: "yyyy-mm-dd",
    }
    | dict.fromkeys((27, 36, 50, 52, 57), 'yyyy"年"m"月"')
    | dict.fromkeys((28, 29, 51, 53, 54, 58), 'm"月"d"日"')
    | dict.fromkeys((34, 35, 55, 56), '上午/下午h"时"mm"分"')
    | {5: "#,##0;(#,##0)", 6: "#,##0;(#,##0)", 7: "#,##0.00;(#,##0.00)", 8: "#,##0.00;(#,##0.00)"}
    | {42: "#,##0;(#,##0)", 44: "#,##0.00;(#,##0.00)"}
)


def builtin_format(number: int) -> str:
    from openpyxl.styles.numbers import BUILTIN_FORMATS

    return _REGIONAL.get(number) or str(BUILTIN_FORMATS.get(number, "General"))


def display(value: float, code: str, *, from_1904: bool = False) -> tuple[str, str | None]:
    """The text shown, and the exact number or ISO date where that differs."""
    exact = Decimal(f"{value:.15g}")
    plain = f"{exact:f}"
    if code == "General" or not exact.is_finite():
        return plain, None
    tokens, signed, dated = _section(code, value)
    if dated:
        if not 0 <= value < _LAST_DAY:
            return plain, None
        shown, plain = _date(value, tokens, from_1904)
    else:
        shown = ("-" if signed and value < 0 else "") + _number(abs(exact), tokens).strip()
    return shown, None if shown == plain else plain


@lru_cache(maxsize=1024)
def around_text(code: str) -> tuple[str, str]:
    """What a code such as `@"天"` shows before and after a text."""
    tokens = _TOKEN.findall(code[:255].rpartition(";")[2])
    at = tokens.index("@") if "@" in tokens else None
    return ("", "") if at is None else ("".join(map(_literal, tokens[:at])), "".join(map(_literal, tokens[at + 1 :])))


@lru_cache(maxsize=1024)
def _sections(code: str) -> list[tuple[tuple[str, ...], bool, re.Match[str] | None]]:
    """The tokens of each, whether it shows a date, and its condition."""
    if re.search(r"\[\$-(F800|x-sysdate)\]", code, re.IGNORECASE):
        code = "yyyy-mm-dd"
    sections: list[list[str]] = [[]]
    for token in _TOKEN.findall(code[:255]):
        if token == ";":
            sections.append([])
        else:
            sections[-1].append(token)
    return [
        (tuple(tokens), any(map(_DATE_PART.fullmatch, tokens)), _CONDITION.search("".join(tokens)))
        for tokens in sections[:3]
        if "@" not in tokens
    ] or [(("General",), False, None)]


def _section(code: str, value: float) -> tuple[tuple[str, ...], bool, bool]:
    """The tokens that apply, whether they leave the minus sign to be added, and whether they show a date."""
    sections = _sections(code)
    if sections[0][2]:
        fitting = (each for each in sections if not each[2] or _COMPARE[each[2][1]](value, float(each[2][2])))
        tokens, dated, _ = next(fitting, sections[-1])
        return tokens, "-" not in "".join(map(_literal, tokens)) and "(" not in tokens, dated
    at = 1 if value < 0 and len(sections) > 1 else 2 if value == 0 and len(sections) > 2 else 0
    tokens, dated, _ = sections[at]
    # Where only red shows that a number is negative, plain text needs the sign.
    marked = not tokens or re.search(r"[-(−△▲负]", "".join(map(_literal, tokens)))
    return tokens, at == 0 or not marked, dated


def _literal(token: str) -> str:
    if token[0] == "[":
        return token[2:-1].partition("-")[0] if token.startswith("[$") else ""
    if len(token) > 1 and token[0] in '"\\!_*':
        return {'"': token.strip('"'), "_": " ", "*": ""}.get(token[0], token[1:])
    return "" if token == "!" else token


def _number(value: Decimal, tokens: tuple[str, ...]) -> str:
    value *= 100 ** tokens.count("%")
    places = [at for at, token in enumerate(tokens) if token in _DIGITS]
    if not places:
        general = _in_chinese(value, tokens) or f"{value:f}"
        return "".join(general if token.lower() in _GENERAL else _literal(token) for token in tokens)
    if not value and "0" not in tokens and all(tokens[at] == "?" for at in places):
        return "".join(_literal(token) for token in tokens if token != "?")
    start, end = places[0] - (tokens[places[0] - 1 : places[0]] == (".",)), places[-1] + 1
    body = tokens[start:end]
    while tokens[end : end + 1] == (",",):
        value, end = value / 1000, end + 1
    before, after = "".join(map(_literal, tokens[:start])), "".join(map(_literal, tokens[end:]))
    if "/" in body or after.startswith("/"):
        return before + _fraction(value) + after.lstrip("/0123456789")
    if exponent := next((at for at, token in enumerate(body) if token.upper() in ("E+", "E-")), 0):
        decimals = exponent - body.index(".") - 1 if "." in body else 0
        return f"{before}{float(value):.{decimals}E}{after}"
    return before + (_in_chinese(value, tokens) or _digits(value, body)) + after


def _in_chinese(value: Decimal, tokens: tuple[str, ...]) -> str:
    style = next((token.lower() for token in tokens if token.lower() in ("[dbnum1]", "[dbnum2]")), None)
    if style is None or value >= 10**15:
        return ""
    import cn2an

    return str(cn2an.an2cn(f"{round(value, 8).normalize():f}", "up" if style == "[dbnum2]" else "low"))


def _fraction(value: Decimal) -> str:
    whole, part = divmod(Fraction(value).limit_denominator(99), 1)
    return f"{whole or ''} {part or ''}".strip() or "0"


def _digits(value: Decimal, body: tuple[str, ...]) -> str:
    point = body.index(".") if "." in body else len(body)
    whole_places = [token for token in body[:point] if token != ","]
    decimals = [token for token in body[point + 1 :] if token in _DIGITS]
    rounded = _ROUNDING.quantize(value, Decimal(1).scaleb(-len(decimals)))
    whole, _, fraction = f"{rounded:f}".partition(".")
    whole = whole.lstrip("0").rjust(whole_places.count("0"), "0")
    fraction = fraction.rstrip("0").ljust(decimals.count("0"), "0")
    if "," in body[:point] and whole:
        whole = f"{int(whole):,}"
    elif any(token not in _DIGITS for token in whole_places):
        whole = _interleave(whole, whole_places)
    return f"{whole}.{fraction}" if fraction else whole


def _interleave(digits: str, places: list[str]) -> str:
    """For codes such as `000-0000`, and `0\\.0,"万"` with which Chinese sheets count in ten thousands."""
    shown = ""
    for token in reversed(places):
        if token in _DIGITS:
            shown, digits = digits[-1:] + shown, digits[:-1]
        else:
            shown = _literal(token) + shown
    return digits + shown


def serial_of(moment: datetime, *, from_1904: bool) -> float:
    epoch = datetime(1904, 1, 1) if from_1904 else datetime(1899, 12, 30)
    return (moment.replace(tzinfo=None) - epoch) / timedelta(days=1)


def _date(value: float, tokens: tuple[str, ...], from_1904: bool) -> tuple[str, str]:
    # Excel counts a 29 February 1900 that never was.
    epoch = datetime(1904, 1, 1) if from_1904 else datetime(1899, 12, 31 if value < 60 else 30)
    seconds = round(value * 86_400)
    moment = epoch + timedelta(seconds=seconds)
    lowered = [token.lower() for token in tokens]
    parts = [at for at, token in enumerate(lowered) if _DATE_PART.fullmatch(token)]
    shown = [_literal(token) for token in tokens]
    twelve_hours = any(token in _HALF_DAY for token in lowered)
    for before, at, after in zip([None, *parts], parts, [*parts[1:], None], strict=False):
        minutes = (before is not None and "h" in lowered[before]) or (after is not None and "s" in lowered[after])
        shown[at] = _date_part(lowered[at], moment, seconds, minutes=minutes, twelve_hours=twelve_hours)
    for at, token in enumerate(lowered):
        if token in _HALF_DAY:
            shown[at] = token.upper().split("/")[moment.hour >= 12]
    text = "".join(shown).strip()
    if not any(lowered[at][0] in "yd" or lowered[at].startswith("mmm") for at in parts):
        return text, text
    return text, moment.isoformat() if seconds % 86_400 else moment.date().isoformat()


def _date_part(token: str, moment: datetime, seconds: int, *, minutes: bool, twelve_hours: bool) -> str:
    letter, length = token[0], len(token)
    if letter == "[":
        return str(seconds // {"h": 3600, "m": 60, "s": 1}[token[1]]).zfill(length - 2)
    if letter == "y":
        return str(moment.year)[-2 if length <= 2 else 0 :]
    if letter == "a":
        return "星期"[: 2 * (length - 3)] + "一二三四五六日"[moment.weekday()]
    if length > 2 and letter in "md":
        name = calendar.month_name[moment.month] if letter == "m" else calendar.day_name[moment.weekday()]
        return name if length == 4 else name[:3]
    hour = (moment.hour % 12 or 12) if twelve_hours else moment.hour
    number = {"m": moment.minute if minutes else moment.month, "d": moment.day, "h": hour, "s": moment.second}[letter]
    return str(number).zfill(min(length, 2))
