"""Which jobs are in the field, and what records do to a CV. The careers and their outcomes are model-written."""

import pytest

from tests.case.rules.test_careers import standing

HEAT = "Five or more years of selling refrigeration equipment or services."
SAFETY = "Five or more years in a full-time safety role."
LEAD = "Two or more years of line management."
BUYING = "Five or more years in procurement."
WATCH = "专职安全管理经历累计满5年，兼任的时间不计。"
LICENSED = "取得执业医师资格后从事儿科临床工作满5年。"
ADVISER, OFFICER = "Since March 2019: Safety Adviser, Kite.\n", "2020年3月至今，青禾，专职安全主管。\n"
LETTER, PROOF = "## Employer's letter\n", "## 单位证明\n"


@pytest.mark.parametrize(
    ("expected", "condition", "career"),
    [
        ("short", "在急诊科从事护理满5年。", "2023年至今，市医院急诊科，护士。\n2014年至2022年，市医院骨科，护士。"),
        ("met", "在急诊科从事护理满5年。", "2023年至今，市医院急诊科，护士。\n2014年至2022年，县医院抢救室，护士。"),
        ("met", "从事薪酬工作满4年，招聘岗位不算。", "2024年至今，青禾，薪酬主管。\n2018年至2023年，远帆，绩效专员。"),
        ("short", "从事薪酬工作满4年。", "2024年至今，青禾，薪酬主管。\n2018年至2023年，远帆，招聘专员。"),
        ("open", "从事薪酬工作满4年。", "2024年至今，青禾，薪酬主管。\n2018年至2023年，远帆，人事专员。"),
        ("short", "从事翻译工作满4年。", "2024年至今，青禾，翻译。\n2019年至2023年，读研期间为出版社做翻译。"),
        ("short", WATCH, "2024年至今，青禾，安全主管。\n2014年至2023年，青禾，化验员，兼任安全员。"),
        ("short", LICENSED, "2022年12月取得执业医师资格。\n2019年8月至今，市医院儿科，医师。"),
        ("met", LICENSED, "2019年12月取得执业医师资格。\n2019年8月至今，市医院儿科，医师。\n2024年获技能比赛奖。"),
        (
            "short",
            HEAT,
            "Sales Lead, Kite, 2024 to now. My first job in refrigeration.\nSales Rep, Wren, 2012 to 2023.",
        ),
        ("open", HEAT, "Sales Lead, Kite, 2024 to now. I sell chillers.\nSales Rep, Wren, 2012 to 2023."),
        ("open", LEAD, "Designer, Kite, since 2015.\nI have never line-managed anyone."),
        ("open", LEAD, "Principal, Kite, since 2015.\n## Aims\nI have never line-managed a sales force."),
        ("short", LEAD, "Team Leader, Kite, since 2025.\nAnalyst, Kite, 2016 to 2024. No direct reports."),
        ("open", BUYING, "Buyer, Kite, since 2024.\nStock Clerk, Wren, 2016 to 2023. Placed orders with suppliers."),
        ("short", BUYING, "Buyer, Kite, since 2024.\nClerk, Wren, 2016 to 2023. Filed for the procurement team."),
        ("short", "从事会计工作满5年。", "2023年至今，青禾，会计。\n2016年至2020年，东岭大学会计学专业。"),
        ("met", "在急诊科从事护理满5年。", "2016年至今在东岭大学附属医院急诊科工作，2023年起任护理组长。"),
        ("met", "担任仓库主管及以上职务满4年。", "2019年至今，青禾，仓库副经理。"),
        ("open", "担任仓库主管及以上职务满4年。", "2019年至今，青禾，仓库领班。"),
        ("met", "带销售团队满3年。", "2019年至今，青禾，销售经理，下属8人。"),
        ("met", "应当取得药师资格，从事质量管理满3年。", "2019年至今，青禾，质量部经理。"),
        ("met", "Bring at least three years supervising a customer care team.", "Support Manager, Kite, since 2020."),
        ("met", "从事审计工作满5年。", "2012年本科毕业，2016年1月起一直专职做审计。"),
        ("met", "Five or more years of quality work in manufacturing.", "Quality Lead, Kite Foundry, since 2019."),
        ("short", SAFETY, "Since 2024: Safety Adviser, Kite.\n2009 to 2023: Welder, Kite. Elected safety steward."),
        ("short", "Five or more years in tax.", "Kite, 2014 to now. Porter until May 2023, when I moved to tax."),
    ],
)
def test_a_job_is_placed_by_its_work_and_its_setting(expected, condition, career):
    assert standing(condition, career) == expected


@pytest.mark.parametrize(
    ("expected", "condition", "career"),
    [
        ("open", WATCH, OFFICER + PROOF + "2014年7月入职，2023年3月起任安全主管。"),
        ("open", WATCH, OFFICER + PROOF + "2020年3月入职，2024年1月离职。"),
        ("open", WATCH, OFFICER + PROOF + "2020年3月至今在职，一直任文员。"),
        ("open", WATCH, OFFICER + PROOF + "从事安全管理3年8个月。"),
        ("open", WATCH, "2024年3月至今，青禾，安全主管。\n" + PROOF + "2019年3月起任安全员。"),
        ("open", WATCH, "2019年5月至今，青禾，安全主管，其中2020年1月至2023年12月停薪留职。"),
        ("met", WATCH, OFFICER + PROOF + "2020年3月入职任安全员，2023年3月起任安全主管。"),
        ("met", WATCH, OFFICER + PROOF + "2020年3月起在我单位工作，2023年11月1日至2026年4月30日无事故。"),
        ("open", SAFETY, ADVISER + LETTER + "Joined in March 2019 as a packer and became Safety Adviser in June 2023."),
        ("met", SAFETY, ADVISER + LETTER + "Safety Officer from March 2019, and Safety Adviser from June 2023."),
        ("met", SAFETY, ADVISER + LETTER + "Employed since March 2019, with no warnings since January 2024."),
    ],
)
def test_a_record_that_differs_from_the_cv_leaves_the_question_open(expected, condition, career):
    assert standing(condition, career) == expected
