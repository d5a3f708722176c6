"""Recognises what this tool wrote, by content, so that an earlier report is never taken as evidence."""

import re
import zlib
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from decision_arena.settings import home

_RUN = r"\d{8}-\d{6}-[0-9a-z-]{6,}"
_IDENTITY = rf"\d{{4}}-\d\d-\d\d · (?:编号|run) {_RUN}"
_PAPER = re.compile(rf"# .*+[\r\n]++.*{_IDENTITY}")
_MADR = re.compile(rf"# (?:架构决策记录：|Decision record: )(?s:.*){_RUN}(?:，开始于|, started) ")
_TEXTS = {
    ".md": (_PAPER, _MADR),
    ".json": (re.compile(r'\{\s*"format_version":\s*\d+,\s*"run_id":'),),
    ".html": (re.compile(rf"(?is:\s*<!doctype html>.*?)(?: · 编号| · run) {_RUN}"),),
}
_MOST_BYTES = 1 << 20


def is_own(path: Path) -> bool:
    """A report, log, audit JSON, export or archive, or a folder of stored runs."""
    suffix = path.suffix.lower()
    try:
        if path.is_dir():
            stored = "*/journal.jsonl" if path.name == "runs" else "runs/*/journal.jsonl"
            return path.resolve() == home().resolve() or any(path.glob(stored))
        if suffix in _TEXTS and path.is_file():
            with path.open("rb") as file:
                text = file.read(_MOST_BYTES).decode("utf-8-sig", "ignore")
            return any(pattern.match(text) for pattern in _TEXTS[suffix])
        return suffix in (".docx", ".xlsx", ".zip") and path.is_file() and _is_own_package(path)
    except (OSError, BadZipFile, RuntimeError, ValueError, EOFError, zlib.error):
        return False  # The reader will say what is wrong with it.


def _is_own_package(path: Path) -> bool:
    with ZipFile(path) as archive:
        names = set(archive.namelist())

        def text(name: str) -> str:
            if name not in names:
                return ""
            with archive.open(name) as member:
                return member.read(_MOST_BYTES).decode("utf-8", "ignore")

        is_archive = {"audit.schema.json", "data/journal.jsonl"} <= names
        is_match = _PAPER.match(text("README.md")) is not None
        return is_archive or is_match or ">decision-arena</dc:creator>" in text("docProps/core.xml")
