"""Gives each person a label, in an order that depends only on what the documents say with the names taken out."""

import re
from collections.abc import Iterator, Sequence
from hashlib import sha256
from itertools import count, product

from decision_arena.case.hiring.matcher import Context, Found, Matcher
from decision_arena.case.hiring.roster import Entry
from decision_arena.domain.document import Document
from decision_arena.wording import Lang

# Part of the stored format, so not in the locales. The hyphen keeps `Candidate-S` apart from `Candidates`.
STEMS = {("zh", True): "候选人", ("en", True): "Candidate-", ("zh", False): "相关人", ("en", False): "Person-"}
_LETTERS = "ABCDEFGHJKLMNPQRSTUVWXYZ"


def labelled(entries: list[Entry], documents: Sequence[Document], lang: Lang, typed: str) -> list[tuple[str, Entry]]:
    """Each entry's own documents are put in the order of their content, too."""
    matcher = Matcher([entry.spellings for entry in entries])
    owners = {document.file: at for at, entry in enumerate(entries) for document in entry.documents}
    digests, nameless = {}, []
    mentions: list[list[tuple[str, int, str, int]]] = [[] for _ in entries]
    for document in [*documents, None]:
        context = Context(owners.get(document.file) if document else None)
        texts = [block.text for block in document.blocks] if document else [typed]
        found = [matcher.find(text, context) for text in texts]
        lines = [_without(text, names) for text, names in zip(texts, found, strict=True)]
        whole = digests[document.file if document else ""] = _digest("\n".join(lines))
        nameless += lines
        for position, names in enumerate(found):
            line = _digest(lines[position]) if names else ""
            for nth, name in enumerate(names):
                if name.person is not None:
                    mentions[name.person].append((line, nth, whole, position))
    for entry in entries:
        entry.documents.sort(key=lambda document: digests[document.file])

    def content(at: int) -> tuple[list[str], list[tuple[str, int, str, int]]]:
        return [digests[document.file] for document in entries[at].documents], sorted(mentions[at])

    ordered = [entries[at] for at in sorted(range(len(entries)), key=content)]
    result = []
    for candidate in (True, False):
        group = [entry for entry in ordered if entry.candidate == candidate]
        result += list(zip(_labels(STEMS[lang, candidate], len(group), "\n".join(nameless)), group, strict=False))
    return result


def _labels(stem: str, needed: int, text: str) -> Iterator[str]:
    """All of one length, so that none begins another, and none that the documents already use."""
    used = {
        code.upper() for code in re.findall(rf"{stem.rstrip('-')}(?:-|\b ?(?=[A-Z]+\b)|(?<![a-z]) ?)([A-Za-z]+)", text)
    }
    for width in count(1):
        taken = {code[:width] for code in used}
        codes = [code for letters in product(_LETTERS, repeat=width) if (code := "".join(letters)) not in taken]
        if len(codes) >= needed:
            return (stem + code for code in codes)
    raise AssertionError


def _without(text: str, names: list[Found]) -> str:
    edges = [0, *(edge for name in names for edge in (name.start, name.end)), len(text)]
    return "\0".join(text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))


def _digest(text: str) -> str:
    return sha256(text.encode(errors="replace")).hexdigest()
