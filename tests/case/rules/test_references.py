"""An addendum finds its clause by a number in any style, and one that finds none rules nobody out."""

import pytest

from tests.case.rules.reviews import CHINESE, ENGLISH, review

ZH = [
    "须具有ISO 9001认证证书",
    "交货期不超过45天",
    "质保期（整机，含压缩机和控制器）不少于3年",
    "含税总价不得超过52万元",
]
EN = [
    "The supplier must hold ISO 9001 certification",
    "Delivery must be within 45 days",
    "The warranty (parts and labour, on site) must be at least 3 years",
    "The total price must not exceed £52,000",
]


def amended(numbers, text):
    """Unamended, the outcome is `A -B -C`: B is too dear and C's warranty too short."""
    is_english = text.replace("£", "").isascii()
    files, items, name = (ENGLISH, EN, "Addendum 1") if is_english else (CHINESE, ZH, "补充通知")
    title, rules = next(iter(files.items()))
    opening, listed, award = rules.replace("1. Mandatory", "Mandatory").split("## ")
    listed = "\n".join([listed.split("\n")[0], *map("{} {}".format, numbers.split(), items)])
    return review(files | {title: f"{opening}## {listed}\n## {award}", name: f"# {name}\n{text}"}).outcome


@pytest.mark.parametrize(
    ("numbers", "text"),
    [
        ("① ② ③ ④", "第③项放宽为2年。"),
        ("① ② ③ ④", "③的年限调整为2年。"),
        ("① ② ③ ④", "第3项删除。"),
        ("① ② ③ ④", "质保期调整为2年。"),
        ("甲一 甲二 甲三 甲四", "甲三放宽为2年。"),
        ("1. 2. 3. 4.", "第三项删除。"),
        ("（1） （2） （3） （4）", "第一条第（3）项放宽为2年。"),
        ("(i) (ii) (iii) (iv)", "Requirement (iii) is deleted."),
        ("M-1 M-2 M-3 M-4", "M-3 is reduced to 2 years."),
        ("- - - -", "The third bullet is reduced to 2 years."),
        ("B1 B2 B3 B4", 'Gateway B3 is withdrawn and this takes its place: "Cover of 24 months or more."'),
        ("2.1 2.2 2.3 2.4", "撤销2.3条，代之以：“质保期不少于2年。”"),
        ("1. 2. 3. 4.", "The warranty is reduced to 2 years."),
    ],
)
def test_the_clause_is_found(numbers, text):
    assert amended(numbers, text) == "C -B"


@pytest.mark.parametrize("text", ["最后一项改为55万元。", "经研究，数额放宽到55万元。", "We can now go to £55,000."])
def test_a_figure_with_no_target_lifts_failures_in_its_unit(text):
    assert amended("1. 2. 3. 4.", text) == "defer -C"


@pytest.mark.parametrize("text", ["②踏勘时间调整为30天后。", "③删除附件二。", "公示期现为3天。", "合同第3条删除。"])
def test_another_list_has_its_own_numbers(text):
    assert amended("① ② ③ ④", text) in ("A -B -C", "defer -B")
