"""The audit JSON's types, from which its schema is made: `python -m decision_arena.records.schema` prints it."""

import json
import sys
from typing import Literal

from pydantic import ConfigDict, Field

from decision_arena.core.events import Body, Engine, Event, Sent
from decision_arena.domain.base import Data
from decision_arena.domain.case import CaseFile, Option, Requirement
from decision_arena.domain.evaluation import Evaluation, OptionStatus
from decision_arena.domain.ruling import Ruling
from decision_arena.domain.signature import Erasure, Signature
from decision_arena.wording import Lang


class Described(Data):
    model_config = ConfigDict(use_attribute_docstrings=True)


class Input(Described):
    file: str
    sha256: str


class UnreadInput(Described):
    file: str
    reason: str


class TotalUsage(Described):
    requests: int
    prompt_tokens: int
    cached_tokens: int
    completion_tokens: int
    estimated: bool
    """A service reported no counts for some turn."""


class AuditSignature(Signature, Described):
    choice_status: OptionStatus | None = None
    """Where an override adopts an option: that option's status in the evaluation."""


class AuditOption(Option):
    status: OptionStatus


class AuditRequirement(Requirement):
    is_hard: bool = Field(alias="hard", title="Hard")


class AuditCase(CaseFile):
    options: list[AuditOption]  # type: ignore[assignment]
    requirements: list[AuditRequirement]  # type: ignore[assignment]


class Audit(Described):
    """The audit JSON of decision-arena. Later releases may add fields, and rename none."""

    format_version: Literal[1]
    run_id: str
    format: str
    engine: Engine
    status: Literal["complete", "degraded", "stopped"]
    topic: str
    lang: Lang
    software: str
    """The release that made the run."""
    started_at: str
    inputs: list[Input]
    """The files that were read, less any that were erased."""
    unread: list[UnreadInput]
    settings: Body
    models: list[str]
    usage: TotalUsage
    signatures: list[AuditSignature]
    erasures: list[Erasure]
    sent: list[Sent]
    """Which host received text of which documents."""
    ruling: Ruling | None = None
    """Only in the `decision` format, as are `case` and `evaluation`."""
    case: AuditCase | None = None
    evaluation: Evaluation | None = None
    statement: str | None = None
    """Present when no model took part, and says so."""
    files: dict[str, str]
    """The SHA-256 of each file written with this one: `report`, `process`, and in an archive the other reports."""
    event_count: int
    events: list[Event]
    """The whole journal. The last event holds the SHA-256 of every other field."""


def schema_text() -> str:
    schema = {"$schema": "https://json-schema.org/draft/2020-12/schema"} | Audit.model_json_schema(mode="serialization")
    return json.dumps(schema, ensure_ascii=False, indent=1) + "\n"


if __name__ == "__main__":
    sys.stdout.buffer.write(schema_text().encode())
