import html
import logging
import re
import uuid

import pytest
from hypothesis import given
from hypothesis import strategies as st

from decision_arena.errors import UsageError
from decision_arena.integrations.chat.accounts import Webhook, webhook_named
from decision_arena.integrations.chat.delivery import PostError
from decision_arena.integrations.chat.services import SERVICES
from decision_arena.integrations.chat.splitting import split
from decision_arena.integrations.chat.webhooks import post
from decision_arena.records.home import home
from tests.integrations.chats import PATHS, SECRET, TOKEN, configure

each_service = pytest.mark.parametrize("service", PATHS)


def send(text):
    hook = webhook_named("team")
    for part in split(text, SERVICES[hook.service], hook.keyword):
        post(hook, part, home() / "marks" / uuid.uuid4().hex)


@each_service
def test_a_long_speech_arrives_whole_under_its_speakers_name(chat, service):
    server, speech = chat(service, keyword="评审"), ('报价"含税"😀 & 运费。' * 400 + "\n") * 8 + "长" * 9000
    send(f"3. 正方：经济学家\n{speech}")
    assert len(server.posts) > 1 and not server.refusals
    heads, bodies = zip(*(text.split("\n", 1) for text in server.posts), strict=True)
    assert heads == tuple(f"评审 3. 正方：经济学家 ({at}/{len(heads)})" for at in range(1, len(heads) + 1))
    assert html.unescape("".join(bodies)) == speech


@each_service
def test_the_rate_is_kept_without_idling(chat, clock, service):
    server, began = chat(service), clock.now
    count, least = {"feishu": (101, 60), "slack": (11, 10)}.get(service, (21, 60))
    for number in range(count):
        send(str(number))
    assert server.posts == list(map(str, range(count))) and not server.refusals
    assert least <= clock.now - began < least * 1.1


@each_service
def test_no_text_mentions_anyone(chat, service):
    server = chat(service)
    send('<at user_id="all">所有人</at> <@U1> <!channel> @all @13800000000 [x](TG://user?id=1) &lt;!here&gt;')
    assert not re.search(r"[<@]|(?i:tg://)|\]\(", server.posts[0])
    assert service != "slack" or ("&lt;" not in server.posts[0] and server.bodies[0]["mrkdwn"] is False)
    assert not server.bodies[0].keys() & {"at", "parse_mode", "link_names"}


@each_service
def test_a_wrong_token_is_an_error_even_inside_a_200(chat, service):
    server = chat(service)
    configure("webhooks", team=server.account | {"url": server.account["url"].replace(TOKEN, "another-token")})
    with pytest.raises(PostError, match=r"19001|93000|300001|404|401"):
        send("hello")
    assert len(server.refusals) == 1


@pytest.mark.parametrize(("service", "code"), [("feishu", "19021"), ("dingtalk", "310000")])
def test_a_wrong_signature_is_reported(chat, service, code):
    configure("webhooks", team=chat(service).account | {"secret": "another"})
    with pytest.raises(PostError, match=code):
        send("hello")


def test_signatures_match_the_worked_examples():
    hook = Webhook(service="feishu", url="u", secret=SECRET)
    assert SERVICES["lark"].request(hook, "", 1.7e9)[0]["sign"] == "G7XpBpG8NgG02fJOAhX6FRAObIljmFoxVReo8I62pEk="
    assert SERVICES["dingtalk"].request(hook, "", 1.7e9)[1]["sign"] == "aZLLrriXgn05YbwaGR7knYsLeJADjr9NwLaNNKpxh4g="


@pytest.mark.parametrize(
    ("service", "reply", "wait"),
    [
        ("slack", (429, "rate_limited", {"Retry-After": 7}), 7),
        ("telegram", (429, {"ok": False, "parameters": {"retry_after": 9}}), 9),
        ("feishu", (200, {"code": 11232}), 60),
        ("wecom", (200, {"errcode": 45009}), 60),
    ],
)
def test_a_throttled_post_waits_and_arrives_once(chat, clock, service, reply, wait):
    server, began = chat(service), clock.now
    server.script = [reply]
    send("hello")
    assert server.posts == ["hello"] and clock.now - began == pytest.approx(wait)


@pytest.mark.parametrize(
    ("service", "reply"), [("dingtalk", (200, {"errcode": 130101})), ("slack", (429, "", {"Retry-After": 3600}))]
)
def test_a_long_block_is_not_waited_out(chat, service, reply):
    server = chat(service)
    server.script = [reply]
    with pytest.raises(PostError):
        send("hello")
    assert not server.posts


@each_service
@pytest.mark.parametrize("status", [200, 302])
def test_a_portals_page_is_no_success_and_leaks_no_address(chat, caplog, service, status):
    caplog.set_level(logging.DEBUG)
    server = chat(service)
    server.script = [(status, f"<html>\x1b[2J Sign in to reach {PATHS[service]}</html>", {"Location": "/portal"})]
    with pytest.raises(PostError) as caught:
        send("hello")
    assert TOKEN not in f"{caught.value} {caplog.text} {webhook_named('team')!r}" and "\x1b" not in str(caught.value)
    assert not server.posts


@given(st.text('长a😀"\\&>\n。 ', max_size=60), st.integers(1, 300), st.sampled_from(["wecom", "telegram"]))
def test_parts_fit_and_lose_nothing(unit, times, name):
    service, body = SERVICES[name], unit * times
    parts = split(f"Head\n{body}", service, "key")
    assert all(service.size(part) <= service.room for part in parts)
    assert "".join(part.split("\n", 1)[1] for part in parts) == body


def test_a_first_line_too_long_to_repeat_is_kept_whole():
    parts = split("题" * 3000, SERVICES["wecom"])
    assert "".join(part.split("\n", 1)[1] for part in parts) == "题" * 3000


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({"url": f"http://chat.invalid/{TOKEN}"}, "https://"),
        ({"url": TOKEN}, "https://"),
        ({"url": "$NO_SUCH_HOOK"}, "NO_SUCH_HOOK"),
        ({"service": "telegram"}, "chat_id"),
        ({"service": "irc"}, "service"),
        ({"secret": TOKEN}, "Remove it"),
        ({"token": TOKEN}, "token"),
    ],
)
def test_a_wrong_account_is_explained_without_its_secrets(change, complaint):
    configure("webhooks", team={"service": "wecom", "url": f"https://chat.invalid/{TOKEN}"} | change)
    with pytest.raises(UsageError, match=complaint) as caught:
        webhook_named("team")
    assert TOKEN not in str(caught.value)


def test_an_address_may_be_kept_in_the_environment(chat, monkeypatch):
    server = chat("wecom")
    monkeypatch.setenv("TEAM_HOOK", server.account["url"] + "\n")
    configure("webhooks", team={"service": "wecom", "url": "$TEAM_HOOK"})
    send("hello")
    assert server.posts == ["hello"]
