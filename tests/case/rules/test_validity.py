"""A certificate's dates: in force, run out, or not understood."""

import pytest

from tests.case.rules.conditions import status
from tests.case.rules.two_bids import table

LICENCE = "The supplier must hold a waste carrier licence that is in force on the closing date"
ISO = "The supplier must hold ISO 14001 certification"
PERMIT = "供应商须持有有效的道路运输经营许可证"


@pytest.mark.parametrize(
    ("asked", "said"),
    [
        (LICENCE, "Our waste carrier licence, WC-1182, was renewed in March and is good until {}"),
        (LICENCE, "We hold a waste carrier licence, which next falls due on {}"),
        (LICENCE, "We hold a waste carrier licence. It runs to {}"),
        (LICENCE, "We hold a waste carrier licence. A copy is enclosed. Expiry date: {}"),
        (LICENCE, "Waste carrier licence (1 May 2023 - {})"),
        (LICENCE, "Waste carrier licence, exp. {}"),
        (LICENCE, "Waste carrier licence: WC-1182; valid through {}"),
        (LICENCE, "We hold an operator licence (expires 2 May 2030) and a waste carrier licence (expires {})"),
        (LICENCE, "We hold a waste carrier licence, ending {}, and an operator licence, ending 2 May 2021"),
        (LICENCE, table("Paper|Number|From|Until", "Waste carrier licence|WC-1182|1 May 2023|{}")),
        (LICENCE, table("Paper|Granted|Renewal", "Waste carrier licence|1 May 2023|{}")),
        (LICENCE, table("Item|Answer", "Waste carrier licence|Yes", "Licence number|WC-1182", "Expiry date|{}")),
        (ISO, "We are certified to ISO 14001:2015 by Northgate Assurance; the certificate expires on {}"),
        (ISO, table("Standard|Body|Valid to", "ISO 14001|Northgate|{}", "ISO 9001|Northgate|1 May 2020")),
        (PERMIT, "我司持有道路运输经营许可证，证号3301，有效期截至{}"),
        (PERMIT, "我司持有道路运输经营许可证（{}到期）"),
        (PERMIT, "道路运输经营许可证有效期自2022年5月1日起至{}止"),
        (PERMIT, "我司持有道路运输经营许可证。该证于2022年5月1日核发，{}届满"),
        (PERMIT, table("证照|起|止", "道路运输经营许可证|2022年5月1日|{}")),
        (PERMIT, table("项目|内容", "道路运输经营许可证|有", "有效期限|{}")),
    ],
)
def test_an_expiry_is_read(asked, said):
    days = ("30 April 2028", "30 April 2026") if asked.isascii() else ("2028年4月30日", "2026年4月30日")
    assert [status(asked, said.format(day)) for day in days] == ["met", "not_met"]


@pytest.mark.parametrize(
    ("asked", "said", "expected"),
    [
        (LICENCE, "Waste carrier licence issued on 3 March 2023, valid for three years", "not_met"),
        (LICENCE, "Waste carrier licence issued on 3 March 2024, valid for three years", "met"),
        (PERMIT, "道路运输经营许可证于2021年3月1日核发，有效期四年", "not_met"),
        (LICENCE, table("Paper|A|B", "Waste carrier licence|1 May 2023|30 April 2026"), "not_met"),
        (LICENCE, "We have held a waste carrier licence since 2009", "met"),
        (LICENCE, "We hold a waste carrier licence and will deliver on 3 August 2026", "met"),
        (ISO, "Founded in 1998, we hold ISO 14001 certification", "met"),
        (ISO, "We hold ISO 14001 certification. This quotation is valid until 1 June 2026", "met"),
        (ISO, "We hold ISO 14001 certification. Our ISO 9001 certificate expired on 1 June 2025", "met"),
        (ISO, "Our ISO 14001 certificate expired on 1 June 2025 and was renewed until 1 June 2028", "met"),
        (PERMIT, table("证照|发证日期|有效期至", "道路运输经营许可证|2014年5月1日|长期"), "met"),
    ],
)
def test_other_dates_are_told_apart(asked, said, expected):
    assert status(asked, said) == expected


@pytest.mark.parametrize(
    ("asked", "said"),
    [
        (LICENCE, "Waste carrier licence WC-1182, 30 April 2026"),
        (LICENCE, "Waste carrier licence (2022)"),
        (LICENCE, "Waste carrier licence issued 3 March 2019"),
        (LICENCE, "Waste carrier licence, valid from 1 September 2026 to 31 August 2029"),
        (LICENCE, "Waste carrier licence, expires 30/04/26"),
        (LICENCE, "Waste carrier licence, expires 2026"),
        (LICENCE, "Our waste carrier licence ran until last March"),
        (LICENCE, "We hold a waste carrier licence, handed back on 2 May 2026"),
        (LICENCE, "We hold a waste carrier licence. It is being renewed"),
        (LICENCE, "We previously held a waste carrier licence"),
        (LICENCE, table("Paper|Date", "Waste carrier licence|30 April 2026")),
        (LICENCE, table("Paper|Expiry", "Waste carrier licence|Apr-26")),
        (ISO, "We hold ISO 14001 certification. The three-year cycle ended on 30 April 2026"),
        (ISO, "We hold ISO 14001, ISO 9001 and ISO 45001 certificates, all valid until 30 April 2026"),
        (ISO, "We hold ISO 14001 certification.\n## Notes\nOur certificates lapsed in the spring"),
        (ISO, "ISO 14001 certification: stage two audit on 3 September 2026"),
        (ISO, "We held ISO 14001 certification from 2019 to 2025"),
        (PERMIT, "道路运输经营许可证（2026年4月30日）"),
        (PERMIT, "我司持有道路运输经营许可证，去年年底到期"),
        (PERMIT, "我司持有道路运输经营许可证，有效期至4月30日"),
        (PERMIT, "我司持有道路运输经营许可证。目前换证手续办理中"),
    ],
)
def test_a_date_that_is_not_understood_never_passes(asked, said):
    assert status(asked, said) in ("unknown", "not_met")


@pytest.mark.parametrize(
    ("when", "background", "expected"),
    [
        ("on the date of the committee meeting", "The committee meeting is on 9 October 2026.", "not_met"),
        ("on the date of the committee meeting", "The committee meeting is on 9 July 2026.", "met"),
        ("on the contract start date", "The contract starts on 1 October 2026.", "not_met"),
        ("on the contract start date", "", "unknown"),
        ("on the closing date", "The contract starts on 1 October 2026.", "met"),
    ],
)
def test_the_day_is_the_one_that_the_rules_name(when, background, expected):
    asked = f"The supplier must hold a waste carrier licence that is valid {when}"
    assert status(asked, "Waste carrier licence, valid until 31 August 2026", background) == expected


@pytest.mark.parametrize(("day", "expected"), [("30 April 2026", "not_met"), ("30 April 2028", "met")])
def test_the_next_entry_of_a_register_lends_no_date(day, expected):
    rows = (f"Alder Cooling Ltd|Waste carrier licence|{day}", "Alder Cooling Ltd|Manual handling course|1 May 2030")
    assert status(LICENCE, table("Holder|Document|Valid until", *rows)) == expected
