"""Finding amounts in text, however they are written."""

import re
from dataclasses import replace
from decimal import Decimal

from decision_arena.case.dates import DAY_OF_MONTH, find_dates
from decision_arena.case.idioms import find_idioms
from decision_arena.case.mention import Mention, narrow
from decision_arena.case.numerals import CHINESE, DIGIT, ENGLISH, chinese_number, english_number
from decision_arena.case.unit_hints import KNOWN, PER, TIMES, any_of, hinted_unit
from decision_arena.case.units import CURRENCIES, SYMBOLS, convert, dimension, is_money, quantity_of
from decision_arena.domain.quantity import DATE, Quantity

__all__ = ["Mention", "find_quantities", "parse_quantity"]


_PREFIX = any_of(s for s in CURRENCIES if s == "人民币" or (len(s) <= 3 and not re.search("[一-鿿]|yen", s)))
_DIGITS = (
    r"\d{1,3}(?:\.\d{3})+,\d{1,2}(?!\d)|\d{1,3}(?:\.\d{3}){2,}(?![\d.])"
    r"|\d{1,3}(?:, ?(?=\d{3}[,.]\d)\d{3}|,\d{3})+(?!\d)(?:\.\d+)?"
    r"|\d{1,3}(?: \d{3})+(?:,\d\d)?(?= ?(?:€|eur))|\d+,\d\d?(?= ?(?:€|eur|%))|\d+(?:\.\d+)*"
)
_NUMBER = re.compile(
    rf"(?P<percent>[百千万]分之)?(?:(?<![a-z])(?P<currency>{_PREFIX})[ :]{{0,2}}(?:[¥$] ?)?)?"
    rf"(?:(?P<digits>{_DIGITS})|(?P<chinese>{CHINESE})|(?P<english>{ENGLISH})|(?P<half>半(?=年|个月|小时|天)))"
    r"(?P<and_half> and a half)?"
    r"(?P<repeat> ?\((?:[\d,.]+|[零壹贰叁肆伍陆柒捌玖拾佰仟]+)\))?",
    re.I,
)
_UNIT = re.compile(
    rf"\+?[ -]?[余多]?(?:(?P<rate>(?:{TIMES} ?)?(?:[一-鿿]{{1,3}}|[a-z]+)(?:/|(?<=[a-z]) per ){KNOWN}{PER}?)"
    rf"|(?P<known>(?:{TIMES} ?[余多]?)??(?:full |consecutive |clear )?{KNOWN}{PER}{{0,2}})|(?P<times>{TIMES}))",
    re.I,
)
_NEXT_SUM = re.compile(r" [£$€¥]\d")
_SHORT_MILLION = re.compile(r" ?m\b", re.I)
_ABBREVIATION = re.compile(
    r" ?([A-Z]{2,5}|[a-z]{1,2}[A-Z]+[a-z]?|rpm|pp[mbi]|dpi|fps|lux|mph|nits?|gsm|kgf|cfm|gpm)(?![A-Za-z\d-])"
)
_SYMBOL = re.compile(rf" ?({'|'.join(SYMBOLS)})(?![A-Za-z\d/-])")
_NO_SYMBOL = re.compile(r" A (?!(?:per|at|or|and|on|in|for|with|when|continuous\w*)\b)\w| ?[AJ][级类型座栋区号室楼]")
"""An article, or a grade such as 5A级."""
_KELVIN = re.compile(r"\d,?\d00 ?K(?![A-Za-z])")
"""4000K is a colour of light, and 40K is forty thousand."""
_YEARLY = re.compile(rf" (?:(?P<year>a year|p\.?a\b\.?|annually|each year)|a month|pcm\b|an? (?P<other>{KNOWN}))", re.I)
_CHANGE = re.compile(rf"零?(?:({DIGIT})角)?零?(?:({DIGIT})分)?[整正]?")
_SMALLER = re.compile(r",? ?(?:and |零|又)?")
_LABELLED = re.compile(
    r"(?:[a-z][-_/#]?|[第№#§]\s?|\d[:/]|[a-z]\d*-|\d\.|(?:附件|附录|编号|型号|标段|[^报列代]表)[ :]{0,2}"
    r"|(?<![a-z])(?:iso|iec|en|bs|gb|gb/t|soc|no|clause|section|paragraph|appendix|annex|schedule|table|lot|item|part|page"
    r"|version|windows|type|tier|level|class|grade|addendum|phase|stage|year|option|rule|article|tls)s?\.? )$",
    re.I,
)
_NUMBERING = re.compile(r"[\s★▲*(]*[\d.]+(?:[)、]|\.\s+(?=[^\d\s(|/])|\s+(?=[^\d\s(|/a-z])|\.(?=[^\d\s]))")
_EVERY = re.compile(
    r" (?:an?|each|every) (?P<span>second|minute|hour|day|week|month|year)\b"
    r"|(?: ?/ ?| (?:per|in|every) )24 ?(?:h(?:ours|rs?)?\b|小时)",
    re.I,
)
_PER_BEFORE = re.compile(r"每(小时|分钟|秒)(?:[一-鿿]{0,7}?|[一-鿿]{0,4} ?[≥≤:] ?)$")
_INCHES = re.compile(r" in\b\.?(?= ?(?:$|[,;)(x×]))|″")
_KIND_OF_UNIT = re.compile(
    r" (?:[a-z]+-[a-z]+|[a-z]+ing|contact|classroom|taught) (hours)\b"
    r"| (?:road|driving|route|linear|running|further|more|rainy|cloudy) (miles|km|kilometres|metres|days|years)\b"
    r"|个(?:连续)?(?:阴雨|雨雪|[阴雨晴整]|无日照|公历|完整|日历|自然)(天|日|月|年)"
)
_NEIGHBOURS = re.compile("一两|两三|二三|三四|四五|五六|六七|七八|八九")
_PAGES = re.compile(r" A[345] (?:[a-z]+ )?(?:ppm|(?:pages|copies|sheets|prints)(?: an? | per |/)(minute|hour))\b")
_TENTHS = re.compile(r"成(?![员立本交果功品绩不熟为分套])")
_HUNDREDTHS = re.compile(r"半(?![年个天小])|[一二三四五六七八九](?![十百千万个年月日天次项名人是、般律并共])")
_PAIRED = ("power", "apparent_power", "mass", "volume", "sound")
_PARTS = {"千分之": 10, "万分之": 100}


def find_quantities(text: str, unit_hint: str = "") -> list[Mention]:
    """Amounts and dates in order of place. A bare number takes the unit found in `unit_hint`."""
    dates = find_dates(text)
    letters = list(narrow(text))
    for date in dates:
        letters[date.start : date.end] = "\0" * (date.end - date.start)
    idioms = list(find_idioms(text, "".join(letters)))
    for idiom in idioms:
        letters[idiom.start : idiom.end] = "\0" * (idiom.end - idiom.start)
    plain, hint = DAY_OF_MONTH.sub(lambda day: "\0" * len(day[0]), "".join(letters)), hinted_unit(unit_hint)
    found: list[Mention] = []
    position = 0
    while match := _NUMBER.search(plain, position):
        mention = _mention(text, plain, match, hint)
        position = mention.end if mention else match.end()
        if mention and found and (joined := _joined(text, found[-1], mention)):
            found[-1] = joined
        elif mention:
            found.append(mention)
    return sorted([*dates, *idioms, *found], key=lambda mention: mention.start)


def parse_quantity(text: str, unit_hint: str = "") -> Quantity | None:
    """One value as a person types it; None if the text holds none, or several."""
    found = find_quantities(text.strip(), unit_hint)
    if len(found) == 2 and re.fullmatch(
        r" ?(?:[-–—~至到]|to) ?\+?", narrow(text.strip()[found[0].end : found[1].start])
    ):
        low, high = found[0].quantity, found[1].quantity
        if high.unit != DATE and found[0].text[-1].isdigit() and found[1].number:
            low = Quantity(value=found[0].number * high.value / found[1].number, unit=high.unit)
        elif not low.unit and found[0].text[-1] in "万亿":
            low = Quantity(value=low.value, unit=high.unit)
        return (
            low.model_copy(update={"upto": high.ends[-1]}) if low.unit == high.unit and low.value < high.value else None
        )
    return found[0].quantity if len({mention.quantity for mention in found}) == 1 else None


def _mention(text: str, plain: str, match: re.Match[str], hint: str) -> Mention | None:
    number = _number(match)
    unit, end = _unit(plain, match)
    start = match.start()
    if number is None or not _is_amount(plain, match, unit):
        return None
    number += Decimal("0.5") if match["and_half"] else 0
    if unit == "成" and (rest := _HUNDREDTHS.match(plain, end)):
        number, end = number + (Decimal(5) if rest[0] == "半" else chinese_number(rest[0])) / 10, rest.end()
    quantity = (
        quantity_of(number * 10, "%") if unit == "成" else quantity_of(number / _PARTS.get(match["percent"], 1), unit)
    )
    if not quantity.unit and hint and hint != DATE:
        hinted = quantity_of(number, hint)
        quantity = Quantity(value=quantity.value, unit=hinted.unit) if unit else hinted
    can_flow = dimension(quantity.unit) in ("", "volume", "mass", "length", "area")
    if can_flow and (per := _PER_BEFORE.search(plain, max(start - 12, 0), start)):
        quantity = quantity_of(quantity.value, f"{quantity.unit or 'unit'}/{per[1]}")
    value = quantity.value
    if _NEIGHBOURS.fullmatch(match[0]) and value == number:
        # 三四天 is three or four days.
        return Mention(
            start, end, text[start:end], number, Quantity(value=value // 10, unit=quantity.unit, upto=value % 10)
        )
    if match["chinese"] and quantity.unit == "CNY" and (change := _CHANGE.match(plain, end)):
        value += sum(
            chinese_number(digit) / size for digit, size in zip(change.groups(), (10, 100), strict=True) if digit
        )
        number, end = value, change.end()
    elif plain[end : end + 1] == "半" and dimension(quantity.unit) == "time":
        value, end = value + Decimal("0.5"), end + 1
    if quantity.unit == "°C" and plain[:start].endswith("minus "):
        value, number, start = -value, -number, start - len("minus ")
    elif _is_negative(plain[max(start - 4, 0) : start], quantity.unit):
        is_bullet = start == 1 and plain[end:].strip() and quantity.unit != "°C"
        sign = 2 if plain[:start].endswith("零下") else 1
        value, number, start = (value, number, start) if is_bullet else (-value, -number, start - sign)
    return Mention(start, end, text[start:end], number, Quantity(value=value, unit=quantity.unit))


def _is_negative(before: str, unit: str) -> bool:
    """After a word or a number a dash mostly joins or separates, but a temperature is often below zero."""
    if not before.endswith(("-", "−")):
        return before.endswith("零下")
    last = before[:-1].rstrip(" ")[-1:]
    if unit == "°C":
        return not last.isdigit() and not (before[-2:-1] in ("℃", "C") and len(before) > 1)
    return not last.isalnum() or last in "至到为于"


def _number(match: re.Match[str]) -> Decimal | None:
    if match["half"]:
        return Decimal("0.5")
    if not (digits := match["digits"]):
        return chinese_number(match["chinese"]) if match["chinese"] else english_number(match["english"])
    if re.search(r",\d\d?$", digits) or re.fullmatch(r"\d{1,3}(\.\d{3}){2,}", digits):
        digits = digits.replace(".", "").replace(",", ".")
    digits = digits.replace(",", "").replace(" ", "")
    return Decimal(digits) if digits.count(".") < 2 and len(digits) < 20 else None


def _unit(plain: str, match: re.Match[str]) -> tuple[str, int]:
    end, currency = match.end(), match["currency"] or ""
    if match["percent"]:
        return "%", end
    # A figure typed into a form's brackets: 开标后（90）天.
    is_filled_in = plain[match.start() - 1 : match.start()] == "(" and re.match(
        r"\)(?:[天日年]|个月)(?![一-鿿]{2})", plain[end : end + 6]
    )
    if not currency and _TENTHS.match(plain, end) and len(match[0]) == 1:
        return "成", end + 1
    if not currency and match["digits"] and not _NO_SYMBOL.match(plain, end) and (symbol := _SYMBOL.match(plain, end)):
        return symbol[1], symbol.end()
    if kelvin := _KELVIN.match(plain, match.start()):
        return "kelvin", kelvin.end()
    found = _UNIT.match(plain, end + bool(is_filled_in))
    # In "Year 3 £12,000" the sign belongs to the number after it.
    found = None if _NEXT_SUM.match(plain, end) else found
    unit = re.sub("[余多]|full |consecutive |clear ", "", found[found.lastgroup or 0]) if found else ""
    if currency and (short := _SHORT_MILLION.match(plain, end)):
        unit, end = f"{currency} million", short.end()
    elif found and (not currency or found["times"]):
        unit, end = f"{currency} {unit}".strip(), found.end()
    elif found and is_money(quantity_of(Decimal(1), unit).unit):
        is_vague = currency in ("$", "¥", "人民币")
        unit, end = (
            unit if is_vague or not unit.isascii() else f"{currency} {unit}" if " " in unit else currency,
            found.end(),
        )
    else:
        unit = currency
    if is_money(quantity_of(Decimal(1), unit).unit):
        if per := re.compile(f"{PER}{{1,2}}", re.I).match(plain, end):
            return unit + per[0], per.end()
        if yearly := _YEARLY.match(plain, end):
            return f"{unit}/{yearly['other'] or ('year' if yearly['year'] else 'month')}", yearly.end()
        return unit, end
    return _beyond(plain, match, found, unit, end)


def _beyond(plain: str, match: re.Match[str], found: re.Match[str] | None, unit: str, end: int) -> tuple[str, int]:
    """A span of time after the unit, or a unit that is known only by where it stands."""
    if found and found["known"] and (every := _EVERY.match(plain, end)):
        return f"{unit}/{every['span'] or 'day'}", every.end()
    if not found and plain[: match.start()].endswith(("-", "−")) and re.match(r" ?C\b", plain[end : end + 3]):
        return "°C", plain.index("C", end) + 1
    if not unit and plain[: match.start()].endswith("minus ") and plain.startswith(" degrees", end):
        return "°C", end + len(" degrees")
    if not unit and (paper := _PAGES.match(plain, end)):
        return f"page/{paper[1] or 'minute'}", end
    if unit in ("", "个") and (kind := _KIND_OF_UNIT.match(plain, match.end())):
        return kind[kind.lastindex or 0], end
    if not unit and match["digits"] and (inches := _INCHES.match(plain, end)):
        return "inch", inches.end()
    if (not found or found["times"]) and match["digits"] and (other := _ABBREVIATION.match(plain, end)):
        return f"{unit} {other[1]}".strip(), other.end()
    return unit, end


def _is_amount(plain: str, match: re.Match[str], unit: str) -> bool:
    """Not a model code, a clause number, a time of day, or a numeral that is part of a word."""
    start, end = match.span()
    before, after = plain[max(start - 12, 0) : start], plain[end : end + 3]
    if match["currency"] or match["percent"]:
        return True
    if match["chinese"] or match["half"]:
        is_word = (match[0] == "一" and before[-1:] in tuple("统唯同任何每之单逐均万某另")) or (
            match[0] + after[:1] == "零件" or (match[0] + after[:1] == "十分" and unit == "分")
        )
        is_whole = plain.strip() == match[0] or (len(match[0]) > 2 and match[0][-1] in "万亿")
        return (bool(unit) or is_whole) and not is_word and not before.endswith("第")
    if match["english"]:
        return bool(unit) or match[0].lower() != "one" or plain.strip() == match[0] or bool(match["repeat"])
    if _LABELLED.search(before) and not (unit and re.search(r"(?:\d ?[x/]|\w |:|表|[后起]的?第)$", before)):
        return False
    if re.match(r":\d\d| [ap]\.?m\b", plain[end : end + 6]) or (
        not unit and re.match(r"[A-Za-z]{1,2}|-[A-Za-z]\d|[号章节]", after) and after[0] not in "xX"
    ):
        return False
    if (match[0][0] == "0" and match[0][1:2].isdigit()) or (not unit and re.fullmatch(r"\d{11,}", match[0])):
        return False
    numbering = _NUMBERING.match(plain) if start < 6 else None
    return bool(unit) or not (numbering and numbering.end() > start and (len(match[0]) < 3 or "." in match[0]))


def _joined(text: str, first: Mention, second: Mention) -> Mention | None:
    """3年4个月, "2 hours 30 minutes" and "four or five days" are one amount each."""
    pair = first.quantity.unit, second.quantity.unit
    is_either = text[first.end : second.start] in (" or ", "或") and not pair[0] and pair[1] != DATE
    if is_either and 0 < second.quantity.value - first.quantity.value <= 2:
        either = Quantity(value=first.quantity.value, unit=pair[1], upto=second.quantity.value)
        return replace(first, end=second.end, text=text[first.start : second.end], quantity=either)
    if text[first.end : second.start] == "/" and not pair[0] and dimension(pair[1]) in _PAIRED:
        # "115/140 kW" gives two ratings, and does not say here which is which.
        low, high = sorted([first.quantity.value, second.quantity.value])
        both = Quantity(value=low, unit=pair[1], upto=high if high > low else None)
        return replace(first, end=second.end, text=text[first.start : second.end], quantity=both)
    if pair == ("hour", "point") and second.text.endswith("分"):
        pair = "hour", "minute"
    if pair == ("point", "s") and first.text.endswith("分"):
        pair, first = ("minute", "s"), replace(first, quantity=Quantity(value=first.quantity.value, unit="minute"))
    if pair == ("hour", "m") and first.text.endswith("h"):
        pair = "hour", "minute"
    if pair not in (("year", "month"), ("hour", "minute"), ("minute", "s")):
        return None
    larger = convert(first.quantity, pair[1])
    if larger is None or not _SMALLER.fullmatch(text[first.end : second.start]):
        return None
    total = Quantity(value=larger.value + second.quantity.value, unit=pair[1])
    return replace(first, end=second.end, text=text[first.start : second.end], quantity=total)
