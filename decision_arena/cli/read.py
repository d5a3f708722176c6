"""`decision-arena read`: shows the text that a ruling would rest on."""

import json
from pathlib import Path
from typing import TYPE_CHECKING

import click

from decision_arena.cli.terminal import tell_passed_over
from decision_arena.errors import ExitCode
from decision_arena.wording import Lang, language_of, tr

if TYPE_CHECKING:
    from decision_arena.domain.document import Document


@click.command()
@click.argument("paths", metavar="PATH...", nargs=-1, required=True, type=click.Path(path_type=Path, readable=False))
@click.option("--json", "as_json", is_flag=True, help="Print the blocks as JSON.")
@click.option("--skip-unreadable", is_flag=True, help="Go on past a file that cannot be read, and exit with 6.")
@click.option("--lang", type=click.Choice(["zh", "en"]), help="Language of warnings.  [default: the document's]")
def read(paths: tuple[Path, ...], as_json: bool, skip_unreadable: bool, lang: Lang | None) -> None:
    """Show the text of files and folders, with the place that each passage is cited by."""
    from decision_arena.documents.reading import read_paths

    reading = read_paths(paths, skip_unreadable=skip_unreadable)
    documents = [(document, lang or _language(document)) for document in reading.documents]
    skipped = [{"file": each.file, "reason": each.reason.to(documents[0][1])} for each in reading.unread]
    if as_json:
        result = {"documents": [_as_json(*each) for each in documents], "unread": skipped}
        click.echo(json.dumps(result, ensure_ascii=False).encode("utf-8"))
    for document, language in documents:
        if not as_json:
            click.echo(_as_text(document))
        for warning in document.warnings:
            click.echo(tr(language, "read.warning", file=document.file, warning=warning), err=True)
    tell_passed_over(reading.passed_over, documents[0][1])
    for each in skipped:
        click.echo(tr(documents[0][1], "read.skipped", **each), err=True)
    if skipped:
        raise click.exceptions.Exit(ExitCode.DEGRADED)


def _language(document: "Document") -> Lang:
    return language_of(" ".join(block.text for block in document.blocks[:500]))


def _as_json(document: "Document", lang: Lang) -> dict[str, object]:
    warnings = [warning.to(lang) for warning in document.warnings]
    return document.model_dump(mode="json", exclude_none=True) | {"warnings": warnings}


def _as_text(document: "Document") -> str:
    """The reader has already dropped control characters, so nothing here can drive a terminal."""
    lines = [f"[{block.locator}{', OCR' if block.ocr else ''}] {block.text}" for block in document.blocks]
    return "\n".join([f"== {document.file}", *lines, ""])
