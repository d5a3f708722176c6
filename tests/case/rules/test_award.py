"""Ordinary wordings of the award rule and layouts of a score sheet. All are model-written."""

import pytest

from tests.case.rules.reviews import edited

OLD = {
    True: "The order goes to the compliant quotation with the lowest total price.",
    False: "满足全部实质性要求且含税总价最低者成交。",
}


def table(*rows):
    return "\n".join([f"| {rows[0]} |", "|---" * (rows[0].count("|") + 1) + "|", *(f"| {row} |" for row in rows[1:])])


def outcome(rule, *tables):
    is_english = max(rule) < "一"
    name = "Scores" if is_english else "评分表"
    sheet = [(name, "\n".join([f"# {name}", *tables]))] if tables else []
    return edited(("R", OLD[is_english], rule), *sheet).outcome


@pytest.mark.parametrize(
    "rule",
    [
        "满足硬性要求的，取含税总价最低的一家。",
        "符合要求的报价中，总价最低的一家为供货单位。",
        "全部达标的，谁便宜买谁的。",
        "有效报价按含税总价由低到高排列，排第一的供货。",
        "合同给满足全部要求且报价最低的供应商。",
        "在合格报价中价低者得。",
        "与通过审查且总价最低的单位签订合同。",
        "Of the offers that pass all four, the Board will take the cheapest.",
        "Where several comply, the Board approves the least expensive.",
        "The cheapest bid not set aside wins.",
        "We will order from the compliant supplier whose price is lowest.",
        "The lowest-priced compliant quotation gets the order.",
        "Among compliant offers, price alone decides.",
        "We will contract with whichever compliant supplier costs least.",
        "The contract will be let to the lowest compliant tenderer.",
    ],
)
def test_the_lowest_price_wins(rule):
    assert outcome(rule) == "A -C"


# Birch wins on weights of 60 and 40, or equal ones, and Alder on 40 and 60.
ZH = table("供应商 | 演示 | 答辩", "安岭 | 70 | 90", "柏川 | 88 | 74")
EN = table("Supplier | Demonstration | Interview", "Alder | 7 | 9", "Birch | 9 | 7.5")


@pytest.mark.parametrize(
    ("winner", "rule"),
    [
        ("B", "演示占六成，答辩占四成。综合成绩第一名获选。"),
        ("A", "演示占总成绩的40%，答辩占60%。总成绩最高者受聘。"),
        ("A", "考核分演示、答辩两项。两项依次按四成、六成计入总成绩。取总成绩第一名。"),
        ("B", "对演示、答辩各按百分制打分，依次以60%、40%计入总成绩，过门槛者中取最高分一家。"),
        ("A", "演示和答辩的权重分别为40%和60%。加权得分最高者成交。"),
        ("A", "演示与答辩按4:6计入总成绩，总成绩最高者成交。"),
        ("B", "供应商参加演示和答辩，两项均为百分制，各占一半。平均分最高的一家成交。"),
        ("B", "演示、答辩各占50%，得分最高者成交。"),
        ("A", "总分＝演示×0.4＋答辩×0.6。总分最高者成交。"),
        ("A", "按演示（40%）、答辩（60%）加权，分高者得。"),
        ("B", "演示与答辩得分相加，合计最高者成交。"),
        ("A", "演示权重0.4，答辩权重0.6。加权得分最高者成交。"),
        ("A", "We mark a demonstration (40%) and an interview (60%), each out of 10. The best weighted mark wins."),
        ("A", "The demonstration will count for 40 per cent and the interview for 60. The highest total wins."),
        ("A", "The demonstration counts for a quarter and the interview for three quarters. The top scorer wins."),
        ("B", "Demonstration and interview carry equal weight. We choose the highest average mark."),
        ("B", "The demonstration and the interview count for half each. The order goes to the highest-marked bidder."),
        ("A", "Demonstration and interview are weighted 40:60. The highest overall score wins."),
        ("A", "Demonstration and interview are weighted 40% and 60% respectively. The highest scorer wins."),
        ("B", "Demonstration and interview marks are added, and the order goes to the largest total."),
        ("A", "Marks are weighted 40% for the demonstration and 60% for the interview. The best score wins."),
        ("defer", "The interview counts twice as much as the demonstration. The highest total wins."),
        ("defer", "演示占30%，答辩占40%，价格另议。总分最高者成交。"),
        ("defer", "The demonstration lasts half an hour and the interview half a day. The highest total wins."),
    ],
)
def test_weights_in_words(winner, rule):
    assert outcome(rule, EN if rule.isascii() else ZH) == f"{winner} -C"


IN_CHINESE = "演示占60%，答辩占40%。各项取评委平均分，综合得分最高者成交。"
IN_ENGLISH = "Demonstration is weighted 60% and interview 40%. Marks are averaged. The highest weighted score wins."


@pytest.mark.parametrize(
    ("rule", "tables"),
    [
        (
            IN_CHINESE,
            [
                table(
                    "评委 | 供应商 | 演示 | 答辩",
                    *(
                        "王工 | 安岭 | 90 | 80",
                        "王工 | 柏川 | 80 | 80",
                        "李工 | 安岭 | 60 | 80",
                        "李工 | 柏川 | 80 | 80",
                    ),
                )
            ],
        ),
        (
            IN_CHINESE,
            [
                table(
                    "供应商 | 项目 | 评委一 | 评委二",
                    *(
                        "安岭 | 演示 | 90 | 60",
                        "安岭 | 答辩 | 80 | 80",
                        "柏川 | 演示 | 80 | 80",
                        "柏川 | 答辩 | 80 | 80",
                    ),
                )
            ],
        ),
        (
            IN_CHINESE,
            [
                "## 评委甲",
                table("供应商 | 演示 | 答辩", "安岭 | 90 | 80", "柏川 | 80 | 80"),
                "## 评委乙",
                table("供应商 | 演示 | 答辩", "安岭 | 60 | 80", "柏川 | 80 | 80"),
            ],
        ),
        (
            IN_ENGLISH,
            [
                table(
                    "Assessor | Criterion | Alder | Birch",
                    *("JM | Demonstration | 9 | 8", "JM | Interview | 8 | 8"),
                    *("RK | Demonstration | 6 | 8", "RK | Interview | 8 | 8"),
                )
            ],
        ),
        (
            IN_ENGLISH,
            [
                table(
                    "Supplier | Criterion | J. Moss | R. Kaur",
                    *("Alder | Demonstration | 9 | 6", "Alder | Interview | 8 | 8"),
                    *("Birch | Demonstration | 8 | 8", "Birch | Interview | 8 | 8"),
                )
            ],
        ),
        (
            "Supplier support is weighted 60% and ease of use 40%. The highest weighted score wins.",
            [table("Criterion | Alder | Birch", "Supplier support | 6 | 9", "Ease of use | 9 | 7")],
        ),
        (
            "演示卷面150分，先折成百分制。演示占50%，答辩占50%。总成绩最高者成交。",
            [table("供应商 | 演示（150） | 答辩（100）", "安岭 | 135 | 75", "柏川 | 120 | 88")],
        ),
        (
            "There is a walk (marked out of 70) and an interview (out of 30). The highest total wins.",
            [table("Supplier | Walk /70 | Interview /30", "Alder | 50 | 28", "Birch | 60 | 20")],
        ),
        (
            "The panel gives up to 40 points for a plan and up to 60 for interview. We take the highest scorer.",
            [table("Supplier | Plan (40) | Interview (60) | Total", "Alder | 35 | 45 | 80", "Birch | 30 | 55 | 85")],
        ),
    ],
)
def test_score_sheets(rule, tables):
    assert outcome(rule, *tables) == "B -C"
