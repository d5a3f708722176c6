"""A charge is added only where it is surely owed and surely counted right, and no sum beside a price goes unread."""

import pytest

from tests.case.rules.two_bids import table, two_bids


def delivered(said="", price=""):
    if (said + price).replace("£", "").isascii():
        return two_bids(a=said, price=price, basis="delivered price excluding VAT", background="We need 40 benches.")
    background = "本次采购屏风200扇。到货后按规定拆检一扇。"
    return two_bids(a=said, price=price or "含税总价：50万元", basis="到货含税总价", background=background)


@pytest.mark.parametrize(
    ("said", "expected"),
    [
        ("每扇另收运费600元", "B -A"),
        ("运费另计，600元/扇", "B -A"),
        ("运费按600元一扇另收", "B -A"),
        ("运费另计，单扇600元", "defer"),
        ("运费另计，6,000元一次付清", "A"),
        ("For each bench, carriage is charged separately at £300", "defer"),
        ("Delivery is extra (£300 x 40)", "defer"),
        ("Delivery is extra at £300", "A"),
    ],
)
def test_a_charge_for_each_is_never_added_once(said, expected):
    assert delivered(said).outcome == expected


@pytest.mark.parametrize(
    ("said", "expected"),
    [
        ("若送至外省，运费另计12万元", "defer"),
        ("运费另计12万元", "B -A"),
        ("If the site is not ready, delivery is extra at £12,000", "defer"),
        ("Delivery, normally £12,000 extra, is on the house", "defer"),
        ("Delivery is extra at £12,000", "B -A"),
    ],
)
def test_only_a_charge_with_no_condition_rules_out(said, expected):
    assert delivered(said).outcome == expected


def test_the_rows_that_make_up_a_price_are_in_it():
    rows = table("Item | Each | For forty", "Bench | £1,000 | £40,000", "Plinth | £50 | £2,000")
    rows += "\n|Delivery | £200 | £8,000|\n|Delivered price | £1,250 | £50,000|"
    assert delivered(rows).outcome == "A"


@pytest.mark.parametrize(
    ("price", "expected"),
    [
        ("Our total price is £50,000.\nCrating: £12,000", "defer"),
        ("Our price is £50,000 for the benches and £12,000 for the plinths", "defer"),
        ("Our total price is £50,000. That assumes payment with order; on your terms it is £62,000", "defer"),
        ("Our total price is £50,000. That is net of a £12,000 grant", "defer"),
        ("Our total price is £50,000. A 25% management fee applies", "defer"),
        ("底座22万元。屏风含税价40万元", "defer"),
        ("含税总价：50万元。运费为货款的25%", "defer"),
        ("Our total price is £50,000. The first payment is £15,000", "A"),
        ("Our total price is £50,000.\nCrating: £1,200", "A"),
        ("含税总价：50万元。我司注册资本30万元", "A"),
    ],
)
def test_a_sum_that_nothing_explains_may_be_owed(price, expected):
    assert delivered(price=price).outcome == expected


@pytest.mark.parametrize(
    ("said", "expected"),
    [
        ("Packing is charged in addition at £12,000 and cannot be waived", "defer"),
        ("Installation is not charged separately", "A"),
        ("此价已包含运输和安装，贵方无须另付费用", "A"),
        ("上述价格不含运输和安装。这两项另收12万元", "B -A"),
    ],
)
def test_whether_a_charge_is_owed(said, expected):
    assert delivered(said).outcome == expected


@pytest.mark.parametrize(("least", "expected"), [(70, "defer"), (10, "A")])
def test_the_bidder_may_bill_for_more_than_is_wanted(least, expected):
    price = f"Our price is £1,000 per bench excluding VAT. Orders are billed for a minimum of {least} benches"
    assert delivered(price=price).outcome == expected


def test_the_service_may_be_named_in_another_clause_than_its_charge():
    said = "送至贵方库房，另收杂费12万元"
    assert two_bids(a=said, price="含税总价：50万元", background="报价须包含运费。").outcome == "B -A"


@pytest.mark.parametrize("price", ["总价55万元，税和运费都在里面", "连运费和13%的税，一共55万元"])
def test_tax_that_is_said_to_be_inside(price):
    assert two_bids(price=price).outcome == "A"


def test_what_is_due_on_signing_is_no_cost_over_years():
    rows = table("项目 | 金额", "实施，一次性 | 20万元", "首年订阅 | 15万元", "合计 | 35万元")
    assert two_bids(price=rows, basis="三年内须支付的全部费用").outcome == "defer"
