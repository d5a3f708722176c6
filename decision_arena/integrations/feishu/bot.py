"""Receives Feishu's events. Each is answered at once, and one that comes again is dropped."""

import json
import logging
import sys
import time
from typing import Any

import lark_oapi as lark
from lark_oapi.ws.exception import ClientException

from decision_arena.api.plan import Ask
from decision_arena.errors import UsageError
from decision_arena.integrations.chat.accounts import App
from decision_arena.integrations.chat.delivery import claim, file_name
from decision_arena.integrations.feishu.app import Caller
from decision_arena.integrations.feishu.commands import Person, command_in
from decision_arena.integrations.feishu.group import Group
from decision_arena.records.home import home

_REMEMBERED_SECONDS = 7 * 86_400
"""Feishu gives up on an event after about eight hours."""


class Bot:
    def __init__(self, app: App, ask: Ask) -> None:
        """`ask` holds the options of every debate, such as `offline`."""
        self._app, self._caller, self._ask = app, Caller(app), ask
        self._seen = home() / "chat" / "seen"
        self.groups: dict[str, Group] = {}
        builder = lark.EventDispatcherHandler.builder("", "")
        self.dispatcher = builder.register_p2_im_message_receive_v1(self._receive).build()
        for mark in self._seen.glob("*"):
            if mark.stat().st_mtime < time.time() - _REMEMBERED_SECONDS:
                mark.unlink()

    def listen(self) -> None:
        """Over Feishu's long connection, which needs no public address. It never returns."""
        # The SDK writes to standard output, and below WARNING it logs the connection's secret address.
        lark.logger.handlers = [logging.StreamHandler(sys.stderr)]
        app = self._app
        try:
            lark.ws.Client(app.app_id, app.app_secret, lark.LogLevel.WARNING, self.dispatcher, app.url).start()
        except ClientException as error:
            raise UsageError("feishu.refused", cause=error) from None

    def _receive(self, data: Any) -> None:
        message, sender = data.event.message, data.event.sender
        if (message.chat_type, message.message_type, sender.sender_type) != ("group", "text", "user"):
            return
        mentioned = {each.key: _person(each) for each in message.mentions or []}
        command = command_in(json.loads(message.content)["text"], sender.sender_id.open_id, mentioned)
        if command and claim(self._seen / file_name(message.message_id)):
            if message.chat_id not in self.groups:
                self.groups[message.chat_id] = Group(message.chat_id, self._caller, self._ask)
            self.groups[message.chat_id].take(command)


def _person(mention: Any) -> Person:
    is_bot = mention.mentioned_type == "bot" if mention.mentioned_type else None
    return Person((mention.id and mention.id.open_id) or "", mention.name or "", is_bot)
