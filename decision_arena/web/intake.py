"""A request to start a run, kept on disk with its files until they are read.

`python -m decision_arena.web.intake ID` reads them. In the server's own process, a large file would slow every page.
"""

import os
import re
import shutil
import sys
import unicodedata
from pathlib import Path
from typing import IO, Literal

from filelock import FileLock

from decision_arena.api.driver import begin
from decision_arena.domain.base import Data
from decision_arena.errors import ArenaError
from decision_arena.records.files import replace_files, writing
from decision_arena.records.home import home
from decision_arena.web.fields import Fields
from decision_arena.web.model_choice import ModelChoice
from decision_arena.web.plans import plan_of
from decision_arena.wording import Words

Shelf = Literal["files", "personas"]
SHELVES: tuple[Shelf, ...] = ("files", "personas")
_NAME_BYTES = 180
_DEVICES = re.compile(r"(?i)(con|prn|aux|nul|com\d|lpt\d|conin\$|conout\$) *(\..*)?")


class Asked(Data):
    format: str
    fields: dict[str, list[str]]
    names: list[str] = []
    """Of its files, for the page that waits: the files themselves may be cleared at any moment."""


class Outcome(Data):
    run_id: str | None = None
    refusal: Words | None = None


def incoming() -> Path:
    return home() / "workbench" / "incoming"


class Intake:
    def __init__(self, identifier: str) -> None:
        self.id, self.folder = identifier, incoming() / identifier

    def asked(self) -> Asked | None:
        """None once its run has begun."""
        try:
            return Asked.model_validate_json((self.folder / "asked.json").read_bytes())
        except FileNotFoundError:
            return None

    def outcome(self) -> Outcome | None:
        path = self.folder / "outcome.json"
        return Outcome.model_validate_json(path.read_bytes()) if path.exists() else None

    def files(self, shelf: Shelf) -> list[Path]:
        return sorted(self.folder.glob(f"{shelf}/*/*"), key=lambda path: int(path.parent.name))

    def add(self, shelf: Shelf, name: str, content: IO[bytes]) -> None:
        """Each file has a numbered folder, so that two of one name are both kept."""
        number = max((int(path.name) for path in self.folder.glob(f"{shelf}/*")), default=0) + 1
        path = self.folder / shelf / str(number) / safe_name(name)
        with writing(self.folder):
            path.parent.mkdir(parents=True)
            with path.open("xb") as file:
                shutil.copyfileobj(content, file)

    def ask(self, asked: Asked) -> None:
        (self.folder / "outcome.json").unlink(missing_ok=True)
        replace_files({self.folder / "asked.json": asked.model_dump_json().encode()}, "asked")

    def settle(self, outcome: Outcome) -> None:
        replace_files({self.folder / "outcome.json": outcome.model_dump_json().encode()}, "outcome")

    def read(self) -> None:
        """The lock is for a reader that outlived its server."""
        with FileLock(self.folder / "lock"):
            if self.outcome() or (asked := self.asked()) is None:
                return
            try:
                files, personas = map(self.files, SHELVES)
                plan = plan_of(asked.format, Fields(asked.fields), files, personas, ModelChoice().service)
                self.settle(Outcome(run_id=begin(plan).id))
            except ArenaError as error:
                self.settle(Outcome(refusal=Words(*map(self._without_folders, (error.words.zh, error.words.en)))))

    def clear(self) -> None:
        """The run has its own copies, and only those can be erased."""
        for shelf in SHELVES:
            shutil.rmtree(self.folder / shelf, ignore_errors=True)
        (self.folder / "asked.json").unlink(missing_ok=True)

    def _without_folders(self, text: str) -> str:
        return re.sub(re.escape(f"{self.folder}{os.sep}") + r"\w+.\d+.", "", text)


def safe_name(name: str) -> str:
    """One plain part of a path on any system, with its suffix, which tells the reader what the file is."""
    last = re.split(r"[/\\]", unicodedata.normalize("NFC", name))[-1]
    plain = "".join("_" if c in '<>:"|?*' or unicodedata.category(c)[0] == "C" else c for c in last).strip(". ")
    stem, dot, suffix = plain.rpartition(".") if re.search(r"\.\w{1,10}$", plain) else (plain, "", "")
    stem = stem.encode()[:_NAME_BYTES].decode(errors="ignore").rstrip(". ") or "file"
    return ("_" if _DEVICES.fullmatch(stem) else "") + stem + dot + suffix


if __name__ == "__main__":
    Intake(sys.argv[1]).read()
