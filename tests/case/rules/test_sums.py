"""A price among other sums, checked by its arithmetic. All cases are model-written."""

import pytest

from tests.case.rules.reviews import edited

PRICE = "Our total price is £50,000 excluding VAT."
UNITS = ("R", "We need 10 rooms. If the unit price and the total disagree, we recalculate from the unit price.")
DELIVERED = ("R", "lowest total price", "lowest delivered price")


@pytest.mark.parametrize(
    "aside",
    [
        "That total price is well below your £75,000 budget.",
        "We would fit a second alarm at our own expense, which we put at £4,000.",
        "Installation is done by a foreman plus two mates.",
        "Your next order would earn a 20% discount.",
        "Our price comes with a provisional start date.",
        "价格不随钢材行情浮动。",
        "We sponsor a £5,000 apprentice prize.",
        "该总价低于贵司70万元的立项金额。",
        "去年新建车间，投资900万元。",
    ],
)
def test_other_sums_leave_the_price_alone(aside):
    assert edited(("A", aside)).outcome == "A -C"


@pytest.mark.parametrize(
    ("outcome", "edits"),
    [
        (
            "B -C",
            [
                UNITS,
                (
                    "A",
                    PRICE,
                    "|Goods|Wanted|Apiece|Line total|\n|-|-|-|-|\n|Room|10|£5,400|£50,000|\n|Total|||£50,000|",
                ),
            ],
        ),
        ("B -C", [UNITS, ("A", "The price is £5,400 per room.")]),
        ("A -C", [UNITS, ("A", "The price is £5,000 per room.")]),
        ("B -C", [DELIVERED, ("A", "Prices are ex works. Haulage is £4,000.")]),
        ("defer -C", [DELIVERED, ("A", "Prices are ex works.")]),
        (
            "B -C",
            [
                ("R", "Where words and figures differ we take the words."),
                ("A", PRICE, "Our price, with fitting, is £50,000 (fifty-five thousand pounds)."),
            ],
        ),
    ],
)
def test_a_price_is_corrected_as_the_rules_say(outcome, edits):
    assert edited(*edits).outcome == outcome
