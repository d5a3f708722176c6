"""A least mark on one criterion, and other things that a plain sum would get wrong. All are model-written."""

import pytest

from tests.case.rules.test_scores import sheet
from tests.case.rules.test_who_wins import is_english, winner

WEIGHTS = {True: "Quality 80%, service 20%. The highest total wins. ", False: "技术占80%，服务占20%，总分最高者成交。"}
MARKS = {True: ("Quality | Service", "9 | 4", "7 | 8"), False: ("技术 | 服务", "90 | 60", "80 | 90")}


def marked(rule, *columns):
    return winner(rule, sheet(*columns or MARKS[is_english(rule)])[1].partition("\n")[2])


@pytest.mark.parametrize(
    "floor",
    [
        "Nobody with under 5 for service may be chosen.",
        "Service has a floor of 5.",
        "We will not take a firm that scores less than half marks on either.",
        "Each mark must be at least 5.",
        "A 4 or lower on any criterion is fatal.",
        "To be appointable a firm has to reach 5 in both.",
        "服务分须过70。",
        "单项不得低于70分。",
        "两项都要达到70分。",
        "服务70分及格，不及格的不排名。",
    ],
)
def test_a_mark_under_a_floor_does_not_win(floor):
    assert marked(WEIGHTS[is_english(floor)] + floor) in ("defer", "B -A")


@pytest.mark.parametrize(
    "said",
    [
        "Each mark must be at least 4.",
        "Each mark must be a whole number up to 10.",
        "Quality has a floor of 8.",
        "Assessors must meet where they are more than 5 marks apart on any criterion.",
        "单项不得低于60分。",
        "各项得分不得超过100分。",
    ],
)
def test_a_floor_that_the_leader_clears(said):
    assert marked(WEIGHTS[is_english(said)] + said)[0] == "A"


@pytest.mark.parametrize(
    ("rule", "columns", "outcome"),
    [
        ("Quality counts three times as much as service. The highest total wins.", (), "defer"),
        ("Quality is four fifths of the result and service the rest. Top score wins.", (), "A"),
        (
            "The two marks are added and the highest total wins.",
            ("Quality | Service | Total", "9 | 4 | 16", "7 | 8 | 15"),
            "defer",
        ),
        (
            "The two marks are added and the highest total wins.",
            ("Quality | Service | Total", "9 | 4 | 14", "7 | 8 | 15"),
            "B",
        ),
        ("The lowest total of ranks wins.", ("Ann | Raj | Tom", "2 | 2 | 1", "1 | 1 | 2"), "defer"),
        (
            "The highest median of the marks wins.",
            ("Assessor 1 | Assessor 2 | Assessor 3", "99 | 80 | 79", "82 | 82 | 60"),
            "defer",
        ),
        (
            "Drop the top and bottom marks. The highest average wins.",
            ("Assessor 1 | Assessor 2 | Assessor 3", "99 | 80 | 79", "82 | 82 | 60"),
            "B",
        ),
    ],
)
def test_what_is_no_plain_sum(rule, columns, outcome):
    assert marked(rule, *columns) == outcome


@pytest.mark.parametrize(
    "rule",
    [
        "Speed matters more than price: the order goes to the quickest compliant supplier.",
        "Four-year warranties are preferred, and the cheapest of them wins; failing any, the cheapest of the rest.",
        "合格者按总价除以质保年数排序，最低者成交。",
    ],
)
def test_what_is_not_the_lowest_price(rule):
    assert winner(rule) == "defer"


@pytest.mark.parametrize(
    ("note", "outcome"),
    [
        ("Birch's quality mark was copied wrongly. The card shows 9.5.", "defer"),
        ("Birch's quality mark of 7 reflects its 11 thin doors.", "A"),
    ],
)
def test_a_note_that_gives_another_mark(note, outcome):
    assert winner(WEIGHTS[True], sheet(*MARKS[True])[1].partition("\n")[2], note) == outcome


@pytest.mark.parametrize(
    ("rule", "outcome"),
    [
        ("Of the compliant firms we choose the one with the shortest delivery time. Price decides only a tie.", "B"),
        ("We choose the compliant firm with the shortest delivery time. The cheapest bid wins.", "defer"),
    ],
)
def test_price_does_not_displace_another_rule(rule, outcome):
    assert winner(rule) == outcome
