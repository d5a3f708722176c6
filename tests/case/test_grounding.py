from datetime import date
from decimal import Decimal

import pytest

from decision_arena.case.attribution import Passage
from decision_arena.case.formula import FormulaError, compute
from decision_arena.case.grounded import UngroundedError
from decision_arena.case.grounding import Grounds


def grounds(own, context="", hint=""):
    return Grounds([Passage(own, hint)], [Passage(context, "")], date(2026, 6, 15), "zh")


@pytest.mark.parametrize(
    ("quote", "formula", "unit", "value"),
    [
        ("不含税540,000元，税率13%", "540000 * (1 + 13%)", "元", 610_200),
        ("不含税540,000元，税率13%", "540000 * 1.13", "元", 610_200),
        ("人民币伍拾捌万伍仟元整", "585000", "元", 585_000),
        ("总价57.3万元", "57.3", "万元", 573_000),
        ("总价57.3万元", "573000", "元", 573_000),
        ("£2,500 per month", "2500 * 12", "GBP", 30_000),
        ("货款50,000元，先付六成", "50000 * 60%", "元", 30_000),
        ("8,930 loads on time out of 9,500", "8930 / 9500 * 100", "%", 94),
        ("平均每分钟185件", "185 * 60", "件/小时", 11_100),
        ("六站五年，建设费96万元，每站每年4.8万元", "96 + 4.8 * 6 * 5", "万元", 2_400_000),
        ("12 euro cents per page, for 5,000 pages", "12 / 100 * 5000", "EUR", 600),
        ("12.9 kWh per 24 hours", "12.9", "kWh/24h", Decimal("12.9")),
        ("2016年毕业，同年8月入职", "2016-08", "date", 20160101),
        ("预付420万元，合同价2400万元", "420 / 2400", "%", Decimal("17.5")),
        ("预付420万元，合同价2400万元", "100 * 420 / 2400", "%", Decimal("17.5")),
        ("预付420万元，合同价2400万元", "420 / 2400 * 100%", "%", Decimal("17.5")),
        ("过机30,000件，错分6件", "6 / 30000", "%", Decimal("0.02")),
        ("91% | 89% | 93%", "(91 + 89 + 93) / 3", "%", 91),
        ("91% | 89% | 93%", "(91% + 89% + 93%) / 3", "%", 91),
        ("月薪2.2万元", "2.2 * 12", "万元/年", 264_000),
        ("£30,000 a year", "30000 / 12", "GBP per month", 2500),
        ("质保2年", "2 * 12", "个月", 24),
        ("Preference claimed: None", "0", "", 0),
        ("82 | 85 | 79", "(82 + 85 + 79) / 3", "", 82),
        ("有效期至2027年3月31日", "2027-03-31", "date", 20270331),
        ("within the last 12 months", "today - 12 months", "date", 20250615),
    ],
)
def test_code_computes_from_quoted_numbers(quote, formula, unit, value):
    assert grounds(quote).value(formula, unit).quantity.value == value


@pytest.mark.parametrize(
    ("quote", "formula", "unit"),
    [
        ("不含税540,000元，税率13%", "610200", "元"),
        ("总价540,000元", "540000 * (1 + 6%)", "元"),
        ("总价198万元", "98", "万元"),
        ("总价87.5万元", "87.5", "元"),
        ("质保24个月", "24", "年"),
        ("price $90,000", "90000", "元"),
        ("82 | 85 | 79", "(82 + 85 + 79) / 2", ""),
        ("有效期至2025年3月31日", "2027-03-31", "date"),
    ],
)
def test_a_number_or_unit_that_is_not_quoted_is_refused(quote, formula, unit):
    with pytest.raises(UngroundedError):
        grounds(quote).value(formula, unit)


def test_a_bare_cell_has_its_headings_unit():
    assert grounds("87.5", hint="万元").value("87.5", "万元").quantity.value == 875_000
    with pytest.raises(UngroundedError):
        grounds("87.5", hint="万元").value("87.5", "元")


def test_the_tender_may_lend_a_rate_but_not_the_figure():
    assert grounds("100元", "税率13%").value("100 * (1 + 13%)", "元").quantity.value == 113
    with pytest.raises(UngroundedError):
        grounds("完全响应", "质保不少于3年").value("3", "年")


def test_overlapping_spells_are_counted_once():
    quoted = grounds("2018.06-2021.06 甲公司；2020.06-至今 乙公司")
    months = quoted.dates.experience([("2018-06", "2021-06"), ("2020-06", "present")]).quantity
    assert months.unit == "month" and 95 <= months.value <= months.ends[-1] <= 97


def test_a_spell_runs_to_the_present_only_if_the_quote_says_so():
    with pytest.raises(UngroundedError):
        grounds("2018.06-2021.06 甲公司").dates.experience([("2018-06", "present")])


def test_formulas_are_exact():
    assert compute("0.1 + 0.2") == Decimal("0.3")
    field = [{"val1": Decimal(80)}, {"val1": Decimal(100)}]
    assert compute("30 × lowest(val1) ÷ val1", field[1], field) == 24


@pytest.mark.parametrize("formula", ["__import__('os')", "9 ** 9 ** 9", "val1.real", "1 / 0", "(" * 300, "", "[1]"])
def test_a_formula_is_only_arithmetic(formula):
    with pytest.raises(FormulaError):
        compute(formula, {"val1": Decimal(1)})


def delivered(quote, value):
    return Grounds([Passage(quote, "")], [], date(2026, 6, 15), "zh", near=date(2027, 5, 28)).value(value, "date")


@pytest.mark.parametrize("quote", ["末批5月20日到库", "by 20th May", "May 20 at the latest"])
def test_a_day_without_a_year_is_in_the_year_nearest_the_limit(quote):
    assert delivered(quote, "2027-05-20").quantity.value == 20270520
    for other in ("2026-05-20", "2027-05-02", "2027-05-21", "2027-06-20"):
        with pytest.raises(UngroundedError):
            delivered(quote, other)


@pytest.mark.parametrize("quote", ["2028年5月20日到库", "by 20 May 2028"])
def test_a_stated_year_cannot_be_replaced(quote):
    with pytest.raises(UngroundedError):
        delivered(quote, "2027-05-20")


@pytest.mark.parametrize("unit", ["kWh", "kWh per day", "kWh per day per unit"])
def test_a_rate_may_be_spelled_out_more_or_less(unit):
    assert grounds("no more than 9.0 kWh per day per unit").value("9.0", unit).quantity.value == 9


def test_a_count_keeps_the_rate_that_its_quote_gives():
    assert grounds("每小时不少于9件").value("9", "件").quantity.unit == "件/hour"


@pytest.mark.parametrize(
    ("quote", "unit"), [("9 km/h", "km"), ("9 kWh per month", "kWh per day"), ("共9件", "件/小时")]
)
def test_another_rate_is_another_unit(quote, unit):
    with pytest.raises(UngroundedError):
        grounds(quote).value("9", unit)


@pytest.mark.parametrize(
    ("quote", "formula", "unit"),
    [
        ("每小时185件", "185 * 60", "件/小时"),
        ("总价9,600元", "9600 / 100", "元"),
        ("合格率0.9%", "0.9 * 100", "%"),
        ("月薪2.2万元", "2.2 * 12", "元"),
        ("质保24个月", "24 * 12", "个月"),
        ("No deposit", "0", "GBP"),
    ],
)
def test_a_conversion_needs_its_unit_in_the_quotes(quote, formula, unit):
    with pytest.raises(UngroundedError):
        grounds(quote).value(formula, unit)


def test_today_must_be_promised():
    assert delivered("现已离职，随时可以上班", "today").quantity.value == 20260615
    with pytest.raises(UngroundedError):
        delivered("到岗时间另议", "today")


@pytest.mark.parametrize(
    ("quote", "value", "day"),
    [
        ("I must give three weeks' notice", "today + 3 weeks", 20260706),
        ("录用后20天内到岗", "today + 20 days", 20260705),
        ("Notice is two months", "today + 2 months", 20260815),
    ],
)
def test_notice_runs_from_today(quote, value, day):
    assert delivered(quote, value).quantity.value == day


def test_notice_keeps_its_unit():
    with pytest.raises(UngroundedError):
        delivered("I must give three months' notice", "today + 3 days")


@pytest.mark.parametrize("quote", ["Planner, February 2021 onward", "2021年2月入职，现任计划员"])
def test_a_spell_may_be_left_open_in_other_words(quote):
    assert grounds(quote).dates.experience([("2021-02", "present")]).quantity.value >= 64
