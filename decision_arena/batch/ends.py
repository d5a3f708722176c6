"""A run's two ends, which need no database: from files to its first events, and from its events to files."""

import json
from collections.abc import Mapping, Sequence
from functools import lru_cache
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory

from decision_arena.api.plan import Ask, make_plan
from decision_arena.api.screening import plan_candidate, plan_job
from decision_arena.batch.tasks import Spec
from decision_arena.case.identities import Identities
from decision_arena.core.events import Event
from decision_arena.core.journal import MemoryJournal
from decision_arena.documents.files import read_file
from decision_arena.documents.reading import Reading
from decision_arena.domain.document import Document, Unread
from decision_arena.errors import InputError
from decision_arena.formats.decision.extraction import GIVEN
from decision_arena.records.files import writing
from decision_arena.records.home import StoredRun
from decision_arena.records.outputs import write_outputs


def opening(run: str, spec: Spec, contents: Mapping[str, bytes], config: Path | None) -> list[Event]:
    """`contents` are by hash."""
    asked = spec.model_dump(exclude={"kind", "files", "given"})
    ask = Ask([Path(name) for name, _ in spec.files], config=config, **asked)
    planner = {"job": plan_job, "candidate": plan_candidate}.get(spec.kind, make_plan)
    plan, journal = planner(ask, _reading(spec, contents)), MemoryJournal()
    journal.append("start", "start", plan.start(run).model_dump(mode="json"))
    if spec.given and not spec.offline:
        given = (plan.intake.identities or Identities()).hide(json.loads(contents[spec.given]))
        journal.append(GIVEN, "note", {"value": given})
    plan.intake.freeze(journal)
    return journal.events()


def keep(folder: Path, events: Sequence[Event], originals: Mapping[str, bytes], prefix: Path) -> None:
    """It is then a stored run like any other."""
    stored = StoredRun(folder)
    with writing(folder):
        (folder / "inputs").mkdir(parents=True, exist_ok=True)
        for digest, content in originals.items():
            stored.original(digest).write_bytes(content)
    with stored.journal.lock:
        stored.remember("prefix", prefix.absolute())
        stored.rewrite(events)
        write_outputs(stored, prefix)


def _reading(spec: Spec, contents: Mapping[str, bytes]) -> Reading:
    read = [
        (_read_job if spec.kind != "decision" and not at else _read)(name, contents[digest])
        for at, (name, digest) in enumerate(spec.files)
    ]
    documents, unread = [d for d in read if isinstance(d, Document)], [u for u in read if isinstance(u, Unread)]
    if unread and not (spec.skip_unreadable and documents):
        raise InputError("read.failed", file=unread[0].file, reason=unread[0].reason)
    return Reading(documents, unread, {})


def _read(name: str, content: bytes) -> Document | Unread:
    with TemporaryDirectory() as folder:
        suffix = PurePosixPath(name).suffix
        path = Path(folder, "input" + suffix * suffix[1:].isalnum())
        path.write_bytes(content)
        return read_file(path, name)


_read_job = lru_cache(2)(_read)
