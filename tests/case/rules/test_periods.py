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
        ("The subscription is £45,000 a year, and compulsory support £6,000 a year.", "51000"),
        ("The subscription is £45,000 a year, and optional support £6,000 a year.", "45000"),
        ("Our charge is £45,000 a year.\nWe were on time for 98% of calls, and hope to keep our discount.", "45000"),
        ("Our charge is £450,000 a year.", ""),
        ("For all 80 users you would pay £4,000 every month.", "48000"),
        ("The monthly fee for 80 users is £4,000.", "48000"),
        ("The budget for 80 users is £50,000.", ""),
        ("The licence is £40,000 a year and hosting is £8,000 a year.", "48000"),
        ("We have cut our fee from £65,000 to £52,000 a year.", "52000"),
        ("|Item|Charge|Basis|\n|-|-|-|\n|Service fee|£4,000|per month|", "48000"),
        ("The weekly fee is £1,000.", "52000"),
        ("We charge £10 per user per week.", "41600"),
        ("Our charge is £52,000 a year for a weekly visit.", "52000"),
        ("Our fee is £26,000 every six months.", "52000"),
        ("We charge £5,000 a month for ten months of the year.", "50000..60000"),
        ("The charge is £45,000 in the first year and £55,000 a year after that.", "45000..55000"),
        ("半年服务费£26,000。", "52000"),
        ("Our charge is £45,000 a year.\nThe depot had a new roof in 2024, at a cost of £50,000.", "45000"),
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
        ("The first year costs £60,000 including set-up, and each later year £50,000.", "160000"),
        ("首年费用£60,000，次年起每年£50,000。", "160000"),
        ("The first year costs £60,000, and each later year £50,000, rising by inflation.", ""),
        ("We offer the service for £55,000 a year, making £165,000 over the term.", "165000"),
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
        ("", "Our price was £58,000 and is now £52,000.", "52000"),
        ("", "Our price is £52,000. Our first price of £58,000 no longer applies.", "52000?"),
        ("", "Our price is £55,000 less a trade-in allowance of £3,000, leaving £52,000 to pay.", "52000"),
        ("", "Our price is £48,000, to which a 5% management fee is added.", "48000..50400"),
        ("", "Our price is £48,000 plus £4,000 for delivery.", "52000"),
        ("", "Our price is £48,000.\nA gateway at £4,000 is compulsory.", "52000"),
        ("", "Our price is £48,000.\nA gateway at £4,000 is not compulsory.", "48000"),
        ("", "Our price is £48,000 ex works.\n|Service|Detail|\n|-|-|\n|Carriage|£1,000|\n|Assembly|£3,000|", "52000"),
        ("", "Our price is £48,000 ex works.\nCarriage and assembly are not included.\nCarriage is £1,000.", "49000?"),
        ("", "Our price is £48,000.\nThe sensors are a separate, chargeable product.", "48000?"),
        ("", "Our price is £48,000.\nWe have not yet priced the cabling.", "48000?"),
        ("", "Our price is £48,000.\n配套线缆的价格待定。", "48000?"),
        ("", "Our price is £48,000.\nCall-outs after the warranty are chargeable.", "48000"),
        ("", "We fitted the town hall, a £39,000 job. You will pay £48,000.", "48000"),
        ("", "|Item|East|West|North|Sum|\n|-|-|-|-|-|\n|Total price|£16,000|£16,000|£16,000|£48,000|", "48000"),
        ("", "80 licences at £650 each.", "52000"),
        (
            "",
            "|Item|Qty|Each (£)|Line (£)|\n|-|-|-|-|\n|Desk|80|600|48,000|\n|Lamp|80|50|4,000|\n|Total|||52,000|",
            "52000",
        ),
        ("", "We will do the work for fifty-two thousand pounds (£52,000).", "52000"),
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
            "50000",
        ),
        ("", "Our total price is £48,000.\n近四年我公司合同总额£4,800,000。", "48000"),
        ("", "We had a look at the site, and the price is £48,000.", "48000"),
        ("", "Our price is £48,000, that is to say fifty-two thousand pounds.", "48000/52000"),
        ("大小写对不上的，照大写算，不认小写。", "Our price is £48,000 (fifty-two thousand pounds).", "52000"),
        ("We need 40 desks, and the unit price governs.", "Our total is £50,000 for desks at £1,350.", "54000..55350"),
        ("We need 40 desks, and the unit price governs.", "Our total is £50,000. A lamp is £1,350.", "50000..51350"),
        ("", "Our price is £48,000.\nDelivery is included, and each further site adds £3,000.", "48000"),
        ("", "80台合计£48,000（折合每台£600）。", "48000"),
    ],
)
def test_a_limit_on_the_whole(rules, offer, expected):
    assert price(WHOLE, offer, rules) == expected


@pytest.mark.parametrize(
    ("aside", "expected"),
    [
        ("Fitting is extra, at £50 a user.", "52000"),
        ("Delivery (£1,500) and fitting (£2,500) are extra.", "52000"),
        ("## Not included\n|Item|Charge|\n|-|-|\n|Delivery|£1,500|\n|Fitting|£2,500|", "52000"),
        ("Fitting, if required, is £4,000.", "48000..52000"),
        ("Fitting is included. Fitting by night, if required, is £4,000.", "48000"),
        ("Delivery on a Saturday would be £300 extra.", "48000..48300"),
        ("Training, if required, is £4,000.", "48000"),
    ],
)
def test_a_service_that_the_rules_count_is_added(aside, expected):
    rules = "By price we mean goods, carriage and fitting together."
    assert price(WHOLE, f"Our total price is £48,000.\n{aside}", rules) == expected


@pytest.mark.parametrize(
    ("rules", "expected"), [("The service runs for 40 weeks a year.", "44000"), ("It runs in term time only.", "")]
)
def test_a_weekly_charge_is_for_the_weeks_that_are_wanted(rules, expected):
    assert price(YEARLY, "Our charge is £1,100 a week.", rules) == expected


@pytest.mark.parametrize(
    ("note", "expected"),
    [
        ("That figure already has 20% VAT in it.", "45000"),
        ("This covers delivery, fitting and VAT at 20%.", "45000"),
        ("20%的增值税都已算在价内。", "45000"),
        ("We have left VAT off, and it comes to 20%.", "54000"),
        ("Our VAT number is on the invoice.", "54000"),
        ("VAT is 20%.", "54000"),
        ("We treat VAT at 20% as councils like it.", "45000..54000"),
    ],
)
def test_a_word_on_tax_is_read_or_widens_the_price(note, expected):
    assert price(YEARLY, f"Our charge is £54,000 a year.\n{note}") == expected
