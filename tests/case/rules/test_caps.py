"""What a limit on money is a limit on. All cases are model-written."""

import pytest

from tests.case.rules.reviews import edited

CAP, LOWEST = "The total price excluding VAT must not exceed £60,000.", "lowest total price"
PRICES = [f"Our total price is £{thousands},000 excluding VAT." for thousands in (50, 53, 47)]


def priced(cap, award, *prices):
    bids = [(name, old, new) for name, old, new in zip("ABC", PRICES, prices, strict=True)]
    return edited(("R", CAP, cap), ("R", LOWEST, award), *bids).outcome


def test_a_limit_on_each_is_no_limit_on_the_total():
    prices = [f"The price is £{each} each, £{each},000 in all." for each in (50, 53, 47)]
    assert priced("Each shelf must cost no more than £52.", LOWEST, *prices) == "A -B -C"


def test_rates_are_compared_however_they_are_worded():
    prices = ["We ask £2.10 a tray.", "Our price is £2.60 per tray.", "The charge is £2.00 for each tray."]
    assert priced("The charge must not exceed £2.50 per tray.", "lowest price", *prices) == "A -B -C"


def test_a_rate_is_put_on_the_footing_of_its_limit():
    prices = ["We ask £350 per van a month plus VAT at 20%.", *["We ask £390 per van a month including VAT."] * 2]
    cap = "The rental must not exceed £400 per van per month including VAT."
    assert priced(cap, "lowest rental", *prices) == "B -A -C"


def test_the_first_year_has_the_charges_paid_once():
    prices = [
        f"Set-up is £{once},000 and the fee £{yearly},000 a year." for once, yearly in ((15, 40), (5, 45), (5, 40))
    ]
    assert priced("The first-year cost must not exceed £60,000.", "lowest first-year cost", *prices) == "B -C"


@pytest.mark.parametrize(
    ("outcome", "cap", "award"),
    [
        ("A -C", CAP, LOWEST),
        ("defer -C", CAP, "lowest price after trade-in"),
        ("B -C", "The price after trade-in must not exceed £60,000.", "lowest price after trade-in"),
    ],
)
def test_a_trade_in_counts_only_where_the_rules_take_it_off(outcome, cap, award):
    prices = [
        f"{price} We allow £{less} for your old unit." for price, less in zip(PRICES, (500, 5000, 500), strict=True)
    ]
    assert priced(cap, award, *prices) == outcome
