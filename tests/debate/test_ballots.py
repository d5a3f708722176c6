"""Who may vote, what a ballot is, and that nothing shows one before the tally."""

import json
import os
import re
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from decision_arena.api.debate import Debate
from decision_arena.domain.ballots import split_of
from decision_arena.errors import UsageError
from decision_arena.records.home import find_run
from tests.debate.helpers import TOPICS, command, debate, prepare, prompts, remarks, standing, task, voting

CANARY = "003:000"
"""A valid ballot in a spelling that the product never writes."""


@pytest.mark.parametrize("text", ["2-1", "投票 2-1", "投票2－1", "Vote: 2 – 1", "２：１", "2比1", " 2 1 ", "2 to 1"])
def test_a_ballot_as_people_type_it(text):
    assert split_of(text) == (2, 1)


@pytest.mark.parametrize("text", ["21", "-1-4", "4--1", "1.5-1.5", "2-1-0", "two", "", "I think 2-1 is wrong"])
def test_what_is_no_ballot(text):
    assert split_of(text) is None


def test_a_refused_ballot_loses_nothing():
    prepare(judge=True, voters=["Eve"])
    debate("start", code=5)
    debate("vote", "3-0", "--as", "eve", code=5)
    journal = find_run("last").journal.path.read_bytes()
    refusals = {"2-2": "exactly three", "0-0": "exactly three", "-1-4": "not a ballot", "0-3 --as Eve": "already in"}
    refusals |= {"2-1 --as Ada": "debater", "2-1 --as cons": "debater", "2-1 --as Di": "played by a model"}
    for line, cause in (refusals | {"2-1 --as Zed": "not a voter"}).items():
        assert cause in debate("vote", *line.split(), code=2)
        assert command("answer", "last", *line.split()).exit_code == 2
    assert find_run("last").journal.path.read_bytes() == journal
    debate("1-2")
    result = standing()["result"]
    assert [ballot["voter"]["name"] for ballot in result["ballots"]] == ["sponsor", "Cy", "Di", "Eve"]
    assert [result["ballots"][at]["pros"] for at in (0, 3)] == [1, 3] and result["pros"] + result["cons"] == 12
    debate("vote", "3-0", code=2)
    assert standing()["result"] == result


@pytest.mark.parametrize(
    ("ballot", "winner", "said"),
    [("3-0", "pros", "proposition wins"), ("2-1", "tie", "a tie"), ("1-2", "cons", "opposition wins")],
)
def test_the_result_is_the_sum_of_the_votes(ballot, winner, said, standin):
    standin.reply = voting(1)
    prepare()
    debate("start", code=5)
    assert said in debate("vote", ballot)
    assert standing()["result"]["winner"] == winner and said in Path(standing()["report"]).read_text("utf-8")


def views(tmp_path):
    lines = ["debate status", "debate status --json", "runs", "runs --json", "resume last --json"]
    lines += [f"{name} last{flag}" for name in ("status", "records") for flag in ("", " --json")]
    for to in ("html", "docx", "zip", "json"):
        assert command("export", "last", "--to", to, "-o", tmp_path / f"out.{to}").exit_code == 2
    return "\n".join(command(*line.split()).output for line in lines)


def test_nothing_that_is_shown_depends_on_a_sealed_ballot(tmp_path):
    seen = set()
    for ballot in (CANARY, "1-2"):
        prepare(voters=["Eve"])
        debate("start", code=5)
        run = standing()["run_id"]
        shown = debate("vote", ballot, code=5) + debate("vote", ballot, code=2) + views(tmp_path)
        debate("stop")
        seen.add(re.sub(r"\d{4}-\d\d-\d\d[T ][\d:.+Z]+", "", (shown + views(tmp_path)).replace(run, "")))
        os.environ["DECISION_ARENA_HOME"] = str(tmp_path / "second")
    assert len(seen) == 1 and CANARY not in seen.pop() and not list(tmp_path.glob("out*"))


def test_no_voter_sees_anothers_ballot_even_when_the_tally_is_held_up(standin, tmp_path):
    reply = voting(2, "CANARY-REASON")
    standin.reply = lambda p: "no" if task(p) == "ballot" and "# Your role: Judge" in p else reply(p)
    prepare(judge=True, voters=["Eve"])
    debate("set", "voter.model", "other")
    debate("start", code=5)
    assert not prompts(standin, "ballot")
    shown = debate("vote", CANARY, code=4) + views(tmp_path)
    assert "CANARY-REASON" in find_run("last").journal.path.read_text("utf-8")
    standin.reply = reply
    assert "CANARY-REASON" in debate("next")
    for text in (shown, *(call.prompt for call in standin.calls)):
        assert CANARY not in text and "CANARY-REASON" not in text
    heard = {prompt.partition("# Your role")[0] for prompt in prompts(standin, "ballot")}
    assert len(heard) == 1


def test_everything_is_archived_and_verifies(standin, tmp_path):
    prepare(judge=True)
    debate("start", "-o", tmp_path / "r", code=5)
    assert command("answer", "last", "vote 3-0").exit_code == 0
    report, audit = (Path(f"{tmp_path}/r{end}").read_text("utf-8") for end in (".md", ".json"))
    said = [claim["text"][:40] for remark in remarks() for claim in remark["claims"]]
    said += [remarks()[-2]["text"][:40], *(ballot["reason"] for ballot in standing()["result"]["ballots"])]
    assert all(text in report and text in audit for text in said) and json.loads(audit)["format"] == "debate"
    assert command("sign", "last", "--name", "Eve").exit_code == 0
    for to in ("html", "docx", "zip"):
        assert command("export", "last", "--to", to, "-o", tmp_path / f"out.{to}").exit_code == 0
    assert [command("verify", tmp_path / name).exit_code for name in ("r.json", "out.zip")] == [0, 0]
    assert TOPICS["en"] in command("runs").stdout


def test_rooms_are_apart_and_ballots_may_arrive_together(tmp_path):
    names, rooms = ["Eve", "Flo", "Gus", "sponsor2"], [Debate(tmp_path / name) for name in "ab"]
    for room in rooms:
        room.init(TOPICS["en"], sponsor="Hal")
        for role, name in [("pros", "Ada"), ("cons", "Ben"), ("host", "Cy"), *(("voter", name) for name in names)]:
            room.add(role, name)
        room.set("rounds", "1")
        with pytest.raises(UsageError):
            room.add("judge", "hal")
        assert [post.seat for post in room.start().posts] == [None, "host", "pros", "cons", None]
    with pytest.raises(UsageError):
        rooms[0].vote("3-0", "sponsor")
    with ThreadPoolExecutor(5) as pool:
        shown = list(pool.map(lambda name: rooms[0].vote("3-0", name, via="chat"), [*names, "Hal"]))
    assert sum(each.standing.result is not None for each in shown) == 1
    assert rooms[0].status().standing.result.pros > 15 and rooms[1].status().standing.voted == []


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
@pytest.mark.parametrize("resumed", [False, True])
def test_a_terminal_asks_each_person_and_hides_what_others_must_not_see(resumed):
    prepare(rounds=2, voters=["Eve"])
    debate("set", "autonext", "false")
    if resumed:
        debate("start", code=5)
    asks = ["Your answer: "] * 4 if resumed else ["[next]: ", "hidden): ", "hidden): ", "Ballot of Eve: "]
    arguments = ["resume", "last"] if resumed else ["debate", "start"]
    screen = on_a_terminal(arguments, list(zip(asks, ["next", "007:000", CANARY, "0-3"], strict=True)))
    assert "exactly three" in screen and "007" not in screen and CANARY not in screen
    assert "sponsor: 3 for, 0 against" in screen and "Eve: 0 for, 3 against" in screen


def on_a_terminal(arguments, dialogue):
    import pty
    import select
    import subprocess
    import time

    ours, theirs = pty.openpty()
    line = [sys.executable, "-m", "decision_arena", *arguments]
    process = subprocess.Popen(line, preexec_fn=lambda: os.login_tty(theirs))
    screen = b""
    try:
        for awaited, typed in [*dialogue, ("Audit trail", "")]:
            start = len(screen)
            while awaited.encode() not in screen[start:]:
                assert select.select([ours], [], [], 60)[0], screen
                screen += os.read(ours, 65536)
            time.sleep(0.3)  # click writes the prompt before it turns the echo off
            os.write(ours, f"{typed}\n".encode())
        assert process.wait(60) == 0
    finally:
        process.kill()
        os.close(ours)
        os.close(theirs)
    return screen.decode()
