"""Reads files on several cores.

`multiprocessing` would import the caller's script again in each child, which runs it again unless it has a
`__main__` guard. So the children are plain processes that run this module: a JSON line in, a JSON line out.
"""

import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue

from pydantic import TypeAdapter

from decision_arena.documents.files import read_file
from decision_arena.domain.document import Document, Unread

Outcome = Document | Unread

_OUTCOME: TypeAdapter[Outcome] = TypeAdapter(Outcome)
_READY = b"ready\n"


def read_in_parallel(files: dict[str, Path], children: int) -> dict[str, Outcome]:
    """This process reads too, so nothing is lost while the children start, or if they cannot."""
    waiting: SimpleQueue[str] = SimpleQueue()
    for name in files:
        waiting.put(name)
    outcomes: dict[str, Outcome] = {}
    command = [sys.executable, "-P", "-m", __name__]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, map(str, sys.path)))}
    processes: list[subprocess.Popen[bytes]] = []
    with suppress(OSError):
        for _ in range(children):
            pipe, quiet = subprocess.PIPE, subprocess.DEVNULL
            processes.append(subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=quiet, env=environment))
    with ThreadPoolExecutor(children) as threads:
        feeders = [threads.submit(_feed, process, waiting, files, outcomes) for process in processes]
        try:
            while own := _next(waiting):
                outcomes[own] = read_file(files[own], own)
            for feeder in feeders:
                feeder.result()
        finally:
            for process in processes:
                process.kill()
    return {name: outcomes.get(name) or read_file(path, name) for name, path in files.items()}


def _next(waiting: SimpleQueue[str]) -> str | None:
    try:
        return waiting.get_nowait()
    except Empty:
        return None


def _feed(
    process: subprocess.Popen[bytes], waiting: SimpleQueue[str], files: dict[str, Path], outcomes: dict[str, Outcome]
) -> None:
    """A file whose child dies is left without an outcome, and is read again by the parent."""
    with suppress(OSError, ValueError), process:
        assert process.stdin and process.stdout
        ready = process.stdout.readline() == _READY
        while ready and (name := _next(waiting)):
            process.stdin.write(json.dumps([str(files[name]), name]).encode() + b"\n")
            process.stdin.flush()
            outcomes[name] = _OUTCOME.validate_json(process.stdout.readline())


def _serve() -> None:
    replies, sys.stdout = sys.stdout.buffer, sys.stderr
    replies.write(_READY)
    replies.flush()
    for request in sys.stdin.buffer:
        path, name = json.loads(request)
        replies.write(read_file(Path(path), name).model_dump_json().encode() + b"\n")
        replies.flush()


if __name__ == "__main__":
    _serve()
