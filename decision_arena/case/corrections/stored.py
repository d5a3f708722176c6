"""What a workbook carries in its hidden sheet: the case file, and every editable cell as it was written.

An edit is a difference from these cells, so a workbook outlives any change to wording, layout or the evaluator.
"""

import base64
import zlib
from typing import Literal

from decision_arena.domain.base import Data
from decision_arena.domain.brief import Brief
from decision_arena.domain.case import CaseFile

VERSION = 1
SIGNATURE = "decision-arena case file"
MOST_BYTES = 100 * 2**20
_CHUNK = 8000

RowKind = Literal["requirement", "measure", "result", "term", "direction", "doubt"]


class Row(Data):
    kind: RowKind
    subject: str = ""
    """A requirement's or a measure's id, or the position of a term or a doubt."""
    cells: dict[str, str]
    """By column. `key` is the number that the reader sees, and finds the row wherever it is moved."""


class Table(Data):
    title: str
    headings: dict[str, str]
    """By column: `key`, `name`, …, and for each option its id and `<id> met`."""
    rows: list[Row]


class Stored(Data):
    run_id: str
    brief: Brief
    case: CaseFile
    comparison: Table
    award: Table
    doubts: Table

    def packed(self) -> list[str]:
        """Letters and digits only, since spreadsheet programs rewrite spaces, escapes and a leading sign."""
        text = base64.b32encode(zlib.compress(self.model_dump_json().encode())).decode().rstrip("=")
        return ["X" + text[at : at + _CHUNK] for at in range(0, len(text), _CHUNK)]

    @classmethod
    def unpacked(cls, chunks: list[str]) -> "Stored":
        """Raises ValueError or zlib.error when the cells were changed."""
        text = "".join(chunk[1:] for chunk in chunks)
        inflater = zlib.decompressobj()
        content = inflater.decompress(base64.b32decode(text + "=" * (-len(text) % 8)), MOST_BYTES)
        if not inflater.eof:
            raise ValueError("cut short")
        return cls.model_validate_json(content)


def judgement_column(option: str) -> str:
    return f"{option} met"
