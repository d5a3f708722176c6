"""The HTTP back end: one attempt at a time, through the `openai` package."""

import logging
from collections.abc import AsyncIterator
from typing import Any
from urllib.parse import parse_qsl, urlsplit

import httpx2
import openai

from decision_arena.errors import UsageError
from decision_arena.models.endpoints import Endpoint, is_local
from decision_arena.models.exchange import MAX_REPLY_BYTES, Ask, Completion, FaultError
from decision_arena.models.parameters import Parameters
from decision_arena.models.responses import read_response, was_truncated
from decision_arena.models.secrets import Secrets, basic_credentials

# These log the address of a request and the headers of a response.
_LOGGERS = [logging.getLogger(name) for name in ("httpx2", "httpcore2.http11", "openai._base_client")]
_CONNECT_SECONDS = 10
# The speaker caps concurrent calls. A second queue here would eat into their deadlines.
_NO_LIMITS = httpx2.Limits(max_connections=None)


class _Client(openai.AsyncOpenAI):
    @property
    def default_headers(self) -> dict[str, str | openai.Omit]:
        """The package would add OPENAI_CUSTOM_HEADERS, OPENAI_ORG_ID and OPENAI_PROJECT_ID, whatever the host."""
        if self.base_url.host == "api.openai.com":
            return super().default_headers
        return {"Accept": "application/json", "Content-Type": "application/json", "User-Agent": self.user_agent}


class Service:
    def __init__(self, endpoint: Endpoint, secrets: Secrets) -> None:
        self.parameters = Parameters(endpoint)
        self._profile = endpoint.profile
        self._secrets = secrets
        parts = urlsplit(endpoint.url)
        basic = basic_credentials(endpoint.url)
        self._headers = {"Authorization": f"Basic {basic}" if basic else f"Bearer {endpoint.key or 'none'}"}
        try:
            # A redirect would take the documents to a host that the record does not name.
            http = httpx2.AsyncClient(follow_redirects=False, trust_env=not is_local(endpoint.url), limits=_NO_LIMITS)
        except (ImportError, ValueError, httpx2.InvalidURL):
            raise UsageError("models.bad_proxy") from None
        self._client = _Client(
            api_key="none",
            base_url=parts._replace(netloc=endpoint.host, query="").geturl(),
            default_query=dict(parse_qsl(parts.query)),
            http_client=http,
            max_retries=0,
            timeout=httpx2.Timeout(None, connect=_CONNECT_SECONDS),
        )
        for logger in _LOGGERS:
            logger.addFilter(secrets)

    async def send(self, ask: Ask) -> Completion:
        body = self.parameters.body(ask)
        try:
            completion = read_response(*await self._request("chat/completions", body), self._profile)
        except FaultError as fault:
            if fault.kind == "refused" and self.parameters.learn(body, fault.detail):
                fault.kind = "adapted"
            raise
        if was_truncated(completion, ask.estimate, self._profile):
            assert completion.counts
            raise FaultError("truncated", detail=f"{completion.counts.prompt:,} / ~{ask.estimate:,}")
        return completion

    async def listing(self) -> bytes:
        """The service's list of models, unparsed."""
        return (await self._request("models", None))[2]

    async def close(self) -> None:
        await self._client.close()
        for logger in _LOGGERS:
            logger.removeFilter(self._secrets)

    async def _request(self, path: str, body: dict[str, Any] | None) -> tuple[int, httpx2.Headers, bytes]:
        """The raw response: the package's own parsing lets most failures through as successes."""
        options: openai.RequestOptions = {"headers": self._headers}
        try:
            if body is None:
                response = await self._client.get(path, cast_to=httpx2.Response, options=options)
            else:
                # `stream` only defers reading the body, so that its size can be bounded.
                post: Any = self._client.post
                response = await post(path, cast_to=httpx2.Response, body=body, options=options, stream=True)
            try:
                return response.status_code, response.headers, await _bounded(response.aiter_bytes())
            finally:
                await response.aclose()
        except openai.APIStatusError as error:
            return error.status_code, error.response.headers, error.response.content
        except (openai.APIConnectionError, httpx2.HTTPError) as error:
            cause = error.__cause__ if isinstance(error, openai.APIConnectionError) else error
            fault = FaultError("broken", detail=f"{type(cause).__name__} {cause}")
            if isinstance(cause, httpx2.ConnectError | httpx2.ConnectTimeout | httpx2.ProxyError):
                fault.kind = "unreachable"
        raise fault


async def _bounded(pieces: AsyncIterator[bytes]) -> bytes:
    body = bytearray()
    async for piece in pieces:
        body += piece
        if len(body) > MAX_REPLY_BYTES:
            raise FaultError("flood")
    return bytes(body)
