import json
import random
from functools import reduce
from operator import getitem

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from decision_arena.case import evaluation
from decision_arena.errors import ArenaError
from decision_arena.records import bag
from decision_arena.records.verification import verify
from tests.records.helpers import command, event, load, passed, problems, rehashed, save

ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=3), inner, max_size=2),
    max_leaves=3,
)


def places(value, path=()):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield (*path, key)
            yield from places(value[key], (*path, key))


def nudged(value):
    """The smallest change that keeps the type."""
    match value:
        case bool():
            return not value
        case None:
            return ""
        case int() | float():
            return value + 1
        case str():
            return value + " "
        case list():
            return [*value, *value[-1:]] or [None]
    return value | {"extra": None}


def with_value(content, path, change):
    audit = json.loads(content)
    parent = reduce(getitem, path[:-1], audit)
    parent[path[-1]] = change(parent[path[-1]])
    return audit


@pytest.fixture(scope="module")
def signed(finished):
    return next(finished.glob("signed/runs/*/report.json")).read_bytes()


def test_a_fresh_run_verifies_and_says_what_that_shows(audit):
    said = passed(audit)
    for proved in ("unbroken chain", "Every field", "Recomputing", "report.md matches", "report.process.md matches"):
        assert proved in said
    for unproved in ("rewritten together with its hashes", "No check shows that the documents are true"):
        assert unproved in said


def test_the_command_answers_in_the_runs_language_and_as_json(audit):
    assert "已证明" in command("verify", audit).stdout
    found = json.loads(command("verify", audit, "--json", "--lang", "en").stdout)
    assert (found["ok"], found["problems"], found["head"]) == (True, [], load(audit)["events"][-1]["hash"])
    save(audit, load(audit) | {"engine": "model"})
    found = json.loads(command("verify", audit, "--json", code=1).stdout)
    assert (found["ok"], found["proved"]) == (False, [])


def test_changing_a_value_at_any_kind_of_place_fails(signed, tmp_path):
    """One of each place that differs by more than a position in a list."""
    everywhere = list(places(json.loads(signed)))
    random.Random(0).shuffle(everywhere)
    kinds = {tuple(key for key in path if isinstance(key, str)): path for path in everywhere}
    assert len(kinds) > 200
    missed = [p for p in kinds.values() if verify(save(tmp_path / "a.json", with_value(signed, p, nudged))).ok]
    assert not missed


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.data())
def test_putting_anything_anywhere_fails(signed, tmp_path, data):
    everywhere = list(places(json.loads(signed)))
    path = everywhere[data.draw(st.integers(0, len(everywhere) - 1))]
    old = reduce(getitem, path, json.loads(signed))
    new = data.draw(ANY_JSON.filter(lambda value: value != old or isinstance(value, bool) != isinstance(old, bool)))
    assert not verify(save(tmp_path / "a.json", with_value(signed, path, lambda _: new))).ok


def test_a_changed_added_or_removed_field_is_named(audit):
    original = load(audit)
    edited = original | {"ruling": original["ruling"] | {"choice": "远帆科技"}, "approved": True}
    del edited["statement"]
    found = problems(save(audit, edited))
    assert "ruling.choice differs" in found
    assert "approved was added" in found
    assert "statement was removed" in found


@pytest.mark.parametrize("field", ["ruling", "case", "evaluation", "inputs", "engine", "usage", "signatures"])
def test_sealing_an_edited_field_again_does_not_hide_it(audit, field):
    edited = load(audit)
    edited[field] = nudged(edited[field])
    assert f"field {field}" in problems(save(audit, rehashed(edited)))


def test_dropping_or_swapping_any_event_fails(audit, tmp_path):
    original = load(audit)
    events = original["events"]
    for at in range(len(events)):
        assert problems(save(tmp_path / "a.json", original | {"events": events[:at] + events[at + 1 :]}))
    for at in range(len(events) - 1):
        swapped = [*events[:at], events[at + 1], events[at], *events[at + 2 :]]
        assert "chain breaks" in problems(save(tmp_path / "a.json", original | {"events": swapped}))


def test_a_signature_cannot_be_cut_from_the_end_alone(signed, tmp_path):
    audit = json.loads(signed)
    del audit["events"][-2:]
    assert "cut from its end" in problems(save(tmp_path / "a.json", audit))


def test_a_changed_event_is_named(audit):
    edited = load(audit)
    event(edited, "speech/2")["body"]["value"]["text"] = "另一番话"
    assert problems(save(audit, edited)) == f"Event {event(edited, 'speech/2')['seq']} (speech/2) was changed."


def test_a_repeated_key_fails(audit):
    audit.write_bytes(b'{"engine": "model",' + audit.read_bytes()[1:])
    assert "“engine” stands more than once" in problems(audit)


@pytest.mark.parametrize("name", ["report.md", "report.process.md"])
def test_a_changed_report_is_named(audit, name):
    report = audit.with_name(name)
    content = report.read_bytes()
    report.write_bytes(content + b" ")
    assert problems(audit) == f"{name} was changed, or was not written with this audit JSON."
    report.write_bytes(content.replace(b"\n", b"\r\n"))
    assert "line ends" in problems(audit)
    report.unlink()
    assert f"{name} is not beside it" in passed(audit)


def test_one_report_cannot_stand_for_the_other(audit):
    audit.with_name("report.md").write_bytes(audit.with_name("report.process.md").read_bytes())
    assert "report.md was changed" in problems(audit)


def test_renaming_and_saving_with_another_layout_changes_nothing(audit, tmp_path):
    copy = tmp_path / "副本 v1.2.json"
    copy.write_text(json.dumps(load(audit), indent=4, sort_keys=True), "utf-8-sig")
    (tmp_path / "副本 v1.2.md").write_bytes(audit.with_name("report.md").read_bytes())
    assert "副本 v1.2.md matches" in passed(copy)


def test_an_export_is_checked_against_a_later_audit_json(audit):
    page = audit.with_suffix(".html")
    command("export", "last", "--to", "html", "-o", page)
    assert "report.html lies beside it and is not on this journal's record" in passed(audit)
    command("export", "last", "--to", "json", "-o", audit)
    assert "report.html matches" in passed(audit)
    page.write_bytes(page.read_bytes() + b" ")
    assert "report.html is not on this journal's record" in problems(audit, reports=[page])


def test_a_full_rewrite_is_caught_only_by_a_hash_kept_elsewhere(audit):
    edited = load(audit)
    head = edited["events"][-1]["hash"]
    assert "have not been rewritten" in passed(audit, head=f"{head[:8]} {head[8:16].upper()}…")
    event(edited, "speech/2")["body"]["value"]["text"] = "另一番话"
    save(audit, rehashed(edited))
    assert "A chain alone does not show" in passed(audit)
    assert "No event has the hash" in problems(audit, head=head)
    command("verify", audit, "--head", "abc", code=2)


def test_the_evaluation_is_recomputed(audit, monkeypatch):
    edited = load(audit)
    for recorded in (edited["evaluation"], event(edited, "outcome")["body"]["value"]["evaluation"]):
        recorded["standings"][0]["total"] = "1"
    assert "another result: evaluation.total.opt" in problems(save(audit, rehashed(edited)))
    monkeypatch.setattr(evaluation, "VERSION", evaluation.VERSION + 1)
    said = passed(audit)
    assert "comes to another result" in said
    assert "gives the recorded statuses" not in said


@pytest.mark.parametrize(
    "content",
    [
        b"",
        b"%PDF-1.7",
        b"[]",
        b"{}",
        b'{"events": [1], "format_version": 1}',
        b'{"events": [{}], "format_version": 2}',
        b'{"a": "\xff\xfe"}',
        b'{"\\ud800": 1, "\\ud800": 2}',
        b'{"a":' * 100_000,
        b'{"a": ' + b"9" * 10_000 + b"}",
        b"PK\x03\x04 and no more",
    ],
    ids=lambda content: repr(content[:12]),
)
def test_what_is_no_record_fails_with_a_message(tmp_path, content):
    (tmp_path / "a.json").write_bytes(content)
    assert command("verify", tmp_path / "a.json", code=1).output.strip()


def test_a_whole_chain_of_misshapen_events_fails_with_a_message(signed, tmp_path):
    for key in ("start", "brief", "outcome", "end", "document/1", "advocacy"):
        for body in ({}, {"value": 1}, {"value": {"case": [], "sha256": 1}}):
            audit = json.loads(signed)
            event(audit, key)["body"] = body
            assert problems(save(tmp_path / "a.json", rehashed(audit)))


def test_text_in_a_checked_file_cannot_drive_the_terminal(audit):
    output = command("verify", save(audit, load(audit) | {"\x1b[2J\nVerified": 1}), code=1).output
    assert "\x1b" not in output
    assert "\nVerified" not in output


def test_a_file_that_cannot_be_opened_or_is_too_large_exits_with_3(audit, tmp_path, monkeypatch):
    command("verify", tmp_path / "absent.json", code=3)
    command("verify", tmp_path, code=3)
    monkeypatch.setattr(bag, "AUDIT_BYTES", 1000)
    with pytest.raises(ArenaError, match="too large"):
        verify(audit)
