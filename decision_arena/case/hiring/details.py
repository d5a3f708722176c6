"""Where a line of text gives a personal detail."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path

from decision_arena.case.hiring.plain import HAN, plain
from decision_arena.case.vocabulary import load_patterns

MARK = "██"
ZH_TITLE, EN_TITLE = "[称谓]", "[title]"
"""In place of 先生 or Ms, so that a surname beside one can still be recognised."""

Span = tuple[int, int]

_PATTERNS = load_patterns(Path(__file__).with_name("details.toml"))
_FLAGS = re.IGNORECASE | re.ASCII
_BETWEEN = re.compile(r"[\s,、/|·•()]*(?:(?:and|with) )?")
NEXT_FIELD = rf"(?:{_PATTERNS['label']}|{_PATTERNS['other_label']}) ?:"
_ZH_VALUE = rf"(?:(?!{NEXT_FIELD})[^\s,;。|、])+"
# PDFs put spaces around digits: `文三路 100 号`.
_SPACED_DIGITS = r"(?<=[年月路街道号幢栋楼元]) \d+(?!\d* ?年)|(?<=\d) (?=[年月日号幢栋楼室单岁周])"
_ZH_MORE = rf"(?:(?<=[省市]) {HAN}+[市县区]|(?:{_SPACED_DIGITS})(?:{_ZH_VALUE})?)*"
_VALUE_END = rf" ?\b{NEXT_FIELD}| \w+:| ?{HAN}|  |\. |\.$| [–—-] |[\n\t;|·•。]"


@cache
def pattern(name: str) -> re.Pattern[str]:
    return re.compile(_PATTERNS[name], _FLAGS)


@cache
def _fields() -> list[re.Pattern[str]]:
    """`籍贯：江西吉安`, `籍贯 江西吉安` or `Age: 34`. An address may have commas in it, and is not an `IP address`."""
    labels = {
        rf"(?:{_PATTERNS['trait_label']}|{_PATTERNS['contact_label']})": f"{_VALUE_END}|,",
        rf"(?<![a-z] (?=[a-z])){_PATTERNS['address_label']}": _VALUE_END,
    }
    colon = rf"(?:(?: ?\([^()]{{1,12}}\))? ?:|(?<={HAN})(?P<bare> ))\s*"
    chinese = rf"(?={HAN}|[\d.]+ ?{HAN}){_ZH_VALUE}{_ZH_MORE}"
    return [
        re.compile(rf"(?<![a-z]){label}{colon}(?P<value>{chinese}|(?(bare)\d[\d./-]*|(?:(?!{end}).)+))", _FLAGS)
        for label, end in labels.items()
    ]


@lru_cache(maxsize=4096)
def is_label(cell: str, kind: str = "label") -> bool:
    """Also `性 别：`, `年龄（周岁）`, `性别/年龄` and `性别 Gender`."""
    return len(cell) <= 40 and any(pattern(kind).fullmatch(part) for part in _label_parts(cell))


def _label_parts(cell: str) -> list[str]:
    bare = re.sub(rf"\(.*?\)|[:*]|(?<={HAN})\s+(?={HAN})", "", plain(cell)).strip()
    return [part.strip() for part in re.split(rf"[/、及]|(?<={HAN})\s*(?=[A-Za-z]{{3}})", bare)]


def masked(text: str, *, conditions: bool = False) -> str:
    """With `conditions`, the text is known to list what the job asks for, and loses only contact details."""
    narrow = plain(text)
    spans = [found.span() for found in pattern("contact").finditer(narrow)]
    if not conditions:
        traits = [*_traits(narrow), *_field_values(narrow)]
        spans += [*traits, *_companions(narrow, traits), *(f.span() for f in pattern("pronoun").finditer(narrow))]
    pieces, done = [], 0
    for start, end in _merged(narrow, spans):
        pieces += [text[done:start], MARK]
        done = end
    rest = "".join(pieces) + text[done:]
    return rest if conditions else pattern("en_title").sub(EN_TITLE, pattern("zh_title").sub(ZH_TITLE, rest))


def _traits(text: str) -> Iterator[Span]:
    for found in pattern("trait").finditer(text):
        start, end = found.span()
        bounded = pattern("bound_before").search(text[max(start - 12, 0) : start])
        if not bounded and not pattern("bound_after").match(text, end):
            yield start, end


def _field_values(text: str) -> Iterator[Span]:
    for field in _fields() if re.search(f":|{HAN} ", text) else ():
        for found in field.finditer(text):
            value = found["value"].rstrip()
            in_prose = re.match(HAN, text[found.start() - 1 : found.start()]) or pattern("contact_label").match(
                found[0]
            )
            listed = found["bare"] and (is_any_label(value) or (in_prose and not value[0].isdigit()))
            if value and not listed and not pattern("bound_value").search(value):
                yield found.start("value"), found.start("value") + len(value)


def is_any_label(text: str) -> bool:
    return is_label(text) or is_label(text, "other_label")


def _companions(text: str, traits: list[Span]) -> Iterator[Span]:
    ends = {end for _, end in traits}
    starts = {start for start, _ in traits}
    for found in _companion().finditer(text) if traits else ():
        if found.start() in ends or found.end("after") in starts:
            yield found.span("detail")
            ends.add(found.end("detail"))


@cache
def _companion() -> re.Pattern[str]:
    gap = r" ?[,|/·•_()] ?| {1,4}"
    closed = r"(?! ?[-~–—至到]| ?年| (?:years?|yrs|months|to)\b| [a-z])"
    return re.compile(rf"(?:^|{gap})(?P<detail>{_PATTERNS['companion']}){closed}(?=(?P<after>{gap}|[。.]?$))")


def _merged(text: str, spans: list[Span]) -> list[Span]:
    """Neighbours become one mark, so that the number of details that a person gave does not show."""
    merged: list[Span] = []
    for start, end in sorted(spans):
        if merged and (start <= merged[-1][1] or _BETWEEN.fullmatch(text, merged[-1][1], start)):
            first, last = merged.pop()
            start, end = first, max(last, end)
        unclosed = text.count("(", start, end) > text.count(")", start, end)
        merged.append((start, end + (unclosed and text[end : end + 1] == ")")))
    return merged
