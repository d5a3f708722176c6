"""Letters that change the rules without calling themselves addenda. All are model-written."""

import pytest

from tests.case.rules.reviews import assert_not_wrong, edited


@pytest.mark.parametrize(
    "letter",
    [
        ("Letter 3 June", "Harbour Foods\nRequirement 1.2 now reads: delivery must be within 35 days of the order."),
        (
            "Email from Purchasing",
            "Delivery is now needed within 35 days rather than 45. The closing date is unchanged.",
        ),
        ("Second thoughts", "We have cut the delivery period to 35 days. The other conditions stand."),
        ("Second thoughts", "We have cut the delivery period to 35 days. Everything else stays as it was."),
        ("To everyone quoting", "We have cut the delivery period from 45 days to 35 days."),
        (
            "Notice 2",
            "# RFQ 14: second notice\nRequirement 1.2 now reads: delivery must be within 35 days of the order.",
        ),
        ("询价通知（二）", "# 询价通知（二）\n第2条改为：交货期不得超过35天。"),
        ("采购科函", "第2条改为：交货期不超过35天。"),
        ("采购科函", "因工期提前，交货期缩短为35天，其余条款不变。"),
        ("采购科函", "因工期提前，交货期缩短为35天。截止时间不变。"),
    ],
)
def test_the_buyers_letter_moves_a_limit(letter):
    assert edited(letter).outcome == "B -A -C"


@pytest.mark.parametrize(
    "letter",
    [
        ("Desk note", "Stores would like clause 1.2 changed to 35 days. Nobody has agreed to this."),
        ("Email", "Cedar asks that clause 1.3 be changed to 2 years. The other conditions stand."),
        ("Email", "Our warranty is now 2 years at least. The other conditions are unchanged.\nSam, Cedar"),
        ("Note from Birch", "Delivery is changed to 35 days. The other conditions are unchanged."),
        ("内部便笺", "仓储部建议第2条改为交货期不超过35天，尚未批准。"),
        ("柏川函", "交货期调整为35天，其余条款不变。\n柏川冷链"),
    ],
)
def test_a_wish_or_a_bidders_letter_moves_none(letter):
    assert_not_wrong("A -C", [letter])
