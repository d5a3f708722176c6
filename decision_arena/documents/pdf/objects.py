"""The file's own dictionaries, for what pdfium does not tell. pypdf opens it only if some page needs them."""

import re
from functools import cached_property
from pathlib import Path
from typing import Any

_WHOLE_RANGE = re.compile(rb"<0000>\s*<FFFF>\s*<0000>", re.IGNORECASE)


class Objects:
    def __init__(self, path: Path) -> None:
        self._path = path

    @cached_property
    def _pages(self) -> Any:
        from pypdf import PdfReader

        return PdfReader(self._path).pages

    def page(self, number: int) -> Any:
        return self._pages[number - 1]

    def unicode_fonts(self, number: int) -> set[str]:
        """The fonts whose codes are Unicode already, as TCPDF and mPDF write them. pdfium takes them for unmapped."""
        try:
            fonts = [font.get_object() for font in self.page(number)["/Resources"]["/Font"].values()]
            named = [(font["/BaseFont"][1:], _is_unicode(font)) for font in fonts if "/BaseFont" in font]
        except Exception:
            # pypdf gives up on some files that pdfium reads. Their fonts stay in doubt.
            return set()
        return {name for name, _ in named} - {name for name, sound in named if not sound}


def _is_unicode(font: Any) -> bool:
    if "/DescendantFonts" not in font or "/ToUnicode" not in font:
        return False
    # Without a table from codes to glyphs, the codes are glyph numbers, whatever the map says.
    inner = font["/DescendantFonts"][0].get_object()
    if "/CIDToGIDMap" not in inner or not hasattr(inner["/CIDToGIDMap"], "get_data"):
        return False
    mapping = font["/ToUnicode"]
    return bool(_WHOLE_RANGE.search(mapping.get_data()) if hasattr(mapping, "get_data") else mapping == "/Identity-H")
