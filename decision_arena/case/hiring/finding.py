"""The names that a document gives: at the top of a CV, in a file's name, or in a list of candidates."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import groupby, pairwise
from pathlib import PurePosixPath

from decision_arena.case.hiring import details
from decision_arena.case.hiring.details import MARK, is_label
from decision_arena.case.hiring.matcher import Context, Key, Matcher, full_forms, key_of
from decision_arena.case.hiring.plain import HAN, plain
from decision_arena.case.names import PATTERNS, is_job_description, is_name, is_titled, pattern, tidy, top_of
from decision_arena.domain.document import Block, Document

_KIND_WORDS = re.compile(
    rf"(?:的|个人|求职|中文|英文|'s ){{0,3}}(?:{PATTERNS['cv_title']}|{PATTERNS['about_one']})"
    rf"表?(?: (?:of|for|from|by|notes?)\b)?|(?:(?<={HAN})|\b){details.NEXT_FIELD}",
    re.I,
)
_PIECES = re.compile(
    rf"[|,;:/、。()\[\]【】•\t\n_—–█]| - | · |\s{{2,}}|(?<={HAN})[ -]?(?=[A-Za-z\d])|(?<=[a-z])[ -]?(?={HAN})"
)
_FIELD = re.compile(
    rf"(?:^|(?<=[,;|。(\t的\]])|(?<=[^a-z] ))({details.pattern('name_label').pattern}|被推荐人)s?"
    r"(?: ?[\dA-Z一二三四五甲乙丙丁]? ?:| ?[\dA-Z] [–—-] |(?<=名) (?=\S))",
    re.I,
)
_ALIAS = re.compile(r"(?:英文名|曾用名|拼音|中文名|english name|chinese name|preferred name|known as) ?[:|]? ?", re.I)
_NUMBERING = r"(?:\W*(?:\d+|[一二三四五六七八九十])号?\W+)"
_INTRODUCED = re.compile(rf"{_NUMBERING}?([^,:(]{{2,30}}?) ?(?:[,:(] ?{MARK}|{re.escape(details.ZH_TITLE)}[,:])")
_SELF = re.compile(rf"(?:我叫|本人|我是)({HAN}{{2,4}})[,。]|[Mm]y name is ((?:[A-Z][\w'-]+ ?){{2,3}})")
_SCORE = re.compile(r"\d{1,3}(?:\.\d+)?(?:分|%| ?/ ?\d+)?")
_ZH_NAME = rf"{PATTERNS['surname']}{HAN}{{1,2}}?"
_ZH_JOIN = "、|和|与|还是|或者?"
_EN_NAME = r"[A-Z][\w'-]+ [A-Z][\w'-]+"
_EN_JOIN = r",? (?:or|and|vs\.?|versus) |, "
_IN_SENTENCE = re.compile(rf"(?<=[a-z,] ){_EN_NAME}(?! [A-Z])")
_CHOICE = re.compile(
    rf"(?:^|(?<=[\W在从用选聘较人是]))({_ZH_NAME}(?:(?:{_ZH_JOIN}){_ZH_NAME}){{1,30}})(?=[谁哪中之两三四五\W]|担任|做|$)"
    rf"|({_EN_NAME}(?:(?:{_EN_JOIN}){_EN_NAME}){{1,30}})"
)


def is_chinese(name: str) -> bool:
    return re.match(HAN, plain(name)) is not None


def file_names(file: str) -> list[str]:
    """The file's own name first, then its folders'."""
    names = []
    for part in reversed(PurePosixPath(file).with_suffix("").parts):
        bare = re.sub(r"【.*?】|\d+", "|", part)
        for piece in _pieces(re.sub(r"(?<=[a-z]{2})(?=[A-Z])|(?<=[A-Za-z])[_.+-](?=[A-Za-z])", " ", bare)):
            runs = groupby(piece.split(), key=lambda word: bool(pattern("en_word").fullmatch(word)))
            words = [" ".join(run) for ordinary, run in runs if not ordinary]
            names += [name.title() if name.islower() else name for name in words]
    return [name for name in names if is_name(name)]


def cv_names(document: Document, labelled: list[str]) -> list[str]:
    """The owner's name, then its other spellings. A name in both the text and the file's name is the surest."""
    lines = [*top_of(document), *(block for block in document.blocks if block.kind == "margin")][:6]
    tops = [[piece for piece in _pieces(block.text[:120]) if is_name(piece)] for block in lines]
    in_file = file_names(document.file)
    text = "\n".join(block.text for block in document.blocks)
    narrow = plain(text)
    in_text = Matcher([[name] for name in in_file]).find(text, Context()) if in_file else []
    spelled = [tidy(text[found.start : found.end]) for found in in_text]
    agreed = [name for name in spelled if is_name(name) and any(key_of(name) in full_forms(n) for n in in_file)]
    leading = [names[0] for names in tops if names]
    first = [piece for block in lines[:1] for piece in _pieces(block.text[:120])[:1]]
    stem = _pieces(PurePosixPath(document.file).stem)
    rare = [p for p in first if p in stem and is_name(p, labelled=True) and text.startswith(p)]
    said = [(found[1] or found[2]).strip() for found in _SELF.finditer(narrow)]
    own_words = [name for name in said if is_name(name, labelled=name in stem)]
    sure = [name for name in [*labelled, *leading] if name in agreed]
    signed = [name for name in end_names(document) if name.split()[-1] in document.file and name in text]
    name = next(
        iter([*sure, *labelled, *rare, *agreed, *own_words, *signed, *leading, *in_file, *_signed(document)]), None
    )
    if name is None:
        return []
    beside = [other for names in tops if name in names for other in names if is_chinese(other) != is_chinese(name)]
    filed = [other for other in in_file[:1] if is_chinese(other) and not is_chinese(name)]
    called = [piece for found in _ALIAS.finditer(narrow) for piece in _pieces(text[found.end() : found.end() + 40])[:1]]
    aliases = [*beside[:1], *filed, *(alias for alias in called if is_name(alias, labelled=True))]
    return [name.title() if name.isupper() else name, *aliases]


def listed_names(blocks: list[Block], file: str = "") -> list[str]:
    """Names under or beside a label such as 候选人, and those that are introduced with personal details."""
    tables: dict[int | None, _Table] = {}
    names: list[str] = []
    others = False
    marked = Counter(b.table for b in blocks if b.cells and is_name(b.cells[0]) and any(map(_SCORE.fullmatch, b.cells)))
    rolls = {table for table, rows in marked.items() if rows > 1}
    for block in blocks:
        if block.cells is None and len(block.text) <= 30 and not re.search(r"[:：]\s*\S", block.text):
            others = bool(pattern("not_candidates").search(block.text)) and not pattern("candidates").search(block.text)
        if others:
            continue
        if block.cells is not None:
            names += tables.setdefault(block.table, _Table(block.table in rolls, file)).names(block.cells)
        names += _field_names(block.text)
        if (found := _INTRODUCED.match(plain(block.text))) and is_name(name := block.text[slice(*found.span(1))]):
            names.append(tidy(name))
    return list(dict.fromkeys(names))


def headed_names(document: Document) -> list[str]:
    """In a file of several applications, each starts with a name: as a heading, or over personal details."""
    headings = [name for block in document.blocks if block.kind == "heading" for name in _opening_name(block)]
    return list(dict.fromkeys([*_signed(document), *(headings if is_titled(document, "bundle_title") else [])]))


def fuller_names(documents: list[Document]) -> dict[Key, set[str]]:
    """By each of its words, every Western name that opens a line or stands inside a sentence."""
    names = defaultdict(set)
    for block in (block for document in documents for block in document.blocks):
        titled = _pieces(block.text) if len(block.text) <= 60 else _opening_name(block)
        for name in filter(is_name, [*titled, *_IN_SENTENCE.findall(block.text)]):
            for word in name.split() if not re.search(r"\b\w\b(?!['’])", name) else ():
                names[key_of(word)].add(name)
    return names


def fellow_names(blocks: list[Block], known: Matcher, openings: str) -> list[str]:
    """Where most of a table's row or column names candidates or opens other papers, all its names are candidates'."""
    rows = [(block.table, block.cells) for block in blocks if block.cells]
    lines = [cells[1:] for _, cells in rows]
    for _, table in groupby(rows, key=lambda row: row[0]):
        lines += [list(column[1:]) for column in zip(*(cells[:2] for _, cells in table), strict=False)]
    names, scored = [], set(_heads_of_figures(blocks))
    for line in lines:
        cells = list(dict.fromkeys(tidy(cell) for cell in line if is_name(cell, labelled=True)))
        others = [cell for cell in cells if not known.find(cell, Context())]
        if all(" " in cell for cell in cells if cell not in others):
            # Beside names in full, a single word heads a column of something else.
            others = [cell for cell in others if " " in cell or is_chinese(cell)]
        if any(cell in scored and cell not in others for cell in cells):
            # Nor is a column of words a candidate's, beside their columns of marks.
            others = [cell for cell in others if cell in scored or is_name(cell)]
        sure = sum(bool(known.find(cell, Context())) for cell in cells)
        heading = sum(cell in scored and cell in openings for cell in others) if sure else 0
        if sure + heading >= max(2, len(others) - heading + 1):
            names += others
    return names


def own_names(document: Document) -> list[str]:
    """The name that a paper opens with, or by which its writer introduces themself."""
    opening = [name for block in top_of(document)[:2] if not block.cells for name in _opening_name(block)]
    said = (found[1] or found[2] for block in top_of(document) for found in _SELF.finditer(plain(block.text)))
    return [*opening, *(name.strip() for name in said if is_name(name))]


def scored_names(documents: list[Document]) -> list[str]:
    """A name that heads or signs one paper, and a row or a column of figures in another, is a candidate's."""
    papers = [document for document in documents if not is_job_description(document)]
    names = [(name, each) for each in papers for name in dict.fromkeys([*own_names(each), *end_names(each)])]
    spellings = list(dict.fromkeys(name for name, _ in names))
    matcher = Matcher([[name] for name in spellings])
    scored = {
        (spellings[found.person], document.file)
        for document in documents
        for cell in _heads_of_figures(document.blocks)
        for found in matcher.find(cell, Context())
        if found.person is not None and found.end - found.start == len(cell)
    }
    found = [(name, paper) for name, paper in names if any(n == name and file != paper.file for n, file in scored)]
    marked = [cell for each in documents for cell in _heads_of_figures(each.blocks) if is_name(cell)] if found else []
    heads = Matcher([[name] for name in dict.fromkeys([*marked, *(name for name, _ in found)])])
    # An assessor heads a column and signs a paper too, but one that speaks of others.
    return [
        name
        for name, paper in found
        if name in own_names(paper)
        or len({each.person for block in paper.blocks for each in heads.find(block.text, Context())} - {None}) < 2
    ]


def end_names(document: Document) -> list[str]:
    """In a title or a form's first rows, as a signature, or else in the file's name."""
    ends = [block for block in (*document.blocks[:4], *document.blocks[-3:]) if len(block.text) <= 60]
    found = [piece for block in ends for piece in _pieces(block.text) if is_name(piece)]
    filed = file_names(document.file)[:1]
    return [*found, *(name for name in filed if not any(name.split()[-1] in other for other in found))]


def _heads_of_figures(blocks: list[Block]) -> Iterator[str]:
    for block in blocks:
        figures = [at for at, cell in enumerate(block.cells or []) if _SCORE.fullmatch(cell)]
        if block.cells and figures:
            heads = [cell for at, cell in enumerate(block.header or []) if at in figures]
            yield from (tidy(cell) for cell in [*block.cells[:2], *heads] if is_name(cell, labelled=True))


def likely_names(blocks: list[Block]) -> list[str]:
    """Weaker signs, for when no other shows who the candidates are: headings, a table's top row, `A or B?`."""
    names: list[str] = []
    for block in blocks:
        if block.cells and block.header is None and len(across := [*filter(is_name, block.cells[1:])]) > 1:
            names += map(tidy, across)
        elif block.cells:
            names += [tidy(cell) for cell in block.cells[:2] if is_name(cell)][:1]
        elif block.kind == "heading" or re.match(_NUMBERING, plain(block.text[:12])):
            names += _opening_name(block)
        for found in _CHOICE.finditer(plain(block.text)) if not block.cells else ():
            choices = re.split(_ZH_JOIN if found[1] else _EN_JOIN, block.text[found.start() : found.end()])
            names += choices if all(map(is_name, choices)) else []
    return list(dict.fromkeys(names))


def _signed(document: Document) -> Iterator[str]:
    for at, block in enumerate(document.blocks):
        if len(block.text) <= 40 and any(MARK in near.text for near in document.blocks[at : at + 3]):
            yield from _opening_name(block) if block.cells is None else []


def _opening_name(block: Block) -> list[str]:
    numbering = re.match(_NUMBERING, plain(block.text[:12]))
    return list(filter(is_name, _pieces(block.text[numbering.end() if numbering else 0 :][:60])[:1]))


def _pieces(text: str) -> list[str]:
    """The parts of a title line that could each be a name, in the line's own spelling."""
    text = text.replace(details.EN_TITLE + " ", "").replace(details.ZH_TITLE, "|")
    narrow = _KIND_WORDS.sub(lambda found: "|" * len(found[0]), plain(text))
    cuts = [(0, 0), *(found.span() for found in _PIECES.finditer(narrow)), (len(text), len(text))]
    pieces = [text[end:start].strip(" -") for (_, end), (start, _) in pairwise(cuts)]
    spaced = (re.split("[ -]", p) if re.search(HAN, p) and not is_name(p) else [p] for p in pieces if p)
    return [tidy(piece) for pieces in spaced for piece in pieces if tidy(piece)]


def _field_names(text: str) -> Iterator[str]:
    for found in _FIELD.finditer(plain(text)):
        listing = re.split(r"[;；。|\n]|(?<=\w\w)\.\s", text[found.end() : found.end() + 200].strip())[0]
        several = [tidy(part) for part in re.split(r"[、,，]|和| and ", listing) if part.strip()]
        first = [tidy(listing)] if re.fullmatch(rf"{HAN}\s+{HAN}", listing) else _pieces(listing)[:1]
        if len(several) > 1 and all(map(is_name, several)):
            yield from several
        elif first and is_name(first[0], labelled=bool(re.search("(?i)名|name", found[1])) and ":" in found[0]):
            yield first[0]


class _Table:
    def __init__(self, is_roll: bool, file: str) -> None:
        self._file = file
        self._is_roll = is_roll
        """Each row gives a name its marks, so any names along the top are the assessors'."""
        self._columns: list[int] | None = None
        """Where the name stands, or its two parts. None before the first row."""

    def names(self, cells: list[str]) -> list[str]:
        is_first, self._columns = self._columns is None, self._columns or []
        parts = [at for kind in ("given_label", "surname_label") for at, c in enumerate(cells) if is_label(c, kind)]
        if len(parts) == 2 and abs(parts[0] - parts[1]) == 1:
            self._columns = parts
        elif labels := [at for at, cell in enumerate(cells) if is_label(cell, "name_label")]:
            return self._labelled(cells, labels[0])
        elif self._columns and max(self._columns) < len(cells):
            name = " ".join(cells[at] for at in self._columns)
            return [tidy(name)] if is_name(name, labelled=True) else []
        elif is_first and sum(is_name(cell) and is_chinese(cell) for cell in cells[1:]) >= max(2, len(cells) - 2):
            return [tidy(cell) for cell in cells[1:] if is_name(cell)]
        return []

    def _labelled(self, cells: list[str], at: int) -> list[str]:
        after = [cell for cell in cells[at + 1 :] if cell]
        self._columns = []
        if any(pattern("relation").search(cell) for cell in cells):
            return []
        if self._is_roll and at == 0:
            self._columns = [at]
            return []
        if len(after) > 1 and all(map(is_name, after)) and not re.search(r"\d", "".join(after)):
            self._columns = [at]
            return [tidy(cell) for cell in after] if at == 0 else []
        is_form = any(MARK in cell for cell in cells) or (len(after) > 1 and details.is_label(after[1]))
        if after and is_name(after[0], labelled=is_form or (len(after) == 1 and after[0] in self._file)):
            return [tidy(after[0])]
        self._columns = [at]
        return []
