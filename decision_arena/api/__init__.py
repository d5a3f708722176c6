"""The Python API. The command line is built from the same parts."""

from collections.abc import Sequence
from datetime import date
from os import PathLike
from pathlib import Path

from decision_arena.api.driver import Result, begin, drive
from decision_arena.api.plan import Ask, make_plan
from decision_arena.records.home import find_run
from decision_arena.wording import Lang

__all__ = ["Result", "decide", "resume"]

AnyPath = str | PathLike[str]


def decide(
    paths: AnyPath | Sequence[AnyPath] = (),
    *,
    topic: str | None = None,
    type: str | None = None,
    background: str | None = None,
    constraints: str | Sequence[str] = (),
    rounds: int | None = None,
    offline: bool = False,
    lang: Lang | None = None,
    case: AnyPath | None = None,
    names: str | Sequence[str] = (),
    as_of: date | None = None,
    skip_unreadable: bool = False,
    config: AnyPath | None = None,
    token_budget: int | None = None,
    output: AnyPath | None = None,
) -> Result:
    """Runs a review to its ruling, and writes the three outputs. The arguments are those of `decision-arena decide`.

    It blocks, so from async code call it through `asyncio.to_thread`. Every expected failure is an `ArenaError`.
    """
    ask = Ask(
        paths=[Path(path) for path in ([paths] if isinstance(paths, str | PathLike) else paths)],
        topic=topic,
        type=type,
        background=background,
        constraints=_several(constraints),
        rounds=rounds,
        offline=offline,
        lang=lang,
        case=_path(case),
        names=_several(names),
        as_of=as_of,
        skip_unreadable=skip_unreadable,
        config=_path(config),
        token_budget=token_budget,
        output=_path(output),
    )
    return drive(begin(make_plan(ask)))


def resume(run: AnyPath = "last", *, config: AnyPath | None = None, token_budget: int | None = None) -> Result:
    """Continues a run by its id, repeating no recorded call."""
    return drive(find_run(Path(run)), config=_path(config), token_budget=token_budget)


def _several(texts: str | Sequence[str]) -> list[str]:
    return [texts] if isinstance(texts, str) else list(texts)


def _path(path: AnyPath | None) -> Path | None:
    return None if path is None else Path(path)
