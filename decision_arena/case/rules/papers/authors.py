"""Whose paper a document is, by its signature, its letterhead and the name that it is filed under."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath

from decision_arena.case.mention import narrow
from decision_arena.case.rules.options.rolls import firms_in_headings, is_name
from decision_arena.case.rules.options.spellings import is_same, short_form
from decision_arena.case.rules.papers.passages import Place
from decision_arena.case.rules.papers.sources import Source
from decision_arena.case.rules.terms import terms
from decision_arena.case.rules.vocabulary import find, has, pattern, without

Author = tuple[str, Source, Place | None]
_PROPER = re.compile(r"[A-Z][\w'’-]*(?: (?:& |and )?[A-Z][\w'’-]*)*")


def authors(sources: Sequence[Source]) -> Iterator[Author]:
    offers, buyers = [source for source in sources if source.kind == "offer"], buyers_in(sources)
    shared = Counter(word for source in offers for word in set(stem_words(source)))
    for source in offers:
        named = firms(source, buyers)
        words = [word for word in stem_words(source) if shared[word] < max(len(offers), 2)]
        filed = [pair for pair in named if any(is_same(word, pair[0]) or _opens(word, pair[0]) for word in words)]
        titled = [(name, None) for name in _in_titles(source, words)]
        is_ones = filed or (titled and not has("kind.several", source.stem))
        if (has("kind.several", source.name) and not is_ones) or firms_in_headings(source):
            continue
        if has("kind.person", source.name) and words and not filed:
            filed, titled, named = [], [], []
        if best := next(iter([*filed, *titled, *named]), (" ".join(words), None) if words else None):
            yield best[0], source, best[1]


def _opens(word: str, name: str) -> bool:
    """Chinese runs the firm's short name into the rest of a file's name."""
    return not name.isascii() and bool(short_form(name)) and word.startswith(short_form(name))


def buyers_in(sources: Sequence[Source]) -> list[str]:
    rules = [source for source in sources if source.kind == "rules"]
    signed = [name for source in rules for name, place in firms(source, ()) if len(place.block.text) < 60]
    return [*(title for source in rules for title in source.titles), *signed]


def firms(source: Source, buyers: Sequence[str]) -> list[tuple[str, Place]]:
    return [pair for pair in _organisations(source) if not any(is_same(pair[0], buyer) for buyer in buyers)]


def stem_words(source: Source) -> list[str]:
    folders = " ".join(PurePosixPath(source.document.file).parts[:-1])
    bare = without("kind.rules", without("kind.offer", without("name.filler", f"{folders} {source.stem}")))
    words = re.findall(r"[^\W\d_]{2,}", bare)
    return [word for word in words if terms(word).atoms]


def letterhead(source: Source) -> str:
    """The short name of a firm that stands both in the file's name and at its top or foot."""
    top = [*source.places[:4], *source.places[-2:]]
    return filed_as([name for name, place in firms(source, ()) if place in top and not place.block.header], source)


def filed_as(names: Sequence[str], source: Source) -> str:
    filed = " ".join(stem_words(source)).lower()
    return next((short for name in names if (short := short_form(name)) and short.lower() in filed), "")


def _in_titles(source: Source, words: Sequence[str]) -> Iterator[str]:
    """The name in a title or a signature that the file is called after, without the words for what the paper is."""
    for title in (*source.titles, *_end_lines(source)):
        bare = pattern("kind.offer").sub(";", narrow(title))
        bare = ";".join(pattern("name.paper").sub("", piece) for piece in bare.split(";"))
        pieces = (
            _PROPER.findall(bare) if bare.isascii() else [_tidy(piece) for piece in re.split(" [-–—|] |[:;]", bare)]
        )
        found = (n for n in pieces if is_name(n) and any(is_same(word, n) or _opens(word, n) for word in words))
        # A family firm's letter is signed by one of the family.
        yield from (name for name in found if title in source.titles or not name.isascii() or short_form(name) in words)


def _end_lines(source: Source) -> list[str]:
    """Where a letterhead or a signature stands."""
    ends = (place.block.text for place in (*source.places[:3], *source.places[3:][-3:]))
    return [text for text in ends if len(text) < 100 and "。" not in text]


def _organisations(source: Source) -> Iterator[tuple[str, Place]]:
    """Those at the top and the foot of a document, a signature's first, leaving out whom it is addressed to."""
    ends = [*source.places[:10], *source.places[10:][-5:]]
    for place in ends:
        if (signed := find("name.signed", place.block.text)) and (name := _tidy(place.block.text[signed.end() :])):
            yield name, place
    for place in ends:
        text = place.block.text
        for match in pattern("name.organisation").finditer(narrow(text)):
            is_greeted = re.match(r"\w{0,4}[:：]$", text[match.end() :])
            if not has("name.addressed", text[: match.start()]) and not is_greeted:
                lead = find("name.speaker", match[0])
                yield text[match.start() + (lead.end() if lead else 0) : match.end()].strip(), place


def _tidy(text: str) -> str:
    plain = narrow(text := text.strip(" |:："))
    organisation = pattern("name.organisation").match(plain) or pattern("name.workshop").match(plain)
    name = (
        text[: organisation.end()]
        if organisation
        else re.split(r"[|(（，,；;。]|\s{2}|(?<=[一-鿿])\s", text)[0].strip()
    )
    return name if is_name(name) else ""
