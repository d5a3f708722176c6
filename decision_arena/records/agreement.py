"""Checks an audit JSON's fields against its journal, and the recorded evaluation against a fresh one."""

from collections.abc import Iterator
from decimal import Decimal
from string import ascii_uppercase
from typing import Any

from decision_arena.core.chain import canonical
from decision_arena.core.events import Body
from decision_arena.core.history import History
from decision_arena.records.audit import field_hashes, with_names
from decision_arena.records.findings import Findings
from decision_arena.records.projection import (
    bodies_of,
    common_fields,
    labelled_fields,
    outcome_of,
    people_of,
    result_of,
)


def check_fields(audit: Body, history: History, findings: Findings) -> None:
    """First against the journal, which a forger cannot mend by sealing afresh, and then against the seal."""
    last = history.events[-1]
    if last.kind != "rendering" or "fields" not in (last.body or {}):
        findings.fail("tail_cut")
        return
    seal = history.bodies[last.key]
    sealed, present = seal["fields"], field_hashes(audit)
    expected = common_fields(history) | {"files": seal["files"], "event_count": len(history.events)}
    labelled = labelled_fields(history)
    if history.note("identities") is None:
        expected |= labelled
    else:
        expected |= _named_fields(audit, labelled, history, findings)
    if present.get("event_count") != sealed.get("event_count"):
        findings.fail("tail_cut")
    for name in dict.fromkeys([*expected, *sealed, *present]):
        if name not in present:
            findings.fail("field_removed", field=name)
        elif name not in sealed:
            findings.fail("field_added", field=name)
        elif name in expected and (places := list(_differences(expected[name], audit[name], name))):
            findings.fail("field_changed", field=", ".join(places[:5]))
        elif present[name] != sealed[name]:
            findings.fail("field_changed", field=name)
    if ("statement" in audit) != (expected["engine"] == "offline") and findings.ok:
        findings.fail("field_changed", field="statement")


def _named_fields(audit: Body, labelled: Body, history: History, findings: Findings) -> Body:
    """A later release may put names back differently, so quotes and text with a label in it alone may differ."""
    expected: Body = with_names(history, labelled)
    people = people_of(history)
    for name, value in expected.items():
        stored = audit.get(name)
        if canonical(stored) != canonical(value) and _could_be_named(labelled[name], stored, people):
            findings.notice("masked_text", field=name)
            expected[name] = stored
    return expected


def _could_be_named(labelled: Any, shown: Any, people: dict[Any, str], key: str = "") -> bool:
    if isinstance(labelled, dict) and isinstance(shown, dict):
        return labelled.keys() == shown.keys() and all(_could_be_named(labelled[k], shown[k], people, k) for k in shown)
    if isinstance(labelled, list) and isinstance(shown, list):
        pairs = zip(labelled, shown, strict=False)
        return len(labelled) == len(shown) and all(_could_be_named(a, b, people, key) for a, b in pairs)
    if not (isinstance(labelled, str) and isinstance(shown, str)):
        return canonical(labelled) == canonical(shown)
    if key in ("name", "choice") and labelled in people:
        return shown == people[labelled]
    stems = {label.rstrip(ascii_uppercase + " ").casefold() for label in people}
    may_differ = key in ("quote", "file", "files", "locator") or any(stem in labelled.casefold() for stem in stems)
    return may_differ or shown == labelled


def _differences(expected: Any, stored: Any, place: str) -> Iterator[str]:
    if isinstance(expected, dict) and isinstance(stored, dict):
        for key in expected | stored:
            if key in expected and key in stored:
                yield from _differences(expected[key], stored[key], f"{place}.{key}")
            else:
                yield f"{place}.{key}"
    elif isinstance(expected, list) and isinstance(stored, list) and len(expected) == len(stored):
        for position, pair in enumerate(zip(expected, stored, strict=True)):
            yield from _differences(pair[0], pair[1], f"{place}[{position}]")
    elif expected != stored or isinstance(expected, bool) != isinstance(stored, bool):
        yield place


def check_outcome(history: History, findings: Findings) -> None:
    outcome = outcome_of(history)
    if outcome is None:
        is_assessed = history.start.format == "screening" and not bodies_of(history, "erasure")
        if is_assessed and (assessment := history.note("assessment")):
            _recompute(assessment, findings)
        return
    result = result_of(outcome)
    if any(rendering.get("result") != result for rendering in bodies_of(history, "rendering")):
        findings.fail("result_changed")
    elif erasures := bodies_of(history, "erasure"):
        findings.prove("result_kept")
        findings.notice(
            "erased", events=sum(len(e["events"]) for e in erasures), files=sum(len(e["files"]) for e in erasures)
        )
    else:
        _recompute(outcome, findings)


def _recompute(outcome: Body, findings: Findings) -> None:
    from decision_arena.case import evaluation as evaluator
    from decision_arena.domain.case import CaseFile

    recorded = outcome["evaluation"]
    same_version = recorded["version"] == evaluator.VERSION
    try:
        fresh = evaluator.evaluate(CaseFile.model_validate(outcome["case"])).model_dump(mode="json")
        places = list(_differences(_conclusions(fresh), _conclusions(recorded), "evaluation"))
    except ValueError:
        places = ["case"]
    if not places:
        findings.prove("recomputed")
    elif same_version:
        findings.fail("evaluation_differs", places=", ".join(places[:5]))
    else:
        findings.notice(
            "other_evaluator", then=recorded["version"], now=evaluator.VERSION, places=", ".join(places[:5])
        )


def _conclusions(evaluation: Body) -> Body:
    """Without the sentences, whose wording may change."""
    standings = evaluation["standings"]
    return {
        "verdict": evaluation["verdict"],
        "choice": evaluation["choice"],
        "status": {each["option"]: each["status"] for each in standings},
        "total": {each["option"]: each["total"] and Decimal(each["total"]) for each in standings},
        "cell": {f"{cell['option']}/{cell['requirement']}": cell["status"] for cell in evaluation["cells"]},
    }
