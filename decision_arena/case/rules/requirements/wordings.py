"""The sentences and table cells of the rules, each with its number, its label and its marks."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date, timedelta

from decision_arena.case.dates import DAY_OF_MONTH, NEARBY, date_of, date_quantity, find_dates, with_year
from decision_arena.case.mention import narrow
from decision_arena.case.rules.papers.passages import LONGEST_QUOTE, MARKS, Place, parts, sentences, split_ref
from decision_arena.case.rules.requirements.bounds import amounts
from decision_arena.case.rules.terms import terms
from decision_arena.case.rules.vocabulary import find, has, is_only
from decision_arena.case.unit_hints import unit_hint
from decision_arena.domain.document import Citation, Document

_TICKS = ("X", "x", "✓", "✔", "√", "●", "Y")
_TAG = re.compile(r"[【\[](\w{1,12})[】\]]\s*(\S.*)")


@dataclass(frozen=True, eq=False)
class Wording:
    """A sentence of the rules, with all that the page says about its force."""

    place: Place
    text: str
    quote: str
    label: str = ""
    column: str = ""
    ref: str = ""
    marks: str = ""
    stated_force: str = ""
    """A row's own cell such as "Mandatory"."""
    hint: str = ""
    is_first: bool = True
    is_enumerated: bool = False
    """One of several conditions that a single sentence lists as required."""

    @property
    def whole(self) -> str:
        return f"{self.label} : {self.text}" if self.label else self.text

    @property
    def citation(self) -> Citation:
        return self.place.cite(self.quote)


def wordings(place: Place) -> Iterator[Wording]:
    if place.block.cells:
        yield from _row_wordings(place)
        return
    ref, marks = split_ref(place.block.text)[0], _marks(place.block.text[:12])
    marks = marks or "".join(re.findall(rf"(?:[(【]|(?<=[^\W_]))([{MARKS}])[)】]?\W?$", narrow(place.block.text)))
    title, said = _run_in_title(place)
    for at, sentence in enumerate(said):
        own_ref, rest = split_ref(sentence)
        label, text = labelled(rest := rest.lstrip("，, "))
        if not label and re.match(".是", sentence) and (named := re.match(r"(\w{2,4})，(.{6,})", rest)):
            # "一是费用，…" names its subject first.
            label, text = named.groups()
        label, text = (tag[1], tag[2]) if (tag := _TAG.match(rest)) else (label, text)
        force = _force_cell(label, "") if label else ""
        label = "" if force else label or (title if terms(text).weight < 2.5 and not title[-1:].isdigit() else "")
        wording = Wording(
            place, text, sentence, label, ref=own_ref or ref, marks=_marks(sentence) or marks, is_first=at == 0
        )
        yield replace(wording, stated_force=force)


def with_years(wording: Wording) -> Wording:
    """A day with no year falls in the months after the document was issued."""
    issued = _issued(wording.place.document) if DAY_OF_MONTH.search(narrow(wording.text)) else None
    if issued is None:
        return wording
    return replace(wording, text=with_year(wording.text, date_quantity(issued + NEARBY - timedelta(days=10))))


def with_zeros(wording: Wording) -> Wording:
    """ "Must be nil" is a limit."""
    zero = find("clause.zero", wording.text)
    return replace(wording, text=f"{wording.text[: zero.start()]}0{wording.text[zero.end() :]}") if zero else wording


def _issued(document: Document) -> date | None:
    """The day on a short line at its head or foot, or else the first of its days if all are close together."""
    for blocks in ([*document.blocks[:5], *document.blocks[-2:]], document.blocks[:80]):
        texts = (block.text for block in blocks if len(block.text) < 100)
        days = [date_of(m.quantity.value) for text in texts for m in find_dates(text) if not m.quantity.upto]
        if days and max(days) - min(days) < NEARBY:
            return min(days)
    return None


def _run_in_title(place: Place) -> tuple[str, list[str]]:
    """A word or two set as a sentence at the head of an item: "Warranty. It must last three years." """
    first, *rest = place.sentences or [""]
    title = split_ref(first)[1].rstrip(".。")
    is_short = len(title.split()) <= 3 if title.isascii() else len(title) <= 6
    is_numbered = re.fullmatch(r"[A-Z][a-z]+ \d", title)
    is_title = rest and is_short and (is_numbered or not re.search(r"[\d:：]", title)) and not has("force.modal", title)
    return (
        (title, rest)
        if is_title and not (has("judge.credential", title) or has("item.held", title))
        else ("", place.sentences)
    )


def _marks(text: str) -> str:
    """Not a mark that is being talked about, as in 带“★”的条款."""
    text = re.sub(rf"^([A-Z]?[\d.]+)([{MARKS}])(?!\d)", r"\2 \1 ", text)
    return "".join(re.findall(rf"(?<![“\"‘'「带注有记\d*])[{MARKS}](?![”\"’'」号的\d*]{{1}}(?<!\d))", text))


def labelled(text: str) -> tuple[str, str]:
    found = re.match(r"([^：:，,。；;\d]{2,32})(?:：|: )\s*(\S.*)", text, re.S)
    is_label = found and len(found[1].encode()) <= 40 and len(parts(found[2], ":")) == 1
    return (found[1], found[2]) if found and is_label and not has("force.modal", found[1]) else ("", text)


def _row_wordings(place: Place) -> Iterator[Wording]:
    block = place.block
    cells, header = block.cells or [], block.header or [""] * len(block.cells or [])
    if is_header(place):
        return
    ref = split_ref(cells[0])[0]
    forces = {at: force for at in range(len(cells)) if (force := _force_cell(cells[at], header[at]))}
    if 0 in forces and not _opens_with_force(place):
        del forces[0]
    numbered = [at for at in range(len(cells))[1:2] if _is_number(cells[at], header[at]) or 0 in forces]
    ref = ref or next((split_ref(cells[at])[0] for at in numbered), "")
    worded = [
        at
        for at, cell in enumerate(cells)
        if (split_ref(cell)[1] if at in (0, *numbered) else cell.strip(MARKS + " ")) and at not in forces
    ]
    marks = _marks(" ".join(cell[:12] + " " + cell[-2:] for cell in cells if len(cell) < 60))
    kept = [at for at in worded if not has("table.aside", header[at])] or worded
    for labels, body in _bodies(place, header, kept):
        label = " ; ".join(split_ref(cells[at])[1] if at == 0 else cells[at] for at in labels[-2:])
        # A letter in the first column only numbers its row.
        label = re.sub(r"^[A-H](?: ; |$)", "", label) if labels[:1] == [0] else label
        hint = unit_hint(place.document, place.position, body) if re.search(r"\d", cells[body]) else ""
        for at, sentence in enumerate(sentences(cells[body])):
            quote = block.text if len(block.text) <= LONGEST_QUOTE else sentence
            text = split_ref(sentence)[1] or sentence
            own_label, text = (label, text) if label else labelled(text)
            force = " ".join(forces.values())
            yield Wording(
                place, text, quote, own_label, header[body], ref, _marks(sentence) or marks, force, hint, at == 0
            )


def is_item(place: Place) -> bool:
    """A row, or a paragraph that opens with a number, a bullet, a label or a title of its own."""
    text = place.block.text
    return bool(
        place.block.cells or split_ref(text)[0] or _run_in_title(place)[0] or labelled(text)[0] or _TAG.match(text)
    )


def is_header(place: Place) -> bool:
    """A table's header, or a first row of a few words each, which a PDF file could not mark as one."""
    block, before = place.block, place.document.blocks[place.position - 1]
    if block.header or not block.cells:
        return False
    following = place.document.blocks[place.position + 1 : place.position + 3]
    if any(other.header and other.table == block.table for other in following):
        return True
    is_first = not place.position or before.table != block.table
    is_bare = not re.search(r"\d", block.text) and all(len(cell.encode()) <= 24 for cell in block.cells)
    return is_first and is_bare and any(has("zone.column", c) or has("zone.approver", c) for c in block.cells[1:])


def says_who_approves(place: Place) -> bool:
    """A row in a table of tiers, whose header a PDF file may have left as a first row."""
    block = place.block
    above = place.document.blocks[max(place.position - 8, 0) : place.position + 1] if block.cells else []
    first = next((other.cells for other in above if other.table == block.table), None)
    return any(has("zone.approver", name) for name in block.header or first or [])


def _opens_with_force(place: Place) -> bool:
    """A first cell such as "Red line" may only be a name, unless the row demands something or its neighbour has one."""
    block = place.block
    near = [
        place.document.blocks[at]
        for at in (place.position - 1, place.position + 1)
        if 0 <= at < len(place.document.blocks)
    ]
    above = place.document.blocks[max(place.position - 2, 0) : place.position]
    if any(other.cells and other.cells[0].strip(MARKS + " ") == "C" for other in above):
        # After row C, "D" and "E" only number their rows.
        return False
    rows = [other.cells for other in near if other.cells and other.header and other.table == block.table]
    is_demand = has("force.modal", block.text) or any(amount.comparator for amount in amounts(block.text))
    return is_demand or not rows or any(not row[0] or _force_cell(row[0], "") for row in rows)


def _is_number(cell: str, heading: str) -> bool:
    return is_only("table.ref", heading) or (cell[:1] in MARKS and not split_ref(cell)[1])


def _force_cell(cell: str, heading: str) -> str:
    if is_only("force.gate_cell", cell) or is_only("force.soft_cell", cell):
        return "gate" if is_only("force.gate_cell", cell) else "soft"
    if cell in _TICKS and (is_only("force.gate_cell", heading) or is_only("force.soft_cell", heading)):
        return "gate" if is_only("force.gate_cell", heading) else "soft"
    if has("force.gate_cell", heading) and (is_only("answer.yes", cell) or is_only("answer.no", cell)):
        return "gate" if is_only("answer.yes", cell) else "soft"
    return ""


def _limits_column(place: Place) -> int | None:
    """The column in which the rows nearby set their limits."""
    near = place.document.blocks[max(place.position - 4, 0) : place.position + 5]
    rows = [block.cells or [] for block in near if block.table == place.block.table]
    found = Counter(at for row in rows for at, cell in enumerate(row) if any(a.comparator for a in amounts(cell)))
    return next((at for at, count in found.most_common(1) if count > 1), None)


def _bodies(place: Place, header: list[str], kept: list[int]) -> list[tuple[list[int], int]]:
    """Which cells state a condition, each with the cells that name it."""
    cells, has_header = place.block.cells or [], bool(place.block.header)
    if not kept:
        return []
    if not has_header and len(cells) in (4, 6) and len(kept) == len(cells):
        return [([at], at + 1) for at in range(0, len(cells), 2)]
    apart = [at for at in kept if has("price.cap", header[at]) or has("price.budget", header[at])]
    if apart:
        return [([], at) for at in apart]
    sided = [
        at
        for at in kept
        if has("zone.gate", header[at]) or has("zone.preferred", header[at]) or has("scope.label", header[at])
    ]
    bounded = [at for at in kept if any(amount.comparator for amount in amounts(cells[at]))]
    asked = [at for at in kept if has("table.demand", header[at])]
    if not bounded and (column := _limits_column(place)) in kept:
        asked = [at for at in kept if at == column]
    bodies = (
        sided
        if len(sided) > 1
        else bounded[:1] or asked[-1:] or [max(kept[:3], key=lambda at: (at > kept[0], len(cells[at])))]
    )
    return [([at for at in kept if at < bodies[0] and len(cells[at]) < 80], body) for body in bodies]
