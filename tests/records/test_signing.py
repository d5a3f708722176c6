import os
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

from decision_arena.records.home import find_run
from decision_arena.records.signing import sign
from tests.records.helpers import command, event, load, passed, problems, rehashed, save


def test_signing_renders_afresh_and_earlier_copies_still_verify(run, audit, tmp_path):
    earlier = shutil.copytree(run.folder, tmp_path / "earlier")
    command("sign", "last", "--name", "王敏")
    command("sign", run.id, "--name", "李强", "--dissent", "--reason", "交货期过紧")
    assert [(s["name"], s["stance"]) for s in load(audit)["signatures"]] == [("王敏", "approve"), ("李强", "dissent")]
    assert all(text in audit.with_suffix(".md").read_text("utf-8") for text in ("王敏", "李强", "交货期过紧"))
    assert "The dissent of 李强 was made without a key" in passed(audit)
    assert "report.md matches" in passed(earlier / "report.json")
    assert "true but earlier rendering" in passed(audit, reports=[earlier / "report.md"])


def test_an_override_leaves_the_ruling_and_warns_of_a_disqualified_choice(audit):
    ruling = load(audit)["ruling"]
    done = command("sign", "last", "--name", "赵总", "--override", "采纳", "--choice", "远帆科技", "--reason", "有备件")
    assert "远帆科技" in done.stderr
    signature = load(audit)["signatures"][0]
    assert (signature["verdict"], signature["choice"], load(audit)["ruling"]) == ("adopt", "远帆科技", ruling)
    assert "breaks a hard requirement" in passed(audit)


@pytest.mark.parametrize(
    "arguments",
    [
        ["--name", " "],
        ["--name", "甲" * 201],
        ["--name", "甲", "--dissent"],
        ["--name", "甲", "--dissent", "--override", "defer", "--reason", "r"],
        ["--name", "甲", "--override", "maybe", "--reason", "r"],
        ["--name", "甲", "--override", "adopt", "--reason", "r"],
        ["--name", "甲", "--override", "adopt", "--choice", "无此公司", "--reason", "r"],
        ["--name", "甲", "--override", "adopt", "--choice", "青禾办公", "--reason", "r"],
        ["--name", "甲", "--choice", "北辰设备"],
        ["--name", "甲", "--key", "absent.key"],
    ],
)
def test_a_refused_signature_records_nothing(run, arguments):
    before = run.journal.path.read_bytes()
    command("sign", "last", *arguments, code=2)
    assert run.journal.path.read_bytes() == before


def test_an_edited_journal_is_not_signed_exported_or_erased(run, tmp_path):
    run.journal.path.write_bytes(run.journal.path.read_bytes().replace(b"46,000", b"45,000"))
    command("sign", "last", "--name", "王敏", code=1)
    command("export", "last", "--to", "md", "-o", tmp_path / "a.md", code=1)
    command("erase", "last", "--option", "远帆科技", code=1)


def test_a_key_is_checked_against_a_public_key_given_separately(finished, audit, tmp_path):
    assert "No valid signature" in problems(audit, public_key=finished / "wang.pub")
    command("sign", "last", "--name", "王敏", "--key", finished / "wang.key")
    assert "whose key that is has not been shown" in passed(audit)
    said = passed(audit, public_key=finished / "wang.pub")
    assert "王敏 was signed with the given key" in said
    assert "does not cover the 1 event(s) after" in said
    command("keygen", tmp_path / "other")
    assert "No valid signature" in problems(audit, public_key=tmp_path / "other.pub")
    command("verify", audit, "--public-key", finished / "wang.key", code=2)


@pytest.mark.parametrize("edit", ["speech", "name", "proof"])
def test_a_rewrite_before_or_of_a_keyed_signature_fails(finished, audit, edit):
    command("sign", "last", "--name", "王敏", "--key", finished / "wang.key")
    edited = load(audit)
    signature = edited["events"][-2]["body"]
    if edit == "speech":
        event(edited, "speech/2")["body"]["value"]["text"] = "另一番话"
        signature["head"] = rehashed(edited)["events"][-3]["hash"]
    else:
        signature |= {"name": "李强"} if edit == "name" else {"proof": None, "public_key": None}
    edited["signatures"] = [signature]
    assert "No valid signature" in problems(save(audit, rehashed(edited)), public_key=finished / "wang.pub")


def test_keygen_keeps_the_key_private_and_never_overwrites_one(audit, tmp_path):
    command("keygen", tmp_path / "k", "--passphrase", input="口令\n口令\n")
    assert os.name == "nt" or (tmp_path / "k.key").stat().st_mode & 0o077 == 0
    command("keygen", tmp_path / "k", code=2)
    command("sign", "last", "--name", "王敏", "--key", tmp_path / "k.key", code=2)
    command("sign", "last", "--name", "王敏", "--key", tmp_path / "k.key", "--passphrase", input="口令\n")
    passed(audit, public_key=tmp_path / "k.pub")


def test_a_key_made_by_openssl_works(audit, tmp_path, need):
    for line in ("genpkey -algorithm ed25519 -out k.pem", "pkey -in k.pem -pubout -out k.pub"):
        subprocess.run([need("openssl"), *line.split()], cwd=tmp_path, check=True)
    command("sign", "last", "--name", "王敏", "--key", tmp_path / "k.pem")
    passed(audit, public_key=tmp_path / "k.pub")


def test_signers_at_the_same_moment_are_all_recorded(run, audit):
    with ThreadPoolExecutor(3) as pool:
        list(pool.map(lambda name: sign(find_run(run.id), name), "甲乙丙"))
    assert sorted(signature["name"] for signature in load(audit)["signatures"]) == sorted("甲乙丙")
    passed(audit)


def test_a_colleague_signs_a_copy_and_sends_it_back(run, audit, tmp_path, monkeypatch):
    copy = shutil.copy(audit, tmp_path / "copy.json")
    with monkeypatch.context() as elsewhere:
        elsewhere.setenv("DECISION_ARENA_HOME", str(tmp_path / "theirs"))
        command("sign", copy, "--name", "李强")
    command("sign", copy, "--name", "王敏")
    assert [signature["name"] for signature in load(copy)["signatures"]] == ["李强", "王敏"]
    assert find_run(run.id).journal.events()[-1].hash == load(copy)["events"][-1]["hash"]


def test_a_copy_that_has_diverged_or_been_edited_is_refused(audit, tmp_path, monkeypatch):
    copy = shutil.copy(audit, tmp_path / "copy.json")
    with monkeypatch.context() as elsewhere:
        elsewhere.setenv("DECISION_ARENA_HOME", str(tmp_path / "theirs"))
        command("sign", copy, "--name", "李强")
    command("sign", "last", "--name", "王敏")
    command("sign", copy, "--name", "赵总", code=2)
    command("sign", save(copy, load(audit) | {"engine": "model"}), "--name", "赵总", code=1)
