import json
from pathlib import Path

from jsonschema import Draft202012Validator

from decision_arena.records.schema import Audit, schema_text
from tests.records.helpers import command, load, review

PUBLISHED = Path(__file__).parents[2] / "references" / "audit.schema.json"


def test_the_published_schema_is_current():
    remedy = "Run: python -m decision_arena.records.schema > references/audit.schema.json"
    assert load(PUBLISHED) == json.loads(schema_text()), remedy
    Draft202012Validator.check_schema(load(PUBLISHED))


def test_a_signed_and_erased_run_satisfies_it_and_has_no_other_field(finished, audit):
    override = ["--override", "adopt", "--choice", "北辰设备", "--reason", "有备件"]
    command("sign", "last", "--name", "王敏", "--key", finished / "wang.key", *override)
    command("erase", "last", "--option", "远帆科技")
    validator = Draft202012Validator(json.loads(schema_text()))
    validator.validate(load(audit))
    assert load(audit).keys() == Audit.model_fields.keys()
    assert not validator.is_valid(load(audit) | {"engine": "other"})


def test_a_model_run_satisfies_it(standin):
    audit = load(review("s02-forklifts", rounds=1).audit)
    Draft202012Validator(json.loads(schema_text())).validate(audit)
    assert (audit["engine"], "statement" in audit) == ("model", False)
    assert audit["models"] and audit["usage"]["prompt_tokens"]
    assert audit["sent"][0]["files"] == sorted(each["file"] for each in audit["inputs"])


def test_the_fields_that_scripts_rely_on(run, audit):
    found = load(audit)
    head = {"format_version": 1, "run_id": run.id, "format": "decision", "engine": "offline", "status": "complete"}
    assert head.items() <= found.items()
    assert (found["ruling"]["verdict"], found["ruling"]["choice"]) == ("adopt", "青禾办公")
    statuses = {option["name"]: option["status"] for option in found["case"]["options"]}
    assert statuses == {"青禾办公": "eligible", "远帆科技": "disqualified", "北辰设备": "eligible"}
    cap = next(each for each in found["case"]["requirements"] if "50,000" in each["text"])
    citation = cap["citations"][0]
    assert (cap["hard"], citation["file"], citation["locator"]) == (True, "询价函.md", "line 3")
    assert "不得超过50,000元" in citation["quote"]
    assert found["events"] == [json.loads(line) for line in run.journal.path.read_bytes().split(b"\n")[:-1]]
