"""Where runs are kept: `$DECISION_ARENA_HOME/runs/<id>/`, with the journal and copies of the originals."""

import json
import os
import re
import secrets
import shutil
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from decision_arena.core.events import Event
from decision_arena.core.history import History
from decision_arena.core.journal import FileJournal, as_line
from decision_arena.errors import ArenaError, UsageError
from decision_arena.records.files import digest_of, reading, replace_files, writing
from decision_arena.records.projection import erased_files, inputs_of
from decision_arena.records.summary import SUMMARY, save_summary
from decision_arena.settings import home as home
from decision_arena.wording import Lang

JOURNAL = "journal.jsonl"
_RUN_ID = re.compile(r"[0-9A-Za-z][0-9A-Za-z_-]{0,63}")


class StoredRun:
    def __init__(self, folder: Path) -> None:
        self.id = folder.name
        self.folder = folder
        self.journal = FileJournal(folder / JOURNAL)
        self.opened_at: Path | None = None
        """The prefix of the audit JSON by which the user named the run."""

    def history(self) -> History:
        return History(self.journal.events())

    def lang(self) -> Lang:
        if self.journal.get("start") is None:
            raise ArenaError("records.damaged", file=self.journal.path)
        return self.history().start.lang

    def original(self, sha256: str) -> Path:
        """Stored by hash, since a file's name often holds a person's."""
        if not re.fullmatch("[0-9a-f]{64}", sha256):
            raise ArenaError("records.damaged", file=self.journal.path)
        return self.folder / "inputs" / sha256

    def inputs(self) -> dict[str, Path]:
        """The stored original of each recorded document. An imported run has none."""
        paths = {each["file"]: self.original(each["sha256"]) for each in inputs_of(self.history())}
        return {file: path for file, path in paths.items() if path.is_file()}

    def absent_inputs(self) -> list[str]:
        """The documents whose originals were erased, or never on this machine."""
        return [each["file"] for each in inputs_of(self.history()) if not self.original(each["sha256"]).is_file()]

    def remember(self, name: str, value: object) -> None:
        """Small local state, as plain JSON or a path. It stays out of the journal, which travels."""
        with self.journal.lock:
            state = json.dumps(self._state() | {name: value}, default=os.fspath)
            replace_files({self.folder / "local.json": state.encode()}, "local")

    def recall(self, name: str) -> Any:
        return self._state().get(name)

    def remember_path(self, name: str, path: Path) -> None:
        known = self.recall(name) or []
        if str(path) not in known:
            self.remember(name, [*known, str(path)])

    def recall_paths(self, name: str) -> list[Path]:
        return [Path(path) for path in self.recall(name) or []]

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Keeps other writers out, and reads the journal afresh, since an erasure may have replaced it."""
        with writing(self.folder):
            self.journal.lock.acquire()
        try:
            self._reopen()
            yield
            save_summary(self.journal.path, self.history())
        finally:
            self.journal.lock.release()

    def rewrite(self, events: Sequence[Event]) -> None:
        """Under `locked`. The journal goes last, so that after a crash the erasure can be asked for again."""
        with writing(self.folder):
            history = History(events)
            kept = {each["sha256"] for each in inputs_of(history)} - set(erased_files(history))
            for copy in self.folder.glob("inputs/*"):
                if copy.name not in kept:
                    copy.unlink()
            (self.folder / SUMMARY).unlink(missing_ok=True)
        replace_files({self.journal.path: b"".join(map(as_line, events))}, "journal")
        self._reopen()

    def _reopen(self) -> None:
        held = self.journal.lock
        self.journal = FileJournal(self.journal.path)
        self.journal.lock = held

    def _state(self) -> dict[str, Any]:
        path = self.folder / "local.json"
        try:
            return dict(json.loads(path.read_bytes()))
        except FileNotFoundError:
            return {}
        except (ValueError, TypeError):
            raise ArenaError("records.damaged_state", file=path) from None


def create_run(sources: Mapping[str, Path], prefix: Path | None) -> StoredRun:
    with writing(home()):
        run = StoredRun(_new_folder())
    try:
        for source in sources.values():
            _keep(run, source)
        if prefix is not None:
            run.remember("prefix", prefix.absolute())
    except BaseException:
        shutil.rmtree(run.folder, ignore_errors=True)
        raise
    return run


def _new_folder() -> Path:
    """Ids sort by time, to a fraction of a millisecond, so that `last` needs to open no journal."""
    (home() / "runs").mkdir(parents=True, exist_ok=True)
    while True:
        now = datetime.now(UTC)
        folder = home() / "runs" / f"{now:%Y%m%d-%H%M%S}-{now.microsecond // 16:04x}{secrets.token_hex(2)}"
        try:
            folder.mkdir()
        except FileExistsError:
            continue
        return folder


def _keep(run: StoredRun, source: Path) -> None:
    with reading(source):
        copy = run.original(digest_of(source))
    with writing(copy.parent):
        copy.parent.mkdir(exist_ok=True)
        shutil.copyfile(source, copy)


def run_folders() -> list[Path]:
    """Newest first."""
    return sorted((path.parent for path in home().glob(f"runs/*/{JOURNAL}")), key=lambda f: f.name, reverse=True)


def find_run(reference: str | Path) -> StoredRun:
    """By a run's id, `last`, or the path of an audit JSON."""
    name = str(reference)
    if name == "last":
        if not (folders := run_folders()):
            raise UsageError("records.no_runs", home=home())
        return StoredRun(folders[0])
    if _RUN_ID.fullmatch(name) and (home() / "runs" / name / JOURNAL).is_file():
        return StoredRun(home() / "runs" / name)
    if os.path.isfile(name):  # noqa: PTH113 (`Path.is_file` raises on a name that is too long)
        return _adopt(Path(name).absolute())
    raise UsageError("records.no_such_run", run=name, home=home())


def _adopt(path: Path) -> StoredRun:
    """The longer of two histories is kept, so an earlier copy never brings back what was erased."""
    from decision_arena.records.verification import verified_events

    events = verified_events(path)
    run_id = History(events).start.run_id
    if not _RUN_ID.fullmatch(run_id):
        raise ArenaError("records.damaged", file=path)
    run = StoredRun(home() / "runs" / run_id)
    with writing(home()):
        run.folder.mkdir(parents=True, exist_ok=True)
    with run.locked():
        known = run.journal.events()
        if any(ours.hash != theirs.hash for ours, theirs in zip(known, events, strict=False)):
            raise UsageError("records.diverged", file=path, run=run_id)
        if len(events) > len(known):
            _drop_erased_outputs(run, events[len(known) :])
            run.rewrite(events)
    if path.suffix == ".json":
        run.opened_at = path.with_suffix("")
    return run


def _drop_erased_outputs(run: StoredRun, arrived: list[Event]) -> None:
    if any(event.kind == "erasure" for event in arrived):
        for stale in run.folder.glob("report.*"):
            stale.unlink()
