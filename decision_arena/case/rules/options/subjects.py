"""Whom each part of a shared document's prose is about: one option, several, or all of them."""

import re
from collections.abc import Iterator
from itertools import islice, pairwise

from decision_arena.case.mention import narrow
from decision_arena.case.rules.options.finding import Names
from decision_arena.case.rules.papers.passages import Place, parts, split_ref
from decision_arena.case.rules.requirements.bounds import amounts
from decision_arena.case.rules.vocabulary import find, has, is_only, keys, pattern, without

_LONGEST_TABLE = 60
_MOST_ANSWERS = 7
_BREAKS = r"[，；;]|,(?!\d{3})| (?:and|while|whereas|but) "
_CLAUSES = r"[，；;]| (?:while|whereas|but) "


def subject_of(place: Place, names: Names) -> str | None:
    """The option that a section or a list is about."""
    above = (names.within(text) for text in (place.lead, _caption(place), *reversed(place.headings)))
    named = next(filter(None, above), [])
    if named == names.within(place.heading):
        named = _unmarked_heading(place, names) or named
    return named[0] if len(named) == 1 else None


def _lines_above(place: Place) -> Iterator[str]:
    """From the place itself up to its heading, without tables."""
    for block in reversed(place.document.blocks[max(place.position - _LONGEST_TABLE, 0) : place.position + 1]):
        if block.text == place.heading or block.sheet != place.block.sheet:
            return
        yield from [] if block.cells else [block.text]


def _unmarked_heading(place: Place, names: Names) -> list[str]:
    """A line that is only a name, or the heading over again with another name in it, and is not marked as one."""

    def frame(text: str) -> list[str]:
        bare = without("name.legal_form", without("name.organisation", split_ref(text)[1]))
        return re.findall(r"[^\W\d]+", names.blank(bare).lower())

    def is_title(text: str) -> bool:
        return len(text) < 80 and bool(names.only(text)) and not amounts(text) and frame(text) in frames

    is_sectioned = bool(names.within(place.heading))
    frames = [[], frame(place.heading)] if is_sectioned else [[]]
    for text, above in pairwise([*_lines_above(place), ""]):
        if is_title(text):
            # Names one under another are a list, and what follows is not about the last.
            return names.within(text) if is_sectioned or not is_title(above) else []
        if not is_sectioned and len(text) < 40 and text != place.block.text and not re.search(r"[\d.。:：]", text):
            break
    return []


def is_common_table(place: Place, names: Names) -> bool:
    """Its title says that it holds for every option."""
    titles = f"{_caption(place)} ; {place.heading}"
    return has("name.for_all", titles) and not has("name.not_alike", titles) and not names.within(titles)


def _caption(place: Place) -> str:
    """The line above a table. On a sheet nothing marks it as a heading."""
    earlier = place.document.blocks[max(place.position - _LONGEST_TABLE, 0) : place.position]
    earlier = [block for block in earlier if block.sheet == place.block.sheet]
    for block in reversed(earlier if place.block.cells else []):
        if block.table != place.block.table or sum(bool(cell.strip()) for cell in block.cells or []) < 2:
            is_title = len(block.text) < 100 and not block.text.endswith((".", "。")) and not block.header
            return block.text if is_title and sum(bool(cell.strip()) for cell in block.cells or []) < 2 else ""
    return ""


def attributed(place: Place, names: Names, about: str | None, *, is_record: bool) -> Iterator[tuple[list[str], str]]:
    """Each sentence, or each part of one that compares options, with those that it speaks of."""
    section = about or subject_of(place, names)
    is_common = is_record and not section and _is_of_all(place.heading, names, is_heading=True)
    default = [section] if section else names.ids * is_common
    current = default
    for sentence in place.sentences:
        named = names.within(sentence)
        spoken_of = names.within(_without_yardsticks(sentence, names)) or ([] if section else named)
        is_split = len(spoken_of) > 1 or has("name.others", sentence)
        for piece in _pieces(sentence, names) if is_split else [sentence]:
            if here := [each for each in names.within(piece) if each in spoken_of]:
                current = here if len(here) == 1 or (is_record and _opens_with_all(piece, names)) else []
            elif has("name.latter", piece) and len(names.within(place.block.text)) > 1:
                current = []
            elif not section and is_record and len(current) == 1 and _is_of_the_others(piece, place, names):
                yield [option for option in names.ids if option not in current], piece
                current = []
                continue
            elif not section and is_record and not named and _is_of_all(piece, names):
                yield names.ids, piece
                current = default
                continue
            elif not section and has("name.everyone", piece):
                current = []
            yield current, piece
        current = default if len(spoken_of) > 1 else current


def _without_yardsticks(sentence: str, names: Names) -> str:
    """In "it is slower than B", nothing is said of B. In "than B, which took an hour", something is."""
    plain, blanked = narrow(sentence), names.blank(sentence)
    for found in pattern("name.yardstick").finditer(blanked) if plain != blanked else ():
        rest = blanked[found.end() :]
        end = len(blanked) - len(rest.lstrip())
        clause = re.split(_CLAUSES + r"|,(?!\d{3})", rest)[0]
        if not has("name.goes_on", rest.lstrip()) and not amounts(clause):
            plain = plain[: found.end()] + blanked[found.end() : end] + plain[end:]
    return plain


def _is_of_the_others(text: str, place: Place, names: Names) -> bool:
    """Their count must be that of the other options, in a paragraph that counts off nothing else."""
    found = find("name.others", text)
    before = place.block.text.partition(text)[0]
    return bool(found and _counts(found[0]) == [len(names.ids) - 1] and not has("name.counting", before))


def _counts(text: str) -> list[int]:
    return [int(key.rpartition("_")[2]) for key in keys("name") if key.startswith("name.of_") and has(key, text)]


def _pieces(sentence: str, names: Names) -> Iterator[str]:
    for clause in parts(sentence, _CLAUSES):
        yield from [clause] if _opens_with_all(clause, names) else parts(clause, _BREAKS)


def _opens_with_all(text: str, names: Names) -> bool:
    """Its subject is every option that it names, as in "A and B keep their data here"."""
    plain, blanked = narrow(text), names.blank(text)
    spans = [at for at, (a, b) in enumerate(zip(plain, blanked, strict=True)) if a != b]
    if len(names.within(text)) < 2 or has("name.not_alike", text):
        return False
    series = pattern("name.joint").sub("", split_ref(blanked[: spans[-1] + 1])[1] or blanked[: spans[-1] + 1])
    return not series.strip(" ,") and bool(re.search(r"\w", blanked[spans[-1] :]))


def _is_of_all(text: str, names: Names, *, is_heading: bool = False) -> bool:
    """A count, if it gives one, must be that of the options."""
    found = find("name.all", text)
    if is_heading:
        is_bare = bool(found and len(found[0]) + 4 > len(split_ref(text)[1]))
        return is_only("name.in_common", split_ref(text)[1]) or (is_bare and _is_of_all(text, names))
    if found is None or len(names.ids) < 2 or has("name.not_alike", text):
        return False
    return _counts(found[0]) in ([], [len(names.ids)])


def as_said_of_one(text: str) -> str:
    """ "None sends data abroad" denies it of each."""
    return pattern("name.none").sub(lambda found: "not " if found[0].isascii() else "不", text)


def question_above(place: Place) -> str:
    """A heading or a line that asks something, which the lines below it answer for each option."""
    lines = (narrow(split_ref(text)[1]) for text in (*islice(_lines_above(place), _MOST_ANSWERS), place.heading))
    asked = next((text for text in lines if len(text) < 200 and (text.endswith("?") or has("name.asking", text))), "")
    if place.is_heading or asked in narrow(place.block.text):
        return ""
    return pattern("name.asking").sub("", asked).strip()
