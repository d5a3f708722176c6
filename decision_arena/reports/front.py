"""The first page, which stands alone. What does not fit on it is set out in full straight after."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import zip_longest
from math import ceil

from decision_arena.domain.case import Requirement
from decision_arena.reports.findings import GRAVE, findings, notices
from decision_arena.reports.layout import (
    Banner,
    Block,
    Bullets,
    Headline,
    Line,
    Section,
    Table,
    bullets,
    clipped,
    lines_in,
    numbered,
    present,
    section,
    table,
    width_of,
)
from decision_arena.reports.places import quoted
from decision_arena.reports.signing import overrides, signed_lines, void_note
from decision_arena.reports.view import View

_PAGE_LINES = 47
_LINE_WIDTH = 94
"""An A4 page, in lines of text and in Latin letters to the line."""
_TWO_LINES = 2 * _LINE_WIDTH - 20
_ELSEWHERE = {"next": "actions"}
_INSTRUCTING = ("conditions", "next")
_MOST_ITEMS = 5
_MOST_OPTIONS = 5
_MOST_SOURCES = 4
_OPENING = r"(?i)(.{0,8}|[ -~]{0,30})"
"""A clause names its subject in its first few words."""
_MAIN_TERMS = (
    "(限价|控制价|price)",
    "(预算|budget)",
    r"(交货|交付|供货期|工期|(?<!\w)服务期(?!内)|deliver|lead time)",
    "((质保|保修|质量保证)期(?!内)|warranty)",
    "((投标|报价|响应)(文件)?有效期|valid for|validity)",
    "(保证金|bond)",
)


@dataclass
class Group:
    key: str
    items: list[Line]
    least: int
    note: Line | None = None
    count: int = _MOST_ITEMS
    width: int = 5 * _LINE_WIDTH

    def shown(self) -> list[Line]:
        return [
            replace(item, text=clipped(item.text, self.width), citations=item.citations[:_MOST_SOURCES])
            for item in self.items[: self.count]
        ]

    def is_cut(self) -> bool:
        return len(self.items) > self.count or any(width_of(item.text) > self.width for item in self.items)

    def height(self) -> float:
        return 1.5 + sum(map(_height, present([self.note, *self.shown()])))

    def shorter(self) -> "Group | None":
        """First long items are clipped, then the last are dropped, and only then is what remains clipped hard."""
        count = min(self.count, len(self.items))
        if self.width > 3 * _LINE_WIDTH:
            return replace(self, width=_TWO_LINES + _LINE_WIDTH)
        if count > self.least:
            return replace(self, count=count - 1)
        return replace(self, width=self.width - _LINE_WIDTH) if self.width > _LINE_WIDTH else None


def front_page(view: View) -> tuple[list[Block], Section]:
    """The page, and the section that holds in full whatever it had to cut."""
    top = present([identity(view), cautions(view), headline(view), _standings(view), *_requirements_only(view)])
    foot = section(view.say("sign_off"), *(signed_lines(view, short=True) or [Line(view.say("sign_here"))]))
    room = _PAGE_LINES - 1.6 * ceil(width_of(title(view)) / 60) - sum(map(_height, [*top, foot]))
    least = {"reasons": 3, "warnings": max(1, min(3, sum(notice.kind in GRAVE for notice in notices(view))))}
    notes = dict.fromkeys(_INSTRUCTING, void_note(view))
    whole = [Group(key, items, least.get(key, 1), notes.get(key)) for key, items in findings(view).items() if items]
    groups = _fitted(whole, room)
    if any(group.width < _TWO_LINES and group.is_cut() for group in groups):
        # Whole sentences matter more than the table, which the body repeats.
        room += sum(_height(block) for block in top if isinstance(block, Table))
        top, groups = [block for block in top if not isinstance(block, Table)], _fitted(whole, room)
    sections = [section(_heading(view, group), group.note, Bullets(group.shown())) for group in groups]
    in_full = [
        section(view.say(g.key), g.note, Bullets(g.items)) for g in groups if g.is_cut() and g.key not in _ELSEWHERE
    ]
    quotes = section(view.say("key_quotes"), bullets(_quotes(sections, room - sum(g.height() for g in groups) - 1.5)))
    return present([*top, *sections, quotes, foot]), section(view.say("in_full"), *in_full)


def _heading(view: View, group: Group) -> str:
    where, left = view.say(_ELSEWHERE.get(group.key, "in_full")), group.items[group.count :]
    key = "shortened" if not left else "more_dissent" if group.key == "dissent" else "more_items"
    pointer = view.say(key, count=len(left), names=view.listed(item.label for item in left), where=where)
    return view.say(group.key) + (view.say("aside", text=pointer) if group.is_cut() else "")


def _fitted(groups: list[Group], room: float) -> list[Group]:
    """Takes from the tallest group each time, and cuts a sentence to one line only when nothing else is left."""
    groups = list(groups)
    while sum(group.height() for group in groups) > room:
        shorter = {at: cut for at, group in enumerate(groups) if (cut := group.shorter())}
        if not shorter:
            break
        at = max(
            shorter, key=lambda at: (shorter[at].width >= _TWO_LINES, groups[at].height() / groups[at].least ** 0.5)
        )
        groups[at] = shorter[at]
    return groups


def _quotes(sections: list[Section], room: float) -> list[Line]:
    """As many of the page's own sources as there is room for: each item's first before any item's second."""
    numbers = numbered(sections)
    by_turn = zip_longest(*(line.citations for line in lines_in(sections)))
    lines: dict[int, Line] = {}
    for citation in (citation for turn in by_turn for citation in turn if citation):
        if (number := numbers[citation]) in lines:
            continue
        line = Line(f"[{number}] “{clipped(quoted(citation), _TWO_LINES)}”", "", [citation], "place", tone="quiet")
        height = 0.85 * _height(Line(f"{line.text} {citation.file} {citation.locator}"))
        if height <= room:
            lines[number], room = line, room - height
    return [lines[number] for number in sorted(lines)]


def _requirements_only(view: View) -> Iterator[Block]:
    """A real tender has hundreds of requirements. A buyer looks first for its price, dates and warranty."""
    requirements = view.case.requirements
    if view.case.options or not requirements:
        return
    gates = sum(requirement.force == "gate" for requirement in requirements)
    yield Line(view.say("requirements_only", count=len(requirements), gates=gates))
    limited = sorted((each for each in requirements if each.limits), key=lambda each: not each.hard)
    lines = filter(None, (_main_term(term, limited) for term in _MAIN_TERMS))
    yield section(view.say("main_terms"), bullets(lines))


def _main_term(term: str, requirements: list[Requirement]) -> Line | None:
    for each in requirements:
        opens_with_it = re.match(_OPENING + term, each.text)
        if opens_with_it or re.match(_OPENING + term, each.name):
            return Line(clipped(each.text, _TWO_LINES), "" if opens_with_it else each.name, each.citations[:1], "place")
    return None


def _height(block: Block) -> float:
    match block:
        case Line():
            return ceil((width_of(block.label + block.text) + 3 * len(block.citations) + 2) / _LINE_WIDTH) + 0.1
        case Banner(content) | Bullets(content) | Section(blocks=content):
            return 1.5 + sum(map(_height, content))
        case Headline():
            return 2.5 + 1.4 * ceil(width_of(block.text) / 64)
        case Table():
            return 2 + sum(0.4 + ceil(width_of(row[0].text) / 40) for row in block.rows)
    return 0


def title(view: View) -> str:
    return clipped(view.brief.topic, 170)


def identity(view: View) -> Line:
    text = view.say("identity", type=view.type_name, date=view.brief.as_of, run=view.record.start.run_id)
    return Line(text if view.offline else view.say("identity_model", identity=text), tone="quiet")


def headline(view: View) -> Headline:
    verdict, choice = view.ruling.verdict, view.ruling.choice
    is_appointment = verdict == "adopt" and view.record.anonymised
    text = view.say("headline_appoint" if is_appointment else f"headline_{verdict}", option=choice)
    return Headline(verdict, text, view.say("overridden" if overrides(view) else "recommendation"))


def cautions(view: View) -> Banner:
    """What changes how the whole paper is to be read."""
    return Banner([Line(text) for text in _cautions(view)])


def _cautions(view: View) -> Iterator[str]:
    record = view.record
    for signature in overrides(view)[-1:]:
        yield view.say(
            "caution_override", name=signature.name, ruling=view.position(signature.verdict, signature.choice)
        )
    if record.status == "degraded":
        unread = view.first_few([each.file for each in view.brief.unread], 3)
        yield view.sentences(
            view.say("caution_degraded"),
            view.say("caution_unread", files=unread) if unread else "",
            view.say("caution_absent", names=view.listed(record.outcome.absent)) if record.outcome.absent else "",
        )
    if view.offline:
        yield view.say("caution_offline")
    if not view.case.has_documents:
        yield view.say("caution_no_documents")
    elif view.offline:
        yield view.say("caution_rules_err")
    if view.case.award and view.case.award.assumed:
        yield view.say("caution_assumed")
    elif view.evaluation.judgement and view.ruling.verdict != "defer" and not view.offline:
        yield view.say("caution_judgement")
    if view.brief.topic_drawn:
        yield view.say("caution_drawn")
    if view.about_people:
        yield view.say("caution_hiring")
    if record.erasures:
        yield view.say("caution_erased", count=len(record.erasures))


def _standings(view: View) -> Table | None:
    standings = view.evaluation.standings
    if len(standings) < 2 or not (view.evaluation.cells or any(each.shown for each in standings)):
        return None
    shown = standings[: _MOST_OPTIONS - (len(standings) > _MOST_OPTIONS)]
    rows: list[list[Line | str]] = [
        [clipped(view.name(s.option), 90), view.status(s), s.shown, str(s.rank or "")] for s in shown
    ]
    if rest := standings[len(shown) :]:
        out = sum(each.status == "disqualified" for each in rest)
        rows.append([Line(view.say("other_options", count=len(rest), out=out), tone="quiet"), "", "", ""])
    return table([*view.heads(view.party, "gates"), total_name(view), rank_name(view)], rows, [42, 22, 21, 15])


def total_name(view: View) -> str:
    award = view.case.award
    return award.terms[0].name if award and len(award.terms) == 1 else view.say("head_total")


def rank_name(view: View) -> str:
    return view.say("head_rank" if view.ruling.verdict == "adopt" else "head_provisional_rank")
