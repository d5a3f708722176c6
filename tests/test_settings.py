import json
from pathlib import Path

import click
import pytest

from decision_arena.errors import UsageError
from decision_arena.settings import load_settings, load_teams

ADVISORS = {
    "tech": ["架构师", "研发负责人", "运维负责人"],
    "procurement": ["采购专员", "财务", "法务"],
    "hiring": ["HR", "用人部门", "薪酬顾问"],
    "risk": ["风险官", "财务", "合规"],
    "general": ["资深顾问", "财务", "运营"],
}


def write(folder, name, content, encoding="utf-8"):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / name).write_text(json.dumps(content, ensure_ascii=False), encoding)
    return folder


@pytest.mark.parametrize("alias", ADVISORS)
def test_shipped_teams(alias):
    teams = load_teams()
    members = teams.members(teams.resolve(alias.upper()))
    assert [role.name for role in members] == ["决策秘书", "倡导者", "反对者", *ADVISORS[alias], "决策者"]
    assert all(role.checklist for role in members)


def test_layers(tmp_path, monkeypatch):
    write(Path(click.get_app_dir("decision-arena")), "settings.json", {"timeout": 1, "model": "a", "history_limit": 5})
    write(tmp_path, "settings.json", {"timeout": 2, "model": "b", "debate_rounds": 3}, "utf-8-sig")
    monkeypatch.setenv("LLM_MODEL", "c")
    settings = load_settings(tmp_path, debate_rounds=4)
    assert (settings.history_limit, settings.timeout, settings.model, settings.debate_rounds) == (5, 2, "c", 4)


def test_the_working_folders_config_is_never_read_unasked(tmp_path, monkeypatch):
    write(tmp_path / "config", "settings.json", {"base_url": "http://127.0.0.1:1/v1"})
    monkeypatch.chdir(tmp_path)
    assert load_settings().base_url is None


@pytest.mark.parametrize("content", [{"temprature": 1}, {"echo_threshold": 7}, {"debate_rounds": "two"}])
def test_a_wrong_setting_names_the_file_and_the_key(tmp_path, content):
    with pytest.raises(UsageError) as caught:
        load_settings(write(tmp_path, "settings.json", content))
    assert str(tmp_path / "settings.json") in str(caught.value) and next(iter(content)) in str(caught.value)


def test_a_users_teams_merge_by_name(tmp_path):
    surveyor = {"name": "测量师", "kind": "advisor", "system_prompt": "你核对面积。"}
    content = {"teams": {"选址": [surveyor], "procurement": [{"name": "财务", "model": "large"}]}}
    teams = load_teams(write(tmp_path, "roles.json", content))
    assert {role.name for role in teams.members("选址")} == {"测量师", "决策秘书", "倡导者", "反对者", "决策者"}
    [finance] = [role for role in teams.members("采购决策") if role.name == "财务"]
    assert finance.model == "large" and finance.checklist


def test_a_wrong_role_names_the_file_and_the_key(tmp_path):
    content = {"teams": {"选址": [{"name": "测量师", "kind": "expert", "system_prompt": ""}]}}
    with pytest.raises(UsageError, match=r"roles\.json.*选址\.0\.kind"):
        load_teams(write(tmp_path, "roles.json", content))
