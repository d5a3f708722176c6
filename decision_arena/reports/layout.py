"""A report as plain text in a few kinds of block. Markdown, HTML and Word all draw this, so they agree."""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from decision_arena.domain.document import Citation
from decision_arena.domain.evaluation import Verdict
from decision_arena.domain.text import fold, one_line
from decision_arena.wording import Lang

Tone = Literal["", "good", "bad", "open", "quiet"]


@dataclass(frozen=True)
class Line:
    """A paragraph, a list item or a table cell. Its strings are never markup."""

    text: str = ""
    label: str = ""
    """Stands first, in bold."""
    citations: Sequence[Citation] = ()
    cite: Literal["number", "place", "quote", "link"] = "number"
    """A number in the list of sources; the file and page; those with the quote; or only a link, where links exist."""
    below: Sequence["Line"] = ()
    tone: Tone = ""


@dataclass(frozen=True)
class Bullets:
    items: Sequence[Line]


@dataclass(frozen=True)
class Table:
    header: Sequence[str]
    rows: Sequence[Sequence[Line]]
    widths: Sequence[float]
    """Relative."""
    kind: Literal["plain", "matrix", "map", "form"] = "plain"
    """In a map each cell leads to the next. A form has room to write in."""


@dataclass(frozen=True)
class Banner:
    lines: Sequence[Line]


@dataclass(frozen=True)
class Headline:
    verdict: Verdict
    text: str
    note: str


@dataclass(frozen=True)
class Bar:
    label: str
    parts: Sequence[float]
    shown: str
    lead: bool = False


@dataclass(frozen=True)
class Chart:
    """Repeats figures that stand in the text, so a rendering may leave it out."""

    title: str
    bars: Sequence[Bar]
    legend: Sequence[str] = ()


@dataclass(frozen=True)
class Section:
    title: str
    blocks: Sequence["Block"]


Block = Line | Bullets | Table | Banner | Headline | Chart | Section


@dataclass(frozen=True)
class Paper:
    lang: Lang
    kind: str
    """What sort of paper this is, above its title."""
    title: str
    front: Sequence[Block]
    """The first page."""
    body: Sequence[Section]
    footer: str = ""


def present(blocks: Iterable[Block | None]) -> list[Block]:
    return [block for block in blocks if block is not None and not _is_empty(block)]


def section(title: str, *blocks: Block | None) -> Section:
    """Empty blocks are dropped here, and so an empty section is dropped by whatever holds it."""
    return Section(title, present(blocks))


def bullets(items: Iterable[Line | str]) -> Bullets:
    lines = (Line(item) if isinstance(item, str) else item for item in items)
    return Bullets([line for line in lines if not _is_empty(line)])


def table(
    header: Sequence[str],
    rows: Iterable[Sequence[Line | str]],
    widths: Sequence[float],
    kind: Literal["plain", "matrix", "map", "form"] = "plain",
) -> Table:
    """A column with nothing in it is dropped, unless it is there to be filled in."""
    lines = [[Line(cell) if isinstance(cell, str) else cell for cell in row] for row in rows]
    kept = [at for at in range(len(header)) if kind == "form" or not all(_is_empty(row[at]) for row in lines)]
    return Table(
        [header[at] for at in kept], [[row[at] for at in kept] for row in lines], [widths[at] for at in kept], kind
    )


def _is_empty(block: Block) -> bool:
    match block:
        case Line():
            return not (one_line(block.text) or block.label or block.citations or block.below)
        case Bullets(content) | Banner(content) | Table(rows=content) | Chart(bars=content) | Section(blocks=content):
            return not content
    return False


def lines_in(blocks: Iterable[Block]) -> Iterator[Line]:
    """In reading order."""
    for block in blocks:
        match block:
            case Line():
                yield block
                yield from lines_in(block.below)
            case Bullets(content) | Banner(content) | Section(blocks=content):
                yield from lines_in(content)
            case Table():
                yield from lines_in(cell for row in block.rows for cell in row)


def numbered(blocks: Iterable[Block]) -> dict[Citation, int]:
    """A sentence quoted with and without its full stop is one source."""
    cited = dict.fromkeys(c for line in lines_in(blocks) if line.cite == "number" for c in line.citations)
    numbers: dict[tuple[str, str, str], int] = {}
    return {c: numbers.setdefault((c.file, c.locator, fold(c.quote).rstrip(".;")), len(numbers) + 1) for c in cited}


def sources_of(blocks: Iterable[Block]) -> dict[int, Citation]:
    return dict(sorted({number: c for c, number in reversed(numbered(blocks).items())}.items()))


def width_of(text: str) -> int:
    """In Latin letters, of which a Chinese character takes two."""
    return sum(2 if unicodedata.east_asian_width(character) in "WF" else 1 for character in text)


def clipped(text: str, width: int) -> str:
    """Never inside a word or a figure, since half of 1,200,000 reads as another amount."""
    text = one_line(text)
    if width_of(text) <= width:
        return text
    end = used = 0
    while (used := used + width_of(text[end])) < width:
        end += 1
    cut = end
    while cut and _joins(text[cut]) and _joins(text[cut - 1]):
        cut -= 1
    return text[: cut or end].rstrip(" ,，、;；:：(（") + "…"


def _joins(character: str) -> bool:
    return (character.isascii() and character != " ") or character in "万亿"
