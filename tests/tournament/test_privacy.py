"""Every private field is marked with a canary, and every request that reaches the service is searched for them."""

import json
import re
from zipfile import ZipFile

import pytest
from click.testing import CliRunner

from decision_arena.cli import arena
from tests.standin import answer

CANARY = re.compile(r"CANARY-(\w+)-([a-z]+(?:-\w+)?)-m(\d)")
SEAT = re.compile(r"I-AM-([a-z]+(?:-\w+)?)")
SEATS = [f"{side}-{n}" for side in ("pro", "con") for n in (1, 2, 3, 4)]
SEATS += ["coach-pro", "coach-con", "judge-1", "judge-2", "administrator"]


def team(seat):
    return next((side for side in ("pro", "con") if side in seat.split("-")), seat)


class Marker:
    """Its first reply to each task is faulty, so that repair prompts are searched too."""

    def __init__(self):
        self.match, self.heard, self.tasks = 1, [], set()

    def __call__(self, prompt):
        [seat] = set(SEAT.findall(prompt))
        task = re.findall(r"^# (?:Task: |任务：)(.*)", prompt, re.M)[-1]
        self.heard.append((seat, self.match, prompt))

        def marked(field, value):
            if isinstance(value, dict):
                return {key: marked(field, each) for key, each in value.items()}
            if isinstance(value, list):
                return [marked(field, each) for each in value]
            is_public = field == "speech" or seat == "administrator" or not isinstance(value, str)
            return value if is_public else f"CANARY-{field}-{seat}-m{self.match} {value}"

        reply = {field: marked(field, value) for field, value in json.loads(answer(prompt)).items()}
        if task not in self.tasks:
            self.tasks.add(task)
            return json.dumps({"wrong": reply})
        self.match += seat == "administrator"
        return json.dumps(reply)


@pytest.mark.parametrize("topic", ["Schools should ban phones", "学校应当禁止手机"])
def test_nothing_private_leaks(topic, standin, tmp_path):
    short = {"turns": 1}
    choices = {"judges": 2, "preparation_turns": 2, "prompts": {seat: f"I-AM-{seat}" for seat in SEATS}}
    choices["stages"] = {"questioning": short, "cross-examination": short, "free-debate": short}
    (tmp_path / "tournament.json").write_text(json.dumps(choices))
    standin.reply = marker = Marker()
    out = tmp_path / "out"
    arguments = ["-t", topic, "-r", "2", "--training-side", "pro", "--no-wait", "--config", tmp_path, "-o", out]
    assert CliRunner().invoke(arena, ["tournament", *map(str, arguments)]).exit_code == 0

    reached = set()
    for seat, match, prompt in marker.heard:
        for field, author, written in set(CANARY.findall(prompt)):
            is_score = author.startswith("judge")
            if field == "thought":
                assert seat == author
            elif is_score:
                assert seat in (author, "coach-pro", "coach-con", "administrator")
            else:
                assert team(seat) == team(author)
            assert int(written) == match or match == 3 or field == "advice"
            reached.add((field, seat, match - int(written)))
    assert len(marker.tasks) == 10 and {seat for seat, _, _ in marker.heard} == set(SEATS)
    assert {("advice", seat, 1) for seat in SEATS[:8]} <= reached
    assert {("text", "con-3", 0), ("drafts", "pro-4", 0), ("thought", "pro-1", 0)} <= reached

    with ZipFile(min(out.glob("*.zip"))) as archive:
        pages = {name: archive.read(name).decode() for name in archive.namelist()}
    for name, text in pages.items():
        owners = {team(author) for _, author, _ in CANARY.findall(text)}
        folder = {"正方": "pro", "反方": "con"}.get(name.split("/")[0], name.split("/")[0])
        assert owners <= ({"judge-1", "judge-2"} if folder in ("judges", "评委") else {folder})
    [pack] = [path for path in out.glob("*.md") if path.stem in ("preparation-pack", "备赛包")]
    assert {author for _, author, _ in CANARY.findall(pack.read_text("utf-8"))} == {"coach-pro"}
    stored = [path.read_bytes() for path in [*out.iterdir(), *tmp_path.parent.glob("user*/home/runs/*/*.json*")]]
    assert not any(b"standin-key" in content for content in [*stored, *map(str.encode, pages.values())])
