import subprocess
from datetime import datetime
from decimal import Decimal
from pathlib import Path

import pytest

from decision_arena.case.corrections import read_corrections
from decision_arena.case.matrix import limits_text
from decision_arena.domain.case import AwardRule, Point, Term
from decision_arena.errors import InputError
from tests.case.cases import COMPOSITE, amount
from tests.case.corrections_sample import BRIEF, Book, notes, sample, winner

SHARES = AwardRule(
    text="weighted",
    direction="highest",
    terms=[
        Term(name="price", weight=Decimal("0.3"), formula="100 * lowest(val1) / val1"),
        Term(name="mark", weight=Decimal("0.7"), formula="val2"),
    ],
)


@pytest.fixture
def book(tmp_path):
    return Book(sample("en"), tmp_path)


def refusal(book):
    with pytest.raises(InputError) as error:
        book.read()
    assert error.value.words.zh != error.value.words.en
    return str(error.value)


@pytest.mark.parametrize("lang", ["zh", "en"])
def test_an_unedited_workbook_gives_the_same_case(lang, tmp_path):
    case = sample(lang, SHARES, doubts=[Point(text="An addendum was not understood.")])
    book = Book(case, tmp_path)
    assert book.read() == case
    assert (read_corrections(book.path).brief, read_corrections(book.path).run_id) == (BRIEF, "run-1")


def test_a_figure_is_a_persons_and_the_old_one_stays_on_record(book):
    case = book.type(F7="3 years", L7="Confirmed by letter").read()
    assert winner(case) == "Ash"
    old, new = (fact for fact in case.facts if (fact.option, fact.subject) == ("Ash", "req2"))
    assert (old.superseded, new.source, new.quantity, new.citations) == (True, "person", amount(3, "year"), [])
    assert notes(case) == [
        "A person changed “warranty” for Ash from “24 months” to “3 years”. Reason: Confirmed by letter"
    ]
    assert case.notices[0].citations == old.citations


@pytest.mark.parametrize("cell", ["J6", "J10"])
@pytest.mark.parametrize(
    "typed",
    [
        750000,
        "75万",
        "７５万元",
        "¥750,000.00",
        "人民币柒拾伍万元整",
        " 750000 元（含税）",
        "CNY 0.75 million",
        "=500000*1.5",
    ],
)
def test_a_price_as_people_type_it(book, cell, typed):
    case = book.type(**{cell: typed}).read()
    assert [fact.quantity for fact in case.standing("Cedar", "val1")] == [amount(750000, "CNY")]
    assert winner(case) == "Cedar"


@pytest.mark.parametrize("typed", [datetime(2027, 3, 31), "2027年3月31日", "2027/3/31", "31 March 2027"])
def test_a_date(book, typed):
    assert book.type(F9=typed).read().standing("Ash", "req4")[0].quantity == amount(20270331, "date")


@pytest.mark.parametrize("typed", [None, "待核实", "?"])
def test_an_emptied_figure_is_unknown(book, typed):
    assert winner(book.type(H7=typed).read()) == "defer"


@pytest.mark.parametrize("cell", ["H8", "I8"])
@pytest.mark.parametrize("typed", ["✗ Not met", "不满足", "不符合：证书已过期", "×", "NO", False, "non-compliant"])
def test_a_judgement(book, cell, typed):
    case = book.type(**{cell: typed}).read()
    assert winner(case) == "Cedar"
    assert "from “met” to “not met”" in notes(case)[0]


def test_a_person_can_pass_a_failing_figure_and_says_why(book):
    case = book.type(G7="满足", F7="extended by letter").read()
    assert winner(case) == "Ash"
    assert notes(case) == [
        "A person changed “warranty” for Ash from “not met (24 months)” to “met”. Reason: extended by letter"
    ]


def test_the_same_thing_in_other_words_is_no_change(book):
    assert book.type(I8="yes", H7="36个月", E7="至少3年", D7="必须", H10="79.8万", G7="fail").read() == sample("en")


@pytest.mark.parametrize(
    ("typed", "limits"),
    [
        ("≥2年", "≥ 2 years"),
        ("不少于24个月", "≥ 24 months"),
        ("两年及以上", "≥ 2 years"),
        ("2", "≥ 2 years"),
        (">= 2 years", "≥ 2 years"),
        ("no less than 2 years", "≥ 2 years"),
        ("more than 1 year", "> 1 year"),
        ("2-5年", "≥ 2 years, ≤ 5 years"),
        ("2 to 5 years", "≥ 2 years, ≤ 5 years"),
        ("between 2 and 5 years", "≥ 2 years, ≤ 5 years"),
        ("≥2年且不超过5年", "≥ 2 years, ≤ 5 years"),
        ("at least 2 years and at most 5 years", "≥ 2 years, ≤ 5 years"),
        ("不足5年", "< 5 years"),
    ],
)
def test_a_limit(book, typed, limits):
    case = book.type(E7=typed).read()
    assert (limits_text(case.requirements[1], "en"), case.requirements[1].source) == (limits, "person")
    assert winner(case) == "Ash"


def test_a_force(book):
    case = book.type(D7="优先").read()
    assert winner(case) == "Ash"
    assert notes(case) == ["A person changed the force of “warranty” from “Mandatory” to “Preference”."]


def test_a_requirement_is_added_in_an_inserted_row(book):
    book.sheet.insert_rows(7)
    case = book.type(B7="delivery", D7="Mandatory", E7="within 30 days", H7="6 weeks", J7=20).read()
    assert winner(case) == "Cedar"
    assert notes(case)[0] == "A person added the requirement “delivery” (Mandatory, ≤ 30 days)."


def test_a_copied_row_with_a_new_name_is_a_new_requirement(book):
    book.sheet.append([cell.value for cell in book.sheet[8]])
    row = book.sheet.max_row
    case = book.type(**{f"B{row}": "insurance", f"I{row}": "no"}).read()
    assert (winner(case), len(case.requirements)) == ("Cedar", 5)


def test_a_deleted_requirement_is_on_record(book):
    book.sheet.delete_rows(7)
    case = book.read()
    assert (winner(case), notes(case)) == ("Ash", ["A person removed the requirement “warranty” (Mandatory)."])


def test_sorting_moving_and_renaming_change_nothing(book):
    rows = [[cell.value for cell in row] for row in book.sheet["A6:L14"]]
    for number, values in enumerate(reversed(rows), 6):
        for column, value in enumerate(values, 1):
            book.sheet.cell(number, column).value = value
    book.sheet.move_range("F5:G14", cols=10)
    book.sheet.insert_rows(5, 2)
    book.sheet.title = "Mine"
    assert book.read() == sample("en")


def test_a_column_of_the_persons_own_is_said_to_be_unread(book):
    assert "Comparison!M7" in notes(book.type(M5="Oak", M7="60 months").read())[0]


@pytest.mark.parametrize(("price", "mark"), [("0%", "100%"), (0, 100), ("0", "1")])
def test_weights(tmp_path, price, mark):
    book = Book(sample("en", SHARES), tmp_path)
    book.award["C7"], book.award["C8"] = price, mark
    case = book.read()
    assert (winner(sample("en", SHARES)), winner(case)) == ("Birch", "Cedar")
    assert [term.weight for term in case.award.terms] == [0, 1]
    assert len(notes(case)) == 1 and "price × 30% + mark × 70%" in notes(case)[0]


def test_weights_that_no_longer_add_up_are_flagged(tmp_path):
    book = Book(sample("en", SHARES), tmp_path)
    book.award["C7"], book.award["C7"].number_format = 0.4, "0%"
    assert "110%" in notes(book.read())[1]


def test_a_percentage_among_points(tmp_path):
    book = Book(sample("en", COMPOSITE), tmp_path)
    book.award["C7"] = "40%"
    assert book.read().award.terms[0].weight == 40


def test_a_rule_that_was_not_read_can_be_given(tmp_path):
    book = Book(sample("zh", None), tmp_path)
    book.type(B15="答辩", D15="评分数据", H15=70, J15=90)
    book.award["B7"], book.award["C7"] = "答辩", 1
    assert "评分规则!C6" in refusal(book)
    book.award["C6"] = "最高"
    assert winner(book.read()) == "Cedar"


def test_a_doubt_is_settled(tmp_path):
    book = Book(sample("zh", doubts=[Point(text="补遗未能读懂")]), tmp_path)
    assert winner(book.read()) == "defer"
    book.book["疑点"]["D6"], book.book["疑点"]["E6"] = "已核实", "只改了地址"
    case = book.read()
    assert (winner(case), notes(case)) == ("Birch", ["人工更正：以下疑点已标为解决：“补遗未能读懂”。理由：只改了地址"])


@pytest.mark.parametrize(
    ("cells", "cell", "cause"),
    [
        ({"F7": "3"}, "F7", "unit of this number"),
        ({"J10": "75"}, "J10", "unit of this number"),
        ({"E6": "≤ 80"}, "E6", "unit of this number"),
        ({"J10": "$100,000"}, "J10", "currencies"),
        ({"E7": "≥ 3 kg"}, "E7", "does not convert"),
        ({"F7": "不足3年"}, "F7", "one exact figure"),
        ({"J10": "70万（不含税）"}, "J10", "one exact figure"),
        ({"J10": "70万或75万"}, "J10", "one exact figure"),
        ({"J10": 0}, "J10", "above 0"),
        ({"J11": 71}, "J11", "between 0 and 70"),
        ({"J6": "70万", "J10": "75万"}, "J10", "J6 is the same figure"),
        ({"K6": "not met"}, "K6", "contradicts"),
        ({"F7": "30 months", "G7": "met"}, "G7", "contradicts"),
        ({"I8": "基本满足"}, "I8", "Met, Not met"),
        ({"I8": "✓ 不满足"}, "I8", "Met, Not met"),
        ({"H8": "licence expired"}, "H8", "I8"),
        ({"D7": "important"}, "D7", "Mandatory"),
        ({"E7": "long"}, "E7", "comparison and a figure"),
        ({"E7": "≥5年、≤2年"}, "E7", "no figure could"),
        ({"F9": "soon"}, "F9", "a date"),
        ({"F12": "✓ Eligible"}, "F12", "a result"),
        ({"B15": "delivery"}, "D15", "Mandatory"),
        ({"H15": "yes"}, "B15", "needs a name"),
    ],
)
def test_an_edit_that_is_unclear_names_its_cell(book, cells, cell, cause):
    message = refusal(book.type(**cells))
    assert f"Comparison!{cell} " in message and cause in message


def test_all_unclear_cells_are_named_at_once(book):
    message = refusal(book.type(F7="many", I8="maybe"))
    assert "!F7" in message and "!I8" in message


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda book: book.sheet.delete_cols(6), "no column headed “Ash”"),
        (lambda book: book.sheet.delete_rows(10), "V1"),
        (lambda book: book.sheet.delete_rows(5), "headings"),
        (lambda book: book.book.copy_worksheet(book.sheet), "copies"),
        (lambda book: book.book.remove(book.book["_case"]), "not a case file"),
        (lambda book: book.book["_case"].cell(2, 1, "XABC"), "damaged"),
        (lambda book: book.book["_case"].cell(1, 2, 2), "version 2"),
    ],
)
def test_a_spoilt_workbook(book, spoil, cause):
    spoil(book)
    assert cause in refusal(book)


@pytest.mark.parametrize(
    "content", [b"", b"PK\x03\x04 cut short", b"\xd0\xcf\x11\xe0\xa1\xb1", b"a,b\n1,2", b"[]", b"{}"]
)
def test_other_files(tmp_path, content):
    (tmp_path / "x").write_bytes(content)
    with pytest.raises(InputError, match="not a case file"):
        read_corrections(tmp_path / "x")


def test_libreoffice_saves_it_again(book, tmp_path, need):
    book.type(J10="=J11*10000+140000", F7="３年").sheet["J10"].number_format = "General"
    book.book.save(book.path)
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = [need("soffice"), profile, "--headless", "--convert-to", "xlsx", "--outdir", tmp_path / "out", book.path]
    subprocess.run(command, check=True, capture_output=True)
    assert notes(read_corrections(tmp_path / "out" / "case.xlsx").case) == [
        "A person changed “warranty” for Ash from “24 months” to “3 years”.",
        "A person changed “price” for Cedar from “CNY 846,000” to “CNY 750,000”.",
    ]


def test_a_version_1_workbook_stays_readable():
    """Written by release 0.1.0, edited, and saved by LibreOffice. Never regenerate it."""
    case = read_corrections(Path(__file__).parent / "stored" / "workbook-1.xlsx").case
    assert (winner(case), len(notes(case))) == ("Cedar", 4)
