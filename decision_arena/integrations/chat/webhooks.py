"""Sends one post to a webhook. Its address is a secret, so no error or log line may carry it."""

import json
import logging
import re
import time
from functools import cache
from pathlib import Path

import httpx2

from decision_arena.integrations.chat.accounts import Webhook
from decision_arena.integrations.chat.delivery import PostError, claim, deliver
from decision_arena.integrations.chat.services import SERVICES, Json
from decision_arena.models.endpoints import is_local

_SECONDS = 10
_NEVER_LEFT = (httpx2.ConnectError, httpx2.ConnectTimeout, httpx2.ProxyError, httpx2.InvalidURL)
_certificates = cache(httpx2.create_ssl_context)


def post(hook: Webhook, text: str, mark: Path) -> None:
    """`text` is one part from `split`. `mark` is made first, so a crash may lose a post but never repeats it."""

    def attempt() -> None:
        try:
            if claim(mark):
                _check(hook, _send(hook, text))
        except PostError as error:
            if not error.may_have_arrived:
                mark.unlink()
            raise

    deliver(f"{hook.url} {hook.chat_id}", SERVICES[hook.service].rates, attempt)


def _send(hook: Webhook, text: str) -> httpx2.Response:
    body, query = SERVICES[hook.service].request(hook, text, time.time())
    content, headers = (
        json.dumps(body, ensure_ascii=False).encode(),
        {"Content-Type": "application/json; charset=utf-8"},
    )

    def has_no_secret(record: logging.LogRecord) -> bool:
        return _scrubbed(hook, record.getMessage()) == record.getMessage()

    logging.getLogger("httpx2").addFilter(has_no_secret)
    try:
        with httpx2.Client(timeout=_SECONDS, verify=_certificates(), trust_env=not is_local(hook.url)) as client:
            url = httpx2.URL(hook.url)
            return client.post(url.copy_merge_params(query) if query else url, content=content, headers=headers)
    except (*_NEVER_LEFT, ImportError, ValueError) as error:  # the last two come of a proxy's setting
        raise PostError(type(error).__name__) from None
    except httpx2.HTTPError as error:
        raise PostError(type(error).__name__, may_have_arrived=True) from None
    finally:
        logging.getLogger("httpx2").removeFilter(has_no_secret)


def _check(hook: Webhook, response: httpx2.Response) -> None:
    service, status, reply = SERVICES[hook.service], response.status_code, _object_in(response)
    field, success = service.verdict or ("", "ok")
    code = reply.get(field) if field else response.text.strip()
    if status == 200 and code == success:
        return
    wait = None
    if status == 429 or code in service.throttled:
        asked = re.search(r"\d+", response.headers.get("Retry-After") or str(reply.get("parameters")))
        wait = float(asked[0]) if asked else max(seconds for _, seconds in service.rates)
    cause = _scrubbed(hook, f"HTTP {status} {json.dumps(reply, ensure_ascii=False) if reply else response.text}")
    raise PostError(cause, wait=wait, may_have_arrived=status >= 500 and status != 503)


def _object_in(response: httpx2.Response) -> Json:
    try:
        return dict(response.json())
    except (ValueError, TypeError):
        return {}


def _scrubbed(hook: Webhook, text: str) -> str:
    """A gateway's error page may repeat the address."""
    for secret in filter(None, [*re.findall(r"[\w-]{8,}", hook.url.split("/", 3)[-1]), hook.secret]):
        text = text.replace(secret, "***")
    return text
