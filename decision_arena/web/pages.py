"""Drawing a page in its reader's language, and what every handler shares."""

import re
from collections.abc import AsyncIterator, Awaitable, Callable
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from pathlib import Path

import anyio
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import FormData
from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection, Request
from starlette.responses import HTMLResponse, RedirectResponse, Response, StreamingResponse

from decision_arena.domain.text import printable
from decision_arena.domain.tournament import clock_text
from decision_arena.records.home import JOURNAL, StoredRun, home
from decision_arena.reports.places import place, quoted
from decision_arena.web.fields import Fields
from decision_arena.web.inbox import Inbox
from decision_arena.web.model_choice import ModelChoice
from decision_arena.web.runner import Runner
from decision_arena.wording import Lang, Words, tr

LANG_COOKIE = "arena-lang"
_LOOK_SECONDS = 0.2
_FLAGS = re.compile(r"(?<![\w-])--(skip-unreadable|offline|name|reason|choice|training-side|persona)\b")
_TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).parent / "templates"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.globals["zip"] = zip
_TEMPLATES.filters |= {
    "place": place,
    "quoted": quoted,
    "clock": clock_text,
    "local": lambda stamp: f"{datetime.fromisoformat(stamp).astimezone():%Y-%m-%d %H:%M}" if stamp else "",
    "points": lambda value: f"{value:g}",
}


@dataclass(frozen=True)
class Workbench:
    models: ModelChoice
    runner: Runner
    inbox: Inbox


def bench(request: Request) -> Workbench:
    found: Workbench = request.app.state.bench
    return found


def language(request: HTTPConnection) -> Lang:
    asked = request.cookies.get(LANG_COOKIE) or request.headers.get("accept-language", "")
    return "zh" if asked.lower().startswith("zh") else "en"


def page(request: Request, template: str, error: Words | None = None, status: int = 0, **values: object) -> Response:
    lang = language(request)
    shared = {
        "lang": lang,
        "tr": partial(tr, lang),
        "t": lambda key, **blanks: tr(lang, f"web.{key}", **blanks),
        "advice": partial(_advice, lang),
        "error": error,
        "form": Fields(),
        "here": request.url.path + (f"?{request.url.query}" if request.url.query else ""),
        "events": None,
    }
    text = _TEMPLATES.get_template(f"{template}.html.j2").render(shared | values)
    return HTMLResponse(printable(text), status or (422 if error else 200))


def see(address: str) -> Response:
    return RedirectResponse(address, 303)


def posted(handler: Callable[[Request, Fields], Response]) -> Callable[[Request], Awaitable[Response]]:
    """Handlers read and write files, so they run in a thread, as those of GET requests do."""

    async def endpoint(request: Request) -> Response:
        async with request.form() as form:
            return await run_in_threadpool(handler, request, fields_of(form))

    return endpoint


def fields_of(form: FormData) -> Fields:
    return Fields({name: [printable(v) for v in form.getlist(name) if isinstance(v, str)] for name in form})


def run_of(request: Request) -> StoredRun:
    """Not `find_run`, which also takes the path of a file."""
    name = request.path_params["run"]
    if not re.fullmatch(r"[0-9A-Za-z_-]{1,64}", name) or not (home() / "runs" / name / JOURNAL).is_file():
        raise HTTPException(404)
    return StoredRun(home() / "runs" / name)


def changes(request: Request, stamp: Callable[[], str]) -> Response:
    """Server-sent events that say only that something changed. The page then fetches itself again."""

    async def stream() -> AsyncIterator[str]:
        seen = request.query_params.get("since")
        yield "retry: 1000\n\n"
        while not request.app.state.is_closing():
            if (now := await run_in_threadpool(stamp)) != seen:
                seen = now
                yield f"data: {now}\n\n"
            await anyio.sleep(_LOOK_SECONDS)

    return StreamingResponse(stream(), media_type="text/event-stream")


def _advice(lang: Lang, message: Words) -> str:
    """A message that names a flag of the command line names the form's field instead."""

    def field(flag: re.Match[str]) -> str:
        return "“" + tr(lang, f"web.f_{flag[1].replace('-', '_')}") + "”"

    return _FLAGS.sub(field, message.to(lang))
