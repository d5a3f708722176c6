"""Jobs that have few of the requirement's words. The careers and their outcomes are model-written."""

import pytest

from tests.case.rules.test_careers import standing

CLAIMS = "Claims Team Leader", "Four or more years handling motor insurance claims."
COLD = "Cold Store Manager", "Four or more years running a temperature-controlled warehouse."
MOULDS = "模具主管", "具有6年以上注塑模具设计经验。"
BUSES = "调度主任", "从事公交运营调度工作满5年。"
VENTS = "", "从事煤矿井下通风技术工作7年以上。"
NURSE = "", "Four or more years of dental nursing since qualifying."
SHOP = "Store Manager", "Three or more years managing a supermarket."
FLEET = "", "Five years of accounting at a company with an offshore fleet."
GUARD = "护卫队长", "从事押运工作满6年。"


@pytest.mark.parametrize(
    ("expected", "vacancy", "career"),
    [
        ("met", CLAIMS, "Motor Claims Technician, Wren Insurance, since June 2018."),
        ("open", CLAIMS, "Pet Claims Handler, Kite Insurance, since 2016."),
        ("met", COLD, "Cold Store Manager, Wren, since 2020."),
        ("open", COLD, "Warehouse Manager, Wren Furniture, since 2016."),
        ("met", MOULDS, "2018年3月至今，青禾注塑，模具工程师。"),
        ("open", MOULDS, "2015年至今，远帆五金，冲压模具设计工程师。"),
        ("met", BUSES, "2018年至今，市公交集团，调度员、调度长。"),
        ("short", BUSES, "2024年至今，市公交集团，调度员。\n2012年至2023年，市公交集团，驾驶员。"),
        ("met", ("猪场场长", "在规模猪场从事生产管理满4年。"), "2019年至今，青禾第三猪场，副场长。"),
        ("met", ("", "从事线路维护工作满5年。"), "2018年至今，青禾，线路维护员、班长。"),
        ("met", ("", "从事审计工作满5年。"), "2018年3月起，我一直在青禾做审计，2023年取得中级审计师职称。"),
        ("met", ("", "Five years in procurement."), "Buyer at Kite from May 2019, placing 900 orders a year."),
        (
            "met",
            ("", "从事销售满6年。"),
            "2025年至今，青禾，销售经理，首次担任管理职务。\n2017年至2025年，青禾，客户经理。",
        ),
        (
            "short",
            VENTS,
            "2023年至今，青禾煤矿，通风区技术员。\n2012年至2022年，青禾煤矿，井下运输技术员，未涉及通风。",
        ),
        ("met", ("食堂厨师长", "在团餐食堂后厨工作5年以上。"), "2015年至今，在东岭大学第二食堂任副厨师长、厨师长。"),
        ("met", NURSE, "Dental Nurse, Kite, 2018 to now.\n## Training\nDiploma in Dental Nursing, 2018."),
        ("short", NURSE, "Dental Nurse, Kite, 2018 to now.\n## Training\nDiploma in Dental Nursing, 2024."),
        (
            "met",
            ("诉讼律师", "正式执业满5年，律师助理及企业法务期间不折算。"),
            "2019年至今，青禾律师事务所，专职律师。",
        ),
        (
            "short",
            ("", "专职带团3年以上。"),
            "2025年至今，青禾，导游，带团30个。这是我的第一份带团工作。\n2017年至2024年，远帆，店长。",
        ),
        ("met", ("", "在急诊、重症或院前急救岗位工作3年以上。"), "2020年至今，市医院重症医学科，医师。"),
        (
            "open",
            ("", "从事地铁信号维修满5年。"),
            "2023年至今，江州地铁，信号检修工。\n2016年至2022年，江州地铁，车辆检修工。",
        ),
        ("open", ("产科护士长", "从事助产工作满5年。"), "2015年至今，市医院儿科，护士。"),
        (
            "open",
            SHOP,
            "Store Manager, Kite Supermarkets, since 2025.\nCheckout Supervisor, Kite Supermarkets, 2017 to 2024.",
        ),
        ("met", SHOP, "Store Manager, Kite Supermarkets, since 2020."),
        ("open", ("", "Five years of marine underwriting."), "Marine Claims Handler, Kite, since 2014."),
        ("open", ("焊接工程师", "具有5年以上相关工作经验。"), "2015年至今，青禾，收银员。"),
        ("met", ("焊接工程师", "具有5年以上相关工作经验。"), "2015年至今，青禾，焊接技术员。"),
        ("open", ("", "Five years of continuous, hands-on dairy farming."), "Accountant, Kite, since 2015."),
        ("open", ("", "Five years as a product manager."), "Office Manager, Kite, since 2015."),
        (
            "short",
            ("", "从事数据分析满4年。"),
            "2024年至今，青禾，数据分析师。\n2019年至2023年，青禾，客户经理。负责渠道开发。",
        ),
        (
            "short",
            FLEET,
            "Accountant, Kite (offshore fleet), since 2024.\nAccountant, Wren (no offshore fleet), 2015 to 2023.",
        ),
        ("open", FLEET, "Accountant, Kite (offshore fleet), since 2024.\nAccountant, Wren, 2015 to 2023."),
        ("met", FLEET, "Accountant, Kite (offshore fleet), since 2019."),
        ("open", ("", "从事审计满5年。"), "2016年至今，青禾，审计主管（2024年任现职，此前为行政专员）。"),
        (
            "open",
            ("", "Five years in procurement."),
            "With Kite since 2015, and its Buyer for the past eighteen months.",
        ),
        ("met", ("", "Five years in procurement."), "Buyer at Kite since 2019, previously a clerk."),
        ("short", GUARD, "2023年至今，青禾，押运员。\n2015年至2022年在远帆做销售，未从事押运。\n曾获押运比武第一名。"),
        ("short", ("", "从事护理工作满8年。"), "2017年至2022年，市医院，护士。\n2023年至今，远帆，培训经理。"),
        ("open", ("", "从事护理工作满8年。"), "2017年至2022年，市医院，护士。\n2023年至今，远帆，护理培训经理。"),
    ],
)
def test_a_title_is_read_against_the_vacancy(expected, vacancy, career):
    assert standing(vacancy[1], career, post=vacancy[0]) == expected


@pytest.mark.parametrize(
    ("condition", "career"),
    [
        ("从事设备维修满5年。", "2016年进厂当钳工，2020年提班长，2024年至今任设备维修主管。"),
        ("直接带团队不少于3年。", "2025年至今，青禾，经理，带8人。\n2019年至2024年，远帆，工程师，负责一个六人小组。"),
        ("Three years supervising staff.", "Manager, Kite, since 2025.\nProprietor, Wren Cafe, 2016 to 2024."),
        ("Five years in payroll.", "Payroll Clerk, Wren, 2016 to 2025 (including a year of parental leave)."),
        ("担任园长满5年。", "2024年至今，青禾幼儿园园长。\n2017年至2023年，远帆幼教中心负责人。"),
    ],
)
def test_nobody_is_ruled_out_for_want_of_a_word(condition, career):
    assert standing(condition, career) != "short"
