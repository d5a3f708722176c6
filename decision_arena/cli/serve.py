"""`serve`."""

from contextlib import suppress

import click

from decision_arena.errors import UsageError
from decision_arena.wording import words

_EXTRA = ("anyio", "python_multipart", "starlette", "uvicorn")


@click.command()
@click.option("--port", type=click.IntRange(0, 65535), default=8765, show_default=True, help="0 takes any free one.")
def serve(port: int) -> None:
    """Open the workbench in a browser, on this machine only."""
    from importlib.util import find_spec

    if not all(map(find_spec, _EXTRA)):
        raise UsageError("web.not_installed")
    from decision_arena.web.app import Server

    server, told = Server(port), words("web.serving")
    click.echo(f"{told.en}\n{told.zh}", err=True)
    click.echo(server.address)
    with suppress(KeyboardInterrupt):
        server.run()
