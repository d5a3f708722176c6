"""A bidder that writes again with another price. All cases are model-written."""

import pytest

from tests.case.rules.reviews import edited
from tests.case.rules.two_bids import table, two_bids

MAY = "You may revise your quotation until the deadline."
LOWER = "# Revised quotation\nBirch Chillers Ltd\n{} June 2026\n{}"
NEW = "Our total price is now £49,000 excluding VAT."
调价 = "# 调价函\n柏川冷链有限公司\n2026年6月{}日\n{}"


@pytest.mark.parametrize(
    ("outcome", "rule", "letter"),
    [
        ("B -C", MAY, LOWER.format(10, NEW)),
        ("B -C", "", LOWER.format(10, NEW)),
        ("A -C", MAY, LOWER.format(18, NEW)),
        ("defer -C", "", LOWER.format(18, NEW)),
        ("defer -C", "Prices cannot be changed once sent.", LOWER.format(10, NEW)),
        ("defer -C", MAY, LOWER.format(10, f"{NEW} This holds provided you pay in advance.")),
        ("B -C", MAY, LOWER.format(10, "We reduce our price by £4,000.")),
        ("B -C", "截止前可以修改报价。", 调价.format(10, "含税总价改为49万元。")),
        ("B -C", "截止前可以修改报价。", 调价.format(10, "在原报价基础上下调4万元。")),
        ("B -C", "截止前可以修改报价。", 调价.format(10, "含税总价改为49万元。前函所报价格作废。")),
        ("A -C", "截止后不得修改报价。", 调价.format(18, "含税总价改为49万元。")),
        ("defer -C", "截止前可以修改报价。", 调价.format(10, "若能预付全款，含税总价改为49万元。")),
    ],
)
def test_the_last_price_stands_if_it_came_in_time(outcome, rule, letter):
    assert edited(("柏川调价函" if "柏川" in letter else "Birch letter", letter), ("R", rule)).outcome == outcome


@pytest.mark.parametrize(
    ("terms", "expected"),
    [("The discount is available only where payment comes with the order", "defer"), ("Delivery is in May", "A")],
)
def test_a_discounted_total_with_its_condition_in_the_terms(terms, expected):
    rows = ("Total price|£59,000", "Less 10% discount|£5,900", "Discounted total|£53,100")
    assert two_bids(price=table("Line|Amount excluding VAT", *rows), a=terms).outcome == expected
