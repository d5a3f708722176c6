"""A price brought to the limit's period, with whatever must be paid beside it. All cases are model-written."""

import pytest

from tests.case.rules.reviews import review

YEARLY = "The charge must not exceed £60,000 a year before VAT."
THREE_YEARS = "Subscription and set-up over three years must come to no more than £180,000."
WHOLE = "The whole cost must not exceed £60,000."
RIVAL = {
    YEARLY: "Our charge is £55,000 a year.",
    THREE_YEARS: "Our total price is £170,000.",
    WHOLE: "Our price is £55,000.",
}
TABLE = "|Line|Amount|\n|-|-|\n|Rental|£9,000|\n|Toner|£3,000|\n|Total|£12,000|\n"


def price(limit, offer, rules=""):
    """What Alder's price is taken to be, with a `?` where it is in doubt."""
    case = review(
        {
            "Request for quotation": f"# Request for quotation\nWe have 80 users.\n{rules}\n## Mandatory requirements\n"
            f"1. {limit}\n2. The warranty must be at least 2 years.\n## Award\nThe lowest price wins.",
            "Quotation Alder": f"# Quotation\nSupplier: Alder Ltd\nWarranty: 2 years.\n{offer}",
            "Quotation Birch": f"# Quotation\nSupplier: Birch Ltd\nWarranty: 2 years.\n{RIVAL[limit]}",
        }
    ).case
    [measure] = (measure for measure in case.measures if measure.is_price)
    facts = (f for f in case.facts if (f.option, f.subject) == ("opt1", measure.id) and not f.superseded)
    found = sorted({"..".join(f"{end:.0f}" for end in dict.fromkeys(fact.quantity.ends)) for fact in facts})
    return "/".join(found) + "?" * bool(case.doubts)


@pytest.mark.parametrize(
    ("offer", "expected"),
    [
        (f"{TABLE}All amounts above are per quarter.", "48000"),
        (f"## Quarterly charges\n{TABLE}", "48000"),
        (f"{TABLE}上表金额均为每季度费用。", "48000"),
        (f"{TABLE}Charges are invoiced quarterly.", "12000?"),
        ("We charge £50 per user per month. Set-up is £6,000.", "48000"),
        ("We charge £50 per user per month and waive our usual £9,500 set-up fee.", "48000"),
        ("Our charge is £4,000 a month.", "48000"),
        ("Our charge is £12,000 per quarter, payable in advance.", "48000"),
        ("Our charge is £45,000 a year.\nSupport is charged separately at £500 a month.", "45000..51000"),
        ("The subscription is £45,000 a year, and compulsory support £6,000 a year.", "45000..51000"),
        ("The subscription is £45,000 a year, and optional support £6,000 a year.", "45000"),
        ("Our charge is £45,000 a year.\nWe were on time for 98% of calls, and hope to keep our discount.", "45000"),
        ("Our charge is £450,000 a year.", ""),
    ],
)
def test_a_yearly_limit(offer, expected):
    assert price(YEARLY, offer) == expected


@pytest.mark.parametrize(
    ("offer", "expected"),
    [
        ("|Set-up|Subscription per year|Three-year cost|\n|-|-|-|\n|£9,000|£50,000|£159,000|", "159000"),
        ("The subscription is £50,000 a year. Set-up is £9,000.", "159000"),
        ("Set-up costs £9,000 once. After that you pay £4,000 a month.", "153000"),
        ("Our total price is £150,000.\nHosting is charged separately at £2,000 a year.", "150000..156000"),
        (
            "Set-up is free.\n|Item|£ per month|\n|-|-|\n|Staff|3,000|\n|Fuel|1,500|\n|Fixed monthly fee|4,500|\n"
            "Other work, if separately ordered, is £480 a load.",
            "162000",
        ),
    ],
)
def test_a_limit_over_several_years(offer, expected):
    assert price(THREE_YEARS, offer) == expected


@pytest.mark.parametrize(
    ("rules", "offer", "expected"),
    [
        ("The contract runs for three years.", "Our fee is £18,000 for each year.", "54000"),
        ("", "Our fee is £18,000 for each year.", ""),
        (
            "",
            "Our total price is £48,000.\nIn addition, every user must be registered at £50 a head.",
            "52000",
        ),
        (
            "Tolls are put at £7,000; where they are not included, that sum will be added.",
            "Our total price is £50,000.\nTolls are not included in the price.",
            "57000",
        ),
        (
            "Tolls are put at £7,000; where they are not included, that sum will be added.",
            "Our total price is £50,000.\nDelivery is not included in the price.",
            "50000?",
        ),
        (
            "Should the sum written out and the numerals differ, the written-out sum is your offer.",
            "Our price is fifty-two thousand pounds (£50,000).",
            "52000",
        ),
        (
            "Should the words and the numerals differ, the words are disregarded.",
            "Our price is fifty-two thousand pounds (£50,000).",
            "50000/52000",
        ),
    ],
)
def test_a_limit_on_the_whole(rules, offer, expected):
    assert price(WHOLE, offer, rules) == expected
