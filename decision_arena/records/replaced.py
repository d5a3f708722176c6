"""Outputs replace what is in their way and lose nothing: a copy goes to `replaced/N/` in the run's folder first."""

import json
import logging
import shutil
from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from pathlib import Path
from typing import Any
from zipfile import BadZipFile, ZipFile, is_zipfile

from decision_arena.domain.text import one_line
from decision_arena.records.files import digest_of, writing
from decision_arena.records.home import StoredRun
from decision_arena.records.projection import bodies_of
from decision_arena.records.traces import Names
from decision_arena.wording import listed, tr

_FOLDER = "replaced"
_MOST_NAMED = 8
_MOST_BYTES = 32 << 20

# With no handler set up, a warning goes to standard error, whichever command or program drives the run.
_log = logging.getLogger(__name__)


def worth_keeping(run: StoredRun, paths: Iterable[Path], audit: Path | None = None) -> list[Path]:
    """Those that exist, but for unedited outputs of this run, or of the unsigned run whose audit JSON is `audit`."""
    present = [path for path in paths if path.is_file()]
    if not present:
        return []
    with writing(present[0]):
        spare = _rendered(bodies_of(run.history(), "rendering")) | set((run.recall("exports") or {}).values())
        if audit and audit.is_file():
            spare |= _unsigned_outputs(run, audit)
        return [path for path in present if digest_of(path) not in spare]


def _rendered(renderings: Iterable[dict[str, Any]]) -> set[str]:
    return {sha256 for rendering in renderings for sha256 in rendering["files"].values()}


def _unsigned_outputs(run: StoredRun, audit: Path) -> set[str]:
    """A signature that this run's journal holds too is not lost with the file."""
    known = {event.hash for event in run.journal.events()}
    try:
        events = json.loads(audit.read_bytes())["events"]
        if any(event["kind"] == "signature" and event["hash"] not in known for event in events):
            return set()
        rendered = _rendered(event["body"] for event in events if event["kind"] == "rendering")
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return set()
    return rendered and rendered | {digest_of(audit)}


def keep(run: StoredRun, copied: Sequence[Path], moved: Sequence[Path] = ()) -> None:
    """All go to one new folder, so that a signed set of files still verifies there."""
    if not (copied or moved):
        return
    folder = next(place for n in count(1) if not (place := run.folder / _FOLDER / str(n)).exists())
    with writing(folder):
        folder.mkdir(parents=True)
        for path in (*copied, *moved):
            shutil.copy2(path, folder / path.name)
    for path in moved:
        with writing(path):
            path.unlink()
    lang = run.lang()
    for key, paths in (("records.kept", copied), ("records.moved_away", moved)):
        if paths:
            names = [path.name for path in paths[:_MOST_NAMED]] + ["…"] * (len(paths) > _MOST_NAMED)
            _log.warning(one_line(tr(lang, key, files=listed(lang, names), folder=folder)))


def copies_naming(run: StoredRun, names: Names) -> list[Path]:
    """In any run's folder, since it is a later run that keeps an earlier one's report."""
    return [path for path in sorted(run.folder.parent.glob(f"*/{_FOLDER}/*/*")) if may_name(path, run, names)]


def may_name(path: Path, run: StoredRun, names: Names) -> bool:
    try:
        return any(run.id in text or names.own_in(text) for text in _texts(path))
    except (OSError, BadZipFile, RuntimeError):
        return True


def _texts(path: Path) -> Iterator[str]:
    yield path.name
    if not is_zipfile(path):
        content = path.read_bytes()
        yield from (content.decode(encoding, "ignore") for encoding in ("utf-8", "gb18030", "utf-16"))
        return
    with ZipFile(path) as archive:
        for name in archive.namelist():
            with archive.open(name) as member:
                yield member.read(_MOST_BYTES).decode("utf-8", "ignore")
