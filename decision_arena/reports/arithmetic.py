"""The award rule and its sums, laid out so that they can be redone by hand."""

import re
from collections.abc import Iterator
from decimal import Decimal

from decision_arena.case.formula import rounded
from decision_arena.case.matrix import unique
from decision_arena.case.standings import show_weight
from decision_arena.case.units import plain
from decision_arena.domain.case import AwardRule, Fact
from decision_arena.reports.evidence import history_of, value_of
from decision_arena.reports.front import rank_name, total_name
from decision_arena.reports.layout import Bar, Chart, Line, Section, Table, bullets, section, table
from decision_arena.reports.view import View

_MOST_BARS = 12


def award_rule(view: View) -> Section:
    award = view.case.award
    if award is None:
        return section(view.say("award"))
    is_plain = len(award.terms) == 1 and award.terms[0].formula.strip() in view.names
    terms = [[term.name, show_weight(term.weight), _formula(view, term.formula)] for term in award.terms]
    ties = [view.say(f"tie_{tie.direction}", name=view.name(tie.subject)) for tie in award.tie_breaks]
    quotes = [citation for citation in award.citations if citation.quote.strip() not in award.text]
    return section(
        view.say("award"),
        Line(view.say("award_assumed"), tone="open") if award.assumed else None,
        Line(award.text, citations=[c for c in award.citations if c not in quotes], cite="place"),
        Line(citations=quotes, cite="quote"),
        Line(view.say("by_person"), tone="open") if award.source == "person" else None,
        None if is_plain else table(view.heads("term", _weight_head(award), "formula"), terms, [30, 16, 54]),
        Line(
            view.sentences(
                view.say(f"award_{award.direction}", total=total_name(view)),
                view.say("award_rounding", places=award.decimals) if award.decimals is not None else "",
                view.say("award_ties", steps=view.listed(ties)) if ties else "",
            )
        ),
    )


def _weight_head(award: AwardRule) -> str:
    return "assumed_weight" if award.assumed else "weight"


def _formula(view: View, formula: str) -> str:
    def word(found: re.Match[str]) -> str:
        return view.name(found[0]) or (view.say(f"function_{found[0]}") if found[0] in _FUNCTIONS else found[0])

    return re.sub(r"[A-Za-z_]\w*", word, formula.replace("*", "×").replace("/", "÷"))


_FUNCTIONS = ("lowest", "highest", "mean", "min", "max")


def arithmetic(view: View) -> Section:
    ranking = _ranking(view)
    return section(
        view.say("arithmetic"),
        section(view.say("figures"), table(view.heads(view.party, "figure", "quote"), _figures(view), [21, 37, 42])),
        section(
            view.say("ranking"),
            Line(view.say("ranking_provisional")) if ranking.rows and view.ruling.verdict != "adopt" else None,
            ranking,
            _score_chart(view),
            Line(view.evaluation.margin),
        ),
        section(view.say("sensitivity"), bullets(flip.text for flip in view.evaluation.flips), _flip_chart(view)),
    )


def _figures(view: View) -> Iterator[list[Line]]:
    facts: dict[tuple[str, str], list[Fact]] = {}
    for fact in view.case.facts:
        facts.setdefault((fact.option, fact.subject), []).append(fact)
    for standing in view.evaluation.standings:
        for measure in view.case.measures:
            read = facts.get((standing.option, measure.id), [])
            if used := [fact for fact in read if fact.quantity and not fact.superseded]:
                value = " / ".join(dict.fromkeys(value_of(view, fact) for fact in used))
                workings = [Line(text) for text in dict.fromkeys(fact.working for fact in used) if text]
                quotes = unique(citation for fact in used for citation in fact.citations)
                yield [
                    Line(view.name(standing.option)),
                    Line(value, measure.name, below=[*workings, *history_of(view, read)]),
                    Line(citations=quotes, cite="quote"),
                ]


def _ranking(view: View) -> Table:
    rows: list[list[Line | str]] = [
        [
            str(standing.rank),
            Line(view.name(standing.option), below=[] if standing.status == "eligible" else [view.status(standing)]),
            Line(below=[Line(part.working, part.name) for part in standing.parts]),
            Line(label=standing.shown),
        ]
        for standing in view.evaluation.standings
        if standing.rank
    ]
    return table([rank_name(view), *view.heads(view.party, "working"), total_name(view)], rows, [10, 27, 46, 17])


def _score_chart(view: View) -> Chart | None:
    ranked = [standing for standing in view.evaluation.standings if standing.total is not None][:_MOST_BARS]
    amounts = [[part.points for part in standing.parts] or [standing.total or Decimal(0)] for standing in ranked]
    if view.case.award is None or len(ranked) < 2 or any((standing.total or 0) < 0 for standing in ranked):
        return None
    legend = [part.name for part in ranked[0].parts]
    if any(amount < 0 for each in amounts for amount in each):
        # A deduction cannot be stacked.
        amounts, legend = [[standing.total or Decimal(0)] for standing in ranked], []
    bars = [
        Bar(view.name(standing.option), list(map(float, each)), standing.shown, standing.option == view.chosen)
        for standing, each in zip(ranked, amounts, strict=True)
    ]
    title = view.say(f"chart_{view.case.award.direction}", total=total_name(view))
    return Chart(title, bars, legend if len(legend) > 1 else [])


def _flip_chart(view: View) -> Chart:
    bars = []
    for at, flip in enumerate(view.evaluation.flips[:_MOST_BARS]):
        shown = f"{'+' if flip.threshold > flip.current else '−'}{plain(rounded(flip.share * 100, 1))}%"
        bars.append(Bar(flip.label, [float(flip.share)], shown, lead=at == 0))
    return Chart(view.say("chart_flips"), bars)
