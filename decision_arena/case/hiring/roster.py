"""Who the candidates are, and which files are whose."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby, pairwise
from pathlib import PurePosixPath

from decision_arena.case.hiring import details
from decision_arena.case.hiring.details import MARK, is_label
from decision_arena.case.hiring.matcher import Context, Key, Matcher, full_forms, key_of
from decision_arena.case.hiring.plain import HAN, plain
from decision_arena.case.names import PATTERNS, is_cv, is_job_description, is_name, is_titled, pattern, tidy, top_of
from decision_arena.domain.document import Block, Document
from decision_arena.wording import language_of

_KIND_WORDS = re.compile(
    rf"(?:的|个人|求职|中文|英文|'s )*(?:{PATTERNS['cv_title']}|{PATTERNS['about_one']})表?(?: (?:of|for|notes?)\b)?",
    re.I,
)
_PIECES = re.compile(
    rf"[|,;:/、。()\[\]【】•\t\n_—–█]| - | · |\s{{2,}}|(?<={HAN})[ -]?(?=[A-Za-z\d])|(?<=[a-z])[ -]?(?={HAN})"
)
_FIELD = re.compile(
    rf"(?:^|(?<=[\s,;|。(]))({details.pattern('name_label').pattern}|被推荐人) ?[\dA-Z一二三四五甲乙丙丁]? ?:", re.I
)
_ALIAS = re.compile(r"(?:英文名|曾用名|拼音|中文名|english name|chinese name|preferred name|known as) ?[:|]? ?", re.I)
_INTRODUCED = re.compile(rf"^(?:\W*(?:\d+|[一二三四五六七八九十])\W+)?([^,:(]{{2,30}}) ?[,:(] ?{MARK}")
_SELF = re.compile(rf"(?:我叫|本人|我是)({HAN}{{2,4}})[,。]|[Mm]y name is ((?:[A-Z][\w'-]+ ?){{2,3}})")
_YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)(?:[.年/-]\d\d?(?!\d))?")


@dataclass
class Entry:
    spellings: list[str]
    """Empty for a CV on which no name was found."""
    documents: list[Document] = field(default_factory=list)
    candidate: bool = True


class _Roster:
    def __init__(self) -> None:
        self.entries: list[Entry] = []
        self._by_form: dict[Key, list[Entry]] = defaultdict(list)

    def known(self, name: str) -> list[Entry]:
        return self._by_form.get(key_of(name)) or next(
            (self._by_form[form] for form in sorted(full_forms(name)) if form in self._by_form), []
        )

    def add(self, spellings: list[str], entry: Entry | None = None) -> Entry:
        if entry is None:
            entry = Entry([])
            self.entries.append(entry)
        for spelling in spellings:
            if key_of(spelling) not in map(key_of, entry.spellings):
                entry.spellings.append(spelling)
                for form in full_forms(spelling):
                    self._by_form[form].append(entry)
        return entry


def find_people(documents: Sequence[Document], extra_names: Sequence[str], typed: str) -> list[Entry]:
    """An added name may give other spellings of the same person: `林晓棠=Lynn Lin`."""
    added = [[part.strip() for part in re.split("[=＝]", name) if key_of(part)] for name in extra_names]
    added = [spellings for spellings in added if spellings]
    roster, rest = _Roster(), []
    matcher = Matcher(added)
    listed: list[str] = []
    for document in sorted(documents, key=lambda document: document.file):
        names = list(dict.fromkeys(_listed_names(document.blocks)))
        several = len({key_of(name) for name in names}) > 1
        if is_cv(document) and not several:
            spellings = _cv_names(document, names) or _added_at_top(document, matcher, added)
            same = (entry for name in spellings for entry in roster.known(name) if not _is_namesake(entry, document))
            roster.add(spellings, next(same, None)).documents.append(document)
        else:
            rest.append(document)
            listed += names if several or not is_job_description(document) else []
            listed += _file_names(document.file)[:1] if _is_about_one(document, names) else []
    _add_listed(roster, [*listed, *_typed_names(typed)])
    for spellings in added:
        known = next((entry for name in spellings for entry in roster.known(name)), None)
        entry = roster.add(spellings, known)
        entry.candidate = known is not None or _stands_alone(spellings, rest, typed)
    if not any(entry.candidate for entry in roster.entries):
        for entry in roster.entries:
            entry.candidate = True
    _assign(roster.entries, rest)
    return roster.entries


def _add_listed(roster: _Roster, names: list[str]) -> None:
    """A score sheet's `Priya` or `P. Nandakumar` is the person whose CV gives the name in full."""
    with_cv = Matcher([entry.spellings for entry in roster.entries])
    for name in sorted(names, key=len, reverse=True):
        whole = [found for found in with_cv.find(name, Context()) if found.end - found.start == len(name)]
        if not whole and not roster.known(name):
            roster.add([name])


def _pieces(text: str) -> list[str]:
    """The parts of a title line that could each be a name, in the line's own spelling."""
    narrow = _KIND_WORDS.sub(lambda found: "|" * len(found[0]), plain(text))
    cuts = [(0, 0), *(found.span() for found in _PIECES.finditer(narrow)), (len(text), len(text))]
    pieces = [text[end:start].strip(" -") for (_, end), (start, _) in pairwise(cuts)]
    spaced = (re.split("[ -]", p) if re.search(HAN, p) and not is_name(p) else [p] for p in pieces)
    return [tidy(piece) for pieces in spaced for piece in pieces if tidy(piece)]


def _file_names(file: str) -> list[str]:
    """The file's own name first, then its folders'."""
    names = []
    for part in reversed(PurePosixPath(file).with_suffix("").parts):
        spaced = re.sub(
            r"(?<=[a-z]{2})(?=[A-Z])|(?<=[A-Za-z])[_.+-](?=[A-Za-z])", " ", re.sub(r"【.*?】|\d+", "|", part)
        )
        for piece in _pieces(spaced):
            runs = groupby(piece.split(), key=lambda word: bool(pattern("en_word").fullmatch(word)))
            words = [" ".join(run) for ordinary, run in runs if not ordinary]
            names += [name.title() if name.islower() else name for name in words]
    return [name for name in names if is_name(name)]


def _cv_names(document: Document, labelled: list[str]) -> list[str]:
    """A label outranks the top lines, and they the file's name. Where two of them agree, that settles it."""
    lines = [*top_of(document), *(block for block in document.blocks if block.kind == "margin")][:6]
    tops = [[piece for piece in _pieces(block.text[:120]) if is_name(piece)] for block in lines]
    in_file = _file_names(document.file)
    text = "\n".join(block.text for block in document.blocks)
    in_text = Matcher([[name] for name in in_file]).find(text, Context()) if in_file else []
    spelled = [tidy(text[found.start : found.end]) for found in in_text]
    agreed = [name for name in spelled if is_name(name) and any(key_of(name) in full_forms(n) for n in in_file)]
    own_words = [name for found in _SELF.finditer(plain(text)) if is_name(name := (found[1] or found[2]).strip())]
    leading = [names[0] for names in tops if names]
    rare = [
        p for block in lines[:1] for p in _pieces(block.text)[:1] if p in document.file and is_name(p, labelled=True)
    ]
    name = next(iter([*labelled, *agreed, *rare, *leading, *own_words, *in_file]), None)
    if name is None:
        return []
    beside = [other for names in tops if name in names for other in names if _is_chinese(other) != _is_chinese(name)]
    filed = [other for other in in_file[:1] if _is_chinese(other) and not _is_chinese(name)]
    called = [piece for found in _ALIAS.finditer(plain(text)) for piece in _pieces(text[found.end() :][:40])[:1]]
    aliases = [*beside[:1], *filed, *(alias for alias in called if is_name(alias, labelled=True))]
    return [name.title() if name.isupper() else name, *aliases]


def _is_chinese(name: str) -> bool:
    return re.match(HAN, plain(name)) is not None


def _added_at_top(document: Document, matcher: Matcher, added: list[list[str]]) -> list[str]:
    texts = [document.file, *(block.text for block in document.blocks)]
    people = (found.person for text in texts for found in matcher.find(text, Context()))
    return next((added[person] for person in people if person is not None), [])


def _listed_names(blocks: list[Block]) -> Iterator[str]:
    """Names under or beside a label such as 候选人, across the top of a table, or introduced with their details."""
    columns: dict[int | None, list[int]] = {}
    others = False
    for block in blocks:
        if block.cells is None and len(block.text) <= 30:
            others = bool(pattern("not_candidates").search(block.text)) and not re.search(r"[:：]\s*\S", block.text)
        if others:
            continue
        if block.cells is not None:
            yield from _row_names(block, block.cells, columns)
        yield from _field_names(block.text)
        if (found := _INTRODUCED.match(plain(block.text))) and is_name(name := block.text[slice(*found.span(1))]):
            yield tidy(name)


def _field_names(text: str) -> Iterator[str]:
    for found in _FIELD.finditer(plain(text)):
        value = text[found.end() :][:200]
        listing = re.split(r"[;；。|\n]|\.\s|\s{2,}", value.strip())[0]
        first = _pieces(listing)[:1]
        several = [tidy(part) for part in re.split(r"[、,，]|和| and ", listing)]
        if len(several) > 1 and all(map(is_name, several)):
            yield from several
        elif first and is_name(first[0], labelled=bool(re.search("(?i)名|name", found[1]))):
            yield first[0]


def _row_names(block: Block, cells: list[str], columns: dict[int | None, list[int]]) -> Iterator[str]:
    labels = [at for at, cell in enumerate(cells) if is_label(cell, "name_label")]
    first_row = block.table not in columns
    columns.setdefault(block.table, [])
    if labels and not any(pattern("not_candidates").fullmatch(cell) for cell in cells[: labels[0]]):
        after = [cell for cell in cells[labels[0] + 1 :] if cell]
        if len(after) > 1 and all(map(is_name, after)):
            yield from map(tidy, after)
        elif after and (is_name(after[0]) or (is_name(after[0], labelled=True) and _is_form(block, after))):
            yield tidy(after[0])
        elif not any(re.search("(?i)关系|称谓|relationship", cell) for cell in cells):
            columns[block.table] = labels[:1]
    elif columns[block.table]:
        [at] = columns[block.table]
        if at < len(cells) and is_name(cells[at], labelled=True):
            yield tidy(cells[at])
    elif first_row and sum(map(is_name, cells[1:])) >= max(2, len(cells) - 2) and all(map(_is_chinese, cells[1:])):
        yield from (tidy(cell) for cell in cells[1:] if is_name(cell))


def _is_form(block: Block, after: list[str]) -> bool:
    return MARK in block.text or (len(after) > 1 and details.is_any_label(after[1]) and _is_chinese(after[0]))


def _typed_names(typed: str) -> Iterator[str]:
    yield from _listed_names([Block(locator="", text=line) for line in typed.splitlines()])


def _is_about_one(document: Document, names: list[str]) -> bool:
    in_file = _file_names(document.file)[:1]
    mentioned = any(name in block.text for name in in_file for block in top_of(document))
    return mentioned and not names and is_titled(document, "about_one") and not is_job_description(document)


def _is_namesake(entry: Entry, document: Document) -> bool:
    """Two CVs under one name, in one language, whose careers have few dates in common."""

    def dates(cv: Document) -> tuple[str, set[tuple[int, ...]]]:
        text = "\n".join(block.text for block in cv.blocks)
        return language_of(text), {tuple(map(int, re.findall(r"\d+", date))) for date in _YEAR.findall(text)}

    (lang, new), (known_lang, known) = dates(document), dates(entry.documents[0])
    if {len(date) for date in new} != {len(date) for date in known}:
        new, known = {date[:1] for date in new}, {date[:1] for date in known}
    fewest = min(len(new), len(known))
    return lang == known_lang and fewest >= 2 and len(new & known) * 2 < fewest


def _stands_alone(spellings: list[str], shared: list[Document], typed: str) -> bool:
    """An added name is a candidate's if it heads a file, line or cell, or was typed. A referee's is only hidden."""
    matcher = Matcher([spellings])
    if any(matcher.find(text, Context()) for text in [typed, *(document.file for document in shared)]):
        return True
    texts = (text for document in shared for block in document.blocks for text in block.cells or [block.text])
    openings = (re.sub(r"^[\W\d_]+", "", text[:80]) for text in texts)
    return any(found.start == 0 for text in openings for found in matcher.find(text, Context()))


def _assign(entries: list[Entry], rest: list[Document]) -> None:
    """A letter or an interview note is one person's if it is headed with their name and names no rival."""
    matcher = Matcher([entry.spellings if entry.candidate else [] for entry in entries])

    def named(texts: list[str]) -> set[int | None]:
        context = Context()
        return {found.person for text in texts for found in matcher.find(text, context)}

    folders = defaultdict(set)
    for at, entry in enumerate(entries):
        for document in entry.documents:
            folders[PurePosixPath(document.file).parent].add(at)
    for document in (document for document in rest if not is_job_description(document)):
        everyone = named([document.file, *(block.text for block in document.blocks)])
        headed = named([document.file]) or is_titled(document, "about_one")
        neighbours = folders.get(PurePosixPath(document.file).parent, set())
        if len(everyone) == 1 and None not in everyone and headed:
            entries[everyone.pop() or 0].documents.append(document)
        elif len(folders) > 1 and len(neighbours) == 1 and everyone <= {*neighbours, None} and "/" in document.file:
            entries[min(neighbours)].documents.append(document)
