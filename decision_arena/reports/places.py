"""Where a quote stands, as a reader would say it."""

import re

from decision_arena.domain.brief import TYPED
from decision_arena.domain.document import Citation
from decision_arena.wording import Lang, tr

_LOCATORS = {
    "cells": r"(?P<first>.+)!(?P<second>[A-Z]+\d+(?::[A-Z]+\d+)?)",
    "page": r"p\. (?P<first>\d+)",
    "clause": r"§(?P<first>.+)",
    "paragraph": r"¶(?P<first>\d+)",
    "row": r"table (?P<first>\d+), row (?P<second>\d+)",
    **{kind: rf"{kind} (?P<first>\d+)" for kind in ("line", "slide", "note", "constraint")},
    **{kind: kind for kind in ("header", "footer", "topic", "background")},
}


def place(citation: Citation, lang: Lang) -> str:
    """Such as `招标文件.pdf 第3页`."""
    text = tr(lang, "report_places.place", file=file_name(citation.file, lang), where=where(citation.locator, lang))
    return tr(lang, "report_places.scanned", place=text) if citation.ocr else text


def quoted(citation: Citation) -> str:
    """Without the bars of a table row's empty cells."""
    return re.sub(r"\|(?:\s+\|)+", "|", citation.quote.strip())


def quotation(citation: Citation, lang: Lang) -> str:
    return tr(lang, "report_places.quotation", quote=quoted(citation), place=place(citation, lang))


def file_name(file: str, lang: Lang) -> str:
    return tr(lang, "report_places.typed") if file == TYPED else file


def where(locator: str, lang: Lang) -> str:
    for kind, pattern in _LOCATORS.items():
        if found := re.fullmatch(pattern, locator):
            return tr(lang, f"report_places.{kind}", **found.groupdict())
    return locator
