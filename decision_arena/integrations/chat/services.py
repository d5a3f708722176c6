"""What each service takes: its payload, size and rate, its signature, and its way of saying no."""

import base64
import hmac
import html
import json
import re
from collections.abc import Callable, Collection
from typing import Any, NamedTuple

from decision_arena.integrations.chat.accounts import Webhook

Json = dict[str, Any]
Rates = tuple[tuple[int, int], ...]
"""So many posts in so many seconds."""


class Service(NamedTuple):
    request: Callable[[Webhook, str, float], tuple[Json, dict[str, str]]]
    """From the text and the time, the body and what to add to the address's query."""
    size: Callable[[str], int]
    room: int
    rates: Rates
    verdict: tuple[str, object] | None
    """The reply's field and value that mean success. Slack answers in plain text."""
    throttled: Collection[object] = ()
    """The codes after which a short wait helps. DingTalk has none: it blocks for ten minutes."""


def harmless(text: str) -> str:
    """Posts are plain text, in which these are what can still mention someone or disguise a link."""
    text = text.replace("<", "＜").replace("@", "＠").replace("](", "] (")
    return re.sub("(?i)(tg):(?=//)", r"\1：", text)


def _feishu(hook: Webhook, text: str, now: float) -> tuple[Json, dict[str, str]]:
    stamp = str(int(now))
    signed = {"timestamp": stamp, "sign": _signature(f"{stamp}\n{hook.secret}", "")} if hook.secret else {}
    return {"msg_type": "text", "content": {"text": text}, **signed}, {}


def _wecom(hook: Webhook, text: str, now: float) -> tuple[Json, dict[str, str]]:
    return {"msgtype": "text", "text": {"content": text}}, {}


def _dingtalk(hook: Webhook, text: str, now: float) -> tuple[Json, dict[str, str]]:
    stamp = str(int(now * 1000))
    signed = {"timestamp": stamp, "sign": _signature(hook.secret, f"{stamp}\n{hook.secret}")} if hook.secret else {}
    return {"msgtype": "text", "text": {"content": text}}, signed


def _slack(hook: Webhook, text: str, now: float) -> tuple[Json, dict[str, str]]:
    return {"text": html.escape(text, quote=False), "mrkdwn": False, "unfurl_links": False, "unfurl_media": False}, {}


def _telegram(hook: Webhook, text: str, now: float) -> tuple[Json, dict[str, str]]:
    return {"chat_id": hook.chat_id, "text": text, "link_preview_options": {"is_disabled": True}}, {}


def _signature(key: str, message: str) -> str:
    return base64.b64encode(hmac.digest(key.encode(), message.encode(), "sha256")).decode()


def _json_bytes(text: str) -> int:
    return len(json.dumps(text, ensure_ascii=False).encode()) - 2


def _utf16_units(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2


# The 20,000 bytes of Feishu and DingTalk are for the whole request.
FEISHU = Service(_feishu, _json_bytes, 19_500, ((5, 1), (100, 60)), ("code", 0), (11232,))
SERVICES = {
    "feishu": FEISHU,
    "lark": FEISHU,
    "wecom": Service(_wecom, lambda text: len(text.encode()), 2048, ((20, 60),), ("errcode", 0), (45009,)),
    "dingtalk": Service(_dingtalk, _json_bytes, 19_500, ((20, 60),), ("errcode", 0)),
    "slack": Service(_slack, lambda text: _utf16_units(html.escape(text, quote=False)), 40_000, ((1, 1),), None),
    "telegram": Service(_telegram, _utf16_units, 4096, ((1, 1), (20, 60)), ("ok", True)),
}
