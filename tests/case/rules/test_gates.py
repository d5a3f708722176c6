"""No gate is lost for where it stands, or for a word that it shares with something else."""

import pytest

from tests.case.rules.reviews import edited

EN = ("R", "## 1. Mandatory requirements", "## 1. Mandatory requirements\nA quotation must meet all four of these:")
ZH = ("R", "## 一、实质性要求", "## 一、实质性要求\n下列四项缺一不可：")


def beside_a_closed_list(sentence, *edits):
    lead, heading = (ZH, "## 三、其他事项") if "。" in sentence else (EN, "## 3. Other matters")
    return edited(lead, ("R", f"{heading}\n{sentence}"), *edits).outcome


@pytest.mark.parametrize(
    "sentence",
    [
        "★ The doors must open from the inside.",
        "The doors must open from the inside; otherwise the quotation will be rejected.",
        "A quotation without a remote alarm will be rejected.",
        "We will not accept units that lack a remote alarm.",
        "The units must have a remote alarm. A quotation that does not offer one will be rejected.",
        "It is essential that the units have a remote alarm.",
        "★库门须能从内部开启。",
        "库门须能从内部开启，否则报价无效。",
        "不带远程报警功能的，不予考虑。",
        "机组必须带远程报警功能。不满足的，按无效报价处理。",
        "机组必须带远程报警功能，此项为实质性要求。",
    ],
)
def test_silence_on_a_demand_with_a_mark_or_a_consequence_stops_a_ruling(sentence):
    assert beside_a_closed_list(sentence) == "defer -C"


@pytest.mark.parametrize(
    "sentence",
    [
        "The units must have a remote alarm.",
        "Quotations must be signed; otherwise they will be rejected.",
        "A quotation without a signature will be rejected.",
        "Late quotations will be rejected.",
        "报价文件须加盖公章，否则报价无效。",
    ],
)
def test_silence_on_a_passing_demand_or_on_paperwork_does_not(sentence):
    assert beside_a_closed_list(sentence) == "A -C"


@pytest.mark.parametrize(
    ("demand", "breach"),
    [
        ("The units must have a remote alarm.", "The units do not have a remote alarm."),
        ("Noise must not exceed 55 dB, and invoices are paid monthly.", "Noise: 60 dB."),
        ("机组必须带远程报警功能。", "机组不带远程报警功能。"),
        ("噪声不得超过55分贝，验收时复测。", "噪声：60分贝。"),
    ],
)
def test_a_breach_that_is_shown_stops_a_ruling_wherever_the_demand_stands(demand, breach):
    assert not beside_a_closed_list(demand, ("A", breach)).startswith("A")
    assert not edited(("R", demand), ("A", breach)).outcome.startswith("A")


@pytest.mark.parametrize(
    "edit",
    [
        ("R", "3. 质保期不少于3年。", "3. 质保期不少于3年，写入合同，违约另计。"),
        ("R", "3. 质保期不少于3年。", "【条件三】质保期不得少于3年，按试用期间签订的保修单认定。"),
        ("R", "2. 交货期不超过45天。\n3. 质保期不少于3年。", "2. 交货期不超过45天；其中整机质保期不少于3年。"),
        ("R", "3. 质保期不少于3年。", "3. 质保期3年以上，灯管等易损件除外。"),
        ("R", "at least 3 years.", "at least 3 years, or we may terminate."),
    ],
)
def test_an_item_among_gates_keeps_its_limit(edit):
    assert edited(edit).outcome == "A -C"


def test_a_count_above_the_gates_found_stops_a_ruling():
    assert edited(("R", "## 二、", "五项有一项不符，即不予考虑。\n## 二、")).outcome == "defer -C"
    assert edited(("R", "## 二、", "四项有一项不符，即不予考虑。\n## 二、")).outcome == "A -C"


def test_the_years_that_a_sum_covers_are_no_limit_of_their_own():
    case = edited(("R", "The total price excluding VAT must", "Rent and servicing over five years must")).case
    assert [r.limits[0].quantity.unit for r in case.requirements if r.force == "gate" and r.limits] == [
        "GBP",
        "day",
        "year",
    ]
    assert sum(r.force == "gate" for r in case.requirements) == 4


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("更正公告", "|位置|原文|更正为|\n|-|-|-|\n|交货地点|东门库房|西门库房|"),
        ("Addendum 1", "Is the warranty on the old plant relevant? It is not.\nVans may park in the yard."),
    ],
)
def test_a_change_to_something_else_stops_nothing(name, text):
    assert edited((name, text)).outcome == "A -C"


@pytest.mark.parametrize(
    "edit",
    [
        ("R", "## 二、", "5. 依据保密协议，温度记录应保存在本地，不应上传。\n## 二、"),
        ("R", "## 二、", "5. 供应商须未发生过制冷剂泄漏事故，不论是否整改完毕。\n## 二、"),
        ("R", "## 2. Award", "1.5 For reasons of confidentiality, the loggers must work offline.\n## 2. Award"),
    ],
)
def test_a_demand_among_gates_is_one_whatever_its_reasons_and_remarks(edit):
    assert edited(edit).outcome == "defer -C"


@pytest.mark.parametrize(
    ("old", "new", "heading", "stated"),
    [
        ("含税总价不得超过60万元", "报价不得超出控制价", "## 一、", "本项目控制价为52万元，含运输保险，质保金另议。"),
        ("含税总价不得超过60万元", "报价不得高于预算", "## 一、", "本项目预算为52万元。"),
        ("exceed £60,000", "exceed the budget", "## 1.", "The budget is £52,000."),
    ],
)
def test_a_gate_that_points_at_the_cap_takes_its_sum(old, new, heading, stated):
    edits = [("R", old, new), ("R", heading, f"{stated}\n{heading}")]
    edits += [("R", " excluding VAT must", " must")] if "£" in old else []
    assert edited(*edits).outcome == "A -B -C"


@pytest.mark.parametrize(
    "text",
    [
        "Three years' warranty is no longer enough: we want 48 months.",
        "The warranty requirement of 3 years is withdrawn and 4 years applies.",
        "Please note that 45 days has become 35 days.",
        "We cannot wait longer than five weeks for the units.",
        "Funding has been cut by £12,000.",
        "All units must now also carry a CE mark.",
        "ISO 14001 is needed as well as ISO 9001.",
        "可用资金只有49万元。",
        "设备最迟五周内到场。",
        "除ISO 9001外，还要有ISO 14001证书。",
    ],
)
def test_a_tightening_in_unfamiliar_words_is_not_passed_over(text):
    assert edited(("更正公告" if "。" in text else "Addendum 1", text)).outcome.split()[0] in ("defer", "B")


@pytest.mark.parametrize(
    "sentence",
    [
        "A warranty shorter than 3 years rules a quotation out.",
        "A warranty shorter than 3 years sinks a quotation.",
        "The warranty should be at least 3 years.",
        "The warranty should be at least 3 years, and this is not negotiable.",
        "The warranty must be at least 3 years, ideally 5 years.",
        "质保期至少3年，最好5年。",
        "质保期短于3年的，另请高明。",
    ],
)
def test_no_wording_of_a_gate_lets_the_option_that_fails_it_win(sentence):
    old = "质保期不少于3年。" if "。" in sentence else "The warranty must be at least 3 years."
    assert edited(("R", old, sentence)).outcome in ("A -C", "defer", "defer -C")


@pytest.mark.parametrize(
    "sentence",
    [
        "The successful supplier shall give a warranty of at least 3 years.",
        "Our insurers insist on a warranty of three years.",
        "As in the 2023 policy, the warranty must be at least 3 years.",
        "成交供应商须提供不少于3年的质保。",
        "去年采购的设备只保2年，这次质保期要求3年以上。",
        "质保期不少于3年，期满退还质保金。",
    ],
)
def test_a_limit_outside_the_list_stops_the_option_that_breaks_it(sentence):
    is_chinese = "。" in sentence
    old = "3. 质保期不少于3年。" if is_chinese else "1.3 The warranty must be at least 3 years."
    heading = "## 三、其他事项" if is_chinese else "## 3. Other matters"
    assert edited(("R", f"{heading}\n{sentence}"), ("R", f"{old}\n", "")).outcome[0] != "C"
