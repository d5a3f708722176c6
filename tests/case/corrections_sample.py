"""A small tender as a finished run, and a person editing its workbook."""

from datetime import date
from io import BytesIO
from types import SimpleNamespace

import openpyxl

from decision_arena.case.corrections import read_corrections
from decision_arena.case.evaluation import evaluate
from decision_arena.core.events import Start
from decision_arena.domain.brief import Brief
from decision_arena.domain.case import Option
from decision_arena.domain.ruling import Outcome, Ruling
from decision_arena.reports.workbook import case_workbook
from tests.case.cases import LOWEST_PRICE, WARRANTY, amount, fact, gate, tender

BRIEF = Brief(topic="Which bid?", type="采购决策", as_of=date(2026, 12, 1))
CAP = gate("req1", "price cap", "<=", amount(900_000, "CNY"), measure="val1")
LICENCE = gate("req3", "licence")
EXPIRY = gate("req4", "certificate", ">=", amount(20261201, "date"), force="preferred")


def sample(lang="zh", award=LOWEST_PRICE, **more):
    """Ash is cheapest but its warranty is short, so Birch wins."""
    bids = {"Ash": (700_000, 24, 50), "Birch": (798_000, 36, 60), "Cedar": (846_000, 48, 61)}
    licences = [fact(name, "req3", True) for name in bids]
    case = tender(bids, award, [CAP, WARRANTY, LICENCE, EXPIRY], licences, **more)
    return case.model_copy(update={"lang": lang, "options": [Option(id=name, name=name) for name in bids]})


def record_of(case):
    """As much of a run's record as a workbook draws on."""
    evaluation = evaluate(case)
    ruling = Ruling(verdict=evaluation.verdict, choice=case.name_of(evaluation.choice) or None, reasons=[])
    start = Start(
        run_id="run-1",
        format="decision",
        protocol=1,
        software="0.1.0",
        engine="offline",
        lang=case.lang,
        settings={},
        team=[],
    )
    outcome = Outcome(case=case, evaluation=evaluation, ruling=ruling, rounds=0, stopped="completed")
    return SimpleNamespace(start=start, started_at="2026-12-01T00:00:00+00:00", brief=BRIEF, outcome=outcome)


class Book:
    """In the comparison, Ash is in columns F and G, Birch in H and I, Cedar in J and K, and the reason in L.

    The rows are the cap (6), warranty (7), licence (8), certificate (9), price (10), mark (11) and results (12 to 14).
    """

    def __init__(self, case, folder):
        self.book = openpyxl.load_workbook(BytesIO(case_workbook(record_of(case))))
        self.sheet, self.award = self.book.worksheets[:2]
        self.path = folder / "case.xlsx"

    def type(self, **cells):
        for address, value in cells.items():
            self.sheet[address] = value
        return self

    def read(self):
        self.book.save(self.path)
        return read_corrections(self.path).case


def winner(case):
    evaluation = evaluate(case)
    return evaluation.choice or evaluation.verdict


def notes(case):
    return [notice.text for notice in case.notices if notice.kind == "correction"]
