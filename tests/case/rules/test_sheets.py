"""A workbook with a sheet for each option or each criterion. All cases are model-written."""

import openpyxl
import pytest

from decision_arena.case.evaluation import evaluate
from decision_arena.case.rules.extract import extract_case
from decision_arena.documents.files import read_file
from decision_arena.domain.brief import Brief
from tests.case.rules.reviews import ENGLISH, TODAY, Review, document

RULES = {"Request for quotation": ENGLISH["Request for quotation"]}


def bid(price, years):
    answers = [["Delivery", "40 days"], ["Warranty", f"{years} years"], ["ISO 9001 certification", "Held"]]
    return [["Item", "Reply"], ["Total price excluding VAT", f"£{price:,}"], *answers]


BIDS = {"Alder": bid(50_000, 3), "Birch": bid(53_000, 4), "Cedar": bid(47_000, 2)}


@pytest.fixture
def review(tmp_path):
    def reviewed(files, name, sheets):
        book = openpyxl.Workbook()
        book.remove(book.active)
        for title, rows in sheets.items():
            sheet = book.create_sheet(title)
            for row in rows:
                sheet.append(row)
        book.save(path := tmp_path / f"{name}.xlsx")
        documents = [*(document(*pair) for pair in files.items()), read_file(path, path.name)]
        case = extract_case(Brief(topic="Which?", type="采购决策", as_of=TODAY), documents, "en")
        return Review(case, evaluate(case))

    return reviewed


@pytest.mark.parametrize(
    ("name", "sheets"),
    [
        ("Book1", BIDS),
        ("Alder, Birch and Cedar bids", {n: [[f"{n} Cooling Ltd"], [], *rows] for n, rows in BIDS.items()}),
        ("Bids", {f"Sheet{len(n)}{n[0]}": [[f"{n} Cooling Ltd"], [], *rows] for n, rows in BIDS.items()}),
        ("Book2", {name: rows[1:] for name, rows in BIDS.items()}),
        ("Tender returns", {"Notes": [["Copied by Purchasing."]], **BIDS}),
        ("Quotations", BIDS | {"Alder": [["Alder Cooling Ltd"], [], *BIDS["Alder"]]}),
    ],
)
def test_a_sheet_for_each_bid(review, name, sheets):
    assert review(RULES, name, sheets).outcome == "A -C"


def test_one_bid_with_a_sheet_for_each_site(review):
    sheets = {"Harbour": [["Alder Cooling Ltd"], [], *bid(20_000, 3)], "Uptown": bid(30_000, 3)}
    assert [option.name for option in review(RULES, "Quotation Alder", sheets).case.options] == ["Alder Cooling Ltd"]


@pytest.mark.parametrize(
    "sheets",
    [
        {n: [["Criterion", "Mark"], ["Quality", a], ["Service", b]] for n, a, b in [("Alder", 6, 9), ("Birch", 9, 7)]},
        {n: [["Supplier", "Mark"], ["Alder", a], ["Birch", b]] for n, a, b in [("Quality", 6, 9), ("Service", 9, 7)]},
    ],
)
def test_a_sheet_of_marks_for_each(review, sheets):
    rule = "highest weighted score.\nQuality is weighted 60% and service 40%."
    files = {name: text.replace("lowest total price.", rule) for name, text in ENGLISH.items()}
    assert review(files, "Scores", sheets).outcome == "B -C"
