"""A yes/no condition is settled only by words that are all accounted for."""

import pytest

from tests.case.rules.conditions import row, status
from tests.case.rules.two_bids import table

_SIGN_ON = "The system must support single sign-on"
_QUALITY = "The supplier must hold ISO 9001 certification"
_OLD = "Our ISO 9001 certificate, number QM-4471, expired on 2 May 2026.\n## Notes\n"
_COPIES = "Files, including backups, must be stored in the UK"


@pytest.mark.parametrize(
    ("asked", "said", "expected"),
    [
        ("须支持欠费自动禁止借阅", "支持欠费自动禁止借阅", "met"),
        ("须支持欠费自动禁止借阅", "不支持欠费自动禁止借阅", "not_met"),
        ("须支持无人值守运行", "支持无人值守运行", "met"),
        ("The portal must show pending orders", "The portal shows pending orders", "met"),
        ("The portal must show pending orders", "The portal cannot show pending orders", "not_met"),
    ],
)
def test_a_word_of_the_condition_itself_is_no_denial(asked, said, expected):
    assert status(asked, said) == expected


@pytest.mark.parametrize(
    ("asked", "said", "expected"),
    [
        (_SIGN_ON, "Single sign-on is not supported", "not_met"),
        (_SIGN_ON, "We do not sell any edition without single sign-on", "unknown"),
        (_SIGN_ON, row("Single sign-on", "Through Owlgate; passwords are not supported"), "unknown"),
        (_QUALITY, "Our ISO 9001 certificate is not included in this pack", "unknown"),
        ("The supplier must not subcontract the work", "We will subcontract the work at night", "not_met"),
        ("The supplier must not subcontract the work", "Subcontracting the work is against our policy", "unknown"),
        ("须具有装修装饰工程专业承包一级资质", "具有装修装饰工程专业承包二级资质", "not_met"),
        ("须具有装修装饰工程专业承包一级资质", "具有消防设施工程专业承包二级资质", "unknown"),
        ("持有茶艺师三级（高级工）及以上职业技能等级证书", "持茶艺师二级（技师）证书", "met"),
        ("The housing must be rated IP65 or better", "The housing is rated IP20", "not_met"),
        ("The housing must be rated IP65 or better", "The remote control is rated IP20", "unknown"),
    ],
)
def test_a_fail_leaves_no_word_unexplained(asked, said, expected):
    assert status(asked, said) == expected


@pytest.mark.parametrize(
    ("asked", "said", "expected"),
    [
        (_SIGN_ON, "The quoted edition supports single sign-on", "met"),
        (_SIGN_ON, "Our rivals support single sign-on", "unknown"),
        (_QUALITY, "Our ISO 9001 certificate is enclosed for your records", "met"),
        (_QUALITY, "Our haulier holds ISO 9001 certification", "unknown"),
        (_QUALITY, "We are chasing ISO 9001 certification", "unknown"),
        ("须具有ISO 9001认证证书", "我司已通过ISO 9001质量管理体系认证", "met"),
        ("The glass must have passed an impact test", "The glass went to a laboratory for the impact test", "unknown"),
        (_QUALITY, "Our landlord's ISO 9001 certificate runs to 4 May 2029", "unknown"),
        ("不得转包", "我方承诺本项目绝不转包", "met"),
        ("不得转包", "主体工程不转包", "unknown"),
        ("冲击功不小于900Qz", "冲击功600Qz", "unknown"),
        (_COPIES, "Files are stored in Leeds, with backups in Cardiff", "met"),
        (_COPIES, "Files are stored in Leeds. Backups go to a distant facility", "unknown"),
    ],
)
def test_a_pass_needs_more_than_the_right_words(asked, said, expected):
    assert (status(asked, said) == "met") is (expected == "met")


@pytest.mark.parametrize(
    ("more", "expected"),
    [
        ("QM-4471 is good for another term, to 2 May 2029", "unknown"),
        ("It was renewed last week", "unknown"),
        (table("Paper|Expiry", "ISO 14001|2 May 2029"), "not_met"),
    ],
)
def test_a_paper_has_run_out_only_if_nothing_could_renew_it(more, expected):
    assert status(_QUALITY, _OLD + more) == expected
