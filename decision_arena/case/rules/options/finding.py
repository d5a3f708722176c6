"""Who or what is being chosen between, under which names, and which files are each one's own."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from decision_arena.case.mention import narrow
from decision_arena.case.rules.options.bystanders import is_bystander
from decision_arena.case.rules.options.peers import peers
from decision_arena.case.rules.options.rolls import is_name, listed_names, recurs, vouched_for
from decision_arena.case.rules.options.spellings import abbreviates, core, is_same, short_form
from decision_arena.case.rules.options.topic import alternatives, proposal
from decision_arena.case.rules.papers.authors import Author, authors
from decision_arena.case.rules.papers.passages import Place
from decision_arena.case.rules.papers.sources import Source
from decision_arena.case.rules.vocabulary import has, pattern, without
from decision_arena.domain.case import Option
from decision_arena.domain.document import Citation
from decision_arena.domain.text import fold

_CAPITALS = r"\b[A-Z][\w&-]*(?: [A-Z&][\w&-]*){0,5}"
_MOST_COMPARED = 12


@dataclass
class _Found:
    names: list[str]
    files: list[str] = field(default_factory=list)
    citations: list[Citation] = field(default_factory=list)
    short: list[str] = field(default_factory=list)


class Names:
    """Finds the options that a text names. The longest name wins, so that Plan AB is not Plan A."""

    def __init__(self, options: Sequence[Option]) -> None:
        self.ids = [option.id for option in options]
        self._ids = {fold(name): option.id for option in options for name in (option.name, *option.aliases)}
        spellings = sorted({narrow(n) for o in options for n in (o.name, *o.aliases)}, key=lambda n: (-len(n), n))
        either = "|".join(r"\s*".join(map(re.escape, name.replace(" ", ""))) for name in spellings) or "(?!)"
        self._pattern = re.compile(
            rf"(?:(?<![A-Za-z])|(?![A-Za-z]))(?:{either})(?:(?<![A-Za-z\d])|(?![A-Za-z\d]))", re.I
        )

    def within(self, text: str) -> list[str]:
        found = (self._ids.get(fold(name)) for name in self._pattern.findall(narrow(text)))
        return list(dict.fromkeys(filter(None, found)))

    def only(self, text: str) -> str | None:
        named = self.within(text)
        return named[0] if len(named) == 1 else None

    def blank(self, text: str) -> str:
        return self._pattern.sub(lambda name: " " * len(name[0]), narrow(text))


def find_options(topic: str, sources: Sequence[Source], people: Sequence[Option]) -> list[Option]:
    return _with_files(list(people) or _found_in(topic, sources), sources)


def _found_in(topic: str, sources: Sequence[Source]) -> list[Option]:
    found: list[_Found] = []
    for name, source, place in _bidders(sources):
        _add(found, name, place, source.document.file)
    bidders = len(found)
    text = fold(" ".join(place.block.text for source in sources for place in source.places))
    asked = [
        _known_part(name, text, is_first=at == 0) if sources else name for at, name in enumerate(alternatives(topic))
    ]
    listed = list(listed_names(sources, topic, strict=bidders > 1))
    beside = [] if bidders > 1 else vouched_for(peers(sources), sources, topic)
    listed = listed if bidders else vouched_for(listed, sources, topic)
    if listed and not bidders and not recurs(listed, sources) and recurs(beside, sources):
        listed = beside
    listed, beside = (_contenders(group, sources) for group in (listed, beside))
    # A list with none of the names that the question gives is a list of something else.
    if not asked or not all(asked) or any(is_same(name, other) for name, _ in listed for other in asked):
        for name, place in listed:
            _add(found, _mended(name, sources), place)
    for cell in sorted({cell for s in sources if s.kind == "record" for p in s.places for cell in _short_cells(p)}):
        # A table's own shorthand for a bidder, such as the middle of its name.
        holders = [each for each in found if each.files and abbreviates(cell, each.names[0])]
        if len(holders) == 1 and cell not in holders[0].names:
            holders[0].names.append(cell)
    is_about_them = all(asked) and any(is_same(name, each.names[0]) for name in asked for each in found)
    for name in filter(None, asked) if len(found) < 2 or is_about_them else ():
        if not _is_known_by_its_opening(name, asked, found):
            _add(found, name, None)
    # One name alone leaves nothing to choose between.
    for name, place in [] if found[1:] or proposal(topic) else beside:
        _add(found, name, place)
    if not found and not any(has("kind.contest", source.name) for source in sources) and (name := proposal(topic)):
        found.append(_Found([name]))
    if sources:
        found.sort(key=lambda each: fold(each.names[0]))
    return _with_aliases(found, sources)


def _bidders(sources: Sequence[Source]) -> list[Author]:
    """A reply is often headed with the number of the enquiry, which is nobody's name."""
    titles = " ; ".join(source.name for source in sources if source.kind == "rules")
    return [author for author in authors(sources) if not (author[0] in titles and re.search(r"\d", author[0]))]


def _is_known_by_its_opening(name: str, asked: Sequence[str], found: Sequence[_Found]) -> bool:
    """The question may say "the Alder store" for a table's "Alder Riverside", if no other is called Alder."""
    short = short_form(name)
    namesakes = [each for each in found if short_form(each.names[0]) == short and not is_same(name, each.names[0])]
    is_alone = sum(short_form(other) == short for other in asked) == 1 and not has("name.lettered", name)
    return bool(short) and is_alone and len(namesakes) == 1 and not any(is_same(name, e.names[0]) for e in found)


def _contenders(group: list[tuple[str, Place]], sources: Sequence[Source]) -> list[tuple[str, Place]]:
    times = Counter(name for name, _ in group)
    if len(times) > _MOST_COMPARED:
        return group
    # Each is set beside those that stand as often as any, so that two bystanders do not hide each other.
    fellows = [name for name in times if times[name] == max(times.values()) and not has("name.baseline", name)]
    return [(name, place) for name, place in group if not is_bystander(name, place, fellows, sources)]


def _known_part(name: str, text: str, *, is_first: bool) -> str:
    """The documents show where a series of names starts and ends, and English shows it by capitals too."""
    if fold(name) in text:
        return name
    if name.isascii():
        run = re.search(rf"{_CAPITALS}$" if is_first else rf"^{_CAPITALS}", name)
        return run[0] if run and fold(run[0]) in text else ""
    pieces = (name[-size:] if is_first else name[:size] for size in range(len(name) - 1, 1, -1))
    return next((piece for piece in pieces if fold(piece) in text), "")


def _mended(name: str, sources: Sequence[Source]) -> str:
    """A narrow column of a PDF breaks a word in two."""
    joined = re.sub(r"(?<=[a-z]) (?=[a-z])", "", name)
    is_known = joined != name and any(joined in place.block.text for source in sources for place in source.places)
    return joined if is_known else name


def _short_cells(place: Place) -> list[str]:
    return [cell for cell in place.block.cells or [] if re.fullmatch(r"[一-鿿]{3,8}", cell)]


def _add(found: list[_Found], name: str, place: Place | None, file: str = "") -> None:
    same = [each for each in found if any(is_same(name, other) for other in each.names)]
    exact = [each for each in same if fold(name) in map(fold, each.names)]
    if not same and not file:
        same = [
            each for each in found if each.files and short_form(name) and short_form(name) == short_form(each.names[0])
        ]
    if len(exact or same) > 1:
        return
    entry = (exact or same or [_Found([])])[0]
    if not entry.names:
        found.append(entry)
    entry.names += [name] * (name not in entry.names)
    entry.files += [file] * bool(file)
    # A file named after a part of the name shows where the short form starts, after a town that no list holds.
    stem = re.findall(r"[一-鿿]{2,}", without("kind.offer", PurePosixPath(file).stem))
    entry.short += [
        word[:2] for word in stem if word[:2] in name[2:] and (word[:4] in name or abbreviates(word[:4], name))
    ]
    if place and not entry.citations and name in place.block.text:
        entry.citations.append(place.cite(name))


def _with_aliases(found: list[_Found], sources: Sequence[Source]) -> list[Option]:
    def forms(each: _Found) -> list[str]:
        lettered = [match[0] for name in each.names if (match := pattern("name.lettered").match(narrow(name)))]
        inner = [name[:2] for name in each.names[1:] if not name.isascii() and name[:2] in each.names[0][2:]]
        return list(
            dict.fromkeys(
                [*each.names, *lettered, *map(core, each.names), *map(short_form, each.names), *each.short, *inner]
            )
        )

    uses = Counter(form for each in found for form in set(map(fold, forms(each))))
    rules = " ".join(p.block.text for source in sources if source.kind == "rules" for p in source.places)
    lower = set(re.findall(r"\b[a-z]+\b", " ".join(p.block.text for source in sources for p in source.places)))
    # Rules that use the short form of every option on a shortlist are naming them.
    shorts = {short_form(each.names[0]) for each in found if not each.files}
    are_named = len(shorts) > 1 and all(short and short in rules for short in shorts)

    def is_distinct(form: str, each: _Found) -> bool:
        """A short form that the rules use apart from the name is an ordinary word."""
        is_apart = rules.count(form) > sum(rules.count(n) for n in each.names) and not (are_named and form in shorts)
        is_common = form.lower() in lower if form.isascii() else is_apart
        return len(form) > 1 and uses[fold(form)] == 1 and (form in each.names or (not is_common and is_name(form)))

    return [
        Option(
            id=f"opt{n}",
            name=each.names[0],
            aliases=[form for form in forms(each)[1:] if is_distinct(form, each)],
            files=sorted(each.files),
            citations=each.citations,
        )
        for n, each in enumerate(found, 1)
    ]


def _with_files(options: list[Option], sources: Sequence[Source]) -> list[Option]:
    """A contract, test report or letter that names one option at its top, and no other anywhere, is that one's."""
    names, owned = Names(options), {file for option in options for file in option.files}
    more: dict[str | None, list[str]] = {}
    for source in sources:
        if source.kind != "rules" and source.document.file not in owned:
            top = " ; ".join([source.name, *(place.block.text for place in source.places[:3])])
            owner = names.only(source.name if source.kind == "addendum" else top)
            if owner and names.only(" ; ".join([top, *(f"{p.block.sheet} {p.block.text}" for p in source.places)])):
                more.setdefault(owner, []).append(source.document.file)
    return [o.model_copy(update={"files": sorted([*o.files, *more.get(o.id, [])])}) for o in options]
