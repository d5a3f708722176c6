"""Prompts are template files, a folder per language."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from decision_arena.core.speaker import Prompt
from decision_arena.domain.text import one_line
from decision_arena.wording import Lang


@cache
def _environment(folder: Path) -> Environment:
    environment = Environment(
        loader=FileSystemLoader(folder), undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    # On one line, a document's or a model's text cannot pass for a heading of the prompt.
    environment.filters["line"] = one_line
    return environment


@cache
def _source(folder: Path) -> dict[str, str]:
    return {path.stem: path.read_text("utf-8") for path in sorted(folder.glob("*.j2"))}


def build_prompt(
    folder: Path, lang: Lang, task: str, context: dict[str, Any], *, saw: Sequence[str], files: Sequence[str]
) -> Prompt:
    environment = _environment(folder / lang)
    return Prompt(
        task=task,
        system=environment.get_template("system.j2").render(),
        user=environment.get_template(f"{task}.j2").render(context).strip(),
        source=_source(folder / lang),
        context=context,
        saw=list(saw),
        files=list(files),
    )
