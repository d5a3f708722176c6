import json
import subprocess
import sys
from datetime import date
from pathlib import Path

import pytest
from click.testing import CliRunner

import decision_arena
from decision_arena.cli import arena
from tests.formats.scripted import TOPIC, replying, true_reading, write_tender

DOSSIERS = Path(__file__).parents[1] / "dossiers"


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_tender(tmp_path / "docs")


def command(*arguments):
    return CliRunner().invoke(arena, list(map(str, arguments)), catch_exceptions=False)


def audit(prefix="r"):
    return json.loads(Path(f"{prefix}.json").read_text("utf-8"))


def test_a_topic_alone_gives_three_files_that_verify():
    constraints = ["-c", "预算上限 100 万", "-c", "年内必须上线"]
    done = command(
        "--type", "采购决策", "--topic", "是否采购 X 云服务？", *constraints, "--mock", "--output", "out/报告"
    )
    assert done.exit_code == 0 and "[6/6]" in done.stderr and "待议" in done.stdout
    for text in (done.stdout, *(Path(f"out/报告{end}").read_text("utf-8") for end in (".md", ".process.md", ".json"))):
        assert "没有模型参与" in text
    assert len(audit("out/报告")["case"]["options"]) == 1
    assert command("verify", "out/报告.json").exit_code == 0


@pytest.mark.parametrize(("lang", "winner"), [("zh", "知行信息"), ("en", "Wayland")])
def test_demo(lang, winner, standin):
    assert command("demo", "--lang", lang, "-o", "r").exit_code == 0
    assert winner in audit()["ruling"]["choice"] and not standin.calls
    assert sorted(option["status"] for option in audit()["case"]["options"]) == ["disqualified", "eligible", "eligible"]


def test_json_is_all_that_reaches_standard_output():
    result = json.loads(command("decide", "docs", "-t", TOPIC, "--json").stdout)
    assert (result["engine"], result["verdict"], result["choice"]) == ("offline", "adopt", "Cedar Ltd")
    assert Path(result["report"]).is_file()


def test_with_no_topic_one_is_drawn_and_shown():
    done = command("docs", "-o", "r")
    assert audit()["topic"] in done.stderr and audit()["lang"] == "en"


def test_a_tender_with_no_bids_opens_with_its_main_terms():
    clauses = ["★内存不低于32GB。", "★质保期内4小时内到场。", "★质保期不少于3年。", "★交货期不超过30天。"]
    Path("招标文件.md").write_text("\n\n".join(["# 招标文件", "## 采购需求", *clauses]), "utf-8")
    command("decide", "招标文件.md", "-y", "procurement", "-o", "r")
    terms = Path("r.md").read_text("utf-8").partition("### 主要商务条款")[2].partition("###")[0]
    assert [line.partition("（")[0].strip("- ★。") for line in terms.split("\n") if line] == [
        "交货期不超过30天",
        "质保期不少于3年",
    ]


def test_a_tender_with_no_bids_defers_with_its_requirements():
    command("decide", "docs/request.md", "-t", TOPIC, "-o", "r")
    assert (audit()["ruling"]["verdict"], audit()["case"]["options"]) == ("defer", [])
    assert "The warranty must be at least 3 years" in Path("r.md").read_text("utf-8")


def test_offline_runs_repeat_exactly():
    for prefix, day in (("a", "2026-06-15"), ("b", "2026年6月15日")):
        command("decide", DOSSIERS / "s02-forklifts/docs", "-t", "选哪家？", "--as-of", day, "-o", prefix)
    assert all(audit("a")[part] == audit("b")[part] for part in ("ruling", "case", "evaluation"))


@pytest.mark.parametrize(
    ("arguments", "code", "words"),
    [
        (["missing.pdf", "-t", "x"], 3, "missing.pdf"),
        (["docs", "broken.pdf", "-t", "x"], 3, "broken.pdf"),
        (["docs", "-t", " "], 2, "topic is empty"),
        ([], 2, "topic is empty"),
        (["-t", "选哪家？", "-y", "nonsense"], 2, "可用的类型"),
        (["-t", "x", "-o", "broken.pdf/r"], 2, "broken.pdf"),
        (["docs", "-t", "x", "-o", "docs/request"], 2, "request.md"),
        (["-t", "x", "--as-of", "03/04/2026"], 2, "one definite day"),
        (["-t", "x", "--config", "nowhere"], 2, "nowhere"),
        (["-t", "x", "--name", "Ann Lee"], 2, "-y hiring"),
        (["-t", "x", "-b", "y" * 50_001], 2, "50,000"),
    ],
)
def test_bad_input_gets_one_message_before_any_call(standin, arguments, code, words):
    Path("broken.pdf").write_bytes(b"%PDF-1.7 cut short")
    done = command("decide", *arguments)
    assert (done.exit_code, done.stdout, standin.calls) == (code, "", [])
    assert words in done.stderr and len(done.stderr.splitlines()) == 1
    assert json.loads(command("runs", "--json").stdout) == []


def test_a_skipped_file_degrades_the_run():
    Path("docs/broken.pdf").write_bytes(b"%PDF-1.7 cut short")
    assert command("decide", "docs", "-t", TOPIC, "--skip-unreadable", "-o", "r").exit_code == 6
    assert audit()["status"] == "degraded" and "broken.pdf" in Path("r.md").read_text("utf-8")[:600]


def test_a_model_run_records_who_received_what_and_no_secret(standin, monkeypatch):
    monkeypatch.setenv("LLM_BASE_URL", standin.environment["LLM_BASE_URL"] + "?token=canary")
    standin.reply = replying(true_reading())
    done = command("decide", "docs", "-t", TOPIC, "-o", "r")
    assert done.stderr.index("Provisional result, before any debate: adopt Cedar Ltd") < done.stderr.index("[2/6]")
    [sent] = audit()["sent"]
    assert sent["host"].startswith("127.0.0.1") and len(sent["files"]) == 4
    assert audit()["usage"]["requests"] == len(standin.calls) == 14
    assert not any(secret in Path("r.json").read_text("utf-8") for secret in ("canary", "standin-key"))


def test_a_dry_run_counts_the_calls_and_makes_none(standin):
    estimate = json.loads(command("decide", "docs", "-t", TOPIC, "--dry-run", "--json").stdout)
    assert (estimate["calls"], standin.calls, json.loads(command("runs", "--json").stdout)) == (14, [], [])
    assert estimate["prompt_tokens"] > 14 * 500


def test_no_name_or_protected_detail_leaves_in_hiring(standin):
    command("decide", DOSSIERS / "s07-backend-engineer/docs", "-t", "林晓棠是否最合适？", "-y", "hiring", "-o", "r")
    names = [option["name"] for option in audit()["case"]["options"]]
    assert "林晓棠" in names and standin.calls
    assert not any(word in call.prompt for call in standin.calls for word in (*names, "已婚", "未婚", "@"))


def test_a_users_team_in_one_language_takes_part():
    Path("mine").mkdir()
    surveyor = {"name": "Surveyor", "kind": "advisor", "system_prompt": "Check the floor area."}
    Path("mine/roles.json").write_text(json.dumps({"teams": {"premises": [surveyor]}}))
    assert "premises: " in command("--list-types", "--config", "mine").stdout
    command("-t", "是否续租？", "-y", "premises", "--config", "mine", "-o", "r")
    assert "Surveyor" in Path("r.md").read_text("utf-8")


def test_python_api():
    result = decision_arena.decide("docs", topic=TOPIC, type="procurement", as_of=date(2026, 6, 15), output="r")
    assert (result.verdict, result.choice, result.audit) == ("adopt", "Cedar Ltd", Path("r.json").absolute())
    with pytest.raises(decision_arena.ArenaError, match="missing"):
        decision_arena.decide("missing")


def test_help_loads_no_heavy_library():
    done = subprocess.run([sys.executable, "-X", "importtime", "-m", "decision_arena", "--help"], capture_output=True)
    assert b"decide" in done.stdout
    assert not any(name in done.stderr for name in (b"pydantic", b"openai", b"openpyxl", b"pypdf", b"jinja2"))
