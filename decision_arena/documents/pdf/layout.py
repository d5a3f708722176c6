"""From the words and rules of a page to its paragraphs and tables, in reading order."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from operator import attrgetter

from decision_arena.documents.pdf.bands import bands_of
from decision_arena.documents.pdf.columns import Strip, merged_spans, regions, strips_of
from decision_arena.documents.pdf.geometry import Box, Item, Line, Paragraph, Rules, Word, box_of, text_of
from decision_arena.documents.pdf.ruled import ruled_tables
from decision_arena.documents.pdf.unruled import unruled_table
from decision_arena.documents.prose import CJK, LABEL, MARKER, SENTENCE_END, clean, is_wide, unwrap

BREAK_HYPHEN = "\u2e17"
"""Stands for a hyphen at the end of a line until the whole document shows whether such words are broken or compound."""

_EDGE = 0.095
_WIDEST_MARGIN = 0.16
_UNBREAKABLE = re.compile(rf"[（《“]?[^\s{CJK}]*.?[，。；：、）》”]*")
_MID_SENTENCE = re.compile(r"[\u4e00-\u9fff，、”》][\u4e00-\u9fff\d（“《]|\d[\u4e00-\u9fff]")
_BEFORE_FIGURE = "的于为过至到达共币"
_AMOUNT = re.compile(r"\d{1,3},\d{3}|[\d.]+(?:%|[万亿元])")
_LEADER = re.compile(r"[.…·]{4,}\s*\d+$")


def lay_out(words: list[Word], rules: Rules, page: Box) -> list[Item]:
    tables, words = ruled_tables(words, rules)
    strips = strips_of(words, tables)
    band = _EDGE * (page.bottom - page.top)
    head = _edge_lines(strips, page.top, band)
    foot = _edge_lines(strips[head:][::-1], page.bottom, band)
    body = strips[head : len(strips) - foot]
    right = max((strip.spans[-1][1] for strip in body), default=page.right)

    def at_edge(strip: Strip) -> Paragraph:
        line = _paragraph(strip.words)
        full = len(strip.spans) == 1 and line.box.left < (page.left + page.right) / 3 and _is_full(line, right)
        return replace(line, at_edge=True, runs_on=full)

    items: list[Item] = list(map(at_edge, strips[:head]))
    for region in regions(body):
        items += _read_region(region, page if region is body else None)
    return items + list(map(at_edge, strips[len(strips) - foot :]))


def _is_full(line: Paragraph, edge: float) -> bool:
    return edge - line.box.right < (3 if is_wide(line.text[-1:]) else 7) * line.size


def _edge_lines(strips: list[Strip], edge: float, band: float) -> int:
    """How many lines stand near the edge of the page, clear of the rest."""
    count = 0
    for at, strip in enumerate(strips[:3]):
        if strip.table or abs(strip.y - edge) > band * (2 if at == 0 and _is_number(strip) else 1):
            break
        following = strips[at + 1 : at + 2]
        size = strip.pieces[0][0].size
        if following and _are_rows(strip, following[0]):
            break
        if not following or following[0].table or abs(following[0].y - strip.y) > 2 * size or _is_number(strip):
            count = at + 1
    return count


def _are_rows(one: Strip, other: Strip) -> bool:
    """With narrow margins, a table reaches into the space of the running head."""
    counts = len(one.spans), len(other.spans)
    if min(counts) < 2 or len(merged_spans(one.spans + other.spans)) != max(counts):
        return False
    size = one.pieces[0][0].size
    return abs(other.pieces[0][0].size - size) < 0.05 * size and abs(other.y - one.y) < 3.5 * size


def _is_number(strip: Strip) -> bool:
    return "".join(word.text for word in strip.words).strip("-—–").isdigit()


def _paragraph(line: Line) -> Paragraph:
    longest = max(line, key=lambda word: len(word.text))
    box = Box(line[0].left, longest.y - longest.size / 2, line[-1].right, longest.y + longest.size / 2)
    return Paragraph(clean(text_of(line)), box, longest.size, all(map(attrgetter("bold"), line)), longest.ocr)


def _read_region(strips: list[Strip], page: Box | None) -> Iterator[Item]:
    items: list[Item] = []
    at, bands = 0, bands_of(strips)
    while at < len(bands):
        if table := bands[at].strips[0].table:
            items.append(table)
        elif len(bands[at].spans) > 1 and (found := unruled_table(bands, at)):
            items.append(found[0])
            at = found[1] - 1
        else:
            items += [line for strip in bands[at].strips if (line := _paragraph(strip.words)).text]
        at += 1
    lines = [item for item in items if isinstance(item, Paragraph)]
    edge, pitch = _right_edge(lines, page), _pitch(lines)
    margin = min((line.box.left for line in lines), default=0)
    current: Paragraph | None = None
    last = None
    for item in items:
        if isinstance(item, Paragraph):
            item.runs_on = _is_full(item, edge)
        if current and last and isinstance(item, Paragraph) and _continues(current, last, item, edge, pitch, margin):
            _append(current, item)
        else:
            if current:
                yield current
            current = replace(item) if isinstance(item, Paragraph) else None
            if current is None:
                yield item
        last = item if isinstance(item, Paragraph) else None
    if current:
        yield current


def _right_edge(lines: list[Paragraph], page: Box | None) -> float:
    """Where full lines end. On a page of short lines, the longest is not full for that."""
    if not lines:
        return 0
    rights = sorted((line.box.right for line in lines), reverse=True)
    size = lines[0].size
    margin = min(line.box.left for line in lines) - page.left if page else 0
    # Centred lines, as on a cover, leave more than a margin on either side.
    mirrored = page.right - min(margin, _WIDEST_MARGIN * (page.right - page.left)) if page else rights[0]
    if rights[0] < mirrored - 3 * size and (len(rights) < 3 or rights[0] - rights[2] > size):
        return mirrored
    shared = next((one for one, other in pairwise(rights[:4]) if one - other < size), rights[0])
    return shared if shared > min(mirrored, rights[0]) - 3 * size else rights[0]


def _pitch(lines: list[Paragraph]) -> float:
    """The step from line to line within a paragraph, in type sizes."""
    steps = sorted((below.box.top - above.box.top) / above.size for above, below in pairwise(lines))
    steps = [step for step in steps if step > 0.8]
    return steps[len(steps) // 5] if steps else 0


def _continues(
    paragraph: Paragraph, last: Paragraph, line: Paragraph, edge: float, pitch: float, margin: float
) -> bool:
    step = (line.box.top - last.box.top) / last.size
    if not 0.5 < step < 4.5 or abs(line.size - last.size) > (0.35 if line.ocr else 0.2) * last.size:
        return False
    if _is_cut_by_margin(last, line):
        return True
    ended = SENTENCE_END.search(last.text) is not None
    if _LEADER.search(last.text) or (MARKER.match(line.text) and not _cut_in_mid_phrase(last, line, edge)):
        return False
    if not ended and step < 1.9 and line.text[0].islower() and len(last.text) > 25:
        return True
    # Had there been room for the next word, it would be on this line.
    next_word = _UNBREAKABLE.match(line.text)
    room = (line.box.right - line.box.left) * min(1, (len(next_word[0]) if next_word else 1) / len(line.text))
    if edge - last.box.right > 1.2 * room + 1.2 * last.size or (last.bold != line.bold and (ended or not last.runs_on)):
        return False
    may_be_numbered = line.text[0].isdigit() and (ended or not _AMOUNT.match(line.text))
    if is_wide(last.text[-1]) and not last.runs_on and may_be_numbered and last.text[-1] not in _BEFORE_FIGURE:
        return False
    indent = (line.box.left - last.box.left) / last.size
    if edge - last.box.left < max(last.box.left - margin, 9 * last.size):
        return False
    hanging = paragraph.box.top == last.box.top and MARKER.match(last.text)
    if ended:
        full = last.runs_on or not is_wide(last.text[-1])
        return full and step < pitch * 1.15 and (indent < 0.8 or bool(hanging)) and not LABEL.match(line.text)
    # In a sidebar, any short line may happen to reach the edge.
    if edge - margin < 16 * last.size and step > 1.8 and not is_wide(last.text[-1]):
        return False
    apart = abs(indent) < 0.5 or line.bold or last.box.left > margin + 4 * last.size
    listed = LABEL.match(line.text) and (last.text.endswith("_") or (LABEL.match(last.text) and apart))
    return (
        step < max(pitch * 1.5, 2.1) and indent < 12 and last.box.left < line.box.right + 8 * last.size and not listed
    )


def _is_cut_by_margin(last: Paragraph, line: Paragraph) -> bool:
    """A full line of Chinese that stops in mid-sentence goes on, however wide the line spacing is."""
    return (
        last.runs_on
        and len(last.text) > 24
        and last.bold == line.bold
        and line.box.left < last.box.left + 0.5 * last.size
        and _MID_SENTENCE.fullmatch(last.text[-1] + line.text[0]) is not None
        and not (MARKER.match(line.text) or LABEL.match(line.text))
    )


def _cut_in_mid_phrase(last: Paragraph, line: Paragraph, edge: float) -> bool:
    """`见第` | `三章`, or `under clause` | `4.2 The …`: the number only happens to start the line."""
    leads_on = re.search(
        r"(?:[第见按照据合的在和及与为于]|\b(?:clause|section|paragraph|of|and|or|to|in|see|than))$", last.text
    )
    return leads_on is not None and edge - last.box.right < 3 * last.size and line.box.left <= last.box.left + 1


def _append(paragraph: Paragraph, line: Paragraph) -> None:
    if re.search(r"[^\W\d]-$", paragraph.text[-2:]) and line.text[0].islower():
        paragraph.text = paragraph.text[:-1] + BREAK_HYPHEN + line.text
    else:
        paragraph.text = unwrap(paragraph.text, line.text)
    paragraph.box = paragraph.box._replace(bottom=line.box.bottom)
    paragraph.bold, paragraph.runs_on = paragraph.bold and line.bold, line.runs_on


def watermark(words: list[Word]) -> Paragraph:
    text = " ".join(dict.fromkeys(word.text for word in words))
    return Paragraph(clean(text), box_of(words), words[0].size, margin=True)
