"""Plain text and Markdown."""

import html
import re
from itertools import groupby
from pathlib import Path

from charset_normalizer import from_bytes
from markdown_it import MarkdownIt
from markdown_it.token import Token

from decision_arena.documents import limits
from decision_arena.documents.content import Content
from decision_arena.documents.grid import Cell, Row
from decision_arena.documents.prose import MARKER, SENTENCE_END, clean, is_heading, unwrap, width_of
from decision_arena.documents.tables import add_table
from decision_arena.errors import InputError

# Left to choose among all encodings, the detector takes short Chinese text for Korean and English for Baltic.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "gb18030", "big5", "cp1252"]
_LABEL = re.compile(r"[^,，。.:：]{1,24}(：|:\s)")
_FORMATTING = re.compile(
    r"</?(?:[abipsu]|em|strong|span|div|font|su[bp]|img|t[rdh]|table|thead|tbody|[uo]l|li|h[1-6r]|center|code|pre"
    r"|details|summary)\b[^<>]*>"
)
_SHORTEST_WRAPPED = 50
_WIDEST_TABLE = 256
_UNSHOWN_HTML = re.compile(
    r"<!--.*?(?:-->|\Z)|<(script|style)\b.*?(?:</\1>|\Z)"
    r"|<(\w+)\s[^<>]{0,200}?(?:display:\s*none|visibility:\s*hidden|(?<=\s)hidden\b).*?(?:</\2>|\Z)",
    re.DOTALL | re.IGNORECASE,
)


def text_of(path: Path) -> str:
    if path.stat().st_size > limits.TEXT_BYTES:
        raise InputError("read.too_much_text", megabytes=limits.TEXT_BYTES >> 20)
    # Bytes that are valid UTF-8 are UTF-8, though the detector ranks `â‚¬` above `€`.
    readings = from_bytes(path.read_bytes(), cp_isolation=_ENCODINGS)
    decoded = min(readings, key=lambda reading: "utf_8" not in reading.could_be_from_charset, default=None)
    if decoded is None or (text := str(decoded)).count("\0") > 1 + len(text) // 100:
        raise InputError("read.not_text")
    if max(text.count("\n"), text.count("\r")) > limits.TEXT_LINES:
        raise InputError("read.too_many_lines", limit=limits.TEXT_LINES)
    return text.replace("\r\n", "\n").replace("\r", "\n").removeprefix("\ufeff")


def _continues(before: str, line: str) -> bool:
    """Whether a line is the rest of one that an editor or a mail program wrapped."""
    if not before or MARKER.match(line) or _LABEL.match(line):
        return False
    if SENTENCE_END.search(before):
        return line[0].islower()
    return width_of(before) >= _SHORTEST_WRAPPED or before.endswith(("，", ",", "、"))


def _paragraphs(lines: list[str], first: int) -> list[tuple[str, str]]:
    """The locator and text of each."""
    found: list[tuple[str, list[str]]] = []
    before = ""
    for number, line in enumerate(map(clean, lines), first):
        if line and _continues(before, line):
            found[-1][1].append(unwrap(before, line)[len(before) :])
        elif line:
            found.append((f"line {number}", [line]))
        before = line
    return [(locator, "".join(parts)) for locator, parts in found]


def read_text(path: Path) -> Content:
    content = Content()
    first = 1
    for tabbed, run in groupby(text_of(path).split("\n"), _is_tabbed):
        lines = list(run)
        if tabbed and len(lines) > 1:
            cells = ([Cell(clean(cell)) for cell in line.split("\t")] for line in lines)
            add_table(content, [Row(f"line {number}", row) for number, row in enumerate(cells, first)])
        else:
            for locator, text in _paragraphs(lines, first):
                content.add(locator, text, "heading" if is_heading(text, prominent=False) else "paragraph")
        first += len(lines)
    return content


def _is_tabbed(line: str) -> bool:
    """As a row is when a spreadsheet is saved or pasted as text. A tab after a bullet or a clause number is not."""
    first, *others = line.strip(" ").split("\t")
    if not others or len(others) > _WIDEST_TABLE:
        return False
    filled = sum(bool(cell.strip()) for cell in others)
    return filled > 1 or (filled == 1 and first != "" and not MARKER.match(first + " A"))


def read_markdown(path: Path) -> Content:
    content = Content()
    tokens = MarkdownIt("commonmark").enable(["table", "strikethrough"]).parse(text_of(path))
    rows: list[Row] = []
    marker, line = "", 1
    for before, token in zip([None, *tokens], tokens, strict=False):
        line = token.map[0] + 1 if token.map else line
        inside = before.type if before else ""
        if token.type == "list_item_open":
            marker = f"{token.info}{token.markup} " if token.info else "• "
        elif token.type == "tr_open":
            rows.append(Row(f"line {line}", [], declared_header=inside == "thead_open"))
        elif token.type == "table_close":
            add_table(content, rows)
            rows = []
        elif inside in ("th_open", "td_open"):
            rows[-1].cells.append(Cell(clean(_shown(token, content, line))))
        elif inside == "heading_open":
            content.add(f"line {line}", _shown(token, content, line), "heading")
        elif token.content:
            for locator, text in _paragraphs((marker + _shown(token, content, line)).split("\n"), line):
                content.add(locator, text)
            marker = ""
    return content


def _shown(token: Token, content: Content, line: int) -> str:
    if token.type not in ("inline", "html_block"):
        return token.content

    def leave_out(found: re.Match[str]) -> str:
        if found[0].startswith("<s>"):
            content.flag("read.struck", f"line {line}", html.unescape(found[0][3:-4]))
        else:
            content.hide(f"line {line}", found[0])
        return "\n" * found[0].count("\n")

    source = "".join(map(_as_html, token.children or [])) if token.type == "inline" else token.content
    source = re.sub(r"<s>[^<]*</s>", leave_out, _UNSHOWN_HTML.sub(leave_out, source))
    source = re.sub(r"<(br|/t[dh]|/p|/li)\b[^<>]*>", " ", source)
    # An unknown tag, such as <Company name>, is a placeholder that its writer means to be read.
    text = html.unescape(_FORMATTING.sub("", source))
    return re.sub(r"^\[([ xX])\] ", lambda box: "☐ " if box[1] == " " else "☑ ", text)


def _as_html(token: Token) -> str:
    marks = {"softbreak": "\n", "hardbreak": "\n", "s_open": "<s>", "s_close": "</s>", "html_inline": token.content}
    return marks.get(token.type, html.escape(token.content))
