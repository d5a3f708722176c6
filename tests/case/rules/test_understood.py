"""Wordings that the rules must understand: each edit leads to exactly this outcome."""

import pytest

from tests.case.rules.reviews import CHINESE, ENGLISH, edited, review

cases = pytest.mark.parametrize


@cases("files", [ENGLISH, CHINESE])
def test_the_cheapest_that_passes_wins_in_any_order(files):
    result = review(files)
    assert result.outcome == "A -C"
    assert review(dict(reversed(files.items()))).case == result.case


@cases(
    ("outcome", "edits"),
    [
        ("defer -C", [("A", "Warranty: 3 years.", "Our warranty is generous.")]),
        ("A -C", [("B", "Warranty: 48 months.", "Our warranty is generous.")]),
        ("reject -A -B -C", [("R", "at least 3 years", "at least 5 years")]),
        ("B -A -C", [("R", "at least 3 years", "more than 3 years")]),
        ("B -A -C", [("R", "不超过45天", "少于40天")]),
        ("A -C", [("R", "不超过45天", "在40天以内")]),
        ("B -A -C", [("R", "交货期不超过45天", "交货期超过35天的，报价无效")]),
        ("B -A -C", [("A", "Delivery: 40 days.", "Delivery: 7 weeks.")]),
        ("B -A -C", [("A", "质保期：3年。", "| 项目 | 响应 | 偏离 |\n|---|---|---|\n| 质保期 | 30个月 | 无偏离 |")]),
        ("A -C", [("A", "交货期：40天。", "交货期：40天，2小时内响应报修。")]),
    ],
)
def test_limits(outcome, edits):
    assert edited(*edits).outcome == outcome


@cases(
    "section",
    [
        "## 3. Site\nA unit that fails any of these will be rejected.\n- Noise no higher than 55 dB",
        "## 3. Site\n| Item | Limit | Priority |\n|---|---|---|\n| Noise | 55 dB or less | Mandatory |",
        "## 3. Site\n3.1 Noise up to 55 dB.\n3.2 Colour: white.\nClauses 1.1 and 3.1 are mandatory.",
        "## 3. Site\nWe will not buy a unit whose noise is above 55 dB.",
        "## 3. Our red lines\n- Quiet. The noise level has to be 55 dB or less.",
    ],
)
def test_ways_to_make_a_gate_in_english(section):
    assert edited(("R", section), ("A", "Noise: 58 dB."), ("B", "Noise: 50 dB.")).outcome == "B -A -C"


@cases(
    "section",
    [
        "## 三、参数\n★噪声不高于55分贝。",
        "## 三、参数\n带“▲”的为实质性条款。\n▲噪声不高于55分贝。",
        "## 三、现场\n下面两点，有一点做不到的，报价不予考虑：\n（一）噪声不高于55分贝；\n（二）质保期不少于1年。",
        "## 三、现场\n有下列情形之一的，不予批准：\n（一）噪声高于55分贝。",
        "## 三、现场\n设备须同时满足：噪声不高于55分贝；质保期不少于1年。",
        "## 三、现场\n下列第1至2项为否决项，其余为一般条款。\n1. 噪声55分贝以下。\n2. 质保期1年以上。\n3. 外壳为白色。",
    ],
)
def test_ways_to_make_a_gate_in_chinese(section):
    assert edited(("R", section), ("A", "噪声：58分贝。"), ("B", "噪声：50分贝。")).outcome == "B -A -C"


@cases(
    ("section", "offered"),
    [
        ("## 3. Desirable\nNoise no higher than 55 dB.", "Noise: 58 dB."),
        ("## 3. Site\nNoise should not exceed 55 dB.", "Noise: 58 dB."),
        ("## 三、参数\n噪声宜不高于55分贝。", "噪声：58分贝。"),
        ("## 三、参数\n★质保期不少于1年。\n噪声应不高于55分贝。", "噪声：58分贝。"),
    ],
)
def test_a_wish_rules_nobody_out(section, offered):
    assert edited(("R", section), ("A", offered)).outcome == "A -C"


@cases(
    ("outcome", "name", "text"),
    [
        ("B -A -C", "Addendum 1", "# Addendum 1\nIn clause 1.2, delivery is reduced from 45 days to 35 days."),
        ("B -A -C", "Addendum 1", '# Addendum 1\nIn clause 1.2, strike "45" and insert "35".'),
        ("C", "Addendum 1", "# Addendum 1\nClause 1.3 now reads:\nThe warranty must be at least 2 years."),
        ("C", "Addendum 1", "# Addendum 1\nRequirement 1.3 is deleted."),
        ("A -C", "Addendum 1", "# Addendum 1\nQ: Can the warranty be 2 years?\nA: No. It is unchanged."),
        ("A -C", "Addendum 1", "# Addendum 1\nThe site visit is moved to Tuesday."),
        ("B -A -C", "更正公告", "# 更正公告\n交货期由45天调整为35天，其他内容不变。"),
        ("B -A -C", "答疑", "# 答疑纪要\n问：交货期有变化吗？答：原“45天”改为“35天”。"),
        ("A -C", "答疑", "# 答疑纪要\n问：质保期能否放宽至2年？答：不予调整。"),
    ],
)
def test_addenda(outcome, name, text):
    assert edited((name, text)).outcome == outcome


@cases(
    ("outcome", "edits"),
    [
        ("B -C", [("A", "含税总价：500,000元。", "总价：500,000元（不含税）。\n增值税税率：13%。")]),
        ("defer -C", [("A", "含税总价：500,000元。", "总价：500,000元（不含税）。")]),
        ("A -C", [("B", "£53,000 excluding VAT", "£63,600 including VAT at 20%")]),
        ("B -C", [("R", "大小写不一致的，以大写为准。"), ("A", "500,000元", "伍拾伍万元整（500,000元）")]),
        ("defer -C", [("A", "500,000元", "伍拾伍万元整（500,000元）")]),
        ("A -C", [("A", "Optional: remote monitoring, £9,000.")]),
        ("A -C", [("A", "Installation is charged separately at £1,000.")]),
        ("A -C", [("A", "其中设备45万元，安装5万元。\n投标保证金1万元已缴纳。")]),
        ("A -C", [("A", "We carry public liability insurance of £5,000,000.\nPayment: £10,000 with the order.")]),
        ("B -C", [("R", "Exchange rate: EUR 1 = GBP 0.90."), ("A", "£50,000", "EUR 60,000")]),
    ],
)
def test_prices(outcome, edits):
    assert edited(*edits).outcome == outcome


@cases(
    ("outcome", "answer"),
    [
        ("B -A -C", "We do not hold ISO 9001 certification."),
        ("B -A -C", "We hold ISO 9001 certification, valid until 31 May 2026."),
        ("A -C", "We hold ISO 9001 certification, valid until 16 June 2026."),
        ("B -A -C", "We are working towards ISO 9001 certification."),
        ("defer -C", "We hold ISO 14001 certification."),
    ],
)
def test_a_certificate_must_be_held_on_the_deadline(outcome, answer):
    assert edited(("A", "We hold ISO 9001 certification.", answer)).outcome == outcome


MARKS = "# 评分表\n| 供应商 | 技术得分 |\n|---|---|\n| 安岭 | 60 |\n| 柏川 | {} |\n| 苍松 | 70 |"
COMPOSITE = "总分100分，其中价格30分，技术70分。价格得分=最低有效报价÷报价×30。总分最高者成交。"


@cases(("mark", "outcome"), [(61.6, "A -C"), (61.8, "B -C")])
def test_the_benchmark_is_the_lowest_compliant_price(mark, outcome):
    rule = ("R", "满足全部实质性要求且含税总价最低者成交。", COMPOSITE)
    assert edited(rule, ("评分表", MARKS.format(mark))).outcome == outcome


def test_a_gate_that_also_asks_for_a_letter_is_still_a_gate():
    assert edited(("R", "## 三、参数\n★故障时提供备用机组，并附承诺函。")).outcome == "defer -C"


def test_a_tie_is_broken_as_the_rules_say():
    level = ("B", "53万元", "50万元")
    assert edited(level).outcome == "defer -C"
    assert edited(level, ("R", "报价相同的，质保期长者成交。")).outcome == "B -C"


def test_a_test_result_outranks_a_bid_where_the_rules_ask_for_one():
    rule = ("R", "## 三、参数\n★实测噪声不高于55分贝。")
    table = ("检测记录", "# 检测记录\n| 项目 | 安岭 | 柏川 |\n|---|---|---|\n| 噪声（分贝） | 59 | 51 |")
    assert edited(rule, ("A", "噪声：52分贝。"), table).outcome == "B -A -C"


def test_a_row_with_its_name_left_blank_belongs_to_the_option_above():
    rows = "| 安岭 | 上午 | 50 |\n| | 下午 | 59 |\n| 柏川 | 上午 | 51 |"
    table = ("检测记录", f"# 检测记录\n| 供应商 | 时段 | 噪声（分贝） |\n|---|---|---|\n{rows}")
    assert edited(("R", "## 三、参数\n★噪声不高于55分贝。"), table).outcome == "defer -C"


@cases(("limit", "outcome"), [("-25℃", "A -C"), ("-35℃", "B -A -C")])
def test_temperatures_below_zero(limit, outcome):
    rule = ("R", f"## 三、参数\n★最低工作温度须达到{limit}或更低。")
    assert edited(rule, ("A", "工作温度-30℃至+45℃。"), ("B", "工作温度-40℃至+40℃。")).outcome == outcome


def test_several_offers_in_one_file():
    rules, *offers = CHINESE.items()
    bound = "".join(text.replace("# 报价函", f"# 报价函（{n}）") for n, (_, text) in zip("一二三", offers, strict=True))
    opened = "# 开标记录\n| 供应商 | 密封 |\n|---|---|\n| 安岭 | 完好 |\n| 柏川 | 完好 |\n| 苍松 | 完好 |"
    assert review(dict([rules, ("报价函汇编", bound), ("开标记录", opened)])).outcome == "A -C"


VACANCY = """# Job description: depot manager
Applications close on 1 June 2026.
## Essential
- At least 5 years as a depot manager.
## Selection
The post is offered to the candidate with the highest interview score.
"""


@cases(
    ("outcome", "career"),
    [
        ("A", "Depot Manager, Kite Freight, March 2020 to present."),
        ("B -A", "Depot Manager, Kite Freight, March 2023 to present.\nDriver, Kite Freight, 2010 to 2023."),
        ("B -A", "Depot Manager, Kite, March 2023 to present.\nDepot Manager, Wren, June 2023 to May 2026."),
        ("defer", "Depot Manager, Kite, March 2023 to present.\nFleet Manager, Wren, June 2015 to February 2023."),
        ("defer", "I joined Wren in 2012 and ran its yard.\nDepot Manager, Kite, March 2023 to present."),
    ],
)
def test_experience_is_summed_from_dates(outcome, career):
    files = {
        "Job description": VACANCY,
        "CV Alder": f"# Curriculum vitae\n## Experience\n{career}",
        "CV Birch": "# Curriculum vitae\n## Experience\nDepot Manager, Heron Parcels, May 2015 to present.",
        "Scores": "# Scores\n| Candidate | Interview score |\n|---|---|\n| Alder | 90 |\n| Birch | 80 |",
    }
    assert review(files).outcome == outcome


@cases(
    ("typed", "force", "limits"),
    [
        ("预算上限 100 万", "gate", [("<=", 1_000_000, "CNY")]),
        ("预算不超过50万美元", "gate", [("<=", 500_000, "USD")]),
        ("质保至少三年", "gate", [(">=", 3, "year")]),
        ("年内必须上线", "gate", [("<=", 20261231, "date")]),
        ("9月30日前上线", "gate", []),
        ("最好支持私有化部署", "preferred", []),
        ("Budget under £40k", "gate", [("<", 40_000, "GBP")]),
    ],
)
def test_typed_constraints(typed, force, limits):
    [found] = review({}, "自建还是外购？", [typed]).case.requirements
    assert (found.force, found.citations[0].quote) == (force, typed)
    assert [(each.comparator, each.quantity.value, each.quantity.unit) for each in found.limits] == limits


def test_a_typed_cap_applies_to_the_documents_prices():
    assert review(CHINESE, constraints=["预算上限 49 万"]).outcome == "reject -A -B -C"


@cases(
    ("topic", "names"),
    [
        ("数据库选 PostgreSQL 还是 MySQL？", ["PostgreSQL", "MySQL"]),
        ("Should we use Kafka or Pulsar?", ["Kafka", "Pulsar"]),
        ("是否自建机房？", ["自建机房"]),
        ("Which supplier is best?", []),
    ],
)
def test_options_named_by_the_question(topic, names):
    assert [option.name for option in review({}, topic).case.options] == names
