"""A document as sentences and rows, each knowing the headings and the lead-in above it."""

import itertools
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from decision_arena.case.mention import narrow
from decision_arena.case.quantities import find_quantities
from decision_arena.case.rules.vocabulary import has, is_only, source
from decision_arena.domain.document import Block, Citation, Document, cite
from decision_arena.domain.quantity import DATE

MARKS = "★☆▲△*※#◆●"
LONGEST_QUOTE = 300
_REF = re.compile(
    rf"[\s{MARKS}]*(?:(?P<bullet>[•·▪■□➢✓○]|——?(?!\d)|[-–](?!\d))|第(?P<article>[一二三四五六七八九十\d]+)(?:条|[项点关款道](?=[\s:，,、])):?"
    rf"|[【\[]?(?i:{source('item.name')}) ?(?P<named>[A-Z]?\d\d?(?:\.\d\d?)?|[A-H]|[一二三四五六七八九十甲乙丙丁戊己])"
    r"(?:[.:)、](?!\d)|[】\]]| [-–—]|$|(?<![ -~]) )"
    rf"|(?<=[{MARKS}])(?P<flagged>[A-H]) (?=[一-鿿A-Z])"
    r"|[(【\[](?P<bracketed>[一二三四五六七八九十]+|[甲乙丙丁戊己A-H]|\d\d?|[a-z]|[ivx]+)[)】\]]"
    r"|(?P<coded>(?:[A-Z]{1,3}|[甲乙丙丁戊])-?\d\d?(?:\.\d+)*|[甲乙丙丁戊][一二三四五六七八九]|[A-H]\.\d\d?(?:\.\d+)*|[A-H]\((?:[ivx]+|[a-z]|\d)\)|[A-Z]-[a-h])(?:[.:)、]|(?=\s|$))"
    r"|(?P<dotted>[1-9]\d?(?:\.\d\d?)+)(?![\d%万亿元年米吨倍]|\s(?:million|years|m\b|per\b))[.、]?"
    r"|(?P<dashed>[1-9]-\d\d?)(?=$|[、:]| (?:[A-Z][a-z]|(?![个万天日年月周小分工人台次名米吨])[一-鿿]))[、:]?"
    r"|(?P<capital>[A-H])[.、)](?= [A-Z](?:[a-z]| [a-z]|[A-Z]+ [a-z\d])| ?[一-鿿])"
    r"|(?P<stem>[甲乙丙丁戊己])(?:[、.](?![乙丙])| (?=[一-鿿]{4})|$)"
    r"|(?P<plain>\d{1,3}|[a-z]|[一二三四五六七八九十]+)(?:[)、]|\.(?!\d)|$|(?<=\d)\s(?=[A-Z一-鿿][^\d]{3}))|(?P<circled>[①-⑩⑴-⑽㈠-㈩])(?![的项条中])"
    r"|(?P<roman>[IV][IVX]{0,3}|i[ivx]{1,2}|vi{1,3})[.)](?= [A-Z][a-z ])"
    r"|(?P<ordinal>[一二三四五六]是|[其第][一二三四五六](?=[，,]))[，,]?)"
    rf"[\s{MARKS}]*"
)
_STYLES = [
    re.compile(style, re.I)
    for style in (
        r"第.{1,3}(?:章|部分|篇)|(?:part|section|chapter|article) (?:\w{1,3}|three|four|five|seven|eight|nine)\b",
        r"第.{1,3}[节条]",
        r"[一二三四五六七八九十壹贰叁肆伍陆柒捌玖拾]+[、. ]",
        r"\([一二三四五六七八九十]+\)",
        r"\d+\.\d+\.\d+",
        r"\d+\.\d+",
        r"\d+[、. ]",
        r"\(\d+\)",
    )
]
_SENTENCE_END = re.compile(
    r"[。！？]+[”\"]?|\?(?=答)|\n(?=\s*[★▲*(（\d•-])|(?<!\b[A-W])(?<!\bNo)(?<!\bInc)(?<!\b[ei]\.[ge])(?<!\b[ie][nx]cl)(?<!\bapprox)"
    r"(?<!\bM[rs])(?<!\bDr)(?<!\bM[ia][nx])[.?!][”\"]?\s+(?=[A-Z\"“(])|\s(?=[★▲]|\d\d?[.、][一-鿿])"
    r"|(?<=[a-z] [A-W])\.\s+(?=(?:The|It|We|There|This|These|If|No|Any|Each|All|Our|You) )"
)
_ARTICLE = re.compile(r"第.{1,3}条\s")
_CONTENTS_LINE = re.compile(r"[.…·]{6,}\s*\d+\s*$")


@dataclass(frozen=True, eq=False)
class Place:
    """One block in its surroundings."""

    document: Document
    position: int
    headings: tuple[str, ...]
    """Outermost first."""
    lead: str
    """The sentence that introduces the list or table that this block is in."""
    is_heading: bool = False
    follows_list: bool = False
    """Running prose after the items of its section, and so a remark on them."""

    @property
    def block(self) -> Block:
        return self.document.blocks[self.position]

    @property
    def heading(self) -> str:
        return self.headings[-1] if self.headings else ""

    @cached_property
    def sentences(self) -> list[str]:
        return [self.block.text] if self.block.cells else sentences(self.block.text)

    def cite(self, quote: str | None = None) -> Citation:
        return cite(self.document, self.position, quote)


def _opens_with_amount(text: str) -> bool:
    """ "30 September" and "4.5 m" are no clause numbers, though "4.5 Staff" is one."""
    first = find_quantities(text[:30])[:1] if text[:1].isdigit() else []
    if not first or first[0].start or not first[0].quantity.unit:
        return False
    is_title = re.match(r"[\d.]+\s*(?:[A-Z][a-z]{3}|[一-鿿]{3})", text) and " " in first[0].text
    return first[0].quantity.unit == DATE or not is_title


@lru_cache(maxsize=8192)
def split_ref(text: str) -> tuple[str, str]:
    """A clause's number (`•` for a bullet) and the rest of it."""
    if marked := re.match(rf"\s*[{MARKS}](\d\d?) (?=\D)", text):
        return marked[1], text[marked.end() :]
    found = _REF.match(narrow(text).replace("．", "."))
    if not found or _opens_with_amount(text):
        return "", text.lstrip(MARKS + " ")
    if found["bullet"] and re.match(r"[A-Z]\d\d?[ .:]", text[found.end() :]):
        return split_ref(text[found.end() :])
    return "•" if found["bullet"] or found["ordinal"] else found[found.lastgroup or 0], text[found.end() :]


def sentences(text: str) -> list[str]:
    start, found = 0, []
    numbering = len(text) - len(split_ref(text)[1])
    for end in _SENTENCE_END.finditer(text, numbering):
        found.append(text[start : end.end()].strip())
        start = end.end()
    return [sentence for sentence in [*found, text[start:].strip()] if sentence]


def segments(text: str, separators: str = r"[，；;。]|,(?!\d{3})") -> list[tuple[int, int]]:
    """Where the parts of a sentence start and end. Nothing is cut inside brackets."""
    plain = re.sub(r"\([^()]*\)", lambda inside: "_" * len(inside[0]), narrow(text))
    cuts = [(0, 0), *(cut.span() for cut in re.finditer(separators, plain)), (len(text), len(text))]
    return [(a[1], b[0]) for a, b in itertools.pairwise(cuts) if text[a[1] : b[0]].strip()]


def parts(text: str, separators: str = r"[，；;。]|,(?!\d{3})") -> list[str]:
    return [text[start:end].strip() for start, end in segments(text, separators)]


def places(document: Document) -> Iterator[Place]:
    """Nothing carries over from one sheet to the next, and where there are several, each is a heading."""
    sheets = [list(own) for _, own in itertools.groupby(enumerate(document.blocks), lambda pair: pair[1].sheet)]
    is_book = sum(bool(own[0][1].sheet) for own in sheets) > 1
    for own in sheets if is_book else [list(enumerate(document.blocks))]:
        for place in _places(document, own):
            name = place.block.sheet
            yield replace(place, headings=(name, *place.headings)) if is_book and name else place


def _places(document: Document, blocks: list[tuple[int, Block]]) -> Iterator[Place]:
    stack: list[tuple[int, str]] = []
    lead, lead_style, listed, has_items = "", -1, False, False
    counting: tuple[int, str] | None = None
    for position, block in blocks:
        if block.kind == "margin" or _CONTENTS_LINE.search(block.text) or is_only("zone.contents", block.text):
            continue
        style = _style(block.text)
        if _is_heading(block, style):
            stack, lead = [*stack[: _depth(stack, style, block.text)], (style, block.text)], ""
            has_items = False
            yield Place(document, position, tuple(text for _, text in stack), "", is_heading=True)
            continue
        is_item = bool(block.cells or split_ref(block.text)[0])
        if _ARTICLE.match(block.text):
            stack = list(itertools.takewhile(lambda above: not _ARTICLE.match(above[1]), stack))
        elif stack and style == stack[-1][0] and not block.cells:
            # "2." after the heading "1.", with no "1." of its own before it, is that heading's equal.
            is_next = stack[-1] != counting and _is_next(stack[-1][1], block.text)
            stack, counting = (stack[:-1], counting) if is_next else (stack, stack[-1])
        if (style == lead_style != -1 and not block.cells) or (not is_item and (listed or len(block.text) > 120)):
            lead = ""
        listed = listed or is_item
        yield Place(document, position, tuple(text for _, text in stack), lead, follows_list=has_items and not is_item)
        has_items = has_items or is_item
        if not block.cells and is_lead(block.text):
            lead, lead_style, listed = sentences(block.text)[-1], style, False
        elif not is_item and len(block.text) < 300 and has("zone.points", block.text) and _is_fatal(block.text):
            lead, lead_style, listed = block.text, style, False


def _is_next(heading: str, text: str) -> bool:
    first, second = split_ref(heading)[0], split_ref(text)[0]
    if "." in first and first.rpartition(".")[0] == second.rpartition(".")[0]:
        first, second = first.rpartition(".")[2], second.rpartition(".")[2]
    if first.isdecimal() and second.isdecimal():
        return int(second) == int(first) + 1
    return len(first + second) == 2 and first + second in "一二三四五六七八九十"


def _is_fatal(text: str) -> bool:
    return has("force.consequence", text) and not set(text) & set(MARKS)


def _depth(stack: list[tuple[int, str]], style: int, heading: str) -> int:
    """How many of the open headings a new one stands under."""
    levels = [level for level, _ in stack]
    if has("zone.annex", heading):
        # The annexes of a chapter of blank forms are forms too.
        forms = [at for at, (level, text) in enumerate(stack) if level == 0 and has("zone.form", text)]
        return forms[0] + 1 if forms and not has("zone.specification", heading) else 0
    if style == -1 and levels and (is_lead(heading) or any(level in (0, 1) for level in levels)):
        return len(levels) - (levels[-1] == -1)
    number = split_ref(heading)[0]
    # Before a title as short as "2 约束", a bare number is no clause number, but still a heading's.
    numbers = [split_ref(text)[0] or text.partition(" ")[0] for _, text in stack]
    parents = [at for at, above in enumerate(numbers) if "." in number and number.rpartition(".")[0] == above]
    if parents:
        return parents[-1] + 1
    if style in levels:
        return levels.index(style)
    return sum(level < style for level in levels if level >= 0) + (-1 in levels[:1])


def is_lead(text: str) -> bool:
    last = narrow(sentences(text)[-1]) if text.strip() else ""
    return last.endswith(":") or (has("zone.following", last) and ":" not in last)


def _style(text: str) -> int:
    plain = narrow(text).lstrip(MARKS + " ")
    return next((level for level, style in enumerate(_STYLES) if style.match(plain)), -1)


def _is_heading(block: Block, style: int) -> bool:
    """By its looks, or by being a bare title that a plain file could not mark as one."""
    if block.cells:
        return False
    rest = narrow(split_ref(block.text)[1])
    if block.kind == "heading":
        return not re.search(r"[。；]$|:.*\d", rest) or style == -1
    if re.fullmatch(r"附[件录表]?\d?[: ]\w{2,12}|【\w{2,12}】", rest):
        return True
    is_bare = len(rest) <= (40 if rest.isascii() else 16) and not re.search(r"[。；，,;.]|:.|\d", rest)
    is_named = any(has(f"zone.{zone}", rest) for zone in ("gate", "preferred", "award", "contract", "background"))
    return is_bare and (style in (0, 2) or (is_named and split_ref(block.text)[0] != "•"))
