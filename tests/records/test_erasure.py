import io
import json
import re
import shutil
from zipfile import ZipFile

import pytest

import decision_arena
from decision_arena.records import home as storage
from decision_arena.records.home import find_run, home
from decision_arena.records.traces import Names
from tests.records.helpers import DOSSIERS, command, event, load, passed, problems, rehashed, review, save, write_files

# The dossier, who is erased, their own file, other traces of them, and what must stay of the others.
CANDIDATES = {
    "winner": (
        "s07-backend-engineer",
        "林晓棠",
        "简历_林晓棠.docx",
        ["晓棠", "xiaotang", "33,000", "33000", "速禾", "迁移方案完整"],
        ["周子衡", "34,000", "容量估算不够严谨"],
    ),
    "disqualified": (
        "s08-financial-controller",
        "Marta Kowalczyk",
        "CV_Marta_Kowalczyk.pdf",
        ["Marta", "Kowalczyk", "Dunmarrow", "missed the lease adjustment"],
        ["Priya Nandakumar", "Calderbeck", "strong ERP evidence"],
    ),
}


def texts(name, content):
    """A file's name and text, and those of everything packed in it."""
    yield name
    if content.startswith(b"PK"):
        with ZipFile(io.BytesIO(content)) as zipped:
            for member in zipped.namelist():
                yield from texts(member, zipped.read(member))
    elif not content.startswith(b"%PDF"):
        yield re.sub(r"base64,[\w+/=]+|[0-9a-f]{12,}", "", content.decode(errors="ignore"))


def everything(*folders):
    files = [path for folder in folders for path in folder.rglob("*") if path.is_file()]
    return "\n".join(text for path in files for text in texts(path.name, path.read_bytes())).casefold()


def phrases_only_in(file, run):
    """Every stretch of about eight Chinese characters or four English words that no other document has."""
    documents = {d["file"]: [block["text"] for block in d["blocks"]] for d in run.history().notes("document/")}
    own, rest = documents.pop(file), "\n".join(text for blocks in documents.values() for text in blocks)
    sized = [(text, 8 if re.search("[一-鿿]", text) else 25) for text in own]
    return {
        p for text, size in sized for at in range(0, len(text) - size, 3) if (p := text[at : at + size]) not in rest
    }


def traces(wanted, *folders):
    found = everything(*folders)
    return sorted(each for each in wanted if each.casefold() in found)


@pytest.mark.parametrize("engine", ["offline", "model"])
@pytest.mark.parametrize("who", CANDIDATES)
def test_no_trace_is_left_and_the_run_still_verifies(who, engine, tmp_path, request):
    dossier, name, file, marks, others = CANDIDATES[who]
    if engine == "model":
        request.getfixturevalue("standin")
    result = review(dossier, rounds=1, output=tmp_path / "报告")
    assert result.engine == engine
    command("sign", "last", "--name", "王敏", "--dissent", "--reason", f"{name} should be seen again.")
    command("export", "last", "--to", "xlsx", "-o", home() / "table.xlsx")
    phrases = phrases_only_in(file, find_run("last"))
    wanted = {name, file, *marks, *phrases}
    assert len(traces(wanted, home())) > len(phrases) / 2

    command("erase", "last", "--option", name)
    command("export", "last", "--to", "zip", "-o", tmp_path / "archive.zip")

    assert traces(wanted, home(), tmp_path) == []
    original = (DOSSIERS / dossier / "docs" / file).read_bytes()
    assert original not in [path.read_bytes() for path in home().rglob("inputs/*")]
    assert traces(others, tmp_path) == sorted(others)
    assert "can no longer be recomputed" in passed(result.audit)
    assert "was erased with it" in passed(tmp_path / "archive.zip")
    assert load(result.audit)["ruling"]["verdict"] == result.verdict
    assert json.loads(command("runs", "--search", name, "--json").stdout) == []


def test_every_option_can_be_erased_in_turn_and_earlier_copies_still_verify(run, audit, tmp_path):
    earlier = shutil.copy(audit, tmp_path / "earlier.json")
    for name, price in {"远帆科技": "43,000", "青禾办公": "46,000", "北辰设备": "48,500"}.items():
        assert traces([name, price], home()) == sorted([name, price])
        command("erase", "last", "--option", name)
        assert traces([name, price, price.replace(",", "") + '"'], home()) == []
        passed(audit)
    passed(earlier)
    command("export", earlier, "--to", "md", "-o", tmp_path / "fresh.md")
    assert "远帆" not in (tmp_path / "fresh.md").read_text("utf-8") + everything(home())


def test_a_name_must_be_whole_and_not_yet_erased(run):
    assert "青禾办公" in command("erase", "last", "--option", "科技", code=2).stderr
    command("erase", "last", "--option", " 远帆 科技")
    command("erase", "last", "--option", "远帆科技", code=2)
    command("sign", "last", "--name", "甲", "--override", "adopt", "--choice", "远帆科技", "--reason", "r", code=2)


def test_a_gap_that_is_not_on_record_is_rejected(audit):
    command("erase", "last", "--option", "远帆科技")
    edited = load(audit)
    event(edited, "seed").update(salt=None, body=None)
    assert "(seed) is missing, and no erasure on record" in problems(save(audit, edited))


def test_an_erasure_cannot_be_used_to_change_the_result(audit):
    command("erase", "last", "--option", "远帆科技")
    edited = load(audit)
    restated = next(e["body"] for e in edited["events"] if e["kind"] == "restated" and e["body"]["key"] == "outcome")
    restated["body"]["value"]["ruling"]["choice"] = edited["ruling"]["choice"] = "北辰设备"
    assert "differs from what an earlier rendering recorded" in problems(save(audit, rehashed(edited)))


def test_only_an_erased_event_can_be_restated(audit):
    edited = load(audit)
    body = {"key": "speech/2", "body": event(edited, "speech/3")["body"]}
    edited["events"].insert(-1, event(edited, "end") | {"key": "restated/1", "kind": "restated", "body": body})
    assert "would alter its record" in problems(save(audit, rehashed(edited)))


def test_a_keyed_signature_outlives_an_erasure(finished, audit):
    command("sign", "last", "--name", "王敏", "--key", finished / "wang.key")
    command("erase", "last", "--option", "远帆科技")
    assert "An erasure came later" in passed(audit, public_key=finished / "wang.pub")


def test_it_lists_what_it_leaves_for_the_user(run, tmp_path):
    outside, edited = tmp_path / "sent.md", home() / "edited.md"
    for path in (outside, edited):
        command("export", "last", "--to", "md", "-o", path)
    edited.write_bytes(b"my own notes")
    command("export", "last", "--to", "json", "-o", tmp_path / "远帆科技.json")
    said = command("erase", "last", "--option", "远帆科技").stdout
    assert all(f"- {path}" in said and path.exists() for path in (outside, edited, tmp_path / "远帆科技.json"))
    assert traces(["远帆"], home()) == []


def test_a_file_that_could_not_be_read_leaves_no_name(tmp_path):
    docs = shutil.copytree(DOSSIERS / "s07-backend-engineer" / "docs", tmp_path / "docs")
    write_files(docs, {"林晓棠_学位证.pdf": "not a PDF"})
    background = "林晓棠由赵总内推。她下月可到岗。\n部门急需用人。"
    decision_arena.decide(docs, topic="是否录用林晓棠？", type="招聘决策", background=background, skip_unreadable=True)
    other = review("s07-backend-engineer", rounds=1)
    first = find_run(json.loads(command("runs", "--json").stdout)[1]["run_id"])
    assert other.run_id in command("erase", first.id, "--option", "林晓棠").stdout
    assert traces(["林晓棠", "赵总内推", "下月可到岗", "部门急需用人"], first.folder) == ["部门急需用人"]


def test_after_a_crash_the_same_command_finishes_the_job(run, audit, monkeypatch):
    def crash(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(storage, "as_line", crash)
        command("erase", "last", "--option", "远帆科技", code=1)
    (run.folder / ".journal.0.tmp").write_bytes(run.journal.path.read_bytes())
    command("erase", "last", "--option", "远帆科技")
    assert traces(["远帆"], home()) == []
    passed(audit)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("王 芳 的简历", "X 的简历"),
        ("王芳芳与王芳", "王芳芳与X"),
        ("cv_JANE_doe.pdf", "cv_X.pdf"),
        ("Jane Doering", "Jane Doering"),
        ("Ｊａｎｅ Ｄｏｅ", "X"),
    ],
)
def test_a_name_is_found_however_it_is_spaced_and_never_inside_a_rivals(text, expected):
    assert Names(["王芳", "Jane Doe"], ["王芳芳"]).replaced(text, "X") == expected
