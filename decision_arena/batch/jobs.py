"""Reads JOBS.jsonl. Every line is checked before any work starts."""

import json
import os
import re
import unicodedata
from collections.abc import Iterator
from datetime import date
from pathlib import Path
from typing import Annotated

from charset_normalizer import from_bytes
from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator

from decision_arena.batch.tasks import Spec, Task, files_under, hash_of
from decision_arena.causes import fault_of
from decision_arena.domain.text import one_line
from decision_arena.errors import InputError, UsageError
from decision_arena.records.files import reading
from decision_arena.wording import Lang, Words, words

_MOST_BYTES, _MOST_FAULTS = 200 << 20, 10
# The strictest system's rules, so that a batch runs anywhere. `a.process` would write over the process log of `a`.
_NOT_PLAIN = re.compile(
    r'[<>:"/\\|?*\x00-\x1f\x7f-\x9f\u2028-\u202e]|^[. ]|[. ]$|\.process$|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)', re.I
)


class Job(BaseModel):
    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True, frozen=True)

    id: str
    topic: str | None = None
    type: str | None = None
    paths: list[Annotated[str, Field(pattern=r"^[^\x00]+$")]] = []
    background: str | None = None
    constraints: list[str] = []
    rounds: Annotated[int, Field(ge=1, le=50)] | None = None
    lang: Lang | None = None
    names: list[str] = []
    as_of: date | None = None
    skip_unreadable: bool = False

    @field_validator("paths", "constraints", "names", mode="before")
    @classmethod
    def _one_or_several(cls, value: object) -> object:
        return [] if value is None else [value] if isinstance(value, str) else value


def read_jobs(path: Path) -> list[Job]:
    jobs, faults = [], []
    first: dict[str, int] = {}
    for number, line in _lines(path):
        job = _parsed(line)
        if isinstance(job, Job):
            earlier = first.setdefault(unicodedata.normalize("NFC", job.id).casefold(), number)
            job = job if earlier == number else words("batch.repeated_id", id=job.id, line=earlier)
        if isinstance(job, Job):
            jobs.append(job)
        else:
            faults.append(words("batch.at_line", line=number, fault=job))
    if faults:
        shown = faults[:_MOST_FAULTS]
        listing = Words("\n".join(each.zh for each in shown), "\n".join(each.en for each in shown))
        raise UsageError("batch.malformed", file=path, count=len(faults), faults=listing)
    if not jobs:
        raise UsageError("batch.no_jobs", file=path)
    return jobs


def task_of(job: Job, listing: Path, folder: Path, offline: bool) -> Task:
    """Raises InputError when a file is missing, which fails this job alone."""
    files = files_under([_found(Path(os.path.expanduser(path)), listing.parent) for path in job.paths])  # noqa: PTH111
    hashes = {}
    for name, path in files.items():
        try:
            hashes[name] = hash_of(path)
        except InputError as error:
            raise InputError("read.failed", file=name, reason=error.words) from None
    spec = Spec(kind="decision", offline=offline, files=list(hashes.items()), **job.model_dump(exclude={"id", "paths"}))
    return Task(job.id, spec, folder / job.id, {hashes[name]: path for name, path in files.items()})


def _found(path: Path, beside: Path) -> Path:
    """Beside the list of jobs, or else from the working directory."""
    places = [place for place in (beside / path, path) if os.path.exists(place)]  # noqa: PTH110
    if len(places) == 2 and not places[0].samefile(places[1]):
        raise InputError("batch.ambiguous_path", path=path, folder=beside.absolute())
    return places[0] if places else beside / path


def _lines(path: Path) -> Iterator[tuple[int, str]]:
    with reading(path):
        if path.stat().st_size > _MOST_BYTES:
            raise InputError("records.too_large", file=path, megabytes=_MOST_BYTES >> 20)
        content = path.read_bytes()
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError:
        text = str(from_bytes(content, cp_isolation=["utf_16", "gb18030", "cp1252"]).best() or "\ufffd")
    return ((number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip())


def _parsed(line: str) -> Job | Words:
    try:
        job = Job.model_validate_json(line)
    except ValidationError as error:
        fault = error.errors()[0]
        if not fault["loc"]:
            return words("batch.not_an_object", cause=fault_of(fault))
        key = {"extra_forbidden": "unknown_field", "missing": "missing_field"}.get(fault["type"], "bad_field")
        field = one_line(str(fault["loc"][0]))[:60]
        return words(f"batch.{key}", field=field, cause=fault_of(fault), known=", ".join(Job.model_fields))
    if not job.id or _NOT_PLAIN.search(job.id) or len(job.id.encode()) > 200:
        return words("batch.bad_id", id=json.dumps(job.id[:60], ensure_ascii=False))
    return job if job.paths or one_line(job.topic or "") else words("batch.nothing_asked")
