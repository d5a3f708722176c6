"""Outputs replace what is in their way, and lose nothing."""

import subprocess
import sys

import pytest

from decision_arena.records.home import find_run, home
from tests.records.helpers import buy_printers, command, load, passed, review
from tests.tournament.test_commands import SHORT


def kept():
    return {path.name: path for path in home().glob("runs/*/replaced/*/*")}


def test_a_file_of_the_users_is_kept_and_standard_error_says_where(tmp_path):
    (tmp_path / "笔记.md").write_text("我的笔记", "utf-8")
    arguments = [sys.executable, "-X", "utf8", "-m", "decision_arena", "decide", "-t", "是否搬迁？", "-o", "笔记"]
    done = subprocess.run(arguments, cwd=tmp_path, capture_output=True, encoding="utf-8", check=True)
    assert list(kept()) == ["笔记.md"] and kept()["笔记.md"].read_text("utf-8") == "我的笔记"
    assert str(find_run("last").folder / "replaced" / "1") in done.stderr
    assert "是否搬迁" in (tmp_path / "笔记.md").read_text("utf-8")


def test_running_again_signing_and_exporting_again_keep_nothing(tmp_path, caplog):
    for _ in range(2):
        buy_printers(tmp_path, tmp_path / "r")
    for name in ("王敏", "李强"):
        command("sign", "last", "--name", name)
        command("export", "last", "--to", "zip", "-o", tmp_path / "r.zip")
    assert (kept(), caplog.text) == ({}, "")


def test_another_runs_signed_outputs_are_kept_and_still_verify(tmp_path):
    buy_printers(tmp_path, tmp_path / "r")
    command("sign", "last", "--name", "王敏")
    second = buy_printers(tmp_path, tmp_path / "r")
    assert load(second.audit)["run_id"] == second.run_id
    assert sorted(kept()) == ["r.json", "r.md", "r.process.md"]
    assert "王敏" in passed(kept()["r.json"])


@pytest.mark.parametrize("content", ["[1]", "{", '{"events": []}', '{"events": [1]}'])
def test_an_unrelated_json_is_kept(tmp_path, content):
    (tmp_path / "r.json").write_text(content)
    buy_printers(tmp_path, tmp_path / "r")
    assert kept()["r.json"].read_text() == content


def test_an_edited_report_and_a_file_under_an_export_are_kept(tmp_path):
    report = buy_printers(tmp_path, tmp_path / "r").report
    report.write_bytes(edited := report.read_bytes() + b"my remark")
    (tmp_path / "mine.docx").write_bytes(b"mine")
    command("sign", "last", "--name", "王敏")
    command("export", "last", "--to", "docx", "-o", tmp_path / "mine.docx")
    assert {name: path.read_bytes() for name, path in kept().items()} == {"r.md": edited, "mine.docx": b"mine"}


def test_erase_lists_the_copies_that_hold_the_person_and_makes_none(tmp_path):
    (tmp_path / "r.md").write_text("Shopping list")
    first = review("s07-backend-engineer", offline=True, rounds=1, output=tmp_path / "r").run_id
    own_file = kept()["r.md"]
    command("sign", first, "--name", "王敏")
    command("export", first, "--to", "docx", "-o", tmp_path / "r.docx")
    command("export", first, "--to", "json", "-o", tmp_path / "edited.json")
    (tmp_path / "edited.md").write_text("林晓棠很好", "utf-8")
    second = buy_printers(tmp_path, tmp_path / "r").run_id
    command("export", second, "--to", "docx", "-o", tmp_path / "r.docx")
    said = command("erase", first, "--option", "林晓棠").stdout
    copies = list(find_run(second).folder.glob("replaced/*/*"))
    assert len(copies) == 4 and all(str(copy) in said for copy in copies)
    assert str(own_file) not in said and "edited.md" not in kept()


@pytest.mark.parametrize("lang", ["zh", "en"])
def test_a_reused_tournament_folder_holds_only_the_new_results(tmp_path, caplog, lang):
    play = ["tournament", "-t", "学校应禁止手机", "--no-wait", *SHORT, "-o", tmp_path]
    command(*play, "-r", 2, "--training-side", "pro")
    second_match = (tmp_path / "第002场.zip").read_bytes()
    (tmp_path / "preparation-pack.md").write_text("my own")
    command(*play, "-r", 1, "--lang", lang)
    written = set(load(tmp_path / "report.json")["files"]) - {"report", "process"}
    others = {"report.md", "report.process.md", "report.json", "preparation-pack.md"}
    assert {path.name for path in tmp_path.iterdir()} == written | others
    assert kept()["第002场.zip"].read_bytes() == second_match
    assert {"备赛包.md", "备赛包.docx"} <= set(kept()) and "第002场.zip" in caplog.text
