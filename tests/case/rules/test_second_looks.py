"""A demand beside a limit, and a yes that other words in the same offer bear on."""

import pytest

from tests.case.rules.conditions import row, status
from tests.case.rules.two_bids import table, two_bids

_HELD = "We hold ISO 14001 certification. "
_TRAINED = "All guards have first aid training.\n"


@pytest.mark.parametrize(
    ("asked", "a", "b", "expected"),
    [
        ("机组须为风冷式，质保期不少于3年", "质保期：3年", "机组为风冷式", "defer"),
        ("机组须为风冷式，质保期不少于3年", "机组为风冷式。质保期：3年", "", "A"),
        ("须按期交货，交货期不超过30天", "交货期：20天", "按期交货", "A"),
        ("质保期不少于3年，须已计入报价", "质保期：3年", "报价已计入运费", "A"),
        ("Units must be air cooled, with a warranty of at least 3 years", "Warranty: 3 years", "Air cooled", "defer"),
        ("-15℃以下能正常启动", "最高启动温度45℃", "", "defer"),
        ("It must start below -15°C", "Starts at -15°C", "", "defer"),
        ("库温须在-18℃以下", "库温：-10℃", "", "defer -A"),
    ],
)
def test_what_a_limit_leaves_to_be_shown(asked, a, b, expected):
    assert two_bids(asked, a=a, b=b).outcome == expected


@pytest.mark.parametrize(
    ("said", "expected"),
    [
        (_HELD + "We expect our vendors to hold ISO 14001", "met"),
        ("We expect contractors to hold ISO 14001", "unknown"),
        ("We expect to hold ISO 14001 next year", "not_met"),
        (_HELD + "Our environmental certificate expired on 2 May 2026", "unknown"),
        (_HELD + table("Certificate|Expiry", "Environmental management system|2 May 2026"), "unknown"),
        (_HELD + table("Certificate|Expiry", "ISO 9001|2 May 2026"), "met"),
    ],
)
def test_a_certificate_and_the_words_around_it(said, expected):
    assert status("The supplier must hold ISO 14001 certification", said) == expected


@pytest.mark.parametrize(
    ("said", "expected"),
    [
        (_TRAINED + "Weekend guards are exempt", "unknown"),
        (row("All guards have first aid training", "Yes") + "\nTemporary guards need not attend", "unknown"),
        (_TRAINED + "Invoices need not be signed", "met"),
    ],
)
def test_an_exception_in_another_term(said, expected):
    assert status("All guards must have first aid training", said) == expected
