import pytest

from tests.case.rules.conditions import row, status
from tests.case.rules.reviews import review
from tests.case.rules.two_bids import table

_RULES = {
    "en": "# Selection rules\n## Mandatory requirements\n1. The annual cost must not exceed £60,000.\n2. {}\n"
    "## Award\nThe compliant product with the lowest annual cost is chosen.\n",
    "zh": "# 选型办法\n## 一、硬性要求\n1. 年费不得超过60万元。\n2. {}\n"
    "## 二、评审办法\n满足全部硬性要求且年费最低者入选。\n",
}


def by_column(asked, label, *answers):
    """How each of three products stands, where the buyer's record has one more column."""
    is_english = asked.isascii()
    names = ("Alder", "Birch", "Cedar") if is_english else ("安岭", "柏川", "苍松")
    costs = ("£40,000", "£45,000", "£50,000") if is_english else ("40万元", "45万元", "50万元")
    rows = map("|".join, zip(names, costs, answers, strict=True))
    head = f"Product|Annual cost|{label}" if is_english else f"产品|年费|{label}"
    title = "Trial record" if is_english else "试用记录"
    files = {"Rules": _RULES["en" if is_english else "zh"].format(asked), title: f"# {title}\n{table(head, *rows)}"}
    return _standing(review(files))


def by_phrase(asked, *said):
    bids = {
        f"Quotation {name}": f"# Quotation\nSupplier: {name} Ltd\nOur annual cost is £4{at},000.\n{text}\n"
        for at, (name, text) in enumerate(zip(("Alder", "Birch", "Cedar"), said, strict=True))
    }
    return _standing(review({"Rules": _RULES["en"].format(asked), **bids}))


def _standing(found):
    gates = {r.id for r in found.case.requirements if r.force == "gate" and not r.measure}
    signs = {"met": "+", "not_met": "-", "unknown": "?"}
    options = sorted(found.case.options, key=lambda option: found._letter(option.id))
    cells = found.evaluation.cells
    return "".join(signs[c.status] for o in options for c in cells if c.option == o.id and c.requirement in gates)


@pytest.mark.parametrize(
    ("asked", "label", "expected"),
    [
        ("Managers must be able to approve leave requests from a phone.", "Phone approval test", "++-"),
        ("The system must restore a deleted mailbox to its original folder structure.", "Mailbox restore", "++-"),
        ("Invoices must be matched to purchase orders before they are posted.", "Order matching", "++-"),
        ("The product must let a teacher export a class register as a spreadsheet.", "Register export?", "++-"),
        ("Drivers must be able to photograph a parcel at the door.", "Door photograph", "++-"),
        ("The product must lose no messages in the failover drill.", "Colour printing", "???"),
        ("The system must restore a deleted mailbox to its original folder structure.", "Calendar restore", "???"),
        ("Invoices must be matched automatically to purchase orders.", "Order matching", "???"),
        ("The product must import and export a class register.", "Register import", "??-"),
        ("The product must print labels from a phone.", "Needs a phone?", "???"),
        ("须支持按门店分别设置会员积分规则。", "门店积分用例", "++-"),
        ("产品必须能在不连接互联网的环境完成激活和更新。", "断网激活和更新", "++-"),
        ("审批人须能在手机上批量处理报销单据。", "手机批量处理", "++-"),
        ("须支持按门店分别设置会员积分规则。", "会员生日提醒", "???"),
    ],
)
def test_a_column_of_verdicts_stands_for_the_condition_that_it_names_in_short(asked, label, expected):
    answers = ("Pass", "Yes", "Fail") if asked.isascii() else ("通过", "成功", "未通过")
    assert by_column(asked, label, *answers) == expected


def test_a_count_answers_a_condition_that_allows_none():
    asked = "The product must lose no messages in the failover drill."
    assert by_column(asked, "Messages lost in failover drill", "0", "0", "12") == "++-"


def test_a_short_phrase_that_every_bidder_uses_is_the_trade_s_name_for_the_thing():
    asked = "Each locker must open to a resident by fob reader."
    usual = ("A fob reader is fitted to every locker.", "All come with a fob reader.", "We include a fob reader.")
    assert by_phrase(asked, *usual) == "+++"
    assert by_phrase(asked, "A fob reader is an optional extra.", *usual[1:])[0] == "?"
    assert by_phrase(asked, "A keypad is fitted to every locker.", *usual[1:])[0] == "?"


@pytest.mark.parametrize(
    ("asked", "said", "expected"),
    [
        ("Internal storage must be encrypted.", "The hard drive is encrypted as standard", "met"),
        ("Internal storage must be encrypted.", "Print jobs are encrypted as standard", "unknown"),
        (
            "The supplier must hold ISO 9001 certification.",
            "We have nine partners and hold ISO 9001 certification",
            "met",
        ),
        ("The supplier must hold ISO 9001 certification.", "Our next ISO 9001 audit is booked for May 2027", "unknown"),
        ("系统及全部业务数据须能部署在公司自有机房。", "可在客户机房私有化部署，实施需6周", "met"),
        ("系统及全部业务数据须能部署在公司自有机房。", "本地部署版已列入研发计划，预计明年发布", "not_met"),
        ("协议约定不得把数据转交任何第三方。", "我方只在境内处理数据，不得转交第三方", "met"),
        ("所用云平台须已通过等级保护第三级测评。", "等级保护测评：第三级，2026年3月通过", "met"),
        (
            "排污许可证在回标截止日仍处于有效期内。",
            table("证照|编号|起始日|截止日", "排污许可证|P-1|2023年5月2日|2026年5月1日"),
            "not_met",
        ),
        ("★滤芯更换须包含在总价内，不得另行收费。", table("项目|说明", "滤芯更换|不含，每次另收900元"), "unknown"),
        ("★滤芯更换须包含在总价内，不得另行收费。", "滤芯更换含在总价内", "met"),
    ],
)
def test_other_words(asked, said, expected):
    assert status(asked, said) == expected


_PERMITS = ("证照|起始日|到期日", "食品经营许可证|2021年5月2日|2026年5月1日", "绿色食品认证|2025年3月1日|2028年2月28日")
_AUTHORISED = "The dealer must have the manufacturer's service authorization in force on the closing date."


@pytest.mark.parametrize(
    ("asked", "said", "expected"),
    [
        ("食品经营许可证须在截止日处于有效期内。", table(*_PERMITS), "not_met"),
        ("数据及备份只能存放在中国境内。", "主库存放于上海。另有一份备份存放于首尔，不可关闭", "not_met"),
        ("数据及备份只能存放在中国境内。", "数据存放于上海，任何副本均不存放至境外", "met"),
        ("All data must be stored in the UK.", "Backups are stored in Pune and this cannot be changed", "not_met"),
        ("图纸不能放在公有云上，因此产品必须支持私有化部署。", "提供私有化部署版本", "met"),
        (
            _AUTHORISED,
            table("Topic|Answer", "Frostia service authorization|No. V-301, good through March 31, 2029"),
            "met",
        ),
        (_AUTHORISED, table("Topic|Answer", "Frostia service authorization|Expired March 31, 2026"), "not_met"),
        (_AUTHORISED, "We hold a service authorization from a distributor", "unknown"),
        ("须在近两年内未受到环保行政处罚。", table("事项|情况", "环保行政处罚|2026年1月8日被罚款3万元"), "not_met"),
        ("须在近两年内未受到环保行政处罚。", table("事项|情况", "环保行政处罚|2021年1月8日被罚款3万元"), "unknown"),
    ],
)
def test_what_stands_beside_an_answer(asked, said, expected):
    assert status(asked, said) == expected


_REPORT = "The supplier must hold a current SOC 2 Type II report."
_VISIT = "The contract must give us the right to audit the supplier on site."


@pytest.mark.parametrize(
    ("asked", "said", "expected"),
    [
        ("The machines must be new.", "All six machines are factory new", "met"),
        ("The machines must be new.", "We offer six refurbished machines", "unknown"),
        (_REPORT, table("Topic|Answer", "SOC 2|Type II, period ended March 2026"), "met"),
        (_REPORT, "Our first SOC 2 Type II audit begins in October", "unknown"),
        (_VISIT, "You may inspect our premises once a year", "met"),
        (_VISIT, "We do not permit customer audits of our premises", "not_met"),
        ("The supplier must not subcontract any part of the work.", "No subcontractor is used", "met"),
        ("Support must be available around the clock.", "Our help desk is open 24/7", "met"),
        ("Support must be available around the clock.", "Our help desk is open on weekdays", "unknown"),
        (
            "The product must support MFA for administrators.",
            table("Topic|Answer", "MFA for admins|Planned"),
            "not_met",
        ),
        ("数据须加密存储。", table("事项|答复", "存储加密|已启用"), "met"),
        ("数据须加密存储。", table("事项|答复", "存储加密|未启用"), "not_met"),
        ("近三年无重大安全事故。", table("事项|答复", "近三年安全事故|0起"), "met"),
    ],
)
def test_common_conditions_as_sellers_answer_them(asked, said, expected):
    assert status(asked, said) == expected


@pytest.mark.parametrize(
    ("asked", "said"),
    [
        ("The supplier must hold ISO 27001 certification.", "We host in ISO 27001 certified data centres"),
        ("须具有ISO 9001认证证书。", "代工厂具有ISO 9001认证证书"),
        ("The product must support single sign-on.", "Customers often ask about single sign-on"),
        ("All data must be stored in the UK.", "Data is stored in London. Our recovery site is in Frankfurt"),
        ("All data must be stored in the UK.", "Live data is held in London. Archives go to Tromso"),
        ("The supplier must not train its models on our data.", "We do not train on your data, other than in samples"),
        ("Vehicles must be fitted with tail lifts.", "Two of the five vehicles are fitted with tail lifts"),
        ("Vehicles must be fitted with tail lifts.", "Tail lifts can be fitted at £900 each"),
        ("系统须通过等级保护三级测评。", "已完成等级保护三级备案，测评安排在明年"),
        ("系统须通过等级保护三级测评。", table("事项|答复", "等级保护|三级定级备案，尚未测评")),
        ("系统须通过等级保护三级测评。", table("事项|答复", "等级保护测评|三级，不通过")),
    ],
)
def test_the_right_words_do_not_pass_where_the_rest_takes_them_back(asked, said):
    assert status(asked, said) in ("unknown", "not_met")


_QUALITY = "The supplier must hold ISO 9001 certification."
_AT_HOME = "All data must be stored in the UK."


@pytest.mark.parametrize(
    ("asked", "said"),
    [
        (_QUALITY, "Our ISO 9001 certificate has never been suspended or withdrawn"),
        (_QUALITY, "We expect to keep our ISO 9001 certification throughout the contract"),
        (_AT_HOME, "Data is stored in London. We closed our Frankfurt data centre in 2023"),
        (_AT_HOME, "Data is stored in London. Invoices are sent to you from our Dublin office"),
        ("The product must support single sign-on.", table("Topic|Answer", "Problems with single sign-on|None")),
        (
            "The firm must have had no enforcement notice.",
            table("Topic|Answer", "Enforcement notice check passed?|Yes"),
        ),
        ("数据须存放在中国境内。", "数据存放于杭州，禁止传输至境外"),
        ("数据须存放在中国境内。", "数据存放于杭州，采用美国厂商的存储设备"),
        ("须具有ISO 9001认证证书。", "ISO 9001认证证书有效，从未被暂停或撤销"),
        ("须具有ISO 9001认证证书。", table("事项|答复", "ISO 9001认证|有，无不符合项")),
        ("须支持私有化部署。", "私有化部署预计需要三周"),
        ("必须兼容LDAP接口。", table("问题|答复", "能直接连吗？|兼容LDAP接口，联调时没有改动任何配置")),
    ],
)
def test_words_that_only_sound_bad_rule_nobody_out(asked, said):
    assert status(asked, said) in ("met", "unknown")


@pytest.mark.parametrize(
    ("asked", "said", "expected"),
    [
        (
            "The kiosk must handle Czech, Greek and Urdu.",
            ("It covers Czech, Greek and Urdu.", "Urdu, Greek, Thai and Czech are included.", "Urdu is planned."),
            "++?",
        ),
        (
            "The agent must run on Solaris.",
            ("Builds are available for Windows and Solaris.", "It runs on Solaris.", "It runs on Windows only."),
            "++?",
        ),
        (
            "Each van must be fitted with a loading ramp.",
            ("Every van has a loading ramp.", "It has no loading ramp.", "It has no spare wheel."),
            "+-?",
        ),
        (
            "Scans must be encrypted with keys that we control.",
            (
                "Scans are encrypted with keys that you control.",
                "The customer controls the keys used to encrypt scans.",
                "Scans are encrypted with keys managed by us.",
            ),
            "++?",
        ),
        (
            "The software must run on the college's own servers.",
            ("It installs on your own servers.", "Nothing leaves the building.", "Files are uploaded to our cloud."),
            "++-",
        ),
        (
            "The software must run on the college's own servers.",
            ("It is on-premises. Logs can be sent to our cloud.", "We love the cloud.", "It is cloud only."),
            "+?-",
        ),
        (
            "Every courier must have passed a background check.",
            ("No courier starts until a background check is clear.", "We wear uniforms.", "We wear badges."),
            "???",
        ),
    ],
)
def test_answers_in_prose_are_read_side_by_side(asked, said, expected):
    assert by_phrase(asked, *said) == expected


_SITE = "The firm must hold ISO 22301 certification covering the storage site."
_SIGNED = "The firm must have a fire survey signed by a chartered engineer."


@pytest.mark.parametrize(
    ("asked", "said", "expected"),
    [
        (_SITE, row("ISO 22301", "All sites, valid to 3 May 2029"), "met"),
        (_SITE, row("ISO 22301", "All sites except Dunmore, valid to 3 May 2029"), "unknown"),
        (_SITE, "Tapes are kept at Dunmore." + row("ISO 22301 scope", "Dunmore depot", "ISO 22301|Yes"), "met"),
        (_SITE, "Tapes are kept at Ardley." + row("ISO 22301 scope", "Dunmore depot", "ISO 22301|Yes"), "unknown"),
        (_SIGNED, row("Fire survey signed", "Yes", "By a chartered engineer|Not stated"), "unknown"),
        ("依据保密规定，底片的识别须全部在馆内完成。", "底片上传至我司云平台识别", "not_met"),
        ("档案不得离开本馆内网。", "本地部署，档案数据不出馆", "met"),
        ("租库合同须写明我方有权随时盘库。", "甲方盘点应提前三日书面申请", "not_met"),
        ("The firm must return all tapes free of charge.", "We return all tapes at no charge", "met"),
        ("The firm must return all tapes free of charge.", "We return all tapes at £3 a tape", "unknown"),
    ],
)
def test_where_and_on_what_terms(asked, said, expected):
    assert status(asked, said) == expected


_PAPERS = (
    "Paper|From|To",
    "Haulier's licence|1 May 2024|30 April 2029",
    "RoadWise accreditation|1 May 2023|1 May 2026",
)
_OWN_USE = "The supplier must not use our data for its own purposes."


@pytest.mark.parametrize(
    ("asked", "said", "expected"),
    [
        ("The haulier shall have RoadWise accreditation in force on the closing date.", table(*_PAPERS), "not_met"),
        ("须持有特种设备生产许可证（锅炉安装）。", "特种设备生产许可证已于2026年3月31日到期", "not_met"),
        ("须持有道路运输经营许可证。", "食品经营许可证已于2026年3月31日到期", "unknown"),
        ("The doors must comply with EN 1634-1.", "The doors conform to BS EN 1634-1", "met"),
        ("The doors must comply with EN 1634-1.", "The doors conform to EN 1634-3", "unknown"),
        ("板材不低于E0级。", "柜体板材为ENF级", "met"),
        ("板材不低于E0级。", "板材为E1级", "not_met"),
        (_OWN_USE, "We shall use your data solely to provide the Services", "met"),
        (_OWN_USE, "The Supplier may use the data for its own marketing", "not_met"),
        ("须持有道路运输许可证，范围含大件运输。", "道路运输许可证范围：普通货运。大件运输正在申请", "unknown"),
    ],
)
def test_a_paper_a_class_or_a_use_that_is_nearly_the_one_asked_for(asked, said, expected):
    assert status(asked, said) == expected


def test_a_column_of_dates_answers_what_must_have_been_done_lately():
    asked = "The supplier must have tested its continuity plan within the past 12 months."
    assert by_column(asked, "Last continuity test", "14 March 2026", "2025-09-30", "3 May 2024") == "++-"
    assert by_column(asked, "Next continuity test", "14 March 2026", "2025-09-30", "3 May 2024") == "???"


def test_a_well_known_feature_is_the_point_of_a_long_demand():
    asked = "Surveyors must be able to log defects and meter readings offline."
    said = ("An offline mode is part of the app.", "Jobs are saved offline.", "Offline use needs the Pro tier.")
    assert by_phrase(asked, *said) == "++?"


def test_all_of_a_sample_is_a_yes():
    asked = "It must import DXF drawings."
    assert by_column(asked, "DXF drawings imported", "12 of 12", "12/12", "9 of 12") == "++?"


@pytest.mark.parametrize(
    ("said", "is_met"),
    [("2019年6月获工学硕士学位", True), ("曾任研究生课程助教", False)],
)
def test_a_degree_that_is_only_taught_is_not_held(said, is_met):
    assert (status("须具有硕士及以上学位。", said) == "met") is is_met


def test_a_no_may_be_what_is_wanted():
    asked = "必须支持只读存档，运维也无法清空。"
    assert by_column(asked, "运维尝试清空只读存档", "无法清空", "无法清空", "清空成功") == "++?"


@pytest.mark.parametrize(
    ("birch", "expected"),
    [("The Supplier shall not subcontract.", "?+"), ("Invoices are sent monthly.", "++")],
)
def test_a_form_s_word_is_not_enough_where_a_rival_s_contract_deals_with_the_matter(birch, expected):
    terms = {"Alder": "Other firms may be engaged at peak times.", "Birch": birch}
    files = {
        f"Final contract {name}": f"# Final contract terms\nSupplier: {name} Ltd\nOur annual cost is £40,000.\n{text}\n"
        for name, text in terms.items()
    }
    files["Rules"] = _RULES["en"].format("The contract must prohibit subcontracting.")
    files["Survey"] = "# Survey record" + table("Topic|Alder|Birch", "Will you subcontract?|No|No")
    assert _standing(review(files)) == expected
