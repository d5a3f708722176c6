"""`mcp`."""

from pathlib import Path

import click

from decision_arena.cli.terminal import PATH
from decision_arena.errors import UsageError


@click.command()
@click.option(
    "--allow",
    "allowed",
    multiple=True,
    type=PATH,
    metavar="FOLDER",
    help="A folder whose files may be read. Repeat it for more.  [default: the working directory]",
)
@click.option("--config", type=PATH, metavar="FOLDER", help="A folder with your settings, roles or providers.")
def mcp(allowed: tuple[Path, ...], config: Path | None) -> None:
    """Serve an assistant over MCP, on standard input and output."""
    from importlib.util import find_spec

    if not find_spec("mcp"):
        raise UsageError("assistant.not_installed")
    from decision_arena.integrations.assistant.folders import Folders
    from decision_arena.settings import load_settings

    folders = Folders(allowed)
    load_settings(config)
    from decision_arena.integrations.assistant.server import make_server

    make_server(folders, config).run()
