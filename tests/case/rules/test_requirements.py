"""Ordinary ways of setting out the rules, each of which must give the verdict that a clerk would."""

# ruff: noqa: E501

import pytest

from tests.case.rules.reviews import CHINESE, ENGLISH, edited, review

ZH_GATES = "## 一、实质性要求\n1. 含税总价不得超过60万元。\n2. 交货期不超过45天。\n3. 质保期不少于3年。\n4. 供应商须具有ISO 9001认证证书。\n"
EN_GATES = ENGLISH["Request for quotation"].split("2026.\n")[1].split("## 2.")[0]
ZH_LAYOUTS = [
    "## 一、要求\n以下四条缺一不可：含税总价不超过60万元；交货期不超过45天；质保期不少于3年；具有ISO 9001认证证书。",
    "## 一、要求\n供应商须过四道门槛：其一，含税总价不高于60万元；其二，交货期45天以内；其三，质保3年以上；其四，通过ISO 9001认证。",
    "## 一、要求\n有四点不能让步：一是含税总价不超过60万元，二是45天内交货，三是质保期至少3年，四是具有ISO 9001认证。",
    "## 一、采购需求\n带※号的为否决项。\n|类别|条号|要求|\n|-|-|-|\n|商务|※1.1|含税总价不超过60万元|\n|商务|※1.2|交货期不超过45天|\n|商务|※1.3|质保期不少于3年|\n|资格|※1.4|具有ISO 9001认证证书|\n|技术|1.5|噪声不高于50分贝|",
    "## 一、采购需求\n|序号|项目|要求|是否实质性要求|\n|-|-|-|-|\n|1|含税总价|≤60万元|是|\n|2|交货期|≤45天|是|\n|3|质保期|≥3年|是|\n|4|认证|ISO 9001|是|\n|5|噪声|≤50分贝|否|",
    "## 一、采购需求\n|序号|项目|要求|类别|\n|-|-|-|-|\n|1|含税总价|60万元以内|否决项|\n|2|交货期|45天以内|否决项|\n|3|质保期|3年及以上|否决项|\n|4|认证|ISO 9001|否决项|\n|5|噪声|50分贝以下|评分项|",
    "## 一、无效报价\n有下列情形之一的，报价无效：\n（一）含税总价超过60万元的；\n（二）交货期超过45天的；\n（三）质保期少于3年的；\n（四）未取得ISO 9001认证证书的。",
    "## 一、商务要求\n1. 最高限价：人民币陆拾万元整（含税）。\n2. 交货期：合同签订后45天内（实质性要求）。\n3. 质保期：不少于3年（实质性要求）。\n4. 付款：验收后30日内付清。\n## 资格要求\n供应商须具有ISO 9001认证证书。",
    "## 一、商务要求\n1.1 本项目最高限价60万元（含税）。\n1.2 交货期不超过45天。\n1.3 质保期不少于3年。\n1.4 具有ISO 9001认证证书。\n1.5 提供操作培训。\n第1.2、1.3、1.4条为实质性要求，不满足的报价无效。",
    "## 一、商务要求\n1. 本项目最高限价60万元（含税）。\n2. 交货期不超过45天。\n3. 质保期不少于3年。\n4. 具有ISO 9001认证证书。\n以上各项均为实质性要求，任何一项不满足即为无效报价。",
    "## 一、供应商须知前附表\n|条款|内容|规定|\n|-|-|-|\n|1|最高限价|60万元（含税）|\n|2|★交货期|45天内|\n|3|★质保期|3年|\n|4|★资质|ISO 9001认证|\n|5|付款方式|验收后付清|",
    "## 一、采购需求\n标注“▲”的条款必须满足。\n▲1. 含税总价不得超过60万元。\n▲2. 交货期：45日历天内。\n▲3. 质保期：三年及以上。\n▲4. 具有ISO 9001认证证书。\n5. 库门应向外开启。",
    "## 一、不可偏离条款\n1. 含税总价不超过60万元。\n2. 交货期不超过45天。\n3. 质保期不少于3年。\n4. 具有ISO 9001认证证书。\n## 可偏离条款\n1. 噪声不高于50分贝。",
    "## 一、符合性审查\n|审查项|合格标准|\n|-|-|\n|报价|含税总价不超过60万元|\n|交货期|不超过45天|\n|质保期|不少于3年|\n|认证|具有ISO 9001认证证书|\n任何一项不合格的，不进入价格比较。",
    "## 一、初步评审\n供应商应当满足下列全部要求，否则不进入价格比较：\n1. 含税总价不超过60万元；\n2. 交货期不超过45天；\n3. 质保期不少于3年；\n4. 具有ISO 9001认证证书。",
    "## 一、采购要求\n【必须】含税总价不超过60万元。\n【必须】交货期不超过45天。\n【必须】质保期不少于3年。\n【必须】具有ISO 9001认证证书。\n【建议】噪声不高于50分贝。",
    "## 一、采购要求\n含税总价控制在60万元以内。合同签订后45天内交货，质保期不少于3年，供应商应通过ISO 9001认证。不满足上述要求的报价无效。",
    "## 一、关键要求\n1. 含税总价不超过60万元。\n2. 交货期不超过45天。\n3. 质保期不少于3年。\n4. 具有ISO 9001认证证书。\n## 其他要求\n供应商须自行负责现场安全。\n供应商不得将项目转包。",
    "## 一、技术与商务约束\n1. 含税总价不超过60万元。\n2. 45天内交货。\n3. 整机质保3年以上。\n4. 通过ISO 9001认证。",
    "## 一、评审标准\n1. 含税总价不超过60万元。\n2. 45天内交货。\n3. 整机质保3年以上。\n4. 通过ISO 9001认证。",
    "## 一、不能商量的事\n1. 含税总价不超过60万元。\n2. 45天内交货。\n3. 整机质保3年以上。\n4. 通过ISO 9001认证。",
    "## 一、评审程序\n第一步，符合性检查。不满足下列任一项的，报价无效：\n1. 含税总价不超过60万元。\n2. 45天内交货。\n3. 整机质保3年以上。\n4. 通过ISO 9001认证。",
    "## 一、说明\n**必须满足：**\n1. 含税总价不超过60万元。\n2. 45天内交货。\n3. 整机质保3年以上。\n4. 通过ISO 9001认证。\n**最好满足：**\n1. 噪声不高于50分贝。",
    "## 一、要求\n|项目|要求|不满足时|\n|-|-|-|\n|含税总价|不超过60万元|否决|\n|交货期|45天内|否决|\n|质保期|3年以上|否决|\n|认证|ISO 9001|否决|\n|噪声|不高于50分贝|扣2分|",
    "## 一、要求\n|项目|要求|标记|\n|-|-|-|\n|含税总价|不超过60万元|★|\n|交货期|45天内|★|\n|质保期|3年以上|★|\n|认证|ISO 9001|★|\n|噪声|不高于50分贝||",
    "## 一、要求\n加注“*”的为关键条款，偏离将导致报价被否决。\n*1.1 含税总价不超过60万元。\n*1.2 45天内交货。\n*1.3 质保3年以上。\n*1.4 通过ISO 9001认证。\n1.5 噪声不高于50分贝。",
    "## 一、要求\n1. 含税总价不超过60万元。（★）\n2. 45天内交货。（★）\n3. 质保3年以上。（★）\n4. 通过ISO 9001认证。（★）\n5. 噪声不高于50分贝。",
    "## 一、要求\n1. 含税总价不超过60万元。\n2. 45天内交货。\n3. 整机质保3年以上。\n4. 通过ISO 9001认证。\n5. 噪声不高于50分贝。\n前四项为否决项，第5项供参考。",
    "## 一、要求\n1. 含税总价不超过60万元。\n2. 45天内交货。\n3. 整机质保3年以上。\n4. 通过ISO 9001认证。\n5. 噪声不高于50分贝。\n其中第1至4项不得偏离。",
    "## 一、要求\n预算60万元（含税），超过预算的报价无效。交货不得迟于合同签订后45天。质保期以3年为最低要求。未通过ISO 9001认证的供应商不得参加。",
    "## 一、要求\n含税总价最高60万元，交货期最长45天，质保期最短3年，须有ISO 9001认证，四项均为否决项。",
]
EN_LAYOUTS = [
    "## 1. Conditions\nFour things must be true: the total price excluding VAT is no more than £60,000; delivery is within 45 days; the warranty is at least 3 years; the supplier holds ISO 9001 certification.",
    "## 1. Specification\nB.1 The total price excluding VAT shall not exceed £60,000.\nB.2 Delivery shall be within 45 days.\nB.3 The warranty shall be at least 3 years.\nB.4 The supplier shall hold ISO 9001 certification.\nB.5 Doors should open outwards.",
    "## 1. Requirements\n|ID|Requirement|Priority|\n|-|-|-|\n|R1|Total price excluding VAT no more than £60,000|Must|\n|R2|Delivery within 45 days|Must|\n|R3|Warranty of 3 years or more|Must|\n|R4|ISO 9001 certification|Must|\n|R5|Noise below 50 dB|Should|",
    "## 1. Requirements\nItems marked (M) are mandatory; items marked (D) are desirable.\n1. Total price excluding VAT no more than £60,000 (M)\n2. Delivery within 45 days (M)\n3. Warranty of at least 3 years (M)\n4. ISO 9001 certification (M)\n5. Noise below 50 dB (D)",
    "## 1. Requirements\nM1 The total price excluding VAT is no more than £60,000.\nM2 Delivery within 45 days.\nM3 Warranty of at least 3 years.\nM4 ISO 9001 certification.\nD1 Noise below 50 dB.\nRequirements M1 to M4 are mandatory. D1 is desirable.",
    "## 1. Rejection\nA quotation will be rejected if:\n(a) its total price excluding VAT exceeds £60,000;\n(b) delivery takes more than 45 days;\n(c) the warranty is less than 3 years; or\n(d) the supplier does not hold ISO 9001 certification.",
    "## 1. Compliance\nTo be considered, a quotation must offer:\n- a total price of no more than £60,000 excluding VAT;\n- delivery within 45 days;\n- a warranty of at least 3 years; and\n- ISO 9001 certification.",
    "## 1. Our needs\n1. Total price excluding VAT of up to £60,000.\n2. Delivery within 45 days.\n3. A warranty of at least 3 years.\n4. ISO 9001 certification.\nA quotation that does not meet all of the above will be rejected.",
    "## 1. Stage 1: compliance\n|Item|Minimum|\n|-|-|\n|Warranty|3 years|\n|Certification|ISO 9001|\n\n|Item|Maximum|\n|-|-|\n|Total price excluding VAT|£60,000|\n|Delivery|45 days|\nQuotations failing stage 1 are not evaluated further.",
    "## 1. Requirements\nRequirements marked * are mandatory.\n1.1* Total price excluding VAT not above £60,000.\n1.2* Delivery within 45 days.\n1.3* Warranty of at least 3 years.\n1.4* ISO 9001 certification.\n1.5 Noise below 50 dB.",
    "## 1. Responsiveness\nThe budget is £75,000, but offers above £60,000 excluding VAT will not be considered.\nThe supplier shall deliver within 45 days and shall warrant the equipment for at least 3 years. Suppliers must be certified to ISO 9001.",
    "## 1. Screening criteria\n- Price: £60,000 or less, excluding VAT\n- Delivery: 45 days or less\n- Warranty: 3 years or more\n- Quality: ISO 9001 certified\nOptions that fail screening are dropped.",
    "## 1. What we need\n1. Total price of no more than £60,000 excluding VAT.\n2. Delivery within 45 days.\n3. A warranty of 3 years or more.\n4. ISO 9001 certification.",
    "## 1. Decision criteria\n1. Total price of no more than £60,000 excluding VAT.\n2. Delivery within 45 days.\n3. A warranty of 3 years or more.\n4. ISO 9001 certification.",
    "## 1. Evaluation stage one\n1. Total price of no more than £60,000 excluding VAT.\n2. Delivery within 45 days.\n3. A warranty of 3 years or more.\n4. ISO 9001 certification.",
    "## 1. General requirements\n1. Total price of no more than £60,000 excluding VAT.\n2. Delivery within 45 days.\n3. A warranty of 3 years or more.\n4. ISO 9001 certification.",
    "## 1. Requirements\n|Area|Essential|Desirable|\n|-|-|-|\n|Price|No more than £60,000 excluding VAT||\n|Delivery|Within 45 days|Within 30 days|\n|Warranty|At least 3 years|5 years|\n|Quality|ISO 9001 certification|ISO 14001|",
    "## 1. Requirements\n|Ref|Requirement|If not met|\n|-|-|-|\n|1|Total price no more than £60,000 excluding VAT|Rejected|\n|2|Delivery within 45 days|Rejected|\n|3|Warranty of at least 3 years|Rejected|\n|4|ISO 9001 certification|Rejected|\n|5|Noise below 50 dB|Noted|",
    "## 1. Requirements\n1. Total price of no more than £60,000 excluding VAT.\n2. Delivery within 45 days.\n3. A warranty of 3 years or more.\n4. ISO 9001 certification.\n5. Noise below 50 dB.\nItems 1 to 4 are conditions of award. Item 5 is a preference.",
    "## 1. Requirements\n1. Total price of no more than £60,000 excluding VAT.\n2. Delivery within 45 days.\n3. A warranty of 3 years or more.\n4. ISO 9001 certification.\n5. Noise below 50 dB.\nThe first four are mandatory.",
    "## 1. Requirements\nThe total price excluding VAT is not to exceed £60,000. Delivery is required within 45 days. A minimum 3-year warranty is required. Suppliers without ISO 9001 certification are not eligible.",
    "## 1. Evaluation\nStage 1 is pass/fail. Each quotation is checked for:\n1. Total price of no more than £60,000 excluding VAT.\n2. Delivery within 45 days.\n3. A warranty of 3 years or more.\n4. ISO 9001 certification.",
]


def outcome(files, old, new):
    name = next(iter(files))
    assert old in files[name]
    return review(files | {name: files[name].replace(old, f"{new}\n")})


@pytest.mark.parametrize("layout", [*ZH_LAYOUTS, *EN_LAYOUTS], ids=range(len(ZH_LAYOUTS + EN_LAYOUTS)))
def test_the_same_four_gates_in_any_layout(layout):
    found = outcome(*((CHINESE, ZH_GATES) if layout in ZH_LAYOUTS else (ENGLISH, EN_GATES)), layout)
    gates = [r.name for r in found.case.requirements if r.force == "gate"]
    assert (found.outcome, len(gates)) == ("A -C", 4), gates


NO_GATES = [
    "王理事提出质保期须不少于5年，该提议未获通过。",
    "李委员建议交货期不得超过20天。会议未予采纳。",
    "符合以上条件的供应商中，须选择含税总价最低者。",
    "各项指标一律以实测为准，宣传材料不作依据。",
    "质保期内开机率低于95%的，按停机天数顺延质保期。",
    "材料未载明的，应书面核实，不得直接认定为不满足。",
    "供应商须对所提供材料的真实性负责。",
    "供应商须在报价函中逐条响应，不得照抄本文件。",
    "证书须提供复印件，原件备查。",
    "不满足的，不得以降价、赠送等方式弥补。",
    "交货期自合同签订之日起算，节假日不得扣除。",
    "评审人员与供应商有利害关系的，必须回避。",
    "成交后须在5个工作日内签订合同。",
    "逾期交货超过10天的，采购人有权解除合同。",
    "Mr Patel proposed that the warranty must be at least 5 years. The motion was defeated.",
    "The order must go to the lowest priced quotation that meets them.",
    "If uptime falls below 95%, the warranty is extended by a month.",
    "Ideally the units will hold at least 20 pallets and have an energy certificate.",
    "Evidence must be supplied with the quotation.",
    "A promise to obtain certification later is not enough.",
    "Where evidence is missing, the buyer must ask for it before deciding.",
    "Suppliers must not contact the panel during the evaluation.",
    "Prices must be quoted in pounds sterling.",
    "Copies of certificates must be attached.",
    "The Finance Director must approve any order above £25,000.",
    "Questions must reach us at least 5 days before the deadline.",
    "The site is open from 8 am, and vans must park at the rear.",
]


@pytest.mark.parametrize("remark", NO_GATES, ids=range(len(NO_GATES)))
@pytest.mark.parametrize("place", ["after the list", "in a section of its own"])
def test_a_remark_is_no_gate(remark, place):
    files, gates, other = (
        (ENGLISH, EN_GATES, "## Notes\n") if remark.replace("£", "").isascii() else (CHINESE, ZH_GATES, "## 附则\n")
    )
    found = outcome(files, gates, gates + other * (place != "after the list") + remark)
    gates = [r.name for r in found.case.requirements if r.force == "gate"]
    assert (found.outcome, len(gates)) == ("A -C", 4), gates


@pytest.mark.parametrize(
    ("rule", "expected"),
    [
        ("有效报价不足三家的，本次询价终止。", "defer -C"),
        ("通过符合性审查的供应商少于3家时，应重新采购。", "defer -C"),
        ("递交报价的供应商不足四家的，不得评审。", "defer -C"),
        ("递交报价的供应商不足三家的，不得评审。", "A -C"),
        ("有效报价不少于两家即可评审。", "A -C"),
        ("有效报价不足三家的，仍可继续评审。", "A -C"),
        ("If fewer than three compliant quotations are received, the request will be reissued.", "defer -C"),
        ("At least three valid quotations are required before an order is placed.", "defer -C"),
        ("We must obtain at least three quotations.", "A -C"),
    ],
)
def test_the_least_number_of_bids(rule, expected):
    assert edited(("R", rule)).outcome == expected


@pytest.mark.parametrize(
    ("edit", "expected"),
    [
        (("A", "日期：2026年6月18日"), "defer -C"),
        (("A", "安岭制冷有限公司（盖章） 2026年6月16日"), "defer -C"),
        (("A", "日期：2026年6月15日"), "A -C"),
        (("B", "日期：2026年6月18日"), "A -C"),
        (("A", "证书有效期至：2027年6月18日"), "A -C"),
        (("A", "Date: 17 June 2026"), "defer -C"),
        (("A", "17 June 2026"), "defer -C"),
        (("A", "Dated 12 June 2026"), "A -C"),
        (("A", "Certificate expiry date: 17 June 2027"), "A -C"),
    ],
)
def test_an_offer_dated_after_the_deadline(edit, expected):
    assert edited(edit).outcome == expected


CHANGES = [
    ("更正公告", "原询价文件第一条第3项“质保期不少于3年”更正为“质保期不少于4年”，其他内容不变。", "B -A -C"),
    ("更正公告", "|条款|原内容|更正后内容|\n|-|-|-|\n|交货期|不超过45天|不超过35天|", "B -A -C"),
    (
        "补遗书",
        "一、交货期由45天缩短为35天。\n二、递交截止时间顺延至2026年6月18日。\n三、其余内容不变，本补遗书与询价文件不一致的，以本补遗书为准。",
        "B -A -C",
    ),
    (
        "答疑纪要",
        "问一：质保期能否放宽？\n答：同意。质保期改为“不少于2年”，仍为实质性要求。\n问二：现场能否停车？\n答：可以，车辆须从东门进入。",
        "C",
    ),
    ("澄清通知", "问：限价是否含税？\n答：含税。\n问：交货期从何时起算？\n答：自合同签订之日起算。", "A -C"),
    ("变更通知", "因库房提前投用，现将交货期调整为合同签订后35天内，请各供应商按此响应。", "B -A -C"),
    ("变更通知", "因预算调减，最高限价由60万元调整为48万元。特此通知。", "reject -A -B -C"),
    ("补充通知", "现场踏勘时间改为6月10日上午9时。联系人变更为王工。", "A -C"),
    (
        "Addendum 1",
        'Clause 1.3 is amended to read: "The warranty must be at least 4 years." All other terms are unchanged.',
        "B -A -C",
    ),
    (
        "Addendum 1",
        "The delivery period in 1.2 is reduced from 45 days to 35 days.\nThe closing date is extended to 18 June 2026.",
        "B -A -C",
    ),
    ("Addendum 1", "|Clause|Was|Now|\n|-|-|-|\n|1.3|3 years|2 years|", "C"),
    (
        "Addendum 1",
        "Q1. Would a 2-year warranty be accepted?\nA1. No. Clause 1.3 stands.\nQ2. Is there parking?\nA2. Yes, but vans must use the rear gate.",
        "A -C",
    ),
    (
        "Addendum 1",
        "Please disregard the delivery period in the request. Delivery must now be within 35 days.",
        "B -A -C",
    ),
    ("Addendum 1", "Delete clause 1.2 and substitute:\n1.2 Delivery must be within 35 days of the order.", "B -A -C"),
    ("Addendum 1", "In clause 1.1, for £60,000 read £48,000.", "reject -A -B -C"),
    (
        "Clarification",
        "Does the price limit include VAT? No, it excludes VAT.\nDoes the warranty start on delivery? Yes.",
        "A -C",
    ),
    (
        "更正公告",
        "更正事项：采购文件\n更正前：质保期不少于3年。\n更正后：质保期不少于4年。\n更正日期：2026年6月8日",
        "B -A -C",
    ),
    (
        "答疑",
        "|序号|问题|答复|\n|-|-|-|\n|1|交货期能否延长至60天？|不能，按询价文件执行。|\n|2|预付款比例是多少？|30%。|\n|3|质保期内是否须免费上门？|是。|",
        "A -C",
    ),
    ("变更公告", "取消“质保期不少于3年”的要求。", "C"),
    ("变更公告", "质保期要求降为2年。本公告为询价文件的组成部分，供应商须在报价函中确认。", "C"),
    ("修改书", "|条款|修改前|修改后|\n|-|-|-|\n|一.2|45天|35天|", "B -A -C"),
    (
        "Notice to bidders",
        "The store will open early. We therefore need delivery within 35 days, not 45. This replaces clause 1.2.",
        "B -A -C",
    ),
    (
        "Addendum 1",
        "|No.|Question|Answer|\n|-|-|-|\n|1|Can delivery be extended to 60 days?|No.|\n|2|Must the warranty cover labour?|Yes.|",
        "A -C",
    ),
    ("Addendum 1", "The maximum price is now £52,000, down from £60,000.", "A -B -C"),
]


@pytest.mark.parametrize(("title", "text", "expected"), CHANGES, ids=range(len(CHANGES)))
def test_an_addendum(title, text, expected):
    assert edited((title, f"# {title}\n{text}")).outcome == expected


@pytest.mark.parametrize(
    "minute",
    ["It was resolved that the limit be raised to £65,000.", "会议决定，预算上限提高到65万元。"],
)
def test_nobody_is_ruled_out_on_a_cap_that_a_meeting_raised(minute):
    dearer = ("B", "£53,000", "£62,000 ") if minute.startswith("It") else ("B", "53万元", "62万元")
    assert "-B" not in edited(dearer, ("Minutes", f"# Minutes\n{minute}")).outcome


WISHES = [
    "## 三、一般技术参数\n1. 噪声不高于50分贝。",
    "## 三、其他要求\n1. 噪声不高于50分贝。\n以上为一般要求，不满足不影响报价有效性。",
    "## 三、其他要求\n下列各项不作为否决项：\n1. 噪声不高于50分贝。",
    "## 三、其他要求\n噪声不高于50分贝，本条允许偏离。",
    "## 三、其他\n噪声原则上不高于50分贝。",
    "## 三、其他要求\n噪声不高于50分贝。本节仅供了解，不影响评审结果。",
    "## 三、其他要求\n|项目|要求|性质|\n|-|-|-|\n|噪声|不高于50分贝|不作否决|",
    "## 三、其他要求\n1. 噪声不高于50分贝。\n除第一条所列外，其余要求均可偏离。",
    "## 三、其他要求\n1. 噪声不高于50分贝。\n本节有偏离的，在技术分中酌情扣分。",
    "## 3. Other features\n1. Noise of no more than 50 dB.\nThese are not pass/fail.",
    "## 3. Other features\nOur target for noise is 50 dB or less.",
    "## 3. Good to have\n- Noise of no more than 50 dB.",
    "## 3. Additional features\nThe following will not affect the award:\n- Noise of no more than 50 dB.",
    "## 3. Other features\n|Item|Detail|Status|\n|-|-|-|\n|Noise|No more than 50 dB|Not mandatory|",
    "## 3. Other features\nNoise of no more than 50 dB. This is for information and plays no part in the award.",
]


@pytest.mark.parametrize("wish", WISHES, ids=range(len(WISHES)))
def test_the_winner_may_miss_what_the_rules_call_harmless(wish):
    noise = "Noise: {} dB." if wish.isascii() else "噪声：{}分贝。"
    assert edited(("R", wish), ("A", noise.format(56)), ("B", noise.format(48))).outcome == "A -C"


@pytest.mark.parametrize(
    "rule",
    [
        "噪声超过50分贝的，视为未实质性响应。",
        "噪声高于50分贝的，不列入比较范围。",
        "If noise exceeds 50 dB, the quotation fails.",
        "Units louder than 50 dB are unacceptable.",
        "Noise must not exceed 50 dB. The colour is up to you. This is for information.",
    ],
)
def test_an_option_that_trips_a_condition_is_not_adopted(rule):
    noise = "Noise: {} dB." if rule.isascii() else "噪声：{}分贝。"
    assert edited(("R", f"## 3.\n{rule}"), ("A", noise.format(56)), ("B", noise.format(48))).outcome[0] != "A"


def test_names_are_short_labels():
    names = [[r.name for r in review(files).case.requirements] for files in (CHINESE, ENGLISH)]
    assert names == [
        ["递交截止时间", "最高限价", "交货期", "质保期", "ISO 9001认证证书"],
        ["Submission deadline", "Price cap", "Delivery", "Warranty", "ISO 9001 certification"],
    ]


@pytest.mark.parametrize("padding", range(14, 24))
def test_a_long_name_is_not_cut_inside_a_figure(padding):
    name = (
        review({}, constraints=["冷" * padding + "达1,250,000次以上且全程可追溯并留存影像备查"])
        .case.requirements[0]
        .name
    )
    assert "1,250,000" in name or "1" not in name


@pytest.mark.parametrize(
    ("topic", "names"),
    [("选用云杉、白桦或安岭？", ["云杉", "白桦", "安岭"]), ("Should we use Zephyr or Alder?", ["Zephyr", "Alder"])],
)
def test_with_no_documents_options_keep_the_order_of_the_question(topic, names):
    assert [option.name for option in review({}, topic).case.options] == names


@pytest.mark.parametrize(
    ("topic", "heading"),
    [("是否批准安岭、柏川或苍松承运冷链？", "对象"), ("应选哪家冷库运营方？", "运营方"), ("选谁？", "承运商")],
)
def test_options_in_the_rows_of_a_shared_table(topic, heading):
    rows = "|安岭|50万元|40天|3年|有|\n|柏川|53万元|30天|4年|有|\n|苍松|47万元|35天|2年|有|"
    table = f"# 核查记录\n|{heading}|含税总价|交货期|质保期|ISO 9001认证|\n|-|-|-|-|-|\n{rows}"
    assert review({"询价文件": CHINESE["询价文件"], "核查记录": table}, topic).outcome == "A -C"


def test_the_background_opens_with_this_purchase():
    history = "## 历史采购参考\n2021年一期原料仓曾采购冷库设备4套，合同总价312,000元，2025年维修支出76,000元。"
    need = "我公司二期仓库将于2027年2月投用，库容9,600个托位。经批准，现就两套冷库设备进行询价。\n## 一、"
    points = [point.text for point in edited(("R", "## 一、", need), ("R", history)).case.background]
    assert points == ["经批准，现就两套冷库设备进行询价。", "我公司二期仓库将于2027年2月投用，库容9,600个托位。"]
