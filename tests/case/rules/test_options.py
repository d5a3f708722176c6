"""Nobody is missed and nobody invented, whatever the papers call themselves."""

# ruff: noqa: E501

import pytest

from decision_arena.case.rules.options.gathering import gather
from decision_arena.case.rules.papers.sorting import papers_and_options
from tests.case.rules.reviews import CHINESE, ENGLISH, document, edited, review

POLICY = """# Supplier policy
## Mandatory conditions
1. Recordings must be kept for no more than 30 days.
2. Liability cover must be at least £2,000,000.
"""
CHECKS = "# Checks\n|Supplier|Recordings kept for|Liability cover|\n|-|-|-|\n|Alder|14 days|£1,000,000|\n|Birch|60 days|£3,000,000|\n"


@pytest.mark.parametrize(
    ("name", "head"),
    [
        ("Alder_costs", "# Alder Cooling Ltd: cold rooms, after Addendum 2"),
        ("Alder_specification", "Alder Cooling Ltd\n# Specification and requirements"),
        ("安岭材料", "安岭制冷有限公司\n# 对招标要求的说明"),
        ("安岭一览", "# 安岭制冷有限公司 参数一览表"),
    ],
)
def test_a_priced_paper_under_a_firms_letterhead_is_its_bid(name, head):
    files = dict(ENGLISH if name.isascii() else CHINESE)
    body = files.pop(list(files)[1]).split("\n", 2)[2]
    assert review(files | {name: f"{head}\n{body}"}).outcome == "A -C"


def test_the_buyers_letterhead_makes_no_bid():
    notice = "Harbour Foods Ltd\n# Addendum 1\nThe ceiling on the total price is now £58,000."
    found = edited(("R", "# Request", "Harbour Foods Ltd\n# Request"), ("Harbour_addendum", notice))
    assert len(found.case.options) == 3


def test_a_list_of_the_bids_is_no_bid():
    rows = "|安岭制冷有限公司|50万元|\n|柏川冷链有限公司|53万元|\n|苍松机电有限公司|47万元|"
    assert edited(("响应文件到达情况", f"# 响应文件到达情况\n|供应商|报价|\n|-|-|\n{rows}")).outcome == "A -C"


def test_a_bidder_may_name_its_rivals():
    assert edited(("A", "We have worked alongside Birch and Cedar.")).outcome == "A -C"


@pytest.mark.parametrize("name", ["Application to the Risk Committee", "Sponsor proposal", "Our submission"])
def test_the_sponsor_of_a_request_is_no_option(name):
    paper = f"# {name}\nWe propose Alder, which our staff prefer. Birch is the fallback."
    found = review({"Policy": POLICY, "Checks": CHECKS, name: paper}, "Should we approve Alder or Birch?")
    assert found.outcome == "reject -A -B"


def said_of_each(notes):
    files = {"Policy": POLICY, "Checks": CHECKS, "Notes": f"# Notes\n{notes}"}
    sources, options = papers_and_options([document(*pair) for pair in files.items()], "Alder or Birch?", [])
    return [[s.text.strip() for s in each.statements if s.source.stem == "Notes"] for each in gather(options, sources)]


@pytest.mark.parametrize(
    "notes",
    [
        "Both encrypt their backups.",
        "Alder and Birch encrypt their backups.",
        "## In common\nBackups are encrypted.",
        "两家都对备份加密。",
    ],
)
def test_a_sentence_about_all_is_about_each(notes):
    assert all(any("ncrypt" in text or "加密" in text for text in own) for own in said_of_each(notes))


@pytest.mark.parametrize(
    "notes", ["All three encrypt their backups.", "Both sites encrypt their backups.", "Not both encrypt backups."]
)
def test_a_sentence_about_other_things_is_about_none(notes):
    assert said_of_each(notes) == [[], []]


def test_an_answer_keeps_its_question():
    alder, birch = said_of_each("## How long are logs kept?\nAlder: 20 days.\nBirch: 40 days.")
    assert (alder, birch) == (["How long are logs kept? ; 20 days."], ["How long are logs kept? ; 40 days."])


def test_the_buyers_letter_to_all_is_an_addendum():
    letter = "Harbour Foods Ltd\n# To the three firms\nDear all,\nThank you for coming. We can confirm that the ceiling on the total price is now £52,000.\nYours faithfully,"
    found = edited(("R", "# Request", "Harbour Foods Ltd\n# Request"), ("Letter_2_June", letter))
    assert len(found.case.options) == 3 and found.outcome == "A -B -C"


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("加量邮件", "# 请按新数报价\n各位好：\n最高限价从60万元调整为52万元。"),
        ("便函", "各制冷厂商：\n最高限价由60万元改为52万元。"),
    ],
)
def test_a_note_to_all_that_repeats_a_limit_is_an_addendum(name, text):
    found = edited((name, text))
    assert len(found.case.options) == 3 and found.outcome == "A -B -C"


def test_a_letter_under_a_trading_name_is_a_bid():
    files = dict(ENGLISH)
    del files["Quotation Alder"]
    letter = "Alder & Sons\nDear Ms Reid,\nThe rooms would cost £50,000 excluding VAT.\nDelivery: 40 days."
    assert "Alder & Sons" in [option.name for option in review(files | {"Alder_letter": letter}).case.options]


@pytest.mark.parametrize(
    ("name", "text", "called"),
    [
        ("Alder_sheet", "Alder Cooling, for Harbour Foods\nCost: £50,000.\nDelivery: 40 days.", "Alder Cooling"),
        ("Alder", "Dear Ms Reid,\nThe price is £50,000.\nDelivery: 40 days.\nAlder Cooling", "Alder Cooling"),
        ("安岭来件", "# 安岭制冷设备厂承制\n全套含税50万元。\n交货期：40天。", "安岭制冷设备厂"),
        ("Finance_view", "# Finance\nLast year's price was £50,000.", None),
    ],
)
def test_a_bid_that_does_not_call_itself_one(name, text, called):
    files = dict(ENGLISH if name.isascii() else CHINESE)
    del files[list(files)[1]]
    names = [option.name for option in review(files | {name: text}).case.options]
    assert called in names if called else len(names) == 2


@pytest.mark.parametrize(
    "topic", ["Should the panel authorise Alder or Birch to keep recordings?", "Do we give it to Alder or to Birch?"]
)
def test_a_question_may_use_any_verb(topic):
    found = review({"Policy": POLICY, "Checks": CHECKS.replace("Supplier", "Who")}, topic)
    assert found.outcome == "reject -A -B"


def test_a_table_is_about_the_option_in_its_caption():
    table = "|Item|Reply|\n|-|-|\n|Staff|12|"
    assert any(
        "Staff" in text for text in said_of_each(f"Birch was early.\nForm 7 returned by Alder, 9 June 2026\n{table}")[0]
    )
    assert not any("Staff" in text for text in said_of_each(f"Birch was early.\nAlder was late.\n{table}")[0])


def test_a_dearer_bid_under_no_name_is_not_passed_over():
    costs = "# Costs\n|Head|Sum|\n|-|-|\n|Rooms|£50,000|\n|Fitting|£8,000|\n|Whole cost|£58,000|"
    assert edited(("Sheet1", costs)).outcome == "defer -C"
