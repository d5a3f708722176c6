"""Conditions with no figure, answered in other words than they were asked in."""

import pytest

from tests.case.rules.conditions import status
from tests.case.rules.two_bids import table

TAIL_LIFT = "Each lorry must come with a folding tail lift, as our shops have no loading dock"
EXPORT = "系统须支持导出Excel报表，以便财务对账"
OWN_ROOM = "系统必须能部署在医院自有机房，患者数据不出院"
SITE = "The supplier must hold ISO 22301 certification covering the site where our orders are packed"
CHILLED = "供应商须持有道路运输经营许可证，经营范围须包含冷藏运输"
SIGN_ON = "The system must support single sign-on"
CLEAN = "The supplier must have had no data breaches in the past two years"
AUDITED = "The depot must have passed an unannounced hygiene audit"
TESTED = "The supplier's platform must have been penetration tested by an independent firm within the past 12 months"
MODELS = "The supplier must be prohibited from training models on our recordings"


@pytest.mark.parametrize(
    ("asked", "good", "bad"),
    [
        (TAIL_LIFT, "A folding tail lift is fitted to every lorry", "A folding tail lift is not available"),
        (
            TAIL_LIFT,
            table("Item|Answer", "Folding tail lift|Yes, 750 kg"),
            table("Item|Answer", "Folding tail lift|No"),
        ),
        (EXPORT, "可一键导出Excel报表，另带图表模板", "暂不支持导出Excel报表"),
        (OWN_ROOM, "整套软件安装在客户机房", "我们只提供公有云版本"),
        ("须同时支持微信和支付宝两种方式", "微信、支付宝都支持", "不支持微信和支付宝"),
        (AUDITED, "We passed an unannounced hygiene audit in March", table("Item|Answer", "Hygiene audit|Announced")),
        (
            TESTED,
            table("Item|Answer", "Penetration test|2 March 2026", "Who did it?|Owl Security, who are independent"),
            table("Item|Answer", "Penetration test|2 March 2026", "Who did it?|Our own team"),
        ),
        (
            "The system must support SAML and SCIM",
            table("Item|Answer", "SAML|Yes", "SCIM|Yes, no limit"),
            table("Item|Answer", "SAML|Yes", "SCIM|No"),
        ),
        (
            "The system must integrate with our Xero payroll",
            "It has a Xero payroll connector",
            "There is no Xero integration",
        ),
        ("能效等级须为1级或2级", "能效2级", "能效3级"),
        ("主讲人普通话须达到二级甲等及以上", "主讲人普通话一级乙等", "主讲人普通话二级乙等"),
        (MODELS, "We never train models on your recordings", "We may use recordings to train our models"),
        (
            "Inspectors must be able to record defects offline",
            "Defects are logged with no signal",
            "We cannot record defects offline",
        ),
        (
            "The kitchen must have automatic gas shut-off, by solenoid or slam valve",
            table("Item|Answer", "Gas shut-off|Automatic, on every line"),
            table("Item|Answer", "Gas shut-off|Hand lever; solenoid planned for 2028"),
        ),
        (
            SITE,
            table(
                "Item|Answer",
                "Site where orders are packed|Derby",
                "ISO 22301 certificate covers|Derby and Hull depots",
            ),
            table("Item|Answer", "Site where orders are packed|Derby", "ISO 22301 scope|Hull depot only"),
        ),
        (
            CHILLED,
            "持有道路运输经营许可证，经营范围为普通货运、冷藏运输",
            "持有道路运输经营许可证，经营范围为普通货运，不含冷藏运输",
        ),
        (
            "The supplier must hold ISO 13485 certification covering sterile packaging",
            "We hold ISO 13485 certification. Its scope is moulding and sterile packaging",
            "We hold ISO 13485 certification. Its scope is moulding only",
        ),
    ],
)
def test_both_answers_are_understood(asked, good, bad):
    assert [status(asked, good), status(asked, bad)] == ["met", "not_met"]


@pytest.mark.parametrize(
    ("asked", "said"),
    [
        (TAIL_LIFT, "A folding tail lift can be added as an option"),
        (TAIL_LIFT, "A folding tail lift is fitted, but only on the larger model"),
        (TAIL_LIFT, "A column tail lift is fitted"),
        (TAIL_LIFT, "We make a folding tail lift. It costs £2,000 extra"),
        (TAIL_LIFT, "You asked for a folding tail lift"),
        (TAIL_LIFT, "We supply a ramp in place of a folding tail lift"),
        (TAIL_LIFT, "A folding tail lift arrives with the 2028 model"),
        (TAIL_LIFT, "A folding tail lift is impossible on this chassis"),
        (TAIL_LIFT, table("Item|Answer", "Folding tail lift|Ramp")),
        (TAIL_LIFT, table("Item|Answer", "Folding tail lift|-")),
        (EXPORT, "导出Excel报表需二次开发"),
        (EXPORT, "可导出PDF报表"),
        (EXPORT, "导出Excel报表功能明年上线"),
        (EXPORT, "导出Excel报表功能2027年3月发布"),
        (EXPORT, "导出Excel报表，这个我们做不到"),
        (EXPORT, "缺少导出Excel报表功能"),
        (OWN_ROOM, "系统部署在我司机房，由我们运维"),
        (OWN_ROOM, "私有化版本正在开发"),
        (OWN_ROOM, "前置机安装在客户机房，核心服务在云端"),
        ("须同时支持微信和支付宝两种方式", "支持微信"),
        ("须支持批号和效期管理，便于召回", "支持批号管理"),
        (MODELS, 'The words "we will not train models on your recordings" are struck out'),
        (MODELS, "We do not train models on your recordings, except in anonymised form"),
        (SITE, "We hold ISO 22301 certification"),
        (SITE, "We hold ISO 22301 certification for our head office only"),
        (SITE, "We hold ISO 22301 certification, covering our head office"),
        (CHILLED, "持有道路运输经营许可证，经营范围为普通货运"),
        ("The supplier must hold ISO 9001 certification", "Our ISO 9001 certificate excludes manufacturing"),
        ("The supplier must hold ISO 9001 certification", "Our systems follow the principles of ISO 9001"),
        ("Each plant must be certified to BS EN 1276", table("Scheme|Period", "BS EN 1276|2 May 2023 to 1 May 2026")),
        ("The supplier must hold ISO 9001 certification", "We operate in line with ISO 9001"),
        ("The supplier must hold ISO 9001 certification", "We have been recommended for ISO 9001 certification"),
        ("The supplier must hold ISO 9001 certification", "Our ISO 9001 certification audit is in August"),
        ("The supplier must hold ISO 9001 certification", "We have applied to BSI for ISO 9001 certification"),
        ("供应商须具有食品经营许可证", "食品经营许可证已提交申请，已受理"),
        ("供应商须具有食品经营许可证", "食品经营许可证已通过现场核查，等待发证"),
        ("供应商须具有ISO 9001认证", "我司参照ISO 9001建立了质量体系"),
        (SIGN_ON, "Single sign-on is coming soon"),
        (SIGN_ON, table("Item|Answer", "Single sign-on|Yes, from March 2027")),
        ("The supplier must hold ISO 9001 certification", "We are ISO 9001 ready"),
        ("The supplier must hold ISO 9001 certification", table("Item|Answer", "ISO 9001|Applicant status")),
        ("All timber must be FSC certified", "Most of our timber is FSC certified"),
        ("近三年没有发生较大及以上安全生产事故", "近一年无安全生产事故"),
        ("屋面不得钻孔", "屋面采用支架，不增加荷载"),
    ],
)
def test_a_near_miss_does_not_pass(asked, said):
    assert status(asked, said) in ("unknown", "not_met")


def test_an_expiry_beside_other_initials_is_not_borrowed():
    assert status("项目经理须持有安全员证书", "项目经理持有的证书：PMP（有效至2025年3月）；安全员证书") != "not_met"


@pytest.mark.parametrize(
    ("asked", "said"),
    [
        (SIGN_ON, "We support single sign-on and plan to add passkeys next year"),
        (SIGN_ON, "Single sign-on was not available in version 4 but is standard in version 6"),
        (SIGN_ON, "There is no charge for single sign-on"),
        ("Pupil data must be stored in the UK", "Data is stored in London, and our head office is in Dublin"),
        ("Pupil data must be stored in the UK", "Data is stored in Leeds. Our servers were moved from Paris in 2022"),
        ("The supplier must hold ISO 9001 certification", "We hold ISO 9001 and are working towards ISO 22301"),
        ("须具有食品经营许可证", "食品经营许可证有效期至2028年5月，计划明年增项"),
        ("须持有高级中学化学教师资格证", "2019年8月至2023年7月，任高级中学化学教师"),
        (MODELS, "Our models are trained on public data"),
        (CLEAN, "We will notify you of any data breaches within a day"),
        (CLEAN, table("Item|Answer", "Data breaches|One, in 2019")),
    ],
)
def test_a_denial_of_something_else_fails_nobody(asked, said):
    assert status(asked, said) in ("met", "unknown")
