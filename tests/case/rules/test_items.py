"""One item in a list of gates: what it asks, and what in it only explains."""

import pytest

from tests.case.rules.reviews import edited
from tests.case.rules.two_bids import table, two_bids


def gates(case):
    found = [r for r in case.requirements if r.force == "gate" and not r.measure]
    return [" ".join(f"{limit.comparator}{limit.quantity.value}" for limit in r.limits) or "words" for r in found]


@pytest.mark.parametrize(
    ("item", "read"),
    [
        ("Client records must be stored in Ireland", ["words"]),
        ("We must be able to export our data at any time", ["words"]),
        ("The scanner must read torn labels", ["words"]),
        ("Holds a crane licence; a forklift licence is another matter", ["words"]),
        ("The unit, with its stand, must weigh at most 40 kg", ["<=40"]),
        ("Uptime of 99% or better, excluding up to 4 hours of planned work", [">=99"]),
        ("A failure rate below 2% over 10,000 cycles", ["<2"]),
        ("The battery must last at least 2 years when sending every 10 minutes", [">=2"]),
        ("The hoist must lift loads of up to 900 kg", [">=900"]),
        ("Delivery may take up to 6 weeks", ["<=6"]),
        ("Insurance with a limit of £2,000,000 or more", [">=2000000"]),
        ("报名截止日（2026年6月15日）前已取得本科学历", ["words"]),
        ("Promises made by telephone count for nothing", []),
        ("材料前后不一致的，须以盖章件为准", []),
        ("The supplier must have a SOC 2 report no more than 12 months old", ["words"]),
        ("The van must be no more than 3 years old", ["<=3"]),
        ("Staff must be vetted over at least the previous five years", [">=5"]),
        ("期望固定年薪不高于30万元", ["<=300000"]),
        ("Data must stay in the EU and be erased within 20 days", ["<=20", "words"]),
        ("It must be delivered and installed within 8 weeks", ["<=8"]),
        ("Logs must not be deleted within 90 days", [">=90"]),
        ("三年内免费保修", [">=3"]),
        ("三天内到场保修", ["<=3"]),
        ("两年内未受行政处罚", ["words"]),
        ("焊工作业证在报名截止日仍然有效", ["words"]),
        ("须支持优先级调度", ["words"]),
        ("质保期不少于5年（3年的不予接受）", [">=5"]),
        ("可用率不低于99%，每月4小时以内的计划停机不计", [">=99"]),
        ("最多可支持300人同时在线", [">=300"]),
        ("近三年没有记满12分的记录", ["words"]),
    ],
)
def test_an_item(item, read):
    assert gates(two_bids(item).case) == read


def test_a_cap_that_includes_insurance_is_still_on_the_price():
    case = edited(("R", "不得超过60万元", "不得超过60万元，保险包含在内")).case
    assert sum(bool(each.measure) for each in case.requirements) == 1


def test_what_a_limit_takes_in_is_not_its_subject():
    sizes = table("部位|长度（米）", "机身|4", "料斗|1.5", "整机|5.5")
    assert two_bids("因场地有限，连同料斗在内，整机长度不得超过5米", a=sizes, b="整机长度：4.8米").outcome == "B -A"


@pytest.mark.parametrize(
    "text",
    [
        "## 三、打分\n通过红线的按下列各项打分。\n|方面|权重|看什么|\n|-|-|-|\n|外观|40%|做工|\n|服务|60%|网点|",
        "## The work\n- Buy spares within a £20,000 stores budget.\n- Keep the log.",
        "## 3. The site\nNine gates stand along the north fence.",
    ],
)
def test_what_stands_beside_the_list_adds_nothing(text):
    found = edited(("R", text)).case
    assert len([r for r in found.requirements if r.force == "gate"]) == 4
    assert not any("more conditions" in doubt.text for doubt in found.doubts)
