"""The unit that a heading, a unit column or a line above a table gives to a bare number."""

import re
from collections.abc import Iterable
from decimal import Decimal
from functools import lru_cache

from decision_arena.case.mention import narrow
from decision_arena.case.units import CURRENCIES, MULTIPLIERS, SPELLINGS, SYMBOLS, dimension, is_money, quantity_of
from decision_arena.domain.document import Document
from decision_arena.domain.quantity import DATE


def any_of(spellings: Iterable[str]) -> str:
    ordered = sorted(spellings, key=lambda spelling: (-len(spelling), spelling))
    return "(?:" + "|".join(re.escape(s) + ("(?![a-z])" if re.search("[a-z]$", s) else "") for s in ordered) + ")"


_CURRENCY = any_of(CURRENCIES)
TIMES = any_of(MULTIPLIERS)
KNOWN = any_of([*(s for s in SPELLINGS if s not in ("each", "head", "pa", "p.a.", "annum", "pcm")), "㎡", "℃"])
PER = rf"(?: ?(?:/|每| per ) ?(?:{KNOWN}|时|annum|head|[a-z]+\b))"
_STATED_UNIT = re.compile(
    rf"(?:单位|币种|\bunits?|\bcurrency) ?[:为] ?(?:人民币)?[ ,，]?\(?(?P<a>{TIMES}?{KNOWN}(?:'?000|k\b|m\b)?{PER}?)"
    rf"|\b(?:figures|amounts|prices|costs|values)(?: are)?(?: \w+)? in "
    rf"(?P<b>(?:{TIMES} (?:of )?)?{_CURRENCY} ?(?:{TIMES}|'?000s?|m\b)?)"
    rf"|(?:^|\. )(?:all )?(?:in )?(?P<c>{_CURRENCY})(?: sterling)?,? (?:before|net of|ex\w*|inc\w*)\.? (?:VAT|tax)",
    re.I,
)
_WHOLE_UNIT = re.compile(
    rf"(?:人民币)?(?:{_CURRENCY} ?(?:{TIMES}|['’]?000s?|m)"
    rf"|(?:{TIMES} ?)?(?:{KNOWN}|\w+(?=/{KNOWN}$))|{TIMES}(?-i:[A-Z]{{2,5}})?){PER}{{0,2}}",
    re.I,
)
_SIGN = re.compile(
    rf"(?<![a-z])(?:[£$€¥]|gbp|usd|eur|cny|rmb|aud|cad|万元)(?: ?(?:{TIMES}|['’]?000s?|m\b))?(?![a-z])(?! ?\d)", re.I
)
_UNIT_COLUMN = re.compile(r"(?:计[量价])?单位|units?|uom", re.I)
_NO_MONEY_COLUMN = re.compile(
    r"(?:数量?|[程用购]量|序号|[年期]限|[工货保]期|得?分|率|比例|折扣)(?:\(.*\))?$"
    r"|\b(?:qty|quantity|no|number of|count|score|ratio)\b"
    r"|^(?:years|months|days|weeks|units|users|seats|term|ref|line|#)$",
    re.I,
)
_MONEY_COLUMN = re.compile(r"价|金额|费|[小合]计|\b(?:price|cost|amount|total|rate|fee)\b", re.I)
_LEADING_UNIT = re.compile(
    r"(seconds|minutes|hours|days|weeks|months|years|(?:working|business) days)"
    r" (?:to|until|from|taken|needed|of|without|before)\b",
    re.I,
)
_STATISTIC = re.compile(
    r"median|mean|average|worst|best|\d\dth percentile|p\d\d|平均值?|中位数?|最[大小]值|\d\d分位", re.I
)
_ROW_NUMBER = re.compile(r"[A-Z]\d")
"""Row M2 is not in square metres."""
_PLAIN_SYMBOLS = {*SYMBOLS} - {"A"}
"""In a heading that is more often the A of dB(A)."""
_LOOK_BACK = 40


def unit_hint(document: Document, position: int, cell: int | None = None) -> str:
    """The texts that may give a bare number its unit, nearest first, one to a line."""
    block = document.blocks[position]
    cells, header = block.cells or [], block.header or []
    hints = [header[cell]] if cell is not None and cell < len(header) else []
    heading = narrow("".join(hints)).strip()
    units = [f"({text})" for name, text in zip(header, cells, strict=False) if _UNIT_COLUMN.fullmatch(name.strip())]
    hints += units
    names = [heading] if _MONEY_COLUMN.search(heading) or not cell else [heading, cells[0]]
    is_count = any(_NO_MONEY_COLUMN.search(name) and not _MONEY_COLUMN.search(name) for name in names)
    labels = [text for text in cells[: 2 if cell is None else min(cell, 3)] if not _ROW_NUMBER.fullmatch(text)]
    hints += [text for text in labels if not text[:1].isdigit() or len(text) > 8]
    if cell is None:
        hints += header
    outside = 0
    for earlier in reversed(document.blocks[max(position - _LOOK_BACK, 0) : position] if cells else []):
        outside += earlier.table != block.table
        if outside > 3 or (earlier.header and earlier.table != block.table):
            break
        if stated := _STATED_UNIT.search(narrow(earlier.text)):
            hints.append(stated[0])
            break
        # Columns such as "Median" all measure what the title names.
        if _STATISTIC.fullmatch(heading) and earlier.table != block.table and hinted_unit(earlier.text[:100]):
            hints.append(earlier.text[:100])
            break
    # The unit above a table is that of its sums, and the unit in a row is that of its goods.
    is_sum = _MONEY_COLUMN.search(heading) and any(map(_is_currency, hints))
    wrong = [h for h in hints[1:] if (is_count if _is_currency(h) else is_sum and hinted_unit(h))]
    return "\n".join(hint for hint in hints if hint not in wrong)


def _is_currency(hint: str) -> bool:
    return is_money(quantity_of(Decimal(1), hinted_unit(hint)).unit)


@lru_cache(maxsize=4096)
def hinted_unit(hint: str) -> str:
    """The unit that a heading states, as spelled there: 万元 in 报价（万元，含税）."""
    for line in map(narrow, hint.splitlines()):
        line = re.sub(r"/ ?24 ?(?:h\b|小时)", "/day", line)
        if stated := _STATED_UNIT.search(line):
            return (stated["a"] or stated["b"] or stated["c"]).replace(" of ", " ")
        brackets = [
            part
            for inside in re.findall(r"[(\[]([^()]*(?:\(A\))?)[)\]]", line)
            for part in re.split("[,，;；、]", inside)
        ]
        tail = re.split(r"[,，]| in " if re.search(r"[,，] ?\S+/\S+$", line) else r"[/,，]| in ", line)[1:][-1:]
        # 载重/t is a load in tonnes, but 件/小时 is a rate.
        is_named = (
            bool(tail)
            and not re.fullmatch(KNOWN, line.partition("/")[0].strip(), re.I)
            and dimension(quantity_of(Decimal(1), tail[0]).unit) != "time"
        )
        for part in (part.strip() for part in [*brackets, *(tail if is_named else []), line, *tail]):
            if _WHOLE_UNIT.fullmatch(part) or part == DATE or (part in _PLAIN_SYMBOLS and part in brackets):
                return part.replace("’", "'")
        if counted := re.search(r"(年|天|小时|分钟)数$", line):
            return counted[1]
        if leading := _LEADING_UNIT.match(line):
            return leading[1]
        if sign := _SIGN.search(line):
            return sign[0].replace("’", "'")
        if re.search(r"%\s*$|(?:^|[,(] ?)% [a-z]", line) and not re.search(r"\d ?%", line):
            return "%"
    return ""
