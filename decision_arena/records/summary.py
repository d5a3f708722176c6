"""A run in one line. It is kept beside the journal only to save reading it, and is rebuilt when stale."""

from pathlib import Path

from decision_arena.core.history import History
from decision_arena.core.journal import FileJournal
from decision_arena.domain.base import Data
from decision_arena.errors import ArenaError
from decision_arena.records.files import replace_files
from decision_arena.records.projection import people_of, topic_of
from decision_arena.wording import Lang

SUMMARY = "summary.json"


class Summary(Data):
    run_id: str
    status: str
    """`complete`, `degraded`, `stopped`, `unfinished` or `damaged`."""
    started_at: str = ""
    format: str = ""
    engine: str = ""
    lang: Lang = "en"
    topic: str = ""
    type: str = ""
    options: list[str] = []
    verdict: str | None = None
    choice: str | None = None
    signed_by: list[str] = []
    overridden: bool = False


class _Saved(Data):
    journal: tuple[int, int]
    summary: Summary


def summarise(run_id: str, history: History) -> Summary:
    start, outcome, people = history.start, history.note("outcome") or {}, people_of(history)
    case, ruling = outcome.get("case") or history.note("case") or {}, outcome.get("ruling", {})
    signatures = [history.bodies[event.key] for event in history.events if event.kind == "signature"]
    return Summary(
        run_id=run_id,
        status=history.end.status if history.end else "unfinished",
        started_at=history.events[0].at,
        format=start.format,
        engine=start.engine,
        lang=start.lang,
        topic=topic_of(history),
        type=(history.note("brief") or {}).get("type", ""),
        options=[people.get(option["name"], option["name"]) for option in case.get("options", [])],
        verdict=ruling.get("verdict"),
        choice=people.get(ruling.get("choice"), ruling.get("choice")),
        signed_by=[signature["name"] for signature in signatures],
        overridden=any(signature["stance"] == "override" for signature in signatures),
    )


def save_summary(journal: Path, history: History) -> None:
    saved = _Saved(journal=_stamp(journal), summary=summarise(journal.parent.name, history))
    replace_files({journal.with_name(SUMMARY): saved.model_dump_json().encode()}, "summary")


def read_summary(journal: Path) -> Summary:
    """Never writes: without the run's lock, that could put back a name that is being erased."""
    try:
        saved = _Saved.model_validate_json(journal.with_name(SUMMARY).read_bytes())
        if saved.journal == _stamp(journal):
            return saved.summary
    except (OSError, ValueError):
        pass
    try:
        return summarise(journal.parent.name, History(FileJournal(journal).events()))
    except (ArenaError, OSError, ValueError, LookupError, TypeError, AttributeError):
        return Summary(run_id=journal.parent.name, status="damaged")


def _stamp(journal: Path) -> tuple[int, int]:
    status = journal.stat()
    return status.st_size, status.st_mtime_ns
