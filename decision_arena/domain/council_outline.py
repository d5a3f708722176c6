"""A council's summary under its headings, so that the terminal, the report and the next council read the same."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from decision_arena.domain.council import Card, Change, Disagreement, Finding, Route, Summary, Voice
from decision_arena.domain.debate import Claim
from decision_arena.wording import Lang, listed, tr


class Item(NamedTuple):
    text: str
    label: str = ""
    below: Sequence["Item"] = ()
    claim: Claim | None = None
    """Where `text` is a member's own claim."""
    finding: Finding | None = None
    """Where `text` is the chair's, and rests on members' claims."""


Outline = dict[str, list[Item]]


def outline(summary: Summary, lang: Lang) -> Outline:
    """The five parts of every summary are there even when empty."""
    none = [Item(tr(lang, "council.none"))]
    parts = {
        "consensus": [_finding(each) for each in summary.consensus] or none,
        "disagreements": [_disagreement(each, lang) for each in summary.disagreements] or none,
        "insights": [_finding(each) for each in summary.insights] or none,
        "paths": [_path(each, lang) for each in summary.paths],
        "flags": [_finding(each) for each in summary.flags] or none,
        "settled": [Item(text) for text in summary.settled],
        "undecided": [Item(text) for text in summary.undecided],
        "main_points": [_voice(each, lang) for each in summary.voices],
        "changes": [Item(told(change, lang), change.member) for change in summary.changes],
    }
    return {tr(lang, f"council.part_{name}"): items for name, items in parts.items() if items}


def as_text(parts: Outline, lang: Lang) -> str:
    def lines(items: Sequence[Item], indent: str) -> Iterator[str]:
        for item in items:
            whose = tr(lang, "report.aside", text=listed(lang, item.finding.members)) if item.finding else ""
            yield f"{indent}- " + tr(lang, "report.colon").join(filter(None, [item.label, item.text])) + whose
            yield from lines(item.below, indent + "  ")

    return "\n".join(
        line
        for title, items in parts.items()
        if items
        for line in (tr(lang, "council.head", title=title), *lines(items, ""))
    )


def card_item(card: Card, lang: Lang) -> Item:
    fields = ("value", "stance", "concern", "manner", "catchphrase", "lens", "friction")
    below = [Item(text, tr(lang, f"council.card_{field}")) for field in fields if (text := getattr(card, field))]
    return Item(card.title + (tr(lang, "council.outsider") if card.outsider else ""), card.name, below)


def told(change: Change, lang: Lang) -> str:
    return tr(lang, "council.change", before=change.before, after=change.after, reason=change.reason)


def _finding(finding: Finding) -> Item:
    return Item(finding.text, finding=finding)


def _disagreement(disagreement: Disagreement, lang: Lang) -> Item:
    sides = [Item(side.claim.text, side.member, claim=side.claim) for side in disagreement.sides]
    return Item("", disagreement.question, [*sides, Item(disagreement.breaker, tr(lang, "council.breaker"))])


def _path(path: Route, lang: Lang) -> Item:
    supporters = Item(listed(lang, path.supporters) or tr(lang, "council.nobody"), tr(lang, "council.supporters"))
    return Item("", path.text, [supporters, *(Item(risk, tr(lang, "council.risk")) for risk in path.risks)])


def _voice(voice: Voice, lang: Lang) -> Item:
    about = listed(lang, [voice.card.title, *([tr(lang, "council.has_left")] if voice.dropped else [])])
    label = voice.card.name + tr(lang, "report.aside", text=about)
    return Item(voice.main_point or tr(lang, "council.never_spoke"), label)
