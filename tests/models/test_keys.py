"""Configuration, and where keys may and may not go. Vendors' addresses are only resolved here, never called."""

import asyncio
import logging
import subprocess
import sys
import traceback

import pytest

from decision_arena.errors import ModelError, UsageError
from decision_arena.models.speaker import ModelSpeaker, is_configured
from decision_arena.settings import load_settings
from tests.models.loopback import CHAIR, KEY, Response, ask, ask_all, fails, request, role, says

URL = "https://models.test/v1"


def speaker(*team, **settings):
    return ModelSpeaker(load_settings(**settings), team or [CHAIR])


@pytest.mark.parametrize("name", ["LLM_BASE_URL", "LLM_API_KEY", "LLM_MODEL"])
def test_any_one_variable_is_a_choice_of_model(monkeypatch, name):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    monkeypatch.setenv(name, " ")
    assert not is_configured(load_settings())
    monkeypatch.setenv(name, "something")
    assert is_configured(load_settings())


def test_importing_the_speaker_does_not_import_openai():
    code = "import sys, decision_arena.models.speaker; print('openai' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "False\n"


@pytest.mark.parametrize(
    ("settings", "environment", "message"),
    [
        ({}, {"LLM_API_KEY": KEY}, "Set LLM_BASE_URL"),
        ({"model": None, "base_url": URL}, {}, "Set LLM_MODEL"),
        ({"provider": "azure"}, {}, "Set LLM_BASE_URL"),
        ({"provider": "deepsick"}, {}, "one of: generic, openai"),
        ({"provider": "deepseek"}, {"OPENAI_API_KEY": KEY}, "Set LLM_API_KEY / DEEPSEEK_API_KEY"),
        ({"base_url": "http://api.deepseek.com"}, {"LLM_API_KEY": KEY}, "Change it to https"),
        *[
            ({"base_url": url}, {}, "not a valid URL")
            for url in (KEY, "http://", "http://[", f"http://a:{KEY}", "http://a b")
        ],
        ({"base_url": URL}, {"LLM_API_KEY": KEY + "密"}, "Copy the key again"),
        ({"base_url": URL}, {"LLM_API_KEY": f"Bearer {KEY}"}, "Copy the key again"),
        ({"base_url": URL, "api_key_env": "MY_KEY"}, {}, "MY_KEY, named by api_key_env, is not set"),
        ({"base_url": URL, "api_key_env": KEY}, {}, "not the key itself"),
        ({"base_url": URL, "api_key_env": "OPENAI_API_KEY"}, {"OPENAI_API_KEY": KEY}, "will not be sent"),
        ({"provider": "openai"}, {"OPENAI_API_KEY": KEY, "OPENAI_BASE_URL": URL}, "Set LLM_API_KEY."),
        ({"base_url": URL, "command": [sys.executable]}, {}, "Keep one"),
        ({"command": [f"no-such-program --key {KEY}"]}, {}, "no-such-program, which was not found"),
    ],
)
def test_a_wrong_configuration_names_what_to_set(monkeypatch, settings, environment, message):
    for name, value in environment.items():
        monkeypatch.setenv(name, value)
    with pytest.raises(UsageError, match=message) as caught:
        speaker(**{"model": "m", **settings})
    assert KEY not in repr(caught.value.words)


def test_each_service_is_given_only_its_own_key(monkeypatch):
    for name in ("LLM_API_KEY", "OPENAI_API_KEY", "MOONSHOT_API_KEY"):
        monkeypatch.setenv(name, f"{KEY}-{name}")
    team = [
        role(model="other"),
        role(provider="deepseek"),
        role(provider="openai"),
        role(provider="kimi"),
        role(provider="kimi", base_url=URL),
        role(provider="ollama"),
    ]
    endpoints = list(map(speaker(*team, base_url="https://api.deepseek.com/v1", model="m").endpoint, team))
    assert [(endpoint.host, endpoint.key_variable) for endpoint in endpoints] == [
        ("api.deepseek.com", "LLM_API_KEY"),
        ("api.deepseek.com", "LLM_API_KEY"),
        ("api.openai.com", "OPENAI_API_KEY"),
        ("api.moonshot.cn", "MOONSHOT_API_KEY"),
        ("models.test", None),
        ("localhost:11434", None),
    ]
    assert KEY not in repr(endpoints)


@pytest.mark.parametrize("source", ["LLM_API_KEY", "MY_KEY"])
def test_a_role_with_its_own_address_does_not_inherit_the_key(serve, monkeypatch, source):
    shared, bare, keyed = serve(), serve(), serve()
    monkeypatch.setenv(source, f' "{KEY}"\n')
    monkeypatch.setenv("THEIR_KEY", "theirs")
    team = [CHAIR, role(base_url=bare.url), role(base_url=keyed.url, api_key_env="THEIR_KEY")]
    ask_all(list(map(request, team)), base_url=shared.url, api_key_env=source)
    sent = [server.headers[0]["Authorization"] for server in (shared, bare, keyed)]
    assert sent == [f"Bearer {KEY}", "Bearer none", "Bearer theirs"]


def test_a_role_cannot_borrow_the_key_by_name(monkeypatch):
    monkeypatch.setenv("LLM_API_KEY", KEY)
    with pytest.raises(UsageError, match="LLM_API_KEY was set for another service"):
        speaker(role(base_url="https://other.test", api_key_env="LLM_API_KEY"), base_url=URL, model="m")


def test_nothing_set_for_openai_reaches_another_service(serve, monkeypatch):
    server, other = serve(), serve()
    for name in ("API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID"):
        monkeypatch.setenv(f"OPENAI_{name}", KEY)
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", f"Authorization: Bearer {KEY}\nX-Team: {KEY}")
    monkeypatch.setenv("OPENAI_BASE_URL", other.url)
    ask(server, provider="openai")
    assert KEY not in str(server.headers[0])
    assert other.bodies == []


@pytest.mark.parametrize("status", [301, 307, 308])
def test_a_redirect_is_not_followed(serve, status):
    elsewhere = serve()
    with pytest.raises(ModelError, match=rf"{elsewhere.host}.*not followed"):
        ask(serve(Response("", status, {"Location": f"{elsewhere.url}/chat/completions"})))
    assert elsewhere.bodies == []


def test_a_local_server_is_not_reached_through_the_proxy(serve, monkeypatch):
    proxy = serve()
    monkeypatch.setenv("HTTP_PROXY", f"http://{proxy.host}")
    assert ask(serve()).value.score == 7
    assert proxy.bodies == []


def test_an_unusable_proxy_is_named(monkeypatch):
    monkeypatch.setenv("ALL_PROXY", f"gopher://me:{KEY}@127.0.0.1")
    with pytest.raises(UsageError, match="proxy in ALL_PROXY") as caught:
        asyncio.run(speaker(base_url=URL, model="m").__aenter__())
    assert KEY not in "".join(traceback.format_exception(caught.value))


@pytest.mark.parametrize("ending", ["/", "/chat/completions", "/chat/completions/ "])
def test_an_address_is_taken_as_people_paste_it(serve, ending):
    server = serve()
    ask(base_url=server.url + ending)
    assert server.paths == ["/v1/chat/completions"]


def test_credentials_in_the_address_are_used_and_not_shown(serve):
    server = serve()
    url = f"http://me:p%40ss@{server.host}/v1?api-version=1&key={KEY}"
    ask(base_url=url)
    assert server.paths == [f"/v1/chat/completions?api-version=1&key={KEY}"]
    assert server.headers[0]["Authorization"] == "Basic bWU6cEBzcw=="
    assert speaker(base_url=url, model="m").host(CHAIR) == server.host


ECHOES = [
    fails(401, f"Incorrect API key provided: {KEY}", {"X-Echo": KEY, "x-request-id": KEY}),
    fails(401, f"Incorrect API key provided: {KEY[:20]}****"),
    fails(500, "x" * 285 + KEY),
    Response(f"<title>{KEY}</title>"),
    Response("", 307, {"Location": f"/{KEY}"}),
    Response(f'{{"error": "{KEY.replace("-", chr(92) + "u002d")}"}}', 400),
    says(None, message={"refusal": KEY}),
]


@pytest.mark.parametrize(
    "place", ["LLM_API_KEY", "http://me:{key}@{host}", "http://{host}?k={key}", "http://{host}/{key}"]
)
@pytest.mark.parametrize("echo", ECHOES)
def test_an_echoed_key_reaches_no_message_traceback_or_log(serve, monkeypatch, caplog, place, echo):
    server = serve(echo)
    caplog.set_level(logging.DEBUG)
    if place == "LLM_API_KEY":
        monkeypatch.setenv(place, KEY)
    with pytest.raises(ModelError) as caught:
        ask(base_url=server.url if place == "LLM_API_KEY" else place.format(key=KEY, host=server.host), max_retries=0)
    assert caught.value.__context__ is None
    assert "HTTP Request" in caplog.text
    assert "canary" not in repr(caught.value.words) + caplog.text + "".join(traceback.format_exception(caught.value))


def test_a_key_echoed_in_a_reply_is_not_recorded(serve, monkeypatch):
    monkeypatch.setenv("LLM_API_KEY", KEY)
    reply = ask(serve(says(f'{{"choice": "use {KEY}", "score": 1}}', model=KEY)))
    assert (reply.value.choice, reply.model) == ("use [key]", "[key]")


def test_a_dummy_key_does_not_mangle_a_reply(serve, monkeypatch):
    monkeypatch.setenv("LLM_API_KEY", "ollama")
    assert ask(serve(says('{"choice": "ollama", "score": 1}'))).value.choice == "ollama"
