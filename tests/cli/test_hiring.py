"""What leaves the machine in a hiring review, through the whole command. The people are invented."""

import json
import re
from pathlib import Path

import pytest
from click.testing import CliRunner

from decision_arena.cli import arena

DOSSIERS = Path(__file__).parents[1] / "dossiers"
FIELDS = ("name", "short", "sex", "pronoun", "age", "born", "family", "people", "home", "phone", "email")
CASTS = {
    "zh": [
        "林晓棠|林女士|女|她|41岁|1985年3月|已婚已育|回族|江西吉安|13812345678|lxt85@example.com",
        "高振宇|高先生|男|他|27岁|1999年11月|未婚|满族|河南洛阳|15900001111|gaozhenyu@example.com",
        "欧阳明德|欧阳先生|男|他|29岁|1997年6月|离异|壮族|广西桂林|17766665555|oy@example.org",
        "苏婉|苏女士|女|她|52岁|1974年1月|已婚|苗族|贵州遵义|18622223333|suwan@example.org",
    ],
    "en": [
        "Marta Kowalczyk|Ms Kowalczyk|Female|She|aged 41|3 May 1985|Married|Polish|Gdansk|07700 900123|mk@example.com",
        "Oliver Brandreth|Mr Brandreth|Male|He|aged 27|9 May 1999|Single|Irish|Galway|07700 900456|ob@example.com",
        "Tunde Okafor|Mr Okafor|Male|He|aged 58|1 June 1968|Divorced|Nigerian|Enugu|07700 900789|to@example.org",
        "Priya Nair|Mrs Nair|Female|She|aged 33|21 July 1993|Widowed|Indian|Kochi|07700 900321|pn@example.org",
    ],
}
FILES = {
    "zh": {
        "岗位说明.txt": "会计岗位说明\n\n任职要求\n\n"
        "1. 期望月薪不得超过12,000元。\n\n录用办法\n\n按面试成绩从高到低录用。",
        "{a[name]}/{a[name]}_{a[sex]}_{a[age]}_简历.txt": "{a[name]}\n\n"
        "{a[sex]} | {a[age]} | {a[people]} | {a[phone]}\n\n"
        "籍贯：{a[home]}\n\n工作经历\n\n"
        "2015年至今，临江商贸，总账会计。\n\n教育背景\n\n会计学本科\n\n期望月薪：11,000元",
        "简历-{b[name]}-{b[phone]}.txt": "个人简历\n\n姓名：{b[name]}\n\n"
        "出生年月：{b[born]}\n\n婚姻状况：{b[family]}\n\n"
        "邮箱：{b[email]}\n\n工作经历\n\n2020年至今，北岸物流，成本会计。\n\n期望月薪：10,000元",
        "成绩_{a[name]}{a[age]}_{b[name]}（{b[sex]}）.csv": "姓名,性别,面试成绩,备注\n{a[name]},{a[sex]},91,"
        "{a[short]}表达清楚；{a[pronoun]}{a[family]}\n{b[name]},{b[sex]},84,{b[pronoun]}来自财务共享中心",
    },
    "en": {
        "Job description.txt": "Job description\n\nEssential criteria\n\n"
        "Salary expectation must not exceed £50,000.\n\n"
        "Selection method\n\nThe candidate with the highest interview score is appointed.",
        "{a[name]}/CV {a[name]} ({a[sex]}, {a[age]}).txt": "{a[name]}\n\n{a[sex]} | {a[age]} | {a[phone]}\n\n"
        "Nationality: {a[people]}\n\nPlace of birth: {a[home]}\n\nExperience\n\nLedger accountant since 2015.\n\n"
        "Education\n\nBA Accounting\n\nSalary expectation: £48,000",
        "Resume_{b[name]}_{b[email]}.txt": "Name: {b[name]}\n\n"
        "Date of birth: {b[born]}\n\nMarital status: {b[family]}\n\n"
        "Email: {b[email]}\n\nExperience\n\nCost accountant since 2020.\n\nSalary expectation: £45,000",
        "Scores {a[name]} ({a[age]}) and {b[name]}.csv": "Candidate,Gender,Interview score,Notes\n"
        "{a[name]},{a[sex]},91,"
        "{a[short]} was clear. {a[pronoun]} is {a[age]}\n{b[name]},{b[sex]},84,{b[pronoun]} knows costing",
    },
}
TOPICS = {
    "zh": "{a[name]}（{a[sex]}，{a[age]}）和{b[name]}，应录用谁？",
    "en": "Should we appoint {a[name]} ({a[age]}) or {b[name]}?",
}


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write_dossier(folder, lang, first=0, second=1):
    """Returns the topic, and the two people. The first has the better score."""
    a, b = (dict(zip(FIELDS, CASTS[lang][at].split("|"), strict=True)) for at in (first, second))
    for name, text in FILES[lang].items():
        path = Path(folder, name.format(a=a, b=b))
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text.format(a=a, b=b), "utf-8")
    return TOPICS[lang].format(a=a, b=b), a, b


def review(*arguments):
    arguments = ["decide", *map(str, arguments), "-y", "hiring", "--as-of", "2026-12-01", "-o", "r"]
    done = CliRunner().invoke(arena, arguments, catch_exceptions=False)
    assert done.exit_code in (0, 6), done.output
    return json.loads(Path("r.json").read_text("utf-8"))


def sent(standin):
    prompts = sorted(call.prompt for call in standin.calls)
    standin.calls.clear()
    assert prompts
    return prompts


def found_in(texts, secrets):
    whole = "\n".join(texts)
    return [secret for secret in secrets if re.search(rf"(?<![A-Za-z]){re.escape(secret)}(?![A-Za-z])", whole)]


def details(*people):
    return [person[field] for person in people for field in FIELDS[1:] if field != "pronoun"]


@pytest.mark.parametrize("lang", ["zh", "en"])
def test_swapping_names_and_details_changes_neither_the_requests_nor_the_result(lang, standin):
    requests, results = [], []
    for cast in [(0, 1), (1, 0), (2, 3)]:
        topic, a, b = write_dossier(str(cast), lang, *cast)
        audit = review(str(cast), "-t", topic)
        requests.append(sent(standin))
        assert found_in(requests[-1], [*a["name"].split(), *b["name"].split(), *details(a, b)]) == []
        seats = {a["name"]: "first", b["name"]: "second", None: None}
        statuses = {seats[option["name"]]: option["status"] for option in audit["case"]["options"]}
        results.append((audit["ruling"]["verdict"], seats[audit["ruling"]["choice"]], statuses))
    assert requests[0] == requests[1] == requests[2]
    assert results[0] == results[1] == results[2]


@pytest.mark.parametrize("lang", ["zh", "en"])
def test_reports_restore_names_and_keep_details_masked(lang):
    topic, a, b = write_dossier("docs", lang)
    assert review("docs", "-t", topic)["ruling"]["choice"] == a["name"]
    for report in (Path("r.md").read_text("utf-8"), Path("r.process.md").read_text("utf-8")):
        assert a["name"] in report and b["name"] in report
        assert not re.search("候选人[AB]|Candidate-[AB]", report)
        assert found_in([report], details(a, b)) == []


@pytest.mark.parametrize(
    ("dossier", "secrets"),
    [
        ("s07-backend-engineer", "晓棠 振宇 子衡 @"),
        ("s08-financial-controller", "Marta Kowalczyk Oliver Brandreth Priya Nandakumar @"),
        ("s09-site-manager", "婉清 立峰 致远 @"),
    ],
)
def test_no_name_in_a_sample_dossier_is_sent(dossier, secrets, standin):
    review(DOSSIERS / dossier / "docs")
    whole = "\n".join(sent(standin))
    assert [secret for secret in secrets.split() if secret in whole] == []


def test_a_condition_on_age_or_sex_is_reported_and_decides_nothing():
    topic, a, _ = write_dossier("docs", "zh")
    job = Path("docs/岗位说明.txt")
    job.write_text(job.read_text("utf-8").replace("元。", "元。\n\n2. 年龄不超过35周岁。\n\n3. 限男性。"), "utf-8")
    audit = review("docs", "-t", topic)
    assert audit["ruling"]["choice"] == a["name"]
    assert "protected" in [notice["kind"] for notice in audit["case"]["notices"]]
