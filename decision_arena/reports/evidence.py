"""What was asked, what was required, and how each option stands against it."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from decision_arena.case.units import is_money, plain, show
from decision_arena.domain.case import Fact, Requirement
from decision_arena.domain.evaluation import Cell
from decision_arena.domain.text import figures, fold
from decision_arena.reports.layout import Block, Line, Section, Table, Tone, bullets, clipped, present, section, table
from decision_arena.reports.view import TONES, View, cited, paragraphs

_MOST_COLUMNS = 5
_FORCES = ("gate", "administrative", "preferred", "term")
_SIGNS = {"<=": "≤", ">=": "≥"}
SCALES = (10**3, 10**4, 10**6, 10**8)
T = TypeVar("T")


def background(view: View) -> list[Block]:
    brief, case = view.brief, view.case
    typed = fold(brief.background)
    return present(
        [
            Line(brief.topic, view.say("topic_drawn" if brief.topic_drawn else "topic")),
            Line(case.goal, view.say("goal")) if case.goal and fold(case.goal) != fold(brief.topic) else None,
            *paragraphs(brief.background),
            bullets(cited(point) for point in case.background if fold(point.text) not in typed),
            bullets(Line(text, view.say("constraint")) for text in brief.constraints),
        ]
    )


def options(view: View) -> Section:
    names = [option.name for option in view.case.options]
    if not any(option.files for option in view.case.options):
        return section(view.say(f"parties_{view.party}"), bullets(names))
    rows = [[option.name, view.listed(option.files)] for option in view.case.options]
    return section(view.say(f"parties_{view.party}"), table(view.heads(view.party, "own_files"), rows, [45, 55]))


def requirements(view: View) -> Section:
    def of_force(force: str) -> Section | None:
        some = [requirement for requirement in view.case.requirements if requirement.force == force]
        rows = [
            [
                Line(str(number)),
                _wording(view, each),
                *(_limits(view, each, "") or [Line()]),
                Line(citations=each.citations, cite="place"),
            ]
            for number, each in enumerate(some, 1)
        ]
        listing = table(view.heads("number", "requirement", "limit", "source"), rows, [7, 53, 16, 24])
        meaning = Line(view.say(f"force_{force}_means"), tone="quiet")
        return section(view.say(f"force_{force}"), meaning, listing) if rows else None

    return section(view.say("requirements"), *map(of_force, _FORCES))


def _wording(view: View, requirement: Requirement) -> Line:
    notes = [Line(view.say("replaces"), citations=requirement.replaces, cite="quote")] if requirement.replaces else []
    notes += [Line(view.say("by_person"), tone="open")] if requirement.source == "person" else []
    is_its_opening = fold(requirement.name.rstrip("…")) in fold(requirement.text)[: len(requirement.name) + 8]
    return Line(requirement.text, "" if is_its_opening else requirement.name, below=notes)


def _name(requirement: Requirement) -> str:
    """A name that was cut from the wording may have lost the very condition, and a table has room for more."""
    return clipped(requirement.text, 140) if requirement.name.endswith("…") else requirement.name


def _limits(view: View, requirement: Requirement, tone: Tone = "quiet") -> list[Line]:
    bounds = (f"{_SIGNS.get(x.comparator, x.comparator)} {show(x.quantity, view.lang)}" for x in requirement.limits)
    return [Line(view.listed(bounds), tone=tone)] if requirement.limits else []


def matrix(view: View) -> Section:
    spoken = {cell.requirement for cell in view.evaluation.cells if cell.basis != "silent"}
    ordered = sorted(view.case.requirements, key=lambda requirement: _FORCES.index(requirement.force))
    shown = [each for each in ordered if each.force == "gate" or each.id in spoken]
    unspoken = [each.name for each in ordered if each.force == "administrative" and each.id not in spoken]
    if not (shown and view.case.options):
        return section(view.say("matrix"))
    return section(
        view.say("matrix"),
        *_grids(view, shown),
        Line(view.say("matrix_legend"), tone="quiet"),
        Line(view.say("matrix_unspoken", names=view.first_few(unspoken, 8))) if unspoken else None,
    )


def _grids(view: View, shown: Sequence[Requirement]) -> Iterator[Table]:
    """Options run across the page, unless they are so many that they fit better down it."""
    standings = view.evaluation.standings

    def stub(requirement: Requirement) -> Line:
        force = [] if requirement.force == "gate" else [Line(view.say(f"force_{requirement.force}"), tone="quiet")]
        return Line(_name(requirement), below=[*_limits(view, requirement), *force])

    if len(standings) <= max(_MOST_COLUMNS, len(shown)):
        for some in _columns(standings):
            rows = [[stub(each), *(_mark(view, s.option, each.id) for s in some)] for each in shown]
            rows.append([Line(label=view.say("head_gates")), *map(view.status, some)])
            header = [view.say("head_requirement"), *(view.name(standing.option) for standing in some)]
            yield table(header, rows, [1.15, *[1] * len(some)], "matrix")
    else:
        for few in _columns(shown):
            rows = [
                [Line(view.name(s.option), below=[view.status(s)]), *(_mark(view, s.option, each.id) for each in few)]
                for s in standings
            ]
            names = [
                view.sentences(stub(each).text, *(view.say("aside", text=n.text) for n in stub(each).below))
                for each in few
            ]
            yield table([*view.heads(view.party), *names], rows, [1.15, *[1] * len(few)], "matrix")


def _columns(items: Sequence[T]) -> list[Sequence[T]]:
    """In even shares, so that six make two tables of three."""
    count = -(-len(items) // _MOST_COLUMNS)
    return [items[len(items) * n // count : len(items) * (n + 1) // count] for n in range(count)]


def _mark(view: View, option: str, requirement: str) -> Line:
    cell = view.cells.get((option, requirement))
    if cell is None:
        return Line(view.say("cell_unknown"), below=[Line(view.say("basis_silent"), tone="quiet")], tone="open")
    shown = "" if view.is_erased(cell.shown) else clipped(cell.shown, 44 if cell.status == "met" else 90)
    # The opening of a long passage says nothing about why it passes.
    figure = [Line(shown)] if shown and not (cell.status == "met" and shown.endswith("…")) else []
    below = [*figure, _basis(view, cell)]
    return Line(
        view.say(f"cell_{cell.status}"), citations=cell.citations, cite="link", below=below, tone=TONES[cell.status]
    )


def _basis(view: View, cell: Cell) -> Line:
    basis = view.say(f"basis_{cell.basis}")
    scanned = any(citation.ocr for citation in cell.citations)
    return Line(view.say("basis_scanned", basis=basis) if scanned else basis, tone="quiet")


def checks(view: View) -> Section:
    """Each cell of the matrix with its working and its quote, and every reading that was set aside."""
    facts: dict[tuple[str, str], list[Fact]] = {}
    for fact in view.case.facts:
        facts.setdefault((fact.option, fact.subject), []).append(fact)

    def rows(option: str) -> Iterator[list[Line]]:
        for requirement in view.case.requirements:
            cell = view.cells.get((option, requirement.id))
            if cell and cell.basis != "silent":
                own = [
                    f for s in dict.fromkeys([requirement.subject, requirement.id]) for f in facts.get((option, s), [])
                ]
                result = Line(view.say(f"cell_{cell.status}"), below=[_basis(view, cell)], tone=TONES[cell.status])
                is_quote = any(fold(cell.working) in fold(citation.quote) for citation in cell.citations)
                working = Line("" if is_quote else cell.working, below=[*scalings(own), *history_of(view, own)])
                yield [Line(_name(requirement)), result, working, Line(citations=cell.citations, cite="quote")]

    header = view.heads("requirement", "finding", "working", "quote")
    each = [
        section(view.name(s.option), table(header, rows(s.option), [22, 13, 25, 40])) for s in view.evaluation.standings
    ]
    return section(view.say("checks"), *each)


def scalings(facts: Sequence[Fact]) -> list[Line]:
    """The step from a figure quoted in 万 or millions to the amount used, where the fact does not state it."""
    steps = []
    for fact in facts:
        if fact.quantity and is_money(fact.quantity.unit.split("/")[0]) and not (fact.working or fact.superseded):
            value, written = fact.quantity.value, [n for c in fact.citations for n in figures(c.quote)]
            found = [(n, scale) for scale in SCALES for n in written if n * scale == value]
            # With two candidates, either could be a count or a row's number that fits by chance.
            if value not in written and len(set(found)) == 1:
                steps.append(f"{plain(found[0][0])} × {found[0][1]:,} = {plain(value)}")
    return [Line(step) for step in dict.fromkeys(steps)]


def history_of(view: View, facts: Sequence[Fact]) -> list[Line]:
    """Who changed a reading, and what it replaced."""
    changed = dict.fromkeys(f.source for f in facts if not f.superseded and f.source in ("person", "challenge"))
    lines = [Line(view.say(f"by_{source}"), tone="open") for source in changed]
    for fact in facts:
        if fact.superseded:
            text = view.say("superseded", value=value_of(view, fact))
            lines.append(Line(text, citations=fact.citations, cite="place", tone="quiet"))
    return lines


def value_of(view: View, fact: Fact) -> str:
    if fact.quantity:
        return show(fact.quantity, view.lang)
    return view.say("read_unknown" if fact.met is None else "read_met" if fact.met else "read_not_met")
