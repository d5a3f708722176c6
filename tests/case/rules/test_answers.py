"""A requirement, an answer that meets it and one that does not, across trades."""

import re

import pytest

from tests.case.rules.conditions import row, status
from tests.case.rules.reviews import edited


def outcomes(asked, good, bad):
    """With both of the cheaper valid bids meeting a further requirement, and with the cheapest missing it."""
    end, award, number = ("。", "## 二、评审", "5.") if re.search("[一-鿿]", asked) else (".", "## 2. Award", "1.5")
    rule = ("R", award, f"{number} {asked}{end}\n{award}")
    return [edited(rule, ("A", answer + end), ("B", good + end)).outcome for answer in (good, bad)]


@pytest.mark.parametrize(
    ("asked", "good", "bad"),
    [
        ("制冷量不低于120kW", "制冷量：135kW", "制冷量：110kW"),
        ("能效比（COP）不低于5.5", "COP：5.8", "COP：5.2"),
        ("接到报修后2小时内到达现场", "接报后1.5小时到场", "接报后4小时内到达现场"),
        ("近三年同类项目业绩不少于3个", "近三年完成同类项目5个", "近三年完成同类项目2个"),
        ("项目经理须持有一级建造师证书", "项目经理张伟，一级建造师", "项目经理张伟，二级建造师"),
        (
            "须具有建筑机电安装工程专业承包二级及以上资质",
            "具有建筑机电安装工程专业承包一级资质",
            "具有建筑机电安装工程专业承包三级资质",
        ),
        ("注册资本不低于500万元", "注册资本：800万元", "注册资本：300万元"),
        ("驻场保安不少于24人", "拟派保安26人", "拟派保安20人"),
        ("续航里程不低于400公里", "续航：420km", "续航：380km"),
        ("须支持国密算法", "支持国密SM2/SM4算法", "暂不支持国密算法"),
        ("数据须存储在中国境内", "数据存储于上海机房", "数据存储于新加坡机房"),
        ("系统可用性不低于99.9%", "承诺可用性99.95%", "承诺可用性99.5%"),
        ("P99延迟不超过50毫秒", "P99延迟：32ms", "P99延迟：0.08秒"),
        ("须通过等保三级测评", "已通过等保三级测评", "已通过等保二级测评"),
        ("须持有有效的食品经营许可证", "食品经营许可证有效期至2028年3月1日", "食品经营许可证有效期至2026年3月1日"),
        ("亮度不低于5000流明", "亮度5,500lm", "亮度4,500lm"),
        ("载重量不小于1.5吨", "额定载重1600kg", "额定载重1400kg"),
        ("公众责任险保额不低于1000万元", "已投保公众责任险，保额1200万元", "已投保公众责任险，保额800万元"),
        ("须于2026年8月20日前完成安装", "2026年8月15日完成安装", "2026年8月28日完成安装"),
        ("不得使用二手设备", "全部为全新设备，不使用二手设备", "部分使用二手设备"),
        ("须提供原厂授权书", "已附原厂授权书", "未取得原厂授权书"),
        ("日志保存不少于180天", "日志保存12个月", "日志保存90天"),
        ("处理能力不低于800测试/小时", "检测速度：1000测试/小时", "检测速度：600测试/小时"),
        ("光伏组件转换效率不低于21%", "组件效率21.5%", "组件效率20.4%"),
        ("资产负债率不高于70%", "资产负债率：65%", "资产负债率：74%"),
        ("座位数不少于45座", "座位数：49座", "座位数：39座"),
        ("Range must be at least 200 miles", "Range: 230 miles (WLTP)", "Range: 180 miles (WLTP)"),
        ("Payload of not less than 900 kg", "Payload: 1.1 tonnes", "Payload: 850 kg"),
        (
            "An engineer on site within 4 hours of a call",
            "We attend within 3 hours",
            "Our engineer attends within 8 hours",
        ),
        (
            "Employers' liability insurance of at least £10 million",
            "Employers' liability: £10m. Public liability: £2m",
            "Employers' liability: £5m. Public liability: £10m",
        ),
        (
            "Cyber Essentials Plus certification",
            "We hold Cyber Essentials Plus",
            "We hold Cyber Essentials, and will apply for Plus next year",
        ),
        ("A SOC 2 Type II report", "SOC 2 Type II report attached", "SOC 2 Type I report attached"),
        ("Data must be hosted in the UK", "Hosted in London", "Hosted in Frankfurt"),
        ("Uptime of 99.9% or better", "Availability SLA: 99.95%", "Availability SLA: 99.5%"),
        ("Single sign-on through SAML", "SAML single sign-on is supported", "SAML single sign-on is not supported"),
        (
            "At least three references for similar contracts",
            "We enclose four references for similar contracts",
            "We enclose two references for similar contracts",
        ),
        (
            "Annual turnover of at least £2 million",
            "Turnover last year was £3.4 million",
            "Turnover last year was £1.6 million",
        ),
        ("Works complete by 21 August 2026", "Completion: 14 August 2026", "Completion: 4 September 2026"),
        ("Gas Safe registration", "Gas Safe registered, no. 551234", "We are not Gas Safe registered"),
        (
            "Breach notification within 48 hours",
            "We notify breaches within 24 hours",
            "We notify breaches within 3 days",
        ),
        ("Recovery time objective of 4 hours or less", "RTO: 2 hours. RPO: 6 hours", "RTO: 6 hours. RPO: 1 hour"),
        ("Seats for at least 16 passengers", "Passenger seats: 17", "Passenger seats: 14"),
        ("噪声55分贝以下", "噪声：50dB(A)", "噪声：58dB(A)"),
        ("质保期内故障响应时间≤30分钟", "故障响应时间：15分钟", "故障响应时间：1小时"),
        ("CPU不低于8核，内存不低于16GB", "CPU 8核，内存32GB，硬盘512GB", "CPU 8核，内存8GB，硬盘512GB"),
        ("支持私有化部署", "支持私有化部署", "仅提供SaaS版本，私有化部署列入明年规划"),
        ("能效等级须为一级", "能效等级：一级", "能效等级：二级"),
        (
            "No subcontracting of night work",
            "We do not subcontract night work",
            "Night work will be subcontracted to Owl Ltd",
        ),
    ],
)
def test_both_answers_are_understood(asked, good, bad):
    assert outcomes(asked, good, bad) == ["A -C", "B -A -C"]


@pytest.mark.parametrize(
    ("asked", "good", "bad"),
    [
        ("在本市设有售后服务网点", "在本市设有售后服务网点", "本市暂无售后服务网点"),
        (
            "All staff must have enhanced DBS checks",
            "All our staff have enhanced DBS checks",
            "Our staff have basic DBS checks",
        ),
        ("Encryption at rest", "Data is encrypted at rest with AES-256", "Data is encrypted in transit"),
        (
            "24/7 telephone support",
            "Telephone support is available 24/7",
            "Telephone support is available 9 to 5 on weekdays",
        ),
        ("须同时支持MySQL和Oracle协议", "支持MySQL和Oracle协议", "支持MySQL协议"),
        ("须具有ISO 14001和ISO 45001认证", "已通过ISO 14001、ISO 45001认证", "已通过ISO 14001认证"),
        ("须具有医疗器械注册证及辐射安全许可证", "具有医疗器械注册证和辐射安全许可证", "具有医疗器械注册证"),
        ("支持本地私有化部署", "支持本地私有化部署", "支持公有云部署"),
        ("柜体须采用304不锈钢", "柜体采用304不锈钢", "柜体采用201不锈钢"),
        ("排放须达到国六标准", "排放标准：国六", "排放标准：国五"),
        ("电池须为磷酸铁锂电池", "采用磷酸铁锂电池", "采用三元锂电池"),
        ("近三年无重大安全事故", "近三年无重大安全事故", "2025年发生一起重大安全事故，已整改，无人员死亡"),
        (
            "Both ISO 14001 and ISO 45001 certification",
            "Certified to ISO 14001 and ISO 45001",
            "Certified to ISO 14001",
        ),
        ("Doors must be stainless steel", "The doors are stainless steel", "The doors are painted steel"),
        (
            "Engines must meet the Euro 6 emissions standard",
            "Engines meet the Euro 6 emissions standard",
            "Engines meet the Euro 5 emissions standard",
        ),
        (
            "A dedicated on-site supervisor on every night shift",
            "A dedicated on-site supervisor works every night shift",
            "A dedicated on-site supervisor works every day shift",
        ),
        (
            "Customer data must not be used to train models",
            "We never use customer data to train models",
            "Customer data is used to train models unless you do not agree",
        ),
        (
            "Backups must be encrypted and tested monthly",
            "Backups are encrypted and tested monthly",
            "Backups are encrypted and tested annually",
        ),
        (
            "Staff must be paid the real Living Wage",
            "All staff are paid the real Living Wage",
            "Staff are paid the National Living Wage",
        ),
        ("Must support SAML and SCIM", "SAML and SCIM are supported", "SAML is supported"),
    ],
)
def test_an_answer_that_only_sounds_alike_does_not_pass(asked, good, bad):
    met, missed = outcomes(asked, good, bad)
    assert met == "A -C" and missed in ("defer -C", "B -A -C")


@pytest.mark.parametrize(
    ("asked", "label", "shown", "unshown"),
    [
        (
            "The firm must hold ISO 50001 certification",
            "ISO 50001 certification",
            ["Copy enclosed", "EN-4410", "Current"],
            ["N/A", "—", "Not answered", "Under review", "Stage 2 passed, certificate awaited"],
        ),
        ("须具有排污许可证", "排污许可证", ["见附件", "已核验原件"], ["/", "未填", "中标后提供", "不详"]),
        ("The firm must have had no recall", "Recalls", ["None recorded"], ["Not disclosed", "No comment"]),
        ("It must support dark mode", "Dark mode", ["Yes, on all screens"], ["Yes (beta)", "Yes, £400 extra"]),
        ("Files must be hosted in the UK", "Hosting location", ["Leeds"], ["Usually Leeds"]),
    ],
)
def test_a_cell_under_the_right_label_must_still_say_yes(asked, label, shown, unshown):
    assert [answer for answer in shown + unshown if status(asked, row(label, answer)) == "met"] == shown


def test_a_paper_must_be_in_force_no_earlier_than_the_offer_that_cites_it():
    asked = "The firm must hold a tree surgery licence that is in force when we decide"
    assert status(asked, "Our tree surgery licence runs to 1 December 2026.\nSigned 4 March 2027") != "met"


_ENERGY = "The firm must hold ISO 50001 certification"


@pytest.mark.parametrize(
    ("asked", "said", "never"),
    [
        (_ENERGY, "We note the requirement for ISO 50001 certification", "met"),
        (_ENERGY, "ISO 50001 certification will be in place by the start date", "met"),
        ("须具有排污许可证", "排污许可证将在开工前办妥", "met"),
        ("Files must be stored in the UK", "Files are stored as UK law requires", "met"),
        ("Files must be stored in the UK", row("File location", "UK only; nothing in India"), "not_met"),
        (_ENERGY, row("ISO 50001 certification", "Valid to 2029; ISO 9001 pending"), "not_met"),
        (_ENERGY, row("ISO 50001 certification", "Issued in 2021; now suspended"), "met"),
        ("The firm must have had no recall", row("Recall", "Clear on 3 May 2026"), "not_met"),
    ],
)
def test_a_mention_is_no_yes_and_an_aside_no_no(asked, said, never):
    assert status(asked, said) != never


@pytest.mark.parametrize(
    ("asked", "said", "expected"),
    [
        (_ENERGY, "We hold ISO 9001, and ISO 50001 is our next goal", "unknown"),
        (_ENERGY, "Our second partner signs each report, and our ISO 50001 certificate runs to 2 May 2029", "met"),
        (
            _ENERGY,
            "We hold ISO 50001 certification.\n## Notes\nThe certifier suspended certificate E-4 in May",
            "unknown",
        ),
        ("须持有有效的排污许可证", "我司持有排污许可证。\n## 附件\n许可证（2021年3月1日核发，有效期五年）", "unknown"),
        ("Every fitter must have passed a safety course", "Nearly every fitter has passed a safety course", "unknown"),
        ("Member records must be stored in the UK", "Records are stored in Leeds, never in India", "met"),
    ],
)
def test_what_else_is_said_of_a_paper_or_a_place(asked, said, expected):
    assert status(asked, said) == expected


_SCANS = "Scans must be stored and viewed only in Canada"
_DEALER = "The firm must hold a class two scrap metal dealer licence"


@pytest.mark.parametrize(
    ("asked", "said", "expected"),
    [
        (_SCANS, "Exams are hosted in Toronto. Our readers in Peru will open each exam", "not_met"),
        (_SCANS, "Exams are hosted in Toronto. Our readers in Peru will open each newsletter", "unknown"),
        (_DEALER, "Our class two metal dealer licence runs until 2 May 2029", "met"),
        (_DEALER, "Our scrap metal dealer licence runs until 2 May 2029", "unknown"),
    ],
)
def test_a_thing_may_go_by_a_name_of_the_option_s_own(asked, said, expected):
    assert status(asked, said) == expected
