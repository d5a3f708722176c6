"""The user's chat accounts, from `chat.json` in their own folder. No message ever repeats a value from it."""

import os
import re
from pathlib import Path
from typing import Annotated, Literal, TypeVar
from urllib.parse import urlsplit

import click
from pydantic import Field

from decision_arena.errors import UsageError
from decision_arena.models.endpoints import is_local
from decision_arena.settings import ACCOUNT_NAME, Strict, checked, layers

Secret = Annotated[str, Field(min_length=1, repr=False)]


class Webhook(Strict):
    service: Literal["feishu", "lark", "wecom", "dingtalk", "slack", "telegram"]
    url: Secret
    secret: str | None = Field(None, repr=False)
    keyword: str = Field("", max_length=50)
    chat_id: str | int | None = None


class App(Strict):
    """A Feishu app, which unlike a webhook can listen, and can write to any group that it is in."""

    app_id: Secret
    app_secret: Secret
    url: str = "https://open.feishu.cn"


class _Accounts(Strict):
    webhooks: dict[str, Webhook] = {}
    apps: dict[str, App] = {}


Account = TypeVar("Account", Webhook, App)


def webhook_named(name: str) -> Webhook:
    hook = _chosen(_load().webhooks, name, "webhooks")
    if (hook.service == "telegram") != (hook.chat_id is not None):
        raise UsageError("notify.chat_id", name=name)
    if hook.secret and hook.service not in ("feishu", "lark", "dingtalk"):
        raise UsageError("notify.no_signing", name=name)
    return hook


def app_named(name: str) -> App:
    app = _chosen(_load().apps, name, "apps")
    if (parts := urlsplit(app.url)).path.strip("/") or parts.query or parts.fragment or "@" in parts.netloc:
        raise UsageError("feishu.bad_url", name=name)
    return app.model_copy(update={"url": app.url.rstrip("/")})


def _load() -> _Accounts:
    return next((checked(_Accounts, content, path) for path, content in layers("chat.json", None)), _Accounts())


def _chosen(accounts: dict[str, Account], name: str, kind: str) -> Account:
    if not re.fullmatch(ACCOUNT_NAME, name):
        raise UsageError("notify.not_a_name")
    if name not in accounts:
        file = Path(click.get_app_dir("decision-arena")) / "chat.json"
        raise UsageError("notify.unknown_account", name=name, kind=kind, file=file, known=", ".join(accounts) or "-")
    given = {key: _expanded(value, name) for key, value in accounts[name] if isinstance(value, str)}
    if not _is_safe(given["url"]):
        raise UsageError("notify.bad_url", name=name)
    return accounts[name].model_copy(update=given)


def _expanded(value: str, name: str) -> str:
    """`$NAME` stands for that environment variable. A pasted value often ends in a space."""
    if not (variable := re.fullmatch(r"\$([A-Za-z_]\w*)", value.strip())):
        return value.strip()
    if not os.environ.get(variable[1], "").strip():
        raise UsageError("notify.no_variable", name=name, variable=variable[1])
    return os.environ[variable[1]].strip()


def _is_safe(url: str) -> bool:
    try:
        parts = urlsplit(url)
        is_whole = bool(re.fullmatch("[!-~]+", url) and parts.hostname) and parts.port != 0
        return is_whole and (parts.scheme == "https" or (parts.scheme == "http" and is_local(url)))
    except ValueError:
        return False
