"""The sentence that says who wins, under a heading that does not announce it. All are model-written."""

import pytest

from tests.case.rules.reviews import edited
from tests.case.rules.test_award import EN, OLD, ZH, table

CHEAPEST = {True: "The order goes to the lowest compliant price. ", False: "符合要求的报价中总价最低者成交。"}
WEIGHTS = {True: "The demonstration counts for 60% and the interview for 40%. ", False: "演示占60%，答辩占40%。"}
TOP = {True: "The highest total wins. ", False: "总分最高者成交。"}


def is_english(text):
    return max(text) < "一"


def winner(rule, *tables):
    english = is_english(rule)
    heading = ("R", "2. Award", "2. What happens next") if english else ("R", "评审办法", "后续安排")
    name = "Scores" if english else "评分表"
    sheet = [(name, "\n".join([f"# {name}", *tables]))] if tables else []
    return edited(heading, ("R", OLD[english], rule), *sheet).outcome.removesuffix(" -C")


def scored(rule):
    return winner(rule, EN if is_english(rule) else ZH)


@pytest.mark.parametrize(
    "rule",
    [
        "过了这几关的，哪家便宜就定哪家。",
        "都达到要求的，比价格，低的赢。",
        "谁的总价低，就把合同给谁。",
        "我们不打分，只比总价，最低的一家成交。",
        "总价最低且不超过预算的有效报价成交，拒绝签约的由下一名递补。",
        "成交原则：符合需求、质量和服务相等且报价最低。",
        "入围的几家里，我们要最便宜的。",
        "先看条件，再从符合的单位中选总价最低者。",
        "达标即可，只认最低价。",
        "The Council shall accept the responsive tender of least amount.",
        "Of those that do all four, the one that costs us least is the one we want.",
        "Price settles it among the quotations that pass.",
        "The contract falls to the lowest bidder still standing.",
        "Compliant quotations are compared on total price alone. The lowest wins.",
        "The Trust is not bound to accept any quotation, but expects to accept the lowest compliant one.",
        "A cheaper quotation that misses a requirement cannot win. Of the others we take the cheapest.",
    ],
)
def test_the_cheapest_in_any_words(rule):
    assert winner(rule) == "A"


@pytest.mark.parametrize(
    "rule",
    [
        "供应商须承诺所报价格为其在本省的最低价。",
        "报价最低的两家进入下一轮谈判。",
        "报价第二低的成交。",
        "我们不会只选最便宜的。",
        "The cheapest bid will not automatically win.",
        "The two cheapest compliant bidders will be invited to interview.",
        "We will choose on quality rather than on the lowest price.",
        "The lowest compliant price gets 40, and the panel decides the rest.",
    ],
)
def test_the_cheapest_is_spoken_of_and_does_not_win(rule):
    assert winner(rule) == "defer"


@pytest.mark.parametrize(
    ("expected", "rule"),
    [
        ("B", "总评第一的获聘。"),
        ("B", "谁的合计分高就用谁。"),
        ("B", "以加权结果定胜负。"),
        ("B", "加权总分最高者成交，价格最低不是成交的理由。"),
        ("B", "We will buy the one whose marks, weighted as above, come to the most."),
        ("B", "The manager hires the top-rated finalist."),
        ("B", "The weighted total decides."),
        ("B", "The best performer wins, not the cheapest."),
        ("defer", "得分仅供参考，由总经理决定。"),
        ("defer", "总分最高的两家进入下一轮谈判。"),
        ("defer", "Of those with a weighted mark above 8, we take the cheapest."),
        ("defer", "The marks are advisory and the Board decides as it sees fit."),
    ],
)
def test_weights_are_there_to_rank_by(expected, rule):
    assert scored(WEIGHTS[is_english(rule)] + rule) == expected


@pytest.mark.parametrize(
    "weights",
    [
        "总评由演示和答辩两部分组成，前者占60%，后者占40%。",
        "演示占四分之三，答辩占两成半。",
        "演示的权重是3，答辩的权重是2。",
        table("环节 | 内容 | 占总成绩", "演示 | 现场90分钟 | 60%", "答辩 | 提问15分钟 | 40%"),
        table("环节 | 满分 | 系数", "演示 | 100 | 0.6", "答辩 | 100 | 0.4"),
        table("比例 | 环节", "六成 | 演示", "四成 | 答辩"),
        "The demonstration counts double, and we add it to the interview mark.",
        table("Stage | Multiplier", "Demonstration | ×3", "Interview | ×2"),
        table("Stage | What we look for | Part", "A live demonstration | Speed | 60%", "Panel interview | Tact | 40%"),
    ],
)
def test_weights_in_any_column_or_as_multipliers(weights):
    assert scored(f"{weights}\n{TOP[is_english(weights)]}") == "B"


def test_multipliers_that_leave_a_column_over_decide_nothing():
    sheet = table("Supplier | Demonstration | Interview | Essay", "Alder | 7 | 9 | 10", "Birch | 9 | 7.5 | 1")
    assert winner("Demonstration (weight 3) and interview (weight 2) come first. " + TOP[True], sheet) == "defer"


@pytest.mark.parametrize(
    ("expected", "remark"),
    [
        ("A", "同等条件下优先选择本地供应商。"),
        ("A", "考核总分100分：响应速度40分，维修质量60分。"),
        ("A", "However, we may decide not to buy at all."),
        ("A", "A price is rejected unless it covers every item."),
        ("defer", "价差在10%以内的，选交货快的。"),
        ("defer", "质保期每多一年，评审时按减价2万元计。"),
        ("defer", "If prices are within 10% of each other, the longer warranty wins."),
        ("defer", "We will pay up to 10% more for a local firm."),
    ],
)
def test_remarks_beside_the_lowest_price(expected, remark):
    assert winner(CHEAPEST[is_english(remark)] + remark) == expected


@pytest.mark.parametrize(
    ("expected", "remark"),
    [
        ("B", "两家总分持平的，选报价低的。"),
        ("B", "In a dead heat the cheaper is chosen."),
        ("B", "Marks are not normalised."),
        ("defer", "本地企业总分另加5分。"),
        ("defer", "The incumbent gets a 10% uplift on its total."),
        ("defer", "But where the gap is under half a mark we go by price."),
    ],
)
def test_remarks_beside_the_highest_total(expected, remark):
    english = is_english(remark)
    assert scored(WEIGHTS[english] + TOP[english] + remark) == expected


@pytest.mark.parametrize(
    "sheet",
    [
        ["演示：安岭70分，柏川88分。", "答辩：安岭90分，柏川74分。"],
        [table("供应商 | 演示 | 答辩", "安岭 | 70（卡顿） | 90", "柏川 | 88 | 74（超时）")],
        [table("供应商 | 环节 | 得分", "安岭 | 演示 | 70", "安岭 | 答辩 | 90", "柏川 | 演示 | 88", "柏川 | 答辩 | 74")],
        [table("Supplier | Demonstration | Interview", "Alder | 7/10 | 9/10", "Birch | 9/10 | 7.5/10")],
        ["Alder: demonstration 7, interview 9.", "Birch: demonstration 9, interview 7.5."],
    ],
)
def test_more_layouts_of_a_score_sheet(sheet):
    english = is_english(sheet[0])
    assert winner(WEIGHTS[english] + TOP[english], *sheet) == "B"


def test_a_provisional_mark_is_no_mark():
    sheet = table("供应商 | 演示 | 答辩", "安岭 | 70 | 90", "柏川 | 88（暂定） | 74")
    assert winner(WEIGHTS[False] + TOP[False], sheet) == "defer"


@pytest.mark.parametrize(
    ("expected", "method"),
    [
        ("A", "最低者得30分，其余按“最低价÷本家报价×30”计算。技术分取评委平均分。"),
        ("A", "价格分与报价成反比，最低有效报价为30分。"),
        ("A", "价格分＝30×P0/P，其中P0为最低有效报价，P为本家报价。"),
        ("defer", "最低报价得30分，其余每高出1万元扣2分。"),
        ("defer", "价格分＝基准价÷报价×30，基准价为去掉最低价后有效报价的平均值。"),
    ],
)
def test_marks_for_price(expected, method):
    sheet = table("供应商 | 技术 | 服务", "安岭 | 43 | 15", "柏川 | 44 | 15")
    assert winner(f"价格30分，技术50分，服务20分。{method}{TOP[False]}", sheet) == expected


TOTALLED = table("供应商 | 演示 | 答辩 | 合计", "安岭 | 70 | 90 | 160", "柏川 | 88 | 74 | 162")
COUNTS = table("Supplier | Demonstration errors | Interview minutes", "Alder | 7 | 9", "Birch | 2 | 1")


@pytest.mark.parametrize(
    "case",
    [
        ("演示、答辩、价格三项得分相加，合计最高者成交。", TOTALLED),
        ("答辩的分量比演示重得多，加权总分最高者成交。", TOTALLED),
        ("考核有演示、答辩、笔试三项，三项合计最高者成交。", ZH),
        ("去年演示占60%，答辩占40%，今年两者对调。总分最高者成交。", ZH),
        ("甲岗演示占60%，答辩占40%。乙岗演示占30%，答辩占70%。总分最高者成交。", ZH),
        ("We mark a demonstration, an interview and a visit. The marks are added and the highest total wins.", EN),
        (WEIGHTS[True] + TOP[True], COUNTS),
        ("符合要求的，按质优价廉的原则选定。",),
        ("We choose the compliant supplier that costs least to run.",),
        ("Alder Cooling Ltd is the cheapest of those that pass, and the Board will choose in June.",),
    ],
)
def test_a_rule_is_not_made_of_what_happens_to_be_there(case):
    assert winner(*case) == "defer"


def test_earlier_weights_give_way_to_those_in_force():
    now = "This year the demonstration counts for 40% and the interview for 60%. "
    assert scored(f"Last year {WEIGHTS[True].lower()}{now}{TOP[True]}") == "A"


def test_a_column_headed_as_a_test_holds_marks():
    sheet = table("Supplier | Written test | Interview | Remark", "Alder | 7 | 9 | Slow", "Birch | 9 | 7.5 | Quick")
    assert winner("The written test counts for 60% and the interview for 40%. " + TOP[True], sheet) == "B"


def test_the_best_rate_is_no_number_of_days():
    sheet = table("Supplier | Sent | Completion rate", "Alder | 200 | 90%", "Birch | 200 | 96%")
    assert winner("Of those that pass, we take the one with the best completion rate in the pilot.", sheet) == "B"


@pytest.mark.parametrize(("expected", "verdict"), [("B", 80), ("defer", 95)])
def test_a_total_is_known_by_its_sum(expected, verdict):
    rows = "Alder | 40 | 30 | 70", f"Birch | 55 | 25 | {verdict}"
    sheet = table("Supplier | Comfort (60) | Finish (40) | Verdict (100)", *rows)
    assert winner("We take the best-rated product that passes.", sheet) == expected


def test_the_best_combined_anything_is_a_score():
    assert scored(WEIGHTS[True] + "We hire the one with the best combined grade.") == "B"


@pytest.mark.parametrize(("expected", "other"), [("B", "Voters"), ("defer", "Finish out of 100")])
def test_the_only_rating_among_other_figures(expected, other):
    sheet = table(f"Supplier | {other} | Rating out of 10", "Alder | 60 | 7", "Birch | 40 | 8")
    assert winner("Of those left, we buy the one with the best rating.", sheet) == expected


@pytest.mark.parametrize(("judges", "expected"), [("three", "B"), ("four", "defer")])
def test_columns_are_the_assessors_if_the_rules_count_as_many(judges, expected):
    sheet = table("Firm | J. Roe | M. Poe | T. Loe", "Alder | 12 | 13 | 14", "Birch | 15 | 15 | 13")
    rule = f"Each of {judges} judges gives a mark. The marks are summed and the largest sum wins."
    assert winner(rule, sheet) == expected


def test_shares_of_something_else_are_no_weights():
    sheet = table("Firm | Loads tried | Cook rating out of 10", "Alder | 12 | 7", "Birch | 11 | 9")
    stock = table("Goods | Share of stock", "Dairy | 60%", "Meat | 40%")
    assert winner(f"We take the compliant one that cooks rated highest.\n## Our stores\n{stock}", sheet) == "B"


@pytest.mark.parametrize(("points", "expected"), [(40, "B"), (30, "defer")])
def test_the_price_has_the_points_that_the_sheet_leaves(points, expected):
    rule = (
        f"合计最高的成交。\n报价占{points}分：未被否决的最低报价得{points}分，其他各家得分为该最低报价除以本家报价再乘{points}。\n"
        "方案占45分，服务占15分，由五名评委分别打分后平均。"
    )
    assert winner(rule, table("打分项 | 满分 | 安岭 | 柏川", "方案 | 45 | 30 | 40", "服务 | 15 | 12 | 13")) == expected


def test_a_part_is_not_scaled_up_to_the_whole():
    rule = (
        "Merit carries 70 marks: 40 for the tasting and 30 for service. Price carries 30 marks. "
        "The cheapest gets all 30, and others get 30 multiplied by the cheapest price and divided by their own. "
        "The most marks wins."
    )
    sheet = table("Firm | Tasting (40) | Service (30) | Merit (70)", "Alder | 36 | 15 | 51", "Birch | 32 | 28 | 60")
    assert winner(rule, sheet) == "B"


def test_a_denial_in_the_next_sentence_leaves_the_rule():
    assert winner("The order goes to the cheapest offer that meets part B. It will not be split.") == "A"
