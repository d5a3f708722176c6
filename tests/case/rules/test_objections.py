"""A figure that points the other way keeps a requirement open, however little else is known of it."""

import pytest

from tests.case.rules.reviews import edited
from tests.case.rules.two_bids import table, two_bids


@pytest.mark.parametrize(
    ("asked", "a", "expected"),
    [
        ("所供炉膛最高温度不低于180℃", "标准炉膛，室温至160℃；机架可装220℃炉膛", "defer"),
        ("最高加热温度不低于180℃", "最高加热温度220℃", "A"),
        ("Memory of at least 32 GB", "It takes 32 GB of memory. These units have one 16 GB module", "defer"),
        ("Memory of at least 32 GB", "It has 32 GB of memory. The drive holds 512 GB", "A"),
        (
            "An engineer must attend a leak within 2 hours",
            table("Service|Office days|All other times", "Attendance, leak|1 hour|3 hours"),
            "defer",
        ),
        (
            "An engineer must attend a leak within 2 hours",
            table("Service|Office days|All other times", "Attendance, leak|1 hour|2 hours"),
            "A",
        ),
    ],
)
def test_a_pass_with_a_failing_figure_beside_it(asked, a, expected):
    assert two_bids(asked, a=a).outcome == expected


_TRIAL = "# 试机记录\n| 供应商 | 降温用时（分钟） |\n|---|---|\n| 安岭 | 55 |\n| 柏川 | 35 |\n| 苍松 | 30 |"


@pytest.mark.parametrize(
    ("note", "expected"),
    [
        ("更换我方电缆后，安岭的机组又做了一遍，用时38分钟。", "defer -C"),
        ("安岭的销售称其降温用时38分钟。", "B -A -C"),
        ("安岭的机组外观完好。", "B -A -C"),
    ],
)
def test_a_failure_with_a_passing_figure_on_record(note, expected):
    asked = ("R", "## 二、", "5. 实测降温用时不超过40分钟。\n## 二、")
    week = f"# 设备科周报\n柏川、苍松的机组已装箱。\n{note}"
    assert edited(asked, ("试机记录", _TRIAL), ("设备科周报", week)).outcome == expected


@pytest.mark.parametrize(
    ("asked", "a", "b"),
    [
        ("单次放电能量不小于1500J", "单次放电能量1200J", "单次放电能量1.6kJ"),
        ("绝缘电阻不小于10MΩ", "绝缘电阻500kΩ", "绝缘电阻20MΩ"),
        ("Output current of at least 32 A per socket", "Output current: 16 A", "Output current: 40A"),
        ("Laser power of at least 50 mW", "Laser power: 40 mW", "Laser power: 0.1 W"),
    ],
)
def test_a_limit_in_a_technical_symbol(asked, a, b):
    assert two_bids(asked, a=a, b=b).outcome == "B -A"


@pytest.mark.parametrize(
    ("asked", "a", "expected"),
    [
        ("Shelves must be at least 900 mm wide", table("Item|Detail", "Feet|50 mm, adjustable"), "defer"),
        ("Shelves must be at least 900 mm wide", table("Item|Detail", "Shelf width|0.8 m"), "defer -A"),
        ("A dynamic load of at least 500 kg", "Load (static): 800 kg", "defer"),
        ("合同生效后60天内交齐", "我司在本市常年设有值班点，接报两小时内到站处理", "defer"),
        ("合同生效后60天内交齐", "交货期：3天", "A"),
        ("污染责任险保额不低于500万元", "第三者责任险保额：800万元", "defer"),
        ("放电深度100%时，100%放电循环寿命不少于3000次", "循环寿命（60%放电）：5000次", "defer"),
        ("Each rack must hold at least 12 trays", table("Item|Qty", "Steel rack, 12 trays|3"), "defer"),
        ("每秒写入不少于800条", table("项目|结果", "每秒写入条数|950"), "A"),
        ("It must run offline for at least 6 hours", table("Item|Result", "Hours of offline running|4"), "defer -A"),
        ("An engineer must attend within 4 hours", "Our engineer will reach you within 3 hours", "A"),
        ("Loads must arrive within 5 days of a call-off", "Delivery: 9 days from call-off", "defer -A"),
    ],
)
def test_a_figure_is_held_to_its_own_subject(asked, a, expected):
    assert two_bids(asked, a=a).outcome == expected


def test_a_failure_with_a_passing_row_in_a_later_record():
    asked = ("R", "## 二、", "5. 实测降温用时不超过40分钟。\n## 二、")
    again = "# 复测记录\n| 供应商 | 复测降温用时（分钟） |\n|---|---|\n| 安岭 | 36 |\n| 柏川 | 35 |\n| 苍松 | 30 |"
    assert edited(asked, ("试机记录", _TRIAL), ("复测记录", again)).outcome == "defer -C"


@pytest.mark.parametrize(("tested", "expected"), [("AL-20", "defer -C"), ("AL-45", "A -C")])
def test_a_report_on_another_model_shows_nothing(tested, expected):
    asked = ("R", "## 二、", "5. 噪声不高于60分贝。\n## 二、")
    rows = table("供应商|受检型号|噪声（分贝）", f"安岭|{tested}|55", "柏川|BC-9|57", "苍松|CS-3|58")
    assert edited(asked, ("A", "所供机组为AL-45型。"), ("检验报告登记", f"# 检验报告登记{rows}")).outcome == expected


@pytest.mark.parametrize(
    ("said", "expected"),
    [("We cannot offer a second person on island trips", "defer"), ("We cannot offer a green livery", "A")],
)
def test_a_refusal_that_touches_a_gate(said, expected):
    assert two_bids("A crew of at least two on every trip", a=f"Crew: 2. {said}").outcome == expected


@pytest.mark.parametrize(("said", "expected"), [("刀片单片重量|32千克", "defer"), ("整备质量|3200千克", "A")])
def test_the_weight_of_a_part_does_not_pass_for_the_whole(said, expected):
    assert two_bids("整备质量不超过4500千克", a=table("项目|内容", said)).outcome == expected
