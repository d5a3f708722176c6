"""However oddly a page or a sheet is laid out, all of its text reaches the blocks."""

from hypothesis import given
from hypothesis import strategies as st

from decision_arena.documents.content import Content
from decision_arena.documents.grid import Cell
from decision_arena.documents.pdf.flow import add_pages
from decision_arena.documents.pdf.geometry import Box, Rule, Rules, Word
from decision_arena.documents.pdf.layout import lay_out
from decision_arena.documents.sheets.sheet import Sheet, add_sheet

PHRASES = st.sampled_from(
    ["{}", "{}.5", "Item {}", "no {} of the", "{}. Terms", "报价{}元", "合计{}", "质保{}年。", "({})"]
)
RULES = st.lists(st.tuples(st.integers(0, 7), st.integers(0, 2), st.integers(4, 7)), max_size=8)
PAGES = st.tuples(
    st.dictionaries(st.tuples(st.integers(0, 13), st.integers(0, 5)), PHRASES, max_size=50),
    RULES,
    RULES,
    st.sampled_from([8, 11]),
)


def assert_all_read(content, marks):
    text = " ".join(block.text for block in content.blocks)
    assert [mark for mark in marks if str(mark) not in text] == []
    assert all(len(block.cells) == len(block.header) for block in content.blocks if block.header)


@given(st.lists(PAGES, min_size=1, max_size=3))
def test_a_pdf_layout_loses_no_word(pages):
    content, marks, laid_out = Content(), [], []
    for phrases, across, down, size in pages:
        words = []
        for (row, column), phrase in phrases.items():
            marks.append(1000 + len(marks))
            text, left = phrase.format(marks[-1]), 44 + 80 * column
            words.append(Word(text, left, left + 5.2 * len(text), 47 + 14 * row, size, len(marks), bold=row % 5 == 0))
        rules = Rules(
            [Rule(40 + 28 * at, 40 + 80 * start, 40 + 80 * end) for at, start, end in across],
            [Rule(40 + 80 * at, 40 + 28 * start, 40 + 28 * end) for at, start, end in down],
        )
        laid_out.append(lay_out(words, rules, Box(0, 0, 640, 560)))
    add_pages(content, laid_out)
    assert_all_read(content, marks)


@given(
    st.dictionaries(st.tuples(st.integers(1, 12), st.integers(1, 7)), st.tuples(PHRASES, st.booleans()), max_size=50),
    st.lists(st.tuples(st.integers(1, 12), st.integers(1, 7), st.integers(0, 2), st.integers(0, 3)), max_size=4),
)
def test_a_sheet_layout_loses_no_cell(filled, merges):
    content, sheet, covered, marks = Content(), Sheet("S"), set(), []
    for top, left, height, width in merges:
        area = {(top + down, left + across) for down in range(height + 1) for across in range(width + 1)}
        if not any(area & {(t, x) for t in range(a, c + 1) for x in range(b, d + 1)} for a, b, c, d in sheet.merged):
            sheet.merged.append((top, left, top + height, left + width))
            covered |= area - {(top, left)}
    for (row, column), (phrase, strong) in filled.items():
        if (row, column) not in covered:
            marks.append(1000 + len(marks))
            sheet.cells.setdefault(row, {})[column] = Cell(phrase.format(marks[-1]), strong=strong)
    add_sheet(content, sheet)
    assert_all_read(content, marks)
