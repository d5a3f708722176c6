"""Runs that version 1 stored. They are never regenerated: when one of these fails, the code has broken a promise."""

import json
import shutil
from pathlib import Path
from zipfile import ZipFile

import pytest
from jsonschema import Draft202012Validator

from decision_arena.records.home import home
from decision_arena.records.schema import schema_text
from tests.records.helpers import command, load, passed

STORED = Path(__file__).parents[1] / "journals" / "decision-v1"
HEADS = {"offline-signed": "bab6fc3bac562c13", "stand-in": "88ad5bcce7d7e931", "erased": "f6a49e61105cae4e"}
HEADLINES = {"offline-signed": "建议采纳：青禾办公", "stand-in": "Defer: do not", "erased": "建议采纳：录用林晓棠"}


@pytest.mark.parametrize("name", HEADS)
def test_the_audit_json_and_its_reports_verify_and_fit_the_schema(name):
    said = passed(STORED / name / "report.json", head=HEADS[name])
    assert "report.md matches" in said
    assert "report.process.md matches" in said
    assert ("can no longer be recomputed" in said) == (name == "erased")
    Draft202012Validator(json.loads(schema_text())).validate(load(STORED / name / "report.json"))


@pytest.mark.parametrize("name", ["council", "debate", "forum", "tournament"])
def test_each_other_format_verifies_fits_the_schema_and_is_signed_and_archived(name, tmp_path):
    audit = shutil.copytree(STORED.with_name(f"{name}-v1"), tmp_path / "stored") / "report.json"
    before = load(audit)
    assert before["format"] == name and "report.md matches" in passed(audit)
    Draft202012Validator(json.loads(schema_text())).validate(before)
    command("sign", audit, "--name", "A. Signer")
    report = audit.with_suffix(".md").read_text("utf-8")
    assert before["topic"] in report and "A. Signer" in report
    command("export", audit, "--to", "zip", "-o", tmp_path / "new.zip")
    passed(tmp_path / "new.zip", head=before["events"][-1]["hash"])


def test_the_archives_verify_and_the_signature_fits_its_key():
    signed = STORED / "offline-signed"
    assert "示例审批人" in passed(signed / "archive.zip", public_key=signed / "signer.pub")
    assert "4 of them originals" in passed(STORED / "stand-in" / "archive.zip")


@pytest.mark.parametrize("name", HEADS)
def test_the_journal_alone_is_listed_rendered_signed_and_archived(name, tmp_path):
    run_id = load(STORED / name / "report.json")["run_id"]
    (home() / "runs" / run_id).mkdir(parents=True)
    shutil.copy(STORED / name / "journal.jsonl", home() / "runs" / run_id)
    assert run_id in command("runs").stdout
    command("sign", run_id, "--name", "A. Signer")
    command("export", run_id, "--to", "zip", "-o", tmp_path / "new.zip")
    passed(tmp_path / "new.zip", head=HEADS[name])
    with ZipFile(tmp_path / "new.zip") as archive:
        files = {Path(member).name: archive.read(member) for member in archive.namelist()}
    assert {"report.docx", "report.xlsx", "report.process.md"} <= set(files)
    for report in ("report.md", "report.html"):
        assert HEADLINES[name] in files[report].decode()
        assert "A. Signer" in files[report].decode()


def test_the_archived_workbook_and_originals_give_the_same_ruling(tmp_path):
    shutil.unpack_archive(STORED / "offline-signed" / "archive.zip", tmp_path)
    workbook = next(tmp_path.rglob("report.xlsx"))
    options = ["-t", "应向哪家供应商采购打印机？", "-y", "采购决策", "--offline", "-o", tmp_path / "again"]
    command("decide", workbook.parent / "originals", "--case", workbook, *options)
    assert load(tmp_path / "again.json")["ruling"]["choice"] == "青禾办公"
