"""A gate that is not recognised, or that the rules qualify elsewhere, decides nothing by default."""

import pytest

from tests.case.rules.reviews import CHINESE, ENGLISH, edited, review
from tests.case.rules.two_bids import table, two_bids


@pytest.mark.parametrize(
    ("edits", "expected"),
    [
        ([("R", "A firm with a service depot in the county is taken to have met clause 1.3.")], "defer"),
        ([("R", "Clause 1.3 cannot be waived.")], "A -C"),
        ([("R", "本市设有服务站的，第3项按达到处理。")], "defer"),
        (
            [("R", "最低者成交。", "最低者成交，含税总价合格的只有一家也可成交。"), ("A", "500,000", "700,000")],
            "B -A -C",
        ),
        (
            [("R", "## 一、", "1. 本年度安排资金80万元。本包最高限价49万元，高于此数的响应无效。\n## 一、")],
            "reject -A -B -C",
        ),
    ],
)
def test_words_elsewhere_in_the_rules(edits, expected):
    assert edited(*edits).outcome == expected


def test_a_lettered_item_that_opens_with_an_acronym():
    lettered = [("R", f"1.{at} ", f"{letter}. ") for at, letter in enumerate("ABCD", 1)]
    assert edited(*lettered, ("R", "## 2.", "E. HACCP logging must work in our trial.\n## 2.")).outcome == "defer -C"


@pytest.mark.parametrize(("closing", "expected"), [("五项条件全部核实后方可定标。", "defer -C"), ("", "A -C")])
def test_a_clean_record_is_a_gate_where_the_rules_count_it(closing, expected):
    assert (
        edited(("R", "## 二、", "5. 未被列入失信被执行人名单。\n## 二、"), ("R", closing or "无。")).outcome == expected
    )


def test_limits_in_an_email_outrank_a_paper_that_only_looks_like_rules():
    files = {name: text for name, text in CHINESE.items() if name != "询价文件"}
    files["招标进度"] = "# 招标进度\n三家的资料已收齐。"
    files["审批邮件"] = "硬条件两条：交货期不超过35天；质保期不少于3年。\n都符合的，取含税总价最低者成交。"
    assert review(files).outcome == "B -A -C"


def test_the_number_of_an_enquiry_is_no_bidder():
    rules = ENGLISH["Request for quotation"].replace("Request for quotation: cold rooms", "Enquiry CR-4410")
    mail = "# RE: Enquiry CR-4410\nWe are pleased to offer a price of £50,000 excluding VAT.\nDelivery: 40 days."
    assert review({"Enquiry CR-4410": rules, "Mailbox CR-4410": mail}).case.options == []


@pytest.mark.parametrize(
    "edit",
    [
        ("R", "## 二、", "★号条款不允许负偏离，否则报价无效。\n## 二、"),
        ("R", "## 2.", "1.5 A quotation that departs from 1.2 or 1.3 is non-conforming.\n## 2."),
        ("R", "the lowest total price.", "the lowest total price that satisfies section A. It will not be split."),
    ],
)
def test_a_remark_on_the_gates_is_no_gate(edit):
    assert edited(edit).outcome == "A -C"


@pytest.mark.parametrize(
    ("asked", "a", "b", "expected"),
    [
        ("The tray must come down to 700 mm from the floor or lower", "Tray: 650 mm", "Tray: 750 mm", "A -B"),
        ("A hook capacity of 5 tonnes", "Hook capacity: 3 tonnes", "Hook capacity: 4 tonnes", "defer"),
        ("A hook capacity of 5 tonnes", "Hook capacity: 3 tonnes", "Hook capacity: 6 tonnes", "B -A"),
    ],
)
def test_a_limit_whose_direction_is_only_implied(asked, a, b, expected):
    assert two_bids(asked, a=a, b=b).outcome == expected


def test_a_policy_is_not_the_answer_to_its_own_conditions():
    policy = (
        "# 场地租用审批规定\n第二条 批准须同时具备下列条件：\n（一）出租方的公众责任险保额不低于500万元；\n"
        "（二）报修后4小时内到场。\n第三条 有一项不符合的，不予批准。"
    )
    result = review(
        {"场地租用审批规定": policy, "用场申请": "# 用场申请\n出租方承诺报修后2小时内到场。"}, "是否批准租用东湖会场？"
    )
    assert [cell.status for cell in result.evaluation.cells] == ["unknown", "met"]


def test_a_ceiling_on_bids_is_the_price_cap():
    cap = ("R", "The total price excluding VAT must not exceed £60,000.", "Bids over £49,000 will not be considered.")
    assert edited(cap).outcome == "reject -A -B -C"


def test_a_price_of_nothing_beside_another_sum_is_no_error():
    assert edited(("A", "£50,000 excluding VAT.", "£0 excluding VAT. Crating is £300.")).outcome.endswith("-C")


def test_the_award_rule_under_a_heading_on_payment():
    assert edited(("R", "## 2. Award", "## 2. Payment and prices")).outcome == "A -C"


@pytest.mark.parametrize(("held", "expected"), [("高压电工作业", "A"), ("低压电工作业", "defer")])
def test_the_class_of_work_that_a_permit_must_cover(held, expected):
    asked = "须持有特种作业操作证，操作项目为高压电工作业"
    assert two_bids(asked, a=f"持有特种作业操作证，操作项目：{held}").outcome.partition(" ")[0] == expected


@pytest.mark.parametrize(
    ("title", "said", "expected"),
    [
        ("关于修订询价文件的通知", "询价文件第一条增加第5项：“库容不小于80立方米。”", "defer -C"),
        ("办公会纪要", "会议决定，质保期要求由3年调整为2年。", "C"),
        ("办公会纪要", "有同志建议把含税总价上限由60万元调整为49万元，会议未予采纳。", "defer -C"),
    ],
)
def test_a_change_in_a_paper_that_is_not_called_an_addendum(title, said, expected):
    assert edited((title, f"# {title}\n{said}")).outcome == expected


def test_a_wish_that_an_addendum_makes_a_gate():
    wish = ("R", "## 二、", "## 期望项\n7.1 希望带远程报警。\n## 二、")
    change = ("补充通知", "# 补充通知\n第7.1条调整为必备项，内容为“机组必须支持远程报警”。")
    assert edited(wish, change, ("A", "不支持远程报警。"), ("B", "支持远程报警。")).outcome == "B -A -C"


def test_a_weight_in_the_heading_of_a_column_of_marks():
    rule = ("R", "含税总价最低者成交。", "加权总分最高者成交，权重为试用60%、服务40%。")
    marks = table("供应商|试用（权重60%）|服务（权重40%）", "安岭|70|80", "柏川|90|75", "苍松|95|95")
    assert edited(rule, ("评分表", f"# 评分表{marks}")).outcome == "B -C"


def test_a_total_out_of_a_hundred_is_a_score():
    rule = ("R", "the lowest total price.", "the highest total out of 100.")
    marks = table("Supplier|Design (60)|Service (40)|Total", "Alder|40|30|70", "Birch|50|31|81", "Cedar|55|35|90")
    assert edited(rule, ("Panel marks", f"# Panel marks{marks}")).outcome == "B -C"
