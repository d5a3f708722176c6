"""Answers that come close to a condition: the lesser kind, someone else's, work done abroad, a later permission."""

import pytest

from tests.case.rules.conditions import row, status

TIER = "The firm must hold a scrap dealer's licence. A lower tier licence does not count"
FULL = "The firm must hold a full blasting licence"
ALARM = "The vault must have a police-response alarm. A bells-only alarm will not do"
OWN = "The firm must hold ISO 27001 certification in its own name"
HOME = "Case files must be stored and worked on only in Canada"
STORED = "Case files must be stored in Canada"
AT_HOME = "Case files are stored in Toronto. "
LEARN = "供应商不得将学生数据用于训练模型"
LIVE = "The system must update menus without a reboot"
LDAP = "The system must let teachers sign in through LDAP"


@pytest.mark.parametrize(
    ("asked", "said", "expected"),
    [
        (TIER, row("Scrap dealer's licence", "Upper tier, expires 3 May 2028"), "met"),
        (TIER, row("Scrap dealer's licence", "Lower tier"), "not_met"),
        (FULL, row("Blasting licence", "Provisional"), "not_met"),
        (ALARM, row("Alarm", "Bells only"), "not_met"),
        (ALARM, row("Alarm", "Bells only in the lobby, police response in the vault"), "met"),
        (
            "库房须配备自动灭火系统，手提灭火器不算",
            row("灭火", "手提灭火器和七氟丙烷管网各一套"),
            "unknown",
        ),
        (OWN, row("ISO 27001", "Valid to 3 May 2028", "Certificate holder|Alder Cooling Ltd"), "met"),
        (OWN, row("ISO 27001", "Valid to 3 May 2028", "Certificate holder|Elm Hosting Ltd"), "not_met"),
        (HOME, AT_HOME + "Our founders come from Chile", "met"),
        (HOME, AT_HOME + "Each page is checked by our typists in Peru", "not_met"),
        (HOME, AT_HOME + "Typing is done in Zarbad", "unknown"),
        (HOME, AT_HOME + "Our developers in Peru have no access to data", "met"),
        (STORED, AT_HOME + "Our engineers in Peru may view files", "unknown"),
        ("录音只能在中国境内存储和处理", "录音存放在成都机房。转写由我司泰国团队完成", "not_met"),
        (LEARN, "我司不将学生数据用于训练模型", "met"),
        (LEARN, "我司可以在去除姓名后，将作业用于训练", "not_met"),
        (LIVE, "Menus update at once with no reboot", "met"),
        (LIVE, "Menus update after a reboot", "unknown"),
        (LDAP, "LDAP is included", "met"),
        (LDAP, "LDAP is sold as a bolt-on", "unknown"),
        (LDAP, "Our brochure has a long chapter on LDAP history", "unknown"),
        ("The system must support single sign-on", "Users without SSO get a password; SSO is standard", "met"),
        ("系统须支持xAPI课件", "xAPI课件导入正常", "met"),
        ("系统须与金蝶K3对接", "与金蝶K3的接口尚在开发", "not_met"),
        ("Diaries must sync both ways with Outlook", "Outlook sync is one-way", "not_met"),
    ],
)
def test_a_near_answer(asked, said, expected):
    assert status(asked, said) == expected


NO_AGENTS = "The contract must prohibit the use of subcontracted drivers, including at peak times"


@pytest.mark.parametrize(
    ("asked", "said", "expected"),
    [
        ("水泵须为变频机型", "采用工频水泵", "unknown"),
        ("水泵须为变频机型", "采用变频水泵", "met"),
        ("须接受验收合格后付款", "合同签订后付款", "unknown"),
        ("合同须约定图纸所有权归我方", "图纸所有权归乙方", "not_met"),
        ("司机须全部持证上岗", "20名司机中15人持证上岗", "unknown"),
        ("须持有交通部门核发的《道路运输许可证》", "我司持有《道路运输许可证》。\n2026年6月2日", "met"),
        ("须兼容现有门禁读卡器，不得要求更换", "兼容现有门禁读卡器", "met"),
        ("须兼容现有门禁读卡器，不得要求更换", "更换主板后兼容现有门禁读卡器", "unknown"),
        ("Invoices must be exportable", "Invoice export is not restricted", "unknown"),
        ("Invoices must be exportable", "Invoice export is not offered", "not_met"),
        ("须支持离线收银", "支持离线收银，计划明年增加刷脸收银", "unknown"),
        (NO_AGENTS, "Subcontracting is prohibited", "met"),
        (NO_AGENTS, "The Supplier may in any week use drivers from its subcontractors", "not_met"),
    ],
)
def test_the_word_that_matters_is_there(asked, said, expected):
    assert status(asked, said) == expected
