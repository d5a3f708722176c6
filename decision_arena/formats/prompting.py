"""Prompts are template files, a folder per language."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from decision_arena.core.speaker import Prompt
from decision_arena.domain.text import one_line
from decision_arena.settings import Settings
from decision_arena.wording import Lang


@cache
def _environment(folders: tuple[Path, ...]) -> Environment:
    environment = Environment(
        loader=FileSystemLoader(folders), undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    # On one line, a document's or a model's text cannot pass for a heading of the prompt.
    environment.filters["line"] = one_line
    return environment


@cache
def _source(folders: tuple[Path, ...]) -> dict[str, str]:
    return {path.stem: path.read_text("utf-8") for each in reversed(folders) for path in sorted(each.glob("*.j2"))}


def build_prompt(
    roots: Sequence[Path], lang: Lang, task: str, context: dict[str, Any], *, saw: Sequence[str], files: Sequence[str]
) -> Prompt:
    """A template is taken from the first of `roots` that has it."""
    folders = tuple(root / lang for root in roots)
    environment = _environment(folders)
    return Prompt(
        task=task,
        system=environment.get_template("system.j2").render(),
        user=environment.get_template(f"{task}.j2").render(context).strip(),
        source=_source(folders),
        context=context,
        saw=list(saw),
        files=list(files),
    )


def window_of(settings: Settings) -> int:
    """The tokens that a prompt may take, leaving room for the reply and for mending it."""
    context = settings.context_tokens
    return int((context - min(settings.max_tokens, context // 4)) * 0.9)
