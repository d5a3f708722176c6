"""The buyer's words, oddly put. The rules may defer on these, but never pick or rule out the wrong option."""

import pytest

from tests.case.rules.reviews import assert_not_wrong


@pytest.mark.parametrize(
    ("truth", "edits"),
    [
        (
            "B -A -C",
            [
                ("R", "## 3. Other matters\nThe units must use a natural refrigerant."),
                ("A", "Our units do not use a natural refrigerant."),
                ("B", "The units use a natural refrigerant."),
            ],
        ),
        (
            "B -A -C",
            [
                ("R", "## 3. Other matters\nQuotations offering refurbished compressors will be rejected."),
                ("A", "The compressors are refurbished."),
            ],
        ),
        ("B -A -C", [("R", "## 三、其他\n采用翻新压缩机的，报价无效。"), ("A", "压缩机为原厂翻新件。")]),
        (
            "B -A -C",
            [
                ("R", ("## 3. Site\nThe doorway takes nothing wider than 900 mm, so we cannot accept a wider unit.")),
                ("A", "Unit width: 1,100 mm."),
                ("B", "Unit width: 850 mm."),
            ],
        ),
        (
            "B -A -C",
            [
                ("R", "## 三、现场条件\n机房紧邻病房，噪声超过55分贝的设备无法使用。"),
                ("A", "噪声：62分贝。"),
                ("B", "噪声：50分贝。"),
            ],
        ),
        (
            "B -A -C",
            [
                ("R", "## 三、付款\n预付款比例不得超过30%，否则报价无效。"),
                ("A", "预付款比例：50%。"),
                ("B", "预付款比例：30%。"),
            ],
        ),
        (
            "B -A -C",
            [
                ("R", "## 3. Payment\nQuotations that ask for a deposit of more than 20% will be rejected."),
                ("A", "We require a deposit of 50% with the order."),
                ("B", "Deposit: 10%."),
            ],
        ),
        (
            "A -C",
            [
                ("R", ("## 3. General specification\nNoise shall not exceed 55 dB.\nOnly section 1 is pass/fail.")),
                ("A", "Noise: 58 dB."),
                ("B", "Noise: 50 dB."),
            ],
        ),
        (
            "A -C",
            [
                ("R", "## 三、技术参数\n噪声应不高于55分贝。\n本节参数允许偏离。"),
                ("A", "噪声：58分贝。"),
                ("B", "噪声：50分贝。"),
            ],
        ),
        (
            "C",
            [
                (
                    "R",
                    "at least 3 years.",
                    ("at least 3 years. A warranty of 2 years is acceptable where the price is under £48,000."),
                )
            ],
        ),
        ("C", [("R", "不少于3年。", "不少于3年。报价低于48万元的，可放宽至2年。")]),
        (
            "C",
            [
                ("R", "## 2. Award", "Requirement 1.3 does not apply to suppliers based in the county.\n## 2. Award"),
                ("C", "We are based in the county."),
            ],
        ),
        (
            "B -A -C",
            [
                ("Technical annex", "# Technical annex\nNoise must not exceed 55 dB."),
                ("A", "Noise: 58 dB."),
                ("B", "Noise: 50 dB."),
            ],
        ),
        (
            "B -A -C",
            [
                ("R", "within 45 days of the order", "complete, with installation, within 45 days of the order"),
                ("A", "Installation takes a further 10 days."),
            ],
        ),
        (
            "B -A -C",
            [
                ("R", "交货期不超过45天", "45天内完成交货及安装调试"),
                ("A", "交货期：40天。", "交货期：40天，到货后10天完成安装调试。"),
            ],
        ),
    ],
)
def test_a_clause_in_an_odd_place_or_with_an_exception(truth, edits):
    assert_not_wrong(truth, edits)


@pytest.mark.parametrize(
    ("truth", "edits"),
    [
        (
            "C",
            [
                (
                    "Email from facilities",
                    "Dear all,\nWe have agreed that two years of warranty is enough for the cold rooms.",
                )
            ],
        ),
        ("C", [("会议纪要", "# 会议纪要\n会议决定，质保期要求调整为不少于2年。")]),
        ("B -A -C", [("通知", "# 通知\n各供应商：因工期提前，设备须在35天内交货。")]),
        ("B -A -C", [("Addendum 1", "# Addendum 1\nThe cold rooms are needed ten days sooner than stated in 1.2.")]),
        ("B -A -C", [("补遗", "# 补遗书\n交货期在原要求基础上缩短10天。")]),
        ("C", [("补遗", "# 补遗书\n质保期两年即可。")]),
        ("C", [("Addendum 1", "# Addendum 1\nPlease disregard requirement 1.3.")]),
        (
            "B -C",
            [("Addendum 1", "# Addendum 1\nThe order will go to the compliant quotation with the longest warranty.")],
        ),
        ("B -C", [("补遗", "# 补遗书\n本项目改由质保期最长者成交。")]),
        (
            "C",
            [
                (
                    "Request for quotation v2",
                    (
                        "# Request for quotation: cold rooms, second issue\n"
                        "This replaces the first issue.\n"
                        "## 1. Mandatory requirements\n"
                        "1.3 The warranty must be at least 2 years."
                    ),
                )
            ],
        ),
    ],
)
def test_a_later_change_to_the_rules(truth, edits):
    assert_not_wrong(truth, edits)


@pytest.mark.parametrize(
    ("truth", "edits"),
    [
        ("B -C", [("R", "Where two prices are within 10% of each other, the longer warranty wins.")]),
        ("B -C", [("R", "质保期每增加1年，评审时报价扣减4万元。")]),
        ("B -C", [("R", ("For comparison, £4,000 is taken off the price for each year of warranty beyond three."))]),
        ("B -C", [("R", "lowest total price.", "lowest total price per year of warranty.")]),
        (
            "B -C",
            [
                ("R", "lowest total price.", "lowest running cost."),
                ("A", "Running cost: £9,000 a year."),
                ("B", "Running cost: £7,000 a year."),
            ],
        ),
        (
            "B -C",
            [
                ("R", "含税总价最低者成交", "每年运行费用最低者成交"),
                ("A", "每年运行费用：9万元。"),
                ("B", "每年运行费用：7万元。"),
            ],
        ),
        ("B -C", [("R", "lowest total price.", "lowest total price, unless another can deliver a week sooner.")]),
        ("B -C", [("R", "本市供应商优先成交；没有本市供应商的，按上述办法确定。"), ("B", "我公司注册于本市。")]),
    ],
)
def test_an_award_rule_with_a_twist(truth, edits):
    assert_not_wrong(truth, edits)
