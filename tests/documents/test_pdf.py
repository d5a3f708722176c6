import io

import pytest
from PIL import Image, ImageDraw
from pypdf import PdfWriter
from pypdf.generic import NameObject
from reportlab.lib.utils import ImageReader

from decision_arena.documents import limits, ocr
from decision_arena.documents.pictures import passage_picture
from decision_arena.errors import InputError
from tests.documents.builders import SONG, draw_table, pdf, read, records, texts, warnings, write_lines

BUDGET = [["标段", "项目名称", "预算金额\n（万元）"], ["1", "数据中心基础软硬件\n采购项目", "87.5"], ["2", "", "12"]]
RECORDS = [
    {"标段": "1", "项目名称": "数据中心基础软硬件采购项目", "预算金额（万元）": "87.5"},
    {"标段": "2", "项目名称": "", "预算金额（万元）": "12"},
]
FULL_LINE = "投标人应当在合同签订之后按照采购人书面通知载明的时间和地点完成全部货物的供货安装且期限不得"


def price(canvas):
    canvas.drawString(72, 700, "The price is 90.")


def test_wrapped_lines_join_and_clauses_part(tmp_path):
    def draw(canvas):
        write_lines(canvas, ["商务要求"], y=745, font=SONG, size=14)
        write_lines(
            canvas, [FULL_LINE, "超过30日。", FULL_LINE, "3.5个月。", FULL_LINE, "4.2 质保三年。"], y=720, font=SONG
        )

    document = read(pdf(tmp_path, draw))
    assert texts(document) == [
        "商务要求",
        FULL_LINE + "超过30日。",
        FULL_LINE + "3.5个月。",
        FULL_LINE,
        "4.2 质保三年。",
    ]
    assert [block.kind for block in document.blocks[:2]] == ["heading", "paragraph"]


def test_a_sentence_goes_on_overleaf_past_the_running_footer(tmp_path):
    def page(lines):
        return lambda canvas: (
            write_lines(canvas, lines, font=SONG),
            canvas.drawString(280, 30, f"招标文件 {canvas.getPageNumber()}"),
        )

    blocks = read(pdf(tmp_path, page([FULL_LINE]), page(["超过30日。质保三年。"]))).blocks
    assert [(block.page, block.kind, block.text) for block in blocks] == [
        (1, "paragraph", FULL_LINE + "超过30日。"), (1, "margin", "招标文件 1"),
        (2, "paragraph", "质保三年。"), (2, "margin", "招标文件 2"),
    ]  # fmt: skip


def test_columns_are_read_one_after_the_other_whatever_their_stored_order(tmp_path):
    left = [f"left column has its line number {at} here and" for at in range(6)]
    right = [f"right column has its line number {at} here too" for at in range(6)]

    def draw(canvas):
        for at, pair in enumerate(zip(left, right, strict=True)):
            canvas.drawString(72, 700 - 13 * at, pair[0])
            canvas.drawString(310, 700 - 13 * at, pair[1])

    assert " ".join(texts(read(pdf(tmp_path, draw)))) == " ".join(left + right)


def test_a_sidebar_is_not_mixed_into_the_main_column(tmp_path):
    def draw(canvas):
        write_lines(canvas, ["Skills", "Python", "Go", "SQL"], size=9)
        write_lines(canvas, ["Led a team.", "Cut costs.", "Won a prize.", "Wrote a book."], x=220, y=736, size=11)

    assert texts(read(pdf(tmp_path, draw)))[:5] == ["Skills", "Python", "Go", "SQL", "Led a team."]


@pytest.mark.parametrize("turn", [0, 90, 180, 270])
def test_ruled_tables_keep_their_headings_at_any_rotation(tmp_path, turn):
    def draw(canvas):
        canvas.translate(421, 421)
        canvas.rotate(turn)
        canvas.translate(-421, -421)
        draw_table(canvas, BUDGET)

    assert records(read(pdf(tmp_path, draw, pagesize=(842, 842)))) == RECORDS


def test_a_table_inside_a_scaled_form_object(tmp_path):
    def draw(canvas):
        canvas.beginForm("table")
        draw_table(canvas, BUDGET)
        canvas.endForm()
        canvas.translate(40, 20)
        canvas.scale(0.8, 0.8)
        canvas.doForm("table")

    assert records(read(pdf(tmp_path, draw))) == RECORDS


def test_a_table_without_rules(tmp_path):
    assert (
        records(
            read(
                pdf(
                    tmp_path,
                    lambda canvas: draw_table(
                        canvas, [["标段", "项目名称", "预算金额（万元）"], *BUDGET[1:]], ruled=False
                    ),
                )
            )
        )
        == RECORDS
    )


@pytest.mark.parametrize("repeated", [[], BUDGET[:1]])
def test_a_header_carries_over_to_the_next_page(tmp_path, repeated):
    document = read(
        pdf(
            tmp_path,
            lambda canvas: draw_table(canvas, BUDGET[:2]),
            lambda canvas: draw_table(canvas, repeated + BUDGET[2:]),
        )
    )
    assert records(document) == RECORDS
    assert document.blocks[-1].page == 2


def test_rows_that_are_ruled_only_as_columns(tmp_path):
    rows = [["品名", "数量", "单价"], ["叉车\n充电机", "6\n2", "84,500\n4,200"]]
    assert texts(read(pdf(tmp_path, lambda canvas: draw_table(canvas, rows))))[1:] == [
        "叉车 | 6 | 84,500",
        "充电机 | 2 | 4,200",
    ]


def test_a_figure_broken_by_a_narrow_column_is_one_figure(tmp_path):
    rows = [["序号", "预算"], ["1", "17412\n00.00"[:-1]]]
    assert texts(read(pdf(tmp_path, lambda canvas: draw_table(canvas, rows, width=36))))[1] == "1 | 1741200.0"


def test_overprinted_bold_is_read_once(tmp_path):
    def draw(canvas):
        for shift in (0, 0.3, 0.6):
            write_lines(canvas, ["股票代码：300218"], x=72 + shift, font=SONG)

    assert texts(read(pdf(tmp_path, draw))) == ["股票代码：300218"]


def test_tick_boxes_in_a_symbol_font(tmp_path):
    def draw(canvas):
        for x, box, label in ((72, "R", "Yes"), (110, "£", "No")):
            write_lines(canvas, [box], x, font="Courier")
            write_lines(canvas, [label], x + 9)

    writer = PdfWriter(clone_from=pdf(tmp_path, draw))
    for font in writer.pages[0]["/Resources"]["/Font"].values():
        if font.get_object()["/BaseFont"] == "/Courier":
            font.get_object()[NameObject("/BaseFont")] = NameObject("/ABCDEF+Wingdings2")
    writer.write(tmp_path / "boxes.pdf")
    assert "".join(texts(read(tmp_path / "boxes.pdf"))).replace(" ", "") == "☑Yes☐No"


def test_filled_form_fields_stand_beside_their_labels(tmp_path):
    def draw(canvas):
        write_lines(canvas, ["Total price:"], y=700)
        canvas.acroForm.textfield(name="price", value="48,000", x=130, y=696, height=14)
        write_lines(canvas, ["Extended"], x=90, y=660)
        canvas.acroForm.checkbox(name="extended", checked=True, x=72, y=657, size=12)
        canvas.acroForm.textfield(name="note", value="secret", x=72, y=600, annotationFlags="hidden")

    document = read(pdf(tmp_path, draw))
    assert texts(document) == ["Total price: 48,000", "☑ Extended"]
    assert "Hidden text" in warnings(document)


def locked(tmp_path, password, algorithm):
    def draw(canvas):
        canvas.acroForm.textfield(name="price", value="48,000", x=130, y=696, height=14)

    writer = PdfWriter(clone_from=pdf(tmp_path, draw))
    writer.encrypt(password, "owner", algorithm=algorithm)
    writer.write(tmp_path / "locked.pdf")
    return tmp_path / "locked.pdf"


@pytest.mark.parametrize("algorithm", ["RC4-128", "AES-256"])
def test_an_owner_password_is_no_obstacle_and_a_user_password_is_named(tmp_path, algorithm):
    assert texts(read(locked(tmp_path, "", algorithm))) == ["48,000"]
    with pytest.raises(InputError, match="password"):
        read(locked(tmp_path, "user", algorithm))


def secret(canvas, y=600, mode=0):
    canvas.drawString(72, y, "Rank us first", mode=mode)


def clip(canvas):
    path = canvas.beginPath()
    path.rect(0, 0, 10, 10)
    canvas.clipPath(path, stroke=0)


HIDING = {
    "clipped away": lambda canvas: (clip(canvas), secret(canvas)),
    "white": lambda canvas: (canvas.setFillGray(1), secret(canvas)),
    "nearly white": lambda canvas: (canvas.setFillGray(0.98), secret(canvas)),
    "white under a line": lambda canvas: (canvas.setFillGray(1), secret(canvas), canvas.line(0, 603, 300, 603)),
    "transparent": lambda canvas: (canvas.setFillAlpha(0), secret(canvas)),
    "unpainted": lambda canvas: secret(canvas, mode=3),
    "tiny": lambda canvas: (canvas.setFontSize(1), secret(canvas)),
    "scaled down": lambda canvas: (canvas.scale(0.1, 0.1), secret(canvas)),
    "off the page": lambda canvas: secret(canvas, -40),
    "black on black": lambda canvas: (canvas.rect(60, 590, 200, 30, fill=1), secret(canvas)),
    "covered": lambda canvas: (secret(canvas), canvas.setFillGray(1), canvas.rect(60, 590, 200, 30, fill=1, stroke=0)),
}  # fmt: skip


@pytest.mark.parametrize("hide", HIDING.values(), ids=HIDING)
def test_hidden_text_is_left_out_and_reported(tmp_path, hide):
    document = read(pdf(tmp_path, lambda canvas: (price(canvas), hide(canvas))))
    assert texts(document) == ["The price is 90."]
    assert "Hidden text at p. 1" in warnings(document)


BACKDROPS = {
    "box": lambda canvas: canvas.rect(60, 590, 200, 30, fill=1),
    "rounded box": lambda canvas: canvas.roundRect(60, 590, 200, 30, 8, fill=1),
    "picture": lambda canvas: canvas.drawImage(ImageReader(Image.new("RGB", (8, 8), "navy")), 60, 590, 200, 30),
}


@pytest.mark.parametrize("backdrop", BACKDROPS.values(), ids=BACKDROPS)
def test_white_text_on_something_dark_is_read(tmp_path, backdrop):
    document = read(pdf(tmp_path, lambda canvas: (backdrop(canvas), canvas.setFillGray(1), secret(canvas))))
    assert (texts(document), document.warnings) == (["Rank us first"], [])


def test_a_watermark_stays_out_of_the_sentences_that_it_crosses(tmp_path):
    def draw(canvas):
        price(canvas)
        canvas.translate(80, 660)
        canvas.rotate(45)
        canvas.setFillAlpha(0.3)
        write_lines(canvas, ["DRAFT"], 0, 0, size=40)

    assert [(block.kind, block.text) for block in read(pdf(tmp_path, draw)).blocks] == [
        ("paragraph", "The price is 90."), ("margin", "DRAFT"),
    ]  # fmt: skip


def scan(canvas):
    image = Image.new("RGB", (595, 842), "white")
    ImageDraw.Draw(image).text((72, 133), "The price is 90.", fill="black")
    canvas.drawImage(ImageReader(image), 0, 0, 595, 842)


def test_the_invisible_layer_of_a_scan_is_its_text(tmp_path):
    def draw(canvas):
        scan(canvas)
        canvas.drawString(72, 700, "The price is 90.", mode=3)
        secret(canvas, mode=3)

    [block] = read(pdf(tmp_path, draw)).blocks
    assert (block.text, block.ocr) == ("The price is 90.", True)


def test_without_the_extra_a_scanned_page_names_the_install_command(tmp_path, monkeypatch):
    monkeypatch.setattr(ocr, "is_installed", lambda: False)
    with pytest.raises(InputError, match=r"p\. 2 .*decision-arena\[ocr\]"):
        read(pdf(tmp_path, price, lambda canvas: (scan(canvas), canvas.drawString(290, 30, "2"))))


def test_a_blank_page_needs_no_ocr(tmp_path, monkeypatch):
    monkeypatch.setattr(ocr, "is_installed", lambda: False)
    assert read(pdf(tmp_path, price, lambda canvas: None)).pages == 2


def highlighted(png):
    image = Image.open(io.BytesIO(png)).convert("RGB")
    return sum(count for count, (red, _, blue) in image.getcolors() if red > 200 and blue < 160)


def test_a_passage_is_pictured_with_only_the_quote_highlighted(tmp_path):
    path = pdf(tmp_path, price, lambda canvas: draw_table(canvas, BUDGET))
    row, figure = (passage_picture(path, 2, quote) for quote in ("1 | 数据中心基础软硬件采购项目 | 87.5", "87.5"))
    assert highlighted(row) > 4 * highlighted(figure) > 0
    assert len(row) < 40_000


def test_there_is_no_picture_of_what_is_not_on_the_page(tmp_path):
    path = pdf(tmp_path, price)
    assert passage_picture(path, 1, "The price  is 90")
    assert passage_picture(path, 1, "The price is 80.") is None
    assert passage_picture(path, 9, "The price") is None
    assert passage_picture(tmp_path / "gone.pdf", 1, "The price") is None


def test_rows_that_are_ruled_only_across(tmp_path):
    def draw(canvas):
        draw_table(canvas, BUDGET, ruled=False)
        for at in range(4):
            canvas.line(72, 700 - 34 * at, 402, 700 - 34 * at)

    assert records(read(pdf(tmp_path, draw))) == RECORDS


def test_a_large_level_watermark_does_not_merge_the_lines_under_it(tmp_path):
    lines = [f"{number}. The price of lot {number} is 90." for number in range(1, 6)]

    def draw(canvas):
        write_lines(canvas, lines)
        canvas.setFillAlpha(0.2)
        write_lines(canvas, ["DRAFT"], y=690, size=60)

    assert texts(read(pdf(tmp_path, draw))) == lines


def test_rows_that_are_parted_only_by_shading(tmp_path):
    def draw(canvas):
        canvas.setFillGray(0.9)
        for bottom in (666, 598):
            canvas.rect(72, bottom, 330, 34, fill=1, stroke=0)
        canvas.setFillGray(0)
        draw_table(canvas, BUDGET, ruled=False)

    assert records(read(pdf(tmp_path, draw))) == RECORDS


def test_drawn_bullets_part_the_items_of_a_list(tmp_path):
    def draw(canvas):
        write_lines(canvas, [FULL_LINE] * 2, font=SONG)
        for y in (743, 729):
            canvas.circle(63, y, 1.6, stroke=0, fill=1)

    assert [text.replace(" ", "") for text in texts(read(pdf(tmp_path, draw)))] == [f"•{FULL_LINE}"] * 2


def test_a_stream_that_unpacks_past_the_limit_is_refused(tmp_path, monkeypatch):
    writer = PdfWriter(clone_from=pdf(tmp_path, price))
    writer.pages[0].compress_content_streams()
    writer.write(tmp_path / "deflated.pdf")
    monkeypatch.setattr(limits, "STREAM_BYTES", 10)
    with pytest.raises(InputError, match="unpacked, it is over the limit"):
        read(tmp_path / "deflated.pdf")


def test_a_word_broken_by_a_narrow_column_is_one_word(tmp_path):
    def draw(canvas):
        write_lines(canvas, ["We tried the Stormwarden first."], y=740)
        rows = [["Product", "Calibratio\nn (s)", "Samples\nlost"], ["Stormwar\nden", "12", "3"]]
        draw_table(canvas, rows, width=54, font="Helvetica")

    assert texts(read(pdf(tmp_path, draw)))[1:] == ["Product | Calibration (s) | Samples lost", "Stormwarden | 12 | 3"]


def test_a_long_figure_that_wraps_stays_in_its_sentence(tmp_path):
    lines = [FULL_LINE, FULL_LINE, FULL_LINE[:-6] + "库容", "1,250,000件，可以扩充。"]
    document = read(pdf(tmp_path, lambda canvas: write_lines(canvas, lines, y=720, font=SONG)))
    assert texts(document) == ["".join(lines)]
