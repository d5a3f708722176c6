"""The forms that start a run, and the page that waits while its files are read."""

import re
import secrets
import shutil
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import FormData
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from decision_arena.api.forum import ForumAsk
from decision_arena.domain.ballots import ROUNDS
from decision_arena.errors import UsageError
from decision_arena.formats.forum.personas import read_persona, shipped
from decision_arena.formats.tournament.rules import load_choices
from decision_arena.settings import load_settings, load_teams
from decision_arena.web.fields import Fields
from decision_arena.web.guards import UPLOAD_BYTES
from decision_arena.web.intake import SHELVES, Asked, Intake, Outcome
from decision_arena.web.model_choice import in_use
from decision_arena.web.pages import bench, changes, fields_of, language, page, posted, see
from decision_arena.web.plans import FORMATS, MODERATORS, MODES, stage_title
from decision_arena.wording import Lang

MOST_FILES = 500
_SHIPPED_TYPES = ("tech", "procurement", "hiring", "risk", "general")


def blank(request: Request) -> Response:
    return _form(request, _format(request))


def progress(request: Request) -> Response:
    intake = _intake(request)
    if bench(request).inbox.is_reading(intake):
        files = asked.names if (asked := intake.asked()) else []
        return page(request, "reading", files=files, events=f"/incoming/{intake.id}/events?since=True")
    outcome, asked = intake.outcome() or Outcome(), intake.asked()
    if outcome.run_id:
        return see(f"/runs/{outcome.run_id}?new")
    if asked is None:
        raise HTTPException(404)
    return _form(request, asked.format, intake, form=Fields(asked.fields), error=outcome.refusal, status=200)


def events(request: Request) -> Response:
    intake, inbox = _intake(request), bench(request).inbox
    return changes(request, lambda: str(inbox.is_reading(intake)))


def discard(request: Request, _: Fields) -> Response:
    intake = _intake(request)
    if not bench(request).inbox.is_reading(intake):
        shutil.rmtree(intake.folder)
    return see("/")


def _start(request: Request, form: FormData) -> Response:
    bench(request).inbox.sweep()
    return _take(request, Intake(secrets.token_hex(8)), _format(request), form)


def _mend(request: Request, form: FormData) -> Response:
    """A refused request, sent again. Its files stay unless they were unticked."""
    intake = _intake(request)
    asked = intake.asked()
    if asked is None or bench(request).inbox.is_reading(intake):
        return see(f"/incoming/{intake.id}")
    for shelf in SHELVES:
        for path in intake.files(shelf):
            if path.parent.name not in form.getlist(f"keep_{shelf}"):
                shutil.rmtree(path.parent)
    return _take(request, intake, asked.format, form)


def _take(request: Request, intake: Intake, kind: str, form: FormData) -> Response:
    for shelf in SHELVES:
        for upload in form.getlist(shelf):
            if not isinstance(upload, str) and upload.filename:
                intake.add(shelf, upload.filename, upload.file)
    names = [path.name for path in intake.files("files")]
    intake.ask(Asked(format=kind, fields=fields_of(form).values, names=names))
    bench(request).inbox.take(intake)
    return see(f"/incoming/{intake.id}")


def _uploading(handler: Callable[[Request, FormData], Response]) -> Callable[[Request], Awaitable[Response]]:
    async def endpoint(request: Request) -> Response:
        async with request.form(max_files=MOST_FILES) as form:
            return await run_in_threadpool(handler, request, form)

    return endpoint


def _form(request: Request, kind: str, intake: Intake | None = None, **values: Any) -> Response:
    models = bench(request).models
    values |= {"model": None, "misconfigured": True, "lacks_key": models.lacks_key}
    with suppress(UsageError):
        values |= {"model": in_use(models.service), "misconfigured": False}
    values |= {"kept": {shelf: intake.files(shelf) if intake else [] for shelf in SHELVES}, "intake": intake}
    values |= {"most_bytes": UPLOAD_BYTES, "most_files": MOST_FILES, **_choices(kind, language(request))}
    return page(request, f"start_{kind}", kind=kind, formats=FORMATS, **values)


def _choices(kind: str, lang: Lang) -> dict[str, object]:
    match kind:
        case "decision":
            teams = load_teams()
            types = dict.fromkeys(teams.teams) | {teams.resolve(name): name for name in _SHIPPED_TYPES}
            return {"types": types, "rounds": load_settings().debate_rounds}
        case "debate":
            return {"rounds": len(ROUNDS)}
        case "forum":
            personas = {path.stem: read_persona(path) for path in shipped(lang)}
            return {"personas": personas, "rounds": ForumAsk.rounds, "modes": MODES, "moderators": MODERATORS}
        case "tournament":
            return {"usual": load_choices(None, {}), "stage_title": stage_title}
    return {}


def _format(request: Request) -> str:
    if (kind := str(request.path_params.get("format", "decision"))) not in FORMATS:
        raise HTTPException(404)
    return kind


def _intake(request: Request) -> Intake:
    name = request.path_params["intake"]
    if not re.fullmatch("[0-9a-f]{16}", name) or not Intake(name).folder.is_dir():
        raise HTTPException(404)
    return Intake(name)


ROUTES = [
    Route("/", blank),
    Route("/new/{format}", blank),
    Route("/new/{format}", _uploading(_start), methods=["POST"]),
    Route("/incoming/{intake}", progress),
    Route("/incoming/{intake}", _uploading(_mend), methods=["POST"]),
    Route("/incoming/{intake}/events", events),
    Route("/incoming/{intake}/discard", posted(discard), methods=["POST"]),
]
