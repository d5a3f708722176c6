"""A run's three files: the report, the process log and the audit JSON."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from decision_arena.core.journal import JournalStore
from decision_arena.documents import own
from decision_arena.errors import UsageError
from decision_arena.records.audit import seal
from decision_arena.records.files import check_file, check_folder, digest_of, replace_files, writing
from decision_arena.records.home import StoredRun, home
from decision_arena.records.projection import inputs_of
from decision_arena.records.renderers import companion_names, companions, render
from decision_arena.records.replaced import keep, worth_keeping


class Outputs(NamedTuple):
    report: Path
    process: Path
    audit: Path


def outputs_at(prefix: Path) -> Outputs:
    return Outputs(*(Path(f"{prefix}{suffix}") for suffix in (".md", ".process.md", ".json")))


def check_writable(prefix: Path | None, sources: Iterable[Path] = ()) -> None:
    """Before any work is paid for. `sources` are the run's input files, which no output may replace."""
    check_folder(home() / "runs")
    if prefix is None:
        return
    with writing(prefix):
        if prefix.is_dir():
            raise UsageError("records.prefix_is_folder", prefix=prefix, example=prefix / "report")
    given = [source for source in sources if source.exists()]
    for path in outputs_at(prefix):
        check_file(path)
        if path.exists() and any(path.samefile(source) for source in given):
            raise UsageError("records.overwrites_input", path=path)


def write_outputs(run: StoredRun, prefix: Path | None = None) -> Outputs:
    with run.locked():
        prefix = prefix or usual_prefix(run)
        check_writable(prefix)
        # Companions have fixed names, so they go only with the run's own report, never with a copy of it.
        is_own = prefix == usual_prefix(run) and prefix.name == "report"
        beside = companions(run.journal.events()) if is_own and run.history().end else {}
        files = render_outputs(run.journal, beside)
        at_risk = worth_keeping(run, [*outputs_at(prefix), *map(prefix.with_name, beside)], outputs_at(prefix).audit)
        keep(run, at_risk, _leftovers(run, prefix, beside) if beside else [])
        return place_outputs(run, prefix, files)


def _leftovers(run: StoredRun, prefix: Path, beside: Iterable[str]) -> list[Path]:
    """An earlier run's companions that this run does not replace, and that would pass for its own."""
    inputs = {each["sha256"] for each in inputs_of(run.history())}
    paths = (prefix.with_name(name) for name in companion_names() if name not in beside)
    return [path for path in paths if path.is_file() and own.is_own(path) and digest_of(path) not in inputs]


def render_outputs(journal: JournalStore, beside: dict[str, bytes] | None = None) -> dict[str, bytes]:
    files = render(journal.events(), {}, ["report", "process"]) | (beside or {})
    return files | {"audit": seal(journal, files)}


def place_outputs(run: StoredRun, prefix: Path, files: dict[str, bytes]) -> Outputs:
    outputs = outputs_at(prefix)
    run.remember_path("outputs", prefix.absolute())
    # The audit JSON goes first: after a crash it vouches for the earlier reports still beside it.
    contents = {outputs.audit: files["audit"], outputs.report: files["report"], outputs.process: files["process"]}
    contents |= {prefix.with_name(name): content for name, content in files.items() if name not in Outputs._fields}
    replace_files(contents, run.id)
    return outputs


def usual_prefix(run: StoredRun) -> Path:
    """Where the user asked for the outputs, unless another run's have since replaced them there."""
    if run.opened_at is not None:
        return run.opened_at
    if asked := run.recall("prefix"):
        prefix = Path(asked)
        if not (prefix in run.recall_paths("outputs") and is_taken(run, prefix)):
            return prefix
    return run.folder / "report"


def is_taken(run: StoredRun, prefix: Path) -> bool:
    audit = outputs_at(prefix).audit
    with writing(audit):
        if not audit.is_file():
            return False
        with audit.open("rb") as file:
            return not re.search(rb'"run_id":\s*"%b"' % run.id.encode(), file.read(4096))
