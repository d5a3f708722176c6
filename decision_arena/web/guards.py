"""Who may ask, from where, and how much. Every request passes through here before any handler sees it."""

import re
from secrets import compare_digest

from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from decision_arena.web.pages import page, see
from decision_arena.wording import words

UPLOAD_BYTES = 500 * 2**20
FORM_BYTES = 2**20
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "connect-src 'self'; frame-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cache-Control": "no-store",
}


def refusal(request: Request, status: int, key: str) -> Response:
    return page(request, "refused", words(f"web.{key}", limit=UPLOAD_BYTES >> 20), status, inside=status > 403)


class Guard:
    def __init__(self, app: ASGIApp, token: str, port: int) -> None:
        self._app, self._token = app, token
        self._hosts = {name + ("" if port == 80 else f":{port}") for name in ("127.0.0.1", "localhost")}
        # Browsers share cookies between the ports of one host.
        self._cookie = f"arena-{port}"

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        request = Request(scope)
        is_upload = re.fullmatch(r"/(new|incoming)/\w+", scope["path"])
        limit, received = UPLOAD_BYTES if is_upload else FORM_BYTES, 0

        async def counted() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received > limit:
                raise HTTPException(413)
            return message

        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        await (self._turned_away(request, limit) or self._app)(scope, counted, with_headers)

    def _turned_away(self, request: Request, limit: int) -> Response | None:
        headers, reads = request.headers, request.method in ("GET", "HEAD")
        if (host := headers.get("host", "").lower()) not in self._hosts:
            return Response("Unknown host", 400, media_type="text/plain")
        if reads and request.scope["path"].startswith("/static/"):
            return None
        if reads and self._is_token(request.query_params.get("token")):
            response = see("/")
            response.set_cookie(self._cookie, self._token, httponly=True, samesite="strict")
            return response
        is_foreign = headers.get("sec-fetch-site", "none") not in ("none", "same-origin")
        if is_foreign or headers.get("origin", f"http://{host}" if reads else None) != f"http://{host}":
            return refusal(request, 403, "foreign")
        if not self._is_token(request.cookies.get(self._cookie)):
            return refusal(request, 401, "no_token")
        if int(headers.get("content-length", 0)) > limit:
            return refusal(request, 413, "too_large")
        return None

    def _is_token(self, given: str | None) -> bool:
        return compare_digest((given or "").encode(errors="replace"), self._token.encode())
