"""Prices that have to be found or worked out. All cases are model-written."""

import pytest

from tests.case.rules.two_bids import table, two_bids

THREE_YEARS, YEARLY = "three-year cost", "annual cost"


def prices(price, basis="", background=""):
    case = two_bids(price=price, basis=basis, background=background).case
    option = next(o.id for o in case.options if "Alder" in o.name or "安岭" in o.name)
    measure = next(measure.id for measure in case.measures if measure.is_price)
    facts = [f for f in case.facts if (f.option, f.subject) == (option, measure) and not f.superseded]
    return {end for fact in facts for end in fact.quantity.ends}, [fact.working for fact in facts]


@pytest.mark.parametrize(
    ("expected", "price"),
    [
        (500_000, "单位：万元" + table("名称|数量|单价|合价", "主机|4|10|40", "辅机|2|5|10", "合计|||50")),
        (500_000, "单位：万元" + table("名称|单位|数量|单价|金额", "主机|台|4|10|40", "辅机|套|2|5|10", "合计||||50")),
        (
            500_000,
            table(
                "名称|数量|单价（元）|小计（元）", "主机|2|200,000|400,000", "运输|1|100,000|100,000", "总计|||500,000"
            ),
        ),
        (500_000, table("名称|数量|含税单价（元）|含税金额（元）", "冷柜|120|4000|480000", "安装|1|20000|20000")),
        (500_000, "含税总价伍拾万元整，折合每组5,000元"),
        (500_000, "含税总价50万元。此后每次保养约4,800元"),
        (48_000, "We can supply the rooms for £48,000"),
        (48_000, "We are pleased to tender £48,000. We completed a £510,000 scheme last spring"),
        (48_000, "Our price is £48,000. Gift boxes cost £900 extra, if ordered"),
        (48_000, "Our price is £48,000, and covers delivery plus installation"),
        (48_000, table("Line|Amount", "Rooms|£40,000", "Fitting|£8,000", "For the whole order|£48,000")),
        (48_000, table("Item|Amount", "Rooms|£48,000", "VAT at 20%|£9,600", "Total|£57,600")),
        (48_000, table("Item|Net (£)|VAT (£)|Gross (£)", "Rooms|48,000|9,600|57,600", "Total|48,000|9,600|57,600")),
    ],
)
def test_a_stated_price(expected, price):
    assert prices(price)[0] == {expected}


@pytest.mark.parametrize(
    ("working", "price", "basis", "background"),
    [
        ("4,000 × 120 = 480,000", "含税单价4,000元/台", "", "本次采购冷柜120台，替换现有90台。"),
        ("480,000 × (1 + 13%) = 542,400", "每台4,000元，不含税，税率13%", "", "本次采购冷柜120台。"),
        ("12 × 40,000 = 480,000", "每份12元", "年服务费", "全年预计供餐40,000份。"),
        ("4,000 × 10 × 12 = 480,000", "按每人每月4,000元计，共10人", "年服务费", ""),
        ("1,440,000 ÷ 3 = 480,000", "三年服务费合计144万元", "年服务费", ""),
        ("200,000 + 100,000 × 3 = 500,000", "一次性实施费20万元，年服务费10万元", "三年总费用", ""),
        ("200,000 + 100,000 × 2 = 400,000", "建设费20万元，含首年维保，此后每年维保10万元", "三年总费用", ""),
        ("200,000 + 300,000 = 500,000", "建设费20万元，三年维保合计30万元", "三年总费用", ""),
        ("200,000 + 100,000 × 2 = 400,000", "建设费20万元，首年维保免费，第二、三年维保每年10万元", "三年总费用", ""),
        ("400 × 120 = 48,000", "Our price is £400 per chair", "", "The order is for 120 chairs."),
        ("400 × 120 = 48,000", "We offer 120 chairs at £400 each", "", ""),
        ("40 × 100 × 12 = 48,000", "We charge £40 per user per month", YEARLY, "Prices are based on 100 users."),
        ("1,000 × 36 + 14,000 = 50,000", "We charge £1,000 a month, plus a one-off fee of £14,000", THREE_YEARS, ""),
        (
            "14,000 + 12,000 × 3 = 50,000",
            table("Item|Charge", "Set-up|£14,000", "Annual licence|£12,000"),
            THREE_YEARS,
            "",
        ),
        (
            "26,000 + 9,000 + 9,500 = 44,500",
            table("Year|Charge", "Year 1|£26,000", "Year 2|£9,000", "Year 3|£9,500"),
            THREE_YEARS,
            "",
        ),
    ],
)
def test_a_price_is_worked_out_and_the_working_shown(working, price, basis, background):
    [shown] = prices(price, basis, background)[1]
    assert working in shown


@pytest.mark.parametrize(
    ("price", "basis", "background"),
    [
        ("年服务费10万元，实施费待定", "三年总费用", ""),
        ("一次性实施费20万元", "三年总费用", ""),
        ("购置费20万元，每年维保10万元", "三年总费用", "三年总费用包括购置费、维保费和电费。"),
        ("每台4,000元", "", "拟采购冷柜120台。也可能采购100台。"),
        ("The subscription is £12,000 a year, rising by 5% annually. Set-up is £14,000", THREE_YEARS, ""),
        (table("Year|Charge", "Year 1|£26,000", "Year 2|£12,000"), THREE_YEARS, ""),
        ("Our price is £400 per chair", "", ""),
        ("Our total is £96,000", YEARLY, ""),
        ("Hosting is £9,000 and support £12,000 a year", THREE_YEARS, ""),
        ("Our price was £210 per chair. It is £200 per chair", "", "The order is for 120 chairs."),
    ],
)
def test_no_total_is_made_of_an_incomplete_account(price, basis, background):
    assert not prices(price, basis, background)[0]


def test_a_charge_that_the_limit_counts_is_added_for_the_whole_quantity():
    price = "Our price is £48,000. Installation is not included. It costs £300 for each of the 10 rooms"
    assert prices(price, "total price including installation")[0] == {51_000}


def test_a_worked_out_price_that_leaves_out_an_unpriced_charge_does_not_win():
    background = "The order is for 120 chairs."
    prices = ["Our price is £400 per chair", "Our price is £400 per chair, and delivery is not included"]
    assert [two_bids(price=price, background=background).outcome for price in prices] == ["A", "defer"]


GOODS = "本次采购冷柜120台。报价须含运输、安装，未含的加上后比较。税率13%。"


@pytest.mark.parametrize(
    ("expected", "price", "basis", "background"),
    [
        (360_000, "每台每月500元，60台每月共计30,000元", "年服务费", ""),
        (440_000, "首年20万元，第2至3年每年12万元", "三年总费用", ""),
        (440_000, "总费用44万元（三年）", "三年总费用", ""),
        (510_000, "货款50万元，运费4,000元，安装费6,000元，均含税", "", GOODS),
        (511_300, "含税货款50万元。安装另收1万元（不含税）", "", GOODS),
        (500_000, "含税总价50万元。日常保养每次900元，据实另计", "", GOODS),
        (480_000, "原价50万元，优惠2万元，实付48万元", "", GOODS),
        (512_000, "含税总价50万元。运费1.2万元，另行结算", "", GOODS),
        (500_000, "含税总价50万元。本应加收的运费1万元，此次免收", "", GOODS),
        (452_000, table("项目|内容", "总价|400,000元", "增值税|未含"), "", GOODS),
        (360_000, "建设费30万元，含两年维保，第三年起每年6万元", "三年总费用", ""),
        (47_000, "We quoted £50,000 but have come down to £47,000", "", ""),
        (44_000, "Cameras cost £5,000, screens £3,000 and support £12,000 a year", THREE_YEARS, ""),
        (48_000, table("Item|Detail", "Charge|£48,000", "Billing|Monthly"), YEARLY, ""),
        (
            480_000,
            table(
                "班次|人数|每人每月（元）|月小计（元）",
                "白班|6|4,000|24,000",
                "夜班|4|4,000|16,000",
                "月服务费|||40,000",
            ),
            "年服务费",
            "",
        ),
        (44_000, "Figures are in pounds.\nSet-up is 8,000 and the fee 12,000 a year", THREE_YEARS, ""),
    ],
)
def test_what_stands_beside_a_price_is_put_in_its_place(expected, price, basis, background):
    assert prices(price, basis, background)[0] == {expected}


@pytest.mark.parametrize(
    ("outcome", "price"),
    [
        ("defer", "Our price is £40,000 for 100 chairs"),
        ("A", "Our price is £48,000 for 120 chairs"),
        ("defer", "Our price is £48,000, plus carriage of £5 a chair and fitting of £3"),
        ("defer", "Our indicative price is £48,000"),
    ],
)
def test_only_a_firm_price_for_the_whole_order_wins(outcome, price):
    assert two_bids(price=price, background="The order is for 120 chairs.").outcome == outcome


NET, SLIP = "Our total is £40,000 plus VAT", "The price is £410 a chair, a total of £48,200"
CARRIAGE = "Our total is £48,000. Delivery is extra, at £2,000"


@pytest.mark.parametrize(
    ("expected", "price", "rule"),
    [
        ({48_000}, NET, "Offers quoted excluding VAT will have 20% added before we compare them."),
        ({40_000}, NET, "Prices must exclude VAT. We add 20% VAT when we pay."),
        ({40_000}, "Our total is £48,000 including VAT", "We deduct VAT at 20% from any price that has it."),
        ({48_000}, NET, "Prices include VAT at 20%, and cover removing the old chairs."),
        ({452_000}, "总价40万元，不含税", "不含税的报价，加上13%的税再比。"),
        ({49_200}, SLIP, "Mistakes in multiplication are mended from the unit prices."),
        ({48_200}, SLIP, "If a unit price is multiplied wrongly, the total stands."),
        ({530_000}, "总价503,000元（伍拾叁万元整）", "小写有误的，按大写更正。"),
        ({48_000}, "Our total is £50,000, including £2,000 for optional arms", "Optional items are ignored."),
        ({50_000}, "Our total is £50,000, including £2,000 for optional arms", ""),
        ({48_000, 49_000}, "Our total is £48,000. A booking fee of £1,000 is due", ""),
        ({50_000}, CARRIAGE, "Charges listed separately are counted too."),
        ({48_000, 50_000}, CARRIAGE, "Show any charge for storage separately."),
    ],
)
def test_prices_are_levelled_as_the_rules_say(expected, price, rule):
    assert prices(price, "total price" if "£" in price else "总价", f"We need 120 chairs. {rule}")[0] == expected
