from datetime import date

import pytest

from decision_arena.case.attribution import Passage
from decision_arena.case.basis import check_tax, in_asked_period
from decision_arena.case.grounded import UngroundedError
from decision_arena.case.grounding import Grounds
from tests.case.cases import amount


def read(quote, formula, unit, asked):
    quoted = [Passage(quote, "")]
    grounded = Grounds(quoted, [], date(2026, 6, 15), "en").value(formula, "GBP")
    check_tax(grounded, asked, quoted, quote)
    return in_asked_period(grounded, unit, asked, "en").quantity


@pytest.mark.parametrize(
    ("quote", "formula", "unit", "asked", "value"),
    [
        ("£120,000 per year", "120000", "GBP", "Annual price", 120_000),
        ("£120,000", "120000", "GBP/year", "Price", 120_000),
        ("£10,000 per month", "10000", "GBP", "Annual price", 120_000),
        ("£10,000 per month", "10000", "GBP/year", "Price", 120_000),
        ("£10,000 per month", "10000 * 12", "GBP", "Annual price", 120_000),
        ("£100 excluding VAT at 20%", "100 * (1 + 20%)", "GBP", "Price including VAT", 120),
        ("£120 including VAT at 20%", "120 / (1 + 20%)", "GBP", "Price excluding VAT", 100),
        ("£100 excluding VAT at 0%", "100", "GBP", "Price including VAT", 100),
    ],
)
def test_a_price_is_put_on_the_basis_asked_for(quote, formula, unit, asked, value):
    assert read(quote, formula, unit, asked) == amount(value, unit)


@pytest.mark.parametrize(
    ("quote", "formula", "asked"),
    [
        ("£100 excluding VAT at 20%", "100", "Price including VAT"),
        ("£100 excluding VAT at 20%", "100 * (1 - 20%)", "Price including VAT"),
        ("£120 including VAT at 20%", "120", "Price excluding VAT"),
        ("£100 per year", "100", "Three-year cost"),
    ],
)
def test_a_price_left_on_another_basis_is_refused(quote, formula, asked):
    with pytest.raises(UngroundedError):
        read(quote, formula, "GBP", asked)
