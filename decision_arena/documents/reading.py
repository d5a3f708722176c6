"""Reads the files and folders that a user names."""

import os
import re
import sys
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from decision_arena.causes import cause_of
from decision_arena.documents.files import read_file
from decision_arena.documents.own import is_own
from decision_arena.documents.worker import Outcome, read_in_parallel
from decision_arena.domain.document import Document, Unread
from decision_arena.errors import InputError
from decision_arena.wording import Lang, listed, tr

_LITTER = re.compile(
    r"~\$.*|\..*|~.*\.tmp|(eh)?thumbs\.db|desktop\.ini|__macosx|\$recycle\.bin|icon\r|.*:zone\.identifier", re.I
)
# A child takes about half a second to start, which is about what this much takes to read.
_BYTES_PER_CHILD = 1_000_000
_MOST_CHILDREN = 7
_MOST_NAMED = 8


@dataclass(frozen=True)
class Reading:
    documents: list[Document]
    unread: list[Unread]
    sources: dict[str, Path]
    """Where each `Document.file` was read from."""
    passed_over: list[str] = field(default_factory=list)
    """This tool's own outputs and stored runs, met in a folder."""


def read_paths(paths: Sequence[Path], *, skip_unreadable: bool = False) -> Reading:
    """An unreadable file is an `InputError`, since a missing bid changes the result, unless it may be skipped."""
    own: list[Path] = []
    files = _named([found for path in paths for found in _files(path, own)])
    documents, unread = [], []
    for outcome in _read(files):
        if isinstance(outcome, Document):
            documents.append(outcome)
        elif skip_unreadable:
            unread.append(outcome)
        else:
            raise InputError(
                "read.unreadable" if len(files) > 1 else "read.failed", file=outcome.file, reason=outcome.reason
            )
    if unread and not documents:
        raise InputError("read.failed", file=unread[0].file, reason=unread[0].reason)
    passed_over = [_printable(path.name) for path in dict.fromkeys(own) if path not in files.values()]
    return Reading(documents, unread, {document.file: files[document.file] for document in documents}, passed_over)


def passed_over_note(names: Sequence[str], lang: Lang) -> list[str]:
    """One line, or none."""
    shown = [*names[:_MOST_NAMED], *["…"] * (len(names) > _MOST_NAMED)]
    return [tr(lang, "read.passed_over", count=len(names), names=listed(lang, shown))] if names else []


def _read(files: dict[str, Path]) -> Iterator[Outcome]:
    sizes = {name: path.stat().st_size if path.is_file() else 0 for name, path in files.items()}
    shareable = sum(sizes.values()) - max(sizes.values(), default=0)
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    children = min(cores - 1, len(files) - 1, shareable // _BYTES_PER_CHILD, _MOST_CHILDREN)
    # In a frozen program, `sys.executable` is that program and not Python.
    if children < 1 or getattr(sys, "frozen", False) or not sys.executable:
        return (read_file(path, name) for name, path in files.items())
    largest_first = sorted(files, key=sizes.__getitem__, reverse=True)
    outcomes = read_in_parallel({name: files[name] for name in largest_first}, children)
    return (outcomes[name] for name in files)


def _files(path: Path, own: list[Path] | None = None) -> list[tuple[Path, int]]:
    """Each file, with how many of the last parts of its path make its name. What is passed over joins `own`."""
    passed: list[Path] = []
    path = Path(os.path.abspath(path))  # noqa: PTH100 (`resolve` would rename a file after the target of its link)
    try:
        if not path.exists():
            raise InputError("read.missing", path=_printable(str(path)))
        found = list(_walk(path, set(), passed)) if path.is_dir() else [path]
    except OSError as error:
        raise InputError("read.closed_folder", path=_printable(str(error.filename)), cause=cause_of(error)) from error
    if not found:
        raise InputError("read.only_own" if passed else "read.empty_folder", path=_printable(str(path)))
    if own is not None:
        own += passed
    return [(file, max(1, len(file.parts) - len(path.parts))) for file in found]


def _walk(folder: Path, seen: set[Path], passed: list[Path]) -> Iterator[Path]:
    if folder.resolve() in seen:
        return
    seen.add(folder.resolve())
    for entry in sorted(folder.iterdir(), key=lambda entry: entry.name):
        if _LITTER.fullmatch(entry.name):
            continue
        if is_own(entry):
            passed.append(entry)
        else:
            yield from _walk(entry, seen, passed) if entry.is_dir() else [entry]


def _named(found: list[tuple[Path, int]]) -> dict[str, Path]:
    """A file given twice is read once. Files of one name, as in `甲/报价.pdf 乙/报价.pdf`, keep their folders."""
    depths: dict[Path, int] = {}
    for path, depth in found:
        depths.setdefault(path, depth)

    def name(path: Path) -> str:
        return _printable("/".join(path.parts[1:][-depths[path] :]))

    while True:
        counts = Counter(map(name, depths))
        clashing = [path for path in depths if counts[name(path)] > 1 and depths[path] < len(path.parts)]
        if not clashing:
            break
        for path in clashing:
            depths[path] += 1
    return {name(path) if counts[name(path)] == 1 else f"{at}/{name(path)}": path for at, path in enumerate(depths, 1)}


def _printable(name: str) -> str:
    """A ZIP made on Chinese Windows unpacks elsewhere with its names in GBK."""
    if re.search("[\udc80-\udcff]", name) and sys.platform != "win32":
        name = "/".join(_decoded(part) for part in name.split("/"))
    return re.sub("[\x00-\x1f\x7f-\x9f\u2028-\u202e\ud800-\udfff]", "\ufffd", unicodedata.normalize("NFC", name))


def _decoded(part: str) -> str:
    return os.fsencode(part).decode("gb18030", "replace") if re.search("[\udc80-\udcff]", part) else part
