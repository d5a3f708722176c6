"""A capable model's real replies still pass code's checks, and lead to the right ruling."""

import json
from datetime import date
from pathlib import Path

import pytest

from decision_arena.reports.record import read_record
from tests.formats.scripted import frozen
from tests.replays.recording import play

HERE = Path(__file__).parent


@pytest.mark.parametrize("name", sorted(path.stem for path in HERE.glob("*.json")))
def test_model_written_replies_lead_to_the_right_ruling(name):
    recording = json.loads((HERE / f"{name}.json").read_bytes())
    folder = HERE.parent / "dossiers" / name
    case = json.loads((folder / "case.json").read_bytes())
    expected, as_of = case["expected"], date.fromisoformat(recording["as_of"])
    history, _ = play(frozen([folder / "docs"], topic=case["topic"], type=case["type"], as_of=as_of), recording)
    outcome = read_record(history.events).outcome
    out = [outcome.case.name_of(s.option) for s in outcome.evaluation.standings if s.status == "disqualified"]

    assert outcome.ruling.verdict == expected["verdict"]
    assert (expected["choice"] or "") in (outcome.ruling.choice or "")
    assert len(out) == len(expected["disqualified"])
    assert all(any(short in full for full in out) for short in expected["disqualified"])
    assert "overruled" not in {notice.kind for notice in outcome.case.notices}
