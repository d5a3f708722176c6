"""A scripted model service on 127.0.0.1. Its replies are model-written, after the providers' documented ones."""

import asyncio
import json
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from pydantic import BaseModel

from decision_arena.core.speaker import Prompt, Request
from decision_arena.models.speaker import ModelSpeaker
from decision_arena.settings import Role, load_settings

GOOD = '{"choice": "甲", "score": 7}'
KEY = "sk-canary-0123456789abcdefghij"
USAGE = {"prompt_tokens": 100, "completion_tokens": 10}


class Answer(BaseModel):
    choice: str
    score: int


@dataclass
class Response:
    body: object
    status: int = 200
    headers: dict = field(default_factory=dict)
    then: str = "end"
    """Or `drop` the connection, `stall`, or `drip` blank lines, each short of the promised length."""


def says(content=GOOD, finish="stop", usage=USAGE, message=None, **fields):
    choice = {"message": {"role": "assistant", "content": content, **(message or {})}, "finish_reason": finish}
    return Response({"choices": [choice], "usage": usage, **fields})


def fails(status, message="", headers=None, **fields):
    return Response({"error": {"message": message, **fields}}, status, headers or {})


def delta(content, finish=None, **fields):
    return {"choices": [{"delta": {"content": content}, "finish_reason": finish, **fields}]}


def streams(*events, then="end"):
    lines = [f"data: {event if isinstance(event, str) else json.dumps(event)}\n\n" for event in events]
    return Response("".join(lines), headers={"Content-Type": "text/event-stream"}, then=then)


class Server(ThreadingHTTPServer):
    """Plays its script in order and repeats the last step. A step may be a function of the request's body."""

    request_queue_size = 64

    def __init__(self, script):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.script, self.bodies, self.headers, self.paths = list(script) or [says()], [], [], []
        self.listing = Response("", 404)
        self.host = f"127.0.0.1:{self.server_port}"
        self.url = f"http://{self.host}/v1"
        self.closing, self.lock = threading.Event(), threading.Lock()
        threading.Thread(target=self.serve_forever, args=(0.002,), daemon=True).start()

    def stop(self):
        self.closing.set()
        self.shutdown()
        self.server_close()

    def handle_error(self, request, address):
        """A client that gives up is expected."""


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self._send(self.server.listing)

    def do_POST(self):
        server = self.server
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        with server.lock:
            step = server.script[min(len(server.bodies), len(server.script) - 1)]
            server.bodies.append(body)
            server.headers.append(self.headers)
            server.paths.append(self.path)
        self._send(step(body) if callable(step) else step)

    def _send(self, response):
        data = (response.body if isinstance(response.body, str) else json.dumps(response.body)).encode()
        self.send_response(response.status)
        length = len(data) + (0 if response.then == "end" else 10**6)
        for name, value in ({"Content-Type": "application/json", "Content-Length": length} | response.headers).items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(data)
        while response.then in ("stall", "drip") and not self.server.closing.wait(0.01):
            self.wfile.write(b"\n" if response.then == "drip" else b"")

    def log_message(self, *_):
        pass


def role(name="finance", kind="advisor", **service):
    return Role(name=name, kind=kind, system_prompt="You advise.", **service)


CHAIR = role("chair", "decision_maker")


def request(who=CHAIR, user="Choose. Reply in JSON.", lang="en", **options):
    return Request(who, Prompt("test", "You review.", user), Answer, lang, **options)


def ask_all(requests, config=None, **settings):
    """Each request's reply or error. They run side by side."""

    async def run():
        team = [CHAIR, *(each.role for each in requests)]
        async with ModelSpeaker(load_settings(config, **{"model": "m", **settings}), team, config) as speaker:
            return await asyncio.gather(*map(speaker.reply, requests), return_exceptions=True)

    return asyncio.run(run())


def ask(server=None, asked=None, **settings):
    [result] = ask_all([asked or request()], **{"base_url": server and server.url, **settings})
    if isinstance(result, BaseException):
        raise result
    return result
