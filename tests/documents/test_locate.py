import pytest

from decision_arena.documents.locate import Sources
from decision_arena.domain.document import Block, Document


def locate(quote, *texts):
    blocks = [Block(locator=f"p. {page}", text=text, page=page) for page, text in enumerate(texts, 1)]
    return Sources([Document(file="f", sha256="", blocks=blocks)]).locate(quote, "f")


@pytest.mark.parametrize(
    ("quote", "source"),
    [
        ("投标人 报价98万元", "投标⼈报价 98 万元"),
        ("总价(含税):98万", "总价（含税）：98万"),
        ("Warranty: three years", "WARRANTY:\nthree  years"),
        ("质保期 36个月", "质保期 | 36个月"),
        ("不接受联合体", "不接受联合体"),
    ],
)
def test_layout_may_differ_and_the_citation_keeps_the_sources_spelling(quote, source):
    assert locate(quote, f"前言。{source}。").quote == source


@pytest.mark.parametrize(
    ("quote", "source"),
    [
        ("报价98万元", "报价198万元"),
        ("98万元", "报价198万元"),
        ("报价98", "报价98万元"),
        ("报价98", "报价98.5元"),
        ("684", "6 | 84"),
        ("接受联合体", "本项目不接受联合体"),
        ("取得认证", "尚未取得认证"),
        ("certified", "is not yet certified"),
        ("SOC 2 Type I", "SOC 2 Type II"),
        ("", "anything"),
    ],
)
def test_a_changed_digit_or_a_lost_negation_is_not_found(quote, source):
    assert locate(quote, source) is None


def test_a_quote_may_cross_a_page():
    assert locate("交货期为30天", "合同签订后，交货期", "为30天。").page == 1


@pytest.mark.parametrize(("above", "below"), [("偏离 | 无", "万达 | 合格"), ("2024 | 8.1", "亿联 | 合格")])
def test_neighbouring_rows_do_not_change_a_rows_meaning(above, below):
    blocks = [Block(locator="row", text=text, kind="row") for text in (above, "2025 | 20.6", below)]
    assert Sources([Document(file="f", sha256="", blocks=blocks)]).locate("2025 | 20.6", "f").block == 1


def test_a_negation_at_the_foot_of_a_page_is_not_lost():
    assert locate("接受联合体", "本项目不", "接受联合体") is None
