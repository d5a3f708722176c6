"""The first page, which stands alone. What does not fit on it is set out in full straight after."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import ceil

from decision_arena.domain.case import Notice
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
    numbered,
    present,
    section,
    table,
    width_of,
)
from decision_arena.reports.places import quoted
from decision_arena.reports.signing import overrides, signed_lines
from decision_arena.reports.view import View, cited

_PAGE_LINES = 47
_LINE_WIDTH = 94
"""An A4 page, in lines of text and in Latin letters to the line."""
_TWO_LINES = 2 * _LINE_WIDTH - 20
_ELSEWHERE = {"next": "actions"}
_MOST_ITEMS = 5
_MOST_OPTIONS = 5
_MOST_SOURCES = 4
_GRAVE = ("overruled", "instruction", "collusion", "caution", "few_bids", "low_price", "close", "disagreement")


@dataclass
class Group:
    key: str
    items: list[Line]
    least: int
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
        return 1.5 + sum(map(_height, self.shown()))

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
    top = present([identity(view), cautions(view), headline(view), _standings(view), _requirements_only(view)])
    foot = section(view.say("sign_off"), *(signed_lines(view, short=True) or [Line(view.say("sign_here"))]))
    room = _PAGE_LINES - 1.6 * ceil(width_of(title(view)) / 60) - sum(map(_height, [*top, foot]))
    least = {"reasons": 3, "warnings": max(1, min(3, sum(notice.kind in _GRAVE for notice in notices(view))))}
    whole = [Group(key, items, least.get(key, 1)) for key, items in findings(view).items() if items]
    groups = _fitted(whole, room)
    if any(group.width < _TWO_LINES and group.is_cut() for group in groups):
        # Whole sentences matter more than the table, which the body repeats.
        room += sum(_height(block) for block in top if isinstance(block, Table))
        top, groups = [block for block in top if not isinstance(block, Table)], _fitted(whole, room)
    sections = [section(_heading(view, group), Bullets(group.shown())) for group in groups]
    in_full = [section(view.say(g.key), Bullets(g.items)) for g in groups if g.is_cut() and g.key not in _ELSEWHERE]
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


def _quotes(sections: list[Section], room: float) -> Iterator[Line]:
    """As many of the page's own sources as there is room left for."""
    for citation, number in numbered(sections).items():
        line = Line(f"[{number}] “{clipped(quoted(citation), _TWO_LINES)}”", "", [citation], "place", tone="quiet")
        room -= 0.9 * _height(Line(f"{line.text} {citation.file} {citation.locator} {' ' * 10}"))
        if room < 0:
            return
        yield line


def _requirements_only(view: View) -> Line | None:
    requirements = view.case.requirements
    if view.case.options or not requirements:
        return None
    gates = sum(requirement.force == "gate" for requirement in requirements)
    return Line(view.say("requirements_only", count=len(requirements), gates=gates))


def _height(block: Block) -> float:
    match block:
        case Line():
            return ceil((width_of(block.label + block.text) + 3 * len(block.citations) + 2) / _LINE_WIDTH) + 0.1
        case Banner(content) | Section(blocks=content):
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


def findings(view: View) -> dict[str, list[Line]]:
    """By the key of each one's heading."""
    ruling = view.ruling
    actions = sorted(ruling.actions, key=lambda action: ("high", "medium", "low").index(action.priority))
    flips = [flip.text for flip in view.evaluation.flips[:1]] if ruling.verdict == "adopt" else []
    return {
        "reasons": [cited(reason) for reason in ruling.reasons],
        "conditions": [cited(condition) for condition in ruling.conditions],
        "dissent": [Line(each.text, each.speaker) for each in ruling.dissent],
        "unknowns": list(_unknowns(view)),
        "flips": list(bullets(view.sentences(view.evaluation.margin, flip) for flip in flips).items),
        "warnings": [*map(cited, notices(view)), *map(Line, _reading_warnings(view))],
        "next": [Line(a.task, view.say("action", owner=clipped(a.owner, 60), due=a.due)) for a in actions],
    }


def _unknowns(view: View) -> Iterator[Line]:
    reasons = {reason.text for reason in view.ruling.reasons}
    tasks = {action.task for action in view.ruling.actions}

    places = {standing.option: at for at, standing in enumerate(view.evaluation.standings)}
    for unknown in sorted(view.evaluation.unknowns, key=lambda u: (not u.blocking, places.get(u.option or "", -1))):
        is_a_reason = unknown.text in reasons and not unknown.subject
        # With a ruling to adopt, a gate that nothing could show already stands among the conditions.
        is_a_condition = unknown.blocking and view.chosen is not None and unknown.option == view.chosen
        if not (is_a_condition or (is_a_reason and unknown.consequence in tasks)):
            owed = view.say("owed_by", owner=unknown.owner) if unknown.blocking else ""
            yield Line(view.sentences(unknown.text, unknown.consequence, owed), citations=unknown.citations)


def notices(view: View) -> list[Notice]:
    """The gravest first."""
    once = {notice.text: notice for notice in [*view.case.notices, *view.evaluation.notices]}
    return sorted(once.values(), key=lambda n: _GRAVE.index(n.kind) if n.kind in _GRAVE else len(_GRAVE))


def _reading_warnings(view: View) -> Iterator[str]:
    documents = view.record.documents
    if partial := [document.file for document in documents if document.partial]:
        yield view.say("warning_partial", files=view.first_few(partial, 3))
    if scanned := [document.file for document in documents if any(block.ocr for block in document.blocks)]:
        yield view.say("warning_scanned", files=view.first_few(scanned, 3))
    noted = [(d.file, warning) for d in documents if d.file not in (*partial, *scanned) for warning in d.warnings]
    if len(noted) > 2:
        yield view.say("warning_noted", files=view.first_few(list(dict(noted)), 3))
    else:
        yield from (file + view.say("colon") + warning.to(view.lang) for file, warning in noted)
