"""Faults of a PDF that pdfium would not report."""

import re
import zlib
from contextlib import suppress
from typing import Any

from pypdfium2 import raw

from decision_arena.documents import limits
from decision_arena.errors import InputError

_DEFLATED = re.compile(rb"stream(?<!endstream)\r?\n(?=[\x48\x58\x68\x78])")
_BEST_COMPRESSION = 1032


def check_whole(source: bytes, document: Any) -> None:
    """pdfium reads what it can of a file that was cut short, and says nothing of the rest."""
    _, end, after = source.rpartition(b"%%EOF")
    if (not end or b" obj" in after) and not raw.FPDF_DocumentHasValidCrossReferenceTable(document):
        raise InputError("read.damaged")


def check_streams(source: bytes) -> None:
    """pdfium unpacks a stream whole. Only one of some length can be too large, and those are tried first."""
    end = 0
    while start := _DEFLATED.search(source, end):
        if (end := source.find(b"endstream", start.end())) < 0:
            end = len(source)
        if (end - start.end()) * _BEST_COMPRESSION < limits.STREAM_BYTES:
            continue
        inflater, size = zlib.decompressobj(), 0
        with suppress(zlib.error):
            for at in range(start.end(), end, 2**14):
                size += len(inflater.decompress(source[at : min(end, at + 2**14)]))
                if size > limits.STREAM_BYTES:
                    raise InputError("read.too_large_unpacked", megabytes=limits.STREAM_BYTES >> 20)
