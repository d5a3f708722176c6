"""Deadline, validity, bond and consortium terms, where a paper shows one broken or kept."""

import pytest

from tests.case.rules.reviews import CHINESE, edited, review
from tests.case.rules.two_bids import table

_CLOSING = ("R", "报价截止时间为2026年6月15日。", "报价文件须在2026年6月15日9时30分前送达总务处。")
_BOND = ("R", "## 一、", "报价保证金为10,000元。\n## 一、")
_OPEN = ("R", "## 2.", "1.5 The offer stays open for at least 90 days.\n## 2.")


def _log(title, *rows):
    return (title, f"# {title}" + table(*rows))


@pytest.mark.parametrize(("hour", "expected"), [("09:41", "B -A -C"), ("09:12", "A -C")])
def test_a_log_with_the_hour_in_its_own_column(hour, expected):
    rows = [f"安岭|2026-06-15|{hour}", "柏川|2026-06-14|16:05", "苍松|2026-06-15|08:20"]
    assert edited(_CLOSING, _log("报价签收登记", "供应商|送达日期|送达时刻", *rows)).outcome == expected


@pytest.mark.parametrize(("paid", "expected"), [("5,000", "B -A -C"), ("10,000", "A -C")])
def test_a_list_of_bonds_paid(paid, expected):
    rows = [f"安岭|{paid}", "柏川|10,000", "苍松|10,000"]
    assert edited(_BOND, _log("报价保证金到账记录", "供应商|到账金额（元）", *rows)).outcome == expected


@pytest.mark.parametrize(
    ("said", "expected"),
    [
        ("This offer lapses 30 days after the closing date.", "B -A -C"),
        ("This offer lapses 120 days after the closing date.", "A -C"),
        ("A spare key card expires after 30 days.", "A -C"),
    ],
)
def test_an_offer_that_is_not_open_for_long_enough(said, expected):
    assert edited(_OPEN, ("A", said)).outcome == expected


@pytest.mark.parametrize(
    ("rule", "expected"),
    [
        ("本项目不接受联合体报价。", "B -A -C"),
        ("联合体按一家供应商评审，其成员不得另行报价。", "A -C"),
        ("接受联合体报价，联合体成员不得超过两家。", "A -C"),
    ],
)
def test_a_consortium_is_barred_only_by_a_ban_on_consortia(rule, expected):
    assert edited(("R", "## 一、", f"{rule}\n## 一、"), ("A", "我方与东湖安装队组成联合体。")).outcome == expected


@pytest.mark.parametrize(
    "words", ["so we regretfully withdraw", "we have no other site to build in and are withdrawing"]
)
def test_a_withdrawal_under_the_name_of_the_contract(words):
    letter = f"Alder Cooling Ltd\n# Contract CR-7\nOur plant has flooded, {words} our quotation."
    assert edited(("Letter 18 June", letter)).outcome == "defer -C"


def test_a_draft_of_the_rules_beside_the_issued_paper():
    draft = CHINESE["询价文件"].replace("不少于3年", "不少于2年")
    assert review(CHINESE | {"询价文件（讨论稿）": draft}).outcome == "A -C"


@pytest.mark.parametrize(("number", "expected"), [("QM-4471", "defer -C"), ("QM-9000", "B -A -C")])
def test_a_renewal_that_gives_only_the_number_of_the_certificate(number, expected):
    lapsed = ("A", "We hold ISO 9001 certification.", "Our ISO 9001 certificate QM-4471 expired on 2 May 2026.")
    checked = ("Record of checks", f"# Record of checks\nThe registrar says that {number} was renewed on 1 May 2026.")
    assert edited(lapsed, checked).outcome == expected


def test_the_day_of_review_is_the_one_after_its_label():
    dated = ("R", "报价截止时间为2026年6月15日。", "下达日期：2026年3月2日 评审日：2026年6月18日")
    asked = ("R", "ISO 9001认证证书。", "ISO 9001认证证书，评审日须在有效期内。")
    assert "-A" in edited(dated, asked, ("A", "认证证书。", "认证证书，有效期至2026年5月9日。")).outcome


@pytest.mark.parametrize(("came", "expected"), [("2026-06-14 16:20", "defer -C"), ("2026-06-14 15:20", "A -C")])
def test_a_bond_that_came_late(came, expected):
    rule = ("R", "## 一、", "报价保证金10,000元须于2026年6月14日16:00前到账。\n## 一、")
    rows = [f"安岭|{came}", "柏川|2026-06-12 09:00", "苍松|2026-06-12 10:00"]
    assert edited(rule, _log("保证金入账记录", "付款单位|入账时间", *rows)).outcome == expected


@pytest.mark.parametrize(("bond", "expected"), [("£2,000", "defer -C"), ("£2,500", "A -C")])
def test_a_bond_that_is_a_share_of_the_price(bond, expected):
    rule = ("R", "## 2.", "1.5 A bid bond of at least 5% of the price is required.\n## 2.")
    assert edited(rule, ("A", f"Our bid security is a bond for {bond}.")).outcome == expected
