"""What the bot asks of Feishu, through the official SDK."""

import json
from collections.abc import Callable
from typing import Any

import lark_oapi as lark
from lark_oapi.api.im.v1 import CreateMessageRequest, CreateMessageRequestBody, GetChatMembersRequest
from lark_oapi.core.exception import ObtainAccessTokenException

from decision_arena.integrations.chat.accounts import App
from decision_arena.integrations.chat.delivery import PostError, deliver
from decision_arena.integrations.chat.services import FEISHU

_THROTTLED = (11232, 230020, 99991400)
_MOST_PAGES = 50


class Caller:
    def __init__(self, app: App) -> None:
        client = lark.Client.builder().app_id(app.app_id).app_secret(app.app_secret).domain(app.url).timeout(10).build()
        self._im = client.im.v1

    def send(self, chat: str, text: str) -> None:
        """`text` is one part, as `split` gives it. All the apps in a group share its rate."""
        content = json.dumps({"text": text}, ensure_ascii=False)
        body = CreateMessageRequestBody.builder().receive_id(chat).msg_type("text").content(content).build()
        request = CreateMessageRequest.builder().receive_id_type("chat_id").request_body(body).build()
        deliver(chat, FEISHU.rates, lambda: _call(self._im.message.create, request))

    def name_of(self, chat: str, person: str) -> str | None:
        """An event names whom it mentions, but not who sent it."""
        page: Any = None
        for _ in range(_MOST_PAGES):
            asking = GetChatMembersRequest.builder().chat_id(chat).member_id_type("open_id").page_size(100)
            page = _call(self._im.chat_members.get, (asking.page_token(page.page_token) if page else asking).build())
            names: dict[str, str] = {member.member_id: member.name for member in page.items or []}
            if person in names or not page.has_more:
                return names.get(person)
        return None


def _call(method: Callable[[Any], Any], request: Any) -> Any:
    try:
        response = method(request)
    except ObtainAccessTokenException as error:
        raise PostError(f"{error.code} {error.msg}") from None
    except (OSError, ValueError) as error:  # the network, or a reply that is not JSON
        raise PostError(type(error).__name__, may_have_arrived=True) from None
    if not response.success():
        raise PostError(f"{response.code} {response.msg}", wait=2 if response.code in _THROTTLED else None)
    return response.data
