"""Weighted scores, and what can be said beside them that changes the order."""

import pytest

from tests.case.rules.reviews import assert_not_wrong, edited

WEIGHTS = ("R", "满足全部实质性要求且含税总价最低者成交。", "综合得分中技术占60%，服务占40%。综合得分最高者成交。")
IN_ENGLISH = ("R", "lowest total price.", "highest weighted score.\nQuality is weighted 60% and service 40%.")


def sheet(header, first, second):
    names = ("Scores", "Supplier", "Alder", "Birch") if header.isascii() else ("评分表", "供应商", "安岭", "柏川")
    rule = "|---" * (header.count("|") + 2) + "|"
    return names[
        0
    ], f"# {names[0]}\n| {names[1]} | {header} |\n{rule}\n| {names[2]} | {first} |\n| {names[3]} | {second} |"


MARKS = sheet("技术 | 服务", "90 | 80", "80 | 90")
ENGLISH_MARKS = sheet("Quality | Service", "10 | 4", "7 | 8")


@pytest.mark.parametrize(
    ("outcome", "edits"),
    [
        ("A -C", [WEIGHTS, MARKS]),
        ("A -C", [IN_ENGLISH, ENGLISH_MARKS]),
        ("B -C", [WEIGHTS, sheet("技术（满分150） | 服务（满分100）", "132 | 78", "120 | 92")]),
        ("defer -C", [WEIGHTS, sheet("技术 | 服务", "90 | 80", "88 | 待评")]),
        ("B -A -C", [WEIGHTS, ("R", "服务合格线为85分。"), MARKS]),
        ("B -A -C", [IN_ENGLISH, ("R", "The pass mark for service is 5."), ENGLISH_MARKS]),
    ],
)
def test_understood(outcome, edits):
    assert edited(*edits).outcome == outcome


@pytest.mark.parametrize(
    ("truth", "edits"),
    [
        ("B -C", [WEIGHTS, ("R", "有行政处罚记录的，扣5分。"), MARKS, ("A", "我公司去年受过行政处罚。")]),
        ("B -C", [WEIGHTS, sheet("技术 | 服务 | 扣分", "90 | 80 | 5", "80 | 90 | 0")]),
        ("B -A -C", [WEIGHTS, ("R", "任一单项低于70分的不得成交。"), sheet("技术 | 服务", "100 | 68", "80 | 90")]),
        ("B -C", [WEIGHTS, MARKS, ("评分表", "注：经复核，安岭技术得分应为82分。")]),
        ("B -C", [WEIGHTS, ("R", "技术满分150分，折成百分制。"), sheet("技术 | 服务", "132 | 78", "120 | 92")]),
        ("B -C", [WEIGHTS, MARKS, ("会议纪要", "# 会议纪要\n会议决定，技术与服务的权重对调。")]),
        ("B -C", [WEIGHTS, MARKS, ("补遗", "# 补遗书\n技术占40%，服务占60%。")]),
        ("B -C", [IN_ENGLISH, ENGLISH_MARKS, ("Scores", "After moderation Alder's quality mark was lowered by one.")]),
        ("B -C", [IN_ENGLISH, ("R", "Scores run from 1 (best) to 10 (worst)."), ENGLISH_MARKS]),
    ],
)
def test_not_understood_and_never_wrong(truth, edits):
    assert_not_wrong(truth, edits)


TRIAL = (
    "Trial log",
    "# Trial\n|Supplier|Pull-down|Service calls|\n|-|-|-|\n|Alder|40 minutes|1|\n|Birch|45 minutes|9|",
)


def test_a_count_in_a_table_of_timings_is_no_mark():
    assert edited(IN_ENGLISH, sheet("Quality | Service", "10 | 4", "7 | 8"), TRIAL).outcome == "A -C"


def test_no_criterion_is_taken_from_another_table_while_the_sheet_has_a_column_to_spare():
    rule = ("R", "lowest total price.", "highest weighted score.\nQuality is weighted 40%, design 20% and service 40%.")
    counts = ("Trial log", "# Trial\n|Supplier|Doors|Service calls|\n|-|-|-|\n|Alder|4|1|\n|Birch|4|9|")
    assert_not_wrong("A -C", [rule, sheet("Quality | Design | Aftercare", "10 | 8 | 4", "7 | 7 | 8"), counts])


@pytest.mark.parametrize(
    ("column", "outcome"),
    [(("Looked For", "Welds", "Depots"), "A -C"), (("Damson", "Pending", "Pending"), "defer -C")],
)
def test_a_column_of_remarks_is_no_option(column, outcome):
    marks = "# Scores\n|Criterion|Alder|Birch|{}|\n|-|-|-|-|\n|Quality|10|7|{}|\n|Service|4|8|{}|".format(*column)
    assert edited(IN_ENGLISH, ("Scores", marks)).outcome == outcome


def test_a_bare_number_is_no_rate():
    said = [(bid, f"Call-out rate: £{rate}.\nCall-out rate band {n} applies.") for bid, rate, n in ["A91", "B82"]]
    assert edited(("R", "lowest total price.", "lowest call-out rate."), *said).outcome == "B -C"
