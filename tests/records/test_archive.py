import json
import random
import subprocess
import unicodedata
import warnings
from hashlib import sha256
from zipfile import ZIP_BZIP2, ZIP_STORED, ZipFile

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import decision_arena
from decision_arena.errors import ArenaError
from decision_arena.records import bag
from decision_arena.records.home import home
from decision_arena.records.verification import verify
from tests.records.helpers import PRINTERS, command, members, packed, passed, problems, write_files


@pytest.fixture(scope="module")
def files(finished):
    return members(finished / "archive.zip")


def relisted(files):
    payload = {name: sha256(content).hexdigest() for name, content in files.items() if "manifest" not in name}
    return files | bag.manifests(payload)


def test_it_holds_the_originals_the_reports_and_the_journal(files):
    assert {name: files[f"data/originals/{name}"].decode() for name in PRINTERS} == PRINTERS
    assert {f"data/report.{kind}" for kind in ("md", "process.md", "html", "docx", "xlsx", "json")} < files.keys()
    lines = files["data/journal.jsonl"].split(b"\n")[:-1]
    assert list(map(json.loads, lines)) == json.loads(files["data/report.json"])["events"]
    assert "应向哪家供应商采购打印机" in files["README.txt"].decode()


def test_it_verifies_with_an_empty_home_and_leaves_it_empty(finished):
    said = passed(finished / "archive.zip", public_key=finished / "wang.pub")
    assert "4 of them originals" in said
    assert "Recomputing" in said
    assert not home().exists()


def test_plain_sha256sum_accepts_every_file(finished, files, tmp_path, need):
    with ZipFile(finished / "archive.zip") as zipped:
        zipped.extractall(tmp_path)
    lists = ["manifest-sha256.txt", "tagmanifest-sha256.txt"]
    done = subprocess.run([need("sha256sum"), "-c", "--strict", *lists], cwd=tmp_path, capture_output=True, check=True)
    assert len(done.stdout.splitlines()) == len(files) - 1
    passed(tmp_path / "data" / "report.json")


def test_the_guide_is_enough_to_check_the_journal(files):
    """Its steps, with nothing of this package. For such plain values, sorted compact JSON is the canonical form."""

    def canonical(value):
        return json.dumps(value, ensure_ascii=False, sort_keys=True, separators=(",", ":")).encode()

    prev = "0" * 64
    for seq, event in enumerate(map(json.loads, files["data/journal.jsonl"].split(b"\n")[:-1])):
        link = {name: event[name] for name in ("seq", "key", "kind", "at", "prev", "digest")}
        assert event["digest"] == sha256(event["salt"].encode() + canonical(event["body"])).hexdigest()
        assert (event["seq"], event["prev"], event["hash"]) == (seq, prev, sha256(canonical(link)).hexdigest())
        prev = event["hash"]
    assert event["body"]["archive"]["data/report.docx"] == sha256(files["data/report.docx"]).hexdigest()


def test_any_file_changed_or_removed_is_named_even_with_new_checksum_lists(files, tmp_path):
    for name, content in files.items():
        changed = files | {name: content + b"\n"}
        changed = changed if "manifest" in name else relisted(changed)
        assert f"{name} in the archive was changed" in problems(packed(tmp_path / "a.zip", changed))
        rest = {other: files[other] for other in files if other != name}
        assert f"{name} was removed" in problems(packed(tmp_path / "a.zip", rest))


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.data())
def test_changing_any_byte_of_any_file_fails(files, tmp_path, data):
    name = data.draw(st.sampled_from(sorted(files)))
    content = bytearray(files[name])
    content[data.draw(st.integers(0, len(content) - 1))] ^= data.draw(st.integers(1, 255))
    assert name in problems(packed(tmp_path / "a.zip", files | {name: bytes(content)}, ZIP_STORED))


def test_an_audit_file_with_a_renamed_field_is_named(files, tmp_path):
    renamed = files["data/report.json"].replace(b'"run_id"', b'"run_ie"', 1)
    assert "data/report.json" in problems(packed(tmp_path / "a.zip", files | {"data/report.json": renamed}))


@pytest.mark.parametrize("name", ["data/originals/补充报价.pdf", "../outside.txt", "/absolute.txt"])
def test_an_added_file_is_named_and_never_unpacked(files, tmp_path, name):
    found = verify(packed(tmp_path / "a.zip", relisted(files | {name: b"more"})))
    assert f"{name} was added to the archive." in [problem.en for problem in found.problems]
    assert not any("none added or removed" in each.en for each in found.proved)
    assert [path.name for path in tmp_path.iterdir()] == ["a.zip"]


def test_a_second_file_of_the_same_name_fails(files, tmp_path):
    with ZipFile(packed(tmp_path / "a.zip", {"data/report.md": b"another"}), "a") as zipped:
        for name, content in files.items():
            with warnings.catch_warnings(action="ignore"):
                zipped.writestr(name, content)
    assert "data/report.md is in the archive more than once" in problems(tmp_path / "a.zip")


def test_it_survives_being_unpacked_and_packed_again_in_a_folder(files, tmp_path):
    passed(packed(tmp_path / "a.zip", {"归档/": b""} | {f"归档/{name}": content for name, content in files.items()}))


@pytest.mark.parametrize("encoding", ["utf-8", "gbk"])
def test_it_survives_a_packer_that_does_not_flag_its_names(files, tmp_path, encoding):
    plain = {name: name.encode(encoding) for name in files if not name.isascii()}
    holders = {name: chr(n) * len(raw) for n, (name, raw) in enumerate(plain.items(), ord("Q"))}
    content = packed(tmp_path / "a.zip", {holders.get(name, name): files[name] for name in files}).read_bytes()
    for name, raw in plain.items():
        content = content.replace(holders[name].encode(), raw)
    (tmp_path / "a.zip").write_bytes(content)
    passed(tmp_path / "a.zip")


def test_a_name_with_separate_accents_is_archived_and_found(tmp_path):
    docs = write_files(tmp_path / "docs", {unicodedata.normalize("NFD", "café 100%.md"): "The price is 5 euros."})
    decision_arena.decide(docs, topic="Should we buy it?", offline=True)
    command("export", "last", "--to", "zip", "-o", tmp_path / "a.zip")
    assert "1 of them originals" in passed(tmp_path / "a.zip")


def test_originals_get_names_that_every_system_can_unpack():
    names = ["../a.pdf", "b\\c:d?.pdf", "CON.txt", "x.PDF", "X.pdf", "line\nbreak.md"]
    paths = bag.original_paths([{"file": name, "sha256": ""} for name in names])
    expected = ["._/a.pdf", "b_c_d_.pdf", "_CON.txt", "x.PDF", "X (2).pdf", "line_break.md"]
    assert list(paths) == [f"data/originals/{name}" for name in expected]


def test_a_damaged_zip_never_gives_a_traceback_or_a_false_pass(finished, files, tmp_path):
    whole, chance = (finished / "archive.zip").read_bytes(), random.Random(0)
    directory = whole.index(b"PK\x01\x02", whole.rindex(b"PK\x03\x04"))
    for _ in range(60):
        content = bytearray(whole)
        for _ in range(3):
            content[chance.randrange(chance.choice([0, directory]), len(whole))] = chance.choice([0, 1, 127, 255])
        (tmp_path / "a.zip").write_bytes(content)
        try:
            ok = verify(tmp_path / "a.zip").ok
        except ArenaError:
            continue
        assert not ok or list(members(tmp_path / "a.zip").values()) == list(files.values())


@pytest.mark.parametrize("limit", ["AUDIT_BYTES", "FILE_BYTES", "TOTAL_BYTES", "MOST_FILES"])
def test_an_archive_past_a_limit_is_refused(finished, monkeypatch, limit):
    monkeypatch.setattr(bag, limit, 5)
    command("verify", finished / "archive.zip", code=3)


def test_other_zips_are_refused_with_the_cause(files, tmp_path):
    assert "unusual way" in command("verify", packed(tmp_path / "a.zip", files, ZIP_BZIP2), code=3).stderr
    (tmp_path / "a.docx").write_bytes(files["data/report.docx"])
    assert "neither an audit JSON nor an archive" in command("verify", tmp_path / "a.docx", code=1).stderr


def test_a_changed_stored_original_is_not_archived(run, tmp_path):
    run.inputs()["询价函.md"].write_bytes(b"other")
    assert "询价函.md" in command("export", "last", "--to", "zip", "-o", tmp_path / "a.zip", code=1).stderr
    assert not list(tmp_path.iterdir())


def test_an_imported_run_is_archived_without_originals_and_says_so(finished, tmp_path):
    source = next(finished.glob("home/runs/*/report.json"))
    assert "询价函.md" in command("export", source, "--to", "zip", "-o", tmp_path / "a.zip").stderr
    assert "询价函.md was not on the exporting machine" in passed(tmp_path / "a.zip")
