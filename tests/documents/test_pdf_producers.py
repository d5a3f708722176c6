"""What browsers, word processors and report writers each put in a PDF."""

import pytest
from pypdf import PdfWriter
from pypdf.generic import ArrayObject, DecodedStreamObject, DictionaryObject, FloatObject, NameObject
from reportlab.lib.styles import ParagraphStyle
from reportlab.platypus import Paragraph, SimpleDocTemplate, Table

from tests.documents.builders import SONG, draw_table, pdf, read, records, texts, warnings, write_lines


def typeset(folder, *flowables):
    SimpleDocTemplate(str(folder / "bid.pdf")).build(list(flowables))
    return folder / "bid.pdf"


@pytest.mark.parametrize(
    ("font", "markup", "standing", "struck"),
    [
        ("Helvetica", "Within <strike>15</strike>30 days of <u>issue</u>.", "Within 30 days of issue.", "15"),
        (SONG, "<strike>不</strike>接受<u>联合体</u>投标。", "接受联合体投标。", "不"),
    ],
)
def test_struck_text_is_left_out_and_underlined_text_is_not(tmp_path, font, markup, standing, struck):
    document = read(typeset(tmp_path, Paragraph(markup, ParagraphStyle("", fontName=font))))
    assert texts(document) == [standing]
    assert f"Struck-through text at p. 1 was left out of the evidence. It begins: “{struck}”" in warnings(document)


def test_a_line_that_only_passes_through_text_strikes_nothing(tmp_path):
    document = read(pdf(tmp_path, lambda canvas: (write_lines(canvas, ["Price 90"]), canvas.line(40, 743, 500, 743))))
    assert (texts(document), document.warnings) == (["Price 90"], [])


def stream(writer, data):
    made = DecodedStreamObject()
    made.set_data(data)
    return writer._add_object(made)


def pdf_value(value):
    if isinstance(value, dict):
        return DictionaryObject({NameObject(f"/{key}"): pdf_value(each) for key, each in value.items()})
    if isinstance(value, list):
        return ArrayObject(map(pdf_value, value))
    return (
        NameObject(f"/{value}")
        if isinstance(value, str)
        else FloatObject(value)
        if isinstance(value, int | float)
        else value
    )


@pytest.mark.parametrize(("unit", "size"), [(0.01, 10), (1, 0.1)], ids=["as Chromium writes it", "as TeX does"])
def test_a_flat_glyph_of_a_type_3_font_is_not_tiny_text(tmp_path, unit, size):
    writer = PdfWriter()
    page = writer.add_blank_page(595, 842)
    glyphs = {
        "tall": stream(writer, b"100 0 5 -8 95 85 d1 5 -8 90 93 re f"),
        "flat": stream(writer, b"100 0 5 36 95 43 d1 5 36 90 7 re f"),
    }
    characters = (
        b"1 begincodespacerange <00> <FF> endcodespacerange 3 beginbfchar <01> <7B2C> <02> <4E00> <03> <540D> endbfchar"
    )
    font = {
        "Type": "Font", "Subtype": "Type3", "FontBBox": [0, 0, 0, 0], "FontMatrix": [unit, 0, 0, unit, 0, 0],
        "FirstChar": 1, "LastChar": 3, "Widths": [100] * 3, "CharProcs": glyphs,
        "Encoding": {"Differences": [1, "tall", "flat", "tall"]}, "ToUnicode": stream(writer, characters),
    }  # fmt: skip
    page[NameObject("/Resources")] = pdf_value({"Font": {"F": font}})
    page[NameObject("/Contents")] = stream(writer, f"BT /F {size} Tf 72 600 Td <010203> Tj ET".encode())
    writer.write(tmp_path / "bid.pdf")
    document = read(tmp_path / "bid.pdf")
    assert (texts(document), document.warnings) == (["第一名"], [])


@pytest.mark.parametrize("alignment", ["TOP", "MIDDLE", "BOTTOM"])
def test_wrapped_cells_of_a_table_without_rules(tmp_path, alignment):
    rows = [
        ["Service", "Blocks", "Note"],
        ["Internal cleaning of all stairs, lifts and entrance halls", "46", "Weekly"],
        ["Glazing", "7", "Quarterly, and after Storms or Building Works"],
        ["Bin stores", "53", "Fortnightly"],
    ]
    cells = [[Paragraph(cell) for cell in row] for row in rows]
    path = typeset(tmp_path, Table(cells, [110, 60, 130], style=[("VALIGN", (0, 0), (-1, -1), alignment)]))
    assert records(read(path)) == [dict(zip(rows[0], row, strict=True)) for row in rows[1:]]


def test_a_table_that_is_stored_column_by_column_keeps_its_rows(tmp_path):
    columns = [["Item", "Desk", "Chair"], ["Quantity", "12", "36"], ["Price", "480", "95"]]
    path = pdf(tmp_path, lambda canvas: [write_lines(canvas, each, 72 + 90 * at) for at, each in enumerate(columns)])
    assert texts(read(path)) == [" | ".join(row) for row in zip(*columns, strict=True)]


@pytest.mark.parametrize(
    ("overleaf", "last_rows"),
    [
        (["", "具", ""], ["2 | 支持图形化的开发调试工具 | 必须", "3 | 备份 | 可选"]),
        (["3", "具名许可", "必须"], ["3 | 具名许可 | 必须", "3 | 备份 | 可选"]),
    ],
)
def test_a_row_that_the_page_cuts_is_one_row(tmp_path, overleaf, last_rows):
    first = [["序号", "指标", "要求"], ["1", "内存", "必须"], ["2", "支持图形化的开发调试工", "必须"]]
    pages = [
        lambda canvas, rows=rows: draw_table(canvas, rows, width=122)
        for rows in (first, [overleaf, ["3", "备份", "可选"]])
    ]
    assert texts(read(pdf(tmp_path, *pages)))[-2:] == last_rows


def test_tick_boxes_that_are_drawn(tmp_path):
    def draw(canvas):
        for x, label in ((72, "Consortium"), (172, "Sole bidder")):
            canvas.rect(x, 699, 9, 9)
            canvas.drawString(x + 13, 700, label)
        canvas.line(173, 700, 180, 707)
        canvas.line(173, 707, 180, 700)

    assert texts(read(pdf(tmp_path, draw))) == ["☐ Consortium ☑ Sole bidder"]


def test_the_legend_of_a_chart_has_no_tick_boxes(tmp_path):
    def draw(canvas):
        canvas.rect(72, 699, 9, 9, fill=1)
        canvas.drawString(85, 700, "Revenue")

    assert texts(read(pdf(tmp_path, draw))) == ["Revenue"]


def test_slanted_and_letter_spaced_words(tmp_path):
    def draw(canvas):
        canvas.drawString(72, 740, "CURRICULUM VITAE 2026", charSpace=3)
        canvas.skew(0, 14)
        for x, word in ((-100, "Senior"), (-68, "engineer")):
            canvas.drawString(x, 700, word)

    assert texts(read(pdf(tmp_path, draw))) == ["CURRICULUM VITAE 2026", "Senior engineer"]


def test_widely_spaced_chinese_lines_join_and_signature_lines_do_not(tmp_path):
    full = "投标人应当在合同签订之后按照采购人书面通知载明的时间和地点完成全部货物的供货安装且期限不得"

    def draw(canvas):
        write_lines(canvas, [full, "迟于六月。", full, "迟于七月。"], font=SONG)
        write_lines(canvas, [full], y=660, font=SONG)
        write_lines(canvas, ["迟于八月。"], y=628, font=SONG)
        write_lines(canvas, ["投标人：某某科技股份有限公司（公章）"], 342, 600, SONG)
        write_lines(canvas, ["授权代表：张三"], 452, 586, SONG)

    assert texts(read(pdf(tmp_path, draw)))[2:] == [
        full + "迟于八月。",
        "投标人：某某科技股份有限公司（公章）",
        "授权代表：张三",
    ]


def test_articles_with_a_gap_after_their_numbers_are_not_a_table(tmp_path):
    numbers, clauses = ["第三条", "第四条", "第五条"], ["额度不超过300万元。", "账期为60天。", "应提供抵押。"]
    path = pdf(
        tmp_path,
        lambda canvas: [write_lines(canvas, each, x, font=SONG) for x, each in ((72, numbers), (113, clauses))],
    )
    assert [(block.cells, block.text) for block in read(path).blocks] == [
        (None, f"{n} {c}") for n, c in zip(numbers, clauses, strict=True)
    ]


def test_a_font_whose_codes_are_unicode_needs_no_ocr(tmp_path):
    writer = PdfWriter()
    page = writer.add_blank_page(595, 842)
    inner = {"Type": "Font", "Subtype": "CIDFontType2", "BaseFont": "Plain", "DW": 600}
    inner |= {"CIDToGIDMap": stream(writer, b"".join(code.to_bytes(2) for code in range(256)))}
    font = {"Type": "Font", "Subtype": "Type0", "BaseFont": "Plain", "Encoding": "Identity-H"}
    font |= {"ToUnicode": "Identity-H", "DescendantFonts": [inner]}
    page[NameObject("/Resources")] = pdf_value({"Font": {"F": font}})
    codes = "Price 4,200".encode("utf-16-be").hex()
    page[NameObject("/Contents")] = stream(writer, f"BT /F 10 Tf 72 600 Td <{codes}> Tj ET".encode())
    writer.write(tmp_path / "quote.pdf")
    document = read(tmp_path / "quote.pdf")
    assert (texts(document), document.warnings) == (["Price 4,200"], [])


def write_columns(canvas, xs, rows):
    for down, row in enumerate(rows):
        for x, cell in zip(xs, row, strict=True):
            canvas.drawString(x, 686 - 16 * down, cell)


def test_a_table_that_rules_only_its_groups_of_columns(tmp_path):
    rows = [
        ["Item", "Net", "Gross"],
        ["Forklift . . . . . .", "100", "113"],
        ["Charger with", "", ""],
        ["spare cable", "200", "226"],
        ["Pallet", "300", "339"],
    ]

    def page(canvas):
        canvas.grid([72, 200, 320], [700, 682, 610])
        write_columns(canvas, [77, 210, 270], rows)

    assert records(read(pdf(tmp_path, page))) == [
        {"Item": "Forklift", "Net": "100", "Gross": "113"},
        {"Item": "Charger with spare cable", "Net": "200", "Gross": "226"},
        {"Item": "Pallet", "Net": "300", "Gross": "339"},
    ]


def test_groups_of_digits_that_line_up_are_not_columns(tmp_path):
    rows = [["Item", "Net price"], ["Forklift", "1 250 000"], ["Crane", "2 400 000"], ["Truck", "3 100 000"]]
    document = read(pdf(tmp_path, lambda canvas: draw_table(canvas, rows, font="Helvetica")))
    assert [block.cells for block in document.blocks] == rows


def test_a_cell_that_touches_the_next_does_not_end_a_table_without_rules(tmp_path):
    rows = [
        ["Name", "Town", "Days", "Price"],
        ["Acme", "Leeds", "30", "4,200"],
        ["Northern Lifting Gear", "York", "45", "3,900"],
        ["Bolt", "Hull", "20", "4,500"],
    ]
    document = read(pdf(tmp_path, lambda canvas: write_columns(canvas, [72, 169, 260, 330], rows)))
    assert records(document) == [dict(zip(rows[0], row, strict=True)) for row in rows[1:]]


def test_a_tick_box_on_a_line_of_its_table_stays_with_its_label(tmp_path):
    def page(canvas):
        draw_table(canvas, [["Item", "Offered"], ["Training", ""]], font="Helvetica")
        for x, label in ((190, "Yes"), (240, "No")):
            canvas.rect(x, 634, 9, 9)
            canvas.drawString(x + 13, 635, label)
        canvas.line(191, 635, 198, 642)

    assert [block.cells for block in read(pdf(tmp_path, page)).blocks][1] == ["Training", "☑ Yes ☐ No"]


@pytest.mark.parametrize("rest", ["16:00时前送达。", "（另有规定的除外）。"])
def test_a_widely_spaced_sentence_goes_on_with_a_figure_or_a_bracket(tmp_path, rest):
    start = "投标人如对招标文件有疑问应当在公告期限届满之后以书面形式向采购人或者采购代理机构提出并于当日"

    def page(canvas):
        write_lines(canvas, ["一、总则", "二、费用", "三、答疑"], font=SONG)
        write_lines(canvas, [start], y=680, font=SONG)
        write_lines(canvas, [rest], y=648, font=SONG)

    assert texts(read(pdf(tmp_path, page)))[-1] == start + rest
