from dataclasses import replace
from datetime import date

import pytest

from decision_arena.api import hold
from decision_arena.api.driver import begin, drive
from decision_arena.api.plan import Ask, make_plan
from decision_arena.case.evaluation import evaluate
from decision_arena.core.events import Answer
from decision_arena.errors import QuestionError, UsageError
from decision_arena.records.erasure import erase
from decision_arena.records.verification import verify
from decision_arena.reports.workbook_tables import comparison_table
from tests.web.serving import DEMO, DOSSIERS

KIOSKS = Ask([DEMO / "en"], "Which supplier?", "procurement", as_of=date(2026, 6, 15), hold=True)
GO_ON = Answer(text="continue", via="command")


def held(ask=KIOSKS):
    run = begin(make_plan(ask))
    with pytest.raises(QuestionError):
        drive(run)
    return run


def latest(run):
    return hold.versions(run.history())[-1]


def option(run, name):
    return next(each.id for each in hold.named(run.history(), latest(run)).options if name in each.name)


def choice(run):
    return latest(run).name_of(evaluate(latest(run)).choice)


def test_a_hold_adds_its_own_events_and_changes_no_call(standin):
    plain = begin(make_plan(replace(KIOSKS, hold=False)))
    drive(plain)
    prompts, standin.calls[:] = sorted(call.prompt for call in standin.calls), []
    run = held()
    assert "speech/1" not in run.history().bodies
    drive(run, answer=GO_ON)
    assert sorted(call.prompt for call in standin.calls) == prompts
    keys = [{event.key for event in each.journal.events() if event.kind != "rendering"} for each in (plain, run)]
    assert keys[0] <= keys[1] and keys[1] - keys[0] == {"setup", "held/0", "question/case", "answer/case"}
    assert run.history().note("outcome") == plain.history().note("outcome")


def test_a_correction_is_a_persons_and_the_extraction_is_not_repeated(standin):
    run = held()
    extraction = [call.prompt for call in standin.calls]
    hold.correct_row(run, 1, "V1", {option(run, "Inkwell"): "£12,345", "reason": "Revised offer"})
    result = drive(run, answer=GO_ON)
    debate = [call.prompt for call in standin.calls[len(extraction) :]]
    assert extraction and not set(extraction) & set(debate) and all("12,345" in prompt for prompt in debate)
    assert "A person changed" in result.report.read_text("utf-8") and verify(result.audit).ok


def test_what_cannot_be_understood_or_comes_too_late_changes_nothing():
    run = held()
    inkwell, events = option(run, "Inkwell"), len(run.journal.events())
    for version, key, text, cause in [
        (1, "V1", "about £40,000", "one exact figure"),
        (1, "V1", "3 years", "unit"),
        (1, "V1", "1" * 2000, "at most"),
        (1, "R99", "£40,000", "changed meanwhile"),
        (2, "V1", "£40,000", "changed meanwhile"),
    ]:
        with pytest.raises(UsageError, match=cause):
            hold.correct_row(run, version, key, {inkwell: text})
    with pytest.raises(UsageError, match="continue"):
        drive(run, answer=Answer(text="no", via="command"))
    assert len(run.journal.events()) == events
    drive(run, answer=GO_ON)
    with pytest.raises(UsageError, match="has begun"):
        hold.correct_row(run, 1, "V1", {inkwell: "£40,000"})


def test_requirements_and_the_rule_can_be_changed_and_undone_in_turn():
    run = held()
    first, case = choice(run), latest(run)
    rows = comparison_table(case, evaluate(case)).rows
    warranty = next(row for row in rows if any("Not met" in text for text in row.cells.values())).cells["key"]
    hold.correct_row(run, 1, warranty, {"limit": "at least 2 years"})
    assert "Farsail" in choice(run) and "Farsail" not in first
    hold.reweight(run, 2, {"W0": "Highest wins"}, "")
    assert "Inkwell" in choice(run)
    hold.correct_row(run, 3, None, {"name": "Insured", "force": "Mandatory"})
    assert evaluate(latest(run)).verdict == "defer"
    for version in (4, 5, 6):
        hold.undo(run, version)
    assert latest(run) == case and hold.before_last(run.history()) is None
    hold.remove_requirement(run, 7, warranty, "Waived")
    assert "Farsail" in drive(run, answer=GO_ON).choice


def test_a_doubt_that_a_person_settles_no_longer_defers():
    run = held()
    doubted = latest(run).model_dump(mode="json") | {"doubts": [{"text": "An addendum was not understood."}]}
    run.journal.append("held/1", "note", {"value": doubted})
    assert evaluate(latest(run)).verdict == "defer"
    hold.settle(run, 2, 0, "It only moves the deadline.")
    assert drive(run, answer=GO_ON).verdict == "adopt"


def test_in_hiring_a_name_typed_into_a_correction_reaches_no_model_and_can_be_erased(standin):
    run = held(Ask([DOSSIERS / "s08-financial-controller" / "docs"], "Whom should we hire?", "hiring", hold=True))
    before, marta = latest(run), option(run, "Marta")
    rows = comparison_table(before, evaluate(before)).rows
    key = next(row.cells["key"] for row in rows if row.kind == "measure")
    hold.correct_row(run, 1, key, {marta: "1", "reason": "Marta Kowalczyk wrote from marta.k@example.com"})
    assert [fact.citations for fact in latest(run).facts[:-1]] == [fact.citations for fact in before.facts]
    drive(run, answer=GO_ON)
    assert not [call for call in standin.calls if "Kowalczyk" in call.prompt or "marta.k@" in call.prompt]
    erased = erase(run, "Marta Kowalczyk")
    assert b"Kowalczyk" not in run.journal.path.read_bytes() and verify(erased.outputs.audit).ok
