import os

import pypdfium2
import pytest
from pypdf import PdfWriter
from pypdf.generic import DecodedStreamObject, NameObject
from reportlab.lib.utils import ImageReader

from decision_arena.documents import ocr
from tests.documents.builders import draw_table, pdf, read, records, texts, warnings, write_lines

pytestmark = pytest.mark.skipif(not ocr.is_installed() and not os.environ.get("CI"), reason="needs the ocr extra")

SENTENCE = "Delivery is within 30 days of the order."


@pytest.mark.parametrize("turn", [1.5, 90])
def test_a_crooked_or_turned_scan_gives_table_rows(tmp_path, turn):
    rows = [["Item", "Quantity", "Price"], ["Desk", "12", "480.50"], ["Chair", "36", "95.00"]]
    path = pdf(tmp_path, lambda canvas: draw_table(canvas, rows, top=220, font="Helvetica"), pagesize=(470, 330))
    with pypdfium2.PdfDocument(path) as source:
        source[0].render(scale=2).to_pil().rotate(turn, expand=True, fillcolor="white").save(tmp_path / "scan.png")
    document = read(tmp_path / "scan.png")
    assert records(document) == [dict(zip(rows[0], row, strict=True)) for row in rows[1:]]
    assert all(block.ocr for block in document.blocks)


def test_a_page_with_a_garbled_font_map_goes_to_ocr_among_good_pages(tmp_path):
    def page(font):
        return lambda canvas: write_lines(canvas, [SENTENCE], 30, 150, font, 12)

    writer = PdfWriter(clone_from=pdf(tmp_path, page("Helvetica"), page("Times-Roman"), pagesize=(300, 260)))
    wrong = DecodedStreamObject()
    wrong.set_data(b"1 begincodespacerange <00> <FF> endcodespacerange 1 beginbfrange <21> <7E> <E021> endbfrange")
    for font in writer.pages[1]["/Resources"]["/Font"].values():
        if font.get_object()["/BaseFont"] == "/Times-Roman":
            font.get_object()[NameObject("/ToUnicode")] = writer._add_object(wrong)
    writer.write(tmp_path / "garbled.pdf")
    document = read(tmp_path / "garbled.pdf")
    assert texts(document) == [SENTENCE, SENTENCE]
    assert [block.ocr for block in document.blocks] == [False, True]
    assert "p. 2: read by OCR" in warnings(document)


def test_written_text_beside_a_pasted_scan_is_not_recognised_again(tmp_path):
    path = pdf(tmp_path, lambda canvas: write_lines(canvas, [SENTENCE], 30, 80, size=12), pagesize=(300, 160))
    with pypdfium2.PdfDocument(path) as source:
        scan = ImageReader(source[0].render(scale=2).to_pil().copy())

    def page(canvas):
        canvas.drawString(30, 215, "Certificate I0O1l")
        canvas.drawImage(scan, 0, 20, 300, 160)

    blocks = read(pdf(tmp_path, page, pagesize=(300, 260))).blocks
    assert [(block.text, block.ocr) for block in blocks] == [("Certificate I0O1l", False), (SENTENCE, True)]
