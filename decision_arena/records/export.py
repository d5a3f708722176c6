"""`export`: one more rendering of a stored run, or the archive that holds them all."""

import json
import shutil
import time
from pathlib import Path
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from decision_arena.core.history import History
from decision_arena.errors import ArenaError, UsageError
from decision_arena.records import bag
from decision_arena.records.audit import record_rendering, seal
from decision_arena.records.files import check_file, digest, digest_of, replace_files, staged
from decision_arena.records.home import StoredRun
from decision_arena.records.outputs import outputs_at, write_outputs
from decision_arena.records.projection import inputs_of, topic_of
from decision_arena.records.renderers import companions, render
from decision_arena.records.replaced import keep, worth_keeping
from decision_arena.records.schema import schema_text
from decision_arena.records.verification import require_intact
from decision_arena.wording import tr

SUFFIXES = {
    "html": ".html",
    "docx": ".docx",
    "xlsx": ".xlsx",
    "zip": ".zip",
    "md": ".md",
    "madr": ".madr.md",
    "json": ".json",
}
_IN_BAG = {
    "report": "data/report.md",
    "process": "data/report.process.md",
    "html": "data/report.html",
    "docx": "data/report.docx",
    "xlsx": "data/report.xlsx",
}


def export(run: StoredRun, to: str, path: Path | None = None) -> list[Path]:
    """The files written. `json` writes the three outputs afresh, and `madr` is a Word file if the path says so."""
    if to not in SUFFIXES:
        raise UsageError("records.unknown_export", to=to, known=", ".join(SUFFIXES))
    path = path or Path(run.id + SUFFIXES[to])
    with run.locked():
        require_intact(run.journal.path, run.journal.events())
        if to == "json":
            outputs = outputs_at(path.with_suffix("") if path.suffix == ".json" else path)
            for output in outputs:
                _check_target(run, output)
            return list(write_outputs(run, outputs.audit.with_suffix("")))
        _check_target(run, path)
        if any(path.absolute() in outputs_at(prefix) for prefix in run.recall_paths("outputs")):
            raise UsageError("records.overwrites_output", path=path)
        if to == "zip":
            _write_archive(run, path)
        else:
            _write_report(run, to, path)
        run.remember("exports", (run.recall("exports") or {}) | {str(path.absolute()): digest_of(path)})
    return [path]


def _check_target(run: StoredRun, path: Path) -> None:
    check_file(path)
    if path.is_file() and digest_of(path) in {each["sha256"] for each in inputs_of(run.history())}:
        raise UsageError("records.overwrites_input", path=path)
    if path.resolve() == run.journal.path.resolve():
        raise UsageError("records.overwrites_output", path=path)


def _write_report(run: StoredRun, to: str, path: Path) -> None:
    kind = "report" if to == "md" else "madr-docx" if (to, path.suffix.lower()) == ("madr", ".docx") else to
    files = render(run.journal.events(), run.inputs(), [kind])
    if kind not in files:
        raise UsageError("records.no_such_export", to=to, format=run.history().start.format)
    record_rendering(run.journal, files)
    keep(run, worth_keeping(run, [path]))
    replace_files({path: files[kind]}, run.id)


def _write_archive(run: StoredRun, path: Path) -> None:
    history = run.history()
    originals = _originals(run, history)
    reports = render(history.events, run.inputs(), list(_IN_BAG)) | companions(history.events)
    contents = _tag_files(history) | {_IN_BAG.get(kind, f"data/{kind}"): content for kind, content in reports.items()}
    hashes = {name: digest(content) for name, content in contents.items()}
    audit = seal(run.journal, reports, archive=hashes, originals=sorted(set(originals.values())))
    contents |= {bag.AUDIT: audit, bag.JOURNAL: bag.journal_lines(json.loads(audit)["events"])}
    contents |= bag.manifests(originals | {name: digest(content) for name, content in contents.items()})
    keep(run, worth_keeping(run, [path]))
    with staged([path], run.id) as (file,), ZipFile(file, "w") as archive:
        for name, content in contents.items():
            with _member(archive, name) as member:
                member.write(content)
        for name, sha256 in originals.items():
            with run.original(sha256).open("rb") as original, _member(archive, name) as member:
                shutil.copyfileobj(original, member)


def _originals(run: StoredRun, history: History) -> dict[str, str]:
    """Those that this machine holds, which for an imported run is none."""
    held = {name: sha for name, sha in bag.original_paths(inputs_of(history)).items() if run.original(sha).is_file()}
    for name, sha256 in held.items():
        if digest_of(run.original(sha256)) != sha256:
            raise ArenaError("records.original_changed", file=Path(name).name, copy=run.original(sha256))
    return held


def _tag_files(history: History) -> dict[str, bytes]:
    start = history.start
    guide = tr(start.lang, "records_guide.guide", run=start.run_id, topic=" ".join(topic_of(history).split()))
    texts = {
        "bagit.txt": "BagIt-Version: 1.0\nTag-File-Character-Encoding: UTF-8\n",
        "bag-info.txt": f"External-Identifier: {start.run_id}\nBagging-Date: {time.strftime('%Y-%m-%d')}\n",
        "README.txt": guide,
        "audit.schema.json": schema_text(),
    }
    return {name: text.encode() for name, text in texts.items()}


def _member(archive: ZipFile, name: str) -> IO[bytes]:
    """`zipfile` flags a name that is not ASCII as UTF-8, which is what Windows needs to show it."""
    member = ZipInfo(name, time.localtime()[:6])
    member.compress_type = ZIP_DEFLATED
    member.external_attr = 0o100644 << 16
    return archive.open(member, "w")
