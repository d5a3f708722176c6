"""Takes back a case file that a person has corrected, as a workbook or as JSON, and records each change as theirs."""

from dataclasses import dataclass
from pathlib import Path

from decision_arena.causes import cause_of
from decision_arena.documents.limits import FILE_BYTES
from decision_arena.domain.brief import Brief
from decision_arena.domain.case import CaseFile
from decision_arena.errors import InputError


@dataclass(frozen=True)
class Corrected:
    case: CaseFile
    brief: Brief | None = None
    run_id: str | None = None


def read_corrections(path: Path) -> Corrected:
    try:
        with path.open("rb") as stream:
            content = stream.read(FILE_BYTES + 1)
    except OSError as error:
        raise InputError("workbook.cannot_open", file=path, cause=cause_of(error)) from error
    if len(content) > FILE_BYTES:
        raise InputError("workbook.too_large", file=path.name)
    if content.startswith(b"PK"):
        from decision_arena.case.corrections.from_workbook import corrected_by_workbook

        return Corrected(*corrected_by_workbook(content, path.name))
    from decision_arena.case.corrections.from_json import corrected_by_json

    return Corrected(*corrected_by_json(content, path.name))
