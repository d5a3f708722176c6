import json

import pytest
from click.testing import CliRunner

from decision_arena.cli.doctor import doctor
from decision_arena.documents import ocr
from tests.models.loopback import KEY, Response, fails, says

READY = says('{"ready": true}')


@pytest.fixture
def use(serve, monkeypatch):
    def start(*script, models=()):
        server = serve(*script)
        server.listing = Response({"data": list(models)})
        for name, value in (("BASE_URL", server.url), ("API_KEY", KEY), ("MODEL", "qwen3")):
            monkeypatch.setenv(f"LLM_{name}", value)
        return server

    return start


def examine(*arguments):
    result = CliRunner().invoke(doctor, ["--json", "--lang", "en", *map(str, arguments)], catch_exceptions=False)
    report = json.loads(result.stdout)
    assert KEY not in result.output
    assert report["ok"] == (result.exit_code == 0)
    return result.exit_code, {check["name"]: f"{check['status']}: {check['message']}" for check in report["checks"]}


def test_without_a_model_or_an_extra_it_says_how_to_get_them(monkeypatch):
    monkeypatch.setattr(ocr, "is_installed", lambda: False)
    code, found = examine()
    assert code == 0
    assert found["model"].startswith("warning: No model is set")
    assert "decision-arena[ocr]" in found["ocr"]
    assert "[注意] 未设置模型" in CliRunner().invoke(doctor, ["--lang", "zh"]).stdout


def test_a_working_service_costs_one_request(use):
    server = use(READY, models=[{"id": "qwen3", "max_model_len": 262144}])
    code, found = examine()
    assert (code, len(server.bodies)) == (0, 1)
    assert all(
        found[name].startswith("ok") for name in ("settings", "endpoint", "model", "json_mode", "window", "home")
    )


def test_refused_fields_and_a_small_window_are_noted(use):
    use(fails(400, "no response_format"), fails(400, "no seed"), READY, models=[{"id": "x", "meta": {"n_ctx": 8192}}])
    code, found = examine()
    assert code == 0
    assert found["json_mode"].startswith("warning")
    assert found["parameters"].endswith("seed.")
    assert "Set it to 8192" in found["window"]


def test_a_wrong_model_is_shown_the_nearest_names(use):
    use(fails(404, code="model_not_found"), models=[{"id": "llama"}, {"id": "qwen3:8b"}, {"id": KEY}])
    code, found = examine()
    assert code == 4
    assert ": qwen3:8b, " in found["models"]


@pytest.mark.parametrize("listing", ["<html>", [], {"data": [1]}, {"data": [{"id": "a", "meta": 1}]}])
def test_a_wrong_key_is_reported_whatever_the_list_of_models_holds(use, listing):
    use(fails(401, f"bad key {KEY}")).listing = Response(listing)
    code, found = examine()
    assert code == 4
    assert "Check LLM_API_KEY" in found["model"]


def test_a_roles_own_service_is_tried_too(use, serve, tmp_path):
    shared, own = use(READY), serve(fails(402))
    advisor = {"name": "extra", "kind": "advisor", "system_prompt": "You advise.", "base_url": own.url}
    (tmp_path / "roles.json").write_text(json.dumps({"teams": {"通用决策": [advisor]}}))
    assert (examine("--config", tmp_path)[0], len(shared.bodies), len(own.bodies)) == (4, 1, 1)


@pytest.mark.parametrize("name", ["settings.json", "roles.json", "providers.json"])
def test_a_broken_file_is_named(tmp_path, name):
    (tmp_path / name).write_text("{")
    code, found = examine("--config", tmp_path)
    assert code == 2
    assert name in found["configuration"]


def test_half_a_configuration_and_an_unusable_home_are_both_reported(monkeypatch, tmp_path):
    (tmp_path / "file").touch()
    monkeypatch.setenv("DECISION_ARENA_HOME", str(tmp_path / "file" / "runs"))
    monkeypatch.setenv("LLM_API_KEY", KEY)
    code, found = examine()
    assert code == 2
    assert "Set LLM_BASE_URL" in found["configuration"]
    assert "Set DECISION_ARENA_HOME" in found["home"]
