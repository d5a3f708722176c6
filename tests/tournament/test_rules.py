import json

import pytest
from click.testing import CliRunner

from decision_arena.cli import arena
from decision_arena.formats.tournament.rules import load_choices
from decision_arena.records.home import run_folders
from tests.tournament.played import TOPIC, frozen, only, play


def configured(folder, choices):
    (folder / "tournament.json").write_text(json.dumps(choices))
    return folder


def test_the_defaults():
    rules = load_choices(None, {}).rules()
    assert (rules.matches, rules.judges, rules.preparation_seconds, rules.threshold) == (3, 1, 180, None)
    assert (rules.wait, rules.pace, rules.bubble_seconds, len(rules.stages)) == (True, 2, 10, 14)
    assert load_choices(None, {"training_side": "pro", "stop_early": True}).rules().threshold == 50


def test_stages_are_changed_in_json_and_then_by_flags(tmp_path):
    stages = {"pro-opening": {"minutes": 1}, "opening": 2, "Free_Debate": False, "con-closing": {"enabled": False}}
    rules = load_choices(configured(tmp_path, {"stages": stages}), {"stages": {"pro-free-debate": 0.5}}).rules()
    seconds = {stage.id: stage.seconds for stage in rules.stages}
    assert (seconds["pro-opening"], seconds["con-opening"], seconds["pro-free-debate"]) == (60, 120, 30)
    assert not {"con-free-debate", "con-closing"} & set(seconds) and not rules.is_even


def test_an_added_prompt_reaches_its_group_or_its_seat_alone(tmp_path):
    wanted = {"debaters": {"pro-1", "con-1"}, "judges": {"judge-1", "judge-2"}, "coaches": {"coach-pro", "coach-con"}}
    wanted |= {seat: {seat} for seat in ("con-1", "judge-1", "coach-pro")}
    folder = configured(tmp_path, {"prompts": {name: f"<{{{{ {name} }}}}>" for name in wanted}})
    calls = play(frozen(config=folder, judges=2, stages=only(opening=3))).calls
    assert {name: {call.seat for call in calls if f"<{{{{ {name} }}}}>" in call.text} for name in wanted} == wanted


@pytest.mark.parametrize(
    ("arguments", "choices", "named"),
    [
        (["-r", "101"], {}, "101"),
        (["--judges", "4"], {}, "--judges"),
        (["--pace", "nan"], {}, "pace"),
        (["--bubble-seconds", "121"], {}, "121"),
        (["--preparation-minutes", "0.4"], {}, "0.4"),
        (["--threshold", "60"], {}, "--training-side"),
        (["--stage", "opening"], {}, "NAME=MINUTES"),
        (["--stage", "rebuttal=2"], {}, "rebuttal"),
        (["--stage", "opening=0"], {}, "opening.minutes"),
        (["-t", " "], {}, "topic"),
        ([], {"matches": 0}, "matches"),
        ([], {"judge": 2}, "judge"),
        ([], {"stages": ["opening"]}, "stages"),
        ([], {"stages": {"opening": None}}, "opening"),
        ([], {"stages": only()}, "switched off"),
        ([], {"prompts": {"pro-5": "Be brief."}}, "pro-5"),
    ],
)
def test_bad_choices_are_named_and_nothing_is_stored(arguments, choices, named, tmp_path):
    given = ["tournament", "-t", TOPIC, "--no-wait", "--config", str(configured(tmp_path, choices)), *arguments]
    result = CliRunner().invoke(arena, given)
    assert (result.exit_code, run_folders()) == (2, []) and named in result.stderr
