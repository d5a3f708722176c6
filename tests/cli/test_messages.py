"""What is said when a command is refused, fails or waits: in the right language, with advice that can be followed."""

import json
import re
from pathlib import Path

import pytest

from decision_arena.records.home import find_run
from tests.records.helpers import buy_printers, command, load

pytestmark = pytest.mark.usefixtures("in_english")


@pytest.fixture
def in_english(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LANG", "en_GB.UTF-8")
    for name in ("LC_ALL", "LC_MESSAGES"):
        monkeypatch.delenv(name, raising=False)


def is_chinese(message):
    return re.search("[\u4e00-\u9fff]", message) and not re.search(r"\b[A-Za-z][a-z]+ [a-z]+ [a-z]+\b", message)


def set_up_debate():
    command("debate", "init", "应实行四天工作制")
    for role in ("pros", "cons", "host"):
        command("debate", "add", role, f"{role}先生")
    command("debate", "set", "rounds", "1")


def test_refusals_about_a_chinese_run_are_in_chinese():
    command("council", "-t", "是否开第二家店？", code=5)
    for line in ("export last --to docx", "council --from last", "erase last --option x", "sign last --name="):
        assert is_chinese(command(*line.split(), code=2).stderr), line
    assert "no result yet" in command("export", "last", "--to", "docx", "--lang", "en", code=2).stderr
    set_up_debate()
    command("debate", "start", code=5)
    command("debate", "vote", "2-1")
    assert is_chinese(command("export", "last", "--to", "xlsx", code=2).stderr)


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ('{"timeout": -1}', "应大于 0"),
        ('{"timeout": "9"}', "应是数字"),
        ('{"max_retries": 99}', "不能大于 20"),
        ('{"command": []}', "长度至少为 1"),
        ('{"reasoning_effort": "x"}', "'xhigh'、'max'"),
        ('{"timeout": }', "第 1 行第 13 列"),
    ],
)
def test_a_wrong_setting_is_explained_in_chinese(settings, cause):
    Path("settings.json").write_text(settings)
    said = command("decide", "-t", "选哪家", "--config", ".", code=2).stderr
    assert cause in said and is_chinese(said)


def test_the_systems_causes_and_language(monkeypatch):
    assert "不存在" in command("analyze", "nash", "no.json", "--lang", "zh", code=3).stderr
    assert "No model is set" in command("doctor").stdout
    monkeypatch.setenv("LANG", "zh_CN.UTF-8")
    assert "未设置模型" in command("doctor").stdout
    assert is_chinese(command("status", "last", code=2).stderr)


@pytest.mark.parametrize("prefix", ["bad.pdf/x", "bad.pdf/deeper/x"])
def test_a_file_in_the_place_of_a_folder_is_named(prefix):
    Path("bad.pdf").touch()
    said = command("decide", "-t", "选哪家", "-o", prefix, code=2).stderr
    assert "bad.pdf 是文件，不是文件夹" in said and "关闭" not in said


def test_offline_is_advised_only_where_it_can_be_given(standin, monkeypatch):
    command("council", "-t", "是否开第二家店？", code=5)
    council = find_run("last").id
    set_up_debate()
    command("debate", "start", code=5)
    monkeypatch.delenv("LLM_BASE_URL")
    assert "--offline" in command("decide", "-t", "选哪家", code=2).stderr
    assert "--offline" not in command("doctor", code=2).output
    for name in ("LLM_MODEL", "LLM_API_KEY"):
        monkeypatch.delenv(name)
    for line in (["resume", council], ["answer", council, "好"], ["debate", "vote", "2-1"]):
        said = command(*line, code=2).stderr
        assert "LLM_BASE_URL" in said and "只能用模型继续" in said and "--offline" not in said


def test_doctor_passes_against_the_stand_in(standin):
    assert json.loads(command("doctor", "--json").stdout)["ok"]


def test_an_open_question_without_documents_is_told_how_to_give_options():
    said = command("decide", "-t", "应选哪家供应商？", "-y", "采购决策", "-o", "r").stdout
    assert "议题中没有列出" in said and "选甲公司还是乙公司" in said and "材料中" not in said
    command("decide", "-t", "选甲公司还是乙公司？", "-y", "采购决策", "-o", "r")
    assert [option["name"] for option in load(Path("r.json"))["case"]["options"]] == ["甲公司", "乙公司"]


def test_a_failure_prints_one_json_object(standin):
    standin.reply = lambda prompt: 400
    set_up_debate()
    starts = [[name, "-t", "是否搬迁？"] for name in ("decide", "council", "tournament")]
    for line in (*starts, ["resume", "last"], ["debate", "start"]):
        done = command(*line, "--json", code=4)
        found = json.loads(done.stdout)
        assert (found["run_id"], found["exit_code"], found["question"]) == (find_run("last").id, 4, None)
        assert found["message"] and found["message"] in done.stderr


def test_waiting_prints_one_json_object_with_the_question():
    set_up_debate()
    for line in (["council", "-t", "是否搬迁？"], ["resume", "last"], ["answer", "last", "好"], ["debate", "start"]):
        found = json.loads(command(*line, "--json", code=5).stdout)
        status = json.loads(command("status", "last", "--json").stdout)
        assert (found["run_id"], found["exit_code"], found["question"]) == (status["run_id"], 5, status["question"])
        assert found["message"] and found["question"]


@pytest.mark.parametrize("override", [["reject"], ["adopt", "--choice", "远帆科技"]])
def test_after_an_override_nothing_tells_people_to_act_on_the_old_ruling(tmp_path, override):
    report = buy_printers(tmp_path).report
    command("sign", "last", "--name", "李强", "--dissent", "--reason", "太贵")
    before = report.read_text("utf-8")
    assert "签署后可分别告知" in before and "请勿执行" not in before
    command("sign", "last", "--name", "赵总", "--override", *override, "--reason", "备件")
    after = report.read_text("utf-8")
    assert "建议采纳：青禾办公" in after and "签署后可分别告知" not in after
    marked = re.findall(r"# (下一步|行动项|前提条件|未入选的理由).*\n\n(.*)", after)
    assert len(marked) >= 3 and all("请勿执行" in opening for _, opening in marked)
    assert "不要发给任何一方" in dict(marked)["未入选的理由"]
    for to in ("madr", "html"):
        command("export", "last", "--to", to, "-o", to)
        assert "请勿执行" in Path(to).read_text("utf-8")
