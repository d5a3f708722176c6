"""`batch run`: each line of a file is a decision, and a workbook sums them up."""

from dataclasses import dataclass
from pathlib import Path

from decision_arena.batch.jobs import Job, task_of
from decision_arena.batch.submission import Onlooker, Setup, opened
from decision_arena.batch.tasks import Failure
from decision_arena.batch.workbooks import Page, write_workbook
from decision_arena.core.history import History
from decision_arena.errors import ArenaError
from decision_arena.records.audit import with_names
from decision_arena.records.files import check_file
from decision_arena.records.outputs import check_writable
from decision_arena.records.projection import common_fields
from decision_arena.records.summary import summarise
from decision_arena.wording import Lang, tr


@dataclass(frozen=True)
class Outcome:
    status: str
    """`complete`, `degraded` or `failed`."""
    reason: str
    topic: str = ""
    verdict: str | None = None
    choice: str | None = None
    engine: str = ""
    tokens: int = 0
    run_id: str = ""


def run_jobs(jobs: list[Job], listing: Path, setup: Setup, lang: Lang, onlooker: Onlooker) -> dict[str, Outcome]:
    """By id, in the order of the lines."""
    check_file(setup.folder / "summary.xlsx")
    tasks, outcomes, offline = [], {}, setup.is_offline()
    for job in jobs:
        try:
            check_writable(setup.folder / job.id, [listing])
            tasks.append(task_of(job, listing, setup.folder, offline))
        except ArenaError as error:
            outcomes[job.id] = Outcome("failed", error.words.to(lang))
    with opened(setup, listing.name, onlooker) as batch:
        for task, ended in batch.submit("decision", tasks):
            outcomes[task.label] = _outcome(ended, lang)
    rows = [_row(job, outcomes[job.id], lang) for job in jobs]
    columns = {"id": 16, "topic": 36, "state": 11, "verdict": 10, "choice": 24, "reason": 60, "engine": 10}
    columns |= {"tokens": 10, "report": 20, "run": 26}
    page = Page(tr(lang, "batch.sheet"), [tr(lang, "batch.about")], "batch", columns, rows)
    write_workbook(setup.folder / "summary.xlsx", listing.name, [page], lang)
    return {job.id: outcomes[job.id] for job in jobs}


def _outcome(history: History | Failure, lang: Lang) -> Outcome:
    if isinstance(history, Failure):
        return Outcome("failed", history.reason.to(lang))
    found, usage = summarise(history.start.run_id, history), common_fields(history)["usage"]
    reasons = with_names(history, [each["text"] for each in history.note("outcome")["ruling"]["reasons"][:3]])
    tokens = usage["prompt_tokens"] + usage["completion_tokens"]
    return Outcome(
        found.status, "\n".join(reasons), found.topic, found.verdict, found.choice, found.engine, tokens, found.run_id
    )


def _row(job: Job, outcome: Outcome, lang: Lang) -> list[str | int]:
    opening: list[str | int] = [job.id, outcome.topic or job.topic or "", tr(lang, f"batch.state_{outcome.status}")]
    if outcome.status == "failed":
        return [*opening, "", "", outcome.reason, "", "", "", ""]
    verdict, engine = tr(lang, f"records.verdict_{outcome.verdict}"), tr(lang, f"batch.engine_{outcome.engine}")
    ending: list[str | int] = [engine, outcome.tokens, f"{job.id}.md", outcome.run_id]
    return [*opening, verdict, outcome.choice or "", outcome.reason, *ending]
