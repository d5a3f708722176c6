import json
import os
from pathlib import Path

import click
import pytest

from decision_arena.records.home import home
from tests import standin as standins
from tests.web.serving import Client, Serving, error_in, text_of

KEY = "sk-typed-0123456789"
ASKED = {"topic": "Should we renew the lease?", "type": "general"}


@pytest.fixture
def typed(monkeypatch):
    """A second service, to type into the page. Each service notes the keys that it is sent."""
    post = standins.Handler.do_POST

    def noting(handler):
        vars(handler.server).setdefault("keys", set()).add(handler.headers["Authorization"])
        post(handler)

    def reply(prompt):
        return '{"ready": true}' if '"ready"' in prompt else standins.answer(prompt)

    monkeypatch.setattr(standins.Handler, "do_POST", noting)
    with standins.Standin(reply=reply) as service:
        service.form = {"base_url": service.environment["LLM_BASE_URL"], "model": "typed-model"}
        yield service


def test_a_typed_key_goes_to_its_endpoint_and_to_no_file_page_or_variable(client, standin, typed):
    tested = client.post("/model", data=typed.form | {"key": KEY, "effort": "low", "action": "test"})
    assert "typed-model gave a valid reply" in text_of(tested)
    run = client.start("decision", ASKED)
    client.wait(run, "complete")
    assert typed.keys == {f"Bearer {KEY}"} and standin.calls == []
    assert run.history().start.settings["reasoning_effort"] == "low"
    assert not [path for path in home().parent.rglob("*") if path.is_file() and KEY.encode() in path.read_bytes()]
    assert KEY not in tested.text + client.get("/model").text + repr(dict(os.environ))


def test_no_key_from_the_environment_goes_to_a_typed_endpoint(client, standin, typed, monkeypatch):
    folder = Path(click.get_app_dir("decision-arena"))
    folder.mkdir(parents=True)
    (folder / "settings.json").write_text('{"api_key_env": "TEAM_KEY"}')
    (folder / "roles.json").write_text(
        json.dumps({"teams": {"general": [{"name": "运营", "api_key_env": "TEAM_KEY"}]}})
    )
    monkeypatch.setenv("TEAM_KEY", "team-secret")
    for service in (typed, standin):
        client.post("/model", data={"base_url": service.environment["LLM_BASE_URL"], "model": "any"})
        client.wait(client.start("decision", ASKED), "complete")
        assert service.keys == {"Bearer none"}


def test_a_key_in_memory_does_not_follow_a_changed_endpoint(client, standin, typed):
    client.post("/model", data={"base_url": standin.environment["LLM_BASE_URL"], "model": "any", "key": KEY})
    client.post("/model", data=typed.form | {"action": "test"})
    assert typed.keys == {"Bearer none"}


def test_a_model_alone_keeps_the_environments_service_and_key(client, standin, typed):
    client.post("/model", data={"model": "larger"})
    run = client.start("decision", ASKED)
    client.wait(run, "complete")
    assert standin.keys == {"Bearer standin-key"} and run.history().start.settings["model"] == "larger"


def test_settings_that_cannot_work_or_would_put_a_secret_on_disk_are_refused(client, typed):
    address = typed.form["base_url"]
    for fields, cause in [
        ({"key": KEY}, "endpoint that this key belongs to"),
        ({"base_url": address}, "model's name"),
        (typed.form | {"base_url": "127.0.0.1/v1"}, "must begin with"),
        (typed.form | {"base_url": f"{address}?key={KEY}"}, "saved to disk"),
        (typed.form | {"model": KEY, "key": KEY}, "saved to disk"),
        (typed.form | {"key": "two words"}, "Copy it again"),
        (typed.form | {"effort": "extreme"}, "choices offered"),
        ({"action": "test"}, "nothing to test"),
    ]:
        assert cause in error_in(client.post("/model", data=fields))
    assert typed.calls == [] and address not in client.get("/model").text


def test_after_a_restart_a_run_waits_for_its_key_and_goes_nowhere_else(standin, typed):
    with Serving() as first, Client(first.address) as client:
        client.post("/model", data=typed.form | {"key": KEY})
        run = client.start("decision", ASKED | {"hold": "on"})
        client.wait(run, "held")
    with Serving() as second, Client(second.address) as client:
        assert "Type it again" in error_in(client.answer(run, "continue"))
        client.post("/model", data=typed.form | {"key": KEY})
        client.answer(run, "continue")
        client.wait(run, "complete")
    assert typed.keys == {f"Bearer {KEY}"} and standin.calls == []
