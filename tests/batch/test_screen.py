import json
import re
import shutil
from collections import Counter
from pathlib import Path

import pytest

from tests.batch.cvs import NAMES, write_cv, write_job
from tests.batch.helpers import audit, command, table
from tests.standin import answer, task_of

DOSSIERS = Path(__file__).parents[1] / "dossiers"
CVS = Path("cvs")


def screen(*more):
    done = command("screen", write_job(Path()), CVS, "-o", "out", "--json", *more)
    return done, json.loads(done.stdout)


def careful(prompt):
    """A model-written reading of the generated job and CVs. It scores by years of experience."""

    def quotes(words):
        at, text = re.findall(rf"^\[(d\d+\.\d+)\] (.*{words}.*)", prompt, re.M)[-1]
        return [{"at": at, "text": text}]

    def figure(words):
        return re.search(r"\d[\d,]*", quotes(words)[0]["text"])[0].replace(",", "")

    def gate(name, words, *limit):
        limits = [dict(zip(("comparator", "value", "unit"), limit, strict=True))] if limit else []
        return {"name": name, "force": "gate", "limits": limits, "quotes": quotes(words)}

    years, pay = "years of accounting", "Salary expectation"
    match task_of(prompt):
        case "frame":
            gates = [gate("Years", years, ">=", "5", "years"), gate("Pay", pay, "<=", "60000", "GBP")]
            reply = {"requirements": [*gates, gate("Licence", "licence")], "criteria": [{"name": "Depth", "weight": 1}]}
            return json.dumps(reply | {"goal": "Appoint an accountant", "options": []})
        case "facts":
            facts = [
                {"subject": "req1", "value": figure(years), "unit": "years", "quotes": quotes(years)},
                {"subject": "req2", "value": figure(pay), "unit": "GBP", "quotes": quotes(pay)},
                {"subject": "req3", "met": True, "quotes": quotes("licence")},
            ]
            return json.dumps({"facts": facts})
        case "scores":
            return json.dumps({"scores": [{"subject": "val1", "score": figure(years), "quotes": quotes(years)}]})
    return answer(prompt)


def test_requirements_are_read_once_each_cv_alone_and_only_the_shortlist_is_reviewed(standin):
    standin.reply = careful
    for number, years in enumerate([6, 9, 3, 8]):
        write_cv(CVS, number, years=years, salary=50_000)
    done, result = screen("--top", 2)
    assert done.exit_code == 0
    found = [(each["name"], each["status"], each["shortlisted"]) for each in result["candidates"]]
    assert found == [
        (NAMES[1], "eligible", True),
        (NAMES[3], "eligible", True),
        (NAMES[0], "eligible", False),
        (NAMES[2], "disqualified", False),
    ]
    assert "“3 years of accounting experience”" in table("out/ranking.xlsx")[3]["Quotes"].value
    assert result["review"]["choice"] == NAMES[1]
    assert {option["name"] for option in audit("out/shortlist.json")["case"]["options"]} == {NAMES[1], NAMES[3]}
    for path in [*Path("out").glob("*.json"), *Path("out/candidates").glob("*.json")]:
        verified = command("verify", path)
        assert verified.exit_code == 0 and "gives the recorded statuses" in verified.stdout

    prompts = [call.prompt for call in standin.calls]
    alone = [prompt for prompt in prompts if "shortlist" not in prompt]
    assert Counter(map(task_of, alone)) == {"frame": 1, "facts": 4, "scores": 3}
    assert list(map(task_of, prompts)).count("frame") == 1
    assert all(prompt.count("Salary expectation: ") <= 1 for prompt in alone)
    private = [*" ".join(NAMES[:4]).split(), "07700", "March 197"]
    assert [word for word in private for prompt in prompts if word in prompt] == []

    # A late application costs its own calls and no others.
    standin.calls.clear()
    write_cv(CVS, 4, years=5, salary=50_000)
    assert len(screen("--top", 2)[1]["candidates"]) == 5
    assert [task_of(call.prompt) for call in standin.calls] == ["facts", "scores"]


def test_every_file_is_accounted_for():
    first = write_cv(CVS, 0, ".docx", years=7, salary=50_000)
    write_cv(CVS, 0, ".pdf", years=7, salary=50_000)
    shutil.copy(first, CVS / "copy.docx")
    write_cv(CVS / "again", 0, years=8, salary=50_000)
    write_cv(CVS, 1, years=7, salary=70_000).rename(CVS / f"=CV {NAMES[1]}.txt")
    (CVS / "scan.pdf").write_bytes(b"%PDF-1.4 cut short")
    (CVS / "lunch.txt").write_text("Soup is served from noon.")
    done, result = screen("--top", 1)
    assert done.exit_code == 6
    assert set(result["unread"]) == {"scan.pdf", "lunch.txt"}
    assert result["duplicates"] == {"copy.docx": first.name, first.with_suffix(".pdf").name: first.name}
    ranked, others = table("out/ranking.xlsx"), table("out/ranking.xlsx", 1)
    files = {path.relative_to(CVS).as_posix() for path in CVS.rglob("*.*")}
    assert sorted(row["File"].value for row in (*ranked, *others)) == sorted(files)
    assert [row["Rank"].value for row in ranked] == [1, 1, 3] and ranked[2]["File"].data_type == "s"
    assert all("“" in row["Quotes"].value and Path("out", row["Record"].value).is_file() for row in ranked)
    assert "The same name" in ranked[0]["Notes"].value
    assert "1 more are level" in done.stderr and "others were level" in audit("out/shortlist.json")["topic"]


def test_a_rejection_that_the_rules_dispute_is_left_to_a_person(standin):
    standin.reply = lambda prompt: careful(prompt).replace('"met": true', '"met": false')
    write_cv(CVS, 0, years=7, salary=50_000)
    [candidate] = screen("--top", 0)[1]["candidates"]
    assert candidate["status"] == "undetermined" and "For a person to check" in candidate["reason"]


def test_a_rejection_stands_where_the_rules_share_one_of_its_grounds(standin):
    standin.reply = lambda prompt: careful(prompt).replace('"met": true', '"met": false')
    write_cv(CVS, 0, years=7, salary=61_000)
    [candidate] = screen("--top", 0)[1]["candidates"]
    assert candidate["status"] == "disqualified" and "£61,000" in candidate["reason"]
    [record] = Path("out/candidates").glob("*.json")
    assert '"kind": "disagreement"' in record.read_text("utf-8")


def test_other_cores_give_the_same_ranking(monkeypatch):
    for number in range(3):
        write_cv(CVS, number)
    (CVS / "empty.txt").touch()
    results = []
    for runs in (1000, 2):
        monkeypatch.setattr("decision_arena.batch.cores.WORTH_IT", runs)
        shutil.rmtree("out", ignore_errors=True)
        result = screen("--top", 0)[1]
        results.append((result["unread"], [each | {"run_id": ""} for each in result["candidates"]]))
    assert results[0] == results[1] and len(results[0][1]) == 3


def test_a_chinese_folder_that_holds_the_job_and_the_outputs():
    shutil.copytree(DOSSIERS / "s07-backend-engineer" / "docs", CVS)
    for _ in range(2):
        result = json.loads(
            command("screen", CVS / "岗位说明与录用办法.docx", CVS, "-o", CVS / "结果", "--json").stdout
        )
        assert [each["name"] for each in result["candidates"] if each["status"] == "disqualified"] == ["高振宇"]
        assert list(result["unread"]) == ["笔试面试成绩表.xlsx"] and len(result["candidates"]) == 3


@pytest.mark.parametrize(
    ("job", "cause"), [("cvs", "is a folder"), ("cv", "looks like a CV"), ("vague", "No requirement")]
)
def test_a_job_that_cannot_be_screened_by_is_refused(job, cause):
    write_cv(CVS, 0)
    Path("vague.txt").write_text("Job description\n\nWe are a friendly team.")
    path = {"cvs": CVS, "cv": write_cv(Path(), 1), "vague": "vague.txt"}[job]
    done = command("screen", path, CVS, "-o", "out")
    assert done.exit_code == 2 and cause in done.stderr and not Path("out/candidates").exists()
