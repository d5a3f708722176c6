"""Writing files so that a crash or a full disk leaves the old ones whole."""

import errno
import os
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from hashlib import file_digest, sha256
from pathlib import Path
from typing import IO

from decision_arena.causes import cause_of
from decision_arena.errors import InputError, UsageError

_REMEDIES = {
    errno.ENOSPC: "disk_full",
    errno.EACCES: "unwritable",
    errno.EPERM: "unwritable",
    errno.EBUSY: "unwritable",
}


def digest(content: bytes) -> str:
    return sha256(content).hexdigest()


def digest_of(path: Path) -> str:
    with path.open("rb") as file:
        return file_digest(file, "sha256").hexdigest()


@contextmanager
def reading(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError("records.unreadable", path=path, cause=cause_of(error)) from None


@contextmanager
def writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        key = _REMEDIES.get(error.errno or 0, "write_elsewhere")
        raise UsageError(f"records.{key}", path=path, cause=cause_of(error)) from None


def check_folder(folder: Path) -> None:
    """Creates nothing, so that a refused command leaves no empty folders."""
    with writing(folder):
        nearest = next((place for place in (folder, *folder.parents) if place.exists()), folder)
        if nearest.is_file():
            raise UsageError("records.not_a_folder", path=nearest)
        tempfile.TemporaryFile(dir=nearest).close()


def check_file(path: Path) -> None:
    check_folder(path.parent)
    with writing(path):
        if path.is_dir():
            raise UsageError("records.is_folder", path=path)
        if path.is_file():
            path.open("ab").close()  # fails if it is read-only, or open in Word on Windows
        elif path.exists():
            raise UsageError("records.not_a_file", path=path)
    if len(path.name if os.name == "nt" else os.fsencode(path.name)) > 255:
        raise UsageError("records.long_name", path=path)


@contextmanager
def staged(paths: list[Path], tag: str) -> Iterator[list[IO[bytes]]]:
    """Files that take the place of `paths` only once all are written. `tag` keeps two writers' drafts apart."""
    drafts = [path.with_name(f".{tag}.{n}.tmp") for n, path in enumerate(paths)]
    opened: list[IO[bytes]] = []
    try:
        with writing(paths[0]):
            for draft in drafts:
                draft.parent.mkdir(parents=True, exist_ok=True)
                opened.append(draft.open("wb"))
            yield opened
            for file in opened:
                file.flush()
                os.fsync(file.fileno())
                file.close()
        for draft, path in zip(drafts, paths, strict=True):
            with writing(path):
                draft.replace(path)
    finally:
        for file, draft in zip(opened, drafts, strict=False):
            with suppress(OSError):
                file.close()
            draft.unlink(missing_ok=True)


def replace_files(contents: Mapping[Path, bytes], tag: str) -> None:
    with staged(list(contents), tag) as files:
        for file, content in zip(files, contents.values(), strict=True):
            file.write(content)
