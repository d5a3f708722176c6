"""The command back end, against scripts written here."""

import asyncio
import socket
import sys

import pytest

from decision_arena.errors import ModelError, VoiceLostError
from decision_arena.models import command
from decision_arena.models.speaker import ModelSpeaker
from decision_arena.settings import load_settings
from tests.models.loopback import CHAIR, KEY, ask, ask_all, request, role

PRELUDE = """import json, os, subprocess, sys, time
def say(choice): print(json.dumps({"choice": choice, "score": 1}))
def prompt(): return sys.stdin.buffer.read().decode()
"""


def script(code, *arguments):
    return [sys.executable, "-S", "-c", PRELUDE + code, *arguments]


def test_the_prompt_goes_in_on_standard_input():
    user = "选哪个？" * 50_000
    reply = ask(asked=request(user=user), command=script("say(prompt())"))
    assert reply.value.choice == f"You review.\n\n{user}"
    assert (reply.usage.requests, reply.usage.estimated) == (1, True)


def test_no_shell_reads_the_arguments():
    argument = "$HOME; echo `date` > out *"
    assert ask(command=script("say(sys.argv[1])", argument)).value.choice == argument


def test_a_program_need_not_read_its_input():
    assert ask(asked=request(user="x" * 10**6), command=script("say('early')")).value.choice == "early"


def test_colours_and_reasoning_are_stripped():
    code = r"print('\x1b[?25l<think>{</think>{\x1b[32m' + json.dumps({'choice': 'a', 'score': 1})[1:] + '\x1b[0m')"
    assert ask(command=script(code)).value.choice == "a"


def test_a_faulty_reply_goes_back_to_the_program():
    reply = ask(command=script("text = prompt()\nsay(text) if 'your_reply' in text else print('Hm.')"))
    assert "<your_reply>\nHm." in reply.value.choice
    assert "no JSON object" in reply.value.choice


def test_a_role_can_be_played_by_a_program_beside_a_service(serve, monkeypatch):
    monkeypatch.setenv("LLM_API_KEY", KEY)
    local = role(command=script("say(str('LLM_API_KEY' in os.environ))"))
    replies = ask_all([request(local), request()], base_url=serve().url)
    assert [reply.value.choice for reply in replies] == ["False", "甲"]


def test_a_failure_shows_the_programs_last_words_without_its_key(waits):
    with pytest.raises(VoiceLostError, match=r"exit 1: not signed in with \[key\]"):
        ask(command=script("sys.exit('not signed in with ' + sys.argv[2])", "--key", KEY))
    assert len(waits) == 1


@pytest.mark.skipif(sys.platform == "win32", reason="needs an executable bit")
def test_a_program_that_cannot_start_stops_the_run(tmp_path):
    (tmp_path / "model").write_text("no program")
    (tmp_path / "model").chmod(0o755)
    with pytest.raises(ModelError, match="command:model could not be started"):
        ask(command=[str(tmp_path / "model")])


def test_endless_output_is_cut_off(monkeypatch):
    monkeypatch.setattr(command, "MAX_REPLY_BYTES", 10**5)
    with pytest.raises(VoiceLostError, match="was cut off"):
        ask(command=script("while True: print('x' * 999)"))


def test_the_deadline_ends_a_silent_program():
    with pytest.raises(VoiceLostError, match="did not finish"):
        ask(command=script("time.sleep(60)"), timeout=0.1)


@pytest.mark.skipif(sys.platform == "win32", reason="needs process groups")
def test_cancelling_a_turn_ends_the_program_and_its_children():
    child = "import socket, sys; socket.create_connection(('127.0.0.1', int(sys.argv[1]))).recv(1)"

    async def run(listener):
        wrapper = script("subprocess.run([sys.executable, '-c', *sys.argv[1:]])", child, str(listener.getsockname()[1]))
        async with ModelSpeaker(load_settings(command=wrapper), [CHAIR]) as speaker:
            turn = asyncio.create_task(speaker.reply(request()))
            connection, _ = await asyncio.to_thread(listener.accept)
            turn.cancel()
            await asyncio.wait([turn])
        return connection

    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.settimeout(20)
        with asyncio.run(run(listener)) as connection:
            connection.settimeout(20)
            assert connection.recv(1) == b""
