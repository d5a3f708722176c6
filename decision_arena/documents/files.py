"""Reads one file, by what it is rather than by what its name says."""

import hashlib
import io
from pathlib import Path
from zipfile import ZipFile

from decision_arena.causes import cause_of
from decision_arena.documents import limits
from decision_arena.documents.content import Content
from decision_arena.domain.document import Document, Unread
from decision_arena.errors import InputError
from decision_arena.wording import words

_TEXT = (".txt", ".text")
_MARKDOWN = (".md", ".markdown")
_DELIMITED = (".csv", ".tsv")
PICTURES = (".png", ".jpg", ".jpeg", ".tif", ".tiff", ".bmp", ".webp", ".gif")
_CONVERTED = {".doc": "docx", ".wps": "docx", ".rtf": "docx", ".odt": "docx"}
_CONVERTED |= {
    ".xls": "xlsx",
    ".et": "xlsx",
    ".ods": "xlsx",
    ".xlsb": "xlsx",
    ".ppt": "pptx",
    ".dps": "pptx",
    ".odp": "pptx",
}
_OFFICE = (".pdf", ".docx", ".docm", ".dotx", ".xlsx", ".xlsm", ".xltx", ".pptx", ".pptm", ".ppsx", *_CONVERTED)
_ARCHIVES = (".zip", ".rar", ".7z", ".tar", ".gz", ".tgz")

_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
_PICTURE_STARTS = (b"\x89PNG", b"\xff\xd8\xff", b"II*\0", b"MM\0*", b"GIF8")


def read_file(path: Path, name: str) -> Document | Unread:
    try:
        content = _content(path)
        if not content.blocks:
            hidden = content.document(name, "").warnings
            raise InputError("read.no_text_because", reason=hidden[0]) if hidden else InputError("read.no_text")
        with path.open("rb") as stream:
            return content.document(name, hashlib.file_digest(stream, "sha256").hexdigest())
    except InputError as error:
        return Unread(file=name, reason=error.words)
    except (PermissionError, FileNotFoundError) as error:
        return Unread(file=name, reason=words("read.no_access", cause=cause_of(error)))
    except Exception as error:
        # A broken file can fail anywhere in a parser, in any way, and has to be named whichever it is.
        return Unread(file=name, reason=words("read.damaged_because", cause=type(error).__name__))


def _content(path: Path) -> Content:
    suffix, size = path.suffix.lower(), path.stat().st_size
    if suffix in _ARCHIVES:
        raise InputError("read.archive")
    if not path.is_file() or suffix not in (*_TEXT, *_MARKDOWN, *_DELIMITED, *PICTURES, *_OFFICE):
        raise InputError("read.unsupported")
    if size > limits.FILE_BYTES:
        raise InputError("read.too_large", megabytes=limits.FILE_BYTES >> 20)
    if size == 0:
        raise InputError("read.empty")
    with path.open("rb") as stream:
        start = stream.read(1024)
    if start.startswith(b"PK\x03\x04"):
        return _package(path)
    if start.startswith(_COMPOUND_FILE):
        return _compound_file(path)
    if start.startswith(b"%PDF-") or (suffix == ".pdf" and b"%PDF-" in start):
        from decision_arena.documents.pdf.reader import read_pdf

        return read_pdf(path)
    if start.startswith(_PICTURE_STARTS) or suffix in PICTURES:
        from decision_arena.documents.ocr import read_picture

        return read_picture(path)
    if start.startswith(b"{\\rtf"):
        return _convert(path, "docx")
    return _text(path, suffix)


def _text(path: Path, suffix: str) -> Content:
    from decision_arena.documents.plain import read_markdown, read_text
    from decision_arena.documents.sheets.delimited import read_csv

    if suffix in _OFFICE:
        raise InputError("read.mislabelled", suffix=suffix)
    return read_csv(path) if suffix in _DELIMITED else read_markdown(path) if suffix in _MARKDOWN else read_text(path)


def _package(path: Path) -> Content:
    from decision_arena.documents.ooxml import Package
    from decision_arena.documents.sheets.xlsx import read_xlsx
    from decision_arena.documents.slides import read_pptx
    from decision_arena.documents.word.body import read_docx

    with ZipFile(path) as archive:
        if any(part.flag_bits & 1 for part in archive.infolist()):
            raise InputError("read.password")
        package = Package(archive)
        if read := {"document": read_docx, "workbook": read_xlsx, "presentation": read_pptx}.get(package.kind()):
            return read(package)
    if (suffix := path.suffix.lower()) in _CONVERTED:
        return _convert(path, _CONVERTED[suffix])
    raise InputError("read.mislabelled", suffix=suffix)


def _compound_file(path: Path) -> Content:
    """The container of Office 97-2003 files, and of newer ones that have a password."""
    from xlrd.compdoc import CompDoc

    container = CompDoc(path.read_bytes(), logfile=io.StringIO(), ignore_workbook_corruption=True)
    streams = {container.dirlist[at].name.lower() for at in container.dirlist[0].children}
    if "encryptedpackage" in streams:
        raise InputError("read.password")
    if streams & {"workbook", "book"}:
        return _old_workbook(path)
    if "worddocument" in streams:
        stream, start, _ = container.locate_named_stream("WordDocument")
        # The fEncrypted bit of the file's information block.
        if stream[start + 11] & 1:
            raise InputError("read.password")
        return _convert(path, "docx")
    if "powerpoint document" in streams:
        return _convert(path, "pptx")
    raise InputError("read.mislabelled", suffix=path.suffix.lower())


def _old_workbook(path: Path) -> Content:
    from decision_arena.documents.libreoffice import find_program
    from decision_arena.documents.sheets.xls import read_xls

    try:
        return read_xls(path)
    except Exception as error:
        # xlrd stops at the slightly irregular records that many exporters write, and that Excel accepts.
        if isinstance(error, InputError) or find_program() is None:
            raise
        return _convert(path, "xlsx")


def _convert(path: Path, suffix: str) -> Content:
    from decision_arena.documents.libreoffice import converted

    with converted(path, suffix) as result:
        return _package(result)
