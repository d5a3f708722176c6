"""Figures for a batch, a side or a case, and sellers' words in place of a trial. All cases are model-written."""

import pytest

from decision_arena.case.quantities import find_quantities
from decision_arena.case.units import show
from tests.case.rules.reviews import review
from tests.case.rules.two_bids import table, two_bids


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("三刻钟内", "45 minutes"),
        ("两点一刻钟声响起", ""),
        ("一个半小时", "1.5 hours"),
        ("三四天", "3–4 days"),
        ("二十几天", "20–29 days"),
        ("四分之三", "75%"),
        ("4分10秒", "250 s"),
        ("可撑9个阴雨天", "9 days"),
        ("within half an hour", "0.5 hours"),
        ("an hour and a half", "1.5 hours"),
        ("in a fortnight", "2 weeks"),
        ("a hundred and ten kg", "110 kg"),
        ("half a million", ""),
        ("14 road miles", "14 miles"),
        ("110/135 kW", "110–135 kW"),
    ],
)
def test_amounts_as_people_say_them(text, read):
    assert "; ".join(show(each.quantity, "en") for each in find_quantities(text)) == read


@pytest.mark.parametrize(
    ("asked", "good", "bad"),
    [
        ("签约后40天内90套全部交齐", "签约后15天到一半，签约后35天到齐", "签约后20天先交50套，其余40套签约后满8周送到"),
        ("每格承重不低于50kg", "每格承重55kg", "承重：每格40kg（两格合计80kg）"),
        ("每箱面粉不少于10千克", "每箱装面粉5千克两袋", "每箱装面粉4千克两袋"),
        ("每台不少于12层托盘", "可放十四层托盘", "可放十层托盘"),
        ("台面最低时不高于60厘米", "台面升降：55至120厘米", "台面最低65厘米，最高125厘米"),
        ("自进场通知发出之日算起，工期不超过30天", "工期28天", "接到进场通知后35天完工"),
        ("在0.6MPa下风量不小于30立方米/分", "0.6MPa下风量32m³/min", "最大风量35m³/min。0.6MPa下风量27m³/min"),
        (
            "The warranty must be at least 4 years on parts and labour",
            "Warranty: 4 years",
            "Parts are covered for 5 years and labour for 2 years",
        ),
        (
            "Photographs must be erased within 30 days",
            "Photographs are erased after 20 days",
            "Work sheets are erased after 10 days. Photographs are kept for 15 months",
        ),
    ],
)
def test_the_figure_for_what_is_asked_decides(asked, good, bad):
    assert (two_bids(asked, good, good).outcome, two_bids(asked, bad, good).outcome) == ("A", "B -A")


@pytest.mark.parametrize(
    ("asked", "good", "unsure"),
    [
        ("签约后40天内90套全部交齐", "签约后30天交齐", "签约后20天到货50套"),
        ("Delivery must be within 6 weeks", "Delivery: 4 weeks", "Delivery in 2 weeks; the rest will follow in spring"),
        ("漏水报警后30分钟内到场", "漏水报警后一刻钟到场", "漏水报警即刻到场，一般故障60分钟到场"),
        ("漏水报警后30分钟内到场", "漏水报警后20分钟到场", "白天漏水20分钟到场，夜间50分钟到场"),
        ("An engineer must attend within 4 hours", "We attend within 3 hours", "Our average attendance is 2 hours"),
        ("在流量为90立方米/时的工况，扬程不低于50米", "扬程52米", "最高扬程达60米"),
    ],
)
def test_a_figure_for_another_case_settles_nothing(asked, good, unsure):
    assert (two_bids(asked, good, good).outcome, two_bids(asked, unsure, good).outcome) == ("A", "defer")


@pytest.mark.parametrize(
    ("notes", "outcome"),
    [
        ("安岭的顾问称整库恢复要3小时。\n柏川的顾问称整库恢复要4小时。", "defer"),
        ("安岭：“整库恢复12小时”。\n柏川：“整库恢复4小时”。", "defer"),
        ("安岭整库恢复3小时。\n柏川的界面较好。", "defer"),
        ("安岭整库恢复3小时。\n柏川整库恢复4小时。", "A"),
    ],
)
def test_hearsay_does_not_fill_a_gap_in_the_trial(notes, outcome):
    gates = "1. 识别率不低于95%。\n2. 整库恢复不超过8小时。\n3. 年费不超过60万元。"
    files = {
        "选型办法": f"# 选型办法\n候选为安岭、柏川。\n## 硬性要求\n{gates}\n## 决定\n合格且年费最低者入选。",
        "费用表": "# 费用" + table("产品|年费（万元）", "安岭|40", "柏川|50"),
        "试用记录": "# 试用记录" + table("产品|识别率", "安岭|97%", "柏川|98%"),
        "备忘": f"# 备忘\n{notes}",
    }
    assert review(files, "安岭还是柏川？").outcome == outcome
