"""Shares out the sentences and rows of the documents among the options."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from decision_arena.case.rules.options.evidence import Cell, Evidence, Statement
from decision_arena.case.rules.options.finding import Names
from decision_arena.case.rules.options.series import in_series
from decision_arena.case.rules.options.subjects import (
    as_said_of_one,
    attributed,
    is_common_table,
    question_above,
    subject_of,
)
from decision_arena.case.rules.papers.passages import LONGEST_QUOTE, Place, split_ref
from decision_arena.case.rules.papers.sources import Source
from decision_arena.case.rules.requirements.bounds import amounts
from decision_arena.case.rules.terms import terms
from decision_arena.case.rules.vocabulary import has, is_only, without
from decision_arena.case.unit_hints import hinted_unit, unit_hint
from decision_arena.domain.case import Option

_MODEL = re.compile(r"(?<![A-Za-z\d])(?!ISO)[A-Z]{1,5}(?:-[A-Z]?\d+|\d{2,})[A-Z\d]*")
_SERIAL = re.compile(r"(?<![\w-])(?!ISO|IEC|EN-)[A-Z]{1,5}-\d{3,}(?![\d-])", re.A)


def gather(options: Sequence[Option], sources: Sequence[Source]) -> list[Evidence]:
    names = Names(options)
    owners = {file: option.id for option in options for file in option.files}
    found: dict[str, list[Statement]] = {option.id: [] for option in options}
    serials = _serials(sources, owners)
    for source in sources:
        owner = owners.get(source.document.file)
        # With one option, every record is about it.
        about = owner or (options[0].id if len(options) == 1 and _is_no_rivals(source, options[0]) else None)
        letters = bound_together(source, names) if about is None else {}
        for place in source.places:
            said = _in_row if place.block.cells else _in_prose
            author = letters.get(place.headings)
            subjects = [about or author]
            if source.kind == "record" and place.block.header and not any(subjects) and _is_of_all(place, names):
                subjects = [*names.ids]
            told = [pair for subject in subjects for pair in said(source, place, names, subject, bool(owner or author))]
            for option, statement in told or _by_serial(source, place, serials):
                found[option] += [statement] if statement.cells else []
    return [Evidence(option, _of_the_offered_model(_with_questions(said))) for option, said in found.items()]


def _serials(sources: Sequence[Source], owners: Mapping[str, str]) -> dict[str, set[str]]:
    """The numbers of certificates, policies and models, with the options in whose own papers each stands."""
    found: dict[str, set[str]] = {}
    for source in sources:
        if owner := owners.get(source.document.file):
            for serial in _SERIAL.findall(" ".join(place.block.text for place in source.places)):
                found.setdefault(serial, set()).add(owner)
    return found


def _by_serial(source: Source, place: Place, serials: Mapping[str, set[str]]) -> Iterator[tuple[str, Statement]]:
    """A record may name nobody, and give only the number of the certificate that it is about."""
    for text in [place.block.text] if place.block.cells else place.sentences:
        holders = {option for serial in _SERIAL.findall(text) for option in serials.get(serial, ())}
        if len(holders) == 1 and source.kind != "rules":
            yield holders.pop(), Statement(source, place, text[:LONGEST_QUOTE], (Cell(text),))


def _is_of_all(row: Place, names: Names) -> bool:
    return not names.within(" ; ".join([*(row.block.header or []), row.block.text])) and is_common_table(row, names)


def _is_no_rivals(source: Source, only: Option) -> bool:
    return source.kind == "record" or (source.kind == "offer" and not only.files)


def _of_the_offered_model(statements: list[Statement]) -> list[Statement]:
    """A maker's table of its range has rows or columns for models that are not on offer."""
    tables: dict[object, set[str]] = {}
    for statement in (each for each in statements if each.place.block.header):
        labels = [*(statement.place.block.cells or [])[:1], *(statement.place.block.header or [])]
        found = (model[0] for label in labels if (model := _MODEL.match(label)))
        tables.setdefault((statement.source, statement.place.block.table), set()).update(found)
    others: dict[object, set[str]] = {}
    for table, models in tables.items():
        if len(models) > 1 and len({re.split(r"[\d-]", model)[0] for model in models}) == 1:
            elsewhere = " ".join(s.text for s in statements if (s.source, s.place.block.table) != table)
            offered = models & set(_MODEL.findall(elsewhere))
            others[table] = models - offered if len(offered) == 1 else set()
    kept = []
    for statement in statements:
        unwanted = others.get((statement.source, statement.place.block.table), set())
        cells = tuple(cell for cell in statement.cells if not unwanted & set(_MODEL.findall(cell.column)))
        if not unwanted & set(_MODEL.findall(statement.question)):
            kept.append(replace(statement, cells=cells) if cells and cells != statement.cells else statement)
    return kept


def bound_together(source: Source, names: Names) -> dict[tuple[str, ...], str]:
    """Several offers in one file: each section that names one option, and no other, is that option's own."""
    named: dict[tuple[str, ...], set[str]] = {}
    for place in source.places if source.kind == "offer" or has("kind.applications", source.name) else []:
        named.setdefault(place.headings, set()).update(names.within(f"{place.block.sheet} ; {place.block.text}"))
    return {headings: min(options) for headings, options in named.items() if len(options) == 1}


def _in_prose(
    source: Source, place: Place, names: Names, about: str | None, is_own: bool
) -> Iterator[tuple[str, Statement]]:
    said = attributed(place, names, about, is_record=source.kind == "record")
    series = {} if is_own else {text: found for text in place.sentences if (found := in_series(text, names))}
    for sentence, found in series.items():
        yield from ((option, Statement(source, place, sentence, (Cell(text),))) for option, text in found)
    said = (pair for pair in said if not any(pair[1] in sentence for sentence in series))
    for options, piece in [([about], text) for text in place.sentences] if is_own and about else said:
        ref, text = split_ref(piece) if place.block.text.startswith(piece) else ("", piece)
        text = text if is_own else names.blank(text)
        cell = Cell(as_said_of_one(text) if options[1:] else text)
        for option in options if text else ():
            yield option, Statement(source, place, piece, (cell,), ref=ref * (not ref[:1].isdigit()), is_own=is_own)


def _with_questions(statements: list[Statement]) -> list[Statement]:
    """The first thing said of an option under a question is its answer."""
    answered, found = set(), []
    for each in statements:
        asked = "" if each.is_own or each.place.block.cells else question_above(each.place)
        if asked and each.source.kind == "record" and (each.source, asked) not in answered:
            answered.add((each.source, asked))
            each = replace(each, question=asked, cells=(Cell(each.cells[0].text.lstrip(" :"), asked),))
        found.append(each)
    return found


def _in_row(
    source: Source, place: Place, names: Names, about: str | None, is_own: bool
) -> Iterator[tuple[str, Statement]]:
    cells, header = place.block.cells or [], place.block.header or []
    everything = range(len(cells))
    in_columns = [] if is_own else [names.only(heading) for heading in header]
    if any(in_columns) and (about is None or len(set(filter(None, in_columns))) > 1):
        first = next(at for at, option in enumerate(in_columns) if option)
        labels = [at for at in range(first) if not has("table.aside", header[at])]
        for option in dict.fromkeys(filter(None, in_columns)):
            own = [at for at in everything if in_columns[at : at + 1] == [option]]
            yield option, _statement(source, place, names, labels, own, is_own)
        return
    naming = [] if is_own else [at for at in everything if len(cells[at]) < 80 and names.only(cells[at])][:1]
    owner = names.only(cells[naming[0]]) if naming else about or subject_of(place, names)
    if owner is None and header and (continued := _continued(place, names)):
        owner, naming = continued[0], [continued[1]]
    if owner is None or (not header and _is_header(place)):
        return
    rest = [at for at in everything if cells[at].strip() and not (at in naming and len(cells[at]) < 40)]
    if not header and len(cells) in (4, 6) and all(cell.strip() and not amounts(cell) for cell in cells[::2]):
        for at in range(0, len(cells), 2):
            yield owner, _statement(source, place, names, [at], [at + 1], is_own)
    elif naming and header and not any(map(_asks, header[:-1], cells)):
        # Options in rows: each column is a statement of its own.
        raters = [at for at in rest if is_only("table.rater", header[at])]
        for at in rest:
            if at not in raters and not is_only("table.ref", header[at]):
                yield owner, _statement(source, place, names, raters, [at], is_own, question=header[at])
    elif rest:
        labels = _labels(cells, header, rest)
        own = [at for at in rest if at not in labels or not _is_restated(cells[at], header[at] if header else "")]
        # Beside a bare clause number, the answer may well say "within" or "at least" itself.
        own = own or [at for at in rest[1:][-1:] if header and _is_answer(header[at])]
        yield owner, _statement(source, place, names, labels, own, is_own)


def _asks(heading: str, cell: str) -> bool:
    """The column holds the question, as "Test" does, unless it is over a mark. "Last penetration test" does not."""
    if "?" in heading or (re.fullmatch(r"[\d./ %分]+", cell) and not has("table.clause_number", heading)):
        return False
    return has("table.question", heading) and terms(without("table.question", heading)).weight < 1.5


def _continued(place: Place, names: Names) -> tuple[str, int] | None:
    """A row whose name is left blank belongs to the option above it. Gives that option and the column."""
    blank = [at for at, cell in enumerate((place.block.cells or [])[:2]) if not cell.strip()]
    for block in reversed(place.document.blocks[max(place.position - 30, 0) : place.position] if blank else []):
        if block.table != place.block.table or not block.header:
            break
        if filled := [(cell, at) for at, cell in enumerate(block.cells or []) if at in blank and cell.strip()]:
            return next(((option, at) for cell, at in filled if (option := names.only(cell))), None)
    return None


def _is_header(place: Place) -> bool:
    following = place.document.blocks[place.position + 1 : place.position + 4]
    return any(block.header and block.table == place.block.table for block in following)


def _labels(cells: list[str], header: list[str], filled: list[int]) -> list[int]:
    """The row's number, its first words, and any cell that repeats the requirement."""
    worded = next((at for at in filled if split_ref(cells[at])[1]), filled[0])
    # A figure under a unit is no row's number, and what follows it is no label.
    bare = (at for at in filled if at <= worded and header and not split_ref(cells[at])[1])
    worded = next((at - 1 for at in bare if hinted_unit(header[at])), worded)
    asked = [
        at for at in filled[:-1] if header and has("table.question", header[at]) and not has("table.answer", header[at])
    ]
    return sorted({*(at for at in filled if at <= worded), *asked})


def _is_answer(heading: str) -> bool:
    return has("table.answer", heading) and not has("table.demand", heading)


def _is_restated(cell: str, heading: str) -> bool:
    is_asked = has("table.demand", heading) and not has("table.answer", heading)
    return is_asked or not split_ref(cell)[1] or any(amount.comparator for amount in amounts(cell))


def _statement(
    source: Source, place: Place, names: Names, labels: list[int], own: list[int], is_own: bool, question: str = ""
) -> Statement:
    block = place.block
    cells, header = block.cells or [], block.header or [""] * len(block.cells or [])
    ref = split_ref(cells[0])[0] if 0 in labels and not is_only("table.serial", header[0]) else ""
    numbered = [at for at in range(1, min(len(cells), 3)) if has("table.clause_number", header[at])]
    ref = next(filter(None, (split_ref(cells[at])[0] for at in numbered)), ref)
    # Further along a row, "P95" is a name and no clause number.
    named = [cell if at and re.fullmatch(r"[A-Z]\d\d", cell) else split_ref(cell)[1] for at, cell in enumerate(cells)]
    asked = " ; ".join(filter(None, [*(named[at] for at in labels), question]))
    found = []
    for at in own:
        row = " ; ".join(named[other] for other in labels if other != at)
        stored = (block.exact or {}).get(at, "")
        text = stored if re.fullmatch(r"\d{4}-\d\d-\d\d.*", stored) else cells[at]
        hint = unit_hint(place.document, place.position, at) if re.search(r"\d", text) else ""
        found.append(Cell(split_ref(text)[1] if at in labels else text, row, names.blank(header[at]).strip(" /"), hint))
    quote = block.text if len(block.text) <= LONGEST_QUOTE else max((cells[at] for at in own), key=len, default="")
    return Statement(source, place, quote, tuple(found), asked, ref, is_own)
