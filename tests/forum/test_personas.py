import pytest

from decision_arena.errors import ExitCode
from decision_arena.formats.forum.credentials import line_with_secret
from decision_arena.formats.forum.personas import find_personas, read_personas, shipped
from decision_arena.records.home import home
from tests.records.helpers import command

SKILL = """---
name: old-salt-perspective
description: |
  A harbour pilot,
  long retired.
---
# Old Salt · a way of thinking

## Voice
Gruff.

## Core views
- **Tides** wait for nobody. See [more](references/private.md).
"""
FILLER = "A1b2" * 6


@pytest.fixture
def skills(tmp_path):
    (tmp_path / "skills" / "salt" / "references").mkdir(parents=True)
    (tmp_path / "skills" / "salt" / "SKILL.md").write_text(SKILL, "utf-8")
    for beside in ("salt/references/private.md", "salt/notes.md", "salt/.env", "README.md"):
        (tmp_path / "skills" / beside).write_text("CANARY")
    (tmp_path / "skills" / "老周.md").write_bytes("老周是仓库主管，只相信自己盘点过的数字。\r\n".encode("gb18030"))
    return tmp_path / "skills"


def forum(*personas, code=0):
    return command("forum", "-t", "Move?", "-r", 1, *(x for each in personas for x in ("--persona", each)), code=code)


def test_a_folder_of_personas_and_what_is_read_from_each(skills):
    zhou, salt = read_personas(find_personas([str(skills)], "en"), "en")
    assert (zhou.name, zhou.about) == ("老周", "老周是仓库主管，只相信自己盘点过的数字。")
    assert (salt.name, salt.about, salt.file) == ("Old Salt", "A harbour pilot, long retired.", "salt/SKILL.md")
    assert salt.views == ["Tides wait for nobody. See more."]


def test_only_the_named_files_are_sent_and_the_user_is_told_which(skills, standin, monkeypatch):
    monkeypatch.setenv("SKILLS_DIR", str(skills))
    done = forum("SALT", "老周", "沈守拙")
    told = done.stderr.split("will be sent to the model:\n")[1].splitlines()
    assert [line.strip() for line in told[:2]] == [str(skills / "salt" / "SKILL.md"), str(skills / "老周.md")]
    sent = "".join(call.prompt for call in standin.calls)
    assert "Tides" in sent
    assert "CANARY" not in sent
    assert "salt/SKILL.md" in next(home().rglob("report.md")).read_text("utf-8").split("## The personas")[1]


def test_a_link_that_leaves_the_folder_is_not_read(skills, tmp_path):
    (tmp_path / "diary.md").write_text("CANARY")
    (skills / "diary.md").symlink_to(tmp_path / "diary.md")
    assert "leaves the folder" in forum(skills, code=ExitCode.USAGE).stderr


@pytest.mark.parametrize(
    "line",
    [
        f"我的key是sk-{FILLER}",
        f"ghp_{FILLER}",
        "AKIA" + "ABCD2345" * 2,
        "-----BEGIN RSA PRIVATE KEY-----",
        f"Authorization: Bearer {FILLER}",
        "postgres://app:opensesame@db/main",
        "password: opensesame",
        "- **Password**: `Tr0ub4dor&3`",
        "My password is hunter22, keep it safe.",
        f'LLM_API_KEY="{FILLER}"',
        '{"secret": "opensesame"}',
        "数据库密码：ａｂｃ１２３４５６",
        "邮箱密码是 Qwer1234，别告诉别人",
        "| 密码 | 88886666 |",
    ],
)
def test_a_key_or_password_is_found(line):
    assert line_with_secret(f"# Name\n\n{line}\nMore.") == 3


@pytest.mark.parametrize(
    "line",
    [
        "Passwords: never reuse one.",
        "The secret is patience.",
        "His secret: compound interest over decades",
        "A password is something you know.",
        "api_key: <your key>, or API_KEY=$API_KEY",
        "LLM_API_KEY=sk-...",
        "A risk-adjusted-return-over-10-years view",
        "密码是最弱的一环，密钥：应当定期轮换",
        "See https://example.org:8080/a@b",
    ],
)
def test_talk_of_secrets_is_no_secret(line):
    assert line_with_secret(line) is None


def test_a_persona_with_a_secret_is_neither_sent_stored_nor_shown(tmp_path, standin):
    (tmp_path / "a.md").write_text(f"# Ann\n\nCareful.\n\napi_key = {FILLER}\n")
    done = forum(tmp_path / "a.md", "founder", code=ExitCode.USAGE)
    assert "Line 5" in done.stderr
    assert FILLER not in done.output
    assert (standin.calls, list(home().rglob("*.jsonl"))) == ([], [])


def test_clashing_names_are_told_apart(tmp_path):
    paths = [tmp_path / name for name in ("a.md", "b.md", "c.md")]
    for path, title in zip(paths, ("Ann", "ann", "Moderator"), strict=True):
        path.write_text(f"# {title}\n\nCareful.")
    assert [each.name for each in read_personas(paths, "en")] == ["Ann (a)", "ann (b)", "Moderator (c)"]


@pytest.mark.parametrize(
    ("name", "content", "code", "cause"),
    [
        ("a.md", "# Only a title", 3, "says nothing"),
        ("a.pdf", "x", 3, "not a Markdown file"),
        ("a.md", "word " * 50_000, 2, "over 200 KB"),
        ("a.md", "word " * 30_000, 2, "context_tokens"),
    ],
    ids=["empty", "pdf", "large", "long"],
)
def test_an_unusable_file_is_refused(tmp_path, standin, name, content, code, cause):
    (tmp_path / name).write_text(content)
    assert cause in forum(tmp_path / name, "founder", code=code).stderr


def test_wrong_rosters_are_refused():
    assert "2 to 8 personas, not 1" in forum("founder", code=2).stderr
    assert "twice" in forum("founder", "Founder", code=2).stderr
    assert "engineer, founder" in forum("founder", "../nobody", code=3).stderr


def test_the_bundled_personas_are_fictional_and_in_both_languages():
    assert [path.name for path in shipped("zh")] == [path.name for path in shipped("en")]
    assert command("forum", "--list-personas", "--lang", "en").stdout.count("fictional") == 4
    assert command("forum", "--list-personas").stdout.count("虚构") == 4
