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
        "按含税总价从低到高排好队，找排在首位的那家办。",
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
        ("A", "The interview counts twice as much as the demonstration. The highest total wins."),
        (
            "A",
            "First is a demonstration, on site. It makes up 40% of your result.\nAn interview follows. We give it 60%."
            "\nThe best weighted result wins.",
        ),
        ("A", "There is a demonstration and an interview. The first counts 40%, the second 60%. The top total wins."),
        ("A", "先做演示，用我方数据。这一场占四成。\n随后答辩（20分钟，60%）。\n加权总分最高者成交。"),
        ("defer", "演示占30%，答辩占40%，价格另议。总分最高者成交。"),
        ("defer", "The demonstration lasts half an hour and the interview half a day. The best weighted total wins."),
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


# Alder is about 6% cheaper, which is worth under two of 30 points.
APART = table("供应商 | 技术 | 服务", "安岭 | 40 | 15", "柏川 | 44 | 15")
CLOSE = table("供应商 | 技术 | 服务", "安岭 | 43 | 15", "柏川 | 44 | 15")
QUALITY = table("Supplier | Quality", "Alder | 50", "Birch | 55")


@pytest.mark.parametrize(
    "case",
    [
        ("B", "总分100分：价格30分，技术50分，服务20分。价格分＝最低有效报价÷本家报价×30。总分最高者成交。", APART),
        ("A", "总分100分：价格30分，技术50分，服务20分。价格分＝最低有效报价÷本家报价×30。总分最高者成交。", CLOSE),
        (
            "B",
            "报价满分30分，有效报价中最低的得满分，其余按最低价与其报价之比折算。技术满分50分，服务满分20分。三项合计最高者成交。",
            APART,
        ),
        (
            "B",
            "报价得分＝30×基准价/报价，基准价取通过审查的最低报价。\n技术（50分）和服务（20分）由评委打分。\n三项之和最高的中标。",
            APART,
        ),
        (
            "B",
            "采用综合评分法。\n"
            + table(
                "项目 | 分值 | 办法",
                "价格 | 30 | 合格报价中的最低价得30分，其他按比例计算",
                "技术 | 50 | 评委打分",
                "服务 | 20 | 评委打分",
            ),
            APART,
        ),
        (
            "A",
            "价格占30%，技术占50%，服务占20%。价格分以最低有效报价为基准，按基准价除以报价再乘100计算。其余按百分制打分。加权总分最高者成交。",
            table("供应商 | 技术 | 服务", "安岭 | 86 | 80", "柏川 | 88 | 80"),
        ),
        (
            "B",
            "三项得分相加，总分最高的成交。\n"
            + table(
                "项目 | 满分 | 算法",
                "报价 | 30 | 有效报价中最低的为基准价，得分＝基准价÷本家报价×30",
                "技术 | 50 | 评委打分",
                "服务 | 20 | 评委打分",
            ),
            APART,
        ),
        (
            "B",
            "价格占30分，技术占50分，服务占20分。\n价格以最低有效报价为基准价，得分＝基准价÷本家报价×30。\n三项得分相加，总分最高的成交。",
            APART,
        ),
        (
            "B",
            "三项得分相加，总分最高的成交。\n"
            + table(
                "项目 | 满分 | 算法",
                "价格 | 30 | 合格报价中的最低价得30分，其他按比例计算",
                "技术 | 50 | 得分＝评委打分之和÷3",
                "服务 | 20 | 评委打分",
            ),
            APART,
        ),
        (
            "B",
            "总分最高的成交。\n"
            + table(
                "项目 | 满分 | 算法",
                "价格 | 30 | 合格报价中的最低价得30分，其他按比例计算",
                "技术 | 50 | 性能30分，工艺20分",
                "服务 | 20 | 评委打分",
            ),
            table("供应商 | 性能 | 工艺 | 技术 | 服务", "安岭 | 24 | 16 | 40 | 15", "柏川 | 28 | 18 | 46 | 18"),
        ),
        ("B", "总分＝价格分＋技术分＋服务分。价格分＝（最低有效报价/报价）×30。总分最高者成交。", APART),
        (
            "B",
            "Price carries 40 marks and quality 60. The lowest compliant price receives 40 marks and the others "
            "are scored pro rata. The highest total wins.",
            QUALITY,
        ),
        (
            "B",
            "Tenders are scored 60% on quality and 40% on price. Price score = 40 x lowest compliant price / "
            "tender price. Quality is marked out of 60. The contract goes to the highest combined score.",
            QUALITY,
        ),
        (
            "B",
            "Quality is worth 60 points and price 40 points. The cheapest compliant bid gets all 40; each other "
            "bid gets 40 multiplied by the cheapest price divided by its own. The highest total wins.",
            QUALITY,
        ),
        (
            "B",
            "The quality/price split is 60/40. Price is scored as the lowest price divided by the tendered price. "
            "Quality is marked out of 60. The highest total score wins.",
            QUALITY,
        ),
        (
            "B",
            "Award is to the highest total.\n"
            + table(
                "Criterion | Points | Method",
                "Quality | 60 | Panel",
                "Price | 40 | Lowest compliant price ÷ bid price × 40",
            ),
            QUALITY,
        ),
        (
            "B",
            "面试得分最高者录用，同分时笔试高者优先。",
            table("供应商 | 笔试 | 面试", "安岭 | 80 | 85", "柏川 | 82 | 85"),
        ),
        ("B", "按现场答辩成绩从高到低取第一名。", table("供应商 | 答辩成绩", "安岭 | 80", "柏川 | 82")),
        (
            "B",
            "评委打分最高的一家成交。",
            table("供应商 | 评委一 | 评委二 | 评委三", "安岭 | 80 | 90 | 70", "柏川 | 82 | 82 | 82"),
        ),
        ("B", "综合得分最高者成交。", table("供应商 | 综合得分", "安岭 | 80分", "柏川 | 82分")),
        ("B", "综合得分最高者成交。", "安岭综合得分80分，柏川综合得分82.5分。"),
        ("B", "按下表加权，得分最高者成交。\n" + table("维度 | 演示 | 答辩", "权重 | 60% | 40%"), ZH),
        ("B", "加权得分最高者成交。", table("维度 | 权重 | 安岭 | 柏川", "演示 | 0.6 | 7 | 9", "答辩 | 0.4 | 9 | 7")),
        ("B", "加权得分最高者成交。", table("供应商 | 演示（60%） | 答辩（40%）", "安岭 | 70 | 90", "柏川 | 88 | 74")),
        ("B", "得分最高者成交，评分办法：\n- 演示：60%\n- 答辩：40%", ZH),
        ("B", "The highest weighted score wins.\n- Demonstration: 60%\n- Interview: 40%", EN),
        (
            "B",
            "The highest weighted score wins.",
            table("Supplier | Demonstration (60%) | Interview (40%)", "Alder | 7 | 9", "Birch | 9 | 7"),
        ),
        ("B", "The demonstration is 60% of the mark. The interview is the other 40%. The best overall mark wins.", EN),
        ("B", "Final score = 0.6 × demonstration + 0.4 × interview. The highest final score wins.", EN),
        (
            "B",
            "The supplier who scores highest at interview is chosen.",
            table("Supplier | Interview", "Alder | 7", "Birch | 9"),
        ),
        ("B", "We choose whoever scores best overall.", table("Supplier | Overall", "Alder | 7", "Birch | 9")),
        (
            "B",
            "The supplier ranked first by the panel's total mark is chosen.",
            table("Supplier | Total", "Alder | 70", "Birch | 90"),
        ),
        (
            "B",
            "The order goes to the supplier with the most points.",
            table("Supplier | Points", "Alder | 70", "Birch | 90"),
        ),
        (
            "B",
            "We take the highest panel score.",
            table(
                "Supplier | Chair | Finance | Estates | Mean", "Alder | 70 | 70 | 70 | 70", "Birch | 90 | 60 | 90 | 80"
            ),
        ),
        (
            "B",
            "满足要求的供应商中，交货期最短者成交。",
        ),
        (
            "B",
            "The compliant quotation with the longest warranty wins.",
        ),
        (
            "A",
            "在满足要求的供应商中选择最经济的一家。",
        ),
        (
            "A",
            "合格报价按总价从低到高排序，第一名成交。",
        ),
        (
            "A",
            "The order will be placed with the compliant supplier offering the best price.",
        ),
        (
            "A",
            "The lowest quotation meeting every requirement will be accepted.",
        ),
        (
            "A",
            "We will buy from whoever meets section 1 at the lowest cost.",
        ),
        (
            "A",
            "Compliant quotations are ranked by price, lowest first.",
        ),
    ],
)
def test_other_rules(case):
    winner, rule, *tables = case
    assert outcome(rule, *tables) == f"{winner} -C"


@pytest.mark.parametrize(
    "case",
    [
        ("演示占60%，答辩占40%，其中答辩低于80分的按零分计。总分最高者成交。", ZH),
        ("先后进行两场考核，后者占60%，前者占40%。总分最高者成交。", ZH),
        ("面试得分最高者成交。", table("供应商 | 笔试", "安岭 | 90", "柏川 | 80")),
        ("去年取报价最低的一家，效果不好。今年按质量定。",),
        ("Last year we took the cheapest compliant bid and regretted it.",),
        ("The best price is not the only consideration for compliant bids.",),
    ],
)
def test_what_only_looks_like_a_plain_rule_decides_nothing(case):
    assert outcome(*case).startswith("defer")


def test_a_row_that_lacks_the_word_between_two_limits_answers_neither():
    limits = "1.4 Daytime cooling rate must be at least 98%.\n1.5 Night cooling rate must be at least 96%.\n1.6 The"
    trial = table("Measure | Alder | Birch", "Daytime cooling rate | 99% | 99%", "Cooling rate in rain | 97% | 97%")
    assert edited(("R", "1.4 The", limits), ("Trial report", f"# Trial report\n{trial}")).outcome == "defer -C"


PRICE_MARKS = "总分最高者成交。\n报价40分：最低价得40分，其他按“最低价÷本家报价×40”计分。\n"
ITEMS = table("供应商 | 做工 | 控温 | 安装 | 专家答辩", "安岭 | 14 | 13 | 11 | 9", "柏川 | 18 | 16 | 10 | 9")
TOPS = table("内容 | 满分 | 安岭 | 柏川", "做工 | 38 | 27 | 34", "安装 | 22 | 20 | 19", "以上两项合计 | 60 | 47 | 53")


@pytest.mark.parametrize(
    ("winner", "rule", "sheet"),
    [
        ("B", "产品38分：做工20分，控温18分。\n履约22分（安装12分、专家答辩10分）。", ITEMS),
        ("B", "产品38分，履约22分。", TOPS),
        ("defer", "做工占25分，安装占25分。", TOPS),
    ],
)
def test_the_sheet_marks_the_parts_of_what_the_rules_weigh(winner, rule, sheet):
    assert outcome(PRICE_MARKS + rule, sheet) == f"{winner} -C"


@pytest.mark.parametrize(
    ("winner", "rule"),
    [
        ("B", "The audit is worth 50%; the plan and the talk share the other half equally."),
        ("B", "The audit is worth 40%, and the other two 30% each."),
        ("defer", "The audit is worth 50%; the plan and the talk take the other half."),
    ],
)
def test_one_weight_for_two_criteria(winner, rule):
    sheet = table("Supplier | Audit | Plan | Talk", "Alder | 80 | 50 | 80", "Birch | 80 | 90 | 70")
    assert outcome(f"{rule} The best weighted total wins.", sheet) == f"{winner} -C"
