"""What a price leaves to the buyer, the tax in it, and bad news that names nobody."""

import pytest

from tests.case.rules.reviews import edited, review
from tests.case.rules.two_bids import table, two_bids


@pytest.mark.parametrize(
    ("said", "expected"),
    [
        ("Assembly by others", "defer"),
        ("Duty is the buyer's responsibility", "defer"),
        ("You are responsible for import duties", "defer"),
        ("Installation is outside our scope", "defer"),
        ("Customer to arrange freight", "defer"),
        ("Fitting is to be done by your own contractor", "defer"),
        ("Customs clearance is down to you", "defer"),
        ("Heavy duty shelves are your responsibility to keep clean", "A"),
        ("Installation is our responsibility", "A"),
        ("We do our own fitting and never have it done by others", "A"),
        ("安装由贵方负责", "defer"),
        ("关税由用户缴纳", "defer"),
        ("设备由需方自行组装", "defer"),
        ("安装由我方负责", "A"),
        ("我方负责安装，日常清洁由贵方负责", "A"),
        ("安装调试后由贵方负责验收", "A"),
    ],
)
def test_work_left_to_the_buyer(said, expected):
    assert two_bids(a=said, price="" if said.isascii() else "含税总价：50万元").outcome == expected


@pytest.mark.parametrize(
    "price",
    [
        "Our total price is £66,000. Of that, £11,000 is VAT",
        "Our total price is £66,000; of that, £11,000 is VAT",
        "Our total price is £66,000, of which £11,000 is VAT",
        "Our total price is £66,000, of which VAT is £11,000",
        "Our total price is £66,000 (includes VAT of £11,000)",
        "Our total price is £66,000. VAT accounts for £11,000 of this",
    ],
)
def test_the_tax_in_a_price_is_taken_off(price):
    assert two_bids(price=price).outcome == "A"


@pytest.mark.parametrize("tax", ["VAT is £13,200", "To that, add £13,200 VAT"])
def test_tax_on_top_is_not_taken_off(tax):
    assert not two_bids(price=f"Our total price is £66,000. {tax}").outcome.startswith("A")


@pytest.mark.parametrize(
    "price",
    [
        "Our total price is £66,000 including VAT. VAT is 20% on the units and 5% on the panels",
        "Our total price is £66,000 including VAT at 20%. The panels are zero-rated",
        "Our total price is £66,000 including VAT.\n"
        + table("Item | VAT rate | Amount", "Units | 20% | £6,000", "Panels | 0% | £60,000"),
        "不含税总价：52万元。设备税率13%，安装6%",
        "不含税总价：52万元。\n" + table("项目 | 税率 | 金额", "设备 | 13% | 2万元", "服务 | 6% | 50万元"),
    ],
)
def test_several_rates_of_tax_are_not_one(price):
    found = two_bids(price=price, background="VAT is charged at 20%." if "£" in price else "增值税税率为13%。")
    assert found.outcome == "defer"


@pytest.mark.parametrize(
    ("news", "expected"),
    [
        ("The cheapest bidder folded on Tuesday.", "defer -C"),
        ("One of the three firms has gone into liquidation.", "defer -C"),
        ("The front-runner rang to say they are pulling out.", "defer -C"),
        ("Our preferred supplier has gone bust.", "defer -C"),
        ("报价最低的那家已被列入黑名单。", "defer -C"),
        ("其中一家供应商上周倒闭了。", "defer -C"),
        ("None of the bidders has withdrawn.", "A -C"),
        ("If the cheapest bidder has withdrawn by then, we go to the next.", "A -C"),
        ("Our last supplier went into liquidation.", "A -C"),
        ("若排名第一的供应商放弃，则顺延。", "A -C"),
    ],
)
def test_bad_news_that_names_nobody(news, expected):
    assert edited(("File note", news)).outcome == expected


def test_a_charge_that_the_limit_includes_is_added():
    said = "Postage is not part of the price. It will be invoiced in addition at £12,000"
    assert two_bids(a=said, basis="total price excluding VAT, postage included,").outcome == "B -A"


def test_a_column_of_measures_is_not_what_the_question_asks_for():
    files = {
        "Selection note": "# Selection note\n## Requirements\nThe error must be at most 3 mm.\nThe cheapest wins.",
        "Trial": table("Measure | Alder | Birch", "Error (mm) | 2 | 4", "Setting time | 5 | 6"),
        "Prices": table("System | Price", "Alder | £9,000", "Birch | £8,000"),
    }
    assert [o.name for o in review(files, "Which measurement system should we buy?").case.options] == ["Alder", "Birch"]
