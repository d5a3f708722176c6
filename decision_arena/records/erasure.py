"""`erase`: removes one option's files and words from a stored run, and records that it did."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from decision_arena.core.chain import now
from decision_arena.core.events import Body, Event
from decision_arena.core.history import History
from decision_arena.core.journal import MemoryJournal
from decision_arena.domain.signature import Erasure
from decision_arena.errors import UsageError
from decision_arena.records.files import digest_of, writing
from decision_arena.records.home import StoredRun, home
from decision_arena.records.links import PERMANENT
from decision_arena.records.options import find_option
from decision_arena.records.outputs import (
    Outputs,
    check_writable,
    is_taken,
    outputs_at,
    place_outputs,
    render_outputs,
    usual_prefix,
)
from decision_arena.records.projection import bodies_of, erased_files
from decision_arena.records.replaced import copies_naming, keep, may_name, worth_keeping
from decision_arena.records.subject import Subject
from decision_arena.records.traces import Names
from decision_arena.records.verification import require_intact


@dataclass(frozen=True)
class Erased:
    events: int
    files: int
    outputs: Outputs
    shared: list[str]
    """Files that concern others too. Their stored originals went, and the rest of their text stays in the journal."""
    leftovers: list[Path]
    """Exports outside the home or edited, and outputs whose path holds the name. They are the user's to delete."""
    other_runs: list[str]
    """Runs that hold a copy of one of the option's own files."""
    kept: list[Path]
    """Copies of files that some run's outputs replaced, which hold the name. They too are the user's to delete."""


def erase(run: StoredRun, name: str) -> Erased:
    """All is rendered before anything is touched, and the journal is replaced last: after a crash, erase again."""
    with run.locked():
        history = run.history()
        require_intact(run.journal.path, history.events)
        if history.end is None or history.note("outcome") is None:
            raise UsageError("records.erase_unfinished", run=run.id, folder=run.folder)
        subject = Subject(history, find_option(history, name))
        journal, erasure = _erased_journal(history, subject)
        files = render_outputs(journal)
        prefixes = _prefixes(run, history)
        for prefix in prefixes:
            check_writable(prefix)
        _drop_drafts(run, prefixes)
        for outputs in map(outputs_at, prefixes):
            at_risk = worth_keeping(run, outputs, outputs.audit)
            keep(run, [path for path in at_risk if not may_name(path, run, subject.names)])
        written = [place_outputs(run, prefix, files) for prefix in prefixes]
        leftovers = _clear_paths(run, subject.names)
        run.rewrite(journal.events())
    others = {copy.parents[1].name for sha in subject.own_hashes for copy in run.folder.parent.glob(f"*/inputs/{sha}")}
    counts, kept = (len(erasure.events), len(erasure.files)), copies_naming(run, subject.names)
    return Erased(*counts, written[0], list(subject.shared), leftovers, sorted(others), kept)


def _erased_journal(history: History, subject: Subject) -> tuple[MemoryJournal, Erasure]:
    changes = dict(_changes(history, subject))

    def goes(event: Event) -> bool:
        return event.body is not None and (event.body["key"] if event.kind == "restated" else event.key) in changes

    gone = {event.seq for event in history.events if goes(event)}
    blank = {"salt": None, "body": None}
    journal = MemoryJournal(
        [event.model_copy(update=blank) if event.seq in gone else event for event in history.events]
    )
    files = sorted({*subject.own_hashes, *subject.shared.values()} - set(erased_files(history)))
    erasure = Erasure(option=subject.option["id"], at=now(), events=sorted(gone), files=files)
    at = len(history.events)
    journal.append(f"erasure/{at}", "erasure", erasure.model_dump(mode="json"))
    for key, body in changes.items():
        if body is not None:
            journal.append(f"restated/{at}/{key}", "restated", {"key": key, "body": body})
    return journal, erasure


def _changes(history: History, subject: Subject) -> Iterator[tuple[str, Body | None]]:
    """The key of each event that must go, with what may be kept of it."""
    for event in history.events:
        if event.key in history.bodies and event.kind not in (*PERMANENT, "restated"):
            body = history.bodies[event.key]
            if (kept := subject.remainder(event, body)) != body:
                yield event.key, kept


def _prefixes(run: StoredRun, history: History) -> list[Path]:
    """Wherever an output of this run still lies, the usual place first."""
    rendered = {sha256 for rendering in bodies_of(history, "rendering") for sha256 in rendering["files"].values()}

    def is_ours(prefix: Path) -> bool:
        report, process, audit = outputs_at(prefix)
        if audit.is_file():
            return not is_taken(run, prefix)
        return any(path.is_file() and digest_of(path) in rendered for path in (report, process))

    with writing(run.folder):
        return list(dict.fromkeys([usual_prefix(run), *filter(is_ours, run.recall_paths("outputs"))]))


def _drop_drafts(run: StoredRun, prefixes: list[Path]) -> None:
    """What a killed process left half written."""
    for folder in {path.parent for path in (*prefixes, *run.recall_paths("exports"))}:
        with writing(folder):
            for draft in folder.glob(f".{run.id}.*.tmp"):
                draft.unlink()
    for draft in run.folder.glob(".*.tmp"):
        draft.unlink()


def _clear_paths(run: StoredRun, names: Names) -> list[Path]:
    """Deletes the exports that lie unedited under the home, forgets paths with the name, and returns what is left."""
    exports: dict[str, str] = run.recall("exports") or {}
    for path in map(Path, exports):
        with writing(path):
            if path.is_relative_to(home()) and path.is_file() and digest_of(path) == exports[str(path)]:
                path.unlink()
    prefixes = run.recall_paths("outputs")
    named = [prefix for prefix in prefixes if names.own_in(str(prefix))]
    run.remember("exports", {path: sha256 for path, sha256 in exports.items() if not names.own_in(path)})
    run.remember("outputs", [prefix for prefix in prefixes if prefix not in named])
    if names.own_in(run.recall("prefix") or ""):
        run.remember("prefix", None)
    left = [*map(Path, exports), *(file for prefix in named for file in outputs_at(prefix))]
    return [path for path in left if path.exists()]
