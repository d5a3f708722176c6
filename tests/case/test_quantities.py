from datetime import date
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from decision_arena.case.dates import date_quantity, find_dates, months_covered
from decision_arena.case.matrix import within
from decision_arena.case.quantities import find_quantities, parse_quantity
from decision_arena.case.rules.prices.pricing import is_taxed, tax_rate
from decision_arena.case.rules.requirements.bounds import amounts, period_of
from decision_arena.case.units import CURRENCIES, convert, show
from decision_arena.domain.quantity import Limit, Quantity

counts = st.integers(1, 9999)
hundredths = st.integers(1, 999_999).map(lambda n: Decimal(n) / 100)
days = st.dates(date(1990, 1, 1), date(2090, 12, 31))


def amount(value, unit="", upto=None):
    return Quantity(value=Decimal(str(value)), unit=unit, upto=upto and Decimal(str(upto)))


def capitals(number):
    """大写 as a cashier writes it, built apart from the parser."""
    text, gap = "", False
    for place, digit in reversed(list(enumerate(reversed(str(number))))):
        if digit != "0":
            text += "零" * gap + "零壹贰叁肆伍陆柒捌玖"[int(digit)] + ["", "拾", "佰", "仟"][place % 4]
        gap = digit == "0"
        if place in (4, 8) and number // 10**place % 10_000:
            text += "万" if place == 4 else "亿"
    return text


@given(hundredths, st.sampled_from([("万元", 10**4), ("亿元", 10**8), (" 万元", 10**4), ("元", 1)]))
def test_multipliers(number, scale):
    assert parse_quantity(f"报价{number}{scale[0]}，含运费") == amount(number * scale[1], "CNY")


@given(st.integers(1, 10**11))
def test_capitals_agree_with_figures(number):
    found = find_quantities(f"人民币{capitals(number)}元整（¥{number:,}.00）")
    assert [mention.quantity for mention in found] == [amount(number, "CNY")] * 2


@given(hundredths, st.sampled_from([("报价（万元）", 10**4, "CNY"), ("Cost (£000)", 1000, "GBP"), ("载重/t", 1, "t")]))
def test_a_header_gives_its_unit(number, header):
    assert parse_quantity(str(number), header[0]) == amount(number * header[1], header[2])


@given(counts)
def test_a_unit_in_the_cell_outranks_the_header(number):
    assert parse_quantity(f"{number}元", "报价（万元）") == amount(number, "CNY")


@given(counts, st.sampled_from([("year", "month", 12), ("t", "kg", 1000), ("week", "day", 7), ("%", "‰", 10)]))
def test_exact_conversions_go_both_ways(number, pair):
    large, small, factor = pair
    assert convert(amount(number, large), small) == amount(number * factor, small)
    assert convert(amount(number * factor, small), large) == amount(number, large)


@given(days.filter(lambda day: day.day <= 28), st.integers(1, 60))
def test_months_in_days_cover_the_calendar(start, months):
    years, month = divmod(start.month - 1 + months, 12)
    span = convert(amount(months, "month"), "day")
    assert span.value <= (start.replace(start.year + years, month + 1) - start).days <= span.ends[-1]


@given(counts, counts, st.lists(st.sampled_from(sorted(set(CURRENCIES.values()))), min_size=2, max_size=2, unique=True))
def test_currencies_are_never_compared(price, cap, pair):
    assert within(amount(price, pair[0]), Limit(comparator="<=", quantity=amount(cap, pair[1]))) == "unknown"


BOUNDS = {
    "<=": [
        "不超过{}天",
        "{}天以内",
        "{}天及以下",
        "≤{}天",
        "no more than {} days",
        "within {} days",
        "{} days or less",
    ],
    ">=": ["不少于{}天", "{}天以上", "至少{}天", "满{}天", "at least {} days", "not less than {} days"],
    "<": ["不足{}天", "少于{}天", "under {} days", "fewer than {} days"],
    ">": ["超过{}天", "大于{}天", "more than {} days", "over {} days"],
}


@given(counts, st.sampled_from([(sign, form) for sign, forms in BOUNDS.items() for form in forms]))
def test_a_bound_includes_its_figure_or_does_not(number, bound):
    [found] = amounts(bound[1].format(number))
    assert (found.comparator, found.quantity) == (bound[0], amount(number, "day"))
    status = within(found.quantity, Limit(comparator=found.comparator, quantity=found.quantity))
    assert status == ("met" if "=" in bound[0] else "not_met")


@given(
    days, st.sampled_from(["{0.year}年{0.month}月{0.day}日", "{0}", "{0.day} {0:%B %Y}", "{0:%b} {0.day}, {0.year}"])
)
def test_dates(day, form):
    assert [mention.quantity for mention in find_quantities(f"有效期至 {form.format(day)}。")] == [date_quantity(day)]


def test_a_date_that_could_be_either_way_round_is_a_range():
    assert parse_quantity("03/04/2026") == amount(20260304, "date", 20260403)


@given(st.lists(st.tuples(days, days).map(sorted), min_size=1, max_size=4))
def test_overlapping_periods_count_once(periods):
    spans = [(date_quantity(start), date_quantity(end)) for start, end in periods]
    assert months_covered(spans * 2) == months_covered(spans[::-1])
    assert months_covered(spans).value >= months_covered(spans[:1]).value


@given(st.integers(1, 27), st.sampled_from(["税率{}%", "含{}%增值税", "VAT at {}%", "VAT rate ; {}%"]))
def test_tax_rates(rate, form):
    assert tax_rate([form.format(rate), "预付款30%"]) == rate


@pytest.mark.parametrize(
    ("text", "taxed"),
    [
        ("含税总价", True),
        ("不含增值税", False),
        ("未税", False),
        ("inc. VAT", True),
        ("plus VAT", False),
        ("总价", None),
    ],
)
def test_tax_basis(text, taxed):
    assert is_taxed(text) is taxed


@pytest.mark.parametrize(("text", "months"), [("每年", 12), ("per month", 1), ("three-year cost", 36), ("总价", None)])
def test_periods(text, months):
    assert period_of(text) == months


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("百分之十五", amount(15, "%")),
        ("万分之三", amount("0.03", "%")),
        ("八成", amount(80, "%")),
        ("两成半", amount(25, "%")),
        ("六成五", amount(65, "%")),
        ("99.95%", amount("99.95", "%")),
        ("两万五", amount(25_000)),
        ("3年4个月", amount(40, "month")),
        ("一年半", amount("1.5", "year")),
        ("开标后（90）天", amount(90, "day")),
        ("£1.2m", amount(1_200_000, "GBP")),
        ("Year 3 £12,000", amount(12_000, "GBP")),
        ("1.234,50 €", amount("1234.5", "EUR")),
        ("twenty-four months", amount(24, "month")),
        ("达到-30℃", amount(-30, "°C")),
        ("零下18℃", amount(-18, "°C")),
        ("-40℃至+45℃", amount(-40, "°C", 45)),
        ("20-30万元", amount(200_000, "CNY", 300_000)),
        ("每小时1200件", amount(1200, "件/hour")),
    ],
)
def test_spellings(text, expected):
    assert parse_quantity(text) == expected


@pytest.mark.parametrize(
    "text",
    ["ISO 9001", "第3条", "统一", "任何一项", "10:30", "8月20日", "by 4 June", "账号6232000011112222333", "三成员"],
)
def test_what_is_no_amount(text):
    assert find_quantities(text) == []


@given(st.text("0123456789.,-万亿元年月日%£ 壹拾点/m()", max_size=24))
def test_any_text_is_read_without_error_and_in_place(text):
    assert all(
        text[mention.start : mention.end] == mention.text for mention in [*find_quantities(text), *find_dates(text)]
    )


@pytest.mark.parametrize(
    ("quantity", "lang", "shown"),
    [
        (amount(135, "month", 136), "zh", "135–136 个月"),
        (amount(1, "day", 2), "en", "1–2 days"),
        (amount(48_000, "GBP/year"), "en", "£48,000 a year"),
        (amount("1234.5", "CNY"), "zh", "1,234.50 元"),
        (amount(Decimal(40) / 12, "year"), "en", "3.33 years"),
        (amount("99.995", "%"), "en", "99.995%"),
        (amount(20260201, "date", 20260228), "zh", "2026-02"),
    ],
)
def test_figures_as_shown(quantity, lang, shown):
    assert show(quantity, lang) == shown


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("色温4000K", amount(4000, "kelvin")),
        ("a salary of 40K", amount(40_000)),
        ("扭矩300Nm", amount(300, "Nm")),
        ("波长532nm", amount(532, "nm")),
        ("5 MW", amount(5, "MW")),
        ("5A级景区", None),
    ],
)
def test_a_symbol_is_read_in_its_own_case(text, expected):
    assert parse_quantity(text) == expected
