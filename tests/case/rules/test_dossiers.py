"""The ten dossiers offline, as they stand and with their tenders padded to a real one's length."""

import json
from datetime import date
from pathlib import Path

import pytest
from click.testing import CliRunner

from decision_arena.case.evaluation import evaluate
from decision_arena.case.rules import vocabulary
from decision_arena.case.rules.extract import extract_case
from decision_arena.case.rules.papers.sources import Source
from decision_arena.cli import arena
from decision_arena.documents.reading import read_paths
from decision_arena.domain.brief import Brief
from decision_arena.domain.text import fold
from tests.case.rules import boilerplate
from tests.case.rules.reviews import CHINESE, ENGLISH, document, review

DOSSIERS = sorted((Path(__file__).parents[2] / "dossiers").glob("s*"))
TODAY = date(2026, 12, 1)


def labels(folder):
    return json.loads((folder / "case.json").read_text("utf-8"))


@pytest.mark.parametrize("folder", DOSSIERS, ids=lambda folder: folder.name)
def test_verdict_failures_and_constraints(folder, tmp_path):
    case = labels(folder)
    asked = ["decide", folder / "docs", "-t", case["topic"], "-y", case["type"], "--offline", "--as-of", TODAY]
    assert CliRunner().invoke(arena, [*map(str, asked), "-o", str(tmp_path / "r")]).exit_code == 0
    audit, expected = json.loads((tmp_path / "r.json").read_text("utf-8")), case["expected"]
    assert audit["ruling"]["verdict"] == expected["verdict"]
    assert (expected["choice"] or "") in (audit["ruling"]["choice"] or "")
    out = " ".join(option["name"] for option in audit["case"]["options"] if option["status"] == "disqualified")
    assert {name for name in expected["options"] if name in out} == set(expected["disqualified"])
    quotes = [fold(c["quote"]) for r in audit["case"]["requirements"] if r["hard"] for c in r["citations"]]
    assert all(any(fold(each["quote"]) in quote for quote in quotes) for each in expected["constraints"])


def padded(tender, lang, copies):
    stock = document("stock", boilerplate.CHINESE if lang == "zh" else boilerplate.ENGLISH).blocks
    stock = [block.model_copy(update={"table": 999}) if block.cells else block for block in stock]
    return tender.model_copy(update={"blocks": [*tender.blocks, *stock * copies]})


@pytest.mark.parametrize("folder", DOSSIERS[:4], ids=lambda folder: folder.name)
def test_boilerplate_adds_no_gate_and_changes_no_verdict(folder):
    case, documents = labels(folder), read_paths([folder / "docs"]).documents
    brief = Brief(topic=case["topic"], type=case["type"], as_of=TODAY)
    long = [padded(each, case["lang"], 20) if Source(each).kind == "rules" else each for each in documents]
    assert max(sum(len(block.text) for block in each.blocks) for each in long) > 15_000
    before, after = (extract_case(brief, each, case["lang"]) for each in (documents, long))
    gates = [[r.text for r in each.requirements if r.force == "gate"] for each in (before, after)]
    assert gates[0] == gates[1] and before.options == after.options
    assert (evaluate(after).verdict, evaluate(after).choice) == (evaluate(before).verdict, evaluate(before).choice)


@pytest.mark.parametrize(("files", "stock"), [(CHINESE, boilerplate.CHINESE), (ENGLISH, boilerplate.ENGLISH)])
def test_a_tender_alone_names_no_option(files, stock):
    name, text = next(iter(files.items()))
    case = review({name: text + stock}).case
    assert (case.options, sum(requirement.force == "gate" for requirement in case.requirements)) == ([], 4)


def test_work_grows_in_step_with_length(monkeypatch):
    """Counted in look-ups of the vocabulary, so that the machine's speed does not matter."""
    calls, pattern = [], vocabulary.pattern
    monkeypatch.setattr(vocabulary, "pattern", lambda key: calls.append(key) or pattern(key))

    def work(size):
        items = [f"{chr(0x5100 + n)}{chr(0x6100 + n)}值" for n in range(size)]
        files = dict(CHINESE)
        files["询价文件"] += "## 三、参数\n" + "".join(f"★{item}不小于{n + 5}毫米。\n" for n, item in enumerate(items))
        files["报价函_安岭"] += "".join(f"{item}：{n + 6}毫米。\n" for n, item in enumerate(items))
        calls.clear()
        assert review(files).outcome == "A -C"
        return len(calls)

    assert work(240) < 4.5 * work(60)
