"""Who the candidates are, and which files are whose."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from decision_arena.case.hiring.finding import (
    cv_names,
    end_names,
    fellow_names,
    file_names,
    fuller_names,
    headed_names,
    is_chinese,
    likely_names,
    listed_names,
    own_names,
    scored_names,
)
from decision_arena.case.hiring.matcher import Context, Key, Matcher, full_forms, key_of
from decision_arena.case.names import cv_sections, is_cv, is_job_description, is_titled, top_of, without_letters
from decision_arena.domain.document import Block, Document
from decision_arena.wording import language_of

_YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)(?:[.年/-]\d\d?(?!\d))?")
_OPENING = 4
_PERIOD = re.compile(r"[Ss]ince (?:\w+ )?(?:19|20)\d\d|(?:19|20)\d\d[\d年月./]{0,4} ?(?:[–—~至起]|- |to |onwards)")


@dataclass
class Entry:
    spellings: list[str]
    """Empty for a CV on which no name was found."""
    documents: list[Document] = field(default_factory=list)
    candidate: bool = True


class _Roster:
    def __init__(self, documents: Sequence[Document]) -> None:
        self._papers = " | ".join(text for each in documents for text in (each.file, *(b.text for b in each.blocks)))
        self.entries: list[Entry] = []
        self._by_form: dict[Key, list[Entry]] = defaultdict(list)
        self._by_word: dict[str, list[Entry]] = defaultdict(list)

    def known(self, name: str) -> list[Entry]:
        name = without_letters(name, self._papers)
        return self._by_form.get(key_of(name)) or next(
            (self._by_form[form] for form in sorted(full_forms(name)) if form in self._by_form), []
        )

    def with_word(self, word: str) -> list[Entry]:
        return self._by_word.get(word, [])

    def add(self, spellings: list[str], entry: Entry | None = None) -> Entry:
        if entry is None:
            entry = Entry([])
            self.entries.append(entry)
        for spelling in (without_letters(each, self._papers) for each in spellings):
            if key_of(spelling) not in map(key_of, entry.spellings):
                for word in set(key_of(spelling)) if not entry.spellings else ():
                    self._by_word[word].append(entry)
                entry.spellings.append(spelling)
                for form in full_forms(spelling):
                    self._by_form[form].append(entry)
        return entry


def find_people(documents: Sequence[Document], extra_names: Sequence[str], typed: str) -> list[Entry]:
    """An added name may give other spellings of the same person: `林晓棠=Lynn Lin`."""
    added = [[part.strip() for part in re.split("[=＝]", name) if key_of(part)] for name in extra_names]
    added = [spellings for spellings in added if spellings]
    roster = _Roster(documents)
    rest, listed = _add_cvs(roster, documents, added)
    request = [Block(locator="", text=line) for line in typed.splitlines()]
    _add_listed(roster, _in_full([*listed, *scored_names(rest), *listed_names(request)], rest))
    known_so_far = Matcher([entry.spellings for entry in roster.entries])
    tops = {
        d.file: " ".join([d.file, *(b.text[:20] for b in top_of(d)[:1])]) for d in rest if not is_job_description(d)
    }
    fellows = (
        fellow_names(each.blocks, known_so_far, " ".join(top for file, top in tops.items() if file != each.file))
        for each in rest
        if any(block.cells for block in each.blocks)
    )
    _add_listed(roster, _in_full([name for names in fellows for name in names], rest))
    if not roster.entries:
        shared = [document.blocks for document in rest if not is_job_description(document)]
        _add_listed(roster, likely_names(request) or [name for blocks in shared for name in likely_names(blocks)])
    # Where there are CVs, a name in the background is more likely the hiring manager's.
    asked = typed.partition("\n")[0] if any(entry.documents for entry in roster.entries) else typed
    for spellings in added:
        known = next((entry for name in spellings for entry in roster.known(name)), None)
        roster.add(spellings, known).candidate = known.candidate if known else _stands_alone(spellings, rest, asked)
    if not any(entry.candidate for entry in roster.entries):
        for entry in roster.entries:
            entry.candidate = True
    entries = _with_nameless_claimed(roster.entries)
    _assign(entries, rest)
    return entries


def _add_cvs(
    roster: _Roster, documents: Sequence[Document], added: list[list[str]]
) -> tuple[list[Document], list[str]]:
    """Returns the documents that are not one person's CV, and the names that they list."""
    rest, listed = [], []
    matcher = Matcher(added)
    for document in sorted(documents, key=lambda document: document.file):
        names, sections = listed_names(document.blocks, document.file), cv_sections(document)
        is_one_career = len(sections) > 1 and sum(times > 1 for times in sections.values()) < 2
        is_bundle = not is_one_career and (len(sections) > 1 or is_titled(document, "bundle_title"))
        if is_bundle and not _is_signed(document) and len(both := [*names, *headed_names(document)]) > 1:
            names = both
        several = len(set(map(key_of, names))) > 1
        if (is_cv(document) or _tells_a_career(document)) and (
            not several or (is_one_career and max(sections.values()) == 1)
        ):
            spellings = cv_names(document, names[:1])
            if (given := _added_at_top(document, matcher, added)) and not matcher.find(
                " | ".join(spellings), Context()
            ):
                spellings = given
            same = (entry for name in spellings for entry in roster.known(name) if not _is_namesake(entry, document))
            roster.add(spellings, next(same, None)).documents.append(document)
        else:
            rest.append(document)
            listed += names if several or not is_job_description(document) else []
            listed += file_names(document.file)[:1] if _is_about_one(document, names) else []
    return rest, listed


def _in_full(names: list[str], shared: list[Document]) -> list[str]:
    """A score sheet may say `Szeto` or `W. Szeto` where a covering report says `Winnie Szeto`."""
    words = {name: [word for word in re.split(",? ", name) if len(word.strip(".")) > 1] for name in names}
    short = {name: found[0] for name, found in words.items() if len(found) == 1 and not is_chinese(name)}
    fuller = fuller_names(shared) if short else {}
    options = (fuller.get(key_of(short.get(name, "")), set()) for name in names)
    return [*names, *(min(found) for found in options if len(found) == 1)]


def _add_listed(roster: _Roster, names: list[str]) -> None:
    """A score sheet's `Priya` or `P. Nandakumar` is the person whose CV gives the name in full."""
    for group in ([name for name in names if _is_whole(name)], names):
        matcher = Matcher([entry.spellings for entry in roster.entries])
        for name in sorted(group, key=len, reverse=True):
            is_short_form = any(found.end - found.start == len(name) for found in matcher.find(name, Context()))
            if not is_short_form and not roster.known(name):
                roster.add([name], _same_person(name, roster, names))


def _same_person(name: str, roster: _Roster, listed: list[str]) -> Entry | None:
    """A sheet's `Kate Hale` is the `Katherine Hale-Smith` of a CV, if no other CV fits and she is not listed too."""
    key = key_of(name)
    alike = [
        entry
        for entry in (roster.with_word(key[-1]) if len(key) > 1 and not is_chinese(name) else [])
        if entry.documents and (own := key_of(entry.spellings[0]))[0][:3] == key[0][:3] and key[-1] in own[1:]
    ]
    is_free = len(alike) == 1 and not any(entry is alike[0] for other in listed for entry in roster.known(other))
    return alike[0] if is_free else None


def _is_whole(name: str) -> bool:
    return len(name) > 2 if is_chinese(name) else sum(len(word.strip(".")) > 1 for word in name.split()) > 1


def _added_at_top(document: Document, matcher: Matcher, added: list[list[str]]) -> list[str]:
    texts = [document.file, *(block.text[:40] for block in top_of(document))] if added else []
    people = (found.person for text in texts for found in matcher.find(text, Context()))
    return next((added[person] for person in people if person is not None), [])


def _is_about_one(document: Document, names: list[str]) -> bool:
    in_file = file_names(document.file)[:1]
    mentioned = any(name in block.text for name in in_file for block in top_of(document))
    return mentioned and not names and is_titled(document, "about_one") and not is_job_description(document)


def _is_signed(document: Document) -> bool:
    """It opens with a name, the only one that its file bears."""
    filed = file_names(PurePosixPath(document.file).name)
    is_shared = len(filed) > 1 or re.search("等|et al|others", document.file)
    return not is_shared and any(name.split()[-1].lower() in document.file.lower() for name in own_names(document)[:1])


def _tells_a_career(document: Document) -> bool:
    """Whatever its headings: it is one person's, and dates more than one job."""
    is_dated = _is_signed(document) and sum(len(_PERIOD.findall(block.text)) for block in document.blocks) > 1
    return is_dated and not is_job_description(document) and not is_titled(document, "about_one")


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


def _with_nameless_claimed(entries: list[Entry]) -> list[Entry]:
    """A CV whose name was not recognised belongs to the one candidate whom it names, if that person has no other."""
    matcher = Matcher([entry.spellings if entry.candidate else [] for entry in entries])
    kept = []
    for entry in entries:
        texts = [] if entry.spellings else [t for d in entry.documents for t in (d.file, *(b.text for b in d.blocks))]
        named = {found.person for text in texts for found in matcher.find(text, Context())}
        if len(named) == 1 and (owner := named.pop()) is not None and not entries[owner].documents:
            entries[owner].documents += entry.documents
        else:
            kept.append(entry)
    return kept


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
        headed = named([document.file, *own_names(document)]) or is_titled(document, "about_one")
        neighbours = folders.get(PurePosixPath(document.file).parent, set())
        opening = named([*(block.text for block in document.blocks[:_OPENING]), *end_names(document)]) - {None}
        headed = headed or any(not entries[at or 0].documents for at in opening)
        if len(everyone) == 1 and None not in everyone and headed:
            entries[everyone.pop() or 0].documents.append(document)
        elif len(folders) > 1 and len(neighbours) == 1 and everyone <= {*neighbours, None} and "/" in document.file:
            entries[min(neighbours)].documents.append(document)
