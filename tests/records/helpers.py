"""Real runs to test on, and the edits that someone might make to their records."""

import json
from datetime import date
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from click.testing import CliRunner

import decision_arena
from decision_arena.cli import arena
from decision_arena.core.chain import GENESIS, body_digest, link_hash
from decision_arena.records.audit import field_hashes
from decision_arena.records.verification import verify

DOSSIERS = Path(__file__).parents[1] / "dossiers"

BIDS = {"青禾办公": ("46,000", 3), "远帆科技": ("43,000", 2), "北辰设备": ("48,500", 4)}
PRINTERS = {
    "询价函.md": "# 打印机询价函\n\n总价不得超过50,000元。\n\n质保期不少于3年。\n\n满足全部要求且总价最低者成交。\n",
    **{
        f"报价_{name}.md": f"# 报价单\n\n供应商：{name}\n\n总价：{price}元\n\n质保期：{years}年\n"
        for name, (price, years) in BIDS.items()
    },
}


def write_files(folder, files):
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in files.items():
        (folder / name).write_bytes(text.encode())
    return folder


def buy_printers(folder, output=None):
    """青禾办公 wins, and 远帆科技 is disqualified."""
    return decision_arena.decide(
        write_files(folder / "docs", PRINTERS),
        topic="应向哪家供应商采购打印机？",
        type="采购决策",
        as_of=date(2026, 12, 1),
        rounds=1,
        offline=True,
        output=output,
    )


def review(dossier, **options):
    case = json.loads((DOSSIERS / dossier / "case.json").read_bytes())
    return decision_arena.decide(DOSSIERS / dossier / "docs", topic=case["topic"], type=case["type"], **options)


def command(*arguments, code=0, **options):
    result = CliRunner().invoke(arena, list(map(str, arguments)), catch_exceptions=False, **options)
    assert result.exit_code == code, result.output
    return result


def load(path):
    return json.loads(path.read_bytes())


def save(path, audit):
    path.write_text(json.dumps(audit, ensure_ascii=False), "utf-8")
    return path


def problems(path, **options):
    return "\n".join(problem.en for problem in verify(path, **options).problems)


def passed(path, **options):
    """All that a passing verification says."""
    found = verify(path, **options)
    assert found.ok, found.problems
    return "\n".join(each.en for each in (*found.proved, *found.notices))


def event(audit, key):
    return next(each for each in audit["events"] if each["key"] == key)


def rehashed(audit):
    """With every hash made again, as anyone who has read the manual could."""
    audit["event_count"] = len(audit["events"])
    audit["events"][-1]["body"]["fields"] = field_hashes(audit)
    prev = GENESIS
    for seq, each in enumerate(audit["events"]):
        each |= {"seq": seq, "prev": prev}
        if each["body"] is not None:
            each["digest"] = body_digest(each["salt"], each["body"])
        prev = each["hash"] = link_hash(each)
    return audit


def members(archive):
    with ZipFile(archive) as zipped:
        return {name: zipped.read(name) for name in zipped.namelist()}


def packed(path, files, method=ZIP_DEFLATED):
    with ZipFile(path, "w", method, compresslevel=1) as zipped:
        for name, content in files.items():
            zipped.writestr(name, content)
    return path
