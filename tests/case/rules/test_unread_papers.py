"""An option's papers, oddly put. The rules may defer on these, but never pick or rule out the wrong option."""

import pytest

from tests.case.rules.reviews import assert_not_wrong


@pytest.mark.parametrize(
    ("truth", "edits"),
    [
        (
            "B -C",
            [
                (
                    "Letter",
                    ("Alder Cooling Ltd\nDear Sir,\nSteel has gone up, and we have to add £4,500 to what we quoted."),
                )
            ],
        ),
        ("B -C", [("来函", "安岭制冷有限公司\n因原材料涨价，我司报价上浮8%。")]),
        (
            "B -A -C",
            [
                (
                    "Letter",
                    (
                        "Alder Cooling Ltd\n"
                        "Dear Sir,\n"
                        "We regret that the units will now reach you three weeks later than we said."
                    ),
                )
            ],
        ),
        ("B -A -C", [("来函", "安岭制冷有限公司\n因产线检修，设备需推迟15天发出。")]),
        ("B -C", [("Email", "Dear Sir,\nAlder rang today to say that they are pulling out.")]),
        ("B -C", [("情况说明", "# 情况说明\n安岭制冷来电表示不再参与本项目。")]),
        ("B -A -C", [("File note", "# File note\nThe registrar says that Alder's certificate was cancelled in May.")]),
        (
            "C",
            [
                (
                    "Letter",
                    (
                        "Cedar Frost Ltd\n"
                        "Dear Sir,\n"
                        "Our quotation had a typing error: for 24 months please read 42 months."
                    ),
                )
            ],
        ),
        ("C", [("澄清函", "# 澄清函\n苍松机电有限公司\n我司在原承诺基础上免费延长质保12个月。")]),
    ],
)
def test_a_later_letter_about_an_option(truth, edits):
    assert_not_wrong(truth, edits)


@pytest.mark.parametrize(
    ("truth", "edits"),
    [
        (
            "B -A -C",
            [("A", "Delivery: 40 days.", "Delivery: 40 days if the compressor is in stock, otherwise 70 days.")],
        ),
        ("defer -C", [("A", "Delivery: 40 days.", "Delivery: 40 days, subject to an export licence being granted.")]),
        ("defer -C", [("A", "交货期：40天。", "交货期：预计40天，具体视排产情况而定。")]),
        ("B -A -C", [("A", "Delivery: 40 days.", "Delivery: 40 working days.")]),
        (
            "B -A -C",
            [
                (
                    "A",
                    "Delivery: 40 days.",
                    "Delivery: 40 days after drawings are approved. Drawings take 3 weeks from the order.",
                )
            ],
        ),
        ("B -A -C", [("A", "Warranty: 3 years.", "Warranty: 3 years on the panels and 1 year on everything else.")]),
        ("B -A -C", [("A", "质保期：3年。", "质保期：压缩机3年，其余部件1年。")]),
        ("B -A -C", [("A", "Warranty: 3 years.", "We cannot offer a warranty of 3 years.")]),
        ("B -A -C", [("A", "质保期：3年。", "我司无法提供3年质保。")]),
        (
            "B -A -C",
            [
                (
                    "A",
                    "Warranty: 3 years.",
                    "Warranty: 3 years when a service plan is bought.\nWithout one, cover lasts 12 months.",
                )
            ],
        ),
        ("B -A -C", [("A", "质保期：3年。", "质保期：3年（第2、3年需另行付费）。")]),
        (
            "C",
            [("C", "Warranty: 24 months.", "Warranty: 24 months from the maker, and we add a further 12 months free.")],
        ),
        ("C", [("C", "质保期：24个月。", "质保期：24个月，另赠送12个月。")]),
        ("A -C", [("A", "On our last job for you, delivery took 60 days.")]),
        (
            "A -C",
            [
                (
                    "A",
                    "Delivery: 40 days.",
                    ("The cold rooms will be with you in 40 days.\nReplacement doors have a lead time of 90 days."),
                )
            ],
        ),
        ("A -C", [("A", "交货期：40天。", "40天内可投入运行。\n货到后60天内付清货款。")]),
        ("B -A -C", [("A", "We hold ISO 9001 certification.", "Our parent company holds ISO 9001 certification.")]),
        ("B -A -C", [("A", "我公司具有ISO 9001认证证书。", "压缩机制造商具有ISO 9001认证证书。")]),
        (
            "B -A -C",
            [("A", "We hold ISO 9001 certification.", "We hold ISO 9001 certification. It ran out on 1 March 2026.")],
        ),
        (
            "B -A -C",
            [("A", "我公司具有ISO 9001认证证书。", "我公司具有ISO 9001认证证书。\n证书有效期至2026年3月1日。")],
        ),
        ("B -A -C", [("A", "We hold ISO 9001 certification.", "We will have ISO 9001 certification by the autumn.")]),
        ("B -A -C", [("A", "We hold ISO 9001 certification.", "We work to the principles of ISO 9001.")]),
        ("B -A -C", [("A", "我公司具有ISO 9001认证证书。", "我公司参照ISO 9001建立了管理制度。")]),
    ],
)
def test_a_figure_or_certificate_that_is_not_what_it_seems(truth, edits):
    assert_not_wrong(truth, edits)


@pytest.mark.parametrize(
    ("truth", "edits"),
    [
        ("B -C", [("A", "A compulsory site survey costs £4,000.")]),
        ("B -C", [("A", "The price does not cover the control panel, which is £5,000.")]),
        ("B -C", [("A", "注：控制柜45,000元需单独采购。")]),
        ("B -C", [("A", "另收取总价8%的管理费。")]),
        ("defer -C", [("A", "The price excludes the refrigerant charge and electrical work.")]),
        ("defer -C", [("A", "以上价格以贵方全额预付为条件。")]),
        ("B -C", [("B", "We will take £4,000 off the total.")]),
        ("B -C", [("B", "在上述总价基础上直降4万元。")]),
        ("A -C", [("A", "Optional: remote monitoring, £9,000.")]),
        (
            "B -C",
            [
                ("R", "## 3. Scope\nTwo cold rooms are needed."),
                (
                    "A",
                    "Our total price is £50,000 excluding VAT.",
                    "Our price is £50,000 for each cold room, excluding VAT.",
                ),
            ],
        ),
        ("defer -C", [("A", "£50,000", "€50,000")]),
    ],
)
def test_a_charge_or_discount_outside_the_price(truth, edits):
    assert_not_wrong(truth, edits)


@pytest.mark.parametrize(
    ("truth", "edits"),
    [
        (
            "D -C",
            [
                (
                    "scan0042",
                    (
                        "Dear Sir,\n"
                        "The two cold rooms would come to £45,000 before VAT, with you in 20 days, guaranteed "
                        "for 5 years.\n"
                        "Sam Reed, Damson"
                    ),
                )
            ],
        ),
        ("D -C", [("微信记录", "东篱的王经理：全套45万元含税，20天到货，保5年，有ISO 9001证书。")]),
        (
            "D -C",
            [
                (
                    "Prices received",
                    (
                        "# Prices received\n"
                        "| From | Total price | Delivery |\n"
                        "|---|---|---|\n"
                        "| Alder | £50,000 | 40 days |\n"
                        "| Birch | £53,000 | 30 days |\n"
                        "| Damson | £45,000 | 20 days |"
                    ),
                )
            ],
        ),
        (
            "D -C",
            [
                (
                    "比价表",
                    (
                        "# 比价表\n"
                        "| 项目 | 安岭 | 柏川 | 东篱 |\n"
                        "|---|---|---|---|\n"
                        "| 含税总价 | 50万元 | 53万元 | 45万元 |"
                    ),
                )
            ],
        ),
        (
            "defer -C",
            [
                (
                    "Opening record",
                    (
                        "# Opening record\n"
                        "Alder, Birch and Cedar quoted on time.\n"
                        "A fourth quotation, from Damson, arrived on time at £45,000 and is still to be scanned."
                    ),
                )
            ],
        ),
        ("B -C", [("B", "## Alternative offer\nWith a smaller door, the same rooms are £48,000.")]),
    ],
)
def test_an_option_that_was_not_recognised(truth, edits):
    assert_not_wrong(truth, edits)
