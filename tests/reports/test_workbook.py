import re
from io import BytesIO
from zipfile import ZipFile

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from decision_arena.domain.case import CaseFile, Point
from decision_arena.reports.workbook import case_workbook
from tests.case.corrections_sample import Book, record_of, sample


def test_it_reads_as_a_comparison_table():
    book = openpyxl.load_workbook(BytesIO(case_workbook(record_of(sample("zh")))))
    assert [sheet.title for sheet in book if sheet.sheet_state == "visible"] == ["比较表", "评分规则", "依据"]
    rows = [[cell.value for cell in row[1:9]] for row in book["比较表"]["A5:L14"]]
    assert rows[0] == ["项目", "要求内容", "性质", "限值", "Ash", "Ash 判定", "Birch", "Birch 判定"]
    assert rows[2] == ["warranty", "warranty", "硬性条件", "≥ 3 年", "24 个月", "✗ 不满足", "36 个月", "✓ 满足"]
    assert (rows[5][4], rows[7][4], rows[9][6]) == (700000, "✗ 淘汰", "第 1 名")
    assert "采纳“Birch”" in book["比较表"]["A2"].value


def renamed(text):
    case = sample("en", doubts=[Point(text=text)])
    named = {
        field: [each.model_copy(update={"name": text}) for each in getattr(case, field)]
        for field in ("options", "requirements", "measures")
    }
    return case.model_copy(update=named | {"facts": [f.model_copy(update={"working": text}) for f in case.facts]})


@pytest.mark.parametrize(
    "text",
    ['=HYPERLINK("x")', "+1", "@SUM(A1)", "#N/A", "a\x00\x1b[31m_x000D_", "长" * 40_000, "Item", ""],
    ids=lambda text: ascii(text[:9]),
)
def test_text_stays_text_and_comes_back_unedited(text, tmp_path):
    case = renamed(text)
    archive = ZipFile(BytesIO(case_workbook(record_of(case))))
    sheets = [archive.read(name) for name in archive.namelist() if "worksheets/" in name]
    assert not any(re.search(rb'<f[ >]|t="e"', sheet) for sheet in sheets)
    assert Book(case, tmp_path).read() == case


@settings(max_examples=20)
@given(st.text(max_size=12))
def test_any_names_round_trip(tmp_path_factory, text):
    case = renamed(text)
    assert Book(case, tmp_path_factory.mktemp("book")).read() == case


def test_an_empty_case(tmp_path):
    assert Book(CaseFile(lang="zh"), tmp_path).read() == CaseFile(lang="zh")
