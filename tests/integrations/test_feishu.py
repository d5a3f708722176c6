"""Events go in through the SDK's own dispatcher, and the SDK's client answers to a loopback Feishu."""

import json
import threading
import uuid
from collections import defaultdict

import pytest

from decision_arena.api.plan import Ask
from decision_arena.core.events import Answer
from decision_arena.integrations.chat.accounts import app_named
from decision_arena.records.home import find_run, home, run_folders
from tests.debate.helpers import command, task
from tests.integrations.chats import Loopback, configure
from tests.standin import answer

PEOPLE = {"ou_li": "李雷", "ou_han": "韩梅梅", "ou_twin": "韩梅梅", "ou_guest": "李雷"}


class Feishu(Loopback):
    def __init__(self, clock):
        super().__init__(clock)
        self.posts, self.outsiders, self.throttled, self.lists_members = defaultdict(list), set(), 0, True

    def respond(self, path, raw, headers):
        body = json.loads(raw or "{}")
        if "tenant_access_token" in path:
            return 200, {"code": 0, "tenant_access_token": body["app_id"], "expire": 7200}
        if "endpoint" in path:
            return 200, {"code": 1000040345, "msg": "app_id or app_secret is invalid"}
        if "/members" in path:
            people = [{"member_id": key, "name": name} for key, name in PEOPLE.items()]
            page = {"items": people} if "page_token" in path else {"items": [], "has_more": True, "page_token": "2"}
            return (200, {"code": 0, "data": page}) if self.lists_members else (400, {"code": 99991672})
        assert path == "/open-apis/im/v1/messages?receive_id_type=chat_id" and len(raw) < 150_000
        if (app := headers["Authorization"].removeprefix("Bearer ")) in self.outsiders:
            return 400, {"code": 230002, "msg": "the bot is not in the group"}
        self.arrivals.append((body["receive_id"], self.clock.time()))
        if sum(to == body["receive_id"] and self.clock.time() - at < 1 for to, at in self.arrivals) > 5:
            self.throttled += 1
            return 400, {"code": 230020, "msg": "too fast"}
        self.posts[body["receive_id"]].append((app, json.loads(body["content"])["text"]))
        return 200, {"code": 0, "data": {}}


class Chatting:
    def __init__(self, server):
        self.server = server
        self.restart()

    def restart(self):
        from decision_arena.integrations.feishu.bot import Bot

        self.bot = Bot(app_named("bot"), Ask())

    def type(self, text, by="ou_li", chat="oc_a", at=None, wait=True, kind="user", **more):
        """What the bot then says in that group. `at` is whom `@_user_2` stands for."""
        from lark_oapi import RawRequest

        mentions = [{"key": "@_user_1", "id": {"open_id": "ou_bot"}, "name": "Arena"}]
        mentions += [{"key": "@_user_2", "id": {"open_id": at}, "name": PEOPLE[at]}] if at else []
        message = {"message_id": uuid.uuid4().hex, "chat_id": chat, "chat_type": "group", "message_type": "text"}
        message |= {"content": json.dumps({"text": f"@_user_1 {text}"}), "mentions": mentions} | more
        event = {"sender": {"sender_id": {"open_id": by}, "sender_type": kind}, "message": message}
        header = {"event_id": uuid.uuid4().hex, "event_type": "im.message.receive_v1"}
        request, before = RawRequest(), len(self.server.posts[chat])
        request.body = json.dumps({"schema": "2.0", "header": header, "event": event}).encode()
        assert self.bot.dispatcher.do(request).status_code == 200
        for group in self.bot.groups.values() if wait else ():
            group.settle()
        return "\n".join(text for _, text in self.server.posts[chat][before:])

    def prepare(self, topic="We should move to a four-day week", chat="oc_a"):
        for line in (f"init {topic}", "add 正方 Ada", "add cons Ben", "add host Cy", "set rounds 1"):
            self.type(f"debate {line}", chat=chat, wait=False)
        self.type("", chat=chat)


@pytest.fixture
def group(clock):
    server = Feishu(clock)
    configure("apps", **{name: {"app_id": name, "app_secret": "s", "url": server.origin} for name in ("bot", "ada")})
    yield Chatting(server)
    server.close()
    assert not server.throttled
    for _, text in (post for posts in server.posts.values() for post in posts):
        assert not any(local in text for local in (str(home()), "127.0.0.1", "decision-arena", "--as", "<", "@"))


def ballots():
    return {each["voter"]["name"]: each["pros"] for each in find_run("last").history().note("tally")["ballots"]}


def test_a_debate_is_held_in_the_group_and_each_vote_is_its_senders(group):
    group.prepare("公司应当实行每周四天工作制")
    assert "＠某人" in group.type("辩论 add voter 韩梅梅")
    group.type("辩论 add 投票人 @_user_2", at="ou_han")
    group.type("辩论 add 投票人@_user_2", at="ou_twin")
    assert group.type("2-1") == ""
    assert "正方·Ada" in group.type("/辩论 start")
    assert "不是本场的投票人" in group.type("3-0", by="ou_guest")
    assert "未计入" in group.type("debate vote 3-0 --as 李雷", by="ou_han")
    taken = group.type("辩论投票0-3", by="ou_han")
    assert "韩梅梅" in taken and ballots_are_sealed(group.type("debate status"))
    assert "韩梅梅" in group.type("3-0", by="ou_han")
    group.type("1：2", by="ou_twin", wait=False)
    assert "结果" in group.type("debate 2-1")
    cast = ballots()
    assert (cast.pop("李雷"), cast.pop("韩梅梅")) == (2, 0)
    assert [pros for name, pros in cast.items() if name.startswith("韩梅梅 (")] == [1]
    assert {each.via for each in find_run("last").history().of_kind("answer", Answer)} == {"feishu"}
    assert command("verify", find_run("last").folder / "report.json").exit_code == 0


def ballots_are_sealed(status):
    return "密封" in status and "结果" not in status


def test_each_group_has_its_own_debate_and_defaults(group):
    group.prepare()
    group.type("debate conf")
    group.type("debate start")
    said = list(group.server.posts["oc_a"])
    assert group.type("2-1", chat="oc_b") == "" and "no debate" in group.type("debate stop", chat="oc_b")
    assert "Ada" not in group.type('debate init "Tea beats coffee"', chat="oc_b")
    assert "not started" in group.type("debate vote 2-1", chat="oc_b")
    assert group.server.posts["oc_a"] == said and "State: voting" in group.type("debate status")
    assert "no debate" in command("debate", "status").output


def test_a_redelivered_event_does_nothing_even_after_a_restart(group):
    group.prepare()
    assert group.type("debate start", message_id="om_1") and not group.type("debate start", message_id="om_1")
    group.type("debate stop")
    group.restart()
    assert not group.type("debate start", message_id="om_1") and len(run_folders()) == 1
    assert group.type("debate start")
    group.restart()
    assert "Result" in group.type("2-1")


def test_events_are_acknowledged_and_stop_is_heard_while_a_model_speaks(group, standin):
    asked, release = threading.Event(), threading.Event()

    def reply(prompt):
        if task(prompt) == "speech":
            asked.set()
            release.wait(20)
        return answer(prompt)

    standin.reply = reply
    group.prepare()
    group.type("debate start", wait=False)
    assert asked.wait(20)
    group.type("debate start", wait=False)
    group.type("debate stop", wait=False)
    while find_run("last").history().events[-1].kind != "command":
        assert not release.wait(0.05)
    release.set()
    assert "State: stopped" in group.type("") + group.type("debate status") and len(run_folders()) == 1


def test_commands_reach_no_file_and_no_endpoint(group, chat, tmp_path, standin):
    hook, private = chat("feishu"), tmp_path / "pay.md"
    private.write_text("The canary earns most.")
    group.prepare(f'"Pay should be public" {private} <at user_id="all"></at>')
    for line in ("pros.base_url http://chat.invalid", "base_url x", "pros.command cat", "pros.api_key_env HOME"):
        assert "no setting" in group.type(f"debate set {line}")
    for account in ("team", hook.account["url"]):
        assert "no such sending account" in group.type(f"debate set pros.accountId {account}")
    assert "Ada" in group.type(f"debate start --config {tmp_path} -o {tmp_path}/out")
    assert not any("canary" in call.prompt for call in standin.calls) and not hook.arrivals
    assert not find_run("last").history().notes("document/") and not list(tmp_path.glob("out*"))


@pytest.mark.parametrize("is_member", [True, False])
def test_a_role_speaks_as_its_own_app_or_else_through_the_bot(group, is_member):
    group.server.outsiders = set() if is_member else {"ada"}
    group.prepare()
    group.type("debate set pros.accountId ada")
    group.type("debate start")
    speeches = {text[:2]: app for app, text in group.server.posts["oc_a"] if text[0].isdigit()}
    assert speeches == {"1.": "bot", "2.": "ada" if is_member else "bot", "3.": "bot"}


def test_a_failure_goes_to_the_log_and_the_debate_can_go_on(group, standin, caplog):
    group.server.lists_members = False
    group.prepare()
    standin.reply = lambda prompt: 401
    assert "bot's log" in group.type("debate start") and "401" in caplog.text
    standin.reply = answer
    assert "Ballot for Member " in group.type("debate next")
    next(home().glob("chat/groups/*/debate.json")).write_text("{")
    assert "debate reset" in group.type("debate status") and "is reset" in group.type("debate reset")


def test_other_talk_is_left_alone(group):
    for text in ("辩论很精彩", "debates are fun", "lunch?", "3-1"):
        assert group.type(text) == ""
    for odd in ({"chat_type": "p2p"}, {"kind": "app"}, {"message_type": "image", "content": "{}"}):
        assert group.type("debate status", **odd) == ""
    assert "init MOTION" in group.type("Debate") and "init 辩题" in group.type("辩论 帮助")
    assert "topic" in group.type("debate init")


def test_the_command_explains_a_refused_or_unknown_app(group):
    done = command("feishu", "bot")
    assert done.exit_code == 2 and "app_secret" in done.stderr and not done.stdout
    assert command("feishu", "nobody").exit_code == 2
