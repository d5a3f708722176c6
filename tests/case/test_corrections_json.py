import json

import pytest

from decision_arena.case.corrections import read_corrections
from decision_arena.core.journal import MemoryJournal
from decision_arena.domain.case import Point
from decision_arena.errors import InputError
from tests.case.corrections_sample import BRIEF, notes, record_of, sample, winner


def audit_of(case):
    journal, record = MemoryJournal(), record_of(case)
    journal.append("start", "start", record.start.model_dump(mode="json"))
    for key, value in (("brief", BRIEF), ("outcome", record.outcome)):
        journal.append(key, "note", {"value": value.model_dump(mode="json")})
    return {
        "case": case.model_dump(mode="json"),
        "events": [event.model_dump(mode="json") for event in journal.events()],
    }


@pytest.fixture
def audit():
    return audit_of(sample("en"))


@pytest.fixture
def read(tmp_path):
    def saved(value, encoding="utf-8"):
        (tmp_path / "a.json").write_text(json.dumps(value, ensure_ascii=False), encoding)
        return read_corrections(tmp_path / "a.json")

    return saved


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gb18030"])
def test_an_unedited_audit_gives_the_same_case(audit, read, encoding):
    corrected = read(audit, encoding)
    assert (corrected.case, corrected.brief, corrected.run_id) == (sample("en"), BRIEF, "run-1")


def test_a_changed_figure_is_a_persons_and_loses_the_old_quote(audit, read):
    audit["case"]["facts"][1]["quantity"]["value"] = 36
    case = read(audit).case
    [fact] = case.standing("Ash", "req2")
    assert (winner(case), fact.source, fact.citations, case.facts[1].superseded) == ("Ash", "person", [], True)
    assert notes(case) == ["A person changed “warranty” for Ash from “24 months” to “36 months”."]


@pytest.mark.parametrize(
    ("edit", "result", "note"),
    [
        (lambda case: case["requirements"][1].update(force="term"), "Ash", "force of “warranty”"),
        (
            lambda case: (
                case["requirements"].pop(1) and case.update(facts=[f for f in case["facts"] if f["subject"] != "req2"])
            ),
            "Ash",
            "removed the requirement",
        ),
        (lambda case: case["facts"].pop(4), "defer", "to “unknown”"),
        (lambda case: case["award"].update(direction="highest"), "Cedar", "highest wins"),
        (lambda case: case["award"]["terms"][0].update(formula="0 - val1"), "Cedar", "0 - val1"),
        (lambda case: case["options"][0].update(name="Oak"), "Birch", "Oak"),
        (lambda case: case["doubts"].append({"text": "Is it signed?"}), "defer", "raised"),
    ],
)
def test_every_change_is_on_record(audit, read, edit, result, note):
    edit(audit["case"])
    case = read(audit).case
    assert winner(case) == result
    assert note in " ".join(notes(case))


def test_a_doubt_is_settled_by_deleting_it_but_a_warning_cannot_be(read):
    audit = audit_of(
        sample("en", doubts=[Point(text="Is it signed?")], notices=[{"kind": "correction", "text": "Earlier."}])
    )
    audit["case"] |= {"doubts": [], "notices": []}
    assert notes(read(audit).case) == ["Earlier.", "A person settled this doubt: “Is it signed?”."]


def test_a_bare_case_says_that_its_changes_cannot_be_listed(audit, read):
    audit["case"]["facts"].append({"option": "Birch", "subject": "req3", "met": False})
    corrected = read(audit["case"])
    assert (corrected.brief, corrected.case.facts[-1].source) == (None, "person")
    assert "cannot be listed" in notes(corrected.case)[0]


@pytest.mark.parametrize(
    ("edit", "place"),
    [
        (lambda case: case["facts"][2]["quantity"].update(value="many"), "facts[2].quantity.value"),
        (lambda case: case["facts"][2]["quantity"].update(value="1e999"), "facts[2].quantity"),
        (lambda case: case["facts"][2].update(quantity={"value": 20261301, "unit": "date"}), "facts[2].quantity"),
        (lambda case: case["facts"][0].update(option="Oak"), "facts[0]"),
        (lambda case: case["options"][1].update(id="Ash"), "id Ash"),
        (lambda case: case["requirements"][0].update(hard=False), "requirements[0]"),
        (lambda case: case["award"]["terms"][0].update(formula="val9"), "award.terms[0].formula"),
    ],
)
def test_a_faulty_case_names_the_place(audit, read, edit, place):
    edit(audit["case"])
    with pytest.raises(InputError) as error:
        read(audit)
    assert place in str(error.value)


def test_broken_json_names_the_line(tmp_path):
    (tmp_path / "a.json").write_text('{\n"lang": "en",,\n}')
    with pytest.raises(InputError, match="line 2"):
        read_corrections(tmp_path / "a.json")
