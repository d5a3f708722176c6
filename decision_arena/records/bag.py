"""The archive's layout, a BagIt bag (RFC 8493) in a ZIP file, and how one is checked without unpacking it."""

import json
import re
import struct
import unicodedata
import zlib
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from hashlib import sha256
from pathlib import Path, PurePosixPath
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from decision_arena.core.chain import canonical
from decision_arena.core.events import Body
from decision_arena.core.history import History
from decision_arena.errors import ArenaError, InputError
from decision_arena.records.audit import serialise
from decision_arena.records.files import digest, reading
from decision_arena.records.findings import Findings
from decision_arena.records.projection import erased_files, inputs_of

AUDIT = "data/report.json"
JOURNAL = "data/journal.jsonl"
MANIFEST = "manifest-sha256.txt"
TAG_MANIFEST = "tagmanifest-sha256.txt"

AUDIT_BYTES = 128 * 2**20
FILE_BYTES = 512 * 2**20
TOTAL_BYTES = 8 * 2**30
MOST_FILES = 20_000

_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.I)
_DAMAGED = (BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError, OverflowError, OSError, struct.error)


def original_paths(inputs: Sequence[Body]) -> dict[str, str]:
    """Each input's hash, by its place in the bag. Stored archives are checked against this, so it must not change."""
    paths: dict[str, str] = {}
    taken: set[str] = set()
    for each in inputs:
        wanted = path = PurePosixPath("data/originals", *map(_portable, each["file"].split("/")))
        copy = 1
        while str(path).casefold() in taken:
            copy += 1
            path = wanted.with_stem(f"{wanted.stem} ({copy})")
        taken.add(str(path).casefold())
        paths[str(path)] = each["sha256"]
    return paths


def _portable(name: str) -> str:
    """A name that Windows takes, and that needs no escaping in a checksum list."""
    plain = re.sub(r'[\x00-\x1f<>:"\\|?*]|%(?=25|0[AaDd])|[. ]$', "_", unicodedata.normalize("NFC", name)) or "_"
    return f"_{plain}" if _DEVICE.fullmatch(plain) else plain


def journal_lines(events: Sequence[Body]) -> bytes:
    return b"".join(canonical(event) + b"\n" for event in events)


def manifests(hashes: Mapping[str, str]) -> dict[str, bytes]:
    def lines(listed: Mapping[str, str]) -> bytes:
        return "".join(f"{listed[path]}  {path}\n" for path in sorted(listed)).encode()

    payload = lines({path: value for path, value in hashes.items() if path.startswith("data/")})
    tags = {path: value for path, value in hashes.items() if not path.startswith("data/")}
    return {MANIFEST: payload, TAG_MANIFEST: lines(tags | {MANIFEST: digest(payload)})}


class Archive:
    def __init__(self, zipped: ZipFile, members: dict[str, ZipInfo]) -> None:
        self.zipped = zipped
        self.members = members

    def read(self, path: str) -> bytes | None:
        try:
            return b"".join(self._chunks(path))
        except (KeyError, *_DAMAGED):
            return None

    def _hash(self, path: str) -> str | None:
        running = sha256()
        try:
            for chunk in self._chunks(path):
                running.update(chunk)
        except _DAMAGED:
            return None
        return running.hexdigest()

    def _chunks(self, path: str) -> Iterator[bytes]:
        with self.zipped.open(self.members[path]) as file:
            while chunk := file.read(2**20):
                yield chunk

    def check(self, history: History | None, findings: Findings) -> None:
        """Against the journal, not the checksum lists, since anyone can write those again."""
        content = self.read(AUDIT)
        if content is None or history is None:
            findings.fail("file_changed" if AUDIT in self.members else "file_removed", file=AUDIT)
            return
        seal = history.events[-1].body or {}
        if "archive" not in seal:
            findings.fail("file_changed", file=AUDIT)
            return
        audit, originals = json.loads(content), original_paths(inputs_of(history))
        expected = seal["archive"] | {path: value for path, value in originals.items() if value in seal["originals"]}
        expected |= {AUDIT: digest(serialise(audit)), JOURNAL: digest(journal_lines(audit["events"]))}
        expected |= {path: digest(listing) for path, listing in manifests(expected).items()}
        for path in expected | self.members:
            if path not in self.members:
                findings.fail("file_removed", file=path)
            elif path not in expected:
                findings.fail("file_added", file=path)
            elif self._hash(path) != expected[path]:
                findings.fail("file_changed", file=path)
        if findings.ok:
            findings.prove("archive", count=len(expected), originals=len(originals.keys() & expected.keys()))
        for path in sorted(originals.keys() - expected.keys()):
            why = "original_erased" if originals[path] in erased_files(history) else "original_absent"
            findings.notice(why, file=path.removeprefix("data/originals/"))


@contextmanager
def opened(path: Path, findings: Findings) -> Iterator[Archive]:
    with reading(path), path.open("rb") as file:
        try:
            zipped = ZipFile(file)
        except _DAMAGED:
            raise ArenaError("records.damaged", file=path) from None
        files = [member for member in zipped.infolist() if not member.is_dir()]
        _check_limits(path, files)
        names = _names(files)
        if not {AUDIT, JOURNAL, MANIFEST} & set(names):
            raise ArenaError("records.not_audit", file=path)
        for name, count in Counter(names).items():
            if count > 1:
                findings.fail("file_twice", file=name)
        members = dict(zip(names, files, strict=True))
        if AUDIT in members and members[AUDIT].file_size > AUDIT_BYTES:
            raise InputError("records.too_large", file=f"{path}: {AUDIT}", megabytes=AUDIT_BYTES >> 20)
        yield Archive(zipped, members)


def _check_limits(path: Path, files: list[ZipInfo]) -> None:
    sizes = [member.file_size for member in files]
    if len(files) > MOST_FILES or sum(sizes) > TOTAL_BYTES or max(sizes, default=0) > FILE_BYTES:
        raise InputError("records.archive_too_large", file=path)
    # The other methods unpack without bound, whatever size they declare.
    if any(member.flag_bits & 1 or member.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for member in files):
        raise InputError("records.archive_packing", file=path)


def _name(member: ZipInfo) -> str:
    """Packers that leave out the UTF-8 flag write UTF-8 all the same or, on Chinese Windows, GBK."""
    for encoding in () if member.flag_bits & 0x800 else ("utf-8", "gbk"):
        with suppress(UnicodeError):
            return member.filename.encode("cp437").decode(encoding)
    return member.filename


def _names(files: list[ZipInfo]) -> list[str]:
    """A bag that was unpacked and packed again may have gained a folder around it."""
    names = [unicodedata.normalize("NFC", _name(member)) for member in files]
    folder = min((name.removesuffix(AUDIT) for name in names if f"/{name}".endswith(f"/{AUDIT}")), key=len, default="")
    return [name.removeprefix(folder) if name.startswith(folder) else f"../{name}" for name in names]
