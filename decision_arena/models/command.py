"""The command back end: a program that reads a prompt on standard input and prints the reply. No shell is used."""

import asyncio
import os
import re
import signal
import sys
from asyncio.subprocess import PIPE, Process
from contextlib import suppress

from decision_arena.models.endpoints import Endpoint
from decision_arena.models.exchange import MAX_REPLY_BYTES, Ask, Completion, FaultError

_TERMINAL_ESCAPE = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")


class Program:
    def __init__(self, endpoint: Endpoint) -> None:
        self._command = endpoint.command

    async def send(self, ask: Ask) -> Completion:
        # LLM_API_KEY was set for a service, and the program may talk to another.
        environment = {name: value for name, value in os.environ.items() if name != "LLM_API_KEY"}
        try:
            process = await asyncio.create_subprocess_exec(
                *self._command, stdin=PIPE, stdout=PIPE, stderr=PIPE, env=environment, start_new_session=True
            )
        except (OSError, ValueError) as error:
            raise FaultError("program_start", detail=str(error)) from None
        assert process.stdin and process.stdout and process.stderr
        process.stdin.write(_flattened(ask).encode())
        process.stdin.close()
        try:
            output, errors = await asyncio.gather(_read(process.stdout), _read(process.stderr))
            status = await process.wait()
        except BaseException:
            await _end(process)
            raise
        if status:
            last_lines = (errors.strip() or output.strip()).splitlines()[-3:]
            raise FaultError("program", detail=f"exit {status}: {' '.join(last_lines)}")
        return Completion(output)

    async def close(self) -> None:
        """No process outlives its request."""


def _flattened(ask: Ask) -> str:
    return "\n\n".join(
        f"<your_reply>\n{message['content']}\n</your_reply>" if message["role"] == "assistant" else message["content"]
        for message in ask.messages
    )


async def _read(stream: asyncio.StreamReader) -> str:
    output = bytearray()
    while piece := await stream.read(2**16):
        output += piece
        if len(output) > MAX_REPLY_BYTES:
            raise FaultError("flood")
    return _TERMINAL_ESCAPE.sub("", output.decode("utf-8-sig", "replace"))


async def _end(process: Process) -> None:
    """With its children: such programs are often a wrapper around the one that does the work."""
    with suppress(ProcessLookupError, PermissionError):
        if sys.platform == "win32":
            process.kill()
        else:
            os.killpg(process.pid, signal.SIGKILL)
    # Waiting on the process would also wait for its pipes, which a full buffer or a stray child can hold open.
    process._transport.close()  # type: ignore[attr-defined]
    await process.wait()
