import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path
from zipfile import ZipFile

import docx
import pytest
from click.testing import CliRunner
from rich.console import Console

from decision_arena.api.driver import begin, drive, give_order
from decision_arena.api.plan import Ask
from decision_arena.api.tournament import plan_tournament
from decision_arena.cli import arena, tournament_live
from decision_arena.core.run import Watcher
from decision_arena.errors import WaitingError
from decision_arena.records.home import find_run, run_folders
from tests.standin import answer
from tests.tournament.played import PARTS, TOPIC, only

SHORT = [f"--stage={part}=off" for part in PARTS[1:]] + ["--preparation-turns", "1"]


def command(*arguments, code=0):
    result = CliRunner().invoke(arena, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == code, result.output
    return result.stdout


def begun(folder, **flags):
    flags = {"stages": only(opening=3), "preparation_turns": 1, "wait": False} | flags
    return begin(plan_tournament(Ask(topic=TOPIC, output=folder), **flags))


class Orders(Watcher):
    """Gives an order, as another terminal would, once an event is recorded."""

    def __init__(self, key, order):
        self.key, self.order = key, order

    def recorded(self, event):
        if event.key == self.key:
            give_order(find_run("last"), self.order)


class Time:
    """Stands in for the `time` module. `frames` holds the board at each tick."""

    def __init__(self, monkeypatch, stored):
        self.now, self.frames = 0, []
        monkeypatch.setattr(tournament_live, "time", self)
        self.arena = tournament_live.Arena(stored)

    def monotonic(self):
        return self.now

    def sleep(self, seconds):
        self.now += seconds
        self.frames.append(self.frame())

    def frame(self):
        console = Console(width=120)
        with console.capture() as captured:
            console.print(self.arena.picture())
        return captured.get()


def test_the_files_are_whole_and_are_verified_signed_and_archived(tmp_path):
    out = tmp_path / "out"
    arguments = ["-t", "学校应当禁止手机", "-b", "本校有学生住校。", "-r", 2, "--training-side", "con", "--judges", 2]
    result = json.loads(command("tournament", *arguments, "--no-wait", "-o", out, "--json"))
    assert (result["engine"], result["status"]) == ("offline", "complete")
    names = "report.md report.process.md report.json 第001场.zip 第002场.zip 索引.md 各场总结.md 各场总结.docx"
    assert {path.name for path in out.iterdir()} == {*names.split(), "备赛包.md", "备赛包.docx"}
    with ZipFile(out / "第002场.zip") as archive:
        own = [
            f"{side}/{page}" for side in ("正方", "反方") for page in ("草稿", "讨论", "发言", "思考", "分析", "总结")
        ]
        pages = ["README", "管理员点评", "记分板", "全场实录", *own, "评委/评委1记录", "评委/评委2记录"]
        assert archive.namelist() == [f"{page}.md" for page in pages]
        assert all(member.flag_bits & 0x800 for member in archive.infolist()[1:])
        assert not any("本场没有" in archive.read(name).decode() for name in archive.namelist())
        assert "教练上一场说过" in archive.read("反方/讨论.md").decode()
        assert "本校有学生住校" in archive.read("全场实录.md").decode()
    headings = [each.text for each in docx.Document(out / "备赛包.docx").paragraphs if each.style.name == "Heading 1"]
    assert headings == ["有效的打法", "弱点", "建议", "可能的攻防", "发言定稿", "比赛全文"]
    assert "第002场.zip" in (out / "索引.md").read_text("utf-8")

    assert "备赛包.docx" in command("verify", out / "report.json")
    command("sign", "last", "--name", "王教练")
    command("export", "last", "--to", "zip", "-o", tmp_path / "all.zip")
    command("verify", tmp_path / "all.zip")
    assert "data/第001场.zip" in ZipFile(tmp_path / "all.zip").namelist()
    assert result["run_id"] in command("runs")
    (out / "第001场.zip").write_bytes((out / "第002场.zip").read_bytes())
    command("verify", out / "report.json", code=1)


def test_no_file_replaces_an_input(tmp_path):
    (tmp_path / "summary.md").write_text("Phones distract pupils.")
    command("tournament", tmp_path / "summary.md", "-t", TOPIC, "--no-wait", "-o", tmp_path, code=2)
    assert run_folders() == []


@pytest.mark.parametrize(("key", "finished"), [("marks/2/pro-opening", 1), ("phase/1/discussion", 0)])
def test_a_stopped_tournament_gives_the_files_of_its_finished_matches(key, finished, tmp_path):
    stored = begun(tmp_path, training_side="pro")
    assert drive(stored, Orders(key, "stop")).status == "stopped"
    assert len(list(tmp_path.glob("*.zip"))) == finished
    assert f"finished: {finished} of 3" in (tmp_path / "summary.md").read_text("utf-8")
    if finished:
        pack = (tmp_path / "preparation-pack.md").read_text("utf-8")
        assert "speeches of match 1" in pack and "## Final speeches" in pack and "## Advice" in pack
    command("verify", tmp_path / "report.json")


def test_a_paused_tournament_shows_its_board_and_can_be_skipped_and_resumed(tmp_path):
    with pytest.raises(WaitingError):
        drive(begun(tmp_path), Orders("marks/2/pro-opening", "pause"))
    status = json.loads(command("status", "last", "--json"))
    assert status["state"] == "paused"
    assert status["board"].startswith("Match 2 · Opposition opening | Opposition 3:00 | Proposition ")
    assert "thought: Proposition opening, private" in command("records", "last")
    command("skip", "last")
    shown = command("resume", "last")
    assert "Opposition opening was skipped" in shown and "Match 1 ·" not in shown
    assert find_run("last").history().note("match/2") == {"number": 2, "totals": {"pro": 0, "con": 0}, "winner": None}


def test_stop_gives_the_files_when_the_service_is_down_and_nothing_drives_the_run(standin, tmp_path):
    standin.reply = lambda prompt: 401 if "advice after the last match" in prompt else answer(prompt)
    command("tournament", "-t", TOPIC, *SHORT, "--no-wait", "-o", tmp_path, code=4)
    calls = len(standin.calls)
    assert "finished: 1 of 3" in command("stop", "last")
    assert (tmp_path / "match-001.zip").is_file() and len(standin.calls) == calls


def test_the_display_runs_second_by_second_at_its_pace_and_bubbles_expire(tmp_path, monkeypatch):
    stored = begun(tmp_path, matches=1, wait=True, pace=4, bubble_seconds=7, stages=only(pro_opening=3))
    clock = Time(monkeypatch, stored)
    drive(stored, clock.arena)
    remarks = stored.history().notes("remark/")
    conferred = max(each["seconds"] for each in remarks if each["kind"] == "discussion")
    [spoken] = [each["seconds"] for each in remarks if each["kind"] == "speech"]
    assert clock.now == (conferred + spoken) / 4
    frames = clock.frames[conferred:]
    assert ["3:00" in frames[0], "2:59" in frames[1], "2:58" in frames[2]] == [True] * 3
    assert ["thought" in frame for frame in frames] == [tick < 7 * 4 for tick in range(1, spoken + 1)]
    assert "Administrator" in clock.frame()
    clock.now += 7
    assert "Administrator" not in clock.frame()


def test_no_wait_and_replay_never_sleep(tmp_path, monkeypatch):
    stored = begun(tmp_path)
    clock = Time(monkeypatch, stored)
    drive(stored, clock.arena)
    assert clock.now == 0
    stored = begun(tmp_path, matches=1, wait=True)
    with pytest.raises(WaitingError):
        drive(stored, Orders("marks/1/con-opening", "pause"))
    clock = Time(monkeypatch, stored)
    assert (drive(stored, clock.arena).status, clock.now) == ("complete", 0)


def test_a_pause_that_was_not_yet_acted_on_is_withdrawn_by_resume(tmp_path):
    class Hesitant(Watcher):
        def recorded(self, event):
            if event.key == "remark/1":
                command("pause", "last")
                assert "withdrawn" in command("resume", "last")

    assert drive(begun(tmp_path), Hesitant()).status == "complete"


@pytest.mark.parametrize(("order", "code"), [("pause", 5), ("stop", 0), ("kill", None)])
def test_another_process_is_steered_in_mid_speech_and_survives_a_crash(order, code, tmp_path, monkeypatch):
    arguments = ["-m", "decision_arena", "tournament", "-t", TOPIC, *SHORT, "-r", "1", "--pace", "1", "-o", tmp_path]
    environment = os.environ | {"PYTHONUTF8": "1"}
    with subprocess.Popen([sys.executable, *arguments], stdout=subprocess.PIPE, env=environment) as process:
        try:
            next(line for line in process.stdout if line.startswith(b"== Match 1"))
            while find_run("last").journal.get("remark/1") is None:
                time.sleep(0.02)
            if order != "kill":
                command(order, "last")
                assert process.wait(60) == code
        finally:
            process.kill()
    assert find_run("last").journal.get("remark/3") is None
    monkeypatch.setattr(tournament_live.time, "sleep", lambda seconds: None)
    assert f"finished: {int(order != 'stop')} of 1" in command("resume", "last")
    assert not list(tmp_path.glob(".*"))


def test_a_stored_version_1_tournament_verifies_and_renders(tmp_path):
    stored = shutil.copytree(Path(__file__).parents[1] / "journals" / "tournament-v1", tmp_path / "stored")
    assert "match-001.zip" in command("verify", stored / "report.json")
    (stored / "preparation-pack.md").unlink()
    command("sign", stored / "report.json", "--name", "A. Coach")
    assert "## Final speeches" in (stored / "preparation-pack.md").read_text("utf-8")
