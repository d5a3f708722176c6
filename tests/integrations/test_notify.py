import json
import threading

import pytest

from decision_arena.cli.decide import DEMO
from decision_arena.records.home import find_run, home, run_folders
from tests.debate.helpers import command, debate, prepare, remarks
from tests.integrations.chats import TOKEN
from tests.standin import answer, task_of

TOPIC = "Should we move to a four-day week?"
DECIDE = ["decide", "-t", TOPIC]


def numbers(server):
    return [int(text.split(".")[0]) for text in server.posts if text[0].isdigit()]


def test_nothing_is_sent_unless_asked(chat):
    server = chat("feishu")
    assert command(*DECIDE).exit_code == 0 and not server.arrivals


def test_the_ruling_goes_out_once_with_its_cautions_and_no_secret_is_stored(chat):
    server = chat("feishu")
    done = command("decide", DEMO / "zh", "-t", "选哪家？", "--as-of", "2026-06-15", "--notify", "team", "--json")
    (post,) = server.posts
    assert post.startswith("结论：选哪家？\n") and json.loads(done.stdout)["choice"] in post.split("\n")[1]
    assert "离线" in post and str(home()) not in post
    assert command("resume", "last", "--notify", "team").exit_code == 0 and server.posts == [post]
    assert not any(TOKEN.encode() in path.read_bytes() for path in home().rglob("*") if path.is_file())


def test_a_resumed_run_goes_on_posting_and_repeats_nothing(chat, standin):
    server, brief = chat("feishu"), chat("slack", "boss")
    standin.reply = lambda prompt: 401 if task_of(prompt) == "draft" else answer(prompt)
    assert command(*DECIDE, "--notify", "team:all", "--notify", "boss").exit_code == 4
    assert numbers(server) and not brief.posts
    standin.reply = answer
    assert command("resume", "last").exit_code == 0
    assert sorted(numbers(server)) == [each["number"] for each in remarks()]
    assert "simulated" in server.posts[0] and server.posts[-1] == brief.posts[0] and len(brief.posts) == 1


def test_speeches_are_posted_while_the_run_goes_on_and_a_slow_chat_does_not_hold_it(chat, standin):
    server, arrived, ruled, seen = chat("feishu"), threading.Event(), threading.Event(), []
    respond = server.respond

    def slowly(*request):
        arrived.set()
        seen.append(ruled.wait(20))
        return respond(*request)

    def reply(prompt):
        if task_of(prompt) == "ruling":
            seen.append(arrived.wait(20))
            ruled.set()
        return answer(prompt)

    server.respond, standin.reply = slowly, reply
    assert command(*DECIDE, "--notify", "team:all").exit_code == 0 and len(seen) > 2 and all(seen)


def test_failed_posts_do_not_fail_the_run_and_are_sent_by_resume(chat):
    server = chat("wecom")
    server.script = [(200, {"errcode": 93000})] * 50
    done = command(*DECIDE, "--notify", "team:all")
    assert done.exit_code == 0 and done.stderr.count("93000") == 1 and len(server.script) == 46
    server.script = []
    command("resume", "last")
    assert numbers(server) and server.posts[-1].startswith("Conclusion")


def test_a_chat_that_is_down_is_a_warning(chat):
    chat("dingtalk").close()
    done = command(*DECIDE, "--notify", "team")
    assert done.exit_code == 0 and "Could not post" in done.stderr and TOKEN not in done.output


def test_a_post_that_may_have_arrived_is_not_repeated(chat):
    server = chat("feishu")
    server.script = [None]
    assert "may have arrived" in command(*DECIDE, "--notify", "team").stderr
    command("resume", "last")
    assert len(server.posts) == 1


@pytest.mark.parametrize("target", ["nobody", "team:some", f"https://chat.invalid/{TOKEN}"])
def test_a_wrong_target_is_refused_before_the_run(chat, target):
    chat("feishu")
    done = command(*DECIDE, "--notify", target)
    assert done.exit_code == 2 and TOKEN not in done.output and not run_folders()


@pytest.mark.parametrize(
    "arguments",
    [
        ["council", "--yes", "-r", 1],
        ["tournament", "-r", 1, "--no-wait"],
        ["forum", "-r", 1, "--persona", DEMO.parent / "personas" / "en"],
    ],
    ids=lambda arguments: arguments[0],
)
def test_a_meeting_posts_every_public_remark_and_no_other(chat, arguments):
    server = chat("feishu")
    assert command(*arguments, "-t", TOPIC, "--notify", "team:all").exit_code == 0
    said = remarks()
    assert sorted(numbers(server)) == [each["number"] for each in said if each["audience"] is None]
    assert arguments[0] == "forum" or len(numbers(server)) < len(said)
    assert server.posts[-1].startswith(f"Conclusion: {TOPIC}") and "Demonstration" in server.posts[-1]
    assert not server.refusals and not any(str(home()) in text for text in server.posts)


def test_off_ends_the_posting(chat):
    server = chat("feishu")
    assert command("council", "-t", TOPIC, "--notify", "team:all").exit_code == 5
    command("resume", "last", "--notify", "off")
    command("answer", "last", "yes")
    assert remarks() and not server.posts


def test_a_role_speaks_from_its_own_account_and_ballots_stay_sealed(chat):
    server, own = chat("feishu"), chat("dingtalk", "ada")
    prepare(voters=["Vi"])
    assert "pros.accountId = ada" in debate("set", "Ada.accountId", "ada")
    debate("start", "--notify", "team:all", code=5)
    before = list(server.posts)
    debate("vote", "3-0", code=5)
    assert server.posts == before and numbers(server) == [1, 3]
    debate("vote", "0-3", "--as", "Vi")
    assert [text.split("\n")[0] for text in own.posts] == ["2. Proposition: Ada (opening)"]
    assert len(server.posts) == len(before) + 1 and "Result" in server.posts[-1] and "Vi |" in server.posts[-1]


def test_a_stopped_debate_says_so_and_shows_no_ballot(chat):
    server = chat("feishu")
    prepare(voters=["Vi"])
    debate("start", "--notify", "team", code=5)
    debate("vote", "3-0", code=5)
    debate("stop")
    assert [text.split("\n")[1:] for text in server.posts] == [
        [f"Run {find_run('last').id} was stopped, and has no result."]
    ]


def test_a_roles_account_is_a_known_name(chat):
    server = chat("feishu")
    prepare()
    assert TOKEN not in debate("set", "pros.accountId", server.account["url"], code=2)
    debate("set", "voter.accountId", "team", code=2)
    debate("set", "pros.accountId", "nobody")
    assert "nobody" in debate("start", "--notify", "team:all", code=2) and not run_folders()
    debate("set", "pros.accountId", "clear")
    debate("set", "cons.accountId", "team")
    debate("start", code=5)
    assert not server.arrivals
