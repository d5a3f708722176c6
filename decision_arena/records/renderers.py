"""Which files each format can be written as. Renderers are imported on use, since some load heavy libraries."""

from collections.abc import Callable, Mapping, Sequence
from importlib import import_module
from pathlib import Path

from decision_arena.core.events import Event
from decision_arena.core.history import History
from decision_arena.domain.tournament import MOST_MATCHES
from decision_arena.errors import UsageError

Renderer = Callable[[Sequence[Event], Mapping[str, Path], Sequence[str]], dict[str, bytes]]


def render(events: Sequence[Event], inputs: Mapping[str, Path], kinds: Sequence[str]) -> dict[str, bytes]:
    """Those of `kinds` that the run's format has. Every format has `report` and `process`."""
    history = History(events)
    if history.end is None:
        raise UsageError("run.no_ruling", run=history.start.run_id)
    if history.start.format not in FORMATS:
        raise UsageError("records.unknown_format", format=history.start.format)
    return FORMATS[history.start.format](events, inputs, kinds)


def companions(events: Sequence[Event]) -> dict[str, bytes]:
    """The files that a format keeps beside its report, by name. Only a tournament has any."""
    if History(events).start.format != "tournament":
        return {}
    from decision_arena.reports.meeting import Minutes
    from decision_arena.reports.tournament_files import tournament_files

    return tournament_files(Minutes(events))


def companion_names() -> list[str]:
    """Every name that any run's companions may have."""
    from decision_arena.reports.tournament_files import file_names

    return [*file_names("zh", MOST_MATCHES), *file_names("en", MOST_MATCHES)]


def _decision(events: Sequence[Event], inputs: Mapping[str, Path], kinds: Sequence[str]) -> dict[str, bytes]:
    from decision_arena.reports.record import read_record

    record = read_record(events)
    files: dict[str, bytes] = {}
    for kind in kinds:
        match kind:
            case "report" | "madr":
                from decision_arena.reports.markdown import madr, report

                files[kind] = (report if kind == "report" else madr)(record).encode()
            case "process":
                from decision_arena.reports.process import process_log

                files[kind] = process_log(record).encode()
            case "html":
                from decision_arena.reports.html import html_report

                files[kind] = html_report(record, inputs).encode()
            case "docx" | "madr-docx":
                from decision_arena.reports.word import word_report

                files[kind] = word_report(record, madr=kind != "docx")
            case "xlsx":
                from decision_arena.reports.workbook import case_workbook

                files[kind] = case_workbook(record)
    return files


def _meeting(events: Sequence[Event], inputs: Mapping[str, Path], kinds: Sequence[str]) -> dict[str, bytes]:
    """The module of `reports` that has the format's name draws its report, with `paper`."""
    from decision_arena.reports.markdown import markdown
    from decision_arena.reports.meeting import Minutes

    minutes = Minutes(events)
    paper = minutes.with_provenance(import_module(f"decision_arena.reports.{minutes.start.format}").paper(minutes))
    files: dict[str, bytes] = {}
    for kind in kinds:
        match kind:
            case "report":
                files[kind] = markdown(paper).encode()
            case "process":
                files[kind] = markdown(minutes.process_log()).encode()
            case "html":
                from decision_arena.reports.html import html_page

                files[kind] = html_page(paper, minutes.view, inputs).encode()
            case "docx":
                from decision_arena.reports.word import word_file

                files[kind] = word_file(paper, minutes.view.record.started_at)
    return files


FORMATS: dict[str, Renderer] = {
    "decision": _decision,
    "forum": _meeting,
    "council": _meeting,
    "debate": _meeting,
    "tournament": _meeting,
    "screening": _meeting,
}
