import time

import pytest
from docx.oxml.ns import qn

from decision_arena.reports.word import word_report
from tests.reports.renderings import from_word
from tests.reports.samples import changed, record


def headings(sample):
    return [p.text for p in from_word(word_report(sample)).paragraphs if p.style.name == "Heading 1"]


def test_a_procurement_follows_the_contents_of_a_tender_evaluation_report():
    assert headings(record("adopt", "zh"))[:7] == [
        "项目、公告与开标情况",
        "投标人和评标委员会名单",
        "评标方法和标准",
        "开标记录和评标情况",
        "评标结果和中标候选人",
        "其他需要说明的情况",
        "签署与不同意见",
    ]


@pytest.mark.parametrize("sample", [changed(record(), brief={"type": "技术选型"}), record("defer", options=0)])
def test_other_reviews_do_not(sample):
    assert "要求清单" in headings(sample)
    assert not any("评标" in heading for heading in headings(sample))


def test_fonts_page_numbers_and_tables_are_set_for_a4():
    document = from_word(word_report(record("adopt", "zh", options=7)))
    page = document.sections[0]
    assert (round(page.page_width.mm), round(page.page_height.mm)) == (210, 297)
    assert [field.text for field in page.footer._element.iter(qn("w:instrText"))] == ["PAGE", "NUMPAGES"]
    assert all(p.style.element.rPr.rFonts.get(qn("w:eastAsia")) for p in document.paragraphs)
    room = page.page_width.mm - page.left_margin.mm - page.right_margin.mm
    for table in document.tables:
        assert sum(cell.width.mm for cell in table.rows[0].cells) == pytest.approx(room, abs=0.2)
        assert table.rows[0]._tr.xpath("w:trPr/w:tblHeader")


def test_one_record_gives_the_same_bytes_at_any_time(monkeypatch):
    first, tomorrow = word_report(record()), time.time() + 86400
    monkeypatch.setattr(time, "time", lambda: tomorrow)
    assert word_report(record()) == first
