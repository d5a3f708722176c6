"""A short list of conditions under any heading, the prose around it, and later changes to it."""

# ruff: noqa: E501

import pytest

from tests.case.rules.reviews import CHINESE, ENGLISH, edited, review

ZH = ["含税总价不得超过60万元", "交货期不超过45天", "质保期不少于3年", "具有ISO 9001认证证书"]
EN = [
    "The total price excluding VAT is no more than £60,000",
    "Delivery is within 45 days of the order",
    "The warranty is at least 3 years",
    "The supplier holds ISO 9001 certification",
]
LISTS = [
    "## 先过四道关\n第一关 {0}。\n第二关 {1}。\n第三关 {2}。\n第四关 {3}。",
    "## 我们看重的四件事\n其一，{0}。\n其二，{1}。\n其三，{2}。\n其四，{3}。\n有一件办不到就免谈。",
    "## 入场券\n（甲）{0}。\n（乙）{1}。\n（丙）{2}。\n（丁）{3}。",
    "## 起码要做到的\n——{0}；\n——{1}；\n——{2}；\n——{3}。",
    "## 第2节 要点\n带“▲”的不允许负偏离。\n▲A {0}。\n▲B {1}。\n▲C {2}。\n▲D {3}。",
    "## 贰 供货约定\n约定一：{0}。\n约定二：{1}。\n约定三：{2}。\n约定四：{3}。\n违反任何一条的报价作废。",
    "【硬性条件】{0}；{1}；{2}；{3}。",
    "【硬性条件】\n{0}。\n{1}。\n{2}。\n{3}。\n【其他】\n外壳颜色不限。",
    "## 说在前面\n我们只考虑这样的报价：{0}，{1}，{2}，并且{3}。",
    "## 二 筛选\n第3条 参加比价须同时符合四项：（一）{0}；（二）{1}；（三）{2}；（四）{3}。",
    "## 划线\n|线|内容|由谁核对|\n|-|-|-|\n|一|{0}|财务|\n|二|{1}|采购|\n|三|{2}|设备科|\n|四|{3}|采购|\n踩线的不再往下比。",
    "## 需求\n|事项|我方意见|性质|\n|-|-|-|\n|价格|{0}|不能让|\n|交期|{1}|不能让|\n|质保|{2}|不能让|\n|体系|{3}|不能让|\n|噪声|噪声不高于50分贝|可以谈|",
    "## 需求\n【必】{0}。\n【必】{1}。\n【必】{2}。\n【必】{3}。\n【宜】噪声不高于50分贝。",
    "## 需求\n一、{0}（硬性）。\n二、{1}（硬性）。\n三、{2}（硬性）。\n四、{3}（硬性）。\n五、噪声不高于50分贝（参考）。",
    "## 过关标准\nG1 {0}\nG2 {1}\nG3 {2}\nG4 {3}",
    "## 四个“必须”\n⑴{0}；\n⑵{1}；\n⑶{2}；\n⑷{3}。",
    "## 哪些报价会被拿掉\n做不到下面任何一点的，不进入比价。\n1、{0}\n2、{1}\n3、{2}\n4、{3}",
    "## 比价资格\n第1款 {0}。\n第2款 {1}。\n第3款 {2}。\n第4款 {3}。\n第5款 以上各款由采购部核对，核对结果须经两人签字。",
    "## 丙 合格线\n丙1 {0}。\n丙2 {1}。\n丙3 {2}。\n丙4 {3}。",
    "## 没有商量余地的事\n价格。{0}。\n交期。{1}。\n质保。{2}。\n体系。{3}。",
    "## 二 规定\n第一条 本规定由设备科解释。\n第二条 所购设备的{0}。\n第三条 所购设备的{1}。\n第四条 所购设备的{2}。\n第五条 所购设备的厂家{3}。\n第六条 资料存档。\n第七条 本规定即日生效。",
    "## 红线\n第1条 {0}。\n第2条 {1}。\n第3条 {2}。\n第4条 {3}。\n第5条 各项条件看盖章的报价函。",
    "## Four hurdles\nHurdle A. {0}.\nHurdle B. {1}.\nHurdle C. {2}.\nHurdle D. {3}.",
    "## Lines in the sand\nLine 1. {0}.\nLine 2. {1}.\nLine 3. {2}.\nLine 4. {3}.",
    "## Where we will not bend\nFirst, {0}.\nSecond, {1}.\nThird, {2}.\nFourth, {3}.",
    "## Getting through the door\nA quotation goes no further unless:\n(a) {0};\n(b) {1};\n(c) {2}; and\n(d) {3} (a booked audit does not count).",
    "## Part Three: the bar\nPrice. {0}.\nTiming. {1}.\nCover. {2}.\nQuality. {3}.\n## Part Four: later\nSpares are kept for at least ten years.",
    "## The sift\nWe look only at quotations of which four things are true. {0}. {1}. {2}. {3}.",
    "## Our terms\nWe have four conditions: {0}; {1}; {2}; and {3}.",
    "## First cut\n|Test|Pass line|Who checks|\n|-|-|-|\n|Price|{0}|Finance|\n|Speed|{1}|Estates|\n|Cover|{2}|Estates|\n|Quality|{3}|Finance|",
    "## What we need\n|Item|Detail|Status|\n|-|-|-|\n|Price|{0}|Firm|\n|Speed|{1}|Firm|\n|Cover|{2}|Firm|\n|Quality|{3}|Firm|\n|Noise|No more than 50 dB|Flexible|",
    "## What we need\nMUST: {0}.\nMUST: {1}.\nMUST: {2}.\nMUST: {3}.\nWISH: Noise is no more than 50 dB.",
    "## Tickets to play\nOne. {0}.\nTwo. {1}.\nThree. {2}.\nFour. {3}.\nMiss one and we stop reading.",
    "## Rules\nRule R1. {0}.\nRule R2. {1}.\nRule R3. {2}.\nRule R4. {3}.\n## Small orders\nA warranty of at least five months is enough.",
    "## Schedule B\nB.1 {0}.\nB.2 {1}.\nB.3 {2}.\nB.4 {3}.\n## Schedule C\nQuotations that fall short of Schedule B are put to one side.",
    "## Must-haves and nice-to-haves\nMust have:\n- {0}\n- {1}\n- {2}\n- {3}\nNice to have:\n- Noise of no more than 50 dB",
    "## Before we compare prices\ni. {0}.\nii. {1}.\niii. {2}.\niv. {3}.",
    "## 需求\n|级别|需求|\n|-|-|\n|P0|{0}|\n|P0|{1}|\n|P0|{2}|\n|P0|{3}|\n|P1|噪声不高于50分贝|\nP0为必须满足项，P1为加分项。",
    "## 技术要求\n1. {0}。\n2. {1}。\n3. {2}。\n4. {3}。\n5. 外壳为白色。\n除第5项外均为硬性要求。",
    "## Needs\n|Need|Essential|Desirable|\n|-|-|-|\n|{0}|X||\n|{1}|X||\n|{2}|X||\n|{3}|X||\n|A white casing||X|",
    "## Needs\n1. {0}.\n2. {1}.\n3. {2}.\n4. {3}.\n5. A white casing.\nItems 1 to 4 are pass or fail. Item 5 is scored.",
    "## Needs\nItems marked * are mandatory.\n- {0}*\n- {1}*\n- {2}*\n- {3}*\n- A white casing",
    "## Table stakes\n§1 {0}.\n§2 {1}.\n§3 {2}.\n§4 {3}.",
]


def with_list(layout):
    files, items, end = (ENGLISH, EN, "## 2.") if layout.replace("§", "").isascii() else (CHINESE, ZH, "## 二、")
    name, text = next(iter(files.items()))
    return review(files | {name: f"{text[: text.index('## ')]}{layout.format(*items)}\n{text[text.index(end) :]}"})


@pytest.mark.parametrize("layout", LISTS, ids=range(len(LISTS)))
def test_a_list_under_any_heading(layout):
    found = with_list(layout)
    gates = [r.name for r in found.case.requirements if r.force == "gate"]
    assert (found.outcome, len(gates)) == ("A -C", 4), gates
    assert not any(label in name for name in gates for label in ("第", "甲", "丙", "Hurdle", "Rule", "Line", "First"))


AROUND = [
    "## 三、其他\n评审小组须在收齐报价后3个工作日内完成比价，质保期以报价函为准。",
    "## 三、其他\n去年那批设备交货用了70天，质保期只有1年，这次不能再这样。",
    "## 三、其他\n交货期按日历天计算，不得以工作日折算。",
    "## 三、其他\n报价函没有写明质保期的，不能当作满足，须书面问清。",
    "## 三、其他\n任何人不得放宽质保期要求，也不得以降价换取豁免。",
    "## 三、合作以后\n质保期内接到报修须4小时内到场，每年巡检不少于2次。",
    "## 三、签约以后\n交货每晚一天扣500元，超过20天的我方可以退货。",
    "## 三、钱怎么付\n总价的30%在签约后10天内支付，质保期满1年后付清余款。",
    "## 三、小额采购\n总价5万元以下的零星采购由部门自行决定，质保期不少于1年即可。",
    "## 三、往后的打算\n我们的目标是两年内把故障停机压到每年10小时以下，明年的维修预算为12万元。",
    "## 三、资金\n整个冷库改造的预算为45万元以外另有土建经费，与本次比价无关。",
    "## 三、这一版改了什么\n上一版要求质保期不少于5年、交货期不超过20天，因无人报价而调整。",
    "## 3. Other matters\nThe panel must check each warranty against the maker's terms and must record its reasons.",
    "## 3. Other matters\nDelivery is counted in calendar days and must be stated as a single figure.",
    "## 3. Other matters\nA quotation that is silent on the warranty is neither passed nor failed; we must ask.",
    "## 3. Other matters\nNobody may waive the warranty condition, however low the price.",
    "## 3. Living with the supplier\nWarranty calls must be answered within 4 hours. A takeover brings the matter back to us.",
    "## 3. Once the order is placed\nDelivery dates must be confirmed at least 5 days ahead.",
    "## 3. Why now\nOur last supplier took more than 90 days over delivery and gave a warranty of under a year.",
    "## 3. What changed\nThe second issue asked for a warranty of at least 5 years and delivery within 20 days.",
    "## 3. Money\nA separate budget of £8,000 covers the electrical work, whoever wins.",
    "## 3. Looking ahead\nSuccess means repair costs of under £2,000 a year and delivery of spares within 2 days.",
]


@pytest.mark.parametrize("text", AROUND, ids=range(len(AROUND)))
def test_prose_around_the_list_sets_no_gate(text):
    found = edited(("R", text))
    assert (found.outcome, sum(r.force == "gate" for r in found.case.requirements)) == ("A -C", 4)


RELAXED = [
    "有供应商反映3年质保成本过高。经研究，第3条改为：质保期不少于2年。其余三条照旧。",
    "质保期一项现放宽到2年，原定的3年不再执行。价格上限和交货期不动。",
    "问：质保期能否缩短？答：可以，最低2年。\n问：可否分批交货？答：不可以。",
    "考虑到设备明年搬迁，质保期按不少于2年执行。有单位建议提高价格上限，未予采纳。",
    "原“质保期不少于3年”作废，以“质保期不少于2年”为准。",
    "|事项|原来|现在|\n|-|-|-|\n|质保期|不少于3年|不少于2年|\n|交货期|不超过45天|不变|",
    "质保期的下限从3年降为2年。递交地点改到二楼会议室。",
    "质保期改为两年即可，请各家据此报价。总价上限仍是60万元。",
    "Several of you found three years hard to price. We will now accept a warranty of 2 years or more. The other conditions stand as published.",
    "The minimum warranty comes down from three years to two. Nothing else changes.",
    'Condition 1.3 is replaced by the following: "The warranty must be at least 2 years." Conditions 1.1, 1.2 and 1.4 are as before.',
    "Can the warranty be shorter? Yes. The minimum is now 24 months.\nMay we have longer to deliver? No. The 45 days stand.",
    "Please read the warranty requirement as at least 2 years, not 3. The price limit has not moved.",
    "One firm asked us to raise the price limit. We have said no.\nWe have, however, cut the warranty we require to 2 years.",
    "|Item|Was|Now|\n|-|-|-|\n|Warranty|At least 3 years|At least 2 years|\n|Delivery|45 days|No change|",
    "Bulletin 1 dealt only with parking. This one changes the warranty, so please read it.\nBecause the rooms will move next year, 1.3 now asks for a warranty of at least 2 years. The delivery limit is untouched.",
]


@pytest.mark.parametrize("text", RELAXED, ids=range(len(RELAXED)))
def test_a_bulletin_relaxes_one_condition(text):
    title = "Addendum 2" if text.isascii() else "补充通知"
    assert edited((title, f"# {title}\n{text}")).outcome == "C"


LATE = "|Supplier|Received|\n|-|-|\n|Alder Cooling Ltd|18 June 2026|\n|Birch Chillers Ltd|{} June 2026|\n|Cedar Frost Ltd|{} June 2026|"


@pytest.mark.parametrize(
    ("edits", "expected"),
    [
        ([("Opening record", "# Quotation opening record\n" + LATE.format(12, 12))], "B -A -C"),
        ([("Opening record", "# Quotation opening record\n" + LATE.format(18, 19))], "defer -C"),
        ([("Reference log", "# Log of customer references\n" + LATE.format(12, 12))], "A -C"),
        (
            [("A", "含税总价", "日期：2026年6月17日\n含税总价"), ("补遗", "# 补遗\n报价截止时间顺延到6月18日16时。")],
            "A -C",
        ),
        (
            [("A", "含税总价", "日期：2026年6月19日\n含税总价"), ("补遗", "# 补遗\n报价截止时间顺延到6月18日16时。")],
            "defer -C",
        ),
        (
            [
                ("R", "报价截止时间为2026年6月15日。", "2026年6月1日发布，6月15日16时递交截止。"),
                ("A", "含税总价", "日期：2026年6月14日\n含税总价"),
            ],
            "A -C",
        ),
        ([("B", "We have read your bulletin 2.")], "defer"),
        ([("B", "We have read the request and all addenda, if any.")], "A -C"),
        ([("B", "As you told us, the minimum warranty is now 2 years.")], "defer"),
    ],
    ids=range(9),
)
def test_deadlines_and_changes_that_only_an_offer_mentions(edits, expected):
    assert edited(*edits).outcome == expected


REQUESTS = [
    ("有单位问质保期能否缩短到2年。答复：不缩短。", "A -C"),
    ("两家厂商建议把质保期降为2年，我方未予采纳。", "A -C"),
    ("问：质保期可否改为2年？\n答：不可以。", "A -C"),
    ("问：质保期可否改为2年？\n答：可以。", "defer"),
    ("有单位建议把质保期降为2年。此事还要再议。", "defer"),
    ("有单位建议缩短质保期，经研究，质保期改为不少于2年。", "C"),
    ("One firm wanted the warranty reduced to 2 years. We have said no.", "A -C"),
    ("Could the warranty be cut to 2 years?\nNo. It stays as published.", "A -C"),
    ("Could the warranty be cut to 2 years?\nYes.", "defer"),
    ("Two firms asked for the warranty to be reduced to 2 years. The board meets on Friday.", "defer"),
    ("Two firms asked for a shorter warranty, so the minimum is now 2 years.", "C"),
]


@pytest.mark.parametrize(("text", "expected"), REQUESTS, ids=range(len(REQUESTS)))
def test_a_request_is_no_change_until_it_is_granted(text, expected):
    title = "Addendum 2" if text.isascii() else "补充通知"
    assert edited((title, f"# {title}\n{text}")).outcome == expected


@pytest.mark.parametrize(
    "text",
    [
        "试运行时间由10天改为15天。",
        "有单位询问能否改用白色外壳。答复：可以，颜色不是否决项。",
        "A van may be left in the yard; permits are £6 a day.",
    ],
    ids=range(3),
)
def test_an_addendum_on_other_matters_stops_nothing(text):
    title = "Addendum 2" if text.isascii() or "£" in text else "补充通知"
    assert edited((title, f"# {title}\n{text}")).outcome == "A -C"


def test_a_lead_in_governs_only_its_own_section():
    rules = """# 冷库设备询价文件
## 一 条件
以下条件缺一不可：
a）交货期不超过45天；
b）质保期不少于3年。
## 二 评审办法
符合条件且含税总价最低者成交。
## 三 后续安排
验收后7天内完成培训。
"""
    result = review(CHINESE | {"询价文件": rules})
    assert (result.outcome, sum(each.force == "gate" for each in result.case.requirements)) == ("A -C", 2)


def gates_under(title, after=""):
    items = "\n".join(f"({mark}) {text}" for mark, text in zip("abcd", ZH, strict=True))
    text = f"采购部\n# {title}\n## 第一章 范围\n本文适用于全公司。\n## 第二章 硬性条件\n{items}\n{after}"
    return [each.name for each in review({"细则": text}).case.requirements if each.force == "gate"]


def test_rules_for_choosing_who_handles_payments_are_no_contract():
    assert len(gates_under("结算服务商遴选办法")) == 4
    assert gates_under("结算服务合同条款") == []


@pytest.mark.parametrize("sentence", ["各家均不合格的，评审会应退回申请。", "无一家符合的，采购部须重新询价。"])
def test_what_the_buyer_does_if_all_fail_is_no_gate(sentence):
    assert len(gates_under("设备选型办法", after=f"(e) {sentence}")) == 4


def test_a_letter_in_the_first_column_is_no_name():
    rows = "\n".join(f"|{mark}|{text}|采购|" for mark, text in zip("ABCD", ZH, strict=True))
    case = review({"选型办法": f"# 选型办法\n## 硬性条件\n|代号|内容|由谁核对|\n|-|-|-|\n{rows}"}).case
    assert [len(each.name) > 1 for each in case.requirements] == [True] * 4
