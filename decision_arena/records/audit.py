"""The audit JSON: fields for scripts to read, then the journal, whose last event holds a hash of each field."""

import json
from collections.abc import Mapping
from typing import Any

from decision_arena.core.chain import canonical
from decision_arena.core.events import Body, Event
from decision_arena.core.history import History
from decision_arena.core.journal import JournalStore
from decision_arena.records.files import digest
from decision_arena.records.projection import common_fields, labelled_fields, outcome_of, result_of
from decision_arena.wording import tr


def record_rendering(journal: JournalStore, files: Mapping[str, bytes], **more: object) -> Event:
    """Files are named by what they are, since a path may hold a person's name."""
    history = History(journal.events())
    body: Body = {"files": _hashes(files), **more}
    if outcome := outcome_of(history):
        body["result"] = result_of(outcome)
    return journal.append(f"rendering/{len(history.events)}", "rendering", body)


def seal(journal: JournalStore, files: Mapping[str, bytes], **more: object) -> bytes:
    """Records a rendering of these files, and returns the audit JSON that ends in it. Nobody else may be appending."""
    history = History(journal.events())
    fields = common_fields(history) | with_names(history, labelled_fields(history))
    if fields["engine"] == "offline":
        fields["statement"] = tr(fields["lang"], "records.no_model")
    fields |= {"files": _hashes(files), "event_count": len(history.events) + 1}
    record_rendering(journal, files, fields=field_hashes(fields), **more)
    return serialise(fields | {"events": [event.model_dump(mode="json") for event in journal.events()]})


def field_hashes(audit: Body) -> dict[str, str]:
    return {name: digest(canonical(value)) for name, value in audit.items() if name != "events"}


def serialise(audit: Body) -> bytes:
    return json.dumps(audit, ensure_ascii=False, indent=1).encode() + b"\n"


def with_names(history: History, value: Any) -> Any:
    if history.note("identities") is None:
        return value
    from decision_arena.case.identities import Identities
    from decision_arena.domain.brief import Brief
    from decision_arena.domain.document import Document

    documents = [Document.model_validate(document) for document in history.notes("document/")]
    typed = Brief.model_validate(history.note("brief")).as_document()
    return Identities.model_validate(history.note("identities")).restore(value, [typed, *documents])


def _hashes(files: Mapping[str, bytes]) -> dict[str, str]:
    return {name: digest(content) for name, content in files.items()}
