"""The ZIP package that DOCX, XLSX and PPTX share. Strict and transitional files differ only in their namespaces."""

import math
import posixpath
import re
from collections.abc import Iterator
from typing import IO, Any
from urllib.parse import unquote
from zipfile import ZipFile

from lxml import etree

from decision_arena.documents import limits
from decision_arena.errors import InputError

Element = Any

SAFE_PARSING = {"resolve_entities": False, "no_network": True, "remove_comments": True, "remove_pis": True}
_STRICT_WORD = b'"http://purl.oclc.org/ooxml/wordprocessingml/main"'
WORD_NAMESPACE = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
_EMU = {"cm": 360_000, "in": 914_400, "pt": 12_700}
# A picture this large may be a scanned page or a pasted table, not a logo or a seal.
_LARGE_PICTURE = 80 * _EMU["cm"] ** 2


class Package:
    def __init__(self, archive: ZipFile) -> None:
        self._archive = archive
        self._parts = {part.filename.replace("\\", "/").lstrip("/").lower(): part for part in archive.infolist()}
        # ZipFile never yields more than a part declares, so the declared sizes can be trusted.
        if sum(part.file_size for part in archive.infolist()) > limits.UNPACKED_BYTES:
            raise InputError("read.too_large_unpacked", megabytes=limits.UNPACKED_BYTES >> 20)
        self.main = next(iter(self.related("", "officeDocument")), "")

    def has(self, part: str) -> bool:
        return part.lower() in self._parts

    def size(self, part: str) -> int:
        return self._parts[part.lower()].file_size

    def open(self, part: str) -> IO[bytes]:
        return self._archive.open(self._parts[part.lower()])

    def xml(self, part: str) -> Element:
        if self.size(part) > limits.XML_BYTES:
            raise InputError("read.too_large_unpacked", megabytes=limits.XML_BYTES >> 20)
        with self.open(part) as stream:
            source = stream.read()
        if source.count(b"<") - source.count(b"</") > limits.XML_ELEMENTS:
            raise InputError("read.too_complex", limit=limits.XML_ELEMENTS)
        source = source.replace(_STRICT_WORD, f'"{WORD_NAMESPACE}"'.encode())
        return etree.fromstring(source, etree.XMLParser(**SAFE_PARSING))

    def links(self, part: str) -> dict[str, tuple[str, str]]:
        """By id, the kind and the name of each part that this one refers to. Nothing outside the file is followed."""
        folder, name = posixpath.split(part)
        index = posixpath.join(folder, "_rels", f"{name}.rels")
        links = {}
        for link in self.xml(index) if self.has(index) else []:
            target = posixpath.join("/", folder, unquote(link.get("Target", "")).replace("\\", "/"))
            target = posixpath.normpath(target).lstrip("/")
            if link.get("TargetMode") != "External" and self.has(target):
                links[link.get("Id")] = (link.get("Type", "").rpartition("/")[2], target)
        return links

    def related(self, part: str, kind: str) -> list[str]:
        return [target for found, target in self.links(part).values() if found == kind]

    def related_xml(self, part: str, kind: str) -> Element:
        """An empty element where there is no such part."""
        targets = self.related(part, kind)
        return self.xml(targets[0]) if targets else etree.Element("absent")

    def kind(self) -> str:
        """The name of the main part's root: `document`, `workbook` or `presentation`."""
        if not self.main.endswith(".xml"):
            return ""
        with self.open(self.main) as stream:
            return local_name(next(etree.iterparse(stream, events=("start",), **SAFE_PARSING))[1])

    def author(self) -> str:
        return str(self.related_xml("", "core-properties").findtext("{*}creator") or "")


def local_name(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]


def link_id(element: Element, name: str = "id") -> str:
    return next((value for key, value in element.attrib.items() if key.endswith(f"relationships}}{name}")), "")


def is_on(value: str | None) -> bool:
    return value in ("1", "true", "on")


def is_large_picture(drawing: Element) -> bool:
    if any(_old_style_area(picture.getparent()) > _LARGE_PICTURE for picture in drawing.iter("{*}imagedata")):
        return True
    if next(drawing.iter("{*}blip"), None) is None:
        return False
    return any(
        int(size.get("cx", 0)) * int(size.get("cy", 0)) > _LARGE_PICTURE for size in drawing.iter("{*}extent", "{*}ext")
    )


def _old_style_area(shape: Element) -> float:
    """Of a VML shape, as WPS and files begun in Word 2003 have them."""
    sides = re.findall(r"(?:^|;) *(?:width|height): *(\d*\.?\d+)(pt|in|cm)", shape.get("style", ""))
    return math.prod(float(length) * _EMU[unit] for length, unit in sides) if len(sides) == 2 else 0


def drawing_lines(element: Element) -> Iterator[str]:
    """The paragraphs of a shape, a chart or a SmartArt diagram."""
    for paragraph in element.iter("{*}p"):
        yield "".join(part.text or " " for part in paragraph.iter("{*}t", "{*}br"))
