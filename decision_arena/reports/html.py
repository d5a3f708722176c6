"""The report as one HTML file, with no script and nothing to fetch."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from decision_arena.domain.text import printable
from decision_arena.reports import outlines
from decision_arena.reports.layout import Paper, lines_in, numbered
from decision_arena.reports.passages import passages
from decision_arena.reports.places import place, quoted
from decision_arena.reports.record import DecisionRecord
from decision_arena.reports.view import RunView, View


def html_report(record: DecisionRecord, inputs: Mapping[str, Path]) -> str:
    view = View(record)
    return html_page(outlines.standard(view), view, inputs)


def html_page(paper: Paper, view: RunView, inputs: Mapping[str, Path]) -> str:
    """`inputs` gives the stored original of each file, for pictures of cited passages. Any may be missing."""
    blocks = [*paper.front, *paper.body]
    numbers = numbered(blocks)
    cited = dict.fromkeys(citation for line in lines_in(blocks) for citation in line.citations)
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).parent / "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {
        "place": partial(place, lang=view.lang),
        "quoted": quoted,
        "css": _css_string,
        "kind": _kind,
    }
    environment.filters["numbered"] = lambda citations: sorted({numbers[c]: c for c in citations}.items())
    page = environment.get_template("report.html.j2").render(
        paper=paper,
        say=view.say,
        anchors={citation: f"q{number}" for number, citation in enumerate(cited, 1)},
        passages=passages(view, cited, inputs),
    )
    return printable(page) + "\n"


def _kind(block: object) -> str:
    return type(block).__name__


def _css_string(text: str) -> Markup:
    return Markup("".join(c if c.isalnum() else f"\\{ord(c):06x}" for c in text))
