"""One condition, read from a sentence or a row: what it is about and what it limits."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property

from decision_arena.case.quantities import unit_hint
from decision_arena.case.rules.bounds import Amount, amounts, opposite, period_of, without_period
from decision_arena.case.rules.passages import LONGEST_QUOTE, MARKS, Place, parts, sentences, split_ref
from decision_arena.case.rules.terms import Terms, terms
from decision_arena.case.rules.vocabulary import find, has, is_only, keys, without
from decision_arena.case.units import dimension, is_money
from decision_arena.domain.case import Force
from decision_arena.domain.document import Citation
from decision_arena.domain.quantity import DATE, Comparator, Limit, Quantity

_LONGEST_NAME = 24
_ITEMS = r"[；;。]|, (?:and )?(?:who|that) "
_NAMED_FIGURES = ("price.cap", "price.budget", "formality.validity", "formality.bond")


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


@dataclass(frozen=True, eq=False)
class Clause:
    wording: Wording
    text: str
    subject: str
    """The words that say what is limited."""
    force: Force = "term"
    limits: tuple[Limit, ...] = ()
    period: int | None = None
    window: Quantity | None = None
    """How recent the thing must be."""
    is_opaque: bool = False
    """Alternatives or exceptions that the rules cannot weigh, so nothing is held for or against an option."""
    if_answered: bool = False
    """Its force is uncertain: it counts as a gate once any option speaks to it."""
    is_watched: bool = False
    """It is no gate as far as the rules can tell, yet an option that goes against it is not adopted."""
    is_shown: bool = True
    """It is listed among the requirements, and not only watched."""
    is_eligibility: bool = False
    also: tuple[Citation, ...] = ()
    replaces: tuple[Citation, ...] = field(default=())

    @cached_property
    def terms(self) -> Terms:
        return terms(f"{self.wording.label} ; {self.subject}")

    @property
    def unit(self) -> str:
        return self.limits[0].quantity.unit if self.limits else ""

    @cached_property
    def formality(self) -> str:
        """Which administrative condition this is, if any."""
        text = f"{self.wording.label} ; {self.text}"
        units = {amount.quantity.unit for amount in amounts(self.text, self.wording.hint)}
        # It is listed where its figure or its answer is given, not wherever it is mentioned.
        is_given = {
            "validity": bool(units & {"day", "month", DATE}),
            "bond": any(map(is_money, units)),
            "deadline": DATE in units and not has("judge.credential", text),
        }
        is_barred = has("force.barred", text) and not has("clause.if", text.partition("：")[0])
        kinds = (key.partition(".")[2] for key in keys("formality") if has(key, text))
        return next((kind for kind in kinds if is_given.get(kind, is_barred)), "")

    @property
    def name(self) -> str:
        label = self.wording.label.rpartition(" ; ")[2].strip(MARKS + " ")
        return _shortened(label if label and self.text == self.wording.text else self.text)

    @property
    def long_name(self) -> str:
        """For a label that several conditions share."""
        return _shortened(self.text)


def _shortened(name: str) -> str:
    name = re.sub(r"^(?:且|并且?|同时)", "", name).strip(" 。.；;，,：:")
    most = _LONGEST_NAME * (3 if len(name.encode()) < 2 * len(name) else 1)
    if len(name) <= most + 4:
        return name
    opening = parts(name)[0]
    if most / 3 < len(opening) <= most + 4 and amounts(opening):
        return opening
    return name[:most].rsplit(" ", name.isascii())[0].rstrip(" ，,、") + "…"


def wordings(place: Place) -> Iterator[Wording]:
    if place.block.cells:
        yield from _row_wordings(place)
        return
    ref, marks = split_ref(place.block.text)[0], _marks(place.block.text[:12])
    title, said = _run_in_title(place)
    for at, sentence in enumerate(said):
        own_ref, rest = split_ref(sentence)
        label, text = _labelled(rest)
        label = label or (title if terms(text).weight < 2.5 else "")
        wording = Wording(
            place, text, sentence, label, ref=own_ref or ref, marks=_marks(sentence) or marks, is_first=at == 0
        )
        opening = find("clause.enumerates", rest)
        for item in parts(rest[opening.end() :], _ITEMS) if opening else []:
            if text := split_ref(re.sub(r"^\s*and ", "", item))[1]:
                yield replace(wording, text=text, label="", is_first=True, is_enumerated=True)
        if not opening:
            yield wording


def _run_in_title(place: Place) -> tuple[str, list[str]]:
    """A word or two set as a sentence at the head of an item: "Warranty. It must last three years." """
    first, *rest = place.sentences or [""]
    title = split_ref(first)[1].rstrip(".。")
    is_short = len(title.split()) <= 3 if title.isascii() else len(title) <= 6
    is_title = rest and is_short and not re.search(r"[\d:：]", title) and not has("force.modal", title)
    return (title, rest) if is_title and not has("judge.credential", title) else ("", place.sentences)


def _marks(text: str) -> str:
    """Not a mark that is being talked about, as in 带“★”的条款."""
    return "".join(re.findall(rf"(?<![“\"‘'「带注有记\d*])[{MARKS}](?![”\"’'」号的\d*]{{1}}(?<!\d))", text))


def _labelled(text: str) -> tuple[str, str]:
    found = re.match(r"([^：:，,。；;\d]{2,32})(?:：|: )\s*(\S.*)", text, re.S)
    is_label = found and len(found[1].encode()) <= 40 and len(parts(found[2], ":")) == 1
    return (found[1], found[2]) if found and is_label and not has("force.modal", found[1]) else ("", text)


def _row_wordings(place: Place) -> Iterator[Wording]:
    block = place.block
    cells, header = block.cells or [], block.header or [""] * len(block.cells or [])
    following = place.document.blocks[place.position + 1 : place.position + 3]
    if not block.header and any(other.header and other.table == block.table for other in following):
        return
    ref = split_ref(cells[0])[0]
    forces = {at: force for at in range(len(cells)) if (force := _force_cell(cells[at], header[at]))}
    ref = ref or next((split_ref(cell)[0] for cell in cells[1:2] if 0 in forces), "")
    worded = [
        at
        for at, cell in enumerate(cells)
        if (split_ref(cell)[1] if at == 0 else cell.strip(MARKS + " ")) and at not in forces
    ]
    marks = _marks(" ".join(cell[:12] + " " + cell[-2:] for cell in cells if len(cell) < 60))
    kept = [at for at in worded if not has("table.aside", header[at])] or worded
    for labels, body in _bodies(cells, header, kept, bool(block.header)):
        label = " ; ".join(split_ref(cells[at])[1] if at == 0 else cells[at] for at in labels[-2:])
        hint = unit_hint(place.document, place.position, body) if re.search(r"\d", cells[body]) else ""
        for at, sentence in enumerate(sentences(cells[body])):
            quote = block.text if len(block.text) <= LONGEST_QUOTE else sentence
            text = split_ref(sentence)[1] or sentence
            own_label, text = (label, text) if label else _labelled(text)
            force = " ".join(forces.values())
            yield Wording(
                place, text, quote, own_label, header[body], ref, _marks(sentence) or marks, force, hint, at == 0
            )


def _force_cell(cell: str, heading: str) -> str:
    if is_only("force.gate_cell", cell) or is_only("force.soft_cell", cell):
        return "gate" if is_only("force.gate_cell", cell) else "soft"
    if has("force.gate_cell", heading) and (is_only("answer.yes", cell) or is_only("answer.no", cell)):
        return "gate" if is_only("answer.yes", cell) else "soft"
    return ""


def _bodies(cells: list[str], header: list[str], kept: list[int], has_header: bool) -> list[tuple[list[int], int]]:
    """Which cells state a condition, each with the cells that name it."""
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
    bodies = (
        sided
        if len(sided) > 1
        else bounded[:1] or asked[-1:] or [max(kept[:3], key=lambda at: (at > kept[0], len(cells[at])))]
    )
    return [([at for at in kept if at < bodies[0] and len(cells[at]) < 80], body) for body in bodies]


def read_clauses(wording: Wording, *, strict: bool) -> list[Clause]:
    """A sentence may set several conditions. In a `strict` one, a bare figure is a limit too."""
    found: list[Clause] = []
    pieces = parts(wording.text, r"[；;](?!\s*(?:或|or\b))")
    if (
        wording.label
        and len(pieces) > 1
        and all(split_ref(piece)[0].islower() and not amounts(piece) for piece in pieces)
    ):
        # Lettered parts of one named feature, which a bid answers as one.
        return [Clause(wording, wording.text, wording.text)]
    for piece in pieces:
        piece = split_ref(piece.removeprefix("and "))[1] or piece
        label, text = _labelled(piece) if len(pieces) > 1 else ("", piece)
        own = replace(wording, label=label, text=text) if label else wording
        if piece is pieces[0] or not found or not has("clause.aside", text):
            found += _in_piece(own, text, strict)
    return found


def _in_piece(wording: Wording, text: str, strict: bool) -> list[Clause]:
    every = amounts(text, wording.hint)
    window = next((amount.quantity for amount in every if amount.is_window), None)
    figures = [amount for amount in every if not amount.is_window and not _is_aside(amount, text)]
    bounded = [(amount, _comparator(wording, amount, text)) for amount in figures if amount.comparator]
    if not bounded and (strict or wording.label or any(has(key, text) for key in _NAMED_FIGURES)):
        bare = [amount for amount in figures if amount.quantity.unit or wording.label]
        bounded = [(amount, implied) for amount in bare if (implied := _implied(wording, amount))]
    if not bounded:
        has_figure = any(amount.quantity.unit not in ("", DATE) for amount in figures)
        return _worded(wording, text, window) if not has_figure else [Clause(wording, text, text)]
    if len(bounded) > 1 and has(
        "clause.or", without("clause.or_more", text[bounded[0][0].mention.end : bounded[-1][0].mention.start])
    ):
        return [Clause(wording, text, text, is_opaque=True)]
    clauses = []
    for amount, comparator in bounded:
        subject = without("force.consequence", f"{amount.opening} ; {amount.near}")
        if not terms(f"{wording.label} ; {subject}").atoms:
            subject = text
        quantity = without_period(amount.quantity)
        limits = (Limit(comparator=comparator, quantity=quantity),)
        if quantity.upto is not None and quantity.unit != DATE and comparator == "=":
            low, high = (Quantity(value=end, unit=quantity.unit) for end in quantity.ends)
            limits = (Limit(comparator=">=", quantity=low), Limit(comparator="<=", quantity=high))  # type: ignore[assignment]
        period = (
            period_of(
                f"{wording.label} ; {text if has('price.whole_life', text) else subject} ; {wording.column}",
                amount.quantity.unit,
            )
            if amount.is_money
            else None
        )
        shown = text if len(bounded) == 1 else amount.clause.strip()
        clauses.append(
            Clause(
                wording,
                shown,
                subject,
                limits=limits,
                period=period,
                window=window,
                is_opaque=has("clause.exception", text),
            )
        )
    others = [part for part in _conjuncts(text) if not any(amount.comparator for amount in amounts(part, wording.hint))]
    extra = [part for part in others if len(others) < len(_conjuncts(text)) and _stands_alone(part)]
    return [*clauses, *(Clause(wording, part, part) for part in extra if strict)]


def _conjuncts(text: str) -> list[str]:
    return parts(
        text, r"，|,(?!\d{3})|(?=并且|且|并(?=[持具取提通]))| and (?=(?:must |shall )?(?:hold|have|be|an?|at least) )"
    )


def _stands_alone(part: str) -> bool:
    is_credential = has("judge.credential", part) or any(has(key, part) for key in keys("ladders"))
    return (is_credential or has("clause.own_demand", part)) and not has("clause.aside", part)


def _worded(wording: Wording, text: str, window: Quantity | None) -> list[Clause]:
    pieces = [part for part in _conjuncts(text) if _stands_alone(part)]
    if len(pieces) > 1 and not has("clause.or", without("clause.or_more", text)):
        return [Clause(wording, piece, piece, window=window) for piece in pieces]
    return [Clause(wording, text, text, window=window, is_opaque=has("clause.exception", text))]


def _is_aside(amount: Amount, text: str) -> bool:
    """A date to count to, a rate of tax or a penalty is no limit."""
    if amount.quantity.unit == DATE:
        return has("clause.as_of", amount.before) and not (amount.comparator and not amount.before.strip())
    inside = text[: amount.mention.start].count("（") + text[: amount.mention.start].count("(")
    inside -= text[: amount.mention.start].count("）") + text[: amount.mention.start].count(")")
    is_tax = amount.quantity.unit == "%" and has("price.tax", amount.near)
    return is_tax or (inside > 0 and not amount.comparator and len(amounts(text)) > 1)


def _comparator(wording: Wording, amount: Amount, text: str) -> Comparator:
    """A sentence that names what fails ("over 40 days is rejected") allows the opposite."""
    assert amount.comparator
    rest = text[amount.mention.end :]
    is_failure = (
        has("force.consequence", rest)
        or has("clause.fails_if", amount.before)
        or has("zone.failures", f"{wording.place.lead or wording.place.heading} {wording.column}")
        or (
            has("force.consequence", wording.place.lead)
            and not has("zone.missing", wording.place.lead)
            and not has("zone.all_of", wording.place.lead)
        )
    )
    is_demand = (
        has("force.modal", amount.before) or has("clause.otherwise", rest) or has("bound.negated", amount.before + "_")
    )
    return (
        opposite(amount.comparator)
        if is_failure and not is_demand and (amount.comparator in "<>" or has("clause.if", amount.clause))
        else amount.comparator
    )


def _implied(wording: Wording, amount: Amount) -> Comparator | None:
    """The direction of a figure given with no comparator: a warranty of 3 years is at least that."""
    near = f"{wording.label} ; {amount.opening} ; {amount.near} ; {wording.column}"
    if has("formality.validity", near) or has("formality.bond", near):
        return ">="
    for key, comparator in (("implied.ceiling", "<="), ("implied.floor", ">=")):
        if find(key, near):
            return comparator  # type: ignore[return-value]
    if amount.quantity.upto is not None and amount.quantity.unit != DATE:
        return None
    kind = dimension(amount.quantity.unit)
    if amount.is_money:
        is_cap = any(has(f"price.{key}", near) for key in ("budget", "cap")) or has("implied.no_more", wording.text)
        return "<=" if is_cap else ">=" if has("implied.more", near) else None
    if kind in ("time", DATE) and has("implied.sooner", near) != has("implied.more", near):
        return "<=" if has("implied.sooner", near) else ">="
    return None
