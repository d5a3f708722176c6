import errno
import json
import os
import shutil

import pytest

import decision_arena
from decision_arena.errors import UsageError
from decision_arena.records.home import create_run, find_run, home
from decision_arena.records.outputs import check_writable, write_outputs
from tests.records.helpers import PRINTERS, buy_printers, command, load, passed, write_files


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.mark.parametrize("failing", [0, 1, 2])
def test_a_full_disk_leaves_every_earlier_output_whole(run, tmp_path, monkeypatch, failing):
    write_outputs(run, tmp_path / "报告")
    before, drafts, real = contents(tmp_path), [], os.fsync

    def fsync(descriptor):
        if len(list(tmp_path.iterdir())) > len(before):
            drafts.append(descriptor)
            if len(drafts) > failing:
                raise OSError(errno.ENOSPC, "No space left on device")
        real(descriptor)

    monkeypatch.setattr(os, "fsync", fsync)
    with pytest.raises(UsageError, match="No space left"):
        write_outputs(run, tmp_path / "报告")
    assert contents(tmp_path) == before


def test_a_place_that_cannot_be_written_is_refused_and_nothing_is_made(tmp_path):
    (tmp_path / "file").touch()
    (tmp_path / "taken.json").mkdir()
    for prefix in (tmp_path / "file" / "a", tmp_path / "taken", tmp_path, tmp_path / "new" / ("长" * 300)):
        with pytest.raises(UsageError):
            check_writable(prefix)
    check_writable(tmp_path / "new" / "deeper" / "a")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["file", "taken.json"]


def test_no_output_or_export_replaces_an_input_or_a_record(run, audit, tmp_path):
    tender = write_files(tmp_path, PRINTERS) / "询价函.md"
    with pytest.raises(UsageError, match="overwrite one of the inputs"):
        check_writable(tmp_path / "询价函", [tender])
    write_outputs(run)
    for target in (tender, audit, audit.with_suffix(".md"), run.journal.path):
        before = target.read_bytes()
        command("export", "last", "--to", "html", "-o", target, code=2)
        assert target.read_bytes() == before


def test_signing_does_not_replace_a_later_runs_outputs(tmp_path):
    first, second = (buy_printers(tmp_path, tmp_path / "报告 v1.2") for _ in range(2))
    assert second.audit == tmp_path / "报告 v1.2.json"
    assert first.run_id in command("sign", first.run_id, "--name", "王敏").stdout
    assert (load(second.audit)["run_id"], find_run("last").id) == (second.run_id, second.run_id)


@pytest.mark.parametrize(("to", "name"), [("docx", "a.docx"), ("xlsx", "a.xlsx"), ("madr", "a.md"), ("madr", "a.docx")])
def test_each_export_is_put_on_record(audit, tmp_path, to, name):
    command("export", "last", "--to", to, "-o", tmp_path / name)
    assert (tmp_path / name).read_bytes().startswith(b"PK") == name.endswith("x")
    command("export", "last", "--to", "json", "-o", audit)
    assert f"{name} matches" in passed(audit, reports=[tmp_path / name])


@pytest.mark.parametrize("reference", ["last", "absent", "../runs", "x" * 300, ""])
def test_an_unknown_run_is_a_usage_error(reference):
    assert str(home()) in command("sign", reference, "--name", "A", code=2).stderr


def test_runs_are_found_by_topic_option_verdict_and_signer(run):
    command("sign", "last", "--name", "王敏")
    other = decision_arena.decide(topic="Should we move the office?", offline=True).run_id

    def found(text):
        return [each["run_id"] for each in json.loads(command("runs", "--search", text, "--json").stdout)]

    assert found("") == [other, run.id]
    for text in ("打印", "远帆", "采纳", "ADOPT", "王敏", "打印 采纳", "打印　北辰"):
        assert found(text) == [run.id]
    assert found("待议") == found("ｏｆｆｉｃｅ") == [other]
    assert found("打印 待议") == found("叉车") == found(".*") == []
    assert "[采纳 青禾办公]" in command("runs", "--search", "打印").stdout


def test_unfinished_and_damaged_runs_are_listed_as_such(run):
    lines = run.journal.path.read_bytes().split(b"\n")
    for name, content in {"1-cut": b"\n".join(lines[:6]), "2-bad": b"{}\n", "3-empty": b""}.items():
        copy = shutil.copytree(run.folder, run.folder.with_name(f"0{name}"))
        (copy / "journal.jsonl").write_bytes(content)
    listed = json.loads(command("runs", "--json").stdout)
    assert [each["status"] for each in listed] == ["complete", "damaged", "damaged", "unfinished"]
    assert len(command("runs").stdout.splitlines()) == 4
    command("sign", "01-cut", "--name", "A", code=2)
    command("export", "01-cut", "--to", "zip", "-o", run.folder / "a.zip", code=2)
    command("erase", "01-cut", "--option", "远帆科技", code=2)
    command("sign", "02-bad", "--name", "A", code=1)
    command("sign", "03-empty", "--name", "A", code=1)


def test_a_run_that_cannot_be_stored_leaves_no_folder(tmp_path):
    with pytest.raises(decision_arena.ArenaError):
        create_run({"gone.pdf": tmp_path / "gone.pdf"}, None)
    assert not list((home() / "runs").iterdir())
