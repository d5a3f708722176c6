"""What a person's name looks like, and what kind of hiring document a file is."""

import re
from collections import Counter
from functools import cache
from pathlib import Path, PurePosixPath

from decision_arena.case.hiring import details
from decision_arena.case.hiring.plain import HAN, plain
from decision_arena.case.vocabulary import load_patterns
from decision_arena.domain.document import Block, Document

PATTERNS = load_patterns(Path(__file__).parent / "hiring" / "names.toml")
_TITLE_BLOCKS = 3
_LONGEST_TITLE = 60
_SECTION = re.compile(
    rf"({PATTERNS['cv_section']})(?: ?[:|(/]|.{{0,4}}$| (?:and|&) | ?(?<![a-z])(?<![a-z] )[a-z\d])", re.I
)
_DECORATION = re.compile(
    rf"{re.escape(details.EN_TITLE)}|{re.escape(details.ZH_TITLE)}|{details.MARK}|\b(?:Dr|Prof|Mrs?|Ms|Miss)\b\.?"
    rf"|^(?:{PATTERNS['rank']})\.? (?=[A-Z]\S* [A-Z])"
    rf"|(?<=\w)[, ]+{PATTERNS['letters_after']}(?!\w)|[(（][^()（）]*[)）]"
    r"|(?<=[a-z]),? [B-DF-HJ-NP-TV-XZ]{2,5}\b|(?<=\w\w)同志$"
)
_CAPITALS_AFTER = re.compile(r"(?P<name>.*[a-z] (?:\S+ )?(?P<last>[^\s,]*[a-z]))(?P<letters>(?:,? [A-Z]{2,7})+)")


@cache
def pattern(name: str) -> re.Pattern[str]:
    return re.compile(PATTERNS[name], re.IGNORECASE)


def tidy(text: str) -> str:
    """`Dr Jane Doe, PhD` is `Jane Doe`, and `林 晓 棠` is `林晓棠`."""
    bare = " ".join(_DECORATION.sub(" ", text).split()).strip(" ,.，。")
    return re.sub(r"(?<=[^\x00-\u2e7f]) (?=[^\x00-\u2e7f])", "", bare)


def without_letters(name: str, papers: str) -> str:
    """`Jane Doe MIET` has letters after her name. `Mei Ling CHAN` has a surname, which other papers keep."""
    found = _CAPITALS_AFTER.fullmatch(name)
    if not found or not re.match(rf",| {PATTERNS['grade']}\b", found["letters"]):
        return name
    first = found["letters"].strip(", ").split()[0].strip(",")
    is_a_word = re.search(rf"(?<![A-Za-z])(?:{first.title()}|{first.lower()})(?![a-z])", papers)
    is_left_out = re.search(rf"{re.escape(found['last'])}(?![a-z]|[\W_]*{first})", papers, re.I)
    return found["name"] if is_left_out and not is_a_word else name


def is_name(text: str, *, labelled: bool = False) -> bool:
    """Under a label such as 姓名, a rare surname or a single word is a name too."""
    if len(text) > _LONGEST_TITLE:
        return False
    name = plain(tidy(text))
    if not name or details.is_any_label(name):
        return False
    if re.fullmatch(rf"{HAN}{{1,8}}(?:[·•・]{HAN}{{1,8}})+", name):
        return True
    if re.fullmatch(rf"{HAN}{{2,4}}", name):
        surname = pattern("surname").match(name)
        fits = surname is not None and len(name) - surname.end() in ((1, 2) if len(name) < 4 else (2,))
        return (fits or labelled) and not pattern("zh_word").search(name)
    words = [word for word in re.split(r",? ", name) if not re.fullmatch(PATTERNS["particle"], word)]
    return (
        (1 if labelled else 2) <= len(words) <= 4
        and all(re.fullmatch(r"(?:[^\W\d_]+['.-]?)+", word) and word[0].isupper() for word in words)
        and any(len(word.strip(".")) > 1 for word in words)
        and not re.search(HAN, name)
        and not any(pattern("en_word").fullmatch(word.strip(".")) for word in words)
    )


def top_of(document: Document) -> list[Block]:
    return [block for block in document.blocks if block.kind != "margin"][:_TITLE_BLOCKS]


def is_titled(document: Document, kind: str) -> bool:
    titles = [block.text for block in top_of(document) if len(block.text) <= _LONGEST_TITLE and not block.cells]
    return any(pattern(kind).search(plain(title)) for title in [PurePosixPath(document.file).stem, *titles])


def is_job_description(document: Document) -> bool:
    if pattern("job_title").search(plain(PurePosixPath(document.file).stem)):
        return True
    is_filed_under_one = any(
        is_name(b.text) and tidy(b.text).split()[-1] in document.file for b in top_of(document)[:1]
    )
    if is_titled(document, "cv_title") or (is_filed_under_one and is_titled(document, "about_one")):
        return False
    if any(details.pattern("job_words").search(plain(block.text[:40])) for block in document.blocks):
        return True
    # An application names the vacancy too, but under its writer's name.
    is_signed = any(is_name(block.text) and tidy(block.text) in document.file for block in top_of(document)[:1])
    is_voiced = any(pattern("job_voice").search(plain(block.text)) for block in document.blocks if not block.cells)
    is_about_people = is_titled(document, "about_one") or pattern("bundle_title").search(plain(document.file))
    return (is_titled(document, "job_title") or (is_voiced and not is_about_people)) and not is_signed


def cv_sections(document: Document) -> Counter[str]:
    """How often each of a CV's usual headings occurs."""
    openings = (re.sub(r"^[\W\d_一二三四五六七八九十]+", "", plain(block.text[:40])) for block in document.blocks)
    return Counter(found[1].lower() for opening in openings if (found := _SECTION.match(opening)))


def is_cv(document: Document) -> bool:
    return not is_job_description(document) and (len(cv_sections(document)) > 1 or is_titled(document, "cv_title"))
