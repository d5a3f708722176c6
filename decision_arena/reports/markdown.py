"""The report as Markdown, with no HTML in it, and legible as it stands."""

import re
from collections.abc import Iterator, Sequence

from decision_arena.domain.text import one_line
from decision_arena.reports import outlines
from decision_arena.reports.layout import Banner, Block, Bullets, Headline, Line, Paper, Section, Table, numbered
from decision_arena.reports.places import place, quotation
from decision_arena.reports.record import DecisionRecord
from decision_arena.reports.view import View
from decision_arena.wording import tr

# A source's number, an underscore inside a word, and `<` or `&` before a space are not markup, and stay legible.
_MARKUP = re.compile(
    r"(?P<number>^\[\d+\] )|"
    r"[\\`*\[\]|~]|(?<![^\W_])_|_(?![^\W_])|&(?=#?\w+;)|:(?=//)|(?<=www)\.|(?<=\S)\$|(?<!\S)#(?=#*$)"
)
_BLOCK_START = re.compile(r"^(\d+(?=[.)](?: |$))|(?=[#>+=-]))")
_STOPS = tuple("。.！？!?：:；;")


def report(record: DecisionRecord) -> str:
    return markdown(outlines.standard(View(record)))


def madr(record: DecisionRecord) -> str:
    return markdown(outlines.madr(View(record)))


def markdown(paper: Paper) -> str:
    return "\n\n".join(_Writer(paper).parts()) + "\n"


def escaped(text: str) -> str:
    return re.sub(r"<(?! )", "&lt;", _MARKUP.sub(lambda found: found["number"] or "\\" + found[0], one_line(text)))


class _Writer:
    def __init__(self, paper: Paper) -> None:
        self.paper = paper
        self.numbers = numbered([*paper.front, *paper.body])
        self.colon, self.semicolon = tr(paper.lang, "report.colon"), tr(paper.lang, "report.semicolon")

    def parts(self) -> Iterator[str]:
        yield f"# {escaped(self.paper.kind + self.colon + self.paper.title)}"
        yield from self._blocks(self.paper.front, 3 if any(isinstance(b, Headline) for b in self.paper.front) else 2)
        yield from self._blocks(self.paper.body, 2)

    def _blocks(self, blocks: Sequence[Block], level: int) -> Iterator[str]:
        for block in blocks:
            match block:
                case Section():
                    yield f"{'#' * level} {escaped(block.title)}"
                    yield from self._blocks(block.blocks, level + 1)
                case Headline():
                    yield from (f"## {escaped(block.text)}", escaped(block.note))
                case Banner():
                    yield "\n>\n".join(f"> {self._opening(line)}" for line in block.lines)
                case Line():
                    yield from filter(None, [self._opening(block), "\n".join(self._items(self._under(block)))])
                case Bullets():
                    yield "\n".join(self._items(block.items))
                case Table():
                    rows = [map(escaped, block.header), ["---"] * len(block.header)]
                    rows += [map(self._cell, row) for row in block.rows]
                    yield "\n".join(f"| {' | '.join(row)} |" for row in rows)

    def _items(self, lines: Sequence[Line], indent: str = "") -> Iterator[str]:
        for line in lines:
            text = self._opening(line)
            if text:
                yield f"{indent}- {text}"
            yield from self._items(self._under(line), indent + "  " * bool(text))

    def _cell(self, line: Line) -> str:
        """A cell cannot hold a line break without HTML."""
        text = self._text(line)
        for under in self._under(line):
            more = self._cell(under)
            if text and under.tone == "quiet":
                text += tr(self.paper.lang, "report.aside", text=more)
            elif more:
                text += (" " if text.endswith(_STOPS) else self.semicolon if text else "") + more
        return text

    def _under(self, line: Line) -> list[Line]:
        quotes = [Line(quotation(c, self.paper.lang)) for c in line.citations if line.cite == "quote"]
        return [*quotes, *line.below]

    def _opening(self, line: Line) -> str:
        """Where a line begins, more characters have a meaning."""
        return _BLOCK_START.sub(r"\1\\", self._text(line), count=1)

    def _text(self, line: Line) -> str:
        label = escaped(line.label)
        text = self.colon.join(filter(None, [f"**{label}**" if label else "", escaped(line.text)]))
        if line.cite == "number" and line.citations:
            return f"{text} " + "".join(f"[{n}]" for n in sorted({self.numbers[c] for c in line.citations}))
        if line.cite == "place" and line.citations:
            places = escaped(self.semicolon.join(dict.fromkeys(place(c, self.paper.lang) for c in line.citations)))
            return text + tr(self.paper.lang, "report.aside", text=places) if text else places
        return text
