"""The routes, and the server that offers them on loopback."""

import secrets
import socket
from pathlib import Path

import uvicorn
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from decision_arena.causes import cause_of
from decision_arena.errors import ArenaError, UsageError
from decision_arena.records.files import check_folder
from decision_arena.records.home import home
from decision_arena.web import case_page, history_page, model_page, record_page, run_page, start_page
from decision_arena.web.guards import Guard, refusal
from decision_arena.web.inbox import Inbox
from decision_arena.web.model_choice import ModelChoice
from decision_arena.web.pages import LANG_COOKIE, Workbench, page, see
from decision_arena.web.runner import Runner

_REFUSALS = {400: "bad_request", 413: "too_large"}


class Server:
    """Listens as soon as it is made. Port 0 takes any free one."""

    def __init__(self, port: int) -> None:
        check_folder(home())
        models = ModelChoice()
        runner = Runner(models)
        self.bench = Workbench(models, runner, Inbox(runner))
        try:
            self._socket = socket.create_server(("127.0.0.1", port))
        except OSError as error:
            raise UsageError("web.port_taken", port=port, cause=cause_of(error)) from None
        self.port, self.token = self._socket.getsockname()[1], secrets.token_urlsafe(32)
        self.address = f"http://127.0.0.1:{self.port}/?token={self.token}"
        app = _application()
        # With no access log, which would hold the token.
        config = uvicorn.Config(
            Guard(app, self.token, self.port),
            log_level="warning",
            access_log=False,
            proxy_headers=False,
            server_header=False,
            ws="none",
            timeout_keep_alive=300,
            timeout_graceful_shutdown=3,
        )
        self._server = uvicorn.Server(config)
        app.state.bench, app.state.is_closing = self.bench, lambda: self._server.should_exit

    def run(self) -> None:
        self.bench.runner.recover()
        self.bench.inbox.recover()
        self._server.run([self._socket])

    def stop(self) -> None:
        self._server.should_exit = True


def _application() -> Starlette:
    pages = (start_page, case_page, record_page, run_page, history_page, model_page)
    routes = [
        Route("/language/{lang}", _choose_language),
        *(route for module in pages for route in module.ROUTES),
        Mount("/static", StaticFiles(directory=Path(__file__).parent / "static")),
    ]
    return Starlette(routes=routes, exception_handlers=dict.fromkeys((HTTPException, ArenaError, 500), _failed))


def _choose_language(request: Request) -> Response:
    back = request.query_params.get("back", "")
    response = see(back if back[:1] == "/" and back[1:2].isalpha() else "/")
    lang = "zh" if request.path_params["lang"] == "zh" else "en"
    response.set_cookie(LANG_COOKIE, lang, max_age=365 * 86400, samesite="strict")
    return response


def _failed(request: Request, error: Exception) -> Response:
    if isinstance(error, ArenaError):
        return page(request, "refused", error.words, inside=True)
    if isinstance(error, HTTPException):
        return refusal(request, error.status_code, _REFUSALS.get(error.status_code, "not_found"))
    return refusal(request, 500, "internal")
