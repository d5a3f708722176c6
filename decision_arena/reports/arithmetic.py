"""The award rule and its sums, laid out so that they can be redone by hand."""

import re
from collections.abc import Iterator
from decimal import Decimal

from decision_arena.case.formula import rounded
from decision_arena.case.matrix import unique
from decision_arena.case.standings import show_weight
from decision_arena.case.units import plain
from decision_arena.domain.case import AwardRule, Fact
from decision_arena.domain.document import Citation
from decision_arena.domain.text import figures, fold
from decision_arena.reports.evidence import SCALES, history_of, scalings, value_of
from decision_arena.reports.front import rank_name, total_name
from decision_arena.reports.layout import Bar, Chart, Line, Section, Table, bullets, clipped, section, table
from decision_arena.reports.view import View

_MOST_BARS = 12


def award_rule(view: View) -> Section:
    award = view.case.award
    if award is None:
        return section(view.say("award"))
    is_plain = len(award.terms) == 1 and award.terms[0].formula.strip() in view.names
    ties = [view.say(f"tie_{tie.direction}", name=view.name(tie.subject)) for tie in award.tie_breaks]
    quotes = [citation for citation in award.citations if not _says(citation.quote, award.text)]
    return section(
        view.say("award"),
        Line(view.say("award_assumed"), tone="open") if award.assumed else None,
        Line(award.text, citations=[c for c in award.citations if c not in quotes], cite="place"),
        Line(citations=quotes, cite="quote"),
        Line(view.say("by_person"), tone="open") if award.source == "person" else None,
        None if is_plain else _terms(view, award),
        Line(
            view.sentences(
                view.say(f"award_{award.direction}", total=total_name(view)),
                view.say("award_rounding", places=award.decimals) if award.decimals is not None else "",
                view.say("award_ties", steps=view.listed(ties)) if ties else "",
            )
        ),
    )


def _says(quote: str, text: str) -> bool:
    """Whether the text holds all of the quote but a clause number."""
    return fold(re.sub(r"^\s*\d+(?:\.\d+)*[.、]?\s+", "", quote)).rstrip(".") in fold(text)


def _terms(view: View, award: AwardRule) -> Table:
    """Marks that are simply added have a weight of 1, which beside a price's 30 would read as nearly worthless."""
    rows = []
    for term in award.terms:
        weight = view.say("weight_one") if term.weight == 1 and not award.assumed else show_weight(term.weight)
        rows.append([term.name, weight, _formula(view, term.formula)])
    return table(view.heads("term", "assumed_weight" if award.assumed else "weight", "formula"), rows, [28, 22, 50])


def _formula(view: View, formula: str) -> str:
    def word(found: re.Match[str]) -> str:
        return view.name(found[0]) or (view.say(f"function_{found[0]}") if found[0] in _FUNCTIONS else found[0])

    return re.sub(r"[A-Za-z_]\w*", word, formula.replace("*", "×").replace("/", "÷"))


_FUNCTIONS = ("lowest", "highest", "mean", "min", "max")


def arithmetic(view: View) -> Section:
    ranking = _ranking(view)
    return section(
        view.say("arithmetic"),
        section(view.say("figures"), table(view.heads(view.party, "figure", "quote"), _figures(view), [20, 32, 48])),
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
        by_source: dict[tuple[Citation, ...], list[Line]] = {}
        for measure in view.case.measures:
            read = facts.get((standing.option, measure.id), [])
            if used := [fact for fact in read if fact.quantity and not fact.superseded]:
                value = " / ".join(dict.fromkeys(value_of(view, fact) for fact in used))
                workings = [Line(text) for text in dict.fromkeys(fact.working for fact in used) if text]
                quotes = tuple(unique(citation for fact in used for citation in fact.citations))
                below = [*_column(view, used[0]), *scalings(used), *workings, *history_of(view, read)]
                by_source.setdefault(quotes, []).append(Line(value, measure.name, below=below))
        for quotes, lines in by_source.items():
            yield [Line(view.name(standing.option)), Line(below=lines), Line(citations=quotes, cite="quote")]


def _column(view: View, fact: Fact) -> list[Line]:
    """On paper a quoted row has no header, so this names the one column that holds the figure."""
    if len(fact.citations) != 1 or not fact.quantity or (view.about_people and not view.record.anonymised):
        return []
    citation, value = fact.citations[0], fact.quantity.value
    blocks = view.blocks.get(citation.file, [])
    block = blocks[citation.block] if citation.block is not None and citation.block < len(blocks) else None
    if not (block and block.header and block.cells):
        return []
    amounts = [[value / scale] for scale in (1, *SCALES)]
    columns = [head for head, cell in zip(block.header, block.cells, strict=False) if figures(cell) in amounts]
    is_clear = len(columns) == 1 and columns[0].strip() and len(figures(citation.quote)) > 2
    return [Line(view.say("from_column", name=clipped(columns[0], 40)), tone="quiet")] if is_clear else []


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
