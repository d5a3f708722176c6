import json
import re
from copy import deepcopy
from pathlib import Path

import pytest

from decision_arena.analysis.problems import KINDS, analyze
from decision_arena.errors import UsageError
from tests.records.helpers import command

MANUAL = (Path(__file__).parents[2] / "references" / "analysis.md").read_text("utf-8")
EXAMPLES = [
    (part.split("`")[0], json.loads(given), json.loads(shown))
    for part in MANUAL.split("\n### `")[1:]
    for given, shown in re.findall(r"```json\n([^`]*)```\n```json\n([^`]*)```", part)
]
SQUARE = [[1, 2], [3, 4]]


@pytest.fixture
def run(tmp_path):
    def run(kind, content, *options, code=0, encoding="utf-8"):
        text = content if isinstance(content, str) else json.dumps(content, ensure_ascii=False)
        (tmp_path / "in.json").write_text(text, encoding)
        done = command("analyze", kind, tmp_path / "in.json", *options, code=code)
        return done.stderr if code else json.loads(done.stdout)

    return run


def assert_part(shown, answer):
    if isinstance(shown, dict):
        for key in shown:
            assert_part(shown[key], answer[key])
    elif isinstance(shown, list):
        for pair in zip(shown, answer, strict=True):
            assert_part(*pair)
    else:
        assert answer == pytest.approx(shown, abs=1e-4)


def test_the_manual_and_the_help_cover_every_kind():
    assert {kind for kind, _, _ in EXAMPLES} == set(KINDS)
    assert set(KINDS) <= set(re.findall(r"[\w-]+", command("analyze", "--help").stdout))


@pytest.mark.parametrize(("kind", "given", "shown"), EXAMPLES, ids=[each[0] for each in EXAMPLES])
def test_the_manuals_examples(run, kind, given, shown):
    assert_part(shown, run(kind, given))


def spoilt(value):
    """Every copy in which one part is replaced or missing."""
    yield from (None, "x", True, -1, 0, 1, 1e15, [], {}, [[]], [1, 2, 3])
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        without = deepcopy(value)
        del without[key]
        yield without
        for part in spoilt(value[key]):
            changed = deepcopy(value)
            changed[key] = part
            yield changed


@pytest.mark.parametrize(("kind", "given", "shown"), EXAMPLES, ids=[each[0] for each in EXAMPLES])
def test_a_spoilt_input_is_answered_or_refused_and_never_crashes(kind, given, shown, monkeypatch):
    monkeypatch.setattr("decision_arena.analysis.problems.games.USUAL_ITERATIONS", 5)
    refused = 0
    for content in spoilt(given | ({"iterations": 5} if "iterations" in given else {})):
        try:
            json.dumps(analyze(KINDS[kind], content) if isinstance(content, dict) else None, allow_nan=False)
        except UsageError:
            refused += 1
    assert refused


def chain(moves):
    node = {"payoffs": [1]}
    for _ in range(moves):
        node = {"player": "A", "moves": {"on": node}}
    return {"players": ["A"], "tree": node}


@pytest.mark.parametrize(
    ("kind", "content", "cause"),
    [
        ("nash", {"row": [[1, 2], [3]], "column": SQUARE}, "ragged"),
        ("nash", {"row": SQUARE}, "both matrices"),
        ("nash", {"row": SQUARE, "colum": SQUARE}, "colum: this kind has no such field"),
        ("nash", {"row": [[1, "a"], [3, 4]], "column": SQUARE}, "row[0][1]: this must be a finite number"),
        ("nash", '{"row": [[NaN]], "column": [[1e999]]}', "finite number"),
        ("nash", {"payoffs": [[[1, 2, 3]]]}, "must hold 2 payoffs"),
        ("nash", {"row": [[0] * 101] * 100, "column": [[0] * 101] * 100}, "at most 20000 payoffs"),
        ("nash", {"row": [[0] * 20] * 20, "column": [[0] * 20] * 20, "iterations": 99_999}, "25000 iterations"),
        ("nash", "{'row': 1}", "not valid JSON"),
        ("nash", {"row": [[0] * 201], "column": [[0] * 201]}, "200 strategies"),
        ("nash", "[]", "one JSON object"),
        ("nash", "[" * 100_000, "nested more than"),
        ("tree", chain(150), "nested more than"),
        ("tree", {"players": ["A"], "tree": {"player": "B", "moves": {"x": {"payoffs": [1]}}}}, "one of players"),
        ("shapley", {"players": list(map(str, range(40))), "values": {}}, "1 to 12 players, not 40"),
        ("shapley", {"players": ["A", "B"], "values": {"A": 1}}, 'all players, "A,B"'),
        ("shapley", {"players": ["A", "B"], "values": {"A,C": 1}}, "unknown name"),
        ("shapley", {"players": ["A", "B"], "values": {"A,B": 1, "B, A": 2}}, "twice"),
        ("shapley", '{"players": ["A"], "values": {"A": 1, "A": 2}}', "twice"),
        ("shapley", {"players": ["A"], "by_size": [f"1/{n}" for n in range(1, 200)]}, "common denominator"),
        ("bargaining", {"discounts": [1, 1]}, "below 1"),
        ("bargaining", {"discounts": [90, 85]}, "discounts[0]: this must lie in [0, 1]"),
        ("prospect", {"outcomes": [[5, 0.5]]}, "sum to 0.5"),
        ("repeated", {"temptation": 1, "reward": 3, "punishment": 1, "sucker": 0}, "no prisoner's dilemma"),
        ("chess", {}, "The kinds are: nash"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "",
)
def test_a_malformed_or_oversized_input_is_refused_with_its_cause(run, kind, content, cause):
    assert cause in run(kind, content, "--lang", "en", code=2)


def test_a_missing_file_cannot_be_read(tmp_path):
    assert "无法读取" in command("analyze", "nash", tmp_path / "none.json", "--lang", "zh", code=3).stderr


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gb18030"])
def test_a_file_as_people_type_and_save_it(run, encoding):
    content = {"players": ["甲方", "乙方"], "values": {"甲方": "1", "乙方": "100%", " 乙方，甲方": "６/２"}}
    assert run("Shapley", content, encoding=encoding)["shapley"] == {"甲方": 1.5, "乙方": 1.5}


def test_what_was_assumed_or_left_incomplete_is_said(run):
    assert run("shapley", {"players": ["A", "B"], "values": {"A": 1, "A,B": 3}})["assumed_zero"] == ["B"]
    row = [[0, -1, 1], [1, 0, -1], [-1, 1, 0]]
    answer = run("nash", {"row": row, "column": [[-x for x in line] for line in row]})
    assert (answer["equilibria"], answer["complete"]) == ([], False)
    assert answer["fictitious_play"]["exploitability"] < 0.05
    assert run("nash", {"row": [[0, 0]] * 2, "column": [[0, 0]] * 2})["continua"] == [{"row": [0, 1], "column": [0, 1]}]


def test_the_deepest_tree_is_solved(run):
    assert len(run("tree", chain(100))["path"]) == 100


def test_advice_follows_the_options_language(run):
    assert run("nudges", {"option": "电子发票"})["advice"]["default"].startswith("把“电子发票”设为默认")
