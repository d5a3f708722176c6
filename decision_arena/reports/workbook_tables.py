"""What the workbook's editable tables say."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from decision_arena.case.corrections.stored import Row, Table, judgement_column
from decision_arena.case.formula import tidy
from decision_arena.case.matrix import limits_text
from decision_arena.case.units import convert, plain, show
from decision_arena.domain.case import CaseFile, Fact, Measure, Requirement
from decision_arena.domain.evaluation import Cell, Evaluation
from decision_arena.domain.quantity import Quantity
from decision_arena.domain.text import fold, one_line
from decision_arena.reports.places import quotation
from decision_arena.wording import Lang, tr

FORCES = ("gate", "administrative", "preferred", "term")
MARKS = {"met": "✓", "not_met": "✗", "unknown": "?"}
_LONGEST = 400


def say(lang: Lang, key: str, **values: object) -> str:
    return tr(lang, f"workbook.{key}", **values)


def judgement_text(status: str, lang: Lang) -> str:
    word = say(lang, status)
    return f"{MARKS[status]} {word[0].upper()}{word[1:]}"


def _cell_text(text: str) -> str:
    """Spreadsheet programs read `_x000D_` as an escape, which would come back as an edit."""
    line = re.sub(r"_(?=x[0-9A-Fa-f]{4}_)", "＿", one_line(text))
    return line if len(line) <= _LONGEST else line[:_LONGEST] + "…"


def _table(lang: Lang, name: str, headings: dict[str, str], rows: list[Row]) -> Table:
    tidied = [row.model_copy(update={"cells": {c: _cell_text(text) for c, text in row.cells.items()}}) for row in rows]
    return Table(title=say(lang, f"sheet_{name}"), headings=headings, rows=tidied)


def comparison_table(case: CaseFile, evaluation: Evaluation) -> Table:
    lang = case.lang
    headings = {column: say(lang, f"column_{column}") for column in ("key", "name", "text", "force", "limit")}
    reason = say(lang, "column_reason")
    bearers = Counter(map(fold, [*headings.values(), reason, *(_cell_text(option.name) for option in case.options)]))
    for number, option in enumerate(case.options, 1):
        name = _cell_text(option.name)
        name = name if name and bearers[fold(name)] == 1 else f"{name} ({number})"
        headings |= {option.id: name, judgement_column(option.id): say(lang, "column_judgement", option=name)}
    cells = {(cell.option, cell.requirement): cell for cell in evaluation.cells}
    facts = defaultdict(list)
    for fact in case.facts:
        if not fact.superseded:
            facts[fact.option, fact.subject].append(fact)
    ordered = sorted(case.requirements, key=lambda requirement: FORCES.index(requirement.force))
    rows = [
        *(_requirement_row(case, f"R{n}", requirement, cells) for n, requirement in enumerate(ordered, 1)),
        *(_measure_row(case, f"V{n}", measure, facts) for n, measure in enumerate(case.measures, 1)),
        *_result_rows(case, evaluation),
    ]
    return _table(lang, "comparison", headings | {"reason": reason}, rows)


def _requirement_row(case: CaseFile, key: str, requirement: Requirement, matrix: dict[tuple[str, str], Cell]) -> Row:
    lang = case.lang
    cells = {"key": key, "name": requirement.name, "text": requirement.text}
    cells |= {"force": say(lang, f"force_{requirement.force}"), "limit": limits_text(requirement, lang)}
    for option in case.options:
        if cell := matrix.get((option.id, requirement.id)):
            cells |= {option.id: cell.shown, judgement_column(option.id): judgement_text(cell.status, lang)}
    return Row(kind="requirement", subject=requirement.id, cells=cells)


def _measure_row(case: CaseFile, key: str, measure: Measure, facts: dict[tuple[str, str], list[Fact]]) -> Row:
    lang = case.lang
    unit = show(Quantity(value=7, unit=measure.unit), lang).replace("7", "").strip() if measure.unit != "date" else ""
    about = [say(lang, "unit", unit=unit)] if unit else []
    about += [say(lang, "out_of", maximum=plain(measure.maximum))] if measure.maximum is not None else []
    cells = {"key": key, "name": measure.name, "text": " ".join(about), "force": say(lang, "force_measure")}
    for option in case.options:
        figures = list(dict.fromkeys(fact.quantity for fact in facts[option.id, measure.id] if fact.quantity))
        exact = convert(figures[0], measure.unit) if len(figures) == 1 and measure.unit != "date" else None
        if exact and exact.upto is None:
            cells[option.id] = plain(round(exact.value, 4)).replace(",", "")
        else:
            cells[option.id] = " / ".join(show(figure, lang) for figure in figures)
    return Row(kind="measure", subject=measure.id, cells=cells)


def _result_rows(case: CaseFile, evaluation: Evaluation) -> Iterator[Row]:
    standings = evaluation.standings
    results = {
        "status": {each.option: say(case.lang, f"status_{each.status}") for each in standings},
        "total": {each.option: each.shown for each in standings if each.shown},
        "rank": {each.option: say(case.lang, "rank", rank=each.rank) for each in standings if each.rank},
    }
    for number, (name, values) in enumerate(results.items(), 1):
        if values:
            fixed = {
                "key": f"S{number}",
                "name": say(case.lang, f"row_{name}"),
                "force": say(case.lang, "force_result"),
            }
            yield Row(kind="result", cells=fixed | values)


def award_table(case: CaseFile) -> Table:
    lang, rule = case.lang, case.award
    headings = {"key": "column_key", "name": "column_term", "weight": "column_weight", "formula": "column_formula"}
    direction = {"key": "W0", "name": say(lang, "row_direction"), "weight": say(lang, rule.direction) if rule else ""}
    rows = [Row(kind="direction", cells=direction)]
    for at, term in enumerate(rule.terms if rule else []):
        weight = f"{plain(term.weight * 100)}%" if term.weight < 1 else plain(term.weight)
        cells = {"key": f"W{at + 1}", "name": term.name, "weight": weight, "formula": _spelled(case, term.formula)}
        rows.append(Row(kind="term", subject=str(at), cells=cells))
    return _table(
        lang, "award", {c: say(lang, key) for c, key in (headings | {"reason": "column_reason"}).items()}, rows
    )


def _spelled(case: CaseFile, formula: str) -> str:
    def word(found: re.Match[str]) -> str:
        is_function = found[0] in ("lowest", "highest", "mean", "min", "max", "abs")
        return say(case.lang, f"function_{found[0]}") if is_function else case.name_of(found[0]) or found[0]

    return re.sub(r"[A-Za-z_]\w*", word, tidy(formula).replace("*", "×").replace("/", "÷"))


def doubts_table(case: CaseFile) -> Table:
    lang = case.lang
    headings = {"key": "key", "name": "doubt", "source": "source", "state": "state", "reason": "finding"}
    rows = []
    for at, doubt in enumerate(case.doubts):
        source = " ".join(quotation(citation, lang) for citation in doubt.citations)
        cells = {"key": f"D{at + 1}", "name": doubt.text, "source": source, "state": say(lang, "open")}
        rows.append(Row(kind="doubt", subject=str(at), cells=cells))
    return _table(lang, "doubts", {column: say(lang, f"column_{key}") for column, key in headings.items()}, rows)
