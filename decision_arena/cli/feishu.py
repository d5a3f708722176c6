"""`feishu`."""

from contextlib import suppress
from typing import Any

import click

from decision_arena.cli.terminal import PATH
from decision_arena.errors import UsageError
from decision_arena.wording import words


@click.command()
@click.argument("name", metavar="APP")
@click.option("--offline", "--mock", is_flag=True, help="Use rules only, even if a model is configured.")
@click.option("--config", type=PATH, metavar="FOLDER", help="A folder with your settings or providers.")
@click.option("--token-budget", type=click.IntRange(1), help="The most tokens that one debate may spend.")
def feishu(name: str, **given: Any) -> None:
    """Hold debates in Feishu groups, as the app of this name in your chat.json."""
    from importlib.util import find_spec

    if not find_spec("lark_oapi"):
        raise UsageError("feishu.not_installed")
    from decision_arena.api.plan import Ask
    from decision_arena.integrations.chat.accounts import app_named
    from decision_arena.records.outputs import check_writable
    from decision_arena.settings import load_settings

    app, told = app_named(name), words("feishu.listening")
    load_settings(given["config"])
    check_writable(None)
    from decision_arena.integrations.feishu.bot import Bot

    click.echo(f"{told.en}\n{told.zh}", err=True)
    with suppress(KeyboardInterrupt):
        Bot(app, Ask(**given)).listen()
