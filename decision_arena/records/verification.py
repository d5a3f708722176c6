"""`verify`: checks an audit JSON or an archive, and says what that does and does not prove."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from decision_arena.core.events import Body, Event
from decision_arena.core.history import History
from decision_arena.errors import ArenaError, InputError
from decision_arena.records import bag
from decision_arena.records.agreement import check_fields, check_outcome
from decision_arena.records.anchors import check_anchors, clean_head
from decision_arena.records.files import digest, digest_of, reading
from decision_arena.records.findings import Findings
from decision_arena.records.keys import read_public_key
from decision_arena.records.links import check_journal

_BESIDE = {"report": ".md", "process": ".process.md"}
# What reading a field of the wrong shape can raise.
_MISSHAPEN = (LookupError, TypeError, ValueError, AttributeError, ArithmeticError, RecursionError)


def verify(
    path: Path, *, public_key: Path | None = None, head: str | None = None, reports: Sequence[Path] = ()
) -> Findings:
    """`reports` are files kept under other names, or exported, that should be renderings of this run."""
    key = read_public_key(public_key) if public_key else None
    head = None if head is None else clean_head(head)
    findings = Findings()
    with _misshapen_fails(findings):
        if _is_archive(path):
            history = _verify_archive(path, findings)
        elif history := _verify_audit(_read_audit(path), findings):
            _check_beside(path, history, findings)
        if history:
            for report in reports:
                _check_report(report, history, findings)
            check_anchors(history, key, head, findings)
    findings.notice("never_proved")
    return findings


def verified_events(path: Path) -> list[Event]:
    """The journal of an audit JSON that passes."""
    findings = Findings()
    with _misshapen_fails(findings):
        if history := _verify_audit(_read_audit(path), findings):
            check_anchors(history, None, None, findings)
    if not findings.ok or history is None:
        raise ArenaError("records.not_verified", file=path, problem=findings.problems[0])
    return history.events


def require_intact(journal: Path, events: Sequence[Event]) -> None:
    """So that nobody signs, archives or erases on top of a journal that was edited."""
    findings = Findings()
    with _misshapen_fails(findings):
        check_journal([event.model_dump() for event in events], findings)
    if not findings.ok:
        raise ArenaError("records.not_verified", file=journal, problem=findings.problems[0])


@contextmanager
def _misshapen_fails(findings: Findings) -> Iterator[None]:
    try:
        yield
    except _MISSHAPEN as error:
        findings.fail("misshapen", cause=type(error).__name__)


def _is_archive(path: Path) -> bool:
    with reading(path), path.open("rb") as file:
        return file.read(2) == b"PK"


def _read_audit(path: Path) -> bytes:
    with reading(path), path.open("rb") as file:
        if b"{" not in file.read(256):
            raise ArenaError("records.not_audit", file=path)
        if path.stat().st_size > bag.AUDIT_BYTES:
            raise InputError("records.too_large", file=path, megabytes=bag.AUDIT_BYTES >> 20)
        return path.read_bytes()


def _verify_archive(path: Path, findings: Findings) -> History | None:
    with bag.opened(path, findings) as archive:
        content, history, before = archive.read(bag.AUDIT), None, len(findings.problems)
        with _misshapen_fails(findings):
            history = _verify_audit(content, findings) if content is not None else None
        # An audit file that fails cannot vouch for the other files.
        archive.check(history if len(findings.problems) == before else None, findings)
    return history


def _verify_audit(content: bytes, findings: Findings) -> History | None:
    """The history, if its chain is whole."""
    before = len(findings.problems)
    audit = _parse(content, findings)
    if audit is None:
        return None
    findings.lang = "zh" if audit.get("lang") == "zh" else "en"
    if audit.get("format_version") != 1:
        findings.fail("other_version", version=str(audit.get("format_version"))[:20])
        return None
    events = check_journal(audit["events"], findings)
    if len(findings.problems) > before:
        return None
    history = History(events)
    findings.head = events[-1].hash
    findings.prove("chain", count=len(events), run=history.start.run_id)
    check_fields(audit, history, findings)
    if len(findings.problems) == before:
        findings.prove("fields")
        check_outcome(history, findings)
    return history


def _parse(content: bytes, findings: Findings) -> Body | None:
    def unique(pairs: list[tuple[str, Any]]) -> Body:
        found = dict(pairs)
        if len(found) < len(pairs):
            findings.fail("duplicate_key", key=Counter(key for key, _ in pairs).most_common(1)[0][0][:80])
        return found

    try:
        audit = json.loads(content, object_pairs_hook=unique)
    except (ValueError, RecursionError) as error:
        findings.fail("not_json", cause=str(error)[:120])
        return None
    if not (isinstance(audit, dict) and isinstance(audit.get("events"), list) and audit["events"]):
        findings.fail("no_events")
        return None
    return audit


def _check_beside(audit: Path, history: History, findings: Findings) -> None:
    for kind, suffix in _BESIDE.items():
        report = audit.with_name(audit.stem + suffix)
        if report.is_file():
            _check_report(report, history, findings, kind)
        else:
            findings.notice("report_missing", file=report.name)
    # A format's further files are recorded under their own names, and only those have a suffix.
    for name in history.bodies[history.events[-1].key]["files"]:
        if "." in name and audit.with_name(name).is_file():
            _check_report(audit.with_name(name), history, findings, name)
        elif "." in name:
            findings.notice("report_missing", file=name)
    # An export is recorded after the audit JSON was written, so one that is not known here may still be true.
    for export in (audit.with_suffix(suffix) for suffix in (".html", ".docx", ".xlsx")):
        if export.is_file():
            with reading(export):
                known = digest_of(export) in _recorded(history)
            if known:
                _check_report(export, history, findings)
            else:
                findings.notice("export_unchecked", file=export.name)


def _recorded(history: History, kind: str | None = None) -> dict[str, int]:
    """By a file's hash, the last rendering that wrote it."""
    return {
        sha256: event.seq
        for event in history.events
        if event.kind == "rendering"
        for name, sha256 in history.bodies[event.key]["files"].items()
        if kind in (None, name)
    }


def _check_report(report: Path, history: History, findings: Findings, kind: str | None = None) -> None:
    """A file counts as current until somebody signs or erases."""
    recorded = _recorded(history, kind)
    with reading(report):
        seq = recorded.get(digest_of(report))
        if seq is None and kind and _only_line_ends_differ(report, recorded):
            findings.fail("line_ends", file=report.name)
        elif seq is None:
            findings.fail("report_changed" if kind else "report_unknown", file=report.name)
        elif any(event.kind in ("signature", "erasure") for event in history.events[seq:]):
            findings.notice("report_earlier", file=report.name)
        else:
            findings.prove("report", file=report.name)


def _only_line_ends_differ(report: Path, recorded: dict[str, int]) -> bool:
    small = report.stat().st_size <= bag.AUDIT_BYTES
    return small and digest(report.read_bytes().replace(b"\r\n", b"\n")) in recorded
