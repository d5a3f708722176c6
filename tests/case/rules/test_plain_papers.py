"""Ordinary ways of writing that must neither hide an answer nor raise a doubt."""

import pytest

from tests.case.rules.reviews import edited, review
from tests.case.rules.two_bids import table, two_bids


def test_a_firm_in_brackets_after_its_short_name():
    rules = "# 选型方案\n候选为安岭、柏川。\n## 硬性要求\n1. 并发不少于100路。\n## 评审办法\n满足要求且总价最低者入选。"
    digest = "# 厂商情况\n## 安岭（安岭软件有限公司）\n界面简洁。\n## 柏川（柏川（杭州）数据有限公司）\n文档齐全。"
    trial = "# 测试记录" + table("项目|安岭|柏川", "并发|80路|120路", "总价|50万元|53万元")
    found = review({"选型方案": rules, "厂商情况": digest, "测试记录": trial})
    assert found.outcome == "B -A"
    assert all(o.name.count("(") == o.name.count(")") for o in found.case.options)


@pytest.mark.parametrize(("heading", "outcome"), [("Our answer", "A -C"), ("Requirement", "defer -C")])
def test_an_answer_worded_as_a_bound_beside_a_clause_number(heading, outcome):
    rows = table(f"Clause|{heading}", "1.2|Delivery within 40 days of the order", "1.3|Warranty of 3 years")
    assert edited(("A", "Delivery: 40 days.", rows)).outcome == outcome


def test_a_currency_named_with_its_tax_basis_above_a_table():
    rows = table("Line|Amount", "Rooms|42,000", "Doors|8,000", "Total|50,000")
    assert two_bids(price=f"In pounds, excluding VAT.{rows}").outcome == "A"


def test_a_saving_is_no_price():
    assert two_bids(price="使用后每年可少付人工费约40万元").outcome == "defer"


def test_a_price_called_final_is_no_amendment():
    assert edited(("A", "以上为最终价格，不再打折。")).outcome == "A -C"


def test_a_rubric_for_one_test_is_not_the_award_rule():
    rules = (
        "# 选型方案\n## 评审办法\n评审分演示、答辩两场，各按百分制计分，依次占总评的60%和40%。总评最高者入选。\n"
        "# 附：演示说明" + table("观察点|分值", "流畅|70", "成本|30")
    )
    marks = "# 评分记录" + table("供应商|演示|答辩", "安岭|90|80", "柏川|80|85")
    assert review({"选型方案": rules, "评分记录": marks}).outcome == "A"
