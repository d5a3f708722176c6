"""Offers the tools through the MCP SDK."""

from collections.abc import Callable
from functools import wraps
from pathlib import Path

from mcp.server import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations

from decision_arena import __version__
from decision_arena.domain.text import printable
from decision_arena.errors import ArenaError
from decision_arena.integrations.assistant.folders import Folders
from decision_arena.integrations.assistant.tools import Tools

_INSTRUCTIONS = """Reviews documents and holds meetings of model-played roles, with a record that can be verified.
Call start, then status with wait=20 until the state is neither reading nor running. When it is waiting, put the
question to the user and pass on their reply with answer. Report the conclusion with its cautions, unchanged, and give
the report's path. Files can be read only in: {folders}"""


def make_server(folders: Folders, config: Path | None = None) -> MCPServer:
    tools, instructions = Tools(folders, config), _INSTRUCTIONS.format(folders=", ".join(map(str, folders.roots)))
    server = MCPServer("decision-arena", instructions=instructions, version=__version__, log_level="WARNING")
    for name in ("start", "status", "records", "answer", "pause", "resume", "skip", "stop", "verify"):
        hints = ToolAnnotations(read_only_hint=name in ("status", "records", "verify"), destructive_hint=name == "stop")
        server.tool(annotations=hints)(_explained(getattr(tools, name)))
    return server


def _explained(tool: Callable[..., object]) -> Callable[..., object]:
    """The SDK passes on the text of a ToolError, and of nothing else."""

    @wraps(tool)
    def call(**arguments: object) -> object:
        try:
            return tool(**arguments)
        except ArenaError as error:
            raise ToolError(printable(str(error))) from None

    return call
