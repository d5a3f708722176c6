"""A council's report: its latest summary, and the members' cards."""

from decision_arena.domain.council import Setup, Summary
from decision_arena.domain.council_outline import Item, card_item, outline
from decision_arena.reports.layout import Block, Line, Paper, bullets, section
from decision_arena.reports.meeting import Minutes
from decision_arena.wording import listed


def paper(minutes: Minutes) -> Paper:
    say, lang, history = minutes.say, minutes.lang, minutes.history
    summary, setup = Summary.model_validate(history.notes("summary/")[-1]), Setup.model_validate(history.note("setup"))
    cautions = [
        summary.unheard and say("council.unheard", names=listed(lang, summary.unheard)),
        summary.untested and say("council.ended_untested"),
        setup.yes and say("council.took_defaults"),
        setup.continues and say("council.continues", run=setup.continues),
    ]
    front: list[Block] = [
        Line(summary.restated),
        Line(say("council.no_verdict", count=len(summary.voices), rounds=summary.rounds)),
        *(Line(text, tone="open") for text in cautions if text),
        section(say("council.part_tensions"), bullets(summary.tensions)),
    ]
    parts = outline(summary, lang) | {say("council.part_members"): [card_item(v.card, lang) for v in summary.voices]}
    body = [section(title, bullets(_line(minutes, item) for item in items)) for title, items in parts.items()]
    return minutes.paper(say("council.kind" if history.end else "council.kind_interim"), front, body)


def _line(minutes: Minutes, item: Item) -> Line:
    if item.claim:
        line = minutes.claim(item.claim)
        label = item.label + minutes.say("report.aside", text=minutes.point(item.claim.id))
        return Line(line.text, label, line.citations, line.cite, line.below)
    if item.finding:
        names, points = item.finding.members, [claim.removeprefix("c") for claim in item.finding.claims]
        see = minutes.say("council.see_points", names=listed(minutes.lang, names), points=listed(minutes.lang, points))
        return Line(item.text + minutes.say("report.aside", text=see))
    return Line(item.text, item.label, below=[_line(minutes, each) for each in item.below])
