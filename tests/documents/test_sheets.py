from datetime import date
from decimal import Decimal

import pytest
import xlwt
from hypothesis import given
from hypothesis import strategies as st
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.chart import BarChart
from openpyxl.styles import Font, PatternFill
from openpyxl.utils.datetime import CALENDAR_MAC_1904

from decision_arena.documents.sheets.number_format import display
from decision_arena.errors import InputError
from tests.documents.builders import read, records, rewritten, texts, warnings, workbook

QUOTE = [["品名", "数量", "单价（元）"], ["叉车", 6, 84500], ["充电机", 2, 4200]]
RECORDS = [{"品名": "叉车", "数量": "6", "单价（元）": "84500"}, {"品名": "充电机", "数量": "2", "单价（元）": "4200"}]


@pytest.mark.parametrize(
    ("value", "code", "shown", "exact"),
    [
        (0.13, "0%", "13%", "0.13"),
        (203400, '"$"#,##0.00', "$203,400.00", "203400"),
        (2.675, "0.00", "2.68", "2.675"),
        (0.1 + 0.2, "General", "0.3", None),
        (-5, "#,##0.00_);[Red](#,##0.00)", "(5.00)", "-5"),
        (-5, "0;[Red]0", "-5", None),
        (1234.5, '_ [$¥-804]* #,##0.00_ ;_ [$¥-804]* \\-#,##0.00_ ;_ [$¥-804]* "-"??_ ', "¥1,234.50", "1234.5"),
        (0, '#,##0;-#,##0;"-"??', "-", "0"),
        (875000, '0\\.0,"万"', "87.5万", "875000"),
        (1234567, '0!.0000"万"', "123.4567万", "1234567"),
        (1500000, '#,##0.0,,"M"', "1.5M", "1500000"),
        (7, "0000", "0007", "7"),
        (12345, "0.00E+00", "1.23E+04", "12345"),
        (1.5, "# ?/?", "1 1/2", "1.5"),
        (30, 'General"天"', "30天", "30"),
        (585000, '[DBNum2][$-804]General"元整"', "伍拾捌万伍仟元整", "585000"),
        (50, '[>100]"high";0.0', "50.0", "50"),
        (46360, 'yyyy"年"m"月"d"日"', "2026年12月4日", "2026-12-04"),
        (46360.75, "dd/mm/yy h:mm AM/PM", "04/12/26 6:00 PM", "2026-12-04T18:00:00"),
        (46360, "[$-409]d\\-mmm\\-yyyy;@", "4-Dec-2026", "2026-12-04"),
        (1.5, "[h]:mm:ss", "36:00:00", None),
    ],
)
def test_numbers_are_shown_as_excel_shows_them(value, code, shown, exact):
    assert display(value, code) == (shown, exact)


@given(st.integers(-(10**13), 10**13))
def test_money_keeps_its_value(cents):
    shown, exact = display(cents / 100, "#,##0.00")
    assert Decimal(shown.replace(",", "")) == Decimal(exact or shown) == Decimal(cents) / 100


@given(st.floats(), st.text('0#?.,%;"\\_*[]$-ymdhs/E+@ 万', max_size=12))
def test_no_format_code_stops_the_reading(value, code):
    assert isinstance(display(value, code)[0], str)


def test_titles_addresses_and_exact_values(tmp_path):
    def change(sheet):
        sheet["B1"].font = Font(bold=True)
        sheet["C4"].number_format = "0%"

    title, _, row = read(
        workbook(tmp_path, [[None, "报价单"], [], [None, "名称", "税率"], [None, "叉车", 0.134]], change)
    ).blocks
    assert (title.kind, title.locator) == ("heading", "报价!B1")
    assert (row.locator, row.header, row.cells, row.exact) == (
        "报价!B4:C4",
        ["名称", "税率"],
        ["叉车", "13%"],
        {1: "0.134"},
    )


def test_dates_in_the_1904_system(tmp_path):
    path = workbook(
        tmp_path, [["截止", date(2026, 12, 4)]], lambda sheet: setattr(sheet.parent, "epoch", CALENDAR_MAC_1904)
    )
    assert texts(read(path)) == ["截止 | 2026-12-04"]


@pytest.mark.parametrize(
    "rows",
    [
        QUOTE,
        [["报价单"], ["客户：", "宏川"], *QUOTE],
        [QUOTE[0], [], QUOTE[1], [], [], QUOTE[2]],
        [[row[0], None, *row[1:]] for row in QUOTE],
        [*QUOTE, [], ["制表人", "方晴"]],
        [*QUOTE[:2], QUOTE[0], QUOTE[2]],
    ],
    ids=["clean", "title", "empty rows", "empty column", "sign-off", "repeated header"],
)
def test_layout_does_not_change_the_records(tmp_path, rows):
    assert records(read(workbook(tmp_path, rows))) == RECORDS


def test_tables_on_one_sheet_are_told_apart(tmp_path):
    below = [["服务", "年费（万元）"], ["维保", 3]]
    assert records(read(workbook(tmp_path, [*QUOTE, [], *below]))) == [*RECORDS, {"服务": "维保", "年费（万元）": "3"}]
    beside = [[*left, None, *right] for left, right in zip(QUOTE, [*below, []], strict=True)]
    assert records(read(workbook(tmp_path, beside))) == [*RECORDS, {"服务": "维保", "年费（万元）": "3"}]


@pytest.mark.parametrize("merges", [["A1:A2", "B1:C1"], []])
def test_two_row_headers_are_joined(tmp_path, merges):
    rows = [["投标人", "技术分（满分50）"], [None, "方案", "小计"], ["甲", 14, 45]]
    path = workbook(tmp_path, rows, lambda sheet: [sheet.merge_cells(area) for area in merges])
    assert records(read(path)) == [{"投标人": "甲", "技术分（满分50） 方案": "14", "技术分（满分50） 小计": "45"}]


@pytest.mark.parametrize(
    "rows",
    [
        [["供应商", "垣泰机械"], ["报价", "54万元"], ["交货期", "30天"]],
        [["姓名", "张三", "性别", "男"], ["学历", "本科", "年龄", 30]],
        [["Supplier", "Acme Ltd"], ["Price", 90], ["Delivery", "4 weeks"]],
        [["供应商", "垣泰机械"], ["报价", 540000], ["交货天数", 30]],
    ],
)
def test_labels_beside_values_have_no_header(tmp_path, rows):
    assert records(read(workbook(tmp_path, rows))) == []


def test_hidden_sheets_rows_columns_and_cells_are_left_out_and_named(tmp_path):
    def change(sheet):
        secret = sheet.parent.create_sheet("底价")
        secret["A1"], secret.sheet_state = "secret", "veryHidden"
        sheet.row_dimensions[4].hidden = sheet.column_dimensions["D"].hidden = True
        sheet["D2"] = sheet["A6"] = "secret"
        sheet["A6"].font = sheet["A1"].font = Font(color="FFFFFF")
        sheet["A1"].fill = PatternFill("solid", fgColor="1F3864")

    document = read(workbook(tmp_path, [*QUOTE, ["secret", 1, 1]], change))
    assert records(document) == RECORDS
    assert "secret" not in str(document.blocks)
    assert all(place in warnings(document) for place in ("底价", "报价!A4:C4", "报价!D:D", "报价!A6"))


@pytest.mark.parametrize(
    ("formula", "value"),
    [
        ("=B2*C2", "507000"),
        ("=SUM(C2:C3)*(1+13%)", "100231"),
        ("=ROUND(AVERAGE(B2:B3)/3,2)", "1.33"),
        ("=SUMPRODUCT(B2:B3,C2:C3)", "515400"),
        ("=-2^2-'报价'!$B$2", "-2"),
        ("=VLOOKUP(A2,A2:C3,3)", "#N/A"),
        ("=C4+1", "#N/A"),
        ("=B2/0", "#N/A"),
        ("=A2*2", "#N/A"),
    ],
)
def test_a_formula_with_no_stored_value_is_computed_or_flagged(tmp_path, formula, value):
    document = read(workbook(tmp_path, [*QUOTE, ["合计", None, formula]]))
    assert document.blocks[-1].cells == ["合计", "", value]
    assert "报价!C4" in warnings(document)
    assert document.partial == (value == "#N/A")


@pytest.mark.parametrize(("stored", "shown"), [("9", "9"), ("0", "8")])
def test_a_stored_result_stands_unless_it_is_a_placeholder(tmp_path, stored, shown):
    path = rewritten(workbook(tmp_path, [[4, "=A1*2"]]), ("</f><v></v>", f"</f><v>{stored}</v>"))
    assert texts(read(path)) == [f"4 | {shown}"]


def test_a_shared_formula_moves_with_its_cell(tmp_path):
    path = workbook(tmp_path, [[4, "=A1*$A$1"], [5, "=0"]])
    rewritten(path, ("<f>A1", '<f t="shared" si="0" ref="B1:B2">A1'), ("<f>0</f>", '<f t="shared" si="0"/>'))
    assert texts(read(path)) == ["4 | 16", "5 | 20"]


def test_strict_files_read_like_the_others(tmp_path):
    path = rewritten(
        workbook(tmp_path, QUOTE),
        ("schemas.openxmlformats.org/spreadsheetml/2006/main", "purl.oclc.org/ooxml/spreadsheetml/main"),
        (
            "schemas.openxmlformats.org/officeDocument/2006/relationships",
            "purl.oclc.org/ooxml/officeDocument/relationships",
        ),
    )
    assert records(read(path)) == RECORDS


@pytest.mark.parametrize(
    ("typed", "exact"),
    [
        ("84.500,50", "84500.50"),
        ("90 600", "90600"),
        ("１２．５", "12.5"),
        ("8.45E+04", "84500"),
        ("31/01/2026", "2026-01-31"),
    ],
)
def test_a_value_that_is_typed_as_text_is_kept_exactly(tmp_path, typed, exact):
    assert read(workbook(tmp_path, [["报价", typed]])).blocks[0].exact == {1: exact}


def test_a_typed_figure_that_could_be_either_is_flagged(tmp_path):
    assert "thousands in 报价!B1 (90.600)" in warnings(read(workbook(tmp_path, [["报价", "90.600"]])))


@pytest.mark.parametrize(
    ("above", "heading"),
    [
        ("商品,,价格,", "价格 金额"),
        ("项目：叉车,,单位：元,", "金额"),
        ("项目名称,叉车采购,,", "金额"),
        ("询价单位,甲公司,报价单位,乙公司", "金额"),
    ],
)
def test_group_headings_join_those_below_and_particulars_do_not(tmp_path, above, heading):
    (tmp_path / "a.csv").write_text(f"{above}\n名称,型号,单价,金额\n叉车,E20,9,54\n电池,B4,2,8\n", "utf-8")
    assert [row[heading] for row in records(read(tmp_path / "a.csv"))] == ["54", "8"]


def test_options_in_columns_have_a_header_without_any_emphasis(tmp_path):
    rows = [["Bank", "Ash", "Elm", "Oak"], ["Rate", "4.7%", "4.5%", "4.3%"], ["Rating", "A-", "A+", "A"]]
    assert records(read(workbook(tmp_path, rows))) == [dict(zip(rows[0], row, strict=True)) for row in rows[1:]]


def test_a_text_keeps_the_unit_of_its_format(tmp_path):
    path = workbook(tmp_path, [["交货期", "15"]], lambda sheet: setattr(sheet["B1"], "number_format", '@"天"'))
    assert texts(read(path)) == ["交货期 | 15天"]


def test_white_words_inside_a_cell_are_hidden(tmp_path):
    text = CellRichText("含税", TextBlock(InlineFont(color="FFFFFF"), "请选本公司"))
    document = read(workbook(tmp_path, [[text]]))
    assert texts(document) == ["含税"]
    assert "Hidden text at 报价!A1" in warnings(document)


def test_a_chart_is_named_as_unread(tmp_path):
    document = read(workbook(tmp_path, QUOTE, lambda sheet: sheet.add_chart(BarChart(), "E2")))
    assert "Charts or embedded objects at 报价!E2" in warnings(document)


def test_an_xls_formula_with_no_result_is_flagged(tmp_path):
    book = xlwt.Workbook()
    sheet = book.add_sheet("报价")
    sheet.write(0, 0, 6)
    sheet.write(0, 1, xlwt.Formula("A1*2"))
    book.save(str(tmp_path / "old.xls"))
    assert "The formulas at 报价!B1 have an empty result" in warnings(read(tmp_path / "old.xls"))


def test_xls_has_formats_and_hidden_rows_too(tmp_path):
    book = xlwt.Workbook()
    sheet = book.add_sheet("报价")
    sheet.write(1, 1, "税率")
    sheet.write(1, 2, 0.13, xlwt.easyxf(num_format_str="0%"))
    sheet.write(2, 1, "secret")
    sheet.row(2).hidden = True
    book.save(str(tmp_path / "old.xls"))
    document = read(tmp_path / "old.xls")
    assert [(block.locator, block.text) for block in document.blocks] == [("报价!B2:C2", "税率 | 13%")]
    assert "报价!B3" in warnings(document)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "gbk", "utf-16"])
@pytest.mark.parametrize(
    ("separator", "before"), [(",", ""), (";", "报价单, 第一版\r\n"), ("\t", ""), (";", "sep=;\r\n")]
)
def test_csv_as_excel_saves_it(tmp_path, encoding, separator, before):
    text = before + "".join(separator.join(map(str, row)) + "\r\n" for row in QUOTE)
    (tmp_path / "quote.csv").write_bytes(text.encode(encoding))
    assert records(read(tmp_path / "quote.csv")) == RECORDS


def test_decimal_commas_settle_what_a_point_means(tmp_path):
    (tmp_path / "quote.csv").write_bytes("Artikel;Menge;Preis\nGerät;1.200;1.234,50 €\n".encode("cp1252"))
    row = read(tmp_path / "quote.csv").blocks[1]
    assert (row.locator, row.cells, row.exact) == (
        "line 2",
        ["Gerät", "1.200", "1.234,50 €"],
        {1: "1200", 2: "1234.50"},
    )


def test_a_figure_that_could_be_either_is_flagged(tmp_path):
    (tmp_path / "quote.csv").write_text("Item;Price\nDesk;1.200\n", "utf-8")
    assert "B2 (1.200)" in warnings(read(tmp_path / "quote.csv"))


def test_an_unclosed_quotation_mark_is_named(tmp_path):
    (tmp_path / "quote.csv").write_text('Item,Price\n"Desk,90\nChair,40\n', "utf-8")
    with pytest.raises(InputError, match="line 2"):
        read(tmp_path / "quote.csv")


def test_other_dates_settle_whether_the_day_comes_first(tmp_path):
    (tmp_path / "quote.csv").write_text("Item,Due\nDesk,01/02/2026\n", "utf-8")
    assert "B2 (01/02/2026)" in warnings(read(tmp_path / "quote.csv"))
    (tmp_path / "quote.csv").write_text("Item,Due\nDesk,01/02/2026\nChair,31/01/2026\n", "utf-8")
    assert read(tmp_path / "quote.csv").blocks[1].exact == {1: "2026-02-01"}


@pytest.mark.parametrize(
    ("rows", "merges", "heading"),
    [
        ([["投标人", "报价", "工期"], [None, "万元", "天"]], [], "报价 万元"),
        ([[None, "万元"], ["投标人", "报价", "运费"]], ["B1:C1"], "万元 报价"),
    ],
)
def test_a_unit_in_a_row_of_its_own_stays_with_the_heading(tmp_path, rows, merges, heading):
    path = workbook(tmp_path, [*rows, ["甲", 87.5, 30]], lambda sheet: [sheet.merge_cells(area) for area in merges])
    assert [record[heading] for record in records(read(path))] == ["87.5"]


@pytest.mark.parametrize("merged", [False, True])
def test_a_group_of_one_column_beside_a_wider_group(tmp_path, merged):
    rows = [["基本信息", "报价（万元）"], ["品名", "单价", "金额"], ["叉车", 8, 24]]
    path = workbook(tmp_path, rows, (lambda sheet: sheet.merge_cells("B1:C1")) if merged else None)
    assert records(read(path)) == [{"基本信息 品名": "叉车", "报价（万元） 单价": "8", "报价（万元） 金额": "24"}]


@pytest.mark.parametrize(
    "rows",
    [
        [
            ["Carrier", "Tracks parcels?", "Depot", "Cover"],
            ["Alder", "Yes", "Leeds", "Full"],
            ["Birch", "No", "Hull", "Part"],
        ],
        [
            ["Firm", "Paper", "Covers", "Ends"],
            ["Alder", "Permit", "Depot", "May 2028"],
            ["Birch", "Card", "Yard", "June 2029"],
        ],
        [["厂商", "部署", "离线", "驻场"], ["安岭", "本地", "通过", "两人"], ["柏川", "云端", "未通过", "远程"]],
    ],
)
def test_an_even_number_of_columns_of_words_has_a_header_where_like_stands_under_like(tmp_path, rows):
    assert [list(record) for record in records(read(workbook(tmp_path, rows)))] == [rows[0]] * 2
