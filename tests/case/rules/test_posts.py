"""Lengths without dates, ranks, and work done under another title. The careers and outcomes are model-written."""

import pytest

from decision_arena.case.names import is_job_description
from tests.case.rules.reviews import document, edited
from tests.case.rules.test_careers import standing

CREW = "At least two years supervising kitchen staff."
MINE = "Five years or more as manager or deputy manager of a mine."
BUYING, BUYER = "Five or more years in procurement.", "Buyer, Kite, July 2023 to present.\n"
LIFTS = "从事电梯维保工作满4年。"
AFLOAT = "At least 24 months at sea as a mate."
SCHOOLED = "A Level 6 diploma or a degree in forestry."
LENGTHS = "| 单位 | 岗位 | 时长 |\n|---|---|---|\n| 青禾电梯 | 维保员 | 2年5个月 |\n"


@pytest.mark.parametrize(
    ("expected", "condition", "career"),
    [
        ("open", CREW, "Kitchen Supervisor, Kite (11 months)\nBefore that I spent four years at Wren."),
        ("met", LIFTS, LENGTHS + "| 远帆电梯 | 维保组长 | 2年 |"),
        ("short", LIFTS, LENGTHS + "| 远帆商场 | 收银员 | 6年 |"),
        ("open", LIFTS, LENGTHS + "| 远帆电梯 | 维保员 | 1年 |"),
        ("open", AFLOAT, "Mate, Kite Ferries, May 2021 to May 2026: 20 months at sea."),
        ("met", AFLOAT, "Mate, Kite Ferries, May 2021 to May 2026: 30 months at sea."),
    ],
)
def test_a_job_may_be_given_by_its_length(expected, condition, career):
    assert standing(condition, career) == expected


@pytest.mark.parametrize(
    ("expected", "condition", "career"),
    [
        ("open", BUYING, BUYER + "Shop Manager, Wren, 2015 to June 2023. I did all the purchasing."),
        ("short", BUYING, BUYER + "Sales Agent, Wren, 2015 to June 2023. Sold to purchasing officers."),
        ("open", LIFTS, "2024年至今，青禾，电梯维保员。\n2016年至2023年，远帆，客服专员，上门检修扶梯。"),
        ("met", MINE, "Mine Manager, Kite, 2024 to now.\nDeputy Mine Manager, Kite, 2017 to 2023."),
        ("short", MINE, "Deputy Mine Manager, Kite, 2024 to now.\nSurveyor, Kite, 2012 to 2023."),
        ("open", MINE, "Hotel Manager, Kite, 2012 to now."),
        ("met", "截至本启事刊出之日，担任站长或副站长满4年。", "2019年至今，青禾，副站长。"),
        ("met", "Five years as a head baker or head chef by 1 May 2026.", "Head Chef, Kite, since 2018."),
        (
            "met",
            "Six years of iOS development.",
            "iOS Team Lead, Kite, May 2022 to now.\niOS Developer, Wren, May 2018 to April 2022.",
        ),
        (
            "open",
            "Six years of iOS development.",
            "iOS Product Manager, Kite, May 2022 to now.\niOS Developer, Wren, May 2018 to April 2022.",
        ),
    ],
)
def test_a_title_alone_does_not_place_a_job(expected, condition, career):
    assert standing(condition, career) == expected


@pytest.mark.parametrize(
    ("expected", "condition", "said"),
    [
        ("met", SCHOOLED, "BSc Forestry, 2010.\nLevel 4 Diploma in Forestry, 2014."),
        ("met", "Second, the appointee must hold a degree, in any subject.", "BA in Music, 2011."),
    ],
)
def test_a_degree_among_choices(expected, condition, said):
    assert standing(condition, said, "About me") == expected


def test_a_vacancy_is_known_by_what_it_says():
    assert is_job_description(document("Head_Forester", "# Head Forester\nApplications close on 1 May 2026."))
    assert not is_job_description(document("Ines_Marlow", "# Ines Marlow\nI write before applications close."))


@pytest.mark.parametrize("remark", ["安岭报价最低，交货期尚待确定。", "苍松和安岭报价最低，由评审组确定。"])
def test_a_remark_on_who_is_cheapest_is_no_rule(remark):
    unruled = ("R", "满足全部实质性要求且含税总价最低者成交。", "由评审组集体研究。")
    assert edited(unruled, ("评审记录", f"# 评审记录\n{remark}")).outcome == "defer -C"


SUPPLY = "在食品批发企业从事采购满5年。零售门店的经历不折算。"
START, GRADED = "Able to start by 1 September 2026.", "已取得初级或更高级别的统计专业技术资格证书。"


@pytest.mark.parametrize(
    ("expected", "condition", "said"),
    [
        ("met", "At least four years in civil engineering.", "Civil Engineer, Kite, since 2019."),
        ("met", "Five years of land surveying.", "Land Surveyor, Kite, since 2019."),
        (
            "short",
            "从事薪酬核算满4年。",
            "七年人事工作经验，做过几个岗位。\n2024年至今，薪酬核算。\n2017年至2023年，招聘专员。",
        ),
        ("short", SUPPLY, "2024年至今，青禾食品批发公司，采购员。\n2016年至2023年，远帆食品超市，采购员、采购主管。"),
        ("met", SUPPLY, "2019年至今，青禾食品批发公司，采购员，供货给超市。"),
        ("short", "Hold a Chief Mate certificate.", "My highest ticket is a Second Mate certificate."),
        (
            "open",
            "从事急救工作满2年。",
            "| 名称 | 发证 | 有效期止 |\n|---|---|---|\n| 急救员证 | 2022年4月9日 | 2026年4月8日 |",
        ),
        ("met", START, "I could begin in July."),
        ("short", START, "I am committed to my current client until the end of November."),
        ("short", "录用后一个月内到岗。", "到岗：须先办完交接，最快要75天。"),
        ("met", GRADED, "2020年取得中级统计资格证书。"),
        ("short", GRADED, "今年参加了初级统计资格考试，一科合格，准备明年再考。"),
        (
            "short",
            "Hold the CILT Advanced Diploma.",
            "I have the CILT Certificate and am half way through the Diploma.",
        ),
        ("short", "具有副高级及以上职称。", "现为主治医师，副高材料已上报。"),
    ],
)
def test_other_ways_of_saying_it(expected, condition, said):
    assert standing(condition, said) == expected
