"""An addendum moves a limit in any words, and nothing else in it does."""

import pytest

from tests.case.rules.reviews import assert_not_wrong, edited


def addendum(text):
    name = "Addendum 1" if text.replace("£", "").isascii() else "补充通知"
    return name, f"# {name}\n{text}"


@pytest.mark.parametrize(
    ("outcome", "text"),
    [
        ("B -A -C", "In place of the figure in the request, delivery must be within 32 days of the order."),
        ("B -A -C", "Please strike out 3 years in 1.3 and write in 4 years."),
        ("B -A -C", "Q: Is a three-year warranty enough?\nA: No longer. We now need at least four years."),
        ("B -A -C", "| Item | Was | Is |\n|---|---|---|\n| Minimum warranty | 3 years | 4 years |"),
        ("B -A -C", "开业提前了，货最迟32天要到，原来说的45天不算数了。"),
        ("B -A -C", "质保期“3年”系笔误，正确的是4年。"),
        ("C", "The warranty condition is eased to 24 months."),
        ("reject -A -B -C", "The price ceiling comes down by £12,000, to £48,000."),
        ("reject -A -B -C", "最高限价重新核定为48万元。"),
    ],
)
def test_a_limit_moves_whatever_the_verb(outcome, text):
    assert edited(addendum(text)).outcome == outcome


@pytest.mark.parametrize(
    "text",
    [
        "The warranty on the existing rooms was at least 5 years.",
        "One firm has offered a warranty of 5 years, well above the 3 years required.",
        "Drawings are due 20 days before the 45-day delivery limit.",
        "The £60,000 limit does not cover the van, for which we have £30,000.",
        "现有机组的质保期是5年，已经过保。",
        "质保期要求是3年，不是4年。",
        "限价60万元不含土建，土建另有25万元。",
    ],
)
def test_another_figure_beside_a_limit_does_not_move_it(text):
    assert not any(each.replaces for each in edited(addendum(text)).case.requirements)
    assert_not_wrong("A -C", [addendum(text)])


def test_leave_on_another_matter_eases_no_limit():
    assert edited(addendum("Can delivery be made in two loads? Yes, if the last is on time.")).outcome == "A -C"
    assert edited(addendum("Could the warranty be shorter? Yes, we would accept that.")).outcome == "defer"


@pytest.mark.parametrize(
    "text",
    [
        "The warranty on spare parts is reduced to 1 year.",
        "Delivery of the drawings is brought forward to 20 days.",
        "The extended warranty option is removed.",
        "The warranty requirement has not been dropped.",
        "Next year the minimum warranty will be raised to 5 years.",
        "备件质保期调整为1年。",
        "质保金条款删除。",
        "如无人满足，质保期可放宽至2年。",
    ],
)
def test_a_change_to_something_else_or_for_later_moves_nothing(text):
    assert_not_wrong("A -C", [addendum(text)])
