"""Ordinary papers: whose each is, and the everyday sentences in them that must raise no doubt."""

# ruff: noqa: E501

import pytest

from decision_arena.case.rules.papers.passages import places
from tests.case.rules.reviews import CHINESE, ENGLISH, document, edited, review

HEADS = [
    ("安岭制冷", "# 安岭制冷有限公司\n致：宏川食品股份有限公司"),
    ("供应商1", "# 报 价 单\n报价单位（盖章）：安岭制冷有限公司"),
    ("安岭回函", "# 关于冷库设备询价的回函\n宏川食品股份有限公司：\n安岭制冷（江南）有限公司现报价如下。"),
    ("安岭制冷供货方案", "# 冷库设备供货及服务方案\n安岭制冷有限公司 2026年6月10日"),
    ("A公司", "# 安岭制冷集团有限公司 回标函"),
    ("安岭_商务标", "# 商务标\n|项目|内容|\n|-|-|\n|单位名称|安岭制冷有限公司|"),
    ("安岭制冷比价", "安岭制冷有限公司\n# 比价回函"),
    ("安岭制冷服务中心报价", "# 安岭制冷服务中心\n# 报价书"),
    ("安岭", "# 安岭制冷设备厂\n# 冷库设备价格及技术说明"),
    ("Alder", "# Alder Cooling\nDear Ms Reid,\nThank you for your enquiry."),
    ("Alder_return", "# Alder Cooling: priced return"),
    ("Alder_Cooling", "# Alder Cooling Ltd\nTo: Harbour Foods Ltd"),
    ("Supplier 1", "# Form of quotation\n|Item|Response|\n|-|-|\n|Company name|Alder Cooling Ltd|"),
    ("Alder_RFQ_response", "# Response to RFQ 27: cold rooms\nPrepared for Harbour Foods Ltd by Alder Cooling Ltd"),
    ("Alder_estimate", "# Alder & Sons\n# Estimate 4471"),
    ("Alder_email", "From: Sam Reed, Alder Cooling\nTo: Purchasing\nSubject: Cold rooms"),
    ("Alder_pricing", "# Alder Cooling\n# Pricing and compliance summary"),
]


@pytest.mark.parametrize(("name", "head"), HEADS, ids=range(len(HEADS)))
def test_an_offer_under_any_heading(name, head):
    files = dict(ENGLISH if name.isascii() else CHINESE)
    body = files.pop(list(files)[1]).split("\n", 2)[2]
    assert review(files | {name: f"{head}\n{body}"}).outcome == "A -C"


@pytest.mark.parametrize(
    ("said", "name"),
    [
        ("我单位{}已看过现场。", "安岭制冷有限公司"),
        ("本单位（{}）愿意供货。", "安岭制冷有限公司"),
        ("经研究我公司{}决定参加。", "安岭制冷有限公司"),
        ("本人谨代表{}报价。", "安岭制冷有限公司"),
        ("本报价由{}提交。", "安岭制冷有限公司"),
        ("投标人{}承诺如下。", "安岭制冷有限公司"),
        ("{}承诺如下。", "本溪安岭制冷有限公司"),
        ("From {}, 3 June 2026", "Alder Cooling Ltd"),
        ("At {} we build cold rooms.", "Alder Cooling Ltd"),
        ("{} builds cold rooms.", "Atlas Alder Ltd"),
    ],
)
def test_the_words_before_a_firms_name_are_no_part_of_it(said, name):
    old = "Supplier: Alder Cooling Ltd" if name.isascii() else "供应商：安岭制冷有限公司"
    assert name in [option.name for option in edited(("A", old, said.format(name))).case.options]


@pytest.mark.parametrize(
    ("file", "head", "name"),
    [
        ("安岭材料", "安岭制冷致宏川食品", "安岭制冷"),
        ("安岭制冷", "安岭制冷竞标材料", "安岭制冷"),
        ("安岭答复", "冷库事宜", "安岭"),
    ],
)
def test_what_a_paper_calls_itself_is_no_part_of_the_name(file, head, name):
    files = dict(CHINESE)
    body = files.pop("报价函_安岭").split("\n", 2)[2]
    assert name in [option.name for option in review(files | {file: f"# {head}\n我方报价：{body}"}).case.options]


def test_a_bid_filed_like_the_others():
    files = {f"{name[10:]} reply" if name.startswith("Quotation") else name: text for name, text in ENGLISH.items()}
    files["Alder reply"] = "It comes to £50,000 all in.\nDelivery: 40 days.\nWarranty: 3 years.\nISO 9001 is held."
    found = review(files | {"Finance reply": "We can find £55,000."})
    assert (found.outcome, len(found.case.options)) == ("A -C", 3)


@pytest.mark.parametrize(
    "edit",
    [
        ("A", "Delivery: 40 days.", "|Delivery (days)|Carrier|\n|-|-|\n|40|Own vans|"),
        ("A", "Delivery: 40 days.\nWarranty: 3 years.", "|Delivery (days)|Warranty (years)|\n|-|-|\n|40|3|"),
        ("A", "Delivery: 40 days.", "|Rooms (m2)|Item|Offer|\n|-|-|-|\n|20|Delivery|40 days|"),
        ("A", "交货期：40天。", "|序号|交货期（天）|说明|\n|-|-|-|\n|1|40|自有车辆|"),
    ],
)
def test_a_row_that_opens_with_a_figure(edit):
    assert edited(edit).outcome == "A -C"


def test_a_figure_for_all_three():
    gate = ("R", "3. 质保期", "3. 噪声不超过60分贝。\n5. 质保期")
    assert edited(gate, ("试用记录", "# 试用记录\n三家噪声均为70分贝。")).outcome == "reject -A -B -C"


HARMLESS = [
    (
        "Cover email",
        "From: Sam Reed, Alder Cooling\nPlease find our quotation attached. Do call if anything is unclear.",
    ),
    ("Alder note", "# Alder Cooling Ltd\nOur contact is now Pat Lee. Nothing else changes."),
    ("安岭补充说明", "# 安岭制冷有限公司\n联系人改为王敏，其余不变。"),
    ("去年合同", "# 冷库采购合同\n乙方：榆林冷机有限公司\n合同总价41万元。"),
    ("Log", "# Receipt log\n|Supplier|Received|\n|-|-|\n|Alder|12 June 2026|\n|Birch|13 June 2026|\n|Damson|No reply|"),
    ("Minutes", "# Minutes\nTrustees accept that vans make a longer run workable."),
    ("洽谈记录", "# 洽谈记录\n安岭表示报价不再改动。\n柏川、苍松没有补充。"),
    (
        "Note from Stores",
        "# Note\nMy team would prefer Alder. Its doors could save £9,000 of stock now lost.",
    ),
    ("仓储部便条", "# 便条\n我们更倾向安岭。用它每年可增加收入9万元，盘点缩短2天。"),
    ("费用对比", "# 费用对比\n安岭、柏川都来看过现场。\n租用外库约需40万元，已不考虑。"),
    ("Damson Bank", "# Damson Bank Ltd\nWe will lend £60,000 over five years."),
    ("A", "产品出厂前逐台检验，不合格品不予出厂。"),
    ("A", "如到货与合同不符，我方无条件退换。"),
    ("A", "我方承诺在投标有效期内不撤回报价。"),
    ("A", "如故障4小时内无法修复，我方提供备用机。"),
    ("A", "我方以保证质量为前提，合理安排工期。"),
    ("A", "如我方不能满足合同要求，愿承担违约责任。"),
    ("A", "设备停产后十年内保证备件供应。"),
    ("A", "质保期满后，维修只收材料费，不再收取人工费。"),
    ("A", "逾期交货的，每延误一天按合同价的千分之一支付违约金。"),
    ("A", "结算价格以合同为准。"),
    ("A", "本项目不分包、不转包，不以联合体形式参加。"),
    ("A", "本报价自递交之日起有效，2026年9月30日前不作调整。"),
    ("A", "We confirm that we have not been debarred or suspended."),
    ("A", "If we cannot meet a call-out, we credit the monthly charge."),
    ("A", "Controller errors are logged and sent to you under the warranty."),
    ("A", "We cannot accept responsibility for goods left in the old cold rooms."),
    ("A", "This quotation is subject to our standard terms."),
    ("A", "Our last audit report was received on 3 July 2025 with no findings."),
    (
        "开标记录",
        "# 开标记录\n|供应商|报价（元）|密封情况|备注|\n|-|-|-|-|\n|安岭制冷|500,000|完好|无|\n|柏川冷链|530,000|完好|无|\n|苍松机电|470,000|完好|无|\n三家均按时递交，无撤回、无无效报价。\n记录人：王敏",
    ),
    (
        "开标记录",
        "# 开标记录\n|供应商|报价（元）|\n|-|-|\n|安岭制冷|500,000|\n|柏川冷链|530,000|\n|苍松机电|470,000|\n|报价均值|500,000|\n|唱标人|李强|",
    ),
    ("考察记录", "# 考察记录\n安岭的车间管理规范，去年产品不合格率为0.2%。\n柏川的交付记录良好。\n苍松规模较小。"),
    ("试用记录", "# 试用记录\n安岭：温度与设定值不一致时自动报警，退出除霜模式后恢复较快。\n柏川：运行平稳。"),
    ("请示", "# 关于冷库采购的请示\n去年冷库维修及货损共支出42万元。\n隔壁园区同类项目花费48万元。\n妥否，请批示。"),
    (
        "Opening record",
        "# Opening record\n|Supplier|Price|Received|\n|-|-|-|\n|Alder|£50,000|14 June 2026|\n|Birch|£53,000|15 June 2026|\n|Cedar|£47,000|12 June 2026|\nNo late or unsigned quotations. Opened by R. Shah.",
    ),
    (
        "Site visit notes",
        "# Site visit notes\nAlder showed how suspended ceilings are fixed, and how cancelled alarms are logged.\nBirch sent two engineers.",
    ),
    (
        "Approval memo",
        "# Approval memo\nSpoiled stock cost us £41,000 last year.\nThe old rooms cost £38,000 to install in 2009.",
    ),
]


@pytest.mark.parametrize("edit", HARMLESS, ids=range(len(HARMLESS)))
def test_everyday_words_raise_no_doubt(edit):
    found = edited(edit)
    assert (found.outcome, found.case.doubts) == ("A -C", [])


OFFERED = {
    "安岭": ("50万元", "40天", "3年", "有"),
    "柏川": ("53万元", "30天", "4年", "有"),
    "苍松": ("47万元", "35天", "2年", "有"),
    "Alder": ("£50,000", "40 days", "3 years", "Yes"),
    "Birch": ("£53,000", "30 days", "4 years", "Yes"),
    "Cedar": ("£47,000", "35 days", "2 years", "Yes"),
}
ASKED = {
    "zh": ("含税总价", "交货期", "质保期", "ISO 9001认证"),
    "en": ("Total price", "Delivery", "Warranty", "ISO 9001"),
}
PROSE = {
    "zh": "含税总价{}，交货期{}，质保{}，已通过ISO 9001认证。",
    "en": "Total price {} excluding VAT. Delivery in {}. Warranty of {}. Holds ISO 9001 certification.",
}


def digest(lang, layout, form):
    offered = {name: own for name, own in OFFERED.items() if name.isascii() == (lang == "en")}
    if layout == "prose":
        return "\n".join(form.format(name) + PROSE[lang].format(*own) for name, own in offered.items())
    rows = [(form, *ASKED[lang]), *((name, *own) for name, own in offered.items())]
    head, *rest = list(zip(*rows, strict=True)) if layout == "columns" else rows
    return "\n".join(f"|{'|'.join(row)}|" for row in (head, "-" * len(head), *rest))


@pytest.mark.parametrize(
    ("lang", "layout", "form", "said"),
    [
        ("zh", "prose", "## {}冷库\n", ""),
        ("zh", "prose", "{}：", ""),
        ("zh", "prose", "{}的", "本次邀请安岭、柏川和苍松三家报价。"),
        ("zh", "prose", "{}", "经初筛，安岭、柏川、苍松三家进入评审。"),
        ("zh", "rows", "品牌", ""),
        ("zh", "columns", "类别", ""),
        ("en", "prose", "## {}\n", ""),
        ("en", "prose", "- {}: ", ""),
        ("en", "prose", "{}. ", "Three products were trialled: Alder, Birch and Cedar."),
        ("en", "rows", "Make", ""),
        ("en", "columns", " ", ""),
    ],
)
def test_options_that_nothing_calls_options(lang, layout, form, said):
    name, rules = next(iter((ENGLISH if lang == "en" else CHINESE).items()))
    files = {name: rules.replace("\n", f"\n{said}\n", 1), "Summary": f"# Summary\n{digest(lang, layout, form)}"}
    assert review(files).outcome == "A -C"


def test_a_table_of_sites_names_no_option():
    name, rules = next(iter(ENGLISH.items()))
    sites = "# Survey notes\n|Site|Area|Repairs|\n|-|-|-|\n|Northgate|40 m2|£70,000|\n|Quayside|55 m2|£65,000|"
    assert review({name: rules, "Survey notes": sites}).case.options == []


@pytest.mark.parametrize(
    ("said", "addendum"),
    [
        ("我方已收到更正公告，报价已按调整后的要求编制。", ("更正公告", "# 更正公告\n交货期由45天调整为42天。")),
        (
            "We acknowledge Addendum 1 and have priced the amended delivery period.",
            ("Addendum 1", "# Addendum 1\nThe delivery period is changed from 45 days to 42 days."),
        ),
    ],
)
def test_an_acknowledged_addendum_must_be_in_the_file(said, addendum):
    assert edited(("A", said), addendum).outcome == "A -C"
    assert edited(("A", said)).outcome == "defer"


@pytest.mark.parametrize(
    "paper",
    [
        ("File note", "Alder has asked us to take its name off the list. Birch and Cedar confirmed their offers."),
        ("Phone note", "Alder rang to say that they wish to stand down."),
        ("Phone note", "Alder remains under investigation."),
        ("File note", "Alder has gone into liquidation. Birch is trading well."),
        ("Reference", "# Reference from Northgate Foods\nAlder lost its ISO 9001 in April."),
        ("Minutes", "# Minutes\nAlder had left out the second room, which adds £9,000. Birch priced both."),
        ("Minutes", "# Minutes\nThe board agreed to go by the longest warranty this time."),
        ("Letter to all", "Dear all,\nWe will choose on speed of delivery, not on price."),
        ("Alder note", "# Alder Cooling Ltd\nOur quotation stands, but the factory shuts for the summer."),
        ("核实记录", "# 核实记录\n安岭已注销。\n柏川、苍松经营正常。"),
    ],
)
def test_later_news_stops_a_ruling(paper):
    assert edited(paper).outcome.startswith("defer")


@pytest.mark.parametrize(("answer", "outcome"), [("是", "A -C"), ("否", "B -A -C")])
def test_an_answer_that_is_a_word_of_its_question(answer, outcome):
    row = f"|项目|答复|\n|-|-|\n|是否具有ISO 9001认证证书|{answer}|"
    assert edited(("A", "我公司具有ISO 9001认证证书。", row)).outcome == outcome


def test_a_section_stands_under_a_short_numbered_heading():
    text = "# 选型说明\n## 2 约束\n### 2.1 费用\n年费不超过5万元。\n## 3 评分\n略。"
    headings = [place.headings[1:] for place in places(document("说明", text)) if not place.is_heading]
    assert headings == [("2 约束", "2.1 费用"), ("3 评分",)]
