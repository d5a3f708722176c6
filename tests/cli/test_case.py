"""Export, correct and decide again, as a user would."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest
from click.testing import CliRunner
from openpyxl import load_workbook

from decision_arena.cli import arena
from tests.cli.test_hiring import details, found_in, sent, write_dossier

TENDER = Path(__file__).parents[1] / "dossiers" / "s01-college-pcs" / "docs"
CHEAPEST = "北辰数联科技有限公司"


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def command(*arguments, code=0):
    done = CliRunner().invoke(arena, list(map(str, arguments)), catch_exceptions=False)
    assert done.exit_code == code, done.output
    return done.output


def exported(*arguments):
    command("decide", *arguments, "--offline", "--as-of", "2026-12-01", "-o", "first")
    command("export", "last", "--to", "xlsx", "-o", "case.xlsx")


def type_in(row_word, cells):
    book = load_workbook("case.xlsx")
    rows = list(book.worksheets[0].iter_rows())
    headings = next([cell.value for cell in row] for row in rows if row[0].value == "编号")
    row = next(row for row in rows if row_word in (row[1].value or ""))
    for heading, value in cells.items():
        row[headings.index(heading)].value = value
    book.save("case.xlsx")


def again(file, *arguments):
    command("decide", "--case", file, *arguments, "-o", "second")
    command("verify", "second.json")
    return json.loads(Path("second.json").read_text("utf-8"))


def notices(audit, kind):
    return [notice["text"] for notice in audit["case"]["notices"] if notice["kind"] == kind]


def assert_memory_corrected(audit):
    assert audit["ruling"]["choice"] == CHEAPEST
    [change] = notices(audit, "correction")
    assert "由“16 GB”改为“32 GB”" in change and change in Path("second.md").read_text("utf-8")
    assert [fact["quantity"]["value"] for fact in audit["case"]["facts"] if fact["source"] == "person"] == ["32"]
    assert notices(audit, "files") == []


@pytest.fixture
def corrected():
    exported(TENDER, "-y", "procurement", "-t", "应选哪家？")
    type_in("内存", {CHEAPEST: "32GB", "更正理由": "澄清函已确认"})


def test_a_corrected_figure_is_a_persons_and_changes_the_winner(corrected):
    assert_memory_corrected(again("case.xlsx"))
    assert "澄清函已确认" in Path("second.md").read_text("utf-8")
    command("verify", "first.json")

    command("export", "last", "--to", "xlsx", "-o", "next.xlsx")
    assert_memory_corrected(again("next.xlsx"))


def test_with_a_model_nothing_is_extracted_again(corrected, standin):
    audit = again("case.xlsx")
    assert audit["engine"] == "model" and standin.calls
    assert not [event for event in audit["events"] if event["key"].startswith(("frame", "facts"))]
    assert {option["name"]: option["status"] for option in audit["case"]["options"]}[CHEAPEST] == "eligible"


def test_on_another_machine_the_documents_are_asked_for(corrected, monkeypatch, tmp_path):
    monkeypatch.setenv("DECISION_ARENA_HOME", str(tmp_path / "other"))
    assert "--case case.xlsx" in command("decide", "--case", "case.xlsx", code=2)
    assert_memory_corrected(again("case.xlsx", TENDER))


def test_a_workbook_saved_by_libreoffice(corrected, need, tmp_path):
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    convert = [need("soffice"), profile, "--headless", "--convert-to", "xlsx", "--outdir", "saved", "case.xlsx"]
    subprocess.run(convert, check=True, capture_output=True)
    assert_memory_corrected(again("saved/case.xlsx"))


def test_an_edited_audit_json():
    exported(TENDER, "-y", "procurement", "-t", "应选哪家？")
    audit = json.loads(Path("first.json").read_text("utf-8"))
    [option] = [option["id"] for option in audit["case"]["options"] if option["name"] == CHEAPEST]
    [memory] = [r["id"] for r in audit["case"]["requirements"] if "内存" in r["name"]]
    for fact in audit["case"]["facts"]:
        if (fact["option"], fact["subject"]) == (option, memory):
            fact["quantity"]["value"] = "32"
    Path("edited.json").write_text(json.dumps(audit), "utf-8")
    assert_memory_corrected(again("edited.json"))


def test_an_unclear_cell_is_named_and_nothing_is_stored(corrected):
    type_in("内存", {CHEAPEST: "约32GB"})
    message = command("decide", "--case", "case.xlsx", code=3)
    assert "比较表!F" in message and "更正理由" in message
    assert len(json.loads(command("runs", "--json"))) == 1


def test_the_first_command_can_be_repeated_but_a_new_constraint_is_refused():
    topic, *_ = write_dossier("docs", "zh")
    first = ["docs", "-y", "hiring", "-t", topic, "-c", " 月薪不超过12000元 "]
    exported(*first)
    assert notices(again("case.xlsx", *first), "correction") == []
    command("decide", "--case", "case.xlsx", "-c", "月薪不超过9000元", code=2)


@pytest.mark.parametrize("arguments", [[], ["docs"], ["-y", "general"], ["--name", "苏婉"]], ids=str)
def test_a_corrected_hiring_case_still_sends_no_name_or_detail(arguments, standin):
    topic, a, b = write_dossier("docs", "zh")
    exported("docs", "-y", "hiring", "-t", topic, "-b", "评审由叶澜主持。", "--name", "叶澜")
    reason = f"{a['short']}（{a['family']}，{a['age']}）来电{a['phone']}，已告知叶澜"
    type_in("月薪", {a["name"]: "1.3万元", "更正理由": reason})
    audit = again("case.xlsx", *arguments)

    assert found_in(sent(standin), [a["name"], b["name"], "叶澜", *details(a, b)]) == []
    statuses = {option["name"]: option["status"] for option in audit["case"]["options"]}
    assert statuses == {a["name"]: "disqualified", b["name"]: "eligible"}
    [change] = notices(audit, "correction")
    assert a["name"] in change and "13,000" in change and notices(audit, "files") == []
    assert found_in([Path("second.md").read_text("utf-8")], details(a, b)) == []


def test_an_audit_json_of_a_hiring_run_comes_back_unchanged():
    topic, a, _ = write_dossier("docs", "en")
    exported("docs", "-y", "hiring", "-t", topic)
    audit = again(shutil.copy("first.json", "copy.json"))
    assert audit["ruling"]["choice"] == a["name"]
    assert notices(audit, "correction") == notices(audit, "files") == []


def test_a_workbook_from_before_an_erasure_does_not_send_the_name(standin):
    topic, _, b = write_dossier("docs", "zh")
    exported("docs", "-y", "hiring", "-t", topic)
    command("erase", "last", "--option", b["name"])
    again("case.xlsx")
    assert found_in(sent(standin), [b["name"]]) == []


def test_a_skipped_file_does_not_give_its_owner_away(standin):
    topic, *_ = write_dossier("docs", "zh")
    Path("docs/简历_苏婉_女_52岁.pdf").write_bytes(b"%PDF-1.4 cut short")
    command("decide", "docs", "-y", "hiring", "-t", topic, "--skip-unreadable", "--offline", code=6)
    command("export", "last", "--to", "xlsx", "-o", "case.xlsx")
    command("decide", "--case", "case.xlsx", code=6)
    assert found_in(sent(standin), ["苏婉", "女", "52岁"]) == []


@pytest.mark.parametrize("dossier", ["s02-forklifts", "s09-site-manager"])
def test_an_unedited_workbook_loses_no_fact(dossier):
    exported(TENDER.parents[1] / dossier / "docs", "-y", "hiring" if "manager" in dossier else "procurement")
    audit, first = again("case.xlsx"), json.loads(Path("first.json").read_text("utf-8"))
    assert len(audit["case"]["facts"]) == len(first["case"]["facts"])
    assert notices(audit, "files") == notices(audit, "correction") == []


def test_the_terminal_counts_the_corrections_and_the_reasons_that_it_leaves_out(monkeypatch):
    monkeypatch.setattr("decision_arena.cli.terminal._MOST_LINES", 1)
    exported(TENDER, "-y", "采购决策")
    type_in("内存", {CHEAPEST: "32 GB"})
    said = command("decide", "--case", "case.xlsx", "-o", "second")
    reasons = json.loads(Path("second.json").read_text("utf-8"))["ruling"]["reasons"]
    assert f"另有 {len(reasons) - 1} 条理由" in said and "1 处人工更正" in said
