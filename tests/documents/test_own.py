"""A folder's documents do not include what this tool wrote there."""

import json

from decision_arena.documents.reading import read_paths
from tests.records.helpers import PRINTERS, buy_printers, command, load, write_files
from tests.tournament.test_commands import SHORT


def test_outputs_exports_and_the_home_are_passed_over_with_a_note(tmp_path, monkeypatch):
    docs = tmp_path / "docs"
    monkeypatch.setenv("DECISION_ARENA_HOME", str(docs / "output"))
    buy_printers(tmp_path, docs / "结果")
    for to, name in {"html": "a.html", "docx": "a.docx", "xlsx": "a.xlsx", "zip": "a.zip", "madr": "a.md"}.items():
        command("export", "last", "--to", to, "-o", docs / name)
    command("tournament", "-t", "Ban phones", "-r", 1, "--no-wait", *SHORT, "-o", docs / "matches")
    done = command("decide", docs, "-t", "应向哪家供应商采购打印机？", "-y", "采购决策", "-o", docs / "结果")
    assert {each["file"] for each in load(docs / "结果.json")["inputs"]} == set(PRINTERS)
    assert "已略过本工具自己生成的 16 项" in done.stderr
    monkeypatch.setenv("DECISION_ARENA_HOME", str(tmp_path / "another"))
    read = command("read", docs, "--json")
    assert len(json.loads(read.stdout)["documents"]) == len(PRINTERS) and "已略过" in read.stderr
    assert "only this tool's own" in command("read", docs / "matches", "--lang", "en", code=3).stderr


def test_a_report_given_by_its_path_is_read_and_so_is_a_note_about_a_run(tmp_path):
    result = buy_printers(tmp_path, tmp_path / "docs" / "结果")
    write_files(tmp_path / "docs", {"纪要.md": f"# 纪要\n\n上次评审的编号 {result.run_id}，已签署。\n"})
    reading = read_paths([tmp_path / "docs", result.report])
    assert set(reading.sources) == {*PRINTERS, "纪要.md", "结果.md"}
    assert reading.passed_over == ["结果.json", "结果.process.md"]
