"""Whose figure is whose in a paper about several options. All cases are model-written."""

import pytest

from tests.case.rules.reviews import review

RULES = """# Selection brief
The shortlisted products are Alder, Birch and Cedar.
## Mandatory requirements
1. The annual fee must not exceed £60,000.
## Award
The product with the lowest annual fee is chosen.
"""
CHINESE = """# 选型办法
候选产品为安岭、柏川、苍松。
## 一、硬性要求
1. 年费不得超过60万元。
## 二、评审办法
满足要求且年费最低者入选。
"""


def outcome(text):
    rules = {"Selection brief": RULES} if text.isascii() or "£" in text else {"选型办法": CHINESE}
    return review({**rules, "Summary": f"# Summary\n{text}"}).outcome


@pytest.mark.parametrize(
    "text",
    [
        "The annual fees are: Alder £55,000, Birch £50,000 and Cedar £65,000.",
        "The annual fee is £55,000 for Alder, £50,000 for Birch and £65,000 for Cedar.",
        "Alder quoted £55,000 a year, Birch £50,000 and Cedar £65,000.",
        "Alder, Birch and Cedar charge £55,000, £50,000 and £65,000 a year respectively.",
        "经洽谈，年费分别为：安岭55万元，柏川50万元，苍松65万元。",
        "安岭、柏川、苍松的年费依次为55万元、50万元和65万元。",
        "## Offer from Alder Ltd\nFee: £55,000 a year.\nOffer from Birch Inc.\nFee: £50,000 a year.\n"
        "## Offer from Cedar Ltd\nFee: £65,000 a year.",
        "## Alder\nFee: £55,000 a year.\nBirch Ltd.\nFee: £50,000 a year.\n## Cedar\nFee: £65,000 a year.",
        "Alder Inc.\nFee: £55,000 a year.\n## Birch\nFee: £50,000 a year.\nCedar Corp.\nFee: £65,000 a year.",
        "安岭\n年费55万元。\n柏川\n年费50万元。\n苍松\n年费65万元。",
        "What is the annual fee?\nAlder: £55,000.\nBirch: £50,000.\nCedar: £65,000.",
        "## Alder\nBirch is its main rival.\nFee: £55,000 a year.\n## Birch\nFee: £50,000 a year.\n"
        "## Cedar\nFee: £65,000 a year.",
        "Alder\n|Item|Amount|\n|-|-|\n|Annual fee|£55,000|\nBirch\n|Item|Amount|\n|-|-|\n|Annual fee|£50,000|\n"
        "Cedar\n|Item|Amount|\n|-|-|\n|Annual fee|£65,000|",
        "|Product|Annual fee|Test|\n|-|-|-|\n|Alder|£55,000|Good|\n|Birch|£50,000|Fair|\n|Cedar|£65,000|Good|",
    ],
)
def test_each_option_has_its_own_figure(text):
    assert outcome(text) == "B -C"


@pytest.mark.parametrize(
    "text",
    [
        "Alder, Birch and Cedar charge £55,000 and £65,000 a year respectively.",
        "Alder\nBirch\nCedar\nThe annual fee is £65,000 at most.",
        "Cedar\nIt is newer than Alder or Birch.\nOur present system\nThe annual fee is £65,000.",
        "Alder charges £55,000 a year, Birch £5,000 less and Cedar £9,000 more.",
    ],
)
def test_a_series_that_does_not_pair_off(text):
    assert outcome(text) == "defer"


@pytest.mark.parametrize(("title", "expected"), [("Fees common to all three", "reject -A -B -C"), ("Fees", "defer")])
def test_a_table_for_every_option(title, expected):
    assert outcome(f"## {title}\n|Item|Amount|\n|-|-|\n|Annual fee|£65,000|") == expected


@pytest.mark.parametrize(
    "table",
    [
        "|Item|Before|After|\n|-|-|-|\n|Annual fee|£50,000|£55,000|\n|Availability|99.9%|99.95%|",
        "|Item|Year 1|Year 2|\n|-|-|-|\n|Annual fee|£50,000|£55,000|\n|Availability|99.9%|99.95%|",
        "|Metric|Weekday|Weekend|\n|-|-|-|\n|Availability|99.9%|99.95%|",
        "|Item|North|South|\n|-|-|-|\n|Staff|500|200|\n|Desks|400|150|",
        "|Company|Role|\n|-|-|\n|Harbour Bank|Referee|\n|Mill Trust|Referee|",
        "|项目|总部|分厂|\n|-|-|-|\n|人数|500|200|",
    ],
)
def test_labels_are_not_options(table):
    rules = RULES.replace("The shortlisted products are Alder, Birch and Cedar.\n", "")
    rules = rules.replace("## Award", "2. Availability must be at least 99.9%.\n## Award")
    assert not review({"Selection brief": rules, "Summary": f"# Summary\n{table}"}).case.options


FEES = "## Fees\n|Product|Annual fee|\n|-|-|\n|Alder|£55,000|\n|Birch|£50,000|\n|Cedar|£65,000|\n"
TRIAL = "## Trial\n|Product|Minutes|\n|-|-|\n|Alder|5|\n|Birch|6|\n|Cedar|7|\n"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"{FEES}{TRIAL}|Old ledger|40|", "B -C"),
        (f"{FEES}{TRIAL}|Pen and paper|40|", "B -C"),
        (f"{FEES}|Damson|£45,000|\n{TRIAL}", "defer -C"),
        (f"{FEES}{TRIAL}|Damson|4|\nDamson asks £58,000 a year.", "defer -C"),
    ],
)
def test_a_row_for_comparison_is_no_option(text, expected):
    assert outcome(text) == expected


def test_names_that_other_papers_repeat_outrank_the_lines_of_a_bill():
    rules = CHINESE.replace("候选产品为安岭、柏川、苍松。", "全年门店年费另行核算。")
    bill = (
        "|去向|安岭|柏川|苍松|\n|-|-|-|-|\n|全年订阅|40|35|50|\n|门店终端|9|9|9|\n|门店线路|6|6|6|\n|全年年费|55|50|65|"
    )
    notes = "# 试用小结\n全年门店试用过安岭，也试过柏川和苍松。"
    found = review({"选型办法": rules, "测算": f"# 年费（万元）\n{bill}", "试用小结": notes})
    assert {option.name for option in found.case.options} == {"安岭", "柏川", "苍松"}


@pytest.mark.parametrize(
    "text",
    [
        "## Alder\nIt is older than Birch. The annual fee is £55,000.\n## Birch\nThe annual fee is £50,000.\n"
        "## Cedar\nCompared with Birch, the annual fee is steep at £65,000.",
        "Cedar is newer than Birch. Its annual fee is £65,000.\nAlder is £55,000 a year.\nBirch is £50,000 a year.",
        "Birch is £50,000 a year. Our staff like Cedar. It is £65,000 a year.\nAlder is £55,000 a year.",
        "## 安岭\n界面不如柏川。年费55万元。\n## 柏川\n年费50万元。\n## 苍松\n年费65万元，比柏川贵。",
        "苍松比柏川贵，年费65万元。\n安岭年费55万元。\n柏川年费50万元。",
    ],
)
def test_nothing_is_said_of_an_option_that_is_only_compared_with(text):
    assert outcome(text) == "B -C"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Recovery took 45 minutes on Birch, 20 on Alder and 25 on Cedar.", "A -B -C"),
        ("Birch recovered in 45 minutes. The other two recovered in 20 minutes.", "A -B -C"),
        ("Birch had three runs. The first was void. The other two recovered in 20 minutes.", "B -C"),
        ("Birch was slower than Alder. The latter recovered in 20 minutes.", "defer -C"),
    ],
)
def test_a_figure_whose_unit_or_owner_is_left_unsaid(text, expected):
    rules = RULES.replace("## Award", "2. Recovery must take no more than 30 minutes.\n## Award")
    assert review({"Selection brief": rules, "Summary": f"# Summary\n{FEES}## Trial\n{text}"}).outcome == expected


TERMS = "The Supplier shall keep a help desk.\nThe Supplier shall insure the goods.\nThe Supplier must give notice.\n"
CHARGE = "The Supplier shall charge an annual fee of £65,000."


@pytest.mark.parametrize(
    "papers",
    [
        {"Extracts": f"# Extracts\n## Alder\n{TERMS}## Birch\n{TERMS}{CHARGE}"},
        {"Birch agreement": f"# Agreement\n{TERMS}{CHARGE}"},
    ],
)
def test_an_options_contract_lays_down_no_rules(papers):
    found = review({"Selection brief": RULES, "Summary": f"# Summary\n{FEES}", **papers})
    assert {citation.file for each in found.case.requirements for citation in each.citations} == {"Selection brief.md"}
    assert not found.outcome.startswith("B")


def test_the_question_calls_an_option_by_another_ending():
    rules = CHINESE.replace("候选产品为安岭、柏川、苍松。\n", "")
    survey = "# 调查表\n|调查项|安岭东郊库|柏川河西库|\n|-|-|-|\n|年费|55万元|50万元|\n安岭仓储和柏川都已看过。"
    found = review(
        {"选型办法": rules, "调查表": survey, "请示": "# 请示\n安岭较近，柏川较新。"}, "选安岭仓还是柏川仓？"
    )
    assert [option.name for option in found.case.options] == ["安岭东郊库", "柏川河西库"]
