"""A debate stored by the first release. Its files are never regenerated."""

import json
import shutil
from pathlib import Path

from decision_arena.api.debate import Debate
from decision_arena.records.home import home
from tests.debate.helpers import command

STORED = Path(__file__).parents[1] / "journals" / "debate-v1"


def test_the_record_verifies_and_renders(tmp_path):
    copy = shutil.copytree(STORED, tmp_path / "stored")
    assert command("verify", copy / "report.json").exit_code == 0
    assert command("export", copy / "report.json", "--to", "html", "-o", tmp_path / "r.html").exit_code == 0
    assert "Treasurer" in (tmp_path / "r.html").read_text("utf-8")


def test_the_state_and_the_defaults_open(tmp_path):
    folder = home() / "runs" / json.loads((STORED / "state.json").read_bytes())["run_id"]
    folder.mkdir(parents=True)
    shutil.copy(STORED / "journal.jsonl", folder)
    shutil.copy(STORED / "state.json", tmp_path / "debate.json")
    room = Debate(tmp_path, defaults=STORED / "defaults.json")
    assert [ballot.pros for ballot in room.status().standing.result.ballots if ballot.voter.person] == [1, 2]
    fresh = room.init("Another motion").standing
    assert (fresh.roles["judge"], fresh.rounds, fresh.models) == ("Auditor", 1, {"pros": {"thinking": "high"}})
