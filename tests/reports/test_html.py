import pytest
from lxml import html
from reportlab.pdfgen.canvas import Canvas

from decision_arena.domain.signature import Erasure
from decision_arena.reports.html import html_report
from tests.reports.samples import changed, record


@pytest.fixture
def inputs(tmp_path):
    for document in record("adopt", "en").documents:
        canvas = Canvas(str(tmp_path / document.file))
        for block in document.blocks:
            canvas.drawString(72, 700, block.text)
            canvas.showPage()
        canvas.save()
    return {path.name: path for path in tmp_path.glob("*.pdf")}


def pictured(sample, inputs):
    page = html.fromstring(html_report(sample, inputs))
    return {passage.findtext(".//b").split(",")[0] for passage in page.xpath("//aside[.//img]")}


def test_every_citation_opens_its_passage_with_the_quote_marked_and_pictured(inputs):
    page = html.fromstring(html_report(record("adopt", "en"), inputs))
    assert {link[1:] for link in page.xpath("//main//@href | //nav//@href")} <= set(page.xpath("//@id"))
    failure = page.xpath("//table[@class='matrix']//td[@class='bad']/a/@href")[0]
    passage = page.get_element_by_id(failure[1:])
    assert passage.findtext(".//b") == "bid_3.pdf, p. 1"
    assert passage.findtext(".//mark") == "We give a warranty of 24 months."
    assert "Our price is CNY 580000." in passage.find(".//mark").tail
    assert passage.find(".//img").get("src").startswith("data:image/png;base64,")


def test_a_missing_or_damaged_original_costs_only_its_pictures(inputs):
    inputs["bid_1.pdf"].unlink()
    inputs["bid_2.pdf"].write_text("not a PDF")
    del inputs["bid_3.pdf"]
    assert pictured(record("adopt", "en"), inputs) == {"tender.pdf"}


@pytest.mark.parametrize("change", [{"anonymised": True}, {"brief": {"type": "招聘决策"}}])
def test_no_page_of_a_cv_is_pictured(inputs, change):
    assert pictured(changed(record("adopt", "en"), **change), inputs) == set()


def test_after_an_erasure_no_shared_file_is_pictured(inputs):
    erasure = Erasure(option="opt2", at="2026-03-05T08:00:00+00:00", events=[], files=[])
    del inputs["bid_2.pdf"]
    assert pictured(changed(record("adopt", "en"), erasures=[erasure]), inputs) == {"bid_1.pdf", "bid_3.pdf"}


def test_charts_are_to_scale_and_the_map_says_which_challenges_were_answered():
    page = html.fromstring(html_report(record("adopt", "en"), {}))
    scores, flips = page.findall(".//figure")
    lengths = [sum(float(style[6:-1]) for style in bar.xpath(".//i/@style")) for bar in scores.find_class("bar")]
    assert lengths[1] / lengths[0] == pytest.approx(90.77 / 94, abs=0.001)
    assert flips.find_class("value")[0].text == "−6%"
    answered, unanswered = (row.text_content() for row in page.xpath("//table[@class='map']/tbody/tr"))
    assert "✓ AnsweredPoint 4.1 (Finance): The contract can hold a retention.Dismissed" in answered
    assert "Not answered" in unanswered


def test_one_record_gives_one_file(inputs):
    assert html_report(record("adopt", "en"), inputs) == html_report(record("adopt", "en"), inputs)
