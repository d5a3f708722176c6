"""Takes keys out of text that came from the other side, before it is shown, logged or recorded."""

import logging
import re
from base64 import b64encode
from urllib.parse import parse_qsl, quote, unquote, urlsplit

from decision_arena.domain.text import one_line
from decision_arena.models.endpoints import Endpoint, variable

_MASK = "[key]"
# Local servers are given dummy keys such as "x" and "ollama". Masking those would mangle honest text.
_SHORTEST_IN_MESSAGE, _SHORTEST_IN_REPLY = 4, 8
_FRAGMENT = 10
_DETAIL_LENGTH = 300


def basic_credentials(url: str) -> str | None:
    parts = urlsplit(url)
    if not (parts.username or parts.password):
        return None
    return b64encode(unquote(f"{parts.username}:{parts.password or ''}").encode()).decode()


class Secrets(logging.Filter):
    def __init__(self, endpoint: Endpoint) -> None:
        super().__init__()
        parts = urlsplit(endpoint.url)
        found = {endpoint.key, variable("LLM_API_KEY"), variable("OPENAI_API_KEY")}
        found |= {unquote(parts.password or parts.username or ""), basic_credentials(endpoint.url) or ""}
        found |= {value for name, value in parse_qsl(parts.query) if name != "api-version"}
        found |= {part for part in parts.path.split("/") if re.fullmatch(r"(?=.*\d)[\w-]{24,}", part)}
        found |= _keys_among(endpoint.command)
        found |= {quote(secret, safe="", errors="replace") for secret in found}
        self._secrets = sorted((s for s in found if len(s) >= _SHORTEST_IN_MESSAGE), key=len, reverse=True)
        self._fragments = {s[at : at + _FRAGMENT] for s in self._secrets for at in range(len(s) - _FRAGMENT + 1)}

    def from_reply(self, text: str) -> str:
        return self._without(text, _SHORTEST_IN_REPLY)

    def from_message(self, text: str) -> str:
        """Short, on one line, and without any word that holds part of a key: services echo keys cut or starred."""
        text = one_line(self._without(text, _SHORTEST_IN_MESSAGE)[: 10 * _DETAIL_LENGTH])
        text = re.sub(r"[\w+=*-]+", lambda w: _MASK if any(f in w[0] for f in self._fragments) else w[0], text)
        return text if len(text) <= _DETAIL_LENGTH else text[:_DETAIL_LENGTH] + "…"

    def filter(self, record: logging.LogRecord) -> bool:
        record.msg, record.args = self._without(record.getMessage(), _SHORTEST_IN_MESSAGE), None
        return True

    def _without(self, text: str, shortest: int) -> str:
        for secret in self._secrets:
            if len(secret) >= shortest:
                text = text.replace(secret, _MASK)
        return text


def _keys_among(command: tuple[str, ...]) -> set[str]:
    return set(re.findall(r"(?i)(?:key|token|secret|password)[=\0]([^\0]+)", "\0".join(command)))
