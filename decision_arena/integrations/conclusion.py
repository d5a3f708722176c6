"""How a run ended, as plain text for a chat or an assistant. It names no path of this machine."""

from collections.abc import Iterable, Iterator
from importlib import import_module

from decision_arena.core.history import History
from decision_arena.domain.council import Summary
from decision_arena.domain.council_outline import as_text, outline
from decision_arena.domain.text import one_line
from decision_arena.reports import front
from decision_arena.reports.findings import findings
from decision_arena.reports.layout import Banner, Block, Bullets, Headline, Line, Section, Table, present, section
from decision_arena.reports.meeting import Minutes
from decision_arena.reports.record import read_record
from decision_arena.reports.view import View
from decision_arena.wording import Lang, tr


def conclusion(history: History) -> str:
    """Drawn from the report's own blocks, so that the two agree and no caution is lost."""
    start = history.start
    if history.end and history.end.status == "stopped" and start.format != "tournament":
        return tr(start.lang, "notify.stopped", run=start.run_id)
    if start.format == "decision":
        return "\n".join(_plain(_ruling(View(read_record(history.events))), start.lang))
    paper = import_module(f"decision_arena.reports.{start.format}").paper(Minutes(history.events))
    lines = list(_plain(paper.front, start.lang))
    if start.format == "council":
        summary = Summary.model_validate(history.notes("summary/")[-1])
        lines.append(as_text(outline(summary, start.lang), start.lang))
    return "\n".join(lines)


def _ruling(view: View) -> list[Block]:
    found = findings(view)
    parts = [section(view.say(key), Bullets(found[key])) for key in ("reasons", "conditions", "dissent")]
    warnings = Line(tr(view.lang, "terminal.warnings", count=len(found["warnings"]))) if found["warnings"] else None
    return present([front.headline(view), front.cautions(view), *parts, warnings, front.identity(view)])


def _plain(blocks: Iterable[Block], lang: Lang) -> Iterator[str]:
    def joined(*parts: str) -> str:
        return one_line(tr(lang, "report.colon").join(filter(None, parts)))

    for block in blocks:
        match block:
            case Line():
                yield joined(block.label, block.text)
            case Headline():
                yield one_line(block.text + tr(lang, "report.aside", text=block.note))
            case Bullets():
                yield from (f"- {line}" for line in _plain(block.items, lang))
            case Banner():
                yield from _plain(block.lines, lang)
            case Section():
                yield from (tr(lang, "council.head", title=block.title), *_plain(block.blocks, lang))
            case Table():
                yield " | ".join(block.header)
                yield from (" | ".join(_plain(row, lang)) for row in block.rows)
