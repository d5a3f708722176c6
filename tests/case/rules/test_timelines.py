"""Periods, gaps, and what the rules say counts. The careers and their outcomes are model-written."""

import pytest

from tests.case.rules.test_careers import standing

BUYING, BUYER = "Five or more years in procurement.", "Buyer, Kite, July 2023 to present.\n"
ADMITTED = "Six years' post-qualification experience."
LENDING = "在银行信贷岗位满5年，信贷岗位指客户经理、贷后管理，不含柜员。"
CLERK = "2023年7月至今，青禾银行，贷后管理。\n2016年7月至2023年6月，青禾银行，"
DESIGN = "从事机械设计满5年。"


@pytest.mark.parametrize(
    ("expected", "condition", "career"),
    [
        ("met", BUYING, "Buyer, Kite, 2018 onwards."),
        ("met", BUYING, "Buyer, Kite (2018–)"),
        ("met", BUYING, "| From | To | Post |\n|---|---|---|\n| 2022 | Now | Buyer |\n| 2015 | 2022 | Buyer |"),
        ("met", BUYING, BUYER + "Porter (2012 to 2016) and later Buyer (until June 2023), Wren."),
        ("met", BUYING, "I left college in May 2017. Since then I have been a buyer at Kite."),
        ("open", BUYING, BUYER + "Porter, Wren, 2010 to 2015.\nWren made me its storeman (2016)."),
        ("short", BUYING, BUYER + "Porter, Wren, 2010 to 2015."),
        ("short", BUYING, BUYER + "Porter, Wren, 2010 to 2018.\nCareer break, 2018 to June 2023, from 2019 abroad."),
        ("met", DESIGN, "2017年本科毕业。\n次年3月加入青禾，做机械设计至今。"),
        ("open", DESIGN, "2015年本科毕业。\n随即来青禾画图。\n2024年起任机械设计组长。"),
        ("short", ADMITTED, "Admitted in Ontario in May 2022.\nLawyer, Kite, 2016 to now."),
        ("met", ADMITTED, "Admitted in Ontario in May 2017.\nLawyer, Kite, 2016 to now."),
        ("open", ADMITTED, "Lawyer, Kite, 2016 to now."),
    ],
)
def test_no_time_is_lost(expected, condition, career):
    assert standing(condition, career) == expected


@pytest.mark.parametrize(
    ("expected", "condition", "career"),
    [
        ("met", LENDING, CLERK + "客户经理。"),
        ("short", LENDING, CLERK + "柜员。"),
        ("met", "Five years in procurement, including expediting or stores.", BUYER + "Expediter, Wren, 2016 to 2023."),
        ("open", "Five years in procurement, and a cashier may qualify.", BUYER + "Cashier, Wren, 2016 to 2023."),
        ("open", "Five years in procurement, interim time only at half.", BUYER + "Interim Buyer, Wren, 2019 to 2023."),
        ("met", "带销售团队满3年，按担任主管或经理的时间计。", "2019年至今，青禾，销售经理。"),
        ("met", "Three years supervising welders.", "Deputy Foreman, Kite, since 2019.\nSix welders report to me."),
        ("open", "Three years in charge of a hotel.", "Deputy Manager, Kite Hotel, since 2019.\nI lead a team of six."),
        ("met", "担任厨师长及以上职务满5年。", "2018年至今，青禾酒店，行政总厨。"),
        ("open", "担任厨师长及以上职务满5年。", "2018年至今，青禾酒店，副厨师长。"),
    ],
)
def test_the_rules_may_say_which_posts_count(expected, condition, career):
    assert standing(condition, career) == expected
